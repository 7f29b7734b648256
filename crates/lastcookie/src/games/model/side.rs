//! The two players of a partizan game, who each have their own moves.
//!
//! A partizan game is a [`Ruleset`] whose shape says so. Its moves come from
//! [`Ruleset::side_generator`], and it has none that the impartial engines could read.

use std::collections::HashSet;
use std::fmt;

use crate::Number;
use crate::budget::Meter;
use crate::games::{
    GameError, Generator, Halt, Options, Part, Position, Ruleset, Sides, Standing, Unpacking,
    one_side,
};

/// One of the two players of a partizan game. Positive values are good for Left.
///
/// There will always be these two, so a `match` needs no other arm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
pub enum Side {
    /// The player whom positive values favour.
    #[default]
    Left,
    /// The player whom negative values favour.
    Right,
}

impl Side {
    /// Left, and then Right.
    pub(crate) const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }

    /// `number` as this player sees it: Right wants it small, so he sees its negative.
    pub(crate) fn view<T: std::ops::Neg<Output = T>>(self, number: T) -> T {
        match self {
            Side::Left => number,
            Side::Right => -number,
        }
    }

    /// A pair with Left's member first, made of this player's and the opponent's.
    pub(crate) fn pair<T>(self, own: T, opposing: T) -> [T; 2] {
        match self {
            Side::Left => [own, opposing],
            Side::Right => [opposing, own],
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::Left => "Left",
            Side::Right => "Right",
        })
    }
}

/// The plain [`Ruleset::generator`] of a partizan rule. It tells legal positions and default memory, and
/// fails if it is asked for the moves that both players share.
pub(crate) fn no_shared_moves(rule: &dyn Ruleset) -> Box<dyn Generator + '_> {
    Box::new(NoSharedMoves(plain_generator(rule, Side::Left)))
}

/// The moves of `side`, on numbers instead of codes.
pub(crate) fn plain_generator(rule: &dyn Ruleset, side: Side) -> Box<dyn Generator + '_> {
    let (shape, packed) = (rule.shape(), rule.side_generator(side));
    match shape.form {
        Some(_) => Box::new(Unpacking { shape, packed }),
        None => packed,
    }
}

struct NoSharedMoves<'a>(Box<dyn Generator + 'a>);

impl Generator for NoSharedMoves<'_> {
    fn options(&mut self, _: &[u64], _: &mut Options, _: &Meter) -> Result<(), Halt> {
        Err(Halt::Fault(GameError::Partizan.to_string()))
    }

    fn standing(&mut self, numbers: &[u64], meter: &Meter) -> Result<Standing, Halt> {
        self.0.standing(numbers, meter)
    }

    fn default_memory(&mut self, index: usize, before: &[u64], meter: &Meter) -> Result<u64, Halt> {
        self.0.default_memory(index, before, meter)
    }
}

impl Position {
    /// The impartial position in which both players have the moves that `side` has here.
    pub(crate) fn seen_by(&self, side: Side) -> Position {
        self.with_each_part(|part| part.seen_by(side))
    }
}

impl Part {
    /// The impartial part in which both players have the moves that `side` has here.
    pub(crate) fn seen_by(&self, side: Side) -> Part {
        let mut part = self.clone();
        part.rule = one_side(&self.rule, side);
        part
    }

    /// Its negative, in which each player has the moves of the other. It still displays as itself.
    pub(crate) fn negative(&self) -> Part {
        let mut part = self.clone();
        if self.rule.shape().is_partizan {
            let rules = Side::BOTH.map(|side| one_side(&self.rule, side.other()));
            part.rule = Sides::in_step(self.rule.shape().clone(), rules);
        }
        part
    }

    /// What each move of `side` leaves, without repeats. This is the plain way, for single positions.
    pub(crate) fn options_for(&self, side: Side, meter: &Meter) -> Result<Vec<Vec<Part>>, Halt> {
        /// About how many bytes a part takes beside its numbers, and for each of them.
        const BYTES: [usize; 2] = [256, 48];
        let mut options = Options::new(self.rule.shape()).within(meter);
        plain_generator(&*self.rule, side).options(&self.small()?, &mut options, meter)?;
        let (mut seen, mut all, mut bytes) = (HashSet::new(), Vec::new(), 0);
        for (count, option) in (1usize..).zip(options.iter()) {
            if count.is_multiple_of(1 << 8) {
                meter.check()?;
                meter.allow(bytes as u64)?;
            }
            let mut sorted = Vec::from_iter(option);
            sorted.sort_unstable();
            if seen.insert(sorted) {
                let part = |numbers: &[u64]| {
                    bytes += BYTES[0] + BYTES[1] * numbers.len();
                    self.holding(&Vec::from_iter(numbers.iter().copied().map(Number::from)))
                };
                all.push(option.map(part).collect());
            }
        }
        Ok(all)
    }
}
