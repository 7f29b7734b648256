//! Gives names their meaning, and tells numbers from sequences.

use std::ops::Range;
use std::rc::Rc;

use dashu_int::IBig;

use super::calls::{SETS, is_function};
use super::parser::too_deep;
use super::{Clause, Expr, Form, Items, Node, Phrase, Syntax, Vocabulary};
use crate::limits::{MAX_FORMULA_DEPTH, MAX_FORMULA_NAMES, MAX_FORMULA_SIZE};
use crate::text::{ParseError, abridged, nearest};

pub(super) type Checked<T = Expr> = Result<T, ParseError>;

/// What a name stands for.
#[derive(Clone)]
pub(crate) enum Binding {
    /// A number, a variable or a local.
    Value(Node),
    List(usize),
    /// The spans of its parameters, and its body.
    Def(Rc<(Vec<Range<usize>>, Syntax)>),
}

pub(crate) struct Checker<'a> {
    pub(super) text: &'a str,
    pub(super) vocabulary: Vocabulary<'a>,
    variables: Vec<String>,
    /// Names that hold everywhere, even inside a `def`.
    globals: Vec<(&'a str, Binding)>,
    pub(super) locals: Vec<(&'a str, Binding)>,
    /// The `def`s that are being written out.
    pub(super) expanding: Vec<&'a str>,
    slots: usize,
    pub(super) depth: usize,
    size: usize,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(text: &'a str, vocabulary: Vocabulary<'a>) -> Self {
        let names = vocabulary.variables.iter();
        let variable = |(index, &name)| (name, Binding::Value(Node::Variable(index)));
        Checker {
            text,
            vocabulary,
            variables: names.clone().map(|&name| name.to_owned()).collect(),
            globals: names.enumerate().map(variable).collect(),
            locals: Vec::new(),
            expanding: Vec::new(),
            slots: 0,
            depth: 0,
            size: 0,
        }
    }

    pub(super) fn into_variables(self) -> Vec<String> {
        self.variables
    }

    pub(super) fn error(&self, span: &Range<usize>, complaint: &str) -> ParseError {
        ParseError::about(self.text, span.clone(), complaint)
    }

    /// Gives a name one meaning everywhere.
    pub(crate) fn define(&mut self, name: &Range<usize>, binding: Binding) -> Checked<()> {
        let word = &self.text[name.clone()];
        if self.globals.iter().any(|(other, _)| *other == word) {
            return Err(self
                .error(name, "is already defined")
                .with_fix("choose another name"));
        }
        self.make_room(name)?;
        self.globals.push((word, binding));
        Ok(())
    }

    fn make_room(&self, name: &Range<usize>) -> Checked<()> {
        if self.globals.len() + self.locals.len() >= MAX_FORMULA_NAMES {
            let why = format!("the limit is {MAX_FORMULA_NAMES} names");
            return Err(ParseError::refused(self.text, name.clone(), why));
        }
        Ok(())
    }

    /// A slot that nothing else uses.
    pub(crate) fn new_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    pub(super) fn lookup(&self, name: &Range<usize>) -> Option<Binding> {
        let word = &self.text[name.clone()];
        let mut all = self.globals.iter().chain(&self.locals);
        all.rfind(|(other, _)| *other == word)
            .map(|found| found.1.clone())
    }

    /// Goes one level down, counting what is made against the limits.
    pub(super) fn descend(&mut self, span: &Range<usize>) -> Checked<()> {
        self.depth += 1;
        self.size += 1;
        if self.depth > MAX_FORMULA_DEPTH {
            return Err(too_deep(self.text, span.clone()));
        } else if self.size > MAX_FORMULA_SIZE {
            let why = format!(
                "the limit is {MAX_FORMULA_SIZE} names, numbers and signs, with every `def` written out"
            );
            return Err(ParseError::refused(self.text, span.clone(), why));
        }
        Ok(())
    }

    pub(crate) fn number(&mut self, syntax: &Syntax) -> Checked {
        self.descend(&syntax.span)?;
        let node = self.node(syntax)?;
        self.depth -= 1;
        let span = syntax.span.clone();
        Ok(Expr { span, node })
    }

    pub(crate) fn numbers(&mut self, all: &[Syntax]) -> Checked<Vec<Expr>> {
        all.iter().map(|one| self.number(one)).collect()
    }

    pub(super) fn boxed(&mut self, syntax: &Syntax) -> Checked<Box<Expr>> {
        self.number(syntax).map(Box::new)
    }

    fn node(&mut self, syntax: &Syntax) -> Checked<Node> {
        Ok(match &syntax.form {
            Form::Number(value) => Node::Number(value.clone()),
            Form::Name(name) => self.named(name)?,
            Form::Call(name, arguments) => self.call(&syntax.span, name, arguments)?,
            Form::Unary(operator, operand) => Node::Unary(*operator, self.boxed(operand)?),
            Form::Binary(operator, both) => {
                Node::Binary(*operator, self.boxed(&both[0])?, self.boxed(&both[1])?)
            }
            Form::Compare(signs, operands) => {
                let first = self.boxed(&operands[0])?;
                let rest = signs.iter().copied().zip(self.numbers(&operands[1..])?);
                Node::Compare(first, rest.collect())
            }
            Form::Logic(logic, operands) => Node::Logic(*logic, self.numbers(operands)?),
            Form::If(all) => {
                let [condition, yes, no] = &**all;
                let yes = self.number(yes)?;
                Node::If(Box::new([self.number(condition)?, yes, self.number(no)?]))
            }
            Form::In(both) => {
                let member = self.boxed(&both[0])?;
                let items = match self.any_items(&both[1])? {
                    items @ (Items::From(_) | Items::Set(_)) => items,
                    items => self.ending(items, &both[1])?,
                };
                Node::In(member, Box::new(items))
            }
            _ => return Err(self.not_a_number(syntax)),
        })
    }

    fn not_a_number(&self, syntax: &Syntax) -> ParseError {
        match &syntax.form {
            Form::Fraction(sign, _) => (self.error(sign, "would make a fraction"))
                .with_fix("write `//`, which divides and rounds down"),
            Form::Keyword(..) => {
                (self.error(&syntax.span, "is not a number")).with_fix("write `==` to compare")
            }
            Form::List(_, _, phrases) if matches!(phrases[..], [Phrase::If(_)]) => (self
                .error(&syntax.span, "has no `else`"))
            .with_fix("write `a if condition else b`"),
            _ => self.error(&syntax.span, "is a list, where one number is needed"),
        }
    }

    fn named(&mut self, name: &Range<usize>) -> Checked<Node> {
        let word = &self.text[name.clone()];
        let is_callable = is_function(word) || self.vocabulary.functions.contains(&word);
        match (self.lookup(name), word) {
            (Some(Binding::Value(node)), _) => Ok(node),
            (Some(Binding::Def(_)), _) => self.call(name, name, &[]),
            (Some(Binding::List(_)), _) => Err(self
                .error(name, "is a list, where one number is needed")
                .with_fix(format!("write `sum({word})`, `len({word})` or `*{word}`"))),
            (None, "True" | "true") => Ok(Node::Number(IBig::ONE)),
            (None, "False" | "false") => Ok(Node::Number(IBig::ZERO)),
            (None, "phi" | "φ") => Err(self.irrational(name)),
            (None, _) if is_callable => Err(self
                .error(name, "is a function")
                .with_fix(format!("write `{word}(...)`"))),
            (None, _) if SETS.iter().any(|set| set.0 == word) => Err(self
                .error(name, "is a set, where one number is needed")
                .with_fix(format!("write `k in {word}`"))),
            (None, _) if self.vocabulary.has_free_variables && !word.contains('.') => {
                let node = Node::Variable(self.variables.len());
                self.variables.push(word.to_owned());
                self.define(name, Binding::Value(node.clone()))?;
                Ok(node)
            }
            (None, _) => Err(self.unknown(name, "a known name", &[])),
        }
    }

    pub(super) fn irrational(&self, span: &Range<usize>) -> ParseError {
        self.error(span, "is not a whole number")
            .with_fix("round it, as in `floor(n * phi)` or `floor(n * sqrt(2))`")
    }

    /// The error for a name that is not `what` it should be, with `others` that it might be.
    pub(super) fn unknown(&self, name: &Range<usize>, what: &str, others: &[&str]) -> ParseError {
        let word = &self.text[name.clone()];
        let bound = self.globals.iter().chain(&self.locals);
        let own: Vec<&str> = bound.map(|(name, _)| *name).collect();
        let all = [&own, others].concat();
        let same = all.iter().find(|other| other.eq_ignore_ascii_case(word));
        let listed = if others.is_empty() { &own } else { others };
        let fix = match same.or_else(|| nearest(word, &all, |name| name)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if listed.is_empty() => {
                format!("define it, as in `for {} in 1..9`", abridged(word))
            }
            None => format!(
                "the choice is {}",
                listed[..listed.len().min(30)].join(", ")
            ),
        };
        self.error(name, &format!("is not {what}")).with_fix(fix)
    }

    /// Checks `phrases`, and then `inside` with their names bound.
    pub(crate) fn under<T>(
        &mut self,
        phrases: &[Phrase],
        inside: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(Vec<Clause>, T)> {
        let (locals, depth) = (self.locals.len(), self.depth);
        let clauses = phrases.iter().map(|phrase| self.clause(phrase));
        let clauses = clauses.collect::<Checked<_>>()?;
        let inside = inside(self)?;
        self.locals.truncate(locals);
        self.depth = depth;
        Ok((clauses, inside))
    }

    fn bind(&mut self, name: &Range<usize>, binding: fn(usize) -> Binding) -> Checked<usize> {
        self.make_room(name)?;
        self.descend(name)?;
        let slot = self.new_slot();
        self.locals.push((&self.text[name.clone()], binding(slot)));
        Ok(slot)
    }

    fn clause(&mut self, phrase: &Phrase) -> Checked<Clause> {
        self.descend(&phrase.body().span)?;
        let (names, rest, source) = match phrase {
            Phrase::If(condition) => return self.number(condition).map(Clause::If),
            Phrase::For {
                names,
                rest,
                source,
            } => (names, rest, source),
        };
        let local = |slot| Binding::Value(Node::Local(slot));
        let bind_all = |this: &mut Self| -> Checked<Vec<usize>> {
            names.iter().map(|name| this.bind(name, local)).collect()
        };
        if let ([name], None) = (&names[..], rest) {
            let items = self.any_items(source)?;
            return Ok(Clause::For(self.bind(name, local)?, items));
        }
        if let (Form::List(_, members, phrases), None) = (&source.form, rest)
            && phrases.is_empty()
        {
            let is_row = |member: &Syntax| matches!(member.form, Form::List(..));
            let rows = match members.iter().any(is_row) {
                true => &members[..],
                false => std::slice::from_ref(source),
            };
            let rows = rows.iter().map(|row| self.row(row, names.len()));
            let rows = rows.collect::<Checked<_>>()?;
            return Ok(Clause::Rows(bind_all(self)?, rows));
        }
        let Items::List(from) = self.any_items(source)? else {
            let fix =
                "give each name a `for` of its own, or list pairs: `for a, b in (1, 2), (2, 1)`";
            return Err(self
                .error(&source.span, "cannot fill several names")
                .with_fix(fix));
        };
        let slots = bind_all(self)?;
        let rest = rest.as_ref().map(|name| self.bind(name, Binding::List));
        let rest = rest.transpose()?;
        Ok(Clause::Pick { slots, rest, from })
    }

    fn row(&mut self, row: &Syntax, width: usize) -> Checked<Vec<Expr>> {
        match &row.form {
            Form::List(_, numbers, phrases) if numbers.len() == width && phrases.is_empty() => {
                self.numbers(numbers)
            }
            _ => Err(self
                .error(
                    &row.span,
                    &format!("is not {width} numbers, one for each name"),
                )
                .with_fix("write it as in `for a, b in (1, 2), (2, 1)`")),
        }
    }

    /// Whether `syntax` is a sequence, not a number.
    pub(super) fn is_sequence(&self, syntax: &Syntax) -> bool {
        let (Form::Name(name) | Form::Call(name, _)) = &syntax.form else {
            return matches!(
                syntax.form,
                Form::Range(..) | Form::List(..) | Form::Starred(_)
            );
        };
        let word = &self.text[name.clone()];
        match self.lookup(name) {
            Some(binding) => matches!(binding, Binding::List(_)),
            None => SETS.iter().any(|set| set.0 == word) || ["divisors", "powers"].contains(&word),
        }
    }

    /// A sequence that ends. One number counts as a sequence.
    pub(crate) fn items(&mut self, syntax: &Syntax) -> Checked<Items> {
        let items = self.any_items(syntax)?;
        self.ending(items, syntax)
    }

    fn ending(&self, items: Items, syntax: &Syntax) -> Checked<Items> {
        if items.is_endless() {
            return Err(self.error(&syntax.span, "never ends").with_fix(
                "give the range an end, as in `for k in 1..n` or `for k in 1..n if k in primes`",
            ));
        }
        Ok(items)
    }

    pub(super) fn joined(&mut self, members: &[Syntax]) -> Checked<Items> {
        match members {
            [only] => self.any_items(only),
            _ => {
                let all = members.iter().map(|member| self.any_items(member));
                all.collect::<Checked<_>>().map(Items::Joined)
            }
        }
    }

    /// A sequence, which may be endless.
    pub(crate) fn any_items(&mut self, syntax: &Syntax) -> Checked<Items> {
        if !self.is_sequence(syntax) {
            return self.number(syntax).map(Items::One);
        }
        self.descend(&syntax.span)?;
        let items = match &syntax.form {
            Form::Range(first, None) => Items::From(self.number(first)?),
            Form::Range(first, Some(last)) => Items::Range(self.number(first)?, self.number(last)?),
            Form::Starred(list) if self.is_sequence(list) => self.any_items(list)?,
            Form::List(_, members, phrases) if phrases.is_empty() => self.joined(members)?,
            Form::List(_, members, phrases) if members.len() == 1 => {
                let (clauses, member) = self.under(phrases, |this| this.number(&members[0]))?;
                Items::Each(member, clauses)
            }
            Form::List(..) => {
                let complaint = "has several members before its clauses";
                return Err(self.error(&syntax.span, complaint).with_fix("write one"));
            }
            Form::Name(name) => self.named_items(name, &[])?,
            Form::Call(name, arguments) => self.named_items(name, arguments)?,
            _ => {
                let complaint = "spreads a number, not a list";
                return Err(self
                    .error(&syntax.span, complaint)
                    .with_fix("remove the `*`"));
            }
        };
        self.depth -= 1;
        Ok(items)
    }
}
