//! Reads a form by recursive descent.
//!
//! ```text
//! sum     = signed (("+" | "-" | "+-") signed)*
//! signed  = ("+" | "-")* (switch | atom)
//! switch  = "+-" (atom | "{" list "}" | "(" list ")")
//! atom    = "(" sum ")" | "{" list ("|"+ list)+ "}" | "*" options | call | position | named
//! options = "[" ((digits | options | sum) ("," ...)*)? "]"
//! named   = number? (ups? star? | tiny)
//! list    = (sum ("," sum)*)?
//! ```

use std::ops::Range;

use dashu_int::ops::PowerOfTwo;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Term;
use super::scanner::Scanner;
use crate::games::Side;
use crate::limits::{MAX_FORM_BYTES, MAX_FORM_DEPTH};
use crate::partizan::NumberUpStar;
use crate::text::{ParseError, check_limit};

const PLUS_OR_MINUS: &[&str] = &["+-", "±"];
const MINUS: &[&str] = &["-", "−"];
const STAR: &[&str] = &["*", "∗"];

/// The place of a term among those read so far.
type Parsed = Result<usize, Box<ParseError>>;

pub(super) fn terms(text: &str) -> Result<Vec<(Term, Range<usize>)>, ParseError> {
    check_limit(text, &(0..text.len()), text.len(), MAX_FORM_BYTES, "bytes")?;
    let mut parser = Parser {
        words: Scanner { text, at: 0 },
        terms: Vec::new(),
        depth: 0,
    };
    parser.sum().map_err(|error| *error)?;
    match parser.words.peek() {
        None => Ok(parser.terms),
        Some(_) => Err(*parser.unexpected("`+` or `-`")),
    }
}

struct Parser<'a> {
    words: Scanner<'a>,
    terms: Vec<(Term, Range<usize>)>,
    depth: usize,
}

