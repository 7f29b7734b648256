//! How two games compare in normal play.
//!
//! Their values get half of the time. If that is not enough, a search of play finds who wins their
//! difference, which is all that the relation needs.

use std::fmt;

use super::moves::Tally;
use super::{Solver, Sum, Value};
use crate::Budget;
use crate::games::grounds::{Fact, Milestone, Theorem};
use crate::games::{Halt, Known, Side};
use crate::text::ParseError;

/// How one game stands to another. It displays as `<`, `>`, `=` or `||`.
///
/// There will always be these four, so a `match` needs no other arm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// It is never the better for Left, and sometimes the worse.
    Less,
    /// It is never the worse for Left, and sometimes the better.
    Greater,
    /// Either can replace the other in any sum.
    Equal,
    /// Each is sometimes the better for Left.
    Confused,
}

impl Relation {
    /// The relation in which the first is at least the second or not, and the second at least the first or not.
    pub(crate) fn of_bounds(is_at_least: [bool; 2]) -> Self {
        match is_at_least {
            [false, true] => Relation::Less,
            [true, false] => Relation::Greater,
            [true, true] => Relation::Equal,
            [false, false] => Relation::Confused,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Relation::Less => "<",
            Relation::Greater => ">",
            Relation::Equal => "=",
            Relation::Confused => "||",
        })
    }
}

/// Why one of two games cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperandError {
    /// 0 for the first game, and 1 for the second.
    pub operand: usize,
    /// What is wrong, and where in the text of that game.
    pub error: ParseError,
}

impl fmt::Display for OperandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for OperandError {}

/// What [`compare`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// How the first game stands to the second, unless a limit came first.
    pub relation: Option<Relation>,
    /// The value of each, unless it is out of reach.
    pub values: [Option<Value>; 2],
    /// How the relation is known.
    pub known: Known,
}

/// Compares two games in normal play. It fails if one is misère, which
/// [`misere::compare`](crate::misere::compare) takes, or has no meaning. A cycle is a [fault](Known::fault).
///
/// ```
/// use lastcookie::partizan::{Relation, compare};
/// use lastcookie::{Budget, catalog::Scope};
///
/// let (up, star) = (Scope::new().sum("^")?, Scope::new().sum("nim[1]")?);
/// assert_eq!(compare(&up, &star, &Budget::new())?.relation, Some(Relation::Confused));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(first: &Sum, second: &Sum, budget: &Budget) -> Result<Comparison, OperandError> {
    let mut solver = Solver::new(&budget.start());
    let mut read = |operand, sum: &Sum| {
        let values = if sum.is_misere() {
            let cause = "in misère play, games are compared within a universe";
            let error = ParseError::new(0..sum.expression.text.len(), cause);
            Err(error.with_fix("name one, as in `--universe all`"))
        } else {
            solver.easy_values(sum)
        };
        let values = values.map_err(|error| OperandError { operand, error })?;
        let tally = values.and_then(|values| Ok(Tally::new(values, &mut solver)?));
        (solver.naming_limit(sum, tally)).map_err(|error| OperandError { operand, error })
    };
    let found = match [read(0, first)?, read(1, second)?] {
        [Ok(one), Ok(other)] => {
            let (sums, operand) = (
                [first, second],
                usize::from(solver.forms().has_too_many_options(other.total)),
            );
            let related = solver.relate(sums, [one, other]);
            (solver.naming_limit(sums[operand], related))
                .map_err(|error| OperandError { operand, error })?
        }
        [Err(halt), _] | [_, Err(halt)] => Err(halt),
    };
    let mut found = found.unwrap_or_else(|halt| Comparison {
        relation: None,
        values: [None, None],
        known: Known::halted_before(&halt, Milestone::Outcome),
    });
    let parts = first.all_parts().chain(second.all_parts());
    found.known = parts.fold(found.known, |known, part| known.about(&*part.rule));
    Ok(found)
}

impl Solver<'_> {
    fn relate(&mut self, sums: [&Sum; 2], mut tallies: [Tally; 2]) -> Result<Comparison, Halt> {
        let (meter, mut values) = (self.meter.fork(), [None, None]);
        for (index, shares) in [(0, 3), (1, 2)] {
            match meter.within_share(shares, || tallies[index].add_all(sums[index], self)) {
                Ok(()) => values[index] = Some(self.forms().export(tallies[index].total)),
                Err(Halt::Limit(_)) => self.search.forget(),
                Err(fault) => return Err(fault),
            }
        }
        let [added, subtracted] = tallies[0].open_parts(sums[0], None);
        let [second, negated] = tallies[1].open_parts(sums[1], None);
        let open = [[added, negated].concat(), [subtracted, second].concat()];
        let rest = self.forms().sub(tallies[0].total, tallies[1].total)?;
        // The first is at least the second if Right loses their difference by starting.
        let wins = [
            self.wins_difference(&open, rest, Side::Right)?,
            self.wins_difference(&open, rest, Side::Left)?,
        ];
        let mut known = self.take_known();
        known.add(Fact::Theorem(Theorem::Difference));
        Ok(Comparison {
            relation: Some(Relation::of_bounds(wins.map(|wins| !wins))),
            values,
            known,
        })
    }
}
