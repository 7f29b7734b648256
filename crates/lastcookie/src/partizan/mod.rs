//! Games in which Left and Right have moves of their own, and the values of those games.
//!
//! Two games are equal if either can replace the other in any sum without changing who wins. A
//! [`Value`] is the simplest game that equals a given one: its canonical form.
//!
//! ```
//! use lastcookie::Budget;
//! use lastcookie::partizan::{Class, Value};
//!
//! let budget = Budget::new();
//! let switch = Value::parse("{2|1}", &budget)?;
//! assert_eq!(switch.class(), Class::Left);
//! assert_eq!(switch.temperature().to_string(), "1/2");
//! assert_eq!(switch.plus(&switch, &budget)?.to_string(), "3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod arena;
pub(crate) mod boards;
mod comparison;
mod evaluation;
mod forms;
mod moves;
pub(crate) mod notation;
mod search;
mod solver;
mod subtraction;
mod sum;
#[cfg(test)]
mod sum_tests;
mod tables;
mod value;

pub use crate::games::class::Class;
pub use comparison::{Comparison, OperandError, Relation, compare};
pub(crate) use evaluation::winning_move;
pub use evaluation::{Evaluation, Leaves, Move, Prospect, evaluate};
pub(crate) use forms::{FormId, Forms, NumberUpStar, Thermograph};
pub(crate) use search::Search;
pub(crate) use solver::{OfSum, Solver};
pub(crate) use sum::Body;
pub use sum::{Sum, Summand};
pub use tables::{Measure, classes, values};
pub(crate) use tables::{pattern, proved_period};
pub use value::Value;
