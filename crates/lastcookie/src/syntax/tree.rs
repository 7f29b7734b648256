//! Checked formulas: every name is resolved, and every `def` written out.
//!
//! No tree is deeper than [`MAX_FORMULA_DEPTH`](crate::limits::MAX_FORMULA_DEPTH), so recursion is safe.

use std::ops::Range;

use dashu_int::IBig;

use super::{Binary, Binding, CompareOp, Logic, Real, Term, Unary};

/// An expression whose value is an integer. True is 1 and false is 0.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) span: Range<usize>,
    pub(crate) node: Node,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    /// A literal or a parameter. `-3` is [`Unary::Negate`] of one.
    Number(IBig),
    /// One of the caller's variables.
    Variable(usize),
    /// A name bound by a `for` or a `def`. Each has a slot of its own.
    Local(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// `a < b <= c`.
    Compare(Box<Expr>, Vec<(CompareOp, Expr)>),
    /// The first operand that settles it, as in Python. `a implies b` is `not a or b`.
    Logic(Logic, Vec<Expr>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    In(Box<Expr>, Box<Items>),
    Fold(Fold, Box<Items>),
    /// The floor of a real number, which is made of these integers.
    Floor(Real, Vec<Expr>),
    /// The second expression, with the first in a slot.
    Let(usize, Box<Expr>, Box<Expr>),
    Call(Call),
    /// A number that comes from a list, a set or a board.
    Term(Box<Term>),
}

/// A call of one of the caller's functions.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) function: usize,
    /// Those given by place, then those given by keyword.
    pub(crate) arguments: Vec<Expr>,
    /// If any that is given by place is no number, all of those are here instead.
    pub(crate) terms: Vec<Term>,
    /// The keywords of the last arguments, with their spans.
    pub(crate) keywords: Vec<(String, Range<usize>)>,
}

/// A function of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    /// Add, Xor and Gcd, which start from 0; Min and Max, which need a member.
    With(Binary),
    Len,
    Mex,
    Any,
    All,
}

/// The endless sets that have names. Their members are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedSet {
    Squares,
    Primes,
    Fibonacci,
    Factorials,
    Triangular,
    /// The base is 2 or more.
    Powers(u64),
}

/// A sequence of integers.
#[derive(Clone, Debug)]
pub(crate) enum Items {
    One(Expr),
    /// Both ends are included. It is empty if backwards.
    Range(Expr, Expr),
    /// `1..`
    From(Expr),
    Set(NamedSet),
    Divisors(Expr),
    /// The list in a slot: `heaps`, or the rest of it.
    List(usize),
    /// Every number in a term.
    Of(Box<Term>),
    Joined(Vec<Items>),
    Each(Expr, Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(usize, Items),
    /// `for a, b in (1, 2), (2, 1)`
    Rows(Vec<usize>, Vec<Vec<Expr>>),
    /// `for a, b, *rest in heaps`: different members in every order, and the others as a list.
    Pick {
        slots: Vec<usize>,
        rest: Option<usize>,
        from: usize,
    },
    Bind(Box<Binding>),
    If(Expr),
}

impl Expr {
    /// An expression with the same span as this one.
    pub(crate) fn beside(&self, node: Node) -> Expr {
        let span = self.span.clone();
        Expr { span, node }
    }

    pub(crate) fn with(self, operator: Binary, right: Expr) -> Expr {
        let span = self.span.clone();
        let node = Node::Binary(operator, Box::new(self), Box::new(right));
        Expr { span, node }
    }

    /// Whether the number in `slot` occurs in it.
    pub(crate) fn mentions(&self, slot: usize) -> bool {
        self.contains(&|expr| matches!(expr.node, Node::Local(other) if other == slot))
    }

    /// The expressions directly inside it, those of its sequences included.
    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.node {
            Node::Number(_) | Node::Variable(_) | Node::Local(_) => Vec::new(),
            Node::Unary(_, operand) => vec![operand],
            Node::Binary(_, left, right) | Node::Let(_, left, right) => vec![left, right],
            Node::Compare(first, rest) => {
                let rest = rest.iter().map(|(_, operand)| operand);
                [&**first].into_iter().chain(rest).collect()
            }
            Node::Logic(_, all) | Node::Floor(_, all) => all.iter().collect(),
            Node::If(all) => all.iter().collect(),
            Node::In(member, items) => [vec![&**member], items.children()].concat(),
            Node::Fold(_, items) => items.children(),
            Node::Call(call) => (call.terms.iter().flat_map(Term::children))
                .chain(&call.arguments)
                .collect(),
            Node::Term(term) => term.children(),
        }
    }

    /// Whether it, or an expression at any depth inside it, passes `test`.
    pub(crate) fn contains(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.contains(test))
    }
}

impl Items {
    /// The sequences that it is joined from, or else itself alone.
    pub(crate) fn members(&self) -> &[Items] {
        match self {
            Items::Joined(all) => all,
            only => std::slice::from_ref(only),
        }
    }

    /// Whether listing it would never end.
    pub(crate) fn is_endless(&self) -> bool {
        match self {
            Items::From(_) | Items::Set(_) => true,
            Items::Joined(all) => all.iter().any(Items::is_endless),
            Items::Each(_, clauses) => clauses.iter().any(Clause::is_endless),
            _ => false,
        }
    }

    /// The outermost expressions in it.
    pub(crate) fn children(&self) -> Vec<&Expr> {
        match self {
            Items::One(only) | Items::From(only) | Items::Divisors(only) => vec![only],
            Items::Range(first, last) => vec![first, last],
            Items::Set(_) | Items::List(_) => Vec::new(),
            Items::Of(term) => term.children(),
            Items::Joined(all) => all.iter().flat_map(Items::children).collect(),
            Items::Each(member, clauses) => {
                let inside = clauses.iter().flat_map(Clause::children);
                inside.chain([member]).collect()
            }
        }
    }
}

impl Clause {
    /// The slots of the numbers that it binds.
    pub(crate) fn slots(&self) -> &[usize] {
        match self {
            Clause::For(slot, _) => std::slice::from_ref(slot),
            Clause::Rows(slots, _) | Clause::Pick { slots, .. } => slots,
            Clause::Bind(binding) => &binding.slots,
            Clause::If(_) => &[],
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(self, Clause::For(_, items) if items.is_endless())
    }

    /// The outermost expressions in it.
    pub(crate) fn children(&self) -> Vec<&Expr> {
        match self {
            Clause::For(_, items) => items.children(),
            Clause::Pick { .. } => Vec::new(),
            Clause::Bind(binding) => binding.from.children(),
            Clause::Rows(_, rows) => rows.iter().flatten().collect(),
            Clause::If(condition) => vec![condition],
        }
    }
}
