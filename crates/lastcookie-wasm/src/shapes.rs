//! The JSON of what several views show.

use lastcookie::games::{Outcome, Status};
use lastcookie::play::{Reason, Strategy};
use serde_json::{Value, json};

pub(crate) fn status(status: Status) -> &'static str {
    match status {
        Status::Proved => "proved",
        Status::Observed => "observed",
        Status::Unknown => "unknown",
    }
}

pub(crate) fn reason(reason: &Reason) -> Value {
    let outcome = match reason.outcome {
        Outcome::Win => "win",
        Outcome::Lose => "lose",
        Outcome::Draw => "draw",
        _ => "unknown",
    };
    json!({ "label": reason.label, "outcome": outcome, "text": reason.text })
}

pub(crate) fn strategy(strategy: &Strategy) -> Value {
    json!({ "status": status(strategy.status), "pattern": strategy.pattern, "plan": strategy.plan })
}
