//! The search by masks, with a multiplicity and partitions, for whole amounts or for fractions.
//!
//! A mask is now a vector of [`Counts`]. As in the plain search, choosing one cuts a polytope with a
//! linear equation, and a node branches on the sum with the fewest masks. A part of a partition is
//! one more sum, whose mask is 0 or 1 and leaves out the amounts that the other parts have taken.
//!
//! Most nodes are segments. There each mask of a sum picks out one point, and every other sum must
//! pick out the same. So the points are compared by their places along the segment, and only those
//! that all sums share are visited.
//!
//! For example, take {17, 20, 60}, the total 37, the multiplicity 3 and two amounts a + b = 37. The
//! jar 17 allows a = 17 or a = 8.5 or a = 17/3, and of those only the first makes 20.

mod counts;
mod leaf;
mod node;
mod segment;

use std::ops::ControlFlow::{Break, Continue};

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use self::counts::{Corners, Counts, Wanted, rounded};
use self::node::Node;
use self::segment::{Segment, has_near};
use super::affine_lattice::AffineLattice;
use super::int::Int;
use super::mask::Mask;
use super::polytope::Polytope;
use super::{MAX_MOVES, Precision};
use crate::budget::Meter;
use crate::jars::search::dfs::{Dfs, Exit, SearchResult};
use crate::jars::search::question::Question;

/// With sums of this many bits, the numerator of every vertex is within the range of a float.
const MAX_BITS: usize = 900;
/// The most masks that a node branches on.
const MAX_MASKS: usize = 1 << 20;
/// A node ranks at most this many of the pending sums. The smallest tend to have the fewest masks.
const RANKED: usize = 24;
/// About the bytes that a node takes besides its masks, for each vertex.
const VERTEX_BYTES: usize = 1 << 10;

/// A number that the amounts must make.
struct Sum<T> {
    value: T,
    rounded: f64,
    /// The partition that it is a part of.
    partition: Option<usize>,
}

struct MaskSearch<'a, T> {
    question: &'a Question,
    moves: usize,
    is_whole: bool,
    sums: Vec<Sum<T>>,
    meter: &'a Meter<'a>,
}

/// Searches the part that `dfs` covers of the tree for `moves` amounts. What it finds is their
/// numerators, and then their denominator. It leaves with an overflow if `meter` stops it.
pub(crate) fn explore(
    question: &Question,
    moves: usize,
    is_whole: bool,
    precision: Precision,
    meter: &Meter,
    dfs: &mut Dfs,
) -> SearchResult {
    if moves > MAX_MOVES || question.max_sum().bit_len() > MAX_BITS {
        return Err(Exit::Overflow);
    }
    match precision {
        Precision::Word => MaskSearch::<i64>::new(question, moves, is_whole, meter)?.explore(dfs),
        Precision::Big => MaskSearch::<IBig>::new(question, moves, is_whole, meter)?.explore(dfs),
    }
}

impl<'a, T: Int> MaskSearch<'a, T> {
    fn new(
        question: &'a Question,
        moves: usize,
        is_whole: bool,
        meter: &'a Meter,
    ) -> SearchResult<Self> {
        let partitions = question.partitions.iter().enumerate();
        let parts =
            partitions.flat_map(|(at, parts)| parts.iter().map(move |part| (part, Some(at))));
        let mut sums = Vec::new();
        for (value, partition) in parts.chain(question.targets().iter().map(|sum| (sum, None))) {
            let value = T::from_natural(value)?;
            sums.push(Sum {
                rounded: rounded(&value),
                value,
                partition,
            });
        }
        sums.sort_by(|a, b| a.value.cmp(&b.value));
        // A part that is made is made as a jar too.
        sums.dedup_by(|later, first| later.value == first.value && later.partition.is_none());
        Ok(MaskSearch {
            question,
            moves,
            is_whole,
            sums,
            meter,
        })
    }

    fn explore(&self, dfs: &mut Dfs) -> SearchResult {
        dfs.charge(30 * self.sums.len());
        let mut root = Some(Node {
            polytope: Polytope::at_least(self.is_whole.into(), self.moves),
            lattice: self.is_whole.then(|| AffineLattice::whole(self.moves)),
            rank: 0,
            twins: !1,
            taken: vec![0; self.question.partitions.len()],
        });
        if let Some((total, all)) = self.question.total.as_ref().zip(root.as_ref()) {
            let once = std::array::from_fn(|index| i64::from(index < self.moves));
            root = all.cut(&[], &once, &T::from_natural(total)?)?;
        }
        root.map_or(Ok(()), |root| {
            self.visit(dfs, &root, (0..self.sums.len()).collect())
        })
    }

