//! Whether a skill suits a project: each of its assumptions against the project and the machine.

mod checks;
mod hints;
mod stack;

use serde::Serialize;

pub use checks::{Checked, Status};
pub use stack::Trace;

use crate::analysis::assumes::{Assumption, Category, Kind};
use crate::project::{Machine, Project};
use checks::Checker;
use stack::Stack;

/// In the order of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    Mismatch,
    Fits,
    Unknown,
    Unrelated,
}

/// A project, and the machine that it stands on.
pub struct Surroundings {
    pub project: Project,
    stack: Stack,
    machine: Box<dyn Machine>,
}

pub struct Answer<'a> {
    pub fit: Fit,
    pub checked: Vec<Checked<'a>>,
}

impl Surroundings {
    pub fn new(project: Project, machine: Box<dyn Machine>) -> Self {
        Self {
            stack: Stack::of(&project),
            project,
            machine,
        }
    }

    /// The frameworks, languages and databases of the project, or else its infrastructure, each with its best trace.
    pub fn outline(&self) -> Vec<Trace> {
        self.stack.outline()
    }

    /// `loaded_by` has the ids of the agents that load the skill, if it is installed.
    pub fn judge<'a>(
        &self,
        assumptions: &'a [Assumption],
        loaded_by: &[&'static str],
    ) -> Answer<'a> {
        let checker = Checker {
            project: &self.project,
            stack: &self.stack,
            machine: &*self.machine,
            assumptions,
            loaded_by,
        };
        let checked: Vec<_> = assumptions
            .iter()
            .map(|assumption| checker.check(assumption))
            .collect();
        Answer {
            fit: fit(&checked),
            checked,
        }
    }
}

fn fit(checked: &[Checked<'_>]) -> Fit {
    let required: Vec<_> = checked
        .iter()
        .filter(|one| one.assumption.required)
        .collect();
    let has = |status| required.iter().any(|one| one.status == status);
    let surely_has = |status| {
        required
            .iter()
            .any(|one| one.status == status && !one.is_doubtful())
    };
    if lacks_stack(&required) {
        Fit::Unrelated
    } else if surely_has(Status::Differs) {
        Fit::Mismatch
    } else if has(Status::Unread) || required.iter().any(|one| is_missing_framework(one)) {
        // A missing program matters only once the skill is known to be for this project.
        Fit::Unknown
    } else if surely_has(Status::Missing) {
        Fit::Mismatch
    } else if required.iter().all(|one| one.is_doubtful())
        || required.iter().any(|one| one.status != Status::Met)
    {
        Fit::Unknown
    } else {
        Fit::Fits
    }
}

/// A Django skill that also needs Celery is about a Django project's stack, whether or not that has Celery.
fn lacks_stack(required: &[&Checked<'_>]) -> bool {
    let stack = required
        .iter()
        .filter(|one| one.assumption.kind == Kind::Stack);
    let main = stack.clone().next();
    let has_framework =
        main.is_some_and(|one| is_in(one, Category::Framework) && !one.traces.is_empty());
    let mut missing = stack.filter(|one| one.status == Status::Missing && !one.is_doubtful());
    missing.any(|one| !(has_framework && is_in(one, Category::Library)))
}

fn is_missing_framework(checked: &Checked<'_>) -> bool {
    checked.status == Status::Missing && is_in(checked, Category::Framework)
}

fn is_in(checked: &Checked<'_>, category: Category) -> bool {
    checked
        .assumption
        .technology()
        .is_some_and(|known| known.category == category)
}
