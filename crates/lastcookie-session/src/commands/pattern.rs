//! `pattern`: the period of a game's values or outcomes, or a formula for them.

use std::io;
use std::time::Duration;

use clap::{Args, ValueEnum};
use lastcookie::games::{self, Conjecture, Game, Mark, Of, PatternQuery};
use lastcookie::patterns;
use serde::{Deserialize, Serialize};

use super::naming::GameName;
use super::options;
use super::tables::Heaps;
use crate::render::Table;
use crate::render::json::{self, KnownFields};
use crate::resources::DEFAULT_TIME_LIMIT;
use crate::{Ending, Exit, Failure, Out, Report, Session, Sink, text};

const EXAMPLES: &str = "\
Examples:
  lastcookie pattern 'subtract(1,4)'
  lastcookie pattern 'octal(0.16)'
  lastcookie pattern 'misere(subtract(2,3,7))' --outcomes
  lastcookie pattern 'partizan(subtract(1,3), subtract(2,3))' --outcomes
  lastcookie pattern officers --to 1e5
  lastcookie pattern wythoff
  lastcookie pattern wythoff --at 10,n
  lastcookie pattern 'circular(5,2)'
  lastcookie pattern delete --of values";

/// The columns of its table, but for the last, which is the status.
pub(super) const COLUMNS: [&str; 10] = [
    "game",
    "at",
    "of",
    "kind",
    "period",
    "preperiod",
    "saltus",
    "checked_to",
    "theorem",
    "formula",
];

#[derive(Args, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct Pattern {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameName,
    /// Look no further than heap N [default: until there is a proof, or the time is up]
    #[arg(long, value_name = "N")]
    pub to: Option<String>,
    /// Look at who wins alone, and not at the values
    #[arg(long)]
    pub outcomes: bool,
    /// Search for a formula for these [default: on several jars, the outcomes]
    #[arg(long, value_name = "WHAT")]
    #[cfg_attr(feature = "ts", ts(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<Entries>,
    #[command(flatten)]
    #[serde(flatten)]
    pub heaps: Heaps,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entries {
    Values,
    Outcomes,
}

impl Pattern {
    /// Where to look, but not how far.
    pub(super) fn query(&self) -> Result<PatternQuery, Failure> {
        Failure::when(
            self.outcomes && self.of == Some(Entries::Values),
            "--outcomes cannot be used with --of values",
        )?;
        let mut query = PatternQuery::of(match (self.outcomes, self.of) {
            (false, None | Some(Entries::Values)) => Of::Values,
            _ => Of::Outcomes,
        });
        query.formula_of = self.of.map(|_| query.of);
        query.at = options::slice(&self.heaps.at)?;
        query.heaps = options::count("--heaps", &self.heaps.heaps)?.unwrap_or(query.heaps);
        Ok(query)
    }

    /// A search for a pattern has no end of its own unless it is told how far to look.
    pub(super) fn default_time(&self) -> Option<Duration> {
        self.to.is_none().then_some(DEFAULT_TIME_LIMIT)
    }
}

pub(super) fn run(
    request: Pattern,
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Ending, Failure> {
    let (game, mut query) = (request.game.read(session)?, request.query()?);
    request.heaps.warn_of_memory(&game, sink);
    query.to = options::heap("--to", &request.to)?;
    session.refuse_bfile("`pattern`")?;
    let found = patterns::pattern(&game, &query, &session.budget(request.default_time()))?;
    let exit = Exit::of_game(&found.known)?;
    sink.send(Box::new(PatternReport { game, query, found }))?;
    Ok(exit.into())
}

struct PatternReport {
    game: Game,
    query: PatternQuery,
    found: games::Pattern,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PatternLine<'a> {
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<String>,
    #[cfg_attr(feature = "ts", ts(type = r#""values" | "outcomes""#))]
    of: Of,
    kind: PatternKind,
    #[serde(flatten)]
    #[cfg_attr(feature = "ts", ts(skip))]
    period: Option<PeriodFields>,
    /// The entries of one period, unless they are too many or the line is one of a sweep.
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<Vec<Entry>>,
    checked_to: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    theorem: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(skip))]
    conjecture: Option<&'a Conjecture>,
    /// The conjecture, as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    guess: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<[u64; 2]>,
    #[serde(flatten)]
    known: KnownFields<'a>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum PatternKind {
    Periodic,
    Arithmetic,
    Formula,
    None,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PeriodFields {
    period: u64,
    preperiod: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    saltus: Option<u64>,
}

