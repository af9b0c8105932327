//! Tells the path of a file or a folder from other code.

use super::usual::USUAL;
use crate::analysis::assumes::assumption::Kind;
use crate::analysis::assumes::mention::{Form, Sighting, range_in};
use crate::analysis::assumes::technologies::Technology;
use crate::analysis::reader::{Gap, Statement, WordKind};
use crate::path;

const LONGEST_PATH: usize = 120;

/// The paths that a sentence has outside its inline code.
pub fn in_words(text: &str, statement: Statement<'_>, found: &mut Vec<Sighting>) {
    let glued = statement.words().chunk_by(|_, next| next.gap == Gap::Glued);
    for words in glued.filter(|it| it.len() > 1 && it.iter().all(|it| it.kind != WordKind::Code)) {
        let before = &text[statement.range().start..words[0].range().start];
        let start = statement.range().start + before.trim_end_matches(['.', '/', '~']).len();
        let end = words[words.len() - 1].range().end;
        let slash = usize::from(text[end..].starts_with('/'));
        scan(text, &text[start..end + slash], Form::Name, found);
    }
}

/// Reads one word, which is a slice of `text`.
pub fn scan(text: &str, typed: &str, form: Form, found: &mut Vec<Sighting>) {
    let path = typed.trim_start_matches("./");
    let is_program = form == Form::Script && path.starts_with("bin/");
    // What `test -f` is given is a path, even with no ending.
    let is_tested = form == Form::Guarded && is_path(&format!("{path}/"));
    let is_whole =
        is_path(path) || is_program || is_tested || (form == Form::Code && is_marker(path));
    if !is_whole && !is_pattern(path) {
        return;
    }
    let range = range_in(text, typed);
    for technology in Technology::of_file(path::name(path)) {
        found.push(Sighting::of(technology, Form::Marker, range.clone()));
    }
    let top = path.split('/').next().unwrap_or(path);
    if is_whole && !USUAL.skill_folders.has(top) && !path.starts_with("SKILL.") {
        found.push(Sighting::new(Kind::File, path, form, range));
    }
}

/// As `Dockerfile` and `go.mod` are, whose endings say nothing.
fn is_marker(path: &str) -> bool {
    let name = path::name(path);
    let mut marked = Technology::of_file(name);
    marked.any(|it| it.files.iter().any(|file| file == name)) && is_path(&format!("{path}/"))
}

/// As `src/<name>Page.vue` and `**/*.rs` are. They name no file, and still show a technology.
fn is_pattern(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    USUAL.file_endings.has(ending) && path.contains(['<', '{', '*']) && !path.contains('$')
}

/// A path with no placeholder in it, from the project's top or from the home folder.
fn is_path(path: &str) -> bool {
    let relative = path.strip_prefix("~/").unwrap_or(path);
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_' | '-' | '/');
    if !(relative.ends_with('/') || relative.contains('.'))
        || relative.len() > LONGEST_PATH
        || relative.starts_with(['/', '-'])
        || relative.contains("..")
        || !relative.chars().all(is_plain)
    {
        return false;
    }
    if relative.ends_with('/') {
        return true;
    }
    match path::name(relative).rsplit_once('.') {
        // `.ts` is a sort of file, and `.env` is a file.
        Some(("", ending)) => ending == "env" || (ending.len() > 4 && ending.ends_with("rc")),
        Some((stem, ending)) => {
            let is_product = ending == "js"
                && (Technology::named(&relative.to_lowercase()).is_some()
                    || relative.starts_with(char::is_uppercase));
            let is_property = ending == "env" && !relative.contains('/');
            // As in "CLAUDE.md/AGENTS.md".
            let folder = path::name(path::parent(relative)).rsplit_once('.');
            let is_pair = folder
                .is_some_and(|(stem, ending)| !stem.is_empty() && USUAL.file_endings.has(ending));
            (USUAL.file_endings.has(ending) || stem == ".env")
                && !is_product
                && !is_property
                && !is_pair
        }
        None => false,
    }
}
