//! Who wins a sum, what it is worth, and how each player wins it.
//!
//! Who wins is often far cheaper than the value. So the value gets half of the time. If that is not
//! enough, a search of play finds the class and the winning moves, and the value gets what is left.

use std::ops::ControlFlow;

use super::moves::Tally;
use super::{Class, Solver, Sum, Summand, Value};
use crate::budget::Meter;
use crate::games::grounds::{Fact, Milestone, Omission, Theorem};
use crate::games::{Halt, Known, Outcome, Position, Side, Status};
use crate::limits::MAX_LISTED_PARTS;
use crate::text::ParseError;
use crate::{Budget, Limit, Number};

/// So many moves may be listed, however large the sum.
const ALWAYS_LISTED: usize = 20;

/// What is known of a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Its canonical form, unless that is out of reach or play is misère.
    pub value: Option<Value>,
    /// The atomic weight of that value, if it has one.
    pub atomic_weight: Option<Value>,
    /// The value of each summand, with its sign, where that is known.
    pub summands: Vec<Option<Value>>,
    /// Left's, and then Right's.
    prospects: [Prospect; 2],
    /// How the class is known, and why the value is not.
    pub known: Known,
}

/// What best play brings one player who starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// A win or a loss, unless a limit came first.
    pub outcome: Outcome,
    /// Winning moves, by summand.
    pub winning_moves: Vec<Move>,
    /// Whether there are more than those, or may be.
    pub more: bool,
}

/// A winning move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The index of the summand that it is made in.
    pub summand: usize,
    /// What it leaves in that one's place.
    pub leaves: Leaves,
    /// The value of the whole sum after it, if that is known.
    pub value: Option<Value>,
}

/// What a move leaves of a summand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaves {
    /// Parts of the same game and with the same sign, each as its numbers.
    Parts(Vec<Vec<Number>>),
    /// The value of an option of a form, with the summand's sign worked in.
    Form(Value),
    /// In misère play, an option of the form as it was written, with the sign worked in.
    Written(String),
}

impl Evaluation {
    /// An evaluation of `sum` that says nothing yet.
    pub(crate) fn blank(sum: &Sum) -> Self {
        let prospect = Prospect {
            outcome: Outcome::Unknown,
            winning_moves: Vec::new(),
            more: false,
        };
        Evaluation {
            value: None,
            atomic_weight: None,
            summands: vec![None; sum.summands().len()],
            prospects: [prospect.clone(), prospect],
            known: Known::new(Status::Unknown, []),
        }
    }

    /// What `side` can do by starting.
    pub fn prospect(&self, side: Side) -> &Prospect {
        &self.prospects[side as usize]
    }

    pub(crate) fn prospect_mut(&mut self, side: Side) -> &mut Prospect {
        &mut self.prospects[side as usize]
    }

    /// Who wins, unless a limit came first.
    pub fn class(&self) -> Option<Class> {
        let outcomes = Side::BOTH.map(|side| self.prospect(side).outcome);
        let wins = outcomes.map(|outcome| outcome == Outcome::Win);
        (!outcomes.contains(&Outcome::Unknown)).then(|| Class::of_wins(wins))
    }
}

/// Settles `sum`, and lists up to `most_moves` winning moves of each player. It fails if a form in it
/// turns out to have no meaning, as `times(1/2, ^)` does. A cycle is a [fault](Known::fault).
///
/// ```
/// use lastcookie::partizan::{Class, evaluate};
/// use lastcookie::{Budget, catalog::Scope, games::Side};
///
/// let sum = Scope::new().sum("partizan(subtract(1,3), subtract(2,3))[3] + nim[1] - 1/2")?;
/// let found = evaluate(&sum, 20, &Budget::new())?;
/// assert_eq!(found.class(), Some(Class::Right));
/// assert!(found.prospect(Side::Left).winning_moves.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate(sum: &Sum, most_moves: usize, budget: &Budget) -> Result<Evaluation, ParseError> {
    Solver::new(&budget.start()).evaluate(sum, most_moves)
}

/// Parts of one game, each as its numbers.
type Parts = Vec<Vec<Number>>;

/// A winning move of `side` in `position`, if there is one: its part, and what it leaves of that.
pub(crate) fn winning_move(
    position: &Position,
    side: Side,
    meter: &Meter,
) -> Result<Option<(usize, Parts)>, Halt> {
    let sum = Sum::try_from(position.clone()).map_err(|error| Halt::Fault(error.to_string()))?;
    let (solver, mut first) = (&mut Solver::new(meter), None);
    let tally = solver.tally(&sum).or(Err(Limit::Size))??;
    tally.winning_moves(&sum, side, solver, |_, (part, leaves, _)| {
        if let Leaves::Parts(leaves) = leaves {
            first = Some((part, leaves));
        }
        ControlFlow::Break(())
    })?;
    Ok(first)
}

/// Passes on all but a limit that another method might get round.
fn unless_limited<T>(result: Result<T, Halt>) -> Result<Result<T, Limit>, Halt> {
    match result {
        Err(Halt::Limit(limit)) => Ok(Err(limit)),
        other => other.map(Ok),
    }
}

