//! What one file says, before it is put together with the others.

use std::sync::Arc;

use super::dependency::{Dependency, Ecosystem, Location, Manager};
use super::version::Version;
use crate::diagnostic::Diagnostic;
use crate::file::File;
use crate::source::Source;

/// A manifest, a lock file or a version file, as it was read.
pub struct ProjectFile {
    /// Its path is relative to the project, and may climb out of it.
    pub file: Arc<File>,
    /// Its folder, from the top of the repository.
    pub folder: String,
}

/// A dependency as its own file gives it.
pub struct Declared {
    pub dependency: Dependency,
    /// The name of the property or catalogue entry that holds its version.
    pub version_key: Option<String>,
    /// The name under which a version may be put in place of its own.
    pub override_key: Option<String>,
    /// Its version is a variable's default, which a `.env` file beside it may replace.
    pub yields_to_env_file: bool,
    /// What build scripts call this entry of a catalogue, such as `libs.room.runtime`.
    pub accessors: Vec<String>,
}

/// A version that is no dependency by itself: an entry of a lock file or a catalogue, or a property.
pub struct Pin {
    pub ecosystem: Ecosystem,
    pub name: String,
    pub version: Version,
    pub at: usize,
    /// The one member of a workspace that it is for, from the file's folder.
    pub member: Option<String>,
    /// The one range that it was chosen for.
    pub chosen_for: Option<String>,
}

pub struct Manifest {
    pub source: Arc<Source>,
    /// From the top of the repository.
    pub folder: String,
    /// That of its format.
    pub ecosystem: Ecosystem,
    pub declared: Vec<Declared>,
    pub pins: Vec<Pin>,
    /// The entries of a catalogue that it may use.
    pub accessors: Vec<String>,
    /// A manager that it names in so many words.
    pub manager: Option<Manager>,
    /// A line that takes dependencies from a file which is not read.
    pub unread: Option<Diagnostic>,
}

impl Manifest {
    pub fn location(&self, at: usize) -> Location {
        Location {
            file: self.source.path.clone(),
            line: Some(self.source.line(at)),
        }
    }

    pub fn add(&mut self, ecosystem: Ecosystem, name: &str, version: Option<Version>, at: usize) {
        let dependency = Dependency {
            ecosystem,
            name: name.to_owned(),
            version,
            location: self.location(at),
        };
        self.declared.push(Declared {
            dependency,
            version_key: None,
            override_key: None,
            yields_to_env_file: false,
            accessors: Vec::new(),
        });
    }

    /// Adds a package of the file's own ecosystem.
    pub fn package(&mut self, name: &str, version: Option<Version>, at: usize) {
        self.add(self.ecosystem, name, version, at);
    }

    /// Adds a runtime or a program.
    pub fn tool(&mut self, name: &str, version: Option<Version>, at: usize) {
        self.add(Ecosystem::Tool, name, version, at);
    }

    /// Says that the version of what was added last stands elsewhere, under a key.
    pub fn refer(&mut self, key: String) {
        if let Some(last) = self.declared.last_mut() {
            last.version_key = Some(key);
        }
    }

    /// Says that a version under this key, if there is one, replaces that of what was added last.
    pub fn yield_to(&mut self, key: String) {
        if let Some(last) = self.declared.last_mut() {
            last.override_key = Some(key);
        }
    }

    pub fn pin(&mut self, name: &str, version: Option<Version>, at: usize) -> Option<&mut Pin> {
        self.pins.push(Pin {
            ecosystem: self.ecosystem,
            name: name.to_owned(),
            version: version?,
            at,
            member: None,
            chosen_for: None,
        });
        self.pins.last_mut()
    }

    /// Adds an entry of a lock file.
    pub fn lock(&mut self, name: &str, version: &str, at: usize) -> Option<&mut Pin> {
        self.pin(name, Version::locked(version), at)
    }

    pub fn name_manager(&mut self, name: &str, at: usize) {
        self.manager = Some(Manager {
            ecosystem: self.ecosystem,
            name: name.to_owned(),
            location: self.location(at),
        });
    }
}

/// A line of a file whose format goes by lines.
pub struct Line<'a> {
    pub at: usize,
    /// With its indent, and without its comment.
    pub text: &'a str,
}

/// The lines that hold more than a comment. One starts with `mark`, at the line's start or after a space.
pub fn lines<'a>(source: &'a Source, mark: &'a str) -> impl Iterator<Item = Line<'a>> {
    let mut next = 0;
    source.text.split('\n').filter_map(move |whole| {
        let at = next;
        next += whole.len() + 1;
        let mut marks = whole.match_indices(mark).map(|(start, _)| start);
        let comment =
            marks.find(|&start| start == 0 || whole[..start].ends_with(char::is_whitespace));
        let text = whole[..comment.unwrap_or(whole.len())].trim_end();
        (!text.is_empty()).then_some(Line { at, text })
    })
}

/// The strings of a line of code, in either kind of quotes.
pub fn quoted(code: &str) -> impl Iterator<Item = &str> {
    code.split(['"', '\'']).skip(1).step_by(2)
}
