//! What a project asks for, and where it says so.

use serde::Serialize;

use super::version::Version;

/// Where a name comes from. One name can mean different things in two of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ecosystem {
    Npm,
    Pypi,
    Cargo,
    Go,
    Gem,
    Composer,
    /// Named `group:artifact`.
    Maven,
    Nuget,
    Pub,
    Hex,
    /// Pods and Swift packages.
    Apple,
    /// Container images, named without their tag.
    Image,
    /// Runtimes and programs, as version files name them.
    Tool,
    /// The groups of Kubernetes resources, such as `networking.istio.io`.
    ApiGroup,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Location {
    /// Relative to the project.
    pub file: String,
    /// None where the file says something by being there.
    pub line: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Dependency {
    pub ecosystem: Ecosystem,
    pub name: String,
    pub version: Option<Version>,
    /// The line that gives the version, or else the name.
    pub location: Location,
}

/// The program that installs one ecosystem's packages in a project.
#[derive(Debug, Clone)]
pub struct Manager {
    pub ecosystem: Ecosystem,
    pub name: String,
    pub location: Location,
}

/// A Python package's name as the index compares it.
pub fn python_name(typed: &str) -> String {
    typed.to_lowercase().replace(['_', '.'], "-")
}
