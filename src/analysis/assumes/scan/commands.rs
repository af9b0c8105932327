//! Finds the programs that commands run, the packages that they install and the paths that they are given.

use super::names::add_version;
use super::usual::USUAL;
use super::{imports, paths};
use crate::analysis::assumes::assumption::Kind;
use crate::analysis::assumes::mention::{Form, Sighting, range_in};
use crate::analysis::assumes::technologies::{Category, Ecosystem, Technology};
use crate::analysis::effects::{Flavour, split};
use crate::path;

/// Words of a command that are read, at most.
const MOST_WORDS: usize = 12;
const INSTALLING: [&str; 4] = ["install", "add", "i", "get"];
/// Programs that run a package's program, and the word that they need for it.
const RUNNERS: [(&str, &str); 11] = [
    ("npx", ""),
    ("bunx", ""),
    ("uvx", ""),
    ("uv", "run"),
    ("poetry", "run"),
    ("pnpm", "exec"),
    ("pnpm", "dlx"),
    ("pipx", "run"),
    ("yarn", "dlx"),
    ("bundle", "exec"),
    ("python", "-m"),
];

/// Reads `shell`, which is a slice of `text`. `form` says whether it stands in a fence or in a sentence.
pub fn scan(text: &str, shell: &str, flavour: Flavour, form: Form, found: &mut Vec<Sighting>) {
    for command in split(shell, flavour) {
        let preamble = command
            .words
            .iter()
            .take_while(|word| is_preamble(word))
            .count();
        let words = &command.words[preamble..];
        let command = Command {
            text,
            words: &words[..words.len().min(MOST_WORDS)],
            form,
        };
        command.scan(found);
    }
}

/// Whether inline code starts with a program and goes on to its arguments.
pub fn is_command(code: &str) -> bool {
    let Some((first, rest)) = code.split_once(' ') else {
        return false;
    };
    let is_known = Technology::of_program(name_of(first)).is_some()
        || USUAL.programs.has(first)
        || USUAL.wrappers.has(first);
    let has_argument = rest.starts_with(|c: char| c.is_ascii_lowercase() || "-<\"".contains(c));
    is_known
        || first.starts_with("./")
        || first.contains("bin/")
        || (is_program_name(first) && has_argument)
}

pub fn is_program_name(word: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    word.len() > 1
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(is_allowed)
}

fn is_preamble(word: &str) -> bool {
    USUAL.wrappers.has(word.trim_start_matches("/usr/bin/")) || word.contains('=')
}

/// A program, as a technology if it is that technology's own. A client also shows what it is a client of.
pub fn program(typed: &str, form: Form, text: &str, found: &mut Vec<Sighting>) {
    let range = range_in(text, typed);
    let name = plain_name(typed);
    let Some(technology) = Technology::of_program(name) else {
        if is_program_name(name) && !USUAL.programs.has(name) {
            found.push(Sighting::new(Kind::Program, name, form, range));
        }
        return;
    };
    let is_a_platform = matches!(technology.category, Category::Os | Category::Agent);
    if technology.own_program() == Some(name) {
        let mut sighting = Sighting::of(technology, form, range);
        if form == Form::Code {
            add_version(text, &mut sighting);
        }
        found.push(sighting);
    } else if form != Form::Code || !is_a_platform {
        // `winget install` shows one way to get a thing, and not the system that the skill is for.
        let shown_by = if is_a_platform && form == Form::Installer {
            form
        } else {
            Form::Tool
        };
        found.push(Sighting::of(technology, shown_by, range.clone()));
        if !is_a_platform {
            found.push(Sighting::new(Kind::Program, name, form, range));
        }
    }
}

/// The program that a path such as `./gradlew` or `.venv\Scripts\python.exe` ends in, if that is a known one.
pub fn name_of(typed: &str) -> &str {
    let mut parts = typed.trim_end_matches(".exe").rsplit(['/', '\\']);
    let name = parts.next().unwrap_or(typed);
    let is_among_programs = matches!(parts.next(), None | Some("bin" | "Scripts" | ".bin"));
    let is_wrapper = matches!(name, "gradlew" | "mvnw");
    if (is_among_programs || is_wrapper) && Technology::of_program(name).is_some() {
        name
    } else {
        typed
    }
}

/// `python3` is `python`, and `docker-compose` comes with `docker`.
fn plain_name(typed: &str) -> &str {
    match typed {
        "python3" => "python",
        "pip3" => "pip",
        "docker-compose" => "docker",
        _ => typed,
    }
}

struct Command<'a> {
    text: &'a str,
    words: &'a [&'a str],
    form: Form,
}

