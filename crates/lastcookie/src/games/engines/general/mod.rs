//! The engines that need only a rule's move generator, and so take every game.
//!
//! A [`Board`] makes any position, sums and passes included, one list of numbers. [`Descent`] works
//! out what lies below it. Where that meets a cycle or no end, [`Explorer`] takes over.

mod board;
mod descent;
mod explorer;
mod products;
mod ranked;
mod recurring;
mod retrograde;
mod rows;
mod store;
mod tally;
mod together;

pub(in crate::games) use board::Board;
pub(in crate::games) use descent::{Descent, Found, Measure};
pub(in crate::games) use explorer::Explorer;
