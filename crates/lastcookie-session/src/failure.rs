//! How a run ends, and why a request has no answer.

use std::{fmt, io};

use lastcookie::expr::ParseError;
use lastcookie::games::{GameError, Known, Status};

use crate::render::{printable, underlined};

/// How a run ends. Of several in one batch, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    /// A limit stopped the work or refused the input.
    Limited,
    BadInput,
    /// A claim or a saved answer is false.
    False,
}

impl Exit {
    /// The end of work that a limit may have stopped.
    pub fn of_work(is_stopped: bool) -> Self {
        if is_stopped {
            Exit::Limited
        } else {
            Exit::Answered
        }
    }

    /// The end of a request whose input was refused.
    pub fn of_input(is_over_limit: bool) -> Self {
        if is_over_limit {
            Exit::Limited
        } else {
            Exit::BadInput
        }
    }

    /// The end of work on a game. A fault in the user's rules is a failure.
    pub fn of_game(known: &Known) -> Result<Self, Failure> {
        let is_stopped = known.status() == Status::Unknown || known.stopped().is_some();
        let fault = known
            .fault()
            .map(|fault| Failure::new(fault).caused_by(Cause::Rules));
        fault.map_or(Ok(Exit::of_work(is_stopped)), Err)
    }

    /// The exit status of the process.
    pub fn code(self) -> u8 {
        match self {
            Exit::Answered => 0,
            Exit::False => 1,
            Exit::BadInput => 2,
            Exit::Limited => 3,
        }
    }
}

/// What ends a request early. It displays safely, with the text at fault underlined.
#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    pub message: String,
    pub cause: Option<Box<Cause>>,
}

/// What lies behind a failure, for a front end that shows it in a way of its own.
#[derive(Debug)]
pub enum Cause {
    /// A mistake in `text`, which was given as `option`, or in a file that it names.
    Mistake {
        option: String,
        text: String,
        error: ParseError,
    },
    /// This option was read, but its value will not do.
    Value(&'static str),
    /// The user's rules failed during the work, as by dividing by zero.
    Rules,
    /// The system refused to write.
    Output(io::Error),
}

impl Failure {
    /// Bad input.
    pub fn new(message: impl ToString) -> Self {
        Failure::ending(Exit::BadInput, message)
    }

    /// Fails with `message` if the request `is_wrong`.
    pub fn when(is_wrong: bool, message: &str) -> Result<(), Self> {
        if is_wrong {
            Err(Failure::new(message))
        } else {
            Ok(())
        }
    }

    /// Input past a limit.
    pub fn refused(why: impl fmt::Display) -> Self {
        Failure::ending(Exit::Limited, format!("refused: {why}"))
    }

    pub fn ending(exit: Exit, message: impl ToString) -> Self {
        Failure {
            exit,
            message: message.to_string(),
            cause: None,
        }
    }

    /// A mistake in `text`, which was given as `option`, or in a file that it names.
    pub fn typed(option: &str, text: &str, error: ParseError) -> Self {
        let place = match error.file().zip(error.line_and_column()) {
            Some((file, (line, column))) => format!("{file}, line {line}, column {column}"),
            None => option.to_owned(),
        };
        let exit = Exit::of_input(error.is_over_limit());
        let (option, text) = (option.to_owned(), text.to_owned());
        Failure::ending(exit, format!("{place}: {}", error.cause())).caused_by(Cause::Mistake {
            option,
            text,
            error,
        })
    }

    /// The output called `name` cannot be written. It is no fault if its reader has merely left.
    pub fn unwritten(name: &str, error: io::Error) -> Self {
        let exit = match error.kind() {
            io::ErrorKind::BrokenPipe => Exit::Answered,
            _ => Exit::BadInput,
        };
        Failure::ending(exit, format!("cannot write to {name}: {error}"))
            .caused_by(Cause::Output(error))
    }

    pub(crate) fn caused_by(mut self, cause: Cause) -> Self {
        self.cause = Some(Box::new(cause));
        self
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        if error.is_over_limit() {
            Failure::refused(error)
        } else {
            Failure::new(error)
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = match self.cause.as_deref() {
            Some(Cause::Mistake { text, error, .. }) => underlined(text, error),
            _ => String::new(),
        };
        f.write_str(format!("{}\n{details}", printable(&self.message)).trim_end())
    }
}
