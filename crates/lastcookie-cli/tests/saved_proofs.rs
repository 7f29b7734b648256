//! `verify` on saved theorems, and the script for Walnut.

#[allow(dead_code)]
mod program;

use std::fs;
use std::io::Write;

use program::{Run, start};
use serde_json::{Value, json};

const THIRDS: &str = "losing(x) == (x % 3 == 0)";

fn saved(arguments: &[&str]) -> Value {
    Run::of(start(&[arguments, &["--json"]].concat()))
        .json()
        .remove(0)
}

fn verify(lines: &[Value], options: &[&str]) -> Run {
    let mut child = start(&[&["verify", "-"], options].concat());
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(text.as_bytes())
        .unwrap();
    Run::of(child)
}

fn with(line: &Value, changes: &[(&str, Value)]) -> Value {
    let mut line = line.clone();
    for (place, value) in changes {
        *line.pointer_mut(place).unwrap() = value.clone();
    }
    line
}

fn assert_false(lines: &[Value]) {
    let run = verify(lines, &["--json"]);
    assert_eq!((run.status, run.json().len()), (1, lines.len()));
    for found in run.json() {
        assert!(
            found["valid"] == false && found["cause"].is_string(),
            "{found}"
        );
    }
}

#[test]
fn one_file_may_mix_answers_and_theorems() {
    let two = "losing(x) == w.losing(x)";
    let lines = [
        saved(&["solve", "1", "2", "3"]),
        saved(&["prove", "subtract(1,2)", THIRDS]),
        saved(&["prove", "subtract(1,3)", THIRDS]),
        saved(&["prove", "subtract(1,2)", two, "--with", "w=subtract(1,2,4)"]),
        saved(&["prove", "subtract(1..n)", "losing(x) == (x % (n+1) == 0)"]),
        saved(&["prove", "subtract(1,k)", THIRDS, "--set", "k=2"]),
        saved(&["prove", "subtract(1,3,4)", "--value", "2"]),
        saved(&["prove", "nim", "--heaps", "2"]),
        saved(&["prove", "nim", "x > y"]),
        saved(&[
            "prove",
            "kayles",
            "w.losing(x) == (x == 0)",
            "--with",
            "w=nim",
        ]),
        saved(&["prove", "maharaja", "--against", "wythoff"]),
    ];
    let run = verify(&lines, &["--json"]);
    assert_eq!(
        (run.status, run.json().len()),
        (0, lines.len()),
        "{}",
        run.stdout
    );
    for (line, found) in lines.iter().zip(run.json()).skip(1) {
        assert_eq!(
            (&found["game"], &found["holds"]),
            (&line["game"], &line["holds"])
        );
        // Only the claim that asks about no game rests on no rules.
        assert_eq!(found["rules"][0].is_string(), line["claim"] != "x > y");
        assert!(found["statement"][0].is_string());
    }
    assert!(verify(&lines[1..2], &[]).stdout.contains(THIRDS));
}

#[test]
fn doctored_text_is_not_valid_though_the_logic_is() {
    let line = saved(&["prove", "subtract(1,2)", THIRDS]);
    let other = json!("subtract(1,3)");
    let renamed = [("/game", other.clone()), ("/proof/games/0/name", other)];
    let mut described = with(&line, &[("/claim", Value::Null)]);
    described["formula"] = json!("losing(x) == (x % 3 == 1)");
    described["variables"] = line["proof"]["games"][0]["rules"]["names"].clone();
    let two = [
        "prove",
        "subtract(1,2)",
        "losing(x) == w.losing(x)",
        "--with",
        "w=subtract(1,2,4)",
    ];
    let bands = saved(&["prove", "maharaja", "--against", "wythoff"]);
    assert_false(&[
        with(
            &line,
            &[("/claim", json!("losing(x) == (x % 3 == 0 and x < 10^9)"))],
        ),
        with(&line, &renamed),
        described,
        with(&saved(&two), &[("/with/w", json!("subtract(1,2,3)"))]),
        with(
            &saved(&["prove", "nim", "--heaps", "2"]),
            &[("/heaps", json!(3))],
        ),
        with(&bands, &[("/game", json!("wythoff"))]),
    ]);
    // The saved sets prove another wording too, as they would a later version's translation.
    let reworded = with(
        &line,
        &[("/claim", json!("losing(x) == ((x + 1) % 3 == 1)"))],
    );
    assert_eq!(verify(&[reworded], &[]).status, 0);
}

