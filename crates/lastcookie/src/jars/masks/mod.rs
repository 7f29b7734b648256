//! The search by masks, for sparse sets.
//!
//! A jar's mask is the set of amounts that make it. Choosing one is a linear equation, so the tree
//! is at most as deep as there are moves, whatever the size of the numbers. Each node branches on the
//! jar with the fewest masks in range. The amounts are not sorted: symmetry is broken among those
//! that stand in the same equations, which leaves some twenty times fewer nodes.

mod flat;
mod int;
mod plane;
mod polytope;
mod ranges;

use dashu_int::{IBig, UBig};
use fearless_simd::{Level, dispatch};

use self::flat::Flat;
use self::int::Int;
use self::plane::{MAX_POINTS, Plane, Sieve, Solid};
use self::polytope::Polytope;
use self::ranges::{Corner, LANES, Ranges, Scale, Tally, blocks, canonical_lanes};
use super::instance::Instance;
use super::walk::{Step, Tree, Walk};
use crate::bits::ones;

pub(super) const MAX_MOVES: usize = 16;

/// Of many jars, only this many of the smallest and of the largest are weighed at a node.
const SMALLEST_WEIGHED: usize = 40;
const LARGEST_WEIGHED: usize = 24;
/// With this many free dimensions left, the largest jar goes next however many masks it has. It keeps
/// the amounts from all being small, which no other jar does.
const LARGEST_JAR_BY: usize = 4;
/// A listing tries this many values of one amount at most, which is more than memory holds.
const WIDEST_LISTED: u64 = 1 << 30;

#[inline]
fn sum_of<T: Int>(amounts: &[T; MAX_MOVES], mask: u32) -> Step<T> {
    ones(mask).try_fold(T::default(), |sum, index| {
        sum.plus(&amounts[index % MAX_MOVES])
    })
}

/// The tree for `moves` amounts, on machine words unless `wide`.
pub(super) fn tree(
    instance: &Instance,
    moves: usize,
    wide: bool,
    level: Level,
) -> Step<Box<dyn Tree>> {
    Ok(if wide {
        Box::new(Search::<IBig>::new(instance, moves, level)?)
    } else {
        Box::new(Search::<i64>::new(instance, moves, level)?)
    })
}

/// A generous bound on the bytes that one thread's tree takes.
pub(super) fn memory(instance: &Instance, moves: usize) -> usize {
    let number = 32 + size_of_val(instance.top().as_words());
    let vertices = 4 << (2 * moves / 3);
    let tables = 16 * 2 * LANES * blocks(moves) + 6 * MAX_POINTS.min(1 << (2 * moves));
    tables + (vertices * MAX_MOVES + instance.targets.len()) * number
}

/// The amounts that the equations so far allow.
struct Node<T> {
    flat: Flat<T>,
    polytope: Polytope<T>,
    /// See [`canonical_lanes`].
    twins: u32,
}

impl<T: Int> Node<T> {
    fn edges(&self, moves: usize) -> Vec<(usize, usize)> {
        self.polytope.edges(moves - self.flat.directions.len())
    }

    fn twins_after(&self, mask: u32) -> u32 {
        self.twins & !(mask ^ mask << 1)
    }

    /// The part where `mask` adds up to `value`, unless it is plainly without integer points.
    fn cut(&self, edges: &[(usize, usize)], mask: u32, value: &T) -> Step<Option<Self>> {
        let mut flat = Flat::whole(0);
        if !self.flat.cut(mask, value, &mut flat)? {
            return Ok(None);
        }
        let polytope = self.polytope.cut(edges, mask, value)?;
        Ok((!polytope.vertices.is_empty()).then_some(Node {
            flat,
            polytope,
            twins: self.twins_after(mask),
        }))
    }
}

/// What a node branches on.
struct Choice {
    jar: usize,
    masks: Vec<u32>,
    /// The other jars that were weighed, those with the fewest masks first.
    runners_up: Vec<usize>,
}

enum Verdict {
    Impossible,
    AllMade,
    Branch(Choice),
}

pub(super) struct Search<T> {
    level: Level,
    moves: usize,
    jars: Vec<T>,
    total: Option<T>,
    /// Fits the largest sum.
    scale: Scale,
    ranges: Ranges,
    /// The scale of `ranges`, if they belong to the node at hand.
    spanned: Option<Scale>,
    sieve: Sieve<T>,
    plane: Flat<T>,
}

impl<T: Int> Tree for Search<T> {
    fn explore(&mut self, walk: &mut Walk) -> Step {
        self.explore_given(walk, &[])
    }
}

