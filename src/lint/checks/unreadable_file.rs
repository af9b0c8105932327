use super::prelude::*;
use crate::markdown::Document;

pub const CHECK: Check = Check {
    name: "unreadable-file",
    level: Level::Deny,
    stops_install: false,
    explanation: "An article or a bundled text file is in a legacy encoding, or its Markdown is past a limit. Its \
        page cannot show it as it was meant.",
    bad: "references/guide.md, saved as Windows-1252",
    good: "references/guide.md, saved as UTF-8",
    run: &[Run::Skill(skill), Run::Article(article)],
};

fn skill(subject: &Subject<'_>) -> Findings {
    let parts = &subject.skill.parts;
    let garbled =
        parts[1..].iter().filter(|part| part.file.source().is_some()).filter_map(|part| part.file.text().err());
    garbled.map(|fault| *fault).chain(parts.iter().filter_map(|part| refused(part.document()?))).collect()
}

fn article(analysis: &Analysis, id: ArticleId) -> Findings {
    let article = &analysis.library.articles[id];
    article.file.text().err().map(|fault| *fault).into_iter().chain(refused(&article.document)).collect()
}

fn refused(document: &Document) -> Option<Diagnostic> {
    let message = format!("the Markdown {}, so it is shown as plain text", document.refusal.as_ref()?);
    Some(Diagnostic::at(document.source.line_span(document.root().line()), message, "flatten it, or split the file"))
}
