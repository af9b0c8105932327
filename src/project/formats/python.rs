//! The manifests and lock files of Python's package managers.

use std::sync::Arc;

use super::requirements::{include, requirement};
use crate::diagnostic::Refusable;
use crate::project::dependency::python_name;
use crate::project::manifest::{Manifest, lines, quoted};
use crate::project::tree::{self, Node};
use crate::project::version::Version;
use crate::source::Source;

/// Conda's names are mostly PyPI's, and its `=1.2` is any 1.2.x.
pub fn conda(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    // Many a deployment's settings have the same name.
    if !lines(source, "#").any(|line| line.text.starts_with("dependencies:")) {
        return Ok(());
    }
    let root = tree::yaml(source, 0)?;
    let list = root.get("dependencies");
    let mut at = list.at;
    for item in &list.children {
        let without_channel = item.text().rsplit("::").next().unwrap_or_default();
        let for_pip = item.get("pip").children.iter().map(Node::text);
        for typed in for_pip.chain([without_channel]) {
            // The items of a list have no places of their own.
            at += source.text[at..].find(typed).unwrap_or(0);
            match typed.strip_prefix("python").and_then(Version::plain) {
                Some(version) => manifest.tool("python", Some(version), at),
                None => requirement(typed, at, manifest),
            }
        }
    }
    Ok(())
}

pub fn pixi(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    pixi_tables(&tree::toml(source)?, manifest);
    Ok(())
}

fn pixi_tables(settings: &Node, manifest: &mut Manifest) {
    for holder in settings.get("feature").children.iter().chain([settings]) {
        table(holder.get("dependencies"), manifest);
        table(holder.get("pypi-dependencies"), manifest);
    }
}

/// A table of names and ranges, as Poetry and Pipenv write it.
fn table(table: &Node, manifest: &mut Manifest) {
    for entry in &table.children {
        let version = Version::plain(entry.version());
        match entry.key.as_str() {
            "python" => manifest.tool("python", version, entry.at),
            name => manifest.package(&python_name(name), version, entry.at),
        }
    }
}

pub fn pyproject(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::toml(source)?;
    let project = root.get("project");
    let python = project.get("requires-python");
    manifest.tool("python", Version::plain(python.text()), python.at);

    let tools = root.get("tool");
    let mut lists = vec![
        project.get("dependencies"),
        tools.get("uv").get("dev-dependencies"),
    ];
    lists.extend(&project.get("optional-dependencies").children);
    lists.extend(&root.get("dependency-groups").children);
    lists.extend(&tools.get("pdm").get("dev-dependencies").children);
    for environment in &tools.get("hatch").get("envs").children {
        lists.extend(["dependencies", "extra-dependencies"].map(|key| environment.get(key)));
    }
    for item in lists.iter().flat_map(|list| &list.children) {
        requirement(item.text(), item.at, manifest);
    }

    let dynamic = tools.get("setuptools").get("dynamic");
    if let Some(files) = dynamic.get("dependencies").find("file") {
        // It is one path, or a list of them.
        let all = files.children.iter().chain([files]);
        for file in all.filter(|file| !file.text().is_empty()) {
            include(file.text(), file.at, manifest);
        }
    }

    pixi_tables(tools.get("pixi"), manifest);
    let poetry = tools.get("poetry");
    table(poetry.get("dependencies"), manifest);
    table(poetry.get("dev-dependencies"), manifest);
    for group in &poetry.get("group").children {
        table(group.get("dependencies"), manifest);
    }
    Ok(())
}

pub fn pipfile(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::toml(source)?;
    let python = root.get("requires").get("python_version");
    manifest.tool("python", Version::plain(python.text()), python.at);
    table(root.get("packages"), manifest);
    table(root.get("dev-packages"), manifest);
    Ok(())
}

/// `NEEDED` in `install_requires=NEEDED`.
fn name_of_list(code: &str) -> Option<&str> {
    let (_, rest) = code.rsplit_once("install_requires")?;
    let value = rest.trim_start_matches([' ', '=']);
    let (name, _) = value.split_once([',', ')', '\n'])?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some(name)
}

/// The list after `install_requires`, which is quoted in `setup.py` and indented in `setup.cfg`.
pub fn setup(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    manifest.tool("python", None, 0);
    let is_code = source.path.ends_with(".py");
    let key = name_of_list(&source.text).filter(|_| is_code);
    let mut in_list = false;
    for line in lines(source, "#") {
        let opening = line.text.split_once(key.unwrap_or("install_requires"));
        let text = opening.map_or(line.text, |(_, rest)| rest.trim_start_matches([' ', '=']));
        in_list = opening.is_some() || (in_list && (is_code || line.text.starts_with([' ', '\t'])));
        if in_list && is_code {
            quoted(text).for_each(|typed| requirement(typed, line.at, manifest));
            let code: String = text.split(['"', '\'']).step_by(2).collect();
            in_list = !code.contains(']') && (opening.is_none() || code.contains('['));
        } else if in_list {
            requirement(text, line.at, manifest);
        }
    }
    Ok(())
}

pub fn lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::toml(source)?;
    let packages = &root
        .find("package")
        .unwrap_or(root.get("packages"))
        .children;
    // Several versions of a package are for several versions of Python, and none is surely the one in use.
    for versions in packages.chunk_by(|a, b| a.get("name").text() == b.get("name").text()) {
        if versions
            .iter()
            .all(|it| it.version() == versions[0].version())
        {
            let package = &versions[0];
            let name = python_name(package.get("name").text());
            manifest.lock(&name, package.version(), package.get("version").at);
        }
    }
    Ok(())
}

pub fn pipfile_lock(source: &Arc<Source>, manifest: &mut Manifest) -> Refusable<()> {
    let root = tree::json(source)?;
    for entry in root
        .get("default")
        .children
        .iter()
        .chain(&root.get("develop").children)
    {
        let version = entry.version().trim_start_matches('=');
        manifest.lock(&python_name(&entry.key), version, entry.get("version").at);
    }
    Ok(())
}
