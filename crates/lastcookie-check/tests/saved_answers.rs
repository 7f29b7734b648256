//! Saved answers of schema 1 must stay readable for ever, and doctored ones must be caught.

use lastcookie_check::{Fault, Proof, check};

const SAMPLES: &str = include_str!("schema-1.jsonl");

/// The fault in the sample called `name` once `from` is replaced by `to`.
fn doctored(name: &str, from: &str, to: &str) -> Fault {
    let label = format!(r#""name":"{name}""#);
    let sample = SAMPLES.lines().find(|line| line.contains(&label)).unwrap();
    assert!(sample.contains(from), "{name} has no {from}");
    check(&sample.replacen(from, to, 1)).verdict.expect_err(to)
}

#[test]
fn the_samples_are_valid_and_searches_are_named_as_such() {
    for sample in SAMPLES.lines() {
        let expected = if sample.contains("search") {
            Proof::RestsOnSearch
        } else {
            Proof::Reproved
        };
        assert_eq!(check(sample).verdict.expect(sample).proof, expected);
    }
}

#[test]
fn false_answers_are_caught() {
    let basis = "[[11,-10,0],[0,11,-10]]";
    for (name, from, to, cause) in [
        (
            "search",
            r#""upper":3"#,
            r#""upper":4"#,
            "the moves number 3",
        ),
        ("search", r#""lower":3"#, r#""lower":4"#, "above `upper`"),
        ("search", r#""cm":3"#, r#""cm":2"#, "`cm`"),
        ("search", r#""cm":3"#, r#""cm":null"#, "`cm`"),
        ("stopped", r#""cm":null"#, r#""cm":3"#, "`cm`"),
        ("stopped", "unknown", "proved", "`status`"),
        ("search", r#""amount":2"#, r#""amount":0"#, "not positive"),
        ("search", r#""amount":2"#, r#""amount":-2"#, "not positive"),
        (
            "search",
            r#""amount":2"#,
            r#""amount":3"#,
            "more than is left",
        ),
        (
            "search",
            r#""amount":2"#,
            r#""amount":1"#,
            "do not empty the jar 6",
        ),
        ("search", r#"2,"jars":[6]"#, r#"1,"jars":[6,6]"#, "twice"),
        ("search", "[6]", "[6,9]", "not a jar"),
        ("search", "[6]", "[]", "no jar"),
        ("search", "[4,5,6]", "[4,5,6,7]", "do not empty the jar 7"),
        ("search", "[4,5,6]", "[-4,5,6]", "negative"),
        (
            "search",
            r#""search","method":"masks""#,
            r#""counting""#,
            "bound of 2, not 3",
        ),
        (
            "search with a total",
            r#""total":7"#,
            r#""total":8"#,
            "add up",
        ),
        ("growth", r#"1","jars""#, r#"0","jars""#, "do not empty"),
        (
            "growth",
            r#""base_lower":2"#,
            r#""base_lower":3"#,
            "bound of 2, not 3",
        ),
        (
            "growth",
            r#""base_lower":2"#,
            r#""base_lower":1"#,
            "bound of 2, not 3",
        ),
        ("growth", r#""base":[1,2,3]"#, r#""base":[1,1]"#, "twice"),
        (
            "growth",
            r#""base":[1,2,3]"#,
            r#""base":[1,2,4]"#,
            "not a sum",
        ),
        (
            "growth with a total",
            "[1,2,4,16]",
            "[1,2,16,19]",
            "does not exceed",
        ),
        (
            "growth with a total",
            "[1,2,4,16]",
            "[0,1,2,4]",
            "not a sum",
        ),
        (
            "growth with a total",
            "[1,2,4,16]",
            "[1,2,4]",
            "bound of 3, not 4",
        ),
        (
            "growth on a search",
            r#""base_lower":3"#,
            r#""base_lower":18446744073709551615"#,
            "bound of 3",
        ),
        ("lattice", basis, "[[22,-20,0],[0,22,-20]]", "does not span"),
        (
            "lattice",
            basis,
            "[[11,-10,0],[11,-10,0]]",
            "not independent",
        ),
        ("lattice", basis, "[[0,0,0],[0,11,-10]]", "not independent"),
        ("lattice", basis, "[[11,10,0],[0,11,-10]]", "no relation"),
        ("lattice", basis, "[[11,-10,0]]", "one vector fewer"),
        (
            "lattice",
            basis,
            "[[11,-10],[0,11,-10]]",
            "an entry for every jar",
        ),
        (
            "lattice",
            basis,
            "[[1100,-989,-10],[11,-10,0]]",
            "bound of 2, not 3",
        ),
        (
            "lattice",
            r#"[100,110,121],"basis""#,
            r#"[200,220,242],"basis""#,
            "not a sum",
        ),
    ] {
        let fault = doctored(name, from, to);
        assert!(
            matches!(&fault, Fault::False(why) if why.contains(cause)),
            "{to}: {fault:?}"
        );
    }
}

#[test]
fn repeated_and_empty_jars_do_not_raise_the_count() {
    let saved = r#"{"schema":1,"jars":[0,2,2],"cm":2,"lower":2,"upper":2,"reason":{"kind":"counting"},
        "moves":[{"amount":1,"jars":[2]},{"amount":1,"jars":[2]}]}"#;
    assert!(matches!(check(saved).verdict, Err(Fault::False(why)) if why.contains("bound of 1")));
}

#[test]
fn what_is_not_an_answer_is_unreadable() {
    for (from, to, cause) in [
        (r#""schema":1"#, r#""schema":2"#, "unknown schema 2"),
        (r#""schema":1,"#, "", "no `schema`"),
        (r#""cm":3"#, r#""cm":3,"cm":2"#, "duplicate"),
        (r#""cm":3"#, r#""error":"bad row""#, "bad row"),
        (r#""cm":3"#, r#""moves_complete":false"#, "cut its moves"),
        (r#""kind":"search""#, r#""kind":"magic""#, "magic"),
        (r#""kind":"search""#, r#""kind":"growth""#, "no `base`"),
        ("masks", "guess", "guess"),
        ("[6]", "[6.5]", "not a plain integer"),
        ("[6]", r#"["06"]"#, "not a plain integer"),
        ("[6]", &format!("[{}]", "9".repeat(20_001)), "longer than"),
        ("}}", "}", "EOF"),
    ] {
        let fault = doctored("search", from, to);
        assert!(
            matches!(&fault, Fault::Unreadable(why) if why.contains(cause)),
            "{fault:?}"
        );
    }
}

#[test]
fn deep_reasons_and_huge_bases_are_refused() {
    let nested = |depth| {
        let opening = r#"{"kind":"growth","base":[1,2,3],"base_lower":2,"chain":[],"base_reason":"#;
        let reason = format!(
            r#"{}{{"kind":"counting"}}{}"#,
            opening.repeat(depth),
            "}".repeat(depth)
        );
        doctored("growth", r#"{"kind":"counting"}"#, &reason)
    };
    assert!(matches!(nested(70), Fault::TooLarge(_)));
    assert!(matches!(nested(100_000), Fault::Unreadable(_)));

    for (n, digits) in [(401, 1), (100, 400)] {
        let jars: Vec<usize> = (1..=n).collect();
        let vector = format!("[{}{}]", "9".repeat(digits), ",0".repeat(n - 1));
        let step = |jar| format!(r#"{{"amount":{jar},"jars":[{jar}]}}"#);
        let saved = format!(
            r#"{{"schema":1,"jars":{jars:?},"lower":1,"upper":{n},"moves":[{}],
            "reason":{{"kind":"lattice","jars":{jars:?},"basis":[{}]}}}}"#,
            jars.iter().map(step).collect::<Vec<_>>().join(","),
            vec![vector; n - 1].join(",")
        );
        assert!(matches!(check(&saved).verdict, Err(Fault::TooLarge(_))));
    }
}

#[test]
fn no_search_needs_more_moves_than_the_largest_sum_has_bits() {
    let search = r#"{"kind":"search","method":"masks"}"#;
    let growth = format!(
        r#"{{"kind":"growth","base":[1,2,3],"base_lower":3,"chain":[],"base_reason":{search}}}"#
    );
    // In the second, only the base is too small for its bound.
    for (reason, cm, upper, more_jars, more_moves) in [
        (search, "3", 3, "", ""),
        (
            &growth,
            "null",
            4,
            ",100",
            r#",{"amount":100,"jars":[100]}"#,
        ),
    ] {
        let saved = format!(
            r#"{{"schema":1,"jars":[1,2,3{more_jars}],"cm":{cm},"lower":3,"upper":{upper},"reason":{reason},
            "moves":[{{"amount":1,"jars":[1]}},{{"amount":2,"jars":[2]}},{{"amount":3,"jars":[3]}}{more_moves}]}}"#
        );
        let verdict = check(&saved).verdict;
        assert!(
            matches!(&verdict, Err(Fault::False(why)) if why.contains("2 amounts make")),
            "{verdict:?}"
        );
    }
}
