//! Finds environment variables.

use std::ops::Range;

use super::usual::USUAL;
use crate::analysis::assumes::assumption::Kind;
use crate::analysis::assumes::mention::{Form, Sighting, range_in};
use crate::analysis::assumes::technologies::Technology;
use crate::text::{head, tail};

const LONGEST_NAME: usize = 60;
/// What stands before a variable whose value is read, less any quotation mark.
const READERS: [&str; 10] = [
    "$",
    "${",
    "$env:",
    "env.",
    "env[",
    "environ[",
    "environ.get(",
    "etenv(",
    "ENV[",
    "env::var(",
];
/// What follows a variable that need not be set.
const DEFAULTS: [&str; 6] = [":-", ":=", "\", ", "', ", " ||", " ??"];

pub fn scan(text: &str, found: &mut Vec<Sighting>) {
    for hit in names(text) {
        let name = &text[hit.clone()];
        let before = tail(&text[..hit.start], 16);
        let after = head(&text[hit.end..], 8);
        if name.len() > LONGEST_NAME
            || is_part_of_name(before, after)
            || USUAL.variables.has(name)
            || is_placeholder(name)
        {
            continue;
        }
        let form = form(before, after);
        if let Some(agent) = Technology::of_variable(name) {
            found.push(Sighting::of(agent, Form::Extension, hit));
        } else if form != Form::Code || !names_a_tool(name) {
            found.push(Sighting::new(Kind::Env, name, form, hit));
        }
    }
}

/// Reads one name, which is a slice of `text`.
pub fn scan_name(text: &str, name: &str, form: Form, found: &mut Vec<Sighting>) {
    let mut inner = Vec::new();
    scan(name, &mut inner);
    if inner
        .first()
        .is_some_and(|it| it.kind == Kind::Env && it.name == name)
    {
        found.push(Sighting::new(Kind::Env, name, form, range_in(text, name)));
    }
}

/// Each run of capitals and digits with `_` in it. Looking for the `_` is far cheaper than trying each capital.
fn names(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_part = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    let mut end = 0;
    text.match_indices('_').filter_map(move |(at, _)| {
        let before = text.get(end..at)?;
        let first = &before[before.trim_end_matches(is_part).len()..];
        if first.len() < 2 || !first.starts_with(|c: char| c.is_ascii_uppercase()) {
            return None;
        }
        let rest = text[at..].trim_start_matches(|c| is_part(c) || c == '_');
        end = text.len() - rest.len();
        let tail = text[at..end].trim_end_matches('_');
        (!tail.is_empty()).then(|| at - first.len()..at + tail.len())
    })
}

fn is_placeholder(name: &str) -> bool {
    ["YOUR_", "EXAMPLE_"]
        .iter()
        .any(|start| name.starts_with(start))
}

fn names_a_tool(name: &str) -> bool {
    let mut after_server = name.split('_').skip(1);
    after_server.any(|part| USUAL.tool_words.has(part))
}

fn is_part_of_name(before: &str, after: &str) -> bool {
    let is_file =
        after.starts_with('.') && after[1..].starts_with(|c: char| c.is_ascii_lowercase());
    before.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '<')
        || after.starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == '(')
        || is_file
}

fn form(before: &str, after: &str) -> Form {
    let before = before.trim_end_matches(['"', '\'']);
    let is_assigned = after.trim_start_matches(' ').starts_with('=');
    // With `export NAME=$(…)` the skill works the value out itself.
    let is_computed = after.trim_start_matches(['=', '"']).starts_with("$(");
    if (before.ends_with("export ") && !is_computed) || (is_assigned && before.ends_with("$env:")) {
        Form::Export
    } else if !READERS.iter().any(|reader| before.ends_with(reader)) {
        if is_assigned {
            Form::Assignment
        } else {
            Form::Code
        }
    } else if DEFAULTS.iter().any(|default| after.starts_with(default)) {
        Form::ReadOrDefault
    } else {
        Form::Read
    }
}

/// Whether it ends as the name of a key or an address does.
pub fn names_secret(name: &str) -> bool {
    name.rsplit('_')
        .next()
        .is_some_and(|last| USUAL.secret_endings.has(last))
}
