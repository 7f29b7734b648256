//! Files as NetworkX, pandas, R, Graphviz and nauty write them, and files that must be refused.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::reading::read;
use super::tests::spelled;
use super::*;
use crate::catalog::Scope;
use crate::patterns::{Question, Sweep};

const FOUR: &str = "0>1 0>2 1>2 2>3 3";

fn loaded(path: &str, text: &str, has_header: Option<bool>) -> LoadedGraph {
    let options = GraphOptions {
        format: None,
        has_header,
    };
    read(path, text, options).unwrap_or_else(|error| panic!("{path}: {text}: {error}"))
}

fn assert_arcs(cases: &[(&str, &str, &str)]) {
    for (path, text, arcs) in cases {
        assert_eq!(
            spelled(&loaded(path, text, None).graph),
            *arcs,
            "{path}: {text}"
        );
    }
}

/// Each case is a path, a text, and the part of that at which the error must point.
fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (path, text, place) in cases {
        let error = read(path, text, GraphOptions::default()).expect_err(text);
        assert_eq!(&text[error.span()], *place, "{path}: {error}");
        assert!(!error.is_over_limit(), "{error}");
    }
}

#[test]
fn words_after_a_vertex_are_not_taken_into_its_name() {
    assert_refused(&[
        ("f.txt", "1 -> 2 0.5\n2 -> 3 0.7", "2 0.5"),
        ("f.txt", "a -> b 0.5", "b 0.5"),
        ("f.txt", "a -- b (-1)", "b (-1)"),
        ("f.txt", "a -> b weight=2", "b weight=2"),
        ("f.txt", "a -> b: 2\nb -> c: 3", "b: 2"),
        ("f.txt", "a -> b // first", "b // first"),
        ("f.adjlist", "0 1 2\n1\t2\n2 3 4", "0 1 2"),
    ]);
    let rooms = loaded("f.txt", "Room 1 -> Room 2 -> \"Room 2.5\"", None);
    assert_eq!(rooms.file.vertices, 3);
}

#[test]
fn a_hackenbush_picture_is_read_as_tables_save_it() {
    let value = |text: &'static str| {
        let mut scope = Scope::new().with_loader(move |_, _| Ok(text.to_owned()));
        let sum = scope.sum("hackenbush(f.csv)").expect(text);
        let found = crate::partizan::evaluate(&sum, 0, &crate::Budget::new());
        found.unwrap().value.unwrap().to_string()
    };
    for text in [
        "0,1.0,blue\n1,2.0,red",
        "sep=;\nA stalk;;\nColour;To;From\nblue;left hand;ground\nred;top;left hand",
        ",u,v,color,note\n0,0,1,blue,\n1,1,2,red,the top",
        "\"a\" \"b\" \"color\"\n\"1\" 0 1 \"blue\"\n\"2\" 1 2 \"red\"",
        "0 -- 1 [ color = blue ]\n1 -- 2 [ color = red ]",
    ] {
        assert_eq!(value(text), "1/2", "{text}");
    }
}

