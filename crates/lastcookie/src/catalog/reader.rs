//! Turns the tree of a text into a game or a position.

use std::ops::Range;

use super::Scope;
use super::entries::{self, Entry, Make};
use crate::expr::{Dialect, Expr, Node, ParseError, parse};
use crate::games::{Digraph, Game, GameError, Part, Pass, Position};
use crate::limits::{MAX_DIGITS, MAX_JARS, MAX_PARTS};
use crate::text::abridged;

const DIALECT: Dialect = Dialect::Games {
    argument: entries::argument,
    is_name: |word| entries::spelled(word).is_some(),
};

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub scope: &'a mut Scope,
    /// How many more amounts the sets of this text may have together.
    pub amounts_left: usize,
}

/// A name of the catalog where it is used.
pub(super) struct Call<'a> {
    pub entry: &'static Entry,
    pub arguments: &'a [Expr],
    pub span: Range<usize>,
}

/// What an expression stands for.
enum Meaning {
    Game(Game),
    Position(Position),
}

pub(super) fn game(text: &str, scope: &mut Scope) -> Result<Game, ParseError> {
    let items = parse(text, DIALECT, &mut scope.bindings)?;
    let mut reader = Reader::new(text, scope);
    let (meaning, first, extra) = reader.first(&items)?;
    let name = match (meaning, extra.first()) {
        (Meaning::Game(game), None) => return Ok(game),
        (Meaning::Game(_), Some(extra)) => {
            let error = reader.complain(extra, "follows the name of the game");
            return Err(error.with_fix("give one game alone, without heaps"));
        }
        (Meaning::Position(position), _) => abridged(position.parts()[0].name()),
    };
    let error = reader.complain(first, "is a position, where a game is needed");
    Err(error.with_fix(format!("give one game without heaps, such as `{name}`")))
}

