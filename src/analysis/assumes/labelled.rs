//! The cues that a heading, a lead-in or the rest of a table's row gives to what stands there.

use super::mention::{Cue, Cues};
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::{Label, LabelKind, Lexicon, Purpose, Statement, Statements, Word};

/// As in "Yes (cloud only)".
const LONGEST_ANSWER: usize = 3;

/// Only the end of a longer lead-in is read, since it is read again for each of its items.
const LONGEST_LABEL: usize = 24;

pub fn cues_of_label(statements: &Statements, label: &Label) -> Cues {
    let words = statements.words_of(label);
    // A column headed "Platform" lists cases.
    if label.kind == LabelKind::Column && VOCABULARY.stack.has(words) {
        return Cues::default();
    }
    let mut cues = cues_of_label_words(words);
    match label.purpose {
        Some(Purpose::Prerequisites) => cues.add(Cue::Prerequisite),
        Some(Purpose::NotFor) => cues.add(Cue::NotFor),
        Some(Purpose::Steps) => cues.add(Cue::Step),
        Some(Purpose::WhenToUse | Purpose::References) => cues.add(Cue::Aside),
        Some(Purpose::Example | Purpose::Counterexample) => cues.add(Cue::Example),
        _ => {}
    }
    cues
}

pub fn cues_of_label_words(words: &[Word]) -> Cues {
    let mut cues = cues_among(&VOCABULARY.in_label, end_of_label(words));
    // As in "No Docker required".
    if cues.has(Cue::Need) && VOCABULARY.without.occur_in(end_of_label(words)) {
        return Cues::default();
    }
    cues.add_if(Cue::Condition, is_conditional(words));
    let lists_needs = VOCABULARY.requirements.has(words)
        || VOCABULARY.stack.has(words)
        || (cues.has(Cue::Need) && VOCABULARY.equipment.occur_in(end_of_label(words)));
    cues.add_if(Cue::Prerequisite, lists_needs);
    cues
}

/// What a cell says of its whole row: "optional", or "yes" or "no" under "Required".
pub fn cues_of_table_cell(statements: &Statements, cell: Statement<'_>, text: &str) -> Cues {
    let words = &cell.words()[..cell.words().len().min(LONGEST_LABEL)];
    let column = cell
        .labels()
        .next()
        .map(|label| cues_of_label(statements, label));
    let answers_need = column.is_some_and(|cues| cues.has(Cue::Need));
    let is_yes = VOCABULARY.yes.at_start(words).is_some() || text.starts_with(['✅', '✓', '✔']);
    let is_no = VOCABULARY.no.at_start(words).is_some() || text.starts_with(['❌', '✗']);
    let said = cues_among(&VOCABULARY.in_sentence, words);
    let mut cues = Cues::default();
    // As "Required for production" is, and "Yes (cloud)" or "When hosted" under "Required".
    let mut needs = VOCABULARY.in_sentence.find(words);
    let after_need = needs
        .find(|it| it.value.has(Cue::Need))
        .map(|it| &words[it.words.end..]);
    let has_case = after_need.is_some_and(|rest| VOCABULARY.case.at_start(rest).is_some());
    let after_yes = VOCABULARY.yes.at_start(words).map(|end| &words[end..]);
    let is_yes_for_case =
        answers_need && after_yes.is_some_and(|rest| VOCABULARY.case.at_start(rest).is_some());
    let has_aside = answers_need && words.len() <= LONGEST_ANSWER && text.contains('(');
    let opens_with_case = is_conditional(words) || VOCABULARY.case.at_start(words).is_some();
    cues.add_if(
        Cue::Condition,
        has_case || is_yes_for_case || has_aside || (answers_need && opens_with_case),
    );
    cues.add_if(
        Cue::Optional,
        said.has(Cue::Optional) || (answers_need && is_no),
    );
    cues.add_if(Cue::Need, said.has(Cue::Need) || (answers_need && is_yes));
    // A longer cell may say "required" of anything.
    let only_says_need = after_need.is_some_and(<[Word]>::is_empty) && words.len() < LONGEST_ANSWER;
    cues.add_if(
        Cue::Prerequisite,
        only_says_need || (answers_need && is_yes),
    );
    cues
}

/// Whether the statement before a list says that one of its items is enough.
pub fn offers_choice(lead: Statement<'_>) -> bool {
    VOCABULARY.one_of.occur_in(end_of_label(lead.words()))
}

pub fn cues_among(lexicon: &Lexicon<Cues>, words: &[Word]) -> Cues {
    let mut cues = Cues::default();
    for found in lexicon.find(words) {
        cues.add_all(*found.value);
    }
    cues
}

pub fn is_conditional(words: &[Word]) -> bool {
    VOCABULARY.condition.at_start(words).is_some()
}

fn end_of_label(words: &[Word]) -> &[Word] {
    &words[words.len().saturating_sub(LONGEST_LABEL)..]
}
