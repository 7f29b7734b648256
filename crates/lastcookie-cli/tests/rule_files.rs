//! Saved rule files keep their meaning, with every command.

#[allow(dead_code)]
mod program;
mod random_rules;

use program::{Run, start};
use serde_json::json;

/// Every statement of the language, as the first release read it.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample.game");

fn answer(arguments: &[&str]) -> serde_json::Value {
    let run = Run::of(start(&[arguments, &["--json"]].concat()));
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.json().remove(0)
}

#[test]
fn the_sample_keeps_its_values() {
    let values = json!([
        [1, 0, 1, 2, null],
        [0, 0, 2, 3, 1],
        [1, 2, 0, 3, 4],
        [2, 3, 3, 1, 0],
        [null, 1, 4, 0, 2]
    ]);
    assert_eq!(answer(&["values", SAMPLE, "--to=4"])["values"], values);
    assert_eq!(answer(&["eval", SAMPLE, "3", "4"])["grundy"], values[3][4]);
    assert_ne!(
        answer(&["values", SAMPLE, "--to=4", "--set=most=1"])["values"],
        values
    );
}

#[test]
fn a_set_is_solved_over_its_parameter() {
    let run = Run::of(start(&[
        "solve",
        "{k * c - 1 for k in 1..3}",
        "--over=c=0..2",
        "--format=bfile",
    ]));
    assert_eq!(
        (run.status, &*run.stdout),
        (2, "# 0 could not be read\n1 2\n2 3\n")
    );
    assert!(run.stderr.contains("c=0"));
    let unused = Run::of(start(&["solve", "1..5", "--over=c=0..2"]));
    assert!(unused.status == 2 && unused.stderr.contains("`c`"));
}

#[test]
fn a_slice_that_may_mean_memory_gets_a_note() {
    for command in ["values", "losing", "pattern", "plot"] {
        let run = |at| Run::of(start(&[command, "fibonacci-nim", "--to=6", "--at", at]));
        let (doubtful, held) = (run("n,3"), run("n,limit=3"));
        assert_eq!((doubtful.status, held.status, &*held.stderr), (0, 0, ""));
        assert!(doubtful.stderr.contains("n,limit=3"), "{command}");
    }
    let sweep = [
        "sweep",
        "fibonacci-nim",
        "--over=factor=1..2",
        "--to=6",
        "--at=n,3",
    ];
    assert!(Run::of(start(&sweep)).stderr.contains("n,limit=3"));
}

#[test]
fn a_check_says_what_it_did_not_test_and_lists_what_failed() {
    let run = |words: &[&str]| Run::of(start(&[&["check", "nim", "--to=4"], words].concat()));
    let skipped = run(&["g(n) == g(-1)", "--json"]);
    assert_eq!(
        (skipped.status, &skipped.json()[0]["holds"]),
        (3, &json!(null))
    );
    assert_eq!(
        run(&["n > 9 implies losing(n)", "--json"]).json()[0]["vacuous"],
        true
    );
    let listed = run(&["g(n) < 3", "--all", "--json"]);
    assert_eq!(
        listed.json()[0]["counterexamples"],
        json!([{"n": 3}, {"n": 4}])
    );
    assert_eq!(
        run(&["g(n) < 3", "--all", "--format=csv"]).stdout,
        "n\n3\n4\n"
    );
}

#[test]
fn tables_and_claims_take_positions_of_every_kind() {
    let pegs = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../lastcookie/src/catalog/rules/pegs.game"
    );
    let lines = |arguments: &[&str]| {
        let run = Run::of(start(&[arguments, &["--json"]].concat()));
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.json()
    };
    let rows = lines(&[
        "table",
        pegs,
        "shortest([1]*n + [0] + [2]*n)",
        "--over=n=1..6",
        "--fit",
    ]);
    assert_eq!(
        (&rows[5]["params"], &rows[5]["values"]),
        (&json!({"n": 6}), &json!([48]))
    );
    assert_eq!(rows[6]["fits"], json!(["n**2 + 2*n"]));
    let name = "geodetic(grid(m,n), remove, avoid)";
    let rows = lines(&[
        "table",
        name,
        "g()",
        "losing()",
        "--over=m=2..3",
        "--over=n=m..3",
    ]);
    let last = answer(&["eval", "geodetic(grid(3,3), remove, avoid)"]);
    assert_eq!(
        rows[2]["values"],
        json!([last["grundy"], last["outcome"] == "lose"])
    );
    assert_eq!((rows.len(), &rows[2]["game"]), (3, &last["game"]));
    let claim = "losing(p) and len(p) == 2 implies p[0] == p[1] + 1";
    let found = answer(&["check", "chomp", claim, "--for", "p in partitions(1..20)"]);
    assert_eq!(
        (&found["holds"], &found["cases"]),
        (&json!(true), &json!(2713))
    );
    let found = Run::of(start(&[
        "check",
        "cram",
        "g(b) < 2",
        "--for=b in subsets(grid(1,4))",
        "--json",
    ]));
    assert_eq!(
        (found.status, &found.json()[0]["first"]),
        (1, &json!({"b": ["...."]}))
    );
}

#[test]
fn a_table_guards_its_text_and_not_its_numbers() {
    let printed = |format| {
        let arguments = [
            "table",
            "nim",
            "(-g(n))",
            "\"=$\" * n",
            "--over=n=-1,1",
            "--format",
            format,
        ];
        Run::of(start(&arguments)).stdout
    };
    assert_eq!(printed("tsv").lines().nth(2), Some("1\t-1\t\"\"\"=$\"\"\""));
    assert_eq!(
        printed("latex").lines().nth(5),
        Some(r#"1 & $-1$ & \texttt{"=\$"} \\"#)
    );
}

#[test]
fn a_word_with_a_control_character_is_not_drawn_as_a_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ends.game").display().to_string();
    let rules = "position w: word\nleft w[1:] if \"t\" in w\nright w[:-1] if \"f\" in w\n";
    std::fs::write(&path, rules).unwrap();
    let text = |word| Run::of(start(&["eval", &path, word])).stdout;
    assert!(text("\"tx|xf\"").contains("\n  t x\n  x f\n"));
    let escaped = text("\"t|\u{1b}f\"");
    assert!(escaped.contains("Value") && !escaped.contains('\u{1b}'));
}
