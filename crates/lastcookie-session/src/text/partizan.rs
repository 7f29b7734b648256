//! Who wins a partizan sum, and what it is worth.

use std::fmt::Display;
use std::io::{self, Write};

use lastcookie::games::{Outcome, Part, Side};
use lastcookie::partizan::{Class, Evaluation, Leaves, Move, Sum, Summand, Value};
use lastcookie::play::Valuation;

use super::evaluation::{MAX_PARTS_SHOWN, MAX_TITLE_WIDTH, board};
use super::explanation::section;
use super::moves::{action, left, part_name};
use crate::Out;
use crate::render::printable;
use crate::render::prose::{Shortener, columns, joined, labelled, paragraph};

pub const KEY: &str =
    "L: Left wins. R: Right wins. N: whoever starts wins. P: whoever starts loses.";
pub const SHORTENED: &str = "Shortened at \"...\"; --json has far more.";

/// A value is shortened past so many characters: on a line of its own, and among other words.
const WIDTHS: [usize; 2] = [240, 68];

/// A value, short enough for a line of its own.
pub fn brief(value: &impl Display) -> String {
    format!("{value:.*}", WIDTHS[0])
}

pub fn shortened(value: &Value, width: usize, short: &Shortener) -> String {
    let text = format!("{value:.width$}");
    short
        .is_used
        .set(short.is_used.get() || text.contains("..."));
    text
}

/// The first `width` characters of a user's `text`.
pub fn clipped(text: &str, width: usize, short: &Shortener) -> String {
    let end = text
        .char_indices()
        .nth(width)
        .map_or(text.len(), |(at, _)| at);
    printable(&short.name(text, end)).into_owned()
}

fn name(summand: &Summand, short: &Shortener) -> String {
    match summand.part() {
        Some(part) => {
            ["", "-"][usize::from(summand.is_negated())].to_owned() + &part_name(part, short)
        }
        None => clipped(&summand.to_string(), WIDTHS[1], short),
    }
}

/// What `step` leaves of its summand.
pub fn leaves(sum: &Sum, step: &Move) -> String {
    match (&step.leaves, sum.summands()[step.summand].part()) {
        (Leaves::Form(option), _) => option.to_string(),
        (Leaves::Written(option), _) => option.clone(),
        (Leaves::Parts(all), Some(part)) if !all.is_empty() => {
            let short = Shortener::default();
            joined(
                all.iter().map(|numbers| left(part, numbers, &short)),
                " and ",
            )
        }
        _ => "nothing".to_owned(),
    }
}

/// "take 1 from nim[3], leaving 2; the sum is then worth 1/4".
fn describe(sum: &Sum, step: &Move, short: &Shortener) -> String {
    let (all, summand) = (sum.summands(), &sum.summands()[step.summand]);
    let (own, is_sum) = (summand.to_string(), all.len() > 1);
    let mut name = if is_sum {
        name(summand, short)
    } else {
        own.clone()
    };
    if all
        .iter()
        .filter(|other| other.to_string() == own)
        .nth(1)
        .is_some()
    {
        name = format!("{name} (part {})", step.summand + 1);
    }
    let words = match (&step.leaves, summand.part()) {
        (Leaves::Parts(leaves), Some(part)) => action(part, &name, is_sum, leaves, short),
        (Leaves::Form(option), _) if is_sum => {
            format!(
                "move from {name} to {}",
                shortened(option, WIDTHS[1], short)
            )
        }
        (Leaves::Form(option), _) => {
            return format!("move to {}", shortened(option, WIDTHS[1], short));
        }
        (Leaves::Written(option), _) => {
            let from = (all.len() > 1).then(|| format!("from {name} "));
            format!(
                "move {}to {}",
                from.unwrap_or_default(),
                clipped(option, WIDTHS[1], short)
            )
        }
        _ => String::new(),
    };
    // A value that would have to be shortened says nothing about the move.
    let value = step.value.as_ref().map(|it| format!("{it:.*}", WIDTHS[1]));
    match (value.filter(|it| !it.contains("...")), all.len()) {
        (None, _) => words,
        (Some(value), 1) => format!("{words}, worth {value}"),
        (Some(value), _) => format!("{words}; the sum is then {value}"),
    }
}

fn heading(out: &mut Out, sum: &Sum, short: &Shortener) -> io::Result<()> {
    let mut title = sum.to_string();
    let parts = sum.summands().iter().filter_map(Summand::part);
    for number in parts.flat_map(Part::numbers).take(MAX_PARTS_SHOWN) {
        title = title.replacen(&number.to_string(), &short.number(number), 1);
    }
    paragraph(out, &clipped(&title, MAX_TITLE_WIDTH, short))?;
    match sum.summands() {
        [only] => only.part().map_or(Ok(()), |part| board(out, part)),
        _ => Ok(()),
    }
}

