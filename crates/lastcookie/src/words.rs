//! Small pieces of English.

use std::fmt::Display;

use crate::Number;

/// "1", "1 and 2", "1, 2 and 3", with any word for "and".
pub(crate) fn series(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "1 token", "2 tokens".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `words` with a capital.
pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// `words` with a capital and a full stop.
pub(crate) fn sentence(words: &str) -> String {
    capitalised(words) + "."
}

/// Ascending `numbers`, with four or more in a row as "1 to 9".
pub(crate) fn spans(numbers: impl IntoIterator<Item = u64>) -> Vec<String> {
    let numbers: Vec<u64> = numbers.into_iter().collect();
    let spell = |run: &[u64]| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u64::to_string).collect(),
    };
    numbers
        .chunk_by(|a, b| a + 1 == *b)
        .flat_map(spell)
        .collect()
}

/// "3 from both jars" or "1 from jar 1 and 2 from jar 2", if something is taken and nothing added.
pub(crate) fn taken(
    before: &[Number],
    after: &[Number],
    spell: impl Fn(&Number) -> String,
) -> Option<String> {
    let takes = takes(before, after)?;
    let phrase = |(amount, jars): &(Number, Vec<usize>)| {
        let amount = spell(amount);
        match (jars.len(), before.len()) {
            (1, 1) => amount,
            (1, _) => format!("{amount} from jar {}", jars[0]),
            (2, 2) => format!("{amount} from both jars"),
            (some, all) if some == all => format!("{amount} from every jar"),
            _ => format!("{amount} from jars {}", series(jars, "and")),
        }
    };
    (!takes.is_empty()).then(|| series(takes.iter().map(phrase), "and"))
}

/// Each amount that a move takes, with its jars counted from 1; none if it adds to a jar.
fn takes(before: &[Number], after: &[Number]) -> Option<Vec<(Number, Vec<usize>)>> {
    let mut takes: Vec<(Number, Vec<usize>)> = Vec::new();
    for (jar, (before, after)) in (1..).zip(before.iter().zip(after)) {
        let amount = before.checked_sub(after)?;
        match takes.iter_mut().find(|take| take.0 == amount) {
            Some(take) => take.1.push(jar),
            None if amount.0.is_zero() => {}
            None => takes.push((amount, vec![jar])),
        }
    }
    Some(takes)
}
