//! The cases in which the author's words leave the model nothing to weigh.

use super::assumption::{Kind, Origin};
use super::candidate::Candidate;
use super::context::{Context, is_package_manager};
use super::mention::{Cue, Form, Mention, Zone};
use super::products::is_software;
use super::scan::names::is_rare;
use super::scan::usual::USUAL;
use super::scan::variables::names_secret;
use super::scripts::is_set_up_by_uv;
use super::technologies::{Category, Technology};
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::words_of;

/// A longer list of prerequisites is mostly of what some part of the skill can use. A long skill has more parts.
const MOST_DECLARED: usize = 8;

/// Whether it is required, where the author's words leave nothing to weigh.
pub fn settled(context: &Context<'_>, candidate: &Candidate) -> Option<bool> {
    if candidate
        .mentions
        .iter()
        .all(|mention| mention.zone.is_bundled())
    {
        return Some(
            candidate
                .mentions
                .iter()
                .any(|mention| is_needed_by_script(context, mention)),
        );
    }
    if is_interpreter_of_named_script(context, candidate) {
        return Some(true);
    }
    if candidate
        .mentions
        .iter()
        .all(|mention| is_declined(mention) || mention.zone.is_bundled())
    {
        return Some(false);
    }
    if is_package_manager(candidate)
        && !candidate.is_subject()
        && !candidate
            .direct()
            .any(|it| it.is_command() || it.states_need() || is_chosen(context, it))
    {
        return Some(false);
    }
    if is_made_by_skill(candidate)
        || is_only_an_installer(candidate)
        || is_for_one_of_many_projects(context, candidate)
        || is_a_convenience(candidate)
        || is_a_fellow_skill(context, candidate)
        || is_only_a_word(context, candidate)
        || is_only_set_as_code(candidate)
        || is_only_a_topic(context, candidate)
        || is_spared(candidate)
        || is_listed_as_optional(candidate)
        || is_in_passing(context, candidate)
        || is_only_the_maker(context, candidate)
        || is_one_of_rivals(context, candidate)
    {
        return Some(false);
    }
    if candidate
        .direct()
        .any(|mention| mention.cues.has_any(&[Cue::Optional, Cue::Choice]))
    {
        return None;
    }
    let is_ordered_manager = is_package_manager(candidate)
        && context.managers == 1
        && candidate
            .direct()
            .any(|it| is_ordered(context, it) || is_chosen(context, it));
    (is_ordered_manager
        || is_surely_declared(context, candidate)
        || calls_own_tool(candidate)
        || is_used_by_brief(context, candidate)
        || is_subject_of_guide(context, candidate)
        || candidate.direct().any(is_asked_for))
    .then_some(true)
}

/// A list of prerequisites that has rivals in it offers a choice.
fn is_surely_declared(context: &Context<'_>, candidate: &Candidate) -> bool {
    let is_known = candidate.technology.is_some()
        || candidate.direct().any(|it| {
            it.sighting.version.is_some() && is_declared(it) && !it.cues.has(Cue::Listed)
        })
        || candidate.kind == Kind::Env
        || (candidate.kind == Kind::File && !candidate.name.ends_with('/'))
        || Technology::of_program(&candidate.name).is_some();
    let mut others = context.declared.iter().flatten();
    let has_rival = candidate
        .technology
        .is_some_and(|own| others.any(|other| other.is_rival_of(own)));
    let most = if context.is_long() {
        MOST_DECLARED / 2
    } else {
        MOST_DECLARED
    };
    let mut in_front = candidate
        .direct()
        .filter(|it| it.zone == Zone::Compatibility);
    let is_in_compatibility = in_front.any(|it| is_declared(it) && it.cues.has(Cue::Demanded));
    is_known
        && candidate.is_certain()
        && (context.declared.len() <= most || is_in_compatibility)
        && !has_rival
        && candidate.direct().any(is_declared)
}

