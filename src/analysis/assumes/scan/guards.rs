//! Finds what shell code checks for, and stops without: `command -v jq || exit 1`.

use std::sync::LazyLock;

use regex::Regex;

use super::{commands, paths, variables};
use crate::analysis::assumes::mention::{Form, Sighting, range_in};
use crate::text::tail;

/// A check of a program, a variable or a path. `not` marks one that holds when the thing is missing.
static CHECK: LazyLock<Regex> = LazyLock::new(|| {
    let program =
        r#"(?<not>! +)?(?:command -v|which|type -P|hash) +"?(?<program>\$\{?\w+|[\w.-]+)"#;
    let test = r#"(?:\[|test) +(?<not_so>! +)?-(?<test>[zn] +"?\$\{?|[defx] +"?)(?<operand>[\w./~-]+)[}":\s]"#;
    Regex::new(&format!("(?-u){program}|{test}")).expect("the pattern is valid")
});

/// In bytes. So much before a check is searched for the variable's own value.
const LOOK_BACK: usize = 6000;
/// How many lines of an `if` are searched for its `exit`.
const LINES_OF_BRANCH: usize = 5;

/// Reads `shell`, which is a slice of `text`.
pub fn scan(text: &str, shell: &str, found: &mut Vec<Sighting>) {
    // The shell itself stops at `${NAME:?}`.
    for (end, _) in shell.match_indices(":?") {
        let before = shell[..end].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        if before.ends_with("${") {
            variable(text, shell, &shell[before.len()..end], found);
        }
    }
    if !shell.contains("exit") {
        return;
    }
    let lines: Vec<&str> = shell.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        let Some(check) = CHECK.captures(line) else {
            continue;
        };
        let test = check.name("test").map_or("", |it| it.as_str());
        let is_negated = check.name("not").or(check.name("not_so")).is_some();
        let holds_if_missing = is_negated != test.starts_with('z');
        let after = &line[check.get_match().end()..];
        if !stops_if_missing(after, &lines[index + 1..], holds_if_missing) {
            continue;
        }
        if let Some(program) = check.name("program") {
            for name in programs(program.as_str(), &lines[index.saturating_sub(1)..=index]) {
                commands::program(name, Form::Guarded, text, found);
            }
        } else if let Some(operand) = check.name("operand").map(|it| it.as_str()) {
            if test.starts_with(['z', 'n']) {
                variable(text, shell, operand, found);
            } else {
                paths::scan(text, operand, Form::Guarded, found);
            }
        }
    }
}

/// One that the code has just given a value is not the reader's to set.
fn variable(text: &str, shell: &str, name: &str, found: &mut Vec<Sighting>) {
    let before = tail(&shell[..range_in(shell, name).start], LOOK_BACK);
    if !before.contains(&format!("{name}=")) {
        variables::scan_name(text, name, Form::Guarded, found);
    }
}

/// `after` is the rest of the check's line.
fn stops_if_missing(after: &str, next_lines: &[&str], holds_if_missing: bool) -> bool {
    let branch = if holds_if_missing {
        after.split_once("&&").or(after.split_once("then"))
    } else {
        after.split_once("||")
    };
    let Some((_, branch)) = branch else {
        return false;
    };
    // A second check offers another way.
    if CHECK.is_match(after) {
        return false;
    }
    let goes_on = matches!(branch.trim(), "" | "{");
    let inside = next_lines
        .iter()
        .take(if goes_on { LINES_OF_BRANCH } else { 0 });
    let inside = inside.take_while(|line| !matches!(line.trim(), "fi" | "else" | "}"));
    inside
        .chain([&branch])
        .any(|line| line.contains("exit") && !line.contains("exit 0"))
}

/// A program's own name, or for a variable the names that its loop goes through: `for tool in jq gh; do`.
fn programs<'a>(typed: &'a str, lines: &[&'a str]) -> Vec<&'a str> {
    if !typed.starts_with('$') {
        return vec![typed];
    }
    let opening = format!("for {} in ", typed.trim_start_matches(['$', '{']));
    let list = lines.iter().find_map(|line| line.split_once(&opening));
    let list = list.and_then(|(_, rest)| rest.split(';').next());
    list.unwrap_or_default().split_whitespace().collect()
}
