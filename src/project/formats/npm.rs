//! npm, pnpm, Yarn and Bun.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Manifest, lines};
use crate::project::tree::{self, Node};
use crate::project::version::Version;
use crate::source::Source;

const SECTIONS: [&str; 4] = [
    "dependencies",
    "devDependencies",
    "optionalDependencies",
    "peerDependencies",
];

/// The two halves of `name@range`, where the name may start with `@`.
fn split_at_sign(descriptor: &str) -> (&str, &str) {
    match descriptor.match_indices('@').find(|(at, _)| *at > 0) {
        Some((at, _)) => (&descriptor[..at], &descriptor[at + 1..]),
        None => (descriptor, ""),
    }
}

fn catalogue_key(catalogue: &str, package: &str) -> String {
    let catalogue = if catalogue.is_empty() {
        "default"
    } else {
        catalogue
    };
    format!("catalog:{catalogue}:{package}")
}

pub fn package(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::json(source)?;
    manifest.tool("node", None, root.at);
    for entry in SECTIONS.iter().flat_map(|name| &root.get(name).children) {
        manifest.package(&entry.key, Version::plain(entry.text()), entry.at);
        if let Some(catalogue) = entry.text().strip_prefix("catalog:") {
            manifest.refer(catalogue_key(catalogue, &entry.key));
        }
        manifest.yield_to(override_key(&entry.key));
        alias(entry, manifest);
    }
    for tool in root
        .get("engines")
        .children
        .iter()
        .chain(&root.get("volta").children)
    {
        if let Some(version) = Version::plain(tool.text()) {
            manifest.tool(&tool.key, Some(version), tool.at);
        }
    }
    if let Some(field) = root.find("packageManager") {
        let (name, version) = split_at_sign(field.text());
        let without_digest = version.split('+').next().unwrap_or_default();
        manifest.name_manager(name, field.at);
        manifest.tool(name, Version::plain(without_digest), field.at);
    }
    catalogues(&root, manifest);
    catalogues(root.get("workspaces"), manifest);
    overrides(root.get("overrides"), manifest);
    overrides(root.get("resolutions"), manifest);
    overrides(root.get("pnpm").get("overrides"), manifest);
    Ok(())
}

fn override_key(package: &str) -> String {
    format!("override:{package}")
}

/// A key with more than a name, such as `a>react`, holds for one case, and so matches no package.
fn overrides(table: &Node, manifest: &mut Manifest) {
    for entry in &table.children {
        let version = Version::plain(entry.text());
        manifest.pin(&override_key(&entry.key), version, entry.at);
    }
}

/// The package in `npm:react@19`.
fn alias(entry: &Node, manifest: &mut Manifest) {
    if let Some(descriptor) = entry.text().strip_prefix("npm:") {
        let (name, range) = split_at_sign(descriptor);
        manifest.package(name, Version::plain(range), entry.at);
    }
}

pub fn deno(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for entry in &tree::json(source)?.get("imports").children {
        if entry.text().starts_with("npm:") {
            alias(entry, manifest);
        } else if entry.text().contains(':') {
            imported_by_address(entry, manifest);
        }
    }
    Ok(())
}

/// As in `"react": "https://esm.sh/react@18"` and `"hono": "jsr:@hono/hono@^4"`.
fn imported_by_address(entry: &Node, manifest: &mut Manifest) {
    let name = entry.key.trim_end_matches('/');
    let after_name = entry.text().split_once(&format!("/{name}@"));
    let range = after_name.and_then(|(_, rest)| rest.split(['/', '?']).next());
    manifest.package(name, range.and_then(Version::plain), entry.at);
}

fn catalogues(holder: &Node, manifest: &mut Manifest) {
    let named = holder
        .get("catalogs")
        .children
        .iter()
        .map(|catalogue| (catalogue.key.as_str(), catalogue));
    for (name, catalogue) in named.chain([("", holder.get("catalog"))]) {
        for entry in &catalogue.children {
            manifest.pin(
                &catalogue_key(name, &entry.key),
                Version::plain(entry.text()),
                entry.at,
            );
        }
    }
}

pub fn pnpm_workspace(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::yaml(source, 0)?;
    catalogues(&root, manifest);
    overrides(root.get("overrides"), manifest);
    Ok(())
}

pub fn yarn_settings(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    // Most of these files have no catalogue, and some are empty.
    match source.text.contains("catalog") {
        true => pnpm_workspace(source, manifest),
        false => Ok(()),
    }
}

pub fn npm_lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::json(source)?;
    let Some(packages) = root.find("packages") else {
        // The first version of the format.
        for entry in &root.get("dependencies").children {
            manifest.lock(&entry.key, entry.version(), entry.get("version").at);
        }
        return Ok(());
    };
    for entry in &packages.children {
        let Some((holder, name)) = entry.key.rsplit_once("node_modules/") else {
            continue;
        };
        if let Some(pin) = manifest.lock(name, entry.version(), entry.get("version").at) {
            pin.member = holder.strip_suffix('/').map(str::to_owned);
        }
    }
    Ok(())
}

pub fn pnpm_lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    // pnpm may put a document about its own version before the project's.
    let start = source
        .text
        .trim_end()
        .rfind("\n---\n")
        .map_or(0, |at| at + 1);
    let root = tree::yaml(source, start)?;
    let members = match root.find("importers") {
        Some(importers) => &importers.children[..],
        None => std::slice::from_ref(&root),
    };
    for member in members {
        for entry in SECTIONS.iter().flat_map(|name| &member.get(name).children) {
            let version = entry.find("version").unwrap_or(entry);
            let without_peers = version.text().split(['(', '_']).next().unwrap_or_default();
            if let Some(pin) = manifest.lock(&entry.key, without_peers, version.at) {
                pin.member = path::resolve("", &member.key);
            }
        }
    }
    Ok(())
}

/// Yarn 1 has a format of its own, and later versions write YAML. Both give a line of ranges, then the version.
pub fn yarn_lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let mut descriptors = "";
    for line in lines(source, "#") {
        if !line.text.starts_with(' ') {
            descriptors = line.text.trim_end_matches(':');
        } else if let Some(version) = line.text.strip_prefix("  version") {
            let version = version.trim_matches([':', ' ', '"']);
            for descriptor in std::mem::take(&mut descriptors).split(',') {
                let (name, range) = split_at_sign(descriptor.trim_matches([' ', '"']));
                if let Some(pin) = manifest.lock(name, version, line.at) {
                    pin.chosen_for = Some(range.trim_start_matches("npm:").to_owned());
                }
            }
        }
    }
    Ok(())
}

pub fn bun_lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for entry in &tree::json(source)?.get("packages").children {
        let (name, version) = split_at_sign(entry.children.first().map_or("", Node::text));
        manifest.lock(name, version, entry.at);
    }
    Ok(())
}
