//! The `[actions]` table of each language. `reader/languages/en.toml` describes its keys.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::analysis::effects::effect::{Gravity, Kind};
use crate::analysis::reader::{self, Phrases, Word};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub running: Phrases,
    pub referring: Phrases,
    pub installing: Phrases,
    pub denying: Phrases,
    pub conditions: Phrases,
    pub fetching: Phrases,
    pub sending: Phrases,
    pub towards: Phrases,
    pub using: Phrases,
    pub invoking: Phrases,
    pub skill: Phrases,
    pub server: Phrases,
    pub definite: Phrases,
    pub indefinite: Phrases,
    pub not_servers: Phrases,
    pub noun_first: bool,
    pub determiners: Phrases,
    pub pronouns: Phrases,
    pub object_ends: Phrases,
    pub after_lone_verb: Phrases,
    pub joiners: Phrases,
    pub alternatives: Phrases,
    pub not_orders: Phrases,
    pub orders: Vec<Order>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub kind: Kind,
    pub gravity: Option<Gravity>,
    pub verbs: Phrases,
    #[serde(default)]
    pub objects: Phrases,
    #[serde(default)]
    pub places: Phrases,
    #[serde(default)]
    pub takes: Vec<Takes>,
    pub about: Option<Phrases>,
}

/// What a verb takes besides its listed objects.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    Nothing,
    Anything,
    /// Any object that starts with a determiner, which shows that the word before is a verb.
    Determined,
    /// Inline code, whatever it names.
    Code,
    /// Inline code that names a file or a folder.
    Path,
    /// Inline code that names a file that sets up the machine or the account.
    SystemPath,
}

pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| reader::tables("actions"));

/// Picks one of a language's lists.
pub type List = fn(&Language) -> &Phrases;

/// Whether the words hold a phrase of a list, in any language.
pub fn holds(words: &[Word], list: List) -> bool {
    LANGUAGES
        .iter()
        .any(|language| list(language).occur_in(words))
}

pub fn starts_with(words: &[Word], list: List) -> bool {
    LANGUAGES
        .iter()
        .any(|language| list(language).at_start(words).is_some())
}

pub fn ends_with(words: &[Word], list: List) -> bool {
    LANGUAGES
        .iter()
        .any(|language| list(language).end(last(words, 3)))
}

/// Where the phrases of a list stand among the words.
pub fn find(words: &[Word], list: List) -> impl Iterator<Item = Range<usize>> {
    LANGUAGES
        .iter()
        .flat_map(move |language| list(language).find(words))
}

/// At most `count` words from the end.
pub fn last(words: &[Word], count: usize) -> &[Word] {
    &words[words.len().saturating_sub(count)..]
}
