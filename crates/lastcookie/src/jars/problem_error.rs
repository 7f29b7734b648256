//! Why a question about jars cannot be asked.

use std::fmt;

use super::Amount;
use crate::Number;
use crate::limits::{
    MAX_DENOMINATOR_DIGITS, MAX_DIGITS, MAX_GENERAL_DIGITS, MAX_JARS, MAX_MULTIPLICITY,
    MAX_PARTITION_PARTS, MAX_SET_DIGITS, MAX_TOTAL_DIGITS,
};

/// Why some jars do not make a [`Problem`](super::Problem).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemError {
    /// There are more than [`MAX_JARS`] jars.
    TooManyJars,
    /// A jar or the total has more than [`MAX_DIGITS`] digits.
    NumberTooLong,
    /// The jars have more than [`MAX_SET_DIGITS`] digits together.
    SetTooLong,
    /// The jars, times the digits of the total, are more than [`MAX_TOTAL_DIGITS`].
    TotalTooLong,
    /// A jar holds more than the total.
    #[non_exhaustive]
    JarAboveTotal {
        /// The largest jar.
        jar: Number,
        /// The total.
        total: Number,
    },
    /// A jar holds more than the total can make, where the numbers are fractions or an amount may be
    /// used several times.
    #[non_exhaustive]
    JarOutOfReach {
        /// The largest jar.
        jar: Amount,
        /// The total.
        total: Amount,
        /// How many times the total a jar may hold.
        multiplicity: u64,
    },
    /// The parts of a partition do not add up to the total.
    #[non_exhaustive]
    PartitionMissesTotal {
        /// What they add up to.
        sum: Amount,
        /// The total.
        total: Amount,
    },
    /// The multiplicity is zero.
    NoMultiplicity,
    /// The problem is past one of the [`limits`](crate::limits) on fractions, multiplicities and
    /// partitions. The text says which.
    OverLimit(String),
}

impl ProblemError {
    pub(crate) fn multiplicity_too_large() -> Self {
        Self::OverLimit(format!(
            "too large a multiplicity: the limit is {MAX_MULTIPLICITY}"
        ))
    }

    pub(crate) fn too_many_parts() -> Self {
        Self::OverLimit(format!(
            "too many parts: the limit is {MAX_PARTITION_PARTS} in all partitions together"
        ))
    }

    pub(crate) fn denominator_too_long() -> Self {
        Self::OverLimit(format!(
            "too fine a set of fractions: the limit is {MAX_DENOMINATOR_DIGITS} digits in their common denominator"
        ))
    }

    pub(crate) fn general_set_too_long() -> Self {
        Self::OverLimit(format!(
            "too large a set for a multiplicity or a partition: the limit is {MAX_GENERAL_DIGITS} for its jars \
             and parts times the digits of its longest number"
        ))
    }

    /// Whether the problem was refused only for being past one of the [`limits`](crate::limits).
    pub fn is_over_limit(&self) -> bool {
        !matches!(
            self,
            Self::JarAboveTotal { .. }
                | Self::JarOutOfReach { .. }
                | Self::PartitionMissesTotal { .. }
                | Self::NoMultiplicity
        )
    }
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyJars => write!(f, "too many jars: the limit is {MAX_JARS}"),
            Self::NumberTooLong => {
                write!(f, "too large a number: the limit is {MAX_DIGITS} digits")
            }
            Self::SetTooLong => write!(
                f,
                "too large a set: the limit is {MAX_SET_DIGITS} digits in all its jars together"
            ),
            Self::TotalTooLong => write!(
                f,
                "too large a total: the limit is {MAX_TOTAL_DIGITS} for its digits times the jars"
            ),
            Self::JarAboveTotal { jar, total } => {
                write!(f, "the jar {jar} holds more than the total, {total}")
            }
            Self::JarOutOfReach {
                jar,
                total,
                multiplicity,
            } => {
                let times = if *multiplicity > 1 {
                    format!("{multiplicity} times ")
                } else {
                    String::new()
                };
                write!(f, "the jar {jar} holds more than {times}the total, {total}")
            }
            Self::PartitionMissesTotal { sum, total } => write!(
                f,
                "the parts of a partition add up to {sum}, but the total is {total}"
            ),
            Self::NoMultiplicity => write!(f, "the multiplicity must be at least 1"),
            Self::OverLimit(text) => f.write_str(text),
        }
    }
}

impl std::error::Error for ProblemError {}
