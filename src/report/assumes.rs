//! What a skill assumes, for the terminal.

use super::{DIM, paint, safe, wrapped};
use crate::records::{AssumesRecord, opening};
use crate::theme::Strings;

/// The line that opens the skill's page, if anything is required.
pub fn line(assumes: &[AssumesRecord<'_>], strings: &Strings) -> Option<String> {
    let mut sentences = Vec::new();
    for sentence in opening(assumes) {
        let mut text = format!("{} ", strings.get(sentence.lead));
        for part in sentence.parts {
            text += part.joint.map_or("", |joint| strings.get(joint));
            text += &safe(part.title);
        }
        if sentence.others > 0 {
            text += strings.get("opening_and");
            text += &strings
                .get("opening_others")
                .replace("{n}", &sentence.others.to_string());
        }
        sentences.push(text + ".");
    }
    (!sentences.is_empty()).then(|| wrapped("  ", &sentences.join(" ")))
}

/// What is required, what may be, and what is only mentioned, each with its label and with the line of each part.
pub fn facts(assumes: &[AssumesRecord<'_>], strings: &Strings) -> Vec<(String, String)> {
    let mut facts = Vec::new();
    for label in ["assumes_required", "assumes_doubtful", "assumes_mentioned"] {
        let parts: Vec<String> = assumes
            .iter()
            .filter(|it| label_of(it) == label)
            .map(|it| cited(it, strings))
            .collect();
        if !parts.is_empty() {
            facts.push((strings.get(label).to_owned(), parts.join(", ")));
        }
    }
    facts
}

fn label_of(assumption: &AssumesRecord<'_>) -> &'static str {
    if assumption.doubtful {
        "assumes_doubtful"
    } else if assumption.required {
        "assumes_required"
    } else {
        "assumes_mentioned"
    }
}

fn cited(assumption: &AssumesRecord<'_>, strings: &Strings) -> String {
    let mut place = format!("({}:{})", safe(assumption.file), assumption.line);
    if assumption.partial && assumption.required {
        place = format!("{} {place}", strings.get("assumed_in_part"));
    }
    format!("{} {}", safe(&assumption.title), paint(DIM, place))
}
