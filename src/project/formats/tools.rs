//! Files that choose a runtime, a program or a database.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Manifest, lines, quoted};
use crate::project::tree;
use crate::project::version::Version;
use crate::source::Source;

/// The tool of a file that holds nothing but its version, such as `.python-version`.
pub fn tool_of(name: &str) -> Option<&str> {
    match name {
        ".nvmrc" => Some("node"),
        _ => name.strip_prefix('.')?.strip_suffix("-version"),
    }
}

/// Java 8 and its elders are also written `1.8`.
pub fn java_version(typed: &str) -> Option<Version> {
    Version::plain(typed.strip_prefix("1.").unwrap_or(typed))
}

/// Whether the number after a maker's name is the tool's, as in `temurin-21` and `ruby-3.3`, and not in `jruby-9.4`.
fn counts_like(tool: &str, maker: &str) -> bool {
    let is_of_java = tool == "java" && maker.chars().all(char::is_alphabetic);
    is_of_java || maker == tool || maker == "cpython"
}

fn tool(name: &str, typed: &str, at: usize, manifest: &mut Manifest) {
    let version = match typed.split_once('-') {
        Some((maker, number)) if counts_like(name, maker) => number,
        _ => typed,
    };
    match name {
        "java" => {
            // An older GraalVM has its own version first: `22.3.0+java17` and `22.3.r17-grl`.
            let inner = version.split_once("+java").or(version.split_once(".r"));
            let version = inner.map_or(version, |(_, java)| java);
            manifest.tool(name, java_version(version), at);
        }
        "nodejs" => manifest.tool("node", Version::plain(version), at),
        "golang" => manifest.tool("go", Version::plain(version), at),
        _ => manifest.tool(name, Version::plain(version), at),
    }
}

pub fn single(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    if let Some(name) = tool_of(path::name(&source.path))
        && let Some(line) = lines(source, "#").next()
    {
        tool(name, line.text.trim(), line.at, manifest);
    }
    Ok(())
}

/// A tool and its version on each line, as asdf and SDKMAN! write them.
pub fn list(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        let mut words = line
            .text
            .split([' ', '\t', '='])
            .filter(|word| !word.is_empty());
        if let (Some(name), Some(version)) = (words.next(), words.next()) {
            tool(name, version, line.at, manifest);
        }
    }
    Ok(())
}

pub fn mise(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for entry in &tree::toml(source)?.get("tools").children {
        let name = entry.key.rsplit([':', '/']).next().unwrap_or_default();
        let first_of_list = entry.children.first().filter(|first| first.key.is_empty());
        tool(
            name,
            first_of_list.unwrap_or(entry).version(),
            entry.at,
            manifest,
        );
    }
    Ok(())
}

/// Each line that gives `key` a string, with its offset.
fn assignments<'a>(source: &'a Source, key: &'a str) -> impl Iterator<Item = (&'a str, usize)> {
    lines(source, "#").filter_map(move |line| {
        let (before, value) = line.text.split_once('=')?;
        let is_key = before.split_whitespace().last() == Some(key) && !before.contains("//");
        Some((quoted(value).next().filter(|_| is_key)?, line.at))
    })
}

pub fn terraform(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for (range, at) in assignments(source, "required_version") {
        manifest.tool("terraform", Version::plain(range), at);
    }
    for (address, at) in assignments(source, "source") {
        if let Some(provider) = address.strip_prefix("hashicorp/") {
            manifest.tool(provider, None, at);
        }
    }
    for (engine, at) in assignments(source, "engine") {
        manifest.tool(engine, None, at);
    }
    // A resource's type, such as `helm_release`, is named after what it makes.
    for line in lines(source, "#") {
        if line.text.starts_with("provider ") || line.text.starts_with("resource ") {
            manifest.tool(quoted(line.text).next().unwrap_or_default(), None, line.at);
        }
    }
    Ok(())
}

/// Prisma brings its own drivers, so only its schema says which database a project has.
pub fn prisma(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for (provider, at) in assignments(source, "provider") {
        manifest.tool(provider, None, at);
    }
    Ok(())
}
