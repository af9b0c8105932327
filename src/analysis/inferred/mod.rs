//! What a skill itself says about where it holds, for when no article states its assumptions.

mod cues;
mod versions;

use serde::Serialize;

use crate::markdown::{Document, Kind, Node};
use crate::text;
use cues::{LABELS, LANGUAGES, Language, OPENINGS};

const LONGEST_TEXT: usize = 200;
const LONGEST_LABEL: usize = 60;
/// A longer section has gone on to something else, such as the steps to set things up.
const MOST_PER_SECTION: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Needs,
    Versions,
    NotFor,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Inferred {
    pub topic: Topic,
    /// The skill's own words.
    pub text: String,
    pub line: usize,
}

/// In line order. What is said twice is given once, at its first line.
pub fn in_document(document: &Document) -> Vec<Inferred> {
    let mut found = Vec::new();
    let mut add = |topic, offset, said: &str| {
        let text = text::one_line(&text::shorten(said, LONGEST_TEXT));
        found.push(Inferred { topic, text, line: document.line(offset) });
    };
    for block in document.blocks().filter(|block| !matches!(block.kind(), Kind::CodeBlock { .. } | Kind::Literal)) {
        let start = block.range().start;
        if let Some((topic, entries)) = section(block) {
            entries.into_iter().for_each(|(offset, entry)| add(topic, offset, &entry));
        } else if matches!(block.kind(), Kind::Paragraph { .. }) {
            statements(block.text()).for_each(|(topic, at, sentence)| add(topic, start + at, sentence));
        }
        versions::within(block.text()).for_each(|(at, version)| add(Topic::Versions, start + at, version));
    }
    found.sort_by_key(|inferred| (inferred.line, inferred.topic));
    let mut seen = foldhash::HashSet::default();
    found.retain(|inferred| seen.insert((inferred.topic, inferred.text.to_lowercase())));
    found
}

/// The topic of a heading or a lead-in, and whether its words may mean something else.
fn label(text: &str) -> Option<(Topic, bool)> {
    let text = Some(text).filter(|text| text.len() <= LONGEST_LABEL)?;
    let text = text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_vague = || LANGUAGES.iter().any(|language| language.vague_labels.contains(&text.as_str()));
    LABELS.topic_of(&text).map(|topic| (topic, false)).or_else(|| is_vague().then_some((Topic::Needs, true)))
}

/// The entries under a heading or a lead-in that names a topic, each with its offset.
fn section(block: Node) -> Option<(Topic, Vec<(usize, String)>)> {
    let is_heading = matches!(block.kind(), Kind::Heading { .. });
    let (title, inline) = block.text().split_once(':').unwrap_or((block.text(), ""));
    let is_top = block.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Root | Kind::Quote { .. }));
    let is_lead_in = is_top && title.len() < block.text().len();
    let (topic, vague) = (is_heading || is_lead_in).then_some(title).and_then(label)?;
    let mut entries = Vec::new();
    if !is_heading && !inline.trim().is_empty() {
        entries.push((block.range().start, if topic == Topic::Needs { inline } else { block.text() }.to_owned()));
    } else {
        let body = std::iter::successors(block.next(), |node| node.next());
        let body = body.take(if is_heading { 4 } else { 1 }).take_while(|n| !matches!(n.kind(), Kind::Heading { .. }));
        for node in body {
            // A list under a condition is troubleshooting, and a second list is often "use it when".
            let text = node.text().trim_end();
            let conditional = LANGUAGES.iter().any(|language| text.starts_with(language.condition));
            if text.ends_with(':') && (conditional || (!entries.is_empty() && topic == Topic::NotFor)) {
                break;
            }
            entries.extend(entries_of(node));
            if matches!(node.kind(), Kind::List { .. } | Kind::Table { .. }) {
                break;
            }
        }
    }
    entries.truncate(MOST_PER_SECTION);
    let names_tools = entries.iter().filter(|(_, entry)| names_tool(entry)).count() * 2 >= entries.len();
    (!vague || names_tools).then_some((topic, entries))
}