#[test]
fn whether_a_theorem_is_vacuous_is_checked() {
    let family = "subtract(1..n)";
    let cases = [
        ("nim", "x > y and losing(x,y) implies x == 7", true),
        ("nim", "x > 10^30 and losing(x,y) implies x == y", false),
        ("nim", "x > y and y > x implies losing(x,y)", true),
        ("nim", "x > y implies not losing(x,y)", false),
        ("nim", "x > 0 implies (losing(x) implies x == 7)", true),
        ("subtract(1,2)", THIRDS, false),
        ("subtract(1,3)", THIRDS, false),
        (family, "x % (n+1) == 0 implies losing(x)", false),
        (family, "losing(x) and losing(x+1) implies x == 7", true),
        (family, "x > 100*n + 50 implies x >= 0 or losing(x)", false),
    ];
    let honest = cases.map(|(game, claim, is_vacuous)| {
        let line = saved(&["prove", game, claim]);
        assert_eq!(line["vacuous"], is_vacuous, "{claim}");
        line
    });
    assert_eq!(verify(&honest, &[]).status, 0);
    assert_false(&honest.map(|line| with(&line, &[("/vacuous", json!(line["vacuous"] == false))])));
}

#[test]
fn a_premise_that_holds_only_past_the_window_is_not_vacuous() {
    let claim = "x > 100*n + 50 and losing(x) implies x >= 0";
    assert_ne!(saved(&["prove", "subtract(1..n)", claim])["vacuous"], true);
}

#[test]
fn a_line_needs_no_file_and_its_rules_are_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.game");
    let rules = |most: u32| format!("position x\nmove x - k for k in 1..{most}\n");
    fs::write(&path, rules(2)).unwrap();
    let mut line = saved(&["prove", path.to_str().unwrap(), THIRDS]);
    folder.close().unwrap();
    assert_eq!(verify(&[line.clone()], &[]).status, 0);
    for text in line["files"].as_object_mut().unwrap().values_mut() {
        *text = json!(rules(3));
    }
    assert_false(&[line]);
}

#[test]
fn what_cannot_be_checked_is_not_valid() {
    let unknown = saved(&["prove", "kayles"]);
    let line = saved(&["prove", "subtract(1,2)", THIRDS]);
    for (line, options, status) in [(unknown, &[][..], 2), (line, &["--memory", "4kB"], 3)] {
        let run = verify(&[line], &[options, &["--json"]].concat());
        let found = run.json().remove(0);
        assert!(run.status == status && found["valid"] == false && found["error"].is_string());
    }
}

#[test]
fn a_script_for_walnut_needs_a_system_that_it_has() {
    let script = |game, claim| Run::of(start(&["prove", game, claim, "--format", "walnut"]));
    for (game, status, last) in [
        ("subtract(1,2)", 0, "claim_holds"),
        ("subtract(1,3)", 1, "claim_fails_at_counterexample"),
    ] {
        let run = script(game, THIRDS);
        assert_eq!(run.status, status);
        assert!(run.stdout.lines().all(|line| line.ends_with(';')));
        assert_eq!(
            run.stdout.lines().last().unwrap().split(' ').nth(1),
            Some(last)
        );
    }
    let run = script("nim", "losing(x) == (floor(x*sqrt(3)) == 0)");
    assert!(run.status > 1 && run.stdout.is_empty() && run.stderr.contains("recurrence-4"));
}

#[test]
fn a_quotient_is_checked_against_the_game_that_it_names() {
    let lines = [
        saved(&["quotient", "octal(0.x23)", "--set", "x=1"]),
        saved(&["quotient", "subtract(2,5)"]),
        saved(&["quotient", "misere(subtract(squares))", "--to", "20"]),
        saved(&["quotient", "grundy", "--to", "15"]),
    ];
    assert_eq!(verify(&lines, &[]).status, 0);
    for line in &lines {
        let renamed = with(line, &[("/game", json!("octal(0.77)"))]);
        let run = verify(&[renamed], &[]);
        assert!(run.status == 1 && run.stdout.contains("other moves"));
    }
}
