//! One thing that must or may be true of a reader's project or machine.

use serde::Serialize;

use super::technologies::Technology;
use super::versions::Versions;
use crate::content::{ArticleId, FileId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A technology that the project uses.
    Stack,
    /// A program on the `PATH`.
    Program,
    /// An environment variable.
    Env,
    /// A file or folder, from the project's top or from `~/`.
    File,
    Os,
    Agent,
}

/// The file that an assumption was read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Skill(FileId),
    Article(ArticleId),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Assumption {
    pub kind: Kind,
    /// A technology's name, or a program, a variable or a path as it is typed.
    pub name: String,
    pub version: Option<Versions>,
    /// One part of the skill needs that version, and the rest may suit an older one.
    pub is_partial: bool,
    /// The skill is useless or fails without it. One of several alternatives is not required.
    pub required: bool,
    /// It is required only by a guess, so its absence is no proof of a mismatch.
    pub is_doubtful: bool,
    /// A package or a package manager that serves the skill itself. The machine needs it, and the project does not.
    pub for_scripts: bool,
    pub origin: Origin,
    /// Where its version comes from, or else where it is most plainly stated.
    pub line: usize,
}

impl Assumption {
    /// The technology that it names, or that its program belongs to.
    pub fn technology(&self) -> Option<&'static Technology> {
        match self.kind {
            Kind::Stack | Kind::Os | Kind::Agent => Technology::named(&self.name),
            Kind::Program => Technology::of_program(&self.name),
            Kind::Env | Kind::File => None,
        }
    }

    /// Its name for a reader: "Next.js" for `next.js`. A program keeps the name that is typed to run it.
    pub fn title(&self) -> &str {
        match self.technology() {
            Some(technology) if self.kind != Kind::Program => &technology.title,
            _ => &self.name,
        }
    }

    /// As in "Next.js 15+".
    pub fn title_with_version(&self) -> String {
        match &self.version {
            Some(version) => format!("{} {}", self.title(), version.short()),
            None => self.title().to_owned(),
        }
    }
}
