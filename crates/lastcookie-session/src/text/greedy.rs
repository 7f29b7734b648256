//! The rules of thumb on a set, side by side.

use std::io::{self, Write};

use lastcookie::jars::{Amount, Greedy, GreedyPlay, GreedyRule, Move, Problem};
use lastcookie::limits::MAX_PAIRED_JARS;
use lastcookie::{Limit, Number};

use super::solution::{question_without_total, stopped, verdict};
use crate::Out;
use crate::read::NamedSet;
use crate::render::braces;
use crate::render::prose::{self, Shortener, counted, paragraph};

const MAX_MOVES_SHOWN: usize = 24;
/// The characters that the jars of one cell may fill.
const MAX_JARS_WIDTH: usize = 30;

pub fn write(out: &mut Out, set: &NamedSet, found: &Greedy) -> io::Result<()> {
    let short = Shortener::default();
    question_without_total(out, set, &short)?;
    let optimum = found.optimum();
    paragraph(out, &verdict(optimum))?;
    let amounts: Vec<&Amount> = optimum.moves().iter().map(Move::amount).collect();
    if !amounts.is_empty() {
        let best = optimum
            .cm()
            .map_or("The best way found", |_| "One best way");
        paragraph(out, &format!("{best} takes {}.", short.list(&amounts)))?;
    }
    writeln!(out)?;
    side_by_side(out, &set.problem, found, &short)?;
    writeln!(out)?;
    paragraph(
        out,
        "A cell is the amount taken and the jars that it leaves. Equal jars count as one.",
    )?;
    for play in found.plays() {
        let rule = play.rule();
        let why = match play.moves() {
            Ok(_) => String::new(),
            Err(Limit::Size) => format!(" It is played on at most {MAX_PAIRED_JARS} jars."),
            Err(limit) => format!(" {}", stopped(limit)),
        };
        let (name, aim, tie_break) = (rule.name(), aim(rule), tie_break(rule));
        paragraph(out, &format!("{name}: {aim} {tie_break}{why}"))?;
    }
    short.footnote(out)
}

/// What `rule` aims at with each move.
fn aim(rule: GreedyRule) -> &'static str {
    match rule {
        GreedyRule::EmptyMostJars => "Leave as few different jars as possible.",
        GreedyRule::TakeMostCookies => "Take as many cookies as possible.",
        GreedyRule::Binary => {
            "Take the largest power of two that some jar holds, from every jar that holds it."
        }
        _ => "",
    }
}

/// How `rule` chooses among equally good moves.
pub fn tie_break(rule: GreedyRule) -> &'static str {
    match rule {
        GreedyRule::EmptyMostJars => {
            "In a tie, take the largest amount. Going down from the largest jar, take it from \
             each that holds enough, except one that a larger jar has come down to."
        }
        GreedyRule::TakeMostCookies => "In a tie, take the largest amount.",
        GreedyRule::Binary => "There are no ties.",
        _ => "",
    }
}

fn side_by_side(
    out: &mut Out,
    problem: &Problem,
    found: &Greedy,
    short: &Shortener,
) -> io::Result<()> {
    let lengths = found
        .plays()
        .iter()
        .flat_map(GreedyPlay::moves)
        .map(<[Move]>::len);
    let longest = lengths.max().unwrap_or(0);
    let shown = longest.min(MAX_MOVES_SHOWN);
    let mut labels = vec!["move".to_owned()];
    labels.extend((1..=shown).map(|number| number.to_string()));
    if shown < longest {
        short.is_used.set(true);
        labels.push("...".to_owned());
    }
    let mut columns = vec![labels];
    for play in found.plays() {
        let moves = play.moves().unwrap_or_default();
        let mut cells = vec![play.rule().name().to_owned()];
        cells.extend(steps(problem, &moves[..moves.len().min(shown)], short));
        cells.extend((moves.len() > shown).then(|| "...".to_owned()));
        cells.resize(columns[0].len(), String::new());
        cells.push(score(found, play));
        columns.push(cells);
    }
    columns[0].push(String::new());
    let row = |at: usize| columns.iter().map(|column| column[at].clone()).collect();
    prose::columns(out, (0..columns[0].len()).map(row).collect(), "rlll", "   ")
}

/// A cell for each move: its amount, and the different jars that it leaves.
fn steps(problem: &Problem, moves: &[Move], short: &Shortener) -> Vec<String> {
    let amounts = moves.iter().map(|step| short.number(step.amount()));
    let width = amounts.map(|amount| amount.len()).max().unwrap_or(0);
    let mut jars: Vec<(Number, usize)> = problem.jars().iter().cloned().zip(0..).collect();
    let cell = |step: &Move| {
        let amount = step.amount().numerator();
        let mut is_taken = vec![false; problem.jars().len()];
        step.jar_indices().for_each(|jar| is_taken[jar] = true);
        // The jars that were taken from stay in order, so the sort has only two runs to merge.
        let taken: Vec<_> = (jars.extract_if(.., |(_, jar)| is_taken[*jar]))
            .map(|(size, jar)| (size.checked_sub(&amount).unwrap_or_default(), jar))
            .filter(|(size, _)| *size != Number::default())
            .collect();
        jars.extend(taken);
        jars.sort_by(|a, b| a.0.cmp(&b.0));
        let mut left: Vec<&Number> = jars.iter().map(|(size, _)| size).collect();
        left.dedup();
        let listed = (left.len() < MAX_JARS_WIDTH).then(|| braces(left.iter()));
        let listed = listed.filter(|listed| listed.len() <= MAX_JARS_WIDTH);
        let left = listed.unwrap_or_else(|| counted(left.len(), "jar"));
        format!("{:>width$}  {left}", short.number(step.amount()))
    };
    moves.iter().map(cell).collect()
}

fn score(found: &Greedy, play: &GreedyPlay) -> String {
    let Ok(moves) = play.moves().map(<[Move]>::len) else {
        return "stopped".to_owned();
    };
    let verdict = match (found.is_optimal(play), found.optimum().cm()) {
        (Some(true), _) => ", optimal".to_owned(),
        (Some(false), Some(cm)) => format!(", {} too many", moves - cm),
        (Some(false), None) => ", not optimal".to_owned(),
        (None, _) => String::new(),
    };
    counted(moves, "move") + &verdict
}
