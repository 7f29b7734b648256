//! Reads a typed move.

mod named;
mod take;
mod tokens;
mod whole;

use self::tokens::{Token, number, pieces, tokens};
use super::kind::{self, Kind};
use super::moves::{self, Action, Leaves};
use super::{PlayError, illegal, judge, labels, phrases};
use crate::Number;
use crate::budget::Meter;
use crate::games::{Part, Position};
use crate::text::abridged;

/// So many moves are compared with a text that may be the words for one.
const MOST_COMPARED: usize = 2_000;
/// The example of how to type is one of so many moves.
const EXAMPLES: usize = 4;

/// What `leaves` is typed as, with all its memory.
pub(super) fn leaves(part: &Part, leaves: &Leaves) -> String {
    let piece = |numbers: &Vec<Number>| {
        let (jars, memory) = numbers.split_at(numbers.len() - part.memory().len());
        let named = part.memory().iter().zip(memory);
        let named = named.map(|(name, value)| format!("{name}={value}"));
        let words: Vec<String> = jars.iter().map(Number::to_string).chain(named).collect();
        words.join(" ")
    };
    let pieces: Vec<String> = leaves.iter().map(piece).collect();
    let gap = if kind::is_heap(part) { " " } else { " | " };
    format!("leave {}", pieces.join(gap)).trim_end().to_owned()
}

/// A text that [`read`] takes for `action` and no other.
pub(super) fn spelled(position: &Position, action: &Action) -> String {
    match (action, position.parts()) {
        (Action::Pass(_), _) => phrases::of(position, action).words,
        (Action::Leave(_, left), [part]) => leaves(part, left),
        (Action::Leave(index, left), parts) => {
            format!("part {}: {}", index + 1, leaves(&parts[*index], left))
        }
    }
}

pub(super) fn instructions(position: &Position, meter: &Meter) -> String {
    // A split makes the better example, since it shows more.
    let (some, _) = moves::listed(position, (EXAMPLES, EXAMPLES), meter).unwrap_or_default();
    let is_split =
        |action: &&Action| matches!(action, Action::Leave(_, leaves) if leaves.len() > 1);
    let first = some.iter().find(is_split).or(some.first()).cloned();
    let mut text = match (position.parts(), first) {
        _ if kind::is_lone_heap(position) && Kind::of(&position.parts()[0]).only_takes() => {
            "Type how many to take.".to_owned()
        }
        _ if kind::is_lone_heap(position) => {
            "Type how many to take, or `leave` and the heap to leave.".to_owned()
        }
        ([part], _) if Kind::of(part).is_coded() => match Kind::of(part) {
            Kind::Graph(_) => "Type the vertex to move to.",
            Kind::Geodetic(_) => "Type the vertex to select.",
            _ => "Type the two numbers to trade.",
        }
        .to_owned(),
        (parts, Some(action @ Action::Leave(..))) => {
            let words = phrases::of(position, &action).words;
            let after = action.after(position).ok();
            let jars = after.iter().flat_map(Position::parts).flat_map(Part::jars);
            let jars = jars.map(Number::to_string).collect::<Vec<_>>().join(" ");
            let is_coded = parts.iter().any(|part| Kind::of(part).is_coded());
            match jars.len() {
                1..=40 if !is_coded && words.starts_with("move") => {
                    format!("Type the position to leave, such as `{jars}`.")
                }
                1..=40 if !is_coded => {
                    format!("Type the position to leave: `{jars}` means \"{words}\".")
                }
                _ if words.len() <= 60 => {
                    format!("Type the position to leave, or a move in words, such as `{words}`.")
                }
                _ => "Type the position to leave.".to_owned(),
            }
        }
        _ => "Type the position to leave.".to_owned(),
    };
    if !position.play.passes.is_empty() {
        text += " To pass, type `pass`.";
    }
    text
}

/// The rest of `text` if it starts with one of `words`, in any case.
fn after<'t>(words: &[&str], text: &'t str) -> Option<&'t str> {
    words.iter().find_map(|word| {
        let (head, rest) = text.split_at_checked(word.len())?;
        let is_whole = !rest.starts_with(char::is_alphabetic);
        (is_whole && head.eq_ignore_ascii_case(word)).then(|| rest.trim_start())
    })
}

pub(super) fn read(position: &Position, text: &str, meter: &Meter) -> Result<Action, PlayError> {
    let text = text.trim();
    match by_form(position, text, meter) {
        Err(PlayError::Illegal(why)) if text.starts_with(char::is_alphabetic) => {
            let (actions, _) = moves::listed(position, (MOST_COMPARED, MOST_COMPARED), meter)?;
            let is_meant = |action: &Action| {
                phrases::of(position, action)
                    .words
                    .eq_ignore_ascii_case(text)
            };
            let mut meant = actions.into_iter().filter(is_meant);
            match (meant.next(), meant.next()) {
                (Some(action), None) => Ok(action),
                _ => illegal(why),
            }
        }
        found => found,
    }
}

