//! The proved bounds beside the real pairs, which are found here from the definition of the game.

use std::collections::HashSet;

use super::{Bands, against_wythoff};
use crate::catalog::{self, Scope};
use crate::games::{self, Extent, Game, GameError, Pair, Span, Status};
use crate::testing::rounds;
use crate::{Budget, Limit};

fn game(text: &str) -> Game {
    if text.contains('\n') {
        Scope::new().rules("test", text).unwrap()
    } else {
        catalog::game(text).unwrap()
    }
}

fn bands(text: &str, fix: Option<u64>) -> Bands {
    against_wythoff(&game(text), fix, &Budget::new()).unwrap()
}

fn with_steps(steps: &[[u64; 2]]) -> String {
    let both_ways = |[a, b]: &[u64; 2]| format!("({a},{b}),({b},{a})");
    let steps: Vec<String> = steps.iter().map(both_ways).collect();
    format!("union(wythoff, steps({}))", steps.join(","))
}

/// The pairs of Wythoff's game with these steps, in so many rows.
fn real_pairs(steps: &[[u64; 2]], rows: u64) -> Vec<Pair> {
    let (mut losing, mut numbers, mut differences) =
        (HashSet::new(), HashSet::new(), HashSet::new());
    let (mut pairs, mut least) = (Vec::new(), 0);
    for p in 0..rows {
        let reaches = |q: u64, a, b| a <= p && b <= q && losing.contains(&(p - a, q - b));
        let wins = |q: u64| {
            numbers.contains(&q)
                || differences.contains(&(q - p))
                || (steps.iter()).any(|&[a, b]| reaches(q, a, b) || reaches(q, b, a))
        };
        if !numbers.contains(&p) {
            let (index, q) = (
                pairs.len() as u64,
                (p + least..).find(|&q| !wins(q)).unwrap(),
            );
            losing.extend([(p, q), (q, p)]);
            numbers.insert(q);
            differences.insert(q - p);
            least = (least..).find(|d| !differences.contains(d)).unwrap();
            pairs.push(Pair { index, p, q });
        }
    }
    pairs
}

fn assert_within([p_gap, d_gap]: [[i64; 2]; 2], pairs: &[Pair], name: &str) {
    for pair in pairs {
        assert!(
            (p_gap[0]..=p_gap[1]).contains(&pair.p_gap()),
            "{name}: {pair:?}"
        );
        assert!(
            (d_gap[0]..=d_gap[1]).contains(&pair.d_gap()),
            "{name}: {pair:?}"
        );
    }
}

#[test]
fn the_twin_finds_the_losing_positions_of_the_game() {
    let steps = [[1, 2], [3, 5], [2, 19]];
    let (game, budget) = (game(&with_steps(&steps)), Budget::new());
    let mut losing = games::losing(&game, Span::to(200), &budget).unwrap();
    for pair in real_pairs(&steps, 200).iter().filter(|pair| pair.q <= 200) {
        assert_eq!(losing.next_position(), Some(&[pair.p, pair.q][..]));
    }
    assert_eq!(losing.next_position(), None);
}

#[test]
fn the_layer_at_one_cookie_has_sharp_bounds() {
    let found = bands("cookie(3)", Some(1));
    assert_eq!((found.p_gap, found.d_gap), (Some([-3, 4]), Some([-9, 4])));
    assert!(found.sharp && found.known.status() == Status::Proved);
    // The sieve of `games::layer` first meets -9 at this pair.
    let (index, p, q) = (84_486_268, 136_701_653, 221_187_912);
    assert_eq!(found.extremes[2].pair, Pair { index, p, q });
}

#[test]
fn the_bounds_hold_for_the_real_pairs_of_random_games() {
    let (mut random, mut proved, mut far_pairs) = (fastrand::Rng::with_seed(16), 0, 0);
    for round in 0..rounds(30) {
        let mut step = || match random.u8(..4) {
            0 => [random.u64(1..40), random.u64(40..900)],
            _ => [random.u64(..6), random.u64(1..9)],
        };
        // Some of these have a pair with an extreme gap well past the start of the closure.
        let steps = [if round < 10 { [1, 2] } else { step() }, step()];
        let name = with_steps(&steps);
        let budget = Budget::new().with_memory(40 << 20);
        let found = against_wythoff(&game(&name), None, &budget).unwrap();
        let pairs = real_pairs(&steps, 20_000);
        assert_within(super::counting::bounds(4), &pairs, &name);
        let Some((p_gap, d_gap)) = found.p_gap.zip(found.d_gap) else {
            assert_eq!(found.known.status(), Status::Unknown);
            continue;
        };
        assert_within([p_gap, d_gap], &pairs, &name);
        for record in &found.extremes {
            if let Some(&real) = pairs.get(record.pair.index as usize) {
                assert_eq!(record.pair, real, "{name}");
                far_pairs += usize::from(real.p > 2000);
            }
        }
        let seen: Vec<i64> = found.extremes.iter().map(|record| record.value).collect();
        assert_eq!(found.sharp, seen == [p_gap, d_gap].concat(), "{name}");
        proved += 1;
    }
    assert!(proved > 20 && far_pairs > 0, "{proved}, {far_pairs}");
}

