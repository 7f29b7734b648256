//! Refuses digits that read both as one number with thousands separators and as something else.

use super::ParseError;
use super::lexer::{Gap, Kind, Token};
use crate::text::abridged;

/// What stands, alone, between two numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Glue {
    Comma,
    NarrowSpace,
    Space,
}

/// Fails on the first ambiguous digits among `tokens`.
pub(super) fn check(text: &str, tokens: &[Token]) -> Result<(), ParseError> {
    let mut first = 0;
    while first < tokens.len() {
        if tokens[first].kind != Kind::Number {
            first += 1;
            continue;
        }
        // A run is as many numbers as follow one another with the same glue.
        let run_glue = glued(tokens, first).map(|(glue, _)| glue);
        let words = |index: usize| &text[tokens[index].span.clone()];
        let mut last = first;
        let mut grouped = is_leading_group(words(first));
        let mut padded = false;
        while let Some((glue, next)) = glued(tokens, last).filter(|step| Some(step.0) == run_glue) {
            check_point(text, tokens, last)?;
            let group = words(next).split('.').next().unwrap_or_default();
            let is_group = group.len() == 3 && is_digits(group);
            // Nobody writes the jar 50 as 050, unless the jars before it are padded too.
            padded |= words(last).len() == 3 && words(last).starts_with('0');
            if is_group && group.starts_with('0') && !padded && words(last).len() <= 3 {
                let start = if grouped { first } else { last };
                return Err(ambiguous(
                    text,
                    tokens,
                    start,
                    groups_end(text, tokens, next, glue),
                ));
            }
            grouped &= is_group;
            last = next;
        }
        check_point(text, tokens, last)?;
        match run_glue {
            Some(glue) if grouped && stands_out(text, tokens, first, last, glue) => {
                return Err(ambiguous(text, tokens, first, last));
            }
            // The last number of one run may open the next, as the 2 of `7 2,500` does.
            Some(_) => first = last,
            None => first += 1,
        }
    }
    Ok(())
}

/// The glue after the number at `index`, and the index of the number that it joins on.
fn glued(tokens: &[Token], index: usize) -> Option<(Glue, usize)> {
    match (tokens[index + 1].kind, tokens[index + 1].gap) {
        (Kind::Number, Gap::Narrow) => Some((Glue::NarrowSpace, index + 1)),
        (Kind::Number, Gap::Space) => Some((Glue::Space, index + 1)),
        (Kind::Comma, Gap::None) => {
            let next = &tokens[index + 2];
            (next.kind == Kind::Number && next.gap == Gap::None).then_some((Glue::Comma, index + 2))
        }
        _ => None,
    }
}

fn groups_end(text: &str, tokens: &[Token], mut last: usize, glue: Glue) -> usize {
    while let Some((next_glue, next)) = glued(tokens, last)
        && next_glue == glue
        && text[tokens[next].span.clone()].len() == 3
    {
        last = next;
    }
    last
}

/// Whether a run shaped like thousands is set off from its neighbours as one number would be.
fn stands_out(text: &str, tokens: &[Token], first: usize, last: usize, glue: Glue) -> bool {
    let before = first.checked_sub(1).map(|index| tokens[index].kind);
    let after = tokens[last + 1].kind;
    let is_separator = |kind| matches!(kind, Kind::Comma | Kind::Semicolon);
    let opens_list = matches!(before, None | Some(Kind::Open(_)));
    let closes_list = matches!(after, Kind::End | Kind::Close(_));
    match glue {
        Glue::Space => {
            // In `1,2 300` the 2 is taken already.
            let spaced = tokens[first].gap != Gap::None || opens_list;
            spaced && (before.is_some_and(is_separator) || is_separator(after))
                || before == Some(Kind::Semicolon)
        }
        Glue::NarrowSpace => {
            !(opens_list && closes_list && text[tokens[first].span.clone()].len() == 3)
        }
        Glue::Comma => {
            // More bare commas, as empty cells leave, still make one list.
            let bare_before = before == Some(Kind::Comma) && tokens[first].gap == Gap::None;
            let bare_after = after == Kind::Comma && {
                let next = &tokens[last + 2];
                next.gap == Gap::None || matches!(next.kind, Kind::End | Kind::Close(_))
            };
            !((opens_list || bare_before) && (closes_list || bare_after))
        }
    }
}

/// `1.000` is a thousand in half the world. As the start of `1.250*10^3` it is clear.
fn check_point(text: &str, tokens: &[Token], index: usize) -> Result<(), ParseError> {
    let span = tokens[index].span.clone();
    match text[span.clone()].split_once('.') {
        Some((whole, decimals))
            if is_leading_group(whole)
                && decimals.len() == 3
                && is_digits(decimals)
                && tokens[index + 1].kind != Kind::Times =>
        {
            let complaint = "is ambiguous: the point may mark thousands or a fraction";
            Err(ParseError::about(text, span, complaint).with_fix(format!(
                "write a whole number with no point, such as `{whole}{decimals}` or `{whole}`"
            )))
        }
        _ => Ok(()),
    }
}

fn is_digits(words: &str) -> bool {
    words.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_leading_group(words: &str) -> bool {
    words.len() <= 3 && !words.starts_with('0') && is_digits(words)
}

fn ambiguous(text: &str, tokens: &[Token], first: usize, last: usize) -> ParseError {
    let groups = || {
        let numbers = tokens[first..=last]
            .iter()
            .filter(|token| token.kind == Kind::Number);
        numbers.map(|token| &text[token.span.clone()])
    };
    let unpadded = |group| match str::trim_start_matches(group, '0') {
        "" => "0",
        digits => digits,
    };
    let one = abridged(&groups().collect::<String>());
    let several = abridged(&groups().map(unpadded).collect::<Vec<_>>().join(", "));
    let span = tokens[first].span.start..tokens[last].span.end;
    let complaint = "is ambiguous: it may be one number with thousands separators, or several";
    ParseError::about(text, span, complaint).with_fix(format!(
        "write `{one}` for one number, or `{several}` for several"
    ))
}