fn by_form(position: &Position, text: &str, meter: &Meter) -> Result<Action, PlayError> {
    let parts = position.parts();
    if text.is_empty() {
        return illegal(instructions(position, meter));
    } else if let Some(which) = after(&["pass"], text).filter(|rest| rest.len() < 2) {
        return pass(position, which, meter)
            .or_else(|error| by_name(parts, text, meter).unwrap_or(Err(error)));
    }
    let place = after(&["heap", "part", "row"], text).and_then(|rest| rest.split_once(':'));
    if let Some((index, rest)) = place {
        let index = take::index_of(index.trim(), parts.len(), labels::part_noun(position))?;
        let (part, rest) = (&parts[index], rest.trim());
        let leaves = match (after(&["leave"], rest), named::read(part, rest, meter)) {
            (None, Some(named)) => named,
            (left, _) => judge::leaving(
                part,
                pieces(part, &tokens(left.unwrap_or(rest))?, false)?,
                meter,
            ),
        };
        return Ok(Action::Leave(index, leaves?));
    } else if let Some(rest) = after(&["leave"], text) {
        return whole::read(position, &tokens(rest)?, meter);
    }
    let bare = after(&["move to", "go to", "select", "trade", "to"], text).unwrap_or(text);
    let vertex = after(&["vertex"], bare).unwrap_or(bare);
    if let Some(found) = [text, vertex]
        .into_iter()
        .find_map(|name| by_name(parts, name, meter))
    {
        return found;
    } else if let Some(rest) = after(&["take", "remove"], text) {
        return take::read(position, rest, meter);
    } else if let Some(rest) = after(&["add", "put"], text).filter(|_| kind::is_lone_heap(position))
    {
        let heap = Number(&parts[0].jars()[0].0 + number(rest)?.0);
        return whole::read(position, &[Token::Number(heap)], meter);
    }
    let is_graph = |part: &Part| matches!(Kind::of(part), Kind::Graph(_) | Kind::Geodetic(_));
    match (tokens(vertex), parts) {
        (Ok(tokens), [part]) if !is_graph(part) || !part.jars().is_empty() => match &tokens[..] {
            [Token::Number(_)] if kind::is_lone_heap(position) && bare == text => {
                take::read(position, text, meter)
            }
            [] => illegal(instructions(position, meter)),
            [_, Token::Number(_), ..]
                if kind::is_lone_heap(position) && part.memory().is_empty() =>
            {
                illegal(format!(
                    "The heap cannot be split. {}",
                    instructions(position, meter)
                ))
            }
            _ => whole::read(position, &tokens, meter),
        },
        (_, [part]) if is_graph(part) => {
            let offer = judge::offer(part, meter)?;
            illegal(format!(
                "The graph has no vertex `{}`. {offer}",
                abridged(vertex)
            ))
        }
        (Ok(tokens), _) if !tokens.is_empty() => whole::read(position, &tokens, meter),
        (Ok(_), _) => illegal(instructions(position, meter)),
        (Err(error), _) => illegal(format!("{error} {}", instructions(position, meter))),
    }
}

/// The first part in which `name` is a legal move; or else why it is none where it means something.
fn by_name(parts: &[Part], name: &str, meter: &Meter) -> Option<Result<Action, PlayError>> {
    // In a sum, numbers are the position to leave.
    if parts.len() > 1 && parts.iter().any(|part| !part.jars().is_empty()) && tokens(name).is_ok() {
        return None;
    }
    let mut refusal = None;
    for (index, part) in parts.iter().enumerate() {
        match named::read(part, name, meter) {
            Some(Ok(leaves)) => return Some(Ok(Action::Leave(index, leaves))),
            Some(Err(error)) => refusal = refusal.or(Some(Err(error))),
            None => {}
        }
    }
    refusal
}

fn pass(position: &Position, which: &str, meter: &Meter) -> Result<Action, PlayError> {
    let mut passes = moves::passes(position, meter)?.into_iter();
    let is_meant =
        |action: &Action| which.is_empty() || phrases::of(position, action).words.ends_with(which);
    match (passes.find(is_meant), position.play.passes.len()) {
        (Some(action), _) => Ok(action),
        (None, 0) => illegal("There is no pass to use, so you must move."),
        (None, _) => illegal("That pass cannot be used here."),
    }
}
