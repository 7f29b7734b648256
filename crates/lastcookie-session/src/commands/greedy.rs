//! `greedy`: three rules of thumb on a set, beside the optimum.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use lastcookie::jars::{self, Greedy, GreedyPlay, Move, Problem};
use lastcookie::{Budget, Limit};
use serde::Serialize;

use super::sets::{Answered, Sets, answer_each, total_warning};
use super::solve::Bounds;
use super::solve::moves::{Digits, Grace, Moves};
use crate::read::NamedSet;
use crate::render::json::{self, Object};
use crate::render::{Table, braces};
use crate::{Ending, Exit, Failure, Out, Report, Session, Sink, text};

pub(super) const EXAMPLES: &str = "\
Examples:
  lastcookie greedy 15 13 12 4 2 1
  lastcookie greedy 'fibonacci(12)' --json
  lastcookie greedy --file sets.csv --format markdown

The rules are empty-most-jars, take-most-cookies and binary. They know no total, and leave it out.
The search for the optimum has 3s, or what the rules leave of --time-limit.";

/// How long the optimum is looked for, unless a time limit is given.
const SEARCH_TIME: Duration = Duration::from_secs(3);

pub(super) fn run(sets: Sets, session: &Session, sink: &mut dyn Sink) -> Result<Ending, Failure> {
    session.refuse_bfile("`greedy`")?;
    let (time, own) = (session.resources.time_limit(None), session.clone());
    let search_time = Some(SEARCH_TIME).filter(|_| session.resources.time_limit.is_none());
    let work = move |problem: &mut Problem, budget: &Budget| {
        let budget = own.restarted(budget, time);
        jars::greedy(problem, &budget).with_search(&own.restarted(&budget, search_time))
    };
    let mut warn = total_warning("greedy", session.format);
    answer_each(sets, session, sink, work, |answered, sink| {
        let Answered {
            set, found, spent, ..
        } = answered;
        warn(&set, sink);
        // The question is what the rules do, so an unknown optimum is no shortfall.
        let exit = Exit::of_work(found.plays().iter().any(|play| play.moves().is_err()));
        let grace = Arc::new(Grace::new(session, time, spent));
        sink.send(Box::new(GreedyReport {
            set,
            found,
            grace: Arc::clone(&grace),
        }))?;
        Ok(exit.max(grace.conclude(sink)))
    })
}

struct GreedyReport {
    set: NamedSet,
    found: Greedy,
    grace: Arc<Grace>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    jars: &'a [Digits],
    #[serde(flatten)]
    bounds: Bounds,
    rules: Object<&'static str, RuleFields<'a>>,
}

#[derive(Serialize)]
struct RuleFields<'a> {
    #[serde(flatten)]
    played: Played<'a>,
    optimal: Option<bool>,
    tie_break: &'static str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Played<'a> {
    Whole(Moves<'a>),
    Stopped { moves: (), stopped: Limit },
}

impl GreedyReport {
    fn write_line(&self, out: &mut Out, plays: &[GreedyPlay]) -> io::Result<()> {
        let (jars, grace) = (&Digits::of_jars(&self.set.problem), &*self.grace);
        let rules = plays.iter().map(|play| {
            let played = match play.moves() {
                Ok(moves) => Played::Whole(Moves {
                    moves,
                    jars,
                    has_repeats: false,
                    grace,
                }),
                Err(stopped) => Played::Stopped { moves: (), stopped },
            };
            let (optimal, rule) = (self.found.is_optimal(play), play.rule());
            (
                rule.name(),
                RuleFields {
                    played,
                    optimal,
                    tie_break: text::greedy::tie_break(rule),
                },
            )
        });
        let (name, bounds) = (self.set.name.as_deref(), Bounds::of(self.found.optimum()));
        json::line(
            out,
            Line {
                name,
                jars,
                bounds,
                rules: rules.collect(),
            },
        )
    }
}

impl Report for GreedyReport {
    fn json(&mut self, out: &mut Out) -> io::Result<()> {
        self.write_line(out, self.found.plays())
    }

    fn outline(&mut self, out: &mut Out) -> io::Result<()> {
        self.write_line(out, &[])
    }

    fn text(&mut self, out: &mut Out) -> io::Result<()> {
        text::greedy::write(out, &self.set, &self.found)
    }

    fn table(&mut self, table: &mut Table) -> io::Result<()> {
        table.head(
            &["name", "jars", "rule", "moves", "cm", "optimal", "amounts"],
            "lllrrll",
        )?;
        self.found.plays().iter().try_for_each(|play: &GreedyPlay| {
            let moves = play.moves().ok();
            table.row(&[
                Table::cell(&self.set.name),
                braces(self.set.problem.jars()),
                Table::cell(play.rule().name()),
                Table::cell(moves.map(<[Move]>::len)),
                Table::cell(self.found.optimum().cm()),
                Table::cell(self.found.is_optimal(play)),
                Table::cell(moves.map(|moves| braces(moves.iter().map(Move::amount)))),
            ])
        })
    }
}
