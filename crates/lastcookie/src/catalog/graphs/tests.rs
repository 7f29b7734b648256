use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::*;
use crate::Budget;
use crate::catalog::{self, Scope};
use crate::games::{Outcome, evaluate};

fn read(text: &str) -> Result<Arc<Digraph>, ParseError> {
    reading::read("arcs.txt", text, GraphOptions::default()).map(|loaded| loaded.graph)
}

fn arcs(text: &str) -> String {
    spelled(&read(text).unwrap_or_else(|error| panic!("{text}: {error}")))
}

/// The arcs as `a>b`, and the vertices that none leaves.
pub(super) fn spelled(graph: &Digraph) -> String {
    let name = |vertex| {
        graph
            .name(vertex)
            .map_or_else(|| vertex.to_string(), str::to_owned)
    };
    let spell = |from| match graph.targets(from) {
        [] => vec![name(from)],
        all => all
            .iter()
            .map(|&to| format!("{}>{}", name(from), name(to)))
            .collect(),
    };
    let all: BTreeSet<String> = graph.vertices().flat_map(spell).collect();
    Vec::from_iter(all).join(" ")
}

fn settled(position: &str, file: &str) -> (Outcome, Option<u64>) {
    let file = file.to_owned();
    let mut scope = Scope::new().with_loader(move |_, _| Ok(file.clone()));
    let found = evaluate(&scope.position(position).unwrap(), 20, &Budget::new());
    (found.outcome, found.grundy.and_then(|value| value.to_u64()))
}

#[test]
fn every_way_to_write_a_graph_reads_alike() {
    for text in [
        "1 2\n1 3\n2 3",
        "\u{feff}# arcs\r\n1\t2\r\n\r\n1  3 # far\r\n2,3\r\n",
        "My graph\nid;Source;Target;weight\n1;1;2;0,5\n2;1;3;1\n;;;\n3;2;3;",
        "\"a\",\"b\"\n\"1\",\"2\"\n1.0,3.0,\n2, 3",
        "target source\n2 1\n3 1\n3 2",
        "1 2 {}\n1 3 {'weight': 1, 'b': 2}\n2 3 {}",
        "(1, 2),\n(1, 3),\n[2, 3]",
        "1 -> 2 -> 3\n1→3;",
        "1: 2 3\n2: [3]\n3:",
        "digraph{1->2->3 1->3}",
        "/* c */ strict DiGraph \"g\" { rankdir=LR; node [shape=box] 1 -> {2; 3} [label=\"a->b]\"]\n// 3->1\n\"2\":p:n -> 3 }",
        "digraph { subgraph s { label=<<b>x</b>>; 1 -> 2 } -> 3 }",
    ] {
        assert_eq!(arcs(text), "1>2 1>3 2>3 3", "{text}");
    }
    assert_eq!(
        arcs("New York,Rome\n\"Rome, GA\",7\nOslo"),
        "7 New York>Rome Oslo Rome Rome, GA>7"
    );
    assert_eq!(
        arcs("a, \"b, c\"\nf(\"x,y\"),a"),
        r#"a>b, c b, c f("x,y")>a"#
    );
    assert_eq!(arcs("graph { a -- b; c; {} -- d }"), "a>b b>a c d");
    assert_eq!(
        arcs("a -- b\n007 5000000000000"),
        "007>5000000000000 5000000000000 a>b b>a"
    );
}

#[test]
fn what_is_unclear_or_broken_is_pointed_at() {
    let deep = format!("digraph {}", "{".repeat(100_000));
    for (text, place) in [
        ("1 2\n1 3 4", "4"),
        ("a,b\nc d", "c d"),
        ("-> b", "-> b"),
        ("# nothing", ""),
        ("digraph { a -> b", "{"),
        ("digraph { a -- b }", "--"),
        ("digraph { a -> ; }", ";"),
        ("digraph { \"a }", "\""),
        ("digraph { a } b", "b"),
        (&deep, "{"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(&text[error.span()], place, "{error}");
        assert_eq!(error.is_over_limit(), text == deep, "{error}");
    }
}

#[test]
fn any_text_is_read_or_refused_without_a_panic() {
    let pieces = "digraph{ graph { } [ ] -> -- → \" \\ < > : , ; = + # /* */ ( ) a é 1 - from to subgraph ' ~ | sep=";
    let pieces: Vec<&str> = pieces.split(' ').chain([" ", "\n", "\t"]).collect();
    let (mut random, mut graphs) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let opening = if random.bool() { pieces[0] } else { "" };
        let rest = (0..random.usize(..9)).map(|_| pieces[random.usize(..pieces.len())]);
        let text: String = [opening].into_iter().chain(rest).collect();
        let path = ["f", "f", "f.csv", "f.edges", "f.adjlist", "f.g6"][random.usize(..6)];
        let has_header = [None, None, Some(true), Some(false)][random.usize(..4)];
        match reading::read(
            path,
            &text,
            GraphOptions {
                format: None,
                has_header,
            },
        ) {
            Ok(_) => graphs += 1,
            Err(error) => assert!(text.get(error.span()).is_some(), "{text}"),
        }
    }
    assert!(graphs > 1000);
}

