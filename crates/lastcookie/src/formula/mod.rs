//! Expressions on integers, with Python's spelling: for rules, claims and sets by formula.
//!
//! [`Formula::number`] reads one expression, such as a claim; [`Sequence::read`] reads
//! `k**3 for k in 1..`, `{2**i + c for i in 0..9}` or `1..n, 20`. A [`Vocabulary`] says which variables
//! and functions the caller supplies. The result is a checked tree ([`Expr`], [`Items`]) that may be
//! inspected: [`Node::Variable`] indexes [`Formula::variables`], and [`Node::Call`] indexes
//! [`Vocabulary::functions`].
//!
//! An [`Interpreter`] evaluates it exactly, and can be used again with other values of the variables.
//! Its [`Host`] answers the caller's functions and is asked often whether to go on; either may stop it
//! with a reason of the caller's own ("no legal position", a limit).

// Text passes through `lexer` and `parser` to `syntax`, which `checker` turns into a `tree`.
// `compiler` and `loops` turn that into code for the `machine`; `bounds` and `trend` reason about it.
mod bounds;
mod calls;
mod checker;
mod compiler;
mod fault;
mod functions;
mod interpreter;
mod lanes;
mod lexer;
mod linear;
mod loops;
mod machine;
mod numbers;
mod operators;
mod parser;
mod real;
mod sequences;
mod sets;
mod small;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod trend;

use std::ops::Range;

pub(crate) use {
    bounds::{Bounds, Facts, HIGH, LOW, sum},
    calls::is_function,
    checker::{Binding, Checker},
    compiler::{Compiler, Label},
    fault::{Cause, Fault},
    functions::{binary, is_prime, unary},
    interpreter::{Failure, Host, Interpreter, Unaided},
    lanes::{BLOCK, Column, Lanes},
    lexer::{Kind, Token, tokens},
    linear::{Linear, Name},
    loops::Picks,
    machine::{Exit, Machine, Program, Register},
    parser::Parser,
    real::Real,
    sets::Sequence,
    syntax::{Bracket, Form, Phrase, Syntax},
    tree::{Binary, Call, Clause, Comparison, Expr, Fold, Items, Logic, Node, Set, Unary},
    trend::Trend,
};

use crate::text::ParseError;

/// The names that a caller gives meaning to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vocabulary<'a> {
    pub(crate) variables: &'a [&'a str],
    /// Whether any other name is a variable too. Those follow `variables`, in order of appearance.
    pub(crate) has_free_variables: bool,
    /// They take any arguments, by place or by keyword. A name may have a dot: `w.losing`.
    pub(crate) functions: &'a [&'a str],
}

/// A checked expression.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(crate) tree: Expr,
    pub(crate) variables: Vec<String>,
}

impl Formula {
    /// Reads `text[span]` as one expression. Spans in the tree and in errors are those of `text`.
    pub(crate) fn number(
        text: &str,
        span: Range<usize>,
        vocabulary: Vocabulary,
    ) -> Result<Self, ParseError> {
        let tokens = tokens(text, span)?;
        let mut parser = Parser::new(text, &tokens);
        let syntax = parser.bare_list()?;
        parser.finish()?;
        let mut checker = Checker::new(text, vocabulary);
        Ok(Formula {
            tree: checker.number(&syntax)?,
            variables: checker.into_variables(),
        })
    }
}
