//! One place where a skill names something that it may assume, and all that the place tells.

use std::ops::Range;

use serde::Deserialize;

use super::assumption::{Kind, Origin};
use super::technologies::{Category, Technology};

/// How something is named.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// By its name, in a sentence.
    Name,
    /// By its name, with "CLI" or "MCP" after it.
    Titled,
    /// As the program of a command in a fence.
    Command,
    /// As the program of a command in a sentence.
    InlineCommand,
    /// As the program that installs something for the whole machine, or only asks a registry.
    Installer,
    /// As the package manager that adds a named package, in a fence.
    Adder,
    /// As a package that a command installs.
    Install,
    Import,
    /// As the language of a fence.
    Fence,
    /// By a file that marks it, such as `next.config.js`.
    Marker,
    /// By a variable, a key or a piece of code that nothing else has.
    Extension,
    /// By a tool of its MCP server.
    Server,
    /// As the interpreter of a bundled script.
    Interpreter,
    /// By a program of its own, as PostgreSQL is by `psql`.
    Tool,
    /// A variable that the reader is shown how to export.
    Export,
    /// Shell code checks for it, and stops without it.
    Guarded,
    /// A variable whose value is read.
    Read,
    /// A variable that is read with a value to fall back on.
    ReadOrDefault,
    /// A variable that is given a value.
    Assignment,
    /// A path that a command is given.
    Argument,
    /// A path that a command starts with, or runs.
    Script,
    /// As a whole piece of inline code.
    Code,
    /// By a function or keyword that one of its versions brought, or by a tool that only one agent has.
    Api,
    /// By a word that may be an ordinary one.
    Word,
    /// By something else that implies it.
    Implied,
}

/// The part of a skill in which something is named.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Compatibility,
    /// The first sentence of the description.
    Summary,
    Description,
    Name,
    Title,
    /// Before the second heading.
    Opening,
    Prose,
    Fence,
    Heading,
    Table,
    /// Any other key of the front matter.
    Metadata,
    Script,
    Reference,
}

impl Zone {
    /// Whether it says what the skill as a whole is for.
    pub fn is_headline(self) -> bool {
        self <= Self::Title
    }

    pub fn is_bundled(self) -> bool {
        matches!(self, Self::Script | Self::Reference)
    }
}

/// What the words and labels around a mention say of it. Each language lists phrases for those up to `Prerequisite`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// "requires", "must be installed"
    Need,
    /// "requires" right before it, or "must be installed" right after
    Demanded,
    /// "Make sure that it is installed", "This project uses it", "If it is missing, stop"
    Insisted,
    /// "without" right before it
    Spared,
    /// "first", "before you start"
    First,
    /// "optional", "if available"
    Optional,
    /// "such as"
    Instance,
    /// "alternatively", "Option 2"
    Alternative,
    /// "this project", "we use"
    Own,
    /// "with", "using", before it
    Means,
    /// "install", "set up"
    Setup,
    /// "read", before it
    Reads,
    /// "update", before it
    Edits,
    /// "create", before it
    Creates,
    /// "run", before it
    Runs,
    /// "environment variable"
    Variable,
    /// "migrate from", "legacy", "tested with": a version near it is not one that the skill needs.
    Former,
    /// "troubleshooting", "error"
    Trouble,
    /// Under "Prerequisites".
    Prerequisite,
    /// Under "Steps", or in a numbered list.
    Step,
    /// Under "When to use" or "See also".
    Aside,
    /// Under "Do not use for".
    NotFor,
    Example,
    /// In a heading that stands right over a fence.
    Sample,
    Order,
    /// Its sentence or its lead-in starts with "if", or it stands in a question.
    Condition,
    Negative,
    Bracketed,
    /// Among the first words of an item, a cell or a heading.
    Leading,
    /// In a run of names with "or" in it.
    Choice,
    /// In any other run of two names.
    Pair,
    /// In any other run of more names.
    Listed,
}

impl Cue {
    pub const ALL: [Self; 32] = [
        Self::Need,
        Self::Demanded,
        Self::Insisted,
        Self::Spared,
        Self::First,
        Self::Optional,
        Self::Instance,
        Self::Alternative,
        Self::Own,
        Self::Means,
        Self::Setup,
        Self::Reads,
        Self::Edits,
        Self::Creates,
        Self::Runs,
        Self::Variable,
        Self::Former,
        Self::Trouble,
        Self::Prerequisite,
        Self::Step,
        Self::Aside,
        Self::NotFor,
        Self::Example,
        Self::Sample,
        Self::Order,
        Self::Condition,
        Self::Negative,
        Self::Bracketed,
        Self::Leading,
        Self::Choice,
        Self::Pair,
        Self::Listed,
    ];
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cues(u32);

impl Cues {
    pub fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u32;
    }

