//! Finds code that needs a least version of a technology.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use serde::Deserialize;

use super::numbers::version_at_start;
use crate::analysis::assumes::mention::{Form, Sighting, Stated};
use crate::analysis::assumes::technologies::Technology;

/// A finder for this few uses vector instructions, so that several are quicker than one for all.
const MOST_IN_GROUP: usize = 48;

/// apis.toml describes the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    settings: BTreeMap<String, String>,
    since: BTreeMap<String, BTreeMap<String, Vec<String>>>,
}

struct Entry {
    technology: &'static Technology,
    /// `None` for a setting, which its version follows.
    since: Option<String>,
}

struct Apis {
    /// One for each group of the entries.
    finders: Vec<AhoCorasick>,
    entries: Vec<Entry>,
}

static APIS: LazyLock<Apis> = LazyLock::new(|| {
    let table: Table =
        toml::from_str(include_str!("apis.toml")).expect("the built-in APIs are valid");
    let mut patterns = Vec::new();
    let mut entries = Vec::new();
    for (key, name) in table.settings {
        patterns.push(key);
        entries.push(Entry::new(&name, None));
    }
    for (name, versions) in table.since {
        for (version, apis) in versions {
            entries.extend(
                apis.iter()
                    .map(|_| Entry::new(&name, Some(version.clone()))),
            );
            patterns.extend(apis);
        }
    }
    Apis {
        finders: patterns.chunks(MOST_IN_GROUP).map(finder).collect(),
        entries,
    }
});

/// Only a leftmost search uses vector instructions.
pub fn finder(patterns: &[impl AsRef<[u8]>]) -> AhoCorasick {
    let mut builder = AhoCorasick::builder();
    let finder = builder
        .match_kind(MatchKind::LeftmostLongest)
        .build(patterns);
    finder.expect("the list is small")
}

impl Entry {
    fn new(name: &str, since: Option<String>) -> Self {
        Self {
            technology: Technology::named(name).expect("an API's technology is in the data"),
            since,
        }
    }
}

/// Whether any of the APIs is that of a technology, or of one that it is built on.
pub fn are_known_for(technology: &Technology) -> bool {
    let mut owners = APIS.entries.iter().map(|entry| entry.technology);
    owners.any(|owner| owner == technology || technology.implied().contains(&owner))
}

pub fn scan(text: &str, found: &mut Vec<Sighting>) {
    for (finder, entries) in APIS.finders.iter().zip(APIS.entries.chunks(MOST_IN_GROUP)) {
        scan_group(text, finder, entries, found);
    }
}

fn scan_group(text: &str, finder: &AhoCorasick, entries: &[Entry], found: &mut Vec<Sighting>) {
    for hit in finder.find_iter(text) {
        if !is_whole(text, hit.start()) || !is_whole(text, hit.end()) {
            continue;
        }
        let entry = &entries[hit.pattern()];
        let version = match &entry.since {
            Some(since) => Some(Stated::AtLeast(since.clone())),
            None => value_of_setting(&text[hit.end()..]),
        };
        if version.is_some() {
            let form = if entry.since.is_some() {
                Form::Api
            } else {
                Form::Marker
            };
            found.push(Sighting {
                version,
                ..Sighting::of(entry.technology, form, hit.range())
            });
        }
    }
}

/// Whether an offset is not in the middle of a name.
fn is_whole(text: &str, at: usize) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    !(text[..at].ends_with(is_name) && text[at..].starts_with(is_name))
}

/// The version in `= ">= 1.9"`.
fn value_of_setting(rest: &str) -> Option<Stated> {
    let value = rest.trim_start_matches(' ').strip_prefix(['=', ':'])?;
    let value = value.trim_start_matches(' ').strip_prefix('"')?;
    // Terraform's `~>` and Python's `~=` also set a floor.
    let value = value.trim_start_matches("~>").trim_start_matches("~=");
    match version_at_start(value, None)?.version {
        Stated::Bare(least) => Some(Stated::AtLeast(least)),
        other => Some(other),
    }
}
