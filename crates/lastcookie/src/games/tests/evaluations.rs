//! Outcomes and winning moves.

use dashu_int::UBig;

use super::*;
use crate::testing::rounds;
use crate::{Limit, Number};

fn position(game: &Game, rules: &[HeapRule], heaps: &[(usize, u64)]) -> Position {
    let part = |&(rule, heap): &(usize, u64)| {
        Game::new("game", rules[rule].clone())
            .position([heap])
            .unwrap()
    };
    let mut sum = heaps
        .iter()
        .map(part)
        .reduce(|sum, part| sum.plus(part).unwrap())
        .unwrap();
    sum.play = game.play.clone();
    sum
}

/// Each winning move as the heaps that it leaves, and whether it is a pass.
fn listed(found: &Evaluation, position: &Position) -> Vec<(Vec<u64>, bool)> {
    let heaps = |step: &Move| {
        step.to(position)
            .map(|part| part[0].to_u64().unwrap())
            .collect()
    };
    found
        .winning_moves
        .iter()
        .map(|step| (heaps(step), step.part.is_none()))
        .collect()
}

#[test]
fn sums_under_any_conventions_agree_with_playing_them_out() {
    let mut random = Rng::with_seed(5);
    for _ in 0..rounds(1500) {
        let rules = [random_rule(&mut random), random_rule(&mut random)];
        let game = under_random_conventions(&mut random, rules[0].clone());
        let (count, largest, kinds) = (
            random.choice([1, 1, 2, 2, 3, 3, 7]).unwrap(),
            random.u64(1..=14),
            random.usize(1..=2),
        );
        let heaps: Vec<(usize, u64)> = (0..count)
            .map(|_| {
                (
                    random.usize(..kinds),
                    random.u64(..=largest / count as u64 + 1),
                )
            })
            .collect();
        let (position, mut twin) = (position(&game, &rules, &heaps), twin(&game, rules.to_vec()));
        let value = twin.value(state(&game, &heaps));
        let mut winning: Vec<(Vec<u64>, bool)> = Vec::new();
        for (option, is_pass) in twin.options(&state(&game, &heaps)) {
            let step = (option.heaps.iter().map(|heap| heap.1).collect(), is_pass);
            if twin.value(option) == 0 && !(is_pass && winning.contains(&step)) {
                winning.push(step);
            }
        }
        let found = evaluate(&position, usize::MAX, &Budget::new());
        let mut moves = listed(&found, &position);
        moves.sort();
        winning.sort();
        let outcome = if value == 0 {
            Outcome::Lose
        } else {
            Outcome::Win
        };
        assert_eq!(
            (found.outcome, found.grundy, &moves, found.more),
            (outcome, Some(value.into()), &winning, false),
            "{position:?}"
        );
        let first = evaluate(&position, 1, &Budget::new());
        assert_eq!(
            (first.winning_moves.len(), first.more),
            (moves.len().min(1), moves.len() > 1)
        );
    }
}

#[test]
fn moves_found_through_a_period_are_those_of_the_whole_table() {
    let mut random = Rng::with_seed(6);
    for _ in 0..rounds(300) {
        let rule = match random.usize(..3) {
            0 => random_code(&mut random, 8),
            1 => HeapRule::all_but(amounts(&mut random, 3, 9)),
            _ => HeapRule::subtract(amounts(&mut random, 4, 12)),
        };
        let (game, heap, beside) = (
            Game::new("", rule.clone()),
            random.u64(600..900),
            random.u64(..4),
        );
        let table = plain_values(&game, heap);
        let mut expected = Vec::new();
        _ = rulesets::heaps::HeapMoves::new(&rule, heap).moves(heap, |left| {
            if left
                .iter()
                .fold(beside, |xor, &heap| xor ^ table[heap as usize])
                == 0
            {
                expected.push((
                    [if left.is_empty() { &[0] } else { left }, &[beside]].concat(),
                    false,
                ));
            }
            std::ops::ControlFlow::<()>::Continue(())
        });
        let value = table[heap as usize];
        expected.extend((value < beside).then(|| (vec![heap, value], false)));
        let position = position(
            &game,
            &[rule, HeapRule::all_but(Vec::new())],
            &[(0, heap), (1, beside)],
        );
        for most in [3, usize::MAX] {
            let found = evaluate(&position, most, &Budget::new());
            assert_eq!(
                listed(&found, &position),
                expected[..most.min(expected.len())],
                "{position:?}"
            );
            assert_eq!(
                (found.more, found.nim_heaps),
                (
                    expected.len() > most,
                    Some(vec![value.into(), beside.into()])
                )
            );
        }
    }
}

