//! Maven.

use std::sync::Arc;

use foldhash::HashMap;
use roxmltree::Node;

use super::tools::java_version;
use crate::diagnostic::Refusable;
use crate::project::manifest::Manifest;
use crate::project::tree::{self, child_text};
use crate::project::version::Version;
use crate::source::Source;

const JAVA_PROPERTIES: [&str; 3] = [
    "java.version",
    "maven.compiler.release",
    "maven.compiler.source",
];

/// Whether a profile is active depends on how Maven is run, so its version of Java may not be the project's.
fn is_in_profile(element: Node<'_, '_>) -> bool {
    /// As a plugin's setting is.
    const DEEPEST: usize = 7;
    let mut above = element.ancestors().take(DEEPEST);
    above.any(|above| above.tag_name().name() == "profile")
}

fn is_in(element: Node<'_, '_>, name: &str) -> bool {
    element
        .ancestors()
        .skip(1)
        .take(3)
        .any(|above| above.tag_name().name() == name)
}

pub fn pom(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let document = tree::xml(source)?;
    manifest.tool("java", None, 0);
    let mut properties = HashMap::default();
    for property in document
        .descendants()
        .filter(|node| node.is_element() && is_in(*node, "properties"))
        .filter(|node| !is_in_profile(*node))
    {
        let name = property.tag_name().name();
        let value = property.text().unwrap_or_default().trim();
        let at = property.range().start;
        if JAVA_PROPERTIES.contains(&name) {
            manifest.tool("java", java_version(value), at);
        }
        // The modules below this one refer to it too.
        manifest.pin(&format!("${{{name}}}"), Version::plain(value), at);
        properties.entry(format!("${{{name}}}")).or_insert(value);
    }
    for element in document.descendants() {
        match element.tag_name().name() {
            "parent" | "dependency" | "plugin" => artifact(element, &properties, manifest),
            "release" if is_in(element, "configuration") && !is_in_profile(element) => {
                let typed = element.text().unwrap_or_default().trim();
                manifest.tool("java", java_version(typed), element.range().start);
            }
            _ => {}
        }
    }
    Ok(())
}

fn artifact(element: Node<'_, '_>, properties: &HashMap<String, &str>, manifest: &mut Manifest) {
    let (Some(group), Some(artifact)) = (
        child_text(element, "groupId"),
        child_text(element, "artifactId"),
    ) else {
        return;
    };
    let name = format!("{group}:{artifact}");
    let typed = child_text(element, "version").unwrap_or_default();
    let at = element.range().start;
    // A managed version is not yet a dependency, unless it brings in a whole framework's list.
    if is_in(element, "dependencyManagement") && child_text(element, "scope") != Some("import") {
        manifest.pin(
            &name,
            Version::plain(properties.get(typed).unwrap_or(&typed)),
            at,
        );
        return;
    }
    manifest.package(&name, Version::plain(typed), at);
    if typed.starts_with("${") {
        manifest.refer(typed.to_owned());
    }
}
