//! One question about each game of a family.

use std::hash::Hasher;

use super::QuestionError;
use super::reading::{first_readable, is_in_word, note_uses_in_ranges};
use crate::Budget;
use crate::cases::{Checked, Claim};
use crate::catalog::{ParsedName, Scope};
use crate::digest::Digest;
use crate::expr::Parameters;
use crate::games::{self, Game, GameError, Known, Pattern, PatternQuery};
use crate::misere::{self, Quotient};
use crate::proofs::settling::check_cases;

/// What is asked of each game. Every text may use the parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Question {
    /// Its pattern.
    #[non_exhaustive]
    Pattern {
        /// Where to look.
        query: PatternQuery,
        /// A greatest number in place of the query's, such as `40*n`.
        to: Option<String>,
    },
    /// Whether a claim holds.
    #[non_exhaustive]
    Check {
        /// The claim.
        claim: String,
        /// Other games that it speaks of, as in `w=wythoff`.
        with: Vec<String>,
        /// The greatest value of its variables. A claim that has none needs none.
        to: Option<String>,
    },
    /// Its misère quotient.
    #[non_exhaustive]
    Quotient {
        /// The largest heap to take in.
        to: Option<String>,
    },
}

/// The answer for one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// The game and its pattern.
    Pattern(Game, Pattern),
    /// The claim about the game, and what became of it.
    Check(Claim, Checked),
    /// The game and its misère quotient.
    Quotient(Game, Quotient),
}

/// A family of games, and a question to ask of each. Its games can be answered in any order, on any
/// thread or machine.
///
/// ```
/// use lastcookie::games::{Of, PatternQuery};
/// use lastcookie::patterns::{Finding, Question, Sweep};
/// use lastcookie::{Budget, catalog::Scope};
///
/// let question = Question::pattern(PatternQuery::of(Of::Values), None);
/// let sweep = Sweep::new(Scope::new(), "subtract(2,4*n,4*n+2)", &["n=3..9".into()], question)?;
/// for values in sweep.members() {
///     let values = values?;
///     if let Finding::Pattern(_, pattern) = sweep.answer(&values, &Budget::new())? {
///         assert_eq!(pattern.period.map(|found| found.period), Some(8 * values[0] as u64));
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    scope: Scope,
    game: ParsedName,
    parameters: Parameters,
    question: Question,
    id: String,
}

enum Task {
    Pattern(Game, PatternQuery),
    Check(Box<Claim>, u64),
    Quotient(Game, Option<u64>),
}

impl Question {
    /// Asks for each game's pattern. `to`, such as `40*n`, takes the place of the query's greatest number.
    pub fn pattern(query: PatternQuery, to: Option<&str>) -> Self {
        let to = to.map(str::to_owned);
        Question::Pattern { query, to }
    }

    /// Asks whether `claim` holds with its variables up to `to`. Each of `with`, such as `w=wythoff`,
    /// names another game.
    pub fn check(claim: &str, with: &[String], to: Option<&str>) -> Self {
        let (claim, with, to) = (claim.to_owned(), with.to_vec(), to.map(str::to_owned));
        Question::Check { claim, with, to }
    }

    /// Asks for each game's misère quotient, of the heaps up to `to`.
    pub fn quotient(to: Option<&str>) -> Self {
        let to = to.map(str::to_owned);
        Question::Quotient { to }
    }
}

impl Sweep {
    /// `game` with each of `over`, such as `a=1..9` and `b=a+1..9`. It fails if a parameter is not
    /// used, or if no game that was tried can be read.
    pub fn new(
        mut scope: Scope,
        game: &str,
        over: &[String],
        question: Question,
    ) -> Result<Self, QuestionError> {
        let parameters = scope.over(over)?;
        let names = parameters.names();
        let mut sweep = Sweep {
            game: ParsedName::new(game, &scope.with_values(names, &vec![0; names.len()])),
            parameters,
            scope,
            question,
            id: String::new(),
        };
        let read = |scope: &mut Scope| sweep.task(scope).map(|_| scope.clone());
        if let Some(mut scope) = first_readable(&sweep.scope, &sweep.parameters, read)? {
            note_uses_in_ranges(over, &mut scope);
            scope.check_used()?;
        }
        sweep.id = sweep.identify(over);
        Ok(sweep)
    }

