use super::prelude::*;

pub const CHECK: Check = Check {
    name: "wrong-encoding",
    level: Level::Deny,
    stops_install: true,
    explanation: "`SKILL.md` is not UTF-8. Agents and installers read it as UTF-8, so they see garbled text or \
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
        Err(fault) if !file.is_refused() => vec![*fault],
        _ => Vec::new(),
    }
}
