//! Splits a formula into tokens, reading pasted symbols as their plain twins.

use std::ops::Range;

use crate::limits::MAX_FORMULA_SIZE;
use crate::text::ParseError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Name,
    /// An operator, a bracket or a reserved word, in its plain spelling.
    Sign(&'static str),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Range<usize>,
    pub(crate) starts_line: bool,
}

const WORDS: [&str; 9] = [
    "and", "or", "not", "xor", "implies", "if", "else", "for", "in",
];

/// Longer ones come first.
const SIGNS: [&str; 28] = [
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "..", "+", "-", "*", "/", "%", "&", "|", "^",
    "~", "<", ">", "=", ",", "(", ")", "[", "]", "{", "}",
];

/// What other languages write, and what to write here.
const FOREIGN: [(&str, &str); 9] = [
    ("...", "write a range with two dots, as in `1..n`"),
    ("..=", "write `..`, which includes both ends"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("<>", "write `!=`"),
    ("=<", "write `<=`"),
    ("=>", "write `>=`, or `implies`"),
    ("===", "write `==`"),
    (
        "->",
        "write only the position that the move leaves, or `implies`",
    ),
];

/// The tokens of `text[span]`, without spaces and comments.
pub(crate) fn tokens(text: &str, span: Range<usize>) -> Result<Vec<Token>, ParseError> {
    let mut tokens = Vec::new();
    let (mut at, mut starts_line) = (span.start, true);
    while let Some(first) = text[at..span.end].chars().next() {
        let rest = &text[at..span.end];
        if first == '#' {
            at += rest.find(['\n', '\r']).unwrap_or(rest.len());
        } else if first == '\\' && rest[1..].starts_with(['\n', '\r']) {
            at += if rest[1..].starts_with("\r\n") { 3 } else { 2 };
        } else if first.is_whitespace() || "\u{200b}\u{200e}\u{2060}\u{feff}".contains(first) {
            starts_line |= matches!(first, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
            at += first.len_utf8();
        } else {
            if let Some((sign, fix)) = FOREIGN.iter().find(|(sign, _)| rest.starts_with(sign)) {
                let span = at..at + sign.len();
                return Err(ParseError::about(text, span, "is not an operator").with_fix(*fix));
            }
            let (length, kind) = token(rest, first).ok_or_else(|| stray(at, first))?;
            let span = at..at + length;
            if tokens.len() == MAX_FORMULA_SIZE {
                let why = format!("the limit is {MAX_FORMULA_SIZE} names, numbers and signs");
                return Err(ParseError::refused(text, span, why));
            }
            tokens.push(Token {
                kind,
                span,
                starts_line,
            });
            (at, starts_line) = (at + length, false);
        }
    }
    Ok(tokens)
}

fn token(rest: &str, first: char) -> Option<(usize, Kind)> {
    if let Some(sign) = SIGNS.iter().find(|&sign| rest.starts_with(sign)) {
        return Some((sign.len(), Kind::Sign(sign)));
    }
    let sign = match first {
        '−' | '\u{2010}'..='\u{2014}' => "-",
        '×' | '·' | '⋅' | '∗' => "*",
        '÷' => "/",
        '≤' | '⩽' => "<=",
        '≥' | '⩾' => ">=",
        '≠' => "!=",
        '⊕' => "xor",
        '∧' => "and",
        '∨' => "or",
        '¬' => "not",
        '∈' => "in",
        '⇒' | '⟹' => "implies",
        '，' => ",",
        '0'..='9' => return Some((word_length(rest, |c| c.is_ascii_digit()), Kind::Number)),
        _ if first.is_alphabetic() || first == '_' => {
            let length = word_length(rest, char::is_alphabetic);
            let reserved = WORDS.iter().find(|&&word| word == &rest[..length]);
            return Some((length, reserved.map_or(Kind::Name, |word| Kind::Sign(word))));
        }
        _ => return None,
    };
    Some((first.len_utf8(), Kind::Sign(sign)))
}

/// The length of the word that opens `rest`. A dot is part of it if what follows passes `after_dot`.
fn word_length(rest: &str, after_dot: fn(char) -> bool) -> usize {
    let belongs = |&(at, c): &(usize, char)| match c {
        '.' => rest[at + 1..].starts_with(after_dot),
        _ => c.is_alphabetic() || c.is_ascii_digit() || c == '_',
    };
    let end = rest.char_indices().find(|next| !belongs(next));
    end.map_or(rest.len(), |(at, _)| at)
}

fn stray(at: usize, first: char) -> ParseError {
    let fix = match first {
        '…' => "write a range with two dots, as in `1..n`",
        '!' => "write `not`, or `!=`",
        '?' => "write a choice as `a if condition else b`",
        ';' => "remove it, and give each rule a line of its own",
        '√' => "write `sqrt(2)`, inside `floor(...)`",
        '⌊' | '⌋' => "write `floor(...)`",
        '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' => "write a power as in `n ** 2`",
        '\0' | '\u{fffd}' => "save the text as UTF-8",
        _ => "remove it",
    };
    let span = at..at + first.len_utf8();
    let cause = format!("`{}` does not belong in a formula", first.escape_debug());
    ParseError::new(span, cause).with_fix(fix)
}
