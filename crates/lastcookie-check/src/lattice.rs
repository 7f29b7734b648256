//! The lower bound that a basis of the integer relations among some jars proves.
//!
//! If k amounts make n jars through a 0/1 matrix of rank k, its kernel is a lattice of relations
//! of rank n - k, with squared determinant at most (k+1) ((k+1) n / 4k)^k. But every such lattice
//! has a squared determinant of at least the product of the n - k smallest squared Gram-Schmidt
//! norms of a basis of all the relations.
//!
//! With a multiplicity M the matrix has entries from 0 to M. That squared determinant is convex in
//! each entry, so it is greatest where all are 0 or M, and the bound grows by the factor M^2k.

use num_bigint::BigInt;
use num_integer::Integer as _;
use num_traits::{One, Pow, Zero};

use crate::saved::Integer;
use crate::{Fault, require};

const MAX_JARS: usize = 400;

/// The most that n^3 w^2 may be, where the Gram determinants have up to w 64-bit words.
const MAX_WORK: u128 = 300_000_000_000;

/// The least number of amounts that `basis` does not rule out for `jars`, which are positive.
pub(crate) fn bound(
    jars: &[BigInt],
    basis: &[Vec<Integer>],
    multiplicity: u64,
) -> Result<usize, Fault> {
    let n = jars.len();
    require!(
        basis.len() + 1 == n && basis.iter().all(|vector| vector.len() == n),
        "the basis must have one vector fewer than its {n} jars, each with an entry for every jar"
    );
    if n > MAX_JARS {
        return Err(Fault::TooLarge(format!(
            "a lattice may have {MAX_JARS} jars at most"
        )));
    }
    let values = |vector: &Vec<Integer>| vector.iter().map(|entry| entry.value()).collect();
    let basis: Vec<Vec<BigInt>> = basis.iter().map(values).collect();
    refuse_long_work(&basis)?;
    for (number, vector) in (1..).zip(&basis) {
        require!(
            dot(vector, jars).is_zero(),
            "basis vector {number} is no relation among the jars"
        );
    }
    let determinants = gram_determinants(&basis)?;
    let divisor = jars.iter().fold(BigInt::zero(), |gcd, jar| gcd.gcd(jar));
    require!(
        &determinants[n - 1] * &divisor * &divisor == dot(jars, jars),
        "the basis does not span all the relations among the jars"
    );
    Ok(least_possible_rank(&determinants, multiplicity))
}

fn refuse_long_work(basis: &[Vec<BigInt>]) -> Result<(), Fault> {
    // By Hadamard's inequality no Gram determinant exceeds the product of the squared lengths.
    let bits: u64 = basis.iter().map(|vector| dot(vector, vector).bits()).sum();
    let words = u128::from(bits.div_ceil(64));
    if (basis.len() as u128 + 1).pow(3) * words * words > MAX_WORK {
        return Err(Fault::TooLarge(format!(
            "the basis has too many long entries: n^3 w^2 may be {MAX_WORK} at most, for n jars and w words in its squared lengths"
        )));
    }
    Ok(())
}

fn dot(left: &[BigInt], right: &[BigInt]) -> BigInt {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// The Gram determinants of the first 0, 1, 2, ... vectors, by fraction-free Gram-Schmidt:
/// every division is exact.
fn gram_determinants(basis: &[Vec<BigInt>]) -> Result<Vec<BigInt>, Fault> {
    let mut determinants = vec![BigInt::one()];
    let mut rows: Vec<Vec<BigInt>> = Vec::new();
    for (i, vector) in basis.iter().enumerate() {
        let mut row: Vec<BigInt> = Vec::with_capacity(i + 1);
        for (j, other) in basis[..=i].iter().enumerate() {
            let other_row = rows.get(j).unwrap_or(&row);
            let mut entry = dot(vector, other);
            for k in 0..j {
                entry = (entry * &determinants[k + 1] - &row[k] * &other_row[k]) / &determinants[k];
            }
            row.push(entry);
        }
        require!(
            !row[i].is_zero(),
            "the vectors of the basis are not independent"
        );
        determinants.push(row[i].clone());
        rows.push(row);
    }
    Ok(determinants)
}

fn least_possible_rank(determinants: &[BigInt], multiplicity: u64) -> usize {
    let n = determinants.len();
    // Each squared norm is the fraction pair[1] / pair[0].
    let mut norms: Vec<&[BigInt]> = determinants.windows(2).collect();
    norms.sort_by(|a, b| (&a[1] * &b[0]).cmp(&(&b[1] * &a[0])));
    let (mut numerator, mut denominator) = (BigInt::one(), BigInt::one());
    let mut least = n;
    for (k, norm) in (1..n).rev().zip(norms) {
        numerator *= &norm[1];
        denominator *= &norm[0];
        let allowed = (BigInt::from((k + 1) * n) * multiplicity * multiplicity).pow(k) * (k + 1);
        if &numerator * BigInt::from(4 * k).pow(k) <= allowed * &denominator {
            least = k;
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    fn integers<const N: usize>(values: [i64; N]) -> Vec<BigInt> {
        values.map(BigInt::from).to_vec()
    }

    #[test]
    fn gram_determinants_match_those_worked_by_hand() {
        let basis = [[1, 1, 0, 0], [1, 0, 2, 0], [0, 3, 1, 1]].map(integers);
        assert_eq!(gram_determinants(&basis), Ok(integers([1, 2, 9, 58])));
    }

    #[test]
    fn a_rank_is_ruled_out_only_by_a_strictly_greater_product() {
        // With n = 2 and k = 1 the product may be 2: the relation (1, -1) of two equal jars.
        assert_eq!(least_possible_rank(&integers([1, 2]), 1), 1);
        assert_eq!(least_possible_rank(&integers([1, 3]), 1), 2);
        // With n = 3 and k = 2 the smallest norm may be 243/64, wherever it stands.
        assert_eq!(least_possible_rank(&integers([1, 64, 243]), 1), 2);
        assert_eq!(least_possible_rank(&integers([1, 64, 244]), 1), 3);
    }
}
