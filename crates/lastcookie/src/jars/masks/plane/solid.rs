//! A node with three free dimensions, and the polygons that its children cut from it.

use crate::bits::ones;
use crate::jars::masks::MAX_MOVES;
use crate::jars::masks::int::Int;
use crate::jars::masks::polytope::{Polytope, crossing};
use crate::jars::masks::ranges::{Corner, JAR_BITS, Scale};
use crate::jars::walk::Step;

/// Bits kept below the unit of a [`Scale`].
const EXTRA_BITS: isize = 8;
/// Bits of the fraction of an edge at which it is cut.
const FRACTION_BITS: isize = 24;

/// Amounts with [`EXTRA_BITS`], each off by less than 4.
pub(super) type Fine = [u32; MAX_MOVES];

/// A jar that is still to be made.
pub(super) struct Jar {
    /// Divided by the power of two that divides all the jars, modulo 2^16.
    reduced: u16,
    /// With [`EXTRA_BITS`].
    pub(super) fine: u32,
}

impl Jar {
    /// Its residue with `twos` of the common factors 2 put back.
    #[inline(always)]
    pub(super) fn residue(&self, twos: usize) -> u16 {
        (u32::from(self.reduced) << twos.min(16)) as u16
    }

    #[inline(always)]
    pub(super) fn rough(&self) -> u16 {
        (self.fine >> EXTRA_BITS) as u16
    }
}

pub(in crate::jars::masks) struct Solid<'a, T> {
    polytope: &'a Polytope<T>,
    edges: &'a [(usize, usize)],
    scale: Scale,
    amounts: Vec<Fine>,
    /// Those with the fewest masks first.
    pub(super) jars: Vec<Jar>,
    /// How often 2 divides all the jars.
    pub(super) twos: usize,
}

impl<'a, T: Int> Solid<'a, T> {
    /// `scale` must fit the largest sum of the instance, which no amount at a vertex exceeds.
    pub(in crate::jars::masks) fn new(
        polytope: &'a Polytope<T>,
        edges: &'a [(usize, usize)],
        jars: impl Iterator<Item = T> + Clone,
        scale: Scale,
        moves: usize,
    ) -> Self {
        let twos = jars.clone().map(|jar| jar.twos()).min().unwrap_or(0);
        let measured = |jar: T| Jar {
            reduced: jar.residue(twos),
            fine: scale.amount(&jar, 1, EXTRA_BITS),
        };
        Solid {
            polytope,
            edges,
            scale,
            amounts: polytope
                .vertices
                .iter()
                .map(|vertex| scale.amounts(vertex, moves, EXTRA_BITS))
                .collect(),
            jars: jars.map(measured).collect(),
            twos,
        }
    }
}

/// The part of a solid where one more mask makes its jar.
#[derive(Default)]
pub(super) struct Section<T> {
    excesses: Vec<T>,
    pub(super) polygon: Polygon,
}

/// A section, rounded.
#[derive(Default)]
pub(super) struct Polygon {
    /// Each vertex, and the amounts that are above 1 there.
    corners: Vec<(Fine, u32)>,
    /// The amounts that may grow without end.
    pub(super) unused: u32,
}

impl<T: Int> Section<T> {
    /// Rounds the vertices of the cut. Which edges it crosses is decided exactly.
    #[inline(always)]
    pub(super) fn cut(&mut self, solid: &Solid<T>, mask: u32, value: &T) -> Step {
        let vertices = &solid.polytope.vertices;
        self.polygon.unused = solid.polytope.unused & !mask;
        let corners = &mut self.polygon.corners;
        corners.clear();
        self.excesses.clear();
        for (vertex, amounts) in vertices.iter().zip(&solid.amounts) {
            let excess = vertex.excess(mask, value)?;
            if excess == T::default() {
                corners.push((*amounts, vertex.support));
            } else if excess < T::default() {
                for index in ones(mask & solid.polytope.unused) {
                    let grown = vertex.scaled[index].combine(1, &excess, -1)?;
                    let mut corner = *amounts;
                    corner[index] = solid.scale.amount(&grown, vertex.weight, EXTRA_BITS);
                    corners.push((corner, vertex.support | 1 << index));
                }
            }
            self.excesses.push(excess);
        }
        for (below, above) in crossing(solid.edges, &self.excesses) {
            let part = self.excesses[below].combine(-vertices[above].weight, &T::default(), 0)?;
            let whole = part.combine(1, &self.excesses[above], vertices[below].weight)?;
            let shift = whole.bits() - 32;
            let fraction = ((part.scaled(shift) << FRACTION_BITS) / whole.scaled(shift)) as i64;
            let (from, to) = (&solid.amounts[below], &solid.amounts[above]);
            let mut between = [0; MAX_MOVES];
            for index in 0..MAX_MOVES {
                let step =
                    i64::from(to[index] as i32 - from[index] as i32) * i64::from(fraction as i32);
                between[index] = (from[index] as i32 + (step >> FRACTION_BITS) as i32) as u32;
            }
            let support = vertices[below].support | vertices[above].support;
            corners.push((between, support));
        }
        Ok(())
    }
}

impl Polygon {
    /// The vertices in whole units.
    #[inline(always)]
    pub(super) fn rough_corners(&self) -> impl Iterator<Item = Corner> {
        let rounded = |amounts: &Fine| amounts.map(|amount| (amount >> EXTRA_BITS) as u16);
        self.corners.iter().map(move |corner| rounded(&corner.0))
    }

    /// Writes the vertices in their order round the polygon, or none if it has no area. An unused
    /// amount is cut off just above every jar, past which no two lines cross.
    #[inline(always)]
    pub(super) fn outline(&mut self, outline: &mut Vec<Fine>) {
        let grown = |mut corner: Fine, amounts: u32| {
            ones(amounts).for_each(|index| corner[index] = 1 << (JAR_BITS + EXTRA_BITS));
            corner
        };
        let (unused, lowest) = (self.unused, self.unused & self.unused.wrapping_neg());
        outline.clear();
        match (&mut self.corners[..], unused.count_ones()) {
            (&mut [(only, _)], 2) => {
                outline.extend([0, lowest, unused, unused ^ lowest].map(|up| grown(only, up)));
            }
            (&mut [(first, _), (second, _)], 1) => {
                outline.extend([first, second, grown(second, unused), grown(first, unused)]);
            }
            (corners @ [_, _, _, ..], 0) => {
                // Two vertices are neighbours if an amount that varies is 1 at both.
                let varying = corners.iter().fold(0, |all, corner| all | corner.1);
                for place in 1..corners.len() {
                    let at_one = varying & !corners[place - 1].1;
                    match (place..corners.len()).find(|&next| at_one & !corners[next].1 != 0) {
                        Some(next) => corners.swap(place, next),
                        None => return,
                    }
                }
                outline.extend(corners.iter().map(|corner| corner.0));
            }
            _ => {}
        }
    }
}
