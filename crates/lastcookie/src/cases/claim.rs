//! A claim, read and matched to the games that it speaks of.

use dashu_int::IBig;

use super::asks::{ASKS, Ask, EXTRAS};
use super::positions::follower;
use super::stop::Stop;
use crate::catalog::Scope;
use crate::expr::ParseError;
use crate::games::Game;
use crate::limits::MAX_PARAMETERS;
use crate::syntax::{
    Ast, Call, Checked, Checker, Expr, Failure, Fold, Formula, Host, Interpreter, Node, Op, Term,
    TextSpan, Type, Unary, Value, Vocabulary,
};
use crate::text::abridged;
use crate::{Budget, partizan};

pub(crate) const RECURRENCE: &str = "in_recurrence";

/// How often the budget may be checked while a game in quotes is worked out.
const CHECKS_FOR_A_FORM: u64 = 1 << 10;

/// A statement about the positions of a game, such as `losing(n) == (n % 3 == 0)`.
///
/// It may call `g`, `losing`, `longest` and the others that the manual lists; and those of other games,
/// as in `w.losing`. Every name that is no parameter is a variable.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Its expressions and then its clauses, each on a line of its own. A table has several
    /// expressions, and its tree is the list of them.
    pub(crate) text: String,
    /// Where each of those texts stands, the expressions first.
    pieces: [Vec<TextSpan>; 2],
    pub(crate) formula: Formula,
    /// The values of the first of the formula's variables. The others are free.
    pub(crate) parameters: Vec<IBig>,
    /// The game itself comes first.
    pub(crate) games: Vec<Game>,
    /// For each game that is partizan, the one with the moves of both players.
    pub(super) either_side: Vec<Option<Game>>,
    /// The games that it has in quotes.
    pub(super) forms: Vec<partizan::Value>,
    /// The [`ASKS`] of each game in turn, [`RECURRENCE`], and the [`EXTRAS`] of each game.
    pub(crate) functions: Vec<String>,
    /// The `param`s of its rule files, for which a free variable may have been mistaken.
    pub(crate) params: Vec<String>,
}

/// The games that a claim speaks of, its own first, and what stands before the functions of each.
pub(crate) struct Games(Vec<Game>, Vec<String>);

impl Games {
    pub(crate) fn read(game: Game, with: &[String], scope: &mut Scope) -> Checked<Self> {
        let (mut games, mut prefixes) = (vec![game], vec![String::new()]);
        for other in with {
            let (prefix, game) =
                named_game(other, &prefixes, scope).map_err(|e| e.in_text(other))?;
            prefixes.push(prefix);
            games.push(game);
        }
        Ok(Games(games, prefixes))
    }
}

/// The index of the game that `function` asks about, among so many `games`, and what it asks.
fn meaning(function: usize, games: usize) -> Option<(usize, Ask)> {
    if function < games * ASKS.len() {
        return Some((function / ASKS.len(), ASKS[function % ASKS.len()].1));
    }
    let extra = function.checked_sub(games * ASKS.len() + 1)?;
    Some((extra / EXTRAS.len(), EXTRAS[extra % EXTRAS.len()].1))
}

impl Claim {
    /// Reads `text` as a claim about `game`. Each of `with`, such as `w=wythoff`, names another game.
    /// Both may use the parameters of `scope`.
    pub fn read(
        game: Game,
        text: &str,
        with: &[String],
        scope: &mut Scope,
    ) -> Result<Self, ParseError> {
        Claim::read_for(game, text, &[], with, scope)
    }

    /// Reads a claim about each case that some `clauses` list, such as `p in partitions(1..20)`.
    /// They are those of a comprehension, and run inside any free variables. The rest is as for
    /// [`read`](Self::read).
    ///
    /// ```
    /// use lastcookie::catalog::Scope;
    /// use lastcookie::patterns::{Claim, check};
    ///
    /// let (mut scope, clauses) = (Scope::new(), ["p in partitions(1..9)".to_owned()]);
    /// let claim = Claim::read_for(scope.game("chomp")?, "not losing(p)", &clauses, &[], &mut scope)?;
    /// let last = check(&claim, 0, &lastcookie::Budget::new())?.last.unwrap();
    /// assert_eq!(last.bound[0].to_string(), "[2,2,2,2,1]");
    /// # Ok::<(), lastcookie::expr::ParseError>(())
    /// ```
    pub fn read_for(
        game: Game,
        text: &str,
        clauses: &[String],
        with: &[String],
        scope: &mut Scope,
    ) -> Result<Self, ParseError> {
        let games = Games::read(game, with, scope)?;
        let texts = [&[text.to_owned()], clauses];
        Claim::of_texts(games, texts, scope, |checker, all| checker.number(&all[0]))
    }

