//! A sum as Nim heaps in binary, and the move that evens the columns.

use std::collections::BTreeSet;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Strategy;
use super::reason::Grounds;
use crate::Number;
use crate::budget::Meter;
use crate::games::{Part, Position, Status};
use crate::play::kind::{self, is_nim};
use crate::play::labels::Voice;
use crate::play::moves::{self, Action};
use crate::play::{labels, opponent, phrases};
use crate::text::abridged;
use crate::words::{counted, series};

const MOST_ROWS: usize = 12;
/// Of larger Nim heaps, only the last so many digits are shown.
const MOST_DIGITS: usize = 40;
/// So many parts have their worth explained, if they have no more than so many moves.
const MOST_EXPLAINED: usize = 4;
const MOST_MOVES: usize = 200;
const MOST_NAMED: usize = 10;
const CHECKS: u64 = 20_000;
pub(super) const PIECES: &str = "Where a move splits a heap, write the worths of the pieces in binary: together they are worth the number with a 1 in each odd column.";

/// The Nim heaps of a sum, in binary.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// Sentences that go above the table.
    pub before: Vec<String>,
    /// One for each part. In a long sum, the last stands for all the rest.
    pub rows: Vec<Row>,
    /// Their xor, which has a 1 under each odd column.
    pub total: Row,
    /// Sentences that go below it.
    pub after: Vec<String>,
}

/// One line of [`Columns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What it stands for.
    pub label: String,
    /// The Nim heap that this equals.
    pub nim_heap: Number,
    /// That in binary, as wide as in every other row. Past 40 digits it is `...` and the last 40.
    pub binary: String,
}

/// "heap 1", "heap 2: 7", "part 1: wythoff[3,5]".
fn name(position: &Position, index: usize, voice: Voice) -> String {
    let (part, noun) = (&position.parts()[index], labels::part_noun(position));
    match is_nim(part) && !voice.is_mixed {
        true => format!("{noun} {}", index + 1),
        false => format!("{noun} {}: {}", index + 1, abridged(&voice.part(part))),
    }
}

pub(super) fn of(
    position: &Position,
    voice: Voice,
    own: &Grounds,
    meter: &Meter,
) -> Option<Columns> {
    let parts = position.parts();
    let heaps = own.nim_heaps.as_ref().filter(|_| parts.len() > 1)?;
    let xor = |heaps: &[Number]| heaps.iter().fold(UBig::ZERO, |xor, heap| xor ^ &heap.0);
    let digits = heaps.iter().map(|heap| heap.0.bit_len()).max()?.max(1);
    let binary = |heap: &UBig| {
        let last = (0..digits.min(MOST_DIGITS))
            .rev()
            .map(|bit| if heap.bit(bit) { '1' } else { '0' });
        format!(
            "{}{}",
            if digits > MOST_DIGITS { "..." } else { "" },
            last.collect::<String>()
        )
    };
    let row = |label: String, heap: UBig| Row {
        label,
        binary: binary(&heap),
        nim_heap: Number(heap),
    };
    let shown = if parts.len() > MOST_ROWS {
        MOST_ROWS - 1
    } else {
        parts.len()
    };
    let of_part = |index| row(name(position, index, voice), heaps[index].0.clone());
    let mut rows: Vec<Row> = (0..shown).map(of_part).collect();
    if shown < parts.len() {
        rows.push(row(
            format!("the other {}", parts.len() - shown),
            xor(&heaps[shown..]),
        ));
    }

    let total = xor(heaps);
    let mut after = vec![odd_columns(&total)];
    if let Some(action @ Action::Leave(index, leaves)) = &own.action {
        let (old, words) = (&heaps[*index].0, phrases::of(position, action).words);
        let new = old ^ &total;
        let change = match (is_nim(&parts[*index]), leaves.len()) {
            (true, _) => format!("That leaves {new} there"),
            (_, 1) => format!("What is left there is worth {new}"),
            _ => format!("What is left there is worth {new} together"),
        };
        after.push(format!(
            "To even them all, {words}. {change}, so its row changes from {} to {}.",
            binary(old),
            binary(&new)
        ));
    }
    Some(Columns {
        before: introduction(position, heaps, voice, meter),
        rows,
        total: row("odd columns".to_owned(), total),
        after,
    })
}

