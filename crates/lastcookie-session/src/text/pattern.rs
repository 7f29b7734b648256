//! The pattern in a game's values or outcomes, in words.

use std::io::{self, Write};

use lastcookie::games::{Conjecture, Game, Mark, Of, Pattern, PatternQuery, Period, Status};

use crate::Out;
use crate::render::printable;
use crate::render::prose::{joined, labelled, paragraph};

/// Text leaves out a longer run of entries; a table of values shows those better.
const MAX_ENTRIES_SHOWN: usize = 200;

/// How many numbers run in the table that `query` asks about.
fn dimensions(game: &Game, query: &PatternQuery) -> usize {
    match &query.at {
        Some(slice) => slice.letters().len(),
        None => game.variables(query.heaps).len(),
    }
}

/// "Period 5, from heap 0 on (proved)".
pub fn headline(game: &Game, query: &PatternQuery, pattern: &Pattern) -> String {
    let place = |number: u64| match (dimensions(game, query), &query.at) {
        (1, Some(slice)) => format!("{} = {number}", slice.letters()[0]),
        (1, None) => format!("heap {number}"),
        _ => number.to_string(),
    };
    let mut status = super::plain_status(&pattern.known).to_owned();
    if let (false, Some(last)) = (pattern.known.status() == Status::Proved, pattern.checked_to) {
        status += &format!("; checked to {}", place(last));
    }
    let Some(found) = &pattern.period else {
        return match (&pattern.guess, dimensions(game, query)) {
            (Some(guess), _) => format!("{} ({status})", guess.trim_end_matches('.')),
            (None, 1) => format!("No period found ({status})"),
            (None, _) => format!("No formula found ({status})"),
        };
    };
    let length = match found.saltus {
        0 => format!("Period {}", found.period),
        saltus => format!("Arithmetic period {} with saltus {saltus}", found.period),
    };
    format!("{length}, from {} on ({status})", place(found.preperiod))
}

pub fn write(
    out: &mut Out,
    game: &Game,
    query: &PatternQuery,
    pattern: &Pattern,
) -> io::Result<()> {
    let table = match (&query.at, query.heaps) {
        (Some(slice), _) => format!("{game} at ({slice})"),
        (None, heaps) if heaps > game.jars() => format!("{game} on {heaps} heaps"),
        _ => game.to_string(),
    };
    let kind = pattern.conjecture.as_ref().map(Conjecture::kind);
    let is_about_losing = match pattern.of {
        Of::Values => kind.is_some_and(|kind| kind != "expression"),
        _ => dimensions(game, query) > 1 || kind.is_some(),
    };
    let title = match pattern.of {
        _ if game.is_partizan() => format!("Classes of {table}"),
        _ if is_about_losing => {
            format!("Losing positions of {table}")
        }
        Of::Outcomes => format!("Outcomes of {table} (W the first player wins, L loses)"),
        _ => format!("{}s of {table}", super::value_name(game.is_misere())),
    };
    writeln!(out, "{}", printable(&title))?;
    paragraph(out, &headline(game, query, pattern))?;
    if let Some(found) = &pattern.period {
        entries(out, pattern.of, found)?;
    }
    writeln!(out)?;
    if let Some(sentence) = pattern.losing_heaps().filter(|_| query.at.is_none()) {
        paragraph(out, &sentence)?;
    }
    super::write_grounds(out, &pattern.known, game.source().is_some())?;
    // On one line, however long, so that it can be copied.
    match pattern.formula.as_ref().filter(|_| pattern.proof.is_none()) {
        Some(formula) => writeln!(out, "\nAs a claim for `check`:\n  {formula}"),
        None => Ok(()),
    }
}

/// The entries before the period and in it, if they are few enough to read.
fn entries(out: &mut Out, of: Of, found: &Period) -> io::Result<()> {
    let opening = found
        .opening
        .as_deref()
        .filter(|all| all.len() <= MAX_ENTRIES_SHOWN);
    let halves = opening.and_then(|all| all.split_at_checked(found.preperiod as usize));
    let Some((before, cycle)) = halves else {
        return Ok(());
    };
    let spell = |mark: &Mark| match (of, mark) {
        (Of::Outcomes, Mark::Value(0)) => "L".to_owned(),
        (Of::Outcomes, Mark::Value(_)) => "W".to_owned(),
        (_, Mark::Value(value)) => value.to_string(),
        (_, Mark::Class(class)) => class.to_string(),
        (_, Mark::Draw) => "D".to_owned(),
        _ => "-".to_owned(),
    };
    writeln!(out)?;
    for (label, run) in [("  at first:  ", before), ("  repeating: ", cycle)] {
        labelled(out, label, &joined(run.iter().map(spell), " "))?;
    }
    if matches!(cycle, [Mark::Class(_), ..]) {
        labelled(out, "  ", super::partizan::KEY)?;
    }
    for (mark, meaning) in [(Mark::Draw, "a draw"), (Mark::Illegal, "no legal position")] {
        if before.contains(&mark) || cycle.contains(&mark) {
            writeln!(out, "  where {} is {meaning}", spell(&mark))?;
        }
    }
    match found.saltus {
        0 => Ok(()),
        saltus => writeln!(out, "  with {saltus} added each time round"),
    }
}
