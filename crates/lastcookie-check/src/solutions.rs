//! Checks each multiset that `solve --all` listed, and what the answer says of the list. That there are
//! no others rests on its search.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::saved::{Amount, Answer};
use crate::units::Units;
use crate::{Fault, require};

/// The most choices of an amount that are tried for one answer.
const MAX_STEPS: u64 = 200_000_000;
/// The search for a jar's amounts goes as deep as there are moves.
const MAX_MOVES: usize = 64;

pub(crate) fn check(answer: &Answer) -> Result<(), Fault> {
    let solutions = answer.solutions.as_deref().unwrap_or_default();
    if answer.solutions.is_some() && (answer.multiplicity() > 1 || !answer.partitions().is_empty())
    {
        let cause =
            "not a saved answer: no solutions are listed with a multiplicity or a partition";
        return Err(Fault::Unreadable(cause.to_owned()));
    }
    let (mut seen, mut steps_left) = (HashSet::new(), MAX_STEPS);
    let mut played: Vec<Amount> = answer.moves.iter().map(|step| step.amount).collect();
    played.sort_unstable();
    for (number, saved) in (1..).zip(solutions) {
        require!(
            Some(saved.len()) == answer.cm,
            "solution {number} has {} amounts, which is not `cm`",
            saved.len()
        );
        let units = Units::of(answer, saved.iter())?;
        let mut amounts: Vec<BigInt> = saved.iter().map(|&amount| units.amount(amount)).collect();
        amounts.sort_unstable();
        require!(
            amounts.iter().all(BigInt::is_positive),
            "solution {number} has an amount that is not positive"
        );
        let sum: BigInt = amounts.iter().sum();
        require!(
            answer.total.is_none_or(|total| units.amount(total) == sum),
            "solution {number} does not add up to the total"
        );
        let mut spelling = saved.clone();
        spelling.sort_unstable();
        for &jar in answer.jars.iter().filter(|_| spelling != played) {
            require!(
                makes(&amounts, &sum, &units.amount(jar), &mut steps_left)?,
                "solution {number} does not make the jar {jar}"
            );
        }
        require!(seen.insert(spelling), "solution {number} is listed twice");
    }
    if answer.solutions_complete == Some(true) {
        require!(
            answer.cm.is_some(),
            "the list of solutions is called complete, but `cm` is not known"
        );
        require!(
            answer.solutions_stopped.is_none(),
            "the list of solutions is called complete, and also stopped"
        );
        require!(
            seen.contains(&played),
            "the list of solutions is called complete, but lacks the amounts of the moves"
        );
    }
    Ok(())
}

/// Whether some of the ascending `amounts`, whose sum is `sum`, add up to `jar`. It fails once it
/// has used up the `steps` that are left.
pub(crate) fn makes(
    amounts: &[BigInt],
    sum: &BigInt,
    jar: &BigInt,
    steps: &mut u64,
) -> Result<bool, Fault> {
    *steps = steps.saturating_sub(1 + sum.bits() / 1024);
    if *steps == 0 || amounts.len() > MAX_MOVES {
        return Err(Fault::TooLarge(format!(
            "its solutions would take too long to check: the limits are {MAX_MOVES} amounts in each, and {MAX_STEPS} steps"
        )));
    }
    match amounts.split_last() {
        Some((largest, rest)) if jar.is_positive() && jar < sum => {
            let sum = sum - largest;
            Ok(
                jar >= largest && makes(rest, &sum, &(jar - largest), steps)?
                    || makes(rest, &sum, jar, steps)?,
            )
        }
        _ => Ok(jar.is_zero() || jar == sum),
    }
}