pub fn write(out: &mut Out, sum: &Sum, found: &Evaluation, starts: Side) -> io::Result<()> {
    let short = Shortener::default();
    heading(out, sum, &short)?;
    match found.class() {
        Some(class) => {
            let winner = match class {
                Class::Left => "Left wins, whoever starts",
                Class::Right => "Right wins, whoever starts",
                Class::Next => "Whoever starts wins",
                Class::Previous => "Whoever starts loses",
            };
            writeln!(
                out,
                "{winner}: class {class} ({}).",
                super::plain_status(&found.known)
            )?;
        }
        None => writeln!(out, "Who wins is unknown.")?,
    }
    for side in [starts, starts.other()] {
        winning_moves(out, sum, found, side, &short)?;
    }
    writeln!(out)?;
    summands(out, sum, found, &short)?;
    if let Some(value) = &found.value {
        writeln!(out, "Value: {}", shortened(value, WIDTHS[0], &short))?;
        if !value.is_number() {
            let [left, right] =
                [Side::Left, Side::Right].map(|side| short.number(&value.stop(side)));
            let [mean, heat] = [value.mean(), value.temperature()].map(|it| short.number(&it));
            paragraph(
                out,
                &format!("Stops: {left} and {right}. Mean: {mean}. Temperature: {heat}."),
            )?;
        }
        if let Some(weight) = found.atomic_weight.as_ref().filter(|_| !value.is_number()) {
            writeln!(
                out,
                "Atomic weight: {}",
                shortened(weight, WIDTHS[0], &short)
            )?;
        }
    }
    let mut parts = sum.summands().iter().filter_map(Summand::part);
    super::write_grounds(out, &found.known, parts.any(Part::is_from_rules))?;
    footnote(out, &short)
}

pub fn footnote(out: &mut Out, short: &Shortener) -> io::Result<()> {
    match short.is_used.get() {
        true => paragraph(out, SHORTENED),
        false => Ok(()),
    }
}

fn winning_moves(
    out: &mut Out,
    sum: &Sum,
    found: &Evaluation,
    side: Side,
    short: &Shortener,
) -> io::Result<()> {
    let prospect = found.prospect(side);
    let opening = format!("{side} wins by starting");
    match (prospect.outcome, &prospect.winning_moves[..], prospect.more) {
        (Outcome::Lose, ..) if found.class().is_none() => {
            writeln!(out, "{side} loses by starting.")
        }
        (Outcome::Win, [], false) => writeln!(out, "{opening}, by having no move."),
        (Outcome::Win, [], true) => writeln!(out, "{opening}; no winning move is listed."),
        (Outcome::Win, [only], false) => {
            paragraph(out, &format!("{opening}: {}.", describe(sum, only, short)))
        }
        (Outcome::Win, moves, more) => {
            writeln!(out, "{opening}, with any of these moves:")?;
            for step in moves {
                labelled(out, "  ", &describe(sum, step, short))?;
            }
            match (more, found.known.stopped()) {
                (false, _) => Ok(()),
                (true, None) => {
                    writeln!(out, "There may be more; --moves sets how many are listed.")
                }
                (true, Some(_)) => writeln!(out, "There may be more."),
            }
        }
        _ => Ok(()),
    }
}

/// The table of what each summand is worth, if there are several and some is no plain form.
fn summands(out: &mut Out, sum: &Sum, found: &Evaluation, short: &Shortener) -> io::Result<()> {
    // What is shortened counts only if the table is shown.
    let own = Shortener::default();
    let row = |(summand, value): (&Summand, &Option<Value>)| {
        let worth = value
            .as_ref()
            .map(|value| shortened(value, WIDTHS[1], &own));
        vec![name(summand, &own), worth.unwrap_or("unknown".to_owned())]
    };
    let all = sum.summands().iter().zip(&found.summands);
    let mut rows = Vec::from_iter(all.take(MAX_PARTS_SHOWN).map(row));
    if rows.len() < 2
        || rows.iter().all(|row| row[0] == row[1])
        || found.summands.iter().all(Option::is_none)
    {
        return Ok(());
    } else if rows.len() < sum.summands().len() {
        rows.push(vec!["...".to_owned()]);
    }
    short.is_used.set(short.is_used.get() || own.is_used.get());
    rows.insert(0, vec!["part".to_owned(), "value".to_owned()]);
    columns(out, rows, "ll", "  ")?;
    writeln!(out)
}

/// Writes the argument about `sum` for a pupil.
pub fn explain(out: &mut Out, sum: &Sum, found: &Valuation) -> io::Result<()> {
    let (short, evaluation) = (Shortener::default(), &found.evaluation);
    heading(out, sum, &short)?;
    section(out, "The game", &found.opening)?;
    if !found.steps.is_empty() {
        writeln!(out, "\nFrom the end backwards")?;
    }
    for step in &found.steps {
        labelled(out, "  - ", &printable(&step.text))?;
    }
    let mut conclusion = found.conclusion.clone();
    for side in [Side::Left, Side::Right] {
        let first = evaluation.prospect(side).winning_moves.first();
        conclusion.extend(first.map(|step| {
            format!(
                "If {side} starts, this wins: {}.",
                describe(sum, step, &short)
            )
        }));
    }
    if evaluation.known.stopped().is_some() {
        conclusion.push(super::grounds(&evaluation.known));
    }
    section(
        out,
        &format!("Who wins ({})", super::plain_status(&evaluation.known)),
        &conclusion,
    )?;
    footnote(out, &short)
}
