//! Moves, in words.

use dashu_int::UBig;

use super::kind::{self, Kind};
use super::labels;
use super::moves::Action;
use crate::Number;
use crate::games::{Pass, Position, Zeckendorf};
use crate::words::{self, series};

pub(super) struct Phrase {
    pub(super) words: String,
    /// Whether the words say all that stands in the moved part's place, and how many parts that is.
    tells: Option<usize>,
}

impl Phrase {
    /// The words, and the `label` of the position of so many `parts` that is left, unless they say it.
    pub(super) fn leaving(&self, label: &str, parts: usize) -> String {
        match self.tells == Some(parts) {
            true => self.words.clone(),
            false => format!("{}, leaving {label}", self.words),
        }
    }
}

pub(super) fn of(position: &Position, action: &Action) -> Phrase {
    let (index, leaves) = match action {
        Action::Leave(index, leaves) => (*index, leaves),
        Action::Pass(row) => {
            return Phrase {
                words: pass(position, *row),
                tells: Some(position.parts().len()),
            };
        }
    };
    let part = &position.parts()[index];
    let name = (position.parts().len() > 1)
        .then(|| format!("{} {}", labels::part_noun(position), index + 1));
    let place = |word: &str| {
        name.as_ref()
            .map_or(String::new(), |name| format!(" {word} {name}"))
    };
    let left = labels::leaves(part, leaves);
    let telling = |words| Phrase {
        words,
        tells: Some(leaves.len()),
    };
    let words = match (Kind::of(part), &leaves[..]) {
        (Kind::Geodetic(rule), [after]) => {
            let added = &after[0].0 ^ &part.numbers()[0].0;
            let vertex = added.trailing_zeros().and_then(|bit| rule.names.get(bit));
            vertex.map(|vertex| format!("select {vertex}{}", place("in")))
        }
        (Kind::Zeckendorf, [after]) => Some(trade(part.numbers(), after) + &place("in")),
        _ if kind::is_heap(part) => {
            let heap = &part.numbers()[0];
            let rest = Number(leaves.iter().map(|left| &left[0].0).sum::<UBig>());
            match (heap.checked_sub(&rest), leaves.len()) {
                (Some(taken), 2..) if taken.0.is_zero() => {
                    let whole = name.clone().unwrap_or_else(|| heap.to_string());
                    return telling(format!("split {whole} into {left}"));
                }
                (Some(taken), 2..) => {
                    let from = place("from");
                    return telling(format!("take {taken}{from} and split the rest into {left}"));
                }
                (Some(taken), _) if taken.0.is_zero() => None,
                (Some(taken), _) => Some(format!("take {taken}{}", place("from"))),
                (None, 1) => Some(format!("add {}{}", &rest.0 - &heap.0, place("to"))),
                (None, _) => None,
            }
        }
        (_, [after]) if part.rule.shape().any_heaps => {
            among_heaps(part.numbers(), after).map(|words| words + &place("in"))
        }
        (kind, [after]) if kind.only_takes() => {
            taken(part.jars(), after).map(|takes| format!("take {takes}{}", place("of")))
        }
        _ => None,
    };
    match words {
        Some(words) => Phrase { words, tells: None },
        None => telling(format!("move{} to {left}", place("in"))),
    }
}

/// "pass", with its number where the passes differ.
fn pass(position: &Position, row: usize) -> String {
    let passes = &position.play.passes;
    match passes.contains(&Pass::Free) && passes.contains(&Pass::Strict) {
        true => format!("pass {}", row.trailing_ones() + 1),
        false => "pass".to_owned(),
    }
}

/// The members of `these` that `those` do not match, one for one.
pub(super) fn without(these: &[Number], those: &[Number]) -> Vec<Number> {
    let mut spare: Vec<&Number> = those.iter().collect();
    spare.sort_unstable();
    let is_kept = |number: &&Number| {
        let matched = spare.binary_search(number).map(|at| spare.remove(at));
        matched.is_err() && !number.0.is_zero()
    };
    these.iter().filter(is_kept).cloned().collect()
}

fn among_heaps(before: &[Number], after: &[Number]) -> Option<String> {
    let (gone, new) = (without(before, after), without(after, before));
    let total = |heaps: &[Number]| heaps.iter().map(|heap| &heap.0).sum::<UBig>();
    let taken = Number(total(&gone)).checked_sub(&Number(total(&new)))?;
    match (&gone[..], &new[..], taken.0.is_zero()) {
        ([heap], [] | [_], false) => Some(format!("take {taken} from a heap of {heap}")),
        ([_, _, ..], [_], true) => Some(format!("merge {}", series(gone, "and"))),
        ([heap], [_, _, ..], true) => Some(format!("split {heap} into {}", series(new, "and"))),
        _ => None,
    }
}

/// The terms that `these` counts have more of than `those`.
pub(super) fn surplus(these: &[Number], those: &[Number]) -> Vec<u64> {
    let extra = |(&term, (this, that)): (&u64, (&Number, &Number))| {
        let count = this.checked_sub(that).and_then(|count| count.to_u64());
        std::iter::repeat_n(term, count.unwrap_or(0) as usize)
    };
    let counts = these.iter().zip(those);
    Zeckendorf::TERMS
        .iter()
        .zip(counts)
        .flat_map(extra)
        .collect()
}

fn trade(before: &[Number], after: &[Number]) -> String {
    let [given, got] = [surplus(before, after), surplus(after, before)];
    format!("trade {} for {}", series(given, "and"), series(got, "and"))
}

/// What a move takes from the jars, with every amount in full.
pub(super) fn taken(before: &[Number], after: &[Number]) -> Option<String> {
    words::taken(before, after, Number::to_string)
}
