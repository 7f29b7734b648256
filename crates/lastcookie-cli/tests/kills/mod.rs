//! `--checkpoint`: runs that are killed at random moments, the stored samples, and files that are refused.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::{Desk, assert_ends};

/// Each kind of run that saves partial work: the name of its sample, and a command that takes about a
/// tenth of a second. With each is a field that shows how far the sample had come.
const KINDS: &[(&str, &str, &str, u64)] = &[
    (
        "solve",
        "solve --total 9001 163 545 739 846 1270 1934 2485 3245 3290 3923",
        "lower",
        7,
    ),
    (
        "solve-rational",
        "solve --amounts rational 1047 1469 2552 2671 2829 3031 3039 3258 3447 3778 3861",
        "lower",
        6,
    ),
    (
        "solve-general",
        "solve --multiplicity 3 423 635 967 1243 1623 1962 2955",
        "lower",
        3,
    ),
    (
        "sieve",
        "values 'subtract(squares)' --to 1e5 --summary",
        "complete_to",
        4095,
    ),
    (
        "sieve-outcomes",
        "losing 'pass(subtract(squares))' --to 3e6 --summary",
        "complete_to",
        131071,
    ),
    (
        "window",
        "values 'misere(allbut(1,5))' --to 3e6 --summary",
        "complete_to",
        2187,
    ),
    (
        "cycle",
        "pattern 'subtract(500,1001,1501)'",
        "checked_to",
        313543,
    ),
    (
        "table",
        "pattern 'subtract(squares)' --to 1e5",
        "checked_to",
        8191,
    ),
    (
        "octal",
        "values officers --to 1e5 --summary",
        "complete_to",
        7359,
    ),
    (
        "octal-window",
        "values 'octal(0.454)' --to 3e6 --summary",
        "complete_to",
        2686243,
    ),
    ("octal-period", "pattern 'octal(0.16)'", "checked_to", 8640),
    (
        "layer-0",
        "losing cookie --fix 0 --first 1e7 --summary",
        "complete_to",
        1615871,
    ),
    (
        "layer-1",
        "losing cookie --fix 1 --first 1e7 --summary --against wythoff",
        "complete_to",
        4113,
    ),
    (
        "layer-30",
        "losing cookie --fix 30 --to 1e5 --summary",
        "complete_to",
        1093,
    ),
    (
        "layer-high",
        "losing cookie --fix 2e5 --first 20 --summary",
        "count",
        0,
    ),
];

impl Desk {
    fn answer(&self, command: &str) -> Value {
        let output = self.run(&format!("$0 {command} --json"));
        let mut line: Value = serde_json::from_slice(&output.stdout).expect(command);
        // Equally good moves may be found, and either search may refute fewer.
        let fields = line.as_object_mut().unwrap();
        fields.retain(|name, _| !["moves", "reason"].contains(&name.as_str()));
        line
    }

    fn saved(&self) -> Vec<u8> {
        fs::read(self.0.path().join("out/saved")).unwrap_or_default()
    }

    /// Kills `command` at a random moment after it has saved. Says whether it was still running.
    fn kill(&self, command: &str, threads: usize) -> bool {
        let script = format!("exec $0 {command} --checkpoint out/saved --threads {threads}");
        let (mut shell, before) = (self.shell(&script), self.saved());
        shell
            .env("LASTCOOKIE_TEST_SAVE_MS", "2")
            .stdout(Stdio::null());
        let mut child = shell.spawn().unwrap();
        while self.saved() == before && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        sleep(Duration::from_micros(
            RandomState::new().hash_one(0) % 10_000,
        ));
        child.kill().unwrap();
        child.wait().unwrap().code().is_none()
    }
}

#[test]
fn each_kind_of_run_survives_kills_and_goes_on_from_its_stored_sample() {
    let mut kills = 0;
    for &(name, command, field, reached) in KINDS {
        let desk = Desk::new();
        let (expected, resumed) = (
            desk.answer(command),
            format!("{command} --checkpoint out/saved"),
        );
        kills += (0..5)
            .filter(|turn| desk.kill(command, 1 + turn % 2))
            .count();
        assert_eq!(desk.answer(&resumed), expected, "{command}");
        assert_eq!(desk.answer(&format!("{resumed} --time-limit 0")), expected);
        assert_eq!(desk.written(), ["saved"], "{command}");

        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kills");
        let sample = samples.join(format!("{name}-1.checkpoint"));
        fs::copy(sample, desk.0.path().join("out/saved")).unwrap();
        let at_once = desk.answer(&format!("{resumed} --time-limit 0"));
        assert_eq!(at_once[field], reached, "{command}");
        assert_eq!(at_once["stopped"], "time", "{command}");
        assert_eq!(desk.answer(&resumed), expected, "{command}");
    }
    assert!(kills >= KINDS.len());
}

