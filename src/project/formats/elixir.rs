//! Mix. Its file is code, so only the usual form of a dependency is read.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::project::manifest::{Manifest, lines, quoted};
use crate::project::version::Version;
use crate::source::Source;

pub fn mix(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("elixir", None, 0);
    for line in lines(source, "#") {
        // As in `{:phoenix, "~> 1.7"}`.
        for entry in line.text.split("{:").skip(1) {
            if let Some((name, rest)) = entry.split_once(',') {
                let range = quoted(rest).next().unwrap_or_default();
                let version = Version::plain(&range.replace(" or ", " || "));
                manifest.package(name, version, line.at);
            }
        }
    }
    Ok(())
}
