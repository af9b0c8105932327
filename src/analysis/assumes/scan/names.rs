//! Finds technologies and products that a sentence names, with their versions.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;

use super::agents::library_server;
use super::numbers::{parts, version_at_start};
use super::usual::USUAL;
use crate::analysis::assumes::assumption::Kind;
use crate::analysis::assumes::mention::{Form, Sighting, Stated, range_in};
use crate::analysis::assumes::technologies::{Category, Technology};
use crate::analysis::assumes::vocabulary::VOCABULARY;
use crate::analysis::reader::{Case, Gap, Lexicon, Word, WordKind, words_of};

/// As in "Ruby on Rails version 7".
const WORDS_BEFORE_VERSION: usize = 4;
/// A lower number without a "v" more often counts copies or steps, as in `react-2`.
const LOWEST_VERSION_IN_NAME: u32 = 4;
/// As in "go or no go".
const WORDS_BEFORE_LOOKALIKE: usize = 3;

#[derive(Clone, Copy)]
struct Spelling {
    text: &'static str,
    technology: &'static Technology,
    is_ordinary: bool,
    /// A number after it is not the technology's version.
    is_relative: bool,
}

static SPELLINGS: LazyLock<Lexicon<Vec<Spelling>>> = LazyLock::new(|| {
    let mut lexicon = Lexicon::<Vec<Spelling>>::default();
    for technology in Technology::all() {
        let ordinary: Vec<&str> = technology.words.split(", ").collect();
        let relatives: Vec<&str> = technology.relatives.split(", ").collect();
        let others = technology
            .spellings
            .split(", ")
            .chain([technology.title.as_str()]);
        for text in others.chain(ordinary.iter().chain(&relatives).copied()) {
            let spelling = Spelling {
                text,
                technology,
                is_ordinary: ordinary.contains(&text),
                is_relative: relatives.contains(&text),
            };
            lexicon.add(text, |spellings| spellings.push(spelling));
        }
    }
    lexicon
});

/// The words that many authors of skills write in lower case.
static ORDINARY: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("ordinary.txt")
        .split_ascii_whitespace()
        .collect()
});

impl Spelling {
    /// Whether a version after it is its technology's, given the words before it. In "the SDK for Java 2" it is not.
    fn owns_version(&self, before: &[Word]) -> bool {
        !self.is_relative && !VOCABULARY.own_version.end(before)
    }

    /// Where it stands, given where its words do. Words leave out the marks of ".NET" and "C#".
    fn range_in(&self, text: &str, words: Range<usize>) -> Option<Range<usize>> {
        let start = words
            .start
            .checked_sub(usize::from(self.text.starts_with('.')))?;
        let marks = &self.text[self.text.trim_end_matches(['#', '+']).len()..];
        let has_marks = text[words.end..].starts_with(marks)
            && (start == words.start || text.as_bytes()[start] == b'.');
        has_marks.then_some(start..words.end + marks.len())
    }
}

/// The technologies in a skill's name, such as `nextjs-15-routing`.
pub fn in_skill_name(name: &str, found: &mut Vec<Sighting>) {
    let name = &name.replace(['-', '_'], " ");
    let words = words_of(name);
    let mut next = 0;
    while next < words.len() {
        let matched = SPELLINGS.at_start(&words[next..]);
        let length = matched.as_ref().map_or(1, |matched| matched.words.len());
        let range = words[next].range().start..words[next + length - 1].range().end;
        next += length;
        if is_in_lookalike(&words, next - length) {
            continue;
        }
        let mut spellings = matched.iter().flat_map(|matched| matched.value);
        if let Some(spelling) = spellings.find(|it| it.range_in(name, range.clone()).is_some()) {
            let form = if spelling.is_ordinary {
                Form::Word
            } else {
                Form::Name
            };
            let mut sighting = Sighting::of(spelling.technology, form, range);
            if spelling.owns_version(&words[..next - length]) {
                add_version_in_name(name, &mut sighting);
            }
            found.push(sighting);
        }
    }
}

