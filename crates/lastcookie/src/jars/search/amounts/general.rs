//! The search by amounts, with a multiplicity and partitions.
//!
//! As in the plain search, the amounts ascend, and the next is at most the smallest sum that those
//! before it do not make. For each partition a node also keeps every way to put its amounts into
//! the parts, as the *rooms* that are left in them. The next amount is the smallest to come, so it
//! must fit the smallest room of some way.
//!
//! For example, with the partition 6 + 4 + 3 the amount 2 leaves the rooms {3, 4, 4} or {2, 3, 6}.
//! It cannot leave {1, 4, 6}, since no later amount is as small as 1.

use dashu_int::UBig;

use super::MAX_SUM;
use super::sum_set::SumSet;
use crate::budget::Meter;
use crate::jars::search::dfs::{Dfs, Exit, SearchResult};
use crate::jars::search::question::Question;

/// The most moves that this search takes.
const MAX_MOVES: usize = 32;
/// The most ways that a node keeps for one partition.
const MAX_WAYS: usize = 1 << 14;

/// The ways to have filled a partition. Each is its rooms that are not full, ascending.
type Ways = Vec<Vec<usize>>;

struct AmountSearch {
    targets: Vec<usize>,
    total: Option<usize>,
    multiplicity: usize,
    /// The least that the amounts so far must add up to, indexed by how many are still to come.
    least_sums: Vec<usize>,
    amounts: Vec<usize>,
}

/// Searches the part that `dfs` covers of the tree for `moves` whole amounts. What it finds ends in
/// their denominator, 1.
pub(crate) fn explore(
    question: &Question,
    moves: usize,
    meter: &Meter,
    dfs: &mut Dfs,
) -> SearchResult {
    let word = |sum: &UBig| usize::try_from(sum).map_err(|_| Exit::Overflow);
    let words = |sums: &[UBig]| sums.iter().map(word).collect::<SearchResult<Vec<_>>>();
    let (max_sum, multiplicity) = (
        word(question.max_sum())?,
        word(&question.multiplicity.into())?,
    );
    if max_sum.max(multiplicity) > MAX_SUM || moves > MAX_MOVES {
        return Err(Exit::Overflow);
    }
    let ways = question.partitions.len() * MAX_WAYS.min(1 << moves.min(14)) * 8 * (moves + 3);
    if (moves + 1) * (max_sum / 8 + 8 * question.sums.len() + ways) > meter.memory_per_thread() {
        return Err(Exit::OutOfMemory);
    }
    let mut ways = Vec::new();
    for parts in &question.partitions {
        let mut rooms = words(parts)?;
        rooms.sort_unstable();
        ways.push(vec![rooms]);
    }
    dfs.charge(question.sums.len() * (moves + 10));
    let targets = words(question.targets())?;
    let mut search = AmountSearch {
        targets: targets.clone(),
        total: question.total.as_ref().map(word).transpose()?,
        multiplicity,
        least_sums: least_sums(&words(&question.sums)?, multiplicity, moves),
        amounts: Vec::new(),
    };
    search.visit(dfs, moves, &SumSet::zero(), &targets, &ways)
}

/// Works back from the largest sum. Amounts that add up to x are followed by one that is at most the
/// first sum above kx.
fn least_sums(sums: &[usize], multiplicity: usize, moves: usize) -> Vec<usize> {
    let step_back = |&needed: &usize| {
        let mut reaching = 0;
        for &sum in sums {
            let least = reaching.max(needed.saturating_sub(sum));
            reaching = sum.div_ceil(multiplicity);
            if least < reaching {
                return Some(least.min(needed));
            }
        }
        Some(needed)
    };
    let last = sums.last().map_or(0, |sum| sum.div_ceil(multiplicity));
    std::iter::successors(Some(last), step_back)
        .take(moves)
        .collect()
}

