//! What is known of one position.

use crate::Number;
use crate::games::{Generalised, Known, Pattern, Position};

/// What best play brings the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The player to move wins.
    Win,
    /// The player to move loses.
    Lose,
    /// Neither can force a win, and play goes on for ever.
    Draw,
    /// A limit stopped the work first.
    Unknown,
}

/// A winning move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The index of the part that it is made in; none for a pass.
    pub part: Option<usize>,
    /// The parts that it leaves in that one's place, each as its numbers. An emptied heap is one
    /// part, 0, unless a rule file leaves nothing.
    pub leaves: Vec<Vec<Number>>,
}

impl Move {
    /// The numbers of every part after this move from `position`, in the order given.
    pub fn to<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a [Number]> {
        let parts = position.parts();
        let (before, after) = match self.part {
            Some(part) => (
                parts.get(..part).unwrap_or(parts),
                parts.get(part + 1..).unwrap_or(&[]),
            ),
            None => (parts, &[][..]),
        };
        let leaves = self.leaves.iter().map(Vec::as_slice);
        before
            .iter()
            .map(|part| part.numbers())
            .chain(leaves)
            .chain(after.iter().map(|part| part.numbers()))
    }
}

/// What is known of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// For the player to move.
    pub outcome: Outcome,
    /// The Grundy value, or under misère play the misère one, unless it is out of reach or play
    /// can run in a circle.
    pub grundy: Option<Number>,
    /// The length of best play, if it was asked for, is in reach, and the game is no draw.
    pub remoteness: Option<u64>,
    /// The Nim heap that each part equals, where the parts combine by xor and all are known.
    pub nim_heaps: Option<Vec<Number>>,
    /// Smith's value, where play need not end and that value is in reach.
    pub generalised: Option<Generalised>,
    /// Smith's value of each part, in a sum that such values have settled.
    pub generalised_parts: Option<Vec<Option<Generalised>>>,
    /// Winning moves: by part, smaller takes first, and passes last. Where play need not end, the
    /// move that is nearest to the end comes first, since the others may lead round in a circle.
    pub winning_moves: Vec<Move>,
    /// Whether there are more than those, or may be because a limit cut the list.
    pub more: bool,
    /// For a single heap, the period of the game's outcomes, if a short one is quickly proved.
    pub outcomes: Option<Pattern>,
    /// How the outcome is known.
    pub known: Known,
}

impl Evaluation {
    /// An evaluation that says nothing yet but how it is known.
    pub(in crate::games) fn blank(known: Known) -> Self {
        Evaluation {
            outcome: Outcome::Unknown,
            grundy: None,
            remoteness: None,
            nim_heaps: None,
            generalised: None,
            generalised_parts: None,
            winning_moves: Vec::new(),
            more: false,
            outcomes: None,
            known,
        }
    }
}