fn add_version_in_name(name: &str, sighting: &mut Sighting) {
    let mut versioned = sighting.clone();
    let is_marked = add_version(name, &mut versioned);
    let is_high = match &versioned.version {
        Some(Stated::Bare(number)) => parts(number) >= vec![LOWEST_VERSION_IN_NAME],
        _ => false,
    };
    if is_marked || is_high {
        *sighting = versioned;
    }
}

/// The technologies among the words of a statement, and what else is named with a version or as a program.
pub fn in_words(text: &str, words: &[Word], found: &mut Vec<Sighting>) {
    starting_in(text, words, 0..words.len(), found);
}

/// The same, but only those that stand shortly before a digit, and so may have a version.
pub fn before_digits(text: &str, words: &[Word], found: &mut Vec<Sighting>) {
    let mut next = 0;
    for (index, word) in words.iter().enumerate() {
        if index >= next && text[word.range()].bytes().any(|it| it.is_ascii_digit()) {
            let start = next.max(index.saturating_sub(WORDS_BEFORE_VERSION));
            next = starting_in(text, words, start..index + 1, found);
        }
    }
}

/// Gives the index of the first word that it has not read.
fn starting_in(
    text: &str,
    words: &[Word],
    starts: Range<usize>,
    found: &mut Vec<Sighting>,
) -> usize {
    let mut next = starts.start;
    while next < starts.end {
        let sighting = technology_at(text, words, next).or_else(|| stranger_at(text, words, next));
        let sighting = sighting.filter(|_| !is_in_lookalike(words, next));
        next += 1;
        if let Some(sighting) = sighting {
            while words
                .get(next)
                .is_some_and(|word| word.range().start < sighting.range.end)
            {
                next += 1;
            }
            found.extend(client(text, &sighting, &words[next..]));
            found.push(server(&sighting, &words[next..]).unwrap_or(sighting));
        }
    }
    next
}

fn technology_at(text: &str, words: &[Word], index: usize) -> Option<Sighting> {
    let first = &words[index];
    let Some(matched) = SPELLINGS.at_start(&words[index..]) else {
        return with_glued_version(text, first);
    };
    let after = index + matched.words.len();
    let of_words = first.range().start..words[after - 1].range().end;
    let mut spellings = matched.value.iter();
    let (spelling, range) =
        spellings.find_map(|it| Some((it, it.range_in(text, of_words.clone())?)))?;
    let is_lower = first.case == Case::Lower;
    if is_in_address(text, &range, is_lower)
        || (spelling.is_ordinary && (is_lower || &text[range.clone()] != spelling.text))
    {
        return None;
    }
    let mut sighting = Sighting::of(spelling.technology, Form::Name, range);
    let has_marked_version = add_version(text, &mut sighting);
    // The version in "Flask-SQLAlchemy 3" is the whole name's.
    let ends_compound = first.gap == Gap::Glued && text[..first.range().start].ends_with('-');
    if sighting.version.is_some() && (ends_compound || !spelling.owns_version(&words[..index])) {
        sighting.version = None;
    }
    if let Some(Stated::Bare(number)) = &sighting.version {
        if VOCABULARY.before_least.end(&words[..index]) {
            sighting.version = Some(Stated::AtLeast(number.clone()));
        } else if VOCABULARY.before_too_new.end(&words[..index]) {
            sighting.version = Some(Stated::Range(format!("<{number}")));
        }
    }
    // "Node" and "Next" are short for a name, and are more often words.
    let is_title = spelling.technology.title.starts_with(spelling.text)
        && !spelling.technology.title.contains('.');
    let is_plain = (capital_is_its_own(words, index..after) && !is_a_role(words, index..after))
        || leads_software_noun(&words[after..]);
    let is_likely = has_marked_version || (is_title && is_plain);
    if spelling.is_ordinary && !is_likely {
        sighting.form = Form::Word;
    }
    Some(sighting)
}

/// As "Go" is in "Go/No-Go".
fn is_in_lookalike(words: &[Word], index: usize) -> bool {
    (index.saturating_sub(WORDS_BEFORE_LOOKALIKE)..=index).any(|start| {
        let length = VOCABULARY.lookalike.at_start(&words[start..]);
        length.is_some_and(|length| start + length > index)
    })
}

