//! Lists a project's files, and reads those that say what it is built on.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use ignore::WalkBuilder;

use super::listing::relative;
use super::places::Places;
use super::{content, foreign};
use crate::diagnostic::Diagnostic;
use crate::file::File;
use crate::message::message;
use crate::project::{self, Project, ProjectFile, Role, Unreadable};
use crate::{limits, path};

/// Where other people's code and what was built usually stand, even when no tool has marked the folder.
const FOREIGN: [&str; 5] = ["vendor", "third_party", "target", "dist", "obj"];
/// Small projects that show or test the real one, some of them broken on purpose.
const SAMPLES: [&str; 7] = [
    "example",
    "examples",
    "samples",
    "fixtures",
    "__fixtures__",
    "testdata",
    "test-fixtures",
];
/// The other hidden folders hold caches and agents' files.
const HIDDEN_PARTS: [&str; 4] = [".github", ".devcontainer", ".docker", ".config"];
/// In bytes. Larger YAML is mostly data: translations, recordings and schemas.
const LARGEST_POSSIBLE: u64 = 64 << 10;

/// Whether what a folder holds says something of the project. A skill's own requirements do not.
fn is_part_of_project(folder: &Path, project: &Path) -> bool {
    let inner = relative(folder, project).unwrap_or_default();
    let name = path::name(&inner);
    // `src/main/java/com/example` is a package.
    let is_sample = SAMPLES.contains(&name) && !inner.contains("src/main/");
    let is_hidden = name.starts_with('.') && !HIDDEN_PARTS.contains(&name);
    let is_skill = folder.join("SKILL.md").exists();
    !(FOREIGN.contains(&name)
        || is_sample
        || is_hidden
        || is_skill
        || foreign::folder(folder).is_some())
}

/// Where a file only may say something, a link or a large one is passed over without a word.
fn is_worth_reading(real: &Path, role: Role) -> bool {
    let is_small = |it: fs::Metadata| it.is_file() && it.len() <= LARGEST_POSSIBLE;
    role != Role::Possible || fs::symlink_metadata(real).is_ok_and(is_small)
}

struct Reader<'a> {
    places: &'a Places,
    paths: Vec<String>,
    files: Vec<ProjectFile>,
    closed: Vec<Unreadable>,
}

pub fn read(places: &Places) -> Result<Project> {
    let mut reader = Reader {
        places,
        paths: Vec::new(),
        files: Vec::new(),
        closed: Vec::new(),
    };
    let root = places.project.clone();
    // Only folders are walked, so a lock file that git ignores is still read.
    let folders = WalkBuilder::new(&root)
        .hidden(false)
        .ignore(false)
        .parents(places.top != places.project)
        .max_depth(Some(if places.is_home() {
            0
        } else {
            limits::FOLDER_DEPTH
        }))
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            entry.file_type().is_some_and(|kind| kind.is_dir())
                && is_part_of_project(entry.path(), &root)
        })
        .build();
    // A folder that cannot be opened is reported when it is listed.
    for folder in folders.flatten() {
        reader.list(folder.path());
        ensure!(
            reader.paths.len() <= limits::LIBRARY_ENTRIES,
            message!("project-too-large", limit = limits::LIBRARY_ENTRIES)
        );
    }
    for above in places.up_to_top().skip(1) {
        reader.list(above);
        // Gradle keeps the catalogue of all its modules there.
        let catalogues = above.join("gradle");
        if catalogues.is_dir() && !catalogues.starts_with(&places.project) {
            reader.list(&catalogues);
        }
    }
    let name = places
        .project
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let mut project = Project::new(name.into_owned(), reader.paths, &reader.files);
    project.unreadable.extend(reader.closed);
    project.is_part = places.project != places.top;
    Ok(project)
}

/// A file that is meant to be text. What is wrong with it comes out when its text is asked for.
pub(super) fn text_file(real: &Path, shown: &str, size: u64) -> File {
    File {
        path: shown.to_owned(),
        target: None,
        size,
        executable: false,
        content: content::read(shown, real, size, limits::TEXT_BYTES, true),
    }
}

impl Reader<'_> {
    fn list(&mut self, real: &Path) {
        let top = &self.places.top;
        let (Some(folder), Some(project)) =
            (relative(real, top), relative(&self.places.project, top))
        else {
            return;
        };
        let shown = path::relative(&project, &folder)
            .trim_end_matches('/')
            .to_owned();
        let mut names = match fs::read_dir(real) {
            Ok(entries) => Vec::from_iter(
                entries
                    .flatten()
                    .filter_map(|entry| entry.file_name().into_string().ok()),
            ),
            Err(error) => return self.note_closed(&shown, &error),
        };
        names.sort();
        let is_above = !real.starts_with(&self.places.project);
        for name in names {
            let file = path::join(&shown, &name);
            let real = real.join(&name);
            if project::role(&file).is_some_and(|role| is_worth_reading(&real, role)) {
                self.load(&real, &file, &folder);
            }
            if !is_above {
                self.paths.push(file);
            }
        }
    }

    fn note_closed(&mut self, shown: &str, error: &std::io::Error) {
        let cause = message!("file-unreadable", cause = error.kind().to_string());
        self.closed.push(Unreadable {
            fault: Diagnostic::in_file(shown, cause, message!("mend-manifest")),
            hides_dependencies: true,
        });
    }

    fn load(&mut self, real: &Path, shown: &str, folder: &str) {
        let metadata = match fs::metadata(real) {
            Ok(metadata) if metadata.is_file() => metadata,
            Ok(_) => return,
            Err(error) => return self.note_closed(shown, &error),
        };
        if !real
            .canonicalize()
            .is_ok_and(|target| target.starts_with(&self.places.top))
        {
            self.closed.push(Unreadable {
                fault: Diagnostic::in_file(
                    shown,
                    message!("link-leaves-project"),
                    message!("mend-manifest"),
                ),
                hides_dependencies: true,
            });
            return;
        }
        let file = text_file(real, shown, metadata.len());
        self.files.push(ProjectFile {
            file: Arc::new(file),
            folder: folder.to_owned(),
        });
    }
}
