//! Quotients, and what the planner makes of them, against the definition of misère play.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::*;
use crate::catalog::{self, Scope};
use crate::games::{self, Outcome, Span};
use crate::testing::rounds;
use crate::{Limit, Number};

/// Misère play by its definition. A heap comes with the index of its game.
struct Search {
    games: Vec<Game>,
    values: HashMap<Vec<(usize, u64)>, u64>,
}

type Move = (usize, Vec<u64>);

impl Search {
    fn new(games: &[Game]) -> Self {
        let (games, values) = (games.to_vec(), HashMap::new());
        Search { games, values }
    }

    /// Each move, as its part and the heaps that it leaves, and the whole position after it.
    fn moves(&self, sum: &[(usize, u64)]) -> Vec<(Move, Vec<(usize, u64)>)> {
        let (budget, mut all) = (Budget::new(), Vec::new());
        for (part, &(game, heap)) in sum.iter().enumerate() {
            let rule = &self.games[game].rule;
            let mut options = games::Options::new(rule.shape());
            (rule
                .generator()
                .options(&[heap], &mut options, &budget.start()))
            .unwrap();
            for option in options.iter() {
                let left = Vec::from_iter(option.flatten().copied());
                let mut after = [&sum[..part], &sum[part + 1..]].concat();
                after.extend(left.iter().map(|&heap| (game, heap)));
                all.push(((part, left), after));
            }
        }
        all
    }

    /// The misère Grundy value.
    fn value(&mut self, mut sum: Vec<(usize, u64)>) -> u64 {
        sum.retain(|heap| heap.1 > 0);
        sum.sort_unstable();
        if let Some(&value) = self.values.get(&sum) {
            return value;
        }
        let moves = self.moves(&sum).into_iter();
        let options = BTreeSet::from_iter(moves.map(|(_, after)| self.value(after)));
        let mex = (0..).find(|value| !options.contains(value)).unwrap();
        let value = if options.is_empty() { 1 } else { mex };
        self.values.insert(sum, value);
        value
    }
}

fn random_game(rng: &mut Rng) -> Game {
    let most = if rng.u8(..5) == 0 { 16 } else { 8 };
    let digits = (0..rng.usize(1..5)).map(|_| rng.digit(most));
    let (digits, a, b) = (String::from_iter(digits), rng.u8(1..4), rng.u8(2..6));
    let rules = format!("position n\nmove n - {a} if n >= {a}\nmove n // {b} if n % 2 == 1");
    match rng.u8(..8) {
        0 => Scope::new().rules("test", &rules),
        1 => catalog::game(&format!("subtract({a},{})", a + b)),
        2 => catalog::game(&format!("octal(4.{digits})")),
        _ => catalog::game(&format!("octal(0.{digits})")),
    }
    .unwrap()
}

/// Some heaps of so many `games`, with up to `tokens` in all.
fn random_sum(rng: &mut Rng, games: usize, mut tokens: u64) -> Vec<(usize, u64)> {
    let mut sum = Vec::new();
    while tokens > 0 {
        sum.push((rng.usize(..games), rng.u64(1..=tokens)));
        tokens -= sum[sum.len() - 1].1;
    }
    sum
}

