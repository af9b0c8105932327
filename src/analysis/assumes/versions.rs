//! A range of versions, in npm's syntax.

use nodejs_semver::Range;
use serde::{Serialize, Serializer};

#[derive(Debug, Clone, PartialEq)]
pub struct Versions {
    text: String,
    range: Range,
}

impl Versions {
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self {
            range: Range::parse(text).ok()?,
            text: text.to_owned(),
        })
    }

    /// Such as `>=15`, `^3.5` or `12 - 16`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn range(&self) -> &Range {
        &self.range
    }

    /// As people write it: "15+", "3.5", "12–16" or "≤18".
    pub fn short(&self) -> String {
        match self.text.strip_prefix(">=") {
            Some(least) if !least.contains(' ') => format!("{least}+"),
            _ => self
                .text
                .replace('^', "")
                .replace(">=", "≥")
                .replace("<=", "≤")
                .replace(" - ", "–")
                .replace(" || ", "/"),
        }
    }
}

impl Serialize for Versions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}
