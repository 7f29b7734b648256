//! Sets by formula, inside a typed set or the name of a game.

use std::ops::{ControlFlow, Range};

use dashu_int::IBig;

use super::{
    Binding, Checker, Expr, Interpreter, Items, Kind, Node, Parser, Unaided, Vocabulary, tokens,
};
use crate::text::{Bindings, ParseError};

/// A sequence whose parameters are filled in. Its spans are those of the text that it stands in.
pub(crate) struct Sequence {
    pub(crate) items: Items,
    pub(crate) span: Range<usize>,
    /// As it was typed, with the values of the parameters in place of their names.
    pub(crate) spelling: String,
}

impl Sequence {
    pub(crate) fn read(
        text: &str,
        span: Range<usize>,
        bindings: &mut Bindings,
    ) -> Result<Self, ParseError> {
        let tokens = tokens(text, span.clone())?;
        let mut parser = Parser::new(text, &tokens);
        let syntax = parser.bare_list()?;
        parser.finish()?;
        let words = |span: &Range<usize>| &text[span.clone()];
        // The names that a `for` binds are no parameters.
        let mut is_binding = false;
        let own = tokens.iter().filter(|token| {
            is_binding =
                token.kind == Kind::Sign("for") || is_binding && token.kind != Kind::Sign("in");
            is_binding
        });
        let own: Vec<&str> = own.map(|token| words(&token.span)).collect();
        let (mut checker, mut spelling) =
            (Checker::new(text, Vocabulary::default()), String::new());
        for (index, token) in tokens.iter().enumerate() {
            let word = words(&token.span);
            if index > 0 && tokens[index - 1].span.end < token.span.start {
                spelling.push(' ');
            }
            let is_free = token.kind == Kind::Name && !own.contains(&word);
            let Some(value) = is_free.then(|| bindings.take(word)).flatten() else {
                spelling += word;
                continue;
            };
            // Where a parameter comes again, it is defined already.
            _ = checker.define(&token.span, Binding::Value(Node::Number(value.into())));
            spelling += &if value < 0 {
                format!("({value})")
            } else {
                value.to_string()
            };
        }
        let items = checker.any_items(&syntax)?;
        Ok(Sequence {
            items,
            span,
            spelling,
        })
    }

    /// Gives `visit` each member in turn until it breaks, within the limit on steps.
    pub(crate) fn members(
        &self,
        text: &str,
        mut visit: impl FnMut(IBig) -> Result<ControlFlow<()>, ParseError>,
    ) -> Result<(), ParseError> {
        let mut outcome = Ok(());
        let mut visit = |_: &mut _, member| {
            Ok(visit(member).unwrap_or_else(|error| {
                outcome = Err(error);
                ControlFlow::Break(())
            }))
        };
        let walked = Interpreter::new(Unaided::default()).each(&self.items, &mut visit);
        walked
            .map_err(|failure| failure.into_error(text, self.span.clone()))
            .and(outcome)
    }

    /// Each member with its span, if it is a plain list of numbers and ranges: its value, and the
    /// last of a range.
    pub(crate) fn as_list(&self, text: &str) -> Result<Option<Vec<Member>>, ParseError> {
        let mut interpreter = Interpreter::new(Unaided::default());
        let mut value = |expr: &Expr| {
            let value = interpreter.value(expr);
            let value = value.map_err(|failure| failure.into_error(text, expr.span.clone()))?;
            Ok((expr.span.clone(), value))
        };
        let member = |items: &Items| match items {
            Items::One(only) => Ok(Some((value(only)?, None))),
            Items::Range(first, last) => Ok(Some((value(first)?, Some(value(last)?)))),
            _ => Ok(None),
        };
        self.items.members().iter().map(member).collect()
    }
}

/// A number with its span, and the last of the range that it opens, if it does.
pub(crate) type Member = ((Range<usize>, IBig), Option<(Range<usize>, IBig)>);
