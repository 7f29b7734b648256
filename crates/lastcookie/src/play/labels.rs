//! Positions, in words.

use super::kind::{self, Kind};
use crate::Number;
use crate::games::{Part, Position};
use crate::text::abridged;
use crate::words::series;

/// A label names so many parts or jars, and counts the rest.
const MOST_NAMED: usize = 12;

/// What the labels of one game's positions must tell apart.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    /// Whether a part needs the name of its game.
    pub(super) is_mixed: bool,
    has_pass: bool,
}

impl Voice {
    pub(super) fn of(start: &Position) -> Self {
        let parts = start.parts();
        Voice {
            is_mixed: parts.iter().any(|part| part.name() != parts[0].name()),
            has_pass: !start.play.passes.is_empty(),
        }
    }

    /// "7", "(3,5)", "nim[3] + kayles[7]".
    pub(super) fn parts(self, position: &Position) -> String {
        let label = |part| self.part(part);
        match position.parts() {
            [] => "nothing".to_owned(),
            [part] => label(part),
            parts if !self.is_mixed && kind::is_one_game_on_heaps(position) => {
                format!("({})", first_few(parts.iter().map(label), ","))
            }
            parts => first_few(parts.iter().map(label), " + "),
        }
    }

    /// The same, with the passes: "7 with a pass".
    pub(super) fn position(self, position: &Position) -> String {
        let mut parts = self.parts(position);
        if position
            .parts()
            .iter()
            .all(|part| part.numbers().is_empty())
        {
            parts = "the empty position".to_owned();
        }
        match position.play.passes.len() {
            0 if self.has_pass => format!("{parts} with no pass"),
            0 => parts,
            1 => format!("{parts} with a pass"),
            passes => format!("{parts} with {passes} passes"),
        }
    }

    pub(super) fn part(self, part: &Part) -> String {
        let label = numbers(part, part.numbers());
        if !self.is_mixed {
            return label;
        }
        let is_plain = part.memory().is_empty() && !Kind::of(part).is_coded();
        let inner = label
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        let inner = inner.filter(|_| is_plain).unwrap_or(&label);
        format!("{}[{inner}]", abridged(part.name()))
    }
}

fn first_few(items: impl ExactSizeIterator<Item = String>, gap: &str) -> String {
    let others = items.len().saturating_sub(MOST_NAMED);
    let rest = (others > 0).then(|| format!(" and {others} more"));
    let shown: Vec<String> = items.take(MOST_NAMED).collect();
    shown.join(gap) + &rest.unwrap_or_default()
}

/// The rule of `part` at `numbers`: "7", "(3,5)", "17 (limit=6)", or its own description.
pub(super) fn numbers(part: &Part, numbers: &[Number]) -> String {
    if let Some(description) = part.describe(numbers) {
        return description;
    }
    let (jars, memory) = numbers.split_at(numbers.len() - part.memory().len());
    let named = part.memory().iter().zip(memory);
    let memory: Vec<String> = named.map(|(name, at)| format!("{name}={at}")).collect();
    match (jars, memory.join(", ")) {
        (_, memory) if memory.is_empty() || Kind::of(part).is_coded() => self::jars(jars),
        ([], memory) => format!("({memory})"),
        (_, memory) => format!("{} ({memory})", self::jars(jars)),
    }
}

pub(super) fn jars(jars: &[Number]) -> String {
    match jars {
        [] => "nothing".to_owned(),
        [heap] => heap.to_string(),
        _ => format!("({})", first_few(jars.iter().map(Number::to_string), ",")),
    }
}

/// What a move leaves of `part`: "2 and 4".
pub(super) fn leaves(part: &Part, leaves: &[Vec<Number>]) -> String {
    match leaves {
        [] => "nothing".to_owned(),
        [_, _, _, _, _, ..] => first_few(leaves.iter().map(|left| numbers(part, left)), ", "),
        _ => series(leaves.iter().map(|left| numbers(part, left)), "and"),
    }
}

/// What the parts of `position` are called, with a number after it.
pub(super) fn part_noun(position: &Position) -> &'static str {
    match position.parts().iter().all(kind::is_heap) {
        true => "heap",
        false => "part",
    }
}