/// A Grundy value; or among outcomes, 1 for a win and 0 for a loss.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Entry {
    Draw,
    Illegal,
    #[serde(untagged)]
    Value(u64),
    /// The class of a partizan position, of which the page has none.
    #[serde(untagged)]
    #[cfg_attr(feature = "ts", ts(skip))]
    Class(String),
}

impl PatternKind {
    fn of(pattern: &games::Pattern) -> Self {
        match &pattern.period {
            Some(found) if found.saltus == 0 => PatternKind::Periodic,
            Some(_) => PatternKind::Arithmetic,
            None if pattern.guess.is_some() => PatternKind::Formula,
            None => PatternKind::None,
        }
    }
}

impl PeriodFields {
    pub(super) fn of(pattern: &games::Pattern) -> Option<Self> {
        pattern.period.as_ref().map(|found| PeriodFields {
            period: found.period,
            preperiod: found.preperiod,
            saltus: Some(found.saltus).filter(|&rise| rise > 0),
        })
    }
}

impl<'a> PatternLine<'a> {
    pub(super) fn new(game: &Game, query: &PatternQuery, found: &'a games::Pattern) -> Self {
        let (period, proof) = (PeriodFields::of(found), found.proof.as_ref());
        PatternLine {
            game: game.to_string(),
            at: query.at.as_ref().map(ToString::to_string),
            of: found.of,
            kind: PatternKind::of(found),
            period,
            cycle: None,
            checked_to: found.checked_to,
            theorem: proof.map(|proof| proof.theorem),
            formula: found.formula.as_deref(),
            conjecture: found.conjecture.as_ref(),
            guess: found.guess.as_deref(),
            window: proof.map(|proof| [*proof.window.start(), *proof.window.end()]),
            known: (&found.known).into(),
        }
    }
}

/// The cells of the [`COLUMNS`].
pub(super) fn cells(game: &Game, query: &PatternQuery, found: &games::Pattern) -> [String; 10] {
    let period = PeriodFields::of(found);
    let number = |number: Option<u64>| number.map_or(String::new(), |it| it.to_string());
    [
        game.to_string(),
        query.at.as_ref().map_or(String::new(), ToString::to_string),
        Table::cell(found.of),
        Table::cell(PatternKind::of(found)),
        number(period.as_ref().map(|it| it.period)),
        number(period.as_ref().map(|it| it.preperiod)),
        number(period.and_then(|it| it.saltus)),
        number(found.checked_to),
        found.proof.as_ref().map_or("", |it| it.theorem).to_owned(),
        found.formula.clone().unwrap_or_default(),
    ]
}

impl Report for PatternReport {
    fn json(&mut self, out: &mut Out) -> io::Result<()> {
        let mut line = PatternLine::new(&self.game, &self.query, &self.found);
        let period = self.found.period.as_ref();
        let cycle = period.and_then(|it| it.opening.as_ref()?.get(it.preperiod as usize..));
        let entry = |mark: &Mark| match *mark {
            Mark::Value(value) => Entry::Value(value),
            Mark::Class(class) => Entry::Class(class.to_string()),
            Mark::Draw => Entry::Draw,
            _ => Entry::Illegal,
        };
        line.cycle = cycle.map(|marks| marks.iter().map(entry).collect());
        json::line(out, line)
    }

    fn text(&mut self, out: &mut Out) -> io::Result<()> {
        text::pattern::write(out, &self.game, &self.query, &self.found)
    }

    fn table(&mut self, table: &mut Table) -> io::Result<()> {
        let fields = serde_json::to_value(PatternLine::new(&self.game, &self.query, &self.found))?;
        table.record(&[&COLUMNS[..], &["status"]].concat(), &fields)
    }
}
