//! The answer: moves that work, and why no fewer will do.

use super::Amount;
use crate::jars::jar_set::JarSet;
use crate::{Integer, Limit, Number};

/// What is known about a [`Problem`](super::Problem): proved bounds, and moves that work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) lower: usize,
    pub(super) reason: Reason,
    pub(super) moves: Vec<Move>,
    pub(super) stopped: Option<Limit>,
}

impl Solution {
    /// The Cookie Monster number, the fewest moves; `None` while the bounds differ.
    pub fn cm(&self) -> Option<usize> {
        (self.lower == self.upper()).then_some(self.lower)
    }

    /// A number of moves that is proved necessary.
    pub fn lower(&self) -> usize {
        self.lower
    }

    /// A number of moves that is enough: the length of [`moves`](Self::moves).
    pub fn upper(&self) -> usize {
        self.moves.len()
    }

    /// The shortest way found to empty the jars, largest amount first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Why [`lower`](Self::lower) holds.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// The limit that left the bounds apart, if they are.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }
}

/// One amount, taken from some of the jars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) amount: Amount,
    pub(super) jars: JarSet,
    /// The jars that it is taken from more than once, ascending, each with how often.
    pub(super) repeats: Vec<(usize, u64)>,
    pub(super) parts: Vec<usize>,
}

impl Move {
    /// Takes `amount` once from each of the `jars`.
    pub(super) fn new(amount: Amount, jars: JarSet) -> Self {
        Move {
            amount,
            jars,
            repeats: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Takes `amount` so many `times` from each jar of the problem in turn.
    pub(super) fn with_times(amount: Amount, times: impl Iterator<Item = u64>) -> Self {
        let mut step = Move::new(amount, JarSet::default());
        for (jar, times) in times.enumerate().filter(|&(_, times)| times > 0) {
            step.jars.push(jar);
            step.repeats.extend((times > 1).then_some((jar, times)));
        }
        step
    }

    /// What is taken from each of the jars.
    pub fn amount(&self) -> &Amount {
        &self.amount
    }

    /// The jars it is taken from, as ascending indices into [`Problem::jars`](super::Problem::jars).
    /// Under a multiplicity, a jar comes once for each time.
    pub fn jar_indices(&self) -> impl Iterator<Item = usize> + '_ {
        (self.jar_counts()).flat_map(|(jar, times)| (0..times).map(move |_| jar))
    }

    /// The index of each jar that it is taken from, once, with how many times the amount is taken from it.
    pub fn jar_counts(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        let mut repeats = self.repeats.iter().copied().peekable();
        (self.jars.iter()).map(move |jar| repeats.next_if(|it| it.0 == jar).unwrap_or((jar, 1)))
    }

    /// For each of [`Problem::partitions`](super::Problem::partitions), the index of the part whose
    /// group holds this amount.
    pub fn part_indices(&self) -> &[usize] {
        &self.parts
    }
}

/// Why a lower bound holds.
///
/// A reason speaks of the *sums* of a problem: the numbers that some of the amounts must add up to.
/// They are the jars, and with a total T also T and T − s for each jar s, zero left out. The parts of
/// a partition count as jars. With the multiplicity k, read kT − s for T − s, and add kT.
///
/// Like the jars, its numbers are numerators over [`Problem::denominator`](super::Problem::denominator).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// m amounts make at most 2^m − 1 sums, or (k + 1)^m − 1 with the multiplicity k, and there are more.
    #[non_exhaustive]
    Counting {
        /// How many sums there are.
        sums: usize,
    },
    /// Each sum of `chain` is larger than `base` and the chain before it together, times the
    /// multiplicity. So each needs one more amount.
    #[non_exhaustive]
    Growth {
        /// Some of the sums, ascending; perhaps none.
        base: Vec<Number>,
        /// The moves that `base` needs, as a set of jars with no total.
        base_lower: usize,
        /// Why it needs them.
        base_reason: Box<Reason>,
        /// More of the sums, ascending.
        chain: Vec<Number>,
    },
    /// Fewer amounts would force more short integer relations among `jars` than they have.
    #[non_exhaustive]
    Lattice {
        /// Some of the sums, ascending.
        jars: Vec<Number>,
        /// A reduced basis of all integer vectors x with x · `jars` = 0.
        basis: Vec<Vec<Integer>>,
    },
    /// A complete search found no way with one move fewer.
    #[non_exhaustive]
    Search {
        /// Which search it was.
        method: SearchMethod,
    },
    /// Each part of a partition needs an amount of its own.
    #[non_exhaustive]
    Parts {
        /// The most parts in one partition.
        parts: usize,
    },
}

/// A complete search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchMethod {
    /// Over which moves take from which jar.
    Masks,
    /// Over the amounts, in ascending order.
    Amounts,
}
