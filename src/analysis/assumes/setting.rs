//! Works out the cues of a mention from its statement and the labels over it.

use std::ops::Range;

use super::assumption::Kind;
use super::insisting;
use super::labelled::{cues_among, cues_of_label, cues_of_label_words};
use super::mention::{Cue, Cues, Sighting};
use super::reach::{
    demanded_words, heads_part_of_list, start_of_condition, start_of_instances,
    words_of_another_skill,
};
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::{
    Case, Gap, Mood, Place, Statement, Statements, Word, WordKind, prefix_length,
};

/// Labels further out than this say little of a statement.
const MOST_LABELS: usize = 3;
/// How many words before a mention may hold its verb.
const REACH: usize = 4;
/// How many words on each side of a mention may speak of it.
const NEIGHBOURHOOD: usize = 8;
/// The words within which a sentence says what something is.
const LONGEST_DEFINITION: usize = 8;
/// After these, "Database: MongoDB" is more often a sample than the project's own stack.
const STATEMENTS_OF_OVERVIEW: usize = 24;

/// What holds for everything that one statement names.
pub struct Setting<'a> {
    statement: Statement<'a>,
    cues: Cues,
    /// The offset from which all names are only instances.
    instances_from: usize,
    /// The word from which it speaks of one case.
    conditional_from: usize,
    /// How many words stand before its colon, as in "Stack: Go".
    prefix: usize,
    insisted: Option<Range<usize>>,
    /// What the work stops without.
    vital: Option<Range<usize>>,
    /// The words that "Requires" at its start reaches.
    demanded: Range<usize>,
    /// The words that speak of another skill, whose needs are not this one's.
    elsewhere: Range<usize>,
}

impl<'a> Setting<'a> {
    pub fn of(statements: &'a Statements, statement: Statement<'a>) -> Self {
        let words = statement.words();
        let mut cues = Cues::default();
        for label in statement
            .labels()
            .take(MOST_LABELS)
            .filter(|it| !it.is_title)
        {
            cues.add_all(cues_of_label(statements, label));
        }
        let is_numbered = statement.place() == Place::Item { ordered: true };
        cues.add_if(Cue::Step, is_numbered);
        cues.add_if(Cue::Choice, is_one_way(statement));
        cues.add_if(Cue::Insisted, insisting::is_checked_by_next(statement));
        cues.add_if(Cue::Condition, statement.mood() == Mood::Question);
        cues.add_if(Cue::Order, statement.mood() == Mood::Order);
        cues.add_if(
            Cue::NotFor,
            VOCABULARY.not_for_opening.at_start(words).is_some(),
        );
        let prefix = prefix_length(words).unwrap_or(0);
        Self {
            statement,
            cues,
            prefix,
            insisted: insisting::stretch(statement),
            vital: insisting::vital(statement),
            demanded: demanded_words(words),
            elsewhere: words_of_another_skill(statement),
            instances_from: start_of_instances(words),
            conditional_from: start_of_condition(words, prefix),
        }
    }

