//! Cuts a line into its comment, its data and its cells, and makes a vertex of a cell.
//!
//! Nothing in double quotes or in round brackets has a meaning, so `"a, b"` and `(0, 1)` are one cell.

use std::borrow::Cow;

use super::builder::{GraphBuilder, number, quoted};
use crate::expr::ParseError;

pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
pub(super) const ARROWS: [&str; 6] = ["<->", "-->", "->", "→", "=>", "--"];
/// The separator and the header are looked for in so many rows.
pub(super) const OPENING: usize = 20;

/// A line of a list, or a record of a CSV file.
#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    /// Its text, without data and comment.
    pub line: &'a str,
    /// Whether it ends with data in braces, as NetworkX writes them.
    pub has_data: bool,
    pub comment: &'a str,
    /// Its cells once it is split, each with any quotes that it has.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// Becomes the line `raw`, not yet split.
    pub(super) fn set(&mut self, raw: &'a str) {
        // A tab may stand beside an empty cell.
        let is_padding = |c: char| c == '\u{feff}' || c.is_whitespace() && c != '\t';
        let raw = raw.trim_matches(is_padding);
        (self.line, self.has_data, self.comment) = (raw, false, "");
        let start = raw.trim_start();
        if start.is_empty() || after_comment_mark(start).is_some() || start.starts_with("sep=") {
            (self.line, self.comment) = ("", start);
        } else if raw.bytes().any(|byte| matches!(byte, b'#' | b'{')) {
            let after_braces = raw.rsplit_once('}').map(|(_, after)| after.trim_start());
            let is_closed =
                after_braces.is_some_and(|rest| rest.is_empty() || rest.starts_with('#'));
            let opens = |&(at, c): &(usize, char)| {
                let is_after_space = raw[..at].ends_with(char::is_whitespace);
                c == '#' && is_after_space
                    || c == '{' && is_closed && (is_after_space || raw[..at].ends_with(SEPARATORS))
            };
            if let Some((at, c)) = outside(raw).find(opens) {
                (self.line, self.has_data) = (raw[..at].trim_end(), c == '{');
                self.comment = after_braces.filter(|_| c == '{').unwrap_or(&raw[at..]);
            }
        }
    }

    /// Splits its line at each `separator`, or else at spaces.
    pub(super) fn split(&mut self, separator: Option<char>) {
        split(self.line, separator, &mut self.cells);
    }

    /// The count of its cells, up to the last that holds anything.
    pub(super) fn width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !is_blank(cell));
        last.map_or(0, |last| last + 1)
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
}

/// The first rows of `text` that hold anything, not yet split.
pub(super) fn opening(text: &str) -> Vec<Row<'_>> {
    let rows = lines(text).map(|raw| {
        let mut row = Row::default();
        row.set(raw);
        row
    });
    rows.filter(|row| !row.line.is_empty())
        .take(OPENING)
        .collect()
}

/// What follows the mark, if `line` opens as a comment does.
pub(super) fn after_comment_mark(line: &str) -> Option<&str> {
    (line.strip_prefix(['#', '%'])).or_else(|| line.strip_prefix("//"))
}

/// The characters of `line` that are not in quotes or round brackets, with their places.
pub(super) fn outside(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted, mut last_closing) = (0usize, false, None);
    line.char_indices().filter(move |&(at, c)| {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' if *last_closing.get_or_insert_with(|| line.rfind(')')) > Some(at) => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ => return depth == 0,
        }
        false
    })
}

pub(super) fn has(line: &str, mark: char) -> bool {
    line.contains(mark) && outside(line).any(|(_, c)| c == mark)
}

/// The separator that most of `lines` have, if any has one.
pub(super) fn separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let count = |mark| lines.clone().filter(|line| has(line.trim(), mark)).count();
    // Of equal counts the last is taken.
    let counts = SEPARATORS.into_iter().rev().map(|mark| (mark, count(mark)));
    let best = counts
        .filter(|&(_, count)| count > 0)
        .max_by_key(|&(_, count)| count);
    best.map(|(mark, _)| mark)
}

/// The first arrow of `line`, with its place.
pub(super) fn arrow(line: &str) -> Option<(usize, &'static str)> {
    let mut starts = outside(line).filter(|(_, c)| matches!(c, '<' | '-' | '→' | '='));
    starts.find_map(|(at, _)| {
        let found = ARROWS
            .into_iter()
            .find(|arrow| line[at..].starts_with(arrow));
        found.map(|arrow| (at, arrow))
    })
}

