//! `solve`: the fewest moves that empty a set of jars.

mod listing;
pub(super) mod moves;
mod reason;
mod saving;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum, ValueHint};
use lastcookie::catalog::Scope;
use lastcookie::games::Status;
use lastcookie::jars::{self, Amount, Amounts, Move, Problem, Solution};
use lastcookie::patterns::Column;
use lastcookie::{Budget, Limit};
use serde::{Deserialize, Serialize};

use self::moves::{Digits, Grace, Moves};
use self::reason::ReasonFields;
use super::sets::{Answered, Sets, answer_each};
use super::{fits, options, terms};
use crate::read::{NamedSet, Numbers, Terms};
use crate::render::{Table, braces, json};
use crate::resources::DEFAULT_TIME_LIMIT;
use crate::text::spelling::Spelling;
use crate::{Ending, Exit, Failure, Format, Out, Report, Session, Sink, text};

const EXAMPLES: &str = "\
Examples:
  lastcookie solve 15 13 12 4 2 1
  lastcookie solve '{13, 10, 7, 6}'
  lastcookie solve 1..15 10^6 2^20
  lastcookie solve 'fibonacci(40)'
  lastcookie solve --total 131 11 15 18 38 49
  lastcookie solve --all 13 10 7 6
  lastcookie solve --amounts rational 4 6 8 9 11 13 17 20 23 25 27 29 31 33 36
  lastcookie solve --amounts rational --total 6.5 1.5 2 3.5
  lastcookie solve --multiplicity 3 --total 37 17 20 40 60
  lastcookie solve --total 13 --partition 6,4,3 2 4 6 7 9
  lastcookie solve 'fibonacci(n)' --over n=1..20 --fit
  lastcookie solve --file sets.csv --format markdown
  lastcookie solve --file graphs.csv --column flow
  lastcookie solve --file genes.graph -o bounds.jsonl

Families of n jars: fibonacci(n), nacci(order, n), primes(n), squares(n),
arithmetic(first, step, n), geometric(first, ratio, n).";

const DEFAULT_LISTED: usize = 100_000;
const COLUMNS: [&str; 8] = [
    "name", "jars", "total", "cm", "lower", "upper", "status", "amounts",
];

#[derive(Args, Default, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    pub sets: Sets,
    /// Allow whole amounts only, or fractions too, which can save a move; jars may then be decimals [default: integer]
    #[arg(long, value_name = "KIND")]
    pub amounts: Option<AmountKind>,
    /// Let an amount go into one jar up to N times, and a flow graph have cycles [default: 1]
    #[arg(long, value_name = "N")]
    pub multiplicity: Option<String>,
    /// Make the amounts fall into groups with these sums, as in 6,4,3; may be repeated
    #[arg(long, value_name = "SUMS")]
    pub partition: Vec<String>,
    /// Also list every optimal multiset of amounts
    #[arg(long)]
    pub all: bool,
    /// With --all: list up to N solutions a set, or with none every one [default: 100000]
    #[arg(long, value_name = "N|none", requires = "all")]
    pub limit: Option<String>,
    /// Also find a formula for the fewest moves, in the parameters of --over
    #[arg(long)]
    pub fit: bool,
    #[arg(help = super::help::SAVES_WORK)]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AmountKind {
    Integer,
    Rational,
}

impl AmountKind {
    /// The kind that was asked of `problem`, if any was.
    pub fn of(problem: &Problem) -> Option<Self> {
        let kind = if problem.allows_fractions() {
            AmountKind::Rational
        } else {
            AmountKind::Integer
        };
        problem.amounts().map(|_| kind)
    }

    pub fn ask_of(self, problem: Problem) -> Problem {
        problem.with_amounts(match self {
            AmountKind::Integer => Amounts::Integer,
            AmountKind::Rational => Amounts::Rational,
        })
    }
}

