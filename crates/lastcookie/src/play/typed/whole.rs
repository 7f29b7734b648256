//! A move that is typed as the whole position to leave.

use super::tokens::{Token, pieces};
use crate::Number;
use crate::budget::Meter;
use crate::games::{Part, Position};
use crate::play::moves::Action;
use crate::play::{PlayError, illegal, judge, kind, labels, phrases};
use crate::words::{counted, series};

/// Finds the one part that `tokens` change, and judges that change.
pub(super) fn read(
    position: &Position,
    tokens: &[Token],
    meter: &Meter,
) -> Result<Action, PlayError> {
    let parts = position.parts();
    let typed: Vec<Number> = tokens.iter().filter_map(Token::number).cloned().collect();
    let mut starts: Vec<usize> = (0..tokens.len())
        .filter(|&at| tokens[at].number().is_some())
        .collect();
    starts.push(tokens.len());
    let may_have_memory = parts.iter().any(|part| !part.memory().is_empty())
        && tokens
            .iter()
            .all(|token| !matches!(token, Token::Named(..)));
    let mut refusal = None;
    let mut judged = |index: usize, middle: &[Token], has_memory| {
        let part = &parts[index];
        let leaves =
            pieces(part, middle, has_memory).and_then(|wish| judge::leaving(part, wish, meter));
        match leaves {
            Err(PlayError::Illegal(why)) => {
                refusal.get_or_insert(why);
                None
            }
            other => Some(other.map(|leaves| Action::Leave(index, leaves))),
        }
    };
    for has_memory in [false, true]
        .into_iter()
        .take(1 + usize::from(may_have_memory))
    {
        let shown = if has_memory {
            Part::numbers
        } else {
            Part::jars
        };
        let now: Vec<&Number> = parts.iter().flat_map(shown).collect();
        let same_start = now
            .iter()
            .zip(&typed)
            .take_while(|(old, new)| **old == *new)
            .count();
        let pairs = now.iter().rev().zip(typed.iter().rev());
        let same_end = pairs.take_while(|(old, new)| **old == *new).count();
        let mut before = 0;
        for (index, part) in parts.iter().enumerate() {
            meter.check()?;
            let after = now.len() - before - shown(part).len();
            let count = typed.len().checked_sub(before + after);
            let count = count.filter(|&count| fits(part, count, shown(part).len()));
            if let Some(count) = count.filter(|_| before <= same_start && after <= same_end) {
                let first = if before == 0 { 0 } else { starts[before] };
                if let Some(found) =
                    judged(index, &tokens[first..starts[before + count]], has_memory)
                {
                    return found;
                }
            }
            before += shown(part).len();
        }
    }
    let now: Vec<Number> = parts.iter().flat_map(Part::jars).cloned().collect();
    // Once heaps split, they may be typed in any order, with or without the empty ones.
    let is_loose = typed.len() != now.len() || now.contains(&Number::default());
    let splits = parts.iter().all(|part| part.rule.shape().splits);
    if kind::is_one_game_on_heaps(position) && splits && is_loose {
        let new: Vec<Token> = phrases::without(&typed, &now)
            .into_iter()
            .map(Token::Number)
            .collect();
        if let [gone] = &phrases::without(&now, &typed)[..]
            && let Some(index) = now.iter().position(|heap| heap == gone)
            && let Some(found) = judged(index, &new, false)
        {
            return found;
        }
    }
    illegal(refusal.unwrap_or_else(|| misfit(position, &now, &typed)))
}

/// Whether so many numbers can stand in the place of `part`, which shows `width` of them.
fn fits(part: &Part, count: usize, width: usize) -> bool {
    let shape = part.rule.shape();
    let may_vary = shape.splits && count.is_multiple_of(width.max(1));
    shape.any_heaps || count == width || may_vary
}

/// Why `typed` is not the position `now` with one part changed.
fn misfit(position: &Position, now: &[Number], typed: &[Number]) -> String {
    let (parts, noun) = (position.parts(), labels::part_noun(position));
    let may_vary = |part: &Part| part.rule.shape().splits || part.rule.shape().any_heaps;
    if typed.len() != now.len() && !parts.iter().any(may_vary) {
        let (needed, given) = (counted(now.len(), "number"), typed.len());
        return format!(
            "The position to leave has {needed}, not {given}. It is now {}.",
            labels::jars(now)
        );
    }
    let owners = (1..)
        .zip(parts)
        .flat_map(|(index, part)| part.jars().iter().map(move |_| index));
    let changes = owners
        .zip(now.iter().zip(typed))
        .filter(|(_, (old, new))| old != new);
    let mut changed: Vec<usize> = changes.map(|(index, _)| index).collect();
    changed.dedup();
    match changed.len() {
        2..=6 if typed.len() == now.len() => {
            format!(
                "That changes {noun}s {}, but a move is made in just one.",
                series(changed, "and")
            )
        }
        _ => format!(
            "A move changes just one {noun}, so the others must stay as they are in {}.",
            labels::jars(now)
        ),
    }
}
