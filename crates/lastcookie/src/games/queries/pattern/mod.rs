//! The pattern in a game's values or outcomes: a period, or a conjecture on its losing positions.
//!
//! A period is looked for first. Only for a whole one-heap table can a theorem prove it (`find`); in any
//! other table it is observed (`any_game`). Where none shows, `recurrence` and `pairs` fit a
//! [`Conjecture`], and last `expression` searches for any formula, or for
//! values that are `self_similar`. Whatever is reported is true of the table that was worked out, and comes with a claim
//! that `check` can test further.

mod any_game;
pub(in crate::games) mod classes;
mod conjecture;
mod expression;
mod find;
mod losing_heaps;
mod pairs;
mod recurrence;
mod self_similar;
mod slope;

use std::ops::RangeInclusive;

pub use self::conjecture::Conjecture;
pub(in crate::games) use self::find::{find, proved};
pub(crate) use self::losing_heaps::LosingHeaps;
use crate::Budget;
use crate::budget::Meter;
use crate::formulas::Grid;
use crate::games::class::Class;
use crate::games::grounds::{Fact, Milestone, Obstacle, PeriodProof};
use crate::games::plan;
use crate::games::{Game, GameError, Known, Of, Slice, Span, Status};
use crate::limits::MAX_TABLE_HEAP;

const NO_THEOREM: Fact = Fact::Unproved(Obstacle::NoTheorem);

/// From `preperiod` on, the entry for heap n + `period` is that for n plus `saltus`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The least period.
    pub period: u64,
    /// The first heap from which it holds.
    pub preperiod: u64,
    /// Zero unless the period is arithmetic.
    pub saltus: u64,
    /// The entries of the preperiod and one period, unless there are more than 1,000.
    pub opening: Option<Vec<Mark>>,
}

/// An entry of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A Grundy value; or among outcomes, 1 for a win and 0 for a loss.
    Value(u64),
    /// The outcome class of a partizan position.
    Class(Class),
    /// Neither player can force a win.
    Draw,
    /// The rules do not allow the position.
    Illegal,
}

/// Why a period holds for every heap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The theorem's name.
    pub theorem: &'static str,
    /// The heaps that it asks to see repeated, which they were.
    pub window: RangeInclusive<u64>,
}

/// What was found in a sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// What was looked at. It is the outcomes where play need not end, and on several numbers unless
    /// [`PatternQuery::formula_of`] asks for the values.
    pub of: Of,
    /// The period, if one shows.
    pub period: Option<Period>,
    /// Where none shows, a guess at the losing positions or at the values.
    pub conjecture: Option<Conjecture>,
    /// That guess, as a sentence.
    pub guess: Option<String>,
    /// The period or the guess, as a claim that can be checked further.
    pub formula: Option<String>,
    /// Present exactly if the period is proved.
    pub proof: Option<Proof>,
    /// The largest heap that was worked out; none if a limit came before the first.
    pub checked_to: Option<u64>,
    /// How the period, or its absence, is known.
    pub known: Known,
}

/// A conjecture, with how it was tested.
struct Guess {
    conjecture: Conjecture,
    support: Fact,
}

impl Pattern {
    /// Reports a guess about `slice`, if there is one, in place of the finding that no period shows.
    /// `theory` is what theorems say of the game.
    fn adopt(&mut self, guess: Option<Guess>, slice: &Slice, theory: Vec<Fact>) {
        let Some(Guess {
            conjecture,
            support,
        }) = guess
        else {
            return;
        };
        let Some(claim) = conjecture.claim(&slice.call("losing", 0)) else {
            return;
        };
        let before = Milestone::LargerTable;
        let stopped = self
            .known
            .stopped()
            .map(|limit| Fact::Stopped { limit, before });
        let facts = [support].into_iter().chain(theory).chain(stopped);
        self.known = Known::new(Status::Observed, facts);
        (self.formula, self.guess) = (Some(claim), Some(conjecture.to_string()));
        self.conjecture = Some(conjecture);
    }

    /// States the period, if there is one, as a claim about `slice`.
    fn spell_period(&mut self, slice: &Slice) {
        let Some(found) = &self.period else { return };
        let function = if self.of == Of::Values { "g" } else { "losing" };
        let mut claim = match found.preperiod {
            0 => String::new(),
            start => format!("{} >= {start} implies ", slice.letters[0]),
        };
        claim.extend([
            &slice.call(function, found.period),
            " == ",
            &slice.call(function, 0),
        ]);
        if found.saltus > 0 {
            claim += &format!(" + {}", found.saltus);
        }
        self.formula = Some(claim);
    }
}

/// Where a pattern is looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternQuery {
    /// Which sequence.
    pub of: Of,
    /// The greatest number; without one, the search ends as [`pattern`] says.
    pub to: Option<u64>,
    /// How many heaps of a one-heap game stand side by side. 1 leaves the number to the game.
    pub heaps: usize,
    /// A slice.
    pub at: Option<Slice>,
    /// Asks for a search for a formula for these entries, in place of `of`, where no period shows.
    /// It takes a second or more.
    pub formula_of: Option<Of>,
}