impl Command<'_> {
    fn scan(&self, found: &mut Vec<Sighting>) {
        let [typed, arguments @ ..] = self.words else {
            return;
        };
        let name = name_of(typed);
        if name.starts_with('/') && name.contains("/bin/") {
            return program(path::name(name), self.form, self.text, found);
        }
        if name.contains('/') {
            return paths::scan(self.text, name, Form::Script, found);
        }
        let is_known = Technology::of_program(name).is_some() || USUAL.programs.has(name);
        if !is_known && !arguments.first().is_some_and(|first| is_argument(first)) {
            return;
        }
        let installs_program = self.scan_installs(found);
        let form = if installs_program || self.only_asks() {
            Form::Installer
        } else if self.form == Form::Command && self.adds_package() {
            Form::Adder
        } else {
            self.form
        };
        // The project brings what it runs by a path, but for the interpreter of its virtual environment.
        let is_brought = name != *typed && !typed.starts_with('/') && plain_name(name) != "python";
        match Technology::of_program(name).filter(|_| is_brought) {
            Some(it) => found.push(Sighting::of(it, Form::Tool, range_in(self.text, name))),
            None => program(name, form, self.text, found),
        }
        self.scan_runner(name, found);
        // What these are given is being made or removed, and need not be there.
        if !matches!(name, "mkdir" | "touch" | "rm" | "echo" | "git") {
            for (index, argument) in arguments.iter().enumerate() {
                let is_run = index == 0
                    && path::has_extension(argument, &["py", "js", "mjs", "ts", "sh", "pl", "rb"]);
                let form = if is_run { Form::Script } else { Form::Argument };
                paths::scan(self.text, argument.trim_matches(['"', '\'']), form, found);
            }
        }
    }

    /// As `npm view zod` and `npm ls` do, which change no project.
    fn only_asks(&self) -> bool {
        matches!(
            self.words,
            [
                "npm",
                "view" | "info" | "ls" | "list" | "search" | "login" | "whoami",
                ..
            ] | ["apt" | "apt-get" | "brew", "update", ..]
        )
    }

    /// As `npm install zod` and `npm create vite` do. Any manager would do the same.
    fn adds_package(&self) -> bool {
        let [name, verb, rest @ ..] = self.words else {
            return false;
        };
        matches!(
            *name,
            "npm" | "pnpm" | "yarn" | "bun" | "pip" | "pip3" | "uv"
        ) && (INSTALLING.contains(verb) || *verb == "create")
            && rest.iter().any(|word| !word.starts_with('-'))
    }

    /// What `npx prisma` or `uv run pytest` runs comes from a package, not from the `PATH`.
    fn scan_runner(&self, name: &str, found: &mut Vec<Sighting>) {
        let Some((_, verb)) = RUNNERS.iter().find(|(runner, verb)| {
            *runner == plain_name(name) && (verb.is_empty() || self.words.get(1) == Some(verb))
        }) else {
            return;
        };
        let mut rest = self.words.iter().skip(if verb.is_empty() { 1 } else { 2 });
        let Some(tool) = rest.find(|word| !word.starts_with('-')) else {
            return;
        };
        if plain_name(tool) == "python" {
            return program(tool, self.form, self.text, found);
        }
        let package = imports::without_version(tool);
        let packaged = Technology::of_package(Ecosystem::Npm, package)
            .first()
            .map(|it| it.technology);
        if let Some(technology) = packaged.or_else(|| Technology::of_program(package)) {
            found.push(Sighting::of(
                technology,
                Form::Tool,
                range_in(self.text, tool),
            ));
        } else if matches!(*verb, "" | "dlx") {
            imports::package(Ecosystem::Npm, package, Form::Tool, self.text, found);
        }
    }

    /// Whether it installs something for the whole machine, rather than for the project.
    fn scan_installs(&self, found: &mut Vec<Sighting>) -> bool {
        let Some(verb) = self
            .words
            .iter()
            .take(3)
            .position(|word| INSTALLING.contains(word))
        else {
            return false;
        };
        let is_global = self
            .words
            .iter()
            .any(|word| matches!(*word, "-g" | "--global" | "global" | "tool"));
        let ecosystem = match plain_name(self.words[0]) {
            "brew" | "apt" | "apt-get" | "dnf" | "yum" | "winget" | "choco" | "pipx" => None,
            "cargo" | "go" if self.words[verb] == "install" => None,
            "npm" | "pnpm" | "yarn" | "bun" => Some(Ecosystem::Npm),
            "pip" | "uv" | "poetry" | "conda" => Some(Ecosystem::Pypi),
            "cargo" => Some(Ecosystem::Crates),
            "go" => Some(Ecosystem::Go),
            _ => return false,
        };
        let ecosystem = ecosystem.filter(|_| !is_global);
        for typed in self.words[verb + 1..]
            .iter()
            .filter(|word| !word.starts_with('-'))
        {
            let typed = typed.trim_matches(['"', '\'']);
            let package = imports::without_version(typed);
            match ecosystem {
                Some(ecosystem) => {
                    imports::package(ecosystem, package, Form::Install, self.text, found)
                }
                None => program(path::name(package), Form::Install, self.text, found),
            }
        }
        ecosystem.is_none()
    }
}

/// Whether a word after an unknown name makes a command of it, and not a line of output or of code.
fn is_argument(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase() || "-<\"$./~".contains(c))
        && word != "-"
        && word != "->"
}