    pub fn statement(&self) -> Statement<'a> {
        self.statement
    }

    pub fn add(&mut self, cues: Cues) {
        self.cues.add_all(cues);
    }

    /// The cues of what is named at an offset.
    pub fn cues_at(&self, offset: usize) -> Cues {
        let mut cues = self.cues;
        let index = self.statement.word_at(offset);
        let Some(near) = self
            .statement
            .words()
            .get(index.saturating_sub(REACH)..=index)
        else {
            return cues;
        };
        let words = self.statement.words();
        cues.add_if(Cue::Example, words[index].kind == WordKind::Quotation);
        let around = index.saturating_sub(NEIGHBOURHOOD)..index + NEIGHBOURHOOD;
        // A phrase that starts in the neighbourhood is read to its end.
        let searched = &words[around.start..words.len().min(around.end + REACH)];
        for found in VOCABULARY.in_sentence.find(searched) {
            let cue = around.start + found.words.start..around.start + found.words.end;
            if cue.start >= around.end {
                break;
            }
            let is_on_another = is_aside_on_another(words, cue.start, index)
                || is_next_label(words, &cue, index)
                || is_of_next_clause(words, cue.start, index)
                || (found.value.has(Cue::Optional) && starts_next_part(words, &cue, index));
            if !is_on_another {
                cues.add_all(*found.value);
            }
        }
        let is_entry = self.statement.is_entry() || self.statement.place() == Place::Heading;
        cues.add_if(
            Cue::Leading,
            index == 0 || (is_entry && heads_entry(words, index)),
        );
        if self.prefix > 0 && index >= self.prefix {
            let prefix = &words[..self.prefix];
            cues.add_all(cues_of_label_words(prefix));
            let is_early = self.statement.index() < STATEMENTS_OF_OVERVIEW;
            cues.add_if(Cue::Prerequisite, is_early && VOCABULARY.layer.has(prefix));
            cues.add_if(Cue::Leading, index - self.prefix < 2);
            // "Stack: Go" under "Template" is part of a text to write.
            let is_in_template = self.cues.has(Cue::Creates) && !self.cues.has(Cue::Prerequisite);
            cues.add_if(Cue::Example, is_in_template && cues.has(Cue::Prerequisite));
        }
        let pause = near.iter().rposition(|word| word.gap == Gap::Pause);
        let near = &near[pause.unwrap_or(0)..];
        let before = &near[..near.len() - 1];
        cues.add_all(cues_just_before(before));
        cues.add_if(Cue::Instance, self.instances_from < offset);
        cues.add_if(Cue::Spared, VOCABULARY.without.end(before));
        let is_insisted = self
            .insisted
            .as_ref()
            .is_some_and(|it| it.contains(&offset));
        cues.add_if(Cue::Insisted, is_insisted);
        // "uv is a package manager written in Rust" asks for no Rust.
        let is_makers_choice = VOCABULARY.made_with.end(before)
            && !is_insisted
            && VOCABULARY
                .being
                .occur_in(&words[..index.min(LONGEST_DEFINITION)]);
        cues.add_if(Cue::Instance, is_makers_choice);
        // "If gh is not installed, stop" is no hedge.
        if self.vital.as_ref().is_some_and(|it| it.contains(&offset)) {
            cues.add(Cue::Insisted);
            cues.remove(Cue::Spared);
        } else {
            cues.add_if(Cue::Condition, self.conditional_from <= index);
            cues.add_if(Cue::Negative, self.statement.forbids(offset));
        }
        let mut brackets = near
            .iter()
            .rev()
            .filter(|it| it.gap == Gap::Bracket || it.after_bracket);
        cues.add_if(
            Cue::Bracketed,
            brackets.next().is_some_and(|it| it.gap == Gap::Bracket),
        );
        let is_demanded = self.demanded.contains(&index) && heads_part_of_list(words, index);
        cues.add_if(Cue::Demanded, is_demanded && !cues.has(Cue::Bracketed));
        if cues.has(Cue::Bracketed) && cues.has(Cue::Prerequisite) {
            cues.add_if(Cue::Choice, has_choice_in_bracket(&words[index..]));
        }
        cues
    }

    /// What the words right after a name add to its cues, as in "Docker must be running" and "macOS only".
    pub fn cues_after(&self, sighting: &Sighting, own: Cues) -> Cues {
        let mut cues = Cues::default();
        let last = self.statement.word_at(sighting.range.end.saturating_sub(1));
        let is_a_need = sighting.version.is_some() || own.has(Cue::Demanded);
        cues.add_if(Cue::NotFor, is_a_need && self.elsewhere.contains(&last));
        let rest = self.statement.words().get(last + 1..).unwrap_or_default();
        // A comma may stand before "which must be installed".
        let goes_on =
            |next: &Word| next.gap < Gap::Comma || VOCABULARY.turn.at_start(rest).is_some();
        if !rest.first().is_some_and(goes_on) {
            return cues;
        }
        cues.add_if(
            Cue::Instance,
            VOCABULARY.likeness.at_start(rest).is_some() && rest[0].gap == Gap::Glued,
        );
        // "React 19 compatible" says nothing of React 18.
        let is_like = VOCABULARY.likeness.at_start(rest).is_some();
        cues.add_if(Cue::Former, is_like && sighting.version.is_some());
        cues.add_if(Cue::NotFor, VOCABULARY.unsupported.at_start(rest).is_some());
        let is_limit = sighting.kind == Kind::Os && VOCABULARY.alone.has(rest);
        let is_demanded = is_limit || VOCABULARY.demanded_after.at_start(rest).is_some();
        // In brackets that holds for one part of a skill.
        cues.add_if(Cue::Demanded, is_demanded && !own.has(Cue::Bracketed));
        let is_checked = VOCABULARY.present.at_start(rest).is_some()
            && VOCABULARY.make_sure.occur_in(self.words_before(last));
        cues.add_if(Cue::Insisted, is_checked);
        // The other choice may be a name that no scanner knows.
        let is_choice = sighting.version.is_none() && VOCABULARY.or.at_start(rest).is_some();
        cues.add_if(Cue::Choice, is_choice && own.has(Cue::Prerequisite));
        cues.add_if(Cue::Choice, VOCABULARY.or_others.at_start(rest).is_some());
        let is_learnt = own.has(Cue::Prerequisite) && VOCABULARY.learning.at_start(rest).is_some();
        cues.add_if(Cue::Instance, is_learnt);
        cues
    }

    fn words_before(&self, index: usize) -> &[Word] {
        &self.statement.words()[index.saturating_sub(NEIGHBOURHOOD)..index]
    }
}

