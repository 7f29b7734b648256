//! The exact methods, which can prove that a number of moves is too few.
//!
//! | Search | Branches on | Suits |
//! |---|---|---|
//! | [`masks`] | which amounts make a jar | jars that are far apart |
//! | [`amounts`] | the next amount | many small jars |
//! | [`lattice`] | nothing: it reduces a lattice basis | long numbers |
//!
//! The first two are complete, and run in slices through [`dfs`]. They also take a [`question`] with a
//! multiplicity or partitions, whose groups [`packing`] fills.

pub(super) mod amounts;
pub(super) mod dfs;
pub(super) mod frontier;
pub(super) mod lattice;
pub(super) mod masks;
pub(super) mod packing;
pub(super) mod question;
