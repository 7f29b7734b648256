//! What is proved is the question that was asked: no move is dropped, and no text is misread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use lastcookie::catalog::{self, Scope};
use lastcookie::expr::ParseError;
use lastcookie::games::{self, Game, GameError, Known, Of, Outcome, PatternQuery, Span, Status};
use lastcookie::patterns::{Checked, Claim, Question, Sweep, check, check_all};
use lastcookie::{Budget, Limit};

fn rules(text: &str) -> Result<Game, ParseError> {
    Scope::new().rules("mine", text)
}

fn table(game: &Game, span: Span) -> (Vec<Option<u64>>, Known) {
    let budget = Budget::new();
    let mut values = games::values(game, span, &budget).unwrap();
    (values.by_ref().collect(), values.known())
}

fn with_files(files: &'static [(&str, &str)]) -> Scope {
    Scope::new().with_loader(|path, _| {
        let found = files.iter().find(|file| file.0 == path);
        Ok(found.ok_or(std::io::ErrorKind::NotFound)?.1.to_owned())
    })
}

fn claim(game: &str, text: &str) -> Claim {
    let mut scope = Scope::new();
    Claim::read(scope.game(game).unwrap(), text, &[], &mut scope).unwrap()
}

fn checked(game: &str, text: &str, to: u64) -> Checked {
    check(&claim(game, text), to, &Budget::new()).unwrap()
}

/// An amount that depends on `k`, and need not rise with it.
fn amount(random: &mut fastrand::Rng, depth: u32) -> String {
    let small = random.u8(1..6);
    if depth == 0 {
        return random
            .choice(["k", "k", &small.to_string()])
            .unwrap()
            .to_owned();
    }
    let [a, b] = [(); 2].map(|()| amount(random, depth - 1));
    match random.u8(..10) {
        0 | 1 => format!("({a} + {b})"),
        2 => format!("({a} - {b})"),
        3 => format!("({a} * {b})"),
        4 => format!("({a} % {small})"),
        5 => format!("({a} // {small})"),
        6 => format!("(({a} - {small}) ** 2)"),
        7 => format!("abs({a} - {small})"),
        8 => format!("({a} if k % 2 else {b})"),
        _ => format!("min({a}, {b})"),
    }
}

#[test]
fn a_range_whose_end_is_proved_drops_no_move() {
    let (mut random, mut proved) = (fastrand::Rng::with_seed(14), 0);
    for _ in 0..300 {
        // The term `k` makes most of these ranges end, and `require` keeps them from being recognised.
        let take = format!("k + {}", amount(&mut random, 2));
        let text = format!(
            "position n\nrequire n < 99\nmove n - s for k in 1..END for s in {take} if s > 0"
        );
        let Ok(open) = rules(&text.replace("END", "")) else {
            continue;
        };
        let budget = Budget::new().with_time_limit(Duration::from_secs(30), ticking());
        let mut values = games::values(&open, Span::to(12), &budget).unwrap();
        let found: Vec<_> = values.by_ref().collect();
        if values.known().status() == Status::Proved {
            proved += 1;
            let closed = rules(&text.replace("END", "100")).unwrap();
            assert_eq!(found, table(&closed, Span::to(12)).0, "{text}");
        }
    }
    assert!(proved > 150, "{proved}");
}

/// A clock that gains a second each time it is read.
fn ticking() -> impl Fn() -> Duration + Send + Sync {
    let seconds = AtomicU64::new(0);
    move || Duration::from_secs(seconds.fetch_add(1, Ordering::Relaxed))
}

#[test]
fn amounts_that_fall_back_are_still_taken() {
    let late = catalog::game("subtract((b-a)**2 + a for a in 1,99 for b in 1..)").unwrap();
    let uneven = rules("position n\nmove n - (k + 2*(k%2)) for k in 1..").unwrap();
    let pentagonal = catalog::game("subtract((3*k*k - k) // 2 for k in 1..)").unwrap();
    for (game, heap) in [(late, 99u32), (uneven, 2), (pentagonal, 5)] {
        let found = games::evaluate(&game.position([heap]).unwrap(), 0, &Budget::new());
        assert_eq!(
            (found.outcome, found.known.status()),
            (Outcome::Win, Status::Proved),
            "{game}"
        );
    }
}

