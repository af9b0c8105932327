//! Container images, and the Dockerfiles that build on them.

use std::sync::{Arc, LazyLock};

use foldhash::{HashMap, HashSet};
use regex::{Captures, Regex};

use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Manifest, lines};
use crate::project::version::Version;
use crate::source::Source;

/// `$NAME`, `${NAME}` or `${NAME:-default}`.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{?([A-Za-z0-9_]+)(?::?-([^}]*)\}|\})?").expect("the pattern is valid")
});

/// Longer text is no part of an image's name, and would multiply where it is used.
const LONGEST_ARGUMENT: usize = 200;

pub fn is_dockerfile(name: &str) -> bool {
    let mut parts = name.split('.');
    parts.any(|part| part.eq_ignore_ascii_case("Dockerfile") || part == "Containerfile")
        && !path::has_extension(name, &["md", "dockerignore"])
}

/// Variables take the defaults that the file gives, and never a value from the environment.
pub fn expand(typed: &str, arguments: &HashMap<&str, String>) -> String {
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

/// `V` in `node:${V}-slim`.
pub fn variable_of_tag(typed: &str) -> Option<&str> {
    let (_, tag) = typed.split_once(":$")?;
    let mut names = tag.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    names.find(|name| !name.is_empty())
}

/// The key under which a compose file gives a value to a Dockerfile's argument.
pub fn argument_key(name: &str) -> String {
    format!("argument:{name}")
}

pub struct Image {
    /// Without its tag.
    pub name: String,
    pub version: Option<Version>,
}

impl Image {
    pub fn parse(reference: &str) -> Self {
        // An unset variable before the name stands for a registry.
        let reference = reference.trim_start_matches(['$', '/']);
        let without_digest = reference.split('@').next().unwrap_or_default();
        let (name, tag) = match without_digest.rsplit_once(':') {
            Some((name, tag)) if !tag.contains('/') => (name, tag),
            _ => (without_digest, ""),
        };
        // An extension's image may have its own version first, as in `0.8.0-pg17`.
        let mut parts = tag.split('-');
        let of_postgres = parts
            .clone()
            .find_map(|part| Version::plain(part.strip_prefix("pg")?));
        Self {
            name: name.to_lowercase(),
            version: of_postgres.or_else(|| Version::plain(parts.next()?)),
        }
    }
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
                let image = Image::parse(&expand(operand, &arguments));
                manifest.package(&image.name, image.version, line.at);
                if let Some(argument) = variable_of_tag(operand) {
                    manifest.yield_to(argument_key(argument));
                }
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