/// A technology that the body names once, or a program that a long skill runs once, with no word of needing it.
fn is_in_passing(context: &Context<'_>, candidate: &Candidate) -> bool {
    let [only] = candidate.mentions.as_slice() else {
        return false;
    };
    let is_slight = match candidate.kind {
        Kind::Stack => only.form() == Form::Name,
        Kind::Program => context.is_long() && !is_package_manager(candidate),
        _ => false,
    };
    let is_opening_version = only.zone == Zone::Opening && only.sighting.version.is_some();
    is_slight
        && !is_opening_version
        && !only.zone.is_headline()
        && only.zone != Zone::Metadata
        && !only.states_need()
}

/// As Docker is under the heading "No Docker required", although a sample further on runs it.
fn is_spared(candidate: &Candidate) -> bool {
    let mut spared = candidate.direct().filter(|it| it.cues.has(Cue::Spared));
    spared.any(|it| it.zone.is_headline() || it.zone == Zone::Heading || it.cues.has(Cue::Demanded))
        && candidate
            .direct()
            .all(|it| it.zone != Zone::Name && !it.is_declared())
}

/// Under "Prerequisites" the author has the last word, however often the skill goes on to use it.
fn is_listed_as_optional(candidate: &Candidate) -> bool {
    let mut entries = candidate
        .direct()
        .filter(|it| it.cues.has(Cue::Prerequisite))
        .peekable();
    entries.peek().is_some()
        && entries.all(|it| it.cues.has(Cue::Optional) && it.cues.has(Cue::Leading))
        && !candidate.is_subject()
}

/// As in "React component conventions" and "Conventions for Next.js with PostgreSQL". Of more, some are only covered.
fn is_subject_of_guide(context: &Context<'_>, candidate: &Candidate) -> bool {
    let is_among_few = |it: &Mention| match context.subjects.len() {
        1 => true,
        2 => it.cues.has(Cue::Means),
        _ => false,
    };
    let mut in_summary = candidate.direct().filter(|it| it.zone == Zone::Summary);
    let is_built_on = candidate
        .technology
        .is_some_and(|it| it.category <= Category::Infrastructure);
    context.is_guide
        && is_built_on
        && in_summary.any(|it| it.form() == Form::Name && !it.cues.hedge() && is_among_few(it))
}

/// As in "Spring cleaning", where nothing else in the skill speaks of Spring. In "Spring and Kafka" it is a name.
pub fn is_only_a_word(context: &Context<'_>, candidate: &Candidate) -> bool {
    let is_everyday = |it: &Technology| VOCABULARY.everyday.has(&words_of(&it.name));
    let mut mentions = candidate.direct();
    candidate.technology.is_some_and(is_everyday)
        && !mentions.any(|it| it.cues.has_any(&[Cue::Pair, Cue::Listed]))
        && (candidate.is_only_words() || is_never_shown(context, candidate))
}

/// A long skill about a technology has its code, a version or its API somewhere, or asks for it.
fn is_never_shown(context: &Context<'_>, candidate: &Candidate) -> bool {
    let is_bare = |it: &Mention| {
        it.form() == Form::Name && it.sighting.version.is_none() && !it.is_declared()
    };
    context.is_long()
        && candidate.mentions.iter().all(is_bare)
        && context.subjects.len() == 1
        && !is_software(&candidate.name, context.skill)
}

/// `flying petals` reads like a command, but nothing runs, installs or asks for such a program.
fn is_only_set_as_code(candidate: &Candidate) -> bool {
    let is_bare = |it: &Mention| {
        matches!(it.zone, Zone::Opening | Zone::Prose | Zone::Table)
            && !it.cues.has_any(&[
                Cue::Runs,
                Cue::Setup,
                Cue::Need,
                Cue::Demanded,
                Cue::Prerequisite,
            ])
    };
    candidate.kind == Kind::Program
        && Technology::of_program(&candidate.name).is_none()
        && candidate.mentions.iter().all(is_bare)
}

/// As "Agile" and "Pareto" are: the data does not have the word, and nothing shows that it names software.
fn is_only_a_topic(context: &Context<'_>, candidate: &Candidate) -> bool {
    let name = &candidate.name;
    let has_inner_capital =
        name.contains(char::is_lowercase) && name.chars().skip(1).any(char::is_uppercase);
    candidate.technology.is_none()
        && candidate.is_only_words()
        && !(is_rare(name) && candidate.direct().any(Mention::states_need))
        && !has_inner_capital
        && !is_software(name, context.skill)
}

