//! The context in which a skill holds, as its article states it.

use std::ops::Range;

use super::label::Label;
use crate::markdown::{Document, Kind, Node};
use crate::text;

/// One item under "Assumptions".
#[derive(Debug)]
pub struct Assumption {
    pub label: String,
    /// All of the item, in the article's text.
    pub whole: Range<usize>,
    /// The rest of the item, in the article's text.
    pub text: Range<usize>,
    /// It says when the skill stops holding.
    pub is_limit: bool,
}

/// What stands under "Assumptions", and under a heading "Stops holding when" wherever it is.
pub fn all_in(document: &Document) -> Vec<Assumption> {
    let mut blocks: Vec<_> = Label::Assumptions
        .heading_in(document)
        .into_iter()
        .flat_map(Node::section)
        .collect();
    if let Some(heading) = Label::Limit
        .heading_in(document)
        .filter(|heading| !blocks.contains(heading))
    {
        blocks.extend([heading].into_iter().chain(heading.section()));
    }
    let is_heading = |node: &Node<'_>| matches!(node.kind(), Kind::Heading { .. });
    let is_limit = |node: &Node<'_>| {
        (is_heading(node) || matches!(node.kind(), Kind::Paragraph { .. }))
            && Label::read(node.text()) == Some(Label::Limit)
    };
    let mut assumptions = Vec::new();
    for group in blocks.chunk_by(|_, next| !is_heading(next) && !is_limit(next)) {
        if is_limit(&group[0]) {
            let label = group[0].text();
            assumptions.extend(items(&group[1..]).filter_map(|item| assumption(label, item, 0)));
        } else {
            assumptions.extend(items(group).filter_map(|item| {
                let end = label_end(item).unwrap_or(0);
                assumption(&item.text()[..end], item, end)
            }));
        }
    }
    assumptions
}

/// The items of lists and the rows of tables. Paragraphs count if they have a label in bold, or stand alone.
fn items<'a>(blocks: &[Node<'a>]) -> impl Iterator<Item = Node<'a>> {
    let is_list = |node: &Node<'_>| matches!(node.kind(), Kind::List { .. } | Kind::Table { .. });
    let has_list = blocks.iter().any(is_list);
    let is_labelled = |node: Node<'_>| {
        node.children()
            .next()
            .is_some_and(|first| *first.kind() == Kind::Strong && first.text().ends_with(':'))
    };
    blocks.iter().flat_map(move |&block| match block.kind() {
        _ if is_list(&block) => block
            .children()
            .filter(|item| *item.kind() != Kind::Row { head: true })
            .collect(),
        Kind::Paragraph { .. } if !has_list || is_labelled(block) => vec![block],
        _ => Vec::new(),
    })
}

/// Where an item's label ends: with its bold type or its cell, at an early colon, or after "Stops holding when".
fn label_end(item: Node<'_>) -> Option<usize> {
    let typed = item.text();
    let leads = |node: &Node<'_>| {
        matches!(node.kind(), Kind::Strong | Kind::Cell) && node.range().start == item.range().start
    };
    let early = || typed.char_indices().take(36);
    let is_colon = |&(at, c): &(usize, char)| {
        c == '：'
            || (c == ':'
                && typed[at + 1..].starts_with(|next: char| next.is_whitespace() || next == '*'))
    };
    let ends_limit = |&(at, c): &(usize, char)| {
        c.is_whitespace() && Label::read(&typed[..at]) == Some(Label::Limit)
    };
    let marked = item
        .descendants()
        .find(leads)
        .map(|label| label.text().len());
    marked.or_else(|| {
        early()
            .find(|place| is_colon(place) || ends_limit(place))
            .map(|(at, _)| at)
    })
}

/// An item from `start` on, under a label.
fn assumption(label: &str, item: Node<'_>, start: usize) -> Option<Assumption> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ':' | '：' | '—' | '–' | '*');
    let rest = item.text()[start..].trim_start_matches(is_padding);
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    let label = text::one_line(label.trim_matches(is_padding));
    let start = item.range().end - rest.len();
    let is_limit = Label::read(&label) == Some(Label::Limit);
    // A label with nothing after it is a blank that the author has yet to fill.
    (!rest.trim().is_empty()).then(|| Assumption {
        label,
        whole: item.range(),
        text: start..start + rest.trim_end().len(),
        is_limit,
    })
}