impl Solver<'_> {
    /// The summands of `sum` whose values need no search. In misère play, none has a value.
    fn tally(&mut self, sum: &Sum) -> super::solver::OfSum<Tally> {
        let values = match sum.is_misere() {
            true => Ok(vec![None; sum.summands().len()]),
            false => self.easy_values(sum)?,
        };
        Ok(values.and_then(|values| Ok(Tally::new(values, self)?)))
    }

    pub(crate) fn evaluate(&mut self, sum: &Sum, most: usize) -> Result<Evaluation, ParseError> {
        let mut found = Evaluation::blank(sum);
        let is_written = |summand: &Summand| summand.part().is_none() || summand.is_negated();
        let ending = if sum.is_misere() && sum.summands().iter().any(is_written) {
            super::arena::outcomes::evaluate(&mut found, sum, most, &self.meter)?
        } else {
            (self.tally(sum)?).and_then(|tally| self.fill_in(&mut found, sum, tally, most))
        };
        let ending = self.naming_limit(sum, ending)?;
        let known = ending.unwrap_or_else(|halt| Known::halted_before(&halt, Milestone::Outcome));
        found.known = (sum.all_parts()).fold(known, |known, part| known.about(&*part.rule));
        Ok(found)
    }

    fn fill_in(
        &mut self,
        found: &mut Evaluation,
        sum: &Sum,
        mut tally: Tally,
        most: usize,
    ) -> Result<Known, Halt> {
        let meter = self.meter.fork();
        let mut valued = match sum.is_misere() {
            true => None,
            false => Some(unless_limited(
                meter.within_share(2, || tally.add_all(sum, self)),
            )?),
        };
        if matches!(valued, Some(Err(Limit::Memory | Limit::Size))) {
            self.search.forget();
        }
        for side in Side::BOTH {
            found.prospect_mut(side).outcome = match tally.wins(sum, side, self)? {
                true => Outcome::Win,
                false => Outcome::Lose,
            };
        }
        let mut known = self.take_known();
        let mut listed = self.list_moves(found, sum, &tally, most)?;
        if valued == Some(Err(Limit::Time)) {
            valued = Some(unless_limited(tally.add_all(sum, self))?);
            if valued == Some(Ok(())) && listed.is_ok() {
                listed = self.list_moves(found, sum, &tally, most)?;
            }
        }
        let export = |value: &Option<_>| value.map(|value| self.forms().export(value));
        found.summands = tally.values.iter().map(export).collect();
        let stopped = |limit, before| Fact::Stopped { limit, before };
        match valued {
            None => {}
            Some(Ok(())) => {
                found.value = Some(self.forms().export(tally.total));
                known.add(Fact::Theorem(Theorem::CanonicalForm));
                match self.forms().atomic_weight(tally.total) {
                    Ok(weight) => found.atomic_weight = weight.map(|it| self.forms().export(it)),
                    Err(limit) => known.add(stopped(limit, Milestone::AtomicWeight)),
                }
            }
            Some(Err(Limit::Size)) => known.add(Fact::Omitted {
                what: Omission::LargeForm,
            }),
            Some(Err(limit)) => known.add(stopped(limit, Milestone::Value)),
        }
        known.stop(listed.err());
        Ok(known)
    }

    /// Lists the moves of each player who wins by starting. It gives the limit that cut a list short.
    fn list_moves(
        &mut self,
        found: &mut Evaluation,
        sum: &Sum,
        tally: &Tally,
        most: usize,
    ) -> Result<Result<(), Limit>, Halt> {
        let numbers = sum.all_parts().map(|part| part.numbers().len());
        let size = sum.summands().len() + numbers.sum::<usize>();
        let most = most.min(ALWAYS_LISTED.max(MAX_LISTED_PARTS / size.max(1)));
        let (meter, mut ending) = (self.meter.fork(), Ok(()));
        for side in Side::BOTH {
            if found.prospect(side).outcome != Outcome::Win {
                continue;
            }
            let mut moves = Vec::new();
            let take = |solver: &mut Solver, (summand, leaves, value): super::moves::Found| {
                if moves.len() == most {
                    return ControlFlow::Break(());
                }
                moves.push(Move {
                    summand,
                    leaves,
                    value: value.map(|value| solver.forms().export(value)),
                });
                ControlFlow::Continue(())
            };
            // Left must leave time for Right.
            let shares = 1 + u32::from(
                side == Side::Left && found.prospect(Side::Right).outcome == Outcome::Win,
            );
            let listing = meter.within_share(shares, || tally.winning_moves(sum, side, self, take));
            let is_whole = unless_limited(listing)?;
            ending = ending.and(is_whole.map(drop));
            let prospect = found.prospect_mut(side);
            if moves.len() >= prospect.winning_moves.len() {
                (prospect.winning_moves, prospect.more) = (moves, is_whole != Ok(true));
            }
        }
        Ok(ending)
    }
}