/// Why the columns decide, and how to play by them.
pub(super) fn strategy(position: &Position) -> Strategy {
    let noun = labels::part_noun(position);
    let (changes, reaches) = match position.parts().iter().all(is_nim) {
        true => ("", "The row gets smaller, so a move can do that."),
        false => (
            ", since no move keeps the worth the same",
            "The row gets smaller, and every smaller worth is one move away.",
        ),
    };
    Strategy {
        status: Status::Proved,
        pattern: vec![
            "A position is losing exactly when every column has an even number of 1s.".to_owned(),
            format!(
                "From such a position every move makes some column odd: it changes one {noun}'s row and no other{changes}. \
                 From any other position some move makes them all even. And when no move is left, every column is even."
            ),
        ],
        plan: vec![
            "Always leave every column even.".to_owned(),
            format!(
                "To find the move, pick a row with a 1 in the leftmost odd column, and flip its digits in all the odd columns. {reaches}"
            ),
        ],
    }
}

/// What the worth of a `noun` is.
pub(super) fn worth(noun: &str) -> String {
    format!(
        "Each {noun} plays like one heap of Nim, the game in which a move takes any amount. Call the size of that Nim heap its worth. \
         It is the least number, from 0 up, that is not the worth of a position one move away."
    )
}

fn odd_columns(total: &UBig) -> String {
    let odd: Vec<usize> = (0..total.bit_len())
        .rev()
        .filter(|&bit| total.bit(bit))
        .collect();
    let worths = || series(odd.iter().map(|&bit| UBig::ONE << bit), "and");
    match odd.len() {
        0 => "Every column has an even number of 1s.".to_owned(),
        count if count > MOST_NAMED || odd[0] >= MOST_DIGITS => {
            format!(
                "There is an odd number of 1s in {}.",
                counted(count, "column")
            )
        }
        1 => format!("The column for {} has an odd number of 1s.", worths()),
        _ => format!("The columns for {} have an odd number of 1s.", worths()),
    }
}

fn introduction(position: &Position, heaps: &[Number], voice: Voice, meter: &Meter) -> Vec<String> {
    let parts = position.parts();
    if parts.iter().all(is_nim) {
        return vec!["For larger positions there is a shortcut. Write the heaps in binary, one under another, and count the 1s in each column.".to_owned()];
    }
    let noun = labels::part_noun(position);
    let mut all = vec![format!(
        "For larger positions there is a shortcut. {}",
        worth(noun)
    )];
    all.extend(
        parts
            .iter()
            .any(|part| part.rule.shape().splits)
            .then(|| PIECES.to_owned()),
    );
    let budget = opponent::brief(meter, CHECKS);
    let (meter, mut told) = (&budget.start(), BTreeSet::new());
    let others = parts.iter().zip(heaps).filter(|(part, _)| !is_nim(part));
    let others = others.filter(|(part, _)| told.insert(voice.part(part)));
    all.extend(others.take(MOST_EXPLAINED).filter_map(|(part, heap)| {
        let worths = worths_of_options(part, position, meter)?;
        let subject = match kind::is_heap(part) && !voice.is_mixed {
            true => format!("a heap of {}", voice.part(part)),
            false => voice.part(part),
        };
        Some(match worths.len() {
            0 => format!("There is no move from {subject}, so it is worth 0."),
            _ => format!(
                "From {subject}, the moves leave positions worth {}. The least number missing is {heap}, so that is its worth.",
                series(worths, "or")
            ),
        })
    }));
    all.push(
        "Write the worths in binary, one under another, and count the 1s in each column."
            .to_owned(),
    );
    all
}

/// The Nim heaps of what the moves in `part` of `sum` leave there, unless they are many.
fn worths_of_options(part: &Part, sum: &Position, meter: &Meter) -> Option<BTreeSet<Number>> {
    let alone = Position::new(vec![part.clone()], sum.play.clone()).ok()?;
    let (actions, more) = moves::listed(&alone, (MOST_MOVES, MOST_MOVES), meter).ok()?;
    let worth = |action: &Action| {
        opponent::evaluated(&action.after(&alone).ok()?, 0, meter)
            .ok()?
            .grundy
    };
    (!more).then_some(())?;
    let worths: BTreeSet<Number> = actions.iter().map(worth).collect::<Option<_>>()?;
    (worths.len() <= MOST_NAMED).then_some(worths)
}
