//! The rule language: games that users write themselves.
//!
//! `statements` parses a file, and `check` makes [`Rules`] of it, with `open` for the ranges that have
//! no end and `orders` for symmetry. `recognise` hands them to a special engine if it can. Otherwise
//! `compile` makes code for the `vm`, which `generator` runs. `interpreted` gives the same moves
//! exactly, and takes over wherever the machine gives up.
//!
//! Rules with lists, sets or boards have their `fields` checked, and are `structured`: `closures` takes
//! the place of the machine. `shifts` decides whether their boards may be shifted.

mod analysis;
mod blocks;
mod check;
mod closures;
mod compile;
mod definition;
mod fields;
mod finite;
mod generator;
mod interpreted;
mod open;
mod orders;
mod recognise;
mod rows;
mod shifts;
mod statements;
mod structured;
#[cfg(test)]
mod tests;
mod vm;

use std::ops::Range;
use std::sync::Arc;

use self::compile::Compiled;
use crate::expr::ParseError;
use crate::games::{Game, PartDefinition, Rule, Shape, Side, Standing, Undefinable};
use crate::syntax::{Clause, Expr, Items, StepLimit};

pub(crate) use self::definition::refuse_mishaps;
pub(crate) use self::statements::ParsedRules;

/// A rule file whose names and counts are right, with its parameters filled in.
#[derive(Clone, Debug)]
struct Rules {
    /// What errors call the file.
    name: Arc<str>,
    text: Arc<str>,
    /// The value that was given for each `param`.
    arguments: Vec<Option<i64>>,
    shape: Shape,
    is_misere: bool,
    /// The slot of `*heaps`.
    heaps: Option<usize>,
    /// For each field of the shape's form, its slot; or its variable, if it is a number.
    holders: Vec<usize>,
    /// The default of each number of memory.
    defaults: Vec<Expr>,
    requirements: Vec<Predicate>,
    endings: Vec<Predicate>,
    moves: Vec<MoveRule>,
    /// See [`Ruleset::guessed_end`](crate::games::Ruleset::guessed_end).
    guessed_end: Option<String>,
    /// Whether a heap of 0 must be told from no heap, as it must where another game has a move from 0.
    tells_zero_from_none: bool,
}

/// For each name in `position`, the index of the number that it stands for.
type Permutation = Vec<usize>;

/// A `require`, a `win if` or a `lose if`.
#[derive(Clone, Debug)]
struct Predicate {
    span: Range<usize>,
    /// If it holds in one of the `orders`, the position has the `standing`.
    condition: Expr,
    standing: Standing,
    orders: Vec<Permutation>,
}

#[derive(Clone, Debug)]
struct MoveRule {
    span: Range<usize>,
    /// The player who has it, unless both do.
    side: Option<Side>,
    clauses: Vec<Clause>,
    /// For each clause, the numbers that end its open range as soon as one is negative.
    stops: Vec<Vec<Expr>>,
    /// Whether it is proved that no legal move lies past a stop.
    is_exhaustive: bool,
    /// The sum that it leaves.
    pieces: Vec<Summand>,
    orders: Vec<Permutation>,
}

/// A term of the sum that a move leaves. It gives one part for each way through its clauses.
#[derive(Clone, Debug)]
struct Summand {
    clauses: Vec<Clause>,
    /// Each is one number, unless the position is `*heaps`. Under a form, each is a field or memory.
    numbers: Vec<Items>,
}

impl Rules {
    /// The impartial rules with the moves that `side` has.
    fn of_side(&self, side: Side) -> Rules {
        let mut own = self.clone();
        own.moves.retain(|rule| rule.side != Some(side.other()));
        own.shape.is_partizan = false;
        own
    }
}

impl Summand {
    /// Those of its numbers that are single expressions, not lists of heaps.
    fn singles(&self) -> impl Iterator<Item = &Expr> {
        self.numbers.iter().filter_map(|items| match items {
            Items::One(number) => Some(number),
            _ => None,
        })
    }
}

impl MoveRule {
    /// The numbers of its one part, if it has just one, and none is a list of heaps.
    fn only_part(&self) -> Option<Vec<&Expr>> {
        let [piece] = &self.pieces[..] else {
            return None;
        };
        let singles: Vec<&Expr> = piece.singles().collect();
        (piece.clauses.is_empty() && singles.len() == piece.numbers.len()).then_some(singles)
    }

    /// The index of its last clause that is not an `if`.
    fn last_loop(&self) -> Option<usize> {
        (self.clauses.iter()).rposition(|clause| !matches!(clause, Clause::If(_)))
    }

    /// The outermost expressions in it.
    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let inner = self.pieces.iter().flat_map(|piece| &piece.clauses);
        let numbers = self.pieces.iter().flat_map(|piece| &piece.numbers);
        let clauses = self.clauses.iter().chain(inner).flat_map(Clause::children);
        clauses.chain(numbers.flat_map(Items::children))
    }
}

/// The rule that takes a member of an endless `formula`. Where no end of its range is proved, the
/// formula is assumed to rise.
pub(crate) fn subtraction(
    name: &str,
    formula: &str,
    limit: &StepLimit,
) -> Result<Rule, ParseError> {
    let text = format!("position heap\nmove heap - amount for amount in ({formula})");
    let mut rules = check::rules(&ParsedRules::parse(&text)?, name, &[], limit)?;
    rules.guessed_end = rules.guessed_end.map(|_| formula.to_owned());
    rules.shape.finite = true;
    let is_guessed = rules.guessed_end.is_some();
    let listed = is_guessed.then(|| recognise::listed(&rules)).flatten();
    Ok(listed.unwrap_or_else(|| recognise::rule(rules)))
}

impl ParsedRules {
    /// The rules as formulas, where each `param` that is `free` is the one of `parameters` with that index.
    pub(crate) fn family(
        &self,
        values: &[Option<i64>],
        free: &[Option<usize>],
        parameters: &[String],
        limit: &StepLimit,
    ) -> Result<Result<PartDefinition, Undefinable>, ParseError> {
        let rules = check::rules_of_family(self, "", values, free, limit)?;
        if rules.shape.any_heaps {
            let what = "both a parameter and any number of heaps";
            return Ok(Err(Undefinable(what.to_owned())));
        } else if !rules.shape.is_partizan {
            return Ok(rules.definition(1, parameters));
        }
        let [left, right] = Side::BOTH.map(|side| rules.of_side(side).definition(1, parameters));
        Ok(left.and_then(|left| Ok(PartDefinition::by_turns([left, right?], parameters.len()))))
    }

    /// The game, which displays as `name`. Errors at run time call the file `place`. `values` are
    /// for its [`parameters`](Self::parameters), in order; the others keep their defaults. A game that
    /// `tells_zero_from_none` tells a heap of 0 from no heap, even though it has no move from either.
    pub(crate) fn game(
        &self,
        name: &str,
        place: &str,
        values: &[Option<i64>],
        tells_zero_from_none: bool,
        limit: &StepLimit,
    ) -> Result<Game, ParseError> {
        let in_file = |error: ParseError| error.in_file(place, &self.text);
        let mut rules = check::rules(self, place, values, limit).map_err(in_file)?;
        rules.tells_zero_from_none = tells_zero_from_none;
        let is_misere = rules.is_misere;
        let game = Game::sharing(name, recognise::rule(rules)).with_source(&self.text);
        Ok(if is_misere { game.misere() } else { game })
    }
}
