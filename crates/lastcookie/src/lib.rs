//! Exact answers about jars of cookies.
//!
//! A move takes the same amount from any jars. [`jars::solve`] finds the fewest moves that empty
//! them all, and says why no fewer will do.
//!
//! ```
//! use lastcookie::Budget;
//! use lastcookie::jars::{Problem, solve};
//!
//! let problem = Problem::new([13u32, 10, 7, 6])?;
//! assert_eq!(solve(&problem, &Budget::new()).cm(), Some(3));
//! # Ok::<(), lastcookie::jars::ProblemError>(())
//! ```
//!
//! When two players take turns, [`games`] says who wins, how, and in what pattern. [`catalog`] reads
//! a game from its name, and [`play`] referees a match and explains the strategy.
//!
//! The library does no I/O and reads no clock of its own: limits come in through a [`Budget`].

mod bits;
mod budget;
pub mod catalog;
pub mod claims;
mod digest;
pub mod expr;
mod formula;
pub mod games;
mod integer;
pub mod jars;
pub mod limits;
mod number;
pub mod patterns;
pub mod play;
pub mod plot;
mod primes;
mod rules;
#[cfg(test)]
mod testing;
mod words;

pub use budget::{Budget, Limit, Progress};
pub use integer::Integer;
pub use number::Number;