#[test]
fn a_record_that_contradicts_itself_under_a_good_digest_is_no_crash() {
    let desk = Desk::new();
    let resume = |bytes: &[u8], command: &str| {
        fs::write(desk.0.path().join("old"), bytes).unwrap();
        desk.answer(&format!("{command} --to 1e5 --summary --checkpoint old"))
    };
    let (pair, layer) = (
        include_bytes!("impossible-pair.checkpoint"),
        "losing cookie --fix 30",
    );
    assert_eq!(
        resume(pair, layer),
        desk.answer(&format!("{layer} --to 1e5 --summary"))
    );
    let values = include_bytes!("values-past-cursor.checkpoint");
    assert_eq!(
        resume(values, "values 'subtract(squares)'")["status"],
        "unknown"
    );
    let (index, layer) = (
        include_bytes!("index-past-end.checkpoint"),
        "losing cookie --fix 0 --first 1e7 --summary",
    );
    fs::write(desk.0.path().join("old"), index).unwrap();
    assert_eq!(
        desk.answer(&format!("{layer} --checkpoint old")),
        desk.answer(layer)
    );
}

#[test]
fn a_finished_answer_comes_again_in_every_format() {
    let desk = Desk::new();
    let sample = include_bytes!("finished-1.checkpoint");
    fs::write(desk.0.path().join("old"), sample).unwrap();
    let old =
        desk.answer("losing wythoff --to 1e2 --from 0 --summary --checkpoint old --time-limit 0");
    assert_eq!(
        (&old["count"], &old["status"]),
        (&39.into(), &"proved".into())
    );

    let command = "$0 losing cookie --fix 2 --first 99 --against wythoff --summary";
    desk.run(&format!("{command} --checkpoint out/saved"));
    for format in ["text", "json", "csv", "tsv", "markdown", "latex"] {
        let again = format!("{command} --format {format} --checkpoint out/saved --time-limit 0");
        assert_eq!(
            desk.run(&again),
            desk.run(&format!("{command} --format {format}"))
        );
    }
}

#[test]
fn a_file_that_is_not_for_this_question_is_refused_and_left_as_it_is() {
    let desk = Desk::new();
    let rules = |most| format!("printf 'position n\\nmove n - k for k in 1..{most}' > mine.game");
    let ask = "$0 values mine.game --to 99 --summary --checkpoint out/saved";
    desk.run(&format!("{}; {ask}", rules(2)));
    let good = desk.saved();
    let mut changed = good.clone();
    changed[good.len() / 2] ^= 1;
    for (bytes, script, cause) in [
        (&good[..], ask.replace("99", "98"), "another question"),
        (&good, ask.replace("values", "losing"), "another question"),
        (
            &good,
            "$0 solve 1 2 --checkpoint out/saved".to_owned(),
            "another question",
        ),
        (&good, format!("{ask} -o out/../out/saved"), "overwrite"),
        (&good, ask.replace("--summary", ""), "--summary"),
        (&good[..good.len() - 1], ask.to_owned(), "damaged"),
        (&changed, ask.to_owned(), "damaged"),
        (
            b"lastcookie checkpoint 2\n",
            ask.to_owned(),
            "later release",
        ),
        (b"my notes", ask.to_owned(), "not a checkpoint"),
        (b"", ask.to_owned(), "not a checkpoint"),
        (&good, ask.replace("out/saved", "out"), "not a checkpoint"),
        (&good, ask.replace("out/saved", "no/folder"), "cannot write"),
        (&good, format!("{}; {ask}", rules(3)), "has changed"),
    ] {
        fs::write(desk.0.path().join("out/saved"), bytes).unwrap();
        assert_ends(&script, &desk.run(&script), 2, cause);
        assert_eq!(desk.saved(), bytes);
    }
}

#[test]
fn the_user_is_told_if_partial_work_cannot_be_saved_and_only_then() {
    let others = [
        "values wythoff --to 99 --summary",
        "values kayles --heaps 2 --to 99 --summary",
        "losing nim --fix 1 --first 5 --summary",
        "pattern wythoff --to 99",
    ];
    let kinds = KINDS.iter().map(|kind| (kind.1, false));
    for (command, is_told) in kinds.chain(others.map(|command| (command, true))) {
        let output = Desk::new().run(&format!("$0 {command} --checkpoint saved --time-limit 0"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            said.contains("cannot save partial work"),
            is_told,
            "{command}"
        );
    }
}

#[test]
fn an_interrupt_saves_the_work_and_a_full_disk_keeps_the_old_file() {
    let desk = Desk::new();
    let command = "losing cookie --fix 1 --first 1e11 --summary --checkpoint out/saved >/dev/null";
    assert_ends(
        command,
        &desk.interrupt(command, "TERM"),
        3,
        "goes on from it",
    );
    let before = desk.saved();
    let full = desk.run(&format!("ulimit -f 0; $0 {command} --time-limit 0"));
    assert_ends(command, &full, 3, "cannot save the checkpoint");
    assert_eq!(
        (desk.saved(), desk.written()),
        (before, vec!["saved".to_owned()])
    );
}

#[test]
fn each_set_of_a_file_has_its_own_record() {
    let desk = Desk::new();
    let ask = "$0 solve --file sets.txt --checkpoint saved --json";
    let first = desk.run(&format!(
        "printf '5 9 12 13\\n4 7 8 9\\n' > sets.txt; {ask}"
    ));
    assert_eq!(desk.run(&format!("{ask} --time-limit 0")), first);
    let edited = desk.run(&format!("echo 5 9 12 19 > sets.txt; {ask}"));
    assert_eq!(edited, desk.run("$0 solve --file sets.txt --json"));
}
