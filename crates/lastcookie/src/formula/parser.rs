//! Turns tokens into syntax, with Python's precedence.

use std::ops::Range;

use dashu_int::IBig;

use super::numbers::{literal, too_long};
use super::operators::{
    AND, CHOICE, COMPARE, IMPLIES, NOT, OR, PRODUCT, SIGNED, arithmetic, comparison,
};
use super::{Binary, Bracket, Form, Kind, Logic, Phrase, Syntax, Token, Unary, binary};
use crate::limits::MAX_FORMULA_DEPTH;
use crate::text::ParseError;

type Parsed = Result<Syntax, ParseError>;

pub(super) fn too_deep(text: &str, span: Range<usize>) -> ParseError {
    let why = format!("the limit is {MAX_FORMULA_DEPTH} levels of brackets, operators and clauses");
    ParseError::refused(text, span, why)
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str, tokens: &'a [Token]) -> Self {
        Parser {
            text,
            tokens,
            at: 0,
            depth: 0,
        }
    }

    fn kind(&self, ahead: usize) -> Option<Kind> {
        self.tokens.get(self.at + ahead).map(|token| token.kind)
    }

    /// The sign so many tokens ahead, or nothing if that is none.
    fn sign(&self, ahead: usize) -> &'static str {
        match self.kind(ahead) {
            Some(Kind::Sign(sign)) => sign,
            _ => "",
        }
    }

    /// The span of the last token taken.
    fn previous(&self) -> Range<usize> {
        let last = self.tokens[..self.at].last();
        last.map_or(0..0, |token| token.span.clone())
    }

    fn here(&self) -> Range<usize> {
        let next = self.tokens.get(self.at);
        next.map_or_else(|| self.previous(), |token| token.span.clone())
    }

    /// Takes the next token if it is `sign`.
    pub(crate) fn take(&mut self, sign: &str) -> bool {
        let found = self.sign(0) == sign;
        self.at += usize::from(found);
        found
    }

    /// The error for finding something other than what is `wanted`.
    pub(crate) fn missing(&self, wanted: &str) -> ParseError {
        let complaint = match self.kind(0) {
            Some(_) => format!("stands where {wanted} is needed"),
            None if self.at > 0 => format!("needs {wanted} after it"),
            None => return ParseError::new(0..self.text.len(), format!("{wanted} is missing")),
        };
        ParseError::about(self.text, self.here(), &complaint)
    }

    pub(crate) fn name(&mut self) -> Result<Range<usize>, ParseError> {
        if self.kind(0) != Some(Kind::Name) {
            return Err(self.missing("a name"));
        }
        self.at += 1;
        Ok(self.previous())
    }

    /// Fails unless every token has been taken.
    pub(crate) fn finish(&self) -> Result<(), ParseError> {
        let complain = |complaint| ParseError::about(self.text, self.here(), complaint);
        Err(match (self.kind(0), self.sign(0)) {
            (None, _) => return Ok(()),
            (_, ")" | "]" | "}") => complain("closes no bracket"),
            (_, "=") => complain("does not compare").with_fix("write `==`"),
            (_, "else") => complain("has no `if`").with_fix("write `a if condition else b`"),
            (_, "[") => complain("is not expected here"),
            (_, "" | "(") => {
                complain("has no operator before it").with_fix(match &self.text[self.here()] {
                    "mod" => "write `%`",
                    "div" => "write `//`",
                    "to" => "write a range as in `1..n`",
                    "when" | "where" | "while" => "write `if`",
                    "iff" | "is" => "write `==`",
                    _ => "write `*` to multiply, or a comma between numbers",
                })
            }
            _ => complain("is not expected here"),
        })
    }

    /// The syntax that runs from `start` to the last token taken.
    fn node(&self, start: usize, form: Form) -> Parsed {
        let (span, height) = (start..self.previous().end, form.height());
        if height > MAX_FORMULA_DEPTH {
            return Err(too_deep(self.text, span));
        }
        Ok(Syntax { span, form, height })
    }

    pub(crate) fn expression(&mut self) -> Parsed {
        self.binding(CHOICE)
    }

    /// An expression whose operators bind at `least` so tightly.
    fn binding(&mut self, least: u8) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_FORMULA_DEPTH {
            return Err(too_deep(self.text, self.here()));
        }
        let start = self.here().start;
        let mut left = self.operand()?;
        while self.power().is_some_and(|power| power >= least) {
            let form = self.infix(left)?;
            left = self.node(start, form)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// How tightly the next token binds, if it is an operator.
    fn power(&self) -> Option<u8> {
        match self.sign(0) {
            "if" => self.has_else().then_some(CHOICE),
            "implies" => Some(IMPLIES),
            "or" => Some(OR),
            "and" => Some(AND),
            "in" => Some(COMPARE),
            "not" => (self.sign(1) == "in").then_some(COMPARE),
            "/" | "^" => Some(PRODUCT),
            sign => (comparison(sign).map(|_| COMPARE)).or(arithmetic(sign).map(|found| found.1)),
        }
    }

    /// Whether the `if` ahead opens a choice, not a clause.
    fn has_else(&self) -> bool {
        let mut depth = 0usize;
        for ahead in 1..self.tokens.len() - self.at {
            match (self.sign(ahead), depth) {
                ("else", 0) => return true,
                ("if" | "for" | "," | ")" | "]" | "}", 0) => break,
                ("(" | "[" | "{", _) => depth += 1,
                (")" | "]" | "}", _) => depth -= 1,
                _ => {}
            }
        }
        false
    }

    fn infix(&mut self, left: Syntax) -> Result<Form, ParseError> {
        let (sign, span, start) = (self.sign(0), self.here(), left.span.start);
        if comparison(sign).is_some() {
            let (mut signs, mut operands) = (Vec::new(), vec![left]);
            while let Some(next) = comparison(self.sign(0)) {
                self.at += 1;
                signs.push(next);
                operands.push(self.binding(COMPARE + 1)?);
            }
            return self.unchained(Form::Compare(signs, operands));
        }
        self.at += 1;
        if let Some((operator, power)) = arithmetic(sign) {
            let right = self.binding((power + 1).min(SIGNED))?;
            return Ok(Form::Binary(operator, Box::new([left, right])));
        }
        Ok(match sign {
            "/" => Form::Fraction(span, Box::new([left, self.binding(SIGNED)?])),
            "if" => {
                let condition = self.binding(IMPLIES)?;
                if !self.take("else") {
                    self.finish()?;
                }
                Form::If(Box::new([condition, left, self.binding(CHOICE)?]))
            }
            "implies" => {
                let fails = self.node(start, Form::Unary(Unary::Not, Box::new(left)))?;
                Form::Logic(Logic::Or, vec![fails, self.binding(IMPLIES)?])
            }
            "and" | "or" => {
                let (logic, power) = match sign {
                    "and" => (Logic::And, AND),
                    _ => (Logic::Or, OR),
                };
                let mut operands = vec![left, self.binding(power + 1)?];
                while self.take(sign) {
                    operands.push(self.binding(power + 1)?);
                }
                Form::Logic(logic, operands)
            }
            "in" | "not" => {
                self.at += usize::from(sign == "not");
                let test = Form::In(Box::new([left, self.range(COMPARE + 1)?]));
                match (sign, self.unchained(test)?) {
                    ("in", test) => test,
                    (_, test) => Form::Unary(Unary::Not, Box::new(self.node(start, test)?)),
                }
            }
            _ => {
                return Err(ParseError::about(self.text, span, "is ambiguous")
                    .with_fix("write `**` for a power, or `xor` for the nim-sum"));
            }
        })
    }

    fn unchained(&self, form: Form) -> Result<Form, ParseError> {
        if self.power() == Some(COMPARE) {
            let complaint = "cannot be chained with the test before it";
            return Err(ParseError::about(self.text, self.here(), complaint)
                .with_fix("put one of them in brackets, or join them with `and`"));
        }
        Ok(form)
    }

    fn operand(&mut self) -> Parsed {
        let (span, kind, sign) = (self.here(), self.kind(0), self.sign(0));
        let is_call = self.sign(1) == "(" && matches!(sign, "" | "xor" | "implies");
        if !self.is_at_operand() && !is_call {
            return Err(self.missing("a number"));
        }
        self.at += 1;
        let form = match sign {
            _ if kind == Some(Kind::Number) => Form::Number(self.number()?),
            _ if is_call => {
                self.at += 1;
                Form::Call(span.clone(), self.arguments()?)
            }
            "+" => return self.binding(SIGNED),
            "-" => Form::Unary(Unary::Negate, Box::new(self.binding(SIGNED)?)),
            "~" => Form::Unary(Unary::Invert, Box::new(self.binding(SIGNED)?)),
            "not" => Form::Unary(Unary::Not, Box::new(self.binding(NOT)?)),
            "(" => self.bracketed(Bracket::Round, ")")?,
            "[" => self.bracketed(Bracket::Square, "]")?,
            "{" => self.bracketed(Bracket::Curly, "}")?,
            _ => Form::Name(span.clone()),
        };
        self.node(span.start, form)
    }

    fn is_at_operand(&self) -> bool {
        let sign = self.sign(0);
        self.kind(0).is_some() && matches!(sign, "" | "+" | "-" | "~" | "not" | "(" | "[" | "{")
    }

    /// The literal just taken, with its power if it is written as `10^6`.
    fn number(&mut self) -> Result<IBig, ParseError> {
        let span = self.previous();
        let base = literal(self.text, span.clone())?;
        if self.sign(0) != "^" || self.kind(1) != Some(Kind::Number) || self.sign(2) == "**" {
            return Ok(base);
        }
        self.at += 2;
        let exponent = literal(self.text, self.previous())?;
        binary(Binary::Power, base, exponent)
            .map_err(|_| too_long(self.text, span.start..self.previous().end))
    }

    /// An expression, or a range between two.
    fn range(&mut self, least: u8) -> Parsed {
        let first = self.binding(least)?;
        if !self.take("..") {
            return Ok(first);
        }
        let last = self.is_at_operand().then(|| self.binding(least));
        let (start, last) = (first.span.start, last.transpose()?);
        self.node(start, Form::Range(Box::new(first), last.map(Box::new)))
    }

    /// One member or more with commas between, and whether there was a comma.
    fn members(&mut self, has_keywords: bool) -> Result<(Vec<Syntax>, bool), ParseError> {
        let mut members = Vec::new();
        loop {
            let span = self.here();
            members.push(if self.take("*") {
                let list = Box::new(self.binding(COMPARE + 1)?);
                self.node(span.start, Form::Starred(list))?
            } else if has_keywords && self.kind(0) == Some(Kind::Name) && self.sign(1) == "=" {
                self.at += 2;
                let value = Box::new(self.expression()?);
                self.node(span.start, Form::Keyword(span, value))?
            } else {
                self.range(CHOICE)?
            });
            let has_comma = self.take(",");
            if !has_comma || matches!(self.sign(0), ")" | "]" | "}") {
                let has_comma = has_comma || members.len() > 1;
                return Ok((members, has_comma));
            }
        }
    }

    fn phrases(&mut self) -> Result<Vec<Phrase>, ParseError> {
        let mut phrases = Vec::new();
        loop {
            if self.take("if") {
                phrases.push(Phrase::If(self.expression()?));
            } else if self.take("for") {
                phrases.push(self.for_phrase()?);
            } else {
                return Ok(phrases);
            }
        }
    }

    fn for_phrase(&mut self) -> Result<Phrase, ParseError> {
        let (mut names, mut rest) = (Vec::new(), None);
        let is_bracketed = self.take("(");
        loop {
            if rest.is_none() && self.take("*") {
                rest = Some(self.name()?);
            } else {
                names.push(self.name()?);
            }
            if !self.take(",") {
                break;
            }
        }
        if is_bracketed && !self.take(")") || !self.take("in") {
            return Err(self
                .missing("`in`")
                .with_fix("write it as in `for k in 1..n`"));
        }
        let start = self.here().start;
        let (members, has_comma) = self.members(false)?;
        let source = self.list(start, members, has_comma, Vec::new())?;
        Ok(Phrase::For {
            names,
            rest,
            source,
        })
    }

    /// A list without brackets, unless it is just one thing.
    fn list(
        &self,
        start: usize,
        mut members: Vec<Syntax>,
        has_comma: bool,
        phrases: Vec<Phrase>,
    ) -> Parsed {
        match members.pop_if(|_| !has_comma && phrases.is_empty()) {
            Some(only) => Ok(only),
            None => self.node(start, Form::List(Bracket::None, members, phrases)),
        }
    }

    /// Members and then clauses, as a list with [`Bracket::None`] unless there is just one thing.
    pub(crate) fn bare_list(&mut self) -> Parsed {
        let start = self.here().start;
        let (members, has_comma) = self.members(false)?;
        let phrases = self.phrases()?;
        self.list(start, members, has_comma, phrases)
    }

    fn close(&mut self, opener: Range<usize>, closer: &str) -> Result<(), ParseError> {
        if self.take(closer) {
            return Ok(());
        }
        if !matches!(self.sign(0), ")" | "]" | "}") {
            self.finish()?;
        }
        Err(ParseError::about(self.text, opener, "is never closed")
            .with_fix(format!("add `{closer}`")))
    }

    fn bracketed(&mut self, bracket: Bracket, closer: &str) -> Result<Form, ParseError> {
        let opener = self.previous();
        if self.take(closer) {
            return Ok(Form::List(bracket, Vec::new(), Vec::new()));
        }
        let (mut members, has_comma) = self.members(false)?;
        let phrases = self.phrases()?;
        self.close(opener, closer)?;
        let only_groups = bracket == Bracket::Round && !has_comma && phrases.is_empty();
        let is_starred = |only: &Syntax| matches!(only.form, Form::Starred(_));
        Ok(
            match members.pop_if(|only| only_groups && !is_starred(only)) {
                Some(only) => only.form,
                None => Form::List(bracket, members, phrases),
            },
        )
    }

    fn arguments(&mut self) -> Result<Vec<Syntax>, ParseError> {
        let (opener, start) = (self.previous(), self.here().start);
        if self.take(")") {
            return Ok(Vec::new());
        }
        let (mut members, _) = self.members(true)?;
        let phrases = self.phrases()?;
        if !phrases.is_empty() {
            members = vec![self.list(start, members, true, phrases)?];
        }
        self.close(opener, ")")?;
        Ok(members)
    }
}
