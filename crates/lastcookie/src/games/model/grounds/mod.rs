//! The grounds of a result, as data.
//!
//! A [`Fact`] is one step of the argument for a result. `wording` makes a sentence of it, and serde
//! makes an object of it. The kinds and their fields are a promise, which `docs/grounds.md` states.
//! A `u64` here counts work that was done, so it is far below 2^53; any other number is a
//! [`Number`](crate::Number).

mod shortfalls;
mod wording;

use std::fmt;

#[cfg(feature = "serde")]
use serde::Serialize;

pub(crate) use self::shortfalls::{Departure, Milestone, Obstacle, Omission};
use crate::Limit;
use crate::games::Of;

/// One step of the argument for a result: a theorem, a computation, a fit, or a limit that was met.
///
/// It displays as a sentence, whose wording may change. With the feature `serde` it serialises as an
/// object with its `kind` and the facts of that kind, which the manual's page on grounds lists.
///
/// ```
/// use lastcookie::games::{Ground, evaluate};
/// use lastcookie::{Budget, catalog};
///
/// let found = evaluate(&catalog::position("kayles 10^30")?, 0, &Budget::new());
/// assert!(found.known.grounds().iter().map(Ground::kind).eq(["period"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub struct Ground {
    kind: &'static str,
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(crate) fact: Fact,
}

impl Ground {
    /// What sort of step it is, such as `theorem`, `period` or `stopped`. More kinds may be added.
    pub fn kind(&self) -> &str {
        self.kind
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fact.fmt(f)
    }
}

/// What a [`Ground`] says. Variants that differ only in their wording share a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(untagged))]
pub(crate) enum Fact {
    Theorem(Theorem),
    Period(PeriodProof),
    /// A table was filled in from a period.
    PeriodicTable(PeriodProof),
    Exhaustive(Coverage),
    /// Retrograde analysis of a game in which play need not end, with its size if that is one number.
    Retrograde {
        positions: Option<u64>,
    },
    /// Retrograde analysis of a game that may or may not be finite.
    PartialRetrograde {
        positions: u64,
    },
    /// The position has no move, or no part at all.
    Terminal {
        empty: bool,
    },
    /// From `start` on, the truth of a claim has this `period`, by the `periods` of its games.
    PeriodicClaim {
        variable: String,
        start: u64,
        period: u64,
        periods: Vec<PeriodProof>,
        counterexamples: Counterexamples,
    },
    /// Play ends, since the tuple of these sums falls lexicographically at every move.
    Termination {
        measure: Vec<String>,
    },
    /// The next step is about `game` with one more number, whose losing positions give its Grundy values,
    /// or else its `remoteness`.
    Gauge {
        game: String,
        remoteness: bool,
    },
    /// Automata with so many `states` in all accept the positions of the first `levels` Grundy values,
    /// and obey the mex rule. With no levels, one automaton relates each position to its value.
    Automaton {
        game: String,
        numeration: String,
        states: usize,
        levels: usize,
        /// Whether they were learned from a table, and not built from a claim.
        learned: bool,
    },
    /// The next step is about these positions only: those that meet the `condition`, or else a
    /// counterexample and all that have a smaller measure.
    Window {
        condition: Option<String>,
    },
    /// In a family, from heap `start` on the values have this `period`, for the parameters that meet the
    /// `condition`. All three are expressions in those.
    FamilyPeriod {
        condition: Option<String>,
        start: String,
        period: String,
    },
    /// Automata decided whether a claim holds in every case.
    Decided {
        holds: bool,
    },
    /// A set of `grams`, each a letter after `context` others, holds the true ones from row `start` on,
    /// and is closed under a machine with so many `states`.
    Closure {
        start: u64,
        context: u32,
        grams: usize,
        states: usize,
    },
    /// These bounds hold for Wythoff's game with any such number of extra moves.
    Counting {
        extra_moves: u64,
        p_gap: [i64; 2],
        d_gap: [i64; 2],
    },
    /// The misère quotient of these `games` together was verified.
    Quotient {
        games: Vec<QuotientHeaps>,
        order: usize,
        losing_elements: usize,
        /// Nim heaps up to this were taken in too, to find a misère Grundy value.
        nim_heaps: Option<u64>,
    },
    /// The period holds up to `to`. In a slice, `variable` is the letter that runs.
    ObservedPeriod {
        variable: Option<String>,
        to: u64,
        /// Whether a theorem could prove it from a longer table.
        provable: bool,
    },
    /// A guess was fitted on the first losing positions or pairs, and holds on the others.
    Fit {
        unit: Unit,
        fitted: usize,
        held_out: usize,
    },
    NoPattern {
        sought: Sought,
        of: Of,
        variable: Option<String>,
        to: u64,
    },
    /// The formula search found nothing in the table up to `to`.
    Searched {
        of: Of,
        to: u64,
    },
    Unproved(Obstacle),
    /// An open range of this move or formula was cut at its first illegal move.
    AssumedEnd {
        rule: String,
    },
    /// The rules may tell where a board lies, and it was `shifted` or else left in its place.
    Board {
        shifted: bool,
    },
    Omitted {
        what: Omission,
    },
    Stopped {
        limit: Limit,
        before: Milestone,
    },
    /// The user's rules failed.
    Fault {
        message: String,
    },
    /// A variable of a claim has the name of a parameter of the rules.
    ShadowedParameter {
        name: String,
    },
}

