//! Parts and moves, in words.

use lastcookie::Number;
use lastcookie::games::{Content, Evaluation, Move, Part, Position};

use crate::render::printable;
use crate::render::prose::{Shortener, series};

const MAX_NAME_WIDTH: usize = 40;

/// A part as it displays, but with a long name or number shortened.
pub fn part_name(part: &Part, short: &Shortener) -> String {
    let (name, shown) = (short.name(part.name(), MAX_NAME_WIDTH), part.to_string());
    let is_code = part.describe(part.numbers()).is_some();
    if is_code || part.numbers().is_empty() || !part.memory().is_empty() {
        return name + &printable(&shown[part.name().len()..]);
    }
    format!("{name}[{}]", numbers(part.numbers(), short).join(","))
}

/// The contents of a part, for a cell of a table: "[3,5]".
pub fn contents(all: &[Content]) -> String {
    let spell = |content: &Content| match content {
        Content::Number(number) => number.to_string(),
        Content::Text(text) => format!("\"{text}\""),
        Content::List(members) => contents(members),
        _ => String::new(),
    };
    format!("[{}]", Vec::from_iter(all.iter().map(spell)).join(","))
}

fn numbers(numbers: &[Number], short: &Shortener) -> Vec<String> {
    numbers.iter().map(|number| short.number(number)).collect()
}

/// What a move in `part` leaves: "24", "(3,5)" or "(17, limit=6)".
pub fn left(part: &Part, left: &[Number], short: &Shortener) -> String {
    let (jars, memory) = left.split_at(left.len().saturating_sub(part.memory().len()));
    let mut words = numbers(jars, short).join(",");
    for (name, number) in part.memory().iter().zip(memory) {
        words += &format!(
            "{}{name}={number}",
            if words.is_empty() { "" } else { ", " }
        );
    }
    match part.describe(left) {
        Some(description) => printable(&description).into_owned(),
        None if jars.len() == 1 && memory.is_empty() => words,
        None => format!("({words})"),
    }
}

/// "take 1 from kayles[7], leaving 2 and 4".
pub fn describe(
    position: &Position,
    evaluation: &Evaluation,
    step: &Move,
    short: &Shortener,
) -> String {
    let Some((index, part)) = step
        .part
        .and_then(|at| Some((at, position.parts().get(at)?)))
    else {
        return "pass".to_owned();
    };
    let is_sum = position.parts().len() > 1;
    let mut name = part_name(part, short);
    let is_alike = |other: &&Part| other.numbers() == part.numbers() && other.name() == part.name();
    if position.parts().iter().filter(is_alike).nth(1).is_some() {
        name = format!("{name} (part {})", index + 1);
    }
    let action = action(part, &name, is_sum, &step.leaves, short);
    let xor = || {
        let own = evaluation.nim_heaps.as_ref()?.get(index)?.to_u64()?;
        let total = evaluation.grundy.as_ref()?.to_u64()?;
        Some(format!(", now worth {} (= {own} xor {total})", own ^ total))
    };
    action + &xor().filter(|_| is_sum).unwrap_or_default()
}

/// The move that leaves the parts `after` in the place of `part`, whose `name` is said if it is in a sum.
pub fn action(
    part: &Part,
    name: &str,
    is_sum: bool,
    after: &[Vec<Number>],
    short: &Shortener,
) -> String {
    let spell = |numbers: &Vec<Number>| match &numbers[..] {
        [] => "the empty position".to_owned(),
        _ => left(part, numbers, short),
    };
    let leaves = Vec::from_iter(after.iter().map(spell));
    let leaves = if leaves.is_empty() {
        "nothing".to_owned()
    } else {
        series(&leaves)
    };
    let place = |word: &str| {
        if is_sum {
            format!(" {word} {name}")
        } else {
            String::new()
        }
    };
    let taking = match (part.numbers(), after) {
        (numbers, _) if part.describe(numbers).is_some() => None,
        ([heap, memory @ ..], all) if memory.len() == part.memory().len() => {
            let mut heaps = all
                .iter()
                .flat_map(|left| &left[..left.len() - memory.len()]);
            match heaps.try_fold(heap.clone(), |rest, heap| rest.checked_sub(heap)) {
                Some(taken) if taken != Number::default() => Some(format!(
                    "take {}{}, leaving {leaves}",
                    short.number(&taken),
                    place("from")
                )),
                Some(_) if all.len() > 1 => Some(format!("split {name} into {leaves}")),
                _ => None,
            }
        }
        (_, [after]) if !part.is_from_rules() => part
            .describe_take(after, |amount| short.number(amount))
            .map(|takes| format!("take {takes}{}, leaving {leaves}", place("of"))),
        _ => None,
    };
    taking.unwrap_or_else(|| format!("move{} to {leaves}", place("from")))
}
