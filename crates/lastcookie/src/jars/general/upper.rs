//! Moves that work, built without a search, or from amounts that a search has found.
//!
//! With the multiplicity k, the powers of k + 1 make every jar, as its digits in that base. Moves
//! for the plain problem serve too: with a total T, a jar qT + r takes every amount q times, and
//! those that make r once more. Any moves can be fitted to a partition, by cutting an amount in two
//! wherever it straddles the end of a part.

use dashu_int::UBig;
use dashu_int::ops::{DivRem, Gcd};
use dashu_ratio::RBig;

use crate::jars::search::packing::{Step, pack};
use crate::jars::{Amount, Move, Problem};
use crate::{Limit, Number};

/// The partitions share this many tries at placing an amount. One that runs out has amounts cut.
const PACKING_STEPS: usize = 100_000;
/// Packing goes one call deeper for each amount, so it is tried for this many at most.
const MAX_PACKED: usize = 256;

/// The plain problem whose moves [`lifted`] takes. With the multiplicity 1 it is a relaxation: it
/// asks for each part as a jar, but lets parts share amounts.
pub(super) fn plain(problem: &Problem) -> Problem {
    let jars = problem
        .jars()
        .iter()
        .chain(problem.partitions().iter().flatten());
    problem.with_plain_jars(jars.map(|jar| in_totals(problem, jar).1))
}

/// How many totals `jar` holds, and what is left.
fn in_totals(problem: &Problem, jar: &Number) -> (u64, Number) {
    let Some(total) = problem.total() else {
        return (0, jar.clone());
    };
    let (times, rest) = (&jar.0).div_rem(&total.0);
    (
        times.try_into().expect("it is at most the multiplicity"),
        Number(rest),
    )
}

/// The moves for `problem` that follow from `moves` for its [`plain`] problem.
pub(super) fn lifted(problem: &Problem, plain: &Problem, moves: &[Move]) -> Vec<Move> {
    let origin = |jar| {
        let (times, rest) = in_totals(problem, jar);
        (times, plain.jars().binary_search(&rest).ok())
    };
    let origins: Vec<(u64, Option<usize>)> = problem.jars().iter().map(origin).collect();
    let lift = |step: &Move| {
        let takes = |rest: Option<usize>| rest.is_some_and(|rest| step.jars.contains(rest));
        let times = origins
            .iter()
            .map(|&(times, rest)| times + u64::from(takes(rest)));
        Move::with_times(step.amount.clone(), times)
    };
    fitted(problem, moves.iter().map(lift).collect())
}

/// The moves that take the digits of the jars in base k + 1, if there are fewer than `known`. They
/// are counted in the common factor of the jars. With a total, a last move takes the rest of it.
pub(super) fn digits(problem: &Problem, known: usize) -> Option<Vec<Move>> {
    let (multiplicity, largest) = (problem.multiplicity(), &problem.jars().last()?.0);
    let mut power = (problem.jars().iter()).fold(largest.clone(), |unit, jar| unit.gcd(&jar.0));
    if let Some(total) = problem.total().filter(|total| total.0 < *largest) {
        power = power.gcd(&total.0);
    }
    let (mut amounts, mut spent) = (Vec::new(), UBig::ZERO);
    while &spent * multiplicity < *largest
        && problem
            .total()
            .is_none_or(|total| &spent + &power <= total.0)
    {
        (amounts.len() < known).then_some(())?;
        spent += &power;
        amounts.push(power.clone());
        power *= multiplicity + 1;
    }
    // The rest of the total goes into the jars only if the powers cannot make them alone.
    let is_rest_needed = &spent * multiplicity < *largest;
    let rest = problem
        .total()
        .map(|total| &total.0 - spent)
        .filter(|rest| !rest.is_zero());
    let rest = rest.map(|rest| (rest, if is_rest_needed { multiplicity } else { 0 }));
    let mut left = Vec::from_iter(problem.jars().iter().map(|jar| jar.0.clone()));
    let powers = amounts.into_iter().rev().map(|power| (power, multiplicity));
    let take = |(amount, most): (UBig, u64)| {
        let times = left.iter_mut().map(|jar| {
            let times = u64::try_from(&*jar / &amount).map_or(most, |times| times.min(most));
            *jar -= &amount * times;
            times
        });
        Move::with_times(Number(amount.clone()).into(), times)
    };
    let moves = rest.into_iter().chain(powers).map(take).collect();
    // A rest that is no multiple of the unit may spoil the digits.
    left.iter()
        .all(UBig::is_zero)
        .then(|| fitted(problem, moves))
}

