//! Refutes the nodes with two free dimensions, which are nearly all of the tree, without branching.
//!
//! In such a plane each mask that could make a jar is a line, and a solution lies on a line of every
//! jar. So cross the lines of two jars, keep the points where all amounts may be positive, and sift
//! those by the masks of the other jars. Points are in homogeneous coordinates modulo 2^16: that needs
//! no division, fills 32 lanes, and works for jars of any size. A true solution always passes;
//! whatever passes goes on to the exact search.

mod chords;
mod crossings;
mod points;
mod solid;

use fearless_simd::{Level, dispatch};

pub(super) use self::crossings::MAX_POINTS;
use self::crossings::{Crossings, Rounded};
use self::solid::Section;
pub(super) use self::solid::Solid;
use super::MAX_MOVES;
use super::flat::Flat;
use super::int::Int;
use crate::jars::walk::Step;

/// The mask that cuts a plane from a solid, and the plane's own properties.
pub(super) struct Plane<'a, T> {
    pub(super) mask: u32,
    pub(super) value: &'a T,
    pub(super) flat: &'a Flat<T>,
    /// See [`super::ranges::canonical_lanes`].
    pub(super) twins: u32,
}

/// Working space, reused from plane to plane.
pub(super) struct Sieve<T> {
    level: Level,
    moves: usize,
    section: Section<T>,
    crossings: Crossings,
}

impl<T: Int> Sieve<T> {
    pub(super) fn new(level: Level, moves: usize) -> Self {
        Sieve {
            level,
            moves,
            section: Section::default(),
            crossings: Crossings::new(level, moves),
        }
    }

    /// Whether `plane`, a part of `solid`, surely holds no solution.
    pub(super) fn refutes(&mut self, solid: &Solid<T>, plane: &Plane<T>) -> Step<bool> {
        dispatch!(self.level, _simd => self.section.cut(solid, plane.mask, plane.value))?;
        let point = &plane.flat.point[..self.moves];
        let shift = match solid.twos {
            0 => 0,
            twos => point.iter().map(T::twos).fold(twos, usize::min),
        };
        let mut origin = [0; MAX_MOVES];
        for (residue, amount) in origin.iter_mut().zip(point) {
            *residue = amount.residue(shift);
        }
        Ok(self.crossings.refute(Rounded {
            polygon: &mut self.section.polygon,
            jars: &solid.jars,
            directions: &plane.flat.directions,
            origin,
            shift,
            spare_twos: solid.twos - shift,
            twins: plane.twins,
        }))
    }

    /// What the last plane cost.
    pub(super) fn work(&self) -> usize {
        60 * T::COST + self.crossings.work
    }
}
