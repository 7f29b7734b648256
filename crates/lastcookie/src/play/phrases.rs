//! Moves, in words.

use dashu_int::UBig;

use super::kind::{self, Kind};
use super::labels;
use super::moves::{Action, Leaves};
use crate::Number;
use crate::games::bitboard::members;
use crate::games::{Kayles, Part, Pass, Position};
use crate::words::{self, series};

/// A move in words, such as "take 2 from heap 1".
pub(super) struct Phrase {
    pub(super) verb: Verb,
    /// What follows the verb: "2 from heap 1".
    pub(super) object: String,
    /// Whether the words name the whole position that the move leaves.
    pub(super) is_complete: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Take,
    Add,
    Split,
    Merge,
    Select,
    Trade,
    Pass,
    /// A move that has no words of its own, and is told by what it leaves.
    MoveTo,
    /// The same, in one part of a sum.
    MoveIn,
}

impl Verb {
    pub(super) fn words(self) -> &'static str {
        match self {
            Verb::Take => "take",
            Verb::Add => "add",
            Verb::Split => "split",
            Verb::Merge => "merge",
            Verb::Select => "select",
            Verb::Trade => "trade",
            Verb::Pass => "pass",
            Verb::MoveTo => "move to",
            Verb::MoveIn => "move in",
        }
    }
}

impl Phrase {
    pub(super) fn words(&self) -> String {
        let gap = if self.object.is_empty() { "" } else { " " };
        [self.verb.words(), gap, &self.object].concat()
    }
}

pub(super) fn of(position: &Position, action: &Action) -> Phrase {
    let phrase = |verb, object, is_complete| Phrase {
        verb,
        object,
        is_complete,
    };
    let (index, leaves) = match action {
        Action::Leave(index, leaves) => (*index, leaves),
        Action::Pass(row) => return phrase(Verb::Pass, pass_number(position, *row), true),
    };
    let (part, is_alone) = (&position.parts()[index], position.parts().len() == 1);
    let name = (!is_alone).then(|| format!("{} {}", labels::part_noun(position), index + 1));
    let place = |word| {
        name.iter()
            .map(|name| format!(" {word} {name}"))
            .collect::<String>()
    };
    let left = labels::leaves(part, leaves);
    let found = match (Kind::of(part), &leaves[..]) {
        (Kind::Geodetic(rule), [after]) => {
            let added = &after[0].0 ^ &part.numbers()[0].0;
            let vertex = added.trailing_zeros().and_then(|bit| rule.names.get(bit));
            vertex.map(|vertex| (Verb::Select, format!("{vertex}{}", place("in"))))
        }
        (Kind::Zeckendorf(terms), [after]) => Some((
            Verb::Trade,
            trade(terms, part.numbers(), after) + &place("in"),
        )),
        (Kind::Kayles(rule), _) => {
            (selections(part, rule).find(|found| found.1 == *leaves)).map(|(chosen, _)| {
                (
                    Verb::Select,
                    series(rule.spell(chosen), "and") + &place("in"),
                )
            })
        }
        _ if kind::is_heap(part) => {
            let heap = &part.numbers()[0];
            let rest = Number(leaves.iter().map(|left| &left[0].0).sum::<UBig>());
            match (heap.checked_sub(&rest), leaves.len()) {
                (Some(taken), 2..) if taken.0.is_zero() => {
                    let whole = name.clone().unwrap_or_else(|| heap.to_string());
                    return phrase(Verb::Split, format!("{whole} into {left}"), is_alone);
                }
                (Some(taken), 2..) => {
                    let object = format!("{taken}{} and split the rest into {left}", place("from"));
                    return phrase(Verb::Take, object, is_alone);
                }
                (Some(taken), _) if taken.0.is_zero() => None,
                (Some(taken), _) => Some((Verb::Take, format!("{taken}{}", place("from")))),
                (None, 1) => Some((Verb::Add, (&rest.0 - &heap.0).to_string() + &place("to"))),
                (None, _) => None,
            }
        }
        (_, [after]) if part.rule.shape().any_heaps && part.rule.shape().form.is_none() => {
            among_heaps(part.numbers(), after).map(|(verb, object)| (verb, object + &place("in")))
        }
        (kind, [after]) if kind.only_takes() => {
            taken(part.jars(), after).map(|takes| (Verb::Take, takes + &place("of")))
        }
        _ => None,
    };
    match (found, name) {
        (Some((verb, object)), _) => phrase(verb, object, false),
        (None, None) => phrase(Verb::MoveTo, left, true),
        (None, Some(name)) => phrase(Verb::MoveIn, format!("{name} to {left}"), false),
    }
}

