//! Syntax highlighting.
//!
//! The few languages that make up most code in skills have a short list of patterns, which runs tens of times faster
//! than a full grammar and gives the same six colours. Every other language has its TextMate grammar.

mod grammars;
mod patterns;

use std::ops::Range;

pub use grammars::language_of_file;

/// A coloured stretch of code, and its CSS class.
pub type Token = (Range<usize>, &'static str);

/// Longer code is shown whole but without colour, which bounds the time that one file can take.
const LONGEST_CODE: usize = 256 << 10;

/// The coloured stretches of some code, in order.
pub fn tokens(language: &str, code: &str) -> Vec<Token> {
    if code.len() > LONGEST_CODE {
        return Vec::new();
    }
    let language = language.to_ascii_lowercase();
    patterns::tokens(&language, code).unwrap_or_else(|| grammars::tokens(&language, code))
}
