//! One player: the fewest moves that empty a set of jars.
//!
//! | Question about a [`Problem`] | Function |
//! |---|---|
//! | How few moves will do, and why no fewer? | [`solve`] |
//! | Which other amounts do as well? | [`all_solutions`] |
//! | How do the rules of thumb fare? | [`greedy`] |
//! | Which equations and families does it fit? | [`classify`] |
//!
//! [`census`] counts the moves of every subset of 1 to N at once.

mod amount;
mod amounts;
mod beam;
mod bounds;
mod census;
pub(crate) mod classify;
mod greedy;
mod instance;
mod lattice;
mod masks;
mod plan;
mod portfolio;
mod problem;
mod rational;
mod referee;
mod served;
mod solution;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::Range;

use fearless_simd::Level;

pub use self::amount::Amount;
use self::bounds::{Bound, Core};
pub use self::census::{Census, CensusError, CensusRow, census};
pub use self::classify::{
    AppendixRow, Class, Classification, Family, FamilyParameter, Fit, Relation, classify,
};
pub(crate) use self::greedy::EveryTieBreak;
pub use self::greedy::{Greedy, GreedyPlay, GreedyRule, greedy};
use self::instance::Instance;
use self::plan::Plan;
use self::portfolio::Standing;
pub use self::portfolio::listing::{Solutions, all_solutions};
pub use self::problem::{Amounts, Problem, ProblemError};
pub use self::solution::{Move, Reason, SearchMethod, Solution};
use crate::budget::Meter;
use crate::{Budget, Progress};

/// Long sums are compared modulo this first, so that their length costs nothing.
const HASH_PRIME: u64 = 4_101_842_887_655_102_017;

/// Finds the fewest moves that empty the jars, or bounds on them if the budget runs out.
///
/// The problem is NP-complete, so give the budget a time limit unless the set is known to be easy.
///
/// ```
/// use lastcookie::Budget;
/// use lastcookie::jars::{Problem, solve};
///
/// let problem = Problem::new([4u32, 7, 8, 9])?;
/// let solution = solve(&problem, &Budget::new());
/// assert_eq!(solution.cm(), Some(3));
/// for step in solution.moves() {
///     let jars: Vec<_> = step.jar_indices().map(|jar| &problem.jars()[jar]).collect();
///     println!("take {} from {jars:?}", step.amount());
/// }
/// # Ok::<(), lastcookie::jars::ProblemError>(())
/// ```
pub fn solve(problem: &Problem, budget: &Budget) -> Solution {
    solve_with(problem, &budget.start(), Level::new())
}

pub(crate) fn solve_with(problem: &Problem, meter: &Meter, level: Level) -> Solution {
    let instance = Instance::new(problem);
    let mut standing = obvious(&instance);
    report(meter, standing.bounds());
    if !standing.bounds().is_empty() {
        standing = search(
            &instance,
            standing,
            problem.allows_fractions(),
            level,
            meter,
        );
    }
    standing.into_solution(problem, &instance)
}

fn obvious(instance: &Instance) -> Standing {
    Standing {
        bound: Bound::obvious(&instance.sums()),
        plan: Plan::obvious(instance),
        stopped: None,
    }
}

fn report(meter: &Meter, bounds: Range<usize>) {
    meter.report(Progress::Bounds {
        lower: bounds.start,
        upper: bounds.end,
    });
}

/// Improves on `standing`. Top jars that each exceed all below them are set aside first.
fn search(
    instance: &Instance,
    standing: Standing,
    allows_fractions: bool,
    level: Level,
    meter: &Meter,
) -> Standing {
    let improve = match allows_fractions {
        true => rational::improve,
        false => portfolio::improve,
    };
    let core = Core::peeled(&instance.targets);
    if instance.total.is_some() || core.chain.is_empty() {
        return improve(instance.clone(), standing, level, meter, &|bounds| {
            report(meter, bounds)
        });
    }
    let base = Instance {
        targets: instance.targets[..core.base].to_vec(),
        total: None,
    };
    let (links, known) = (core.chain.len(), standing.bounds());
    let report_all = |bounds: Range<usize>| {
        report(
            meter,
            known.start.max(bounds.start + links)..known.end.min(bounds.end + links),
        )
    };
    let on_base = obvious(&base);
    report_all(on_base.bounds());
    let Standing {
        bound,
        mut plan,
        stopped,
    } = improve(base, on_base, level, meter, &report_all);
    for &jar in &core.chain {
        plan.push(instance.targets[jar].clone(), [jar]);
    }
    let bound = core.extend(&instance.targets, bound);
    let bound = if bound.moves > known.start {
        bound
    } else {
        standing.bound
    };
    let plan = if plan.len() < known.end {
        plan
    } else {
        standing.plan
    };
    Standing {
        stopped: stopped.filter(|_| bound.moves < plan.len()),
        bound,
        plan,
    }
}
