//! From a table to a theorem: tests a claim about a game.
//!
//! [`pattern`] makes the guesses that [`check`] can then test. Both end with a short try at a proof.
//! A [`Sweep`] asks either question of each game of a family. A [`Tabulator`] gives the values of any
//! expressions, and a [`Column`] fits a formula to numbers.

mod check;
mod error;
mod reading;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

pub use crate::cases::{Checked, Claim, Counterexample, Datum};
pub use crate::formulas::{Column, Fit};
pub use crate::proofs::settling::pattern;
pub use check::{check, check_all};
pub use error::QuestionError;
pub use sweep::{Finding, Question, Sweep};
pub use table::{Row, TableQuery, Tabulator};
