//! The one grammar of numbers, sets, parameters, slices, game names, claims and rule files.
//!
//! ```text
//! text -> lexer -> tokens -> parser -> Ast -> Checker -> Expr or Items -> Interpreter -> integers
//! ```
//!
//! Expressions are on integers, with Python's spelling and precedence. An [`Ast`] is what was typed.
//! The [`Checker`] resolves its names and tells numbers ([`Expr`]) from sequences ([`Items`]). The
//! [`Interpreter`] evaluates those exactly, and asks its [`Host`] for the caller's own functions.
//!
//! Lists, sets and boards are [`Term`]s, which have a [`Type`] and a [`Value`].
//!
//! There are three ways in. [`parse_list`] reads a typed or pasted list, whose items
//! [`Checker::integer`] and [`Checker::jars`] evaluate. [`Formula::of_pieces`] reads expressions with
//! variables, such as a claim. A rule file drives the [`Parser`] itself, a statement at a time.
//!
//! A new kind of expression needs a variant of [`AstKind`], a case in `Parser::operand` or
//! `Parser::infix`, and a meaning in the checker. A new function is a row of the table in `calls`.

mod arithmetic;
mod ast;
mod bindings;
mod calls;
mod checker;
mod families;
mod fault;
mod fractions;
mod functions;
mod interpreter;
mod irrationals;
mod lexer;
mod lists;
mod literal;
mod named_sets;
mod operators;
mod parameters;
mod parser;
mod paths;
mod pieces;
mod real;
mod sequences;
mod slips;
pub(crate) mod symbolic;
#[cfg(test)]
mod tests;
mod thousands;
mod tree;
mod typed;
mod values;
pub(crate) mod word;

pub use parameters::Parameters;
pub(crate) use {
    ast::{Ast, AstClause, AstKind, Bracket, Link, span_of},
    bindings::Bindings,
    calls::{SETS, is_callable, named_set},
    checker::{Checked, Checker, Symbol},
    fault::{Cause, Fault},
    functions::{binary, bounded, is_prime, unary},
    interpreter::{Failure, Host, Interpreter, StepLimit},
    lexer::{Argument, Dialect, Spacing, Style, Token, TokenKind, tokens},
    lists::{parse_decimal_list, parse_list},
    operators::{Binary, CompareOp, Logic, Unary},
    parameters::assign,
    parser::Parser,
    paths::{quoted, spelled_argument, spelled_rule_file, unquoted, without_needless_quotes},
    pieces::Bound,
    real::Real,
    tree::{Call, Clause, Expr, Fold, Items, NamedSet, Node},
    typed::{Arithmetic, Binding, Gives, Op, Operation, Pattern, Term, Type, Value, slice_indices},
};

#[cfg(test)]
use crate::text::ParseError;

/// A range of bytes in the text that is being read.
pub(crate) type TextSpan = std::ops::Range<usize>;

type MemberType<'a> = dyn Fn(&Call) -> Option<Type> + 'a;

/// The names that a caller gives meaning to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vocabulary<'a> {
    pub(crate) variables: &'a [&'a str],
    /// Whether any other name is a variable too. Those follow `variables`, in order of appearance.
    pub(crate) has_free_variables: bool,
    /// They take any arguments, by place or by keyword. A name may have a dot: `w.losing`.
    pub(crate) functions: &'a [&'a str],
    /// More of those, whose indices follow. They are functions only where they are called, so their
    /// names are free for variables too.
    pub(crate) extras: &'a [(&'a str, Gives)],
    /// The type of the things that a call of one of those counts, if they can be listed.
    pub(crate) members: Option<&'a MemberType<'a>>,
    /// Names that hold a value of any type. The n-th has slot n, which [`Interpreter::set`] fills.
    pub(crate) typed: &'a [(&'a str, Type)],
    /// Whether a list in a list is one member wherever it stands, as where positions are lists.
    /// Otherwise a `for`, an `in` or a function such as `len` runs over its numbers.
    pub(crate) nests: bool,
}

/// A checked expression. [`Node::Variable`] indexes its `variables`, and [`Node::Call`] indexes
/// [`Vocabulary::functions`].
#[derive(Clone, Debug)]
pub(crate) struct Formula<T = Expr> {
    pub(crate) tree: T,
    pub(crate) variables: Vec<String>,
    /// Where the right side of each `implies` stands.
    pub(crate) conclusions: Vec<TextSpan>,
    /// The clauses that it stands under, and the names that they bind.
    pub(crate) clauses: Vec<Clause>,
    pub(crate) bound: Vec<Bound>,
    /// Where each game stands that is written in quotes, as in `value(n) == "*2"`.
    pub(crate) forms: Vec<TextSpan>,
}

#[cfg(test)]
impl Formula {
    /// Reads `text` as one expression.
    pub(crate) fn parse(text: &str, vocabulary: Vocabulary) -> Result<Self, ParseError> {
        Formula::read(text, vocabulary, |checker, ast| checker.number(ast))
    }
}

#[cfg(test)]
impl Formula<Term> {
    /// Reads `text` as one expression of any type.
    pub(crate) fn parse_term(text: &str, vocabulary: Vocabulary) -> Result<Self, ParseError> {
        Formula::read(text, vocabulary, |checker, ast| checker.term(ast))
    }
}

#[cfg(test)]
impl<T> Formula<T> {
    fn read(
        text: &str,
        vocabulary: Vocabulary,
        check: impl FnOnce(&mut Checker, &Ast) -> Checked<T>,
    ) -> Result<Self, ParseError> {
        let all = 0..text.len();
        let pieces = [std::slice::from_ref(&all), &[]];
        Formula::of_pieces(text, pieces, vocabulary, |checker, all| {
            check(checker, &all[0])
        })
    }
}
