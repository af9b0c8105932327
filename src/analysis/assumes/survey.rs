//! Takes each part of a skill to the scanners for its sort, and gives each sighting its setting.

use super::assumption::Origin;
use super::labelled;
use super::mention::{Cue, Cues, Form, Mention, Sighting, Stated, Zone};
use super::products::{self, Products};
use super::runs;
use super::scan::numbers::Written;
use super::scan::{
    agents, apis, commands, guards, imports, names, numbers, packages, paths, variables,
};
use super::setting::Setting;
use super::technologies::{Ecosystem, Technology};
use super::vocabulary::VOCABULARY;
use crate::analysis::effects::{Flavour, Syntax};
use crate::analysis::reader::{self, Mood, Place, Statement, Statements};
use crate::content::FileId;
use crate::markdown::{self, Document, Node};
use crate::source::Source;

pub const MAIN: Origin = Origin::Skill(FileId::Main);

pub fn without_setting(
    sightings: Vec<Sighting>,
    zone: Zone,
    origin: Origin,
    line: usize,
) -> Vec<Mention> {
    let mentions = sightings.into_iter().map(|sighting| Mention {
        sighting,
        zone,
        cues: Cues::default(),
        origin,
        line,
    });
    mentions.collect()
}

/// The same for what was seen in a bundled file.
pub fn at_their_lines(
    sightings: Vec<Sighting>,
    zone: Zone,
    source: &Source,
    file: FileId,
) -> Vec<Mention> {
    let mut mentions = without_setting(sightings, zone, Origin::Skill(file), 0);
    for mention in &mut mentions {
        mention.line = source.line(mention.sighting.range.start);
    }
    mentions
}

/// What a text that is not part of a document names. All of it is cited as one line.
pub fn paragraph(text: &str, zone: Zone, origin: Origin, line: usize) -> Vec<Mention> {
    paragraph_with(text, &Products::default(), zone, origin, line)
}

/// The same for a skill whose products are known.
pub fn paragraph_with(
    text: &str,
    products: &Products<'_>,
    zone: Zone,
    origin: Origin,
    line: usize,
) -> Vec<Mention> {
    let statements = reader::read_plain(text);
    let mut sightings = Vec::new();
    for statement in statements.iter() {
        sentence(text, statement, products, &mut sightings);
        paths::in_words(text, statement, &mut sightings);
    }
    variables::scan(text, &mut sightings);
    apis::scan(text, &mut sightings);
    let mut mentions = without_setting(sightings, zone, origin, line);
    for_each_statement(&statements, &mut mentions, |statement, own| {
        let mut setting = Setting::of(&statements, statement);
        let mut of_zone = Cues::default();
        of_zone.add_if(Cue::Prerequisite, zone == Zone::Compatibility);
        setting.add(of_zone);
        add_cues(text, &setting, own);
        if zone == Zone::Summary && statement.index() > 0 {
            own.iter_mut()
                .for_each(|mention| mention.zone = Zone::Description);
        }
    });
    mentions
}

pub fn body(document: &Document, statements: &Statements, products: &Products<'_>) -> Vec<Mention> {
    let text = &document.text;
    let mut sightings = Vec::new();
    for statement in statements.iter() {
        if !matches!(
            statement.place(),
            Place::CodeFence | Place::TextFence | Place::Literal
        ) {
            sentence(text, statement, products, &mut sightings);
            if statement.mood() == Mood::Order {
                paths::in_words(text, statement, &mut sightings);
            }
        }
    }
    for block in document.blocks() {
        if matches!(block.kind(), markdown::Kind::CodeBlock { .. }) {
            fence(text, block, &mut sightings);
        }
    }
    for sighting in sightings.iter_mut().filter(|it| it.version.is_none()) {
        take_version_from_next_cell(document, statements, sighting);
    }
    variables::scan(text, &mut sightings);
    apis::scan(text, &mut sightings);
    agents::scan(text, &mut sightings);
    drop_struck_out(document, &mut sightings);
    let second_heading = document.headings().nth(1);
    let opening_end = second_heading.map_or(text.len(), |(heading, ..)| heading.range().start);
    let mut mentions = without_setting(sightings, Zone::Prose, MAIN, 0);
    for mention in &mut mentions {
        mention.line = document.line(mention.sighting.range.start);
    }
    for_each_statement(statements, &mut mentions, |statement, own| {
        let mut setting = Setting::of(statements, statement);
        setting.add(cues_of_block(document, statements, statement));
        add_cues(text, &setting, own);
        let zone = zone(document, statement, opening_end);
        for mention in own {
            mention.zone = zone;
            take_listed_version(document, statement, mention);
        }
    });
    mentions
}

fn drop_struck_out(document: &Document, sightings: &mut Vec<Sighting>) {
    let struck = document
        .nodes()
        .filter(|it| *it.kind() == markdown::Kind::Strikethrough);
    let struck: Vec<_> = struck.map(Node::range).collect();
    sightings.retain(|sighting| {
        let start = sighting.range.start;
        let earlier = &struck[..struck.partition_point(|it| it.start <= start)];
        earlier.last().is_none_or(|it| !it.contains(&start))
    });
}

