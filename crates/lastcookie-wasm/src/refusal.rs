//! Why a question has no answer, in words for the person who asked.

use std::fmt::Display;

use lastcookie::expr::ParseError;
use lastcookie::play::PlayError;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Refusal {
    message: String,
    fix: Option<String>,
    /// The part of the address that is at fault.
    field: Option<&'static str>,
    /// Where in that field, in UTF-16 units, as JavaScript counts.
    span: Option<[usize; 2]>,
}

impl Refusal {
    pub(crate) fn new(cause: impl Display) -> Self {
        Refusal {
            message: sentence(cause),
            fix: None,
            field: None,
            span: None,
        }
    }

    pub(crate) fn of(field: &'static str, cause: impl Display) -> Self {
        Refusal {
            field: Some(field),
            ..Refusal::new(cause)
        }
    }

    /// A mistake in `text`, which is what `field` holds.
    pub(crate) fn mistake(field: &'static str, text: &str, error: &ParseError) -> Self {
        let units = |end| Some(text.get(..end)?.encode_utf16().count());
        let span = units(error.span().start).zip(units(error.span().end));
        Refusal {
            fix: error.fix().map(for_a_pupil).map(sentence),
            span: span.map(Into::into),
            ..Refusal::of(field, error.cause())
        }
    }
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Fault(fault) => Refusal::of("rules", fault),
            _ => Refusal::new(error),
        }
    }
}

/// The list of every game is for the command line.
fn for_a_pupil(fix: &str) -> &str {
    match fix.starts_with("the games are") {
        true => "type amounts such as `1, 3, 4`, or a name such as `nim`, `kayles` or `grundy`",
        false => fix,
    }
}

/// The library's errors are clauses, which the page shows alone.
fn sentence(clause: impl Display) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?', '!']) {
        text.push('.');
    }
    text
}
