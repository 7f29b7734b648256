//! A problem with a multiplicity or partitions, in the form that its methods take.

use dashu_int::UBig;

use crate::jars::Problem;

/// The most that an amount can go into one sum is the multiplicity k. With a total T, using each
/// amount the other k − c times turns a sum s into kT − s, so either of the two implies the other.
pub(crate) struct Question {
    /// Every number that the amounts must make, positive and ascending: the jars and the parts, and
    /// with a total also T, kT, and kT less each of those.
    pub(crate) sums: Vec<UBig>,
    pub(crate) total: Option<UBig>,
    pub(crate) partitions: Vec<Vec<UBig>>,
    pub(crate) multiplicity: u64,
}

impl Question {
    pub(crate) fn new(problem: &Problem) -> Self {
        let values =
            |numbers: &[crate::Number]| Vec::from_iter(numbers.iter().map(|it| it.0.clone()));
        let partitions = Vec::from_iter(problem.partitions().iter().map(|parts| values(parts)));
        let total = problem.total().map(|total| total.0.clone());
        let mut sums = values(problem.jars());
        sums.extend(partitions.iter().flatten().chain(&total).cloned());
        if let Some(most) = total.as_ref().map(|total| total * problem.multiplicity()) {
            let rests = Vec::from_iter(sums.iter().map(|sum| &most - sum));
            sums.extend(rests);
            sums.push(most);
        }
        sums.retain(|sum| !sum.is_zero());
        sums.sort_unstable();
        sums.dedup();
        Question {
            sums,
            total,
            partitions,
            multiplicity: problem.multiplicity(),
        }
    }

    /// The sums that imply the rest: with a total, the lesser of each pair s and kT − s.
    pub(crate) fn targets(&self) -> &[UBig] {
        match self.total {
            Some(_) => &self.sums[..self.sums.len() / 2],
            None => &self.sums,
        }
    }

    /// The largest of the sums, or zero if there are none.
    pub(crate) fn max_sum(&self) -> &UBig {
        static ZERO: UBig = UBig::ZERO;
        self.sums.last().unwrap_or(&ZERO)
    }
}
