use crate::games::Side;
use crate::limits::MAX_FORM_DEPTH;
use crate::partizan::Value;
use crate::partizan::notation::{Expression, Term};
use crate::{Budget, Limit};

fn value(text: &str) -> Value {
    Value::parse(text, &Budget::new()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn forms_are_written_by_their_usual_names() {
    for (typed, written) in [
        ("{|}", "0"),
        ("{0|1}", "1/2"),
        ("{-5|100000000000000000000000}", "0"),
        ("{99999999999999999999999|}", "100000000000000000000000"),
        ("{1/1099511627776|1/549755813888}", "3/2199023255552"),
        ("{0,*|0,*}", "*2"),
        ("3*2", "3*2"),
        ("-1^", "-1^"),
        ("2 - 1^", "1v"),
        ("{0|^}", "^^*"),
        ("↓↓↓∗", "v3*"),
        ("v-v", "0"),
        ("{1|-1}", "+-1"),
        ("1+-1", "{2|0}"),
        ("1 + -1", "0"),
        ("+-1 + *", "+-(1*)"),
        ("+-{2|1}", "+-{2|1}"),
        ("+-(1, {2|0})", "+-{1,{2|0}}"),
        ("{3|{2|1}}", "{3||2|1}"),
        ("{0||0|-2}", "Tiny(2)"),
        ("-1 - Tiny({3|1})", "-1Miny({3|1})"),
        ("{0|v*}", "^<2>"),
        ("^ + ^<2> + ^<3>", "^[3]"),
        ("* - ^[2]", "v[2]*"),
        ("times(-3, ^*)", "v3*"),
        ("times(4, {1|0})", "2"),
        ("ordinal(1, -1)", "1/2"),
        ("ordinal(*, 1)", "^*"),
        ("cool({3|-1}, 2)", "1*"),
        ("reduced({3||2*|1*})", "{3||2|1}"),
    ] {
        assert_eq!(value(typed).to_string(), written, "{typed}");
        assert_eq!(value(written), value(typed), "{typed}");
    }
}

#[test]
fn temperatures_and_weights_have_their_known_values() {
    for (form, mean, temperature, weight) in [
        ("5", "5", "-1", None),
        ("-3/8", "-3/8", "-1/8", None),
        ("{3||2|1}", "9/4", "3/4", None),
        ("{10|1||-1|-10}", "0", "11/2", None),
        ("^^*5", "0", "0", Some("2")),
        ("Tiny(2)", "0", "0", Some("0")),
        ("{^3|vv}", "0", "0", Some("{1|0}")),
        ("{1|^^||^}", "0", "0", Some("2")),
        ("{1|^3||^}", "0", "0", None),
    ] {
        let form = value(form);
        assert_eq!(
            (form.mean(), form.temperature()),
            (value(mean), value(temperature))
        );
        assert_eq!(
            form.atomic_weight(&Budget::new()),
            Ok(weight.map(value)),
            "{form}"
        );
    }
}

#[test]
fn latex_has_the_symbols_of_the_books() {
    for (form, latex) in [
        ("-3/4vv*2", r"-\frac{3}{4}{\Downarrow}{\ast}2"),
        ("{3||2|1}", r"\{3\mathrel{|\!|}2\mathrel{|}1\}"),
        ("1Tiny(2^)", r"1{+}_{2{\uparrow}}"),
        ("+-(1*)", r"{\pm}(1{\ast})"),
        ("^<2>", r"{\uparrow}^{2}"),
    ] {
        assert_eq!(value(form).latex(), latex);
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (text, at_fault) in [
        ("{1|0", "{"),
        ("{1,2}", "{1,2}"),
        ("{3|2|1}", "|"),
        ("1|0", "|"),
        ("{1,|0}", "|"),
        ("1 + 1/3", "1/3"),
        ("1/0", "1/0"),
        ("0.5", "0.5"),
        ("3 * 2", "*"),
        ("times(1/2, ^)", "1/2"),
        ("cool({1|0}, -1)", "-1"),
        ("cool(1)", "cool(1)"),
        ("1 +", ""),
        ("{0|é}", "é"),
        ("nim[\"]", "["),
        ("↑[1", "["),
        ("−2^<3", "<"),
    ] {
        let error = Value::parse(text, &Budget::new()).unwrap_err();
        assert_eq!(&text[error.span()], at_fault, "{text}: {error}");
    }
}

#[test]
fn positions_are_marked_off_whole() {
    let text =
        r#"toads-and-frogs["t.|}f"]-1-2.game[3] + {vertex(2)[1]|'a b.game'[2]} - misere(nim)[1]"#;
    let terms = Expression::parse(text).unwrap().terms.into_iter();
    let positions = terms.filter(|(term, _)| matches!(term, Term::Position));
    assert!(positions.map(|(_, span)| &text[span]).eq([
        r#"toads-and-frogs["t.|}f"]"#,
        "1-2.game[3]",
        "vertex(2)[1]",
        "'a b.game'[2]",
        "misere(nim)[1]",
    ]));
}

#[test]
fn the_deepest_forms_fit_the_stack_of_a_main_thread() {
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread
        .spawn(try_both_sides_of_the_limits)
        .unwrap()
        .join()
        .unwrap();
}

fn try_both_sides_of_the_limits() {
    let budget = Budget::new();
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + "0" + &close.repeat(depth);
    let falling = (0..MAX_FORM_DEPTH).map(|at| format!("{{{}|", 2 * (MAX_FORM_DEPTH - at)));
    let deep = value(&(falling.collect::<String>() + "0" + &"}".repeat(MAX_FORM_DEPTH)));
    assert_eq!(value(&deep.to_string()), deep);
    assert_eq!(deep.negative().negative().class(), deep.class());
    assert_eq!(deep.plus(&value("*"), &budget).unwrap().mean(), deep.mean());
    assert_eq!(
        Value::new(&[value("9999")], &[deep], &budget),
        Err(Limit::Size)
    );
    for (open, close) in [
        ("{", "|}"),
        ("(", ")"),
        ("+-{", "}"),
        ("Tiny(", ")"),
        ("reduced(", ")"),
    ] {
        let error = Value::parse(&nested(open, close, 50_000), &budget).unwrap_err();
        assert!(error.is_over_limit(), "{error}");
    }
    for text in [
        "ordinal(1, -100000)",
        "^100000 + ^<2>",
        "*1000000 + Tiny(1)",
        "^[100000]",
    ] {
        assert!(
            Value::parse(text, &budget).unwrap_err().is_over_limit(),
            "{text}"
        );
    }
    assert_eq!(value("*1000000").options(Side::Left), Err(Limit::Size));
}

#[test]
fn a_huge_form_is_shortened() {
    // These are the heaps of a subtraction game in which Left takes 1 or 3, and Right 2 or 3.
    let mut heaps: Vec<Value> = Vec::new();
    for heap in 0..80usize {
        let [left, right] = [[1, 3], [2, 3]].map(|takes| {
            let rests = takes.iter().filter_map(|&take| heap.checked_sub(take));
            rests.map(|rest| heaps[rest].clone()).collect::<Vec<_>>()
        });
        heaps.push(Value::new(&left, &right, &Budget::new()).unwrap());
    }
    assert_eq!(heaps[6].to_string(), "{1|1,{1|0}||0,{1|0}|0|||0,{1|0}|0}");
    let (whole, brief) = (heaps[79].to_string(), format!("{:.40}", heaps[79]));
    assert!(whole.contains("...") && whole.len() <= 500, "{whole}");
    assert!(brief.contains("...") && brief.len() <= 40, "{brief}");
    assert_eq!(format!("{:.6}", value("123456789")), "123...");
}
