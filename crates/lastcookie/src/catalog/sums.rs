//! Reads a sum of forms and positions.
//!
//! Two grammars meet here. A text that is a position keeps that meaning, so `nim 3*2` is a heap of 6.
//! Any other is read in the notation of forms, which marks off the positions in it.

use super::Scope;
use crate::expr::ParseError;
use crate::partizan::Sum;
use crate::partizan::notation::{Expression, Term};

impl Scope {
    /// Reads a sum of forms and positions, such as `domineering[grid(4,4)] - nim[3] + {2|1}`. A text
    /// that is a [position](Self::position) has that meaning.
    pub fn sum(&mut self, text: &str) -> Result<Sum, ParseError> {
        read(text, self)
    }
}

fn read(text: &str, scope: &mut Scope) -> Result<Sum, ParseError> {
    let as_position = match scope.position(text) {
        Ok(position) => {
            let whole =
                |error: crate::games::GameError| ParseError::new(0..text.len(), error.to_string());
            return position.try_into().map_err(whole);
        }
        Err(error) => error,
    };
    match Expression::parse(text) {
        Ok(expression) if has_only_positions(&expression) => Err(as_position),
        Ok(expression) => Sum::new(expression, |span| {
            (scope.position(&text[span.clone()])).map_err(|error| error.shifted(span.start))
        }),
        Err(error) if was_meant_as_position(text, error.span().start) => Err(as_position),
        Err(error) => Err(error),
    }
}

fn has_only_positions(expression: &Expression) -> bool {
    let mut terms = expression.terms.iter();
    terms.all(|(term, _)| matches!(term, Term::Position | Term::Sum(_) | Term::Misere(_)))
}

/// Whether nothing in `text` looks like a form, up to the byte at which it failed to be one.
fn was_meant_as_position(text: &str, failed_at: usize) -> bool {
    let is_plain = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,".contains(c);
    match text[..failed_at].trim() {
        _ if text.chars().all(is_plain) => true,
        "" => {
            !(text.trim_start()).starts_with(|c: char| c.is_ascii_digit() || "{(|".contains(c))
                && !text.contains('{')
        }
        before => Expression::parse(before).is_ok_and(|it| has_only_positions(&it)),
    }
}
