//! Cuts one block into statements.

use std::ops::Range;
use std::sync::OnceLock;

use super::accents::Accents;
use super::clauses;
use super::force::Bound;
use super::labels::{self, Label, LabelId, LabelKind, Purpose, Sign};
use super::statements::{Entry, Place, Scope, Statements};
use super::words;
use crate::markdown::{Kind, Node};
use crate::text::sentences;

/// What the statements of one block share.
#[derive(Clone, Copy, Default)]
struct Setting {
    block: usize,
    place: Place,
    scope: Scope,
}

pub struct Cutter<'a> {
    pub text: &'a str,
    pub statements: Statements,
    accents: Option<&'static Accents>,
}

impl<'a> Cutter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            statements: Statements::default(),
            accents: Accents::missing_from(text),
        }
    }

    pub fn finish(mut self) -> Statements {
        self.statements.entries.shrink_to_fit();
        self.statements.words.shrink_to_fit();
        self.statements.clauses.shrink_to_fit();
        self.statements
    }

    /// Reads the whole text as one paragraph.
    pub fn plain_text(&mut self) {
        let range = 0..self.text.len();
        let code = between_backticks(self.text, range.clone());
        for sentence in sentences::split(self.text, range, &code) {
            self.add(sentence, &code, Setting::default());
        }
    }

    /// Reads a leaf block, and gives the indices of its statements.
    pub fn block(&mut self, block: Node<'_>, place: Place, scope: Scope) -> Range<usize> {
        let first = self.statements.entries.len();
        let setting = Setting {
            block: block.index(),
            place,
            scope,
        };
        match place {
            Place::TextFence | Place::CodeFence => self.lines(block, setting),
            _ => self.sentences(block, setting),
        }
        first..self.statements.entries.len()
    }

    pub fn add_label(&mut self, label: Label) -> LabelId {
        self.statements.labels.push(label);
        LabelId(self.statements.labels.len() as u32 - 1)
    }

    fn sentences(&mut self, block: Node<'_>, setting: Setting) {
        let mut code = Vec::new();
        let mut ends = Vec::new();
        for node in block.descendants() {
            match node.kind() {
                Kind::Code => code.push(node.range()),
                Kind::Break { hard: true } => ends.push(node.range().start),
                _ => {}
            }
        }
        let mut start = block.range().start;
        for end in ends.into_iter().chain([block.range().end]) {
            for sentence in sentences::split(self.text, start..end, &code) {
                self.add(sentence, &code, setting);
            }
            start = end;
        }
    }

    fn lines(&mut self, fence: Node<'_>, setting: Setting) {
        let mut start = fence.range().start;
        for line in fence.text().split_inclusive('\n') {
            let range = sentences::trim(self.text, start..start + line.len());
            start += line.len();
            if range.is_empty() {
                continue;
            }
            let code = match setting.place {
                Place::TextFence => between_backticks(self.text, range.clone()),
                _ => Vec::new(),
            };
            self.add(range, &code, setting);
        }
    }

    /// Adds one statement. `code` is the inline code of its whole block.
    fn add(&mut self, range: Range<usize>, code: &[Range<usize>], setting: Setting) {
        let sentence = &self.text[range.clone()];
        let all = &mut self.statements;
        let first_word = all.words.len();
        let first_clause = all.clauses.len();
        let first_code = all.code.len();
        let code = &code[code.partition_point(|span| span.end <= range.start)..];
        let own_code = code.iter().take_while(|span| span.start < range.end);
        all.code.extend(own_code.cloned());
        if setting.place != Place::CodeFence {
            words::read(self.text, range.clone(), code, &mut all.words);
        }
        if let Some(accents) = self.accents {
            accents.restore(sentence, &mut all.words[first_word..]);
        }
        let words = &all.words[first_word..];
        clauses::read(words, &mut all.clauses);
        let bound = match setting.place {
            _ if sentence.ends_with(['?', '？']) => Bound::Soft,
            Place::TextFence if may_shout(sentence) => Bound::OnlyShouted,
            Place::TextFence => Bound::Soft,
            _ => Bound::None,
        };
        let mut entry = Entry {
            range,
            words: first_word..all.words.len(),
            clauses: first_clause..all.clauses.len(),
            code: first_code..all.code.len(),
            block: setting.block,
            place: setting.place,
            scope: setting.scope,
            prefix: None,
            introduces: None,
            mood: clauses::mood(sentence, words, &all.clauses[first_clause..]),
            bound,
            force: OnceLock::new(),
            sign: Sign::of(sentence),
        };
        entry.prefix = self.prefix(&entry).map(|label| self.add_label(label));
        self.statements.entries.push(entry);
    }

    fn prefix(&self, entry: &Entry) -> Option<Label> {
        let words = &self.statements.words[entry.words.clone()];
        let length = words::prefix_length(words)?;
        let range = sentences::trim(self.text, entry.range.start..words[length].range().start);
        let purpose = labels::purpose(&self.text[range.clone()], &words[..length])?;
        // "Never guess: run it" forbids guessing, not what follows the colon.
        let first_clause = &self.statements.clauses[entry.clauses.start];
        let is_sentence = purpose == Purpose::Forbids
            && first_clause.mood == clauses::Mood::Order
            && !first_clause.predicate().is_empty();
        (!is_sentence).then(|| Label {
            kind: LabelKind::Prefix,
            is_title: false,
            range,
            purpose: Some(purpose),
            words: entry.words.start..entry.words.start + length,
            outer: entry.scope.nearest,
        })
    }
}

fn between_backticks(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let ticks: Vec<usize> = memchr::memchr_iter(b'`', &text.as_bytes()[range.clone()])
        .map(|at| range.start + at)
        .collect();
    let spans = ticks.chunks_exact(2).map(|pair| pair[0] + 1..pair[1]);
    spans.filter(|span| !span.is_empty()).collect()
}

/// Whether a line of a fence has capitals, and is not a comment, a diagram or a judged example.
fn may_shout(line: &str) -> bool {
    let is_prose = line.starts_with(|c: char| c.is_alphanumeric() || c == '*' || c == '-');
    is_prose
        && !line.starts_with("--")
        && !line.ends_with([':', ',', ';', '{'])
        && line.chars().filter(|c| c.is_uppercase()).count() > 3
}