impl AmountSearch {
    /// Searches for `left` more amounts, one at least. Those so far make the sums in `made`, which
    /// hold all targets but the `unmade`.
    fn visit(
        &mut self,
        dfs: &mut Dfs,
        left: usize,
        made: &SumSet,
        unmade: &[usize],
        ways: &[Ways],
    ) -> SearchResult {
        let spent: usize = self.amounts.iter().sum();
        let rest = self.total.map(|total| total - spent);
        if ways.is_empty() && unmade.is_empty() {
            return self.found(dfs, rest.as_slice());
        }
        let smallest_rooms = ways
            .iter()
            .map(|ways| ways.iter().map(|rooms| rooms[0]).max());
        let limits = smallest_rooms
            .map(Option::unwrap_or_default)
            .chain(unmade.first().copied());
        let most = limits
            .chain(rest.map(|rest| rest / left))
            .min()
            .unwrap_or(0);
        let mut least = self.amounts.last().copied().unwrap_or(1);
        least = least.max(self.least_sums[left - 1].saturating_sub(spent));
        let (mut more, mut still_unmade) = (SumSet::default(), Vec::new());
        dfs.branch((most + 1).saturating_sub(least), |dfs, index| {
            let amount = least + index;
            let last: &[usize] = match (left, rest) {
                (1, _) => &[amount],
                (2, Some(rest)) => &[amount, rest - amount],
                _ => &[],
            };
            if !last.is_empty() {
                let is_made = |&target: &usize| self.makes(dfs, made, last, target);
                let fits = |ways: &Ways| ways.iter().any(|rooms| rooms.len() == 1 || rooms == last);
                let works = unmade.iter().rev().all(is_made) && ways.iter().all(fits);
                return if works { self.found(dfs, last) } else { Ok(()) };
            }
            let mut next_ways = Vec::with_capacity(ways.len());
            for ways in ways {
                dfs.charge(ways.len() * ways[0].len() * 40);
                match with_amount(ways, amount, left - 1) {
                    next if next.is_empty() => return Ok(()),
                    next if next.len() > MAX_WAYS => return Err(Exit::Overflow),
                    next => next_ways.push(next),
                }
            }
            more.clone_from(made);
            let (mut times, largest) = (0, self.targets.last().copied().unwrap_or(0));
            // Each round doubles the times that the amount may be used.
            while times < self.multiplicity.min(largest / amount) {
                let step = (times + 1).min(self.multiplicity - times);
                more.add(amount * step, largest);
                dfs.charge(2 * more.words());
                times += step;
            }
            still_unmade.clear();
            still_unmade.extend(unmade.iter().filter(|&&target| !more.contains(target)));
            dfs.charge(80 + 2 * unmade.len());
            self.amounts.push(amount);
            self.visit(dfs, left - 1, &more, &still_unmade, &next_ways)?;
            self.amounts.pop();
            Ok(())
        })
    }

    /// Whether `target` is a sum that is `made`, plus some of the `last` amounts.
    fn makes(&self, dfs: &mut Dfs, made: &SumSet, last: &[usize], mut target: usize) -> bool {
        let Some((&amount, smaller)) = last.split_last() else {
            dfs.charge(3);
            return made.contains(target);
        };
        for _ in 0..=self.multiplicity {
            if self.makes(dfs, made, smaller, target) {
                return true;
            } else if target < amount {
                break;
            }
            target -= amount;
        }
        false
    }

    fn found(&self, dfs: &mut Dfs, last: &[usize]) -> SearchResult {
        let amounts = self.amounts.iter().chain(last).chain(&[1]);
        dfs.found(amounts.map(|&amount| amount.into()).collect())
    }
}

/// The ways that follow from putting `amount` into a room, when `left` more amounts are to come and
/// none of them is smaller.
fn with_amount(ways: &Ways, amount: usize, left: usize) -> Ways {
    let mut next = Vec::new();
    for rooms in ways.iter().filter(|rooms| rooms[0] >= amount) {
        for (index, &room) in rooms.iter().enumerate() {
            let is_filled = room == amount;
            if (is_filled || room >= 2 * amount) && rooms.len() - usize::from(is_filled) <= left {
                let mut after = rooms.clone();
                after[index] -= amount;
                after.retain(|&room| room > 0);
                after.sort_unstable();
                next.push(after);
            }
        }
    }
    next.sort_unstable();
    next.dedup();
    next
}
