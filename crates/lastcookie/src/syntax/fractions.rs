//! Lists whose items may be decimals, such as `1.5`, or fractions, such as `3/2`.

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;
use dashu_ratio::RBig;

use super::checker::Checked;
use super::{Ast, AstKind, Binary, Checker, Unary, literal};
use crate::jars::{Amount, ProblemError};
use crate::limits::{MAX_DENOMINATOR_DIGITS, MAX_JARS, MAX_SET_DIGITS};
use crate::text::ParseError;

impl Checker<'_> {
    /// The numbers that `items` stand for. A fraction must be a whole item: ranges, families and
    /// formulas stay on integers.
    pub(crate) fn fractions(&mut self, items: &[Ast]) -> Checked<Vec<Amount>> {
        let (mut found, mut digits) = (Vec::new(), 0);
        let mut pending = Vec::from_iter(items.iter().rev());
        while let Some(item) = pending.pop() {
            let known = found.len();
            if let Some(members) = item.members() {
                pending.extend(members.iter().rev());
            } else if let Some(fraction) = self.fraction(item)? {
                found.push(Amount(fraction));
            } else {
                found.extend(
                    self.jars(std::slice::from_ref(item))?
                        .into_iter()
                        .map(Amount::from),
                );
            }
            digits += found[known..]
                .iter()
                .map(|it| it.numerator().digits())
                .sum::<usize>();
            let refused = |why| Err(ParseError::refused(self.text, item.span.clone(), why));
            if found.len() > MAX_JARS {
                return refused(ProblemError::TooManyJars);
            } else if digits > MAX_SET_DIGITS {
                return refused(ProblemError::SetTooLong);
            }
        }
        Ok(found)
    }

    /// The value of `item`, if it has decimals, or is one literal over another.
    pub(super) fn fraction(&mut self, item: &Ast) -> Checked<Option<RBig>> {
        if let AstKind::Literal(span) = &item.kind {
            let literal::Decimal { digits, exponent } = literal::decimal(self.text, span)?;
            if exponent >= 0 || digits.is_zero() {
                return Ok(None);
            } else if exponent.unsigned_abs() >= MAX_DENOMINATOR_DIGITS as u64 {
                let why = ProblemError::denominator_too_long();
                return Err(ParseError::refused(self.text, span.clone(), why));
            }
            let power = UBig::from(10u8).pow(exponent.unsigned_abs() as usize);
            return Ok(Some(RBig::from_parts(digits, power)));
        }
        if let AstKind::Unary(Unary::Negate, inner) = &item.kind
            && self.fraction(inner)?.is_some()
        {
            return Err(self.error(&item.span, "is negative"));
        }
        let is_literal = |ast: &Ast| matches!(ast.kind, AstKind::Literal(_));
        let AstKind::Chain(top, links) = &item.kind else {
            return Ok(None);
        };
        let [link] = &links[..] else { return Ok(None) };
        if link.operator != Binary::Divide
            || link.sign.sign() != "/"
            || !is_literal(top)
            || !is_literal(&link.operand)
        {
            return Ok(None);
        }
        let (top, bottom) = (
            self.integer(top)?,
            self.integer(&link.operand)?.unsigned_abs(),
        );
        if bottom.is_zero() {
            return Err(self.error(&item.span, "divides by zero"));
        }
        Ok(Some(RBig::from_parts(top, bottom)))
    }
}
