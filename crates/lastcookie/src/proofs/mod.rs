//! Theorems about positions of every size, proved from the rules alone.
//!
//! [`prove`] takes a [`Goal`]: a claim, or a game whose losing positions are to be found. It writes the
//! rules as formulas, proves that play ends, and has automata decide the mex rule and then the claim.

// `argument` has the order of the steps. `translation` and `subject` make formulas of a claim. The
// sets of positions come from `stated` or `solving`, and `verdict` decides the claim by them.
// `describe` looks for a formula where there is no claim.
mod argument;
mod bands;
mod certificate;
mod describe;
mod family;
mod gauges;
mod picture;
mod recurrence;
mod sentences;
pub(crate) mod settling;
mod small_cases;
mod solving;
mod stated;
mod statement;
mod subject;
#[cfg(test)]
mod tests;
mod translation;
mod verdict;
mod walnut;
mod wording;

pub use self::bands::{BandCertificate, Bands, against_wythoff};
pub use self::certificate::Certificate;
use self::small_cases::{FIRST_TRY, LAST_TRY};
pub use self::statement::Statement;
use self::subject::Source;
use self::translation::premises;
use crate::budget::Meter;
use crate::cases::Claim;
use crate::catalog::{Family, Scope};
use crate::expr::ParseError;
use crate::games::grounds::{Fact, Milestone, Obstacle, Omission};
use crate::games::{Game, Halt, Known, Span, Status};
use crate::{Budget, Limit, Number};

/// What is to be proved.
#[derive(Clone, Debug)]
pub struct Goal {
    target: Target,
    /// If there is one, the game of the target is only its first member.
    family: Option<Family>,
}

#[derive(Clone, Debug)]
enum Target {
    Claim(Box<Claim>),
    Positions {
        game: Game,
        heaps: usize,
        value: u64,
    },
}

impl Goal {
    /// That `claim` holds for all values of its variables.
    pub fn claim(claim: Claim) -> Self {
        Goal {
            target: Target::Claim(claim.into()),
            family: None,
        }
    }

    /// To find the positions of `game` that have this Grundy value, which is 0 for the losing ones.
    /// A game on one heap is played on so many `heaps`.
    ///
    /// ```
    /// use lastcookie::proofs::{Goal, prove};
    /// use lastcookie::{Budget, catalog};
    ///
    /// let theorem = prove(&Goal::positions(catalog::game("subtract(1,2)")?, 1, 0), &Budget::new())?;
    /// assert_eq!(theorem.formula.unwrap(), "losing(heap) == (heap % 3 == 0)");
    /// # Ok::<(), lastcookie::expr::ParseError>(())
    /// ```
    pub fn positions(game: Game, heaps: usize, value: u64) -> Self {
        Goal {
            target: Target::Positions { game, heaps, value },
            family: None,
        }
    }

    /// A claim about a family of games, whose name has letters to which `scope` gives no value, as
    /// `subtract(1,n,n+1)` has. Nothing if the name has no such letter. The games `with` it are as for
    /// [`Claim::read`], and may have the same letters.
    ///
    /// ```
    /// use lastcookie::proofs::{Goal, prove};
    /// use lastcookie::{Budget, catalog::Scope};
    ///
    /// let claim = "n >= 2 and n % 2 == 0 implies g(x + 2*n) == g(x)";
    /// let goal = Goal::claim_in_family("subtract(1,n,n+1)", claim, &[], &mut Scope::new())?;
    /// assert_eq!(prove(&goal.unwrap(), &Budget::new())?.holds, Some(true));
    /// # Ok::<(), lastcookie::expr::ParseError>(())
    /// ```
    pub fn claim_in_family(
        game: &str,
        text: &str,
        with: &[String],
        scope: &mut Scope,
    ) -> Result<Option<Self>, ParseError> {
        let Some(mut family) = Family::read(game, text, scope)? else {
            return Ok(None);
        };
        let names = Vec::from_iter(
            with.iter()
                .map(|it| it.split_once('=').map_or("", |it| it.1)),
        );
        for name in &names {
            let other = Family::read(name, text, scope)?;
            if (other.as_ref()).is_some_and(|other| other.parameters != family.parameters) {
                let error =
                    ParseError::about(name, 0..name.len(), "is a family with other letters");
                let fix = format!(
                    "use none, or {} in that order",
                    family.parameters.join(", ")
                );
                return Err(error.with_fix(fix).in_text(name));
            }
            family.others.push(other);
        }
        let Some(mut first) = family.first_scope() else {
            return Ok(None);
        };
        let mut claim = Claim::read(first.game(game)?, text, with, &mut first)?;
        for (index, name) in (1..).zip(names) {
            if family.of_game(index).is_none() {
                // The values of the first game's letters must not reach its parameters.
                claim.games[index] = scope.game(name).map_err(|error| error.in_text(name))?;
            }
        }
        // The family's parameters were set last. They become the claim's first variables.
        claim
            .parameters
            .truncate(claim.parameters.len() - family.parameters.len());
        scope.take_uses_from(&first);
        let known = claim.parameters.len() + family.parameters.len();
        family.confine(text, premises(&claim.formula.tree, known));
        Ok(Some(Goal {
            family: Some(family),
            ..Goal::claim(claim)
        }))
    }

