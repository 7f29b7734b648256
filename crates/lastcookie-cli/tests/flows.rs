//! Multiplicities, partitions, decimals and `verify --search`, as scripts see them.

#[allow(dead_code)]
mod program;

use std::io::Write;

use serde_json::{Value, json};

use program::{Run, start};

/// One walk of weight 20 goes three times round a loop, beside a path of weight 17.
const CYCLIC: &str = "# name = loop\n4\n0 1 20\n1 2 60\n2 1 40\n2 3 20\n0 3 17\n";

fn piped(line: &str, input: &str) -> Run {
    let mut child = start(&Vec::from_iter(line.split(' ').chain(["--json"])));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    Run::of(child)
}

/// The answers, once the checker has proved each again.
fn checked(line: &str, input: &str) -> Vec<Value> {
    let solved = piped(line, input);
    assert_eq!(solved.status, 0, "{line}: {}", solved.stderr);
    let verdicts = piped("verify --search -", &solved.stdout);
    assert_eq!(verdicts.status, 0, "{line}: {}", verdicts.stdout);
    assert!(
        verdicts
            .json()
            .iter()
            .all(|it| it["lower_bound"] == "re-proved")
    );
    solved.json()
}

#[test]
fn a_move_names_a_jar_once_for_each_time() {
    let expected =
        json!([{"amount": 20, "jars": [20, 40, 40, 60, 60, 60]}, {"amount": 17, "jars": [17]}]);
    let typed = checked("solve --multiplicity 3 --total 37 17 20 40 60", "");
    let read = checked(
        "solve --multiplicity 3 --file - --input-format flow",
        CYCLIC,
    );
    for answer in [&typed[0], &read[0]] {
        assert_eq!(
            (&answer["moves"], &answer["total"]),
            (&expected, &json!(37))
        );
    }
    assert_eq!(
        piped("solve --file - --input-format flow", CYCLIC).status,
        2
    );
}

#[test]
fn partitions_cost_moves_and_combine() {
    for (options, cm) in [
        ("--total 13", 3),
        ("--total 13 --partition 6,4,3", 4),
        ("--partition 6,4,3 --partition 1,1,1,1,9", 6),
        ("--partition 6,5,2 --multiplicity 3", 3),
        ("--partition 6.5,6.5 --multiplicity 2 --amounts rational", 4),
    ] {
        assert_eq!(
            checked(&format!("solve {options} 2 4 6 7 9"), "")[0]["cm"],
            cm,
            "{options}"
        );
    }
}

#[test]
fn decimals_are_read_exactly_in_every_kind_of_file() {
    for (source, input) in [
        ("--total 3.375 1.125 9/4", ""),
        ("--total 27/8 --file -", "1.125\n2.250\n"),
        (
            "--file - --input-format csv",
            "name,jars,total\nx,1.125 2.25,3.375\n",
        ),
        (
            "--total 3.375 --file - --column flow",
            "edge,flow\na,1.125\nb,2.25\n",
        ),
        ("--file -", r#"{"jars": [1125e-3, "9/4"], "total": 3.375}"#),
        ("--file - --input-format flow", "2\n0 1 1.125\n0 1 2.250\n"),
    ] {
        let answer = &checked(&format!("solve --amounts rational {source}"), input)[0];
        let read = json!([answer["jars"], answer["total"], answer["cm"]]);
        assert_eq!(read, json!([["9/8", "9/4"], "27/8", 2]), "{source}");
        assert_eq!(
            piped(&format!("solve {source}"), input).status,
            2,
            "{source}"
        );
    }
    let listed = checked("solve --amounts rational --all 0.1 0.2", "");
    assert_eq!(
        listed[0]["solutions"],
        json!([["1/10", "1/10"], ["1/10", "1/5"]])
    );
}

#[test]
fn the_checker_confirms_what_the_solver_proves_of_many_sets() {
    let line = |seed: u64| {
        let jars = (1..7).map(|index| (seed * seed + index).pow(3) % 89 + 1);
        format!("{:?}\n", Vec::from_iter(jars))
    };
    let sets: String = (1..13).map(line).collect();
    for options in [
        "--multiplicity 2",
        "--multiplicity 3 --total 50",
        "--partition 17,30,53",
    ] {
        for amounts in ["integer", "rational"] {
            assert_eq!(
                checked(&format!("solve --amounts {amounts} {options} -f -"), &sets).len(),
                12
            );
        }
    }
}

#[test]
fn mistakes_and_excess_are_refused() {
    for (options, status) in [
        ("--multiplicity 0", 2),
        ("--multiplicity 1.5", 2),
        ("--multiplicity 1e13", 3),
        ("--multiplicity 2 --total 2", 2),
        ("--multiplicity 2 --all", 2),
        ("--partition 4,5 --all", 2),
        ("--partition 4,5 --total 8", 2),
        ("--partition 4,5 --partition 4,4", 2),
        ("--partition 1..1001", 3),
        ("--partition {}", 2),
        ("--amounts rational 1/0", 2),
        ("--amounts rational 1e-99999999999", 3),
    ] {
        let run = piped(&format!("solve {options} 5"), "");
        assert_eq!((run.status, run.stdout.as_str()), (status, ""), "{options}");
    }
}

#[test]
fn a_doctored_search_is_caught_only_by_a_search() {
    let moves = json!([{"amount": 8, "jars": [10, 13]}, {"amount": 4, "jars": [6, 7, 13]},
        {"amount": 2, "jars": [6, 7, 10]}, {"amount": 1, "jars": [7, 13]}]);
    let doctored = json!({"schema": 1, "jars": [6, 7, 10, 13], "cm": 4, "lower": 4, "upper": 4,
        "moves": moves, "reason": {"kind": "search", "method": "masks"}});
    let verify = |options| piped(&format!("verify {options}"), &doctored.to_string());
    assert_eq!((verify("-").status, verify("--search -").status), (0, 1));
    let stopped = verify("--search --time-limit 0s -");
    let line = &stopped.json()[0];
    let fields = json!([
        line["valid"],
        line["lower_bound"],
        line["searched_to"],
        line["stopped"]
    ]);
    assert_eq!(
        (stopped.status, fields),
        (3, json!([true, "search", 1, "time"]))
    );
}

#[test]
fn a_record_keeps_its_multiplicity_and_its_partitions() {
    let records = r#"{"jars":[1,2,3],"multiplicity":3} {"jars":[2,4],"partitions":[[1,5]]}"#;
    let answers = piped("solve --file -", records).json();
    assert_eq!(json!([answers[0]["cm"], answers[1]["cm"]]), json!([1, 3]));
}

#[test]
fn a_flow_is_no_quotient() {
    let read = piped("solve --file - --input-format flow", "2\ns t 5//3\n");
    assert_eq!(read.status, 2);
}
