//! `prove`: its forms, its exit statuses and its formats.

#[allow(dead_code)]
mod program;

use std::fs;

use program::{Run, start};
use serde_json::{Value, json};

const WYTHOFF: &str = "losing(x,y) == (min(x,y) == floor(abs(x-y)*phi))";
const QUEEN: &str = "\
position x, y
move x - k, y      for k in 1..x
move x, y - k      for k in 1..y
move x - k, y - k  for k in 1..min(x, y)
";

fn run(arguments: &[&str]) -> Run {
    Run::of(start(arguments))
}

/// The line of a command that ends with this `status`.
fn answer(command: &str, arguments: &[&str], status: i32) -> Value {
    let run = run(&[&[command, "--json"], arguments].concat());
    assert_eq!(run.status, status, "{arguments:?}: {}", run.stderr);
    run.json().remove(0)
}

fn prove(arguments: &[&str], status: i32) -> Value {
    answer("prove", arguments, status)
}

#[test]
fn true_claims_are_proved() {
    let six = "losing(a,b,c,d,e,f) == (a+b == d+e and b+c == e+f)";
    let period = "n >= 3 and x >= 12*n+9 implies g(x+8*n) == g(x)";
    for (game, claim) in [
        ("wythoff", WYTHOFF),
        ("circular(6,3)", six),
        ("delete", "(g(x,y) == 1) == (v2((x|y)+1) == 1)"),
        ("pass(subtract(2,4*n,4*n+2))", period),
    ] {
        let line = prove(&[game, claim], 0);
        assert_eq!(
            (&line["holds"], &line["claim"]),
            (&json!(true), &json!(claim))
        );
        assert_eq!(
            (&line["status"], &line["first"]),
            (&json!("proved"), &json!(null))
        );
        assert!(line["proof"].is_object() && line["vacuous"] == false);
    }
}

#[test]
fn a_counterexample_may_lie_beyond_any_table() {
    let line = prove(&["nim", "losing(x,y) implies x != 10**30"], 1);
    let heap = format!("1{}", "0".repeat(30));
    assert_eq!(line["holds"], false);
    assert_eq!(line["first"], json!({"x": heap, "y": heap}));
}

#[test]
fn a_formula_that_is_wrong_only_far_out_is_refuted_by_the_learned_set() {
    let claim = "losing(x,y) == (min(x,y) == floor(abs(x-y)*phi) and x < 10^30)";
    let line = prove(&["wythoff", claim], 1);
    let (x, y) = (
        format!("1{}", "0".repeat(30)),
        "1618033988749894848204586834366",
    );
    assert_eq!(
        (&line["first"], &line["states"]),
        (&json!({"x": x, "y": y}), &json!(7))
    );
}

#[test]
fn a_premise_that_never_holds_is_pointed_out() {
    let line = prove(&["nim", "x > y and losing(x,y) implies x == 7"], 0);
    assert_eq!(
        (&line["holds"], &line["vacuous"]),
        (&json!(true), &json!(true))
    );
}

#[test]
fn with_no_claim_the_positions_are_found() {
    let line = prove(&["wythoff"], 0);
    assert_eq!(
        (&line["holds"], &line["claim"]),
        (&json!(true), &json!(null))
    );
    assert_eq!(line["numeration"], "zeckendorf");

    let line = prove(&["nim", "--heaps=2", "--value=1"], 0);
    let positions = line["positions"].as_array().unwrap();
    assert!(line["states"].is_u64() && positions.len() > 3);
    for pair in positions {
        assert_eq!(pair[0].as_u64().unwrap() ^ pair[1].as_u64().unwrap(), 1);
    }

    let formula = prove(&["circular(4,2)"], 0)["formula"].take();
    let claim = formula.as_str().unwrap();
    assert_eq!(
        answer("check", &["circular(4,2)", claim, "--to=6"], 0)["holds"],
        true
    );
}

#[test]
fn what_is_not_settled_is_unknown() {
    let outside = prove(&["subtract(squares)", "losing(n) implies n != 10**20"], 3);
    let late = prove(&["maharaja", "--time-limit=200ms"], 3);
    for line in [&outside, &late] {
        assert_eq!(
            (&line["holds"], &line["status"]),
            (&json!(null), &json!("unknown"))
        );
        assert!(line["proof"].is_null() && line["grounds"][0].is_object());
    }
    assert_eq!(late["stopped"], "time");
}

