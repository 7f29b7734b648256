//! What the two grammars, `formula` and `expr`, share: errors, literals and parameters.

mod bindings;
mod error;
pub(crate) mod literal;
mod spelling;

pub use error::ParseError;
pub(crate) use {bindings::Bindings, error::abridged, spelling::nearest};
