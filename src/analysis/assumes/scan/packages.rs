//! Finds the names that a sentence calls packages, as in "the `tidewater` and `quorvia` libraries".

use super::imports;
use crate::analysis::assumes::mention::{Form, Sighting};
use crate::analysis::assumes::technologies::Ecosystem;
use crate::analysis::assumes::vocabulary::VOCABULARY;
use crate::analysis::reader::{Gap, Word, WordKind};

/// Whether the piece of code at this index stands in a run of such, with a word for "package" at one end.
pub fn is_called_package(words: &[Word], index: usize) -> bool {
    /// A longer run is cut here, so that the work for each name has a bound.
    const LONGEST_RUN: usize = 8;
    let is_in_run = |word: &&Word| {
        word.kind == WordKind::Code || VOCABULARY.and.has(std::slice::from_ref(word))
    };
    let earlier = words[..index].iter().rev().take(LONGEST_RUN);
    let start = index - earlier.take_while(is_in_run).count();
    let later = words[index..].iter().take(LONGEST_RUN);
    let rest = &words[index + later.take_while(is_in_run).count()..];
    let is_before_noun = rest.first().is_some_and(|next| next.gap == Gap::Space)
        && VOCABULARY.package_noun.at_start(rest).is_some();
    let is_after_noun = matches!(words[start].gap, Gap::Space | Gap::Colon)
        && VOCABULARY.package_noun.end(&words[..start]);
    is_before_noun || is_after_noun
}

/// `name` is a slice of `text`. The sentence seldom says which registry has it.
pub fn add(text: &str, name: &str, found: &mut Vec<Sighting>) {
    let mut readings = Vec::new();
    for ecosystem in [Ecosystem::Npm, Ecosystem::Pypi, Ecosystem::Crates] {
        imports::package(ecosystem, name, Form::Titled, text, &mut readings);
    }
    found.extend(
        readings
            .into_iter()
            .min_by_key(|it| it.technology.is_none()),
    );
}
