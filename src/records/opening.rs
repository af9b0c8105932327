//! The one line that opens a skill's page: "For Next.js 15+ and PostgreSQL. Needs gh. May need SHOP_TOKEN."

use serde::Serialize;

use super::assumptions::AssumesRecord;
use crate::analysis::assumes::Kind;

/// A sentence names this many things, and counts the rest.
const MOST_PARTS: usize = 4;

#[derive(Serialize)]
pub struct Sentence<'a> {
    /// The interface string that it starts with.
    pub lead: &'static str,
    pub parts: Vec<Part<'a>>,
    /// How many more there are.
    pub others: usize,
}

#[derive(Serialize)]
pub struct Part<'a> {
    /// The interface string that stands before it, unless it is the first.
    pub joint: Option<&'static str>,
    /// Without a version that the sentence does not hold for.
    pub title: &'a str,
    pub assumption: &'a AssumesRecord<'a>,
}

const IN_PART: &str = "opening_in_part";

/// Up to four sentences. The last has the guesses, so that they are not taken for facts.
pub fn opening<'a>(assumes: &'a [AssumesRecord<'a>]) -> Vec<Sentence<'a>> {
    let required = assumes.iter().filter(|it| it.required);
    let subjects: Vec<_> = required.clone().filter(|it| is_subject(it)).collect();
    let in_part = required.clone().filter(|it| it.partial && !it.doubtful);
    let worth_saying = required.filter(|it| !goes_without_saying(it, &subjects));
    let (guesses, sure): (Vec<_>, Vec<_>) = worth_saying.partition(|it| it.doubtful);
    let (purposes, needs) = sure.into_iter().partition(|it| is_subject(it));
    let sentences = [
        sentence("opening_for", purposes),
        sentence("opening_needs", needs),
        sentence(IN_PART, in_part.collect()),
        sentence("assumes_doubtful", guesses),
    ];
    sentences
        .into_iter()
        .filter(|it| !it.parts.is_empty())
        .collect()
}

/// Whether it is what the skill is for, rather than something that it uses.
fn is_subject(record: &AssumesRecord<'_>) -> bool {
    matches!(record.kind, Kind::Stack | Kind::Os | Kind::Agent) && !record.assumption.for_scripts
}

/// "For Next.js" already says React, and "For Terraform" already says `terraform`.
fn goes_without_saying(record: &AssumesRecord<'_>, subjects: &[&AssumesRecord<'_>]) -> bool {
    let Some(technology) = record
        .assumption
        .technology()
        .filter(|_| record.version.is_none() || (record.partial && !record.doubtful))
    else {
        return false;
    };
    let mut named = subjects
        .iter()
        .filter(|subject| record.doubtful || !subject.doubtful)
        .filter_map(|subject| subject.assumption.technology());
    match record.kind {
        Kind::Program => {
            technology.own_program() == Some(record.name) && named.any(|it| it == technology)
        }
        _ => named.any(|it| it.implied().contains(&technology)),
    }
}

fn sentence<'a>(lead: &'static str, all: Vec<&'a AssumesRecord<'a>>) -> Sentence<'a> {
    // "and 1 more" is no shorter than the name.
    let shown = if all.len() > MOST_PARTS + 1 {
        MOST_PARTS
    } else {
        all.len()
    };
    let mut parts = Vec::new();
    for (index, &assumption) in all.iter().take(shown).enumerate() {
        let joint = if index + 1 == all.len() {
            "opening_and"
        } else {
            "opening_comma"
        };
        let title = if assumption.partial && !assumption.doubtful && lead != IN_PART {
            assumption.assumption.title()
        } else {
            &assumption.title
        };
        parts.push(Part {
            joint: (index > 0).then_some(joint),
            title,
            assumption,
        });
    }
    Sentence {
        lead,
        parts,
        others: all.len() - shown,
    }
}