    /// The [`columns`](Self::columns) of a table, which has no free variable.
    pub(crate) fn of_columns(
        games: Games,
        expressions: &[String],
        clauses: &[String],
        scope: &mut Scope,
    ) -> Checked<Self> {
        let claim = Claim::of_texts(games, [expressions, clauses], scope, |checker, all| {
            let terms = all.iter().map(|ast| checker.term(ast));
            let list = Op::List(terms.collect::<Checked<_>>()?);
            Ok(Term::new(&(0..0), Type::Number, list).into_number())
        })?;
        let fix = |name: &str| format!("give it some, as in `--over {name}=1..10`");
        claim.refuse_variables(fix).map(|()| claim)
    }

    fn of_texts(
        Games(games, prefixes): Games,
        texts: [&[String]; 2],
        scope: &mut Scope,
        check: impl FnOnce(&mut Checker, &[Ast]) -> Checked,
    ) -> Checked<Self> {
        let (text, mut start) = (texts.concat().join("\n"), 0);
        let pieces = texts.map(|texts| {
            Vec::from_iter(texts.iter().map(|piece| {
                start += piece.len() + 1;
                start - piece.len() - 1..start - 1
            }))
        });
        let named = |prefix| ASKS.map(|(name, _)| format!("{prefix}{name}"));
        let mut functions: Vec<String> = prefixes.iter().flat_map(named).collect();
        functions.push(RECURRENCE.to_owned());
        let count = functions.len();
        let named = |prefix| EXTRAS.map(|(name, ..)| format!("{prefix}{name}"));
        functions.extend(prefixes.iter().flat_map(named));
        let words = Vec::from_iter(functions.iter().map(String::as_str));
        let gives = EXTRAS.iter().cycle().map(|extra| extra.2);
        let (names, values): (Vec<&str>, Vec<i64>) = scope.values().unzip();
        let vocabulary = Vocabulary {
            variables: &names,
            has_free_variables: true,
            typed: &[],
            nests: !texts[1].is_empty()
                || games.iter().any(|game| game.rule.shape().form.is_some()),
            functions: &words[..count],
            extras: &Vec::from_iter(words[count..].iter().copied().zip(gives)),
            members: Some(&|call| follower(&games[meaning(call.function, games.len())?.0], call)),
        };
        let formula = Formula::of_pieces(&text, [&pieces[0], &pieces[1]], vocabulary, check);
        let formula = formula.map_err(|error| error.in_text(&text))?;
        let form = |span: &TextSpan| {
            let form =
                partizan::Value::parse(&text[span.clone()], &Budget::of_checks(CHECKS_FOR_A_FORM));
            form.map_err(|error| error.shifted(span.start).in_text(&text))
        };
        let claim = Claim {
            forms: formula.forms.iter().map(form).collect::<Checked<_>>()?,
            formula,
            text,
            pieces,
            parameters: values.into_iter().map(IBig::from).collect(),
            either_side: games.iter().map(Game::for_either_side).collect(),
            games,
            functions,
            params: scope.on_offer.clone(),
        };
        let check = |expr| {
            claim
                .check_call(expr)
                .and_then(|()| claim.check_comparison(expr))
        };
        let checked = claim.expressions().try_for_each(check);
        checked.map_err(|error| error.in_text(&claim.text))?;
        for (index, name) in claim.formula.variables.iter().enumerate() {
            if claim.roots().any(|root| mentions(root, index)) {
                scope.value(name);
            }
        }
        Ok(claim)
    }

    /// Fails if it has a free variable, with an error that points at the first. A claim that passes has
    /// the same cases whatever bound [`check`](crate::patterns::check) is given.
    pub fn check_closed(&self) -> Result<(), ParseError> {
        self.refuse_variables(|name| format!("add `--to 100`, or `--for '{name} in 1..100'`"))
    }

