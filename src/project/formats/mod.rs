//! Which file is read how. Each ecosystem has a file of readers.

mod apple;
mod cargo;
mod compose;
mod containers;
mod dart;
mod deployment;
mod dotnet;
mod elixir;
mod go;
mod gradle;
mod maven;
mod npm;
mod php;
mod python;
mod requirements;
mod ruby;
mod tools;

use std::sync::Arc;

use super::dependency::Ecosystem::{
    self, Apple, Cargo, Composer, Gem, Go, Hex, Image, Maven, Npm, Nuget, Pub, Pypi, Tool,
};
use super::manifest::{Manifest, ProjectFile};
use super::tree::malformed;
use crate::diagnostic::Refusable;
use crate::message::message;
use crate::path;
use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// It names dependencies.
    Manifest,
    /// It gives the versions of what manifests name.
    Versions,
    /// Only its text shows whether it says anything. Most such files do not, so no fault in one is reported.
    Possible,
}

type Reader = fn(&Arc<Source>, &mut Manifest) -> Refusable<()>;

struct Format {
    role: Role,
    ecosystem: Ecosystem,
    reader: Reader,
}

fn manifest(ecosystem: Ecosystem, reader: Reader) -> Option<Format> {
    let role = Role::Manifest;
    Some(Format {
        role,
        ecosystem,
        reader,
    })
}

fn versions(ecosystem: Ecosystem, reader: Reader) -> Option<Format> {
    let role = Role::Versions;
    Some(Format {
        role,
        ecosystem,
        reader,
    })
}

fn format(file: &str) -> Option<Format> {
    match path::name(file) {
        "package.json" => manifest(Npm, npm::package),
        "package-lock.json" | "npm-shrinkwrap.json" => versions(Npm, npm::npm_lock),
        "pnpm-lock.yaml" => versions(Npm, npm::pnpm_lock),
        "pnpm-workspace.yaml" => versions(Npm, npm::pnpm_workspace),
        "yarn.lock" => versions(Npm, npm::yarn_lock),
        ".yarnrc.yml" => versions(Npm, npm::yarn_settings),
        "deno.json" | "deno.jsonc" => manifest(Npm, npm::deno),
        "bun.lock" | "bun.lockb" => versions(Npm, npm::bun_lock),
        "pyproject.toml" => manifest(Pypi, python::pyproject),
        "environment.yml" | "environment.yaml" => manifest(Pypi, python::conda),
        "pixi.toml" => manifest(Pypi, python::pixi),
        "Pipfile" => manifest(Pypi, python::pipfile),
        "setup.py" | "setup.cfg" => manifest(Pypi, python::setup),
        "uv.lock" | "poetry.lock" | "pdm.lock" | "pylock.toml" => versions(Pypi, python::lock),
        "Pipfile.lock" => versions(Pypi, python::pipfile_lock),
        "Cargo.toml" => manifest(Cargo, cargo::manifest),
        "Cargo.lock" => versions(Cargo, cargo::lock),
        "rust-toolchain" | "rust-toolchain.toml" => versions(Tool, cargo::toolchain),
        "go.mod" => manifest(Go, go::module),
        "Gemfile" | "gems.rb" => manifest(Gem, ruby::gemfile),
        "Gemfile.lock" | "gems.locked" => versions(Gem, ruby::lock),
        "composer.json" => manifest(Composer, php::manifest),
        "composer.lock" => versions(Composer, php::lock),
        "pubspec.yaml" => manifest(Pub, dart::pubspec),
        "pubspec.lock" => versions(Pub, dart::lock),
        "mix.exs" => manifest(Hex, elixir::mix),
        "mix.lock" => versions(Hex, elixir::lock),
        "Podfile" => manifest(Apple, apple::podfile),
        "Package.swift" => manifest(Apple, apple::package),
        "pom.xml" => manifest(Maven, maven::pom),
        "build.gradle" | "build.gradle.kts" => manifest(Maven, gradle::script),
        "gradle.properties" => versions(Maven, gradle::properties),
        "gradle-wrapper.properties" => versions(Tool, gradle::wrapper),
        "gradle.lockfile" => versions(Maven, gradle::lock),
        "Directory.Build.props" | "Directory.Packages.props" | "packages.config" => {
            manifest(Nuget, dotnet::project)
        }
        "packages.lock.json" => versions(Nuget, dotnet::lock),
        "global.json" => versions(Tool, dotnet::sdk),
        "Chart.yaml" => manifest(Image, deployment::chart),
        ".tool-versions" | ".sdkmanrc" => manifest(Tool, tools::list),
        "mise.toml" | ".mise.toml" | "mise.local.toml" => manifest(Tool, tools::mise),
        name if tools::tool_of(name).is_some() => versions(Tool, tools::single),
        name if name.ends_with(".versions.toml") => manifest(Maven, gradle::catalogue),
        name if name.ends_with(".gemspec") => manifest(Gem, ruby::gemfile),
        name if name.ends_with(".tf") => versions(Tool, tools::terraform),
        name if name.ends_with(".prisma") => manifest(Tool, tools::prisma),
        name if path::has_extension(name, &["csproj", "fsproj", "vbproj"]) => {
            manifest(Nuget, dotnet::project)
        }
        name if compose::is_compose(name) => manifest(Image, compose::services),
        name if containers::is_dockerfile(name) => manifest(Image, containers::dockerfile),
        _ if requirements::is_requirements(file) => manifest(Pypi, requirements::list),
        name if path::has_extension(name, &["yaml", "yml"]) => Some(Format {
            role: Role::Possible,
            ecosystem: Image,
            reader: deployment::any_yaml,
        }),
        _ => None,
    }
}

/// What a file is read for, if it is read at all.
pub fn role(file: &str) -> Option<Role> {
    format(file).map(|format| format.role)
}

/// The package manager that a file belongs to.
pub fn manager(file: &str) -> Option<(Ecosystem, &'static str)> {
    Some(match path::name(file) {
        "package-lock.json" | "npm-shrinkwrap.json" => (Npm, "npm"),
        "pnpm-lock.yaml" | "pnpm-workspace.yaml" => (Npm, "pnpm"),
        "yarn.lock" => (Npm, "yarn"),
        "bun.lock" | "bun.lockb" => (Npm, "bun"),
        "uv.lock" => (Pypi, "uv"),
        "poetry.lock" => (Pypi, "poetry"),
        "pdm.lock" => (Pypi, "pdm"),
        "Pipfile" => (Pypi, "pipenv"),
        "pom.xml" => (Maven, "mvn"),
        "build.gradle" | "build.gradle.kts" => (Maven, "gradle"),
        _ => return None,
    })
}

pub fn read(read: &ProjectFile) -> Refusable<Manifest> {
    let format = format(&read.file.path).expect("only files that have a role are read");
    let source = read.file.text()?;
    // Formats that go by lines would read both sides of a merge conflict without a word.
    if let Some(at) = conflict_mark(&source.text) {
        return Err(malformed(source, at, message!("merge-conflict")));
    }
    let mut manifest = Manifest {
        source: Arc::clone(source),
        folder: read.folder.clone(),
        ecosystem: format.ecosystem,
        declared: Vec::new(),
        pins: Vec::new(),
        accessors: Vec::new(),
        manager: None,
        unread: None,
    };
    (format.reader)(source, &mut manifest)?;
    Ok(manifest)
}

fn conflict_mark(text: &str) -> Option<usize> {
    let mut marks = text.match_indices("<<<<<<< ").map(|(at, _)| at);
    marks.find(|&at| at == 0 || text[..at].ends_with('\n'))
}