impl<T: Int> Search<T> {
    pub(super) fn new(instance: &Instance, moves: usize, level: Level) -> Step<Self> {
        Ok(Search {
            level,
            moves,
            jars: instance
                .targets
                .iter()
                .map(T::from_natural)
                .collect::<Step<_>>()?,
            total: instance.total.as_ref().map(T::from_natural).transpose()?,
            scale: Scale::fitting(&T::from_natural(instance.top())?),
            ranges: Ranges::new(moves),
            spanned: None,
            sieve: Sieve::new(level, moves),
            plane: Flat::whole(0),
        })
    }

    /// Searches for the rest of the amounts, given some, each at most the largest sum.
    pub(super) fn explore_given(&mut self, walk: &mut Walk, given: &[T]) -> Step {
        let all = (1 << self.moves) - 1;
        let mut node = Node {
            flat: Flat::whole(self.moves),
            polytope: Polytope::whole(self.moves),
            twins: all & !1,
        };
        let singles = given
            .iter()
            .enumerate()
            .map(|(index, amount)| (1 << index, amount));
        for (mask, value) in singles.chain(self.total.iter().map(|total| (all, total))) {
            match node.cut(&node.edges(self.moves), mask, value)? {
                Some(part) => node = part,
                None => return Ok(()),
            }
        }
        self.visit(walk, &node, (0..self.jars.len()).collect())
    }

    fn visit(&mut self, walk: &mut Walk, node: &Node<T>, mut pending: Vec<usize>) -> Step {
        let vertices = node.polytope.vertices.len();
        walk.charge((200 + 15 * vertices * self.moves) * T::COST + pending.len());
        let choice = match self.choose(walk, node, &mut pending)? {
            Verdict::Impossible => return Ok(()),
            Verdict::AllMade => return self.find_integer_point(walk, node),
            Verdict::Branch(choice) => choice,
        };
        pending.retain(|&jar| jar != choice.jar);
        let (edges, value) = (node.edges(self.moves), self.jars[choice.jar].clone());
        walk.charge(vertices * vertices);
        let solid = (node.flat.directions.len() == 3 && choice.runners_up.len() > 2).then(|| {
            let jars = choice.runners_up.iter().map(|&jar| self.jars[jar].clone());
            Solid::new(&node.polytope, &edges, jars, self.scale, self.moves)
        });
        walk.branch(choice.masks.len(), |walk, index| {
            let mask = choice.masks[index];
            walk.charge(40 * T::COST);
            if let Some(solid) = &solid {
                if !node.flat.cut(mask, &value, &mut self.plane)? {
                    return Ok(());
                }
                let refuted = self.sieve.refutes(
                    solid,
                    &Plane {
                        mask,
                        value: &value,
                        flat: &self.plane,
                        twins: node.twins_after(mask),
                    },
                )?;
                walk.charge(self.sieve.work());
                if refuted {
                    return Ok(());
                }
            }
            match node.cut(&edges, mask, &value)? {
                Some(part) => self.visit(walk, &part, pending.clone()),
                None => Ok(()),
            }
        })
    }

    /// Picks the jar to branch on, and drops from `pending` those found to be made already.
    fn choose(
        &mut self,
        walk: &mut Walk,
        node: &Node<T>,
        pending: &mut Vec<usize>,
    ) -> Step<Verdict> {
        let lanes = |block| canonical_lanes(block, node.twins);
        let allowed: Vec<u32> = (0..blocks(self.moves)).map(lanes).collect();
        self.spanned = None;
        while !pending.is_empty() {
            let Some(weighed) = self.weigh(walk, node, pending, &allowed) else {
                return Ok(Verdict::Impossible);
            };
            for (rank, &(_, jar, scale)) in weighed.iter().enumerate() {
                self.span(walk, node, scale);
                let rough = scale.jar(&self.jars[jar]);
                let mut masks =
                    dispatch!(self.level, simd => self.ranges.list(simd, rough, &allowed));
                walk.charge(20 + allowed.len() + 5 * masks.len());
                let mut made = false;
                for mask in masks.extract_if(.., |mask| node.flat.fixes(*mask)) {
                    made = made || sum_of(&node.flat.point, mask)? == self.jars[jar];
                }
                if !made {
                    let runners_up = weighed[rank + 1..].iter().map(|&(_, jar, _)| jar).collect();
                    return Ok(Verdict::Branch(Choice {
                        jar,
                        masks,
                        runners_up,
                    }));
                }
                pending.retain(|&other| other != jar);
            }
        }
        Ok(Verdict::AllMade)
    }

