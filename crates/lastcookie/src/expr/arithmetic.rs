//! The exact value of a tree, refusing a number that is too long before computing it.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::parser::{Expr, Node};
use super::{ParseError, families};
use crate::Number;
use crate::jars::ProblemError;
use crate::limits::MAX_DIGITS;
use crate::text::literal::{self, Flaw};

/// Steps on the way may be a little longer than a result, so that `10^10000-1` works.
const MAX_BITS: usize = MAX_DIGITS * 4;

/// The value of `expr`, which must be whole, not negative, and within the limit on digits.
pub(crate) fn natural(text: &str, expr: &Expr) -> Result<UBig, ParseError> {
    let value = UBig::try_from(integer(text, expr)?).map_err(|_| {
        ParseError::about(text, expr.span.clone(), "is negative")
            .with_fix("write a whole number, zero or more")
    })?;
    let number = Number(value);
    if number.digits() > MAX_DIGITS {
        return Err(too_long(text, expr));
    }
    Ok(number.0)
}

/// The value of `expr`, which must be whole.
pub(crate) fn integer(text: &str, expr: &Expr) -> Result<IBig, ParseError> {
    let complain = |complaint| ParseError::about(text, expr.span.clone(), complaint);
    match &expr.node {
        Node::Literal => match text[expr.span.clone()].parse::<u64>() {
            Ok(plain) => Ok(plain.into()),
            Err(_) => product(text, expr, std::slice::from_ref(expr)),
        },
        Node::Value(value) => Ok(value.clone()),
        Node::Product(factors) => product(text, expr, factors),
        Node::Negative(operand) => Ok(-integer(text, operand)?),
        Node::Sum(terms) if is_dashed(text, terms) => Err(complain(
            "is ambiguous: the dash may mean a range, or minus",
        )
        .with_fix("write a range as in `1..15`, or the number itself")),
        Node::Sum(terms) => terms.iter().map(|term| integer(text, term)).sum(),
        Node::Power(parts) => power(text, expr, &parts[0], &parts[1]),
        Node::List(items) if items.len() == 1 => integer(text, &items[0]),
        Node::List(_) | Node::Range(_) | Node::OpenRange(_) | Node::Formula(_) => {
            Err(complain("is a set, where one number is needed"))
        }
        Node::Indexed(_) | Node::Verbatim | Node::Path | Node::Named(_) => {
            Err(complain("is not a number"))
        }
        Node::Call(call) => {
            families::named(text, &call.0)?;
            Err(complain("is a set, where one number is needed"))
        }
        Node::Name => Err(families::bare_name(text, expr)),
    }
}

/// Whether `terms` are plain digits with dashes between, as ranges and dates are often written.
fn is_dashed(text: &str, terms: &[Expr]) -> bool {
    let is_plain = |expr: &Expr| text[expr.span.clone()].bytes().all(|b| b.is_ascii_digit());
    let is_subtracted = |term: &Expr| matches!(&term.node, Node::Negative(n) if is_plain(n));
    is_plain(&terms[0]) && terms[1..].iter().all(is_subtracted)
}

/// Multiplies `factors`, which may have decimals as long as the product is whole: `1.5*10^3`.
fn product(text: &str, whole: &Expr, factors: &[Expr]) -> Result<IBig, ParseError> {
    let mut value = IBig::ONE;
    let mut tens = 0i64;
    for factor in factors {
        if let Node::Literal = factor.node {
            let (digits, exponent) =
                literal::split(&text[factor.span.clone()]).ok_or_else(|| too_long(text, whole))?;
            value *= digits;
            tens = tens.saturating_add(exponent);
        } else {
            value *= integer(text, factor)?;
        }
        if bits(&value) > MAX_BITS {
            return Err(too_long(text, whole));
        }
    }
    literal::scaled(value, tens).map_err(|flaw| match flaw {
        Flaw::TooLong => too_long(text, whole),
        Flaw::NotWhole => fractional(text, whole),
    })
}

fn power(text: &str, whole: &Expr, base: &Expr, exponent: &Expr) -> Result<IBig, ParseError> {
    let base = integer(text, base)?;
    let exponent = UBig::try_from(integer(text, exponent)?).map_err(|_| fractional(text, whole))?;
    if bits(&base) <= 1 && !exponent.is_zero() {
        // The powers of 0, 1 and -1 depend on parity alone.
        return Ok(base.pow(2 - usize::from(exponent.bit(0))));
    }
    // This underestimates by half at most, so what is computed is small in any case.
    let least_bits = |exponent: usize| exponent.saturating_mul(bits(&base).saturating_sub(1));
    usize::try_from(&exponent)
        .ok()
        .filter(|&exponent| least_bits(exponent) <= MAX_BITS)
        .map(|exponent| base.pow(exponent))
        .filter(|value| bits(value) <= MAX_BITS)
        .ok_or_else(|| too_long(text, whole))
}

fn bits(value: &IBig) -> usize {
    value.unsigned_abs().bit_len()
}

fn too_long(text: &str, expr: &Expr) -> ParseError {
    ParseError::refused(text, expr.span.clone(), ProblemError::NumberTooLong)
}

fn fractional(text: &str, expr: &Expr) -> ParseError {
    ParseError::about(text, expr.span.clone(), "is not a whole number")
        .with_fix("jars and heaps hold whole numbers")
}
