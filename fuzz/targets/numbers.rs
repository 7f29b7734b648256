//! One number.

#![no_main]

use lastcookie::expr::parse_number;
use lastcookie_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(number) = accepted(text, parse_number(text)) {
        let digits = number.to_string();
        assert!(digits.len() <= lastcookie::limits::MAX_DIGITS);
        assert_eq!(parse_number(&digits), Ok(number));
    }
});
