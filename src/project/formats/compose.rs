//! The services of compose files, and those that run beside a CI job.

use std::sync::Arc;

use foldhash::HashMap;

use super::containers::{self, argument_key, expand};
use crate::diagnostic::Refusable;
use crate::path;
use crate::project::manifest::{Line, Manifest};
use crate::project::tree::{self, Node};
use crate::project::version::Version;
use crate::source::Source;

pub fn is_compose(name: &str) -> bool {
    ["compose", "docker-compose", "docker_compose"]
        .iter()
        .any(|start| name.starts_with(start))
        && path::has_extension(name, &["yml", "yaml"])
}

pub fn services(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::yaml(source, 0)?;
    for service in &root.get("services").children {
        let merged = service.get("<<");
        let mut holders = [service, merged].into_iter().chain(&merged.children);
        if let Some(field) = holders.find_map(|holder| holder.find("image")) {
            service_image(&service.key, field, manifest);
        }
        build_arguments(service.get("build").get("args"), manifest);
    }
    Ok(())
}

fn service_image(service: &str, field: &Node, manifest: &mut Manifest) {
    let reference = expand(field.text(), &HashMap::default());
    let image = containers::Image::parse(&reference);
    let key = format!("service:{}:{service}:{}", manifest.folder, image.name);
    // Compose lays `compose.override.yaml` over `compose.yaml` unasked, and over no other file.
    let variant = path::stem(&manifest.source.path).split_once('.');
    let is_base = variant.is_none();
    if variant.is_some_and(|(_, variant)| variant == "override") {
        manifest.pin(&key, image.version.clone(), field.at);
    }
    manifest.package(&image.name, image.version, field.at);
    if is_base {
        manifest.yield_to(key);
    }
    if let Some(declared) = manifest.declared.last_mut() {
        declared.yields_to_env_file = containers::variable_of_tag(field.text()).is_some();
    }
}

/// They are a map, or a list of `NAME=value`.
fn build_arguments(arguments: &Node, manifest: &mut Manifest) {
    for argument in &arguments.children {
        let in_map = (argument.key.as_str(), argument.text());
        let (name, value) = argument.text().split_once('=').unwrap_or(in_map);
        let value = expand(value, &HashMap::default());
        manifest.pin(&argument_key(name), Version::plain(&value), argument.at);
    }
}

/// The images under any `services:` of a pipeline or a template. Those often try several versions, so none is taken.
pub fn named_services(lines: &[Line<'_>], manifest: &mut Manifest) {
    let mut indent_of_block = None;
    for line in lines {
        let entry = line.text.trim_start();
        let item = entry.strip_prefix("- ");
        // A list's items may stand level with its key.
        let indent = line.text.len() - entry.len();
        let depth = indent + usize::from(item.is_some());
        indent_of_block = indent_of_block.filter(|&block| depth > block);
        if indent_of_block.is_none() {
            indent_of_block = (entry == "services:").then_some(depth);
            continue;
        }
        let reference = match item {
            Some(item) => Some(item.trim_start_matches("name: ")),
            None => entry.strip_prefix("image: "),
        };
        if let Some(reference) = reference {
            let image = containers::Image::parse(reference.trim_matches([' ', '"', '\'']));
            manifest.package(&image.name, None, line.at);
        }
    }
}
