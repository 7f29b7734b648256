//! What is asked of every set besides its jars, and so how its numbers are read.

use lastcookie::expr::{ParseError, parse_number, parse_rational_set, parse_set};
use lastcookie::jars::{Amount, Problem, ProblemError};

/// The numbers that jars, totals and parts may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    #[default]
    Whole,
    /// Decimals and fractions too.
    Rational,
}

impl Numbers {
    pub fn one(self, text: &str) -> Result<Amount, ParseError> {
        match self {
            Numbers::Whole => parse_number(text).map(Amount::from),
            Numbers::Rational => text.parse(),
        }
    }

    pub fn set(self, text: &str) -> Result<Vec<Amount>, ParseError> {
        match self {
            Numbers::Whole => Ok(parse_set(text)?.into_iter().map(Amount::from).collect()),
            Numbers::Rational => parse_rational_set(text),
        }
    }

    /// What to add to the complaint about `text`, if its only fault is that it is not whole.
    pub fn hint(self, text: &str) -> &'static str {
        let has_fraction = |set: Vec<Amount>| set.iter().any(|it| it.to_whole().is_none());
        if self == Numbers::Whole && parse_rational_set(text).is_ok_and(has_fraction) {
            " (`solve --amounts rational` takes decimals and fractions)"
        } else {
            ""
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub numbers: Numbers,
    /// The total of each set that has none of its own.
    pub total: Option<Amount>,
    /// The multiplicity, if one was given. Only then may a flow graph have a cycle.
    pub multiplicity: Option<u64>,
    pub partitions: Vec<Vec<Amount>>,
}

impl Terms {
    /// The problem of these jars, with their `own` total if they have one. They must have been read
    /// as [`numbers`](Self::numbers) says.
    pub fn problem(
        &self,
        jars: impl IntoIterator<Item = Amount>,
        own: Option<Amount>,
    ) -> Result<Problem, ProblemError> {
        let mut problem = match self.numbers {
            Numbers::Whole => Problem::new(jars.into_iter().map(|jar| jar.numerator()))?,
            Numbers::Rational => Problem::rational(jars)?,
        };
        if let Some(multiplicity) = self.multiplicity {
            problem = problem.with_multiplicity(multiplicity)?;
        }
        if let Some(total) = own.or_else(|| self.total.clone()) {
            problem = problem.with_rational_total(total)?;
        }
        (self.partitions.iter()).try_fold(problem, |problem, parts| {
            problem.with_partition(parts.clone())
        })
    }
}