#[test]
fn the_lists_of_networkx() {
    let tuples = "(0, 0)>(0, 1) (0, 1)";
    assert_arcs(&[
        ("w.edgelist", "0 1 2.5\n0 2 4\n1 2 1\n2 3 1", FOUR),
        (
            "W.EDGES.GZ",
            "0,1,red\n0,2,{}\n1,2\n2,3,{'a': 1, 'b': 2}",
            FOUR,
        ),
        ("f.adjlist", "#-\n# \n0 1 2\n1 2\n2 3\n3", FOUR),
        (
            "f.adjlist",
            "New York\tRome\nOld York",
            "New York>Rome Old York Rome",
        ),
        ("f.adjlist", "(0, 0) (0, 1)\n(0, 1)", tuples),
        ("f.edgelist", "(0, 0) (0, 1) 3", tuples),
        ("f.edgelist", "(0, 0),(0, 1)", tuples),
        ("f.txt", "(0, 0) (0, 1) {}", tuples),
        ("f.txt", "((0, 0), (0, 1))", tuples),
        ("f.txt", "(0, 0) -> (0, 1)", tuples),
        ("f.txt", "2\t1\t{}\n1\t0\t{}", "0 1>0 2>1"),
        (
            "f.txt",
            "2 1 {'label': 'from 2 to 1'}\n1 0 {'x': 'a #1 -> b'} # c",
            "0 1>0 2>1",
        ),
        ("f.csv", "a,b,{'x': 1, 'y': 2}\nb,c,{}", "a>b b>c c"),
        (
            "f.edgelist",
            "source target\nsource a",
            "a source>a source>target target",
        ),
        ("f.edgelist", "a b\n1 2", "1>2 2 a>b b"),
    ]);
    assert_refused(&[
        ("f.edgelist", "New York Rome {}", "Rome"),
        ("f.edgelist", "New York Rome", "Rome"),
        ("f.edgelist", "1,2 0,2", "1,2 0,2"),
        ("f.edgelist", "a -> 1", "->"),
        ("f.adjlist", "a: b c", "a: b c"),
        ("f.adjlist", "0 1\n1 {}\n1 0", "1 {}"),
        ("f.txt", "0 1\n1 {}\n1 0", "1"),
        ("f.txt", "0 1 2.5", "2.5"),
    ]);
}

