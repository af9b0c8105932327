//! `serve`, over plain HTTP. The browser tests see it reload.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use crate::driver::*;

struct Preview {
    child: Child,
    host: String,
    printed: Lines<BufReader<ChildStdout>>,
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Preview {
    fn of(book: &Book) -> Self {
        Self::with(book, &[])
    }

    fn with(book: &Book, options: &[&str]) -> Self {
        let mut child = book
            .command(&["serve", "--port", "0"])
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut printed = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = printed.next().unwrap().unwrap();
        Self {
            host: line.split('/').nth(2).unwrap().to_owned(),
            child,
            printed,
        }
    }

    fn get_as(&self, host: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    }

    fn get(&self, path: &str) -> String {
        self.get_as(&self.host, path)
    }

    fn body(&self, path: &str) -> String {
        self.get(path).split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    fn edition(&self) -> u64 {
        self.body("/_skillbook/changes?0").parse().unwrap()
    }

    /// Waits through as many editions as it takes for a reply to hold some words.
    #[track_caller]
    fn until(&self, path: &str, words: &str) {
        loop {
            let before = self.edition().to_string();
            let reply = self.get(path);
            if reply.contains(words) {
                return;
            }
            let next = self.body(&format!("/_skillbook/changes?{before}"));
            assert_ne!(next, before, "`{words}` is not in:\n{reply}");
        }
    }

    /// Makes a change, and waits for the edition that follows it.
    fn after(&self, change: impl FnOnce()) {
        let before = self.edition();
        change();
        assert_ne!(
            self.body(&format!("/_skillbook/changes?{before}")),
            before.to_string()
        );
    }
}

#[test]
fn it_answers_as_pages_does_and_only_to_its_own_name() {
    let book = Book::demo("")
        .file("skillbook.toml", "base_url = 'https://example.org/kb'")
        .file("articles/d.md", "---\ndraft: true\n---\n# Unfinished\n");
    let preview = Preview::of(&book);
    assert_holds(&preview.get("/"), &[" 301 ", "Location: /kb/\r"]);
    assert_holds(
        &preview.get("/kb/skills/demo?x=1"),
        &[" 301 ", "Location: /kb/skills/demo/?x=1\r"],
    );
    assert_holds(
        &preview.get("/kb/skills/demo/"),
        &[
            " 200 ",
            &format!("npx skills add http://{}/kb/skills/demo/", preview.host),
        ],
    );
    assert_holds(&preview.get("/kb/articles/d/"), &[" 200 ", "Unfinished"]);
    for missing in ["/kb/nothing/", "/skills/demo/", "/kb/../skillbook.toml"] {
        assert_holds(&preview.get(missing), &[" 404 ", "No page here"]);
    }
    assert_holds(&preview.get_as("elsewhere.example", "/kb/"), &[" 403 "]);
    book.run(&["serve", "--port", preview.host.split(':').nth(1).unwrap()])
        .exits(1)
        .says("already in use");
    assert!(!book.has("public"));
}

#[test]
fn after_edits_it_serves_what_a_full_build_writes() {
    let book = Book::demo("Never guess.\n")
        .skill("skills/other", "")
        .file("articles/a.md", "---\nskill: demo\n---\n# A\n");
    let preview = Preview::of(&book);
    preview.get("/skills/other/");
    preview.after(|| book.edit(DEMO, "Plans a release", "Counts sheep"));
    preview.after(|| {
        book.edit(
            "articles/a.md",
            "# A\n",
            "# A\n\n> **Rule:** Never guess\n\nSo.\n",
        )
    });
    preview.after(|| book.write("skills/demo/new/deep/file.md", "First.\n"));
    preview.after(|| book.write("skills/demo/new/deep/file.md", "Second.\n"));
    book.run(&[
        "build",
        "--output",
        "../site",
        "--base-url",
        &format!("http://{}", preview.host),
    ])
    .exits(0);
    let reload =
        regex::Regex::new("<script type=\"module\" src=\"/_skillbook/[^>]*></script>").unwrap();
    for (path, bytes) in book
        .files("../site")
        .iter()
        .filter(|(path, _)| !path.starts_with(".skillbook-site"))
    {
        assert_eq!(
            reload.replace(&preview.body(&format!("/{path}")), ""),
            String::from_utf8_lossy(bytes),
            "{path}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_save_through_a_spare_file_shows_and_a_link_in_its_place_is_not_followed() {
    const NOTES: &str = "skills/demo/notes.md";
    let book = Book::demo("Read notes.md.\n").file(NOTES, "First.\n");
    let outside = book.outside.path().join("private.md");
    std::fs::write(&outside, "Private words.\n").unwrap();
    let preview = Preview::of(&book);
    let spare = book.root.join("skills/demo/notes.tmp");

    std::fs::write(&spare, "Second.\n").unwrap();
    std::fs::rename(&spare, book.root.join(NOTES)).unwrap();
    preview.until("/skills/demo/notes-md.html", "Second.");

    std::os::unix::fs::symlink(&outside, &spare).unwrap();
    std::fs::rename(&spare, book.root.join(NOTES)).unwrap();
    preview.until("/skills/demo/notes-md.html", " 404 ");
}

#[test]
fn a_browser_may_keep_assets_and_nothing_else() {
    let book = Book::demo("");
    let preview = Preview::of(&book);
    let page = preview.get("/skills/demo/");
    assert_holds(&page, &["Cache-Control: no-store"]);
    let style = regex::Regex::new(r"/assets/\w+/css/site\.css").unwrap();
    let style = style.find(&page).unwrap().as_str();
    assert_holds(&preview.get(style), &[" 200 ", "immutable"]);
    assert_holds(&preview.get("/catalog.json"), &["no-store"]);
}

#[test]
fn one_save_gives_one_rebuild_and_idling_none() {
    let book = Book::demo("Old.\n");
    let preview = Preview::of(&book);
    let first = preview.edition();
    preview.after(|| {
        book.write(
            "skills/demo/SKILL.md~",
            skill_text("demo", WHEN, "", "New.\n"),
        );
        std::fs::rename(
            book.root.join("skills/demo/SKILL.md~"),
            book.root.join(DEMO),
        )
        .unwrap();
    });
    book.write("skills/demo/.SKILL.md.swp", "");
    assert_holds(&preview.get("/skills/demo/"), &["New."]);
    std::thread::sleep(Duration::from_millis(400));
    assert_eq!(preview.edition(), first + 1);
}

#[test]
fn a_bad_edit_keeps_the_last_site_and_shows_the_cause() {
    let book = Book::demo("Text.\n")
        .file("skillbook.toml", "theme = 'theme'")
        .file("theme/templates/quote.html", "");
    let preview = Preview::with(&book, &["--trust"]);
    preview.after(|| book.write("skillbook.toml", "titel = 'x'"));
    assert_holds(
        &preview.get("/skills/demo/"),
        &[" 200 ", "Text.", "did you mean `title`?"],
    );
    preview.after(|| book.write("skillbook.toml", "theme = 'theme'"));
    assert!(!preview.get("/skills/demo/").contains("skillbook.problem"));
    preview.after(|| book.write("theme/templates/skill.html", "{{ no_such_value }}"));
    assert_holds(
        &preview.get("/skills/demo/"),
        &[" 200 ", "Text.", "no_such_value"],
    );
}

#[cfg(unix)]
#[test]
fn linked_skill_folders_are_followed_and_watched() {
    let book = Book::new()
        .skill("../store/far", "Old.\n")
        .link("far", "../store/far");
    let preview = Preview::of(&book);
    preview.after(|| book.edit("../store/far/SKILL.md", "Old", "New"));
    assert_holds(&preview.get("/skills/far/"), &["New."]);
}

#[test]
fn a_preview_uses_a_theme_only_when_it_is_trusted() {
    let book = Book::demo("Run `rm -rf data`.\n")
        .file("skillbook.toml", "theme = 'theme'")
        .file("theme/templates/skill.html", "Nothing to see");
    assert_holds(&Preview::of(&book).get("/skills/demo/"), &["rm -rf data"]);
    assert_holds(
        &Preview::with(&book, &["--trust"]).get("/skills/demo/"),
        &["Nothing to see"],
    );
}

#[test]
fn a_source_folder_that_is_made_afterwards_ends_the_error() {
    let book = Book::new()
        .file("skillbook.toml", "sources = ['kb/deep']")
        .file("kb/note.txt", "");
    let preview = Preview::of(&book);
    assert_holds(&preview.get("/"), &[" 500 ", "kb/deep"]);
    book.write(
        "kb/deep/demo/SKILL.md",
        skill_text("demo", WHEN, "", "Here.\n"),
    );
    preview.until("/skills/demo/", "Here.");
}

#[cfg(unix)]
#[test]
fn a_linked_skill_or_the_root_can_go_and_come_back() {
    let book = Book::demo("Near.\n")
        .skill("../store/far", "Far.\n")
        .link("far", "../store/far");
    let preview = Preview::of(&book);
    let store = book.outside.path().join("store");
    std::fs::remove_dir_all(&store).unwrap();
    preview.until("/skills/far/", " 404 ");
    book.write(
        "../store/far/SKILL.md",
        skill_text("far", WHEN, "", "Back.\n"),
    );
    preview.until("/skills/far/", "Back.");

    std::fs::remove_dir_all(&book.root).unwrap();
    preview.until("/", "cannot open the folder");
    book.write(DEMO, skill_text("demo", WHEN, "", "Again.\n"));
    preview.until("/skills/demo/", "Again.");
    book.edit(DEMO, "Again", "Watched");
    preview.until("/skills/demo/", "Watched.");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_of_skills_and_a_linked_skill_file_count() {
    let book = Book::new()
        .skill("../pack/one", "")
        .file("../pack/private.md", "Mine.")
        .skill("../store/two", "Old.\n")
        .file("../store/diary.md", "Mine.")
        .link("pack", "../pack")
        .link("two/SKILL.md", "../../store/two/SKILL.md")
        .link("three/SKILL.md", "../../store/diary.md");
    let budget = book.run(&["budget", "--format", "json"]).json();
    assert_eq!(strings(&budget["skills"], "name"), ["one", "two"]);
    let preview = Preview::of(&book);
    book.edit("../store/two/SKILL.md", "Old", "New");
    preview.until("/skills/two/", "New.");
    book.run(&["build"])
        .says("--follow-links publishes it): pack, two/SKILL.md");
    assert_eq!(book.published("Mine."), [""; 0]);
}

#[test]
fn a_commit_and_a_forced_add_refresh_the_page() {
    let book = Book::demo("")
        .file(".gitignore", "*.log\n")
        .file("skills/demo/run.log", "Logged.");
    book.commit("First Author", "2026-01-05", "Start");
    let preview = Preview::of(&book);
    book.edit(DEMO, "Plans", "Makes");
    preview.until("/skills/demo/", "Makes a release");
    book.commit("First Author", "2026-01-06", "Reword the description");
    preview.until("/skills/demo/", "Reword the description");
    book.git(&["add", "-f", "skills/demo/run.log"]);
    preview.until("/skills/demo/", "run.log");
}

#[test]
fn every_page_gives_the_cause_of_what_an_edit_broke() {
    let article =
        "---\nskill: demo\n---\n# A\n\n![Chart](chart.svg)\n\n> **Rule:** Never guess\n\nSo.\n";
    let book = Book::demo("Never guess.\n")
        .file("articles/a.md", article)
        .file("articles/chart.svg", "<svg/>");
    let preview = Preview::of(&book);
    for (path, from, to, cause) in [
        (DEMO, "name: demo", "name: [demo", "invalid-front-matter"),
        (
            "articles/a.md",
            "skill: demo",
            "skill: dmeo",
            "did you mean `demo`?",
        ),
        (
            "articles/a.md",
            "Never guess",
            "Never gamble",
            "broken-quote",
        ),
        ("articles/a.md", "chart.svg", "lost.svg", "dead-reference"),
    ] {
        book.edit(path, from, to);
        preview.until("/", cause);
        preview.after(|| book.edit(path, to, from));
        assert!(!preview.get("/").contains("skillbook.problem"));
    }
}

#[test]
fn a_template_that_fails_for_some_skills_leaves_their_last_good_page() {
    let book = Book::demo("")
        .skill("skills/other", "")
        .file("skillbook.toml", "theme = 'theme'");
    let template = "theme/templates/skill.html";
    book.write(template, "<body>Good {{ skill.name }}</body>");
    let preview = Preview::with(&book, &["--trust"]);
    for word in ["Once", "Twice"] {
        book.write(
            template,
            format!(
                "<body>{word}{{% if skill.name == 'other' %}}{{{{ nothing }}}}{{% endif %}}</body>"
            ),
        );
        preview.until("/skills/demo/", word);
    }
    assert_holds(
        &preview.get("/skills/other/"),
        &[" 200 ", "Good other", "nothing"],
    );
}

#[test]
fn open_pages_follow_a_change_of_sub_path_and_the_new_address_is_printed() {
    let book = Book::demo("");
    let mut preview = Preview::of(&book);
    preview.after(|| book.write("skillbook.toml", "base_url = 'https://example.org/kb'"));
    assert_holds(
        &preview.get("/skills/demo/"),
        &[" 302 ", "Location: /kb/skills/demo/\r"],
    );
    assert_holds(
        &preview.printed.next().unwrap().unwrap(),
        &[&format!("http://{}/kb/", preview.host)],
    );
    preview.after(|| book.write("skillbook.toml", ""));
    assert_holds(
        &preview.get("/kb/skills/demo/"),
        &[" 302 ", "Location: /skills/demo/\r"],
    );
}

#[test]
fn a_preview_with_a_project_says_how_each_skill_fits() {
    let text = skill_text("demo", "Writes React hooks.", "", "Requires React 19+.\n");
    let package = r#"{"dependencies": {"react": "18.3.1"}}"#;
    let book = Book::new().file(DEMO, text).file("package.json", package);
    let preview = Preview::with(&book, &["--project", "."]);
    assert_holds(&preview.body("/"), &["data-fit=\"mismatch\""]);
    assert_holds(
        &preview.body("/skills/demo/"),
        &["In your project", "<b>18.3.1</b>"],
    );
    assert!(!Preview::of(&book).body("/").contains("data-fit"));
}

#[test]
fn a_preview_of_what_is_installed_names_each_skills_agents() {
    let book = Book::new().skill("../.claude/skills/deploy", "Deploy it.\n");
    let preview = Preview::with(&book, &["--installed"]);
    let catalogue = preview.body("/");
    assert_holds(&catalogue, &["The agents on this machine load", "deploy"]);
    assert!(!catalogue.contains("If you install"));
    assert_holds(
        &preview.body("/skills/deploy/"),
        &["On this machine", "~/.claude/skills/deploy", "Claude Code"],
    );
}
