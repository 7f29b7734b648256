//! Who wins a position, and how.

use dashu_int::ops::BitTest;

use crate::budget::Meter;
use crate::games::engines::general::Retrograde;
use crate::games::grounds::{Fact, Milestone, Omission};
use crate::games::plan::{self, PositionQuery, Wanted};
use crate::games::{
    Evaluation, Halt, Known, Of, Outcome, Part, Pattern, PatternQuery, Play, Position,
};
use crate::limits::MAX_LISTED_PARTS;
use crate::{Budget, Limit, Number};

/// How far the outcomes of a single heap's game are searched for a period to go with the answer.
const SHORT_PATTERN: u64 = 2_000;
/// So many moves may be listed, however large the position.
const ALWAYS_LISTED: usize = 20;

/// Settles `position`, and lists up to `most_moves` winning moves.
///
/// ```
/// use lastcookie::games::{Outcome, evaluate};
/// use lastcookie::{Budget, catalog};
///
/// let position = catalog::game("subtract(1,2)")?.position([25u32])?;
/// let found = evaluate(&position, 20, &Budget::new());
/// assert_eq!(found.outcome, Outcome::Win);
/// assert_eq!(found.winning_moves[0].leaves, [[24u32.into()]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate(position: &Position, most_moves: usize, budget: &Budget) -> Evaluation {
    let meter = &budget.start();
    add_generalised(
        settle_with(position, most_moves, true, meter),
        position,
        meter,
    )
}

/// The same as [`evaluate`], with the length of best play: the winner hurries, and the loser holds out.
///
/// ```
/// use lastcookie::games::evaluate_with_remoteness;
/// use lastcookie::{Budget, catalog};
///
/// let position = catalog::position("subtract(1,2) 25")?;
/// assert_eq!(evaluate_with_remoteness(&position, 0, &Budget::new()).remoteness, Some(17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate_with_remoteness(
    position: &Position,
    most_moves: usize,
    budget: &Budget,
) -> Evaluation {
    let meter = &budget.start();
    let found = add_generalised(
        settle_with(position, most_moves, true, meter),
        position,
        meter,
    );
    add_remoteness(found, position, meter)
}

/// Adds Smith's value to a position that retrograde analysis has settled, if that is quick.
fn add_generalised(mut found: Evaluation, position: &Position, meter: &Meter) -> Evaluation {
    let is_loopy = (found.known.facts()).any(|fact| matches!(fact, Fact::Retrograde { .. }));
    if is_loopy && !position.is_misere() && found.known.engine() == Some(Retrograde::ENGINE) {
        found.generalised = plan::generalised_value(position, meter);
    }
    found
}

pub(super) fn add_remoteness(
    mut found: Evaluation,
    position: &Position,
    meter: &Meter,
) -> Evaluation {
    let before = Milestone::Remoteness;
    if matches!(found.outcome, Outcome::Win | Outcome::Lose) {
        match length_of_play(position, meter) {
            Ok(moves) => found.remoteness = Some(moves),
            Err(Halt::Limit(limit)) => found.known.add(Fact::Stopped { limit, before }),
            Err(fault) => found = Evaluation::blank(Known::halted_before(&fault, before)),
        }
    }
    found
}

/// The length of best play from a position that is no draw.
pub(crate) fn length_of_play(position: &Position, meter: &Meter) -> Result<u64, Halt> {
    if position.parts().is_empty() {
        return Ok(0);
    }
    let solution = plan::solve(PositionQuery::new(position, Wanted::Remoteness), meter)?;
    Ok(solution.found.remoteness.ok_or(Limit::Size)?)
}

/// The Grundy value of each of some impartial `parts`, one at least, in normal play, and how they are
/// known. There are none if play need not end in some part.
pub(crate) fn grundy_values(
    parts: Vec<Part>,
    meter: &Meter,
) -> Result<(Option<Vec<Number>>, Known), Halt> {
    let position = Position::new(parts, Play::default()).map_err(|error| error.limit())?;
    let found = plan::solve(PositionQuery::new(&position, Wanted::Values), meter)?.found;
    let values = match position.parts() {
        [_] => found.grundy.map(|value| vec![value]),
        _ => found.nim_heaps,
    };
    Ok((values, found.known))
}

/// The same as [`evaluate`], as a step of a larger computation. No time goes to a misère Grundy value.
pub(crate) fn settle(position: &Position, most_moves: usize, meter: &Meter) -> Evaluation {
    settle_with(position, most_moves, !position.is_misere(), meter)
}

fn settle_with(
    position: &Position,
    most_moves: usize,
    wants_value: bool,
    meter: &Meter,
) -> Evaluation {
    let parts = position.parts();
    if parts.is_empty() {
        let mut found = Evaluation::blank(Known::proved(Fact::Terminal { empty: true }));
        found.outcome = if position.is_misere() {
            Outcome::Win
        } else {
            Outcome::Lose
        };
        found.grundy = Some(position.play.end_value().into());
        return found;
    }
    let numbers = parts.iter().flat_map(Part::numbers);
    let words: usize = numbers.map(|number| 1 + number.0.bit_len() / 64).sum();
    let most = most_moves.min(ALWAYS_LISTED.max(MAX_LISTED_PARTS / words.max(1)));
    let solved = plan::solve(PositionQuery::new(position, Wanted::Outcomes), meter);
    let may_have_value = wants_value && solved.as_ref().is_ok_and(|solution| !solution.is_loopy);
    let mut found = match solved {
        Ok(solution) => solution.evaluation(most),
        Err(halt) => Evaluation::blank(Known::halted_before(&halt, Milestone::Outcome)),
    };
    if parts.len() == 1 {
        found.outcomes = short_period(position, meter);
    }
    // The value comes last, since it may take all the time that is left.
    if may_have_value && found.outcome == Outcome::Win && found.grundy.is_none() {
        add_value(&mut found, position, meter);
    }
    if let [part] = parts
        && position.play.is_normal()
        && !part.rule.shape().ends_early
    {
        found.nim_heaps = found.grundy.clone().map(|value| vec![value]);
    }
    found.known = found.known.about_position(position);
    found
}

/// Adds the Grundy value to a win that was found without it, unless that takes far longer.
fn add_value(found: &mut Evaluation, position: &Position, meter: &Meter) {
    let mut query = PositionQuery::new(position, Wanted::Values);
    query.is_optional = true;
    match plan::solve(query, meter).map(|solution| solution.found) {
        Ok(valued) if valued.grundy.is_some() => {
            // One engine's grounds for the value cover the outcome too.
            if valued.known.engine() == found.known.engine() {
                let stopped = found.known.stopped();
                found.known = valued.known;
                found.known.stop(stopped);
            }
            found.grundy = valued.grundy;
        }
        _ => found.known.add(Fact::Omitted {
            what: Omission::CostlyValue,
        }),
    }
}

/// The period of the outcomes in the game of a position of one part, if a short one is proved.
fn short_period(position: &Position, meter: &Meter) -> Option<Pattern> {
    let mut game = position.parts()[0].game();
    game.play = position.play.clone();
    let mut query = PatternQuery::of(Of::Outcomes);
    query.to = plan::reach_of_proof(&game, 0).and(Some(SHORT_PATTERN));
    let found = query
        .to
        .and_then(|_| plan::pattern(&game, &query, meter).ok()?);
    found.filter(|pattern| pattern.proof.is_some())
}