/// `moves`, each with its part in every partition. Some may have been cut in two for that.
fn fitted(problem: &Problem, mut moves: Vec<Move>) -> Vec<Move> {
    moves.retain(|step| problem.total().is_some() || !step.jars.is_empty());
    for parts in problem.partitions() {
        moves.sort_by(|a, b| b.amount.cmp(&a.amount));
        let amounts = Vec::from_iter(moves.iter().map(|step| step.amount.0.clone()));
        let rooms = Vec::from_iter(parts.iter().map(|part| RBig::from(part.0.clone())));
        let is_tried = moves.len() <= MAX_PACKED;
        let mut steps = 0..usize::from(is_tried) * PACKING_STEPS / problem.partitions().len();
        let step = &mut || steps.next().map(drop).ok_or(Limit::Size);
        match pack(&amounts, &mut rooms.clone(), step) {
            Ok(Some(places)) => {
                (moves.iter_mut().zip(places)).for_each(|(step, at)| step.parts.push(at))
            }
            _ => moves = cut_to_fit(moves, rooms),
        }
    }
    moves
}

/// Fills each part in turn with the largest of the descending `moves` that fit, and then with a
/// piece of the smallest that is left.
fn cut_to_fit(mut moves: Vec<Move>, rooms: Vec<RBig>) -> Vec<Move> {
    let mut placed = Vec::new();
    for (part, mut room) in rooms.into_iter().enumerate() {
        let first = placed.len();
        placed.extend(moves.extract_if(.., |step| {
            let fits = step.amount.0 <= room;
            if fits {
                room -= &step.amount.0;
            }
            fits
        }));
        if let Some(last) = moves.last_mut().filter(|_| !room.is_zero()) {
            last.amount.0 -= &room;
            placed.push(Move {
                amount: Amount(room),
                ..last.clone()
            });
        }
        placed[first..]
            .iter_mut()
            .for_each(|step| step.parts.push(part));
    }
    placed
}

/// The parts of the longest partition as the amounts, if it is soon seen that they work.
pub(super) fn parts(problem: &Problem) -> Option<Vec<Move>> {
    let longest = problem
        .partitions()
        .iter()
        .max_by_key(|parts| parts.len())?;
    let (amounts, mut steps) = (longest.iter().map(|part| part.0.clone()), 0..PACKING_STEPS);
    let step = &mut || steps.next().map(drop).ok_or(Limit::Size);
    (longest.len() <= MAX_PACKED)
        .then(|| from_amounts(problem, amounts.collect(), &UBig::ONE, step).ok())?
}

/// The moves with the amounts `numerators / denominator`. It fails unless those work.
pub(super) fn from_amounts(
    problem: &Problem,
    mut numerators: Vec<UBig>,
    denominator: &UBig,
    step: Step,
) -> Result<Vec<Move>, Limit> {
    numerators.retain(|amount| !amount.is_zero());
    numerators.sort_unstable_by(|a, b| b.cmp(a));
    let multiplicity = problem.multiplicity();
    let most = numerators.iter().sum::<UBig>() * multiplicity;
    let mut counts = Vec::new();
    for jar in problem.jars() {
        let found = times_in(
            &(&jar.0 * denominator),
            &numerators,
            &most,
            multiplicity,
            step,
        )?;
        counts.push(found.ok_or(Limit::Size)?);
    }
    let take = |(index, amount): (usize, &UBig)| {
        let times = counts.iter().map(|times| times[index]);
        Move::with_times(Amount::new(amount.clone(), denominator), times)
    };
    let mut moves = Vec::from_iter(numerators.iter().enumerate().map(take));
    let amounts = Vec::from_iter(moves.iter().map(|it| it.amount.0.clone()));
    for parts in problem.partitions() {
        let mut rooms = Vec::from_iter(parts.iter().map(|part| RBig::from(part.0.clone())));
        let places = pack(&amounts, &mut rooms, step)?.ok_or(Limit::Size)?;
        (moves.iter_mut().zip(places)).for_each(|(it, at)| it.parts.push(at));
    }
    moves.retain(|it| problem.total().is_some() || !it.jars.is_empty());
    Ok(moves)
}

/// How often each of the descending `amounts` goes into `jar`, if they make it. Together they can
/// make `most`.
fn times_in(
    jar: &UBig,
    amounts: &[UBig],
    most: &UBig,
    multiplicity: u64,
    step: Step,
) -> Result<Option<Vec<u64>>, Limit> {
    let Some((amount, smaller)) = amounts.split_first() else {
        return Ok(jar.is_zero().then(Vec::new));
    };
    let most = most - amount * multiplicity;
    let greatest =
        u64::try_from(jar / amount).map_or(multiplicity, |times| times.min(multiplicity));
    for times in (0..=greatest).rev() {
        step()?;
        let rest = jar - amount * times;
        if rest > most {
            break;
        } else if let Some(others) = times_in(&rest, smaller, &most, multiplicity, step)? {
            return Ok(Some([vec![times], others].concat()));
        }
    }
    Ok(None)
}