/// As `npm test` is beside `cargo test` and `pytest`.
fn is_for_one_of_many_projects(context: &Context<'_>, candidate: &Candidate) -> bool {
    is_package_manager(candidate)
        && context.other_ecosystems > 1
        && !candidate.is_subject()
        && !candidate.direct().any(Mention::states_need)
}

/// There are other ways to install a thing, and pip comes with Python.
fn is_only_an_installer(candidate: &Candidate) -> bool {
    let only_installs = candidate.name == "pip"
        || candidate
            .mentions
            .iter()
            .all(|it| it.form() == Form::Installer);
    only_installs && !candidate.is_subject()
}

/// As `shop-video-setup` is where nothing runs it, and `shop-debug` in the skill `shop-review` where no fence does.
fn is_a_fellow_skill(context: &Context<'_>, candidate: &Candidate) -> bool {
    let family = |name: &str| name.split_once('-').map(|(first, _)| first.to_owned());
    let is_of_family = family(&candidate.name)
        .is_some_and(|own| Some(own) == family(&context.skill.name))
        && candidate.direct().all(|it| it.zone != Zone::Fence)
        && !candidate.direct().any(Mention::is_declared);
    let is_only_named = candidate.name.matches('-').count() > 1
        && candidate.direct().all(|it| it.form() == Form::Code);
    candidate.kind == Kind::Program
        && Technology::of_program(&candidate.name).is_none()
        && (is_of_family || is_only_named)
}

/// An agent without `rg` takes `grep`.
fn is_a_convenience(candidate: &Candidate) -> bool {
    USUAL.conveniences.has(&candidate.name)
        && !candidate.is_subject()
        && !candidate.direct().any(Mention::states_need)
}

/// A program that a brief skill runs in a fence or as a step, or a key that it reads there and gives no value.
fn is_used_by_brief(context: &Context<'_>, candidate: &Candidate) -> bool {
    let is_used = |it: &Mention| match it.form() {
        Form::Command => true,
        Form::InlineCommand => it.cues.has(Cue::Step) && it.cues.has(Cue::Leading),
        Form::Read => it.zone == Zone::Fence && names_secret(&candidate.name),
        _ => false,
    };
    context.is_brief()
        && !is_package_manager(candidate)
        && !candidate.has(Form::Assignment)
        && candidate.direct().any(|it| is_used(it) && !it.cues.hedge())
}

/// As a skill does that makes a team with Claude Code's `TeamCreate`.
fn calls_own_tool(candidate: &Candidate) -> bool {
    let mut calls = candidate.direct().filter(|it| it.form() == Form::Api);
    candidate.kind == Kind::Agent && calls.any(|it| !it.cues.hedge())
}

/// A file that the skill writes need not be there first. A script that is run under "Create a report" is not written.
fn is_made_by_skill(candidate: &Candidate) -> bool {
    let is_written =
        |it: &Mention| it.cues.has(Cue::Creates) && !it.cues.hedge() && it.form() != Form::Script;
    candidate.kind == Kind::File
        && candidate.direct().any(is_written)
        && !candidate
            .direct()
            .any(|it| it.states_need() || is_asked_for(it))
}

/// As Vercel is in `vercel-react-rules`, a skill whose text has no more to say of Vercel.
fn is_only_the_maker(context: &Context<'_>, candidate: &Candidate) -> bool {
    let is_beside_framework = context
        .in_name
        .iter()
        .any(|it| it.category == Category::Framework);
    let mut in_text = candidate
        .direct()
        .filter(|it| !it.zone.is_headline() && it.zone != Zone::Opening);
    candidate.is_in(Category::Service)
        && is_beside_framework
        && in_text.next().is_none()
        && !candidate.direct().any(Mention::states_need)
}

