//! Dart and Flutter.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::project::manifest::Manifest;
use crate::project::tree;
use crate::project::version::Version;
use crate::source::Source;

pub fn pubspec(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::yaml(source, 0)?;
    let sdk = root.get("environment").get("sdk");
    manifest.tool("dart", Version::plain(sdk.text()), sdk.at);
    for section in ["dependencies", "dev_dependencies"] {
        for entry in &root.get(section).children {
            manifest.package(&entry.key, Version::plain(entry.version()), entry.at);
        }
    }
    Ok(())
}
