//! MSBuild and NuGet, whose names are compared in lower case.

use std::sync::Arc;

use foldhash::HashMap;
use roxmltree::Node;

use crate::diagnostic::Refusable;
use crate::project::manifest::Manifest;
use crate::project::tree::{self, child_text};
use crate::project::version::Version;
use crate::source::Source;

const WEB_SDK: &str = "microsoft.net.sdk.web";
/// The key under which a `.props` file gives the target to the projects below it.
const SHARED_TARGET: &str = "$(TargetFramework)";

pub fn project(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let document = tree::xml(source)?;
    manifest.tool("dotnet", None, 0);
    let mut properties = HashMap::default();
    let mut targets = Vec::new();
    for element in document.descendants().filter(Node::is_element) {
        let at = element.range().start;
        let text = element.text().unwrap_or_default().trim();
        let holder = element
            .parent()
            .map_or("", |parent| parent.tag_name().name());
        match element.tag_name().name() {
            "TargetFramework" | "TargetFrameworks" => {
                let typed = properties.get(text).unwrap_or(&text);
                targets.extend(typed.split(';').map(|it| (target_version(it), at)));
            }
            "PackageReference"
            | "GlobalPackageReference"
            | "FrameworkReference"
            | "PackageVersion"
            | "package" => {
                package(element, &properties, manifest);
            }
            name if holder == "PropertyGroup" => {
                manifest.pin(&format!("$({name})"), Version::plain(text), at);
                properties.insert(format!("$({name})"), text);
            }
            _ => {}
        }
    }
    if source.path.ends_with(".props") {
        // A project below takes these only if it has none of its own.
        for (version, at) in targets {
            manifest.pin(SHARED_TARGET, version, at);
        }
    } else {
        let sdk = document.root_element().attribute("Sdk").unwrap_or_default();
        declare_targets(&targets, sdk, manifest);
    }
    Ok(())
}

/// `netstandard2.0` and `net48` are no versions of .NET itself.
fn target_version(target: &str) -> Option<Version> {
    let number = target.trim().trim_start_matches("netcoreapp");
    Version::plain(number.trim_start_matches("net")).filter(|_| target.contains('.'))
}

/// ASP.NET Core comes with its SDK, in the version of the target.
fn declare_targets(targets: &[(Option<Version>, usize)], sdk: &str, manifest: &mut Manifest) {
    let is_web = sdk.eq_ignore_ascii_case(WEB_SDK);
    for (version, at) in targets {
        manifest.tool("dotnet", version.clone(), *at);
        if is_web {
            manifest.package(WEB_SDK, version.clone(), *at);
        }
    }
    if targets.is_empty() {
        manifest.tool("dotnet", None, 0);
        manifest.refer(SHARED_TARGET.to_owned());
        if is_web {
            manifest.package(WEB_SDK, None, 0);
            manifest.refer(SHARED_TARGET.to_owned());
        }
    }
}

fn package(element: Node<'_, '_>, properties: &HashMap<String, &str>, manifest: &mut Manifest) {
    let Some(name) = element.attribute("Include").or(element.attribute("id")) else {
        return;
    };
    let name = name.to_lowercase();
    let mut attributes = ["VersionOverride", "Version", "version"].into_iter();
    let typed = attributes
        .find_map(|attribute| element.attribute(attribute))
        .or_else(|| child_text(element, "Version"))
        .unwrap_or_default();
    let version = Version::plain(properties.get(typed).unwrap_or(&typed));
    let at = element.range().start;
    if element.tag_name().name() == "PackageVersion" {
        manifest.pin(&name, version, at);
        return;
    }
    manifest.package(&name, version, at);
    if typed.starts_with("$(") {
        manifest.refer(typed.to_owned());
    }
}

pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::json(source)?;
    for entry in root
        .get("dependencies")
        .children
        .iter()
        .flat_map(|target| &target.children)
    {
        let resolved = entry.get("resolved");
        manifest.lock(&entry.key.to_lowercase(), resolved.text(), resolved.at);
    }
    Ok(())
}

pub fn sdk(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::json(source)?;
    let sdk = root.get("sdk");
    // Any program may keep a file of this name, so only its keys show .NET.
    if let Some(version) = sdk.find("version") {
        let takes_later = matches!(sdk.get("rollForward").text(), "major" | "latestMajor");
        let sign = if takes_later { ">=" } else { "" };
        let range = Version::plain(&format!("{sign}{}", version.text()));
        manifest.tool("dotnet", range, version.at);
    }
    Ok(())
}
