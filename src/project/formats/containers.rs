//! The images of Dockerfiles and compose files.

use std::sync::{Arc, LazyLock};

use foldhash::{HashMap, HashSet};
use regex::{Captures, Regex};

use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Manifest, lines};
use crate::project::tree;
use crate::project::version::Version;
use crate::source::Source;

/// `$NAME`, `${NAME}` or `${NAME:-default}`.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{?([A-Za-z0-9_]+)(?::?-([^}]*)\}|\})?").expect("the pattern is valid")
});

/// Longer text is no part of an image's name, and would multiply where it is used.
const LONGEST_ARGUMENT: usize = 200;

pub fn is_compose(name: &str) -> bool {
    ["compose", "docker-compose", "docker_compose"]
        .iter()
        .any(|start| name.starts_with(start))
        && path::has_extension(name, &["yml", "yaml"])
}

pub fn is_dockerfile(name: &str) -> bool {
    let mut parts = name.split('.');
    parts.any(|part| part.eq_ignore_ascii_case("Dockerfile") || part == "Containerfile")
        && !path::has_extension(name, &["md", "dockerignore"])
}

/// Variables take the defaults that the file gives, and never a value from the environment.
fn expand(typed: &str, arguments: &HashMap<&str, String>) -> String {
    let expanded = VARIABLE.replace_all(typed, |found: &Captures<'_>| {
        let default = found.get(2).map(|default| default.as_str());
        arguments
            .get(&found[1])
            .map(String::as_str)
            .or(default)
            .unwrap_or("$")
            .to_owned()
    });
    expanded.into_owned()
}

pub fn image(reference: &str, at: usize, manifest: &mut Manifest) {
    // An unset variable before the name stands for a registry.
    let reference = reference.trim_start_matches(['$', '/']);
    let without_digest = reference.split('@').next().unwrap_or_default();
    let (name, tag) = match without_digest.rsplit_once(':') {
        Some((name, tag)) if !tag.contains('/') => (name, tag),
        _ => (without_digest, ""),
    };
    let number = tag
        .trim_start_matches("pg")
        .split('-')
        .next()
        .unwrap_or_default();
    manifest.package(&name.to_lowercase(), Version::plain(number), at);
}

pub fn dockerfile(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let mut arguments = HashMap::default();
    let mut stages = HashSet::default();
    let mut is_in_stage = false;
    for line in lines(source, "#") {
        let mut words = line
            .text
            .split_whitespace()
            .filter(|word| !word.starts_with("--"));
        let (Some(instruction), Some(operand)) = (words.next(), words.next()) else {
            continue;
        };
        // In a script, `from redis import Redis` is no instruction.
        if instruction.eq_ignore_ascii_case("FROM") && words.next() != Some("import") {
            if !stages.contains(operand) {
                image(&expand(operand, &arguments), line.at, manifest);
            }
            stages.extend(words.next());
            is_in_stage = true;
        } else if instruction.eq_ignore_ascii_case("ARG")
            // `FROM` sees only the arguments before the first stage.
            && !is_in_stage
            && let Some((name, value)) = operand.split_once('=')
        {
            let value = expand(value.trim_matches(['"', '\'']), &arguments);
            if value.len() <= LONGEST_ARGUMENT {
                arguments.insert(name, value);
            }
        }
    }
    Ok(())
}

pub fn compose(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::yaml(source, 0)?;
    for service in &root.get("services").children {
        let merged = service.get("<<");
        let mut holders = [service, merged].into_iter().chain(&merged.children);
        if let Some(field) = holders.find_map(|holder| holder.find("image")) {
            image(
                &expand(field.text(), &HashMap::default()),
                field.at,
                manifest,
            );
        }
    }
    Ok(())
}
