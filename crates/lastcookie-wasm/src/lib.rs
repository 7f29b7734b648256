//! What the page asks of the library: a question in, an answer out, both as JSON.
//!
//! Nothing is kept between questions, since the page cancels one by ending its worker.
//! `web/src/engine/protocol.ts` gives the shapes. Counts of tokens travel as decimal strings.

mod discover;
mod explore;
mod input;
mod jars;
mod play;
mod refusal;
mod shapes;

use std::time::Duration;

use lastcookie::{Budget, Progress};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Refusal;

/// What a phone can spare.
const MEMORY_BYTES: u64 = 256 << 20;

type Answer = Result<Value, Refusal>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, unit: &str);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Shelf(jars::Attempt),
    Fewest(jars::Attempt),
    JarHint(jars::Attempt),
    Match(play::Record),
    Judge(play::Proposal),
    Reply(play::Challenge),
    Review(play::Record),
    Explain(play::Record),
    Worksheet(discover::Heaps),
    Examples {},
    Table(explore::Study),
    Picture(explore::Study),
    Pattern(explore::Study),
}

/// Answers `question` in about `seconds` at most, as `{"answer": ...}` or `{"refusal": ...}`.
#[wasm_bindgen]
pub fn ask(question: &str, seconds: u32) -> String {
    let answer = serde_json::from_str(question)
        .map_err(Refusal::new)
        .and_then(|question| answer(question, &budget(Duration::from_secs(seconds.into()))));
    match answer {
        Ok(answer) => json!({ "answer": answer }),
        Err(refusal) => json!({ "refusal": refusal }),
    }
    .to_string()
}

fn answer(question: Question, budget: &Budget) -> Answer {
    match question {
        Question::Shelf(attempt) => attempt.shelf(),
        Question::Fewest(attempt) => attempt.fewest(budget),
        Question::JarHint(attempt) => attempt.hint(budget),
        Question::Match(record) => record.state(budget),
        Question::Judge(proposal) => proposal.judge(budget),
        Question::Reply(challenge) => challenge.reply(budget),
        Question::Review(record) => record.review(budget),
        Question::Explain(record) => record.explain(budget),
        Question::Worksheet(heaps) => heaps.worksheet(budget),
        Question::Examples {} => Ok(explore::examples()),
        Question::Table(study) => study.table(budget),
        Question::Picture(study) => study.picture(budget),
        Question::Pattern(study) => study.pattern(budget),
    }
}

fn budget(limit: Duration) -> Budget {
    // A budget gives each computation the whole limit. Once the question's time is up, this clock
    // races, so that every later computation for the same question stops at once too.
    let end = milliseconds() + limit.as_secs_f64() * 1e3;
    let clock = move || {
        let now = milliseconds();
        Duration::from_secs_f64((now + (now - end).max(0.0) * 1e4) / 1e3)
    };
    Budget::new()
        .with_memory(MEMORY_BYTES)
        .with_time_limit(limit, clock)
        .with_progress(|progress| match progress {
            Progress::Heaps { done, .. } => report_progress(done as f64, "heaps"),
            Progress::Positions { done, .. } => report_progress(done as f64, "positions"),
            _ => {}
        })
}

fn strings(numbers: impl IntoIterator<Item: ToString>) -> Vec<String> {
    numbers.into_iter().map(|each| each.to_string()).collect()
}
