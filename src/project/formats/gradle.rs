//! Gradle. A build script is code, so only its usual forms are read.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use regex::Regex;

use super::tools::java_version;
use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Line, Manifest, lines, quoted};
use crate::project::tree::{self, Node};
use crate::project::version::Version;
use crate::source::Source;

static JAVA: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?:JavaLanguageVersion\.of|jvmToolchain|sourceCompatibility)[^0-9]{1,30}([0-9][0-9._]*)",
    )
    .expect("the pattern is valid")
});

/// A plugin by the name of the artifact that Gradle fetches for it.
fn plugin_name(id: &str) -> String {
    format!("{id}:{id}.gradle.plugin")
}

fn declare(name: &str, version: &str, at: usize, manifest: &mut Manifest) {
    manifest.package(name, Version::plain(version), at);
    if let Some(variable) = version.strip_prefix('$') {
        manifest.refer(variable.trim_matches(['{', '}']).to_owned());
    }
}

pub fn script(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("java", None, 0);
    let mut is_in_comment = false;
    for line in lines(source, "//") {
        // Elsewhere in a line, `/*` is more often part of a path's pattern.
        if is_in_comment || line.text.trim_start().starts_with("/*") {
            is_in_comment = !source.line_span(source.line(line.at)).text().contains("*/");
            continue;
        }
        if let Some(found) = JAVA.captures(line.text) {
            manifest.tool("java", java_version(&found[1].replace('_', ".")), line.at);
        }
        statement(&line, manifest);
        manifest.accessors.extend(dotted_names(line.text));
    }
    Ok(())
}

/// Such as `libs.room.runtime`.
fn dotted_names(code: &str) -> impl Iterator<Item = String> {
    let names = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let dotted = names.filter(|name| name.contains('.'));
    dotted.map(|name| name.trim_end_matches(".get").to_owned())
}

fn statement(line: &Line<'_>, manifest: &mut Manifest) {
    let mut code = line.text.trim_start();
    if let Some(block) = code.strip_prefix("plugins") {
        code = block.trim_start_matches([' ', '{']);
    }
    let call = code.split([' ', '(']).next().unwrap_or_default();
    let strings: Vec<_> = quoted(code).collect();
    let second = strings.get(1).copied().unwrap_or_default();
    match strings[..] {
        _ if call == "exclude" => {}
        [id, ..] if call == "id" => declare(&plugin_name(id), second, line.at, manifest),
        [id, ..] if call == "kotlin" => {
            declare(
                &plugin_name(&format!("org.jetbrains.kotlin.{id}")),
                second,
                line.at,
                manifest,
            );
        }
        [group, artifact, ..] if code.contains("group") && code.contains("name") => {
            let version = strings.get(2).unwrap_or(&"");
            declare(&format!("{group}:{artifact}"), version, line.at, manifest);
        }
        _ => {
            for typed in &strings {
                coordinates(typed, line.at, manifest);
            }
        }
    }
    if let ([value], Some((target, _))) = (&strings[..], code.split_once('=')) {
        let variable = target
            .trim_end()
            .rsplit([' ', '.'])
            .next()
            .unwrap_or_default();
        manifest.pin(variable, Version::plain(value), line.at);
    }
}

/// `group:artifact`, perhaps with `:version`.
fn coordinates(typed: &str, at: usize, manifest: &mut Manifest) {
    let parts: Vec<_> = typed.split(':').collect();
    if let [group, artifact, ..] = parts[..]
        && !group.is_empty()
        && !typed.contains(['/', ' '])
    {
        declare(
            &format!("{group}:{artifact}"),
            parts.get(2).unwrap_or(&""),
            at,
            manifest,
        );
    }
}

pub fn properties(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        if let Some((name, value)) = line.text.split_once('=') {
            manifest.pin(name.trim(), Version::plain(value), line.at);
        }
    }
    Ok(())
}

/// Its address ends like `gradle-9.4.0-bin.zip`.
pub fn wrapper(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        if let Some((_, archive)) = line.text.rsplit_once("/gradle-") {
            let number = archive.split('-').next().unwrap_or_default();
            manifest.tool("gradle", Version::plain(number), line.at);
        }
    }
    Ok(())
}

pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        let coordinates = line.text.split('=').next().unwrap_or_default();
        if let Some((name, version)) = coordinates.rsplit_once(':') {
            manifest.lock(name, version, line.at);
        }
    }
    Ok(())
}

/// The text of `"1.0"`, or of `{ strictly = "1.0" }` and its like.
fn rich_version(version: &Node) -> &str {
    let mut keys = ["strictly", "require", "prefer"].into_iter();
    keys.find_map(|key| version.find(key))
        .unwrap_or(version)
        .text()
}

pub fn catalogue(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::toml(source)?;
    for entry in &root.get("versions").children {
        manifest.pin(&entry.key, Version::plain(rich_version(entry)), entry.at);
    }
    let catalogue_name = path::name(&source.path).trim_end_matches(".versions.toml");
    let accessor = |table: &str, key: &str| format!("{catalogue_name}.{table}{}", dotted(key));
    let mut bundles = HashMap::<String, Vec<String>>::default();
    for bundle in &root.get("bundles").children {
        for library in &bundle.children {
            let of_library = bundles.entry(dotted(library.text())).or_default();
            of_library.push(accessor("bundles.", &bundle.key));
        }
    }
    for entry in &root.get("libraries").children {
        let first = manifest.declared.len();
        match entry.find("module") {
            Some(module) => catalogued(module.text(), entry, manifest),
            None if entry.children.is_empty() => coordinates(entry.text(), entry.at, manifest),
            None => {
                let name = format!("{}:{}", entry.get("group").text(), entry.get("name").text());
                catalogued(&name, entry, manifest);
            }
        }
        if let Some(library) = manifest.declared.get_mut(first) {
            library.accessors = bundles.remove(&dotted(&entry.key)).unwrap_or_default();
            library.accessors.push(accessor("", &entry.key));
        }
    }
    for entry in &root.get("plugins").children {
        match entry.text().split_once(':') {
            Some((id, version)) => declare(&plugin_name(id), version, entry.at, manifest),
            None => catalogued(&plugin_name(entry.get("id").text()), entry, manifest),
        }
        if let Some(plugin) = manifest.declared.last_mut() {
            plugin.accessors.push(accessor("plugins.", &entry.key));
        }
    }
    Ok(())
}

/// Gradle takes the three joiners of a key for one.
fn dotted(key: &str) -> String {
    key.replace(['-', '_'], ".")
}

fn catalogued(name: &str, entry: &Node, manifest: &mut Manifest) {
    let version = entry.get("version");
    manifest.package(name, Version::plain(rich_version(version)), entry.at);
    if let Some(key) = version.find("ref") {
        manifest.refer(key.text().to_owned());
    }
}
