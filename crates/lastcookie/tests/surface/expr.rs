use lastcookie::Number;
use lastcookie::expr::*;
use lastcookie::jars::Amount;
use std::ops::Range;

use crate::error;

fn promised() {
    let _: fn(&str) -> Result<Number, ParseError> = parse_number;
    let _: fn(&str) -> Result<Vec<Number>, ParseError> = parse_set;
    let _: fn(&str) -> Result<Amount, ParseError> = str::parse;
    let _: fn(&str) -> Result<Vec<Amount>, ParseError> = parse_rational_set;
    let _: fn(&ParseError) -> Range<usize> = ParseError::span;
    let _: fn(&ParseError) -> &str = ParseError::cause;
    let _: fn(&ParseError) -> Option<&str> = ParseError::fix;
    let _: fn(&ParseError) -> bool = ParseError::is_over_limit;
    let _: fn(&ParseError) -> Option<&str> = ParseError::file;
    let _: fn(&ParseError) -> Option<(usize, usize)> = ParseError::line_and_column;
    let _: fn(&ParseError) -> Option<(&str, Range<usize>)> = ParseError::excerpt;
    let _: fn(&ParseError) -> bool = ParseError::is_unknown_game;
    error::<ParseError>();
    let _: fn(&Parameters) -> &[String] = Parameters::names;
    let _: fn(&mut Parameters) -> Option<Result<Vec<i64>, ParseError>> = Parameters::next;
    crate::shared::<Parameters>();
}
