//! The rules that an article quotes, and the reasons around them.

use std::ops::Range;

use serde::Serialize;

use super::label::Label;
use crate::markdown::{Document, Kind, Node};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    Fact,
    Preference,
    Scale,
}

/// One `> **Rule:** …` or `> **Not a rule:** …`. Ranges are in the article's text, and numbers are its nodes.
#[derive(Debug)]
pub struct Quote {
    /// The block quote that holds it.
    pub node: usize,
    pub fragment: Range<usize>,
    pub dismisses: bool,
    pub kind: Option<RuleKind>,
    /// What stands in the brackets, if it is no kind.
    pub unknown_kind: Option<String>,
    /// Where the label links to.
    pub link: Option<String>,
    pub unless: Vec<Range<usize>>,
    /// The heading of its section.
    pub heading: Option<usize>,
    /// The blocks of its section that say something, quotes of rules apart.
    pub reason: Vec<usize>,
}

impl Quote {
    pub fn all_in(document: &Document) -> Vec<Self> {
        read(document)
    }

    /// The reason as plain text, a line to a block, as the lock holds it.
    pub fn reason_text(&self, document: &Document) -> String {
        let exceptions =
            self.unless.iter().map(|range| format!("Unless: {}", text::one_line(&document.text[range.clone()])));
        let nodes = self.reason.iter().map(|&index| document.node(index));
        let blocks = nodes
            .flat_map(|node| [node].into_iter().chain(node.descendants()))
            .filter(|node| node.kind().is_leaf_block());
        exceptions.chain(blocks.map(|block| text::one_line(block.text()))).collect::<Vec<_>>().join("\n")
    }
}

/// A labelled stretch of a paragraph.
struct Segment<'a> {
    label: Label,
    bracketed: Option<&'a str>,
    head: Range<usize>,
    body: Range<usize>,
}

fn labelled(line: &str, start: usize) -> Option<Segment<'_>> {
    let (colon, sign) = line.match_indices([':', '：']).next()?;
    let (name, bracketed) = match line[..colon].split_once('(') {
        Some((name, rest)) => (name, Some(rest.trim().trim_end_matches(')'))),
        None => (&line[..colon], None),
    };
    let label = Label::read(name).filter(|label| matches!(label, Label::Rule | Label::Unless | Label::Dismissal))?;
    Some(Segment { label, bracketed, head: start..start + colon, body: start + colon + sign.len()..start + line.len() })
}

/// A label counts at the start of any line, since people often leave out the empty `>` line between two.
fn segments(paragraph: Node<'_>) -> Vec<Segment<'_>> {
    let (mut segments, mut start) = (Vec::<Segment<'_>>::new(), paragraph.range().start);
    for line in paragraph.text().split('\n') {
        match (labelled(line, start), segments.last_mut()) {
            (Some(segment), _) => segments.push(segment),
            (None, Some(open)) => open.body.end = start + line.len(),
            (None, None) => {}
        }
        start += line.len() + 1;
    }
    segments
}

fn trimmed(document: &Document, range: Range<usize>) -> Range<usize> {
    let text = &document.text[range.clone()];
    let start = range.end - text.trim_start().len();
    start..start + text.trim().len()
}

fn quote(document: &Document, paragraph: Node<'_>, holder: Node<'_>, segment: &Segment<'_>) -> Quote {
    let kind = match segment.bracketed.and_then(Label::read) {
        Some(Label::Fact) => Some(RuleKind::Fact),
        Some(Label::Preference) => Some(RuleKind::Preference),
        Some(Label::Scale) => Some(RuleKind::Scale),
        _ => None,
    };
    let link = paragraph.descendants().find_map(|node| match node.kind() {
        Kind::Link { destination } if segment.head.contains(&node.range().start) => Some(destination.to_string()),
        _ => None,
    });
    Quote {
        node: holder.index(),
        fragment: trimmed(document, segment.body.clone()),
        dismisses: segment.label == Label::Dismissal,
        unknown_kind: segment.bracketed.filter(|_| kind.is_none()).map(str::to_owned),
        kind,
        link,
        unless: Vec::new(),
        heading: None,
        reason: Vec::new(),
    }
}

fn read(document: &Document) -> Vec<Quote> {
    let mut quotes: Vec<Quote> = Vec::new();
    let mut labelled_blocks = Vec::new();
    for paragraph in document.blocks().filter(|block| matches!(block.kind(), Kind::Paragraph { .. })) {
        let Some(holder) = paragraph.parent().filter(|parent| matches!(parent.kind(), Kind::Quote { .. })) else {
            continue;
        };
        for segment in segments(paragraph) {
            let follows = |quote: &&mut Quote| {
                quote.node == holder.index() || holder.previous().is_some_and(|above| above.index() == quote.node)
            };
            match (segment.label, quotes.last_mut().filter(follows)) {
                (Label::Unless, Some(rule)) => rule.unless.push(trimmed(document, segment.body)),
                (Label::Unless, None) => continue,
                _ => quotes.push(quote(document, paragraph, holder, &segment)),
            }
            labelled_blocks.push(paragraph.index());
        }
    }
    let mut rest = &mut quotes[..];
    for section in sections(document, &labelled_blocks) {
        let (inside, later) = rest.split_at_mut(rest.partition_point(|quote| quote.node < section.end));
        for quote in inside {
            (quote.heading, quote.reason) = (section.heading, section.blocks.clone());
        }
        rest = later;
    }
    quotes
}

#[derive(Default)]
struct Section {
    heading: Option<usize>,
    blocks: Vec<usize>,
    /// The index of the first node after it.
    end: usize,
}

/// Cuts an article at its headings. A subsection that quotes no rule of its own is part of the reason above it.
fn sections(document: &Document, labelled_blocks: &[usize]) -> Vec<Section> {
    let is_labelled = |node: Node<'_>| labelled_blocks.binary_search(&node.index()).is_ok();
    let (mut sections, mut open, mut open_level) = (Vec::new(), Section::default(), 1);
    for node in document.root().children() {
        match node.kind() {
            Kind::Heading { level, .. } => {
                let stands_alone = || {
                    Label::read(node.text()).is_some()
                        || node.section().any(|block| block.descendants().any(is_labelled))
                };
                if open_level == 1 || *level <= open_level || stands_alone() {
                    let next = Section { heading: Some(node.index()), ..Section::default() };
                    sections.push(Section { end: node.index(), ..std::mem::replace(&mut open, next) });
                    open_level = *level;
                }
            }
            Kind::Footnote { .. } => {}
            _ if node.descendants().any(is_labelled) => {
                let others = node.descendants().filter(|&block| block.kind().is_leaf_block() && !is_labelled(block));
                open.blocks.extend(others.map(Node::index));
            }
            _ if !node.text().trim().is_empty() => open.blocks.push(node.index()),
            _ => {}
        }
    }
    sections.push(Section { end: usize::MAX, ..open });
    sections
}
