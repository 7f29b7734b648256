//! The search by lattice, for large numbers (after Nguyen and Stern's hidden subset sums).
//!
//! Few amounts force short integer relations among the jars. A reduced basis of all relations either
//! shows that there are not enough of those, which is a lower bound, or starts with them; then the
//! moves are 0/1 vectors orthogonal to them.

mod bound;
pub(super) mod chance;
mod columns;
mod lll;
mod row;
mod weights;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use fearless_simd::Level;

use self::row::Row;
use super::Reason;
use super::bounds::{Bound, numbers};
use super::instance::Instance;
use super::plan::{MAX_AMOUNTS_TO_MATCH, Plan};
use super::referee::Referee;
use crate::Integer;

/// The most jars that one reduction takes.
pub(super) const MAX_JARS: usize = 192;
/// The relations among smaller numbers are short by chance.
pub(super) const MIN_BITS: usize = 15;

/// How many orders of the 0/1 vectors are tried, where there are more than independent ones.
const ORDERS_TRIED: usize = 24;

/// A guess at the work of [`search`] on this many jars.
pub(super) fn work(instance: &Instance, jars: usize) -> usize {
    let bits = instance.top().bit_len();
    (jars * jars * (bits + jars)).saturating_mul(30 + jars + bits / 8)
}

/// A generous bound on the bytes that [`search`] takes.
pub(super) fn memory(instance: &Instance, jars: usize) -> usize {
    jars * jars * (200 + instance.top().bit_len() / 4)
}

/// Works on the total and the largest targets, `size` numbers at most.
pub(super) fn search(instance: &Instance, size: usize, level: Level, referee: &impl Referee) {
    let spend = &|work| referee.spend(work);
    let skipped = (instance.targets.len() + instance.total.iter().len()).saturating_sub(size);
    let jars: Vec<UBig> = instance.targets[skipped..]
        .iter()
        .chain(&instance.total)
        .cloned()
        .collect();
    let signed = jars.iter().cloned().map(IBig::from).collect();
    let Some((relations, log_norms)) = orthogonal_basis(&[signed], level, spend) else {
        return;
    };
    if bound::hoped(&log_norms) > referee.bounds().start
        && let Some(moves) = bound::proved(&jars, &relations, spend)
    {
        let basis = relations
            .iter()
            .map(|relation| relation.iter().cloned().map(Integer).collect())
            .collect();
        referee.offer_bound(Bound {
            moves,
            reason: Reason::Lattice {
                jars: numbers(&jars),
                basis,
            },
        });
    }

    // A rank above the true one does too: it leans on fewer relations, which are likelier to be forced.
    let lower = referee.bounds().start;
    for rank in [0, 1, 2, 4].map(|more| lower + more) {
        if rank >= jars.len().min(referee.bounds().end) {
            return;
        }
        let forced = jars.len() - rank;
        if log_norms[..forced].iter().sum::<f64>() > bound::log_largest_kernel(jars.len(), rank) {
            continue;
        }
        let Some(plan) = plan_from(
            &relations[..forced],
            &jars,
            instance.total.is_some(),
            level,
            spend,
        ) else {
            continue;
        };
        let amounts: Vec<UBig> = plan.amounts().cloned().collect();
        if skipped == 0 {
            referee.offer_plan(plan);
        } else if amounts.len() <= MAX_AMOUNTS_TO_MATCH {
            referee.offer_amounts(&amounts);
        } else if let Some(plan) = match_by_relations(&amounts, &instance.targets, level, spend) {
            referee.offer_plan(plan);
        }
        return;
    }
}