fn entries_of(node: Node) -> Vec<(usize, String)> {
    let paragraph = |node: Node| {
        let text = node.text().trim_end();
        let stands_alone = !text.ends_with(':') && text.contains(char::is_alphabetic);
        (matches!(node.kind(), Kind::Paragraph { .. }) && stands_alone).then(|| (node.range().start, text.to_owned()))
    };
    let row = |row: Node| {
        let cells: Vec<&str> = row.children().take(3).map(|cell| cell.text().trim()).collect();
        (row.range().start, cells.join(" · "))
    };
    match node.kind() {
        Kind::List { .. } => node.children().filter_map(|item| paragraph(item.children().next()?)).collect(),
        Kind::Table { .. } => node.children().skip(1).map(row).collect(),
        _ => paragraph(node).into_iter().collect(),
    }
}

/// Whether an entry under a vague heading is about software or access.
fn names_tool(entry: &str) -> bool {
    let lower = entry.to_lowercase();
    let says = |language: &Language| language.tool_words.iter().any(|word| lower.contains(word));
    LANGUAGES.iter().any(says) || versions::names_product(entry)
}

/// Sentences such as "This skill requires…" and "Do not use this skill for…", each with its offset.
fn statements(text: &str) -> impl Iterator<Item = (Topic, usize, &str)> {
    let ends = memchr::memchr_iter(b'.', text.as_bytes()).filter(|&at| text[at + 1..].starts_with([' ', '\n']));
    let mut start = 0;
    ends.map(|at| at + 2).chain([text.len()]).filter_map(move |end| {
        let at = std::mem::replace(&mut start, end);
        let sentence = text[at..end].trim_end();
        let topic = OPENINGS.topic_of(sentence)?;
        (!sentence.ends_with(':')).then_some((topic, at, sentence))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::markdown::Dialect;
    use crate::source::Source;

    fn found(text: &str) -> Vec<String> {
        let document = Document::parse(&Arc::new(Source::decode("SKILL.md", text.as_bytes())), 0, Dialect::Skill);
        in_document(&document).iter().map(|it| format!("{} {:?} {}", it.line, it.topic, it.text)).collect()
    }

    #[test]
    fn reads_sections_lead_ins_and_sentences() {
        assert_eq!(found("## 1. Prerequisites\n\n- A kiln\n\n## Steps\n\n- Fire it"), ["3 Needs A kiln"]);
        assert_eq!(found("**Don't use when:**\n- The clay is wet"), ["2 NotFor The clay is wet"]);
        assert_eq!(found("It glazes. This skill is not for glass."), ["1 NotFor This skill is not for glass."]);
    }

    #[test]
    fn reads_vietnamese() {
        assert_eq!(found("## Khi nào không nên dùng\n\n- Đất còn ướt"), ["3 NotFor Đất còn ướt"]);
        assert_eq!(found("## Yêu cầu\n\n- Đã cài ffmpeg"), ["3 Needs Đã cài ffmpeg"]);
    }

    #[test]
    fn requirements_are_needs_only_when_they_name_tools() {
        assert_eq!(found("## Requirements\n\n- The kiln CLI, installed"), ["3 Needs The kiln CLI, installed"]);
        assert!(found("## Requirements\n\n- Keep the summary short\n- Name an owner").is_empty());
    }

    #[test]
    fn versions_follow_a_known_product_and_are_given_once() {
        let text =
            "Tried on Ruby 3.3+, PostgreSQL 15 to 17 and Node.js >= 20.\n\nStep 2 uses Ruby 3.3+ and Go 3 times.";
        assert_eq!(found(text), ["1 Versions Ruby 3.3+", "1 Versions PostgreSQL 15 to 17", "1 Versions Node.js >= 20"]);
    }
}
