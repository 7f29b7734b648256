//! `--fit`: the last line of a table, with a formula for each of its columns.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lastcookie::Limit;
use lastcookie::games::Status;
use lastcookie::patterns::{Column, Fit};
use serde::Serialize;

use crate::render::prose::{counted, joined, labelled, series};
use crate::render::{Table, json, printable};
use crate::resources::DEFAULT_TIME_LIMIT;
use crate::{Exit, Failure, Format, Out, Report, Session, Sink};

const TRIED: &str = "Polynomials were tried: alone, rounded down, by cases, and with one more term \
    such as a remainder, a power or a logarithm. So were periods, and for letters and games, cases. \
    A formula must also give rows that it was not fitted on, so more rows may show one.";

/// A random column of small numbers passes a test on so few rows once in a hundred tries, or more often.
const FEW_ROWS: usize = 3;

/// Fits each of the `columns`, which come with their headings, and reports the formulas. `names` are
/// those of the parameters.
pub(super) fn send(
    names: &[String],
    columns: Vec<(String, Column)>,
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Exit, Failure> {
    // The rows may have used up the time, and a column with gaps can still be fitted.
    let time = session.resources.time_limit(Some(DEFAULT_TIME_LIMIT));
    let budget = session.restarted(&session.unwatched(), time);
    let fit = |(heading, column): (String, Column)| Fitted {
        heading,
        names: names.to_vec(),
        found: column.fit(&budget),
    };
    let report = FitReport(columns.into_iter().map(fit).collect());
    if matches!(session.format, Format::Csv | Format::Tsv) {
        (report.0.iter()).for_each(|column| sink.note(&column.headline()));
    }
    let exit = Exit::of_work(report.stopped().is_some());
    sink.send(Box::new(report))?;
    Ok(exit)
}

struct FitReport(Vec<Fitted>);

struct Fitted {
    heading: String,
    names: Vec<String>,
    found: Result<Option<Fit>, Limit>,
}

#[derive(Serialize)]
struct Line<'a> {
    fits: Vec<Option<&'a str>>,
    tests: Vec<Option<Test<'a>>>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Limit>,
}

#[derive(Serialize)]
struct Test<'a> {
    fitted: usize,
    held_out: usize,
    exceptions: Vec<BTreeMap<&'a String, i64>>,
}

impl Fitted {
    fn fit(&self) -> Option<&Fit> {
        self.found.as_ref().ok()?.as_ref()
    }

    fn test(&self) -> Option<Test<'_>> {
        let named = |at: &Vec<i64>| self.names.iter().zip(at.iter().copied()).collect();
        self.fit().map(|fit| Test {
            fitted: fit.fitted,
            held_out: fit.held_out,
            exceptions: fit.exceptions.iter().map(named).collect(),
        })
    }

    fn headline(&self) -> String {
        let heading = printable(&self.heading);
        match &self.found {
            Ok(Some(fit)) => format!("{heading} = {} (observed, not proved)", fit.formula),
            Ok(None) => format!("No formula was found for {heading}"),
            Err(limit) => format!("No formula was found for {heading}: {limit}"),
        }
    }

    fn support(&self, fit: &Fit) -> String {
        let (fitted, others) = (counted(fit.fitted, "row"), fit.held_out);
        let place = |at: &Vec<i64>| {
            let settings = (self.names.iter().zip(at)).map(|(name, it)| format!("{name}={it}"));
            joined(settings, " ")
        };
        let places = Vec::from_iter(fit.exceptions.iter().map(place));
        let exceptions = match places.len() {
            0 => String::new(),
            1 => format!(" The row {} is an exception.", places[0]),
            _ => format!(" The rows {} are exceptions.", series(&places)),
        };
        let doubt = if others <= FEW_ROWS {
            " So few could agree by chance."
        } else {
            ""
        };
        format!("It was fitted on {fitted}, and holds on {others} others.{doubt}{exceptions}")
    }
}

impl FitReport {
    fn stopped(&self) -> Option<Limit> {
        (self.0.iter()).find_map(|column| column.found.as_ref().err().copied())
    }
}

impl Report for FitReport {
    fn json(&mut self, out: &mut Out) -> io::Result<()> {
        let fits = self.0.iter().map(|it| Some(it.fit()?.formula.as_str()));
        let stopped = self.stopped();
        let line = Line {
            fits: fits.collect(),
            tests: self.0.iter().map(Fitted::test).collect(),
            status: stopped.map_or(Status::Observed, |_| Status::Unknown),
            stopped,
        };
        json::line(out, line)
    }

    fn text(&mut self, out: &mut Out) -> io::Result<()> {
        for column in &self.0 {
            // On one line, however long, so that it can be copied.
            writeln!(out, "{}", column.headline())?;
            if let Some(fit) = column.fit() {
                labelled(out, "  ", &column.support(fit))?;
            }
        }
        if self.0.iter().any(|column| column.found == Ok(None)) {
            labelled(out, "  ", TRIED)?;
        }
        Ok(())
    }

    fn table(&mut self, table: &mut Table) -> io::Result<()> {
        (self.0.iter()).try_for_each(|column| table.quotation(&column.headline()))
    }
}