/// Each move of Kayles on a graph: the vertices that are selected, and what that leaves of `part`.
pub(super) fn selections<'a>(
    part: &Part,
    rule: &'a Kayles,
) -> impl Iterator<Item = (u128, Leaves)> + use<'a> {
    let set = (part.numbers().iter().filter_map(Number::to_u64))
        .fold(0u128, |set, vertex| set | 1 << vertex);
    let numbers = |component| members(component).map(Number::from).collect();
    let legal = rule
        .moves
        .iter()
        .filter(move |[needed, _]| set & needed == *needed);
    legal.map(move |&[chosen, gone]| (chosen, rule.leaves(set, gone).map(numbers).collect()))
}

/// The number of the pass that leaves this `row` of passes. It is empty if the passes are all alike.
fn pass_number(position: &Position, row: usize) -> String {
    let passes = &position.play.passes;
    if passes.contains(&Pass::Free) && passes.contains(&Pass::Strict) {
        (row.trailing_ones() + 1).to_string()
    } else {
        String::new()
    }
}

/// The multiset `these` less the multiset `those`, without zeros.
pub(super) fn without(these: &[Number], those: &[Number]) -> Vec<Number> {
    let mut spare: Vec<&Number> = those.iter().collect();
    spare.sort_unstable();
    let is_kept = |number: &&Number| {
        let matched = spare.binary_search(number).map(|at| spare.remove(at));
        matched.is_err() && !number.0.is_zero()
    };
    these.iter().filter(is_kept).cloned().collect()
}

/// A move in a part that is any number of heaps.
fn among_heaps(before: &[Number], after: &[Number]) -> Option<(Verb, String)> {
    let (gone, new) = (without(before, after), without(after, before));
    let total = |heaps: &[Number]| heaps.iter().map(|heap| &heap.0).sum::<UBig>();
    let taken = Number(total(&gone)).checked_sub(&Number(total(&new)))?;
    Some(match (&gone[..], &new[..], taken.0.is_zero()) {
        ([heap], [] | [_], false) => (Verb::Take, format!("{taken} from a heap of {heap}")),
        ([_, _, ..], [_], true) => (Verb::Merge, series(gone, "and")),
        ([heap], [_, _, ..], true) => (Verb::Split, format!("{heap} into {}", series(new, "and"))),
        _ => return None,
    })
}

/// In a Zeckendorf game a position counts each of its `terms`. These are the numbers, with
/// repeats, of which `these` counts have more than `those`.
pub(super) fn surplus(terms: &[u64], these: &[Number], those: &[Number]) -> Vec<u64> {
    let extra = |(&term, (this, that)): (&u64, (&Number, &Number))| {
        let count = this.checked_sub(that).and_then(|count| count.to_u64());
        std::iter::repeat_n(term, count.unwrap_or(0) as usize)
    };
    let counts = these.iter().zip(those);
    terms.iter().zip(counts).flat_map(extra).collect()
}

fn trade(terms: &[u64], before: &[Number], after: &[Number]) -> String {
    let [given, got] = [surplus(terms, before, after), surplus(terms, after, before)];
    format!("{} for {}", series(given, "and"), series(got, "and"))
}

/// What a move takes from the jars, with every amount in full.
pub(super) fn taken(before: &[Number], after: &[Number]) -> Option<String> {
    words::taken(before, after, Number::to_string)
}