    /// Searches below `node`, where the `pending` sums have no mask yet.
    fn visit(&self, dfs: &mut Dfs, node: &Node<T>, mut pending: Vec<usize>) -> SearchResult {
        let vertices = &node.polytope.vertices;
        dfs.charge((200 + 20 * vertices.len() * self.moves) * T::COST + pending.len());
        // A solution in which an amount is 0 stays one, with none that is, if another is halved.
        let positive = vertices
            .iter()
            .fold(node.polytope.unused, |bits, it| bits | it.support);
        if !self.is_whole && positive.count_ones() < self.moves as u32 {
            return Ok(());
        } else if vertices.len() * VERTEX_BYTES * self.moves > self.meter.memory_per_thread() {
            return Err(Exit::OutOfMemory);
        } else if node.has_vertices(1) {
            // The partitions are then tested one by one, not in every combination of their masks.
            pending.retain(|&index| self.sums[index].partition.is_none());
        }
        let mut corners = Corners::new(&node.polytope, self.moves, node.twins);
        let choice = self.choose(node, &mut corners, &mut pending);
        dfs.charge(corners.work);
        let Some((sum, masks)) = choice? else {
            return self.find_point(dfs, node);
        };
        let edges = if masks.is_empty() {
            Vec::new()
        } else {
            node.polytope.edges(node.rank)
        };
        dfs.branch(masks.len(), |dfs, index| {
            dfs.charge((60 + vertices.len() * self.moves) * T::COST);
            let Some(mut child) = node.cut(&edges, &masks[index], &sum.value)? else {
                return Ok(());
            };
            if let Some(partition) = sum.partition {
                child.taken[partition] |= (&masks[index]).used();
            }
            self.visit(dfs, &child, pending.clone())
        })
    }

    /// Takes from `pending` the sums that are made already, and one to branch on, with its masks.
    fn choose(
        &self,
        node: &Node<T>,
        corners: &mut Corners,
        pending: &mut Vec<usize>,
    ) -> SearchResult<Option<(&Sum<T>, Vec<Counts>)>> {
        let is_thin = node.has_vertices(1) || node.has_vertices(2);
        let room = self.meter.memory_per_thread() / (2 * size_of::<Counts>() * self.moves);
        // Masks that there is no room for are still counted, so the tree is the same in any memory.
        let (mut best, mut at, mut most) = (None::<(usize, Vec<Counts>)>, 0, MAX_MASKS);
        while at < pending.len().min(if is_thin { 1 } else { RANKED }) {
            let sum = &self.sums[pending[at]];
            let (mut masks, mut count, mut is_made) = (Vec::new(), 0, false);
            let is_listed = self.list(node, corners, sum, &mut |mask| {
                is_made = sum.partition.is_none() && node.implies(mask, &sum.value);
                masks.extend((count < room).then_some(*mask));
                count += 1;
                !is_made && count < most
            })?;
            if is_made {
                pending.remove(at);
                continue;
            } else if count == 0 {
                return Ok(Some((sum, masks)));
            } else if is_listed {
                (best, most) = (Some((at, masks)), count);
            }
            at += 1;
        }
        let Some((at, mut masks)) = best.filter(|_| most <= room) else {
            let limit = if room < MAX_MASKS {
                Exit::OutOfMemory
            } else {
                Exit::Overflow
            };
            return if pending.is_empty() {
                Ok(None)
            } else {
                Err(limit)
            };
        };
        let sum = &self.sums[pending.remove(at)];
        if node.has_vertices(2) {
            self.sieve(node, corners, sum, &mut masks, pending)?;
        }
        Ok(Some((sum, masks)))
    }

    /// Calls `keep_going` with each mask that could make `sum`, and says whether it came to the end.
    fn list(
        &self,
        node: &Node<T>,
        corners: &mut Corners,
        sum: &Sum<T>,
        keep_going: &mut dyn FnMut(&Counts) -> bool,
    ) -> SearchResult<bool> {
        let wanted = Wanted {
            sum: sum.rounded,
            most: sum
                .partition
                .map_or(self.question.multiplicity as f64, |_| 1.0),
            barred: sum.partition.map_or(0, |partition| node.taken[partition]),
        };
        let mut outcome = Ok(());
        let end = corners.list(wanted, &mut |mask| {
            let goes_on = mask.map_or_else(
                || {
                    outcome = self.meter.check();
                    outcome.is_ok()
                },
                &mut *keep_going,
            );
            if goes_on { Continue(()) } else { Break(()) }
        });
        outcome
            .map(|()| end.is_continue())
            .map_err(|_| Exit::Overflow)
    }

    /// Keeps those `masks` of `sum` whose points on a segment could make the `others` too.
    fn sieve(
        &self,
        node: &Node<T>,
        corners: &mut Corners,
        sum: &Sum<T>,
        masks: &mut Vec<Counts>,
        others: &[usize],
    ) -> SearchResult {
        let segment = Segment([0, 1].map(|end| corners.amounts_at(end)));
        // Once `sum` has its mask, the amounts can no longer be renamed.
        corners.twins = 0;
        let mut places = Vec::new();
        for other in others.iter().take(RANKED).map(|&index| &self.sums[index]) {
            if masks.is_empty() {
                break;
            }
            places.clear();
            let is_listed = self.list(node, corners, other, &mut |mask| {
                let place = segment.place(mask, other.rounded);
                places.extend(place);
                place.is_some() && places.len() < MAX_MASKS
            })?;
            corners.work += 40 * (places.len() + masks.len());
            if is_listed {
                places.sort_unstable_by(f64::total_cmp);
                masks.retain(|mask| {
                    segment
                        .place(mask, sum.rounded)
                        .is_none_or(|at| has_near(&places, at))
                });
            }
        }
        Ok(())
    }
}
