//! How the text of a game, parameters and files become a game, a position or a claim.

use std::path::Path;

use lastcookie::catalog::Scope;
use lastcookie::expr::ParseError;
use lastcookie::games::{Game, Position};
use lastcookie::patterns::Claim;

use crate::failure::Failure;
use crate::games::heap;

/// `scope` with `assignments` such as `n=3`.
pub fn assigned(mut scope: Scope, assignments: &[String]) -> Result<Scope, Failure> {
    for text in assignments {
        let assigned = scope.assign(text);
        assigned.map_err(|error| Failure::typed("--set", text, &error))?;
    }
    Ok(scope)
}

/// The one game of a question.
pub fn game(scope: &mut Scope, text: &str) -> Result<Game, Failure> {
    let game = any_game(scope, text)?;
    check_used(scope).map(|()| game)
}

/// The one position of a question: a game or a whole position, and the words after it.
pub fn position(scope: &mut Scope, first: &str, rest: &[String]) -> Result<Position, Failure> {
    // One text, since a shell splits `kayles[5] + nim[3]` at its spaces.
    let text = [&[protected(first)], rest].concat().join(" ");
    let position = scope.position(&text);
    let position = position.map_err(|error| Failure::typed("position", &text, &error))?;
    check_used(scope).map(|()| position)
}

/// The claim `text` about `game` and `others` such as `w=wythoff`, and how far to check it.
pub fn claim(
    scope: &mut Scope,
    (game, others): (&str, &[String]),
    text: &str,
    to: &str,
) -> Result<(Claim, u64), Failure> {
    let game = any_game(scope, game)?;
    let claim = Claim::read(game, text, &protected_others(others), scope);
    let claim = claim.map_err(|error| in_claim(text, &error))?;
    let to = match scope.number(to) {
        Ok(number) => heap("--to", &number.to_string())?,
        Err(error) => return Err(Failure::typed("--to", to, &error)),
    };
    check_used(scope).map(|()| (claim, to))
}

/// A mistake in the claim `text`, or in a game that it speaks of.
pub fn in_claim(text: &str, error: &ParseError) -> Failure {
    let is_own = error.excerpt().is_none_or(|(line, _)| text.contains(line));
    Failure::typed(if is_own { "claim" } else { "--with" }, text, error)
}

pub(crate) fn protected_others(others: &[String]) -> Vec<String> {
    let protected = |text: &String| match text.split_once('=') {
        Some((name, game)) => format!("{name}={}", protected(game)),
        None => text.clone(),
    };
    others.iter().map(protected).collect()
}

fn any_game(scope: &mut Scope, text: &str) -> Result<Game, Failure> {
    let text = protected(text);
    let read = scope.game(&text);
    read.map_err(|error| Failure::typed("game", &text, &error))
}

fn check_used(scope: &Scope) -> Result<(), Failure> {
    let checked = scope.check_used();
    checked.map_err(|error| Failure::typed("parameters", "", &error))
}

/// `word` in quotes if it is the path of a rule file, so that no sign in it has a meaning.
pub fn protected(word: &str) -> String {
    let path = Path::new(word);
    let is_rules = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("game"));
    match is_rules && path.exists() && word.contains(|c| !is_plain(c)) {
        true => format!("\"{}\"", word.replace('"', "\"\"")),
        false => word.to_owned(),
    }
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || "/.-_".contains(c)
}