    pub(crate) fn refuse_variables(&self, fix: impl Fn(&str) -> String) -> Checked<()> {
        let is_first = |expr: &&Expr| matches!(expr.node, Node::Variable(index) if index == self.parameters.len());
        let Some(first) = self.expressions().find(is_first) else {
            return Ok(());
        };
        let name = &self.variables()[0];
        let error = match self.functions.contains(name) {
            true => ParseError::about(&self.text, first.span.clone(), "is a function")
                .with_fix(format!("write `{name}(...)`")),
            false => ParseError::about(&self.text, first.span.clone(), "has no values")
                .with_fix(fix(&abridged(name))),
        };
        Err(error.in_text(&self.text))
    }

    /// The claim as it was typed.
    pub fn text(&self) -> &str {
        &self.text[self.pieces[0][0].clone()]
    }

    /// The clauses that list its cases, as they were typed.
    pub fn clauses(&self) -> impl Iterator<Item = &str> {
        self.pieces[1].iter().map(|span| &self.text[span.clone()])
    }

    /// The names that its [`clauses`](Self::clauses) bind.
    pub fn bound_variables(&self) -> impl Iterator<Item = &str> {
        self.formula.bound.iter().map(|bound| &*bound.name)
    }

    /// What those names hold in the case at hand.
    pub(crate) fn bound_values(&self, interpreter: &Interpreter<impl Host>) -> Vec<Value> {
        let bound = self.formula.bound.iter();
        bound
            .map(|bound| interpreter.get(bound.slot).clone())
            .collect()
    }

    /// The expressions of a table.
    pub(crate) fn columns(&self) -> &[Term] {
        match &self.formula.tree.node {
            Node::Term(term) => match &term.op {
                Op::List(all) => all,
                _ => &[],
            },
            _ => &[],
        }
    }

    /// Whether `term` is true or false, and no other number.
    pub(crate) fn is_test(&self, term: &Term) -> bool {
        match &term.op {
            Op::Leaf(expr) => self.is_truth(expr),
            Op::Apply(operation, _) => operation.is_test(),
            Op::Let(_, both) => self.is_test(&both[1]),
            _ => false,
        }
    }

    fn is_truth(&self, expr: &Expr) -> bool {
        match &expr.node {
            Node::Compare(..) | Node::In(..) | Node::Fold(Fold::Any | Fold::All, _) => true,
            Node::Unary(Unary::Not | Unary::IsPrime | Unary::IsSquare, _) => true,
            Node::Logic(_, all) => all.iter().all(|one| self.is_truth(one)),
            Node::Call(call) => matches!(
                self.meaning(call),
                None | Some((_, Ask::Losing | Ask::Drawn))
            ),
            Node::Term(term) => self.is_test(term),
            _ => false,
        }
    }

    /// The game that it is about.
    pub fn game(&self) -> &Game {
        &self.games[0]
    }

    /// The other games that it may speak of, each with its name there.
    pub fn others(&self) -> impl Iterator<Item = (&str, &Game)> {
        let names = self.functions.chunks(ASKS.len()).map(|all| &all[0]);
        (names.zip(&self.games).skip(1)).map(|(name, game)| (&name[..name.len() - 2], game))
    }

    /// Its free variables, in order of appearance.
    pub fn variables(&self) -> &[String] {
        &self.formula.variables[self.parameters.len()..]
    }

    /// The index of the game that `call` asks about, and what it asks; nothing for [`RECURRENCE`].
    pub(crate) fn meaning(&self, call: &Call) -> Option<(usize, Ask)> {
        meaning(call.function, self.games.len())
    }

    /// The outermost expressions of its clauses, and its own.
    fn roots(&self) -> impl DoubleEndedIterator<Item = &Expr> {
        let clauses = self
            .formula
            .clauses
            .iter()
            .flat_map(|clause| clause.children());
        clauses.chain([&self.formula.tree])
    }

