//! Games given by a function, against their definition.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lastcookie::games::{CustomGame, Outcome, Status};
use lastcookie::{Budget, Limit};

/// Each vertex's outcome and the length of best play, by labelling in rounds.
fn by_rounds(arcs: &[Vec<usize>], is_misere: bool) -> Vec<(Outcome, Option<u64>)> {
    let mut labels = vec![(Outcome::Draw, None); arcs.len()];
    for round in 0..=arcs.len() as u64 {
        let before = labels.clone();
        for (label, options) in labels.iter_mut().zip(arcs) {
            let outcomes = || options.iter().map(|&option| before[option].0);
            if label.0 != Outcome::Draw {
                continue;
            } else if is_misere && options.is_empty() || outcomes().any(|is| is == Outcome::Lose) {
                *label = (Outcome::Win, Some(round));
            } else if outcomes().all(|is| is == Outcome::Win) {
                *label = (Outcome::Lose, Some(round));
            }
        }
    }
    labels
}

fn grundy(arcs: &[Vec<usize>], vertex: usize, is_misere: bool) -> u64 {
    let value = |&option: &usize| grundy(arcs, option, is_misere);
    let values: Vec<u64> = arcs[vertex].iter().map(value).collect();
    let mex = (0..).find(|value| !values.contains(value)).unwrap();
    mex + u64::from(is_misere && values.is_empty())
}

#[test]
fn random_graphs_match_the_definition() {
    let mut random = fastrand::Rng::with_seed(7);
    for case in 0..400 {
        let (has_cycles, is_misere) = (case % 2 == 0, case % 4 < 2);
        let mut options = |vertex: usize| {
            let below = if has_cycles { 9 } else { vertex };
            Vec::from_iter((0..below).filter(|_| random.u8(..4) == 0))
        };
        let arcs: Vec<Vec<usize>> = (0..9).map(&mut options).collect();
        let (labels, own) = (by_rounds(&arcs, is_misere), arcs.clone());
        let game = CustomGame::new(move |&vertex: &usize| own[vertex].clone());
        let game = if is_misere { game.misere() } else { game };
        let mut found = game.evaluate_with_remoteness(8, 20, &Budget::new());
        assert_eq!((found.outcome, found.remoteness), labels[8], "{arcs:?}");
        found.winning_moves.sort_unstable();
        let mut winning = arcs[8].clone();
        winning.retain(|&option| labels[option].0 == Outcome::Lose);
        assert_eq!((found.winning_moves, found.more), (winning, false));
        if !has_cycles {
            assert_eq!(found.grundy, Some(grundy(&arcs, 8, is_misere)));
        }
    }
}

#[test]
fn a_deep_game_has_its_grundy_value() {
    let game = CustomGame::new(|&heap: &u32| heap.checked_sub(1));
    assert_eq!(game.evaluate(1_200_001, 1, &Budget::new()).grundy, Some(1));
}

#[test]
fn a_win_is_found_beside_play_that_runs_away() {
    let options = |word: &String| match word.is_empty() {
        true => Vec::new(),
        false => vec![word.repeat(2), String::new()],
    };
    let game = CustomGame::new(move |word: &String| options(&word[..word.len().min(9_000)].into()));
    let found = (game.with_weight(String::len)).evaluate("a".into(), 20, &Budget::new());
    assert_eq!((found.outcome, found.grundy), (Outcome::Win, None));
    assert_eq!(found.winning_moves, [""]);
}

#[test]
fn endless_options_stop_at_the_memory_limit() {
    let game = CustomGame::new(|_: &u64| 0..);
    let found = game.evaluate(0, 20, &Budget::new().with_memory(1 << 20));
    assert_eq!(found.known.stopped(), Some(Limit::Memory));
}

#[test]
fn a_list_that_broke_off_proves_nothing() {
    let cancel = Arc::new(AtomicBool::new(false));
    let budget = Budget::new().with_cancel(Arc::clone(&cancel));
    let game = CustomGame::new(move |_: &u8| {
        cancel.store(true, Ordering::Relaxed);
        None
    });
    assert_eq!(
        game.evaluate(0, 20, &budget).known.status(),
        Status::Unknown
    );
}
