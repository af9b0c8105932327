//! Decides which candidates are required, and turns each into assumptions.

use std::sync::LazyLock;

use super::assumption::{Assumption, Kind};
use super::candidate::Candidate;
use super::context::{Context, is_package_manager};
use super::doubt::is_doubtful;
use super::features;
use super::mention::{Cue, Form, Mention, Zone};
use super::needed_version::{speaks_for_whole, versioned_mention, versions};
use super::settled::{is_only_a_word, settled};
use super::technologies::{Category, Technology};
use crate::analysis::model::Model;
use crate::content::Skill;

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::parse(include_str!("model.tsv")));

/// A path or an unknown name that scores under this is not listed at all.
const LEAST_SCORE: f32 = -1.5;

/// Required ones first, then by kind. What the description names keeps its order, and the rest has the likeliest first.
pub fn assumptions(skill: &Skill, candidates: &[Candidate]) -> Vec<Assumption> {
    let context = Context::new(skill, candidates);
    let mut scored: Vec<(f32, &Candidate)> = Vec::new();
    for candidate in candidates {
        let score = MODEL.score(|sink| features::describe(&context, candidate, sink));
        scored.push((score, candidate));
    }
    scored.sort_by_cached_key(|(_, candidate)| !candidate.is_subject());
    let subjects = scored.partition_point(|(_, candidate)| candidate.is_subject());
    scored[subjects..].sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut assumptions = Vec::new();
    for (score, candidate) in scored {
        let settled = settled(&context, candidate);
        let required = settled.unwrap_or(score > 0.0);
        if required || (is_worth_listing(candidate, score) && !is_only_a_word(&context, candidate))
        {
            let is_doubtful =
                required && is_doubtful(&context, candidate, settled.is_some(), score);
            let listed = listed_as(&context, candidate, required).into_iter();
            assumptions.extend(listed.map(|it| Assumption { is_doubtful, ..it }));
        }
    }
    require_versioned_bases(&mut assumptions);
    assumptions.sort_by_key(|assumption| (!assumption.required, assumption.kind));
    assumptions
}

fn is_worth_listing(candidate: &Candidate, score: f32) -> bool {
    let is_plain_name = candidate.technology.is_some() || candidate.kind == Kind::Env;
    let is_stated = candidate
        .mentions
        .iter()
        .any(|it| it.sighting.version.is_some() || it.zone == Zone::Script);
    let is_against = candidate
        .mentions
        .iter()
        .all(|it| it.cues.has_any(&[Cue::NotFor, Cue::Negative]));
    candidate.is_certain() && !is_against && (is_plain_name || is_stated || score > LEAST_SCORE)
}

/// A technology with a program of its own may be what the project uses, what the machine needs, or both.
pub fn listed_as(context: &Context<'_>, candidate: &Candidate, required: bool) -> Vec<Assumption> {
    let assumption = Assumption {
        for_scripts: is_for_scripts(context, candidate),
        ..assumption(candidate, required)
    };
    if let Some(program) = agent_as_program(candidate) {
        return vec![Assumption {
            kind: Kind::Program,
            name: program.to_owned(),
            ..assumption
        }];
    }
    let own_program = candidate.technology.and_then(Technology::own_program);
    let Some(program) = own_program.filter(|_| candidate.kind == Kind::Stack) else {
        return vec![assumption];
    };
    let is_run = |it: &Mention| {
        let is_listed_program = it.zone == Zone::Metadata && it.is_declared();
        let is_asked_for = it.form() == Form::Titled && it.states_need();
        it.is_command() || it.form() == Form::Interpreter || is_listed_program || is_asked_for
    };
    let mut mentions = candidate.mentions.iter();
    let run = mentions.find(|it| !it.cues.hedge() && is_run(it));
    let as_program = Assumption {
        kind: Kind::Program,
        name: program.to_owned(),
        for_scripts: false,
        ..assumption.clone()
    };
    let is_only_a_tool = (candidate.is_in(Category::Language) || program == "docker")
        && (run.is_some() || candidate.direct().any(Mention::states_need))
        && !(candidate.is_in(Category::Language) && candidate.direct().any(is_said_of_project));
    if is_only_a_tool && (assumption.for_scripts || !candidate.is_subject()) {
        return vec![as_program];
    }
    let as_command = run.map(|run| Assumption {
        version: None,
        is_partial: false,
        origin: run.origin,
        line: run.line,
        ..as_program
    });
    [assumption].into_iter().chain(as_command).collect()
}

