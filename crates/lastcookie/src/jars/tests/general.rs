//! Multiplicities, partitions and fractional jars, against trying every multiset of amounts.

use std::collections::BTreeSet;
use std::time::Duration;

use dashu_int::UBig;
use dashu_ratio::RBig;
use fastrand::Rng;

use super::random_numbers;
use crate::jars::search::dfs::{self, Dfs, Exit, SearchResult, SearchTree};
use crate::jars::search::masks::Precision;
use crate::jars::search::question::Question;
use crate::jars::search::{amounts, masks};
use crate::jars::{Amount, Amounts, Problem, ProblemError, Reason, Solution, solve};
use crate::testing::rounds;
use crate::{Budget, Checkpoint, Limit, Number};

#[derive(Clone, Debug)]
struct Case {
    jars: Vec<u64>,
    total: Option<u64>,
    multiplicity: u64,
    partitions: Vec<Vec<u64>>,
}

impl Case {
    fn random(random: &mut Rng, largest: u64) -> Self {
        let (multiplicity, size) = (random.u64(1..=3), random.u64(2..=largest));
        let total = (multiplicity == 1 || random.bool()).then_some(size);
        let reach = total.map_or(size, |total| total * multiplicity);
        let jars = (0..random.usize(0..7))
            .map(|_| random.u64(1..=reach))
            .collect();
        let count = total.map_or(0, |_| random.usize(usize::from(multiplicity == 1)..3));
        let partition = |_| {
            let cuts = (0..random.usize(1..3)).map(|_| random.u64(0..size));
            let ends = Vec::from_iter(BTreeSet::from_iter(cuts.chain([0, size])));
            ends.windows(2).map(|pair| pair[1] - pair[0]).collect()
        };
        let partitions = (0..count).map(partition).collect();
        Case {
            jars,
            total,
            multiplicity,
            partitions,
        }
    }

    fn times(&self, factor: u64) -> Self {
        let scaled = |numbers: &Vec<u64>| numbers.iter().map(|it| it * factor).collect();
        Case {
            jars: scaled(&self.jars),
            total: self.total.map(|total| total * factor),
            partitions: self.partitions.iter().map(scaled).collect(),
            ..*self
        }
    }

    /// The problem of its numbers, each divided by `denominator`.
    fn problem(&self, denominator: u8) -> Problem {
        let over = |&number: &u64| Amount::new(number.into(), &denominator.into());
        let problem = match denominator {
            1 => Problem::new(self.jars.clone()),
            _ => Problem::rational(self.jars.iter().map(over)),
        };
        let mut problem = problem
            .unwrap()
            .with_multiplicity(self.multiplicity)
            .unwrap();
        if let Some(total) = &self.total {
            problem = problem.with_rational_total(over(total)).unwrap();
        }
        let add =
            |problem: Problem, parts: &Vec<u64>| problem.with_partition(parts.iter().map(over));
        self.partitions.iter().try_fold(problem, add).unwrap()
    }

    /// Whether some `left` whole amounts, after those `chosen`, solve it.
    fn will_do(&self, chosen: &[u64], left: usize) -> bool {
        let rest = self.total.map(|total| total - chosen.iter().sum::<u64>());
        if left == 0 {
            return rest.is_none_or(|rest| rest == 0)
                && self.jars.iter().all(|&jar| self.makes(chosen, jar))
                && self
                    .partitions
                    .iter()
                    .all(|parts| falls_into(chosen, parts));
        }
        let most = rest.map_or(self.jars.iter().copied().max().unwrap_or(1), |rest| {
            rest / left as u64
        });
        (chosen.last().copied().unwrap_or(1)..=most)
            .any(|next| self.will_do(&[chosen, &[next]].concat(), left - 1))
    }

    fn makes(&self, amounts: &[u64], jar: u64) -> bool {
        let [first, others @ ..] = amounts else {
            return jar == 0;
        };
        (0..=self.multiplicity.min(jar / first))
            .any(|times| self.makes(others, jar - times * first))
    }

    fn fewest(&self) -> usize {
        (0..).find(|&moves| self.will_do(&[], moves)).unwrap()
    }
}

fn falls_into(amounts: &[u64], parts: &[u64]) -> bool {
    let [first, others @ ..] = amounts else {
        return parts.iter().all(|&part| part == 0);
    };
    (0..parts.len())
        .filter(|&at| parts[at] >= *first)
        .any(|at| {
            let mut rest = parts.to_vec();
            rest[at] -= first;
            falls_into(others, &rest)
        })
}