/// The technology that a piece of inline code spells as its makers do, as `Axum` does.
pub fn in_code(text: &str, code: &str) -> Option<Sighting> {
    let spellings = SPELLINGS.at_start(&words_of(code))?.value;
    let spelling = spellings.iter().find(|it| it.text == code)?;
    let range = range_in(text, code);
    (!spelling.is_ordinary).then(|| Sighting::of(spelling.technology, Form::Code, range))
}

/// As in "PG18+" or "Vue3".
fn with_glued_version(text: &str, word: &Word) -> Option<Sighting> {
    if word.kind != WordKind::Plain || word.case == Case::Lower {
        return None;
    }
    let typed = &text[word.range()];
    let name = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    // "Task06" is numbered, not versioned.
    if name.len() == typed.len() || name.len() < 2 || typed[name.len()..].starts_with('0') {
        return None;
    }
    let spelling = SPELLINGS.at_start(&words_of(name))?.value.first()?;
    let start = word.range().start;
    let mut sighting = Sighting::of(spelling.technology, Form::Name, start..start + name.len());
    if spelling.is_relative {
        return Some(sighting);
    }
    if !add_version(text, &mut sighting) && spelling.is_ordinary {
        sighting.form = Form::Word;
    }
    sighting.version.is_some().then_some(sighting)
}

/// Whether the version that follows, if any, cannot be an amount.
pub fn add_version(text: &str, sighting: &mut Sighting) -> bool {
    let Some(written) = version_at_start(&text[sighting.range.end..], sighting.technology) else {
        return false;
    };
    // A number after a service's name is most often a plan's or a model's.
    let is_service = sighting
        .technology
        .is_some_and(|it| it.category == Category::Service);
    if is_service && !matches!(written.version, Stated::AtLeast(_)) {
        return false;
    }
    sighting.range.end += written.length;
    sighting.version = Some(written.version);
    written.is_marked
}

/// Whether a name is part of a host, a path or a longer name, as in `github.com` or `python-testing`.
fn is_in_address(text: &str, range: &Range<usize>, is_lower: bool) -> bool {
    let before = &text[..range.start];
    let after = &text[range.end..];
    let is_continued = after.len() > 1 && after.as_bytes()[1].is_ascii_alphabetic();
    let follows_word =
        before.len() > 1 && before.as_bytes()[before.len() - 2].is_ascii_alphanumeric();
    let joiners: &[char] = if is_lower {
        &['.', '_', '-', '/', '@', ':']
    } else {
        &['.', '_']
    };
    (is_continued
        && (after.starts_with(joiners) || after.starts_with('&'))
        && !after.starts_with(".js"))
        || (follows_word && before.ends_with(joiners))
        || before.ends_with(char::is_alphanumeric) && text[range.clone()].starts_with('.')
}

/// Whether a capital is not explained by the start of a sentence, or by a title such as "Next Steps".
fn capital_is_its_own(words: &[Word], name: Range<usize>) -> bool {
    let first = &words[name.start];
    let follows_capital =
        first.gap <= Gap::Space && name.start > 1 && words[name.start - 1].case == Case::Title;
    let leads_capital = words
        .get(name.end)
        .is_some_and(|next| next.gap == Gap::Space && next.case == Case::Title);
    first.gap < Gap::Pause && !follows_capital && !leads_capital
}

/// As in "the Oracle answers", where an everyday word is a title.
fn is_a_role(words: &[Word], name: Range<usize>) -> bool {
    VOCABULARY.definite.end(&words[..name.start]) && VOCABULARY.everyday.has(&words[name])
}

fn leads_software_noun(rest: &[Word]) -> bool {
    rest.first().is_some_and(|next| next.gap == Gap::Space)
        && VOCABULARY.software_noun.at_start(rest).is_some()
}

/// The program in "the Cloudflare CLI". "A Rust CLI" is any program that is written in Rust.
fn client(text: &str, sighting: &Sighting, rest: &[Word]) -> Option<Sighting> {
    VOCABULARY.program_noun.at_start(rest)?;
    let technology = sighting
        .technology
        .filter(|it| sighting.kind == Kind::Stack && it.category != Category::Language)?;
    let range = sighting.range.start..rest[0].range().end;
    if technology.own_program().is_some() {
        // It is listed with its technology, whose version is not the client's.
        return Some(Sighting::of(technology, Form::Titled, range));
    }
    let program = technology.programs.iter().next()?;
    let mut client = Sighting::new(Kind::Program, program, Form::Titled, range);
    add_version(text, &mut client);
    Some(client)
}

