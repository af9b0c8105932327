//! Sentences that say what the whole skill rests on, wherever they stand.

use std::ops::Range;

use super::vocabulary::VOCABULARY;
use crate::analysis::reader::{Case, Gap, Statement, Word, WordKind};

/// As in "The billing service": how many words may stand before a subject's noun.
const BEFORE_NOUN: usize = 2;
/// As in "Backend của chúng ta chạy": how many may stand between that noun and its verb.
const BEFORE_VERB: usize = 3;
/// Further from the verb than this, a sentence has gone on to something else.
const AFTER_VERB: usize = 10;
/// "is a FastAPI app" names the stack at once, and "is a thin layer over Jira" does not.
const AFTER_BEING: usize = 2;
/// A longer sentence says more than that the work stops.
const LONGEST_HALT: usize = 40;

/// The statements in which a skill introduces its project.
const STATEMENTS_OF_INTRODUCTION: usize = 5;

/// The offsets between which a statement names what is insisted on.
pub fn stretch(statement: Statement<'_>) -> Option<Range<usize>> {
    let words = statement.words();
    if let Some(vouching) = VOCABULARY.vouching.find(words).next() {
        return offsets(&words[..vouching.start]);
    }
    let indices = built_with(words).or_else(|| introduces_project(statement))?;
    let named = &words[indices];
    let turn = VOCABULARY.turn.find(named).next();
    offsets(&named[..turn.map_or(named.len(), |it| it.start)])
}

/// The offsets between which a statement names what the work stops without.
pub fn vital(statement: Statement<'_>) -> Option<Range<usize>> {
    let words = statement.words();
    let indices = halts_without(statement).or_else(|| fails_without(words))?;
    offsets(&words[indices])
}

fn offsets(words: &[Word]) -> Option<Range<usize>> {
    Some(words.first()?.range().start..words.last()?.range().end)
}

/// The last words of "This cannot run without Docker".
fn fails_without(words: &[Word]) -> Option<Range<usize>> {
    let failing = VOCABULARY.fails.find(words).next()?;
    let mut places = (failing.end..words.len()).take(BEFORE_VERB);
    let start = places.find_map(|at| Some(at + VOCABULARY.lacking.at_start(&words[at..])?))?;
    Some(to_pause(words, start, 2 * AFTER_VERB))
}

/// The words after the verb in "This project uses Vue and Pinia".
fn built_with(words: &[Word]) -> Option<Range<usize>> {
    let verbs = [
        (&VOCABULARY.built, AFTER_VERB),
        (&VOCABULARY.being, AFTER_BEING),
    ];
    let subject = subject(words)?;
    let (start, reach) = verbs.into_iter().find_map(|(verbs, reach)| {
        let mut places = subject.clone().take(BEFORE_VERB + 1);
        let verb = places.find_map(|at| Some(at..at + verbs.at_start(&words[at..])?))?;
        let is_definite = !VOCABULARY.indefinite.occur_in(&words[..verb.start]);
        is_definite.then_some((verb.end, reach))
    })?;
    Some(to_pause(words, start, reach))
}

/// The last words of "You review the Void project, a forum built with Vue and Pinia".
fn introduces_project(statement: Statement<'_>) -> Option<Range<usize>> {
    if statement.index() >= STATEMENTS_OF_INTRODUCTION {
        return None;
    }
    let words = statement.words();
    let verb = VOCABULARY.made_with.find(words).next()?;
    let before = &words[..verb.start];
    let is_of_project = VOCABULARY.whole.occur_in(before) && !VOCABULARY.indefinite.end(before);
    is_of_project.then(|| to_pause(words, verb.end, AFTER_VERB))
}

pub fn to_pause(words: &[Word], start: usize, reach: usize) -> Range<usize> {
    let rest = words[start..].iter().take(reach);
    start..start + rest.take_while(|it| it.gap != Gap::Pause).count()
}

/// If the project is what a sentence speaks of, the words from its noun to the first punctuation.
fn subject(words: &[Word]) -> Option<Range<usize>> {
    let after_noun = (0..words.len().min(BEFORE_NOUN + 1))
        .find_map(|at| Some(at + VOCABULARY.project.at_start(&words[at..])?))?;
    let unbroken = words.iter().skip(1).position(Word::follows_punctuation);
    Some(after_noun..unbroken.map_or(words.len(), |it| it + 1))
}

/// The words of the condition in "If `gh` is not installed, stop".
fn halts_without(statement: Statement<'_>) -> Option<Range<usize>> {
    let words = statement.words();
    let start = VOCABULARY.condition.at_start(words)?;
    let words = words.get(..LONGEST_HALT).unwrap_or(words);
    let comma = words.iter().skip(1).position(Word::follows_punctuation);
    let halt = VOCABULARY.halt.find(words).next()?;
    let end = comma.map_or(halt.start, |it| halt.start.min(it + 1));
    let is_absent = VOCABULARY.absent.occur_in(words.get(start..end)?);
    let goes_on = halt.start > end && statement.forbids(words[halt.start].range().start);
    (is_absent && !goes_on).then_some(start..end)
}

/// As in "Read `plan.md`. If it is missing, stop." and "Use `gh` and `jq`. Both are required."
pub fn is_checked_by_next(statement: Statement<'_>) -> bool {
    let Some(next) = statement.next_in_block() else {
        return false;
    };
    let words = next.words();
    let names_nothing = |it: &Word| it.kind == WordKind::Plain && it.case == Case::Lower;
    if VOCABULARY.vouching.occur_in(words) {
        return words[1..].iter().all(names_nothing);
    }
    let missing = halts_without(next).or_else(|| fails_without(words));
    statement.code().len() < 2 && missing.is_some_and(|it| words[it].iter().all(names_nothing))
}