    /// The same as [`positions`](Self::positions), for [such a family](Self::claim_in_family).
    pub fn positions_in_family(
        game: &str,
        heaps: usize,
        value: u64,
        scope: &mut Scope,
    ) -> Result<Option<Self>, ParseError> {
        Ok(Family::read(game, "", scope)?.and_then(|family| {
            let first = family.first_scope()?.game(game).ok()?;
            Some(Goal {
                family: Some(family),
                ..Goal::positions(first, heaps, value)
            })
        }))
    }

    fn source<'a>(&'a self, game: &'a Game, heaps: usize) -> Source<'a> {
        (self.family.as_ref()).map_or(Source::Game(game, heaps), |family| {
            Source::Family(family, heaps)
        })
    }
}

/// What [`prove`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// The name of the game, or of the family.
    pub game: String,
    /// Whether the claim holds at every size; none if that is not known. With no claim, it is true
    /// once the positions are found.
    pub holds: Option<bool>,
    /// Whether it holds only because the premise of its `implies` never does.
    pub vacuous: bool,
    /// The variables of the claim, or the names of the numbers that the automaton reads.
    pub variables: Vec<String>,
    /// Where the claim is false.
    pub first: Option<Counterexample>,
    /// The system in which the numbers were written, such as `base-2` or `zeckendorf`.
    pub numeration: Option<String>,
    /// The states of the automaton for the positions that were asked for.
    pub states: Option<usize>,
    /// With no claim, a claim that describes the positions, if one was found. It is proved too.
    pub formula: Option<String>,
    /// With no claim, a dozen of the positions, from the least sum up. A family has none here.
    pub positions: Vec<Vec<Number>>,
    /// Proved or unknown, with the steps of the proof or what stopped it.
    pub known: Known,
    /// What a checker needs. A counterexample that a table showed may have none.
    pub certificate: Option<Certificate>,
}

/// A case in which a claim is false. Its numbers may have any size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The values of the claim's variables.
    pub values: Vec<Number>,
    /// What the claim asked there, such as `g(5) = 2`; a dozen at most.
    pub calls: Vec<String>,
}

impl Theorem {
    fn unknown(known: Known) -> Self {
        Theorem {
            game: String::new(),
            holds: None,
            vacuous: false,
            variables: Vec::new(),
            first: None,
            numeration: None,
            states: None,
            formula: None,
            positions: Vec::new(),
            known,
            certificate: None,
        }
    }

    fn proved(certificate: Certificate, known: Known) -> Self {
        let asked = certificate
            .games
            .first()
            .and_then(|game| game.values.sets().last());
        Theorem {
            holds: Some(true),
            numeration: Some(certificate.numeration.to_string()),
            states: asked.map(|&set| certificate.sets[set].states()),
            certificate: Some(certificate),
            ..Theorem::unknown(known.by("automata"))
        }
    }
}

/// Why there is no theorem.
enum Stop {
    Unknown(Known),
    /// The claim itself fails.
    Fault(ParseError),
}

