//! What a reader's project is built on, as its manifests, lock files and version files say. Nothing here does I/O.

mod above;
mod dependency;
mod formats;
mod machine;
mod manifest;
mod resolve;
mod tree;
mod version;

use rayon::prelude::*;

pub use dependency::{Dependency, Ecosystem, Location, Manager, python_name};
pub use formats::{Role, role};
pub use machine::Machine;
pub use manifest::ProjectFile;
pub use version::{Agreement, Version};

use crate::diagnostic::Diagnostic;
use manifest::Manifest;

/// A file or folder that could not be read.
pub struct Unreadable {
    pub fault: Diagnostic,
    /// It may name dependencies that no other file does. A lock file only makes versions exact.
    pub hides_dependencies: bool,
}

#[derive(Default)]
pub struct Project {
    /// The name of its folder.
    pub name: String,
    /// Those that it asks for itself, each with the firmest version that is known.
    pub dependencies: Vec<Dependency>,
    /// Those that only a file above it names, such as a workspace's. They may be another member's.
    pub only_above: Vec<Dependency>,
    pub managers: Vec<Manager>,
    /// It stands below the top of its repository.
    pub is_part: bool,
    /// All its files and folders.
    pub paths: Vec<String>,
    /// The files that were understood.
    pub manifests: Vec<String>,
    pub unreadable: Vec<Unreadable>,
}

impl Project {
    pub fn new(name: String, paths: Vec<String>, files: &[ProjectFile]) -> Self {
        let mut project = Self {
            name,
            paths,
            ..Self::default()
        };
        let results: Vec<_> = files.par_iter().map(formats::read).collect();
        let mut manifests: Vec<Manifest> = Vec::new();
        for (read, result) in files.iter().zip(results) {
            let role = role(&read.file.path);
            let says_nothing = result.as_ref().map_or(true, |it| it.declared.is_empty());
            match result {
                _ if role == Some(Role::Possible) && says_nothing => {}
                Ok(mut manifest) => {
                    let unread = manifest.unread.take().map(|fault| Unreadable {
                        fault,
                        hides_dependencies: true,
                    });
                    project.unreadable.extend(unread);
                    project.manifests.push(read.file.path.clone());
                    manifests.push(manifest);
                }
                // Bun's older lock file is binary, and only says that Bun is used.
                Err(_) if read.file.path.ends_with("bun.lockb") => {}
                Err(fault) => project.unreadable.push(Unreadable {
                    fault: *fault,
                    hides_dependencies: role != Some(Role::Versions),
                }),
            }
        }
        let sorted = resolve::dependencies(&manifests, &project.paths);
        project.dependencies = sorted.own;
        project.only_above = sorted.only_above;
        project.managers = resolve::managers(&manifests, files, &project.dependencies);
        project
    }

    /// Whether what was not found can be said to be absent.
    pub fn is_fully_read(&self) -> bool {
        !self.unreadable.iter().any(|file| file.hides_dependencies)
    }
}
