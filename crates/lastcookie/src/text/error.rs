//! What is wrong with typed text, where, and how to put it right.

use std::fmt;
use std::ops::Range;

/// Why some text is not a number, a set, a game or a position.
///
/// ```
/// let error = lastcookie::expr::parse_set("1, 9..3").unwrap_err();
/// assert_eq!(error.span(), 3..7);
/// assert_eq!(error.fix(), Some("write `3..9`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    span: Range<usize>,
    cause: String,
    fix: Option<String>,
    kind: ErrorKind,
    location: Option<Box<Location>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ErrorKind {
    Mistake,
    OverLimit,
    UnknownGame,
}

/// Where a mistake lies, when that is not in the text that the caller gave.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Location {
    file: Option<String>,
    line_number: usize,
    line: String,
    span_in_line: Range<usize>,
}

impl ParseError {
    /// The bytes that are at fault: of the [`file`](Self::file) if there is one, else of the text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to write instead, where that can be said.
    pub fn fix(&self) -> Option<&str> {
        self.fix.as_deref()
    }

    /// Whether the text was refused only for being past a limit.
    pub fn is_over_limit(&self) -> bool {
        self.kind == ErrorKind::OverLimit
    }

    /// Whether a game was needed and nothing like the name of one was found. The [`fix`](Self::fix)
    /// then lists every game.
    pub fn is_unknown_game(&self) -> bool {
        self.kind == ErrorKind::UnknownGame
    }

    /// The name of the file that has the mistake, if one has.
    pub fn file(&self) -> Option<&str> {
        self.location.as_ref()?.file.as_deref()
    }

    /// Where in the [`file`](Self::file) the mistake starts, counted in characters from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let location = self
            .location
            .as_ref()
            .filter(|location| location.file.is_some())?;
        let before = &location.line[..location.span_in_line.start];
        Some((location.line_number, before.chars().count() + 1))
    }

    /// The line at fault and the bytes in it, if the mistake is in a file or one of several texts.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        let location = self.location.as_ref()?;
        Some((&location.line, location.span_in_line.clone()))
    }

    /// The file, line and column in words, as in `my.game, line 2, column 7`, if it is in a file.
    fn place(&self) -> Option<String> {
        let (line, column) = self.line_and_column()?;
        Some(format!("{}, line {line}, column {column}", self.file()?))
    }

    /// Says that the span is in `text`, the file called `name`, unless its place is known already.
    pub(crate) fn in_file(self, name: &str, text: &str) -> Self {
        self.located(Some(name), text)
    }

    /// Says that the span is in `text`, unless its place is known already.
    pub(crate) fn in_text(self, text: &str) -> Self {
        self.located(None, text)
    }

    fn located(mut self, file: Option<&str>, text: &str) -> Self {
        const LINE_ENDS: [char; 2] = ['\n', '\r'];
        let split = text.split_at_checked(self.span.start);
        let (Some((before, rest)), None) = (split, &self.location) else {
            return self;
        };
        let ends = |end| before.matches(end).count();
        let head = before.rsplit(LINE_ENDS).next().unwrap_or_default();
        let head = head.trim_start_matches('\u{feff}');
        let tail = rest.split(LINE_ENDS).next().unwrap_or_default();
        self.location = Some(Box::new(Location {
            file: file.map(str::to_owned),
            line_number: 1 + ends("\n") + ends("\r") - ends("\r\n"),
            line: [head, tail].concat(),
            span_in_line: head.len()..head.len() + self.span.len().min(tail.len()),
        }));
        self
    }

    /// The same mistake, in a text that has `bytes` more before it.
    pub(crate) fn shifted(mut self, bytes: usize) -> Self {
        self.span = self.span.start + bytes..self.span.end + bytes;
        self
    }

    /// The same mistake, shown at `span` of another text.
    pub(crate) fn moved_to(self, span: Range<usize>) -> Self {
        ParseError { span, ..self }
    }

    pub(crate) fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        ParseError {
            span,
            cause: cause.into(),
            fix: None,
            kind: ErrorKind::Mistake,
            location: None,
        }
    }

    /// An error whose cause opens with the words at fault.
    pub(crate) fn about(text: &str, span: Range<usize>, complaint: &str) -> Self {
        let cause = format!("`{}` {complaint}", abridged(&text[span.clone()]));
        ParseError::new(span, cause)
    }

    pub(crate) fn refused(text: &str, span: Range<usize>, why: impl fmt::Display) -> Self {
        ParseError {
            kind: ErrorKind::OverLimit,
            ..ParseError::about(text, span, &format!("is refused: {why}"))
        }
    }

    /// A `limit` of the budget was met while `text[span]` was being read.
    pub(crate) fn stopped(text: &str, span: Range<usize>, limit: crate::Limit) -> Self {
        ParseError {
            kind: ErrorKind::OverLimit,
            ..ParseError::about(text, span, &format!("was still being read when {limit}"))
        }
    }

    pub(crate) fn into_unknown_game(mut self) -> Self {
        self.kind = ErrorKind::UnknownGame;
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = Some(fix.into());
        self
    }
}

/// Fails if `count` is past `limit`. The `things` that are counted stand at `span`.
#[inline]
pub(crate) fn check_limit(
    text: &str,
    span: &Range<usize>,
    count: usize,
    limit: usize,
    things: &str,
) -> Result<(), ParseError> {
    let refused =
        || ParseError::refused(text, span.clone(), format!("the limit is {limit} {things}"));
    (count <= limit).then_some(()).ok_or_else(refused)
}

/// The start of `words`, short enough for a message.
pub(crate) fn abridged(words: &str) -> String {
    match words.char_indices().nth(40) {
        Some((cut, _)) => format!("{}...", &words[..cut]),
        None => words.to_owned(),
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().iter().try_for_each(|at| write!(f, "{at}: "))?;
        f.write_str(&self.cause)?;
        self.fix.iter().try_for_each(|fix| write!(f, "; {fix}"))
    }
}

impl std::error::Error for ParseError {}