/// As in "Tests with Playwright and Cypress", unless the skill is named after it or says that it needs it.
fn is_one_of_rivals(context: &Context<'_>, candidate: &Candidate) -> bool {
    let Some(technology) = candidate.technology else {
        return false;
    };
    let is_in_run = candidate
        .direct()
        .any(|it| it.zone.is_headline() && it.cues.has_any(&[Cue::Pair, Cue::Listed]));
    is_in_run
        && !candidate.is_in(Category::Language)
        && context
            .subjects
            .iter()
            .any(|other| other.is_rival_of(technology))
        && !context.in_name.contains(&technology)
        && !candidate.direct().any(Mention::states_need)
}

fn is_declined(mention: &Mention) -> bool {
    // As in "that syntax fails under PowerShell".
    let is_trouble = mention.cues.has(Cue::Trouble)
        && matches!(mention.form(), Form::Name | Form::Titled)
        && !mention.zone.is_headline()
        && !mention.states_need();
    is_trouble
        || mention.cues.has_any(&[
            Cue::Optional,
            Cue::Spared,
            Cue::Choice,
            Cue::NotFor,
            Cue::Negative,
            Cue::Instance,
        ])
}

/// As pnpm is in "Use pnpm, not npm".
fn is_chosen(context: &Context<'_>, mention: &Mention) -> bool {
    mention.cues.has(Cue::Order)
        && !mention.cues.hedge()
        && context.lines_against_manager.contains(&mention.line)
}

/// In a long skill only a step orders it, and one that adds a package would do with any manager.
fn is_ordered(context: &Context<'_>, mention: &Mention) -> bool {
    let is_step = mention.cues.has(Cue::Step);
    let is_told = match mention.form() {
        Form::Command => is_step || !context.is_long(),
        Form::Adder => is_step && !context.is_long(),
        _ => mention.cues.has(Cue::Order),
    };
    mention.is_command() && is_told && !mention.cues.hedge() && !mention.cues.has(Cue::Trouble)
}

fn is_declared(mention: &Mention) -> bool {
    matches!(
        mention.form(),
        Form::Name | Form::Titled | Form::Code | Form::Assignment | Form::Export | Form::Guarded
    ) && mention.is_declared()
}

/// "Set these first" over an export, or "Read `plan.txt` before you start".
fn is_asked_for(mention: &Mention) -> bool {
    let is_file = mention.sighting.kind == Kind::File && !mention.sighting.name.ends_with('/');
    let is_read = is_file
        && mention.zone == Zone::Opening
        && mention.cues.has(Cue::Reads)
        && mention.cues.has(Cue::Order);
    let is_exported = mention.form() == Form::Export;
    let is_first = (is_read || is_exported) && mention.cues.has(Cue::First);
    let is_demanded = is_file && mention.zone == Zone::Opening && mention.cues.has(Cue::Demanded);
    let is_installed = mention.zone == Zone::Opening
        && mention.sighting.kind == Kind::Program
        && [Cue::Setup, Cue::Order]
            .iter()
            .all(|&it| mention.cues.has(it))
        && !mention.is_command();
    (is_first || is_demanded || is_installed || mention.form() == Form::Guarded)
        && !mention.cues.hedge()
}

/// As Python is, where all that `SKILL.md` says of it is "run `scripts/fill.py`".
fn is_interpreter_of_named_script(context: &Context<'_>, candidate: &Candidate) -> bool {
    let mut mentions = candidate.mentions.iter();
    candidate.direct().all(|it| it.form() == Form::Marker)
        && candidate
            .direct()
            .any(|it| it.cues.has(Cue::Runs) && !it.cues.hedge())
        && mentions.any(|it| is_needed_by_script(context, it))
}

/// A script that the skill runs fails without its interpreter and its imports, unless it brings those itself.
fn is_needed_by_script(context: &Context<'_>, mention: &Mention) -> bool {
    let skill = context.skill;
    let Origin::Skill(file) = mention.origin else {
        return false;
    };
    if mention.zone != Zone::Script {
        return false;
    }
    let part = &skill.parts[file];
    let is_brought =
        mention.form() == Form::Import && (context.brings_packages || is_set_up_by_uv(skill, part));
    !is_brought && mention.cues.has(Cue::Runs)
}