impl Parser<'_> {
    fn push(&mut self, term: Term, start: usize) -> usize {
        self.terms.push((term, start..self.words.at));
        self.terms.len() - 1
    }

    fn complain(&self, span: Range<usize>, complaint: &str, fix: &str) -> Box<ParseError> {
        Box::new(ParseError::about(self.words.text, span, complaint).with_fix(fix))
    }

    fn unexpected(&mut self, wanted: &str) -> Box<ParseError> {
        let here = self.words.here();
        let before = self.words.text[..here.start].trim_end();
        match self.words.peek() {
            None => ParseError::new(here, format!("the text ends where {wanted} is needed")).into(),
            Some(next) if next == '*' || before.ends_with('*') && next != '|' => self.complain(
                here,
                "cannot stand here, since `*` is the nimber star",
                "write a multiple as in `times(3, {1|0})`, and a sum with `+`",
            ),
            Some('|') => self.complain(here, "is outside braces", "write it as in `{1|0}`"),
            Some(_) => {
                let complaint = format!("stands where {wanted} is needed");
                ParseError::about(self.words.text, here, &complaint).into()
            }
        }
    }

    /// Takes the bracket that closes the one at `opening`.
    fn close(&mut self, opening: usize, closing: &str) -> Result<(), Box<ParseError>> {
        if self.words.take(&[closing]) {
            return Ok(());
        }
        if self.words.peek().is_some() {
            return Err(self.unexpected(&format!("`{closing}`")));
        }
        let fix = format!("add `{closing}`");
        Err(self.complain(opening..opening + 1, "is never closed", &fix))
    }

    fn check_depth(&mut self, depth: usize) -> Result<(), Box<ParseError>> {
        let end = self.words.text[..self.words.at].char_indices().next_back();
        let span = end.map_or(0, |(at, _)| at)..self.words.at;
        let (text, things) = (self.words.text, "levels, one inside another");
        Ok(check_limit(text, &span, depth, MAX_FORM_DEPTH, things)?)
    }

    fn sum(&mut self) -> Parsed {
        self.check_depth(self.depth)?;
        self.depth += 1;
        let start = self.words.next_start();
        let mut parts = vec![self.signed(true)?];
        while matches!(self.words.peek(), Some('+' | '-' | '−' | '±')) {
            parts.push(self.signed(false)?);
        }
        self.depth -= 1;
        Ok(match parts[..] {
            [only] => only,
            _ => self.push(Term::Sum(parts), start),
        })
    }

    fn signed(&mut self, is_first: bool) -> Parsed {
        let start = self.words.next_start();
        let (mut is_negative, mut is_infix) = (false, !is_first);
        let term = loop {
            if self.words.take(PLUS_OR_MINUS) {
                break self.switch(start)?;
            }
            let before = self.words.next_start();
            if self.words.touching(MINUS) {
                // The sign of a number is its own, so `-1^` is up more than -1.
                let is_number = self.words.rest().starts_with(|c: char| c.is_ascii_digit());
                if is_number && !is_infix && self.words.path_length().is_none() {
                    break self.named(before, Side::Right)?;
                }
                is_negative = !is_negative;
            } else if !self.words.touching(&["+"]) {
                break self.atom()?;
            }
            is_infix = false;
        };
        Ok(match is_negative {
            true => self.push(Term::Negative(term), start),
            false => term,
        })
    }

    /// `+-G` is {G | -G}, and `+-{G,H}` is {G,H | -G,-H}.
    fn switch(&mut self, start: usize) -> Parsed {
        let opening = self.words.next_start();
        let left = if self.words.take(&["("]) {
            let list = self.list()?;
            self.close(opening, ")")?;
            list
        } else if self.words.take(&["{"]) {
            let list = self.list()?;
            match self.words.take(&["}"]) {
                true => list,
                false => vec![self.braces(opening, list)?],
            }
        } else {
            vec![self.atom()?]
        };
        let negative = |&option: &usize| self.push(Term::Negative(option), start);
        let right = left.iter().map(negative).collect();
        Ok(self.push(Term::Braces([left, right]), start))
    }

    fn list(&mut self) -> Result<Vec<usize>, Box<ParseError>> {
        let mut list = Vec::new();
        if !matches!(self.words.peek(), Some('|' | '}' | ')') | None) {
            list.push(self.sum()?);
            while self.words.take(&[","]) {
                list.push(self.sum()?);
            }
        }
        Ok(list)
    }

    fn atom(&mut self) -> Parsed {
        let start = self.words.next_start();
        if self.words.touching(&["("]) {
            let inside = self.sum()?;
            self.close(start, ")")?;
            Ok(inside)
        } else if self.words.touching(&["{"]) {
            let first = self.list()?;
            self.braces(start, first)
        } else if self.words.touching(&["*["]) {
            // These brackets only group a single game, so `*[2]` is the Nim heap.
            Ok(match self.impartial_options(start + 1)? {
                options if options.len() == 1 => options[0],
                options => self.push(Term::Braces([options.clone(), options]), start),
            })
        } else {
            self.word(start)
        }
    }

    /// Reads on from the `[` of an impartial game, such as `*[[2],0]`. A number there is a Nim heap.
    fn impartial_options(&mut self, opening: usize) -> Result<Vec<usize>, Box<ParseError>> {
        self.check_depth(self.depth)?;
        self.depth += 1;
        let mut options = Vec::new();
        while options.is_empty() && self.words.peek() != Some(']') || self.words.take(&[","]) {
            let start = self.words.next_start();
            options.push(if let Some(heap) = self.words.digits()? {
                self.push(Term::Triple(NumberUpStar::nimber(heap)), start)
            } else if self.words.touching(&["["]) {
                let inner = self.impartial_options(start)?;
                self.push(Term::Braces([inner.clone(), inner]), start)
            } else {
                self.sum()?
            });
        }
        self.close(opening, "]")?;
        self.depth -= 1;
        Ok(options)
    }

    /// Reads on from the first list in braces. The longest run of bars parts the game's own options,
    /// so `{3||2|1}` is `{3|{2|1}}`.
    fn braces(&mut self, start: usize, first: Vec<usize>) -> Parsed {
        // These are Left's options of the games that are still open, each with its number of bars.
        let mut open: Vec<(Vec<usize>, usize)> = Vec::new();
        let mut list = first;
        loop {
            let from = self.words.next_start();
            while self.words.touching(&["|"]) {}
            let bars = self.words.at - from;
            if bars == 0 {
                self.close(start, "}")?;
                if open.is_empty() {
                    let fix = "put `|` between Left's options and Right's, as in `{1|0}`";
                    return Err(self.complain(start..self.words.at, "has no bar", fix));
                }
            }
            while let Some((left, before)) = open.pop_if(|(_, before)| bars == 0 || *before <= bars)
            {
                if before == bars {
                    let fix = "add braces, or give the outer game more bars, as in `{3||2|1}`";
                    return Err(self.complain(from..from + bars, "is ambiguous", fix));
                }
                list = vec![self.push(Term::Braces([left, list]), start)];
            }
            if bars == 0 {
                return Ok(list[0]);
            }
            open.push((list, bars));
            list = self.list()?;
        }
    }

    fn word(&mut self, start: usize) -> Parsed {
        let (rest, name) = (self.words.rest(), self.words.name());
        let is_downs = |name: &str| {
            let arrows = name.split('-').next().unwrap_or(name);
            let count = arrows.trim_start_matches('v');
            count.len() < arrows.len() && count.bytes().all(|byte| byte.is_ascii_digit())
        };
        if self.words.path_length().is_none() {
            let is_named = rest.starts_with(|c: char| c.is_ascii_digit() || "^↑↓⇑⇓*∗".contains(c));
            if is_named || is_downs(name) || ["Tiny", "Miny", "tiny", "miny"].contains(&name) {
                return self.named(start, Side::Left);
            }
            let is_call = ["times", "ordinal", "cool", "reduced", "misere"].contains(&name);
            if is_call && !self.is_game_name(name) {
                self.words.at += name.len();
                return self.call(start, name);
            }
            if !rest.starts_with(|c: char| c.is_alphabetic() || "\"'".contains(c)) {
                return Err(self.unexpected("a game"));
            }
        }
        self.words.position()?;
        Ok(self.push(Term::Position, start))
    }

    /// Whether this is a position such as `misere(kayles)[5]`, and no call around one.
    fn is_game_name(&self, name: &str) -> bool {
        let (text, at) = (self.words.text, self.words.at + name.len());
        let mut ahead = Scanner { text, at };
        name == "misere"
            && ahead.peek() == Some('(')
            && ahead.group().is_ok()
            && ahead.peek() == Some('[')
    }

    fn arguments(&mut self) -> Result<Vec<usize>, Box<ParseError>> {
        let opening = self.words.next_start();
        if !self.words.touching(&["("]) {
            return Err(self.unexpected("`(`"));
        }
        let arguments = self.list()?;
        self.close(opening, ")")?;
        Ok(arguments)
    }

    fn call(&mut self, start: usize, name: &str) -> Parsed {
        let term = match (name, &self.arguments()?[..]) {
            ("times", &[count, game]) => Term::Times(count, game),
            ("ordinal", &[base, top]) => Term::Ordinal(base, top),
            ("cool", &[game, tax]) => Term::Cool(game, tax),
            ("reduced", &[game]) => Term::Reduced(game),
            ("misere", &[game]) => Term::Misere(game),
            ("times", _) => return Err(self.misused(start, "times(3, G)")),
            ("ordinal", _) => return Err(self.misused(start, "ordinal(G, H)")),
            ("cool", _) => return Err(self.misused(start, "cool(G, 1/2)")),
            _ => return Err(self.misused(start, &format!("{name}(G)"))),
        };
        Ok(self.push(term, start))
    }

    fn misused(&self, start: usize, usage: &str) -> Box<ParseError> {
        let complaint = "has the wrong number of arguments";
        let fix = format!("write it as in `{usage}`");
        self.complain(start..self.words.at, complaint, &fix)
    }
}

