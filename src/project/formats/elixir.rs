//! Mix. Its file is code, so only the usual form of a dependency is read.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::project::manifest::{Manifest, lines, quoted};
use crate::project::version::Version;
use crate::source::Source;

pub fn mix(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("elixir", None, 0);
    for line in lines(source, "#") {
        if let Some(rest) = line.text.trim_start().strip_prefix("elixir:") {
            manifest.tool("elixir", range(rest), line.at);
        }
        // As in `{:phoenix, "~> 1.7"}`.
        for entry in line.text.split("{:").skip(1) {
            if let Some((name, rest)) = entry.split_once(',') {
                manifest.package(name, range(rest), line.at);
            }
        }
    }
    Ok(())
}

fn range(code: &str) -> Option<Version> {
    Version::plain(&quoted(code).next()?.replace(" or ", " || "))
}

/// Each line is like `"phoenix": {:hex, :phoenix, "1.8.1", …`.
pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        let mut strings = quoted(line.text);
        if let (Some(name), Some(version)) = (strings.next(), strings.next()) {
            manifest.lock(name, version, line.at);
        }
    }
    Ok(())
}
