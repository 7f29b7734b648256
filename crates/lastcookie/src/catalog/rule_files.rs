//! Games that are written in the rule language: the user's files, and those that ship.

use super::reader::Reader;
use crate::expr::ParseError;
use crate::games::{Game, Options, Side, Standing, Typed};
use crate::limits::MAX_RULE_BYTES;
use crate::rules::ParsedRules;
use crate::syntax::{Ast, AstKind, spelled_rule_file, unquoted};
use crate::text::did_you_mean;
use crate::{Budget, Number};

/// What a name before `=` sets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keyword {
    Parameter,
    Memory,
}

/// Whether a heap of 0 is as good as none in `game`, because it is legal and has no move. It is true
/// too if the game is not on one heap, since no take-and-break code can then join it.
fn ends_at_zero(game: &Game) -> bool {
    const MOST_CHECKS: u64 = 64;
    let (shape, budget) = (game.rule.shape(), Budget::of_checks(MOST_CHECKS));
    let is_stuck = |side| {
        let (mut generator, meter) = (game.rule.side_generator(side), &budget.start());
        let mut options = Options::new(shape);
        matches!(generator.standing(&[0], meter), Ok(Standing::Open))
            && generator.options(&[0], &mut options, meter).is_ok()
            && options.is_empty()
    };
    shape.form.is_some() || shape.width() != Some(1) || Side::BOTH.into_iter().all(is_stuck)
}

impl Reader<'_> {
    /// The game of `file`, under `name` with the parameters that were set. Errors call the file
    /// `place`. `values` are those typed after the name, which go before the scope's.
    pub(super) fn instance(
        &mut self,
        file: &ParsedRules,
        name: &str,
        place: &str,
        mut values: Vec<Option<i64>>,
    ) -> Result<Game, ParseError> {
        values.resize(file.parameters().count(), None);
        let mut given = Vec::new();
        for (parameter, value) in file.parameters().zip(&mut values) {
            *value = value.or_else(|| self.checker.parameters.take(parameter));
            given.extend(value.map(|value| format!("{parameter}={value}")));
            if !self.on_offer.iter().any(|offered| offered == parameter) {
                self.on_offer.push(parameter.to_owned());
            }
        }
        let limit = self.checker.limit();
        let name = match given.is_empty() {
            true => name.to_owned(),
            false => format!("{name}({})", given.join(",")),
        };
        file.game(&name, place, &values, self.tells_zero_from_none, &limit)
    }

    /// The games that `read` finds, whose moves are to be joined in one game.
    ///
    /// A take-and-break code, and rules that amount to one, lose the difference between a heap of 0 and none.
    /// That matters beside a game that may move from 0 or forbid it, so then they are read as written.
    pub(super) fn read_for_joining(
        &mut self,
        read: impl Fn(&mut Self) -> Result<Vec<Game>, ParseError>,
    ) -> Result<Vec<Game>, ParseError> {
        let amounts_left = self.amounts_left;
        let games = read(self)?;
        if self.tells_zero_from_none || games.iter().all(ends_at_zero) {
            return Ok(games);
        }
        (self.tells_zero_from_none, self.amounts_left) = (true, amounts_left);
        let games = read(self);
        self.tells_zero_from_none = false;
        games
    }

    /// The game in the file that `path` names.
    pub(super) fn rule_file(&mut self, path: &Ast, arguments: &[Ast]) -> Result<Game, ParseError> {
        let file = self.load(path, MAX_RULE_BYTES, ParsedRules::parse)?;
        let place = unquoted(self.words(path));
        let values = self.parameters(&file, path, arguments)?;
        self.instance(&file, &spelled_rule_file(&place), &place, values)
    }

    /// What `factor=3` and the like give each parameter of `file`.
    pub(super) fn parameters(
        &mut self,
        file: &ParsedRules,
        game: &Ast,
        arguments: &[Ast],
    ) -> Result<Vec<Option<i64>>, ParseError> {
        let names: Vec<&str> = file.parameters().collect();
        let mut values = vec![None; names.len()];
        for argument in arguments {
            let AstKind::Keyword(named) = &argument.kind else {
                let (game, number) = (self.words(game), self.words(argument));
                let fix = match names.first() {
                    Some(name) => format!(
                        "write `{game}({name}={number})`, or give a position as `{game}[{number}]`"
                    ),
                    None => format!("give a position in square brackets, as in `{game}[{number}]`"),
                };
                return Err(self.complain(argument, "names no parameter").with_fix(fix));
            };
            let index = self.index(&named[0], &names, Keyword::Parameter, &values)?;
            values[index] = Some(self.checker.parameter_value(&named[1])?);
        }
        Ok(values)
    }

    /// Where `name` stands among `names`, each of which is a `keyword`. It must have none of `values` yet.
    fn index<T>(
        &self,
        name: &Ast,
        names: &[&str],
        keyword: Keyword,
        values: &[Option<T>],
    ) -> Result<usize, ParseError> {
        let word = self.words(name);
        let index = names.iter().position(|&known| known == word);
        let fix = match (index, did_you_mean(word, names)) {
            (Some(index), _) if values[index].is_some() => {
                return Err(self.complain(name, "is given twice").with_fix("keep one"));
            }
            (Some(index), _) => return Ok(index),
            _ if keyword == Keyword::Memory && self.on_offer.iter().any(|known| known == word) => {
                format!("it is a parameter: write `--set {word}=...`")
            }
            (_, Some(fix)) => fix,
            _ if names.is_empty() => "the game has none; give its numbers without names".to_owned(),
            _ => format!("the game has `{}`", names.join("`, `")),
        };
        let complaint = match keyword {
            Keyword::Parameter => "is not a parameter of this game",
            Keyword::Memory => "is not memory of this game",
        };
        Err(self.complain(name, complaint).with_fix(fix))
    }

    /// The numbers of a position of `game`, in groups that each end with memory such as `limit=5`.
    pub(super) fn typed(&mut self, game: &Game, heaps: &[Ast]) -> Result<Vec<Typed>, ParseError> {
        let is_named = |item: &Ast| matches!(item.kind, AstKind::Keyword(_));
        let memory = &game.rule.shape().memory;
        let names: Vec<&str> = memory.iter().map(String::as_str).collect();
        let group = |items: &[Ast]| {
            let (plain, named) = items.split_at(items.partition_point(|item| !is_named(item)));
            let mut memory: Vec<Option<Number>> = vec![None; names.len()];
            for item in named {
                let AstKind::Keyword(named) = &item.kind else {
                    continue;
                };
                let index = self.index(&named[0], &names, Keyword::Memory, &memory)?;
                if plain.is_empty() && game.jars() > 0 {
                    let fix = format!("put it after its heap, as in `20 {}`", self.words(item));
                    return Err(self.complain(item, "belongs to no heap").with_fix(fix));
                }
                memory[index] = Some(Number(self.checker.natural(&named[1])?));
            }
            let jars = match (game.rule.downcast(), &game.rule.shape().form) {
                (Some(rule), _) => self.board(rule, plain)?,
                (_, Some(form)) => self.fields(form, plain)?,
                (_, None) => self.checker.jars(plain)?,
            };
            Ok(Typed { jars, memory })
        };
        let groups = heaps.chunk_by(|item, next| !is_named(item) || is_named(next));
        let mut count = 0;
        let within_limit = |typed: &Result<Typed, _>| {
            let before = count;
            count += typed.as_ref().map_or(0, |typed| typed.jars.len());
            before <= crate::limits::MAX_PARTS
        };
        groups.map(group).take_while(within_limit).collect()
    }
}
