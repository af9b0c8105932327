//! Python's requirements, one at a time and as pip's lists of them.

use std::sync::{Arc, LazyLock};

use foldhash::{HashMap, HashSet};
use regex::Regex;

use crate::diagnostic::{Diagnostic, Refusable};
use crate::message::message;
use crate::path;
use crate::project::dependency::python_name;
use crate::project::manifest::{Manifest, lines};
use crate::project::version::Version;
use crate::source::Source;

/// A name, its extras and its range, before any marker, option or address.
static REQUIREMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"^([A-Za-z0-9][A-Za-z0-9._-]*)\s*(?:\[[^\]]*\])?\s*(?:\(?([<>=!~][^;)\\-]*)|[;@\\]|$)",
    )
    .expect("the pattern is valid")
});

pub fn is_requirements(file: &str) -> bool {
    let is_named = path::stem(file).contains("requirements")
        || path::ancestors(file).any(|folder| path::name(folder) == "requirements");
    is_named && path::has_extension(file, &["txt", "in"])
}

pub fn requirement(typed: &str, at: usize, manifest: &mut Manifest) {
    if let Some(found) = REQUIREMENT.captures(typed.trim()) {
        let version = found
            .get(2)
            .and_then(|range| Version::plain(range.as_str()));
        manifest.package(&python_name(&found[1]), version, at);
    }
}

pub fn list(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("python", None, 0);
    let brought = brought_by_others(&source.text);
    for line in lines(source, "#") {
        if let Some(included) = line.text.strip_prefix("-r ") {
            let file = path::join(path::parent(&source.path), included.trim());
            if !is_requirements(&file) {
                let cause = message!("included-file-unread");
                let span = source.span(line.at..line.at);
                manifest.unread = Some(Diagnostic::at(
                    span,
                    cause,
                    message!("name-it-requirements"),
                ));
            }
        } else if let Some((_, egg)) = line.text.split_once("#egg=") {
            requirement(egg.split('&').next().unwrap_or(egg), line.at, manifest);
        } else if !pinned_name(line.text).is_some_and(|name| brought.contains(name)) {
            requirement(line.text, line.at, manifest);
        }
    }
    Ok(())
}

fn pinned_name(line: &str) -> Option<&str> {
    Some(line.split_once("==")?.0)
}

/// In what pip-compile and uv write, the packages whose `# via` comment names only other packages of the file.
fn brought_by_others(text: &str) -> HashSet<&str> {
    let mut wanted_by = HashMap::<&str, Vec<&str>>::default();
    let mut last = "";
    let mut is_in_via = false;
    for line in text.lines() {
        if let Some(name) = pinned_name(line).filter(|_| !line.starts_with([' ', '#'])) {
            last = name;
            is_in_via = false;
            wanted_by.entry(name).or_default();
        } else if let Some(comment) = line.trim_start().strip_prefix('#') {
            let after_via = comment.strip_prefix(" via");
            is_in_via |= after_via.is_some();
            let wanting = after_via.unwrap_or(comment).trim();
            if is_in_via && !wanting.is_empty() {
                wanted_by.entry(last).or_default().push(wanting);
            }
        }
    }
    let mut brought = HashSet::default();
    for (name, wanting) in &wanted_by {
        if !wanting.is_empty() && wanting.iter().all(|it| wanted_by.contains_key(it)) {
            brought.insert(*name);
        }
    }
    brought
}
