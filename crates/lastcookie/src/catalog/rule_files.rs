//! Games that are written in the rule language: the user's files, and those that ship.

use super::Scope;
use super::reader::Reader;
use crate::Number;
use crate::expr::{
    Expr, Node, ParseError, members, natural, parameter, spelled_rule_file, unquoted,
};
use crate::games::{Game, Typed};
use crate::limits::MAX_RULE_BYTES;
use crate::rules::File;
use crate::text::nearest;

impl Scope {
    /// The game of `file`, under `name` with the parameters that were set. Errors call the file
    /// `place`. `values` are those typed after the name, which go before the scope's.
    pub(super) fn instance(
        &mut self,
        file: &File,
        (name, place): (&str, &str),
        mut values: Vec<Option<i64>>,
    ) -> Result<Game, ParseError> {
        values.resize(file.parameters().count(), None);
        let mut given = Vec::new();
        for (parameter, value) in file.parameters().zip(&mut values) {
            *value = value.or_else(|| self.bindings.take(parameter));
            given.extend(value.map(|value| format!("{parameter}={value}")));
            if !self.on_offer.iter().any(|offered| offered == parameter) {
                self.on_offer.push(parameter.to_owned());
            }
        }
        let name = match given.is_empty() {
            true => name.to_owned(),
            false => format!("{name}({})", given.join(",")),
        };
        file.game(&name, place, &values)
    }
}

impl Reader<'_> {
    /// The game in the file that `path` names.
    pub(super) fn rule_file(
        &mut self,
        path: &Expr,
        arguments: &[Expr],
    ) -> Result<Game, ParseError> {
        let file = self.load(path, MAX_RULE_BYTES, File::parse)?;
        let (place, values) = (
            unquoted(self.words(path)),
            self.parameters(&file, path, arguments)?,
        );
        self.scope
            .instance(&file, (&spelled_rule_file(&place), &place), values)
    }

    /// The game of the catalog that is called `word`, and was typed as `name`.
    pub(super) fn shipped(
        &mut self,
        (word, text): (&str, &str),
        name: &Expr,
        arguments: &[Expr],
    ) -> Result<Game, ParseError> {
        let file = File::parse(text)?;
        let values = self.parameters(&file, name, arguments)?;
        self.scope.instance(&file, (word, word), values)
    }

    /// What `factor=3` and the like give each parameter of `file`.
    fn parameters(
        &self,
        file: &File,
        game: &Expr,
        arguments: &[Expr],
    ) -> Result<Vec<Option<i64>>, ParseError> {
        let names: Vec<&str> = file.parameters().collect();
        let mut values = vec![None; names.len()];
        for argument in arguments {
            let Node::Named(named) = &argument.node else {
                let (game, number) = (self.words(game), self.words(argument));
                let fix = match names.first() {
                    Some(name) => format!(
                        "write `{game}({name}={number})`, or give a position as `{game}[{number}]`"
                    ),
                    None => format!("give a position in square brackets, as in `{game}[{number}]`"),
                };
                return Err(self.complain(argument, "names no parameter").with_fix(fix));
            };
            let index = self.index(&named[0], &names, "a parameter", |index| {
                values[index].is_some()
            })?;
            values[index] = Some(parameter(self.text, &named[1])?);
        }
        Ok(values)
    }

    /// Where `name` stands among `names`, each of which is `what`. It must not be `taken` already.
    fn index(
        &self,
        name: &Expr,
        names: &[&str],
        what: &str,
        taken: impl Fn(usize) -> bool,
    ) -> Result<usize, ParseError> {
        let word = self.words(name);
        let fix = match (
            names.iter().position(|&known| known == word),
            nearest(word, names, |known| known),
        ) {
            (Some(index), _) if taken(index) => {
                return Err(self.complain(name, "is given twice").with_fix("keep one"));
            }
            (Some(index), _) => return Ok(index),
            _ if what != "a parameter" && self.scope.on_offer.iter().any(|known| known == word) => {
                format!("it is a parameter: write `--set {word}=...`")
            }
            (_, Some(near)) => format!("did you mean `{near}`?"),
            _ if names.is_empty() => "the game has none; give its numbers without names".to_owned(),
            _ => format!("the game has `{}`", names.join("`, `")),
        };
        Err(self
            .complain(name, &format!("is not {what} of this game"))
            .with_fix(fix))
    }

    /// The numbers of a position of `game`, in groups that each end with memory such as `limit=5`.
    pub(super) fn typed(&self, game: &Game, heaps: &[Expr]) -> Result<Vec<Typed>, ParseError> {
        let is_named = |item: &Expr| matches!(item.node, Node::Named(_));
        let names: Vec<&str> = game
            .rule
            .shape()
            .memory
            .iter()
            .map(String::as_str)
            .collect();
        let group = |items: &[Expr]| {
            let (plain, named) = items.split_at(items.partition_point(|item| !is_named(item)));
            let mut memory: Vec<Option<Number>> = vec![None; names.len()];
            for item in named {
                let Node::Named(named) = &item.node else {
                    continue;
                };
                let index =
                    self.index(&named[0], &names, "memory", |index| memory[index].is_some())?;
                if plain.is_empty() && game.jars() > 0 {
                    let fix = format!("put it after its heap, as in `20 {}`", self.words(item));
                    return Err(self.complain(item, "belongs to no heap").with_fix(fix));
                }
                memory[index] = Some(Number(natural(self.text, &named[1])?));
            }
            let jars = members(self.text, plain)?;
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
