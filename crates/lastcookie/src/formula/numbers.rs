//! Numbers as a formula spells them.

use std::ops::Range;

use dashu_int::IBig;

use crate::limits::MAX_DIGITS;
use crate::text::literal::{self, Flaw};
use crate::text::{ParseError, abridged};

pub(super) fn too_long(text: &str, span: Range<usize>) -> ParseError {
    ParseError::refused(text, span, format!("the limit is {MAX_DIGITS} digits"))
}

pub(super) fn literal(text: &str, span: Range<usize>) -> Result<IBig, ParseError> {
    let word = &text[span.clone()];
    if word.len() > 2 * MAX_DIGITS {
        return Err(too_long(text, span));
    }
    let has_radix = matches!(word.get(..2), Some("0x" | "0b" | "0o"));
    if has_radix && let Ok((value, _)) = IBig::from_str_with_radix_prefix(word) {
        return Ok(value);
    }
    let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
    match literal::whole(word) {
        Ok(value) => Ok(value),
        Err(Flaw::TooLong) => Err(too_long(text, span)),
        Err(_) if name.starts_with(char::is_alphabetic) => {
            let digits = abridged(&word[..word.len() - name.len()]);
            Err(ParseError::about(text, span, "has no operator in it")
                .with_fix(format!("write `{digits}*{}`", abridged(name))))
        }
        Err(_) => Err(ParseError::about(text, span, "is not a whole number")
            .with_fix("write a fraction as in `3 * n // 2`")),
    }
}
