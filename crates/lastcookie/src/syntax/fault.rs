//! Why an expression has no value.

use std::fmt;
use std::ops::Range;

use crate::limits::{MAX_DIGITS, MAX_VALUE_SIZE};
use crate::text::ParseError;

/// It displays as what the expression does: "divides by zero".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    DivisionByZero,
    NegativeExponent,
    NegativeShift,
    /// A root, a Fibonacci number or the divisors of a negative number.
    NegativeArgument,
    ValuationOfZero,
    EmptySequence,
    MixedRoots,
    NoSuchIndex,
    ZeroStep,
    NoBase,
    /// A member has more or fewer members than there are names for them.
    WrongLength,
    /// A move leaves a cell above or to the left of (0, 0), where boards are not shifted.
    OffTheBoard,
    /// A game that is no number stands where only a number will do.
    NoNumber,
    /// A fraction such as 1/3 meets a game that is no number.
    NotDyadic,
    /// A list is past the limit on its size.
    TooLong,
    /// It is past a limit of size.
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) span: Range<usize>,
    pub(crate) cause: Cause,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cause::DivisionByZero => "divides by zero",
            Cause::NegativeExponent => "has a negative exponent",
            Cause::NegativeShift => "shifts by a negative count",
            Cause::NegativeArgument => "is not defined for a negative number",
            Cause::ValuationOfZero => "is not defined for 0",
            Cause::EmptySequence => "has no numbers to choose from",
            Cause::MixedRoots => "mixes two different square roots",
            Cause::NoSuchIndex => "has an index that is out of range",
            Cause::ZeroStep => "has a step of 0",
            Cause::NoBase => "needs a base of 2 or more",
            Cause::WrongLength => "has a member that does not fill the names after `for`",
            Cause::OffTheBoard => "puts a cell in a negative row or column, which rules that depend on where the board lies cannot do,",
            Cause::NoNumber => "needs a number, and has a game that is none",
            Cause::NotDyadic => "mixes a game with a fraction whose denominator is no power of 2",
            Cause::TooLong => return write!(f, "has more than {MAX_VALUE_SIZE} members in all"),
            Cause::TooLarge => "overflows",
        })
    }
}

impl Fault {
    pub(crate) fn into_error(self, text: &str) -> ParseError {
        match self.cause {
            Cause::TooLarge => {
                let why =
                    format!("its numbers are too large, and none may pass {MAX_DIGITS} digits");
                ParseError::refused(text, self.span, why)
            }
            Cause::TooLong => {
                let why = format!("a list may have {MAX_VALUE_SIZE} members, with all of theirs");
                ParseError::refused(text, self.span, why)
            }
            cause => ParseError::about(text, self.span, &cause.to_string()),
        }
    }
}
