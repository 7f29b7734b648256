//! How two games compare in misère play.

use super::canonical::Canonical;
use super::order::{Order, Universe, check_member};
use super::simplify_sum;
use super::witness::{Witness, WitnessSearch};
use crate::budget::Meter;
use crate::games::grounds::{Fact, Milestone, Theorem};
use crate::games::{Halt, Known, Status};
use crate::limits::MAX_OPENED_NIMBER;
use crate::partizan::arena::{Arena, GameId};
use crate::partizan::notation::Term;
use crate::partizan::{OfSum, OperandError, Relation, Sum};
use crate::{Budget, Number};

/// Each way to look for a witness gets so many checks of the budget, which is about half a second,
/// and as many again as the comparison took.
const CHECKS_FOR_WITNESSES: u64 = 1 << 10;

/// What [`compare`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// How the first game stands to the second, unless a limit came first.
    pub relation: Option<Relation>,
    /// Small games of the universe that tell them apart, as far as any were found. For games that are
    /// confused, one shows that the first may be the worse for Left, and one that the second may,
    /// unless a single game shows both.
    pub witnesses: Vec<Witness>,
    /// How the relation is known.
    pub known: Known,
}

/// Compares two games in misère play, beside every game of `universe`. Forms are taken as they are
/// written. It fails if a game lies outside the universe. A cycle is a [fault](Known::fault).
///
/// ```
/// use lastcookie::misere::{Universe, compare};
/// use lastcookie::partizan::Relation;
/// use lastcookie::{Budget, catalog::Scope};
///
/// let (stars, zero) = (Scope::new().sum("* + *")?, Scope::new().sum("0")?);
/// let within = |universe| compare(&stars, &zero, universe, &Budget::new());
/// assert_eq!(within(Universe::Dicot)?.relation, Some(Relation::Equal));
/// assert_eq!(within(Universe::All)?.witnesses[0].game, "-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(
    first: &Sum,
    second: &Sum,
    universe: Universe,
    budget: &Budget,
) -> Result<Comparison, OperandError> {
    let meter = &budget.start();
    if universe == Universe::Impartial
        && let Some(found) = by_genus([first, second], meter)
    {
        return Ok(found);
    }
    let mut order = Order::new(Arena::new(meter), universe);
    let mut read = |operand, sum| {
        let game = member(&mut order, sum).map_err(|error| OperandError { operand, error })?;
        Ok(game)
    };
    let games = [read(0, first)?, read(1, second)?];
    let found = match games {
        [Ok(first), Ok(second)] => relate(order, [first, second], meter),
        [Err(halt), _] | [_, Err(halt)] => Err(halt),
    };
    let mut found = found.unwrap_or_else(|halt| Comparison {
        relation: None,
        witnesses: Vec::new(),
        known: Known::halted_before(&halt, Milestone::Outcome),
    });
    let parts = first.all_parts().chain(second.all_parts());
    found.known = parts.fold(found.known, |known, part| known.about(&*part.rule));
    Ok(found)
}

/// The comparison of impartial games that have a number too large for their moves to be listed, if their
/// genera or their canonical forms settle it.
fn by_genus(sums: [&Sum; 2], meter: &Meter) -> Option<Comparison> {
    let is_huge = |number: &Number| number.0 > MAX_OPENED_NIMBER.into();
    let has_huge = |sum: &Sum| {
        let is_huge_nimber = |(term, _): &(Term, _)| matches!(term, Term::Triple(it) if it.nimber > MAX_OPENED_NIMBER.into());
        sum.all_parts()
            .any(|part| part.rule.as_heap().is_some() && is_huge(&part.numbers()[0]))
            || sum.expression.terms.iter().any(is_huge_nimber)
    };
    sums.into_iter().any(has_huge).then_some(())?;
    let [first, second] = sums.map(|sum| simplify_sum(sum, &meter.what_is_left()).ok());
    let (first, second) = (first?, second?);
    let is_equal = match first.form.zip(second.form) {
        Some((one, other)) => one == other,
        None => (first.genus? != second.genus?).then_some(false)?,
    };
    let mut known = first.known;
    for fact in second
        .known
        .facts()
        .cloned()
        .chain([Fact::Theorem(Theorem::MisereForm)])
    {
        if known.facts().all(|own| *own != fact) {
            known.add(fact);
        }
    }
    let is_proved = [&known, &second.known]
        .iter()
        .all(|it| it.status() == Status::Proved);
    is_proved.then(|| Comparison {
        relation: Some(Relation::of_bounds([is_equal; 2])),
        witnesses: Vec::new(),
        known,
    })
}

/// The game of `sum`, which must lie in the universe.
fn member<'a>(order: &mut Order<'a>, sum: &'a Sum) -> OfSum<GameId> {
    let game = order
        .arena
        .of_summands(sum)?
        .and_then(|games| order.arena.sum(&games));
    match game {
        Ok(game) => Ok(check_member(order, game, sum)?.map(|()| game)),
        halted => Ok(halted),
    }
}

fn relate(mut order: Order, games: [GameId; 2], meter: &Meter) -> Result<Comparison, Halt> {
    let [first, second] = games;
    let (is_at_least, theorem) = if order.universe == Universe::Impartial {
        let mut forms = Canonical::new(order.arena);
        let is_equal = first == second || forms.of_game(first)? == forms.of_game(second)?;
        order.arena = forms.arena;
        ([is_equal; 2], Theorem::MisereForm)
    } else {
        let both = [
            order.is_at_least(first, second)?,
            order.is_at_least(second, first)?,
        ];
        (both, Theorem::Maintenance)
    };
    let mut search = WitnessSearch::new(&mut order, games, is_at_least.map(|holds| !holds));
    let checks = CHECKS_FOR_WITNESSES + meter.checks();
    let ways = [
        WitnessSearch::among_small_trees,
        WitnessSearch::among_families,
        WitnessSearch::among_relatives,
    ];
    for way in ways {
        // The relation is proved, whatever stops the search for a witness.
        _ = meter.within_checks(checks, || way(&mut search));
    }
    Ok(Comparison {
        relation: Some(Relation::of_bounds(is_at_least)),
        witnesses: search.found,
        known: Known::proved(Fact::Theorem(theorem)),
    })
}