/// The values that have names of their own.
impl Parser<'_> {
    /// `favoured` is Right if a minus sign has just been read.
    fn named(&mut self, start: usize, favoured: Side) -> Parsed {
        let number = favoured.view(self.number(start)?);
        let rest = if self.words.touching(&["Tiny", "tiny"]) {
            self.tiny(start, Side::Left)?
        } else if self.words.touching(&["Miny", "miny"]) {
            self.tiny(start, Side::Right)?
        } else {
            return self.ups_and_star(start, number);
        };
        Ok(self.beside(rest, NumberUpStar::number(number), start))
    }

    /// The term `game`, plus the triple that was written beside it.
    fn beside(&mut self, game: usize, triple: NumberUpStar, start: usize) -> usize {
        if triple == NumberUpStar::default() {
            return game;
        }
        let triple = self.push(Term::Triple(triple), start);
        self.push(Term::Sum(vec![triple, game]), start)
    }

    fn number(&mut self, start: usize) -> Result<RBig, Box<ParseError>> {
        let Some(numerator) = self.words.digits()? else {
            return Ok(RBig::ZERO);
        };
        if self.words.touching(&["."]) {
            self.words.digits()?;
            let fix = "write a fraction, such as `1/2`";
            return Err(self.complain(start..self.words.at, "is a decimal", fix));
        }
        if !self.words.take(&["/"]) {
            return Ok(numerator.into());
        }
        self.words.next_start();
        let denominator = self.words.digits()?.filter(|number| !number.is_zero());
        let fraction = denominator.map(|below| RBig::from_parts(numerator.into(), below));
        fraction
            .filter(|fraction| fraction.denominator().is_power_of_two())
            .ok_or_else(|| {
                let fix = "the denominator must be a power of two, as in `3/8`";
                self.complain(start..self.words.at, "is the value of no finite game", fix)
            })
    }

    /// `Tiny(G)` is {0 || 0 | -G}, and `Miny(G)` is its negative.
    fn tiny(&mut self, start: usize, favoured: Side) -> Parsed {
        let [game] = self.arguments()?[..] else {
            return Err(self.misused(start, "Tiny(2)"));
        };
        let zero = self.push(Term::Triple(NumberUpStar::default()), start);
        let mut form = match favoured {
            Side::Left => self.push(Term::Negative(game), start),
            Side::Right => game,
        };
        for _ in 0..2 {
            form = self.push(Term::Braces(favoured.pair(vec![zero], vec![form])), start);
        }
        Ok(form)
    }

    fn ups_and_star(&mut self, start: usize, number: RBig) -> Parsed {
        let mut triple = NumberUpStar::number(number);
        let mut uptimal = None;
        for (favoured, single, double) in [
            (Side::Left, ["^", "↑"], "⇑"),
            (Side::Right, ["v", "↓"], "⇓"),
        ] {
            let mut count = UBig::from(2 * u8::from(self.words.touching(&[double])));
            while self.words.touching(&single) {
                count += 1u8;
            }
            if count.is_one() && self.words.rest().starts_with(['[', '<']) {
                uptimal = Some(self.uptimal(start, favoured)?);
                break;
            }
            if count.is_one() {
                count = self.words.digits()?.unwrap_or(count);
            }
            triple.ups += favoured.view(IBig::from(count));
        }
        if self.words.touching(STAR) {
            triple.nimber = self.words.digits()?.unwrap_or(UBig::ONE);
        }
        Ok(match uptimal {
            Some(game) => self.beside(game, triple, start),
            None => self.push(Term::Triple(triple), start),
        })
    }

    /// `^<n>` is the n-th power of up, {0 | v[n-1]*}, and `^[n]` is the sum of the first n powers,
    /// which is {^[n-1] | *}.
    fn uptimal(&mut self, start: usize, favoured: Side) -> Parsed {
        let (is_power, opening) = (self.words.rest().starts_with('<'), self.words.at);
        self.words.at += 1;
        let count = self.words.digits()?.filter(|count| !count.is_zero());
        let Some(count) = count else {
            return Err(self.unexpected("a number from 1 up"));
        };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.check_depth(count)?;
        // Each is spelled out, so many of them must not make a short text into a huge one.
        let (text, span) = (self.words.text, start..self.words.at);
        check_limit(text, &span, self.terms.len(), MAX_FORM_BYTES, "terms")?;
        self.close(opening, if is_power { ">" } else { "]" })?;
        let zero = self.push(Term::Triple(NumberUpStar::default()), start);
        let star = self.push(Term::Triple(NumberUpStar::nimber(UBig::ONE)), start);
        let mut form = if is_power { star } else { zero };
        for step in 1..=count {
            let (own, opposing) = match (is_power, step == count) {
                (false, _) => (vec![form], vec![star]),
                (true, false) => (vec![zero], vec![zero, form]),
                (true, true) => (vec![zero], vec![form]),
            };
            form = self.push(Term::Braces(favoured.pair(own, opposing)), start);
        }
        Ok(form)
    }
}
