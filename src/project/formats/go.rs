//! Go modules.

use std::sync::Arc;

use crate::diagnostic::Refusable;
use crate::message::message;
use crate::project::manifest::{Manifest, lines};
use crate::project::tree::malformed;
use crate::project::version::Version;
use crate::source::Source;

pub fn module(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let mut has_name = false;
    let mut block = None;
    manifest.tool("go", None, 0);
    for line in lines(source, "//") {
        let words = line
            .text
            .split_whitespace()
            .map(|word| word.trim_matches('"'));
        match block.into_iter().chain(words).collect::<Vec<_>>()[..] {
            [_, ")"] => block = None,
            [directive, "("] => block = Some(directive),
            ["require("] => block = Some("require"),
            ["module", _] => has_name = true,
            // It decides which features of the language compile, whatever the toolchain.
            ["go", version] => manifest.tool("go", Version::plain(version), line.at),
            ["require", name, version] if !is_indirect(source, line.at) => {
                manifest.package(without_major(name), Version::locked(version), line.at);
            }
            ["replace", name, .., "=>", other, version] if name == other => {
                manifest.lock(without_major(name), version, line.at);
            }
            _ => {}
        }
    }
    match has_name && block.is_none() {
        true => Ok(()),
        false => Err(malformed(source, 0, message!("not-a-go-module"))),
    }
}

fn is_indirect(source: &Arc<Source>, at: usize) -> bool {
    source
        .line_span(source.line(at))
        .text()
        .contains("// indirect")
}

/// `example.org/x/v5` is version 5 of `example.org/x`.
fn without_major(name: &str) -> &str {
    match name.rsplit_once("/v") {
        Some((module, major)) if major.parse::<u32>().is_ok() => module,
        _ => name,
    }
}
