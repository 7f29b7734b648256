//! Any expressions about a game, for each value of some parameters.
//!
//! The rows that have the same game are worked out together, from one set of tables and searches, so a
//! row costs only the positions that no earlier one reached.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use dashu_int::IBig;

use super::QuestionError;
use super::reading::{first_readable, note_uses_in_ranges};
use crate::budget::Meter;
use crate::cases::{Claim, Datum, Games, Stop, Tables};
use crate::catalog::Scope;
use crate::expr::ParseError;
use crate::games::grounds::{Coverage, Fact, Milestone, Omission};
use crate::games::{GameError, Known, Status};
use crate::limits::MAX_TABLE_ROWS;
use crate::proofs::settling::pattern;
use crate::syntax::{Failure, Interpreter, Type};
use crate::{Budget, Limit, Progress};

/// The tables are first made for numbers as large as the parameters, unless those are above this.
const MOST_EXPECTED: u64 = 1 << 24;

/// What a table is to hold. Every text may use the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableQuery {
    /// The name of the game.
    pub game: String,
    /// One for each column. They are written as a [`Claim`] is, but need not be true or false.
    pub expressions: Vec<String>,
    /// The parameters that run, such as `m=1..9` and `n=m..9`. The last changes fastest.
    pub over: Vec<String>,
    /// Clauses that run inside those, such as `p in partitions(n)`. The game cannot use their names.
    pub clauses: Vec<String>,
    /// Other games that the expressions speak of, as in `w=wythoff`.
    pub with: Vec<String>,
}

/// A table that has been read, and is ready to be worked out.
///
/// ```
/// use lastcookie::patterns::{TableQuery, Tabulator};
/// use lastcookie::{Budget, catalog::Scope};
///
/// let mut query = TableQuery::new("chomp", ["longest([n] * 3)"]);
/// query.over.push("n=1..3".into());
/// let rows = Tabulator::new(Scope::new(), &query)?.rows(&Budget::new())?;
/// let moves = rows.iter().flat_map(|row| row.values[0].as_ref());
/// assert!(moves.map(ToString::to_string).eq(["2", "5", "8"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tabulator {
    scope: Scope,
    query: TableQuery,
    names: Vec<String>,
    has_integer_names: bool,
    /// Every combination of the parameters, and for each parameter whether the name of a game uses it.
    combinations: Vec<Vec<i64>>,
    is_in_games: Vec<bool>,
}

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What each of the table's names holds. Those of the clauses are missing if the clauses failed.
    pub params: Vec<Datum>,
    /// The value of each expression, unless it has none or that is not known.
    pub values: Vec<Option<Datum>>,
    /// Why the game could not be read, or an expression or the rules failed.
    pub error: Option<Box<QuestionError>>,
    game: Option<Arc<str>>,
    known: Arc<Known>,
}

impl TableQuery {
    /// One row of `expressions` about `game`. The fields can then be changed.
    pub fn new(game: &str, expressions: impl IntoIterator<Item = impl ToString>) -> Self {
        TableQuery {
            game: game.to_owned(),
            expressions: expressions
                .into_iter()
                .map(|text| text.to_string())
                .collect(),
            over: Vec::new(),
            clauses: Vec::new(),
            with: Vec::new(),
        }
    }

    fn games(&self, scope: &mut Scope) -> Result<Games, ParseError> {
        let game = (scope.game(&self.game)).map_err(|error| error.in_text(&self.game))?;
        Games::read(game, &self.with, scope)
    }

    fn read(&self, games: Games, scope: &mut Scope) -> Result<Claim, ParseError> {
        Claim::of_columns(games, &self.expressions, &self.clauses, scope)
    }
}

impl Row {
    /// The name of its game, if that could be read.
    pub fn game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    /// How its values are known, and why any are missing.
    pub fn known(&self) -> &Known {
        &self.known
    }
}

