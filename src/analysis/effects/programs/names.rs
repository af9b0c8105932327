//! What the words of a name say that it does, as in `deploy.sh`, `db:migrate` or `create_comment`.

use serde::Deserialize;

use crate::analysis::effects::effect::{Action, Gravity, Kind};
use crate::analysis::effects::word_set::WordSet;
use crate::text::head;

const LONGEST_NAME: usize = 100;

/// What a name belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// A script, or a task of `make` or `npm run`.
    Task,
    /// A program that no table knows.
    Subcommand,
    /// The client of a remote service.
    Service,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    reading: WordSet,
    reports: WordSet,
    moments: WordSet,
    lookups: WordSet,
    remote: WordSet,
    local: WordSet,
    verbs: Vec<Verbs>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verbs {
    kind: Kind,
    gravity: Option<Gravity>,
    words: WordSet,
    with: Option<WordSet>,
    without: Option<WordSet>,
    not_ending: Option<WordSet>,
    only: Option<Owner>,
}

/// What a name does, and which of its parts holds the verb.
pub struct Meaning {
    pub action: Action,
    pub part: usize,
}

struct Word {
    text: String,
    part: usize,
    /// A space or a colon stands before it, not a hyphen or an underscore.
    is_apart: bool,
}

impl Names {
    /// Reads a name that may come in several parts, such as `issue` and `create`.
    pub fn meaning(&self, parts: &[&str], owner: Owner) -> Option<Meaning> {
        let words = words_of(parts);
        for (index, word) in words.iter().enumerate() {
            let verbs = self.verbs_for(word, &words, owner);
            // An entry that asks for a second word knows better, as in `post_commit_comment`.
            let is_exact = verbs.is_some_and(|verbs| verbs.with.is_some());
            if !is_exact && self.is_in_moment(&words, index) {
                continue;
            }
            if let Some(verbs) = verbs {
                // In `deploy delete`, the first is what the second acts on.
                let next = words.get(index + 1).filter(|next| next.is_apart);
                let next_verbs = next.and_then(|next| self.verbs_for(next, &words, owner));
                if verbs.kind == Kind::Publishes
                    && next_verbs.is_some_and(|it| it.kind == Kind::Deletes)
                {
                    continue;
                }
                if self.is_noun(&words[index..], verbs.kind, owner) {
                    return None;
                }
                let gravity = verbs.gravity.unwrap_or(Gravity::Ordinary);
                return Some(Meaning {
                    action: Action::new(verbs.kind, gravity),
                    part: word.part,
                });
            }
            if self.reading.has(&word.text) && !is_group_name(&words[index..], owner) {
                return None;
            }
        }
        None
    }

    /// Whether an address's path says that a request to it only looks something up.
    pub fn is_lookup(&self, path: &str) -> bool {
        holds(&words_of(&[path]), &self.lookups)
    }

    pub fn is_remote(&self, name: &str) -> bool {
        holds(&words_of(&[name]), &self.remote)
    }

    pub fn is_local(&self, name: &str) -> bool {
        holds(&words_of(&[name]), &self.local)
    }

    fn verbs_for(&self, word: &Word, words: &[Word], owner: Owner) -> Option<&Verbs> {
        let is_service = owner == Owner::Service || holds(words, &self.remote);
        let last = words.last()?;
        self.verbs.iter().find(|verbs| {
            let owner_fits = match verbs.only {
                None => true,
                Some(Owner::Task) => owner == Owner::Task,
                Some(Owner::Service) => is_service,
                Some(Owner::Subcommand) => {
                    is_service || (owner == Owner::Subcommand && !holds(words, &self.local))
                }
            };
            owner_fits
                && verbs.words.has(&word.text)
                && verbs.with.as_ref().is_none_or(|with| holds(words, with))
                && verbs.without.as_ref().is_none_or(|it| !holds(words, it))
                && verbs
                    .not_ending
                    .as_ref()
                    .is_none_or(|it| !it.has(&last.text))
        })
    }

    /// Whether a word is one of two that say when a hook runs.
    fn is_in_moment(&self, words: &[Word], index: usize) -> bool {
        let around = &words[index.saturating_sub(1)..words.len().min(index + 2)];
        let mut pairs = around.windows(2);
        pairs.any(|pair| {
            self.moments
                .has(&format!("{}-{}", pair[0].text, pair[1].text))
        })
    }

    /// Whether the words after a verb make it a noun, as in `deploy status`.
    fn is_noun(&self, from_verb: &[Word], kind: Kind, owner: Owner) -> bool {
        let [_, next, ..] = from_verb else {
            return false;
        };
        // A service's `create-log-group` is one verb with its object.
        let is_object = owner == Owner::Service && !next.is_apart;
        // `migrate:create` only writes a file.
        let writes_migration = kind == Kind::ChangesDatabase && next.text == "create";
        !is_object && (self.reports.has(&next.text) || writes_migration)
    }
}

/// A service groups its verbs under nouns that may look like verbs, as in `logs delete-log-group`.
fn is_group_name(from_word: &[Word], owner: Owner) -> bool {
    let [word, next, ..] = from_word else {
        return false;
    };
    owner == Owner::Service
        && next.is_apart
        && matches!(&*word.text, "logs" | "log" | "plan" | "build" | "test")
}

fn holds(words: &[Word], set: &WordSet) -> bool {
    words.iter().any(|word| set.has(&word.text))
}

fn words_of(parts: &[&str]) -> Vec<Word> {
    let mut words = Vec::new();
    for (part, typed) in parts.iter().enumerate() {
        for group in head(typed, LONGEST_NAME).split(':') {
            for (position, text) in split(group).into_iter().enumerate() {
                let is_apart = position == 0;
                words.push(Word {
                    text,
                    part,
                    is_apart,
                });
            }
        }
    }
    words
}

/// The words of a name in lower case, cut at signs and before capitals.
pub fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small_letter = false;
    for letter in head(name, LONGEST_NAME).chars() {
        if !letter.is_ascii_alphanumeric() || (letter.is_ascii_uppercase() && after_small_letter) {
            spaced.push(' ');
        }
        if letter.is_ascii_alphanumeric() {
            spaced.push(letter.to_ascii_lowercase());
        }
        after_small_letter = letter.is_ascii_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
