//! A move that is typed as amounts to take.

use super::instructions;
use super::tokens::{Token, number, tokens};
use crate::Number;
use crate::budget::Meter;
use crate::games::{Part, Position, Typed};
use crate::play::kind::{self, Kind};
use crate::play::moves::Action;
use crate::play::{PlayError, illegal, judge, labels};
use crate::text::abridged;

/// The index of the one that `word` numbers, among `count` of `noun`.
pub(super) fn index_of(word: &str, count: usize, noun: &str) -> Result<usize, PlayError> {
    match word.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ if count == 1 => illegal(format!("There is only one {noun}.")),
        _ => illegal(format!(
            "There is no {noun} `{}`: they are numbered 1 to {count}.",
            abridged(word)
        )),
    }
}

/// "2", "2 from heap 3", "2 from both", "1 from jar 1 and 2 from jars 2 and 3 of part 2".
pub(super) fn read(position: &Position, text: &str, meter: &Meter) -> Result<Action, PlayError> {
    const FILLERS: &[&str] = &[
        "", "and", "the", "each", "of", "heap", "heaps", "jar", "jars", "row", "token", "tokens",
        "cookie", "cookies",
    ];
    let (parts, text) = (position.parts(), text.to_lowercase());
    let (text, within) = match text.rsplit_once(" of part ") {
        Some((text, index)) => (text, Some(index_of(index.trim(), parts.len(), "part")?)),
        None => (&text[..], None),
    };
    let mut clauses = text.split(" from ").map(|clause| {
        let words = clause
            .split([' ', ',', '\t'])
            .filter(|word| !FILLERS.contains(word) && *word != "part");
        words.collect::<Vec<&str>>()
    });
    let mut amount = match &tokens(&clauses.next().unwrap_or_default().join(" "))?[..] {
        [Token::Number(amount)] => amount.clone(),
        _ => return illegal("Say how many to take, as one number."),
    };
    let clauses: Vec<Vec<&str>> = clauses.collect();
    let within = within.or((parts.len() == 1).then_some(0));
    // The places are the jars of one part, or else the parts.
    let (held, noun): (Vec<Number>, _) = match within {
        Some(index)
            if parts[index].rule.shape().any_heaps || Kind::of(&parts[index]).is_coded() =>
        {
            return illegal(instructions(position, meter));
        }
        Some(index) if kind::is_heap(&parts[index]) => (parts[index].jars().to_vec(), "heap"),
        Some(index) => (parts[index].jars().to_vec(), "jar"),
        None => {
            let heap = |part: &Part| part.jars().first().filter(|_| kind::is_heap(part)).cloned();
            (
                parts
                    .iter()
                    .map(|part| heap(part).unwrap_or_default())
                    .collect(),
                labels::part_noun(position),
            )
        }
    };
    let mut takes: Vec<(usize, Number)> = Vec::new();
    if clauses.is_empty() {
        let mut filled = (0..held.len()).filter(|&at| held.len() == 1 || !held[at].0.is_zero());
        match (filled.next(), filled.next()) {
            (Some(only), None) => takes.push((only, amount.clone())),
            _ => {
                return illegal(format!(
                    "Say where from, as in `take {amount} from {noun} 1`."
                ));
            }
        }
    }
    for (index, words) in clauses.iter().enumerate() {
        // The amount of the next clause ends this one.
        let (places, next) = words.split_at(
            words
                .len()
                .saturating_sub(usize::from(index + 1 < clauses.len())),
        );
        for word in places {
            let range = match *word {
                "both" | "all" | "every" => 0..held.len(),
                _ => index_of(word, held.len(), noun).map(|at| at..at + 1)?,
            };
            takes.extend(
                range
                    .map(|at| (at, amount.clone()))
                    .take(held.len() + 1 - takes.len().min(held.len())),
            );
        }
        amount = next.first().map_or(Ok(amount), |word| number(word))?;
    }
    let index = match (within, &takes[..]) {
        (_, []) => {
            return illegal(format!(
                "Say where from, as in `take {amount} from {noun} 1`."
            ));
        }
        (Some(index), _) => index,
        (None, [(index, _)]) if kind::is_heap(&parts[*index]) => *index,
        (None, [_]) => return illegal(instructions(position, meter)),
        (None, _) => return illegal(format!("A move is made in just one {noun}.")),
    };
    let mut left = held.clone();
    for (at, amount) in &takes {
        let name = match held.len() {
            1 => "The heap".to_owned(),
            _ => format!("{}{} {}", noun[..1].to_uppercase(), &noun[1..], at + 1),
        };
        left[*at] = match left[*at].checked_sub(amount) {
            _ if left[*at] != held[*at] => return illegal(format!("{name} is named twice.")),
            Some(rest) => rest,
            None if held[*at].0.is_zero() => return illegal(format!("{name} is empty.")),
            None => {
                return illegal(format!(
                    "{name} holds only {}, so you cannot take {amount}.",
                    held[*at]
                ));
            }
        };
    }
    let jars = if within.is_some() {
        left
    } else {
        vec![left.swap_remove(index)]
    };
    let wish = vec![Typed {
        jars,
        memory: Vec::new(),
    }];
    Ok(Action::Leave(
        index,
        judge::leaving(&parts[index], wish, meter)?,
    ))
}
