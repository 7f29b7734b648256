//! Checks calls: of the built-in functions, of a `def`, and of the caller's own.

use std::mem;
use std::ops::Range;

use super::checker::Checked;
use super::{
    Binary, Binding, Call, Checker, Expr, Fold, Form, Interpreter, Items, Logic, Node, Real, Set,
    Syntax, Unaided, Unary,
};

#[derive(Clone, Copy)]
enum Function {
    Unary(Unary),
    Fold(Fold),
    Floor,
    Ceil,
    Implies,
}

const FUNCTIONS: [(&str, Function); 19] = [
    ("abs", Function::Unary(Unary::Abs)),
    ("gcd", Function::Fold(Fold::With(Binary::Gcd))),
    ("isqrt", Function::Unary(Unary::Isqrt)),
    ("popcount", Function::Unary(Unary::Popcount)),
    ("v2", Function::Unary(Unary::V2)),
    ("is_prime", Function::Unary(Unary::IsPrime)),
    ("is_square", Function::Unary(Unary::IsSquare)),
    ("fib", Function::Unary(Unary::Fib)),
    ("min", Function::Fold(Fold::With(Binary::Min))),
    ("max", Function::Fold(Fold::With(Binary::Max))),
    ("sum", Function::Fold(Fold::With(Binary::Add))),
    ("xor", Function::Fold(Fold::With(Binary::Xor))),
    ("len", Function::Fold(Fold::Len)),
    ("mex", Function::Fold(Fold::Mex)),
    ("any", Function::Fold(Fold::Any)),
    ("all", Function::Fold(Fold::All)),
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("implies", Function::Implies),
];

pub(super) const SETS: [(&str, Set); 5] = [
    ("squares", Set::Squares),
    ("primes", Set::Primes),
    ("fibonacci", Set::Fibonacci),
    ("factorials", Set::Factorials),
    ("triangular", Set::Triangular),
];

pub(crate) fn is_function(word: &str) -> bool {
    FUNCTIONS.iter().any(|function| function.0 == word)
}

