//! What one sentence names, for quoting a skill's own words.

use std::ops::Range;

use super::assumption::Assumption;
use super::mention::{Form, Sighting, Zone};
use super::scan::names;
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::{Statement, words_of};

/// Each product with its version, such as "Python 3.11+", unless it is only an instance.
pub fn versions_in(text: &str, statement: Statement<'_>) -> Vec<Range<usize>> {
    let words = statement.words();
    let mut sightings = Vec::new();
    if text[statement.range()]
        .bytes()
        .any(|it| it.is_ascii_digit())
    {
        names::before_digits(text, words, &mut sightings);
    }
    if sightings.is_empty() {
        return Vec::new();
    }
    let instances_from = super::reach::start_of_instances(words);
    sightings.retain(|it| {
        it.version.is_some() && it.form != Form::Word && it.range.start < instances_from
    });
    sightings
        .into_iter()
        .map(|sighting| sighting.range)
        .collect()
}

/// Whether a text names a technology, a version, or access to something.
pub fn speaks_of_software(text: &str) -> bool {
    let words = words_of(text);
    let mut sightings: Vec<Sighting> = Vec::new();
    names::in_words(text, &words, &mut sightings);
    sightings.iter().any(|sighting| sighting.form != Form::Word)
        || text.contains(">=")
        || VOCABULARY.access.occur_in(&words)
}

/// The offset at which a line gives an assumption's version, in words or by an API.
pub fn version_at(line: &str, assumption: &Assumption) -> Option<usize> {
    let technology = assumption.technology()?;
    let mentions = super::survey::paragraph(line, Zone::Prose, assumption.origin, assumption.line);
    let mut sightings = mentions.into_iter().map(|mention| mention.sighting);
    let versioned =
        sightings.find(|it| it.technology == Some(technology) && it.version.is_some())?;
    Some(versioned.range.start)
}
