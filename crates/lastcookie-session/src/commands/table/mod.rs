//! `table`: any expressions about a game, for each value of some parameters.

mod sheet;

use std::io::{self, Write};

use clap::Args;
use lastcookie::expr::ParseError;
use lastcookie::games::Status;
use lastcookie::patterns::{self, Column, Datum, QuestionError, Row, TableQuery};
use serde::{Deserialize, Serialize};

use self::sheet::Sheet;
use super::check::{Clauses, Others};
use super::fits;
use super::naming::{self, GameName};
use crate::render::json::{self, KnownFields, Object};
use crate::render::prose::{Shortener, counted, joined, paragraph};
use crate::render::{Table, printable};
use crate::{Ending, Exit, Failure, Format, Out, Report, Session, Sink, text};

const EXAMPLES: &str = "\
Examples:
  lastcookie table wythoff 'g(n, 2*n)' --over n=0..9
  lastcookie table chomp 'g([n] * 3)' 'longest([n] * 3)' --over n=1..8 --format latex
  lastcookie table cram 'g(grid(m,n))' --over m=1..3 --over n=m..6 --across n
  lastcookie table pegs.game 'shortest([1]*n + [0] + [2]*n)' --over n=1..6 --fit
  lastcookie table 'subtract(1,n)' 'period()' --over n=2..30 --fit
  lastcookie table chomp 'g(p)' 'options(p)' --for 'p in partitions(5)'

An expression is written as a claim for `check` is, and need not be true or false.";

/// So many different remarks on rows are made, and no more.
const MOST_REMARKS: usize = 5;

#[derive(Args, Default, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct Tabulate {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameName,
    /// One for each column, in quotes, such as 'g(n, 2*n)'
    #[arg(required = true)]
    pub expressions: Vec<String>,
    /// Run a parameter over these values, as in n=1..9 or m=n..9; may be repeated
    #[arg(long, value_name = "NAME=VALUES")]
    pub over: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clauses: Clauses,
    /// Give each value of this parameter a column, in place of a row
    #[arg(long, value_name = "NAME")]
    pub across: Option<String>,
    /// Also find a formula for each expression, in the parameters of --over
    #[arg(long)]
    pub fit: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub others: Others,
}

/// The option whose text has the line that `error` shows.
fn option_at_fault(query: &TableQuery, error: &ParseError) -> &'static str {
    let line = error.excerpt().map_or("", |(line, _)| line);
    let options = [
        (&query.over[..], "--over"),
        (std::slice::from_ref(&query.game), "game"),
        (&query.expressions, "expression"),
        (&query.clauses, "--for"),
        (&query.with, "--with"),
    ];
    let has_line = |text: &String| text == line || text.lines().any(|own| own == line);
    let is_in_other = |text: &String| text.contains(line);
    match options.iter().find(|(texts, _)| texts.iter().any(has_line)) {
        Some((_, option)) => option,
        None if query.with.iter().any(is_in_other) => "--with",
        None => "parameters",
    }
}