/// Plays the moves.
fn assert_works(problem: &Problem, solution: &Solution) {
    let values =
        |numbers: &[Number]| Vec::from_iter(numbers.iter().map(|it| problem.value_of(it).0));
    let mut jars = values(problem.jars());
    let mut partitions = Vec::from_iter(problem.partitions().iter().map(|parts| values(parts)));
    let mut spent = RBig::ZERO;
    for step in solution.moves() {
        let amount = &step.amount().0;
        assert!(*amount > RBig::ZERO && (amount.is_int() || problem.allows_fractions()));
        for (jar, times) in step.jar_counts() {
            assert!((1..=problem.multiplicity()).contains(&times));
            jars[jar] -= step.amount().times(times).0;
        }
        assert_eq!(step.part_indices().len(), partitions.len());
        (partitions.iter_mut().zip(step.part_indices()))
            .for_each(|(parts, &at)| parts[at] -= amount);
        spent += amount;
    }
    assert!(
        jars.iter()
            .chain(partitions.iter().flatten())
            .all(RBig::is_zero),
        "{problem:?}"
    );
    assert!(
        problem
            .total()
            .is_none_or(|total| problem.value_of(total).0 == spent)
    );
}

fn solved(problem: &Problem, budget: &Budget) -> Solution {
    let solution = solve(problem, budget);
    assert_works(problem, &solution);
    solution
}

struct Tree<F>(F);

impl<F: FnMut(&mut Dfs) -> SearchResult> SearchTree for Tree<F> {
    fn explore(&mut self, dfs: &mut Dfs) -> SearchResult {
        self.0(dfs)
    }
}

fn finds(explore: impl FnMut(&mut Dfs) -> SearchResult) -> bool {
    let outcome = dfs::tests::run(&mut Tree(explore), 3000);
    assert!(matches!(outcome, Ok(()) | Err(Exit::Found(_))));
    outcome.is_err()
}

#[test]
fn each_search_and_the_solver_agree_with_brute_force() {
    let (mut random, budget) = (Rng::with_seed(1), Budget::new());
    let meter = &budget.start();
    for _ in 0..rounds(400) {
        let case = Case::random(&mut random, 36);
        let (problem, fewest) = (case.problem(1), case.fewest());
        assert_eq!(solved(&problem, &budget).cm(), Some(fewest), "{case:?}");
        let hurried = solved(&problem, &Budget::of_checks(0));
        assert!(
            (hurried.lower()..=hurried.upper()).contains(&fewest),
            "{case:?}"
        );
        let question = &Question::new(&problem);
        for moves in 1..=fewest {
            let by_masks = |precision| {
                finds(|dfs| masks::general::explore(question, moves, true, precision, meter, dfs))
            };
            let by_amounts = finds(|dfs| amounts::general::explore(question, moves, meter, dfs));
            let found = [
                by_masks(Precision::Word),
                by_masks(Precision::Big),
                by_amounts,
            ];
            assert_eq!(found, [moves == fewest; 3], "{moves} for {case:?}");
        }
    }
}

#[test]
fn fractions_agree_with_whole_amounts_on_multiples() {
    let mut random = Rng::with_seed(2);
    for _ in 0..rounds(300) {
        let case = Case::random(&mut random, 14);
        let problem = case
            .problem(random.u8(1..=12))
            .with_amounts(Amounts::Rational);
        let fewest = solved(&problem, &Budget::new()).cm().unwrap();
        // The denominator of a vertex is a determinant of the counts, which is at most this.
        let (most_moves, largest) = match case.multiplicity {
            1 => (3, 2),
            times => (2, times * times),
        };
        for moves in 0..=fewest.min(most_moves) {
            let will_do = (1..=largest).any(|factor| case.times(factor).will_do(&[], moves));
            assert_eq!(will_do, moves == fewest, "{moves} for {case:?}");
        }
    }
}

#[test]
fn the_search_by_masks_finds_halves_only_where_they_are_allowed() {
    let problem = Problem::new([4u8, 6, 8, 9, 11, 13, 17, 20, 23, 25, 27, 29, 31, 33, 36]).unwrap();
    let (budget, question) = (Budget::new(), Question::new(&problem));
    let five = |is_whole| {
        finds(|dfs| {
            masks::general::explore(
                &question,
                5,
                is_whole,
                Precision::Word,
                &budget.start(),
                dfs,
            )
        })
    };
    assert_eq!([false, true].map(five), [true, false]);
}

#[test]
fn hidden_amounts_of_any_size_are_matched() {
    let mut random = Rng::with_seed(3);
    for round in 0..rounds(24) {
        let (bits, multiplicity) = ([9, 40, 70, 300][round % 4], random.u64(2..=3));
        let hidden = random_numbers(&mut random, 2 + round % 3 % 2, bits);
        let jar = |_| {
            Number(
                hidden
                    .iter()
                    .map(|it| it * random.u64(0..=multiplicity))
                    .sum(),
            )
        };
        let mut problem = Problem::new((0..8).map(jar))
            .unwrap()
            .with_multiplicity(multiplicity)
            .unwrap();
        if random.bool() {
            let parts = [hidden[0].clone(), hidden[1..].iter().sum()];
            problem = problem.with_partition(parts.map(Number)).unwrap();
        }
        let fewest = solved(&problem, &Budget::new().with_threads(2)).cm();
        assert!(fewest.unwrap() <= hidden.len(), "{problem:?}");
    }
}