impl Checker<'_> {
    fn count(&self, name: &Range<usize>, arguments: &[Syntax], wanted: usize) -> Checked<()> {
        let (given, plural) = (arguments.len(), if wanted == 1 { "" } else { "s" });
        match given == wanted {
            true => Ok(()),
            false => Err(self.error(name, &format!("takes {wanted} number{plural}, not {given}"))),
        }
    }

    pub(super) fn call(
        &mut self,
        span: &Range<usize>,
        name: &Range<usize>,
        arguments: &[Syntax],
    ) -> Checked<Node> {
        let word = &self.text[name.clone()];
        if let Some(Binding::Def(def)) = self.lookup(name) {
            return self.expand(name, &def.0, &def.1, arguments);
        }
        if let Some(function) = self
            .vocabulary
            .functions
            .iter()
            .position(|&own| own == word)
        {
            return self.own_call(function, arguments);
        }
        let Some(&(_, function)) = FUNCTIONS.iter().find(|function| function.0 == word) else {
            return Err(self.no_function(span, name));
        };
        let unary = |operator, node| {
            let span = span.clone();
            Node::Unary(operator, Box::new(Expr { span, node }))
        };
        match function {
            Function::Fold(_) => {}
            Function::Implies => self.count(name, arguments, 2)?,
            _ => self.count(name, arguments, 1)?,
        }
        Ok(match function {
            Function::Unary(operator) => Node::Unary(operator, self.boxed(&arguments[0])?),
            Function::Fold(fold) => self.fold(span, fold, arguments)?,
            Function::Implies => {
                let mut both = self.numbers(arguments)?;
                both[0].node = Node::Unary(Unary::Not, Box::new(both[0].clone()));
                Node::Logic(Logic::Or, both)
            }
            Function::Floor | Function::Ceil => {
                let mut wholes = Vec::new();
                let real = self.real(&arguments[0], &mut wholes)?;
                match function {
                    Function::Floor => Node::Floor(real, wholes),
                    _ => unary(
                        Unary::Negate,
                        Node::Floor(Real::Negate(real.into()), wholes),
                    ),
                }
            }
        })
    }

    fn no_function(&self, span: &Range<usize>, name: &Range<usize>) -> crate::text::ParseError {
        let word = &self.text[name.clone()];
        let fix = match word {
            _ if self.lookup(name).is_some() => "write `*` to multiply",
            "sqrt" => return self.irrational(span),
            "divisors" | "powers" => {
                return self.error(span, "is a set, where one number is needed");
            }
            "range" => "write a range as in `1..n`, which includes both ends",
            "pow" => "write `a ** b`",
            "mod" => "write `a % b`",
            "int" | "round" => "write `a // b`, or `floor(...)`",
            _ => {
                let built_in = FUNCTIONS.iter().map(|function| function.0);
                let own = self.vocabulary.functions.iter().copied();
                let all: Vec<&str> = own.chain(built_in).chain(["divisors", "powers"]).collect();
                return self.unknown(name, "a function", &all);
            }
        };
        self.error(name, "is not a function").with_fix(fix)
    }

    fn fold(&mut self, span: &Range<usize>, fold: Fold, arguments: &[Syntax]) -> Checked<Node> {
        if let (Fold::With(operator), [left, right]) = (fold, arguments)
            && !self.is_sequence(left)
            && !self.is_sequence(right)
        {
            return Ok(Node::Binary(
                operator,
                self.boxed(left)?,
                self.boxed(right)?,
            ));
        }
        if arguments.is_empty() && fold != Fold::Mex {
            return Err(self.error(span, "needs some numbers"));
        }
        self.descend(span)?;
        let all = arguments.iter().map(|argument| self.items(argument));
        let mut all = all.collect::<Checked<Vec<_>>>()?;
        self.depth -= 1;
        let items = match all.len() {
            1 => all.remove(0),
            _ => Items::Joined(all),
        };
        Ok(Node::Fold(fold, Box::new(items)))
    }

    fn own_call(&mut self, function: usize, arguments: &[Syntax]) -> Checked<Node> {
        let mut call = Call {
            function,
            arguments: Vec::new(),
            keywords: Vec::new(),
        };
        for argument in arguments {
            let value = match &argument.form {
                Form::Keyword(name, value) => {
                    let word = self.text[name.clone()].to_owned();
                    if call.keywords.iter().any(|(other, _)| *other == word) {
                        return Err(self.error(name, "is given twice"));
                    }
                    call.keywords.push((word, name.clone()));
                    value
                }
                _ if call.keywords.is_empty() => argument,
                _ => {
                    let error = self.error(&argument.span, "follows a number given by name");
                    return Err(error.with_fix("put the named ones last"));
                }
            };
            call.arguments.push(self.number(value)?);
        }
        Ok(Node::Call(call))
    }

    /// The body of a `def`, with its parameters bound to `arguments`.
    fn expand(
        &mut self,
        name: &Range<usize>,
        parameters: &[Range<usize>],
        body: &Syntax,
        arguments: &[Syntax],
    ) -> Checked<Node> {
        let (word, depth) = (&self.text[name.clone()], self.depth);
        if self.expanding.contains(&word) {
            return Err(self.error(name, "is defined by itself").with_fix(
                "a `def` only names an expression: write it with `sum(... for ...)` or the like",
            ));
        }
        self.count(name, arguments, parameters.len())?;
        let (mut inner, mut lets) = (Vec::new(), Vec::new());
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let named = match &argument.form {
                Form::Name(name) => self.lookup(name),
                _ => None,
            };
            let binding = match named {
                Some(list @ Binding::List(_)) => list,
                _ => Binding::Value(match self.number(argument)? {
                    Expr {
                        node: node @ (Node::Number(_) | Node::Variable(_) | Node::Local(_)),
                        ..
                    } => node,
                    value => {
                        self.descend(name)?;
                        let slot = self.new_slot();
                        lets.push((slot, value));
                        Node::Local(slot)
                    }
                }),
            };
            inner.push((&self.text[parameter.clone()], binding));
        }
        let outer = mem::replace(&mut self.locals, inner);
        self.expanding.push(word);
        let mut body = self.number(body)?;
        self.expanding.pop();
        (self.locals, self.depth) = (outer, depth);
        for (slot, value) in lets.into_iter().rev() {
            let span = body.span.clone();
            let node = Node::Let(slot, Box::new(value), Box::new(body));
            body = Expr { span, node };
        }
        Ok(body.node)
    }

    pub(super) fn named_items(
        &mut self,
        name: &Range<usize>,
        arguments: &[Syntax],
    ) -> Checked<Items> {
        let word = &self.text[name.clone()];
        let set = SETS.iter().find(|set| set.0 == word);
        let plain = match self.lookup(name) {
            Some(Binding::List(slot)) => Some(Items::List(slot)),
            _ => set.map(|set| Items::Set(set.1)),
        };
        self.count(name, arguments, usize::from(plain.is_none()))?;
        if let Some(items) = plain {
            return Ok(items);
        }
        let argument = self.number(&arguments[0])?;
        if word == "divisors" {
            return Ok(Items::Divisors(argument));
        }
        let base = argument
            .constant()
            .and_then(|base| u64::try_from(base).ok());
        match base {
            Some(base @ 2..) => Ok(Items::Set(Set::Powers(base))),
            _ => Err(self
                .error(&argument.span, "is not a fixed base of 2 or more")
                .with_fix("for a base that varies, write `b ** i` with `for i in 0..n`")),
        }
    }

    /// What stands inside `floor`. Its whole parts are added to `wholes`.
    fn real(&mut self, syntax: &Syntax, wholes: &mut Vec<Expr>) -> Checked<Real> {
        self.descend(&syntax.span)?;
        let text = self.text;
        let mut whole = |this: &mut Self, syntax| -> Checked<usize> {
            wholes.push(this.number(syntax)?);
            Ok(wholes.len() - 1)
        };
        let real = match &syntax.form {
            Form::Name(name)
                if ["phi", "φ"].contains(&&text[name.clone()]) && self.lookup(name).is_none() =>
            {
                Real::Phi
            }
            Form::Call(name, arguments) if &text[name.clone()] == "sqrt" => {
                self.count(name, arguments, 1)?;
                Real::Root(whole(self, &arguments[0])?)
            }
            Form::Unary(Unary::Negate, operand) => Real::Negate(self.real(operand, wholes)?.into()),
            Form::Call(name, operands) if &text[name.clone()] == "abs" && operands.len() == 1 => {
                Real::Abs(self.real(&operands[0], wholes)?.into())
            }
            Form::Binary(Binary::Power, both) => {
                let exponent = whole(self, &both[1])?;
                Real::Power(self.real(&both[0], wholes)?.into(), exponent)
            }
            Form::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, both)
            | Form::Fraction(_, both) => {
                let (left, right) = (self.real(&both[0], wholes)?, self.real(&both[1], wholes)?);
                match syntax.form {
                    Form::Binary(Binary::Add, _) => Real::Sum([left, right].into()),
                    Form::Binary(Binary::Subtract, _) => {
                        Real::Sum([left, Real::Negate(right.into())].into())
                    }
                    Form::Binary(..) => Real::Product([left, right].into()),
                    _ => Real::Product([left, Real::Inverse(right.into())].into()),
                }
            }
            _ => Real::Whole(whole(self, syntax)?),
        };
        self.depth -= 1;
        Ok(real)
    }
}

impl Expr {
    /// Its value, if it is plain arithmetic on literals and parameters, and has one.
    pub(crate) fn constant(&self) -> Option<dashu_int::IBig> {
        let varies = |expr: &Expr| {
            use Node::{Call, Fold, In, Local, Variable};
            matches!(
                expr.node,
                Variable(_) | Local(_) | Call(_) | Fold(..) | In(..)
            )
        };
        let value = || Interpreter::new(Unaided::default()).value(self).ok();
        (!self.contains(&varies)).then(value).flatten()
    }
}