impl From<Fact> for Ground {
    fn from(fact: Fact) -> Self {
        let kind = match fact {
            Fact::Theorem(_) => "theorem",
            Fact::Period(_) | Fact::PeriodicTable(_) => "period",
            Fact::Exhaustive(_) => "exhaustive",
            Fact::Retrograde { .. } | Fact::PartialRetrograde { .. } => "retrograde",
            Fact::Terminal { .. } => "terminal",
            Fact::PeriodicClaim { .. } => "periodic-claim",
            Fact::Termination { .. } => "termination",
            Fact::Gauge { .. } => "gauge",
            Fact::Automaton { .. } => "automaton",
            Fact::Window { .. } => "window",
            Fact::FamilyPeriod { .. } => "family-period",
            Fact::Decided { .. } => "decided",
            Fact::Closure { .. } => "closure",
            Fact::Counting { .. } => "counting",
            Fact::Quotient { .. } => "quotient",
            Fact::ObservedPeriod { .. } => "observed-period",
            Fact::Fit { .. } => "fit",
            Fact::NoPattern { .. } => "no-pattern",
            Fact::Searched { .. } => "searched",
            Fact::Unproved(_) => "unproved",
            Fact::AssumedEnd { .. } => "assumed-end",
            Fact::Board { .. } => "board",
            Fact::Omitted { .. } => "omitted",
            Fact::Stopped { .. } => "stopped",
            Fact::Fault { .. } => "fault",
            Fact::ShadowedParameter { .. } => "shadowed-parameter",
        };
        Ground { kind, fact }
    }
}

/// A theorem that needs no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "theorem", rename_all = "kebab-case"))]
pub(crate) enum Theorem {
    NimHeap,
    Bouton {
        misere: bool,
    },
    Wythoff {
        misere: bool,
    },
    /// The three-jar game with an empty jar is Wythoff's game.
    WythoffLayer,
    Fraenkel {
        spread: u64,
    },
    /// A move takes from at most this many heaps.
    Moore {
        heaps: usize,
    },
    SpragueGrundy,
    /// Generalised values combine in sums.
    Smith,
    /// In misère play, a heap of a subtraction game equals the Nim heap of its Grundy value.
    Ferguson,
    /// A partizan game is an impartial one whose position also says whose turn it is.
    Turns,
    /// A sum of tame games is tame, and its genus follows from theirs.
    TameSum,
    /// Impartial games are equal in misère play exactly if their canonical forms are the same.
    MisereForm,
    /// The misère order within a universe follows from the options, and from a proviso.
    Maintenance,
    /// In normal play, games compare as their difference does with 0.
    Difference,
    /// A position is a P-position exactly if its Grundy value is 0.
    ZeroLoses,
    /// Who wins a partizan sum depends only on the canonical forms of its summands.
    CanonicalForm,
}

/// A theorem by which a period that holds on a window of heaps holds for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum PeriodTheorem {
    GuySmith,
    SparseWindow,
    SubtractionWindow,
    AllButWindow,
    MemoryWindow,
    PlambeckSiegel,
}

/// For each heap n of the `window`, the entry for n + `period` was seen to be that for n plus `saltus`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct PeriodProof {
    pub(crate) theorem: PeriodTheorem,
    /// The game's name, where the question may have several games.
    pub(crate) game: Option<String>,
    pub(crate) of: Of,
    pub(crate) period: u64,
    pub(crate) saltus: u64,
    /// The first and the last heap.
    pub(crate) window: [u64; 2],
    /// Whether the game has passes, so that the window was compared in every state of those.
    pub(crate) passes: bool,
}

/// The heaps of one game that a misère quotient covers: those up to `to`, or with a period all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct QuotientHeaps {
    /// The game's name, unless it is the one game of a table.
    pub(crate) game: Option<String>,
    pub(crate) to: u64,
    pub(crate) period: Option<u64>,
    pub(crate) preperiod: Option<u64>,
}

/// What was worked out in full.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "over", rename_all = "kebab-case"))]
pub(crate) enum Coverage {
    Heaps {
        game: String,
        to: u64,
    },
    /// All that can be reached from one part of a sum.
    Part {
        part: String,
    },
    /// As much of that as bears on its Grundy value.
    Cutoffs {
        part: String,
    },
    /// All that can be reached from a sum whose parts do not combine by xor.
    Sum {
        positions: u64,
    },
    /// All that can be reached in a game that is given as a function.
    Graph {
        positions: u64,
    },
    /// All that one player can reach before a goal, nearest first.
    Puzzle {
        positions: u64,
    },
    /// The values of the positions that play can reach in a partizan game.
    Followers,
    /// Who wins a partizan position, from who wins after its moves.
    Replies,
    Table,
    Layer,
    Cases {
        to: u64,
    },
    /// The cases that the clauses of a claim give, with its other variables, if any, up to `to`.
    Listed {
        to: Option<u64>,
    },
    /// The case in which a claim fails.
    Counterexample,
    /// The one case of a claim that has no variables.
    Constant,
}

/// How many cases of a claim fail, among all that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Counterexamples {
    None,
    Finite,
    Infinite,
}

/// What a guess was fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Unit {
    Positions,
    Pairs,
    /// All positions of a table, and not only the losing ones.
    Cells,
}

/// The sort of pattern that was looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Sought {
    Period,
    /// The table was not kept, so a period that is only observed could not be seen.
    ProvedPeriod,
    Formula,
}
