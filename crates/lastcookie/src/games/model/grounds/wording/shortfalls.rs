//! The sentences for what is not known: an obstacle to a proof, an omission, or a limit.

use std::fmt::{Display, Formatter, Result};

use crate::Limit;
use crate::games::grounds::{Departure, Milestone, Obstacle, Omission};

impl Display for Obstacle {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Obstacle::NoTheorem => {
                write!(f, "No theorem here covers this game, so it may fail later.")
            }
            Obstacle::OnlyFitted => write!(f, "The formula is only a fit, but the game is solved."),
            Obstacle::AllSkipped => write!(f, "No case was left to test."),
            Obstacle::DefaultSize => write!(f, "A larger table can be asked for."),
            Obstacle::FormOfClaim => write!(f, "Nothing is known of larger ones."),
            Obstacle::NoProvedPeriod { game, of } => {
                let noun = of.noun();
                write!(f, "No period of the {noun} of {game} is proved that far.")
            }
            Obstacle::TooFewCases { needs } => write!(f, "A proof needs the cases up to {needs}."),
            Obstacle::PeriodTooFar => write!(f, "A whole period lies too far off to check."),
            Obstacle::FailsLater { variables, values } => {
                let case =
                    (variables.iter().zip(values)).map(|(name, it)| format!("{name} = {it}"));
                write!(f, "But it is false at {}.", Vec::from_iter(case).join(", "))
            }
            Obstacle::Loopy { positions } => write!(
                f,
                "Play need not end, and {positions} positions were explored."
            ),
            Obstacle::Unexplored => write!(
                f,
                "What is open depends on others; with a time limit, the search goes on until then."
            ),
            Obstacle::Overflow { message } => write!(
                f,
                "What is open depends on numbers too large to follow: {message}."
            ),
            Obstacle::OutsideLogic { game, what } => {
                let subject = game.as_deref().unwrap_or("the claim");
                write!(
                    f,
                    "Automata cannot decide this, since {subject} has {what}."
                )
            }
            Obstacle::NoMeasure { game, standstill: Some(position) } => write!(
                f,
                "Play need not end in {game}: at {position}, a move leaves the position as it is. A `require` in the rules can rule that out."
            ),
            Obstacle::NoMeasure { game, .. } => write!(
                f,
                "It is not proved that play ends in {game}: no sum of its numbers was found that falls at every move."
            ),
            Obstacle::NoFamilyPeriod => write!(
                f,
                "The period of the first games does not hold for the whole family."
            ),
            Obstacle::NoAutomaton { game } => {
                write!(
                    f,
                    "No automaton was found for the positions of {game}. There may be none."
                )
            }
            Obstacle::NotWythoff { because } => f.write_str(match because {
                Departure::Misere => "The proof does not cover misère play.",
                Departure::Pass => "The proof does not cover a game with a pass.",
                Departure::OtherLayers => "The proof covers the layers of no game but cookie(3).",
                Departure::OtherMoves => "The proof needs all the moves of Wythoff's game, and others only if they are \
                     fixed steps that are legal wherever they fit. This game was not seen to be such.",
                Departure::OtherRays => "The proof allows only finitely many moves beside those of Wythoff's game.",
                Departure::Asymmetric => "The proof needs the step (b,a) beside each step (a,b).",
            }),
            Obstacle::LongStep { takes } => write!(
                f,
                "A step that takes {takes} from one jar is too long for a proof by closure."
            ),
            Obstacle::NoClosure => write!(f, "The words that the pairs may spell did not close: they grew too many."),
            Obstacle::LongPlay => write!(
                f,
                "From some positions play went on too long to follow, and may have no end. \
                 Such a game has no Grundy values, but its losing positions can be asked for."
            ),
        }
    }
}

impl Omission {
    pub(super) fn sentence(self) -> &'static str {
        match self {
            Omission::CostlyValue => "The Grundy value takes far longer, and was left out.",
            Omission::LargeForm => "The value is too large to work out, and was left out.",
            Omission::LaterCounterexamples => "A limit cut the list of counterexamples short.",
            Omission::IllegalCases => "The cases that name no legal position were skipped.",
            Omission::IllegalGames => "The values that name no legal game were skipped.",
            Omission::MissingLengths => {
                "There is no longest play where play can run in a circle, and no length at all where \
                 no end or goal can be reached; such cases were skipped."
            }
            Omission::MissingPeriods => "The cases that ask for the period were skipped.",
            Omission::LoopyEntries => {
                "A position from which play can run in a circle has no Grundy value."
            }
            Omission::LoopyValues => {
                "Play need not end, so the game has outcomes and no Grundy values."
            }
            Omission::LoopyCases => {
                "Where play need not end there is no Grundy value, and a draw has no remoteness; \
                 such cases were skipped."
            }
        }
    }
}

pub(super) fn stopped(limit: Limit, before: Milestone, f: &mut Formatter<'_>) -> Result {
    let what = match before {
        Milestone::Outcome => "the position was settled",
        Milestone::Grundy => "the Grundy value was known",
        Milestone::Remoteness => "the length of best play was known",
        Milestone::Value => "the value was known",
        Milestone::AtomicWeight => "the atomic weight was known",
        Milestone::Genus => "the genus was known",
        Milestone::WholeTable => "the table was whole",
        Milestone::WholeLayer => "all the pairs were found",
        Milestone::AllCases => "every case was checked",
        Milestone::FirstHeap => "any heap was worked out",
        Milestone::LargerTable => "more was known",
        Milestone::Formula => "the search for a formula had ended",
        Milestone::SharpBounds => "the bounds were seen to be sharp",
        Milestone::LargerQuotient => "the next heap was settled",
        Milestone::Proof => "a proof was found",
    };
    match (limit, before) {
        // The outcome is known, and only an extra is missing.
        (_, Milestone::Grundy | Milestone::Remoteness | Milestone::AtomicWeight) => {
            write!(f, "A limit came before {what}.")
        }
        (Limit::Time, _) => write!(f, "The time limit came before {what}."),
        (Limit::Memory, _) => write!(f, "The memory limit would be passed before {what}."),
        (Limit::Cancelled, _) => write!(f, "The work was interrupted before {what}."),
        (Limit::Size, Milestone::LargerQuotient) => {
            write!(
                f,
                "The next heap is too large for the search, or its candidates are."
            )
        }
        (Limit::Size, Milestone::Proof) => write!(
            f,
            "The automata grew too large, or a coefficient or a modulus is past its limit: 2^20, or 1,448 in a system that is no base."
        ),
        (Limit::Size, _) => write!(
            f,
            "It is too large to work out, and no proved period or theorem reaches it."
        ),
    }
}
