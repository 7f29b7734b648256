//! Expands a tree into jars, stopping at the limits.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::arithmetic::natural;
use super::parser::{Expr, Node};
use super::{ParseError, families};
use crate::Number;
use crate::jars::ProblemError;
use crate::limits::{MAX_DIGITS, MAX_JARS, MAX_SET_DIGITS};
use crate::text::abridged;

/// The jars that `items` stand for, in the order written.
pub(crate) fn jars(text: &str, items: &[Expr]) -> Result<Vec<Number>, ParseError> {
    let mut set = Set {
        text,
        jars: Vec::new(),
        digits: 0,
    };
    items.iter().try_for_each(|item| set.add(item))?;
    Ok(set.jars)
}

struct Set<'a> {
    text: &'a str,
    jars: Vec<Number>,
    digits: usize,
}

impl Set<'_> {
    fn add(&mut self, expr: &Expr) -> Result<(), ParseError> {
        let text = self.text;
        match &expr.node {
            Node::List(items) => items.iter().try_for_each(|item| self.add(item)),
            Node::Range(ends) => {
                let (first, last) = (natural(text, &ends[0])?, natural(text, &ends[1])?);
                if first > last {
                    let [from, to] = [1, 0].map(|end| abridged(&text[ends[end].span.clone()]));
                    return Err(ParseError::about(text, expr.span.clone(), "runs backwards")
                        .with_fix(format!("write `{from}..{to}`")));
                }
                let count = self.room_for(expr, &(last - &first + 1u8))?;
                self.extend(expr, (0..count).map(|offset| &first + offset))
            }
            Node::OpenRange(_) => Err(ParseError::about(text, expr.span.clone(), "never ends")
                .with_fix("give its last number, as in `1..15`")),
            Node::Formula(set) if set.items.is_endless() => {
                Err(ParseError::about(text, expr.span.clone(), "never ends")
                    .with_fix("give its range a last number, as in `for k in 1..15`"))
            }
            Node::Formula(set) => set.members(text, |member| {
                let jar = UBig::try_from(member.clone()).map_err(|_| {
                    let complaint =
                        format!("has the negative member {}", abridged(&member.to_string()));
                    ParseError::about(text, expr.span.clone(), &complaint)
                })?;
                self.room_for(expr, &UBig::ONE)?;
                self.extend(expr, [jar]).map(ControlFlow::Continue)
            }),
            Node::Call(call) => {
                let family = families::named(text, &call.0)?;
                let (parameters, count) = family.split_arguments(text, expr, &call.1)?;
                let count = self.room_for(expr, &natural(text, count)?)?;
                self.extend(expr, family.terms(text, parameters, count)?.take(count))
            }
            _ => {
                self.room_for(expr, &UBig::ONE)?;
                self.extend(expr, [natural(text, expr)?])
            }
        }
    }

    /// `count`, if that many more jars are allowed.
    fn room_for(&self, source: &Expr, count: &UBig) -> Result<usize, ParseError> {
        usize::try_from(count)
            .ok()
            .filter(|&count| count <= MAX_JARS - self.jars.len())
            .ok_or_else(|| self.refuse(source, ProblemError::TooManyJars))
    }

    /// Takes `values` one by one, so that the work stops where the limit on digits is passed.
    fn extend(
        &mut self,
        source: &Expr,
        values: impl IntoIterator<Item = UBig>,
    ) -> Result<(), ParseError> {
        for value in values {
            let jar = Number(value);
            let digits = jar.digits();
            self.digits += digits;
            if digits > MAX_DIGITS {
                return Err(self.refuse(source, ProblemError::NumberTooLong));
            }
            if self.digits > MAX_SET_DIGITS {
                return Err(self.refuse(source, ProblemError::SetTooLong));
            }
            self.jars.push(jar);
        }
        Ok(())
    }

    fn refuse(&self, source: &Expr, why: ProblemError) -> ParseError {
        ParseError::refused(self.text, source.span.clone(), why)
    }
}
