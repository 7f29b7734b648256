//! What ties a saved proof to the game and the claim that were typed.

#[cfg(feature = "serde")]
use serde::Serialize;

use super::certificate::ClaimFormula;
use super::subject::Subject;
use super::translation::{MOST_LEVELS, Question, numbered};
use super::{Goal, Target, bands};
use crate::automata::Formula;
use crate::games::{Definition, Game};

/// What a saved proof must be about, to answer a question.
///
/// The crate `lastcookie-check` reads neither the name of a game nor a typed claim. It checks a proof
/// against the rules that the proof holds. To know that those are the rules that you mean, compare
/// them with a statement: with the feature `serde`, it serialises as the matching fields of the `proof`.
/// That of a goal has one more, `vacuous`. For a claim that holds, it is a formula with no free variable
/// that is true just if the claim is [vacuous](super::Theorem::vacuous). Otherwise it is null.
///
/// ```
/// use lastcookie::{catalog, proofs::Statement};
///
/// let game = catalog::game("cookie(3)")?;
/// assert_ne!(Statement::of_bands(&game, Some(1)), Statement::of_bands(&game, Some(2)));
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub struct Statement(Fields);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(untagged))]
enum Fields {
    Automata {
        games: Vec<NamedRules>,
        claim: Option<ClaimFormula>,
        vacuous: Option<Box<Formula>>,
    },
    Bands {
        layer: Option<u64>,
        steps: Vec<[u64; 2]>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
struct NamedRules {
    name: String,
    rules: Definition,
}

impl Statement {
    /// The `name` and `rules` of each of the `games`, and the `claim`, in a proof of `goal`.
    ///
    /// These depend on two things that the saved proof says: whether the claim `holds`, and for each
    /// of its games the number of its `levels`, or none where one set gives all values. There is no
    /// statement if the prover cannot state the goal, or if `levels` does not fit it.
    pub fn of_goal(goal: &Goal, holds: bool, levels: &[Option<usize>]) -> Option<Self> {
        let is_usual = |count: &usize| (1..=MOST_LEVELS).contains(count);
        levels.iter().flatten().all(is_usual).then_some(())?;
        match &goal.target {
            Target::Positions { game, heaps, .. } => {
                let subject = Subject::new(goal.source(game, *heaps)).ok()?;
                Some(Statement::of_subjects(&[subject], None, None))
            }
            Target::Claim(claim) => {
                let question = Question::new(claim, goal.family.as_ref()).ok()?;
                (question.subjects.len() == levels.len()).then_some(())?;
                let translated = question.translate(&numbered(levels.iter().copied())).ok()?;
                let claim = ClaimFormula {
                    variables: claim.variables().to_vec(),
                    fails: translated.to_be_shown(holds),
                    repeats: None,
                };
                let vacuous = holds.then(|| question.is_vacuous(&translated));
                Some(Statement::of_subjects(
                    &question.subjects,
                    Some(claim),
                    vacuous,
                ))
            }
        }
    }

    /// The `layer` and the `steps` in a proof by [`against_wythoff`](super::against_wythoff) about `game`,
    /// with one jar at `fix`. There is no statement if that method does not cover the game.
    pub fn of_bands(game: &Game, fix: Option<u64>) -> Option<Self> {
        let (layer, steps) = bands::saved_moves(game, fix)?;
        Some(Statement(Fields::Bands { layer, steps }))
    }

    fn of_subjects(
        subjects: &[Subject],
        claim: Option<ClaimFormula>,
        vacuous: Option<Formula>,
    ) -> Self {
        let named = |subject: &Subject| NamedRules {
            name: subject.name.clone(),
            rules: subject.rules(),
        };
        let games = subjects.iter().map(named).collect();
        Statement(Fields::Automata {
            games,
            claim,
            vacuous: vacuous.map(Box::new),
        })
    }
}