#[test]
fn nothing_is_proved_of_a_range_that_is_cut_at_a_guess() {
    let mut scope = with_files(&[("swap.game", "position n\nmove n - (k xor 1) for k in 2..")]);
    let budget = Budget::new();
    for name in [
        "swap.game",
        "misere(swap.game)",
        "union(swap.game, subtract(1))",
        "subtract(k * k | 1 for k in 1..)",
    ] {
        let game = scope.game(name).unwrap();
        let (position, mut query) = (
            game.position([7u8, 2]).unwrap(),
            PatternQuery::of(Of::Values),
        );
        query.to = Some(40);
        let about = Claim::read(game.clone(), "g(3) >= 0", &[], &mut scope).unwrap();
        let mut losing = games::losing(&game, Span::to(9), &budget).unwrap();
        losing.summarize();
        for known in [
            games::evaluate(&position, 1, &budget).known,
            lastcookie::play::explain(&position, &budget).known,
            table(&game, Span::to(9)).1,
            losing.known(),
            games::pattern(&game, &query, &budget).unwrap().known,
            check(&about, 0, &budget).unwrap().known,
        ] {
            let assumed = known
                .grounds()
                .iter()
                .filter(|ground| ground.kind() == "assumed-end");
            assert_eq!(
                (known.status(), assumed.count()),
                (Status::Observed, 1),
                "{name}"
            );
        }
    }
}

#[test]
fn english_lists_and_misspelt_sets_are_refused() {
    for (rule, at_fault) in [
        ("n - k for k in 1, 2 or 3", "2 or 3"),
        ("n - k for k in (1, 2 and 3)", "2 and 3"),
        ("n - k for k in 1..3 or 5", "3 or 5"),
        ("n - 1 or n - 2", "n - 1 or n - 2"),
        ("(n - 1) or (n - 2)", "(n - 1) or (n - 2)"),
        ("[n - 1 and n - 2]", "n - 1 and n - 2"),
        ("n - k for k in 1..5 if k in (1, 2 or 3)", "2 or 3"),
        ("n - k for k in 1..5 if k == 1 or 3", "3"),
        ("n - k for k in square", "square"),
        ("n - k for k in 1..n if k in prime", "prime"),
        ("n - k for k in power(2)", "power"),
    ] {
        let text = format!("position n\nmove {rule}");
        let error = rules(&text).expect_err(rule);
        assert_eq!(
            (&text[error.span()], error.fix().is_some()),
            (at_fault, true)
        );
    }
    for text in [
        "position n\nmove n - k for k in 1..5 if k == 1 or k == 3 and n > 4",
        "position n\nmove n - k for k in 1..(n % 3 or 2) if n % 2 or k % 2",
        "position n, used = 0\nmove n - k, used or k - 1 for k in 1, 2",
        "param square = 4\nposition n\nmove n - k for k in square",
    ] {
        rules(text).expect(text);
    }
    for (name, meant) in [
        ("square", "`squares`"),
        ("prime", "`primes`"),
        ("power(2)", "`powers`"),
        ("k for k in square", "`squares`"),
    ] {
        let error = catalog::game(&format!("subtract({name})")).expect_err(name);
        assert!(error.fix().unwrap().contains(meant), "{error}");
    }
    let nim = catalog::game("nim").unwrap();
    assert!(Claim::read(nim, "losing(n) == (n in square)", &[], &mut Scope::new()).is_err());
}

