//! Names that stand in a run, as in "React, Vue or Svelte".

use super::mention::{Cue, Cues, Form, Mention};
use super::vocabulary::VOCABULARY;
use crate::analysis::reader::words_of;

/// In bytes. More than this between two names is no joiner.
const LONGEST_JOINT: usize = 16;
/// What is said of one end of a run holds for all of it: "Needs gh and jq", "gh and jq must be installed".
const SHARED: [Cue; 4] = [Cue::Demanded, Cue::Insisted, Cue::Spared, Cue::Leading];

#[derive(PartialEq)]
enum Joint {
    And,
    Or,
    /// A comma or a slash, which may mean either.
    Mark,
}

/// The mentions are one statement's, in order.
pub fn mark(text: &str, mentions: &mut [Mention]) {
    let mut names: Vec<&mut Mention> = mentions.iter_mut().filter(|it| is_named(it)).collect();
    for run in names.chunk_by_mut(|a, b| joint(text, a, b).is_some()) {
        let start = run[0].sighting.range.start;
        if run.iter().all(|it| it.sighting.range.start == start) {
            continue;
        }
        let mut cues = Cues::default();
        for cue in SHARED {
            cues.add_if(cue, run.iter().any(|it| it.cues.has(cue)));
        }
        let together = if run.len() == 2 {
            Cue::Pair
        } else {
            Cue::Listed
        };
        // In "React with npm or pnpm", the choice starts after "with".
        for part in run.chunk_by_mut(|a, b| joint(text, a, b) != Some(Joint::And)) {
            let mut pairs = part.windows(2);
            let is_choice = pairs.any(|pair| {
                joint(text, pair[0], pair[1]) == Some(Joint::Or)
                    || are_rivals_in_brackets(pair[0], pair[1])
            });
            for mention in part {
                mention.cues.add_all(cues);
                mention
                    .cues
                    .add(if is_choice { Cue::Choice } else { together });
            }
        }
    }
    for second in 1..names.len() {
        if are_slashed_rivals(text, names[second - 1], names[second]) {
            names[second - 1].cues.add(Cue::Choice);
            names[second].cues.add(Cue::Choice);
        }
    }
}

/// As in "Node.js/Deno". In "React/Tailwind" both are meant.
fn are_slashed_rivals(text: &str, first: &Mention, second: &Mention) -> bool {
    let between = text.get(first.sighting.range.end..second.sighting.range.start);
    between == Some("/") && are_rivals(first, second)
}

/// As in "A web framework (Flask, Django, Express)".
fn are_rivals_in_brackets(first: &Mention, second: &Mention) -> bool {
    first.cues.has(Cue::Bracketed) && are_rivals(first, second)
}

fn are_rivals(first: &Mention, second: &Mention) -> bool {
    let technologies = first.sighting.technology.zip(second.sighting.technology);
    technologies.is_some_and(|(one, other)| one.is_rival_of(other))
}

fn is_named(mention: &Mention) -> bool {
    matches!(
        mention.form(),
        Form::Name | Form::Titled | Form::Word | Form::Code | Form::InlineCommand
    )
}

/// What joins two names, if little more than that stands between them.
fn joint(text: &str, first: &Mention, second: &Mention) -> Option<Joint> {
    let Some(between) = text.get(first.sighting.range.end..second.sighting.range.start) else {
        return Some(Joint::Mark);
    };
    if between.len() > LONGEST_JOINT {
        return None;
    }
    let words = words_of(between);
    if VOCABULARY.or.occur_in(&words) || VOCABULARY.or.has(&words) {
        return Some(Joint::Or);
    }
    if VOCABULARY.and.has(&words) || (words.len() == 2 && VOCABULARY.and.occur_in(&words)) {
        return Some(Joint::And);
    }
    (words.is_empty() && between.contains([',', '/', '+', '&'])).then_some(Joint::Mark)
}
