//! `lastcookie eval --explain`.

use std::time::{Duration, Instant};

use lastcookie::games::{Evaluation, Position};
use lastcookie::{Budget, play};
use lastcookie_io::{Format, games as io};

use super::run::{self, Run};
use crate::arguments::Common;
use crate::diagnostics::{Failure, Status};
use crate::resources::{self, DEFAULT_TIME_LIMIT};

/// The small positions of an argument get this long, even once the time is up.
const GRACE: Duration = Duration::from_millis(200);

/// Text is the argument alone, so that the answer does not come first. JSON adds it to what `evaluate` finds.
pub fn run(
    position: &Position,
    has_remoteness: bool,
    evaluate: impl Fn(&Budget) -> Evaluation,
    common: &Common,
) -> Result<Status, Failure> {
    super::text_or_json(common, "--explain")?;
    let (mut run, budget) = Run::start(common, Some(DEFAULT_TIME_LIMIT))?;
    let started = Instant::now();
    let evaluation = (has_remoteness || common.format() == Format::Json).then(|| evaluate(&budget));
    let limit = common.resources().time_limit(Some(DEFAULT_TIME_LIMIT));
    let left = limit.map(|limit| limit.saturating_sub(started.elapsed()).max(GRACE));
    let found = play::explain(position, &resources::limited(budget, left));
    let known = evaluation
        .as_ref()
        .map_or(&found.known, |evaluation| &evaluation.known);
    run::no_fault(known)?;
    run.write(|out, format| match (&evaluation, format) {
        (Some(evaluation), Format::Json) => {
            io::write_explained_json(out, position, evaluation, &found)
        }
        _ => {
            io::write_explanation(out, position, &found)?;
            let length = evaluation
                .as_ref()
                .and_then(|evaluation| evaluation.remoteness);
            length.map_or(Ok(()), |moves| {
                io::write_sentences(out, &format!("Moves in best play: {moves}."))
            })
        }
    })?;
    run.finish(known)
}
