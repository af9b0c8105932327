//! What a heading, a lead-in or a column header does to the text under it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::languages::tables;
use super::phrases::{Lexicon, Phrases};
use super::words::{Word, WordKind};

/// What a label says of the text under it. Where a label has cues for several, the first of these wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// "Do not use this skill when:"
    NotFor,
    /// "When to use"
    WhenToUse,
    /// "See also"
    References,
    /// "Red flags", or a "Problem" column
    Symptoms,
    /// "Exceptions:"
    Exceptions,
    /// "Bad:" or "Wrong example": a sample of what not to do
    Counterexample,
    /// "Example"
    Example,
    /// "Why:"
    Reasons,
    /// "Instead:", "Good", "Fix"
    Remedy,
    /// "Tips", "Optional"
    Advice,
    /// It brings a subject of its own, and so ends the force of a label further out.
    Other,
    /// "Never:", "Anti-patterns"
    Forbids,
    /// "Always:", "The report must include:"
    Requires,
    /// "Rules", "Constraints": its items may oblige or forbid
    Rules,
    /// "Prerequisites"
    Prerequisites,
    /// "Workflow", "Step 2"
    Steps,
}

impl Purpose {
    /// Whether it gives force to items that have none of their own.
    pub fn binds(self) -> bool {
        matches!(self, Self::Forbids | Self::Requires | Self::Rules)
    }

    /// Whether its items only name occasions, signs or sources, and so instruct nobody.
    pub fn mutes(self) -> bool {
        self <= Self::Exceptions
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelKind {
    Heading,
    /// A line that holds only a tag such as `<rules>`, up to its end tag.
    Tag,
    /// The last sentence before a list, a table or a fence, if it ends in a colon or is a few words on their own.
    LeadIn,
    /// The header of a cell's column.
    Column,
    /// The first cell of a row, if it is like "Never use".
    Row,
    /// A few words and a colon at the start of the statement itself, if they have a purpose.
    Prefix,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LabelId(pub(super) u32);

/// Words that stand over other statements.
#[derive(Debug, Clone)]
pub struct Label {
    pub kind: LabelKind,
    pub range: Range<usize>,
    /// What it says itself. With none, a label further out may still govern.
    pub purpose: Option<Purpose>,
    /// It is the document's title, which names a subject and says nothing of the text under it.
    pub is_title: bool,
    /// Indices into all words of the document.
    pub(super) words: Range<usize>,
    pub(super) outer: Option<LabelId>,
}

/// A mark at the start of a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Cross,
    Tick,
}

impl Sign {
    pub(super) fn of(text: &str) -> Option<Self> {
        match text.chars().next()? {
            '❌' | '🚫' | '⛔' | '✗' | '✘' | '✖' => Some(Self::Cross),
            '✅' | '✓' | '✔' => Some(Self::Tick),
            _ => None,
        }
    }
}

/// The `[labels]` table of a language.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    anywhere: BTreeMap<Purpose, String>,
    last: BTreeMap<Purpose, String>,
    alone: BTreeMap<Purpose, String>,
    preposition: String,
}

/// The purpose that a phrase gives a label, by where it stands.
#[derive(Default)]
struct Cue {
    anywhere: Option<Purpose>,
    last: Option<Purpose>,
    alone: Option<Purpose>,
}

struct Cues {
    purposes: Lexicon<Cue>,
    prepositions: Phrases,
}

static CUES: LazyLock<Cues> = LazyLock::new(|| {
    let mut purposes = Lexicon::<Cue>::default();
    let mut prepositions = Vec::new();
    for table in tables::<Table>("labels") {
        for (&purpose, list) in &table.anywhere {
            purposes.add(list, |cue| cue.anywhere = Some(purpose));
        }
        for (&purpose, list) in &table.last {
            purposes.add(list, |cue| cue.last = Some(purpose));
        }
        for (&purpose, list) in &table.alone {
            purposes.add(list, |cue| cue.alone = Some(purpose));
        }
        prepositions.push(table.preposition);
    }
    Cues {
        purposes,
        prepositions: prepositions.join(",").into(),
    }
});

/// The purpose that the words of a label give it.
pub fn purpose(label: &str, words: &[Word]) -> Option<Purpose> {
    let length = length_without_numbers(words);
    let mut purposes = Vec::new();
    for found in CUES.purposes.find(words) {
        let rest = &words[found.words.end..];
        let is_last = rest.first().is_none_or(Word::follows_punctuation)
            || CUES.prepositions.at_start(rest).is_some();
        let is_alone = length_without_numbers(&words[found.words]) == length;
        purposes.extend(found.value.anywhere);
        purposes.extend(found.value.last.filter(|_| is_last));
        purposes.extend(found.value.alone.filter(|_| is_alone));
    }
    match Sign::of(label) {
        Some(Sign::Cross) if purposes.contains(&Purpose::Example) => {
            purposes.push(Purpose::Counterexample);
        }
        Some(Sign::Cross) if length <= 2 => purposes.push(Purpose::Forbids),
        _ => {}
    }
    purposes.into_iter().min()
}

fn length_without_numbers(words: &[Word]) -> usize {
    let numbers = words.iter().filter(|word| word.kind == WordKind::Number);
    words.len() - numbers.count()
}
