//! Walks the tree, and tells each block which labels stand over it.

mod lead_ins;

use std::ops::Range;

use super::clauses::Polarity;
use super::cut::Cutter;
use super::force;
use super::labels::{self, Label, LabelKind, Purpose, Sign};
use super::statements::{Place, Scope, Statement, Statements};
use crate::markdown::{Document, Kind, Node};
use crate::text::sentences;

/// Tags that are never closed would otherwise nest without end.
const MOST_OPEN_SECTIONS: usize = 16;
/// Fences in these languages, or in none, can hold prose.
const TEXT_FENCES: [&str; 5] = ["text", "txt", "plaintext", "markdown", "md"];

pub fn read(document: &Document) -> Statements {
    let mut walk = Walk {
        cutter: Cutter::new(&document.text),
    };
    walk.children(document.root(), Scope::default());
    walk.cutter.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Opener<'a> {
    Heading { level: u8 },
    Tag { name: &'a str },
}

/// The part of a document under a heading or within a tag.
struct Section<'a> {
    opener: Opener<'a>,
    scope: Scope,
}

struct Walk<'a> {
    cutter: Cutter<'a>,
}

impl<'a> Walk<'a> {
    fn children(&mut self, parent: Node<'a>, outer: Scope) {
        let mut sections: Vec<Section<'a>> = Vec::new();
        let mut introduced = None;
        for node in parent.children() {
            let in_section = sections.last().map_or(outer, |section| section.scope);
            let scope = introduced.take().unwrap_or(in_section);
            match *node.kind() {
                Kind::Heading { level, .. } => self.heading(node, level, &mut sections, outer),
                Kind::Literal => self.literal(node, &mut sections, scope),
                Kind::Table { .. } => self.table(node, scope),
                Kind::CodeBlock { .. } => {
                    self.cutter.block(node, place_of_fence(node), scope);
                }
                Kind::Paragraph { .. } => {
                    let own = self.cutter.block(node, place_of_paragraph(node), scope);
                    introduced = node.next().and_then(|next| self.lead_in(own, next, scope));
                }
                _ => self.children(node, scope),
            }
        }
    }