/// "Always use `${env}` for Redis" insists on what comes first, and not on Redis.
fn cues_just_before(before: &[Word]) -> Cues {
    let mut cues = cues_among(&VOCABULARY.just_before, before);
    if before.iter().any(|word| word.kind == WordKind::Code) {
        cues.remove(Cue::Insisted);
    }
    cues
}

/// As both entries are where one starts with "Or".
fn is_one_way(statement: Statement<'_>) -> bool {
    let offers_another =
        |it: Statement<'_>| it.is_entry() && VOCABULARY.or.at_start(it.words()).is_some();
    offers_another(statement)
        || (statement.is_entry() && statement.next().is_some_and(offers_another))
}

/// Whether a name is among the first three words of an entry.
fn heads_entry(words: &[Word], name: usize) -> bool {
    let first_word = VOCABULARY.carrier.at_start(words).unwrap_or(1);
    name < first_word + 2
}

/// As "optional" does in "Python with optional `numpy`" and "Python, optionally with `numpy`".
fn starts_next_part(words: &[Word], cue: &Range<usize>, name: usize) -> bool {
    let leads_joiner =
        words[cue.start].gap == Gap::Comma && VOCABULARY.and.at_start(&words[cue.end..]).is_some();
    cue.start > name
        && (VOCABULARY.and.end(&words[..cue.start]) || leads_joiner)
        && words.get(cue.end).is_some_and(|it| it.gap <= Gap::Space)
}

/// As "optional" is in "Set `SHOP_ID`; `SHOP_ZONE` is optional".
fn is_of_next_clause(words: &[Word], cue: usize, name: usize) -> bool {
    let between = words.get(name + 1..cue).unwrap_or_default();
    let mut next_clause = between.iter().skip_while(|word| word.gap != Gap::Pause);
    next_clause.any(|word| word.kind == WordKind::Code)
}

/// As "Optional:" is after "Required: `gh`", where only a line end parts them.
fn is_next_label(words: &[Word], cue: &Range<usize>, name: usize) -> bool {
    let first = &words[cue.start];
    cue.start > name
        && first.case != Case::Lower
        && first.gap != Gap::Bracket
        && words.get(cue.end).is_some_and(|it| it.gap == Gap::Colon)
}

/// Whether the cue at one word is in brackets that speak of another thing than the name: "FFmpeg, LaTeX (optional)" and
/// "FFmpeg (LaTeX is optional)".
fn is_aside_on_another(words: &[Word], cue: usize, name: usize) -> bool {
    let between = &words[cue.min(name) + 1..=cue.max(name)];
    if words[cue].gap == Gap::Bracket {
        return between.iter().any(|word| word.gap == Gap::Comma);
    }
    let Some(opening) = between.iter().position(|word| word.gap == Gap::Bracket) else {
        return false;
    };
    let (subject, rest) = (&between[opening], &between[opening + 1..]);
    let is_name = subject.kind == WordKind::Code || subject.case != Case::Lower;
    let goes_on = |word: &Word| !word.follows_punctuation() && !word.after_bracket;
    cue > name && is_name && rest.len() < REACH && rest.iter().all(goes_on)
}

/// As from "Splunk" on in "A SIEM (Splunk ES, Elastic Security, or Sentinel)", whose other names no scanner knows.
fn has_choice_in_bracket(from_name: &[Word]) -> bool {
    let later = &from_name[1..from_name.len().min(NEIGHBOURHOOD)];
    let inside = later.iter().take_while(|it| !it.after_bracket).count();
    VOCABULARY.or.occur_in(&later[..inside])
}
