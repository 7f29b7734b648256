//! The totals of a list of losing positions, which some engines find without the list.

use crate::Number;

/// What a list of losing positions comes to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingSummary {
    /// How many there are.
    pub count: Number,
    /// The sum of all their numbers.
    pub sum: Number,
}
