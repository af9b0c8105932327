//! The context in which a skill holds.

use serde::Serialize;

use crate::analysis::Analysis;
use crate::analysis::assumes::{Assumption, Kind, Origin, Technology, Versions};
use crate::analysis::inferred::Topic;
use crate::content::{FileId, Library, Place, SkillId};
use crate::text;

#[derive(Serialize)]
pub struct AssumptionRecord {
    pub label: String,
    pub text: String,
    pub is_limit: bool,
}

#[derive(Serialize)]
pub struct InferredRecord {
    pub topic: Topic,
    pub text: String,
    pub line: usize,
}

/// One entry of `assumes`.
#[derive(Serialize)]
pub struct AssumesRecord<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub version: Option<&'a Versions>,
    /// Only a part of the skill needs that version.
    pub partial: bool,
    pub required: bool,
    /// It is required only by a guess.
    pub doubtful: bool,
    /// From the skill's folder, or an article's path from the root.
    pub file: &'a str,
    pub line: usize,
    /// With its version, as a reader sees it: "Next.js 15+".
    pub title: String,
    /// An article states it. Otherwise it is inferred.
    pub stated: bool,
    /// Where the site shows its line.
    pub url: String,
    #[serde(skip)]
    pub assumption: &'a Assumption,
}

impl<'a> AssumesRecord<'a> {
    fn new(library: &'a Library, id: SkillId, assumption: &'a Assumption) -> Self {
        let line = assumption.line;
        let file = match assumption.origin {
            Origin::Skill(file) => &library.skills[id].parts[file].path,
            Origin::Article(article) => &library.articles[article].file.path,
        };
        let url = match assumption.origin {
            Origin::Skill(file) => format!("{}#L{line}", library.url(Place::Part(id, file))),
            // The skill's page quotes the article's assumptions.
            Origin::Article(_) => format!("{}#page.context", library.skills[id].url),
        };
        Self {
            kind: assumption.kind,
            name: &assumption.name,
            version: assumption.version.as_ref(),
            partial: assumption.is_partial,
            required: assumption.required,
            doubtful: assumption.is_doubtful,
            file,
            line,
            title: assumption.title_with_version(),
            stated: matches!(assumption.origin, Origin::Article(_)),
            url,
            assumption,
        }
    }
}

pub fn assumes(analysis: &Analysis, id: SkillId) -> Vec<AssumesRecord<'_>> {
    let all = analysis.assumes(id).iter();
    all.map(|assumption| AssumesRecord::new(&analysis.library, id, assumption))
        .collect()
}

/// The lines of one of a skill's files that its assumptions link to.
pub fn assumed_lines(analysis: &Analysis, id: SkillId, file: FileId) -> Vec<usize> {
    let in_file = analysis
        .assumes(id)
        .iter()
        .filter(|it| it.origin == Origin::Skill(file));
    let mut lines: Vec<usize> = in_file.map(|assumption| assumption.line).collect();
    if file == FileId::Main {
        lines.extend(analysis.facts[id].inferred().iter().map(|said| said.line));
    }
    lines
}

/// The technologies that a skill is for.
pub fn technologies(analysis: &Analysis, id: SkillId) -> Vec<&'static Technology> {
    let all = analysis.assumes(id).iter();
    let stack = all.filter(|it| it.required && it.kind == Kind::Stack && !it.for_scripts);
    stack.filter_map(Assumption::technology).collect()
}

pub fn assumptions(analysis: &Analysis, id: SkillId) -> Vec<AssumptionRecord> {
    let articles = analysis
        .library
        .reading_for(id)
        .map(|id| &analysis.library.articles[id]);
    let stated = articles.flat_map(|article| {
        article
            .assumptions
            .iter()
            .map(|assumption| AssumptionRecord {
                label: assumption.label.clone(),
                text: text::one_line(&article.document.text[assumption.text.clone()]),
                is_limit: assumption.is_limit,
            })
    });
    stated.collect()
}

pub fn inferred(analysis: &Analysis, id: SkillId) -> Vec<InferredRecord> {
    let mut inferred = analysis.facts[id].inferred().to_vec();
    inferred.sort_by_key(|said| said.topic);
    inferred
        .into_iter()
        .map(|said| InferredRecord {
            topic: said.topic,
            text: said.text,
            line: said.line,
        })
        .collect()
}
