//! Bundler. A Gemfile is code, so only its plain calls are read.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::project::manifest::{Manifest, lines, quoted};
use crate::project::version::Version;
use crate::source::Source;

/// Reads a gem's specification too.
pub fn gemfile(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("ruby", None, 0);
    for line in lines(source, "#") {
        let call = line
            .text
            .trim_start()
            .split([' ', '(', '"', '\''])
            .next()
            .unwrap_or_default();
        // Options such as `tag: "v2"` start at the first colon.
        let code = line.text.split(':').next().unwrap_or_default();
        // A generated specification writes `%q<rails>`.
        let code = match code.split_once("%q<") {
            Some((_, rest)) => format!("'{}", rest.replacen('>', "'", 1)),
            None => code.to_owned(),
        };
        let mut arguments = quoted(&code);
        if call == "ruby" {
            manifest.tool("ruby", range(arguments), line.at);
        } else if (call == "gem" || call.ends_with("_dependency"))
            && let Some(name) = arguments.next()
        {
            manifest.package(name, range(arguments), line.at);
        }
    }
    Ok(())
}

fn range<'a>(comparators: impl Iterator<Item = &'a str>) -> Option<Version> {
    Version::plain(&comparators.collect::<Vec<_>>().join(", "))
}

pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        // A gem's own dependencies are indented further, with ranges.
        let gem = line
            .text
            .strip_prefix("    ")
            .filter(|gem| !gem.starts_with(' '));
        if let Some((name, version)) = gem.and_then(|gem| gem.split_once(" (")) {
            let without_platform = version.split(['-', ')']).next().unwrap_or_default();
            manifest.lock(name, without_platform, line.at);
        }
    }
    Ok(())
}
