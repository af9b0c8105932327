use super::prelude::*;

pub const CHECK: Check = Check {
    name: "wrong-encoding",
    level: Level::Deny,
    stops_install: true,
    explanation: "`SKILL.md` is not UTF-8 with LF or CRLF. Agents read it as that, so they see garbled text or \
        skip the skill.",
    bad: "SKILL.md, saved as UTF-16 or Windows-1258",
    good: "SKILL.md, saved as UTF-8",
    run: &[Run::Skill(skill)],
};

fn skill(subject: &Subject<'_>) -> Findings {
    let file = subject.skill.file();
    match file.text() {
        Ok(source) if source.utf16 => {
            vec![Diagnostic::at(
                source.line_span(1),
                "the file is saved as UTF-16, and agents expect UTF-8",
                "save it as UTF-8",
            )]
        }
        Ok(source) if source.lone_returns => {
            vec![Diagnostic::at(
                source.line_span(1),
                "the line ends are carriage returns alone, which the installer does not read",
                "save it with LF or CRLF",
            )]
        }
        Err(fault) if !file.is_refused() => vec![*fault],
        _ => Vec::new(),
    }
}