#[test]
fn a_saved_theorem_needs_no_rule_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    let (rules, saved) = (path("my queen.game"), path("proof.json"));
    fs::write(&rules, QUEEN).unwrap();
    let claim = "losing(x+c,y) == w.losing(x+2,y) and z.losing(x,x)";
    let options = [
        "--with=z=nim",
        "--with=w=wythoff",
        "--set=c=2",
        "-o",
        &saved,
    ];
    assert_eq!(
        run(&[&["prove", &rules, claim][..], &options].concat()).status,
        0
    );
    fs::remove_file(&rules).unwrap();
    let line: Value = serde_json::from_str(&fs::read_to_string(&saved).unwrap()).unwrap();
    assert_eq!(
        (&line["files"][&rules], &line["set"]),
        (&json!(QUEEN.trim_end()), &json!({"c": 2}))
    );
    assert_eq!(line["with"], json!({"w": "wythoff", "z": "nim"}));
    assert_eq!(answer("verify", &[&saved], 0)["valid"], true);
}

#[test]
fn a_formula_for_a_grundy_value_is_verified() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("proof.json").display().to_string();
    let proved = run(&["prove", "nim", "--heaps=2", "--value=1", "-o", &saved]);
    assert_eq!(proved.status, 0);
    let verdict = answer("verify", &[&saved], 0);
    assert!(verdict["valid"] == true && verdict["claim"].is_string());
}

#[test]
fn a_proof_is_exported_only_if_there_is_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("automaton.dot");
    let file = path.to_str().unwrap();
    assert_eq!(run(&["prove", "subtract(squares)", "-o", file]).status, 3);
    assert!(!path.exists());
    assert_eq!(run(&["prove", "wythoff", "-o", file]).status, 0);
    assert!(fs::read_to_string(&path).unwrap().starts_with("digraph"));
    let script = run(&["prove", "wythoff", WYTHOFF, "--format=walnut"]);
    assert!(script.status == 0 && script.stdout.contains("msd_fib"));

    // For any other command the ending means nothing, and the formats are refused.
    assert_eq!(run(&["eval", "nim", "3", "-o", file]).status, 0);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        run(&["eval", "nim", "3"]).stdout
    );
    for format in ["--format=dot", "--format=walnut"] {
        assert_eq!(run(&["eval", "nim", "3", format]).status, 2);
        assert_eq!(run(&["play", "nim", "3", format]).status, 2);
    }
}

#[test]
fn a_table_has_one_row() {
    let table = run(&["prove", "nim", "losing(x,y) implies x < 3", "--format=csv"]);
    let rows: Vec<&str> = table.stdout.lines().collect();
    assert_eq!(
        rows[0],
        "game,claim,first,numeration,states,formula,holds,status"
    );
    assert!(table.status == 1 && rows.len() == 2 && rows[1].ends_with(",false,proved"));
}

#[test]
fn mixed_forms_and_mistakes_are_bad_input() {
    for arguments in [
        &["nim", "g(n) == n", "--value=1"][..],
        &["nim", "g(n) == n", "--heaps=2"],
        &["nim", "--heaps=0"],
        &["nim", "--with=w=nim"],
        &["nim", "--set=k=1"],
        &["nim", "--format=bfile"],
        &["nim", "g(n) = n"],
        &["nim", "g(n) // (n - 2) >= 0 or n < 2"],
        &["wythof"],
        &["wythoff", "losing(x)"],
        &["wythoff", "--heaps=3"],
        &["cookie(3)", "--fix=1"],
        &["maharaja", WYTHOFF, "--against=wythoff"],
        &["maharaja", "--against=wythoff", "--format=dot"],
    ] {
        let run = run(&[&["prove"], arguments].concat());
        assert_eq!((run.status, &*run.stdout), (2, ""), "{arguments:?}");
    }
}

#[test]
fn check_and_pattern_use_the_prover() {
    let checked = answer("check", &["wythoff", WYTHOFF, "--to=20"], 0);
    assert_eq!(
        (&checked["status"], &checked["cases"]),
        (&json!("proved"), &json!(441))
    );
    assert_eq!(
        answer("pattern", &["wythoff", "--to=100"], 0)["status"],
        "proved"
    );
}

#[test]
fn the_file_of_a_family_has_no_quotes_however_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my family.game").display().to_string();
    fs::write(&path, "param c\nposition n\nmove n - k for k in 1..c\n").unwrap();
    // Python gives every path in quotes.
    for typed in [path.clone(), format!("\"{path}\"")] {
        let claim = "c > 0 and x > 0 and x <= c implies not losing(x)";
        assert_eq!(prove(&[&typed, claim], 0)["game"], path);
        let table = run(&["table", &typed, "g(3)", "--over=c=2"]).stdout;
        assert!(table.starts_with(&format!("Table of {path}\n")), "{table}");
    }
}
