//! The options of the questions about a game.

use lastcookie::expr::parse_number;
use lastcookie::games::{Extent, Of, PatternQuery, Slice, Span};
use lastcookie::limits::MAX_TABLE_HEAP;

use crate::failure::{Failure, Status};

/// Reads `--moves`, a number or `all`.
pub fn most_moves(text: &str) -> Result<usize, Failure> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(usize::MAX),
        false => count("--moves", text),
    }
}

/// Reads `--from`, `--to`, `--heaps` and `--at`, and refuses an empty table.
pub fn span((from, to): (&str, &str), heaps: &str, at: Option<&str>) -> Result<Span, Failure> {
    let mut span = Span::to(heap("--to", to)?);
    span.from = heap("--from", from)?;
    span.heaps = count("--heaps", heaps)?;
    span.at = at.map(slice).transpose()?;
    if let Some(slice) = span.at.as_ref().filter(|_| span.heaps == 1) {
        span.heaps = slice.jars();
    }
    match span {
        Span { from, to, .. } if from > to => Err(Failure::new(format!(
            "--from {from} is above --to {to}, so the table would be empty"
        ))),
        Span { heaps: 0, .. } => Err(Failure::new("--heaps: a table needs one heap at least")),
        _ => Ok(span),
    }
}

/// How much of a layer is wanted: its `first` pairs, or else those within `span`.
pub fn extent(span: &Span, first: Option<&str>) -> Result<Extent, Failure> {
    if !matches!(span.heaps, 1 | 3) {
        return Err(Failure::new(format!(
            "--fix holds one of 3 jars, not of {}",
            span.heaps
        )));
    }
    Ok(match first {
        Some(first) => Extent::First(saturated("--first", first)?),
        None => Extent::To(span.to),
    })
}

/// Reads where a pattern is looked for, but not how far.
pub fn pattern_query(
    outcomes: bool,
    at: Option<&str>,
    heaps: Option<&str>,
) -> Result<PatternQuery, Failure> {
    let mut query = PatternQuery::of(if outcomes { Of::Outcomes } else { Of::Values });
    query.at = at.map(slice).transpose()?;
    if let Some(heaps) = heaps {
        query.heaps = count("--heaps", heaps)?;
    }
    Ok(query)
}

/// Reads `--at`.
pub fn slice(text: &str) -> Result<Slice, Failure> {
    lastcookie::catalog::slice(text).map_err(|error| Failure::typed("--at", text, &error))
}

/// The number given to `option`, or the largest there is if it is larger.
pub fn saturated(option: &str, text: &str) -> Result<u64, Failure> {
    let number = parse_number(text).map_err(|error| Failure::typed(option, text, &error))?;
    Ok(number.to_u64().unwrap_or(u64::MAX))
}

/// The same as [`saturated`], as a count.
pub fn count(option: &str, text: &str) -> Result<usize, Failure> {
    Ok(usize::try_from(saturated(option, text)?).unwrap_or(usize::MAX))
}

/// The number given to `option`, if a table can reach it.
pub fn heap(option: &str, text: &str) -> Result<u64, Failure> {
    match saturated(option, text)? {
        heap @ ..=MAX_TABLE_HEAP => Ok(heap),
        _ => Err(Failure::with_status(
            Status::Limited,
            format!(
                "{option} is refused: the limit is {MAX_TABLE_HEAP}; `eval` takes a heap of any size"
            ),
        )),
    }
}
