//! Walks a Markdown file, handing each block to the scanner for its kind.

use super::findings::Findings;
use super::prose::{self, prohibitions};
use super::shell::{self, Flavour};
use super::syntax::Syntax;
use super::{Kind, sql};
use crate::markdown::{Document, Kind as NodeKind, Node};

pub fn scan(document: &Document, findings: &mut Findings) {
    let mut on_load = Vec::new();
    for block in document.blocks() {
        let count = findings.count();
        match block.kind() {
            NodeKind::CodeBlock { info } if info.starts_with('!') => on_load.push(block.text()),
            NodeKind::CodeBlock { .. } => fence(block, &mut on_load, findings),
            _ => {
                inline_code(block, &mut on_load, findings);
                prose::scan(document, block, findings);
            }
        }
        // Most blocks do nothing, so prohibitions are looked for only now.
        if findings.count() > count {
            findings.retract(count, block.text(), &prohibitions::within(block));
        }
    }
    // These run whatever the text around them says.
    for commands in on_load {
        let lines = commands.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.for_each(|line| findings.add(Kind::RunsOnLoad, line, line));
        shell::scan(commands, Flavour::Posix, findings);
    }
}

fn fence<'a>(block: Node<'a>, on_load: &mut Vec<&'a str>, findings: &mut Findings) {
    let text = block.text();
    if let Some(syntax) = Syntax::of_fence(block.language()) {
        syntax.scan(text, findings);
        if syntax == Syntax::Unlabelled && text.contains('`') {
            text.lines().for_each(|line| backticked(line, findings));
        }
    }
    prose::names::mcp_tools(text, findings);
    // The agent's client expands these by pattern, without knowing of fences.
    for at in memchr::memchr_iter(b'`', text.as_bytes()).filter(|&at| marks_on_load(&text[..at])) {
        on_load.extend(text[at + 1..].split_once('`').map(|(command, _)| command).filter(|c| !c.contains('\n')));
    }
}

/// Steps written out in a plain fence still set their commands in backticks.
fn backticked(line: &str, findings: &mut Findings) {
    let count = findings.count();
    line.split('`').skip(1).step_by(2).for_each(|code| shell::scan_inline(code, findings));
    if findings.count() > count {
        findings.retract(count, line, &prohibitions::negated(line));
    }
}

fn inline_code<'a>(block: Node<'a>, on_load: &mut Vec<&'a str>, findings: &mut Findings) {
    for code in block.descendants().filter(|node| *node.kind() == NodeKind::Code) {
        let before = &block.text()[..code.range().start - block.range().start];
        if marks_on_load(before) && code.previous().is_some_and(|node| *node.kind() == NodeKind::Text) {
            on_load.push(code.text());
        } else if prose::says_to_run(before) {
            shell::scan_ordered(code.text(), findings);
            sql::scan_capitals(code.text(), findings);
        } else if prose::says_to_install(before) && !code.text().contains(' ') {
            shell::scan_package(code.text(), findings);
        } else if code.text().contains(' ') {
            shell::scan_inline(code.text(), findings);
            sql::scan_capitals(code.text(), findings);
        }
    }
}

/// Whether the text before a backtick ends in a `!` that stands alone.
fn marks_on_load(before: &str) -> bool {
    before.strip_suffix('!').is_some_and(|before| before.is_empty() || before.ends_with(char::is_whitespace))
}
