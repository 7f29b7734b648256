//! The answer to each take in a subtraction game, derived from its losing heaps and checked on them.

use crate::games::LosingHeaps;
use crate::words::series;

/// A table with more answers than this is no help.
const MOST_ANSWERS: usize = 24;
/// So many answers that add up alike are spelled out too.
const MOST_SPELLED: usize = 4;
/// Larger sets and amounts are not looked at.
const MOST_AMOUNTS: usize = 100;
const LARGEST_AMOUNT: u64 = 2_000;

/// For each losing remainder, each take and its answer.
type Table = Vec<Vec<(usize, usize)>>;

/// Sentences on how to answer, for a player who has left a losing heap.
pub(super) fn sentences(amounts: &[u64], losing: &LosingHeaps) -> Vec<String> {
    let is_small =
        amounts.len() <= MOST_AMOUNTS && amounts.iter().all(|&take| take <= LARGEST_AMOUNT);
    let amounts: Vec<usize> = amounts.iter().map(|&take| take as usize).collect();
    let Some((table, holds_from)) = is_small.then(|| derive(&amounts, losing)).flatten() else {
        return Vec::new();
    };
    let pairs = |row: &[(usize, usize)]| {
        series(
            row.iter()
                .map(|(take, reply)| format!("{take} with {reply}")),
            "and",
        )
    };
    let round = table[0][0].0 + table[0][0].1;
    let mut all = if table
        .iter()
        .flatten()
        .all(|(take, reply)| take + reply == round)
    {
        vec![match amounts.len() {
            ..=MOST_SPELLED => format!(
                "Answer {}, so that the two takes add up to {round}.",
                pairs(&table[0])
            ),
            _ => format!("Answer each take so that the two add up to {round}."),
        }]
    } else if table.iter().all(|row| *row == table[0]) && amounts.len() <= MOST_ANSWERS {
        vec![format!("Answer {}.", pairs(&table[0]))]
    } else if table.len() * amounts.len() <= MOST_ANSWERS {
        let firsts = (0..table.len()).filter(|&index| !table[..index].contains(&table[index]));
        let spell = |first: usize| {
            let rows = losing.remainders.iter().zip(&table);
            let alike = rows
                .filter(|(_, row)| **row == table[first])
                .map(|(left, _)| left);
            format!(
                "When you have left remainder {}, answer {}.",
                series(alike, "or"),
                pairs(&table[first])
            )
        };
        firsts.map(spell).collect()
    } else {
        return Vec::new();
    };
    if holds_from > 0 {
        all.push(format!(
            "These answers hold while you leave {holds_from} or more. Below that, go by the list of losing heaps."
        ));
    }
    all
}

/// The answers, and the heap from which every one of them is right.
fn derive(amounts: &[usize], losing: &LosingHeaps) -> Option<(Table, usize)> {
    let (period, largest) = (losing.period, *amounts.last()?);
    // From here on two takes fit, and end where the remainder decides; so one more period settles all heaps.
    let settled = losing.start() + 2 * largest;
    // The heap past the last at which `reply` does not answer `take`. A heap with no move needs no answer.
    let fails_below = |remainder: usize, take: usize, reply: usize| {
        let heaps = (remainder..settled + period).step_by(period).rev();
        let mut met = heaps.filter(|&heap| losing.has(heap) && heap >= take + amounts[0]);
        let is_wrong = |heap: &usize| {
            heap.checked_sub(take + reply)
                .is_none_or(|left| !losing.has(left))
        };
        met.find(is_wrong).map_or(0, |heap| heap + 1)
    };
    let is_stray = |heap: &&usize| losing.has(**heap) && **heap >= 2 * amounts[0];
    let mut holds_from = losing
        .exceptions
        .iter()
        .rfind(is_stray)
        .map_or(0, |heap| heap + 1);
    let mut table = Vec::new();
    for &remainder in &losing.remainders {
        let mut row = Vec::new();
        for &take in amounts {
            // Among equally good answers, one that keeps the remainder is the easiest to remember.
            let rank = |&reply: &usize| {
                (
                    fails_below(remainder, take, reply),
                    (take + reply) % period != 0,
                    reply,
                )
            };
            let (from, _, reply) = amounts
                .iter()
                .map(rank)
                .min()
                .filter(|best| best.0 <= settled)?;
            holds_from = holds_from.max(from);
            row.push((take, reply));
        }
        table.push(row);
    }
    (!table.is_empty()).then_some((table, holds_from))
}
