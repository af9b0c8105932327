//! Sentences that order something lasting in words, such as "Delete the branch."

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::captions::{is_described, may_order};
use super::language::{self, LANGUAGES, Language, Order, Takes};
use super::sentence::Sentence;
use crate::analysis::effects::collector::Collector;
use crate::analysis::effects::effect::Action;
use crate::analysis::effects::shell;
use crate::analysis::reader::{Case, Clause, Gap, Mood, Statements, Word, WordKind};

/// How many words after a verb are read, and how many of those its subject shows.
const WORDS_READ: usize = 14;
const WORDS_SHOWN: usize = 8;
/// How many words before "it" are searched for what it stands for.
const REACH_OF_PRONOUN: usize = 12;

/// Every order of every language.
static ORDERS: LazyLock<Vec<(&Language, &Order)>> = LazyLock::new(|| {
    let mut orders = Vec::new();
    for language in LANGUAGES.iter() {
        orders.extend(language.orders.iter().map(|order| (language, order)));
    }
    orders
});

pub struct Orders<'a> {
    statements: &'a Statements,
    /// By index into `ORDERS`: whether the document is about what the order needs, once that has been asked.
    is_about: RefCell<HashMap<usize, bool>>,
}

/// A verb and the rest of its clause.
struct Phrase<'a> {
    sentence: Sentence<'a>,
    language: &'static Language,
    /// Indices into the sentence's words.
    verb: Range<usize>,
    rest: &'a [Word],
}

impl<'a> Orders<'a> {
    pub fn new(statements: &'a Statements) -> Self {
        Self {
            statements,
            is_about: RefCell::default(),
        }
    }

    pub fn scan(&self, sentence: Sentence, found: &mut Collector) {
        if !may_order(sentence) {
            return;
        }
        for clause in sentence.statement.clauses() {
            if clause.mood == Mood::Order {
                self.scan_clause(sentence, clause, found);
            }
        }
    }

    fn scan_clause(&self, sentence: Sentence, clause: &Clause, found: &mut Collector) {
        let mut predicate = clause.predicate();
        while let Some((action, phrase)) = self.order_at(sentence, &predicate) {
            let verb = sentence.text_of(&sentence.words()[phrase.verb.clone()]);
            if !sentence.disowns(verb) && !is_described(sentence, verb) {
                found.add(action, phrase.shown(), verb);
            }
            // Another verb may follow at once, as in "commit + push".
            if !starts_with_lone_verb(phrase.rest) {
                return;
            }
            predicate.start = phrase.verb.end;
        }
    }

    /// The order with which a predicate starts.
    fn order_at<'s>(
        &self,
        sentence: Sentence<'s>,
        predicate: &Range<usize>,
    ) -> Option<(Action, Phrase<'s>)> {
        let words = &sentence.words()[predicate.clone()];
        let words = &words[..words.len().min(WORDS_READ)];
        for (index, &(language, order)) in ORDERS.iter().enumerate() {
            let Some(length) = order.verbs.at_start(words) else {
                continue;
            };
            let phrase = Phrase {
                sentence,
                language,
                verb: predicate.start..predicate.start + length,
                rest: &words[length..],
            };
            let is_idiom =
                words[length - 1].hyphenated || language.not_orders.at_start(words).is_some();
            if !is_idiom && phrase.fits(order) && self.is_about(index, order) {
                let gravity = order.gravity.unwrap_or(order.kind.usual_gravity());
                return Some((Action::new(order.kind, gravity), phrase));
            }
        }
        None
    }

    fn is_about(&self, index: usize, order: &Order) -> bool {
        let Some(topic) = &order.about else {
            return true;
        };
        let mut known = self.is_about.borrow_mut();
        *known.entry(index).or_insert_with(|| {
            let mut statements = self.statements.iter();
            statements.any(|statement| topic.occur_in(statement.words()))
        })
    }
}

