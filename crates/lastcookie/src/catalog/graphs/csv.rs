//! CSV and TSV, with a row an arc. A cell in quotes may hold anything, line ends too.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::builder::{GraphBuilder, quoted};
use super::cells::{self, OPENING, Row, SEPARATORS, add_arc, after_comment_mark, third_cell};
use super::header::{self, Header};
use crate::expr::ParseError;

/// The records of a file that hold anything.
struct Records<'a> {
    reader: Reader,
    separator: char,
    rest: &'a str,
    comments: u64,
}

pub(super) fn read(builder: &mut GraphBuilder, has_header: Option<bool>) -> Result<(), ParseError> {
    let mut records = Records::new(builder)?;
    let (mut row, mut opening) = (Row::default(), Vec::new());
    while opening.len() < OPENING && records.read(builder, &mut row)? {
        opening.push(row.clone());
    }
    let titles = header::title_count(&opening, has_header);
    let header = Header::find(builder, &opening[titles..], has_header)?;
    for row in &opening[header.as_ref().map_or(0, |_| titles + 1)..] {
        add(builder, header.as_ref(), row)?;
    }
    while records.read(builder, &mut row)? {
        add(builder, header.as_ref(), &row)?;
    }
    builder.file.comments = records.comments;
    header::review(builder, header.as_ref(), &opening, titles, has_header)
}

fn add<'a>(
    builder: &mut GraphBuilder<'a>,
    header: Option<&Header<'a>>,
    row: &Row<'a>,
) -> Result<(), ParseError> {
    match (header, row.width()) {
        (Some(header), _) => header.read(builder, row),
        (None, width @ 3..) if !row.has_data => Err(third_cell(builder, row.cells[width - 1])),
        (None, _) => add_arc(builder, row, [0, 1]),
    }
}

/// Whether `line` is a comment: `#rust,#go` is a row.
fn is_comment(line: &str, separators: &[char]) -> bool {
    after_comment_mark(line).is_some_and(|rest| rest.starts_with(' ') || !rest.contains(separators))
}

impl<'a> Records<'a> {
    fn new(builder: &GraphBuilder<'a>) -> Result<Self, ParseError> {
        let text = builder.text.trim_start_matches('\u{feff}');
        // Excel takes the separator from such a first line.
        let declared = text
            .strip_prefix("sep=")
            .filter(|rest| rest.starts_with(SEPARATORS));
        let is_row = |line: &&str| !line.trim().is_empty() && !is_comment(line, &SEPARATORS);
        let opening: Vec<&str> = cells::lines(text).filter(is_row).take(OPENING).collect();
        let separator = (declared.and_then(|rest| rest.chars().next()))
            .or_else(|| cells::separator(opening.iter().copied()));
        if separator.is_none()
            && let Some(line) = opening.iter().find(|line| cells::has_space(line.trim()))
        {
            let error = builder.complain(
                line,
                "has no comma, semicolon, tab or `|` between its cells",
            );
            return Err(error.with_fix("add --input-format lines"));
        }
        let separator = separator.unwrap_or(',');
        Ok(Records {
            reader: ReaderBuilder::new().delimiter(separator as u8).build(),
            separator,
            rest: declared.map_or(text, |rest| &rest[1..]),
            comments: 0,
        })
    }

    /// Puts the next record in `row`, if there is one.
    fn read(&mut self, builder: &GraphBuilder, row: &mut Row<'a>) -> Result<bool, ParseError> {
        loop {
            self.rest = self.rest.trim_start_matches(['\n', '\r', '\u{feff}']);
            if self.rest.is_empty() {
                return Ok(false);
            }
            let marked = after_comment_mark(self.rest).and_then(|_| cells::lines(self.rest).next());
            if let Some(line) = marked.filter(|line| is_comment(line, &[self.separator])) {
                self.rest = &self.rest[line.len()..];
                self.comments += 1;
                continue;
            }
            self.split_record(row);
            let is_broken = |cell: &&&str| cell.starts_with('"') && quoted(cell, '"').is_none();
            if let Some(cell) = row.cells.iter().find(is_broken) {
                let error = builder.complain(&cell[..1], "is not closed at the end of its cell");
                return Err(error.with_fix("inside quotes, write a quote as two"));
            } else if row.width() > 0 {
                return Ok(true);
            }
        }
    }

    /// The library finds where each cell ends. The cells stay pieces of the text, for errors to point at.
    fn split_record(&mut self, row: &mut Row<'a>) {
        let (text, mut unused) = (self.rest, [0; 64]);
        let (mut start, mut end) = (0, 0);
        row.cells.clear();
        loop {
            let (result, read, _) = self.reader.read_field(&text.as_bytes()[end..], &mut unused);
            end += read;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end: false } => {
                    row.cells.push(text[start..end - 1].trim());
                    start = end;
                }
                ReadFieldResult::Field { record_end: true } | ReadFieldResult::End => break,
            }
        }
        row.cells.push(text[start..end].trim());
        (row.line, self.rest) = (text[..end].trim_end(), &text[end..]);
        row.has_data = row.cells.get(2).is_some_and(|third| {
            third.trim_start_matches('"').starts_with('{')
                && row.line.trim_end_matches('"').ends_with('}')
        });
    }
}