/// Works out which of many long amounts make each target: that is their shortest relation with it.
fn match_by_relations(
    amounts: &[UBig],
    targets: &[UBig],
    level: Level,
    spend: &dyn Fn(usize) -> bool,
) -> Option<Plan> {
    let mut served = vec![Vec::new(); amounts.len()];
    for (index, target) in targets.iter().enumerate() {
        let numbers = amounts
            .iter()
            .chain([target])
            .cloned()
            .map(IBig::from)
            .collect();
        let shortest = orthogonal_basis(&[numbers], level, spend)?.0.swap_remove(0);
        let used = (0..amounts.len()).filter(|&amount| !shortest[amount].is_zero());
        if used.clone().map(|amount| &amounts[amount]).sum::<UBig>() != *target {
            return None;
        }
        used.for_each(|amount| served[amount].push(index));
    }
    let mut plan = Plan::default();
    for (amount, served) in amounts.iter().zip(served) {
        plan.push(amount.clone(), served);
    }
    Some(plan)
}

/// A reduced basis of the integer vectors orthogonal to independent `vectors`, with log2 of its
/// Gram–Schmidt norms.
fn orthogonal_basis(
    vectors: &[Vec<IBig>],
    level: Level,
    spend: &dyn Fn(usize) -> bool,
) -> Option<(Vec<Vec<IBig>>, Vec<f64>)> {
    let width = vectors[0].len();
    // Weighted by more than the kernel's determinant, any other vector is longer than its basis.
    let bits = |vector: &Vec<IBig>| vector.iter().map(IBig::bit_len).max().unwrap_or(0);
    let weight = if vectors.len() == 1 {
        bits(&vectors[0]) + 24
    } else {
        20
    };
    let row = |index: usize| {
        let unit = (0..width).map(|column| IBig::from(column == index));
        Row::new(
            unit.chain(vectors.iter().map(|vector| &vector[index] << weight))
                .collect(),
        )
    };
    let mut rows: Vec<Row> = (0..width).map(row).collect();
    let mut log_norms = lll::reduce(&mut rows, level, spend)?;
    log_norms.truncate(width - vectors.len());
    let unweighted = |row: &Row| {
        let mut entries = row.entries();
        entries
            .split_off(width)
            .iter()
            .all(IBig::is_zero)
            .then_some(entries)
    };
    Some((
        rows[..log_norms.len()]
            .iter()
            .map(unweighted)
            .collect::<Option<_>>()?,
        log_norms,
    ))
}

/// A plan for `jars` whose masks force `relations`. A total is the last of the jars.
fn plan_from(
    relations: &[Vec<IBig>],
    jars: &[UBig],
    has_total: bool,
    level: Level,
    spend: &dyn Fn(usize) -> bool,
) -> Option<Plan> {
    let (basis, _) = orthogonal_basis(relations, level, spend)?;
    let small = |entry: &IBig| i16::try_from(entry).ok().map(f64::from);
    let basis: Vec<Vec<f64>> = basis
        .iter()
        .map(|row| row.iter().map(small).collect())
        .collect::<Option<_>>()?;
    let mut columns = columns::binary_vectors(&basis, spend);
    columns.retain(|column| !has_total || column[jars.len() - 1]);
    // A column that is the sum of two others is needless, so the lightest come first.
    columns.sort_by_key(|column| column.iter().filter(|&&takes| takes).count());
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..if columns.len() > basis.len() {
        ORDERS_TRIED
    } else {
        1
    } {
        columns.truncate(3 * basis.len());
        spend(20 * jars.len() * columns.len() * basis.len()).then_some(())?;
        if let Some(plan) = plan_of(&columns, jars, has_total) {
            return Some(plan);
        }
        random.shuffle(&mut columns);
    }
    None
}

/// The plan that takes from the earliest independent `columns`, if their amounts come out whole.
fn plan_of(columns: &[Vec<bool>], jars: &[UBig], has_total: bool) -> Option<Plan> {
    let mut plan = Plan::default();
    for (amount, column) in weights::amounts_for(columns, jars)? {
        let targets = 0..jars.len() - usize::from(has_total);
        plan.push(amount, targets.filter(|&jar| columns[column][jar]));
    }
    Some(plan)
}
