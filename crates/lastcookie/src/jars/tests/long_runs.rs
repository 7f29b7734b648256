//! Searches that are interrupted or lent out, against the same searches in one go.

use std::hash::Hasher;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use fastrand::Rng;

use crate::checkpoint::Writer;
use crate::checkpoint::tests::in_stages;
use crate::digest::Digest;
use crate::jars::instance::Instance;
use crate::jars::search::dfs::{Dfs, EDITION, SearchResult, Task};
use crate::jars::search::masks::Precision;
use crate::jars::search::question::Question;
use crate::jars::search::{amounts, masks};
use crate::jars::{Amounts, Problem, Solution, search_piece, solve, solve_with};
use crate::testing::levels;
use crate::{Budget, Executor, Limit};

fn problem(jars: &[u64]) -> Problem {
    Problem::new(jars.iter().copied()).unwrap()
}

/// Each takes about a tenth of a second.
fn hard_problems() -> Vec<Problem> {
    let sparse = problem(&[
        163, 545, 739, 846, 1270, 1934, 2485, 3245, 3290, 3923, 4501, 5909,
    ]);
    let with_total = problem(&[163, 545, 739, 846, 1270, 1934, 2485, 3245, 3290, 3923]);
    let repeated = problem(&[423, 635, 967, 1243, 1623, 1962, 2955]);
    let fractions = problem(&[
        1047, 1469, 2552, 2671, 2829, 3031, 3039, 3258, 3447, 3778, 3861,
    ]);
    vec![
        sparse,
        with_total.with_total(9001u32).unwrap(),
        repeated.with_multiplicity(3).unwrap(),
        fractions.with_amounts(Amounts::Rational),
    ]
}

fn assert_empties(problem: &Problem, solution: &Solution) {
    let mut taken = vec![crate::jars::Amount::default(); problem.jars().len()];
    for step in solution.moves() {
        (step.jar_indices()).for_each(|jar| taken[jar] = taken[jar].plus(step.amount()));
    }
    assert!(
        taken
            .into_iter()
            .eq(problem.jars().iter().map(|jar| problem.value_of(jar)))
    );
}

#[test]
fn a_search_is_taken_up_again_on_other_threads_and_instructions() {
    let (mut random, mut choices, levels) = (Rng::with_seed(1), Rng::with_seed(2), levels());
    for problem in hard_problems() {
        let budget = Budget::new();
        let meter = budget.start();
        let expected = solve_with(&problem, &meter, levels[0]).cm();
        let (found, runs) = in_stages(&mut random, meter.checks() / 4, |budget| {
            let budget = budget.with_threads(choices.usize(1..=3));
            let found = solve_with(
                &problem,
                &budget.start(),
                levels[choices.usize(..levels.len())],
            );
            assert!((Some(found.lower())..=Some(found.upper())).contains(&expected));
            assert_empties(&problem, &found);
            found.cm()?;
            // Now that it is finished, it takes no time.
            let again = solve(&problem, &budget.with_cancel(Arc::new(true.into())));
            assert_eq!(again, found);
            Some(found)
        });
        assert_eq!((found.cm(), runs > 1), (expected, true));
    }
}

/// A piece or an answer, with its number.
type Numbered = (u64, Vec<u8>);

/// Answers pieces in any order, and loses, repeats, damages and swaps some of the answers.
struct Unreliable {
    state: Mutex<(Rng, Vec<Numbered>, u64)>,
    /// Whether it keeps the first piece of each search for ever. It then cancels once it has no other.
    withholds: bool,
    cancel: Arc<AtomicBool>,
}

impl Executor for Unreliable {
    fn workers(&self) -> usize {
        3
    }

    fn submit(&self, piece: Vec<u8>) -> u64 {
        let (_, waiting, count) = &mut *self.state.lock().unwrap();
        *count += 1;
        if !self.withholds || *count > 2 {
            waiting.push((*count, piece));
        }
        *count
    }

    fn cancel(&self, _: u64) {}