impl PatternQuery {
    /// The game's whole table, with no end. The fields can then be changed.
    pub fn of(of: Of) -> Self {
        PatternQuery {
            of,
            to: None,
            heaps: 1,
            at: None,
            formula_of: None,
        }
    }

    /// The table that it asks about, up to `to`.
    pub(crate) fn span(&self, to: u64) -> Span {
        Span {
            heaps: self.heaps,
            at: self.at.clone(),
            ..Span::to(to)
        }
    }

    /// Whether it asks about every size of a single heap.
    pub(in crate::games) fn is_of_one_heap(&self) -> bool {
        self.heaps == 1 && (self.at.iter()).all(|slice| slice.terms == Slice::whole(1).terms)
    }

    /// The slice of `game` that it asks about. It fails if no letter runs in that.
    pub(crate) fn slice_of(&self, game: &Game) -> Result<Slice, GameError> {
        let slice = self.span(0).for_game(game)?.slice();
        match slice.letters.len() {
            0 => Err(GameError::NoSequence { jars: slice.jars() }),
            _ => Ok(slice),
        }
    }
}

/// Looks for a pattern up to the query's `to`; without that, until it has a proof or meets a limit.
/// Where no theorem could give a proof, it stops by itself: once a guess has lasted, or the table
/// is large. On one number or two it searches for a formula only if [`PatternQuery::formula_of`] says so.
/// [`patterns::pattern`](crate::patterns::pattern) does so unasked, and also tries to prove the guess.
///
/// ```
/// use lastcookie::games::{Of, PatternQuery, Status, pattern};
/// use lastcookie::{Budget, catalog};
///
/// let mut query = PatternQuery::of(Of::Values);
/// let found = pattern(&catalog::game("kayles")?, &query, &Budget::new())?;
/// assert_eq!(found.known.status(), Status::Proved);
/// assert_eq!(found.period.map(|found| (found.period, found.preperiod)), Some((12, 71)));
///
/// (query.at, query.to) = (Some(catalog::slice("5,n")?), Some(100));
/// let found = pattern(&catalog::game("nim")?, &query, &Budget::new())?;
/// assert_eq!(found.formula.as_deref(), Some("g(5, n + 8) == g(5, n) + 8"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn pattern(game: &Game, query: &PatternQuery, budget: &Budget) -> Result<Pattern, GameError> {
    find_pattern(game, query, false, budget)
}

/// The same. If it `is_thorough`, it searches for a formula in any table where nothing else shows,
/// but for those that an engine has searched in its own way.
pub(crate) fn find_pattern(
    game: &Game,
    query: &PatternQuery,
    is_thorough: bool,
    budget: &Budget,
) -> Result<Pattern, GameError> {
    if query.to.is_some_and(|to| to > MAX_TABLE_HEAP) {
        return Err(GameError::TableTooLarge);
    }
    let (meter, mut query) = (&budget.start(), query.clone());
    query.of = query.formula_of.unwrap_or(query.of);
    let (query, is_asked) = (&query, query.formula_of.is_some());
    let (mut found, may_search) = match plan::pattern(game, query, meter)? {
        Some(mut found) => {
            found.spell_period(&query.slice_of(game)?);
            (found, is_asked)
        }
        None if expression::is_only_way(query, query.slice_of(game)?.letters.len()) => {
            (expression::find(game, query, meter)?, false)
        }
        None => (any_game::find(game, query, meter)?, is_asked || is_thorough),
    };
    // A guess at the losing positions does not answer one who asks for the values.
    let is_open = found.formula.is_none() || is_asked && found.of == Of::Values;
    if may_search && is_open && found.period.is_none() && found.known.stopped().is_none() {
        expression::add_to(&mut found, game, query, meter)?;
    }
    found.known = found.known.about(&*game.rule);
    Ok(found)
}

/// A claim that `test` holds just at the members of a `grid` on one number or two, if those are a
/// sequence that [`pattern`] knows: a named set, a recurrence or Beatty pairs.
pub(crate) fn claim_of_sequence(grid: &Grid, names: &[String], test: &str) -> Option<String> {
    let slice = &Slice {
        letters: names.to_vec(),
        ..Slice::whole(grid.width)
    };
    let side = grid.side as u64;
    let guess = match grid.width {
        1 => {
            let entries = grid.labels.iter().map(|&label| u32::from(label != 1));
            recurrence::guess(&Vec::from_iter(entries), slice)
        }
        _ => {
            let members = (0..).zip(&grid.labels).filter(|(_, label)| **label == 1);
            let pairs = members.map(|(cell, _): (u64, _)| [cell / side, cell % side]);
            pairs::guess(&Vec::from_iter(pairs), side - 1, slice)
        }
    };
    guess?.conjecture.claim(test)
}

/// The least period of a one-heap game and its proof, if a theorem proves one whose first round ends by about heap `to`.
pub(crate) fn proved_period(
    game: &Game,
    of: Of,
    to: u64,
    meter: &Meter,
) -> Option<(Period, PeriodProof)> {
    let found = plan::pattern_for_proof(game, of, to, meter)?;
    let proof = found.known.facts().find_map(|fact| match fact {
        Fact::Period(proof) => Some(proof.clone()),
        _ => None,
    });
    found.period.zip(proof)
}