    /// Makes the sweep's id. Saved files hold it, so what goes into it must never change.
    fn identify(&self, over: &[String]) -> String {
        let mut settings: Vec<_> = self.scope.values().collect();
        settings.sort_unstable();
        let mut texts = vec![self.game.text.clone(), over.join(";")];
        texts.extend((settings.iter()).map(|(name, value)| format!("{name}={value}")));
        let to = match &self.question {
            Question::Pattern { query, to } => {
                let at = query.at.as_ref().map_or(String::new(), ToString::to_string);
                texts.push(format!("pattern {} {} {at}", query.of.noun(), query.heaps));
                texts.extend(query.formula_of.map(|of| format!("formula {}", of.noun())));
                to.clone().or(query.to.map(|to| to.to_string()))
            }
            Question::Check { claim, with, to } => {
                texts.push(format!("check {claim};{}", with.join(";")));
                Some(to.clone().unwrap_or_default())
            }
            Question::Quotient { to } => {
                texts.push("quotient".to_owned());
                to.clone()
            }
        };
        // An end that is one number counts by its value, however it is written.
        let value = to
            .as_ref()
            .and_then(|to| self.scope.clone().number(to).ok());
        texts.extend(value.map(|value| value.to_string()).or(to));
        let mut digest = Digest::default();
        for text in texts {
            digest.write(without_spare_spaces(&text).as_bytes());
        }
        format!("s{:016x}", digest.finish() ^ self.scope.digest_of_files())
    }

    /// A short word that differs between sweeps: by game, parameters, question or the text of a file.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The names of the parameters that run.
    pub fn names(&self) -> &[String] {
        self.parameters.names()
    }

    /// What is asked of each game.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The values of the parameters for each game, in order: the last changes fastest.
    pub fn members(&self) -> Parameters {
        self.parameters.clone()
    }

    /// Answers for the game with these `values` of the parameters, within a `budget` of its own.
    /// Reading the game counts against that.
    pub fn answer(&self, values: &[i64], budget: &Budget) -> Result<Finding, QuestionError> {
        let deadline = budget.deadline();
        let scope = self.scope.with_values(self.names(), values);
        let task = self.task(&mut scope.with_budget(budget))?;
        let budget = &budget.until(deadline);
        let finding = match task {
            Task::Pattern(game, query) => {
                let pattern = match game.is_partizan() {
                    true => crate::partizan::pattern(&game, &query, budget)?,
                    false => games::pattern(&game, &query, budget)?,
                };
                Finding::Pattern(game, pattern)
            }
            Task::Quotient(game, to) => {
                let found = misere::quotient(&game, to, budget)?;
                Finding::Quotient(game, found)
            }
            Task::Check(claim, to) => {
                let checked = check_cases(&claim, to, budget)?;
                Finding::Check(*claim, checked)
            }
        };
        match finding.known().fault() {
            Some(fault) => Err(GameError::Fault(fault.to_owned()).into()),
            None => Ok(finding),
        }
    }

    fn task(&self, scope: &mut Scope) -> Result<Task, QuestionError> {
        let game = (self.game.game(scope)).map_err(|error| error.in_text(&self.game.text))?;
        let mut number = |text: &String| -> Result<u64, QuestionError> {
            let number = scope.number(text).map_err(|error| error.in_text(text))?;
            Ok(number.to_u64().ok_or(GameError::TableTooLarge)?)
        };
        Ok(match &self.question {
            Question::Pattern { query, to } => {
                let mut query = query.clone();
                query.to = to.as_ref().map(number).transpose()?.or(query.to);
                query.slice_of(&game)?;
                if game.is_partizan() && query.formula_of == Some(games::Of::Values) {
                    return Err(GameError::partizan_pattern().into());
                }
                Task::Pattern(game, query)
            }
            Question::Quotient { to } => {
                misere::require_heaps(&game)?;
                Task::Quotient(game, to.as_ref().map(number).transpose()?)
            }
            Question::Check {
                claim,
                with,
                to: None,
            } => {
                let claim = Claim::read(game, claim, with, scope)?;
                claim.refuse_variables(|_| "--check needs --to".to_owned())?;
                Task::Check(claim.into(), 0)
            }
            Question::Check {
                claim,
                with,
                to: Some(to),
            } => {
                let to = number(to)?;
                Task::Check(Claim::read(game, claim, with, scope)?.into(), to)
            }
        })
    }
}

/// `text` without the spaces that cannot change its meaning: all but those between two terms, and
/// those that make `5 -3` two numbers.
fn without_spare_spaces(text: &str) -> String {
    let mut plain = String::new();
    for word in text.split_whitespace() {
        let is_signed = word.len() > 1 && word.starts_with(['+', '-']);
        let ends_term = plain.ends_with(|c| is_in_word(c) || ")]}".contains(c));
        if ends_term && (is_signed || word.starts_with(|c| is_in_word(c) || "([{".contains(c))) {
            plain.push(' ');
        }
        plain += word;
    }
    plain
}

impl Finding {
    /// How it is known.
    pub fn known(&self) -> &Known {
        match self {
            Finding::Pattern(_, pattern) => &pattern.known,
            Finding::Check(_, checked) => &checked.known,
            Finding::Quotient(_, quotient) => &quotient.known,
        }
    }
}