    /// Every expression in it, outer ones first.
    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = Vec::from_iter(self.roots().rev());
        std::iter::from_fn(move || {
            let expr = waiting.pop()?;
            waiting.extend(expr.children().into_iter().rev());
            Some(expr)
        })
    }

    /// Every call of one of its own functions, outer ones first.
    pub(crate) fn calls(&self) -> Vec<&Expr> {
        let is_call = |expr: &&Expr| matches!(expr.node, Node::Call(_));
        self.expressions().filter(is_call).collect()
    }

    /// What it has that the prover's formulas have no words for, if anything.
    pub(crate) fn beyond_automata(&self) -> Option<String> {
        let is_extra = |expr: &&Expr| match &expr.node {
            Node::Call(call) => self
                .meaning(call)
                .is_some_and(|(_, ask)| ask.wanted().is_none() && ask != Ask::Class),
            _ => false,
        };
        let call = self.expressions().find(is_extra);
        let words = (self.clauses().next()).or(call.map(|call| &self.text[call.span.clone()]));
        words.map(|words| format!("`{}`", abridged(words)))
    }

    /// A call about a game with its value, such as `g(5) = 2`.
    pub(crate) fn show(&self, call: &Call, arguments: &[IBig], value: &IBig) -> String {
        let words = arguments.iter().map(IBig::to_string).collect();
        let value = match self.meaning(call) {
            Some((_, Ask::Class)) => Value::from(value.clone()).spelled(&Type::Number),
            _ => value.to_string(),
        };
        self.show_words(call, words, &value)
    }

    /// The same, given the `words` for all its arguments and those for its `value`.
    pub(super) fn show_words(&self, call: &Call, mut words: Vec<String>, value: &str) -> String {
        for (word, keyword) in words.iter_mut().rev().zip(call.keywords.iter().rev()) {
            *word = format!("{}={word}", keyword.0);
        }
        let called = format!("{}({})", self.functions[call.function], words.join(", "));
        match self.meaning(call) {
            Some((_, Ask::Losing | Ask::Drawn)) => format!("{called} is {}", value != "0"),
            _ => format!("{called} = {value}"),
        }
    }

    /// The error for a `failure` that is the claim's own fault. `place` says in which case, if any.
    pub(crate) fn mistake(&self, failure: Failure<Stop>, place: &str) -> ParseError {
        let (span, complaint, is_refusal) = match failure {
            Failure::Fault(fault) => {
                let is_refusal = fault.clone().into_error(&self.text).is_over_limit();
                (fault.span, fault.cause.to_string(), is_refusal)
            }
            Failure::Stopped(Stop::Fault(span, why)) => (span, why.to_owned(), false),
            Failure::Stopped(_) => (self.pieces[0][0].clone(), "has no value".to_owned(), false),
        };
        let error = if is_refusal {
            ParseError::refused(&self.text, span, format!("it {complaint}{place}"))
        } else {
            ParseError::about(&self.text, span, &format!("{complaint}{place}"))
        };
        error.in_text(&self.text)
    }

    /// A `failure` of the clauses. One that would skip a case is a mistake there, since it would skip
    /// all the later cases too.
    pub(crate) fn in_clauses(&self, failure: Failure<Stop>) -> Failure<Stop> {
        let why = match failure {
            Failure::Stopped(Stop::Illegal) => "asks about a position that is not legal",
            Failure::Stopped(Stop::NoNumber(_)) => "asks for a number that does not exist",
            other => return other,
        };
        let first = self.calls().first().map_or(0, |call| call.span.start);
        let span = self.pieces[1].iter().find(|span| span.contains(&first));
        Failure::Stopped(Stop::Fault(span.cloned().unwrap_or_default(), why))
    }
}

pub(crate) fn mentions(expr: &Expr, variable: usize) -> bool {
    expr.contains(&|inner| matches!(inner.node, Node::Variable(index) if index == variable))
}

/// Reads `name=game`, and gives the name with a dot after it.
fn named_game(
    text: &str,
    taken: &[String],
    scope: &mut Scope,
) -> Result<(String, Game), ParseError> {
    let (before, game) = text.split_once('=').unwrap_or(("", text));
    let (name, all) = (before.trim(), 0..text.len());
    let prefix = format!("{name}.");
    let is_in_name = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_in_name) {
        let error = ParseError::about(text, all, "does not open with a name and `=`");
        Err(error.with_fix("write it as in `w=wythoff`, and then `w.losing(x,y)` in the claim"))
    } else if taken.contains(&prefix) {
        Err(ParseError::about(text, 0..before.len(), "names two games").with_fix("rename one"))
    } else if taken.len() > MAX_PARAMETERS {
        let why = format!("the limit is {MAX_PARAMETERS} other games");
        Err(ParseError::refused(text, all, why))
    } else {
        let read = scope.game(game).map_err(|error| error.in_text(game));
        read.map(|game| (prefix, game))
    }
}
