use super::prelude::*;
use crate::content::{FileId, Library, Place, SkillId, Target};
use crate::diagnostic::suggest;
use crate::markdown::{Document, Kind, Node, heading_id};
use crate::path;
use crate::text::{head, tail};

pub const CHECK: Check = Check {
    name: "dead-reference",
    level: Level::Warn,
    concern: Concern::Reader,
    explanation: "A link, or a path in inline code or in a sentence, names a bundled file that is not there or that \
        differs in letter case, or a link names a heading that its file lacks. The agent will fail to open it. Examples, patterns and paths that may belong to \
        the user's own project raise nothing.",
    bad: "Read `GUIDE.md`.   (the file is guide.md)",
    good: "Read `guide.md`.",
    run: &[Run::Skill(skill), Run::Article(article)],
};

/// Markdown that `SKILL.md` names in these folders is the skill's own, even where the whole folder is missing.
const READING_FOLDERS: [&str; 3] = ["references/", "reference/", "resources/"];
/// Shortly before a path, these make it an illustration. In lower case.
const INSTANCES: [&str; 9] = [
    "example:",
    "examples:",
    "good:",
    "bad:",
    "for example",
    "e.g.",
    "such as",
    "ví dụ",
    "chẳng hạn",
];
/// Right after a path, these say that the file is only imagined.
const IMAGININGS: [&str; 2] = [" would ", " could "];

fn skill(subject: &Subject<'_>) -> Faults {
    let parts = subject
        .skill
        .parts
        .iter_enumerated()
        .filter(|(index, _)| subject.facts.mentioned()[*index]);
    let documents =
        parts.filter_map(|(index, part)| Some((Place::Part(subject.id, index), part.document()?)));
    documents
        .flat_map(|(place, document)| judge(&subject.analysis.library, place, document))
        .collect()
}

fn article(analysis: &Analysis, id: ArticleId) -> Faults {
    judge(
        &analysis.library,
        Place::Article(id),
        &analysis.library.articles[id].document,
    )
}

fn judge(library: &Library, place: Place, document: &Document) -> Faults {
    let mut seen = foldhash::HashSet::default();
    let mut findings = Vec::new();
    for node in document.nodes() {
        let (typed, target) = match node.kind() {
            Kind::Link { destination } | Kind::Image { destination } => {
                let (target, fragment) = library.follow(place, destination);
                if let Target::Page(other) = target
                    && other != place
                    && lacks_heading(library, other, &fragment)
                    && seen.insert(&**destination)
                {
                    let message = message!("no-such-heading", typed = &**destination);
                    findings.push(Diagnostic::at(
                        node.span(),
                        message,
                        message!("no-such-heading-help"),
                    ));
                }
                (&**destination, target)
            }
            Kind::Code | Kind::Text if matches!(place, Place::Part(..)) => {
                let Some(typed) = path_in(library, place, node).filter(|_| !node.is_link_text())
                else {
                    continue;
                };
                (typed, library.locate(place, typed))
            }
            _ => continue,
        };
        let (message, help) = match (target, place) {
            (Target::WrongCase(Place::Part(skill, part)), _) => {
                let real = &library.skills[skill].parts[part].path;
                (
                    message!("wrong-case", typed = typed, real = real),
                    message!("wrong-case-help"),
                )
            }
            (Target::Missing, Place::Part(skill, part))
                if means_bundled_file(library, skill, part, node, typed) =>
            {
                let files = library.skills[skill]
                    .bundled()
                    .map(|part| part.path.as_str());
                let namesakes =
                    files.filter(|file| strsim::jaro(path::stem(file), path::stem(typed)) > 0.85);
                (
                    message!("no-bundled-file", typed = typed),
                    suggest(typed, namesakes, message!("no-bundled-file-help")),
                )
            }
            (Target::Missing, Place::Article(_)) => (
                message!("no-linked-file", typed = typed),
                message!("no-linked-file-help"),
            ),
            _ => continue,
        };
        if seen.insert(typed) {
            findings.push(Diagnostic::at(node.span(), message, help));
        }
    }
    findings
}

