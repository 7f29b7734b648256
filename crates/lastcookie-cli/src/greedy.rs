//! `lastcookie greedy`.

use lastcookie::Budget;
use lastcookie::jars::Problem;
use lastcookie_front::sets::greedy;

use crate::arguments::{Common, SetInput};
use crate::diagnostics::{Failure, Status};
use crate::sets::{Question, answer_each};

pub const EXAMPLES: &str = "\
Examples:
  lastcookie greedy 15 13 12 4 2 1
  lastcookie greedy 'fibonacci(12)' --json
  lastcookie greedy --file sets.csv --format markdown

The rules are empty-most-jars, take-most-cookies and binary. They know no total, and leave it out.
The search for the optimum has 3s, or what the rules leave of --time-limit.";

pub fn run(input: &SetInput, common: &Common) -> Result<Status, Failure> {
    common.refuse_bfile("greedy")?;
    let resources = common.resources();
    let work = move |problem: &Problem, budget: &Budget| greedy(problem, &resources, budget);
    let question = Question::about_jars("greedy", input, common);
    answer_each(question, work, |writer, out, set, found| {
        writer.greedy(out, set, &found)?;
        // The optimum is shown where it is known; the question was what the rules do.
        let stopped = found.plays().iter().any(|play| play.moves().is_err());
        Ok(Status::of_work(stopped))
    })
}
