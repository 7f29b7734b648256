//! All that a checker needs to prove a theorem again. Its JSON is a stored format.

#[cfg(feature = "serde")]
use serde::Serialize;

use crate::automata::{Automaton, Formula, Linear, Numeration};
use crate::games::Definition;
use crate::games::induction::Gauge;

/// A proof by automata, as data. With the feature `serde` it serialises as the `proof` of a saved
/// theorem, which the crate `lastcookie-check` checks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub struct Certificate {
    pub(crate) version: u32,
    pub(crate) method: &'static str,
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_name"))]
    pub(crate) numeration: Numeration,
    /// The automata that [`Formula::In`] names. Each belongs to one of the games.
    pub(crate) sets: Vec<Automaton>,
    pub(crate) games: Vec<SolvedGame>,
    /// Nothing where the theorem is only that the sets are right.
    pub(crate) claim: Option<ClaimFormula>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct SolvedGame {
    pub(crate) name: String,
    pub(crate) rules: Definition,
    /// Terms with no negative coefficient, whose tuple falls lexicographically at every move.
    pub(crate) measure: Vec<Linear>,
    /// Whether the count of the numbers that are not 0 ends that tuple.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub(crate) counts_positive: bool,
    /// What the `rules` have beside the game. A checker needs only the rules.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) gauge: Option<Gauge>,
    /// The positions about which the sets speak. No move leaves it.
    pub(crate) window: Formula,
    pub(crate) values: Labelling,
    /// How the values go on beyond the window, if they repeat.
    pub(crate) period: Option<Repetition>,
}

/// The sets that give the Grundy values of the legal positions in a window. They hold no illegal
/// position there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "lowercase"))]
pub(crate) enum Labelling {
    /// The positions of value 0, of value 1, and so on as far as the list goes.
    Levels(Vec<usize>),
    /// Each position followed by its value.
    Grundy(usize),
}

/// Once number `heap` of a position is `start` or more, adding the period to it changes no set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct Repetition {
    pub(crate) heap: usize,
    /// So many of the last numbers of a position are parameters, which no move changes.
    pub(crate) parameters: usize,
    /// Every legal position meets the condition of one of them.
    pub(crate) cases: Vec<PeriodCase>,
}

/// All its formulas and terms are in the parameters alone, which are their variables 0, 1, ...
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct PeriodCase {
    pub(crate) condition: Formula,
    pub(crate) start: Linear,
    pub(crate) period: Linear,
    /// The period is seen in the window for the heaps from `start` up to just below `end`. No move
    /// from a larger heap leads below `start`, and those moves repeat with the period.
    pub(crate) end: Linear,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct ClaimFormula {
    /// The names of the free variables of `fails`.
    pub(crate) variables: Vec<String>,
    /// It holds at every counterexample of a claim that is proved, and only at those of one that is refuted.
    pub(crate) fails: Formula,
    /// For a family with a period, why a few cases settle all.
    pub(crate) repeats: Option<ClaimPeriod>,
}

/// The first variables of the claim are the parameters of the family. In each of the cases of the
/// game's [`Repetition`], `fails` repeats in one more variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct ClaimPeriod {
    pub(crate) variable: usize,
    /// For each case, the value from which it repeats, as a term in the parameters.
    pub(crate) starts: Vec<Linear>,
    /// Its period is the game's, times this.
    pub(crate) times: u32,
    /// Up to the end of the first period, no [`Formula::Multiple`] has a larger quotient.
    pub(crate) quotients: u32,
}

#[cfg(feature = "serde")]
fn as_name<S: serde::Serializer>(system: &Numeration, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(system)
}
