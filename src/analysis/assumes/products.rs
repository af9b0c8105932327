//! Finds products that a skill is about and the data does not have.

use super::assumption::Kind;
use super::mention::{Form, Sighting, Stated};
use super::scan::names;
use crate::analysis::reader::{self, Case, Gap, Statement, Word, WordKind};
use crate::content::Skill;
use crate::text::head;

/// More capitals than this in a description are its author's style.
const MOST_PRODUCTS: usize = 8;
/// In bytes. No more of a description is searched.
const LONGEST_DESCRIPTION: usize = 2000;
/// The same for a body.
const LONGEST_BODY: usize = 30_000;
/// In letters. A name this short is part of many words by chance.
const LONGEST_SYLLABLE: usize = 4;
/// What stands before or after the name of a piece of software, and seldom beside another word.
const SIGNS_BEFORE: [&str; 7] = ["import ", "\nfrom ", "install ", "@", "://", "api.", "www."];
const SIGNS_AFTER: [&str; 11] = [
    ".com",
    ".org",
    ".io",
    ".dev",
    ".ai",
    ".readthedocs",
    "_api",
    " api",
    " sdk",
    " cli",
    " mcp",
];

/// The words of a description that may name products.
#[derive(Default)]
pub struct Products<'a>(Vec<Product<'a>>);

struct Product<'a> {
    name: &'a str,
    key: u64,
    /// It is no everyday word, so it is the name with or without its capital.
    is_rare: bool,
}

impl<'a> Products<'a> {
    /// Rare words that the skill is named after, and capitals in the first sentence of its description.
    pub fn of(skill: &'a Skill) -> Self {
        let text = head(&skill.description, LONGEST_DESCRIPTION);
        let words = reader::words_of(text);
        let own_words = reader::words_of(&skill.name);
        let end_of_summary = text.find(". ").unwrap_or(text.len());
        let mut products: Vec<Product<'_>> = Vec::new();
        for possible in names::possible_products(&words) {
            let word = possible.word;
            let name = without_possessive(&text[word.range()]);
            let is_namesake = own_words.iter().any(|own| own.key == word.key);
            let is_capital = name.starts_with(char::is_uppercase)
                && word.gap < Gap::Pause
                && !possible.follows_capital
                && !is_acronym(name);
            let is_in_summary = is_capital && word.range().start < end_of_summary;
            if !(is_namesake || is_in_summary) || name.len() < 3 || names::is_known(name) {
                continue;
            }
            let is_rare = names::is_rare(name);
            let is_new = products.iter().all(|earlier| earlier.key != word.key);
            if (is_rare || (is_namesake && is_capital)) && is_new && products.len() < MOST_PRODUCTS
            {
                let key = word.key;
                products.push(Product { name, key, is_rare });
            }
        }
        Self(products)
    }

    /// Each use of a product's name among the words, unless another scanner has seen a name there.
    pub fn scan(&self, text: &str, words: &[Word], seen_from: usize, found: &mut Vec<Sighting>) {
        let seen_to = found.len();
        for product in &self.0 {
            for word in words.iter().filter(|word| word.key == product.key) {
                let mut seen = found[seen_from..seen_to].iter();
                let is_taken = seen.any(|it| it.range.contains(&word.range().start));
                if !is_taken && (product.is_rare || word.case != Case::Lower) {
                    found.push(sighting(product.name, text, word));
                }
            }
        }
    }
}

/// A least version after the word shows that it is a name.
fn sighting(name: &str, text: &str, word: &Word) -> Sighting {
    let mut versioned = Sighting::new(Kind::Stack, name, Form::Name, word.range());
    names::add_version(text, &mut versioned);
    // In brackets it is as often a measure.
    let is_aside = text[versioned.range.clone()].contains('(');
    match versioned.version {
        Some(Stated::AtLeast(_)) if !is_aside => versioned,
        _ => Sighting::new(Kind::Stack, name, Form::Word, word.range()),
    }
}

/// Whether a skill treats a name as that of software: it imports or installs it, or gives its address or its API.
pub fn is_software(name: &str, skill: &Skill) -> bool {
    // Such a name counts within a longer one too, as in `quorviaapp.com`. "Pro" in `prompts.dev` does not.
    let is_distinct = names::is_rare(name) && name.len() > LONGEST_SYLLABLE;
    let name = name.to_ascii_lowercase();
    let body = head(skill.body(), LONGEST_BODY).to_ascii_lowercase();
    body.match_indices(&name).any(|(start, _)| {
        let before = &body[..start];
        let after = &body[start + name.len()..];
        let is_whole =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        let has_sign = SIGNS_BEFORE.iter().any(|sign| before.ends_with(sign))
            || SIGNS_AFTER.iter().any(|sign| after.starts_with(sign));
        has_sign && (is_whole || is_distinct)
    })
}

/// The rare word that heads an entry of the prerequisites, as in "Tor running on port 9050".
pub fn prerequisite(text: &str, statement: Statement<'_>) -> Option<Sighting> {
    let word = statement.words().first()?;
    let mut labels = statement.labels().take(2);
    let is_entry = statement.is_entry()
        && word.kind == WordKind::Plain
        && !word.hyphenated
        && labels.any(|label| label.purpose == Some(reader::Purpose::Prerequisites));
    let name = &text[word.range()];
    if !is_entry || !names::is_rare(name) || names::is_known(name) {
        return None;
    }
    Some(sighting(name, text, word))
}

fn without_possessive(word: &str) -> &str {
    word.trim_end_matches("'s").trim_end_matches("’s")
}

/// Such as "XSS" and "DTOs", which name ideas far more often than products.
fn is_acronym(name: &str) -> bool {
    !name.trim_end_matches('s').contains(char::is_lowercase)
}
