//! Guesses, checks and sweeps against plain tables.

mod formulas;
mod guesses;
mod settling;
mod tables;

use fastrand::Rng;

use super::*;
use crate::catalog::{self, Scope};
use crate::games::grounds::{Counterexamples, Fact};
use crate::games::{Game, Mark, Of, Pattern, PatternQuery, Span, Status, pattern, values};
use crate::proofs::settling::check_cases;
use crate::testing::rounds;
use crate::{Budget, Limit};

/// A name, or rules with `;` between their lines.
fn game(text: &str) -> Game {
    match text.starts_with("position") {
        true => Scope::new()
            .rules("mine", &text.replace("; ", "\n"))
            .unwrap(),
        false => catalog::game(text).unwrap(),
    }
}

fn claim(name: &str, text: &str) -> Claim {
    let with = ["w=wythoff".to_owned(), "s=subtract(1,2)".to_owned()];
    Claim::read(game(name), text, &with, &mut Scope::new()).unwrap()
}

fn checked(name: &str, text: &str, to: u64) -> Checked {
    check(&claim(name, text), to, &Budget::new()).unwrap()
}

fn ends(found: &Checked) -> [Option<Vec<u64>>; 2] {
    [&found.first, &found.last].map(|end| end.as_ref().map(|end| end.values.clone()))
}

const PUT_OR_TAKE: &str =
    "position n; move n - isqrt(n) ** 2 if n > 0; move n + isqrt(n) ** 2 if n > 0";