fn lacks_heading(library: &Library, place: Place, fragment: &str) -> bool {
    let is_line =
        fragment.starts_with('L') && fragment[1..].starts_with(|c: char| c.is_ascii_digit());
    if fragment.is_empty() || fragment == "top" || is_line {
        return false;
    }
    library.document(place).is_some_and(|document| {
        let id = heading_id(fragment.trim_start_matches("user-content-"));
        // A skill's HTML is not parsed, so an anchor of the author's own is only text.
        let own_anchors = [
            format!("=\"{fragment}\""),
            format!("='{fragment}'"),
            format!("{{#{fragment}}}"),
        ];
        !document.ids.contains(fragment)
            && !document.ids.contains(&id)
            && !own_anchors
                .iter()
                .any(|anchor| document.source.text.contains(anchor))
    })
}

/// The path that some code names, or that a sentence names beyond doubt.
fn path_in<'a>(library: &Library, place: Place, node: Node<'a>) -> Option<&'a str> {
    let text = node.text();
    if *node.kind() == Kind::Code {
        return Library::paths_in(text).next();
    }
    let in_fence = || {
        node.parent()
            .is_some_and(|parent| matches!(parent.kind(), Kind::CodeBlock { .. }))
    };
    let words = Some(text)
        .filter(|text| text.contains(".md") && !in_fence())?
        .split_whitespace();
    words
        .map(|word| word.trim_matches(['.', ',', ';', ':', '(', ')']))
        .find(|word| is_reading(word) || differs_in_case(library, place, word))
}

/// A `skill.md` has a check of its own.
fn differs_in_case(library: &Library, place: Place, word: &str) -> bool {
    word.ends_with(".md")
        && !path::is_skill_file(word)
        && matches!(library.locate(place, word), Target::WrongCase(_))
}

fn is_reading(typed: &str) -> bool {
    typed.ends_with(".md")
        && READING_FOLDERS
            .iter()
            .any(|folder| typed.starts_with(folder))
}

/// Whether the words around a path give it as an example.
fn is_illustration(node: Node<'_>) -> bool {
    let Some(block) = node.block() else {
        return false;
    };
    let (before, after) = block
        .text()
        .split_at(node.range().start - block.range().start);
    let before = tail(before, 200).to_lowercase().replace("e.g. ", "e.g.");
    let (before, after) = (
        before.rsplit(". ").next().unwrap_or_default(),
        head(after, 100),
    );
    let points = before.contains("see ");
    (INSTANCES.iter().any(|mark| before.contains(mark)) && !points)
        || IMAGININGS.iter().any(|mark| after.contains(mark))
}

/// Tells a reference to the skill's own file from an example, or from a file that the agent is to make.
fn means_bundled_file(
    library: &Library,
    skill: SkillId,
    part: FileId,
    node: Node<'_>,
    typed: &str,
) -> bool {
    let typed = typed
        .split('#')
        .next()
        .unwrap_or(typed)
        .trim_start_matches("./");
    let files = &library.skills[library.original_of(skill)].parts;
    let (folder, _) = typed.split_once('/').unwrap_or_default();
    let has_folder = !folder.is_empty()
        && files
            .iter()
            .any(|file| path::inside(&file.path, folder).is_some());
    let is_file = path::stem(typed) != path::name(typed) && !typed.starts_with('/');
    let is_own = folder.starts_with(['{', '$'])
        || folder == "references"
        || (part == FileId::Main && is_reading(typed))
        || has_folder;
    let is_link = matches!(node.kind(), Kind::Link { .. });
    // A plugin keeps files of its own above its skills.
    let is_above = || {
        !matches!(
            library.locate(Place::Part(skill, part), &format!("/{typed}")),
            Target::Missing
        )
    };
    let is_meant = || {
        is_link
            || !(is_illustration(node)
                || is_above()
                || belongs_to_named_skill(library, node, typed))
    };
    is_file && (is_own || (is_link && part == FileId::Main)) && is_meant()
}

/// As in "see `references/x.md` in the `other` skill".
fn belongs_to_named_skill(library: &Library, code: Node<'_>, typed: &str) -> bool {
    let block = code.block().map_or("", Node::text);
    let words = block
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty())
        .take(200);
    let mut named = words.flat_map(|word| library.named(word));
    named.any(|&id| {
        library
            .place(&path::join(&library.skills[id].folder, typed))
            .is_some()
    })
}
