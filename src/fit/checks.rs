//! One assumption against what is there.

use serde::Serialize;

use super::stack::{Stack, Trace};
use crate::analysis::assumes::{Assumption, Category, Kind, Technology};
use crate::message::{Message, message};
use crate::path;
use crate::project::{Agreement, Ecosystem, Machine, Project, Version};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Another version, package manager, system or agent is there.
    Differs,
    Missing,
    /// It was not found, and a file that might name it could not be read.
    Unread,
    /// Nothing that may be looked at can settle it.
    Unchecked,
    Met,
}

pub struct Checked<'a> {
    pub assumption: &'a Assumption,
    pub status: Status,
    /// The places in the project that decided it.
    pub traces: Vec<Trace>,
    /// What the traces do not say by themselves.
    pub note: Option<Message>,
    /// It is one of several systems or agents, and another of them is here.
    pub is_spare: bool,
}

impl<'a> Checked<'a> {
    /// Whether the skill may well do without it. A version that the project has otherwise misleads in any case.
    pub fn is_doubtful(&self) -> bool {
        self.assumption.is_doubtful && !self.is_other_version()
    }

    /// Another system or package manager differs too, and has no version to show.
    pub fn is_other_version(&self) -> bool {
        self.status == Status::Differs && self.traces.iter().any(|it| it.version.is_some())
    }

    fn noted(assumption: &'a Assumption, status: Status, note: Message) -> Self {
        Self {
            assumption,
            status,
            traces: Vec::new(),
            note: Some(note),
            is_spare: false,
        }
    }

    fn traced(assumption: &'a Assumption, status: Status, traces: Vec<Trace>) -> Self {
        Self {
            assumption,
            status,
            traces,
            note: None,
            is_spare: false,
        }
    }
}

/// A monorepo may have hundreds.
const SHOWN_TRACES: usize = 3;

/// Programs of which a project uses one, since each keeps a lock file or a build file of its own.
const RIVALS: [(Ecosystem, &[&str]); 3] = [
    (Ecosystem::Npm, &["npm", "pnpm", "yarn", "bun"]),
    (Ecosystem::Pypi, &["uv", "poetry", "pdm", "pipenv"]),
    (Ecosystem::Maven, &["mvn", "gradle"]),
];
/// These also run a skill's own scripts, which touches no project.
const RUNNERS: [&str; 2] = ["uv", "bun"];

/// These build a project in their language. Interpreters also run a skill's own scripts.
const TOOLCHAINS: [&str; 7] = ["cargo", "dart", "dotnet", "flutter", "go", "mix", "swift"];

pub struct Checker<'a> {
    pub project: &'a Project,
    pub stack: &'a Stack,
    pub machine: &'a dyn Machine,
    /// All those of the skill.
    pub assumptions: &'a [Assumption],
    /// The agents that load it, if it is installed.
    pub loaded_by: &'a [&'static str],
}