#[test]
fn a_claim_that_was_not_tested_says_so() {
    let skipped = checked("kayles", "g(n) == 99 + g(-1)", 300);
    assert_eq!(
        (skipped.holds, skipped.known.status(), skipped.skipped),
        (None, Status::Unknown, 301)
    );
    for (text, is_vacuous) in [
        ("x > 1000 implies losing(x)", true),
        ("implies(x > 1000, losing(x))", true),
        ("x > 3 implies x > 9 implies losing(x)", true),
        (
            "(x > 3 implies g(x) > 0) and (x > 9 implies losing(x))",
            true,
        ),
        ("all(k > 7 implies losing(k) for k in 0..x)", true),
        ("x > 3 implies g(-1) == 0", true),
        ("x > 4 implies not losing(x)", false),
        ("not x > 1000 or losing(x)", false),
    ] {
        let found = checked("nim", text, 5);
        assert_eq!(
            (found.holds, found.vacuous),
            (Some(true), is_vacuous),
            "{text}"
        );
    }
    let shadowed = checked("fibonacci-nim", "g(factor) >= 0", 3);
    assert_eq!(shadowed.known.grounds()[0].kind(), "shadowed-parameter");
}

#[test]
fn all_counterexamples_are_listed_as_far_as_memory_allows() {
    // The second end is so far that most of the cases come from the period.
    let claim = claim("subtract(1,4)", "n > 6 implies not losing(n)");
    for to in [3, 50, 70_003] {
        let found = check_all(&claim, to, &Budget::new()).unwrap();
        let expected = (7..=to)
            .filter(|n| [0, 2].contains(&(n % 5)))
            .map(|n| vec![n]);
        assert_eq!(found.counterexamples.unwrap(), Vec::from_iter(expected));
    }
    let found = check_all(&claim, 10u64.pow(18), &Budget::new().with_memory(1 << 20)).unwrap();
    assert_eq!(
        (found.holds, found.known.stopped()),
        (Some(false), Some(Limit::Memory))
    );
    assert!((1000..20_000).contains(&found.counterexamples.unwrap().len()));
}

#[test]
fn a_slice_holds_memory() {
    let (game, budget) = (catalog::game("fibonacci-nim").unwrap(), Budget::new());
    let span = |at: &str| {
        let mut span = Span::to(30);
        span.at = Some(catalog::slice(at).unwrap());
        span
    };
    for limit in 0..6 {
        let alone = |n| {
            let position = catalog::position(&format!("fibonacci-nim[{n},limit={limit}]")).unwrap();
            games::evaluate(&position, 0, &budget)
                .grundy
                .unwrap()
                .to_u64()
        };
        let expected: Vec<_> = (0..=30).map(alone).collect();
        assert_eq!(table(&game, span(&format!("n,limit={limit}"))).0, expected);
    }
    let mut query = PatternQuery::of(Of::Values);
    (query.at, query.to) = (span("n, limit = 0").at, Some(40));
    let formula = games::pattern(&game, &query, &budget)
        .unwrap()
        .formula
        .unwrap();
    assert_eq!(
        checked("fibonacci-nim", &formula, 30).holds,
        Some(true),
        "{formula}"
    );
    assert_eq!(query.at.unwrap().to_string(), "n,limit=0");

    let refusal = |at| games::values(&game, span(at), &budget).unwrap_err();
    for (at, words) in [
        ("n,last=3", "`last` is not memory"),
        ("n,2,limit=3", "any of its heaps"),
    ] {
        assert!(matches!(refusal(at), GameError::Unsuitable(why) if why.contains(words)));
    }
    for at in [
        "limit=3,n",
        "n,limit=k",
        "n,limit=-1",
        "n,limit=1,limit=2",
        "limit=3",
    ] {
        assert!(catalog::slice(at).is_err(), "{at}");
    }
}