impl Tabulator {
    /// It fails if no row that was tried can be read, or if a parameter is not used.
    pub fn new(mut scope: Scope, query: &TableQuery) -> Result<Self, QuestionError> {
        let parameters = scope.over(&query.over)?;
        let mut names = parameters.names().to_vec();
        let read = |scope: &mut Scope| {
            let games = query.games(scope)?;
            let is_in_games = Vec::from_iter(names.iter().map(|name| scope.is_used(name)));
            let claim = query.read(games, scope)?;
            note_uses_in_ranges(&query.over, scope);
            Ok((is_in_games, claim, scope.check_used()))
        };
        let (is_in_games, claim, is_all_used) =
            first_readable(&scope, &parameters, read)?.ok_or(GameError::EmptyTable)?;
        is_all_used?;
        names.extend(claim.bound_variables().map(str::to_owned));
        let combinations = parameters
            .take(MAX_TABLE_ROWS + 1)
            .collect::<Result<Vec<_>, _>>()?;
        if let (true, Some(text)) = (combinations.len() > MAX_TABLE_ROWS, query.over.last()) {
            let why = format!("a table may have {MAX_TABLE_ROWS} rows");
            return Err(ParseError::refused(text, 0..text.len(), why)
                .in_text(text)
                .into());
        }
        Ok(Tabulator {
            scope,
            query: query.clone(),
            names,
            has_integer_names: claim
                .formula
                .bound
                .iter()
                .all(|bound| bound.kind == Type::Number),
            combinations,
            is_in_games,
        })
    }

    /// The names of the parameters, and then those that the clauses bind.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether each of its [`names`](Self::names) holds a number, and none a list, a set or a board. Only
    /// then can its rows fill a [`Column`](super::Column).
    pub fn has_integer_names(&self) -> bool {
        self.has_integer_names
    }

    /// The rows in order, but for those that the time limit or a cancellation came before. It fails if
    /// there is none, or if a text or the rules are at fault in every one. Any other trouble is noted in
    /// its row.
    pub fn rows(&self, budget: &Budget) -> Result<Vec<Row>, QuestionError> {
        let (query, names) = (&self.query, &self.names[..self.is_in_games.len()]);
        let mut filler = Filler {
            query,
            meter: &budget.start(),
            rows: Vec::new(),
            bytes: 0,
            known: Arc::new(Known::new(Status::Unknown, [])),
            is_over: false,
        };
        for group in by_game(&self.combinations, &self.is_in_games) {
            let mut scope = self.scope.with_values(names, group[0].1);
            let games = query.games(&mut scope);
            match games.and_then(|games| query.read(games, &mut scope)) {
                Ok(claim) => filler.fill(&claim, &group),
                Err(error) => filler.refuse(&error, &group),
            }
            if filler.is_over {
                break;
            }
        }
        filler.rows.sort_by_key(|row| row.0);
        let rows = Vec::from_iter(filler.rows.into_iter().map(|row| row.1));
        let is_mistaken = |row: &Row| row.error.is_some() && row.values.iter().all(Option::is_none);
        match rows.first().map(|first| &first.error) {
            None => Err(GameError::EmptyTable.into()),
            Some(Some(error)) if rows.iter().all(is_mistaken) => Err((**error).clone()),
            Some(_) => Ok(rows),
        }
    }
}

/// Values of the parameters, each with its place among all.
type Group<'a> = Vec<(usize, &'a [i64])>;

/// Sorts `all` into groups that agree on the parameters that are in the games' names.
fn by_game<'a>(all: &'a [Vec<i64>], is_in_games: &[bool]) -> Vec<Group<'a>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (index, values) in all.iter().enumerate() {
        let key = values.iter().zip(is_in_games).filter(|pair| *pair.1);
        let place = places.entry(Vec::from_iter(key.map(|pair| *pair.0)));
        let place = *place.or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push((index, values));
    }
    groups
}

struct Filler<'a> {
    query: &'a TableQuery,
    meter: &'a Meter<'a>,
    /// Each with the place of its parameters.
    rows: Vec<(usize, Row)>,
    bytes: u64,
    /// How the last row is known. The next shares it if it can.
    known: Arc<Known>,
    /// Whether a limit leaves no room for another row.
    is_over: bool,
}

/// A row that is being worked out.
struct Draft {
    params: Vec<Datum>,
    values: Vec<Option<Datum>>,
    error: Option<QuestionError>,
    known: Known,
}

impl Draft {
    fn new(parameters: &[i64], columns: usize) -> Self {
        Draft {
            params: parameters.iter().copied().map(Datum::from).collect(),
            values: vec![None; columns],
            error: None,
            known: Known::new(Status::Proved, []),
        }
    }