    pub fn add_if(&mut self, cue: Cue, holds: bool) {
        self.0 |= u32::from(holds) << cue as u32;
    }

    pub fn add_all(&mut self, others: Self) {
        self.0 |= others.0;
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn iter(self) -> impl Iterator<Item = Cue> {
        Cue::ALL.into_iter().filter(move |&cue| self.has(cue))
    }

    pub fn remove(&mut self, cue: Cue) {
        self.0 &= !(1 << cue as u32);
    }

    /// Whether they say that the skill can do without the thing, or is against it.
    pub fn hedge(self) -> bool {
        self.has_any(&[
            Cue::Optional,
            Cue::Spared,
            Cue::Instance,
            Cue::Alternative,
            Cue::NotFor,
            Cue::Example,
            Cue::Condition,
            Cue::Negative,
            Cue::Choice,
        ])
    }
}

/// A version as it is written.
#[derive(Debug, Clone, PartialEq)]
pub enum Stated {
    /// "15"
    Bare(String),
    /// "15+"
    AtLeast(String),
    /// "12 to 16", or any other range, in npm's syntax.
    Range(String),
}

/// What a scanner sees in a text.
#[derive(Debug, Clone)]
pub struct Sighting {
    pub kind: Kind,
    pub name: String,
    pub technology: Option<&'static Technology>,
    pub form: Form,
    /// With its version.
    pub range: Range<usize>,
    pub version: Option<Stated>,
}

impl Sighting {
    pub fn new(kind: Kind, name: &str, form: Form, range: Range<usize>) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            technology: None,
            form,
            range,
            version: None,
        }
    }

    pub fn of(technology: &'static Technology, form: Form, range: Range<usize>) -> Self {
        let kind = match technology.category {
            Category::Program => Kind::Program,
            Category::Os => Kind::Os,
            Category::Agent => Kind::Agent,
            _ => Kind::Stack,
        };
        Self {
            technology: Some(technology),
            ..Self::new(kind, &technology.name, form, range)
        }
    }
}

/// A sighting in its setting.
#[derive(Debug, Clone)]
pub struct Mention {
    pub sighting: Sighting,
    pub zone: Zone,
    pub cues: Cues,
    pub origin: Origin,
    pub line: usize,
}

impl Mention {
    pub fn form(&self) -> Form {
        self.sighting.form
    }

    pub fn is_command(&self) -> bool {
        matches!(
            self.form(),
            Form::Command | Form::InlineCommand | Form::Adder
        )
    }

    /// Whether the author says, without a hedge, that it is needed.
    pub fn states_need(&self) -> bool {
        !self.cues.hedge()
            && self
                .cues
                .has_any(&[Cue::Need, Cue::Demanded, Cue::Insisted, Cue::Prerequisite])
    }

    /// In "The tests use `.spec.json` files", a name is not that of a file which must be there.
    fn is_insisted_on(&self) -> bool {
        let is_used_file = self.sighting.kind == Kind::File && self.cues.has(Cue::Means);
        // As in "Always use `HTTP_CODE`".
        let is_constant = self.sighting.kind == Kind::Env
            && self.form() == Form::Code
            && self.cues.has(Cue::Order)
            && !self.cues.has(Cue::Variable);
        self.cues.has(Cue::Insisted) && !is_used_file && !is_constant
    }

    /// Whether it heads an entry of the prerequisites, is what the skill opens by requiring, or is insisted on.
    pub fn is_declared(&self) -> bool {
        let is_variable_to_set = self.form() == Form::Assignment && self.cues.has(Cue::Variable);
        let is_entry =
            self.cues.has(Cue::Prerequisite) && (self.cues.has(Cue::Leading) || is_variable_to_set);
        // As under "Required", or with "yes" in that column.
        let is_marked_variable = self.sighting.kind == Kind::Env
            && self.cues.has(Cue::Need)
            && self.cues.has(Cue::Variable)
            && match self.zone {
                Zone::Table => self.cues.has(Cue::Leading),
                Zone::Fence => self.form() == Form::Export,
                _ => false,
            };
        let is_entry = is_entry || is_marked_variable;
        let is_demand = self.cues.has(Cue::Demanded)
            && (self.zone <= Zone::Opening || self.cues.has(Cue::Prerequisite));
        // `app.config.ts` is what is declared, and not TypeScript.
        (is_entry || is_demand || self.is_insisted_on())
            && !self.cues.hedge()
            && self.form() != Form::Marker
    }
}

/// Where a slice of a text stands in it.
pub fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr() as usize - text.as_ptr() as usize;
    start..start + slice.len()
}
