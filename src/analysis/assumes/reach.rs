//! How far a phrase reaches in its sentence: "Requires", "such as", or the name of another skill.

use std::ops::Range;

use super::insisting;
use super::labelled::is_conditional;
use super::mention::Cue;
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::{Case, Gap, Purpose, Statement, Word, WordKind};

/// As in "The skill also requires": the words among which a sentence's verb stands.
const WORDS_OF_OPENING: usize = 4;
/// As in "In Cursor and VS Code,": the words within which a case is named.
const LONGEST_CASE: usize = 6;
/// In words. A longer list has gone on to something else.
const LONGEST_LIST: usize = 24;

/// The words after "Requires" at the start of a sentence, up to the first pause.
pub fn demanded_words(words: &[Word]) -> Range<usize> {
    let mut early = VOCABULARY
        .just_before
        .find(&words[..words.len().min(WORDS_OF_OPENING)]);
    let verb = early.find(|it| it.value.has(Cue::Demanded));
    let start = VOCABULARY
        .needs_opening
        .at_start(words)
        .or(verb.map(|it| it.words.end));
    start.map_or(0..0, |start| {
        insisting::to_pause(words, start, LONGEST_LIST)
    })
}

/// As `requests` does in "Python 3.8+, and the `requests` library".
pub fn heads_part_of_list(words: &[Word], index: usize) -> bool {
    (index.saturating_sub(1)..=index)
        .any(|start| words[start].gap == Gap::Comma || VOCABULARY.and.end(&words[..start]))
}

/// The offset of the first "such as" or its like, or else one beyond any text.
pub fn start_of_instances(words: &[Word]) -> usize {
    let mut found = VOCABULARY.just_before.find(words);
    let instance = found.find(|found| found.value.has(Cue::Instance));
    instance.map_or(usize::MAX, |it| words[it.words.start].range().start)
}

/// The word from which a sentence speaks of one case, or else one beyond any text. Its `prefix` words count with it.
pub fn start_of_condition(words: &[Word], prefix: usize) -> usize {
    let after_label = &words[prefix..];
    if is_conditional(words) || is_conditional(after_label) || opens_with_named_case(words) {
        return 0;
    }
    let mut after_colons = (0..words.len()).filter(|&at| words[at].gap == Gap::Colon);
    let start = after_colons.find(|&at| is_conditional(&words[at..]));
    start.unwrap_or(usize::MAX)
}

/// As "For Perforce, install `p4`" does, and "For this skill, install `p4`" does not.
fn opens_with_named_case(words: &[Word]) -> bool {
    let Some(start) = VOCABULARY.case.at_start(words) else {
        return false;
    };
    let named = &words[start..words.len().min(start + LONGEST_CASE)];
    named.first().is_some_and(|word| word.case != Case::Lower)
        && named.iter().any(|word| word.gap == Gap::Comma)
}

/// All of an entry under "See also" and of "For React 19, see the `forms` skill". Else what follows such a name.
pub fn words_of_another_skill(statement: Statement<'_>) -> Range<usize> {
    let words = statement.words();
    if statement.is_entry() && statement.purpose() == Some(Purpose::References) {
        return 0..words.len();
    }
    let is_named = |noun: &Range<usize>| {
        let beside = [noun.start.checked_sub(1), Some(noun.end)];
        let mut beside = beside.into_iter().flatten().filter_map(|at| words.get(at));
        beside.any(|word| word.kind == WordKind::Code) && words[noun.start].gap != Gap::Glued
    };
    let Some(noun) = VOCABULARY.other_skill.find(words).find(is_named) else {
        return 0..0;
    };
    let is_for_a_case = VOCABULARY.case.at_start(words).is_some();
    if is_for_a_case {
        0..words.len()
    } else {
        noun.end + 1..words.len()
    }
}
