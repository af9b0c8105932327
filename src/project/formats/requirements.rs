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
    let Some(found) = REQUIREMENT.captures(typed.trim()) else {
        return;
    };
    let name = python_name(&found[1]);
    let range = found.get(2).map(|range| range.as_str());
    let version = range.and_then(Version::plain);
    match manifest.declared.last_mut().map(|it| &mut it.dependency) {
        // Lines with markers give a version for each Python or system, and any of them may be in use.
        Some(last) if last.name == name && typed.contains(';') => {
            let both = last.version.as_ref().zip(version);
            last.version = both.and_then(|(one, other)| {
                Version::plain(&format!("{} || {}", one.written, other.written))
            });
        }
        _ => manifest.package(&name, version, at),
    }
}

/// Notes a line that takes requirements from a file, unless that file is read in its own right.
pub fn include(typed: &str, at: usize, manifest: &mut Manifest) {
    let file = path::join(path::parent(&manifest.source.path), typed.trim());
    if !is_requirements(&file) {
        manifest.unread = Some(Diagnostic::at(
            manifest.source.span(at..at),
            message!("included-file-unread"),
            message!("name-it-requirements"),
        ));
    }
}

/// `flask` in `git+https://example.org/pallets/flask.git@main`. A package is mostly named as its repository is.
fn repository_name(line: &str) -> Option<&str> {
    let address = line.trim_start_matches("-e ").strip_prefix("git+")?;
    let (_, after_scheme) = address.split_once("://")?;
    let (_, after_host) = after_scheme.split_once('/')?;
    let without_revision = after_host.split(['@', '#', ' ']).next()?;
    Some(path::name(without_revision).trim_end_matches(".git"))
}

pub fn list(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("python", None, 0);
    let brought = brought_by_others(&source.text);
    for line in lines(source, "#") {
        if let Some(included) = line.text.strip_prefix("-r ") {
            include(included, line.at, manifest);
        } else if let Some((_, egg)) = line.text.split_once("#egg=") {
            requirement(egg.split('&').next().unwrap_or(egg), line.at, manifest);
        } else if let Some(name) = repository_name(line.text) {
            requirement(name, line.at, manifest);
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
