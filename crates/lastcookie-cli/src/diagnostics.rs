//! Messages on stderr, and the exit status.

use std::io::Write;

use anstyle::AnsiColor;
use lastcookie::expr::ParseError;
use lastcookie_io::{InputError, printable, underlined};

/// How a run ends. Of several in one batch, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered,
    Limited,
    BadInput,
    False,
}

impl Status {
    pub fn of_work(stopped: bool) -> Self {
        if stopped {
            Status::Limited
        } else {
            Status::Answered
        }
    }

    pub fn of_input(over_limit: bool) -> Self {
        if over_limit {
            Status::Limited
        } else {
            Status::BadInput
        }
    }
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Answered => 0,
            Status::False => 1,
            Status::BadInput => 2,
            Status::Limited => 3,
        }
    }
}

/// What ends a command early.
pub enum Failure {
    /// Nobody reads the output any more.
    ClosedPipe,
    Error {
        status: Status,
        message: String,
        /// Further lines, already safe to print.
        details: String,
    },
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Failure::with_status(Status::BadInput, message)
    }

    pub fn with_status(status: Status, message: impl Into<String>) -> Self {
        Failure::Error {
            status,
            message: message.into(),
            details: String::new(),
        }
    }

    /// A mistake in `text`, which was typed as `place`, or in a file that it names.
    pub fn typed(place: &str, text: &str, error: &ParseError) -> Self {
        let place = error.place().unwrap_or_else(|| place.to_owned());
        Failure::Error {
            status: Status::of_input(error.is_over_limit()),
            message: format!("{place}: {}", error.cause()),
            details: underlined(text, error),
        }
    }

    /// A mistake in the file called `source`.
    pub fn in_file(source: &str, error: &InputError) -> Self {
        let line = error
            .line()
            .map(|line| format!(", line {line}"))
            .unwrap_or_default();
        let name = error
            .name()
            .map(|name| format!(" ({name:.60})"))
            .unwrap_or_default();
        Failure::with_status(
            Status::of_input(error.is_over_limit()),
            format!("{source}{line}{name}: {error}"),
        )
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> Status {
        match self {
            Failure::ClosedPipe => Status::Answered,
            Failure::Error {
                status,
                message,
                details,
            } => {
                say(AnsiColor::Red, "error", &message, &details);
                status
            }
        }
    }
}

pub fn note(message: &str) {
    say(AnsiColor::Cyan, "note", message, "");
}

fn say(colour: AnsiColor, label: &str, message: &str, details: &str) {
    let style = colour.on_default().bold();
    let text = format!("{style}{label}:{style:#} {}\n{details}", printable(message));
    // The stream drops the colour off a terminal and under NO_COLOR. If stderr is gone, there is
    // nobody left to tell.
    _ = anstream::stderr().write_all(text.as_bytes());
}