#[test]
fn quotients_of_random_games_give_the_outcomes_of_a_search() {
    let (mut rng, mut compared, mut periodic) = (Rng::with_seed(1), 0, 0);
    for _ in 0..rounds(60) {
        let games = Vec::from_iter((0..1 + rng.usize(..4) / 3).map(|_| random_game(&mut rng)));
        let tokens = if games.len() == 1 { 20 } else { 13 };
        let members = games.iter().map(|game| Member {
            rule: &*game.rule,
            to: tokens,
        });
        let budget = Budget::of_checks(50);
        let solved = Solved::find(&Vec::from_iter(members), 500, &budget.start());
        periodic += usize::from(solved.games[0].period.is_some());
        let mut search = Search::new(&games);
        for _ in 0..60 {
            let tokens = rng.u64(..=tokens);
            let sum = random_sum(&mut rng, games.len(), tokens);
            let times = |product, &(game, heap): &(usize, u64)| {
                Some(
                    solved
                        .monoid
                        .times(product, solved.games[game].element(heap)?),
                )
            };
            if let Some(product) = sum.iter().try_fold(0, times) {
                let loses = search.value(sum.clone()) == 0;
                assert_eq!(solved.loses(product), loses, "{games:?} {sum:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 2000 && periodic > 5, "{compared} {periodic}");
}

/// Plambeck and Siegel, "Misère quotients for impartial games", and its supplement.
#[test]
fn known_quotients_have_their_orders_and_periods() {
    for (name, to, sizes, period) in [
        ("kayles", None, (40, 9), Some((12, 71))),
        ("octal(0.123)", None, (20, 5), Some((5, 5))),
        ("misere(octal(0.15))", None, (42, 12), Some((10, 66))),
        ("octal(0.07)", Some(29), (176, 28), None),
        ("nim", Some(15), (18, 2), None),
        ("octal(0.0)", None, (1, 0), Some((1, 0))),
    ] {
        let found = quotient(&catalog::game(name).unwrap(), to, &Budget::of_checks(999)).unwrap();
        assert_eq!((found.elements.len(), found.losing.len()), sizes, "{name}");
        assert_eq!(found.period.zip(found.preperiod), period, "{name}");
        assert_eq!(found.known.status(), Status::Proved);
    }
}

#[test]
fn a_presentation_has_no_generator_that_the_others_give() {
    let found = quotient(
        &catalog::game("octal(0.123)").unwrap(),
        None,
        &Budget::new(),
    )
    .unwrap();
    assert_eq!(
        found.presentation(),
        "<a,b,c,d | a^2=1, b^4=b^2, b^2c=b^3, c^2=1, b^2d=d, cd=bd, d^3=ad^2>"
    );
    assert_eq!(found.losing, ["a", "b^2", "ac", "bd", "d^2"]);
}

#[test]
fn a_limit_leaves_the_last_quotient_that_was_verified() {
    let game = catalog::game("octal(0.3122)").unwrap();
    let partial = quotient(&game, Some(6), &Budget::new()).unwrap();
    for (budget, limit) in [
        (Budget::of_checks(50), Limit::Time),
        (Budget::new().with_memory(1 << 19), Limit::Memory),
    ] {
        let found = quotient(&game, None, &budget).unwrap();
        assert_eq!(found.known.stopped(), Some(limit));
        assert_eq!(found.known.status(), Status::Unknown);
        assert_eq!(
            (found.checked_to, &found.relations),
            (Some(6), &partial.relations)
        );
        assert_eq!(found.candidate.unwrap().fails_at[0], 7);
    }
}

#[test]
fn games_without_a_quotient_are_refused() {
    for name in ["wythoff", "pass(kayles)", "fibonacci-nim", "chomp"] {
        let refusal = quotient(&catalog::game(name).unwrap(), None, &Budget::new());
        assert!(matches!(refusal, Err(GameError::Unsuitable(_))), "{name}");
    }
    let ring = Scope::new().rules("ring", "position n\nmove (n + 1) % 3");
    let refusal = quotient(&ring.unwrap(), None, &Budget::new());
    assert!(matches!(refusal, Err(GameError::Fault(_))));
}

fn evaluated(text: &str, most: usize) -> games::Evaluation {
    let found = games::evaluate(&catalog::position(text).unwrap(), most, &Budget::new());
    assert_eq!(found.known.engine(), Some(NAME), "{text}");
    found
}

fn heaps_left(found: &games::Move) -> Vec<Number> {
    found.leaves.iter().flatten().cloned().collect()
}

/// A large heap that has no move changes nothing, but makes the search look too dear to the planner.
#[test]
fn the_planner_gives_the_values_and_moves_of_a_search() {
    let names = [
        "kayles",
        "octal(0.123)",
        "octal(0.52)",
        "subtract(1,4)",
        "octal(4.56)",
    ];
    let games = names.map(|name| catalog::game(name).unwrap());
    let (mut rng, mut search) = (Rng::with_seed(2), Search::new(&games));
    for _ in 0..rounds(25) {
        let (first, is_mixed) = (rng.usize(..4), rng.u8(..4) == 0);
        let (games, tokens) = if is_mixed { (2, 12) } else { (1, 19) };
        let mut sum = random_sum(&mut rng, games, tokens);
        sum.iter_mut()
            .for_each(|heap| heap.0 = [first, 2 + first % 2][heap.0]);
        let parts = sum
            .iter()
            .map(|&(game, heap)| format!("{}[{heap}] + ", names[game]));
        let text = format!(
            "misere({} octal(4.0)[0] + octal(0.0)[10^9])",
            String::from_iter(parts)
        );
        let found = evaluated(&text, 1000);
        let value = search.value(sum.clone());
        assert_eq!(found.grundy, Some(value.into()), "{text}");
        let mut winning = search.moves(&sum);
        winning.retain(|(_, after)| search.value(after.clone()) == 0);
        let numbers = |heaps: Vec<u64>| Vec::from_iter(heaps.into_iter().map(Number::from));
        let winning = winning
            .into_iter()
            .map(|((part, left), _)| (Some(part), numbers(left)));
        let listed = found
            .winning_moves
            .iter()
            .map(|it| (it.part, heaps_left(it)));
        assert_eq!(Vec::from_iter(listed), Vec::from_iter(winning), "{text}");
    }
}

/// A heap far past the period has the winning moves that trying each of its moves finds.
#[test]
fn a_stand_in_has_the_winning_moves_of_a_large_heap() {
    let mut rng = Rng::with_seed(3);
    for name in [
        "kayles",
        "octal(0.123)",
        "octal(0.53)",
        "octal(0.35D)",
        "octal(4.56)",
    ] {
        let game = catalog::game(name).unwrap();
        let (rule, to, budget) = (&*game.rule, u64::MAX, Budget::of_checks(999));
        let solved = Solved::find(&[Member { rule, to }], 500, &budget.start());
        let loses = |sum: &[(usize, u64)]| {
            let elements = sum.iter().map(|it| solved.games[0].element(it.1).unwrap());
            solved.loses(elements.fold(0, |product, it| solved.monoid.times(product, it)))
        };
        for _ in 0..rounds(4) {
            let size = if name == "octal(0.35D)" { 110 } else { 1500 };
            let sum = [(0, rng.u64(size..2 * size)), (0, rng.u64(size..2 * size))];
            let mut winning = Search::new(std::slice::from_ref(&game)).moves(&sum);
            winning.retain(|(_, after)| loses(after));
            let found = evaluated(&format!("misere({name}) {} {}", sum[0].1, sum[1].1), 6);
            assert_eq!(found.outcome == Outcome::Lose, winning.is_empty());
            assert_eq!(found.more, winning.len() > 6, "{name} {sum:?}");
            assert_eq!(found.winning_moves.len(), winning.len().min(6));
            for listed in &found.winning_moves {
                let left = Vec::from_iter(heaps_left(listed).iter().map(|it| it.to_u64().unwrap()));
                let listed = (listed.part.unwrap(), left);
                assert!(winning.iter().any(|it| it.0 == listed), "{name} {sum:?}");
            }
        }
    }
}

#[test]
fn tables_of_losing_positions_agree_with_a_search_of_their_small_cells() {
    for name in ["misere(kayles)", "misere(octal(0.07))"] {
        let (game, budget) = (catalog::game(name).unwrap(), Budget::new());
        let mut span = Span::to(24);
        span.heaps = 3;
        let mut losing = games::losing(&game, span, &budget).unwrap();
        let next = || losing.next_position().map(<[u64]>::to_vec);
        let listed = BTreeSet::from_iter(std::iter::from_fn(next));
        assert_eq!(losing.known().engine(), Some(NAME));
        let mut search = Search::new(std::slice::from_ref(&game));
        for (x, y) in (0..7).flat_map(|x| (x..7).map(move |y| (x, y))) {
            for z in y..12 {
                let loses = search.value(vec![(0, x), (0, y), (0, z)]) == 0;
                assert_eq!(listed.contains(&vec![x, y, z]), loses, "{name} {x} {y} {z}");
            }
        }
    }
}