impl Checker<'_> {
    pub fn check<'a>(&self, assumption: &'a Assumption) -> Checked<'a> {
        match assumption.kind {
            Kind::Stack => self.stack(assumption),
            Kind::Program => self
                .manager(assumption)
                .unwrap_or_else(|| self.program(assumption)),
            Kind::Env if self.machine.has_variable(&assumption.name) => {
                Checked::noted(assumption, Status::Met, message!("variable-set"))
            }
            Kind::Env => Checked::noted(assumption, Status::Missing, message!("variable-unset")),
            Kind::File => self.file(assumption),
            Kind::Os => self.one_of(assumption, &[self.machine.system()]),
            Kind::Agent if self.loaded_by.is_empty() => {
                self.one_of(assumption, self.machine.agents())
            }
            Kind::Agent => Checked {
                note: Some(message!(
                    "skill-loaded-by",
                    names = self.loaded_by.join(", ")
                )),
                ..self.one_of(assumption, self.loaded_by)
            },
        }
    }

    fn traces(&self, assumption: &Assumption) -> &[Trace] {
        match assumption.technology() {
            Some(technology) => self.stack.of_technology(technology),
            None => self.stack.of_package(&assumption.name),
        }
    }

    fn stack<'a>(&self, assumption: &'a Assumption) -> Checked<'a> {
        let traces = self.traces(assumption);
        if assumption.for_scripts {
            return Checked::noted(assumption, Status::Unchecked, message!("for-own-scripts"));
        }
        if !traces.is_empty() {
            return versions(assumption, traces);
        }
        if let Some((note, trace)) = self.doubt_of_absence(assumption.technology()) {
            Checked {
                traces: Vec::from_iter(trace.cloned()),
                ..Checked::noted(assumption, Status::Unchecked, note)
            }
        } else if self.project.is_fully_read() {
            Checked::noted(assumption, Status::Missing, message!("not-in-project"))
        } else {
            Checked::noted(assumption, Status::Unread, message!("not-in-what-was-read"))
        }
    }

    /// Why a technology that was not found may be there all the same.
    fn doubt_of_absence(
        &self,
        technology: Option<&Technology>,
    ) -> Option<(Message, Option<&Trace>)> {
        let Some(technology) = technology else {
            return Some((message!("leaves-no-trace"), None));
        };
        if let Some(trace) = self.stack.only_above(technology) {
            return Some((message!("only-above-project"), Some(trace)));
        }
        if let Some(trace) = self.stack.bringer(technology) {
            return Some((message!("may-come-with-this"), Some(trace)));
        }
        if self.lacks_base_of(technology) {
            return None;
        }
        if let Some(trace) = self.stack.namesake(technology) {
            return Some((message!("only-a-namesake"), Some(trace)));
        }
        if !technology.leaves_traces() {
            return Some((message!("leaves-no-trace"), None));
        }
        let may_be_brought = self.project.is_part && !is_base(technology);
        may_be_brought.then(|| (message!("maybe-in-another-part"), None))
    }

    /// Whether a language or a framework that it is built on would have left a trace, and has not.
    fn lacks_base_of(&self, technology: &Technology) -> bool {
        let mut bases = technology.implied().iter();
        bases.any(|base| {
            is_base(base) && base.leaves_traces() && self.stack.of_technology(base).is_empty()
        })
    }

    /// A package manager against the project's own, if it has one of that kind.
    fn manager<'a>(&self, assumption: &'a Assumption) -> Option<Checked<'a>> {
        let name = assumption.name.as_str();
        if assumption.for_scripts {
            return None;
        }
        let (ecosystem, _) = RIVALS.iter().find(|(_, rivals)| rivals.contains(&name))?;
        let managers = self
            .project
            .managers
            .iter()
            .filter(|own| own.ecosystem == *ecosystem);
        let mut traces: Vec<_> = managers
            .map(|own| Trace {
                name: own.name.clone(),
                version: None,
                location: own.location.clone(),
            })
            .collect();
        if traces.iter().any(|own| own.name == name) {
            traces.retain(|own| own.name == name);
            traces.extend_from_slice(self.traces(assumption));
            return Some(versions(assumption, &traces));
        }
        let offers_own = traces
            .iter()
            .any(|own| self.names(Kind::Program, &own.name));
        if traces.is_empty() || offers_own || (RUNNERS.contains(&name) && !self.is_about_project())
        {
            return None;
        }
        traces.truncate(1);
        Some(Checked {
            note: Some(message!("other-manager")),
            ..Checked::traced(assumption, Status::Differs, traces)
        })
    }

    fn names(&self, kind: Kind, name: &str) -> bool {
        let mut all = self.assumptions.iter();
        all.any(|other| other.kind == kind && other.name == name && other.required)
    }

    fn is_about_project(&self) -> bool {
        let mut stacks = self
            .assumptions
            .iter()
            .filter(|other| other.kind == Kind::Stack);
        stacks.any(|stack| stack.required && !stack.for_scripts && !self.traces(stack).is_empty())
    }

    /// A skill that orders `npm test` is neither a pass nor a mismatch in a Go project, whatever is on this machine.
    fn has_nothing_to_manage(&self, assumption: &Assumption) -> bool {
        let name = assumption.name.as_str();
        if TOOLCHAINS.contains(&name) {
            return self.traces(assumption).is_empty();
        }
        let is_manager = RIVALS.iter().any(|(_, rivals)| rivals.contains(&name));
        let bases = assumption
            .technology()
            .map(Technology::implied)
            .unwrap_or_default();
        is_manager
            && !assumption.for_scripts
            && !RUNNERS.contains(&name)
            && bases
                .iter()
                .any(|base| self.stack.of_technology(base).is_empty())
    }

    fn program<'a>(&self, assumption: &'a Assumption) -> Checked<'a> {
        let name = assumption.name.as_str();
        let is_on_path = self.machine.has_program(name)
            || (["python", "pip"].contains(&name) && self.machine.has_program(&format!("{name}3")));
        // A project's own tools, such as `tsc` and `pytest`, run through its package manager.
        let is_installed_by_project = !self.stack.of_package(name).is_empty()
            || self.machine.has_path(&format!("node_modules/.bin/{name}"));
        let traces = self.traces(assumption);
        if assumption.version.is_some() && !traces.is_empty() {
            let checked = versions(assumption, traces);
            if is_on_path || checked.status == Status::Differs {
                return checked;
            }
        }
        if self.has_nothing_to_manage(assumption) {
            Checked::noted(assumption, Status::Unchecked, message!("nothing-to-manage"))
        } else if is_on_path && assumption.version.is_some() {
            Checked::noted(
                assumption,
                Status::Unchecked,
                message!("on-path-any-version"),
            )
        } else if is_on_path {
            Checked::noted(assumption, Status::Met, message!("on-path"))
        } else if is_installed_by_project && !traces.is_empty() && !is_runtime(assumption) {
            versions(assumption, traces)
        } else {
            // The project's own version is shown, though that installs nothing.
            let own = traces.iter().filter(|it| it.version.is_some()).take(1);
            Checked {
                traces: own.cloned().collect(),
                ..Checked::noted(assumption, Status::Missing, message!("not-on-path"))
            }
        }
    }

    fn file<'a>(&self, assumption: &'a Assumption) -> Checked<'a> {
        let typed = assumption.name.trim_end_matches('/');
        let Some(wanted) = path::resolve("", typed)
            .filter(|_| !typed.starts_with('/') && !typed.contains(['*', ':', '$', '<', '{']))
        else {
            return Checked::noted(
                assumption,
                Status::Unchecked,
                message!("not-a-project-path"),
            );
        };
        let in_member = format!("/{wanted}");
        let found = match self.machine.has_path(&wanted) {
            true => Some(&wanted),
            false => self
                .project
                .paths
                .iter()
                .find(|path| path.ends_with(&in_member)),
        };
        let Some(file) = found.cloned() else {
            return Checked::noted(assumption, Status::Missing, message!("no-such-path"));
        };
        let trace = Trace::of_file(path::name(&file), &file);
        Checked::traced(assumption, Status::Met, vec![trace])
    }

    /// A skill that names several systems or agents works with any of them.
    fn one_of<'a>(&self, assumption: &'a Assumption, present: &[&str]) -> Checked<'a> {
        if present.is_empty() {
            return Checked::noted(assumption, Status::Unchecked, message!("no-agent-seen"));
        }
        let is_here = present.contains(&assumption.name.as_str());
        let is_spare = !is_here
            && assumption.required
            && present.iter().any(|name| self.names(assumption.kind, name));
        let status = if is_here || is_spare {
            Status::Met
        } else {
            Status::Differs
        };
        let note = message!("this-machine-has", names = present.join(", "));
        Checked {
            is_spare,
            ..Checked::noted(assumption, status, note)
        }
    }
}

