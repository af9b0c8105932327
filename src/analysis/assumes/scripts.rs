//! What a skill's scripts need: their interpreter, their imports, and what they stop without.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::{Captures, Regex};

use super::assumption::Kind;
use super::mention::{Cue, Form, Mention, Sighting, Zone};
use super::scan::usual::USUAL;
use super::scan::{guards, imports, stopping};
use super::survey::at_their_lines;
use super::technologies::Technology;
use crate::content::{Part, Skill};
use crate::path;
use crate::source::Source;
use crate::text::head;

/// In bytes. Imports and checks stand at the top of a script.
const TOP_OF_SCRIPT: usize = 6000;

/// Comments and strings of several lines. A short string is matched too, so that nothing in it starts one of those.
fn prose_pattern(prose: &str) -> Regex {
    let short = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
    Regex::new(&format!("(?<prose>{prose})|{short}")).expect("the pattern is valid")
}

static HASH_PROSE: LazyLock<Regex> =
    LazyLock::new(|| prose_pattern(r#"(?s:""".*?(?:"""|$)|'''.*?(?:'''|$))|(?m:^| )#.*"#));
static SLASH_PROSE: LazyLock<Regex> =
    LazyLock::new(|| prose_pattern(r"`[^`]*`|(?s:/\*.*?(?:\*/|$))|//.*"));

struct Script<'a> {
    part: &'a Part,
    mentions: Vec<Mention>,
}

/// Those of a script that the skill runs have `Cue::Runs`. `in_main` are the mentions of `SKILL.md`.
pub fn mentions(skill: &Skill, in_main: &[Mention]) -> Vec<Mention> {
    let mut scripts = Vec::new();
    for (file, part) in skill.parts.iter_enumerated().skip(1) {
        if let Some(source) = part.file.readable()
            && let Some(sightings) = sightings(&part.path, source)
        {
            let mentions = at_their_lines(sightings, Zone::Script, source, file);
            scripts.push(Script { part, mentions });
        }
    }
    if scripts.is_empty() {
        return Vec::new();
    }
    let run = those_that_run(&scripts, skill, in_main);
    let own_modules = own_modules(skill);
    let mut all = Vec::new();
    for (index, script) in scripts.into_iter().enumerate() {
        for mut mention in script.mentions {
            mention.cues.add_if(Cue::Runs, run.contains(&index));
            if !own_modules.contains(mention.sighting.name.as_str()) {
                all.push(mention);
            }
        }
    }
    all
}

/// `uv run` installs what a script declares at its top, in the form of PEP 723.
pub fn is_set_up_by_uv(skill: &Skill, script: &Part) -> bool {
    let declares = |source: &Source| head(&source.text, TOP_OF_SCRIPT).contains("# /// script");
    script.file.readable().is_some_and(|it| declares(it)) && skill.body().contains("uv run")
}

/// The positions of the scripts that `SKILL.md` names, and of the modules that those import.
fn those_that_run(scripts: &[Script<'_>], skill: &Skill, in_main: &[Mention]) -> HashSet<usize> {
    let declined = declined_files(in_main);
    let mut modules = HashMap::default();
    let mut run = HashSet::default();
    let mut importers = Vec::new();
    for (index, script) in scripts.iter().enumerate() {
        let name = path::name(&script.part.path);
        modules.extend(name.strip_suffix(".py").map(|module| (module, index)));
        if skill.body().contains(name) && !declined.contains(name) {
            run.insert(index);
            importers.extend((!is_set_up_by_uv(skill, script.part)).then_some(index));
        }
    }
    while let Some(importer) = importers.pop() {
        for mention in &scripts[importer].mentions {
            let imported = modules.get(mention.sighting.name.as_str()).copied();
            importers.extend(imported.filter(|&index| run.insert(index)));
        }
    }
    run
}

/// The names of the files that are only ever forbidden or optional.
fn declined_files(in_main: &[Mention]) -> HashSet<&str> {
    let files = in_main.iter().filter(|it| it.sighting.kind == Kind::File);
    let (mut declined, mut used) = (HashSet::default(), HashSet::default());
    for file in files {
        let is_declined = file
            .cues
            .has_any(&[Cue::Optional, Cue::Negative, Cue::NotFor]);
        let names = if is_declined {
            &mut declined
        } else {
            &mut used
        };
        names.insert(path::name(&file.sighting.name));
    }
    &declined - &used
}

/// The names under which the skill's scripts can import each other.
fn own_modules(skill: &Skill) -> HashSet<&str> {
    let parts = skill
        .bundled()
        .filter(|part| path::has_extension(&part.path, &["py"]));
    let names = parts.flat_map(|part| part.path.trim_end_matches(".py").split('/'));
    names.collect()
}

fn is_template(path: &str) -> bool {
    let mut folders = path.split('/');
    folders.any(|it| USUAL.sample_folders.has(it)) || path.contains("-template.")
}

/// None if the file is no script.
fn sightings(path: &str, source: &Source) -> Option<Vec<Sighting>> {
    let ending = path.rsplit('.').next()?;
    let prose = match ending {
        "py" | "rb" | "sh" => &HASH_PROSE,
        "js" | "mjs" | "cjs" | "ts" => &SLASH_PROSE,
        _ => return None,
    };
    if is_template(path) {
        return None;
    }
    let code = without(prose, head(&source.text, TOP_OF_SCRIPT));
    match ending {
        "sh" => Some(in_shell(&code)),
        _ => Some(in_code(&code, Technology::of_fence(ending)?)),
    }
}

/// Spaces take the place of the prose, so that each offset stays the same.
fn without(prose: &Regex, text: &str) -> String {
    let blanked = prose.replace_all(text, |found: &Captures<'_>| match found.name("prose") {
        Some(prose) => " ".repeat(prose.len()),
        None => found[0].to_owned(),
    });
    blanked.into_owned()
}

fn in_shell(code: &str) -> Vec<Sighting> {
    let mut found = Vec::new();
    guards::scan(code, code, &mut found);
    found.retain(|it| {
        let line = code[..it.range.start].rsplit('\n').next();
        // An indented check is often for one mode of the script.
        let is_always_run = !line.is_some_and(|line| line.starts_with([' ', '\t']));
        it.kind != Kind::File && (is_always_run || code[it.range.end..].starts_with(":?"))
    });
    found
}

fn in_code(code: &str, language: &'static Technology) -> Vec<Sighting> {
    let mut found = Vec::new();
    imports::scan(code, code, language, &mut found);
    stopping::scan(code, &mut found);
    let interpreter = match language.name.as_str() {
        "javascript" => Technology::named("node.js"),
        "typescript" => None,
        _ => Some(language),
    };
    found.extend(interpreter.map(|it| Sighting::of(it, Form::Interpreter, 0..0)));
    found
}
