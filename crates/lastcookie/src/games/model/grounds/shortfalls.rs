//! What a result falls short of: an obstacle to a proof, an omission, or a milestone that a limit came before.

#[cfg(feature = "serde")]
use serde::Serialize;

use crate::Number;
use crate::games::Of;

/// Why a result is not proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "reason", rename_all = "kebab-case"))]
pub(crate) enum Obstacle {
    NoTheorem,
    /// A theorem solves the game, but the guess was not compared with it.
    OnlyFitted,
    /// The search chose where its table ends.
    DefaultSize,
    /// The claim has no form that a period could prove.
    FormOfClaim,
    NoProvedPeriod {
        game: String,
        of: Of,
    },
    TooFewCases {
        needs: Number,
    },
    PeriodTooFar,
    /// The prover found a counterexample beyond what was checked.
    FailsLater {
        variables: Vec<String>,
        values: Vec<Number>,
    },
    /// Every case of the claim was skipped.
    AllSkipped,
    /// Play need not end, and exploring so many positions did not settle it.
    Loopy {
        positions: u64,
    },
    /// What is open depends on positions that were not explored.
    Unexplored,
    /// What is open depends on numbers that overflow in the user's rules.
    Overflow {
        message: String,
    },
    /// A line of play was too long to follow.
    LongPlay,
    /// The game is not Wythoff's with extra moves of a sort that the proofs of bands cover.
    NotWythoff {
        because: Departure,
    },
    /// A step that `takes` so much from one jar is beyond the machine of a closure.
    LongStep {
        takes: Number,
    },
    /// Every closure that was tried overflowed, or grew too large.
    NoClosure,
    /// The rules of `game`, or else the claim, have what automata cannot decide.
    OutsideLogic {
        game: Option<String>,
        what: String,
    },
    /// No measure was found that falls at every move.
    NoMeasure {
        game: String,
        /// A position that is one of its own options, such as `n = 1, k = 0`.
        standstill: Option<String>,
    },
    /// The period that the first games of a family have is not that of all.
    NoFamilyPeriod,
    NoAutomaton {
        game: String,
    },
}

/// How a game departs from those whose losing pairs can be bounded against Wythoff's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Departure {
    Misere,
    Pass,
    /// It has three jars, and is not the Cookie Monster game.
    OtherLayers,
    /// It lacks a move of Wythoff's game, or has one that depends on the position.
    OtherMoves,
    /// It has endlessly many moves beside those of Wythoff's game.
    OtherRays,
    Asymmetric,
}

/// What a result leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Omission {
    /// The Grundy value, which costs far more than the outcome.
    CostlyValue,
    /// The value of a partizan game, which is past the limits on forms.
    LargeForm,
    /// The Grundy values of the positions that can reach a cycle, which have none.
    LoopyEntries,
    /// All Grundy values, in place of which the outcomes were looked at.
    LoopyValues,
    /// The cases of a claim that ask for a value or a remoteness that does not exist.
    LoopyCases,
    /// The cases that ask for a shortest or a longest play that does not exist.
    MissingLengths,
    /// The cases that ask for a period, where none shows.
    MissingPeriods,
    /// The counterexamples that a limit kept out of the list of all.
    LaterCounterexamples,
    /// The cases of a claim that name no legal position.
    IllegalCases,
    /// The values of a family's parameters that name no legal game.
    IllegalGames,
}

/// What the work had not reached when a limit stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Milestone {
    Outcome,
    Grundy,
    Remoteness,
    Value,
    AtomicWeight,
    Genus,
    WholeTable,
    WholeLayer,
    AllCases,
    FirstHeap,
    LargerTable,
    Formula,
    SharpBounds,
    LargerQuotient,
    Proof,
}
