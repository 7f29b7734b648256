//! Finds where a path ends in the name of a game, and quotes a path that would not read back.

use std::borrow::Cow;

/// The longest path that is looked for. It bounds the look-ahead.
const LONGEST: usize = 4096;
const RULES_ENDING: &[u8] = b".game";

/// The length of the quoted words that open `rest`. A quote mark inside them is doubled.
pub(super) fn quoted_length(rest: &str) -> Option<usize> {
    let mark = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut end = 0;
    while rest[end..].starts_with(mark) {
        end += rest[end + 1..].find(mark)? + 2;
    }
    Some(end)
}

/// `words` without the quote marks around them, if they have any.
pub(crate) fn unquoted(words: &str) -> Cow<'_, str> {
    if quoted_length(words) != Some(words.len()) {
        return words.into();
    }
    let inside = &words[1..words.len() - 1];
    inside.replace(&words[..1].repeat(2), &words[..1]).into()
}

pub(crate) fn quoted(words: &str) -> String {
    format!("\"{}\"", words.replace('"', "\"\""))
}

/// Whether `text` has `.game` in it, in any letter case.
pub(super) fn mentions_rule_file(text: &str) -> bool {
    (text.as_bytes().windows(RULES_ENDING.len())).any(|at| at.eq_ignore_ascii_case(RULES_ENDING))
}

/// The length of the path of a rule file that opens `rest`. Its brackets pair up, it has no `"`,
/// and no `+` after a bracket or a space, and as one argument among others it has no comma.
pub(super) fn rule_file_length(rest: &str, is_argument: bool) -> Option<usize> {
    let bytes = rest.as_bytes();
    let mut depth = 0usize;
    for (at, &byte) in bytes.iter().enumerate().take(LONGEST) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.checked_sub(1)?,
            b'"' => return None,
            b',' if is_argument && depth == 0 => return None,
            b'+' if at > 0 && b" )]".contains(&bytes[at - 1]) => return None,
            b'.' => {
                let end = at + RULES_ENDING.len();
                let is_last = |next: &u8| next.is_ascii_whitespace() || b"[(),+\"'".contains(next);
                if bytes.get(at..end)?.eq_ignore_ascii_case(RULES_ENDING)
                    && bytes.get(end).is_none_or(is_last)
                {
                    return (depth == 0).then_some(end);
                }
            }
            _ => {}
        }
    }
    None
}

/// The length of the argument that opens `rest`: up to the bracket that closes the call, or to a
/// comma if it is `one_of_several`.
pub(super) fn argument_length(rest: &str, one_of_several: bool) -> usize {
    let mut depth = 0usize;
    let is_end = |c| {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ => return depth == 0 && (c == ')' || c == ',' && one_of_several),
        }
        false
    };
    rest[..rest.find(is_end).unwrap_or(rest.len())]
        .trim_end()
        .len()
}

/// Whether `rest` opens with a list of pairs, which is a graph and no path.
pub(super) fn opens_edges(rest: &str) -> bool {
    (rest.strip_prefix(['{', '['])).is_some_and(|inside| inside.trim_start().starts_with('('))
}

/// The path of a rule file as it can be typed anywhere in a position.
pub(crate) fn spelled_rule_file(path: &str) -> String {
    let is_plain = rule_file_length(path, true) == Some(path.len())
        && !path.starts_with(|c: char| c.is_whitespace() || "\"'$~\\".contains(c));
    if is_plain { path.into() } else { quoted(path) }
}

/// The `name` of a game, with no quotes round the path that opens it if that reads the same without them.
pub(crate) fn without_needless_quotes(name: &str) -> String {
    let (path, rest) = name.split_at(quoted_length(name).unwrap_or(0));
    match path {
        "" => name.to_owned(),
        _ => spelled_rule_file(&unquoted(path)) + rest,
    }
}

/// A path as it can be typed as the first argument of a game.
pub(crate) fn spelled_argument(path: &str) -> String {
    let is_plain = argument_length(&format!("{path})"), true) == path.len()
        && !path.ends_with(')')
        && !opens_edges(path)
        && !path.starts_with(|c: char| c.is_whitespace() || "\"'$~\\".contains(c));
    if is_plain { path.into() } else { quoted(path) }
}
