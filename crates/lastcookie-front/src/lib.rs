//! From options as they were typed to questions for the library: the defaults, checks and messages
//! that the command line and the Python package share.
//!
//! **Internal.** Every item is `#[doc(hidden)]` and may change in any release. Programs should use
//! the crates `lastcookie` and `lastcookie-check`.

#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod failure;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod naming;
#[doc(hidden)]
pub mod plot;
#[doc(hidden)]
pub mod resources;
#[doc(hidden)]
pub mod sets;
#[doc(hidden)]
pub mod sweep;
#[doc(hidden)]
pub mod verify;
