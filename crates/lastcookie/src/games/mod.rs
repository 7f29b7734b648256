//! Two players: who wins a take-away game, how, and in what pattern.
//!
//! The [`catalog`](crate::catalog) makes a [`Game`] or a [`Position`] from its name.
//!
//! | Question | Function |
//! |---|---|
//! | Who wins this position, and how? | [`evaluate`], [`evaluate_with_remoteness`] |
//! | What is each position of a [`Span`] worth, and how long does it last? | [`values`], [`remoteness`] |
//! | Which positions lose? | [`losing`], and [`layer`] with one of three jars held |
//! | Is there a period or a formula? | [`pattern`] |
//! | Who wins a game that is written in Rust? | [`CustomGame`] |

mod engines;
mod error;
mod evaluation;
mod game;
mod graphs;
mod groups;
mod heap_rule;
mod known;
pub(crate) mod layers;
mod listed;
mod options;
mod pattern;
mod periods;
mod play;
mod position;
mod region;
mod rule;
mod star;
mod tables;
#[cfg(test)]
mod tests;
mod union;
mod vectors;
mod zeckendorf;

pub(crate) use engines::Stream;
pub use error::GameError;
pub use evaluation::{
    CustomEvaluation, CustomGame, Evaluation, Move, Outcome, evaluate, evaluate_with_remoteness,
};
pub(crate) use evaluation::{length_of_play, settle};
pub use game::Game;
pub(crate) use game::Typed;
pub(crate) use graphs::{Digraph, Geodetic, Goal, Names, Step};
pub(crate) use groups::Groups;
pub(crate) use heap_rule::{Code, Endless, HeapRule};
pub use known::{Known, Status};
pub use layers::{Extent, Layer, Pair, layer};
pub(crate) use layers::{Gap, wythoff_lower};
pub(crate) use listed::Listed;
pub(crate) use options::{Options, Parts};
pub(crate) use pattern::{LosingHeaps, proved_period};
pub use pattern::{Mark, Of, Pattern, PatternQuery, Period, Proof, pattern};
pub(crate) use play::{Pass, Play};
pub use position::{Part, Position};
pub(crate) use region::Region;
pub(crate) use rule::{
    Generator, Halt, LosingStream, Planned, Rank, Ranking, Rule, Ruleset, Shape, Standing, Verdict,
};
pub(crate) use star::Star;
pub(crate) use tables::{Answer, Entry, Oracle, Term, Wanted};
pub use tables::{
    Losing, LosingSummary, Slice, Span, Values, ValuesSummary, losing, remoteness, values,
};
pub(crate) use union::union;
pub(crate) use vectors::{Ray, Vectors};
pub(crate) use zeckendorf::Zeckendorf;