/// Short runs are where a threshold or a period that was overlooked proves a false claim.
#[test]
fn whatever_is_proved_on_a_short_run_holds_on_a_long_one() {
    let (mut random, mut proofs) = (Rng::with_seed(5), 0);
    for round in 0..rounds(200) {
        // Past 2^16 a proof spares most of the cases.
        let far = if round % 10 == 0 { 70_000 } else { 2_000 };
        let amounts = [(); 3].map(|()| random.u8(1..8));
        let name = format!("subtract({},{},{})", amounts[0], amounts[1], amounts[2]);
        let name =
            [format!("pass({name})"), format!("misere({name})"), name][random.usize(..3)].clone();
        let (rules, budget) = (game(&name), Budget::new());
        let g: Vec<u64> = values(&rules, Span::to(far as u64 + 100), &budget)
            .unwrap()
            .flatten()
            .collect();
        let (c, m, t) = (random.usize(..25), random.usize(1..6), random.usize(..60));
        let (text, twin): (String, Box<dyn Fn(usize) -> Option<bool>>) = match random.usize(..4) {
            0 => (
                format!("g(n + {c}) == g(n)"),
                Box::new(|n| Some(g[n + c] == g[n])),
            ),
            1 => (
                format!("losing(n - {c}) or n % {m} > 0 or {t} >= n"),
                Box::new(|n| Some(g[n.checked_sub(c)?] == 0 || n % m > 0 || t >= n)),
            ),
            2 => (
                format!("n == {t} implies any(g(k + n) == 0 for k in 0..{m})"),
                Box::new(|n| Some(n != t || g[n..=n + m].contains(&0))),
            ),
            _ => (
                format!("n > {t} implies s.g(n) <= g(n) + {}", m % 3),
                Box::new(|n| Some(n <= t || n % 3 <= g[n] as usize + m % 3)),
            ),
        };
        let failing = |to: usize| {
            (0..=to as u64)
                .filter(|&n| twin(n as usize) == Some(false))
                .collect::<Vec<_>>()
        };
        for to in [random.usize(..40), random.usize(..150), far] {
            let (found, expected) = (checked(&name, &text, to as u64), failing(to));
            let skipped = (0..=to).filter(|&n| twin(n).is_none()).count() as u64;
            assert_eq!(
                (found.failures, found.skipped),
                (expected.len() as u64, skipped),
                "{name} {text} {to}"
            );
            assert_eq!(
                ends(&found),
                [expected.first(), expected.last()].map(|n| n.map(|&n| vec![n]))
            );
            let fails_for_ever = found.known.facts().any(|fact| {
                matches!(
                    fact,
                    Fact::PeriodicClaim {
                        counterexamples: Counterexamples::Infinite,
                        ..
                    }
                )
            });
            if found.known.status() == Status::Proved && !fails_for_ever {
                assert_eq!(failing(far), expected, "{name} {text} {to}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 100, "{proofs}");
}

#[test]
fn a_period_proves_only_the_stated_forms() {
    let cases = [
        ("subtract(1,2)", "g(n) == n % 3", Status::Proved),
        ("subtract(1,2)", "g(4) == 1", Status::Proved),
        (
            "kayles",
            "n >= 71 implies g(n + 12) == g(n)",
            Status::Proved,
        ),
        ("nim", "losing(n) == (n == 0)", Status::Proved),
        (
            "subtract(1,2)",
            "g(n) == n % 3 and n != 1000",
            Status::Observed,
        ),
        (
            "subtract(1,2)",
            "g(n) == n % 3 and n % 1001 < 1000",
            Status::Observed,
        ),
        (
            "subtract(1,2)",
            "n < 1000 or g(n - 1000) == 7",
            Status::Observed,
        ),
        (
            "subtract(1,2)",
            "g(n) == n % 3 and n * n < 10 ** 6",
            Status::Observed,
        ),
        ("subtract(1,2)", "g(3 * n) == 0", Status::Observed),
        ("subtract(1,2)", "g(900 - n) < 3", Status::Observed),
        (
            "subtract(1,2)",
            "all(n != k for k in 500..600)",
            Status::Observed,
        ),
        (
            "subtract(1,2)",
            "g(n, m) == n % 3 xor m % 3",
            Status::Observed,
        ),
        ("nim", "g(n) < 1000", Status::Observed),
        ("subtract(powers(2))", "g(n) == n % 3", Status::Observed),
        ("subtract(1,1000)", "g(n) == n % 2", Status::Observed),
    ];
    for (name, text, status) in cases {
        let found = check_cases(&claim(name, text), 200, &Budget::new()).unwrap();
        assert_eq!(
            (found.holds, found.known.status()),
            (Some(true), status),
            "{name}: {text}"
        );
    }
    let far = checked("subtract(1,2)", "not losing(n)", 10u64.pow(18));
    assert_eq!(far.failures, 10u64.pow(18) / 3 + 1);
    assert_eq!(ends(&far), [Some(vec![0]), Some(vec![10u64.pow(18) - 1])]);
}

#[test]
fn the_reverse_mex_property_starts_at_12n_plus_9_with_the_pass() {
    for n in 3..=12 {
        let (set, to) = (format!("2,{},{}", 4 * n, 4 * n + 2), 30 * n);
        let text = format!("g(x) == mex(g(x + s) for s in ({set}))");
        let plain = checked(&format!("subtract({set})"), &text, to);
        assert_eq!(
            (plain.holds, plain.known.status()),
            (Some(true), Status::Proved)
        );
        let name = format!("pass(subtract({set}))");
        let text = format!("g(x) == mex(p.g(x), *(g(x + s) for s in ({set})))");
        let with = [format!("p=subtract({set})")];
        let claim = Claim::read(game(&name), &text, &with, &mut Scope::new()).unwrap();
        let passing = check(&claim, to, &Budget::new()).unwrap();
        assert_eq!(
            (&ends(&passing)[1], passing.known.status()),
            (&Some(vec![12 * n + 8]), Status::Proved)
        );
    }
}

#[test]
fn known_formulas_hold_through_every_kind_of_table() {
    let zeckendorf =
        "min(n, min(f for f in 1..n if f in fibonacci and losing(n - f, limit=2 * f)))";
    let cases = [
        ("delete", "g(x,y) == v2((x|y)+1)".to_owned(), 60),
        ("euclid", "floor(abs(y/x - x/y)) == g(x,y)".to_owned(), 40),
        (
            "cookie(2)",
            "g(y,x) == w.g(x,y) and losing(x,y) == (w.g(x,y) == 0)".to_owned(),
            40,
        ),
        (
            "wythoff",
            "losing(floor(n*phi), floor(n*phi**2))".to_owned(),
            300,
        ),
        (
            "wythoff",
            "losing(floor(10**n*phi), floor(10**n*phi**2))".to_owned(),
            40,
        ),
        (
            "circular(4,2)",
            "losing(a,b,c,d) == (a == c and b == d)".to_owned(),
            5,
        ),
        (
            "misere(nim)",
            "max(a,b,c) > 1 implies losing(a,b,c) == (a xor b == c)".to_owned(),
            6,
        ),
        (
            "subtract(1,2)",
            "g(2**n) == 1 + n % 2 and remoteness(3*n) == 2*n".to_owned(),
            100,
        ),
        (
            "fibonacci-nim",
            format!("n > 0 implies losing(n, limit=k) == (k < {zeckendorf})"),
            30,
        ),
        (
            PUT_OR_TAKE,
            "losing(n) == (n in (0, 5, 20)) and drawn(2)".to_owned(),
            25,
        ),
    ];
    for (name, text, to) in cases {
        assert_eq!(checked(name, &text, to).holds, Some(true), "{name}: {text}");
    }
    let found = checked("maharaja", "losing(x,y) == w.losing(x,y)", 3);
    assert_eq!(
        (found.failures, ends(&found)),
        (4, [Some(vec![1, 2]), Some(vec![3, 1])])
    );
    assert_eq!(
        found.first.unwrap().calls,
        ["losing(1, 2) is false", "w.losing(1, 2) is true"]
    );
}

#[test]
fn mistakes_in_a_claim_are_pointed_at() {
    let cases = [
        ("wythoff", "g(n) == 0", "g(n)", "2 numbers"),
        ("nim", "v.g(n) == 0", "v.g", "not a function"),
        ("fibonacci-nim", "losing(n, limt=3)", "limt", "`limit`"),
        ("nim", "g(n) == n * n // n", "n * n // n", "n = 0"),
        (
            "nim",
            "in_recurrence(n, 1, back2=1)",
            "back2",
            "terms given",
        ),
        (
            "nim",
            "in_recurrence(n, 1, 2, back2=1)",
            "1",
            "does not rise",
        ),
    ];
    for (name, text, place, words) in cases {
        let read = Claim::read(game(name), text, &[], &mut Scope::new());
        let error = read
            .and_then(|claim| check(&claim, 9, &Budget::new()))
            .unwrap_err();
        assert!(
            &text[error.span()] == place && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn a_limit_leaves_a_claim_unknown_unless_it_has_failed() {
    for (text, holds) in [("g(n) >= 0", None), ("g(n) > 0", Some(false))] {
        let found = check(
            &claim("subtract(squares)", text),
            1_000_000,
            &Budget::of_checks(50),
        )
        .unwrap();
        assert_eq!(
            (found.holds, found.known.stopped()),
            (holds, Some(Limit::Time))
        );
        assert!(found.known.status() != Status::Proved && found.complete_to < Some(1_000_000));
    }
}

#[test]
fn a_sweep_has_each_game_once() {
    let question = Question::Pattern {
        query: PatternQuery::of(Of::Values),
        to: None,
    };
    let over = ["a=1..9".to_owned(), "b=a+1..9".to_owned()];
    let sweep = Sweep::new(Scope::new(), "subtract(a,b)", &over, question).unwrap();
    let expected = (1..=9).flat_map(|a| (a + 1..=9).map(move |b| vec![a, b]));
    assert!(sweep.members().flatten().eq(expected));
}
