//! Dart and Flutter.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::project::manifest::Manifest;
use crate::project::tree;
use crate::project::version::Version;
use crate::source::Source;

pub fn pubspec(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::yaml(source, 0)?;
    let environment = root.get("environment");
    let sdk = environment.get("sdk");
    manifest.tool("dart", Version::plain(sdk.text()), sdk.at);
    if let Some(flutter) = environment.find("flutter") {
        manifest.tool("flutter", Version::plain(flutter.text()), flutter.at);
    }
    for section in ["dependencies", "dev_dependencies"] {
        for entry in &root.get(section).children {
            manifest.package(&entry.key, Version::plain(entry.version()), entry.at);
        }
    }
    Ok(())
}

pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for entry in &tree::yaml(source, 0)?.get("packages").children {
        manifest.lock(&entry.key, entry.version(), entry.get("version").at);
    }
    Ok(())
}