fn is_base(technology: &Technology) -> bool {
    matches!(
        technology.category,
        Category::Language | Category::Framework
    )
}

/// A manifest names its language, and does not install it.
fn is_runtime(assumption: &Assumption) -> bool {
    assumption
        .technology()
        .is_some_and(|known| known.tools.iter().next().is_some())
}

/// One part of a monorepo on another version is enough to mislead, so a difference comes first.
fn versions<'a>(assumption: &'a Assumption, traces: &[Trace]) -> Checked<'a> {
    let Some(wanted) = assumption
        .version
        .as_ref()
        .and_then(|range| Version::plain(range.as_str()))
    else {
        return Checked::traced(assumption, Status::Met, traces[..1].to_vec());
    };
    for (agreement, status) in [
        (Agreement::Outside, Status::Differs),
        (Agreement::Within, Status::Met),
    ] {
        let deciding = traces_that(agreement, &wanted, traces);
        if !deciding.is_empty() {
            return Checked::traced(assumption, status, deciding);
        }
    }
    let best = traces.iter().find(|trace| trace.version.is_some());
    Checked {
        note: Some(match best {
            Some(_) => message!("range-too-wide"),
            None => message!("version-not-stated"),
        }),
        ..Checked::traced(
            assumption,
            Status::Unchecked,
            vec![best.unwrap_or(&traces[0]).clone()],
        )
    }
}

/// One trace for each version that stands so to the wanted ones.
fn traces_that(agreement: Agreement, wanted: &Version, traces: &[Trace]) -> Vec<Trace> {
    let mut chosen: Vec<Trace> = Vec::new();
    let mut seen = Vec::new();
    for trace in traces {
        if let Some(version) = &trace.version
            && chosen.len() < SHOWN_TRACES
            && !seen.contains(&&version.written)
            && version.against(wanted) == agreement
        {
            seen.push(&version.written);
            chosen.push(trace.clone());
        }
    }
    chosen
}
