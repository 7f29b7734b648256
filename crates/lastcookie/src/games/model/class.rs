//! Who wins a partizan game.

use std::fmt;

use crate::games::Side;

/// The outcome class of a game. It displays as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Left wins, whoever starts.
    Left,
    /// Right wins, whoever starts.
    Right,
    /// The next player wins: whoever starts.
    Next,
    /// The previous player wins: whoever does not start.
    Previous,
}

impl Class {
    /// The class in which Left and Right, each when moving first, win or not.
    pub(crate) fn of_wins([left, right]: [bool; 2]) -> Class {
        match (left, right) {
            (true, false) => Class::Left,
            (false, true) => Class::Right,
            (true, true) => Class::Next,
            (false, false) => Class::Previous,
        }
    }

    pub(crate) fn letter(self) -> char {
        self.to_string().chars().next().unwrap_or_default()
    }

    /// Whether `player` wins by moving first.
    pub(crate) fn is_win_for(self, player: Side) -> bool {
        matches!(
            (self, player),
            (Class::Next, _) | (Class::Left, Side::Left) | (Class::Right, Side::Right)
        )
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Class::Left => "L",
            Class::Right => "R",
            Class::Next => "N",
            Class::Previous => "P",
        })
    }
}