#[test]
fn a_step_that_only_crosses_the_diagonal_still_counts() {
    // From Wythoff's pair (1618, 2618) this step leads to (1615, 998), the mirror image of another.
    let steps = [[3, 1620]];
    let found = bands(&with_steps(&steps), None);
    assert_ne!(found.d_gap, Some([0, 0]));
    let gaps = [found.p_gap.unwrap(), found.d_gap.unwrap()];
    assert_within(gaps, &real_pairs(&steps, 20_000), "it");
}

#[test]
fn every_spelling_of_a_game_has_the_same_proof() {
    let maharaja = [
        "union(wythoff, steps((2,1),(1,2),(3,0),(4,4)))",
        "union(cookie, steps((1,2),(2,1)))",
        "union(rays((1,0),(0,1),(1,1),(2,2)), steps((1,2),(2,1)))",
        include_str!("../../catalog/rules/maharaja.game"),
        "position a, b\nsymmetric\nmove a - k, b for k in 3..\nmove a - 1, b\nmove a, b - 2\n\
         move a - 2*k, b - 2*k for k in 1..\nmove a - 2*k - 1, b - 2*k - 1 for k in 0..\nmove a - 2, b - 1",
    ];
    for text in maharaja {
        assert_eq!(bands(text, None), bands("maharaja", None), "{text}");
    }
    for (text, fix) in [("wythoff", None), ("cookie", None), ("cookie", Some(0))] {
        let found = bands(text, fix);
        assert_eq!((found.p_gap, found.d_gap), (Some([0, 0]), Some([0, 0])));
        assert!(found.sharp);
    }
}

#[test]
fn other_games_are_unknown() {
    let wythoff = include_str!("../../catalog/rules/wythoff.game");
    let others = [
        ("misere(maharaja)", None),
        ("pass(wythoff)", None),
        ("misere(cookie(3))", Some(1)),
        ("pass(cookie(3))", Some(0)),
        ("moore(3,2)", Some(1)),
        ("union(cookie(3), steps((1,1,2),(1,2,1),(2,1,1)))", Some(1)),
        ("wythoff(2)", None),
        ("nim", None),
        ("steps((1,2),(2,1))", None),
        ("rays((1,0),(0,1),(2,2))", None),
        ("union(rays((1,0),(0,1),(2,2)), steps((1,1),(3,3)))", None),
        ("union(wythoff, steps((1,2)))", None),
        ("union(wythoff, rays((1,2),(2,1)))", None),
        ("union(wythoff, steps((100,162),(162,100)))", None),
        ("union(wythoff, steps((1,10^18),(10^18,1)))", None),
        (&format!("{wythoff}move x - 1, y - 2 if x > 5"), None),
        (&format!("{wythoff}require x + y != 3"), None),
    ];
    for (text, fix) in others {
        let found = bands(text, fix);
        assert_eq!(found.known.status(), Status::Unknown, "{text}");
        assert_eq!(
            (found.p_gap, found.sharp, found.certificate),
            (None, false, None)
        );
    }
    let error = |text, fix| against_wythoff(&game(text), fix, &Budget::new()).unwrap_err();
    assert_eq!(error("cookie(3)", None), GameError::no_pairs());
    assert_eq!(error("wythoff", Some(1)), GameError::NoLayers);
    assert_eq!(error("cookie(3)", Some(u64::MAX)), GameError::LayerTooLarge);
}

#[test]
fn a_limit_leaves_what_was_proved() {
    let cookie = game("cookie(3)");
    let within = |checks| against_wythoff(&cookie, Some(1), &Budget::of_checks(checks)).unwrap();
    let (nothing, some) = (within(3), within(100));
    assert_eq!(
        (nothing.p_gap, nothing.known.status()),
        (None, Status::Unknown)
    );
    assert_eq!(
        (some.d_gap, some.known.status()),
        (Some([-9, 4]), Status::Proved)
    );
    assert_eq!(
        (some.sharp, some.known.stopped()),
        (false, Some(Limit::Time))
    );
    let small = against_wythoff(&cookie, Some(1), &Budget::new().with_memory(1 << 20));
    assert_eq!(small.unwrap().known.stopped(), Some(Limit::Memory));
}

/// The two steps of the counting argument, on every difference of real layers.
#[test]
fn overtaking_pairs_form_few_chains_in_higher_layers() {
    let (cookie, budget) = (game("cookie(3)"), Budget::new());
    for held in [2, 3, 10] {
        let layer = games::layer(&cookie, held, Extent::First(3000), &budget).unwrap();
        let pairs: Vec<Pair> = layer.collect();
        let found = bands("cookie(3)", Some(held));
        assert_within(
            [found.p_gap.unwrap(), found.d_gap.unwrap()],
            &pairs,
            "a layer",
        );
        for (at, late) in pairs.iter().enumerate() {
            let m = late.q - late.p;
            let over: Vec<_> = pairs[..at]
                .iter()
                .filter(|pair| pair.q - pair.p > m)
                .collect();
            let is_head = |pair: &&&Pair| over.iter().all(|other| other.q != pair.p + m);
            assert!(over.iter().filter(is_head).count() as u64 <= 4 * held);
            assert!(over.len() as u64 <= 15 * 4 * held);
        }
    }
}
