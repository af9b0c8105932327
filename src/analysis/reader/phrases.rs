//! Finds listed phrases among words, at the cost of one look-up a word.
//!
//! A list is a string with commas between its phrases. Case and apostrophes do not matter, a hyphen is a space, and 0
//! stands for any number. A phrase never reaches across punctuation, and where phrases overlap the longest wins.

use std::ops::Range;

use foldhash::HashMap;
use serde::Deserialize;

use super::words::{Gap, Word, words_of};

#[derive(Debug)]
struct Entry<T> {
    value: Option<T>,
    /// A longer phrase starts with this one.
    continues: bool,
}

/// Phrases, each with a value.
#[derive(Debug)]
pub struct Lexicon<T> {
    entries: HashMap<u64, Entry<T>>,
}

/// A phrase that was found.
#[derive(Debug)]
pub struct Match<'a, T> {
    /// Indices into the words that were searched.
    pub words: Range<usize>,
    pub value: &'a T,
}

impl<T> Default for Lexicon<T> {
    fn default() -> Self {
        Self {
            entries: HashMap::default(),
        }
    }
}

impl<T: Default> Lexicon<T> {
    /// Adds each phrase of a list, and lets `update` change its value, which starts as the default.
    pub fn add(&mut self, list: &str, mut update: impl FnMut(&mut T)) {
        for phrase in list.split(',') {
            let words = words_of(phrase);
            let Some((first, rest)) = words.split_first() else {
                continue;
            };
            let mut key = first.key;
            for word in rest {
                self.entry(key).continues = true;
                key = extend(key, word.key);
            }
            update(self.entry(key).value.get_or_insert_default());
        }
    }

    fn entry(&mut self, key: u64) -> &mut Entry<T> {
        self.entries.entry(key).or_insert(Entry {
            value: None,
            continues: false,
        })
    }
}

impl<T> Lexicon<T> {
    /// The longest phrase that the words start with.
    pub fn at_start(&self, words: &[Word]) -> Option<Match<'_, T>> {
        let mut key = words.first()?.key;
        let mut length = 1;
        let mut longest = None;
        while let Some(entry) = self.entries.get(&key) {
            if let Some(value) = &entry.value {
                let words = 0..length;
                longest = Some(Match { words, value });
            }
            match words.get(length) {
                Some(next) if entry.continues && !next.follows_punctuation() => {
                    key = extend(key, next.key);
                    length += 1;
                }
                _ => break,
            }
        }
        longest
    }

    /// Every phrase among the words, in order. Part of a name, like the "only" of "read-only", is none.
    pub fn find<'a>(&'a self, words: &[Word]) -> impl Iterator<Item = Match<'a, T>> {
        let mut next = 0;
        std::iter::from_fn(move || {
            while next < words.len() {
                let start = next;
                let found = self.at_start(&words[start..]);
                next += found.as_ref().map_or(1, |found| found.words.len());
                if let Some(Match { value, .. }) = found
                    && words[start].gap != Gap::Glued
                    && !words[next - 1].hyphenated
                {
                    let words = start..next;
                    return Some(Match { words, value });
                }
            }
            None
        })
    }
}

fn extend(phrase: u64, word: u64) -> u64 {
    phrase.rotate_left(23).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ word
}

/// One list of phrases. It can be a field of a finder's table.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Phrases(Lexicon<()>);

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        let mut lexicon = Lexicon::default();
        lexicon.add(&list, |()| {});
        Self(lexicon)
    }
}

impl Phrases {
    /// The length in words of the longest phrase that the words start with.
    pub fn at_start(&self, words: &[Word]) -> Option<usize> {
        self.0.at_start(words).map(|found| found.words.len())
    }

    /// Where each phrase stands among the words.
    pub fn find(&self, words: &[Word]) -> impl Iterator<Item = Range<usize>> {
        self.0.find(words).map(|found| found.words)
    }

    pub fn occur_in(&self, words: &[Word]) -> bool {
        self.find(words).next().is_some()
    }

    /// Whether the words are one of the phrases and no more.
    pub fn has(&self, words: &[Word]) -> bool {
        self.at_start(words) == Some(words.len())
    }

    /// Whether the words end with one of the phrases.
    pub fn end(&self, words: &[Word]) -> bool {
        /// No phrase is longer, and a sentence may be asked about at each of its words.
        const MOST_WORDS: usize = 16;
        let words = &words[words.len().saturating_sub(MOST_WORDS)..];
        let last = self.find(words).last();
        last.is_some_and(|last| last.end == words.len())
    }
}
