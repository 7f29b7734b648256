//! The search by amounts, for dense sets.
//!
//! It chooses the amounts in ascending order, each at most the smallest jar not yet made. With a
//! total, the largest amount is whatever the others leave.

mod cover;
mod last_four;
mod load;
mod reach;
mod sum_set;

use std::ops::Range;

use fearless_simd::Level;

use self::cover::Cover;
use self::last_four::LastFour;
use self::sum_set::SumSet;
use super::instance::{Instance, Narrow};
use super::walk::{Exit, Step, Tree, Walk};

/// The largest sum that this search takes.
pub(super) const MAX_SUM: usize = 1 << 21;

/// A generous bound on the bytes that one thread's tree takes.
pub(super) fn memory(instance: &Instance, moves: usize) -> usize {
    let top = usize::try_from(instance.top()).unwrap_or(MAX_SUM);
    3 * Cover::memory(top)
        + load::memory(top)
        + (moves + 2) * (top / 8 + 8 * instance.targets.len())
}

/// The tree for up to `moves` amounts, at least one.
pub(super) fn tree(instance: &Instance, moves: usize, level: Level) -> Step<Box<dyn Tree>> {
    let instance = instance.narrow(MAX_SUM).ok_or(Exit::Overflow)?;
    let free = instance.free_amounts(moves);
    Ok(Box::new(Search {
        last_four: LastFour::new(instance.top, level),
        prefix: Prefix {
            least_sums: reach::least_sums(&instance, free),
            instance,
            free,
            amounts: Vec::new(),
            least_rise: 1,
        },
    }))
}

/// The amounts chosen so far, and what bounds the next.
struct Prefix {
    instance: Narrow,
    /// How many amounts there are to choose.
    free: usize,
    /// Indexed by how many are left; see [`reach::least_sums`].
    least_sums: Vec<usize>,
    amounts: Vec<usize>,
    /// Without a total, the least step from one amount to the next.
    least_rise: usize,
}

impl Prefix {
    /// The values open to the next amount, with `left` to choose, after amounts that add up to `sum`
    /// and end in `previous`, and that do not make the jar `unmade`.
    #[inline(always)]
    fn window(&self, left: usize, sum: usize, previous: usize, unmade: usize) -> Range<usize> {
        let reaching = self.least_sums[left - 1].saturating_sub(sum);
        match self.instance.total {
            Some(total) => {
                previous.max(reaching).max(1)..unmade.min((total - sum) / (left + 1)) + 1
            }
            None => (previous + self.least_rise).max(reaching).max(1)..unmade + 1,
        }
    }

    fn sum(&self) -> usize {
        self.amounts.iter().sum()
    }

    fn last(&self) -> usize {
        self.amounts.last().copied().unwrap_or(0)
    }
}

struct Search {
    prefix: Prefix,
    last_four: LastFour,
}

impl Tree for Search {
    fn explore(&mut self, walk: &mut Walk) -> Step {
        self.prefix.amounts.clear();
        // Equal amounts t, t make nothing that t, 2t do not, so only a listing needs them.
        self.prefix.least_rise = usize::from(walk.listing.is_none());
        let unmade = self.prefix.instance.targets.clone();
        self.visit(walk, &SumSet::of_nothing(), &unmade)
    }
}

impl Search {
    fn visit(&mut self, walk: &mut Walk, sums: &SumSet, unmade: &[usize]) -> Step {
        let prefix = &self.prefix;
        let Some(&first) = unmade.first() else {
            return walk.found(prefix.instance.complete(&prefix.amounts));
        };
        let left = prefix.free - prefix.amounts.len();
        // Each non-empty set of the amounts left shifts the sums once.
        if left < 32 && unmade.len() as u64 > sums.len() as u64 * ((1 << left) - 1) {
            return Ok(());
        }
        let window = prefix.window(left, prefix.sum(), prefix.last(), first);
        if window.is_empty() {
            return Ok(());
        }
        if let 3 | 4 = left {
            let vs = if left == 4 { window } else { 0..1 };
            return self.last_four.explore(walk, prefix, sums, unmade, vs);
        }
        let (mut more_sums, mut still_unmade) =
            (SumSet::default(), Vec::with_capacity(unmade.len()));
        walk.branch(window.len(), |walk, index| {
            let amount = window.start + index;
            let instance = &self.prefix.instance;
            more_sums.clone_from(sums);
            more_sums.add(amount, instance.top);
            still_unmade.clear();
            still_unmade.extend(
                unmade
                    .iter()
                    .filter(|&&jar| !instance.ways(jar).any(|way| more_sums.contains(way))),
            );
            walk.charge(40 + 2 * (unmade.len() + more_sums.words()));
            self.prefix.amounts.push(amount);
            self.visit(walk, &more_sums, &still_unmade)?;
            self.prefix.amounts.pop();
            Ok(())
        })
    }
}