/// Among prerequisites, the number in "React: 18" or `| React | 18 |` is a version. Elsewhere it may be a count.
fn take_listed_version(document: &Document, statement: Statement<'_>, mention: &mut Mention) {
    let sighting = &mut mention.sighting;
    let is_listed = mention.cues.has(Cue::Prerequisite) && mention.cues.has(Cue::Leading);
    if !is_listed || sighting.version.is_some() || sighting.technology.is_none() {
        return;
    }
    let block = statement.block(document);
    let rest = document.text.get(sighting.range.end..block.range().end);
    let typed = match rest.map(str::trim) {
        Some("") if *block.kind() == markdown::Kind::Cell => block.next().map(Node::text),
        rest => rest.and_then(|it| it.strip_prefix(':')),
    };
    let typed = typed.unwrap_or_default().trim();
    let written = numbers::version_at_start(typed, sighting.technology);
    sighting.version = written
        .filter(|it| it.length == typed.len())
        .map(|it| it.version);
}

/// As in the row `| Node.js | 20+ |`.
fn take_version_from_next_cell(
    document: &Document,
    statements: &Statements,
    sighting: &mut Sighting,
) {
    let block = document.block_at(sighting.range.start);
    let cell = block.filter(|it| {
        *it.kind() == markdown::Kind::Cell && it.text().trim().len() == sighting.range.len()
    });
    if let Some(next) = cell
        .and_then(Node::next)
        .filter(|_| sighting.technology.is_some())
    {
        let written = numbers::version_at_start(next.text(), sighting.technology);
        let own = statements.at(next.range().start);
        let column = own.and_then(|it| it.labels().next());
        let header = column.map_or(&[][..], |it| statements.words_of(it));
        let is_least = VOCABULARY.before_least.at_start(header).is_some();
        sighting.version = match written {
            Some(Written {
                version: Stated::Bare(least),
                ..
            }) if is_least => Some(Stated::AtLeast(least)),
            written => written.filter(|it| it.is_marked).map(|it| it.version),
        };
    }
}

/// Sorts mentions, and hands over those of each statement together.
fn for_each_statement<'a>(
    statements: &'a Statements,
    mentions: &mut [Mention],
    mut visit: impl FnMut(Statement<'a>, &mut [Mention]),
) {
    mentions.sort_by_key(|mention| mention.sighting.range.start);
    let mut rest = mentions;
    while let Some(first) = rest.first() {
        let statement = statements
            .touching(first.sighting.range.start..usize::MAX)
            .next();
        let Some(statement) = statement else {
            return;
        };
        let count =
            rest.partition_point(|mention| mention.sighting.range.start < statement.range().end);
        let (own, later) = rest.split_at_mut(count);
        visit(statement, own);
        rest = later;
    }
}

fn add_cues(text: &str, setting: &Setting<'_>, mentions: &mut [Mention]) {
    for mention in mentions.iter_mut() {
        // The dot of ".NET" is no part of a word.
        let start = mention.sighting.range.start;
        let dot = usize::from(text.get(start..).is_some_and(|it| it.starts_with('.')));
        mention.cues = setting.cues_at(start + dot);
        let after = setting.cues_after(&mention.sighting, mention.cues);
        mention.cues.add_all(after);
        if mention.form() == Form::Guarded {
            mention.cues.add(Cue::Insisted);
            mention.cues.remove(Cue::Condition);
        }
    }
    if !setting.statement().words().is_empty() {
        runs::mark(text, mentions);
    }
}

/// What the rest of its row says of a cell, whether an item is one of a choice, and whether a heading names a sample.
fn cues_of_block(document: &Document, statements: &Statements, statement: Statement<'_>) -> Cues {
    /// A row's further statements are passed over, so that the work for each cell has a bound.
    const MOST_IN_ROW: usize = 6;
    let block = statement.block(document);
    let mut cues = Cues::default();
    match statement.place() {
        Place::Cell => {
            let row = block.parent().unwrap_or(block);
            for other in statements.touching(row.range()).take(MOST_IN_ROW) {
                cues.add_all(labelled::cues_of_table_cell(
                    statements,
                    other,
                    other.text(document),
                ));
            }
            // An answer is of what its row starts with.
            if block.previous().is_some() {
                cues.remove(Cue::Prerequisite);
            }
        }
        Place::Item { .. } => {
            let mut around = std::iter::successors(block.parent(), |it| it.parent());
            let list = around.find(|it| matches!(it.kind(), markdown::Kind::List { .. }));
            let lead = list.and_then(|it| statements.touching(0..it.range().start).next_back());
            cues.add_if(Cue::Choice, lead.is_some_and(labelled::offers_choice));
        }
        Place::CodeFence => {
            let line = statement.text(document);
            let is_branch = ["if ", "elif ", "[ -"]
                .iter()
                .any(|it| line.starts_with(it));
            cues.add_if(Cue::Condition, is_branch);
            cues.add_if(Cue::Alternative, line.contains("# or"));
        }
        Place::Heading => cues.add_if(Cue::Sample, is_heading_of_sample(block)),
        _ => {}
    }
    cues
}

