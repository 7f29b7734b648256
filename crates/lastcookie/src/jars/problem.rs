//! The question: a set of jars, and perhaps a total, a multiplicity and partitions.

use dashu_int::ops::Gcd;

use super::{Amount, ProblemError};
use crate::Number;
use crate::limits::{
    MAX_DENOMINATOR_DIGITS, MAX_DIGITS, MAX_GENERAL_DIGITS, MAX_JARS, MAX_MULTIPLICITY,
    MAX_PARTITION_PARTS, MAX_SET_DIGITS, MAX_TOTAL_DIGITS,
};

/// A set of jars to empty.
///
/// ```
/// use lastcookie::jars::Problem;
///
/// let problem = Problem::new([7u32, 0, 4, 7])?.with_total(12u32)?;
/// assert_eq!(problem.jars(), [4u32.into(), 7u32.into()]);
/// # Ok::<(), lastcookie::jars::ProblemError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    jars: Vec<Number>,
    total: Option<Number>,
    amounts: Option<Amounts>,
    multiplicity: u64,
    partitions: Vec<Vec<Number>>,
    denominator: Number,
}

/// The numbers that a move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Amounts {
    /// Positive whole numbers, as in the Cookie Monster problem.
    Integer,
    /// Positive fractions, which can save a move.
    Rational,
}

impl Problem {
    /// The set of these jars. Repeated jars count once and empty jars not at all.
    pub fn new(jars: impl IntoIterator<Item = impl Into<Number>>) -> Result<Self, ProblemError> {
        let mut kept = Vec::new();
        let mut digits = 0;
        for (index, jar) in jars.into_iter().enumerate() {
            let jar = jar.into();
            digits += checked_digits(&jar)?;
            if index == MAX_JARS {
                return Err(ProblemError::TooManyJars);
            }
            if digits > MAX_SET_DIGITS {
                return Err(ProblemError::SetTooLong);
            }
            if !jar.0.is_zero() {
                kept.push(jar);
            }
        }
        kept.sort_unstable();
        kept.dedup();
        Ok(Problem {
            jars: kept,
            total: None,
            amounts: None,
            multiplicity: 1,
            partitions: Vec::new(),
            denominator: 1u8.into(),
        })
    }

