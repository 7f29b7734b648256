//! Guesses, fed back to `check`.

use super::*;
use crate::testing::rounds;

fn guessed(name: &str, at: Option<&str>, of: Of, to: u64) -> Pattern {
    let mut query = PatternQuery::of(of);
    (query.at, query.to) = (at.map(|at| catalog::slice(at).unwrap()), Some(to));
    pattern(&game(name), &query, &Budget::new()).unwrap()
}

#[test]
fn each_guess_is_a_claim_that_holds_further_on() {
    let fibonacci_nim = |factor| {
        format!("position n, limit = max(n - 1, 0); move n - k, {factor} * k for k in 1..limit")
    };
    let cases = [
        (
            "wythoff",
            None,
            40,
            "losing(x, y) == (min(x, y) == floor(abs(x - y) * phi))",
        ),
        ("wythoff(2)", None, 100, "floor(abs(x - y) // 2 * sqrt(2))"),
        ("wythoff(3)", None, 100, "(sqrt(13) - 1) / 2"),
        ("misere(wythoff)", None, 100, "min(x, y) >= 3 implies"),
        (
            "cookie(3)",
            Some("0,a,b"),
            50,
            "losing(0, a, b) == (min(a, b)",
        ),
        ("wythoff", Some("x+2,y+2"), 100, "losing(x + 2, y + 2)"),
        ("wythoff", Some("x,y+1"), 100, " if x <= y else "),
        ("pass(nim)", Some("x,y"), 60, "2 * k + 1"),
        ("euclid", None, 60, "max(x, y) <= floor(min(x, y) * phi)"),
        (
            "wythoff",
            Some("3,n"),
            100,
            "n >= 8 implies g(3, n + 6) == g(3, n) + 6",
        ),
        ("octal(0.3F)", None, 100, "g(n + 6) == g(n) + 3"),
        (
            "kayles",
            Some("2*n+1"),
            120,
            "g(2 * n + 13) == g(2 * n + 1)",
        ),
        (
            "fibonacci-nim",
            None,
            100,
            "n >= 1 implies losing(n) == (n in fibonacci)",
        ),
        (&fibonacci_nim(3), None, 120, "back1=1, back4=1)"),
        (
            "position n; move n - k for k in 1..n // 2",
            None,
            300,
            "back1=3, back2=-2)",
        ),
        (
            "position n; require n % 5 != 4; move n - k for k in 1..n",
            None,
            60,
            "g(n + 5) == g(n) + 4",
        ),
    ];
    for (name, at, to, part) in cases {
        let found = guessed(name, at, Of::Values, to);
        let formula = found
            .formula
            .unwrap_or_else(|| panic!("no guess for {name}"));
        assert!(formula.contains(part), "{name}: {formula}");
        assert_eq!(
            (found.known.status(), found.checked_to),
            (Status::Observed, Some(to))
        );
        let further = checked(name, &formula, 2 * to);
        assert!(
            further.holds == Some(true) && further.skipped < further.cases / 2,
            "{name}: {formula}"
        );
    }
}

#[test]
fn tables_with_no_pattern_get_no_guess() {
    let cases = [
        ("maharaja", None),
        ("cookie(3)", Some("1,x,y")),
        ("wythoff", Some("n,n")),
        ("subtract(squares)", None),
        ("officers", None),
        ("grundy", None),
    ];
    for ((name, at), to) in cases
        .into_iter()
        .flat_map(|case| [0, 1, 60, 150, 400].map(|to| (case, to)))
    {
        let found = guessed(name, at, Of::Values, to);
        assert_eq!(found.guess, None, "{name} to {to}");
    }
}

#[test]
fn whatever_is_guessed_is_true_of_its_table() {
    let (mut random, mut guesses) = (Rng::with_seed(3), 0);
    for _ in 0..rounds(150) {
        let mut vector = || format!("({},{})", random.u8(..4), random.u8(1..4));
        let name = format!("union(rays((1,0),(0,1),{}), steps({}))", vector(), vector());
        let to = random.u64(20..120);
        if let Some(formula) = guessed(&name, None, Of::Outcomes, to).formula {
            assert_eq!(
                checked(&name, &formula, to).failures,
                0,
                "{name} to {to}: {formula}"
            );
            guesses += 1;
        }
    }
    assert!(guesses > 50, "{guesses}");
}

#[test]
fn draws_and_illegal_positions_repeat_as_they_are() {
    let rules = "position n; require n % 4 != 3; move n - 1 if n % 4 == 1; move n if n % 4 == 2";
    let found = guessed(rules, None, Of::Values, 50);
    let marks = vec![Mark::Value(0), Mark::Value(1), Mark::Draw, Mark::Illegal];
    assert_eq!(
        (found.of, found.period.unwrap().opening),
        (Of::Outcomes, Some(marks))
    );
    let found = checked(
        rules,
        "drawn(n) == (n % 4 == 2) and not (drawn(n) and losing(n))",
        39,
    );
    assert_eq!((found.holds, found.skipped), (Some(true), 10));
    assert_eq!(checked(rules, "g(n) < 2", 39).skipped, 20);
}
