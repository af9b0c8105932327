//! What holds for a skill as a whole, and so for each of its candidates.

use std::collections::BTreeSet;

use super::assumption::Kind;
use super::candidate::{Candidate, bare};
use super::mention::{Cue, Form, Mention, Zone};
use super::technologies::Technology;
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::words_of;
use crate::content::Skill;
use crate::text::head;

/// In bytes. No more of it is searched.
const LONGEST_DESCRIPTION: usize = 2000;

/// In a longer skill, a command in a fence is often just a sample.
const MOST_LINES_OF_A_JOB: usize = 100;
/// A skill this short has no side jobs, so it needs whatever its commands do.
const MOST_LINES_OF_A_BRIEF: usize = 40;

/// What the features of all of a skill's candidates share.
pub struct Context<'a> {
    pub(super) skill: &'a Skill,
    /// By kind: how many candidates there are, and the most mentions that one has.
    pub(super) counts: [usize; 6],
    pub(super) most_mentions: [usize; 6],
    /// The technologies that the skill's name, description or title names.
    pub(super) subjects: Vec<&'static Technology>,
    /// Those in its name.
    pub(super) in_name: Vec<&'static Technology>,
    /// Each technology that `SKILL.md` names, and how often.
    pub(super) named: Vec<(&'static Technology, usize)>,
    /// How its variables start: `shop` for `SHOP_TOKEN`.
    pub(super) variable_owners: Vec<String>,
    pub(super) lines: usize,
    /// The technology, if any, of each thing that it says it needs.
    pub(super) declared: Vec<Option<&'static Technology>>,
    /// How many package managers for Node.js it names.
    pub(super) managers: usize,
    /// How many other ecosystems it has commands for.
    pub(super) other_ecosystems: usize,
    /// The lines on which it turns one of those down.
    pub(super) lines_against_manager: BTreeSet<usize>,
    /// Its name without case or joiners.
    pub(super) bare_name: String,
    /// Its name or description says that it gives advice, where another skill does a job.
    pub(super) is_guide: bool,
    /// It has a `package.json` for its own scripts.
    pub(super) brings_packages: bool,
}

impl<'a> Context<'a> {
    pub fn new(skill: &'a Skill, candidates: &[Candidate]) -> Self {
        let mut context = Self {
            skill,
            counts: [0; 6],
            most_mentions: [0; 6],
            subjects: Vec::new(),
            in_name: Vec::new(),
            named: Vec::new(),
            variable_owners: Vec::new(),
            lines: skill.front.source.line(skill.front.source.text.len()),
            declared: Vec::new(),
            managers: 0,
            other_ecosystems: 0,
            lines_against_manager: BTreeSet::new(),
            bare_name: bare(&skill.name),
            is_guide: speaks_of_advice(&skill.name) || speaks_of_advice(&skill.description),
            brings_packages: skill
                .bundled()
                .any(|part| matches!(part.path.as_str(), "package.json" | "scripts/package.json")),
        };
        for candidate in candidates {
            context.count(candidate);
        }
        context
    }

    pub(super) fn is_long(&self) -> bool {
        self.lines > MOST_LINES_OF_A_JOB
    }

    pub(super) fn is_brief(&self) -> bool {
        self.lines <= MOST_LINES_OF_A_BRIEF
    }

    fn count(&mut self, candidate: &Candidate) {
        let kind = candidate.kind as usize;
        self.counts[kind] += 1;
        if candidate.direct().any(Mention::is_declared) {
            self.declared.push(candidate.technology);
        }
        if candidate.kind == Kind::Env {
            self.variable_owners
                .extend(candidate.name.split('_').next().map(bare));
        }
        self.named.extend(
            candidate
                .technology
                .map(|it| (it, candidate.direct().count())),
        );
        self.most_mentions[kind] = self.most_mentions[kind].max(candidate.direct().count());
        self.subjects
            .extend(candidate.technology.filter(|_| candidate.is_subject()));
        let is_in_name = candidate.direct().any(|mention| mention.zone == Zone::Name);
        self.in_name
            .extend(candidate.technology.filter(|_| is_in_name));
        let is_other_ecosystem = matches!(
            &*candidate.name,
            "rust" | "go" | "pytest" | "maven" | "gradle" | ".net" | "ruby"
        );
        let is_run = |it: &Mention| it.is_command() || it.form() == Form::Tool;
        self.other_ecosystems += usize::from(is_other_ecosystem && candidate.direct().any(is_run));
        if is_package_manager(candidate) {
            self.count_manager(candidate);
        }
    }

    fn count_manager(&mut self, manager: &Candidate) {
        let mut is_offered = false;
        for mention in manager.direct() {
            if mention.cues.has_any(&[Cue::Negative, Cue::Spared]) {
                self.lines_against_manager.insert(mention.line);
            } else {
                is_offered |= mention.form() != Form::Installer;
            }
        }
        self.managers += usize::from(is_offered);
    }
}

pub fn is_package_manager(candidate: &Candidate) -> bool {
    matches!(candidate.name.as_str(), "npm" | "pnpm" | "yarn" | "bun")
}

fn speaks_of_advice(text: &str) -> bool {
    VOCABULARY
        .advice
        .occur_in(&words_of(head(text, LONGEST_DESCRIPTION)))
}