impl Solve {
    /// Its sets, to be read on the terms that its options ask for.
    pub fn take_sets(&mut self) -> Result<Sets, Failure> {
        let numbers = match self.amounts {
            Some(AmountKind::Rational) => Numbers::Rational,
            _ => Numbers::Whole,
        };
        let terms = terms::read(numbers, None, &self.multiplicity, &self.partition)?;
        Ok(Sets {
            terms,
            ..std::mem::take(&mut self.sets)
        })
    }
}

pub(super) fn run(
    mut request: Solve,
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Ending, Failure> {
    let most = options::most("--limit", &request.limit, "none")?.unwrap_or(DEFAULT_LISTED);
    Failure::when(most == 0, "--limit: write at least 1, or none for no limit")?;
    let sets = request.take_sets()?;
    if request.all {
        let Terms {
            multiplicity,
            partitions,
            ..
        } = &sets.terms;
        Failure::when(
            *multiplicity > Some(1),
            "--all cannot be combined with a --multiplicity above 1",
        )?;
        Failure::when(
            !partitions.is_empty(),
            "--all cannot be combined with --partition",
        )?;
        session.refuse_bfile("`solve --all`")?;
    }
    Failure::when(
        request.fit && sets.over.is_empty(),
        "--fit needs --over, as in `solve 'fibonacci(n)' --over n=1..20 --fit`",
    )?;
    let work = |sets, session: &Session, sink: &mut dyn Sink| {
        solve_each(&request, sets, most, session, sink)
    };
    match &request.checkpoint {
        Some(path) => saving::run(path, &request, sets, session, sink, work),
        None => work(sets, session, sink),
    }
}

/// Answers each of the `sets`, with `most` solutions at most if they are to be listed.
fn solve_each(
    request: &Solve,
    sets: Sets,
    most: usize,
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Ending, Failure> {
    // A mistake in `--over` is reported when the sets are opened.
    let over = request.fit.then(|| Scope::new().over(&sets.over).ok());
    let names = over.flatten().map(|over| over.names().to_vec());
    let mut column = names.as_deref().map(Column::new);
    let amounts = request.amounts;
    let (time, own) = (
        session.resources.time_limit(Some(DEFAULT_TIME_LIMIT)),
        session.clone(),
    );
    let work = move |problem: &mut Problem, budget: &Budget| {
        if let Some(kind) = amounts {
            *problem = kind.ask_of(problem.clone());
        }
        let budget = own.restarted(budget, time);
        (jars::solve(problem, &budget), budget)
    };
    let mut ending = answer_each(sets, session, sink, work, |answered, sink| {
        let Answered {
            set,
            index,
            found: (solution, budget),
            spent,
        } = answered;
        if let Some((column, cm)) = column.as_mut().zip(solution.cm()) {
            column.push(&set.parameters, cm as u64);
        }
        let grace = Arc::new(Grace::new(session, time, spent));
        let mut exit = Exit::of_work(solution.stopped().is_some());
        let report = SolutionReport {
            set,
            index,
            solution,
            grace: Arc::clone(&grace),
        };
        if request.all {
            // A set's solutions are listed as they are printed, in the time that solving it left.
            let budget = session.restarted(&budget, time.map(|time| time.saturating_sub(spent)));
            exit = listing::run(&report, most, &budget, session.format, sink)?;
        } else {
            sink.send(Box::new(report))?;
        }
        Ok(exit.max(grace.conclude(sink)))
    })?;
    if let Some((names, column)) = names.zip(column) {
        let exit = fits::send(&names, vec![("cm".to_owned(), column)], session, sink)?;
        ending.exit = ending.exit.max(exit);
    }
    Ok(ending)
}

struct SolutionReport {
    set: NamedSet,
    index: i64,
    solution: Solution,
    grace: Arc<Grace>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    jars: &'a [Digits],
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Digits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amounts: Option<AmountKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    multiplicity: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    partitions: Vec<Vec<Digits>>,
    #[serde(flatten)]
    bounds: Bounds,
    #[serde(flatten)]
    moves: Moves<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Vec<Vec<Digits>>>,
    /// The amounts, in an outline, which has no moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    generating_set: Option<Vec<Digits>>,
    reason: ReasonFields<'a>,
}

/// What is known of the fewest moves.
#[derive(Serialize)]
pub(super) struct Bounds {
    cm: Option<usize>,
    lower: usize,
    upper: usize,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Limit>,
}

impl Bounds {
    pub(super) fn of(solution: &Solution) -> Self {
        Bounds {
            cm: solution.cm(),
            lower: solution.lower(),
            upper: solution.upper(),
            status: solution.cm().map_or(Status::Unknown, |_| Status::Proved),
            stopped: solution.stopped(),
        }
    }
}

impl SolutionReport {
    fn line<'a>(&'a self, jars: &'a [Digits]) -> io::Result<Line<'a>> {
        let problem = &self.set.problem;
        let digits = |group: &Vec<&Amount>| group.iter().map(Digits::of).collect();
        let groups = text::solution::groups(problem, &self.solution);
        Ok(Line {
            name: self.set.name.as_deref(),
            jars,
            total: problem
                .total()
                .map(|total| Digits::of_numerator(problem, total)),
            amounts: AmountKind::of(problem),
            multiplicity: Some(problem.multiplicity()).filter(|&times| times > 1),
            partitions: (problem.partitions().iter())
                .map(|parts| Digits::of_numerators(problem, parts))
                .collect(),
            bounds: Bounds::of(&self.solution),
            moves: Moves {
                moves: self.solution.moves(),
                jars,
                has_repeats: problem.multiplicity() > 1,
                grace: &self.grace,
            },
            groups: groups
                .iter()
                .map(|groups| groups.iter().map(digits).collect())
                .collect(),
            generating_set: None,
            reason: ReasonFields::of(problem, self.solution.reason())?,
        })
    }

    /// Opens the table, and gives the set's row with these `amounts`.
    fn cells<'a>(
        &self,
        table: &mut Table,
        amounts: impl Iterator<Item = &'a Amount>,
    ) -> io::Result<[String; 8]> {
        let (problem, bounds) = (&self.set.problem, Bounds::of(&self.solution));
        let spelling = Spelling::of(problem);
        table.head(&COLUMNS, "llrrrrll")?;
        Ok([
            Table::cell(&self.set.name),
            braces(problem.jars().iter().map(|jar| spelling.numerator(jar))),
            Table::cell(
                problem
                    .total()
                    .map(|total| spelling.numerator(total).to_string()),
            ),
            Table::cell(bounds.cm),
            Table::cell(bounds.lower),
            Table::cell(bounds.upper),
            Table::cell(bounds.status),
            braces(amounts.map(|amount| spelling.amount(amount))),
        ])
    }

    fn row(&self, table: &mut Table) -> io::Result<()> {
        let cells = self.cells(table, self.solution.moves().iter().map(Move::amount))?;
        table.row(&cells)
    }
}

impl Report for SolutionReport {
    fn json(&mut self, out: &mut Out) -> io::Result<()> {
        json::line(out, self.line(&Digits::of_jars(&self.set.problem))?)
    }

    fn outline(&mut self, out: &mut Out) -> io::Result<()> {
        let jars = Digits::of_jars(&self.set.problem);
        let mut line = self.line(&jars)?;
        line.moves.moves = &[];
        let ascending = self.solution.moves().iter().rev();
        line.generating_set = Some(ascending.map(|step| Digits::of(step.amount())).collect());
        json::line(out, line)
    }

    fn text(&mut self, out: &mut Out) -> io::Result<()> {
        text::solution::write(out, &self.set, &self.solution)
    }

    fn table(&mut self, table: &mut Table) -> io::Result<()> {
        let (index, lower, upper) = (self.index, self.solution.lower(), self.solution.upper());
        match (table.format, self.solution.cm()) {
            (Format::Bfile, Some(cm)) => table.term(index, cm as u64),
            (Format::Bfile, None) => {
                table.comment(&format!("{index} is between {lower} and {upper}"))
            }
            _ => self.row(table),
        }
    }
}