pub(super) fn position(text: &str, scope: &mut Scope) -> Result<Position, ParseError> {
    let items = parse(text, DIALECT, &mut scope.bindings)?;
    let mut reader = Reader::new(text, scope);
    let (meaning, first, heaps) = reader.first(&items)?;
    match (meaning, heaps) {
        (Meaning::Position(position), []) => Ok(position),
        (Meaning::Position(_), [extra, ..]) => Err(reader
            .complain(extra, "follows a position that has its heaps already")
            .with_fix(
                "put each heap in brackets, and join parts with `+`: `kayles[7,11] + nim[3]`",
            )),
        (Meaning::Game(game), []) => reader.without_numbers(&game, first),
        (Meaning::Game(game), _) => match heaps.iter().find(|heap| reader.is_plain_sum(heap)) {
            Some(sum) => Err(reader
                .complain(sum, "is ambiguous: it may be one heap, or several")
                .with_fix("write the heaps with no `+` between them")),
            None => reader.on_heaps(&game, first, heaps),
        },
    }
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, scope: &'a mut Scope) -> Self {
        Reader {
            text,
            scope,
            amounts_left: MAX_JARS,
        }
    }

    pub(super) fn words(&self, expr: &Expr) -> &'a str {
        &self.text[expr.span.clone()]
    }

    pub(super) fn complain(&self, expr: &Expr, complaint: &str) -> ParseError {
        ParseError::about(self.text, expr.span.clone(), complaint)
    }

    /// The game that is an argument of another. It may have a pass or misère play.
    pub(super) fn inner_game(&mut self, expr: &Expr) -> Result<Game, ParseError> {
        match self.meaning(expr)? {
            Meaning::Game(game) => Ok(game),
            Meaning::Position(position) => {
                let name = abridged(position.parts()[0].name());
                let error = self.complain(expr, "is a position, where a game is needed");
                Err(error.with_fix(format!("give one game without heaps, such as `{name}`")))
            }
        }
    }

    fn refuse(&self, span: &Range<usize>, error: &GameError) -> ParseError {
        match error.is_over_limit() {
            true => ParseError::refused(self.text, span.clone(), error),
            false => ParseError::new(span.clone(), error.to_string()),
        }
    }

    /// Whether `expr` is like `3 + 4`, which reads as a sum of games, unlike `10^100 + 1`.
    fn is_plain_sum(&self, expr: &Expr) -> bool {
        let is_plain = |term: &Expr| self.words(term).bytes().all(|byte| byte.is_ascii_digit());
        matches!(&expr.node, Node::Sum(terms) if terms.iter().all(is_plain))
    }

    fn no_heap(&self, game: &Expr, jars: usize) -> ParseError {
        let name = abridged(self.words(game));
        let numbers: Vec<String> = (1..=jars).map(|jar| (2 * jar + 1).to_string()).collect();
        match jars {
            ..2 => (self.complain(game, "needs a heap"))
                .with_fix(format!("give its size, as in `{name}[25]`")),
            _ => (self.complain(game, "needs a number for each jar"))
                .with_fix(format!("give them, as in `{name}[{}]`", numbers.join(","))),
        }
    }

    /// The start of `game`, which was typed as `name`, if it takes no numbers.
    fn without_numbers(&self, game: &Game, name: &Expr) -> Result<Position, ParseError> {
        match game.jars() {
            0 => (game.position([0u8; 0])).map_err(|error| self.refuse(&name.span, &error)),
            _ if game.rule.as_kind::<Digraph>().is_some() => {
                let fix = "give the number or name of the one that the token starts on";
                Err(self.complain(name, "needs a vertex").with_fix(fix))
            }
            _ => Err(self.no_heap(name, game.jars())),
        }
    }

    /// What the first of `items` stands for, that item, and the others.
    fn first<'e>(
        &mut self,
        items: &'e [Expr],
    ) -> Result<(Meaning, &'e Expr, &'e [Expr]), ParseError> {
        let (first, rest) = items.split_first().ok_or_else(|| {
            ParseError::new(0..self.text.len(), "a game is missing")
                .with_fix(entries::every_usage())
        })?;
        Ok((self.meaning(first)?, first, rest))
    }

    fn meaning(&mut self, expr: &Expr) -> Result<Meaning, ParseError> {
        match &expr.node {
            Node::Name => self.call(expr, expr, &[]),
            Node::Path => self.rule_file(expr, &[]).map(Meaning::Game),
            Node::Call(call) if matches!(call.0.node, Node::Path) => {
                self.rule_file(&call.0, &call.1).map(Meaning::Game)
            }
            Node::Call(call) => self.call(expr, &call.0, &call.1),
            Node::List(items) if items.len() == 1 => self.meaning(&items[0]),
            Node::Sum(terms) => self.sum(expr, terms).map(Meaning::Position),
            Node::Indexed(indexed) => match (self.meaning(&indexed.0)?, &indexed.1) {
                (Meaning::Game(game), heaps) => self
                    .on_heaps(&game, &indexed.0, heaps)
                    .map(Meaning::Position),
                (Meaning::Position(_), _) => Err(self
                    .complain(expr, "gives heaps twice")
                    .with_fix("put them in one place, as in `pass(nim)[3,4]`")),
            },
            Node::Literal if self.words(expr).contains('.') => {
                let fix = format!("did you mean `octal({})`?", abridged(self.words(expr)));
                Err(self.complain(expr, "is not a game").with_fix(fix))
            }
            _ => Err(self
                .complain(expr, "is not a game")
                .with_fix(entries::every_usage())),
        }
    }

    fn call(
        &mut self,
        whole: &Expr,
        name: &Expr,
        arguments: &[Expr],
    ) -> Result<Meaning, ParseError> {
        let entry = entries::named(self.text, name)?;
        let span = whole.span.clone();
        let call = Call {
            entry,
            arguments,
            span,
        };
        let word = entry.name();
        match (&entry.make, arguments) {
            (Make::Fixed(rule), []) => Ok(Meaning::Game(Game::sharing(word, rule()))),
            (Make::Fixed(_), [first, .., last] | [first @ last]) => {
                let heaps = abridged(&self.text[first.span.start..last.span.end]);
                let cause = format!("`{word}` takes no arguments");
                Err(
                    ParseError::new(name.span.end..whole.span.end, cause).with_fix(format!(
                        "write `{word}` for the game, or `{word}[{heaps}]` for a position"
                    )),
                )
            }
            (Make::FromAny(make), []) if whole.span == name.span => {
                make(self, &call).map(Meaning::Game)
            }
            (Make::Rules(text), _) => self
                .shipped((word, text), name, arguments)
                .map(Meaning::Game),
            (_, []) => Err(self
                .complain(
                    whole,
                    if whole.span == name.span {
                        "needs its arguments, in round brackets"
                    } else {
                        "has nothing in its brackets"
                    },
                )
                .with_fix(format!("write it as in `{}`", entry.usage()))),
            (Make::From(make) | Make::FromAny(make) | Make::FromVerbatim(_, make), _) => {
                make(self, &call).map(Meaning::Game)
            }
            (Make::Misere, [inner]) => Ok(match self.meaning(inner)? {
                Meaning::Game(game) => Meaning::Game(game.misere()),
                Meaning::Position(position) => Meaning::Position(position.misere()),
            }),
            (Make::Misere, [_, extra, ..]) | (Make::Pass, [_, _, extra, ..]) => Err(self
                .complain(extra, "is one argument too many")
                .with_fix(format!(
                    "write `{word}(kayles)`, or `{word}(kayles[5] + nim[3])` for a position"
                ))),
            (Make::Pass, [inner, option @ ..]) => {
                let meaning = self.meaning(inner)?;
                let pass = self.pass(option.first())?;
                let passed = match meaning {
                    Meaning::Game(game) => game.with_pass(pass).map(Meaning::Game),
                    Meaning::Position(position) => position.with_pass(pass).map(Meaning::Position),
                };
                passed.map_err(|error| self.refuse(&call.span, &error))
            }
        }
    }

    fn pass(&self, option: Option<&Expr>) -> Result<Pass, ParseError> {
        match option {
            None => Ok(Pass::Free),
            Some(word) if self.words(word).eq_ignore_ascii_case("strict") => Ok(Pass::Strict),
            Some(word) => Err(self
                .complain(word, "is not a kind of pass")
                .with_fix("write `pass(G)` or `pass(G, strict)`")),
        }
    }

    /// `game`, which was typed as `name`, on `heaps`.
    fn on_heaps(&self, game: &Game, name: &Expr, heaps: &[Expr]) -> Result<Position, ParseError> {
        if let (Some(graph), [first, ..]) = (game.rule.as_kind(), heaps) {
            let position = game.position(super::graphs::vertices(self, graph, heaps)?);
            return position.map_err(|error| self.refuse(&first.span, &error));
        }
        let typed = self.typed(game, heaps).map_err(|error| {
            if !error.is_over_limit() {
                return error;
            }
            // The reader of sets would speak of jars.
            let why = format!("the limit is {MAX_PARTS} heaps, of {MAX_DIGITS} digits each");
            ParseError::refused(self.text, error.span(), why)
        })?;
        match heaps {
            [first, .., last] | [first @ last]
                if game.jars() == 0 || typed.iter().any(|some| !some.jars.is_empty()) =>
            {
                game.typed_position(&typed)
                    .map_err(|error| self.refuse(&(first.span.start..last.span.end), &error))
            }
            _ if game.rule.shape().any_heaps => {
                (game.position([0u8; 0])).map_err(|error| self.refuse(&name.span, &error))
            }
            _ => Err(self.no_heap(name, game.jars())),
        }
    }

    fn sum(&mut self, whole: &Expr, terms: &[Expr]) -> Result<Position, ParseError> {
        let mut positions = Vec::new();
        let mut parts = 0;
        for term in terms {
            let position = match self.meaning(term)? {
                Meaning::Position(position) => position,
                Meaning::Game(game) => self.without_numbers(&game, term)?,
            };
            parts += position.parts().len();
            if parts > MAX_PARTS {
                return Err(self.refuse(&whole.span, &GameError::TooManyParts));
            }
            positions.push(position);
        }
        let mut others = positions.iter().cloned();
        let first = others.next().ok_or_else(|| self.no_heap(whole, 1))?;
        others.try_fold(first, Position::plus).map_err(|error| {
            self.misplaced_convention(terms, &positions)
                .unwrap_or_else(|| self.refuse(&whole.span, &error))
        })
    }

    /// The error for the first of `terms` that has a pass or misère play of its own.
    fn misplaced_convention(&self, terms: &[Expr], positions: &[Position]) -> Option<ParseError> {
        const MOST_SHOWN: usize = 6;
        let joined = |parts: &mut dyn Iterator<Item = &Part>| {
            parts.map(Part::to_string).collect::<Vec<_>>().join(" + ")
        };
        terms.iter().zip(positions).find_map(|(term, position)| {
            // What a position displays around its parts is its conventions.
            let shown = position.to_string();
            let (before, after) = shown.split_once(&joined(&mut position.parts().iter()))?;
            if before.is_empty() {
                return None;
            }
            let mut parts = positions.iter().flat_map(Position::parts);
            let sum = joined(&mut parts.by_ref().take(MOST_SHOWN));
            let more = if parts.next().is_some() { " + ..." } else { "" };
            let error = self.refuse(&term.span, &GameError::ConventionOnPart);
            Some(error.with_fix(format!("write `{before}{sum}{more}{after}`")))
        })
    }
}
