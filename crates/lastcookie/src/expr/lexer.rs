//! Splits text into tokens, reading LaTeX and pasted symbols as their plain twins.

use std::ops::Range;

use super::{ParseError, paths};
use crate::limits::MAX_JARS;
use crate::text::literal;

/// Enough for the most jars with each written as `3*2^10,`; it bounds memory on endless text.
const MAX_TOKENS: usize = 8 * MAX_JARS;

/// How much of the grammar a text may use.
#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    Sets,
    /// Also `name[heaps]`, `1..`, `name=value`, paths and quoted words.
    Games {
        /// What the first argument after this name is.
        argument: fn(&str) -> Argument,
        /// Whether these words with hyphens between them are one name.
        is_name: fn(&str) -> bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Expression,
    /// Digits and letters, kept as typed.
    Code,
    /// A path, and no more arguments.
    Path,
    /// A path, unless it looks like `cycle(5)`.
    PathOrCall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Name,
    Verbatim,
    /// The path of a rule file, or words in quotes.
    Path,
    Equals,
    /// All that stands in a pair of brackets, where that is in the rule language.
    Formula,
    /// An opening bracket, with the ASCII bracket that closes it.
    Open(u8),
    Close(u8),
    Comma,
    Semicolon,
    Range,
    Plus,
    Minus,
    Times,
    Power,
    End,
}

/// The space before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    /// One no-break or thin space, as typesetters put between thousands.
    Narrow,
    Space,
    Wide,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub gap: Gap,
    pub span: Range<usize>,
}

/// The tokens of `text`, ending with [`Kind::End`].
pub(super) fn tokens(
    text: &str,
    dialect: Dialect,
    has_parameters: bool,
) -> Result<Vec<Token>, ParseError> {
    let mut tokens = Vec::new();
    let mut gap = Gap::None;
    let mut at = 0;
    let mut depth = 0usize;
    let may_have_paths = paths::mentions_rule_file(text);
    let mut formulas = super::formulas::spans(text, has_parameters);
    if matches!(dialect, Dialect::Games { .. }) {
        // A game is no formula, whatever words its path has.
        formulas.remove(&(text.len() - text.trim_start().len()));
    }
    while at < text.len() {
        let rest = &text[at..];
        if let Some((length, width)) = blank(rest) {
            gap = match (gap, width) {
                (Gap::None, only) | (only, Gap::None) => only,
                _ => Gap::Wide,
            };
            at += length;
            continue;
        }
        let special = match dialect {
            Dialect::Sets => None,
            Dialect::Games { argument, is_name } => (paths::quoted_length(rest))
                .map(|length| (length, Kind::Path))
                .or_else(|| verbatim(text, at, &tokens, argument))
                .or_else(|| may_have_paths.then(|| rule_file(rest, &tokens, depth))?)
                .or_else(|| formulas.get(&at).map(|end| (end - at, Kind::Formula)))
                .or_else(|| hyphenated(rest, tokens.is_empty(), is_name))
                .or_else(|| rest.starts_with('=').then_some((1, Kind::Equals))),
        };
        let (length, kind) = special
            .or_else(|| formulas.get(&at).map(|end| (end - at, Kind::Formula)))
            .or_else(|| token(rest))
            .ok_or_else(|| stray(text, at, dialect))?;
        match kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if tokens.len() == MAX_TOKENS {
            let why = format!("the limit is {MAX_TOKENS} numbers and signs");
            return Err(ParseError::refused(text, 0..text.len(), why));
        }
        let span = at..at + length;
        tokens.push(Token { kind, gap, span });
        gap = Gap::None;
        at += length;
    }
    tokens.push(Token {
        kind: Kind::End,
        gap,
        span: at..at,
    });
    Ok(tokens)
}

/// The length and width of the space, or of the markup with no meaning, that opens `rest`.
fn blank(rest: &str) -> Option<(usize, Gap)> {
    let first = rest.chars().next()?;
    let width = match first {
        '\\' => {
            let command = latex_command(rest);
            let width = match &command[1..] {
                "," | "thinspace" => Gap::Narrow,
                " " | ";" | ":" => Gap::Space,
                "quad" | "qquad" => Gap::Wide,
                "!" | "(" | ")" | "[" | "]" | "left" | "right" => Gap::None,
                "big" | "bigl" | "bigr" | "Big" | "Bigl" | "Bigr" => Gap::None,
                _ => return None,
            };
            return Some((command.len(), width));
        }
        ' ' => Gap::Space,
        '~' | '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{200a}' | '\u{202f}' => Gap::Narrow,
        '$' | '\u{200b}' | '\u{200e}' | '\u{2060}' | '\u{feff}' => Gap::None,
        _ if first.is_whitespace() => Gap::Wide,
        _ => return None,
    };
    Some((first.len_utf8(), width))
}

/// The backslash that opens `rest`, with the word or the one character after it.
fn latex_command(rest: &str) -> &str {
    let name = &rest[1..];
    let length = match name.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => name.chars().next().map_or(0, char::len_utf8),
        letters => letters,
    };
    &rest[..=length]
}

