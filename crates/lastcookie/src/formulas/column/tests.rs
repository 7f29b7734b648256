//! Known columns, random formulas read back by the interpreter, and random columns.

use fastrand::Rng;

use super::{Column, Fit};
use crate::Budget;
use crate::catalog::Scope;
use crate::testing::rounds;

/// The value of `formula` by the interpreter. The offset keeps it from being negative.
fn value(formula: &str, at: &[i64]) -> i64 {
    const OFFSET: i64 = 1 << 50;
    let mut scope = Scope::new();
    (["n", "m"].iter().zip(at)).for_each(|(name, &value)| _ = scope.set(name, value));
    let text = format!("{{({formula}) + {OFFSET} for k in 1..1}}");
    scope.numbers(&text).expect(formula)[0].to_u64().unwrap() as i64 - OFFSET
}

fn fit(rows: &[Vec<i64>], mut value: impl FnMut(&[i64]) -> i64) -> Option<Fit> {
    let mut column = Column::new(&["n".to_owned(), "m".to_owned()][..rows[0].len()]);
    rows.iter()
        .for_each(|at| column.push_integer(at, value(at)));
    column.fit(&Budget::new()).unwrap()
}

fn line(last: i64) -> Vec<Vec<i64>> {
    (1..=last).map(|n| vec![n]).collect()
}

fn square(last: i64) -> Vec<Vec<i64>> {
    let row = |n| (1..=last).map(move |m| vec![n, m]);
    (1..=last).flat_map(row).collect()
}

#[test]
fn a_formula_comes_back_as_it_was_written() {
    for (formula, rows) in [
        ("n**2 + 2*n", line(6)),
        ("7", line(5)),
        ("12*n + 9", line(5)),
        ("(n**2 + n) // 2", line(6)),
        ("n**2 // 4", line(12)),
        ("n // 2 + 1", line(12)),
        ("2*n + n % 2", line(10)),
        ("5 - n % 3", line(14)),
        ("4 if n == 1 else 8*n", line(12)),
        ("n**2 if n % 2 == 0 else 3*n + 1", line(12)),
        ("1 if n % 5 in (0, 2) else 0", line(24)),
        ("2**n - 1", line(8)),
        ("len(digits(n, 2))", line(20)),
        ("n*m - 1", square(3)),
        ("min(n, m) + 1", square(5)),
        ("n*m // 2", square(5)),
        ("n - n // m", square(7)),
        ("n xor m", square(5)),
    ] {
        let found = fit(&rows, |at| value(formula, at)).expect(formula);
        assert_eq!(found.formula, formula);
        let rest = found.fitted + found.exceptions.len();
        assert_eq!(found.held_out + rest, rows.len());
    }
}

#[test]
fn random_formulas_are_found_and_hold_on_later_rows() {
    let mut random = Rng::with_seed(18);
    for _ in 0..rounds(12) {
        let [a, b, c] = [(); 3].map(|()| random.i64(-5..=5));
        let (d, r) = (random.i64(2..=4), random.i64(0..2));
        let formula = match random.u8(..4) {
            0 => format!("({a}*n**2 + {b}*n + {c}) // {d}"),
            1 => format!("{a}*n + {b}*((n + {r}) % {d}) + {c}"),
            2 => format!("{a}*n**2 if n % {d} == {r} else {b}*n + {c}"),
            _ => format!("99 if n < {d} else {a}*n**3 + {b}"),
        };
        let found = fit(&line(32), |at| value(&formula, at)).expect(&formula);
        for at in line(50) {
            assert_eq!(
                value(&found.formula, &at),
                value(&formula, &at),
                "{formula}"
            );
        }
    }
}

#[test]
fn random_columns_have_no_formula() {
    let mut random = Rng::with_seed(81);
    for round in 0..rounds(12) {
        let (rows, spread) = [(line(24), 2), (line(8), 50), (square(5), 3)][round % 3].clone();
        assert_eq!(fit(&rows, |_| random.i64(0..spread)), None);
    }
}

#[test]
fn a_short_column_has_no_formula() {
    let quartic = "n**4 + n**3 + n**2 + n + 1";
    for (formula, least) in [("1", 5), ("2*n + 1", 5), ("n**2", 6), (quartic, 10)] {
        let found = |rows| fit(&line(rows), |at| value(formula, at)).map(|fit| fit.formula);
        assert_eq!(found(least - 1), None);
        assert_eq!(found(least).as_deref(), Some(formula));
    }
}

#[test]
fn letters_fractions_and_games_are_fitted() {
    let fitted = |last: i64, text: &dyn Fn(i64) -> String| {
        let mut column = Column::new(&["n".to_owned()]);
        (1..=last).for_each(|n| column.push_text(&[n], text(n)));
        column.fit(&Budget::new()).unwrap().map(|fit| fit.formula)
    };
    let star = |n: i64| ["", "*"][n as usize % 2];
    for (found, formula) in [
        (fitted(8, &|n| format!("{}", -n)), "-n"),
        (fitted(8, &|n| format!("1/{}", 1 << n)), "1/2**n"),
        (fitted(8, &|n| format!("{}/2", 2 * n + 1)), "(2*n + 1)/2"),
        (
            fitted(16, &|n| format!("v{}{}", n + 2, star(n))),
            r#"(-n - 2)*"^" + (0 if n % 2 == 0 else "*")"#,
        ),
        (
            fitted(20, &|n| ["P", "L", "L"][n as usize % 3].to_owned()),
            r#""P" if n % 3 == 0 else "L""#,
        ),
    ] {
        assert_eq!(found.as_deref(), Some(formula));
    }
    assert_eq!(fitted(30, &|n| format!("{{{n}|0}}")), None);
}

#[test]
fn a_period_may_start_late() {
    let entry = |n: i64| {
        if n < 40 {
            n * n % 7
        } else {
            n % 47 * (n % 47) % 5
        }
    };
    let found = fit(&line(200), |at| entry(at[0])).unwrap();
    assert_eq!(found.fitted, 47);
    assert!(
        (1..400)
            .step_by(7)
            .all(|n| value(&found.formula, &[n]) == entry(n))
    );
}
