//! From a table to a theorem: tests a claim about a game.
//!
//! [`games::pattern`](crate::games::pattern) makes the guesses that [`check`] can then test.

mod check;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;

pub use check::{Checked, Claim, Counterexample, check};