type Attempt<T> = Result<T, Stop>;

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Self {
        Stop::Unknown(Known::new(Status::Unknown, [Fact::Unproved(obstacle)]))
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Stop::Unknown(Known::halted_before(&halt, Milestone::Proof))
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Halt::Limit(limit).into()
    }
}

fn finish(attempt: Attempt<Theorem>) -> Result<Theorem, ParseError> {
    attempt.or_else(|stop| match stop {
        Stop::Unknown(known) => Ok(Theorem::unknown(known)),
        Stop::Fault(error) => Err(error),
    })
}

/// The greatest number in a box of at most so many `cells`, with so many `sides`.
fn side(cells: u64, sides: usize) -> u64 {
    ((cells as f64).powf(1.0 / sides.max(1) as f64) as u64).max(2) - 1
}

/// Proves or refutes. It fails if the claim itself does, as by dividing by zero, or if the game has no
/// positions on so many heaps.
///
/// ```
/// use lastcookie::catalog::Scope;
/// use lastcookie::patterns::Claim;
/// use lastcookie::proofs::{Goal, prove};
///
/// let (mut scope, text) = (Scope::new(), "losing(x,y) == (min(x,y) == floor(abs(x-y)*phi))");
/// let claim = Claim::read(scope.game("wythoff")?, text, &[], &mut scope)?;
/// let theorem = prove(&Goal::claim(claim), &lastcookie::Budget::new())?;
/// assert_eq!((theorem.holds, theorem.numeration.as_deref()), (Some(true), Some("zeckendorf")));
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
pub fn prove(goal: &Goal, budget: &Budget) -> Result<Theorem, ParseError> {
    let (meter, family) = (&budget.start(), goal.family.as_ref());
    let (game, mut theorem) = match &goal.target {
        Target::Claim(claim) => (claim.game(), by_any_means(claim, family, meter)?),
        Target::Positions { game, heaps, value } => {
            let span = Span {
                heaps: *heaps,
                ..Span::to(0)
            };
            let suits = match game.is_partizan() && *value > 0 {
                true => Err(crate::games::GameError::Partizan),
                false => span.for_game(game),
            };
            suits.map_err(|error| ParseError::new(0..0, error.to_string()))?;
            (
                game,
                finish(argument::of_positions(
                    goal.source(game, *heaps),
                    *value,
                    meter,
                ))?,
            )
        }
    };
    theorem.game = family.map_or_else(|| game.to_string(), |family| family.name.clone());
    if theorem.holds == Some(true) && family.is_some_and(|family| family.has_gaps) {
        theorem.known.add(Fact::Omitted {
            what: Omission::IllegalGames,
        });
    }
    Ok(theorem)
}

/// A few small cases come first, since wrong sets make far larger automata than right ones.
fn by_any_means(
    claim: &Claim,
    family: Option<&Family>,
    meter: &Meter,
) -> Result<Theorem, ParseError> {
    let mut theorem = match small_cases::settle(claim, family, FIRST_TRY, meter)? {
        Some(failed) if failed.holds.is_none() => failed,
        // Automata add a proof that can be checked, if they find one quickly.
        Some(settled) => {
            let brief = meter
                .what_is_left()
                .briefly(small_cases::CHECKS_FOR_A_CERTIFICATE);
            let proved = argument::of_claim(claim, family, &brief.start()).ok();
            proved
                .filter(|proved| proved.holds == settled.holds)
                .unwrap_or(settled)
        }
        None => match finish(argument::of_claim(claim, family, meter))? {
            open if open.holds.is_none() => {
                small_cases::settle(claim, family, LAST_TRY, meter)?.unwrap_or(open)
            }
            decided => decided,
        },
    };
    theorem.variables = claim.variables().to_vec();
    let is_own = |name: &&String| family.is_some_and(|family| family.parameters.contains(name));
    for name in claim
        .variables()
        .iter()
        .filter(|name| claim.params.contains(name) && !is_own(name))
    {
        theorem
            .known
            .open_with(Fact::ShadowedParameter { name: name.clone() });
    }
    Ok(theorem)
}

/// The same as [`prove`] on a claim, but by automata alone. It does not fill in the game or the variables.
fn decide(claim: &Claim, meter: &Meter) -> Result<Theorem, ParseError> {
    finish(argument::of_claim(claim, None, meter))
}