pub(super) fn run(
    request: Tabulate,
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Ending, Failure> {
    let mut query = TableQuery::new(&naming::protected(&request.game.game), &request.expressions);
    query.with = request.others.protected();
    (query.over, query.clauses) = (request.over, request.clauses.r#for);
    Failure::when(
        query.expressions.is_empty(),
        "give an expression, such as 'g(n)'",
    )?;
    let typed = |error| match error {
        QuestionError::Text(error) => Failure::typed(option_at_fault(&query, &error), "", error),
        QuestionError::Game(error) => error.into(),
        other => Failure::new(other),
    };
    let plan = patterns::Tabulator::new(request.game.scope(session)?, &query).map_err(typed)?;
    let (names, count) = (plan.names().to_vec(), query.expressions.len());
    let across = request.across.map(|across| {
        let choice = match &names[..] {
            [] => "there is none without --over".to_owned(),
            _ => format!("the choice is {}", names.join(", ")),
        };
        let wrong = || Failure::new(format!("--across: `{across}` is not a parameter; {choice}"));
        names
            .iter()
            .position(|name| *name == across)
            .ok_or_else(wrong)
    });
    let across = across.transpose()?;
    Failure::when(
        session.format == Format::Bfile && (names.len(), count) != (1, 1),
        "--format bfile holds one sequence, so it needs one expression and one parameter",
    )?;
    Failure::when(
        request.fit && (names.is_empty() || !plan.has_integer_names()),
        "--fit looks for a formula in the parameters, so it needs some, and all must be integers",
    )?;

    let rows = plan.rows(&session.budget(None)).map_err(typed)?;
    let columns = request
        .fit
        .then(|| columns(&names, &query.expressions, &rows));
    let report = TableReport {
        title: title(&request.game.game),
        names: names.clone(),
        expressions: query.expressions,
        across,
        rows,
    };
    let is_cut = session.is_cancelled();
    let mut exit = report
        .rows
        .iter()
        .map(exit_of)
        .fold(Exit::Answered, Exit::max);
    if session.format == Format::Bfile {
        Failure::when(
            !report.rows.iter().all(sheet::is_term),
            "--format bfile holds only integers",
        )?;
    }
    if session.format.is_table() {
        report.remarks().iter().for_each(|remark| sink.note(remark));
    }
    sink.send(Box::new(report))?;
    if let Some(columns) = columns {
        exit = exit.max(fits::send(&names, columns, session, sink)?);
    }
    Ok(Ending::new(exit, !is_cut))
}

/// The `game` as it was typed, but a path that stands alone has no quotes. Python always sends those.
fn title(game: &str) -> String {
    let inside = game.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let path = inside.filter(|path| !path.replace("\"\"", "").contains('"'));
    path.map_or_else(|| game.to_owned(), |path| path.replace("\"\"", "\""))
}

fn exit_of(row: &Row) -> Exit {
    match &row.error {
        Some(error) => Exit::of_input(error.is_over_limit()),
        None => Exit::of_game(row.known()).unwrap_or(Exit::BadInput),
    }
}

/// The entries of each expression, for the fitter. A column that has lists, sets or boards is left empty.
fn columns(names: &[String], expressions: &[String], rows: &[Row]) -> Vec<(String, Column)> {
    let column = |index: usize| {
        let mut column = Column::new(names);
        for (row, value) in rows
            .iter()
            .filter_map(|row| Some((row, row.values[index].as_ref()?)))
        {
            let small = |datum: &Datum| datum.to_integer()?.to_i64();
            let params: Option<Vec<i64>> = row.params.iter().map(small).collect();
            column.push(&params?, value.clone()).then_some(())?;
        }
        Some(column)
    };
    let columns = (0..).map(|index| column(index).unwrap_or_else(|| Column::new(names)));
    expressions.iter().cloned().zip(columns).collect()
}

struct TableReport {
    /// The game, as it was typed.
    title: String,
    names: Vec<String>,
    expressions: Vec<String>,
    /// The index of the name whose values head the columns.
    across: Option<usize>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Line<'a> {
    params: Object<&'a String, &'a Datum>,
    values: &'a [Option<Datum>],
    game: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    known: KnownFields<'a>,
}

/// Whether there is nothing to say of `row`: it is whole, and proved.
fn is_plain(row: &Row) -> bool {
    let known = row.known();
    known.status() == Status::Proved
        && known.stopped().is_none()
        && row.values.iter().all(Option::is_some)
}

impl TableReport {
    /// What is to be said of the rows that are not plain. Those that have the same story share a remark.
    fn remarks(&self) -> Vec<String> {
        let (mut stories, mut untold) = (Vec::<(String, &Row, usize)>::new(), 0);
        for row in self.rows.iter().filter(|row| !is_plain(row)) {
            let story = match (&row.error, row.known().status()) {
                (Some(error), _) => format!("{error}."),
                (None, Status::Observed) => {
                    format!("Observed, not proved. {}", text::grounds(row.known()))
                }
                (None, _) => text::grounds(row.known()),
            };
            let has_room = stories.len() < MOST_REMARKS;
            match stories.iter_mut().find(|other| other.0 == story) {
                Some(other) => other.2 += 1,
                None if has_room => stories.push((story, row, 0)),
                None => untold += 1,
            }
        }
        let remark = |(story, row, others): (String, &Row, usize)| {
            let place = text::check::case(&self.names, &row.params);
            match others {
                _ if place.is_empty() => story,
                0 => format!("At {place}: {story}"),
                _ => format!(
                    "At {place}, and in {}: {story}",
                    counted(others, "more row")
                ),
            }
        };
        let rest = (untold > 0)
            .then(|| format!("--json has the like for {}.", counted(untold, "more row")));
        stories.into_iter().map(remark).chain(rest).collect()
    }
}

impl Report for TableReport {
    fn json(&mut self, out: &mut Out) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| {
            let line = Line {
                params: self.names.iter().zip(&row.params).collect(),
                values: &row.values,
                game: row.game(),
                error: row.error.as_ref().map(ToString::to_string),
                known: row.known().into(),
            };
            json::line(&mut *out, line)
        })
    }

    fn text(&mut self, out: &mut Out) -> io::Result<()> {
        let (title, short) = (
            joined(self.title.split_whitespace(), " "),
            Shortener::default(),
        );
        writeln!(out, "Table of {}\n", printable(&title))?;
        Sheet::new(self).write_text(out, &short)?;
        writeln!(out)?;
        let remarks = self.remarks();
        (remarks.iter()).try_for_each(|remark| paragraph(out, &printable(remark)))?;
        if remarks.is_empty() {
            writeln!(out, "Every entry is proved.")?;
        } else if self.rows.iter().any(is_plain) {
            writeln!(out, "The other rows are proved.")?;
        }
        short.footnote(out)
    }

    fn table(&mut self, table: &mut Table) -> io::Result<()> {
        match table.format {
            Format::Bfile => sheet::write_terms(&self.rows, table),
            _ => Sheet::new(self).write(table),
        }
    }
}