#[test]
fn outcomes_on_random_graphs_are_those_of_repeated_labelling() {
    let mut random = Rng::with_seed(2);
    for round in 0..100 {
        let (count, scale) = (random.u64(1..12), if round % 2 == 0 { 1 } else { 1 << 40 });
        let all: Vec<[u64; 2]> = (0..random.u64(1..20))
            .map(|_| [(); 2].map(|()| random.u64(..count) * scale))
            .collect();
        let file: String = all
            .iter()
            .map(|[from, to]| format!("{from} {to}\n"))
            .collect();
        let mut labels: HashMap<u64, Outcome> = all
            .as_flattened()
            .iter()
            .map(|&vertex| (vertex, Outcome::Draw))
            .collect();
        for &vertex in (0..count).flat_map(|_| all.as_flattened()) {
            let options: Vec<Outcome> = all
                .iter()
                .filter(|arc| arc[0] == vertex)
                .map(|arc| labels[&arc[1]])
                .collect();
            if options.contains(&Outcome::Lose) {
                labels.insert(vertex, Outcome::Win);
            } else if !options.contains(&Outcome::Draw) {
                labels.insert(vertex, Outcome::Lose);
            }
        }
        for (vertex, outcome) in labels {
            assert_eq!(
                settled(&format!("graph(f) {vertex}"), &file).0,
                outcome,
                "{file}"
            );
        }
    }
    let named = "start -> b-1 -> 0\nstart -> 0";
    assert_eq!(
        settled("graph(f)[start] + graph(f)[\"b-1\"]", named).1,
        Some(3)
    );
}

#[test]
fn the_geodetic_games_have_their_published_values() {
    let five_cycle = "a b\nb c\nc d\nd e\na e";
    for (graph, expected) in [
        ("cycle(5)", [1, 1, 0, 0]),
        ("file.txt", [1, 1, 0, 0]),
        ("grid(3,3)", [1, 0, 1, 1]),
        ("grid(3,4)", [0, 2, 0, 0]),
    ] {
        let kinds = [
            "build, achieve",
            "build, avoid",
            "remove, achieve",
            "remove, avoid",
        ];
        let values = kinds.map(|kind| settled(&format!("geodetic({graph}, {kind})"), five_cycle).1);
        assert_eq!(values, expected.map(Some), "{graph}");
    }
    let same = [
        ["cube(2)", "cycle(4)"],
        ["wheel(4)", "complete(4)"],
        ["path(6)", "grid(1,6)"],
    ];
    for [one, other] in same {
        let sum = format!("geodetic({one}, build, achieve) + geodetic({other}, build, achieve)");
        assert_eq!(settled(&sum, "").0, Outcome::Lose, "{sum}");
    }
    assert!(
        catalog::game("geodetic(cube(6), build, avoid)")
            .unwrap_err()
            .is_over_limit()
    );
}

/// The Zeckendorf game on a sorted list of its numbers.
fn zeckendorf(terms: Vec<u64>, memo: &mut HashMap<Vec<u64>, u64>) -> u64 {
    if let Some(&value) = memo.get(&terms) {
        return value;
    }
    let (fibonacci, mut seen) = ([1, 2, 3, 5, 8, 13, 21, 34, 55], BTreeSet::new());
    for (first, second) in (0..terms.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let (a, b) = (terms[first], terms[second]);
        let index = fibonacci.iter().position(|&term| term == a).unwrap();
        let mut after = match (a, b) {
            (1, 1) => vec![2],
            (2, 2) => vec![1, 3],
            _ if a == b => vec![fibonacci[index - 2], fibonacci[index + 1]],
            _ if b == fibonacci[index + 1] => vec![a + b],
            _ => continue,
        };
        after.extend(
            (0..terms.len())
                .filter(|&at| at != first && at != second)
                .map(|at| terms[at]),
        );
        after.sort_unstable();
        seen.insert(zeckendorf(after, memo));
    }
    let value = (0..).find(|value| !seen.contains(value)).unwrap();
    memo.insert(terms, value);
    value
}

#[test]
fn the_second_player_wins_zeckendorf_from_three_on() {
    let mut memo = HashMap::new();
    for ones in 0..=21 {
        let expected = if ones == 2 {
            Outcome::Win
        } else {
            Outcome::Lose
        };
        assert_eq!(settled(&format!("zeckendorf {ones}"), "").0, expected);
    }
    for (ones, twos) in (0..8).flat_map(|ones| (0..4).map(move |twos| (ones, twos))) {
        let value = zeckendorf([vec![1; ones], vec![2; twos]].concat(), &mut memo);
        assert_eq!(
            settled(&format!("zeckendorf {ones} f2={twos}"), "").1,
            Some(value)
        );
    }
}
