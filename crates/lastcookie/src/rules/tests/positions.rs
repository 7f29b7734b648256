//! Games on lists, sets and boards have their known values, and mistakes in their types are placed.

use std::collections::HashMap;

use crate::Budget;
use crate::catalog::{self, Scope};
use crate::games::{Outcome, Position, Span, evaluate, solve_puzzle, values};
use crate::patterns::{Claim, check};
use crate::syntax::{Formula, Interpreter, StepLimit, Vocabulary};

fn scope() -> Scope {
    Scope::new().with_loader(|path, _| {
        let file = catalog::rule_files().find(|file| path == format!("{}.game", file.name));
        Ok(
            file.map_or(path.replace(".game", "").replace(';', "\n"), |file| {
                file.text.to_owned()
            }),
        )
    })
}

fn position(text: &str) -> Position {
    scope()
        .position(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn grundy(text: &str) -> u64 {
    let found = evaluate(&position(text), 0, &Budget::new());
    found.grundy.and_then(|value| value.to_u64()).expect(text)
}

fn holds(game: &str, claim: &str, to: u64) -> Option<bool> {
    let mut scope = scope();
    let claim = Claim::read(
        scope.game(game).unwrap(),
        claim,
        &["k=kayles".to_owned()],
        &mut scope,
    );
    check(&claim.unwrap(), to, &Budget::new()).unwrap().holds
}

#[test]
fn terms_mean_what_they_do_in_python() {
    for (text, expected) in [
        ("[1, 2, 3, 4, 5][1:-1]", "[2,3,4]"),
        ("[1..5][::-2] + [0] * 2", "[5,3,1,0,0]"),
        ("[1..5][4:1:-1][-1]", "3"),
        ("[1..5][9:] + [1..3][-9:2]", "[1,2]"),
        ("[1, 2, 1, 3] - [1, 3]", "[2,1]"),
        ("put(reversed(digits(1203)), -1, 7)", "[3,0,2,7]"),
        ("sorted({3, 1, 3})", "[1,3,3]"),
        ("set([3, 1]) | {3, 2}", "{1,2,3}"),
        ("set([1]) < {1, 2} and not set([1, 3]) <= {1, 2}", "1"),
        ("[1, 2] < [1, 2, 0] < [2]", "1"),
        ("partitions(0..3)", "[[],[1],[2],[1,1],[3],[2,1],[1,1,1]]"),
        ("len(partitions(20))", "627"),
        ("subsets(set(1..3), 2)", "[{1,2},{1,3},{2,3}]"),
        ("len(subsets([5, 5, 6]))", "8"),
        ("components(grid(2, 3) - {(0, 1), (1, 1)})[0]", "\".|.\""),
        ("(1, 2) in grid(2, 3) and (2, 1) not in grid(2, 3)", "1"),
        ("\"t\" * 2 + \".\" + \"ff\"", "\"tt.ff\""),
        ("\"tt.ff\"[2] == \".\"", "1"),
        ("len({1, 1}) + len([(1, 2), (3, 4)])", "6"),
        (
            "sum(set + grid for set in 1, 2 for grid in digits(5, 2))",
            "13",
        ),
    ] {
        let term = Formula::parse_term(text, Vocabulary::default())
            .expect(text)
            .tree;
        let value = Interpreter::new(StepLimit::default())
            .term(&term)
            .expect(text);
        assert_eq!(value.spelled(&term.kind), expected, "{text}");
    }
}

#[test]
fn the_examples_have_their_known_values() {
    let found = evaluate(&position("chomp 4 4 4"), 9, &Budget::new());
    assert_eq!(found.winning_moves[0].leaves, [[4u8, 2, 2].map(Into::into)]);
    assert_eq!(
        holds(
            "chomp",
            "a >= b and a > 0 implies losing([a, b]) == (a == b + 1)",
            9
        ),
        Some(true)
    );
    assert_eq!(
        holds("chomp", "n > 1 implies losing([n] * 3)", 3),
        Some(false)
    );
    assert_eq!(holds("cram", "g(grid(2, n)) == n % 2", 8), Some(true));
    assert_eq!(
        holds(
            "cram",
            "g(components(grid(1, n + 3) - {(0, 2)})) == g(\"..\") xor g(grid(n, 1))",
            40
        ),
        Some(true)
    );
    assert_eq!(
        Vec::from_iter((3..=6).map(|n| grundy(&format!("cram grid(3,{n})")))),
        [0, 1, 1, 4]
    );
    assert_eq!(grundy("divisors.game 1..8"), 5);
    assert_eq!(grundy("multiples.game 3 4 5 last=6"), 0);
    let game = scope().game("distinct-parts.game").unwrap();
    let table = Vec::from_iter(
        values(&game, Span::to(10), &Budget::new())
            .unwrap()
            .flatten(),
    );
    assert_eq!(table, [0, 0, 0, 1, 0, 2, 3, 4, 0, 5, 6]);
}

#[test]
fn a_row_of_pins_is_kayles_under_every_convention() {
    let rules = "\"position row: list;move [row[:i], row[i + k:]] for k in 1, 2 for i in 0..len(row) - k.game\"";
    for (around, size) in ["{}", "misere({})", "pass({})", "pass({} + nim[2], strict)"]
        .iter()
        .zip(6..)
    {
        let own = around.replace("{}", &format!("{rules}[[1] * {size}]"));
        assert_eq!(
            grundy(&own),
            grundy(&around.replace("{}", &format!("kayles[{size}]"))),
            "{own}"
        );
    }
    assert_eq!(holds(rules, "g([300] * n) == k.g(n)", 20), Some(true));
}

#[test]
fn a_token_shifts_with_its_board() {
    // The token steps to the right or down, and its square goes.
    let rules = "\"position b: cells, token: cells;move b - token, {(r + d, c + 1 - d)} for r, c in token for d in 0, 1 if (r + d, c + 1 - d) in b.game\"";
    let claim = "g(grid(m + 1, n + 1), {(0, 0)}) == (m + n) % 2";
    assert_eq!(holds(rules, claim, 4), Some(true));
}

#[test]
fn a_board_stays_where_it_is_if_the_rules_can_tell() {
    for (rules, claim) in [
        // A token that is two numbers, which reach the board through a `def` and a sum.
        (
            "position b: cells, r, c;def at(i, j) = (i, j);move b - {at(r, c)}, d + r, 1 - d + c for d in 0, 1 if at(d + r, 1 - d + c) in b",
            "g(grid(m + 1, n + 1), 0, 0) == (m + n) % 2",
        ),
        // Only the black squares of a chessboard may be taken.
        (
            "position b: cells;move b - {(r, c)} for r, c in b if (r + c) % 2 == 0",
            "g(grid(m % 3, n)) == (m % 3 * n + 1) // 2 % 2",
        ),
        // The position is the squares that are taken.
        (
            "position b: cells;move b | {cell} for cell in grid(2, 3) if cell not in b",
            "g({(m % 2, n % 3)}) == 1 and options({(1, 2), (1, 1), (1, 0)}) == 3 and g({(4, 4)}) == 0",
        ),
    ] {
        assert_eq!(
            holds(&format!("\"{rules}.game\""), claim, 3),
            Some(true),
            "{rules}"
        );
    }
    let off = "\"position b: squares;move {(r - 1, c)} for r, c in b if c == 0.game\"[grid(1,1)]";
    let fault = evaluate(&position(off), 0, &Budget::new()).known;
    assert!(fault.fault().unwrap().contains("negative row or column"));
}

#[test]
fn a_board_is_shifted_unless_the_rules_need_its_place() {
    for (rule, is_fixed) in [
        (
            "b - {(r, c), (r + 1, c)}, n for r, c in b if (r + n, c) in b",
            false,
        ),
        ("{(c, -r) for r, c in b}, n - 1", false),
        (
            "{p for p in b if p[0] > min(r for r, c in b)}, len(b)",
            false,
        ),
        (
            "b - s, n for s in subsets(b, 2) if all(abs(r - i) < n for r, c in s for i, j in s)",
            false,
        ),
        ("b - {(r, c)}, r for r, c in b", true),
        ("b - {(r, c)}, n for r, c in b if r == c", false),
        ("b - {p}, n for p in b if p[0] > n", true),
        ("b - grid(k, 1), n - k for k in 1..2", false),
        ("b - grid(k, 1), n - k for k in 1..n", true),
        ("b - {(r, c)}, n for r, c in b if r", true),
        ("b | {(c, r)}, n for r, c in b", true),
        ("b & grid(n, n), n - 1", true),
    ] {
        let game = Scope::new().rules("mine.game", &format!("position b: cells, n\nmove {rule}"));
        let form = game.expect(rule).rule.shape().form.clone().unwrap();
        assert_eq!(form.is_fixed, is_fixed, "{rule}");
    }
    for name in ["cram", "domineering"] {
        let game = scope().game(&format!("{name}.game")).unwrap();
        assert!(!game.rule.shape().form.as_ref().unwrap().is_fixed);
    }
}

#[test]
fn cells_count_from_the_edges_and_squares_do_not() {
    let cut = "move {(r, c) for r, c in b if c >= 4} if len(b) >= 4";
    let column = "move {(r, c) for r, c in b if c > 0} if any(c == 0 for r, c in b)";
    let diagonal = "param k = -2;move b - {p} for p in b if p[k] == p[1]";
    let black = "move b - {(r, c)} for r, c in b if (r + c) % 2 == 0";
    for (kind, rule, length, value, words) in [
        ("cells", cut, 13, 1, Some("from the edges")),
        ("cells", column, 2, 0, Some("from the edges")),
        ("squares", column, 2, 1, None),
        ("cells", diagonal, 2, 0, Some("from the edges")),
        ("cells", black, 4, 0, Some("not shifted")),
        ("cells", "move b - {p} for p in b", 3, 1, None),
    ] {
        let text = format!("\"position b: {kind};{rule}.game\"[grid(1,{length})]");
        assert_eq!(grundy(&text), value, "{text}");
        let known = evaluate(&position(&text), 0, &Budget::new()).known;
        let said = known.grounds().iter().find(|it| it.kind() == "board");
        let is_said = said.map(|it| it.to_string().contains(words.unwrap_or("")));
        assert_eq!(is_said, words.map(|_| true), "{text}");
    }
}

#[test]
fn a_graph_may_be_given_by_its_edges() {
    // The path with chords of length 3, whose values from 4 vertices on are A317367 in the OEIS.
    let values = (4..12).map(|n| {
        grundy(&format!(
            "node-kayles({{(i, i + d) for d in 1, 3 for i in 1..{n} - d}})"
        ))
    });
    assert!(values.eq([0, 2, 1, 3, 0, 1, 1, 3]));
}

#[test]
fn a_board_can_be_spread_into_a_list() {
    let rules = "\"position b: cells;move b - {cell} for cell in [*b] if len([*b, *b]) > 2.game\"";
    assert_eq!(holds(rules, "g(grid(1, n + 1)) == n % 2", 4), Some(true));
}

#[test]
fn a_position_reads_back_as_it_displays() {
    for text in [
        "chomp [3] * 2 + [0, 5]",
        "cram \"#..|##.\"",
        "cram[(5,5),(5,6)]",
        "cram[{(0,0),(900,900)}] + divisors.game[]",
        "misere(multiples.game[2,0,1,last=3] + multiples.game[4])",
        "pegs.game \"t\" * 2 + \".f\"",
        "node-kayles(path(5)) 0 1 4",
        "\"position row: list, n, pile: set;move row, n - 1, pile.game\" [2,1] 3 {4,4}",
    ] {
        let (first, shown) = (position(text), position(text).to_string());
        assert_eq!(
            position(&shown).parts()[0].numbers(),
            first.parts()[0].numbers(),
            "{shown}"
        );
    }
}

#[test]
fn a_puzzle_takes_its_fewest_moves() {
    for n in 0..=4 {
        let start = position(&format!("pegs.game [1] * {n} + [0] + [2] * {n}"));
        let (found, moves) = solve_puzzle(&start, &Budget::new()).unwrap();
        assert_eq!((found.outcome, moves.len()), (Outcome::Win, n * n + 2 * n));
    }
    let (found, _) = solve_puzzle(&position("pegs.game 1 0 1"), &Budget::new()).unwrap();
    assert_eq!((found.outcome, found.remoteness), (Outcome::Lose, None));
}

#[test]
fn kayles_on_a_graph_agrees_with_a_search_of_whole_sets() {
    fn plain(set: u32, moves: &[[u32; 2]], known: &mut HashMap<u32, u64>) -> u64 {
        if let Some(&value) = known.get(&set) {
            return value;
        }
        let legal = moves.iter().filter(|[needed, _]| set & needed == *needed);
        let seen = legal.fold(0u64, |seen, [_, gone]| {
            seen | 1 << plain(set & !gone, moves, known)
        });
        *known.entry(set).or_insert(seen.trailing_ones().into())
    }
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..200 {
        // Half of the graphs have few offsets, so that shifted copies are tried.
        let reach = if round % 2 == 0 { 3 } else { 11 };
        let edges = Vec::from_iter(
            (0..14)
                .map(|_| rng.u32(..9))
                .collect::<Vec<_>>()
                .into_iter()
                .map(|a| [a, a + rng.u32(1..=reach)]),
        );
        let ends = Vec::from_iter(edges.iter().map(|[a, b]| [1 << a | 1 << b; 2]));
        let around = |a: u32| {
            ends.iter()
                .filter(|both| both[0] >> a & 1 == 1)
                .fold(0, |all, both| all | both[0])
        };
        let nodes = Vec::from_iter((0..20).map(|a| [1 << a, around(a)]));
        let all = ends.iter().fold(0, |all, both| all | both[0]);
        let file = String::from_iter(edges.iter().map(|[a, b]| format!("{a} {b};")));
        for (name, moves) in [("node", nodes), ("arc", ends.clone())] {
            assert_eq!(
                grundy(&format!("{name}-kayles(\"{file}\")")),
                plain(all, &moves, &mut HashMap::new()),
                "{name} {file}"
            );
        }
    }
    let grids = Vec::from_iter((1..=9).map(|n| grundy(&format!("node-kayles(grid(3,{n}))"))));
    assert_eq!(grids, [2, 1, 1, 0, 3, 3, 2, 2, 2]);
    assert_eq!(grundy("node-kayles(path(100))"), grundy("dawson 100"));
}

#[test]
fn the_generalised_zeckendorf_game_has_the_winners_that_brute_force_found() {
    // The player who wins from 1, 2, 3, ... ones.
    for (game, winners) in [
        (
            "zeckendorf(1,1)",
            "212222222222222222222222222222222222222222222222222222222222",
        ),
        (
            "zeckendorf(1,2)",
            "211221222222222222222222222222222222222222222222222222222222",
        ),
        (
            "zeckendorf(2,1)",
            "221112211122211222111111111111111111111111111111111111111111",
        ),
    ] {
        let (game, budget) = (catalog::game(game).unwrap(), Budget::new());
        let table = values(&game, Span::to(winners.len() as u64), &budget).unwrap();
        let winner = |value| if value == Some(0) { '2' } else { '1' };
        assert_eq!(String::from_iter(table.skip(1).map(winner)), winners);
    }
}

#[test]
fn a_mistake_of_type_is_placed_and_has_a_fix() {
    for (rules, place) in [
        ("position row: lst\nmove row", "lst"),
        ("position row: list\nmove row + 1", "1"),
        ("position row: list\nmove len(row)", "len(row)"),
        ("position row: list\nmove row | row", "|"),
        ("position row: list\nmove row[1..2]", ".."),
        ("position row: list\nmove put(row, 1)", "put(row, 1)"),
        ("position row: list, n\nmove row", "row"),
        ("position pile: set\nmove pile - n for n in pile", "n"),
        ("position pile: set\nmove pile + {1}", "+"),
        (
            "position pile: set\nmove [m for m in pile]",
            "[m for m in pile]",
        ),
        (
            "position board: cells\nmove board - (r, c) for r, c in board",
            "(r, c)",
        ),
        ("position board: cells\nmove board if 3 in board", "3"),
        ("position board: cells\nsymmetric\nmove board", "symmetric"),
        ("position n\nmove n[0]", "n"),
        ("position n\nmove n - digits(n)", "n"),
        (
            "position n\nmove n - 1\ngoal if n == 0\nwin if n == 1",
            "win if n == 1",
        ),
    ] {
        let error = Scope::new().rules("mine", rules).expect_err(rules);
        assert_eq!(
            (&rules[error.span()], error.fix().is_some()),
            (place, true),
            "{rules}: {error}"
        );
    }
}

#[test]
fn the_new_words_are_still_names() {
    let rules = "position goal, set = 1\ndef digits(list) = list\nmove goal - put,\n set for put in 1, digits(2) if 0 <\n goal";
    let game = Scope::new().rules("mine", rules).unwrap();
    let table = Vec::from_iter(
        values(&game, Span::to(5), &Budget::new())
            .unwrap()
            .flatten(),
    );
    assert_eq!(table, [0, 1, 2, 0, 1, 2]);
}

#[test]
fn every_listed_move_can_be_typed() {
    let budget = Budget::new();
    for text in [
        "chomp 3 2",
        "cram grid(1,6)",
        "pass(cram[grid(2,3)] + chomp[2,2] + nim[2])",
        "divisors.game 1..4",
        "multiples.game 2 4",
        "pegs.game \"ab\" + [0]",
        "arc-kayles(grid(2,3))",
        "node-kayles(cycle(12))",
        "zeckendorf(2,1) 9",
    ] {
        let game = crate::play::Match::new(position(text), &budget).unwrap();
        for turn in game.moves(50, &budget).unwrap().listed {
            for words in [turn.typed(), turn.words()] {
                let read = game
                    .read(words, &budget)
                    .unwrap_or_else(|error| panic!("{text}: {words}: {error}"));
                assert_eq!(read.words(), turn.words(), "{text}");
            }
        }
    }
}

#[test]
fn letters_may_be_the_vertices_of_edges() {
    let name = r#"node-kayles({(1,"a"),("a","b")})"#;
    assert_eq!(scope().game(name).unwrap().to_string(), name);
    assert_eq!(grundy(name), 2);
}

#[test]
fn beside_a_move_from_zero_nothing_is_not_a_heap_of_zero() {
    let [one, zero] = [1, 0].map(|heap| format!("\"position n;move [] if n == {heap}.game\""));
    let codes = ["kayles", "dawson", "octal(0.1)", "octal(0.33)"].map(str::to_owned);
    let others = [one.clone(), format!("union({one}, subtract(5))")];
    for first in others.into_iter().chain(codes) {
        assert_eq!(grundy(&format!("union({first}, {zero})[1]")), 1);
        let sum = scope().sum(&format!("partizan({first}, {zero})[1]"));
        let found = crate::partizan::evaluate(&sum.unwrap(), 0, &Budget::new()).unwrap();
        assert_eq!(found.value.unwrap().to_string(), "1");
    }
    // A subtraction game does leave a heap of 0, and has the move that follows.
    assert_eq!(grundy(&format!("union(subtract(1), {zero})[1]")), 0);
}

#[test]
fn heaps_and_jars_are_not_collections() {
    let has = |name: &str| scope().game(name).unwrap().has_collections();
    assert!(["chomp", "cram", "divisors.game"].into_iter().all(has));
    let others = [
        "wythoff",
        "zeckendorf",
        "take-or-merge.game",
        "distinct-parts.game",
    ];
    assert!(!others.into_iter().any(has));
}
