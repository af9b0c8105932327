//! What the front matter of a skill names.

use super::assumption::Kind;
use super::mention::{Cue, Form, Mention, Sighting, Zone};
use super::products::Products;
use super::scan::{agents, commands, imports, names, variables};
use super::survey::{MAIN, paragraph_with, without_setting};
use super::technologies::{Ecosystem, Technology};
use crate::analysis::reader::words_of;
use crate::content::{FrontMatter, Skill, Value};

pub fn mentions(skill: &Skill, products: &Products<'_>) -> Vec<Mention> {
    let front = &skill.front;
    let mut in_name = Vec::new();
    names::in_skill_name(&skill.name, &mut in_name);
    products.scan(&skill.name, &words_of(&skill.name), 0, &mut in_name);
    let mut mentions = without_setting(in_name, Zone::Name, MAIN, front.span_of("name").line());
    for field in front.root.fields() {
        let line = front.span(field).line();
        let text = field.value.scalars().join(", ");
        let read_as = |zone| paragraph_with(&text, products, zone, MAIN, line);
        let as_metadata = |found| without_setting(found, Zone::Metadata, MAIN, line);
        mentions.extend(match field.key.as_str() {
            "description" => read_as(Zone::Summary),
            "when_to_use" => read_as(Zone::Description),
            "compatibility" => compatibility(&field.value, &text, read_as(Zone::Compatibility)),
            "dependencies" => as_metadata(dependencies(&field.value)),
            "allowed-tools" => as_metadata(allowed_tools(&text)),
            "globs" | "paths" => as_metadata(globs(&text)),
            // Only Claude Code reads these.
            "hooks" | "context" | "agent" => {
                as_metadata(vec![agents::claude_code(Form::Extension, 0..0)])
            }
            "metadata" => requirements(front, &field.value),
            _ => Vec::new(),
        });
    }
    mentions
}

/// A table or a list of bare names, such as "claude-code, cursor", tells where the skill works and not what it needs.
fn compatibility(value: &Value, text: &str, mut mentions: Vec<Mention>) -> Vec<Mention> {
    let is_bare_list = !value.fields().is_empty()
        || (text.contains(", ") && text.split(", ").all(|it| !it.contains(' ')));
    for mention in mentions.iter_mut().filter(|_| is_bare_list) {
        let is_platform = matches!(mention.sighting.kind, Kind::Agent | Kind::Os);
        mention.cues.add_if(Cue::Choice, is_platform);
    }
    mentions
}

/// The known packages in `dependencies: [torch>=2.0, trl]`. Other entries are as often fellow skills.
fn dependencies(list: &Value) -> Vec<Sighting> {
    let mut found = Vec::new();
    for entry in list.scalars() {
        let name = imports::without_version(&entry);
        imports::package(Ecosystem::Pypi, name, Form::Code, &entry, &mut found);
    }
    found
}

/// The programs in `Bash(gh:*)`, and the servers in `mcp__linear__*`.
fn allowed_tools(text: &str) -> Vec<Sighting> {
    let mut found = Vec::new();
    agents::scan(text, &mut found);
    found.retain(|sighting| sighting.form == Form::Server);
    for permission in text.split("Bash(").skip(1) {
        let program = permission.split([' ', ':', ')']).next();
        commands::program(program.unwrap_or(permission), Form::Code, text, &mut found);
    }
    found
}

/// The languages of the files that a skill is limited to, as in `**/*.rs`.
fn globs(text: &str) -> Vec<Sighting> {
    let endings = text.split(',').filter_map(|glob| glob.rsplit_once('.'));
    let languages = endings.filter_map(|(_, ending)| Technology::of_fence(ending.trim()));
    languages
        .map(|language| Sighting::of(language, Form::Marker, 0..0))
        .collect()
}

/// OpenClaw and its like do not load a skill without what `metadata.AGENT.requires` lists. Some leave out the agent.
fn requirements(front: &FrontMatter, metadata: &Value) -> Vec<Mention> {
    let agents = metadata.fields().iter();
    let holders = agents.map(|agent| &agent.value).chain([metadata]);
    let tables = holders.filter_map(|holder| holder.field("requires"));
    let mut mentions = Vec::new();
    for list in tables.flat_map(|requires| requires.value.fields()) {
        let mut found = Vec::new();
        for name in list.value.scalars() {
            match list.key.as_str() {
                "bins" => commands::program(&name, Form::Code, &name, &mut found),
                "env" => variables::scan(&name, &mut found),
                _ => {}
            }
        }
        mentions.extend(without_setting(
            found,
            Zone::Metadata,
            MAIN,
            front.span(list).line(),
        ));
    }
    for mention in &mut mentions {
        mention.cues.add(Cue::Prerequisite);
        mention.cues.add(Cue::Leading);
    }
    mentions
}
