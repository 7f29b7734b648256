//! Turns the syntax tree of a text into a game or a position.

use super::Scope;
use super::entries::{self, Entry, Make};
use super::files::Files;
use super::graphs::GraphOptions;
use crate::expr::ParseError;
use crate::games::{Game, GameError, HeapRule, Kind, Part, Pass, Position, Typed};
use crate::limits::{MAX_DIGITS, MAX_JARS, MAX_PARTS};
use crate::rules::ParsedRules;
use crate::syntax::{Ast, AstKind, Binary, Checker, Dialect, TextSpan, parse_list, span_of};
use crate::text::abridged;
use crate::words::counted;

pub(super) const DIALECT: Dialect = Dialect::Game {
    argument: entries::argument,
    is_name: |word| entries::spelled(word).is_some(),
};

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub checker: Checker<'a>,
    pub files: Option<&'a Files>,
    /// The `param`s of the rule files that were read.
    pub on_offer: &'a mut Vec<String>,
    pub graph_options: GraphOptions,
    /// How many more amounts the sets of this text may have together.
    pub amounts_left: usize,
    /// Whether rule files and take-and-break codes must tell a heap of 0 from no heap.
    pub tells_zero_from_none: bool,
}

/// A name of the catalog where it is used.
pub(super) struct Invocation<'a> {
    pub entry: &'static Entry,
    pub arguments: &'a [Ast],
    pub span: TextSpan,
}

impl<'a> Invocation<'a> {
    /// The arguments, if there are so many.
    pub(super) fn exactly<const COUNT: usize>(
        &self,
        text: &str,
    ) -> Result<&'a [Ast; COUNT], ParseError> {
        let (wanted, given) = (counted(COUNT, "argument"), self.arguments.len());
        let misused = |_| self.misused(text, &format!("takes {wanted}, not {given}"));
        self.arguments.try_into().map_err(misused)
    }

    /// The error for a `complaint` about all of it, with the entry's usage as its fix.
    pub(super) fn misused(&self, text: &str, complaint: &str) -> ParseError {
        let error = ParseError::about(text, self.span.clone(), complaint);
        error.with_fix(format!("write it as in `{}`", self.entry.usage()))
    }
}

/// What an expression stands for.
enum Meaning {
    Game(Game),
    Position(Position),
}

/// The name of a game, parsed once for any values of its parameters.
#[derive(Clone, Debug)]
pub(crate) struct ParsedName {
    pub(crate) text: String,
    items: Result<Vec<Ast>, ParseError>,
}

impl ParsedName {
    /// Only the names of the scope's parameters matter. A mistake is told when the game is read.
    pub(crate) fn new(text: &str, scope: &Scope) -> Self {
        let items = parse_list(text, DIALECT, &scope.bindings);
        let text = text.to_owned();
        ParsedName { text, items }
    }

    pub(crate) fn game(&self, scope: &mut Scope) -> Result<Game, ParseError> {
        let items = self.items.as_ref().map_err(ParseError::clone)?;
        let mut reader = Reader::new(&self.text, scope);
        let (first, rest) = split_first(&self.text, items)?;
        let game = reader.game(first)?;
        match rest.first() {
            None => Ok(game),
            Some(extra) => Err((reader.complain(extra, "follows the name of the game"))
                .with_fix("give one game alone, without heaps")),
        }
    }
}

/// The numbers and the memory of one part of `game`, which has a form.
pub(crate) fn typed_part(game: &Game, text: &str) -> Result<Typed, ParseError> {
    let mut scope = Scope::new();
    let items = parse_list(text, DIALECT, &scope.bindings)?;
    let groups = Reader::new(text, &mut scope).typed(game, &items)?;
    let only = <[Typed; 1]>::try_from(groups).map(|[only]| only);
    only.map_err(|_| ParseError::about(text, 0..text.len(), "is not one position"))
}

fn split_first<'e>(text: &str, items: &'e [Ast]) -> Result<(&'e Ast, &'e [Ast]), ParseError> {
    let missing = || ParseError::new(0..text.len(), "a game is missing");
    (items.split_first()).ok_or_else(|| entries::listing_games(missing()))
}

