//! Decides which candidates are required, and turns each into assumptions.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::assumption::{Assumption, Kind};
use super::candidate::Candidate;
use super::context::{Context, is_package_manager};
use super::doubt::is_doubtful;
use super::features;
use super::mention::{Cue, Form, Mention, Stated, Zone};
use super::scan::numbers::parts;
use super::settled::settled;
use super::technologies::{Category, Technology};
use super::versions::Versions;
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
        if required || is_worth_listing(candidate, score) {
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
        it.is_command() || it.form() == Form::Interpreter || is_listed_program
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
    Assumption {
        kind: candidate.kind,
        name: candidate.name.clone(),
        version: versioned.and_then(|mention| versions(candidate, mention)),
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

fn least_version(mention: &Mention) -> Vec<u32> {
    match &mention.sighting.version {
        Some(Stated::Bare(text) | Stated::AtLeast(text) | Stated::Range(text)) => parts(text),
        None => Vec::new(),
    }
}

/// What the author declares for the whole skill wins. Failing that, the newest version that any part needs.
fn versioned_mention(candidate: &Candidate) -> Option<&Mention> {
    let versioned = candidate
        .mentions
        .iter()
        .filter(|it| it.sighting.version.is_some());
    let older = versioned.clone().filter(|it| tells_of_older(it));
    let first_of_newer = older.map(first_version_beyond).max();
    // A version in the text marks only one case where the skill serves older ones too.
    let versioned = versioned.filter(|it| {
        let is_outright = it.zone.is_headline() || it.states_need() || it.form() == Form::Api;
        is_outright
            || first_of_newer
                .as_ref()
                .is_none_or(|first| least_version(it) < *first)
    });
    let declared = versioned
        .clone()
        .filter(|mention| is_declared_version(mention));
    // The one that it migrates from counts only where it names no other.
    let declared = declared.min_by_key(|mention| {
        let is_former = mention.cues.has(Cue::Former);
        let least = least_version(mention);
        // "3.5+" says more than "3".
        let is_vague = least.len() < 2 || !is_least_version(mention);
        (
            is_former,
            mention.zone != Zone::Name,
            least.first().copied(),
            is_vague,
            least,
        )
    });
    declared.or_else(|| {
        let oldest = oldest_on_each_line(candidate);
        // As in "`split` in Vite 7, `groups` in Vite 8".
        let is_compared = |it: &Mention| {
            oldest
                .get(&it.line)
                .is_some_and(|oldest| *oldest < least_version(it))
        };
        let floors = versioned.filter(|it| {
            is_floor(candidate, it)
                && (it.zone.is_bundled() || it.form() == Form::Api || !is_compared(it))
        });
        floors.rev().max_by_key(|mention| least_version(mention))
    })
}

/// The oldest version that each line of `SKILL.md` speaks of without ruling it out.
fn oldest_on_each_line(candidate: &Candidate) -> HashMap<usize, Vec<u32>> {
    let mut oldest = HashMap::<usize, Vec<u32>>::default();
    for mention in candidate.direct().filter(|it| it.form() == Form::Name) {
        let version = least_version(mention);
        if version.is_empty() || is_ruled_out(mention) || mention.cues.has(Cue::Former) {
            continue;
        }
        if oldest
            .get(&mention.line)
            .is_none_or(|known| version < *known)
        {
            oldest.insert(mention.line, version);
        }
    }
    oldest
}

/// A skill that says "with Next.js 15 or earlier, …" serves those versions too.
fn tells_of_older(mention: &Mention) -> bool {
    let is_ceiling =
        matches!(&mention.sighting.version, Some(Stated::Range(it)) if it.starts_with('<'));
    is_ceiling && !is_ruled_out(mention)
}

/// 19 for both "before 19" and "18 or earlier".
fn first_version_beyond(ceiling: &Mention) -> Vec<u32> {
    let mut version = least_version(ceiling);
    let is_inclusive =
        matches!(&ceiling.sighting.version, Some(Stated::Range(it)) if it.starts_with("<="));
    if let Some(last) = version.last_mut().filter(|_| is_inclusive) {
        *last += 1;
    }
    version
}

fn is_ruled_out(mention: &Mention) -> bool {
    mention.cues.has_any(&[Cue::NotFor, Cue::Negative])
}

fn is_least_version(mention: &Mention) -> bool {
    matches!(mention.sighting.version, Some(Stated::AtLeast(_)))
}

fn is_declared_version(mention: &Mention) -> bool {
    let opens_with_it = mention.zone == Zone::Opening
        && (is_least_version(mention) || mention.cues.has(Cue::Demanded))
        && !mention
            .cues
            .has_any(&[Cue::Bracketed, Cue::Condition, Cue::Optional]);
    let is_for_whole =
        mention.zone.is_headline() || mention.cues.has(Cue::Prerequisite) || opens_with_it;
    let is_against = is_ruled_out(mention) || mention.cues.has_any(&[Cue::Instance, Cue::Example]);
    is_for_whole && !is_against && mention.form() != Form::Api
}

fn is_floor(candidate: &Candidate, mention: &Mention) -> bool {
    let cues = mention.cues;
    if cues.has_any(&[Cue::NotFor, Cue::Condition, Cue::Optional]) {
        return false;
    }
    // "In React 16 to 18, …" tells of one case.
    if matches!(mention.sighting.version, Some(Stated::Range(_))) && mention.form() != Form::Marker
    {
        return false;
    }
    // As `requires-python` is in a sample of a manifest.
    if candidate.is_in(Category::Language)
        && mention.zone == Zone::Reference
        && mention.form() == Form::Marker
    {
        return false;
    }
    if mention.form() == Form::Api || mention.form() == Form::Marker {
        return !cues.has(Cue::Negative);
    }
    // "(JDK 24+)" marks one feature, and the rest of the skill suits the versions before.
    let is_aside = cues.has(Cue::Bracketed)
        || matches!(mention.zone, Zone::Heading | Zone::Table | Zone::Reference);
    let is_platform =
        candidate.is_in(Category::Language) || matches!(candidate.kind, Kind::Os | Kind::Program);
    if is_platform && is_aside && !mention.states_need() {
        return false;
    }
    if !matches!(mention.sighting.version, Some(Stated::Bare(_))) {
        return !cues.has_any(&[Cue::Instance, Cue::Example]);
    }
    // "Python 3.13 adds…" is news, where "React 19 adds…" is what the skill teaches.
    let is_taught = candidate.is_in(Category::Framework) || candidate.is_in(Category::Library);
    let is_stated = is_taught || mention.zone == Zone::Opening || mention.states_need();
    is_stated
        && !cues.hedge()
        && !cues.has_any(&[Cue::Sample, Cue::Former])
        && mention.form() != Form::Install
}

fn versions(candidate: &Candidate, mention: &Mention) -> Option<Versions> {
    let text = match mention.sighting.version.as_ref()? {
        Stated::Range(range) => range.clone(),
        Stated::Bare(version) if is_for_one_major(candidate, mention) => format!("^{version}"),
        Stated::Bare(least) | Stated::AtLeast(least) => format!(">={least}"),
    };
    Versions::parse(&text)
}

/// A framework's next major version breaks what a skill teaches. A language's or a database's seldom does.
fn is_for_one_major(candidate: &Candidate, mention: &Mention) -> bool {
    let breaks = candidate.is_in(Category::Framework) || candidate.is_in(Category::Library);
    let major = least_version(mention).first().copied();
    let mut others = candidate
        .direct()
        .filter(|it| it.sighting.version.is_some() && !is_ruled_out(it));
    let names_later = others.any(|other| least_version(other).first().copied() > major);
    breaks && is_declared_version(mention) && !names_later && major > Some(0)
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