fn at_a_googol(game: &Game, plus: u8) -> (UBig, Evaluation) {
    let heap = UBig::from(10u8).pow(100) + plus;
    (
        heap.clone(),
        evaluate(&game.position([Number(heap)]).unwrap(), 20, &Budget::new()),
    )
}

#[test]
fn a_proved_period_answers_for_any_heap() {
    let (heap, found) = at_a_googol(&Game::new("", HeapRule::subtract(vec![1, 4])), 1);
    let leaves = |found: &Evaluation| -> Vec<Vec<UBig>> {
        found
            .winning_moves
            .iter()
            .map(|step| step.leaves.iter().map(|part| part[0].0.clone()).collect())
            .collect()
    };
    assert_eq!(leaves(&found), [[&heap - 1u8], [&heap - 4u8]]);

    // Kayles is never lost on a heap, and 10^100 is 4 more than a multiple of its period, 12.
    let (heap, found) = at_a_googol(
        &Game::new("", HeapRule::take_and_break(vec![0, 7, 7], false)),
        0,
    );
    assert_eq!(
        (found.grundy.clone(), found.winning_moves.len(), found.more),
        (Some(1u8.into()), 20, true)
    );
    assert!(
        leaves(&found)
            .iter()
            .all(|left| &heap - left.iter().sum::<UBig>() <= 2u8.into())
    );

    let (heap, found) = at_a_googol(&Game::new("", HeapRule::all_but(vec![1])), 0);
    assert_eq!(
        (found.grundy.clone(), leaves(&found)),
        (
            Some(Number(heap / 2u8)),
            vec![vec![UBig::ONE], vec![UBig::ZERO]]
        )
    );

    let with_pass = Game::new("", HeapRule::subtract(vec![2, 12, 14]))
        .with_pass(Pass::Free)
        .unwrap()
        .misere();
    let (heap, found) = at_a_googol(&with_pass, 0);
    let alike = 2400 + &heap % 2400u64;
    assert_eq!(
        found.grundy,
        Some(plain_values(&with_pass, alike)[alike as usize].into())
    );
}

#[test]
fn nothing_is_said_of_a_huge_heap_without_a_theorem() {
    let hexadecimal = Game::new("", HeapRule::take_and_break(vec![0, 3, 15], false));
    let kayles = Game::new("", HeapRule::take_and_break(vec![0, 7, 7], false));
    for game in [
        Game::new("", HeapRule::SubtractEndless(Endless::Factorials)),
        hexadecimal,
        kayles.with_pass(Pass::Free).unwrap().misere(),
    ] {
        let found = at_a_googol(&game, 0).1;
        assert_eq!(
            (found.outcome, found.known.status(), found.known.stopped()),
            (Outcome::Unknown, Status::Unknown, Some(Limit::Size))
        );
    }
}

#[test]
fn a_misere_value_gets_all_the_time_that_is_left() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::time::Duration;

    // The value, and the time that it took by a clock that ticks whenever it is read.
    let within = |limit| {
        let ticks = Arc::new(AtomicU64::new(0));
        let count = ticks.clone();
        let clock = move || Duration::from_secs(count.fetch_add(1, Ordering::Relaxed));
        let budget = Budget::new().with_time_limit(Duration::from_secs(limit), clock);
        let position = crate::catalog::position("misere(kayles) 21 19").unwrap();
        let found = evaluate(&position, 1, &budget);
        assert_eq!(found.outcome, Outcome::Win);
        (found.grundy, ticks.load(Ordering::Relaxed))
    };
    let (value, needed) = within(1 << 30);
    assert_eq!(value, Some(4u64.into()));
    assert_eq!(within(needed).0, value);
}
