//! Decimal literals, such as `1_000` and `1.5e3`, read exactly.

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::Number;
use crate::limits::MAX_DIGITS;

pub(crate) enum Flaw {
    TooLong,
    NotWhole,
}

/// The value of `word`, if all of it is one literal.
pub(crate) fn whole(word: &str) -> Result<IBig, Flaw> {
    if length(word.as_bytes()) != word.len() {
        return Err(Flaw::NotWhole);
    }
    let (digits, tens) = split(word).ok_or(Flaw::TooLong)?;
    let number = Number(scaled(digits.into(), tens)?.unsigned_abs());
    match number.digits() {
        ..=MAX_DIGITS => Ok(number.0.into()),
        _ => Err(Flaw::TooLong),
    }
}

/// The length of the literal that opens `bytes`: digits, then perhaps decimals and an exponent.
pub(crate) fn length(bytes: &[u8]) -> usize {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let digits_end = |mut at: usize| {
        while is_digit(at) || (bytes.get(at) == Some(&b'_') && is_digit(at + 1)) {
            at += 1;
        }
        at
    };
    let mut end = digits_end(0);
    if bytes.get(end) == Some(&b'.') && is_digit(end + 1) {
        end = digits_end(end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if is_digit(exponent) {
            end = digits_end(exponent);
        }
    }
    end
}

/// A literal as digits and a power of ten, unless it has too many digits.
pub(crate) fn split(words: &str) -> Option<(UBig, i64)> {
    let words = words.replace('_', "");
    let (mantissa, exponent) = words.split_once(['e', 'E']).unwrap_or((&words, "0"));
    let far = if exponent.starts_with('-') {
        i64::MIN
    } else {
        i64::MAX
    };
    let exponent = exponent.parse().unwrap_or(far);
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let digits = format!("0{}{decimals}", whole.trim_start_matches('0'));
    if digits.len() > MAX_DIGITS + 1 {
        return None;
    }
    Some((
        digits.parse().ok()?,
        exponent.saturating_sub(decimals.len() as i64),
    ))
}

/// `value` times ten to the power `tens`.
pub(crate) fn scaled(value: IBig, tens: i64) -> Result<IBig, Flaw> {
    if value.is_zero() {
        return Ok(value);
    }
    let places = usize::try_from(tens.unsigned_abs()).unwrap_or(usize::MAX);
    let scale = || IBig::from(10u8).pow(places);
    if tens >= 0 {
        return match places {
            0..=MAX_DIGITS => Ok(value * scale()),
            _ => Err(Flaw::TooLong),
        };
    }
    if places <= (&value).unsigned_abs().bit_len() {
        let (quotient, remainder) = value.div_rem(scale());
        if remainder.is_zero() {
            return Ok(quotient);
        }
    }
    Err(Flaw::NotWhole)
}