/// The token at `at`, if the tokens `before` it open an argument that is to be kept as typed.
fn verbatim(
    text: &str,
    at: usize,
    before: &[Token],
    argument: fn(&str) -> Argument,
) -> Option<(usize, Kind)> {
    let [.., name, opener] = before else {
        return None;
    };
    if (name.kind, opener.kind) != (Kind::Name, Kind::Open(b')')) {
        return None;
    }
    let rest = &text[at..];
    let length = match argument(&text[name.span.clone()]) {
        Argument::Expression => 0,
        Argument::Code => rest.split([')', '[']).next()?.trim_end().len(),
        Argument::Path => paths::argument_length(rest, false),
        Argument::PathOrCall => Some(paths::argument_length(rest, true))
            .filter(|&length| !rest[..length].ends_with(')'))?,
    };
    (length > 0).then_some((length, Kind::Verbatim))
}

/// The path of a rule file, if one opens `rest` and a game may follow the tokens `before` it.
fn rule_file(rest: &str, before: &[Token], depth: usize) -> Option<(usize, Kind)> {
    let last = before.last().map(|token| token.kind);
    matches!(
        last,
        None | Some(Kind::Open(b')') | Kind::Comma | Kind::Plus)
    )
    .then_some(())?;
    Some((paths::rule_file_length(rest, depth > 0)?, Kind::Path))
}

/// The name with hyphens that opens `rest`. Where only a game can stand, it need not be known.
fn hyphenated(rest: &str, is_first: bool, is_name: fn(&str) -> bool) -> Option<(usize, Kind)> {
    const LONGEST: usize = 40;
    rest.starts_with(char::is_alphabetic).then_some(())?;
    let is_inside = |&c: &char| c.is_alphanumeric() || "-_\u{2010}\u{2011}\u{2013}".contains(c);
    let letters = rest.chars().take(LONGEST).take_while(is_inside);
    let word = &rest[..letters.map(char::len_utf8).sum()];
    let has_hyphen = word.contains(|c: char| !c.is_alphanumeric() && c != '_');
    (has_hyphen && (is_first || rest[word.len()..].starts_with('[') || is_name(word)))
        .then_some((word.len(), Kind::Name))
}

fn token(rest: &str) -> Option<(usize, Kind)> {
    let first = rest.chars().next()?;
    let kind = match first {
        '0'..='9' => return Some((literal::length(rest.as_bytes()), Kind::Number)),
        '.' if rest.starts_with("...") => return None,
        '.' if rest.starts_with("..") => return Some((2, Kind::Range)),
        '*' if rest.starts_with("**") => return Some((2, Kind::Power)),
        '\\' => {
            let command = latex_command(rest);
            let kind = match &command[1..] {
                "{" | "lbrace" => Kind::Open(b'}'),
                "}" | "rbrace" => Kind::Close(b'}'),
                "times" | "cdot" => Kind::Times,
                _ => return None,
            };
            return Some((command.len(), kind));
        }
        '{' => Kind::Open(b'}'),
        '[' => Kind::Open(b']'),
        '(' => Kind::Open(b')'),
        '}' | ']' | ')' => Kind::Close(first as u8),
        ',' | '，' | '、' => Kind::Comma,
        ';' => Kind::Semicolon,
        '+' => Kind::Plus,
        '-' | '−' | '\u{2010}'..='\u{2014}' => Kind::Minus,
        '*' | '×' | '·' | '⋅' => Kind::Times,
        '^' => Kind::Power,
        _ if first.is_alphabetic() => {
            let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
            return Some((end.unwrap_or(rest.len()), Kind::Name));
        }
        _ => return None,
    };
    Some((first.len_utf8(), kind))
}

/// The error for a character that opens no token.
fn stray(text: &str, at: usize, dialect: Dialect) -> ParseError {
    const RANGE: &str = "write a range with two dots, as in `1..15`";
    const WHOLE: &str = "write whole numbers, with no thousands separators";
    let rest = &text[at..];
    let first = rest.chars().next().unwrap_or_default();
    let (length, fix) = match first {
        '\\' if latex_command(rest).contains("dots") => (latex_command(rest).len(), RANGE),
        '\\' => (latex_command(rest).len(), "remove it"),
        '.' if rest.starts_with("...") => (3, RANGE),
        '…' | ':' => (first.len_utf8(), RANGE),
        '/' | '⁄' | '½' | '¼' | '¾' => (
            first.len_utf8(),
            match dialect {
                Dialect::Sets => "jars hold whole numbers, not fractions",
                Dialect::Games { .. } => "write whole numbers, not fractions",
            },
        ),
        '.' | '\'' | '’' | '_' => (first.len_utf8(), WHOLE),
        '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' => {
            (first.len_utf8(), "write a power as in `10^6`")
        }
        _ if first.is_numeric() => (first.len_utf8(), "write the digits 0 to 9"),
        _ => (first.len_utf8(), "remove it"),
    };
    let is_in_word = |c: char| c.is_alphanumeric() || "./!".contains(c);
    let word_start = text[..at].trim_end_matches(is_in_word).len();
    let word_end = text.len() - rest[length..].trim_start_matches(is_in_word).len();
    let mut complaint = match dialect {
        Dialect::Sets => "does not belong in a number or a set".to_owned(),
        Dialect::Games { .. } => "does not belong in a game or a position".to_owned(),
    };
    if word_end - word_start > length {
        let word = crate::text::abridged(&text[word_start..word_end]);
        complaint = format!("does not belong in `{word}`");
    }
    ParseError::about(text, at..at + length, &complaint).with_fix(fix)
}