    /// Notes why a value is missing.
    fn lack(&mut self, failure: Failure<Stop>, claim: &Claim) {
        let omitted = |what| Known::proved(Fact::Omitted { what });
        let why = match failure {
            Failure::Stopped(Stop::Illegal) => omitted(Omission::IllegalCases),
            Failure::Stopped(Stop::NoNumber(what)) => omitted(what),
            Failure::Stopped(Stop::Unknown(known)) => *known,
            failure => return self.fail(claim.mistake(failure, "").into()),
        };
        if let Some(fault) = why.fault() {
            return self.fail(GameError::Fault(fault.to_owned()).into());
        }
        for fact in why.facts() {
            let fact = match *fact {
                Fact::Stopped {
                    limit,
                    before: Milestone::AllCases,
                } => stopped(limit),
                _ => fact.clone(),
            };
            if self.known.facts().all(|other| *other != fact) {
                self.known.add(fact);
            }
        }
        self.known.stop(why.stopped());
        let status = self.known.status().max(why.status());
        self.known = self.known.clone().with_status(status);
    }

    fn fail(&mut self, error: QuestionError) {
        self.known = self.known.clone().with_status(Status::Unknown);
        self.known
            .stop(error.is_over_limit().then_some(Limit::Size));
        self.error.get_or_insert(error);
    }
}

fn stopped(limit: Limit) -> Fact {
    let before = Milestone::WholeTable;
    Fact::Stopped { limit, before }
}

impl Filler<'_> {
    fn refuse(&mut self, error: &ParseError, group: &Group) {
        for &(place, parameters) in group {
            let mut row = Draft::new(parameters, self.query.expressions.len());
            row.fail(error.clone().into());
            self.add(place, None, row);
        }
    }

    fn fill(&mut self, claim: &Claim, group: &Group) {
        let numbers = group.iter().flat_map(|member| member.1);
        let largest = numbers.fold(0, |largest, number| number.unsigned_abs().max(largest));
        let host = Tables::new(claim, largest.min(MOST_EXPECTED), pattern, self.meter);
        let (mut interpreter, columns) = (Interpreter::new(host), claim.columns());
        let (mut variables, game) = (
            claim.parameters.clone(),
            Arc::from(claim.game().to_string()),
        );
        for &(place, parameters) in group {
            variables.truncate(variables.len() - parameters.len());
            variables.extend(parameters.iter().copied().map(IBig::from));
            let listed =
                interpreter
                    .with(&variables)
                    .clauses(&claim.formula.clauses, &mut |interpreter| {
                        let mut row = Draft::new(parameters, columns.len());
                        let bound = claim.bound_values(interpreter);
                        row.params.extend(interpreter.host.bound_data(&bound));
                        for (column, term) in columns.iter().enumerate() {
                            match interpreter.term(term) {
                                Ok(value) if claim.is_test(term) => {
                                    row.values[column] =
                                        Some(Datum::truth(!value.number().is_zero()));
                                }
                                Ok(value) => {
                                    row.values[column] =
                                        Some(interpreter.host.datum(&value, &term.kind))
                                }
                                Err(failure) => row.lack(failure, claim),
                            }
                        }
                        if row.known.status() != Status::Unknown {
                            row.known.open_with(Fact::Exhaustive(Coverage::Table));
                        }
                        row.known = interpreter.host.qualify(row.known);
                        self.add(place, Some(&game), row);
                        Ok(if self.is_over {
                            Break(())
                        } else {
                            Continue(())
                        })
                    });
            if let Err(failure) = listed {
                let mut row = Draft::new(parameters, columns.len());
                row.lack(claim.in_clauses(failure), claim);
                self.add(place, Some(&game), row);
            }
            if self.is_over {
                return;
            }
        }
    }

    fn add(&mut self, place: usize, game: Option<&Arc<str>>, mut row: Draft) {
        if self.is_over {
            return;
        }
        let data = row.params.iter().chain(row.values.iter().flatten());
        self.bytes += 2 * size_of::<Row>() as u64 + data.map(Datum::bytes).sum::<u64>();
        let has_room = (self.rows.len() < MAX_TABLE_ROWS).then_some(());
        if let Err(limit) = has_room
            .ok_or(Limit::Size)
            .and(self.meter.allow(self.bytes))
        {
            self.is_over = true;
            if row.known.stopped() != Some(limit) {
                row.known.add(stopped(limit));
            }
        }
        if *self.known != row.known {
            self.known = Arc::new(row.known);
        }
        let row = Row {
            params: row.params,
            values: row.values,
            error: row.error.map(Box::new),
            game: game.cloned(),
            known: Arc::clone(&self.known),
        };
        self.rows.push((place, row));
        let done = self.rows.len() as u64;
        self.meter.report(Progress::Cases { done });
    }
}
