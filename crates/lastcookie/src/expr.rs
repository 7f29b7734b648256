//! Numbers and sets as people type them.

use std::str::FromStr;

use crate::Number;
use crate::jars::Amount;
pub use crate::syntax::Parameters;
use crate::syntax::{Bindings, Checker, Dialect, parse_decimal_list, parse_list};
pub use crate::text::ParseError;

/// Reads one whole number, such as `1_000_000`, `1.5e3` or `10^100+1`, exactly.
///
/// ```
/// assert_eq!(lastcookie::expr::parse_number("3*2^10")?.to_u64(), Some(3072));
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
pub fn parse_number(text: &str) -> Result<Number, ParseError> {
    number(text, &mut Bindings::default())
}

pub(crate) fn number(text: &str, bindings: &mut Bindings) -> Result<Number, ParseError> {
    if let Ok(plain) = text.parse::<u64>() {
        return Ok(plain.into());
    }
    match parse_list(text, Dialect::List, bindings)?.as_slice() {
        [only] => Checker::for_list(text, bindings).natural(only).map(Number),
        [] => Err(ParseError::new(0..text.len(), "a number is missing")),
        [..] => Err(ParseError::about(text, 0..text.len(), "is not one number")
            .with_fix("write the number alone, without commas or spaces")),
    }
}

/// Reads numbers, ranges such as `1..15` and families such as `fibonacci(40)`, in any brackets.
///
/// The jars come as written, with repeats and zeros, and stay within the [`limits`](crate::limits).
///
/// ```
/// let jars = lastcookie::expr::parse_set("{1..3, 1e3}")?;
/// assert_eq!(jars, [1u32, 2, 3, 1000].map(lastcookie::Number::from));
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
pub fn parse_set(text: &str) -> Result<Vec<Number>, ParseError> {
    set(text, &mut Bindings::default())
}

pub(crate) fn set(text: &str, bindings: &mut Bindings) -> Result<Vec<Number>, ParseError> {
    let items = parse_list(text, Dialect::List, bindings)?;
    Checker::for_list(text, bindings).jars(&items)
}

/// Reads what [`parse_set`] does, and also decimals and fractions, exactly. A point never marks thousands.
///
/// ```
/// let jars = lastcookie::expr::parse_rational_set("1.250, 2/6, 3..4")?;
/// assert_eq!(format!("{jars:?}"), "[5/4, 1/3, 3, 4]");
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
pub fn parse_rational_set(text: &str) -> Result<Vec<Amount>, ParseError> {
    Checker::for_list(text, &mut Bindings::default()).fractions(&parse_decimal_list(text)?)
}

/// Reads one whole number, decimal or fraction, such as `6.5` or `13/2`.
///
/// ```
/// assert_eq!("6.5".parse::<lastcookie::jars::Amount>()?.to_string(), "13/2");
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
impl FromStr for Amount {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match <[Amount; 1]>::try_from(parse_rational_set(text)?) {
            Ok([only]) => Ok(only),
            // This fails too, and says that one number is wanted.
            Err(_) => parse_number(text).map(Amount::from),
        }
    }
}

/// The same as [`parse_number`].
impl FromStr for Number {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_number(text)
    }
}