#[test]
fn the_tables_of_pandas_and_r() {
    assert_arcs(&[
        (
            "r.tsv",
            "from\tto\n1\t0\t1\n2\t1\t2\n3\t0\t2\n4\t2\t3",
            FOUR,
        ),
        (
            "r.txt",
            "\"V1\" \"V2\"\n\"1\" 0 1\n\"5\" 1 2\n\"3\" 0 2\n\"4\" 2 3",
            FOUR,
        ),
        (
            "r.csv",
            "\"\",\"u\",\"v\"\n\"1\",0,1\n\"2\",1,2\n\"3\",0,2\n\"4\",2,3",
            FOUR,
        ),
        ("p.csv", ",0,1\n0,0,1\n1,1,2\n2,0,2\n3,2,3.0\n4,3,", FOUR),
        (
            "p.csv",
            "sep=;\n# a, b\nTitle\nw;target;source\n0,5;1;0\n;;\n;2;0\n;2;1\n;3;2",
            FOUR,
        ),
        ("f.txt", "from to\n0 1 2.5\n1 2 1\n0 2 1\n2 3 1", FOUR),
        ("f.txt", "from,to,note\na,b,move #1", "a>b b"),
        ("r.csv", "from,to\n1e+05,100000", "100000>100000"),
        (
            "f.csv",
            "from,to\nRoom #2,Room #1\n#a,#b",
            "#a>#b #b Room #1 Room #2>Room #1",
        ),
        (
            "f.csv",
            "from,to,note\r\na,b,\"see also\r\nb, c\"\r\n",
            "a>b b",
        ),
        ("f.csv", "\"say \"\"a\"\"\",\"b, c\"", "b, c say \"a\">b, c"),
    ]);
    assert_refused(&[
        ("f.csv", ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0", "c"),
        ("f.csv", ",a,b\na,0,1\nb,0,0", "b"),
        ("f.csv", "from,to\n2,0,1\n5,1,2", "from,to"),
        ("f.txt", "from to\n1 0 1\n2 1 2", "from to"),
        ("f.csv", "from,to\na,b\nRome, GA,c", "c"),
        ("f.csv", "from,to,note\na,b,\"open\nb,c,", "\""),
        ("f.csv", "from,to\na,NA", "NA"),
        ("f.csv", "1 2\n2 3", "1 2"),
        ("f.csv", "(1, 2)", "(1"),
        ("f.txt", "from,to\nhall,Room #1", "#1"),
    ]);
}

#[test]
fn a_header_is_never_below_an_arc_and_a_doubtful_one_can_be_settled() {
    assert_refused(&[
        ("f.txt", "a b\nsource target\nsource a", "a b"),
        ("f.txt", "1 2\nfrom to\n3 4", "1 2"),
        ("f.csv", "a,b\nhead,tail\nb,c", "a,b"),
    ]);
    let titled = loaded("f.txt", "My graph\nfrom to\na b # one\nfrom to\nb c", None).file;
    assert_eq!(titled.passed_over, ["My graph", "from to"]);
    assert_eq!((titled.vertices, titled.arcs, titled.comments), (3, 2, 1));
    for (text, header) in [
        ("u,v\na,b\nb,c", None),
        ("3,2\n1,2\n2,3", None),
        ("from,to\nto,b\nb,c", Some("from,to")),
    ] {
        let file = loaded("f.csv", text, None).file;
        assert_eq!(file.header.as_deref(), header);
        assert_eq!(file.doubtful_row.as_deref(), text.lines().next());
        for (has_header, arcs) in [(true, 2), (false, 3)] {
            let file = loaded("f.csv", text, Some(has_header)).file;
            assert_eq!(
                (file.arcs, file.header.is_some(), file.doubtful_row),
                (arcs, has_header, None)
            );
        }
    }
    let indexed = loaded("f.csv", "id,u,v,weight\n1,a,b,2", Some(true));
    assert_eq!(spelled(&indexed.graph), "a>b b");
    assert_eq!(indexed.file.columns, Some(["u", "v"].map(str::to_owned)));
}

#[test]
fn dot_means_what_it_does_to_graphviz() {
    assert_arcs(&[
        (
            "f.dot",
            "digraph { subgraph s { a; b } x -> subgraph s {} }",
            "a b x>a x>b",
        ),
        (
            "f.gv",
            "digraph { subgraph s { a } -> subgraph s { b } }",
            "a>a a>b b>a b>b",
        ),
        (
            "f.dot",
            "digraph { subgraph t { subgraph s { a } } x -> subgraph s {} }",
            "a x",
        ),
        (
            "f.dot",
            "digraph { subgraph t { { a } } x -> subgraph t { b } }",
            "a b x>a x>b",
        ),
        (
            "f.dot",
            "digraph { \"1.0\" -> \"1\"; 1 -> 1.0 }",
            "1.0>1 1>1.0",
        ),
        (
            "f.dot",
            "digraph { \"a\\\nb\" -> \"c\\\\\n\" }",
            "ab>c\\\\\n c\\\\\n",
        ),
    ]);
    assert_refused(&[
        ("f.dot", "digraph { 2b -> c }", "2b"),
        ("f.dot", "a -> b", "a"),
        ("f.csv", "digraph { a, b }", "digraph { a, b }"),
    ]);
    let file = loaded("G", "graph {\n\"a\"\n\"b\"\n\"c\"\n\"b\" -- \"a\"\n}", None).file;
    assert_eq!(
        (file.format, file.vertices, file.arcs, file.is_directed),
        (GraphFormat::Dot, 3, 2, false)
    );
}

#[test]
fn graph6_gives_back_the_edges_that_were_packed() {
    assert_arcs(&[
        ("f.g6", "A_", "0>1 1>0"),
        ("f.g6", ">>graph6<<Bg", "0>1 1>0 1>2 2>1"),
    ]);
    assert_refused(&[
        ("f.g6", "A_\nBg", "Bg"),
        ("f.g6", "Dh", "Dh"),
        ("f.g6", "~~~~~~~~", "~~~~~~~~"),
    ]);
    let mut random = Rng::with_seed(3);
    for count in (1..12u8).chain(61..66) {
        let pairs = (0..u64::from(count)).flat_map(|high| (0..high).map(move |low| [low, high]));
        let bits: Vec<u8> = pairs.clone().map(|_| random.u8(..2)).collect();
        let size = if count < 63 {
            vec![count]
        } else {
            vec![63, 0, count / 64, count % 64]
        };
        let packed = |six: &[u8]| {
            six.iter()
                .zip([32, 16, 8, 4, 2, 1])
                .map(|(bit, worth)| bit * worth)
                .sum()
        };
        let all = size.into_iter().chain(bits.chunks(6).map(packed));
        let text: String = all.map(|six: u8| char::from(six + 63)).collect();
        let LoadedGraph { graph, file } = loaded("f.g6", &text, None);
        let edges = pairs.zip(&bits).filter(|(_, bit)| **bit == 1);
        let expected: BTreeSet<_> = edges.flat_map(|([a, b], _)| [[a, b], [b, a]]).collect();
        let arcs = |from| graph.targets(from).iter().map(move |&to| [from, to]);
        assert_eq!(
            graph.vertices().flat_map(arcs).collect::<BTreeSet<_>>(),
            expected
        );
        assert_eq!((file.vertices, file.is_directed), (count.into(), false));
    }
}

#[test]
fn other_formats_and_lines_of_no_form_are_refused_under_any_name() {
    for (text, place) in [
        (
            "graph [\n  directed 1\n  node [\n    id 0\n  ]\n]",
            "graph [",
        ),
        ("<?xml version='1.0'?>\n<graphml>", "<?xml version='1.0'?>"),
        ("*Vertices 2\n*Arcs\n1 2", "*Vertices 2"),
        ("c two\np edge 2 1\ne 1 2", "p edge 2 1"),
        ("0 : 1;\n1 : 0;", "0 : 1;"),
        (":Fa@x^", ":Fa@x^"),
        ("&DI?AO?", "&DI?AO?"),
        ("{\"nodes\": []}", "{\"nodes\": []}"),
        ("%%MatrixMarket matrix\n1 2", "%%MatrixMarket matrix"),
        ("graph TD\na --> b", "graph TD"),
        ("C|\nCF", "C|"),
        ("0-1\n1-2", "0-1"),
        ("2\n01\n10", "2"),
    ] {
        assert_refused(&["f", "f.edges", "f.adjlist", "f.csv"].map(|path| (path, text, place)));
    }
    for text in [
        "a -> {b c}",
        "a <-- b",
        "a ==> b",
        "a: {b, c}",
        "(1, 2), (2, 3)",
        "0 1;",
    ] {
        assert!(read("f", text, GraphOptions::default()).is_err(), "{text}");
    }
    assert_arcs(&[("f", "a\n\"b c\"\n7", "7 a b c")]);
}

#[test]
fn options_choose_the_reading_and_change_the_id_of_a_sweep() {
    let plain = Scope::new().with_loader(|_, _| Ok("0 1\n1 2".to_owned()));
    let mut said = plain.clone();
    said.set_graph_format("ADJLIST.gz".parse().unwrap())
        .set_graph_header(true);
    assert!(said.check_used().is_err());
    for mut scope in [plain.clone(), said] {
        scope.game("graph(f)").unwrap();
    }
    let arcs: BTreeSet<u64> = plain.graph_files().iter().map(|file| file.arcs).collect();
    assert_eq!(arcs, BTreeSet::from([1, 2]));

    let id = |format, has_header| {
        let mut scope = Scope::new().with_loader(|_, _| Ok("0 1\n1 2".to_owned()));
        scope.graph_options = GraphOptions { format, has_header };
        let (claim, to) = ("g(n) < k".to_owned(), Some("2".to_owned()));
        let question = Question::Check {
            claim,
            with: Vec::new(),
            to,
        };
        let sweep = Sweep::new(scope, "graph(f)", &["k=1..2".to_owned()], question);
        sweep.unwrap().id().to_owned()
    };
    let others = [
        id(None, Some(true)),
        id(None, Some(false)),
        id(Some(GraphFormat::Edges), None),
    ];
    assert_eq!(id(None, None), "sf93eb8c81ffe080a");
    assert_eq!(
        BTreeSet::from_iter(others.into_iter().chain([id(None, None)])).len(),
        4
    );
}