/// Any agent can follow a skill that runs `codex exec`, unless that skill uses the other's own tools or folders.
fn agent_as_program(candidate: &Candidate) -> Option<&str> {
    let is_run = candidate.direct().any(Mention::is_command);
    let is_host = candidate.has(Form::Extension) || candidate.has(Form::Api);
    let program = candidate.technology?.own_program();
    program.filter(|_| candidate.kind == Kind::Agent && is_run && !is_host)
}

/// As in "This project uses Swift".
fn is_said_of_project(mention: &Mention) -> bool {
    mention.form() == Form::Name && mention.cues.has(Cue::Insisted) && mention.cues.has(Cue::Own)
}

pub fn assumption(candidate: &Candidate, required: bool) -> Assumption {
    let versioned = versioned_mention(candidate);
    let place = versioned.unwrap_or_else(|| plainest_mention(candidate));
    let version = versioned.and_then(|mention| versions(candidate, mention));
    Assumption {
        kind: candidate.kind,
        name: candidate.name.clone(),
        is_partial: version.is_some() && !speaks_for_whole(place),
        version,
        required,
        is_doubtful: false,
        for_scripts: false,
        origin: place.origin,
        line: place.line,
    }
}

/// Whether it serves the skill itself, and not the reader's project.
fn is_for_scripts(context: &Context<'_>, candidate: &Candidate) -> bool {
    if is_package_manager(candidate) {
        let is_for_project = candidate.is_subject() || candidate.direct().any(Mention::is_command);
        return context.brings_packages || !is_for_project;
    }
    let mut headline = candidate.direct().filter(|it| it.zone.is_headline());
    let is_topic = candidate.is_subject() && headline.any(|it| !it.cues.has(Cue::Listed));
    let is_brought = context.brings_packages
        && !candidate.is_in(Category::Framework)
        && !candidate.is_in(Category::Language);
    candidate.kind == Kind::Stack
        && candidate.mentions.iter().any(|it| it.zone == Zone::Script)
        && (is_brought || !is_topic)
}

fn plainest_mention(candidate: &Candidate) -> &Mention {
    let is_program = candidate.kind == Kind::Program;
    let plainest = candidate.mentions.iter().min_by_key(|mention| {
        let is_weak = matches!(
            mention.form(),
            Form::Implied | Form::Installer | Form::Install | Form::Api
        );
        let is_telling = if is_package_manager(candidate) {
            mention.is_command()
        } else {
            mention.states_need() || (is_program && mention.is_command())
        };
        (
            is_weak,
            mention.cues.hedge(),
            !is_telling,
            mention.zone.min(Zone::Opening),
        )
    });
    plainest.expect("a candidate has a mention")
}

/// A skill for Next.js that teaches an API of React 19 needs React 19.
fn require_versioned_bases(assumptions: &mut [Assumption]) {
    let required = assumptions
        .iter()
        .filter(|it| it.required && it.kind == Kind::Stack);
    let bases: Vec<_> = required
        .filter_map(Assumption::technology)
        .flat_map(Technology::implied)
        .copied()
        .collect();
    for assumption in assumptions.iter_mut().filter(|it| it.version.is_some()) {
        let base = assumption
            .technology()
            .filter(|it| it.category == Category::Framework);
        assumption.required |= base.is_some_and(|base| bases.contains(&base));
    }
}
