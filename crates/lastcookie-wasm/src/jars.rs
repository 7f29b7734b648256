//! Empty the jars: a pupil's moves, the fewest there can be, and hints on the way.

use lastcookie::Budget;
use lastcookie::jars::{Problem, Reason, Solution, solve};
use serde::Deserialize;
use serde_json::json;

use crate::refusal::Refusal;
use crate::{Answer, input, strings};

const MAX_JARS: usize = 32;

/// The jars as typed, and the moves so far.
#[derive(Deserialize)]
pub(crate) struct Attempt {
    jars: String,
    takes: Vec<Take>,
}

/// One amount, from the jars at these places on the shelf.
#[derive(Deserialize)]
pub(crate) struct Take {
    amount: String,
    pub(crate) from: Vec<usize>,
}

impl Take {
    pub(crate) fn leaves(&self, jars: &[u64]) -> Result<Vec<u64>, Refusal> {
        if self.from.is_empty() {
            return Err(Refusal::new("first choose a jar to take from"));
        }
        let amount = match self.amount.trim() {
            "" => 0,
            text => input::number("amount", text)?,
        };
        if amount == 0 {
            return Err(Refusal::new("a move must take at least 1"));
        }
        let left = jars.iter().enumerate().map(|(place, &jar)| {
            let taken = if self.from.contains(&place) {
                amount
            } else {
                0
            };
            let too_few = || format!("you cannot take {amount} from a jar with {jar}");
            jar.checked_sub(taken)
                .ok_or_else(|| Refusal::new(too_few()))
        });
        left.collect()
    }
}

impl Attempt {
    fn start(&self) -> Result<Vec<u64>, Refusal> {
        let jars = input::numbers("jars", &self.jars, MAX_JARS)?;
        match is_empty(&jars) {
            true => Err(Refusal::of("jars", "put some cookies in, such as 3, 5, 8")),
            false => Ok(jars),
        }
    }

    /// The jars at the start, and after each move.
    pub(crate) fn shelf(&self) -> Answer {
        let start = self.start()?;
        let (steps, now) = replay(&start, &self.takes)?;
        Ok(json!({ "start": strings(start), "steps": steps, "isEmpty": is_empty(&now) }))
    }

    /// The best way from the start, and why there is none shorter.
    pub(crate) fn fewest(&self, budget: &Budget) -> Answer {
        let start = self.start()?;
        let (solution, takes) = best_way(&start, budget)?;
        Ok(json!({
            "lower": solution.lower(),
            "upper": solution.upper(),
            "steps": replay(&start, &takes)?.0,
            "why": why_no_fewer(&solution),
        }))
    }

    /// The best way on from where the pupil stands: how long it is, and its first move.
    pub(crate) fn hint(&self, budget: &Budget) -> Answer {
        let (_, now) = replay(&self.start()?, &self.takes)?;
        let (solution, takes) = best_way(&now, budget)?;
        let first = replay(&now, &takes)?.0.into_iter().next();
        Ok(json!({ "lower": solution.lower(), "upper": solution.upper(), "step": first }))
    }
}

fn is_empty(jars: &[u64]) -> bool {
    jars.iter().all(|&jar| jar == 0)
}

/// Each move with its words and what it leaves, and then the jars at the end.
fn replay(start: &[u64], takes: &[Take]) -> Result<(Vec<serde_json::Value>, Vec<u64>), Refusal> {
    let (mut jars, mut steps) = (start.to_vec(), Vec::new());
    for take in takes {
        let left = take.leaves(&jars)?;
        let changed: Vec<_> = (jars.iter().zip(&left)).filter(|(a, b)| a != b).collect();
        let amount = changed.first().map_or(0, |&(before, after)| before - after);
        let sizes = strings(changed.iter().map(|(before, _)| before));
        let words = match sizes.split_last() {
            Some((last, others @ [_, ..])) => format!("jars with {} and {last}", others.join(", ")),
            _ => format!("jar with {}", sizes.concat()),
        };
        steps.push(json!({
            "amount": amount.to_string(),
            "from": take.from,
            "words": format!("Take {amount} from the {words}"),
            "after": strings(&left),
        }));
        jars = left;
    }
    Ok((steps, jars))
}

/// The solver sees a set, so equal jars on the shelf all get the moves of their size.
fn best_way(jars: &[u64], budget: &Budget) -> Result<(Solution, Vec<Take>), Refusal> {
    let problem = Problem::new(jars.iter().copied()).map_err(Refusal::new)?;
    let solution = solve(&problem, budget);
    let takes = solution.moves().iter().map(|step| {
        let serves = |size| (step.jar_indices()).any(|jar| problem.jars()[jar].to_u64() == size);
        Take {
            amount: step.amount().to_string(),
            from: (0..jars.len())
                .filter(|&at| serves(Some(jars[at])))
                .collect(),
        }
    });
    let takes = takes.collect();
    Ok((solution, takes))
}

/// The reason for the lower bound, for a reader who has only played.
fn why_no_fewer(solution: &Solution) -> String {
    let fewer = solution.lower().saturating_sub(1);
    match solution.reason() {
        _ if fewer == 0 => "It takes a move to take anything.".to_owned(),
        _ if fewer == 1 => "One move can only empty jars of one size.".to_owned(),
        Reason::Counting { sums, .. } => format!(
            "Each jar is emptied by its own choice among the moves. With {fewer} moves there are \
             only {} choices, and these jars come in {sums} different sizes.",
            (1u64 << fewer) - 1
        ),
        Reason::Growth { base, chain, .. } if base.is_empty() => format!(
            "Look at the jars with {}. Each holds more than those before it together, so each \
             needs a move that none of those uses.",
            strings(chain).join(", ")
        ),
        Reason::Growth {
            base,
            base_lower,
            chain,
            ..
        } => format!(
            "The jars with {} need {base_lower} moves by themselves. Now bring in {}. A jar that \
             holds more than all those before it together needs one more move.",
            strings(base).join(", "),
            strings(chain).join(", then ")
        ),
        Reason::Lattice { .. } => format!(
            "If {fewer} moves were enough, the sizes of the jars would fit many simple equations. \
             The computer proved that they do not."
        ),
        _ => format!("The computer ruled out every way of doing it in {fewer} moves."),
    }
}