#[test]
fn the_count_of_losing_heaps_is_that_of_the_list() {
    let named = [
        "nim",
        "kayles",
        "subtract(1,2)",
        "subtract(squares)",
        "grundy",
        "fibonacci-nim",
        "misere(nim)",
        "pass(kayles)",
    ];
    let written = [
        "position n\nrequire n % 4 != 1\nmove n - k for k in 1..n if k != n - 2",
        "position n\nmove n - 2\nmove n + 1 if n == 4\nmove n - 1 if n == 5",
    ];
    let mut all: Vec<Game> = named.map(|name| catalog::game(name).unwrap()).into();
    all.extend(written.map(|text| rules(text).unwrap()));
    let (mut random, budget) = (fastrand::Rng::with_seed(5), Budget::new());
    for game in all.iter().cycle().take(200) {
        let mut span = Span::to(0);
        (span.heaps, span.from) = (random.usize(2..6), random.u64(..4));
        span.to = span.from + random.u64(..24 / span.heaps as u64);
        let (mut count, mut sum) = (0u64, 0u64);
        let mut list = games::losing(game, span.clone(), &budget).unwrap();
        while let Some(position) = list.next_position() {
            (count, sum) = (count + 1, sum + position.iter().sum::<u64>());
        }
        let mut counted = games::losing(game, span.clone(), &budget).unwrap();
        let found = counted.summarize();
        assert_eq!(
            (found.count, found.sum),
            (count.into(), sum.into()),
            "{game} {span:?}"
        );
        assert_eq!(
            (counted.known(), counted.draws().len()),
            (list.known(), list.draws().len())
        );
    }
}

#[test]
fn losing_heaps_are_counted_past_any_list() {
    let (game, budget) = (catalog::game("subtract(1,2)").unwrap(), Budget::new());
    let mut span = Span::to(3000);
    span.heaps = 3;
    let found = games::losing(&game, span, &budget).unwrap().summarize();
    assert_eq!(found.count, 1_169_669_501u64.into());
}

#[test]
fn reading_stops_with_the_budget() {
    let slow = "param p = sum(k for k in 1..9_000_000)\nposition n\nmove n - p";
    let budgets = || {
        let cancelled = Budget::new().with_cancel(Arc::new(AtomicBool::new(true)));
        [
            cancelled,
            Budget::new().with_time_limit(Duration::from_secs(20), ticking()),
        ]
    };
    for budget in budgets() {
        let error = Scope::new()
            .with_budget(&budget)
            .rules("slow", slow)
            .unwrap_err();
        assert!(error.is_over_limit());
    }
    for budget in budgets() {
        let name = "subtract(k for k in 1..4_000_000 if k < 3)";
        assert!(
            Scope::new()
                .with_budget(&budget)
                .game(name)
                .unwrap_err()
                .is_over_limit()
        );
    }
}

#[test]
fn a_set_comes_from_a_file() {
    let mut scope = with_files(&[
        (
            "b000290.txt",
            "# Squares\r\n0 0\r\n1 1\r\n2 4\r\n3 9\r\n\r\n",
        ),
        ("my set.txt", "1, 4 # and\n9\n"),
        ("squares.txt", "1 1\n2 4\n3 9\n"),
        ("b000001.txt", "1 1\n3 9\n"),
        ("b000002.txt", "1 -1\n"),
        ("zero.txt", "0 1"),
        ("empty.txt", "# none\n"),
    ]);
    let expected = table(&catalog::game("subtract(1,4,9)").unwrap(), Span::to(40)).0;
    for set in [
        r#"file("b000290.txt")"#,
        "file(b000290.txt)",
        "4, file('my set.txt')",
    ] {
        let name = scope
            .game(&format!("subtract({set})"))
            .expect(set)
            .to_string();
        let again = scope.game(&name).expect(&name);
        assert_eq!(
            (again.to_string(), table(&again, Span::to(40)).0),
            (name, expected.clone())
        );
    }
    for path in [
        "squares.txt",
        "b000001.txt",
        "b000002.txt",
        "zero.txt",
        "empty.txt",
        "absent.txt",
        "",
    ] {
        assert!(
            scope.game(&format!("subtract(file({path}))")).is_err(),
            "{path}"
        );
    }
    let id = |files| {
        let question = Question::pattern(PatternQuery::of(Of::Values), None);
        let sweep = Sweep::new(
            with_files(files),
            "subtract(a, file(s))",
            &["a=1..3".into()],
            question,
        );
        sweep.unwrap().id().to_owned()
    };
    assert_ne!(id(&[("s", "4")]), id(&[("s", "5")]));
}
