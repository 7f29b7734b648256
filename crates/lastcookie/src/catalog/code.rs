//! Take-and-break codes, such as `0.77` and `4.3F`.

use std::ops::Range;

use super::reader::{Invocation, Reader};
use crate::expr::ParseError;
use crate::games::{Code, Game, HeapRule};
use crate::limits::MAX_CODE_DIGITS;
use crate::syntax::span_of;
use crate::text::{abridged, check_limit};

/// The point of a code, which books print raised.
const POINTS: [char; 2] = ['.', '·'];

/// The code at `span`, with a digit in place of each letter that is a parameter.
fn with_parameters(reader: &mut Reader, span: &Range<usize>) -> Result<String, ParseError> {
    let text = reader.text;
    let digit = |(at, letter): (usize, char)| {
        let place = span.start + at..span.start + at + letter.len_utf8();
        let name = Some(&text[place.clone()]).filter(|_| letter.is_ascii_alphabetic());
        let Some(value) = name.and_then(|name| reader.checker.parameters.take(name)) else {
            return Ok(letter);
        };
        let digit = (value.try_into().ok()).and_then(|value| char::from_digit(value, 16));
        digit.ok_or_else(|| {
            ParseError::about(
                text,
                place,
                &format!("is {value}, which is no digit of a code"),
            )
            .with_fix("give it a value from 0 to 15")
        })
    };
    text[span.clone()].char_indices().map(digit).collect()
}

pub(super) fn octal(reader: &mut Reader, call: &Invocation) -> Result<Game, ParseError> {
    let text = reader.text;
    let span = span_of(call.arguments);
    let code = &with_parameters(reader, &span)?;
    let point = code.find(POINTS);
    let is_stray = |&(at, c): &(usize, char)| !c.is_ascii_hexdigit() && Some(at) != point;
    if let Some((at, stray)) = code.char_indices().find(is_stray) {
        let start = span.start + at;
        return Err(ParseError::about(
            text,
            start..start + stray.len_utf8(),
            "is not a digit of a code",
        )
        .with_fix("write one point, and the digits 0 to 9 and A to F, as in `octal(0.3F)`; another letter needs a value as a parameter"));
    }
    let Some((before, after)) = code.split_once(POINTS) else {
        return Err(ParseError::about(text, span, "has no point")
            .with_fix(format!("did you mean `octal(0.{})`?", abridged(code))));
    };
    let first = match before.to_uppercase().as_str() {
        "" | "0" if after.is_empty() => {
            return Err(
                ParseError::about(text, span, "needs digits after the point")
                    .with_fix("write it as in `octal(0.77)`"),
            );
        }
        "" | "0" => 0,
        "4" => 4,
        "8" => 8,
        "C" => 12,
        _ => {
            let place = span.start..span.start + before.len();
            return Err(ParseError::about(text, place, "cannot stand before the point").with_fix(
                "write 0, or for a move that takes nothing 4 (split in two), 8 (in three) or C (either)",
            ));
        }
    };
    check_limit(
        text,
        &span,
        after.len(),
        MAX_CODE_DIGITS,
        "digits after the point",
    )?;
    let after = if after.is_empty() { "0" } else { after };
    let later = after.chars().filter_map(|digit| digit.to_digit(16));
    let digits = [first].into_iter().chain(later).map(|digit| digit as u8);
    let name = format!("octal({first:X}.{})", after.to_uppercase());
    let (digits, unequal) = (digits.collect(), false);
    Ok(match reader.tells_zero_from_none {
        true => Game::new(&name, Code { digits, unequal }),
        false => Game::new(&name, HeapRule::take_and_break(digits, unequal)),
    })
}