    /// The set of these fractions, whose amounts may be fractions too.
    ///
    /// ```
    /// use lastcookie::expr::parse_rational_set;
    /// use lastcookie::jars::{Problem, solve};
    ///
    /// let problem = Problem::rational(parse_rational_set("1.5 2 3.5")?)?;
    /// assert_eq!(format!("{:?} / {}", problem.jars(), problem.denominator()), "[3, 4, 7] / 2");
    /// let solution = solve(&problem, &lastcookie::Budget::new());
    /// assert!(solution.moves().iter().map(|step| step.amount().to_string()).eq(["2", "3/2"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rational(jars: impl IntoIterator<Item = Amount>) -> Result<Self, ProblemError> {
        let (mut kept, mut digits) = (Vec::new(), 0);
        let mut problem = Problem::new(None::<Number>)?.with_amounts(Amounts::Rational);
        for jar in jars {
            digits += checked_digits(&jar.numerator())?;
            if kept.len() == MAX_JARS {
                return Err(ProblemError::TooManyJars);
            } else if digits > MAX_SET_DIGITS {
                return Err(ProblemError::SetTooLong);
            }
            problem.admit(&jar)?;
            kept.push(jar);
        }
        let jars = Problem::new(kept.iter().map(|jar| problem.numerator(jar)))?.jars;
        Ok(Problem { jars, ..problem })
    }

    /// Requires the amounts to add up to exactly `total`. An amount may then serve no jar.
    pub fn with_total(mut self, total: impl Into<Number>) -> Result<Self, ProblemError> {
        self.total = Some(Number(total.into().0 * &self.denominator.0));
        self.checked()
    }

    /// Requires the amounts to add up to a `total` that may be a fraction. If it is one, they may be too.
    pub fn with_rational_total(mut self, total: Amount) -> Result<Self, ProblemError> {
        self.admit(&total)?;
        self.total = Some(self.numerator(&total));
        self.checked()
    }

    /// Lets an amount go into one jar up to this many times. A total still counts it once, so a jar
    /// may hold that many totals: give the multiplicity first.
    ///
    /// ```
    /// use lastcookie::jars::{Problem, solve};
    ///
    /// let problem = Problem::new([17u32, 20, 40, 60])?.with_multiplicity(3)?.with_total(37u32)?;
    /// let solution = solve(&problem, &lastcookie::Budget::new());
    /// assert!(solution.moves().iter().map(|step| step.amount().to_string()).eq(["20", "17"]));
    /// assert_eq!(Vec::from_iter(solution.moves()[0].jar_counts()), [(1, 1), (2, 2), (3, 3)]);
    /// # Ok::<(), lastcookie::jars::ProblemError>(())
    /// ```
    pub fn with_multiplicity(mut self, multiplicity: u64) -> Result<Self, ProblemError> {
        match multiplicity {
            0 => return Err(ProblemError::NoMultiplicity),
            1..=MAX_MULTIPLICITY => self.multiplicity = multiplicity,
            _ => return Err(ProblemError::multiplicity_too_large()),
        }
        self.checked()
    }

    /// Requires the amounts to fall into groups with these sums, each amount into one group. It
    /// adds to any earlier partitions. Parts of 0 are dropped. The parts must add up to the total,
    /// and set it if there is none yet.
    ///
    /// ```
    /// use lastcookie::jars::{Problem, solve};
    /// use lastcookie::{Budget, Number};
    ///
    /// let problem = Problem::new([2u32, 4, 6, 7, 9])?.with_partition([6u32, 4, 3].map(Number::from))?;
    /// assert_eq!(solve(&problem, &Budget::new()).cm(), Some(4));
    /// # Ok::<(), lastcookie::jars::ProblemError>(())
    /// ```
    pub fn with_partition(
        mut self,
        parts: impl IntoIterator<Item = impl Into<Amount>>,
    ) -> Result<Self, ProblemError> {
        let parts = parts
            .into_iter()
            .map(Into::into)
            .filter(|part: &Amount| !part.0.is_zero());
        let parts = Vec::from_iter(parts.take(MAX_PARTITION_PARTS + 1));
        if self.partitions.iter().map(Vec::len).sum::<usize>() + parts.len() > MAX_PARTITION_PARTS {
            return Err(ProblemError::too_many_parts());
        }
        parts.iter().try_for_each(|part| self.admit(part))?;
        let parts = Vec::from_iter(parts.iter().map(|part| self.numerator(part)));
        self.total.get_or_insert_with(|| sum(&parts));
        self.partitions.push(parts);
        self = self.checked()?;
        // Only a total of 0 has a partition with no parts, and that asks nothing.
        self.partitions.retain(|parts| !parts.is_empty());
        Ok(self)
    }

    /// Makes the denominator a multiple of that of `number`.
    fn admit(&mut self, number: &Amount) -> Result<(), ProblemError> {
        let below = number.0.denominator();
        if (&self.denominator.0 % below).is_zero() {
            return Ok(());
        }
        let factor = below / below.gcd(&self.denominator.0);
        self.denominator.0 *= &factor;
        if self.denominator.digits() > MAX_DENOMINATOR_DIGITS {
            return Err(ProblemError::denominator_too_long());
        }
        self.jars = Problem::new(self.jars.iter().map(|jar| Number(&jar.0 * &factor)))?.jars;
        let others = self
            .total
            .iter_mut()
            .chain(self.partitions.iter_mut().flatten());
        others.for_each(|number| number.0 *= &factor);
        Ok(())
    }

    /// The numerator of a number that has been admitted.
    fn numerator(&self, number: &Amount) -> Number {
        Number(number.numerator().0 * (&self.denominator.0 / number.0.denominator()))
    }

    /// The problem, if its parts agree with each other and are within the limits.
    fn checked(self) -> Result<Self, ProblemError> {
        let total_digits = self.total.as_ref().map_or(Ok(0), checked_digits)?;
        if total_digits.saturating_mul(self.jars.len()) > MAX_TOTAL_DIGITS {
            return Err(ProblemError::TotalTooLong);
        }
        if !self.is_plain() {
            let count = self.jars.len() + self.partitions.iter().map(Vec::len).sum::<usize>();
            let digits = self.jars.last().map_or(0, Number::digits).max(total_digits);
            if count.saturating_mul(digits) > MAX_GENERAL_DIGITS {
                return Err(ProblemError::general_set_too_long());
            }
        }
        let Some(total) = &self.total else {
            return Ok(self);
        };
        if let Some(sum) = (self.partitions.iter().map(|parts| sum(parts))).find(|sum| sum != total)
        {
            let (sum, total) = (self.value_of(&sum), self.value_of(total));
            return Err(ProblemError::PartitionMissesTotal { sum, total });
        }
        match self
            .jars
            .last()
            .filter(|jar| jar.0 > &total.0 * self.multiplicity)
        {
            None => Ok(self),
            Some(jar) if self.multiplicity == 1 && self.denominator.0.is_one() => {
                let (jar, total) = (jar.clone(), total.clone());
                Err(ProblemError::JarAboveTotal { jar, total })
            }
            Some(jar) => Err(ProblemError::JarOutOfReach {
                jar: self.value_of(jar),
                total: self.value_of(total),
                multiplicity: self.multiplicity,
            }),
        }
    }

    /// Says what a move may take. Otherwise amounts are whole.
    ///
    /// ```
    /// use lastcookie::Budget;
    /// use lastcookie::jars::{Amounts, Problem, solve};
    ///
    /// let whole = Problem::new([4u32, 6, 8, 9, 11, 13, 17, 20, 23, 25, 27, 29, 31, 33, 36])?;
    /// assert_eq!(solve(&whole, &Budget::new()).cm(), Some(6));
    /// let halves = solve(&whole.with_amounts(Amounts::Rational), &Budget::new());
    /// assert_eq!(halves.cm(), Some(5));
    /// assert_eq!(halves.moves()[0].amount().to_string(), "39/2");
    /// # Ok::<(), lastcookie::jars::ProblemError>(())
    /// ```
    #[must_use]
    pub fn with_amounts(mut self, amounts: Amounts) -> Self {
        self.amounts = Some(amounts);
        self
    }

    /// The same jars, with no total and whole amounts.
    pub(super) fn jars_alone(&self) -> Self {
        Problem {
            jars: self.jars.clone(),
            total: None,
            amounts: None,
            multiplicity: 1,
            partitions: Vec::new(),
            denominator: 1u8.into(),
        }
    }

    /// The problem of other jars, with the same total and amounts but no further terms.
    pub(super) fn with_plain_jars(&self, jars: impl Iterator<Item = Number>) -> Self {
        let mut jars = Vec::from_iter(jars.filter(|jar| !jar.0.is_zero()));
        jars.sort_unstable();
        jars.dedup();
        Problem {
            jars,
            total: self.total.clone(),
            amounts: self.amounts(),
            ..self.jars_alone()
        }
    }

    /// Whether it has the multiplicity 1 and no partitions.
    pub(super) fn is_plain(&self) -> bool {
        self.multiplicity == 1 && self.partitions.is_empty()
    }

    /// What a move may take, if that was said. Where a jar, the total or a part is a fraction, so may it be.
    pub fn amounts(&self) -> Option<Amounts> {
        if self.denominator.0.is_one() {
            self.amounts
        } else {
            Some(Amounts::Rational)
        }
    }

    /// Whether a move may take a fraction.
    pub fn allows_fractions(&self) -> bool {
        self.amounts() == Some(Amounts::Rational)
    }

    /// The jars: positive, distinct and ascending. They are numerators over the
    /// [`denominator`](Self::denominator), as are the total and the parts.
    pub fn jars(&self) -> &[Number] {
        &self.jars
    }

    /// What the amounts must add up to, if that is required.
    pub fn total(&self) -> Option<&Number> {
        self.total.as_ref()
    }

    /// How many times an amount may go into one jar.
    pub fn multiplicity(&self) -> u64 {
        self.multiplicity
    }

    /// The parts of each partition, as they were given.
    pub fn partitions(&self) -> &[Vec<Number>] {
        &self.partitions
    }

    /// The least common denominator of the jars, the total and the parts: 1 if they are whole.
    /// [`greedy`](super::greedy) and [`classify`](super::classify) look only at the numerators.
    pub fn denominator(&self) -> &Number {
        &self.denominator
    }

    /// `numerator` over the [`denominator`](Self::denominator).
    pub fn value_of(&self, numerator: &Number) -> Amount {
        Amount::new(numerator.0.clone(), &self.denominator.0)
    }
}

fn sum(parts: &[Number]) -> Number {
    Number(parts.iter().map(|part| &part.0).sum())
}

/// The number of digits, or an error if that is above the limit.
fn checked_digits(number: &Number) -> Result<usize, ProblemError> {
    Some(number.digits())
        .filter(|&digits| digits <= MAX_DIGITS)
        .ok_or(ProblemError::NumberTooLong)
}
