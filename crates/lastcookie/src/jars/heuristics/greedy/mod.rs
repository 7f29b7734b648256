//! The three greedy algorithms of Belzner's paper (arXiv:1304.7508), which choose one move at a
//! time.
//!
//! Each move leaves a smaller set of jars, in which equal jars count as one. So a rule always ends
//! with a valid solution, though not always with a shortest one.
//!
//! For example, on {1, 2, 4, 12, 13, 15} the first move is 11 to empty the most jars, since that
//! leaves only {1, 2, 4}. It is 12 to take the most cookies, and 8 by the binary rule.

mod rules;
pub(crate) mod ties;

use dashu_int::UBig;

pub(crate) use self::rules::GreedyHeuristic;
use crate::budget::Meter;
use crate::jars::bounds::{BestKnown, Witness};
use crate::jars::instance::Instance;
use crate::jars::{Move, Problem, Solution, solve};
use crate::limits::MAX_PAIRED_JARS;
use crate::{Budget, Limit};

/// A rule of thumb. Under each, jars that have become equal count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GreedyRule {
    /// Leaves as few different jars as it can.
    EmptyMostJars,
    /// Takes as many cookies as it can.
    TakeMostCookies,
    /// Takes the largest power of two that it can.
    Binary,
}

impl GreedyRule {
    pub(crate) const ALL: [Self; 3] = [Self::EmptyMostJars, Self::TakeMostCookies, Self::Binary];

    /// Its name in the output, such as `empty-most-jars`.
    pub fn name(self) -> &'static str {
        match self {
            Self::EmptyMostJars => "empty-most-jars",
            Self::TakeMostCookies => "take-most-cookies",
            Self::Binary => "binary",
        }
    }

    fn play(self, targets: &[UBig], meter: &Meter) -> Result<Witness, Limit> {
        match self {
            Self::EmptyMostJars if targets.len() > MAX_PAIRED_JARS => Err(Limit::Size),
            Self::EmptyMostJars => {
                // These are the bytes for each difference: an entry of a hash table that has just
                // grown, and one of the heap that is built from it.
                let entry = 128 + targets.last().map_or(0, |top| size_of_val(top.as_words()));
                let allow = |differences| meter.allow(differences as u64 * entry as u64);
                rules::follow(targets, |_, sizes| {
                    rules::most_jars(sizes, usize::MAX, allow)
                })
            }
            Self::TakeMostCookies => rules::follow(targets, |_, sizes| {
                meter.check().map(|()| rules::most_cookies(sizes))
            }),
            Self::Binary => Ok(Witness::binary(targets, &UBig::ZERO, &UBig::ONE)),
        }
    }
}

/// What one rule does on a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GreedyPlay {
    rule: GreedyRule,
    moves: Result<Vec<Move>, Limit>,
}

impl GreedyPlay {
    /// The rule.
    pub fn rule(&self) -> GreedyRule {
        self.rule
    }

    /// Its moves in the order played, or the limit that stopped it before the jars were empty.
    pub fn moves(&self) -> Result<&[Move], Limit> {
        self.moves.as_deref().map_err(|&limit| limit)
    }
}

/// The rules of thumb on one set, beside the optimum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Greedy {
    problem: Problem,
    plays: Vec<GreedyPlay>,
    optimum: Solution,
}

impl Greedy {
    /// What each rule does.
    pub fn plays(&self) -> &[GreedyPlay] {
        &self.plays
    }

    /// What is known of the fewest moves. Its moves are no more than any rule's.
    pub fn optimum(&self) -> &Solution {
        &self.optimum
    }

    /// Whether no way is shorter than `play`, if that is known.
    pub fn is_optimal(&self, play: &GreedyPlay) -> Option<bool> {
        let moves = play.moves().ok()?.len();
        (moves > self.optimum.upper() || moves == self.optimum.lower())
            .then_some(moves == self.optimum.lower())
    }

    /// Searches for the optimum, which is known only by its obvious bounds until then.
    #[must_use]
    pub fn with_search(mut self, budget: &Budget) -> Self {
        if self.optimum.cm().is_none() {
            self.optimum = best_of(solve(&self.problem, budget), &self.plays);
        }
        self
    }
}

/// Plays each rule of thumb on the jars. The rules know no total and no fractions, so the problem's
/// are left out.
///
/// ```
/// use lastcookie::Budget;
/// use lastcookie::jars::{Problem, greedy};
///
/// let budget = Budget::new();
/// let found = greedy(&Problem::new([15u32, 13, 12, 4, 2, 1])?, &budget);
/// let first = found.plays().iter().map(|play| play.moves().unwrap()[0].amount().to_string());
/// assert_eq!(first.collect::<Vec<_>>(), ["11", "12", "8"]);
/// assert_eq!(found.with_search(&budget).optimum().cm(), Some(4));
/// # Ok::<(), lastcookie::jars::ProblemError>(())
/// ```
pub fn greedy(problem: &Problem, budget: &Budget) -> Greedy {
    let (problem, meter) = (problem.jars_alone(), budget.start());
    let instance = Instance::new(&problem);
    let play = |&rule: &GreedyRule| {
        let witness = rule.play(&instance.targets, &meter);
        let moves = witness.map(|witness| match rule {
            GreedyRule::Binary => witness.into_moves(&problem, &instance),
            _ => witness.into_moves_as_played(&problem, &instance),
        });
        GreedyPlay { rule, moves }
    };
    // The quickest rule is played first, so that a time limit stops as few rules as possible.
    let mut plays: Vec<GreedyPlay> = GreedyRule::ALL.iter().rev().map(play).collect();
    plays.reverse();
    let mut best = BestKnown::obvious(&instance);
    // No search has been given any time yet.
    best.stopped = Some(Limit::Time);
    Greedy {
        optimum: best_of(best.into_solution(&problem, &instance), &plays),
        plays,
        problem,
    }
}

/// Replaces the moves of `solution` by those of the shortest play, if that is shorter.
fn best_of(mut solution: Solution, plays: &[GreedyPlay]) -> Solution {
    for moves in plays.iter().flat_map(GreedyPlay::moves) {
        if moves.len() < solution.upper() {
            solution.moves = moves.to_vec();
            solution.moves.sort_by(|a, b| b.amount.cmp(&a.amount));
            solution.stopped = solution.stopped.filter(|_| solution.lower < moves.len());
        }
    }
    solution
}
