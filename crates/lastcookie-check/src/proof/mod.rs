//! Re-checks a saved theorem of `lastcookie prove --json`, or a saved quotient, by the method that its proof names.

mod automata;
mod bands;
mod limits;
mod quotient;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use self::limits::Limits;
use crate::saved::Status;
use crate::{Fault, require};

/// A theorem that was proved again from its saved proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// The name that the line gives its game. It is only a label: `rules` says what was checked.
    pub game: String,
    /// True if the claim was proved, and false if its counterexample was confirmed.
    pub holds: bool,
    /// The method of the proof, such as `automata`.
    pub method: String,
    /// The rules of each game that was checked, as lines to read. Their wording may change.
    pub rules: Vec<String>,
    /// What was proved about those games, likewise.
    pub statement: Vec<String>,
}

/// The keys that every saved theorem has, whatever its method.
#[derive(Deserialize)]
struct Line<'a> {
    schema: Option<serde_json::Value>,
    error: Option<String>,
    game: Option<String>,
    holds: Option<bool>,
    status: Option<Status>,
    #[serde(borrow)]
    proof: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Heading {
    version: u32,
    method: String,
}

/// What a method confirmed, in the words of [`Theorem`].
struct Confirmed {
    rules: Vec<String>,
    statement: Vec<String>,
}

/// Whether a saved line is for [`check_proof`], and not for [`check`](crate::check). A file may mix
/// the two. This looks only at which fields the line has, and checks nothing.
///
/// ```
/// assert!(lastcookie_check::is_theorem(r#"{"game":"wythoff","proof":{}}"#));
/// assert!(!lastcookie_check::is_theorem(r#"{"jars":[1,2,3],"cm":2}"#));
/// ```
pub fn is_theorem(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        game: Option<IgnoredAny>,
        proof: Option<IgnoredAny>,
        jars: Option<IgnoredAny>,
    }
    read::<Keys>(json)
        .is_ok_and(|keys| keys.jars.is_none() && (keys.game.is_some() || keys.proof.is_some()))
}

/// Checks one saved theorem, given as the text of a JSON object.
///
/// It gives up with [`Fault::TooLarge`] if it would need more than about `memory` bytes, or once
/// `stop`, which it calls often, returns true.
///
/// It reads the rules and the claim from the formulas in the proof, and not from the text that the
/// user typed. The result shows them, so that a reader can see what was proved.
///
/// ```
/// // From `lastcookie quotient 'subtract(1,2)' --json`, without its grounds.
/// let saved = r#"{"schema":1,"game":"subtract(1,2)","order":6,"losing_elements":2,"period":3,
///     "preperiod":0,"checked_to":10,"presentation":"<a,b | a^2=1, b^3=b>","losing":["a","b^2"],
///     "status":"proved","pretending":["1","a","b","1","a","b","1","a","b","1","a"],
///     "proof":{"version":1,"method":"quotient","code":[[1,3],[2,3]],"unequal":false}}"#;
/// let theorem = lastcookie_check::check_proof(saved, 1 << 30, &|| false)?;
/// assert_eq!((theorem.holds, &*theorem.method), (true, "quotient"));
/// # Ok::<(), lastcookie_check::Fault>(())
/// ```
pub fn check_proof(json: &str, memory: u64, stop: &dyn Fn() -> bool) -> Result<Theorem, Fault> {
    let line: Line = read(json)?;
    let unreadable = |cause: &str| Err(Fault::Unreadable(cause.to_owned()));
    if line.schema.is_none_or(|schema| schema != 1) {
        return unreadable("not a saved theorem of schema 1, which this version reads");
    }
    if let Some(error) = line.error {
        return unreadable(&format!(
            "it holds no theorem, only the error: {error:.200}"
        ));
    }
    let Some(proof) = line.proof else {
        return unreadable(match line.status {
            Some(Status::Unknown) => "its status is unknown, so it has nothing to verify",
            _ => {
                "it has no `proof` to verify; only `prove --json` and `quotient --json` save one, and not in a sweep or for a claim that a table settled"
            }
        });
    };
    let Some(game) = line.game else {
        return unreadable("not a saved theorem: it has no `game`");
    };
    let Heading { version, method } = read(proof.get())?;
    // A quotient has no claim to hold or fail, and one that a limit cut short is still verified.
    let is_quotient = method == "quotient";
    require!(
        is_quotient || line.status == Some(Status::Proved),
        "it has a proof, but its `status` is not `proved`"
    );
    let Some(holds) = is_quotient.then_some(true).or(line.holds) else {
        let cause = "it has a proof, but `holds` is neither true nor false";
        return Err(Fault::False(cause.to_owned()));
    };
    let limits = Limits::new(memory, stop);
    limits.fit(json.len())?;
    let confirmed: Confirmed = match (version, method.as_str()) {
        (1, "automata") => automata::check(json, holds, &limits)?,
        (1, "closure") => bands::by_closure(json, holds, &limits)?,
        (1, "quotient") => quotient::check(json, &limits)?,
        (1, "counting") => bands::by_counting(json, holds)?,
        _ => {
            return unreadable(&format!(
                "this version knows no proof of version {version} by the method `{method:.40}`"
            ));
        }
    };
    Ok(Theorem {
        game,
        holds,
        method,
        rules: confirmed.rules,
        statement: confirmed.statement,
    })
}

/// Reads a JSON object. Serde's limit of 128 levels bounds the nesting of all that is read.
fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Fault> {
    // Serde would also fill a struct from a list.
    if !json.trim_start().starts_with('{') {
        let cause = "not a saved theorem, which is a JSON object as `prove --json` writes";
        return Err(Fault::Unreadable(cause.to_owned()));
    }
    serde_json::from_str(json).map_err(|error| {
        // Serde counts lines from the start of this one theorem, which would mislead in a file.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        Fault::Unreadable(format!("not a saved theorem: {cause:.200}"))
    })
}