pub(super) fn position(text: &str, scope: &mut Scope) -> Result<Position, ParseError> {
    let items = parse_list(text, DIALECT, &scope.bindings)?;
    let mut reader = Reader::new(text, scope);
    let (first, heaps) = split_first(text, &items)?;
    if let Some(position) = reader.before_a_list(first)? {
        return Ok(position);
    }
    match (reader.meaning(first)?, heaps) {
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
    pub(super) fn new(text: &'a str, scope: &'a mut Scope) -> Self {
        Reader {
            text,
            checker: Checker::for_list(text, &mut scope.bindings).within(scope.limit.clone()),
            files: scope.files.as_deref(),
            on_offer: &mut scope.on_offer,
            graph_options: scope.graph_options,
            amounts_left: MAX_JARS,
            tells_zero_from_none: false,
        }
    }

    pub(super) fn words(&self, ast: &Ast) -> &'a str {
        ast.words(self.text)
    }

    pub(super) fn complain(&self, ast: &Ast, complaint: &str) -> ParseError {
        ParseError::about(self.text, ast.span.clone(), complaint)
    }

    /// The game that `ast` names. It may have a pass or misère play.
    pub(super) fn game(&mut self, ast: &Ast) -> Result<Game, ParseError> {
        match self.meaning(ast)? {
            Meaning::Game(game) => Ok(game),
            Meaning::Position(position) => {
                let name = abridged(position.parts()[0].name());
                let error = self.complain(ast, "is a position, where a game is needed");
                Err(error.with_fix(format!("give one game without heaps, such as `{name}`")))
            }
        }
    }

    fn refuse(&self, span: &TextSpan, error: &GameError) -> ParseError {
        if error.is_over_limit() {
            return ParseError::refused(self.text, span.clone(), error);
        }
        ParseError::new(span.clone(), error.to_string())
    }

    /// Whether `ast` is like `3 + 4`, which reads as a sum of games, unlike `10^100 + 1`.
    fn is_plain_sum(&self, ast: &Ast) -> bool {
        let terms = ast
            .operands(Binary::Add)
            .filter(|_| !ast.is_grouped(self.text));
        terms.is_some_and(|terms| terms.iter().all(|term| term.is_digits(self.text)))
    }

    fn no_heap(&self, game: &Ast, jars: usize) -> ParseError {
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
    fn without_numbers(&self, game: &Game, name: &Ast) -> Result<Position, ParseError> {
        match game.jars() {
            0 => (game.position([0u8; 0])).map_err(|error| self.refuse(&name.span, &error)),
            _ if matches!(game.rule.kind(), Kind::Graph(_)) => {
                let fix = "give the number or name of the one that the token starts on";
                Err(self.complain(name, "needs a vertex").with_fix(fix))
            }
            _ => Err(match &game.rule.shape().form {
                Some(form) => (self.complain(name, "needs a position")).with_fix(format!(
                    "give it, as in `{}[{}]`",
                    abridged(self.words(name)),
                    form.example()
                )),
                None => self.no_heap(name, game.jars()),
            }),
        }
    }

    /// The position, if the text is like `pegs.game [1]*3 + [0]`: a game on lists, a space, and a square
    /// bracket that opens a list and not the game's own heaps.
    fn before_a_list(&mut self, mut first: &Ast) -> Result<Option<Position>, ParseError> {
        while let AstKind::Chain(left, _) = &first.kind {
            first = left;
        }
        let AstKind::Index(name, _) = &first.kind else {
            return Ok(None);
        };
        let (before, rest) = self.text.split_at(name.span.end);
        let blanked = " ".repeat(before.len()) + rest;
        let items = (rest
            .starts_with(' ')
            .then(|| parse_list(&blanked, DIALECT, self.checker.parameters)))
        .and_then(Result::ok);
        let is_term = |item: &Ast| match &item.kind {
            AstKind::Chain(_, links) => !links
                .iter()
                .any(|link| matches!(link.operand.kind, AstKind::Index(..))),
            _ => true,
        };
        let Some(items) = items.filter(|items| items.iter().all(is_term)) else {
            return Ok(None);
        };
        match self.meaning(name)? {
            Meaning::Game(game) if game.rule.shape().form.is_some() => {
                self.on_heaps(&game, name, &items).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn meaning(&mut self, ast: &Ast) -> Result<Meaning, ParseError> {
        if let Some([only]) = ast.members() {
            return self.meaning(only);
        } else if let Some(terms) = ast.operands(Binary::Add) {
            return self.sum(ast, &terms).map(Meaning::Position);
        }
        match &ast.kind {
            AstKind::Name(_) | AstKind::Path(_) => self.call(ast, ast, &[]),
            AstKind::Call(name, arguments) => self.call(ast, name, arguments),
            AstKind::Index(name, heaps) => match self.meaning(name)? {
                Meaning::Game(game) => self.on_heaps(&game, name, heaps).map(Meaning::Position),
                Meaning::Position(_) => Err((self.complain(ast, "gives heaps twice"))
                    .with_fix("put them in one place, as in `pass(nim)[3,4]`")),
            },
            AstKind::Literal(_) if self.words(ast).contains('.') => {
                let fix = format!("did you mean `octal({})`?", abridged(self.words(ast)));
                Err(self.complain(ast, "is not a game").with_fix(fix))
            }
            _ => Err(entries::listing_games(self.complain(ast, "is not a game"))),
        }
    }

    fn call(&mut self, whole: &Ast, name: &Ast, arguments: &[Ast]) -> Result<Meaning, ParseError> {
        if matches!(name.kind, AstKind::Path(_)) {
            return self.rule_file(name, arguments).map(Meaning::Game);
        }
        let entry = entries::named(self.text, name)?;
        let span = whole.span.clone();
        let call = Invocation {
            entry,
            arguments,
            span,
        };
        let word = entry.name();
        match (&entry.make, arguments) {
            (Make::Fixed(rule), []) => {
                let rule = rule();
                Ok(Meaning::Game(match rule.as_heap() {
                    Some(HeapRule::TakeAndBreak(code)) if self.tells_zero_from_none => {
                        Game::new(word, code.clone())
                    }
                    _ => Game::sharing(word, rule),
                }))
            }
            (Make::Fixed(_), _) => {
                let heaps = abridged(&self.text[span_of(arguments)]);
                let cause = format!("`{word}` takes no arguments");
                let fix =
                    format!("write `{word}` for the game, or `{word}[{heaps}]` for a position");
                Err(ParseError::new(name.span.end..whole.span.end, cause).with_fix(fix))
            }
            (Make::FromAny(make) | Make::FromAnyFile(make), []) if whole.span == name.span => {
                make(self, &call).map(Meaning::Game)
            }
            (Make::Rules(text), _) => {
                let file = ParsedRules::parse(text)?;
                let values = self.parameters(&file, name, arguments)?;
                self.instance(&file, word, word, values).map(Meaning::Game)
            }
            (_, []) => Err(call.misused(self.text, "needs its arguments, in round brackets")),
            (
                Make::From(make)
                | Make::FromAny(make)
                | Make::FromAnyFile(make)
                | Make::FromVerbatim(_, make),
                _,
            ) => make(self, &call).map(Meaning::Game),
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
                let is_strict = |word: &Ast| self.words(word).eq_ignore_ascii_case("strict");
                if let Some(word) = option.iter().find(|word| !is_strict(word)) {
                    let error = self.complain(word, "is not a kind of pass");
                    return Err(error.with_fix("write `pass(G)` or `pass(G, strict)`"));
                }
                let pass = option.first().map_or(Pass::Free, |_| Pass::Strict);
                let passed = match meaning {
                    Meaning::Game(game) => game.with_pass(pass).map(Meaning::Game),
                    Meaning::Position(position) => position.with_pass(pass).map(Meaning::Position),
                };
                passed.map_err(|error| self.refuse(&call.span, &error))
            }
        }
    }

    /// `game`, which was typed as `name`, on `heaps`.
    fn on_heaps(&mut self, game: &Game, name: &Ast, heaps: &[Ast]) -> Result<Position, ParseError> {
        if let (Kind::Graph(graph), [first, ..]) = (game.rule.kind(), heaps) {
            let position = game.position(super::graphs::vertices(self, graph, heaps)?);
            return position.map_err(|error| self.refuse(&first.span, &error));
        }
        let typed = self.typed(game, heaps).map_err(|error| {
            if !error.is_over_limit() || game.rule.shape().form.is_some() {
                return error;
            }
            // The error that came is about the jars of a set, and these are heaps.
            let why = format!("the limit is {MAX_PARTS} heaps, of {MAX_DIGITS} digits each");
            ParseError::refused(self.text, error.span(), why)
        })?;
        let has_form = game.rule.shape().form.is_some();
        if !heaps.is_empty()
            && (game.jars() == 0 || has_form || typed.iter().any(|some| !some.jars.is_empty()))
        {
            (game.typed_position(&typed)).map_err(|error| self.refuse(&span_of(heaps), &error))
        } else if game
            .rule
            .shape()
            .form
            .as_ref()
            .is_some_and(|form| form.fields.len() > 1)
        {
            self.without_numbers(game, name)
        } else if game.rule.shape().any_heaps {
            (game.position([0u8; 0])).map_err(|error| self.refuse(&name.span, &error))
        } else {
            Err(self.no_heap(name, game.jars()))
        }
    }

    fn sum(&mut self, whole: &Ast, terms: &[&Ast]) -> Result<Position, ParseError> {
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
    fn misplaced_convention(&self, terms: &[&Ast], positions: &[Position]) -> Option<ParseError> {
        const MOST_SHOWN: usize = 6;
        let joined = |parts: &mut dyn Iterator<Item = &Part>| {
            parts.map(Part::to_string).collect::<Vec<_>>().join(" + ")
        };
        terms.iter().zip(positions).find_map(|(term, position)| {
            // A position displays its conventions around its parts, as in `misere(` and `)`.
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
