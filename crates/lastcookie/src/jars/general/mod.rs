//! Problems with a multiplicity above 1, or with partitions.
//!
//! The bounds that take no search come first ([`lower`], [`upper`]). Two complete searches then take
//! turns ([`searches`]), and settle most problems at once. Where they do not, the solver for plain
//! problems is asked too, and then they go on.
//!
//! For example, the jars {17, 20, 40, 60} with the total 37 and the multiplicity 3 have more sums
//! than one amount makes. A search for two amounts finds 17 and 20.

mod lower;
mod searches;
mod tree;
mod upper;

use std::ops::Range;

use fearless_simd::Level;

use self::searches::Searches;
pub(super) use self::tree::GeneralTree;
use super::bounds::{BestKnown, LowerBound};
use super::instance::Instance;
use super::search::lattice;
use super::search::question::Question;
use super::{Move, Problem, Solution, solve_plain};
use crate::budget::Meter;
use crate::{Limit, Progress};

/// The searches get this much work, a few milliseconds, before other methods are tried.
const FIRST_WORK: u64 = 5_000_000;
/// With a multiplicity the plain solver gives only moves, so it gets this many looks at the clock:
/// about a second.
const PLAIN_CHECKS: u64 = 2_000;
/// The lattice is built on this many of the largest jars, which takes a second at most.
const LATTICE_JARS: usize = 48;

/// The best bounds so far.
struct Bounds<'a> {
    lower: LowerBound,
    moves: Vec<Move>,
    meter: &'a Meter<'a>,
}

impl Bounds<'_> {
    /// The numbers of moves that are still in question.
    fn open(&self) -> Range<usize> {
        self.lower.moves..self.moves.len()
    }

    fn offer_bound(&mut self, bound: LowerBound) {
        if bound.moves > self.lower.moves {
            self.lower = bound;
            self.report();
        }
    }

    fn offer_moves(&mut self, moves: Vec<Move>) {
        if moves.len() < self.moves.len() {
            self.moves = moves;
            self.report();
        }
    }

    fn report(&self) {
        let (lower, upper) = (self.lower.moves, self.moves.len());
        self.meter.report(Progress::Bounds { lower, upper });
    }
}

pub(super) fn solve(problem: &Problem, meter: &Meter, level: Level) -> Solution {
    let (question, plain) = (Question::new(problem), upper::plain(problem));
    let instance = Instance::new(&plain);
    let obvious = BestKnown::obvious(&instance).into_solution(&plain, &instance);
    let mut bounds = Bounds {
        lower: lower::obvious(&question),
        moves: upper::lifted(problem, &plain, &obvious.moves),
        meter,
    };
    bounds.report();
    if let Some(moves) = upper::digits(problem, bounds.moves.len()) {
        bounds.offer_moves(moves);
    }
    if let Some(moves) = upper::parts(problem) {
        bounds.offer_moves(moves);
    }
    let mut searches = Searches::new(problem, question, &mut bounds);
    let mut outcome = searches.run(&mut bounds, FIRST_WORK);
    if !bounds.open().is_empty() && meter.check().is_ok() {
        ask_plain_solver(problem, &plain, &mut bounds, level);
        outcome = match meter.executor() {
            Some(executor) => searches.run_on(executor, &mut bounds),
            None => searches.run(&mut bounds, u64::MAX),
        };
    }
    searches.save(&bounds);
    let stopped = outcome.and(meter.check()).err().unwrap_or(Limit::Size);
    let stopped = (!bounds.open().is_empty()).then_some(stopped);
    bounds.moves.sort_by(|a, b| b.amount.cmp(&a.amount));
    Solution {
        lower: bounds.lower.moves,
        reason: bounds.lower.reason,
        moves: bounds.moves,
        stopped,
    }
}

/// Takes moves from the plain problem. With the multiplicity 1 its lower bound holds too. With a
/// higher one it does not, and the lattice gives one of its own.
fn ask_plain_solver(problem: &Problem, plain: &Problem, bounds: &mut Bounds, level: Level) {
    let half = bounds.meter.part(2);
    if problem.multiplicity() == 1 {
        let found = solve_plain(plain, &half, level, &|_| {});
        bounds.offer_moves(upper::lifted(problem, plain, &found.moves));
        let (moves, reason) = (found.lower, found.reason);
        return bounds.offer_bound(LowerBound { moves, reason });
    }
    let numbers = problem.jars().iter().chain(problem.total());
    let mut numbers = Vec::from_iter(numbers.rev().take(LATTICE_JARS).map(|it| it.0.clone()));
    numbers.sort_unstable();
    numbers.dedup();
    let spend = &|_| half.check().is_ok();
    if let Some(bound) = lattice::lower_bound(&numbers, problem.multiplicity(), level, spend) {
        bounds.offer_bound(bound);
    }
    if !bounds.open().is_empty() {
        let brief = half.what_is_left().briefly(PLAIN_CHECKS);
        let found = solve_plain(plain, &brief.start(), level, &|_| {});
        bounds.offer_moves(upper::lifted(problem, plain, &found.moves));
    }
}
