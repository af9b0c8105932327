//! CocoaPods and Swift's package manager. Their files are code, so only the usual form of a dependency is read.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Manifest, lines, quoted};
use crate::source::Source;

pub fn podfile(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "#") {
        let pod = line.text.trim_start().strip_prefix("pod ");
        if let Some(name) = pod.and_then(|rest| quoted(rest).next()) {
            manifest.package(name, None, line.at);
        }
    }
    Ok(())
}

/// A package goes by the last part of its address.
pub fn package(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    for line in lines(source, "//") {
        if line.text.contains(".iOS(") {
            manifest.tool("ios", None, line.at);
        }
        if let Some((_, rest)) = line.text.split_once("url:")
            && let Some(address) = quoted(rest).next()
        {
            manifest.package(path::name(address).trim_end_matches(".git"), None, line.at);
        }
    }
    Ok(())
}