/// Whether a block is a heading, other than a title, that stands right over a fence.
pub fn is_heading_of_sample(heading: Node<'_>) -> bool {
    let is_low = matches!(heading.kind(), markdown::Kind::Heading { level: 2.., .. });
    is_low
        && heading
            .next()
            .is_some_and(|next| matches!(next.kind(), markdown::Kind::CodeBlock { .. }))
}

fn zone(document: &Document, statement: Statement<'_>, opening_end: usize) -> Zone {
    match statement.place() {
        Place::CodeFence | Place::TextFence => Zone::Fence,
        Place::Heading if statement.block(document).index() == 1 => Zone::Title,
        Place::Heading => Zone::Heading,
        Place::Cell | Place::Header => Zone::Table,
        _ if statement.range().start < opening_end => Zone::Opening,
        _ => Zone::Prose,
    }
}

fn sentence(
    text: &str,
    statement: Statement<'_>,
    products: &Products<'_>,
    found: &mut Vec<Sighting>,
) {
    let first = found.len();
    names::in_words(text, statement.words(), found);
    products.scan(text, statement.words(), first, found);
    if found.len() == first {
        found.extend(products::prerequisite(text, statement));
    }
    for range in statement.code() {
        let code = text[range.clone()].trim();
        if commands::is_command(code) {
            let first = found.len();
            commands::scan(text, code, Flavour::Posix, Form::InlineCommand, found);
            // So that "`npm ci` or `yarn install`" is a run.
            if let Some(program) = found[first..]
                .iter_mut()
                .find(|it| it.range.start == range.start && it.form == Form::InlineCommand)
            {
                program.range.end = range.end;
            }
        } else if !code.contains(' ') && !names_a_skill(&text[range.end..]) {
            let is_package =
                packages::is_called_package(statement.words(), statement.word_at(range.start));
            single_word(text, code, is_package, found);
        }
    }
}

/// Whether the text after a piece of code says that it is another skill, as in "the `deploy` skill".
fn names_a_skill(after: &str) -> bool {
    let next = after.trim_start_matches(['`', '*']);
    [" skill", " plugin", " subagent", " agent"]
        .iter()
        .any(|noun| next.starts_with(noun))
}

/// Inline code of one word may be a path, a package or a program.
fn single_word(text: &str, code: &str, is_package: bool, found: &mut Vec<Sighting>) {
    let before = found.len();
    paths::scan(text, code, Form::Code, found);
    if found.len() > before {
        return;
    }
    let name = imports::without_version(code);
    if is_package && Technology::of_program(name).is_none() {
        return packages::add(text, name, found);
    }
    let may_be_package = name.starts_with(|c: char| c.is_ascii_lowercase() || c == '@')
        && !name.contains('(')
        && Technology::of_program(name).is_none();
    for ecosystem in [Ecosystem::Npm, Ecosystem::Pypi] {
        if found.len() == before && may_be_package {
            imports::package(ecosystem, name, Form::Code, text, found);
        }
    }
    if found.len() == before {
        commands::program(name, Form::Code, text, found);
    }
    if found.len() == before {
        found.extend(names::in_code(text, name));
    }
}

fn fence(text: &str, block: Node<'_>, found: &mut Vec<Sighting>) {
    let code = block.text();
    if let Some(language) = block.language().and_then(Technology::of_fence) {
        let start = block.range().start;
        found.push(Sighting::of(language, Form::Fence, start..start));
        imports::scan(text, code, language, found);
    }
    match Syntax::of_fence(block.language()) {
        Syntax::Shell(flavour) => {
            commands::scan(text, code, flavour, Form::Command, found);
            guards::scan(text, code, found);
        }
        Syntax::Unlabelled if block.language().is_none() => {
            for line in code
                .lines()
                .map(str::trim)
                .filter(|line| is_known_command(line))
            {
                commands::scan(text, line, Flavour::Posix, Form::Command, found);
            }
        }
        _ => {}
    }
}

/// Whether a line of a fence of no stated language is a command, and not prose or output.
fn is_known_command(line: &str) -> bool {
    let line = line.trim_start_matches("$ ");
    let line = line.rsplit(" && ").next().unwrap_or(line);
    let first = line.split(' ').next().unwrap_or(line);
    let is_known = Technology::of_program(commands::name_of(first)).is_some() || first == "bash";
    let is_short = line.split(' ').count() <= 3 || first.contains("venv");
    commands::is_command(line)
        && (line.contains(" --") || (is_known && (is_short || line.contains(" -"))))
}
