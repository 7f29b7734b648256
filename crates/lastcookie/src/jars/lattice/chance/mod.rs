//! Saves moves by the short relations that a set has by chance.
//!
//! If every move takes from jars whose 0/1 vector is orthogonal to r relations, then n jars take at
//! most n − r moves. Short relations leave many such vectors, and a linear program says whether
//! positive amounts of them make the jars. An attempt adds one short relation after another while they
//! do. This gives upper bounds alone, and each is confirmed in exact integers.

mod draws;
mod pool;
mod simplex;

use std::ops::Add;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use fastrand::Rng;
use fearless_simd::Level;

use self::draws::Draws;
use self::pool::{Pool, Relation};
use self::simplex::Simplex;
use super::{orthogonal_basis, plan_of};
use crate::jars::instance::Instance;
use crate::jars::referee::Referee;

/// The most numbers, a total included: a set of them is one word.
pub(in crate::jars) const MAX_JARS: usize = 64;
/// Longer numbers have no relations that are short by chance.
pub(in crate::jars) const MAX_BITS: usize = 200;

/// Without a total, the amounts are taken to add up to this many times the largest jar.
const LIKELY_TOTAL: f64 = 1.15;

/// A guess at the work of [`search`].
pub(in crate::jars) fn work(jars: usize, attempts: usize) -> f64 {
    let square = jars.pow(2) as f64;
    square * (4_000.0 + square * 15.0 * attempts as f64)
}

/// A generous bound on the bytes that [`search`] takes.
pub(in crate::jars) fn memory(jars: usize) -> usize {
    (2 << 20) + 6_000 * jars * jars
}

/// Whether fewer than `upper` moves are in reach. It takes a relation for each move saved, and the
/// short ones run out at about half the jars.
pub(in crate::jars) fn may_save(jars: usize, upper: usize) -> bool {
    jars + 2 <= 2 * upper
}

/// Makes so many attempts, or ends early with nothing once no more can help.
pub(in crate::jars) fn search(
    instance: &Instance,
    attempts: usize,
    level: Level,
    referee: &impl Referee,
) -> Option<()> {
    let spend = &|work| referee.spend(work);
    let has_total = instance.total.is_some();
    let jars: Vec<UBig> = (instance.targets.iter().chain(&instance.total).cloned()).collect();
    let shift = instance.top().bit_len().saturating_sub(53);
    let size = |jar: &UBig| (jar >> shift).to_f64().value();
    let whole = size(instance.top()) * if has_total { 1.0 } else { LIKELY_TOTAL };
    // The share of the amounts that each jar takes.
    let shares: Vec<f64> = jars.iter().map(|jar| size(jar) / whole).collect();

    let mut random = Rng::with_seed(attempts as u64);
    let signed = jars.iter().cloned().map(IBig::from).collect();
    let (relations, _) = orthogonal_basis(&[signed], level, spend)?;
    let short = |entry: &IBig| i8::try_from(entry).ok().map(i16::from);
    let shorts = |relation: &Vec<IBig>| relation.iter().map(short).collect();
    let basis = relations.iter().map(shorts).collect::<Option<_>>()?;
    let mut pool = Pool::new(basis, &mut random);
    let mut draws = Draws::new(&shares, has_total, attempts, &mut random);
    let mut simplex = Simplex::new(&jars, &shares);
    for _ in 0..attempts {
        let bounds = referee.bounds();
        let is_open = bounds.start < bounds.end.min(jars.len()) && may_save(jars.len(), bounds.end);
        (is_open && spend(0)).then_some(())?;
        pool.reopen(&mut random);
        let mut chosen = Vec::new();
        while jars.len() - chosen.len() > referee.bounds().start.max(1) {
            let moves = jars.len() - chosen.len() - 1;
            spend(std::mem::take(&mut pool.work)).then_some(())?;
            let suits = |relation: &Relation, random: &mut Rng| {
                let columns = draws.orthogonal_to(chosen.iter().chain([relation]), moves, random);
                let suits = simplex.make_positive(columns, moves).is_some();
                spend(std::mem::take(&mut draws.work) + std::mem::take(&mut simplex.work))
                    .then_some(suits)
            };
            let Some(relation) = pool.choose(&mut random, suits) else {
                break;
            };
            chosen.push(relation);
            let takes = |&column: &u64| (0..jars.len()).map(|jar| column >> jar & 1 == 1).collect();
            if moves < referee.bounds().end
                && let Some(basis) = simplex.whole_basis(&draws.found, moves, &mut random)
                && let Some(plan) = plan_of(
                    &basis.iter().map(takes).collect::<Vec<_>>(),
                    &jars,
                    has_total,
                )
            {
                referee.offer_plan(plan);
            }
        }
    }
    Some(())
}

/// For each eight of `numbers`, the sum of each subset.
fn byte_sums<T: Copy + Default + Add<Output = T>>(numbers: &[T]) -> Vec<[T; 256]> {
    let table = |eight: &[T]| {
        let mut sums = [T::default(); 256];
        for (bit, &number) in eight.iter().enumerate() {
            let (without, with) = sums.split_at_mut(1 << bit);
            (with.iter_mut().zip(without)).for_each(|(sum, base)| *sum = *base + number);
        }
        sums
    };
    numbers.chunks(8).map(table).collect()
}

#[inline]
fn bytes_sum<T: Copy + Default + Add<Output = T>>(tables: &[[T; 256]], set: u64) -> T {
    let bytes = tables.iter().zip(set.to_le_bytes());
    bytes.fold(T::default(), |sum, (sums, byte)| {
        sum + sums[usize::from(byte)]
    })
}
