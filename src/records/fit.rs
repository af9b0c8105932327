//! A skill's assumptions beside what the reader's project has.

use serde::Serialize;

use crate::analysis::Analysis;
use crate::analysis::assumes::{Assumption, Kind, Origin, version_at};
use crate::content::SkillId;
use crate::diagnostic::Diagnostic;
pub use crate::fit::Fit;
use crate::fit::{Checked, Status, Surroundings, Trace};
use crate::message::{Message, message};
use crate::project::Location;
use crate::source::Source;
use crate::text;

/// Characters of a skill's line that are shown.
const EXCERPT: usize = 110;
/// In bytes. No more of a line is searched for what it names.
const LONGEST_CITED: usize = 4000;
const LONG_VALUES: [&str; 3] = ["description:", "when_to_use:", "compatibility:"];

#[derive(Serialize)]
pub struct FitRecord<'a> {
    pub name: &'a str,
    /// The name of the folder that was read, in which `source` stands.
    pub root: &'a str,
    pub source: &'a str,
    pub fit: Fit,
    /// What `fit` means, in the reader's language.
    pub meaning: String,
    /// The required ones first, and among them those that fail.
    pub assumes: Vec<CheckedRecord<'a>>,
}

#[derive(Serialize)]
pub struct CheckedRecord<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub version: Option<&'a str>,
    /// Only a part of the skill needs that version.
    pub partial: bool,
    /// The name and the version for a reader: "Next.js 15+".
    pub title: String,
    pub required: bool,
    /// It is required only by a guess, so lacking it makes no mismatch.
    pub doubtful: bool,
    pub file: &'a str,
    pub line: usize,
    /// The part of that line that names it.
    pub text: String,
    /// The line's page, from the top of the site.
    pub url: String,
    pub status: Status,
    pub found: Vec<TraceRecord>,
    pub note: Option<String>,
    /// It is required, or it is a version that only a part of the skill needs and that the project lacks.
    pub matters: bool,
    /// The project has another version, and only a part of the skill depends on it.
    pub differs_in_part: bool,
}

#[derive(Serialize)]
pub struct TraceRecord {
    pub name: String,
    pub version: Option<String>,
    pub locked: bool,
    #[serde(flatten)]
    pub location: Location,
}

#[derive(Serialize)]
pub struct ProjectRecord<'a> {
    pub name: &'a str,
    /// Its frameworks, languages and databases.
    pub stack: Vec<TraceRecord>,
    pub package_managers: Vec<&'a str>,
    pub manifests: &'a [String],
    pub unreadable: Vec<UnreadRecord>,
}

/// Without the text of its line, since settings and manifests can hold credentials.
#[derive(Serialize)]
pub struct UnreadRecord {
    pub file: String,
    pub line: usize,
    pub message: String,
    pub help: String,
}

impl UnreadRecord {
    pub fn new(fault: &Diagnostic, lang: &str) -> Self {
        Self {
            file: fault.path.clone(),
            line: fault.line(),
            message: fault.message.words(lang),
            help: fault.help.words(lang),
        }
    }
}

impl From<Trace> for TraceRecord {
    fn from(trace: Trace) -> Self {
        Self {
            name: trace.name,
            locked: trace.version.as_ref().is_some_and(|version| version.locked),
            version: trace.version.map(|version| version.written),
            location: trace.location,
        }
    }
}

impl<'a> ProjectRecord<'a> {
    pub fn new(surroundings: &'a Surroundings, lang: &str) -> Self {
        let project = &surroundings.project;
        let mut package_managers: Vec<_> = project
            .managers
            .iter()
            .map(|manager| manager.name.as_str())
            .collect();
        package_managers.sort_unstable();
        package_managers.dedup();
        Self {
            name: &project.name,
            stack: surroundings
                .outline()
                .into_iter()
                .map(TraceRecord::from)
                .collect(),
            package_managers,
            manifests: &project.manifests,
            unreadable: project
                .unreadable
                .iter()
                .map(|unread| UnreadRecord::new(&unread.fault, lang))
                .collect(),
        }
    }
}