    fn finished(&self) -> Vec<(u64, Vec<u8>)> {
        let (random, waiting, _) = &mut *self.state.lock().unwrap();
        if waiting.is_empty() {
            self.cancel.store(self.withholds, Ordering::SeqCst);
            return Vec::new();
        }
        let (number, piece) = waiting.swap_remove(random.usize(..waiting.len()));
        let answer =
            |piece: &[u8], checks| search_piece(piece, &Budget::of_checks(checks)).unwrap();
        let whole = || answer(&piece, u32::MAX.into());
        match random.u8(..12) {
            0 => vec![(number, Vec::new())],
            1 => vec![(number, whole()); 2],
            2 => vec![(number, whole()[1..].to_vec())],
            3 if !waiting.is_empty() => vec![(number, answer(&waiting[0].1, 9))],
            4 => vec![(number, answer(&piece, random.u64(..4)))],
            _ => vec![(number, whole())],
        }
    }
}

/// The solution, and how many pieces went out.
fn lent(problem: &Problem, withholds: bool) -> (Solution, u64) {
    let executor = Arc::new(Unreliable {
        state: Mutex::new((Rng::with_seed(3), Vec::new(), 0)),
        withholds,
        cancel: Arc::default(),
    });
    let budget = Budget::of_checks(1 << 22).with_cancel(executor.cancel.clone());
    let solution = solve(problem, &budget.with_executor(executor.clone()));
    let pieces = executor.state.lock().unwrap().2;
    (solution, pieces)
}

/// The caller searches alone until the executor's first answer, and on a busy machine it may finish
/// before that. Such a run shows nothing about executors, so a test makes up to this many.
const TRIES: usize = 30;

#[test]
fn an_unreliable_executor_changes_no_answer() {
    for problem in hard_problems() {
        let expected = solve(&problem, &Budget::new()).cm().unwrap();
        let lends_pieces = |_| {
            let (found, pieces) = lent(&problem, false);
            assert_eq!(found.cm(), Some(expected));
            assert_empties(&problem, &found);
            pieces > 3
        };
        assert!((0..TRIES).any(lends_pieces), "{problem:?}");
    }
    assert_eq!(lent(&problem(&[13, 10, 7, 6]), false).1, 0);
}

#[test]
fn nothing_is_refuted_while_a_piece_is_missing() {
    let stays_open = |_| {
        let (found, _) = lent(&hard_problems()[0], true);
        (found.cm(), found.stopped()) == (None, Some(Limit::Cancelled))
    };
    assert!((0..TRIES).any(stays_open));
}

/// A digest of the tasks that the first slices of a tree leave, which count the children of its nodes.
fn shape(digest: &mut Digest, mut explore: impl FnMut(&mut Dfs) -> SearchResult) {
    let (mut tasks, mut out) = (vec![Task::whole_tree()], Writer::default());
    for turn in 0..300 {
        let mut dfs = Dfs::new(tasks.remove(turn * 7 % tasks.len()), 0);
        explore(&mut dfs).unwrap();
        out.list(&dfs.unvisited, |out, task| task.save(out));
        tasks.append(&mut dfs.unvisited);
    }
    digest.write(&out.0);
}

/// If this fails because a search now branches in another way, raise `EDITION` and note the new digest.
/// Otherwise an old checkpoint could make the new search skip a part of its tree.
#[test]
fn the_trees_are_those_of_their_edition_on_every_machine() {
    let plain = hard_problems().swap_remove(0);
    let with_total = plain.clone().with_total(20_011u32).unwrap();
    for (level, memory) in levels()
        .into_iter()
        .zip([u64::MAX, 1 << 26].into_iter().cycle())
    {
        let (mut digest, budget) = (Digest::default(), Budget::new().with_memory(memory));
        for problem in [&plain, &with_total] {
            let instance = Instance::new(problem);
            let question = Question::new(&problem.clone().with_multiplicity(2).unwrap());
            let mut tree = amounts::tree(&instance, 7, level).unwrap();
            shape(&mut digest, |dfs| tree.explore(dfs));
            let meter = &budget.start();
            shape(&mut digest, |dfs| {
                amounts::general::explore(&question, 5, meter, dfs)
            });
            for precision in [Precision::Word, Precision::Big] {
                let mut tree = masks::tree(&instance, 7, precision, level).unwrap();
                shape(&mut digest, |dfs| tree.explore(dfs));
                shape(&mut digest, |dfs| {
                    masks::general::explore(&question, 5, true, precision, meter, dfs)
                });
            }
        }
        assert_eq!((EDITION, digest.finish()), (1, 18_259_572_892_693_986_671));
    }
}
