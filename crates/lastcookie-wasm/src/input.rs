//! Games and numbers as the page's fields hold them, within what the page can draw.

use std::io;

use lastcookie::catalog::Scope;
use lastcookie::expr::{parse_number, parse_set};
use lastcookie::games::Game;
use lastcookie::limits::MAX_TABLE_HEAP;
use serde::Deserialize;

use crate::refusal::Refusal;

/// What messages call the rules in the editor.
const RULE_FILE: &str = "your.game";

/// A game by its name, or by its rules if there are any.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Source {
    game: String,
    rules: Option<String>,
    misere: bool,
    pass: bool,
}

impl Source {
    pub(crate) fn field(&self) -> &'static str {
        if self.rules.is_some() {
            "rules"
        } else {
            "game"
        }
    }

    pub(crate) fn game(&self) -> Result<Game, Refusal> {
        let field = self.field();
        let (text, mut name) = match &self.rules {
            Some(rules) => (rules, RULE_FILE.to_owned()),
            None => (&self.game, self.game.clone()),
        };
        let rules = self.rules.clone();
        let mut scope = Scope::new().with_loader(move |_, _| {
            let missing = || io::Error::other("this page cannot open files");
            rules.clone().ok_or_else(missing)
        });
        let plain = scope.game(&name);
        let plain = plain.map_err(|error| Refusal::mistake(field, text, &error))?;
        if !self.pass && !self.misere {
            return Ok(plain);
        }
        for (is_on, convention) in [(self.pass, "pass"), (self.misere, "misere")] {
            if is_on {
                name = format!("{convention}({name})");
            }
        }
        (scope.game(&name)).map_err(|error| Refusal::of(field, error.cause()))
    }
}

pub(crate) fn number(field: &'static str, text: &str) -> Result<u64, Refusal> {
    let number = parse_number(text).map_err(|error| Refusal::mistake(field, text, &error))?;
    within_reach(field, number.to_u64())
}

/// At `most` so many numbers, as written.
pub(crate) fn numbers(field: &'static str, text: &str, most: usize) -> Result<Vec<u64>, Refusal> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let all = parse_set(text).map_err(|error| Refusal::mistake(field, text, &error))?;
    if all.len() > most {
        let cause = format!(
            "that is {} numbers, and there is room for {most}",
            all.len()
        );
        return Err(Refusal::of(field, cause));
    }
    let small = all.iter().map(|each| within_reach(field, each.to_u64()));
    small.collect()
}

fn within_reach(field: &'static str, number: Option<u64>) -> Result<u64, Refusal> {
    let too_large = || Refusal::of(field, "that is too large: numbers here go up to 10^18");
    number
        .filter(|&n| n <= MAX_TABLE_HEAP)
        .ok_or_else(too_large)
}
