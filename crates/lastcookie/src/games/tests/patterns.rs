//! Periods and their proofs.

use super::*;
use crate::testing::rounds;

/// The least period of a long table, with its preperiod and saltus, by trying each.
fn least_period(values: &[u64]) -> (u64, u64, u64) {
    let last = values.len() - 1;
    let holds = |period: usize| {
        let saltus = values[last].checked_sub(values[last - period])?;
        let start = (0..=last - period)
            .rfind(|&heap| values[heap] + saltus != values[heap + period])
            .map_or(0, |heap| heap + 1);
        (start < last / 2).then_some((period as u64, start as u64, saltus))
    };
    (1..last / 4).find_map(holds).unwrap()
}

fn found(game: &Game, of: Of, to: Option<u64>) -> (Status, Option<(u64, u64, u64)>) {
    let mut query = PatternQuery::of(of);
    query.to = to;
    let found = pattern(game, &query, &Budget::new()).unwrap();
    assert_eq!(
        found.proof.is_some(),
        found.known.status() == Status::Proved
    );
    assert!(to.is_none() || found.checked_to <= to);
    (
        found.known.status(),
        found
            .period
            .map(|found| (found.period, found.preperiod, found.saltus)),
    )
}

/// Short runs are where a window that is too small proves a false period.
#[test]
fn whatever_is_proved_on_a_short_run_is_the_least_period_of_a_long_one() {
    let (mut random, mut proofs) = (Rng::with_seed(7), 0);
    for _ in 0..rounds(300) {
        let game = match random.usize(..4) {
            0 => Game::new("", random_code(&mut random, 8)),
            1 => Game::new("", HeapRule::all_but(amounts(&mut random, 5, 14))),
            _ => {
                let rule = HeapRule::subtract(amounts(&mut random, 4, 11));
                under_random_conventions(&mut random, rule)
            }
        };
        let values = plain_values(&game, 1000);
        let outcomes: Vec<u64> = values.iter().map(|&value| value.min(1)).collect();
        for (of, long) in [(Of::Values, values), (Of::Outcomes, outcomes)] {
            let (mut expected, mut was_proved) = (None, false);
            for to in (0..60).chain([100, 240]) {
                let (status, period) = found(&game, of, Some(to));
                assert!(
                    status == Status::Proved || !was_proved,
                    "{game:?} {of:?} {to}"
                );
                was_proved = status == Status::Proved;
                if was_proved {
                    assert_eq!(
                        period,
                        Some(*expected.get_or_insert_with(|| least_period(&long))),
                        "{game:?} {of:?} {to}"
                    );
                }
            }
            proofs += usize::from(was_proved);
        }
    }
    assert!(proofs > 450);
}

fn octal(digits: &[u8]) -> Game {
    Game::new("", HeapRule::take_and_break(digits.to_vec(), false))
}

fn subtract(amounts: &[u64]) -> Game {
    Game::new("", HeapRule::subtract(amounts.to_vec()))
}

#[test]
fn known_periods() {
    let with_pass = |game: Game| game.with_pass(Pass::Free).unwrap();
    let cases = [
        (subtract(&[1, 4]), Of::Values, (5, 0, 0)),
        (with_pass(subtract(&[2, 12, 14])), Of::Values, (24, 45, 0)),
        (octal(&[0, 4]), Of::Values, (34, 54, 0)),
        (octal(&[0, 7, 7]), Of::Outcomes, (1, 1, 0)),
        (octal(&[0, 0, 7]), Of::Outcomes, (34, 36, 0)),
        (
            Game::new("", HeapRule::all_but(Vec::new())),
            Of::Values,
            (1, 0, 1),
        ),
    ];
    for (game, of, expected) in cases {
        assert_eq!(
            found(&game, of, None),
            (Status::Proved, Some(expected)),
            "{game:?}"
        );
    }
    assert_eq!(
        found(&subtract(&[8, 32, 97, 129]), Of::Outcomes, None)
            .1
            .unwrap()
            .0,
        32_073
    );
    assert_eq!(
        found(&with_pass(subtract(&[2])), Of::Values, None)
            .1
            .unwrap()
            .0,
        4
    );
}

#[test]
fn without_a_theorem_a_period_is_only_observed() {
    let factorials = Game::new("", HeapRule::SubtractEndless(Endless::Factorials));
    assert_eq!(
        found(&factorials, Of::Values, Some(5_000)),
        (Status::Observed, Some((25, 0, 0)))
    );
    assert_eq!(
        found(&factorials, Of::Values, Some(5_100)),
        (Status::Observed, None)
    );
    assert_eq!(
        found(&octal(&[0, 3, 15]), Of::Values, Some(200)),
        (Status::Observed, Some((6, 0, 3)))
    );
    assert_eq!(
        found(&subtract(&[1, 1000]), Of::Values, Some(500)),
        (Status::Observed, Some((2, 0, 0)))
    );
}
