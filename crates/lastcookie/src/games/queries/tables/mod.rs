//! Tables of values and of losing positions, worked out as they are read.

mod generalised;
mod losing;
mod oracle;
mod reader;
mod span;
mod tabulation;
mod tally;
mod values;

use dashu_int::UBig;

pub use self::generalised::generalised;
pub(in crate::games) use self::losing::losing_within;
pub use self::losing::{Losing, losing};
pub(crate) use self::oracle::Oracle;
pub(crate) use self::reader::TableReader;
pub(crate) use self::span::{HeldMemory, Term};
pub use self::span::{Slice, Span};
pub use self::tabulation::Tabulation;
pub(crate) use self::tabulation::{tabulate, tabulate_grundy};
pub use self::values::{Values, ValuesSummary, remoteness, values};

/// The sum of `count` terms from `first` on, `step` apart.
fn series(first: u64, step: u64, count: u64) -> UBig {
    let pairs = u128::from(count) * u128::from(count.saturating_sub(1)) / 2;
    UBig::from(first) * count + UBig::from(pairs) * step
}
