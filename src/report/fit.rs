//! Which skills suit a project, with each skill's line beside the project's.

use anstyle::Style;

use super::{BOLD, DIM, GREEN, RED, YELLOW, paint, safe, wrapped};
use crate::fit::{Fit, Status};
use crate::message::{Message, message};
use crate::records::{
    CheckedRecord, FitRecord, LocalRecord, ProjectRecord, TraceRecord, UnreadRecord,
};

/// With no more skills than this, every assumption that matters is shown in full.
const FEW: usize = 3;
const ORDER: [Fit; 4] = [Fit::Mismatch, Fit::Fits, Fit::Unknown, Fit::Unrelated];

fn word(fit: Fit) -> Message {
    match fit {
        Fit::Mismatch => message!("fit-mismatch"),
        Fit::Fits => message!("fit-fits"),
        Fit::Unknown => message!("fit-unknown"),
        Fit::Unrelated => message!("fit-unrelated"),
    }
}

fn colour(fit: Fit) -> Style {
    match fit {
        Fit::Mismatch => RED,
        Fit::Fits => GREEN,
        Fit::Unknown => YELLOW,
        Fit::Unrelated => Style::new(),
    }
}

fn mark(checked: &CheckedRecord<'_>) -> String {
    match checked.status {
        Status::Met => paint(GREEN, "✓"),
        _ if checked.fails() => paint(RED, "✗"),
        Status::Differs | Status::Missing => paint(YELLOW, "!"),
        Status::Unread | Status::Unchecked => paint(YELLOW, "?"),
    }
}

fn with_version(trace: &TraceRecord) -> String {
    safe(&format!(
        "{} {}",
        trace.name,
        trace.version.as_deref().unwrap_or_default()
    ))
}

fn with_place(trace: &TraceRecord) -> String {
    let line = trace
        .location
        .line
        .map_or(String::new(), |line| format!(":{line}"));
    let place = format!("({}{line})", safe(&trace.location.file));
    format!("{} {}", with_version(trace), paint(DIM, place))
}

/// A warning that names a file that could not be read.
pub fn unread(file: &UnreadRecord, lang: &str) -> String {
    let place = format!("{}:{}", file.file, file.line);
    let words = message!(
        "unread-file",
        place = place,
        cause = &file.message,
        help = &file.help
    );
    let label = paint(YELLOW.bold(), message!("unread-label").words(lang));
    format!("{label}: {}", safe(&words.words(lang)))
}

struct Report<'a> {
    lang: &'a str,
    lines: Vec<String>,
}

impl Report<'_> {
    fn say(&self, message: Message) -> String {
        message.words(self.lang)
    }

    fn project(&mut self, project: &ProjectRecord<'_>) {
        let mut parts: Vec<_> = project.stack.iter().map(with_version).collect();
        parts.extend(project.package_managers.iter().map(|name| safe(name)));
        if project.stack.is_empty() && project.manifests.is_empty() && project.unreadable.is_empty()
        {
            parts.push(self.say(message!("no-manifest")));
        }
        let name = paint(
            BOLD,
            self.say(message!("project-named", name = safe(project.name))),
        );
        self.lines.push(name);
        if !parts.is_empty() {
            self.lines.push(wrapped("  ", &parts.join(", ")));
        }
        for file in &project.unreadable {
            self.lines.push(wrapped("  ", &unread(file, self.lang)));
        }
    }

    fn assumption(&mut self, checked: &CheckedRecord<'_>) {
        let mut title = safe(&checked.title);
        if checked.differs_in_part {
            title = format!("{title} {}", paint(DIM, self.say(message!("in-part"))));
        }
        self.lines.push(format!("    {} {title}", mark(checked)));
        let place = paint(DIM, format!("({}:{})", safe(checked.file), checked.line));
        self.side(
            message!("side-skill"),
            &format!("{} {place}", safe(&checked.text)),
        );
        let traces = checked
            .found
            .iter()
            .map(with_place)
            .collect::<Vec<_>>()
            .join(", ");
        let found = match &checked.note {
            Some(note) if traces.is_empty() => safe(note),
            Some(note) => format!("{traces}: {}", safe(note)),
            None => traces,
        };
        self.side(message!("side-here"), &found);
    }

    fn side(&mut self, label: Message, text: &str) {
        let label = paint(DIM, format!("{:<8}", self.say(label)));
        self.lines.push(wrapped(&format!("      {label}"), text));
    }

    /// A skill's name, then its required assumptions in a few words, then those that need a look.
    fn skill(&mut self, skill: &FitRecord<'_>, name: &str, in_full: bool) {
        let (long, short): (Vec<_>, Vec<_>) = skill
            .assumes
            .iter()
            .filter(|checked| checked.matters)
            .partition(|checked| in_full || needs_a_look(skill, checked));
        let short: Vec<_> = short
            .iter()
            .map(|checked| format!("{}\u{A0}{}", mark(checked), safe(&checked.title)))
            .collect();
        let line = format!("{}  {}", paint(BOLD, name), short.join("  "));
        self.lines
            .push(wrapped("  ", line.trim_end()).replace('\u{A0}', " "));
        if in_full {
            self.lines.push(wrapped("    ", &skill.meaning));
        }
        for checked in long {
            self.assumption(checked);
        }
    }

    fn group(&mut self, fit: Fit, skills: &[Named<'_>], in_full: bool) {
        let title = format!("{} ({})", self.say(word(fit)), skills.len());
        self.lines.push(format!(
            "\n{}",
            paint(colour(fit).bold().underline(), title)
        ));
        let mut only_named = Vec::new();
        for Named { skill, name } in skills {
            if in_full
                || (fit != Fit::Unrelated && skill.assumes.iter().any(|checked| checked.matters))
            {
                self.skill(skill, name, in_full);
            } else if fit == Fit::Unrelated {
                only_named.push(format!(
                    "{name} {}",
                    paint(DIM, format!("({})", lacking(skill)))
                ));
            } else {
                only_named.push(name.clone());
            }
        }
        if !only_named.is_empty() {
            let lead = match fit {
                Fit::Unrelated => message!("lead-unrelated"),
                _ => message!("lead-unknown"),
            };
            self.lines.push(wrapped(
                "  ",
                &format!("{} {}", paint(DIM, self.say(lead)), only_named.join(", ")),
            ));
        }
    }
}

