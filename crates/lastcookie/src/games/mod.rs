//! Two players: who wins a take-away game, how, and in what pattern.
//!
//! The [`catalog`](crate::catalog) makes a [`Game`] or a [`Position`] from its name.
//!
//! | Question | Function |
//! |---|---|
//! | Who wins this position, and how? | [`evaluate`], [`evaluate_with_remoteness`] |
//! | How does one player reach a goal? | [`solve_puzzle`] |
//! | What is each position of a [`Span`] worth, and how long does it last? | [`values`], [`remoteness`] |
//! | What is each worth where play need not end? | [`generalised`] |
//! | Which positions lose? | [`losing`], and [`layer`] with one of three jars held |
//! | Is there a period or a formula? | [`pattern`] |
//! | Who wins a game that is written in Rust? | [`CustomGame`] |

mod engines;
mod model;
mod periods;
mod plan;
mod queries;
mod rulesets;
#[cfg(test)]
mod tests;

pub(crate) use engines::general::Symmetry;
pub(crate) use engines::{LosingStream, Planned, Stream, induction, quotient};
pub use model::contents::Content;
pub(crate) use model::convention::{Pass, Play};
pub(crate) use model::definition::{
    Definition, MoveFormula, PartDefinition, Undefinable, all_orders,
};
pub use model::error::GameError;
pub use model::evaluation::{Evaluation, Move, Outcome};
pub(crate) use model::form::{Field, Form, LETTERS, letter};
pub use model::game::Game;
pub(crate) use model::game::Typed;
pub use model::generalised::Generalised;
pub(crate) use model::grounds;
pub use model::grounds::Ground;
pub use model::known::{Known, Status};
pub(crate) use model::options::{Options, Parts};
pub(crate) use model::packing::{self, Unpacking};
pub use model::position::{Part, Position};
pub(crate) use model::region::Region;
pub(crate) use model::ruleset::{
    Generator, Halt, Kind, Rank, Ranking, RowRuns, Rule, Ruleset, Shape, Standing, Verdict,
};
pub use model::sequence::Of;
pub use model::side::Side;
pub(crate) use model::side::{no_shared_moves, plain_generator};
pub(crate) use model::suffix::periods_at_end;
pub use model::summary::LosingSummary;
pub(crate) use model::{bitboard, class};
pub(crate) use plan::{Entry, Reach, Wanted};
pub use queries::custom::{CustomEvaluation, CustomGame};
pub use queries::evaluation::{evaluate, evaluate_with_remoteness};
pub(crate) use queries::evaluation::{grundy_values, length_of_play, settle};
pub(crate) use queries::layers::wythoff_lower;
pub use queries::layers::{Extent, Gap, GapRecord, Gaps, Layer, Pair, layer};
pub(crate) use queries::pattern::classes::{CLASSES, Classes};
pub use queries::pattern::{Conjecture, Mark, Pattern, PatternQuery, Period, Proof, pattern};
pub(crate) use queries::pattern::{LosingHeaps, claim_of_sequence, find_pattern, proved_period};
pub(crate) use queries::puzzle::shortest_way;
pub use queries::puzzle::solve_puzzle;
pub(crate) use queries::tables::{HeldMemory, Oracle, TableReader, Term};
pub use queries::tables::{Losing, Slice, Span, Values, ValuesSummary, losing, remoteness, values};
pub use queries::tables::{Tabulation, generalised};
pub(crate) use queries::tables::{tabulate, tabulate_grundy};
pub(crate) use rulesets::definitions::has_sums;
pub(crate) use rulesets::graphs::{Digraph, Geodetic, Goal, Kayles, Names, Step};
pub(crate) use rulesets::groups::Groups;
pub(crate) use rulesets::heaps::{Code, Endless, HeapRule};
pub(crate) use rulesets::legal_sums::LegalSums;
pub(crate) use rulesets::listed::Listed;
pub(crate) use rulesets::sides::{Sides, one_side};
pub(crate) use rulesets::star::Star;
pub(crate) use rulesets::turns::{TURN, has_partizan_sum};
pub(crate) use rulesets::union::union;
pub(crate) use rulesets::vectors::{Ray, Vectors};
pub(crate) use rulesets::zeckendorf::Zeckendorf;
