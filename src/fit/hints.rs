//! Technologies that a package or a settings file is named after. That proves no use, but forbids calling them absent.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::analysis::assumes::Technology;
use crate::path;

/// As in `EntityFrameworkCore`, once its dots are words.
const MOST_WORDS: usize = 3;
const SETTINGS: [&str; 7] = ["conf", "ini", "json", "neon", "toml", "yaml", "yml"];

static BY_SPELLING: LazyLock<HashMap<String, &'static Technology>> = LazyLock::new(|| {
    let mut by_spelling = HashMap::default();
    for technology in Technology::all() {
        let names = [&technology.name, &technology.title].map(String::as_str);
        for spelling in technology.spellings.split(", ").chain(names) {
            by_spelling.insert(words(spelling).concat(), technology);
        }
    }
    by_spelling.remove("");
    by_spelling
});

fn words(name: &str) -> Vec<String> {
    let parts = name.split(|c: char| !c.is_ascii_alphanumeric() && !"#+".contains(c));
    parts
        .filter(|it| !it.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

fn is_a_word(technology: &Technology) -> bool {
    technology
        .words
        .split(", ")
        .any(|it| it == technology.title)
}

/// As UnoCSS is in `@unocss/nuxt`. A name that is also a word must be the whole: `react-spring` is no Spring.
pub fn in_package(name: &str) -> Vec<&'static Technology> {
    let words = words(name);
    let mut found = Vec::new();
    for length in 1..=MOST_WORDS {
        let named = words
            .windows(length)
            .filter_map(|run| BY_SPELLING.get(&run.concat()));
        found.extend(named.filter(|it| !is_a_word(it) || length == words.len()));
    }
    found
}

/// As PHPStan is in `phpstan.neon`.
pub fn in_file(path: &str) -> Option<&'static Technology> {
    let name = path::name(path);
    if !path::has_extension(name, &SETTINGS) && !name.contains(".config.") {
        return None;
    }
    let (stem, _) = name.split_once('.')?;
    let technology = BY_SPELLING.get(&words(stem).concat())?;
    (!is_a_word(technology)).then_some(technology)
}
