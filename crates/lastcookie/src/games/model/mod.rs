//! What games, positions and results are. Nothing here solves a game.

pub(crate) mod bitboard;
pub(crate) mod class;
pub(super) mod contents;
pub(super) mod convention;
pub(super) mod definition;
pub(super) mod error;
pub(super) mod evaluation;
pub(super) mod form;
pub(super) mod game;
pub(super) mod generalised;
pub(crate) mod grounds;
pub(super) mod kept;
pub(super) mod known;
pub(super) mod options;
pub(crate) mod packing;
pub(super) mod position;
pub(super) mod region;
pub(super) mod ruleset;
pub(super) mod sequence;
pub(super) mod side;
pub(super) mod suffix;
pub(super) mod summary;
