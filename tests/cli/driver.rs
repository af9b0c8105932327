//! A library in a temporary folder, and the means to run skillbook on it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const WHEN: &str = "Plans a release. Use when the user asks to ship.";
pub const DEMO: &str = "skills/demo/SKILL.md";

pub fn skill_text(name: &str, description: &str, extra: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n{extra}---\n\n{body}")
}

pub struct Book {
    /// Holds the root, so that tests have an outside to put things in.
    pub outside: tempfile::TempDir,
    pub root: PathBuf,
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    /// Standard output and standard error together.
    pub all: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.all);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.all.contains(words),
            "`{words}` is not in:\n{}",
            self.all
        );
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(!self.all.contains(words), "`{words}` is in:\n{}", self.all);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}", self.all))
    }
}

impl Book {
    pub fn new() -> Self {
        let outside = tempfile::tempdir().unwrap();
        let root = outside.path().canonicalize().unwrap().join("book");
        fs::create_dir(&root).unwrap();
        Self { outside, root }
    }

    /// A library with one skill, `demo`.
    pub fn demo(body: &str) -> Self {
        Self::new().skill("skills/demo", body)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn skill(self, folder: &str, body: &str) -> Self {
        let name = folder.rsplit('/').next().unwrap();
        self.file(
            &format!("{folder}/SKILL.md"),
            skill_text(name, WHEN, "", body),
        )
    }

    #[cfg(unix)]
    pub fn link(self, path: &str, target: &str) -> Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
        self
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "`{from}` is not in {path}");
        self.write(path, text.replace(from, to));
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    #[track_caller]
    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// A command that this machine's own settings do not reach.
    fn isolated(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("HOME", self.outside.path())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("CLICOLOR_FORCE");
        for agents_folder in ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME"] {
            command.env_remove(agents_folder);
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.isolated(env!("CARGO_BIN_EXE_skillbook"));
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        finish(&mut self.command(arguments))
    }

    /// Runs in another folder, given from the root.
    pub fn run_in(&self, folder: &str, arguments: &[&str]) -> Run {
        finish(self.command(arguments).current_dir(self.root.join(folder)))
    }

    /// What the terminal shows while someone types at it.
    #[cfg(unix)]
    pub fn run_on_terminal(&self, arguments: &[&str], typed: &str) -> String {
        let (mut terminal, program_side) = pty_process::blocking::open().unwrap();
        let command = pty_process::blocking::Command::new(env!("CARGO_BIN_EXE_skillbook"));
        let mut child = command
            .args(arguments)
            .current_dir(&self.root)
            .spawn(program_side)
            .unwrap();
        std::io::Write::write_all(&mut terminal, typed.as_bytes()).unwrap();
        let mut shown = Vec::new();
        // The read ends with an error once the program has closed its side.
        let _ = terminal.read_to_end(&mut shown);
        child.wait().unwrap();
        String::from_utf8(shown).unwrap()
    }

    #[track_caller]
    pub fn built(self) -> Self {
        self.run(&["build"]).exits(0);
        self
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        finish(self.isolated("git").args(arguments)).exits(0).stdout
    }

    #[track_caller]
    pub fn commit(&self, author: &str, date: &str, subject: &str) {
        self.git(&["init", "-q"]);
        self.git(&["add", "-A", "--", ".", ":!public"]);
        let (name, date) = (
            format!("user.name={author}"),
            format!("{date}T12:00:00+00:00"),
        );
        let mut git = self.isolated("git");
        git.env("GIT_COMMITTER_DATE", &date).args([
            "-c",
            &name,
            "-c",
            "user.email=private@example.org",
            "commit",
            "-qm",
            subject,
            "--date",
            &date,
        ]);
        finish(&mut git).exits(0);
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.bytes(path)).unwrap()
    }

    /// The entries of `catalog.json`.
    pub fn skills(&self) -> Vec<Value> {
        self.json("public/catalog.json")["skills"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// One field of every entry.
    pub fn each(&self, field: &str) -> Vec<String> {
        strings(&self.skills().into(), field)
    }

    #[track_caller]
    pub fn page(&self, url: &str) -> String {
        self.read(&format!(
            "public/{url}{}",
            if url.ends_with(".html") {
                ""
            } else {
                "index.html"
            }
        ))
    }

    /// The names of the checks that find something, with their lines.
    pub fn findings(&self) -> Vec<String> {
        let report = self.run(&["check", "--format", "json"]).json();
        let findings = report["findings"].as_array().unwrap().iter();
        findings
            .map(|found| format!("{}:{}", found["check"].as_str().unwrap(), found["line"]))
            .collect()
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.root.join(folder))
    }

    /// The files of the site that hold some text, within archives too.
    pub fn published(&self, text: &str) -> Vec<String> {
        let holds = |bytes: &Vec<u8>| {
            String::from_utf8_lossy(bytes)
                .to_lowercase()
                .contains(&text.to_lowercase())
        };
        let leaks = |(path, bytes): &(String, Vec<u8>)| {
            holds(bytes) || (path.ends_with(".zip") && unzip(bytes).values().any(holds))
        };
        self.files("public")
            .into_iter()
            .filter(leaks)
            .map(|(path, _)| path)
            .collect()
    }
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    Run {
        code: output.status.code().unwrap_or(-1),
        all: stdout.clone() + &String::from_utf8_lossy(&output.stderr),
        stdout,
    }
}

pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    entries
        .map(|entry| {
            (
                entry.relative_path().to_string_lossy().replace('\\', "/"),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let read = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    (0..zip::ZipArchive::new(std::io::Cursor::new(bytes))
        .unwrap()
        .len())
        .map(read)
        .collect()
}

/// One text field of each object in a list.
pub fn strings(list: &Value, field: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].as_str().unwrap().to_owned())
        .collect()
}

/// What a reader sees of some HTML: its text without the tags.
pub fn visible(html: &str) -> String {
    let text: String = html
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect();
    [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ]
    .iter()
    .fold(text, |text, (entity, sign)| text.replace(entity, sign))
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
