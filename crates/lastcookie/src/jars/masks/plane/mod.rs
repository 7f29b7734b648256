//! Refutes the nodes with two free dimensions, which are nearly all of the tree, without branching.
//!
//! In such a plane each mask that could make a jar is a line, and a solution lies on a line of every
//! jar. So cross the lines of two jars, keep the points where all amounts may be positive, and sift
//! those by the masks of the other jars. Points are in homogeneous coordinates modulo 2^16: that needs
//! no division, fills 32 lanes, and works for jars of any size. A true solution always passes;
//! whatever passes goes on to the exact search.

mod chords;
mod points;
mod solid;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u16x32, u32x16};

use self::chords::Ends;
use self::points::{Columns, Frame, Points};
pub(super) use self::solid::Solid;
use self::solid::{Fine, Jar, Section};
use super::MAX_MOVES;
use super::flat::Flat;
use super::int::Int;
use super::ranges::{Block, LANES, Ranges, blocks, canonical_lanes, tabulate};
use crate::jars::walk::Step;

/// How many of the jars that were best in the solid are counted again in each plane.
const SHORTLIST: usize = 6;
/// More crossings than this are left to the exact search, which needs no room for them.
pub(super) const MAX_POINTS: usize = 1 << 18;
/// Fewer crossings than this cost less to sift than to place in the polygon.
const LEAST_PLACED: usize = 200;

/// The mask that cuts a plane from a solid, and the plane's own properties.
pub(super) struct Plane<'a, T> {
    pub(super) mask: u32,
    pub(super) value: &'a T,
    pub(super) flat: &'a Flat<T>,
    /// See [`canonical_lanes`].
    pub(super) twins: u32,
}

/// A line `a·x + b·y + c = 0` and its [`Ends`]. Each number fills both halves of its word, which is
/// quicker to spread over a vector.
type OpenLine = [u32; 7];

/// Working space, reused from plane to plane.
pub(super) struct Sieve<T> {
    level: Level,
    moves: usize,
    section: Section<T>,
    outline: Vec<Fine>,
    ranges: Ranges,
    frame: Frame,
    /// The sums of `frame` for each mask.
    coefficients: [Vec<Block>; 3],
    /// The masks in range of the jar in hand; with their lines, while there are lines to cross.
    masks: Columns<1>,
    lines: Columns<3>,
    /// Lines of the first jar that have not been crossed yet, as later jars were made all along them.
    open: Vec<OpenLine>,
    still_open: Vec<bool>,
    points: Points,
    pub(super) work: usize,
}

impl<T: Int> Sieve<T> {
    pub(super) fn new(level: Level, moves: usize) -> Self {
        Sieve {
            level,
            moves,
            section: Section::default(),
            outline: Vec::new(),
            ranges: Ranges::new(moves),
            frame: [[0; MAX_MOVES]; 3],
            coefficients: std::array::from_fn(|_| vec![Block::ZERO; blocks(moves)]),
            masks: Columns::new(),
            lines: Columns::new(),
            open: Vec::new(),
            still_open: Vec::new(),
            points: Points::new(moves),
            work: 0,
        }
    }

    /// Whether `plane`, a part of `solid`, surely holds no solution.
    pub(super) fn refutes(&mut self, solid: &Solid<T>, plane: &Plane<T>) -> Step<bool> {
        dispatch!(self.level, simd => self.refutes_with(simd, solid, plane))
    }