fn needs_a_look(skill: &FitRecord<'_>, checked: &CheckedRecord<'_>) -> bool {
    checked.status == Status::Differs
        || (skill.fit == Fit::Mismatch && checked.status == Status::Missing && !checked.doubtful)
}

/// The first part of an unrelated skill's stack that the project lacks.
fn lacking(skill: &FitRecord<'_>) -> String {
    let missing = skill
        .assumes
        .iter()
        .find(|checked| checked.status == Status::Missing);
    missing.map_or(String::new(), |checked| safe(&checked.title))
}

/// A skill with a name that tells it from its namesakes.
struct Named<'a> {
    skill: &'a FitRecord<'a>,
    name: String,
}

/// With its root, if several were read.
fn folder(skill: &FitRecord<'_>, all: &[FitRecord<'_>]) -> String {
    let folder = crate::path::parent(skill.source);
    match all.iter().all(|other| other.root == skill.root) {
        true => folder.to_owned(),
        false => crate::path::join(skill.root, folder),
    }
}

/// `skills` are in the order of the report.
pub fn text(project: &ProjectRecord<'_>, skills: &[FitRecord<'_>], lang: &str) -> String {
    let mut uses = foldhash::HashMap::<&str, usize>::default();
    for skill in skills {
        *uses.entry(skill.name).or_default() += 1;
    }
    let mut report = Report {
        lang,
        lines: Vec::new(),
    };
    report.project(project);
    let mut counts = Vec::new();
    for fit in ORDER {
        let named = skills
            .iter()
            .filter(|skill| skill.fit == fit)
            .map(|skill| Named {
                name: match uses[skill.name] {
                    1 => safe(skill.name),
                    _ => safe(&format!("{} [{}]", skill.name, folder(skill, skills))),
                },
                skill,
            });
        let named: Vec<_> = named.collect();
        if !named.is_empty() {
            report.group(fit, &named, skills.len() <= FEW);
            counts.push(paint(
                colour(fit),
                format!("{} {}", named.len(), report.say(word(fit))),
            ));
        }
    }
    let closing = match skills.len() {
        0 => message!("fit-no-skills"),
        n => message!("fit-closing", n = n, counts = counts.join(", ")),
    };
    report.lines.push(format!("\n{}", report.say(closing)));
    report.lines.join("\n")
}

/// What `show --project` adds to a skill's page.
pub fn section(local: &LocalRecord<'_>, lang: &str) -> Option<String> {
    let (project, skill) = (local.project.as_ref()?, local.fit.as_ref()?);
    let mut report = Report {
        lang,
        lines: vec![String::new(); 2],
    };
    report.project(project);
    let verdict = paint(colour(skill.fit), report.say(word(skill.fit)));
    report.skill(skill, &verdict, true);
    Some(report.lines.join("\n"))
}
