//! YAML that no name marks, and Helm's files. Templates are no valid YAML, so these go by lines.

use std::sync::Arc;

use super::compose;
use super::containers::Image;
use crate::diagnostic::Refusable;
use crate::project::dependency::Ecosystem;
use crate::project::manifest::{Line, Manifest, lines};
use crate::project::tree;
use crate::source::Source;

/// The groups of Kubernetes' own resources, but for those that end in `k8s.io`. The core group has no name.
const OWN_GROUPS: [&str; 5] = ["", "apps", "autoscaling", "batch", "policy"];

/// The value of a line that has this key, also as the first key of a list's item.
fn value<'a>(line: &Line<'a>, key: &str) -> Option<&'a str> {
    let entry = line.text.trim_start_matches([' ', '-']);
    let value = entry.strip_prefix(key)?.strip_prefix(':')?;
    let value = value.trim().trim_matches(['"', '\'']);
    (!value.is_empty() && !value.contains("{{")).then_some(value)
}

/// Kubernetes resources with their images, an Ansible playbook, or services. Any other YAML gives nothing.
pub fn any_yaml(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let lines: Vec<_> = lines(source, "#").collect();
    for document in lines.split(|line| line.text.starts_with("---")) {
        resource(document, manifest);
    }
    let first = lines.iter().find(|line| line.text != "---");
    let is_list = first.is_some_and(|line| line.text.starts_with("- "));
    if let Some(line) = lines.iter().find(|line| is_list && is_of_playbook(line)) {
        manifest.tool("ansible", None, line.at);
    }
    let is_compose =
        lines.iter().any(|line| line.text == "services:") && !is_pipeline(&source.path, &lines);
    if !is_compose || compose::services(source, manifest).is_err() {
        compose::named_services(&lines, manifest);
    }
    Ok(())
}

fn is_pipeline(path: &str, lines: &[Line<'_>]) -> bool {
    const KEYS: [&str; 4] = ["jobs:", "pipelines:", "stages:", "steps:"];
    path.ends_with(".gitlab-ci.yml") || lines.iter().any(|line| KEYS.contains(&line.text))
}

fn resource(document: &[Line<'_>], manifest: &mut Manifest) {
    let at_margin = |key| document.iter().find(|line| line.text.starts_with(key));
    let (Some(header), Some(_)) = (at_margin("apiVersion:"), at_margin("kind:")) else {
        return;
    };
    let Some(api_version) = value(header, "apiVersion") else {
        return;
    };
    // Other tools borrow this form, so any other group counts only where the data has it.
    let group = api_version.rsplit_once('/').map_or("", |(group, _)| group);
    if OWN_GROUPS.contains(&group) {
        manifest.tool("kubernetes", None, header.at);
    } else {
        manifest.add(Ecosystem::ApiGroup, group, None, header.at);
    }
    for line in document {
        if let Some(reference) = value(line, "image") {
            let image = Image::parse(reference);
            manifest.package(&image.name, image.version, line.at);
        }
    }
}

/// A play names its hosts, and a task may name one of Ansible's own modules.
fn is_of_playbook(line: &Line<'_>) -> bool {
    let entry = line.text.trim_start_matches([' ', '-']);
    let is_of_play = line.text.len() - entry.len() == "- ".len();
    (is_of_play && entry.starts_with("hosts: ")) || entry.starts_with("ansible.builtin.")
}

/// The charts that a chart installs with it. Their versions are not those of what they install.
pub fn chart(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::yaml(source, 0)?;
    for dependency in &root.get("dependencies").children {
        if let Some(name) = dependency.find("name") {
            manifest.package(name.text(), None, name.at);
        }
    }
    Ok(())
}