#[test]
fn a_mask_that_rises_may_follow_one_that_parts_the_twins() {
    let case = Case {
        jars: vec![17, 20, 40, 60],
        total: Some(37),
        multiplicity: 3,
        partitions: Vec::new(),
    };
    let (budget, question) = (Budget::new(), Question::new(&case.problem(1)));
    assert!(finds(|dfs| masks::general::explore(
        &question,
        2,
        true,
        Precision::Word,
        &budget.start(),
        dfs
    )));
}

#[test]
fn the_lattice_settles_long_random_jars() {
    let jars = random_numbers(&mut Rng::with_seed(4), 9, 400)
        .into_iter()
        .map(Number);
    let problem = Problem::new(jars).unwrap().with_multiplicity(3).unwrap();
    let solution = solved(&problem, &Budget::new());
    assert_eq!(solution.cm(), Some(9));
    assert!(matches!(solution.reason(), Reason::Lattice { .. }));
}

#[test]
fn with_no_limit_in_effect_two_amounts_make_every_jar() {
    let problem = Problem::new([5u64, 1_000_003, 77_777_777_777]).unwrap();
    let problem = problem
        .with_multiplicity(crate::limits::MAX_MULTIPLICITY)
        .unwrap();
    assert_eq!(solved(&problem, &Budget::new()).cm(), Some(1));
    assert_eq!(
        solved(&problem.with_total(1_000_000u32).unwrap(), &Budget::new()).cm(),
        Some(2)
    );
}

#[test]
fn limits_leave_true_bounds() {
    let jars = random_numbers(&mut Rng::with_seed(5), 30, 18)
        .into_iter()
        .map(Number);
    let problem = Problem::new(jars).unwrap().with_multiplicity(2).unwrap();
    assert_eq!(
        solved(&problem, &Budget::of_checks(20)).stopped(),
        Some(Limit::Time)
    );
    assert_eq!(
        solved(&problem, &Budget::new().with_memory(100)).stopped(),
        Some(Limit::Memory)
    );
}

#[test]
fn terms_that_disagree_are_refused() {
    let jars = || Problem::new([4u8, 9]).unwrap();
    let parts = |parts: [u8; 2]| parts.map(Number::from);
    let doubled = jars()
        .with_multiplicity(2)
        .unwrap()
        .with_total(5u8)
        .unwrap();
    assert!(matches!(
        doubled.clone().with_total(4u8),
        Err(ProblemError::JarOutOfReach { .. })
    ));
    assert!(matches!(
        doubled.clone().with_multiplicity(1),
        Err(ProblemError::JarAboveTotal { .. })
    ));
    assert!(matches!(
        doubled.with_partition(parts([2, 2])),
        Err(ProblemError::PartitionMissesTotal { .. })
    ));
    assert_eq!(
        jars().with_multiplicity(0),
        Err(ProblemError::NoMultiplicity)
    );
    assert_eq!(
        jars().with_partition(parts([4, 7])).unwrap().total(),
        Some(&11u8.into())
    );
    assert_eq!(
        jars().with_partition((0..).map(|_| Number::from(1u8))),
        Err(ProblemError::too_many_parts())
    );
    let ever_finer = (2u32..).map(|below| Amount::new(UBig::ONE, &below.into()));
    assert_eq!(
        Problem::rational(ever_finer),
        Err(ProblemError::denominator_too_long())
    );
}

#[test]
fn the_parts_of_a_long_partition_may_be_the_answer() {
    let problem = Problem::new([5u8])
        .unwrap()
        .with_partition((1..=40u8).map(Number::from));
    assert_eq!(
        crate::jars::solve(&problem.unwrap(), &crate::Budget::new()).cm(),
        Some(40)
    );
}

#[test]
fn a_lack_of_memory_loses_no_open_search_of_a_checkpoint() {
    let jars = (1..=14u64).map(|k| k.pow(7) % 999_983 + 1_000);
    let problem = Problem::new(jars).unwrap().with_multiplicity(3).unwrap();
    let checkpoint = Checkpoint::new("");
    let saved_bytes = |memory| {
        let budget = Budget::of_checks(1_000).with_memory(memory);
        let budget = budget.with_checkpoint(&checkpoint, Duration::MAX, || Duration::ZERO, |_| ());
        assert_eq!(solve(&problem, &budget).cm(), None);
        let record = budget
            .start()
            .record(|| problem.record_name("general bounds"));
        record.unwrap().load(|saved| Some(saved.0.len())).unwrap()
    };
    // The first run finds all the bounds that need no memory.
    let [_, before, after] = [1, u64::MAX, 1].map(saved_bytes);
    assert!(after >= before, "{after} of {before} bytes are left");
}
