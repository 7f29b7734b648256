//! Each method alone, and all together, against slow and obvious twins on seeded random sets.

mod census;
mod classify;
mod fractions;
mod greedy;
mod heuristics;
mod lattice;
mod listing;
mod searches;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use dashu_int::UBig;
use fastrand::Rng;
use fearless_simd::Level;

use super::bounds::Bound;
use super::instance::Instance;
use super::plan::Plan;
use super::referee::Referee;
use super::{Amount, Move, Problem, solve, solve_with};
use crate::testing::{levels, rounds};
use crate::{Budget, Number};

/// The fewest moves, by trying every multiset of amounts. Jars and total are below 128.
fn brute_force(jars: &[u64], total: Option<u64>) -> usize {
    fn exists(
        wanted: u128,
        sums: u128,
        amounts: RangeInclusive<u64>,
        left: usize,
        rest: Option<u64>,
    ) -> bool {
        if left == 0 {
            return wanted & !sums == 0 && rest.is_none_or(|rest| rest == 0);
        }
        let largest = rest.map_or(*amounts.end(), |rest| rest / left as u64);
        (*amounts.start()..=largest).any(|amount| {
            exists(
                wanted,
                sums | sums << amount,
                amount..=*amounts.end(),
                left - 1,
                rest.map(|rest| rest - amount),
            )
        })
    }
    let wanted = jars.iter().fold(0, |bits, jar| bits | 1 << jar);
    let largest = jars.iter().copied().max().unwrap_or(0);
    (0..)
        .find(|&moves| exists(wanted, 1, 1..=largest, moves, total))
        .unwrap()
}

/// Up to `count` jars of up to `largest`, and half the time a total.
fn random_set(random: &mut Rng, count: usize, largest: u64) -> (Vec<u64>, Option<u64>) {
    let largest = random.u64(1..=largest);
    let jars = (0..random.usize(1..=count))
        .map(|_| random.u64(1..=largest))
        .collect();
    (
        jars,
        random.bool().then(|| largest + random.u64(0..=largest / 2)),
    )
}

fn random_number(random: &mut Rng, bits: usize) -> UBig {
    let bytes: Vec<u8> = (0..bits.div_ceil(8)).map(|_| random.u8(..)).collect();
    (UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bits)) + 1u8
}

/// `count` different sums of `amounts`.
fn planted(random: &mut Rng, amounts: &[UBig], count: usize) -> Vec<UBig> {
    let mut jars = BTreeSet::new();
    while jars.len() < count {
        jars.insert(amounts.iter().filter(|_| random.bool()).sum());
        jars.remove(&UBig::ZERO);
    }
    jars.into_iter().collect()
}

fn problem<T: Clone + Into<UBig>>(jars: &[T], total: Option<T>) -> Problem {
    let problem = Problem::new(jars.iter().map(|jar| Number(jar.clone().into()))).unwrap();
    match total {
        Some(total) => problem.with_total(Number(total.into())).unwrap(),
        None => problem,
    }
}

fn assert_empties(problem: &Problem, moves: &[Move]) {
    let mut taken = vec![Amount::default(); problem.jars().len()];
    let mut spent = Amount::default();
    for step in moves {
        assert!(step.amount > Amount::default());
        assert!(problem.allows_fractions() || step.amount.to_whole().is_some());
        step.jar_indices()
            .for_each(|jar| taken[jar].0 += &step.amount.0);
        spent.0 += &step.amount.0;
    }
    assert!(
        taken
            .into_iter()
            .eq(problem.jars().iter().cloned().map(Amount::from)),
        "{problem:?}"
    );
    if let Some(total) = problem.total() {
        assert_eq!(spent, total.clone().into(), "{problem:?}");
    }
}

/// The jars of a set in which bit s − 1 stands for the jar s.
fn jars_of(set: u64) -> Vec<u64> {
    crate::bits::ones(set).map(|bit| bit as u64 + 1).collect()
}

/// A referee that lets one method run to its end, and replays each plan that it offers.
struct Recorder {
    problem: Problem,
    instance: Instance,
    bounds: RefCell<Range<usize>>,
}

impl Recorder {
    fn new(problem: Problem) -> Self {
        let bounds = RefCell::new(0..problem.jars().len() + 2);
        Recorder {
            instance: Instance::new(&problem),
            problem,
            bounds,
        }
    }
}

impl Referee for Recorder {
    fn bounds(&self) -> Range<usize> {
        self.bounds.borrow().clone()
    }

    fn spend(&self, _: usize) -> bool {
        true
    }

    fn offer_bound(&self, bound: Bound) {
        self.bounds
            .replace_with(|bounds| bounds.start.max(bound.moves)..bounds.end);
    }

    fn offer_plan(&self, plan: Plan) {
        if let Some(plan) = plan.fitted(&self.instance) {
            self.bounds
                .replace_with(|bounds| bounds.start..bounds.end.min(plan.len()));
            assert_empties(
                &self.problem,
                &plan.into_moves(&self.problem, &self.instance),
            );
        }
    }

    fn offer_amounts(&self, amounts: &[UBig]) {
        self.offer_plan(Plan::from_amounts(amounts, &self.instance.targets, || true).unwrap());
    }
}

#[test]
fn the_portfolio_agrees_with_brute_force() {
    let mut random = Rng::with_seed(1);
    for level in levels().into_iter().cycle().take(1500) {
        let (jars, total) = random_set(&mut random, 12, 44);
        let problem = problem(&jars, total);
        let solution = solve_with(&problem, &Budget::new().start(), level);
        assert_eq!(
            solution.cm(),
            Some(brute_force(&jars, total)),
            "{problem:?}"
        );
        assert_empties(&problem, solution.moves());
    }
}