    /// Sorts pending jars by how many masks could make them, unless some jars have too few.
    fn weigh(
        &mut self,
        walk: &mut Walk,
        node: &Node<T>,
        pending: &[usize],
        allowed: &[u32],
    ) -> Option<Vec<(usize, usize, Scale)>> {
        let (smallest, rest) = pending.split_at(pending.len().min(SMALLEST_WEIGHED));
        let largest = &rest[rest.len().saturating_sub(LARGEST_WEIGHED)..];
        let mut weighed = Vec::with_capacity(smallest.len() + largest.len());
        let mut scale = self.scale;
        for &jar in smallest.iter().chain(largest).rev() {
            if scale.blurs(&self.jars[jar]) {
                scale = Scale::fitting(&self.jars[jar]);
            }
            self.span(walk, node, scale);
            let rough = scale.jar(&self.jars[jar]);
            let Tally {
                at_most,
                at_least,
                equal,
            } = dispatch!(self.level, simd => self.ranges.tally(simd, rough, allowed));
            walk.charge(15 + allowed.len());
            // Distinct jars need distinct masks, and the empty mask makes none of them.
            if equal == 0 || at_most < jar + 2 || at_least < self.jars.len() - jar {
                return None;
            }
            weighed.push((equal, jar, scale));
        }
        let is_due = self.total.is_none() && node.flat.directions.len() == LARGEST_JAR_BY;
        let can_wait = |jar| !is_due || jar + 1 < self.jars.len();
        weighed.sort_unstable_by_key(|&(equal, jar, _)| (can_wait(jar), equal, jar));
        Some(weighed)
    }

    fn span(&mut self, walk: &mut Walk, node: &Node<T>, scale: Scale) {
        if self.spanned.replace(scale) != Some(scale) {
            let corner = |vertex| {
                scale
                    .amounts(vertex, self.moves, 0)
                    .map(|amount| amount as u16)
            };
            let corners: Vec<Corner> = node.polytope.vertices.iter().map(corner).collect();
            dispatch!(self.level, simd => self.ranges.span(simd, corners.iter().copied(), node.polytope.unused));
            walk.charge(corners.len() * (20 * T::COST + blocks(self.moves)));
        }
    }

    /// Every jar has its mask: looks for integer amounts all over the face that is left.
    ///
    /// It fixes the amount with the fewest values, from the middle outwards. A face that is wide in
    /// every amount has an integer point near its middle, so this never runs long.
    fn find_integer_point(&self, walk: &mut Walk, node: &Node<T>) -> Step {
        let vertices = &node.polytope.vertices;
        walk.charge(100 * vertices.len() * T::COST);
        let mut narrowest: Option<(T, usize, [T; 3])> = None;
        for index in (0..self.moves).filter(|&index| !node.flat.fixes(1 << index)) {
            let floors: Vec<T> = vertices
                .iter()
                .map(|vertex| vertex.scaled[index].divide(vertex.weight).0)
                .collect();
            let (Some(least), Some(greatest)) = (floors.iter().min(), floors.iter().max()) else {
                return Ok(());
            };
            let middle = floors
                .iter()
                .try_fold(T::default(), |sum, floor| sum.plus(floor))?
                .divide(floors.len() as i64)
                .0;
            let width = greatest.combine(1, least, -1)?;
            if narrowest.as_ref().is_none_or(|(best, ..)| width < *best) {
                narrowest = Some((width, index, [least.clone(), middle, greatest.clone()]));
            }
        }
        let Some((width, index, [least, middle, greatest])) = narrowest else {
            let amounts: Vec<UBig> = node.flat.point[..self.moves]
                .iter()
                .map(T::to_natural)
                .collect();
            return walk.found(amounts);
        };
        let edges = node.edges(self.moves);
        if let Some(listing) = &mut walk.listing {
            listing.is_partial |= width.scaled(0) > WIDEST_LISTED;
            let values = width.scaled(0).min(WIDEST_LISTED) + 1;
            return walk.branch(values as usize, |walk, offset| {
                walk.charge(200 * T::COST);
                let value = least.plus(&T::from(offset as i64))?;
                match node.cut(&edges, 1 << index, &value)? {
                    Some(part) => self.find_integer_point(walk, &part),
                    None => Ok(()),
                }
            });
        }
        let (mut up, mut down) = (middle.plus(&T::from(1))?, middle);
        while down >= least || up <= greatest {
            for value in [&down, &up]
                .into_iter()
                .filter(|&value| (&least..=&greatest).contains(&value))
            {
                if let Some(part) = node.cut(&edges, 1 << index, value)? {
                    self.find_integer_point(walk, &part)?;
                }
            }
            (up, down) = (up.plus(&T::from(1))?, down.plus(&T::from(-1))?);
        }
        Ok(())
    }
}