/// The server in "the Playwright MCP server".
fn server(sighting: &Sighting, rest: &[Word]) -> Option<Sighting> {
    let technology = sighting.technology?;
    let noun = rest.first().filter(|next| next.gap == Gap::Space)?;
    VOCABULARY.product_noun.at_start(rest)?;
    let range = sighting.range.start..noun.range().end;
    library_server(technology, Form::Titled, range)
}

/// What is not in the data, but has "CLI" or a least version after it.
fn stranger_at(text: &str, words: &[Word], index: usize) -> Option<Sighting> {
    let word = &words[index];
    let next = words.get(index + 1)?;
    if word.kind != WordKind::Plain || word.gap == Gap::Glued || next.gap != Gap::Space {
        return None;
    }
    let rest = &words[index + 1..];
    if next.kind != WordKind::Number && !VOCABULARY.noun_keys.contains(&next.key) {
        return None;
    }
    let name = &text[word.range()];
    let is_name = name.bytes().all(|it| it.is_ascii_alphanumeric())
        && !is_common(word)
        && !USUAL.programs.has(&name.to_lowercase());
    if VOCABULARY.program_noun.at_start(rest).is_some() {
        return is_name.then(|| {
            Sighting::new(
                Kind::Program,
                &name.to_lowercase(),
                Form::Word,
                word.range(),
            )
        });
    }
    if word.case == Case::Lower {
        return None;
    }
    if VOCABULARY.product_noun.at_start(rest).is_some() {
        let form = if word.gap < Gap::Pause {
            Form::Titled
        } else {
            Form::Word
        };
        return is_name.then(|| Sighting::new(Kind::Stack, name, form, word.range()));
    }
    // "Capability" is not the name in "Compute Capability 7.5+".
    let ends_longer_name = word.gap == Gap::Space
        && words[..index].last().is_some_and(|before| {
            before.case != Case::Lower && (index > 1 || is_rare(&text[before.range()]))
        });
    if next.kind != WordKind::Number
        || ends_longer_name
        || (word.gap >= Gap::Pause && word.case != Case::Upper)
    {
        return None;
    }
    let mut sighting = Sighting::new(Kind::Stack, name, Form::Name, word.range());
    add_version(text, &mut sighting);
    let has_floor = matches!(sighting.version, Some(Stated::AtLeast(_)));
    (has_floor && !USUAL.programs.has(&name.to_lowercase())).then_some(sighting)
}

fn is_common(word: &Word) -> bool {
    VOCABULARY.common.has(std::slice::from_ref(word))
}

/// Whether a name is that of a technology in the data, or too common for a product's.
pub fn is_known(name: &str) -> bool {
    let words = words_of(name);
    SPELLINGS.at_start(&words).is_some()
        || VOCABULARY.common.has(&words)
        || USUAL.programs.has(&name.to_lowercase())
}

/// Whether it is a word that few authors use in an ordinary way, and so more likely a name.
pub fn is_rare(word: &str) -> bool {
    word.len() > 2 && word.is_ascii() && !ORDINARY.contains(word.to_ascii_lowercase().as_str())
}

/// A word that starts no technology's name.
pub struct Stranger<'a> {
    pub word: &'a Word,
    /// In "Apollo Federation" and "Firebase Remote Config", the first word is the likely product.
    pub follows_capital: bool,
}

/// The words of a description that may name a product which is not in the data.
pub fn possible_products(words: &[Word]) -> Vec<Stranger<'_>> {
    let mut strangers = Vec::new();
    let mut next = 0;
    while let Some(word) = words.get(next) {
        if let Some(known) = SPELLINGS.at_start(&words[next..]) {
            next += known.words.len();
            continue;
        }
        if word.kind == WordKind::Plain {
            let follows_capital =
                next > 1 && word.gap <= Gap::Space && words[next - 1].case != Case::Lower;
            strangers.push(Stranger {
                word,
                follows_capital,
            });
        }
        next += 1;
    }
    strangers
}