impl<'a> Phrase<'a> {
    /// The direct object: the words up to the first preposition or its like.
    fn object(&self) -> &'a [Word] {
        let end = self.language.object_ends.find(self.rest).next();
        &self.rest[..end.map_or(self.rest.len(), |end| end.start)]
    }

    fn fits(&self, order: &Order) -> bool {
        let object = self.object();
        let is_pronoun = self.language.pronouns.has(object);
        let takes = order.takes.iter().any(|takes| match takes {
            Takes::Nothing => is_pronoun || (self.stands_alone() && !self.may_be_noun()),
            Takes::Anything => !object.is_empty() && !self.may_be_noun(),
            Takes::Determined => self.language.determiners.at_start(object).is_some(),
            Takes::Code => self.code_in(object).next().is_some(),
            Takes::Path => self
                .sentence
                .text_of(object)
                .split(' ')
                .next_back()
                .is_some_and(is_path),
            Takes::SystemPath => self
                .code_in(self.rest)
                .any(|code| shell::system_write(code).is_some()),
        });
        takes
            || self.names_object(object, order)
            || order.places.occur_in(self.rest)
            || (is_pronoun && order.objects.occur_in(self.antecedent()))
    }

    /// Whether the noun that says what the object is, as "branch" in "the old feature branch", is one of the order's.
    fn names_object(&self, object: &[Word], order: &Order) -> bool {
        if self.language.noun_first {
            let mut rest = object;
            while let Some(length) = self.language.determiners.at_start(rest) {
                rest = &rest[length..];
            }
            return order.objects.at_start(rest).is_some();
        }
        // Its name may follow, as in "the branch `old`".
        let names = object
            .iter()
            .rev()
            .take_while(|word| word.kind != WordKind::Plain);
        let nouns = &object[..object.len() - names.count()];
        let starts = nouns.len().saturating_sub(3)..nouns.len();
        starts
            .into_iter()
            .any(|start| order.objects.has(&nouns[start..]))
    }

    /// Whether the verb is joined to words that order nothing, as in "the tag or commit" and "media and upload handling".
    fn may_be_noun(&self) -> bool {
        let before = &self.sentence.words()[..self.verb.start];
        let opening = self.sentence.statement.clauses().first();
        let follows_description = opening.is_some_and(|clause| clause.mood == Mood::Description);
        let is_joined = language::ends_with(before, |language| &language.joiners);
        let is_choice = language::ends_with(before, |language| &language.alternatives);
        (is_joined && follows_description) || (is_choice && self.rest.is_empty())
    }

    /// Whether a verb without an object is an order. It is more often a noun: a label, or an item of a list.
    fn stands_alone(&self) -> bool {
        let words = self.sentence.words();
        let after = &words[self.verb.end..];
        let before = &words[..self.verb.start];
        let gap = words[self.verb.start].gap;
        let is_label =
            gap >= Gap::Pause && after.first().is_some_and(|next| next.gap == Gap::Colon);
        let is_beside_verb =
            starts_with_lone_verb(after) || starts_with_lone_verb(language::last(before, 1));
        let first_clause = self.sentence.statement.clauses().first();
        let follows_condition = first_clause.is_some_and(|clause| clause.mood == Mood::Condition)
            && !self.rest.is_empty();
        let is_listed = gap == Gap::Comma
            && ((!is_beside_verb && !follows_condition) || goes_on_to_alternative(after));
        let has_no_object = self.rest.is_empty()
            || self.language.after_lone_verb.at_start(self.rest).is_some()
            || starts_with_lone_verb(self.rest);
        has_no_object
            && !is_label
            && !is_listed
            && !self.names_a_stage()
            && !is_in_brackets(&words[..self.verb.end])
    }

    /// As in "Build → Test → Deploy".
    fn names_a_stage(&self) -> bool {
        let verb = &self.sentence.words()[self.verb.start];
        let before = self.sentence.document.text[..verb.range().start].trim_end();
        verb.case != Case::Lower
            && before.ends_with(['→', '>'])
            && self.sentence.text().matches(['→', '>']).count() > 1
    }

    fn code_in(&self, words: &'a [Word]) -> impl Iterator<Item = &'a str> {
        let text = &self.sentence.document.text;
        let code = words.iter().filter(|word| word.kind == WordKind::Code);
        code.map(|word| &text[word.range()])
    }

    /// The words that may say what "it" is: those before the verb, or else the sentence before.
    fn antecedent(&self) -> &'a [Word] {
        let own = &self.sentence.words()[..self.verb.start];
        let earlier = self
            .sentence
            .statement
            .previous_in_block()
            .filter(|_| own.len() < 2);
        language::last(
            earlier.map_or(own, |earlier| earlier.words()),
            REACH_OF_PRONOUN,
        )
    }

    /// The order as written. One whose object is "it" comes with the words before it.
    fn shown(&self) -> &'a str {
        let words = self.sentence.words();
        let object = self.object();
        let is_pronoun = self.language.pronouns.has(object);
        // Words from the middle of a sentence would read as nonsense.
        let opening = self.antecedent().first();
        let first = opening
            .filter(|word| is_pronoun && word.gap == Gap::Start)
            .unwrap_or(&words[self.verb.start]);
        // What follows the object is shown only if it is whole.
        let goes_on = self.verb.end + self.rest.len() < words.len();
        let breaks_off = goes_on && self.language.object_ends.end(language::last(self.rest, 1));
        let is_whole = self.rest.len() <= WORDS_SHOWN && !breaks_off;
        let shown = if is_whole && !is_pronoun {
            self.rest
        } else {
            &object[..object.len().min(WORDS_SHOWN)]
        };
        let last = shown.last().unwrap_or(&words[self.verb.end - 1]);
        &self.sentence.document.text[first.range().start..last.range().end]
    }
}

fn starts_with_lone_verb(words: &[Word]) -> bool {
    let mut orders = ORDERS.iter().map(|(_, order)| order);
    orders
        .any(|order| order.takes.contains(&Takes::Nothing) && order.verbs.at_start(words).is_some())
}

/// As after "commit" in "When asked to save, commit, push, or deploy".
fn goes_on_to_alternative(after: &[Word]) -> bool {
    (0..after.len().min(2)).any(|at| {
        after[at].gap == Gap::Comma
            && language::starts_with(&after[at..], |language| &language.alternatives)
    })
}

/// Whether a bracket that opened shortly before is still open at the last of some words.
fn is_in_brackets(words: &[Word]) -> bool {
    let mut recent = language::last(words, WORDS_READ).iter().rev();
    let mark = recent.find(|word| word.gap == Gap::Bracket || word.after_bracket);
    mark.is_some_and(|word| word.gap == Gap::Bracket)
}

fn is_path(code: &str) -> bool {
    let has_ending = code.rsplit_once('.').is_some_and(|(_, ending)| {
        (1..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let is_marked =
        code.starts_with(['.', '~', '$']) || code.ends_with('/') || code.matches('/').count() > 1;
    (is_marked || has_ending) && !code.contains('(') && code != "console.log"
}
