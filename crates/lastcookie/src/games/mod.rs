//! Two players: who wins a take-away game, how, and in what pattern.
//!
//! The [`catalog`](crate::catalog) makes a [`Game`] or a [`Position`] from its name.

mod engines;
mod error;
mod evaluation;
mod game;
mod graphs;
mod groups;
mod heap_rule;
mod known;
mod layers;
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
pub(crate) use layers::wythoff_lower;
pub use layers::{Comparison, Extent, Gap, Layer, Pair, Record, layer};
pub(crate) use listed::Listed;
pub(crate) use options::{Options, Parts};
pub(crate) use pattern::{LosingHeaps, proved_period};
pub use pattern::{Mark, Of, Pattern, PatternQuery, Period, Proof, pattern, pattern_of};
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
