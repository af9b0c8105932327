//! Cargo and rustup.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::project::manifest::Manifest;
use crate::project::tree::{self, Node};
use crate::project::version::{Notation, Version};
use crate::source::Source;

const SECTIONS: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

pub fn manifest(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::toml(source)?;
    let workspace = root.get("workspace");
    let package = workspace.find("package").unwrap_or(root.get("package"));
    let oldest = package.get("rust-version");
    manifest.tool(
        "rust",
        Version::plain(&format!(">={}", oldest.text())),
        oldest.at,
    );

    for holder in [&root].into_iter().chain(&root.get("target").children) {
        for entry in SECTIONS.iter().flat_map(|name| &holder.get(name).children) {
            let name = entry
                .find("package")
                .map_or(&*entry.key, |real| real.text());
            manifest.package(
                name,
                Version::parse(entry.version(), Notation::Cargo),
                entry.at,
            );
            databases(entry, manifest);
        }
    }
    for entry in &workspace.get("dependencies").children {
        databases(entry, manifest);
        // Its members know it only by its other name.
        if let Some(real) = entry.find("package") {
            let version = Version::parse(entry.version(), Notation::Cargo);
            manifest.package(real.text(), version, entry.at);
        }
        manifest.pin(
            &entry.key,
            Version::parse(entry.version(), Notation::Cargo),
            entry.at,
        );
    }
    Ok(())
}

/// A crate such as `sqlx` chooses its database by a feature, which Cargo writes `sqlx/postgres`.
fn databases(entry: &Node, manifest: &mut Manifest) {
    for feature in &entry.get("features").children {
        let last = feature.text().rsplit('-').next().unwrap_or_default();
        if ["postgres", "mysql", "sqlite"].contains(&last) {
            manifest.package(&format!("{}/{last}", entry.key), None, feature.at);
        }
    }
}

pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for package in &tree::toml(source)?.get("package").children {
        manifest.lock(
            package.get("name").text(),
            package.version(),
            package.get("version").at,
        );
    }
    Ok(())
}

pub fn toolchain(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    if source.text.contains("[toolchain]") {
        let root = tree::toml(source)?;
        let channel = root.get("toolchain").get("channel");
        manifest.tool("rust", Version::plain(channel.text()), channel.at);
    } else {
        manifest.tool("rust", Version::plain(&source.text), 0);
    }
    Ok(())
}