/// Puts in `cells` the pieces of `line` between `separator`s, or else its words.
pub(super) fn split<'a>(line: &'a str, separator: Option<char>, cells: &mut Vec<&'a str>) {
    let parts = |c| separator.map_or(char::is_whitespace(c), |mark| c == mark);
    let mut start = 0;
    cells.clear();
    for (at, c) in outside(line).filter(|&(_, c)| parts(c)) {
        cells.push(line[start..at].trim());
        start = at + c.len_utf8();
    }
    cells.push(line[start..].trim());
    if separator.is_none() {
        cells.retain(|cell| !cell.is_empty());
    }
}

pub(super) fn has_space(cell: &str) -> bool {
    outside(cell).any(|(_, c)| c.is_whitespace()) && quoted(cell, '\'').is_none()
}

pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "\"\"")
}

/// `cell` without its quotes.
pub(super) fn label(cell: &str) -> Cow<'_, str> {
    match quoted(cell, '"').map(str::trim) {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
        Some(inner) => inner.into(),
        None => quoted(cell, '\'').map_or(cell, str::trim).into(),
    }
}

/// The whole number that `label` is, where pandas may have written `7.0`, and R `1e+05`.
pub(super) fn whole_number(label: &str) -> Option<u64> {
    number(label.strip_suffix(".0").unwrap_or(label)).or_else(|| {
        let power = label.get(label.len().checked_sub(4)?..)?;
        let is_from_r = power.starts_with("e+") && label.starts_with(|c| matches!(c, '1'..='9'));
        let value: f64 = is_from_r.then(|| label.parse().ok())??;
        (value < 1e15 && value.fract() == 0.0).then_some(value as u64)
    })
}

/// Whether `cell` is part of something else: an arrow, or half of what is in quotes or brackets.
fn is_fragment(cell: &str) -> bool {
    if cell.bytes().all(|byte| byte.is_ascii_alphanumeric()) || label(cell).len() < cell.len() {
        return false;
    }
    let count = |c| cell.matches(c).count();
    cell == ":"
        || ARROWS.contains(&cell)
        || cell.starts_with('"')
        || count('"') % 2 == 1
        || count('[') != count(']')
        || count('{') != count('}')
        || cell.starts_with('(') && count('(') > count(')')
}

/// The vertex that `cell` names.
pub(super) fn vertex<'a>(builder: &mut GraphBuilder<'a>, cell: &'a str) -> Result<u64, ParseError> {
    let label = label(cell);
    if let Some(number) = whole_number(&label) {
        return Ok(number);
    } else if is_fragment(cell) {
        let fix =
            "put quotes round it if it is a name, or say what the file is with --input-format";
        return Err(builder.complain(cell, "is not a vertex").with_fix(fix));
    }
    Ok(builder.vertex(label))
}

/// Adds the arc between these `columns` of `row`. With no target there, it adds a vertex.
pub(super) fn add_arc<'a>(
    builder: &mut GraphBuilder<'a>,
    row: &Row<'a>,
    columns: [usize; 2],
) -> Result<(), ParseError> {
    let ends = columns.map(|column| row.cells.get(column).filter(|cell| !is_blank(cell)));
    match ends {
        [Some(source), Some(target)] => {
            let (source, target) = (vertex(builder, source)?, vertex(builder, target)?);
            builder.add_line(source, &[target], row.line)
        }
        [Some(_), None] if row.has_data => Err(builder
            .complain(row.line, "has data in braces, but no target")
            .with_fix("if this is NetworkX's multi-line adjacency list, write it again with `write_edgelist`")),
        [Some(only), None] if row.cells.len() == 1 && has_space(only) => Err(unclear(builder, row)),
        [Some(source), None] => {
            let source = vertex(builder, source)?;
            builder.add_line(source, &[], row.line)
        }
        [None, _] => Err(builder.complain(row.line, "has an arc that starts nowhere")),
    }
}

/// The error for a `row` of several words that lacks the separator of the others.
pub(super) fn unclear(builder: &GraphBuilder, row: &Row) -> ParseError {
    builder
        .complain(
            row.line,
            "may be one vertex or an arc, since other lines have a separator",
        )
        .with_fix("put the separator in it, or quotes round it; `#` opens a comment")
}

/// The error for a `third` cell that no header explains.
pub(super) fn third_cell(builder: &GraphBuilder, third: &str) -> ParseError {
    builder.complain(third, "may be a weight or another target").with_fix(
        "add --input-format edges for weights, --input-format adjlist for targets, or --header yes if the first row names the columns",
    )
}
