//! Finds out whether rules amount to a game that has an engine of its own.
//!
//! This is by algebra, never by trying some positions, since the engines go on to prove periods.

// `cases` turns each move into linear inequalities, which `vectors` and `codes` read. `sets` needs
// only that a move takes the same amounts from every heap.
mod cases;
mod codes;
mod sets;
mod vectors;

use std::sync::Arc;

pub(super) use self::sets::rule as listed;
use super::structured::Structured;
use super::{Compiled, Rules};
use crate::games::{Rule, Side, Sides};

/// The most single moves that are spelled out.
const MOST_LISTED: usize = 100_000;

/// The rules on the fastest engine that takes them.
pub(super) fn rule(rules: Rules) -> Rule {
    if rules.shape.is_partizan {
        return partizan(&rules);
    }
    recognised(&rules).unwrap_or_else(|| as_written(rules))
}

fn is_structured(rules: &Rules) -> bool {
    rules.shape.form.is_some() || rules.has_terms()
}

fn recognised(rules: &Rules) -> Option<Rule> {
    (!is_structured(rules) && !rules.moves.is_empty()).then(|| special(rules))?
}

fn as_written(rules: Rules) -> Rule {
    match is_structured(&rules) {
        true => Arc::new(Structured(rules)),
        false => Arc::new(Compiled::new(rules)),
    }
}

/// Gives each player a rule of their own, with their moves and those of both.
fn partizan(rules: &Rules) -> Rule {
    let own = Side::BOTH.map(|side| rules.of_side(side));
    // A recognised rule may drop an empty heap, which is harmless only if the other has no move there.
    let sides = match own.each_ref().map(recognised) {
        [Some(left), Some(right)] => [left, right],
        _ => own.map(as_written),
    };
    Sides::in_step(rules.shape.clone(), sides)
}

pub(super) fn special(rules: &Rules) -> Option<Rule> {
    let shape = &rules.shape;
    let is_bare = shape.memory.is_empty() && !shape.any_heaps && !shape.ends_early;
    let is_exhaustive = rules.moves.iter().all(|rule| rule.is_exhaustive);
    (is_bare && is_exhaustive && rules.requirements.is_empty()).then_some(())?;
    let is_one_heap = shape.jars.len() == 1;
    // A take-and-break code does not tell a heap of 0 from no heap.
    let may_be_code = is_one_heap && !rules.tells_zero_from_none;
    let linear = cases::of(rules).and_then(|cases| {
        vectors::rule(&cases, &shape.jars).or_else(|| may_be_code.then(|| codes::rule(&cases))?)
    });
    linear.or_else(|| is_one_heap.then(|| sets::rule(rules))?)
}