impl<'a> FitRecord<'a> {
    pub fn new(
        analysis: &'a Analysis,
        id: SkillId,
        surroundings: &Surroundings,
        loaded_by: &[&'static str],
        lang: &str,
    ) -> Self {
        let skill = &analysis.library.skills[id];
        let answer = surroundings.judge(analysis.assumes(id), loaded_by);
        let records = answer
            .checked
            .into_iter()
            .map(|checked| CheckedRecord::new(analysis, id, checked, lang));
        let mut assumes: Vec<_> = records.collect();
        assumes.sort_by_key(|one| (!one.required, one.status));
        Self {
            name: &skill.name,
            root: &analysis.library.snapshot.name,
            source: &skill.file().path,
            fit: answer.fit,
            meaning: meaning(answer.fit, &assumes).words(lang),
            assumes,
        }
    }
}

fn meaning(fit: Fit, assumes: &[CheckedRecord<'_>]) -> Message {
    let has_required = assumes.iter().any(|one| one.required);
    let mut failing = assumes.iter().filter(|one| one.fails());
    match fit {
        Fit::Mismatch if failing.all(|one| one.differs_in_part) => {
            message!("means-mismatch-in-part")
        }
        Fit::Mismatch => message!("means-mismatch"),
        Fit::Fits => message!("means-fits"),
        Fit::Unrelated => message!("means-unrelated"),
        Fit::Unknown if has_required => message!("means-unsettled"),
        Fit::Unknown => message!("means-unknown"),
    }
}

impl<'a> CheckedRecord<'a> {
    fn new(analysis: &'a Analysis, id: SkillId, checked: Checked<'a>, lang: &str) -> Self {
        let library = &analysis.library;
        let assumption = checked.assumption;
        let (file, path, url) = match assumption.origin {
            Origin::Skill(part) => {
                let skill = &library.skills[id];
                let part = &skill.parts[part];
                (
                    &part.file,
                    &part.path,
                    format!("{}{}#L{}", skill.url, part.page, assumption.line),
                )
            }
            Origin::Article(article) => {
                let article = &library.articles[article];
                (&article.file, &article.file.path, article.url.clone())
            }
        };
        let line = file
            .source()
            .map(|source| cited_text(source, assumption.line));
        let note = note(&checked, lang);
        let is_other_version = checked.is_other_version();
        Self {
            kind: assumption.kind,
            name: &assumption.name,
            version: assumption.version.as_ref().map(|range| range.as_str()),
            partial: assumption.is_partial,
            title: assumption.title_with_version(),
            required: assumption.required,
            doubtful: checked.is_doubtful(),
            file: path,
            line: assumption.line,
            text: excerpt(&line.unwrap_or_default(), assumption),
            url,
            status: checked.status,
            found: checked.traces.into_iter().map(TraceRecord::from).collect(),
            note,
            matters: (assumption.required && !checked.is_spare) || is_other_version,
            differs_in_part: is_other_version && (assumption.is_partial || !assumption.required),
        }
    }

    /// Whether the skill surely needs it, and it is not here.
    pub fn fails(&self) -> bool {
        self.required && !self.doubtful && matches!(self.status, Status::Differs | Status::Missing)
    }
}

fn note(checked: &Checked<'_>, lang: &str) -> Option<String> {
    let note = checked.note.as_ref()?.words(lang);
    if checked.is_doubtful() && matches!(checked.status, Status::Differs | Status::Missing) {
        return Some(message!("may-do-without", note = note).words(lang));
    }
    Some(note)
}

/// A line, or all the lines of a value in the front matter, which is cited by its key.
fn cited_text(source: &Source, line: usize) -> String {
    let start = source.line_range(line).start;
    let mut lines = text::head(&source.text[start..], LONGEST_CITED).lines();
    let mut cited = lines.next().unwrap_or_default().trim().to_owned();
    if LONG_VALUES.iter().any(|key| cited.starts_with(key)) {
        for more in lines.take_while(|more| more.starts_with(' ')) {
            cited = format!("{cited} {}", more.trim());
        }
    }
    cited
}

/// A long line is cut so that the assumption's name stays in view.
fn excerpt(line: &str, assumption: &Assumption) -> String {
    if line.chars().count() <= EXCERPT {
        return line.to_owned();
    }
    let versioned = assumption
        .version
        .as_ref()
        .and_then(|_| version_at(line, assumption));
    let named_at = versioned.or_else(|| {
        line.to_ascii_lowercase()
            .find(&assumption.title().to_ascii_lowercase())
    });
    let before = &line[..named_at.unwrap_or(0)];
    if before.len() < EXCERPT / 2 {
        return text::shorten(line, EXCERPT).into_owned();
    }
    let lead = text::tail(before, EXCERPT / 3);
    let whole_words = lead.split_once(' ').map_or(lead, |(_, rest)| rest);
    format!(
        "…{}",
        text::shorten(&line[before.len() - whole_words.len()..], EXCERPT)
    )
}