    #[inline(always)]
    fn refutes_with<S: Simd>(&mut self, simd: S, solid: &Solid<T>, plane: &Plane<T>) -> Step<bool> {
        self.work = 60 * T::COST + 10 * blocks(self.moves);
        self.section.cut(solid, plane.mask, plane.value)?;
        self.ranges
            .span(simd, self.section.rough_corners(), self.section.unused);

        let mut shortlist = [u32::MAX; SHORTLIST];
        for (index, (entry, jar)) in shortlist.iter_mut().zip(&solid.jars).enumerate() {
            *entry = self.ranges.count(simd, jar.rough()) << 8 | index as u32;
        }
        shortlist.sort_unstable();
        if shortlist[0] >> 8 == 0 {
            return Ok(true);
        }
        let Some(shift) = self.tabulate_lines(simd, plane.flat, solid.twos) else {
            return Ok(false);
        };
        self.outline.clear();
        if (shortlist[0] >> 8) as usize * (shortlist[1] >> 8) as usize >= LEAST_PLACED {
            self.section.outline(&mut self.outline);
        }

        self.points.list.len = 0;
        self.open.clear();
        let mut started = false;
        for turn in 0..solid.jars.len() {
            let jar = &solid.jars[shortlist
                .get(turn)
                .map_or(turn, |entry| (entry & 0xFF) as usize)];
            let residue = jar.exact.residue(shift);
            let twins = if started { 0 } else { plane.twins };
            if !self.list(simd, jar, residue, twins, !started || !self.open.is_empty()) {
                continue;
            }
            if !started {
                started = true;
                self.open_lines(simd, jar);
            } else if self.points.list.len + self.open.len() * self.masks.len > MAX_POINTS {
                return Ok(false);
            } else {
                let masks = self.masks.column(0);
                self.work += self.points.sift(simd, &self.frame, masks, residue);
                self.cross_open_lines(simd, jar, shift);
            }
            if self.points.list.len == 0 && self.open.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tabulates each mask's line. Returns the power of two that was divided out of the sums, which
    /// would otherwise waste their 16 bits; or nothing, if the slopes are too steep to multiply.
    #[inline(always)]
    fn tabulate_lines<S: Simd>(
        &mut self,
        simd: S,
        flat: &Flat<T>,
        jar_twos: usize,
    ) -> Option<usize> {
        let point = &flat.point[..self.moves];
        let shift = if jar_twos == 0 {
            0
        } else {
            point.iter().map(T::twos).fold(jar_twos, usize::min)
        };
        for (residue, amount) in self.frame[2].iter_mut().zip(point) {
            *residue = amount.residue(shift);
        }
        for (direction, slopes) in flat.directions.iter().zip(&mut self.frame) {
            if direction.iter().map(|entry| entry.abs()).sum::<i32>() >= 128 {
                return None;
            }
            *slopes = direction.map(|entry| entry as u16);
        }
        for (amounts, table) in self.frame.iter().zip(&mut self.coefficients) {
            tabulate::<S, false>(simd, amounts, table);
        }
        Some(shift)
    }

    /// Lists the masks that may make a jar. False if one may make it all over the plane.
    #[inline(always)]
    fn list<S: Simd>(
        &mut self,
        simd: S,
        jar: &Jar<T>,
        residue: u16,
        twins: u32,
        with_lines: bool,
    ) -> bool {
        let [first, second, sums] = &self.coefficients;
        self.work += 10 + 2 * sums.len();
        (self.masks.len, self.lines.len) = (0, 0);
        self.masks.reserve(sums.len() * LANES);
        self.lines.reserve(sums.len() * LANES);
        let mut masks = u16x32::from_fn(simd, |lane| lane as u16);
        let (mut len, mut everywhere) = (0, 0);
        for (block, ((a, b), sum)) in first.iter().zip(second).zip(sums).enumerate() {
            let (a, b, c) = (a.load(simd), b.load(simd), sum.load(simd) - residue);
            let mut reaching = self.ranges.reaching(simd, block, jar.rough());
            everywhere |= (reaching & (a | b | c).simd_eq(0)).to_bitmask();
            if with_lines {
                if twins != 0 {
                    reaching &= mask16x32::from_bitmask(simd, canonical_lanes(block, twins).into());
                }
                self.lines.store(len, [a, b, c], reaching);
            }
            len = self.masks.store(len, [masks], reaching);
            masks += LANES as u16;
        }
        (self.masks.len, self.lines.len) = (len, len);
        everywhere == 0
    }

    /// The listed lines from `at` on, their ends, and which of them exist.
    #[inline(always)]
    fn chords<S: Simd>(
        &mut self,
        simd: S,
        jar: &Jar<T>,
        at: usize,
    ) -> ([u16x32<S>; 3], Ends<S>, mask16x32<S>) {
        self.work += 5 + self.outline.len() * self.moves;
        let (([masks], _), (lines, present)) =
            (self.masks.load(simd, at), self.lines.load(simd, at));
        let ends = Ends::of(simd, &self.outline, self.moves, masks, jar.fine);
        (lines, ends, present)
    }

    #[inline(always)]
    fn open_lines<S: Simd>(&mut self, simd: S, jar: &Jar<T>) {
        for at in (0..self.lines.len).step_by(LANES) {
            let ([a, b, c], Ends([d, e, f, g]), _) = self.chords(simd, jar, at);
            let columns = [a, b, c, d, e, f, g].map(|column| column.to_array());
            let line = |lane: usize| {
                std::array::from_fn(|index| u32::from(columns[index][lane]) * 0x1_0001)
            };
            self.open
                .extend((0..LANES.min(self.lines.len - at)).map(line));
        }
    }

    /// Adds the points where the open lines cross the listed ones, unless they are surely outside
    /// the polygon or 2 shows them fractional.
    #[inline(always)]
    fn cross_open_lines<S: Simd>(&mut self, simd: S, jar: &Jar<T>, shift: usize) {
        if self.open.is_empty() {
            return;
        }
        self.points.list.reserve(self.open.len() * self.lines.len);
        self.still_open.clear();
        self.still_open.resize(self.open.len(), false);
        let mut len = self.points.list.len;
        for at in (0..self.lines.len).step_by(LANES) {
            let ([a, b, c], ends, present) = self.chords(simd, jar, at);
            self.work += 4 * self.open.len();
            for (line, still_open) in self.open.iter().zip(&mut self.still_open) {
                let mut spread = [a; 7];
                for (spread, &number) in spread.iter_mut().zip(line) {
                    *spread = u32x16::splat(simd, number).bitcast();
                }
                let [p, q, r, own_ends @ ..] = spread;
                let (x, y, w) = (c * q - b * r, a * r - c * p, b * p - a * q);
                let below_lowest_bit = !w & (w - 1);
                let whole = ((x | y) & (below_lowest_bit >> shift.min(15) as u32)).simd_eq(0);
                let mut kept = present & whole & ends.may_cross(&Ends(own_ends));
                let parallel = kept & w.simd_eq(0);
                if parallel.any_true() {
                    *still_open |= (parallel & (x | y).simd_eq(0)).any_true();
                    kept &= !parallel;
                }
                len = self.points.list.store(len, [x, y, w], kept);
            }
        }
        self.points.list.len = len;
        let mut still_open = self.still_open.iter();
        self.open.retain(|_| still_open.next() == Some(&true));
    }
}
