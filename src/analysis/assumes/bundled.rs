//! What the files beside `SKILL.md` add: what scripts need, and the versions in references.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::assumption::Origin;
use super::mention::{Cue, Form, Mention, Stated, Zone};
use super::scan::apis;
use super::vocabulary::VOCABULARY;
use super::{scripts, survey};
use crate::content::{FileId, Skill};
use crate::path;
use crate::source::Source;
use crate::text::head;

/// In bytes. A longer line of a reference is data, not a sentence.
const LONGEST_LINE: usize = 1000;
/// In bytes, for an entry of a table of contents.
const LONGEST_ENTRY: usize = 100;

/// These pick the few lines of a reference that are worth reading. Apart, each is found by its fixed letters.
static LEAST_VERSIONS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let in_signs = r"[0-9]\+|x\+|(?:>=|≥) ?[v0-9]".to_owned();
    let in_words = format!("(?:{})", VOCABULARY.or_later);
    [in_signs, in_words].map(|pattern| Regex::new(&pattern).expect("the pattern is valid"))
});

/// `in_main` are those of `SKILL.md`.
pub fn mentions(skill: &Skill, in_main: &[Mention]) -> Vec<Mention> {
    if skill.bundled().next().is_none() {
        return Vec::new();
    }
    let mut named = in_main
        .iter()
        .filter_map(|it| it.sighting.technology)
        .peekable();
    let names_any = named.peek().is_some();
    let may_teach_apis = named.any(apis::are_known_for);
    let mut mentions = scripts::mentions(skill, in_main);
    for (file, part) in skill.parts.iter_enumerated().skip(1) {
        let Some(source) = part.file.readable() else {
            continue;
        };
        if path::is_markdown(&part.path) {
            // A reference only gives versions to what the skill names, and reading it is the dearest step.
            if may_teach_apis {
                mentions.extend(apis_in(source, file));
            }
            if names_any {
                mentions.extend(least_versions_in(source, file));
            }
        }
    }
    mentions
}

fn apis_in(source: &Source, file: FileId) -> Vec<Mention> {
    let mut sightings = Vec::new();
    apis::scan(&source.text, &mut sightings);
    sightings.retain(|it| !is_in_contents(&source.text[it.range.end..]));
    let mut mentions = survey::at_their_lines(sightings, Zone::Reference, source, file);
    // Outside inline code, an API stands in a sample.
    let in_prose = mentions
        .iter()
        .filter(|it| source.text[..it.sighting.range.start].ends_with('`'));
    let mut against: BTreeSet<usize> = in_prose.map(|it| it.line).collect();
    against.retain(|&line| advises_against_apis(source, file, line));
    mentions.retain(|mention| !against.contains(&mention.line));
    mentions
}

/// An entry of a table of contents only points to where an API is taught.
fn is_in_contents(after: &str) -> bool {
    let rest_of_line = head(after, LONGEST_ENTRY).lines().next();
    rest_of_line.is_some_and(|rest| rest.contains("](#"))
}

/// As in "Do not use `useEffectEvent`".
fn advises_against_apis(source: &Source, file: FileId, line: usize) -> bool {
    let on_line = named_on_line(source, file, line);
    let mut apis = on_line
        .iter()
        .filter(|it| it.form() == Form::Api)
        .peekable();
    apis.peek().is_some() && apis.all(|it| it.cues.has(Cue::Negative))
}

fn named_on_line(source: &Source, file: FileId, line: usize) -> Vec<Mention> {
    let range = source.line_range(line);
    if range.len() > LONGEST_LINE {
        return Vec::new();
    }
    let text = source.text[range].replace('*', "");
    survey::paragraph(&text, Zone::Reference, Origin::Skill(file), line)
}

/// Only the lines with such a version are read. Parsing all references would take most of the time.
fn least_versions_in(source: &Source, file: FileId) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let hits = LEAST_VERSIONS
        .iter()
        .flat_map(|it| it.find_iter(&source.text));
    let lines: BTreeSet<usize> = hits.map(|hit| source.line(hit.start())).collect();
    for line in lines {
        mentions.extend(
            named_on_line(source, file, line)
                .into_iter()
                .filter(sets_floor),
        );
    }
    mentions
}

fn sets_floor(mention: &Mention) -> bool {
    let sighting = &mention.sighting;
    sighting.technology.is_some() && matches!(sighting.version, Some(Stated::AtLeast(_)))
}