    fn statement(&self, index: usize) -> Statement<'_> {
        let statement = self.cutter.statements.get(index);
        statement.expect("the statement has been read")
    }

    fn purpose_in(&self, scope: Scope) -> Option<Purpose> {
        self.cutter.statements.label(scope.governor?).purpose
    }

    fn binds(&self, scope: Scope) -> bool {
        self.purpose_in(scope).is_some_and(Purpose::binds)
    }

    fn mutes(&self, scope: Scope) -> bool {
        self.purpose_in(scope).is_some_and(Purpose::mutes)
    }

    /// The label that some statements make, with the purpose that their words give it.
    fn label(&self, kind: LabelKind, statements: Range<usize>) -> Option<Label> {
        let all = &self.cutter.statements;
        let entries = &all.entries[statements];
        let range = entries.first()?.range.start..entries.last()?.range.end;
        let words = entries.first()?.words.start..entries.last()?.words.end;
        let text = &self.cutter.text[range.clone()];
        Some(Label {
            kind,
            is_title: false,
            purpose: labels::purpose(text, &all.words[words.clone()]),
            range: sentences::trim(self.cutter.text, range),
            words,
            outer: None,
        })
    }

    /// Stores the label that the last statement read belongs to, and gives the scope under it.
    fn under(&mut self, mut label: Label, outer: Scope) -> Scope {
        label.outer = outer.nearest;
        let governs = match label.purpose {
            None => false,
            Some(purpose) if purpose.binds() || purpose.mutes() => true,
            Some(Purpose::Other) => self.binds(outer),
            Some(Purpose::Steps) => outer.governor.is_none() || self.binds(outer),
            Some(_) => !self.mutes(outer) || label.kind == LabelKind::Column,
        };
        let id = self.cutter.add_label(label);
        if let Some(last) = self.cutter.statements.entries.last_mut() {
            last.introduces = Some(id);
        }
        Scope {
            nearest: Some(id),
            governor: if governs { Some(id) } else { outer.governor },
            lead_in: outer.lead_in,
        }
    }

    fn heading(&mut self, node: Node<'a>, level: u8, open: &mut Vec<Section<'a>>, outer: Scope) {
        let ended = open.iter().position(
            |section| matches!(section.opener, Opener::Heading { level: other } if other >= level),
        );
        open.truncate(ended.unwrap_or(open.len()));
        let mut scope = open.last().map_or(outer, |section| section.scope);
        // A top heading is too far from its subsections to govern them, and a muted list ends at any heading.
        let is_far =
            open.last().map(|section| section.opener) == Some(Opener::Heading { level: 1 });
        if is_far || self.mutes(scope) {
            scope.governor = None;
        }
        let own = self.cutter.block(node, Place::Heading, scope);
        if let Some(mut label) = self.label(LabelKind::Heading, own.clone()) {
            // A title names the subject: a skill about "Firewall rules" is not a list of them.
            label.is_title = level == 1 && node.index() == 1;
            let is_entry = self.binds(scope) && Sign::of(node.text()) == Some(Sign::Cross);
            let is_whole = is_entry || is_whole_rule(self.statement(own.end - 1));
            if label.is_title || (is_whole && label.purpose.is_some_and(Purpose::binds)) {
                label.purpose = None;
            }
            scope = self.under(label, scope);
        }
        let opener = Opener::Heading { level };
        open.push(Section { opener, scope });
    }

    fn literal(&mut self, node: Node<'a>, open: &mut Vec<Section<'a>>, scope: Scope) {
        let own = self.cutter.block(node, Place::Literal, scope);
        let text = node.text().trim();
        if let Some(name) = text.strip_prefix("</").and_then(tag_name) {
            let closed = Opener::Tag { name };
            let ended = open.iter().rposition(|section| section.opener == closed);
            open.truncate(ended.unwrap_or(open.len()));
        } else if let Some(name) = text.strip_prefix('<').and_then(tag_name)
            && !text.ends_with("/>")
            && open.len() < MOST_OPEN_SECTIONS
            && let Some(label) = self.label(LabelKind::Tag, own)
        {
            let scope = self.under(label, scope);
            let opener = Opener::Tag { name };
            open.push(Section { opener, scope });
        }
    }

    fn table(&mut self, table: Node<'a>, mut outer: Scope) {
        let all = &self.cutter.statements;
        let ban = outer.governor.filter(|&id| all.is_ban(all.label(id)));
        // A heading such as "Rules" says nothing of which column holds them.
        if self.binds(outer) {
            outer.governor = None;
        }
        outer.lead_in = None;
        let mut rows = table.children();
        let mut columns = Vec::new();
        for header in rows.next().into_iter().flat_map(Node::children) {
            let own = self.cutter.block(header, Place::Header, outer);
            let label = self.label(LabelKind::Column, own);
            columns.push(label.map_or(outer, |label| self.under(label, outer)));
        }
        // Without its "Never", the "Skip the tests" in a column headed "Rule" would say the opposite.
        if let Some(first) = columns.first_mut()
            && ban.is_some()
            && matches!(self.purpose_in(*first), None | Some(Purpose::Rules))
        {
            first.governor = ban;
        }
        for row in rows {
            let mut from_first_cell = None;
            for (position, cell) in row.children().enumerate() {
                let column = columns.get(position).copied().unwrap_or(outer);
                let scope = from_first_cell.take().unwrap_or(column);
                let own = self.cutter.block(cell, Place::Cell, scope);
                if position == 0 && cell.next().is_some() && !self.binds(scope) {
                    let second = columns.get(1).copied().unwrap_or(outer);
                    from_first_cell = self.row_label(own).map(|label| self.under(label, second));
                }
            }
        }
    }

    /// A first cell such as "Never use" is a lead-in for the second.
    fn row_label(&self, cell: Range<usize>) -> Option<Label> {
        let only = (cell.len() == 1).then(|| self.statement(cell.start))?;
        if !only.force().is_firm() || only.terms().len() > 2 {
            return None;
        }
        let purpose = match only.polarity_at(only.range().end) {
            Polarity::Negative => Purpose::Forbids,
            Polarity::Positive => Purpose::Requires,
        };
        Some(Label {
            purpose: Some(purpose),
            ..self.label(LabelKind::Row, cell)?
        })
    }
}

/// Whether a heading states a rule, as "Never guess an API" does, and so is no label for other rules.
fn is_whole_rule(heading: Statement<'_>) -> bool {
    heading.force().is_firm() && !force::is_unfinished(&heading.terms())
}

fn place_of_paragraph(paragraph: Node<'_>) -> Place {
    let item = paragraph
        .parent()
        .filter(|parent| parent.index() + 1 == paragraph.index());
    match item.map(Node::kind) {
        Some(Kind::Item { number }) => Place::Item {
            ordered: number.is_some(),
        },
        _ => Place::Paragraph,
    }
}

fn place_of_fence(fence: Node<'_>) -> Place {
    let is_text = fence.language().is_none_or(|language| {
        TEXT_FENCES
            .iter()
            .any(|text| text.eq_ignore_ascii_case(language))
    });
    if is_text {
        Place::TextFence
    } else {
        Place::CodeFence
    }
}

/// The name at the start of what follows `<` or `</`.
fn tag_name(rest: &str) -> Option<&str> {
    let name = rest.split([' ', '>']).next()?;
    name.starts_with(char::is_alphabetic).then_some(name)
}
