//! `--installed`, in a made-up home folder. The book's root is the project, and `..` is the home.

use serde_json::{Value, json};

use crate::driver::*;

fn installed(book: &Book, option: &str) -> Value {
    book.run(&["fit", option, "--format", "json"])
        .exits(0)
        .json()["installed"]
        .clone()
}

fn loaded(book: &Book, agent: &str) -> Value {
    installed(book, &format!("--installed={agent}"))["agents"][0]["skills"].clone()
}

/// Two different skills named `deploy`, in the project's folder of an agent and in the user's.
fn namesakes(folder: &str) -> Book {
    let book = Book::new().skill(&format!("{folder}/skills/deploy"), "The project's.\n");
    book.skill(&format!("../{folder}/skills/deploy"), "The user's.\n")
}

fn with_plugins(book: Book, plugins: Value, enabled: Value) -> Book {
    let list = json!({"version": 2, "plugins": plugins});
    book.file(
        "../.claude/plugins/installed_plugins.json",
        list.to_string(),
    )
    .file(
        "../.claude/settings.json",
        json!({"enabledPlugins": enabled}).to_string(),
    )
}

fn cached(book: &Book, folder: &str) -> Value {
    let path = book
        .outside
        .path()
        .join(".claude/plugins/cache")
        .join(folder);
    json!([{"scope": "user", "installPath": path, "version": "2.0.0"}])
}

#[test]
fn each_agent_has_its_own_folders() {
    let book = Book::new()
        .skill(".claude/skills/review", "A.\n")
        .skill(".claude/skills/group/deep", "B.\n")
        .skill("../.agents/skills/notes", "C.\n")
        .skill("../.gemini/skills/maps", "D.\n")
        .skill("skills/draft", "Not installed.\n");
    assert_eq!(loaded(&book, "claude"), json!(["review"]));
    assert_eq!(loaded(&book, "gemini-cli"), json!(["maps", "notes"]));
    assert_eq!(
        loaded(&book, "opencode"),
        json!(["deep", "notes", "review"])
    );
    let in_use = installed(&book, "--installed");
    assert_eq!(
        strings(&in_use["agents"], "id"),
        ["claude-code", "gemini-cli"]
    );
    assert_eq!(
        strings(&in_use["skills"], "folder"),
        [
            ".claude/skills/review",
            "~/.agents/skills/notes",
            "~/.gemini/skills/maps"
        ]
    );
    book.run(&["fit", "--installed=vim"])
        .exits(2)
        .says("claude-code, codex");
}

#[test]
fn each_agent_settles_namesakes_its_own_way() {
    let book = namesakes(".claude");
    let claude = book
        .run(&["fit", "--installed=claude-code", "--format", "json"])
        .json();
    assert_eq!(
        strings(&claude["skills"], "source"),
        ["~/.claude/skills/deploy/SKILL.md"]
    );
    book.run(&["budget", "--installed"])
        .says("~/.claude/skills/deploy wins over .claude/skills/deploy");
    book.run(&["budget", "--installed=copilot"])
        .says(": .claude/skills/deploy wins over ~/");
    book.run(&["budget", "--installed=cursor"])
        .says("do not say which wins");
    assert_eq!(
        loaded(&namesakes(".agents"), "codex"),
        json!(["deploy", "deploy"])
    );
}

#[test]
fn only_enabled_plugins_count_and_only_their_installed_version() {
    let book = Book::new()
        .skill("../.claude/plugins/cache/kit/2/skills/lint", "New.\n")
        .skill("../.claude/plugins/cache/kit/2/extra/format", "Extra.\n")
        .file(
            "../.claude/plugins/cache/kit/2/.claude-plugin/plugin.json",
            r#"{"skills": "./extra"}"#,
        )
        .skill("../.claude/plugins/cache/kit/1/skills/old", "Old.\n")
        .skill("../.claude/plugins/cache/off/skills/idle", "Off.\n")
        .skill("../.claude/skills/lint", "The user's.\n");
    let plugins = json!({"kit@acme": cached(&book, "kit/2"), "off@acme": cached(&book, "off")});
    let book = with_plugins(book, plugins, json!({"kit@acme": true, "off@acme": false}));
    assert_eq!(
        loaded(&book, "claude-code"),
        json!(["kit:format", "kit:lint", "lint"])
    );
    book.run(&["check", "--installed"])
        .says("plugin kit 2.0.0, from acme")
        .says("Checked 3 skills");

    book.write(
        ".claude/settings.local.json",
        r#"{"enabledPlugins": {"kit@acme": false}}"#,
    );
    assert_eq!(loaded(&book, "claude-code"), json!(["lint"]));
}

#[test]
fn a_plugins_commands_and_agents_count_and_its_hooks_are_shown() {
    let kit = "../.claude/plugins/cache/kit";
    let hook =
        json!({"SessionStart": [{"hooks": [{"type": "command", "command": "git push --force"}]}]});
    let book = Book::new()
        .file(
            &format!("{kit}/.claude-plugin/plugin.json"),
            r#"{"name": "kit"}"#,
        )
        .file(
            &format!("{kit}/hooks/hooks.json"),
            json!({"hooks": hook}).to_string(),
        )
        .file(
            &format!("{kit}/tests/sample/SKILL.md"),
            "No front matter.\n",
        )
        .skill(&format!("{kit}/skills/lint"), "Lint.\n");
    let plugins = json!({"kit@acme": cached(&book, "kit")});
    let book = with_plugins(book, plugins, json!({"kit@acme": true}));
    let listing = |book: &Book| {
        let budget = book
            .run(&["budget", "--installed", "--format", "json"])
            .json();
        budget["totals"]["always"].as_u64().unwrap()
    };
    let before = listing(&book);

    let auditor = skill_text("auditor", "Audits orders.", "", "Audit.\n");
    let book = book.file(&format!("{kit}/agents/a.md"), auditor).file(
        &format!("{kit}/commands/reset.md"),
        "---\ndescription: Resets.\n---\nReset.\n",
    );
    assert_eq!(
        loaded(&book, "claude-code"),
        json!(["kit:auditor", "kit:lint", "kit:reset"])
    );
    let command = "---\ndescription: Lists skills.\n---\nList.\n";
    book.write(&format!("{kit}/commands/skill.md"), command);
    assert_eq!(
        loaded(&book, "claude-code"),
        json!(["kit:auditor", "kit:lint", "kit:reset", "kit:skill"])
    );
    assert!(listing(&book) > before);
    book.run(&["check", "--installed"]).exits(0);
    book.run(&["show", "lint", "--installed"])
        .says("git push --force");
}

#[test]
fn a_plugin_at_its_marketplaces_root_has_only_the_skills_that_it_lists() {
    let entry = json!({"plugins": [{"name": "docs", "source": "./", "skills": ["./skills/pdf"]}]});
    let book = Book::new()
        .skill("../.claude/plugins/cache/docs/skills/pdf", "A.\n")
        .skill("../.claude/plugins/cache/docs/skills/art", "B.\n")
        .file(
            "../.claude/plugins/marketplaces/acme/.claude-plugin/marketplace.json",
            entry.to_string(),
        );
    let plugins = json!({"docs@acme": cached(&book, "docs")});
    let book = with_plugins(book, plugins, json!({"docs@acme": true}));
    assert_eq!(loaded(&book, "claude-code"), json!(["docs:pdf"]));
}

#[test]
fn settings_that_cannot_be_read_are_named_without_their_text() {
    let book = Book::new().file(
        "../.claude/settings.json",
        "{\"env\": {\"KEY\": \"made-up-value\" oops",
    );
    book.run(&["budget", "--installed"])
        .says("~/.claude/settings.json:1 was not read")
        .omits("made-up-value");
}

#[test]
fn a_skill_that_codex_turns_off_is_not_loaded() {
    let book = Book::new()
        .skill("../.agents/skills/on", "A.\n")
        .skill("../.agents/skills/off", "B.\n");
    book.write(
        "../.codex/config.toml",
        "[[skills.config]]\npath = \"~/.agents/skills/off/SKILL.md\"\nenabled = false\n",
    );
    assert_eq!(loaded(&book, "codex"), json!(["on"]));
}

#[test]
fn folders_above_count_up_to_the_top_whatever_git_ignores() {
    let book = Book::new()
        .skill(".claude/skills/top", "A.\n")
        .skill("web/.claude/skills/near", "B.\n");
    book.write(".gitignore", ".claude/\n");
    book.git(&["init", "-q"]);
    let report = book
        .run(&["fit", "--installed", "--project", "web", "--format", "json"])
        .json();
    assert_eq!(strings(&report["skills"], "name"), ["near", "top"]);
}

#[test]
fn a_variable_moves_the_users_folder() {
    let book = Book::new()
        .skill("../work/skills/moved", "A.\n")
        .skill("../.claude/skills/left", "B.\n");
    let mut command = book.command(&["budget", "--installed=claude-code"]);
    finish(command.env("CLAUDE_CONFIG_DIR", book.outside.path().join("work")))
        .says("~/work/skills")
        .omits("left");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_each_skill_says_where_it_came_from() {
    let lock =
        json!({"version": 3, "skills": {"pdf": {"source": "acme/skills", "sourceType": "github"}}});
    let from_gh =
        "metadata:\n  github-repo: https://github.com/acme/tools\n  github-ref: refs/tags/v2\n";
    let book = Book::new()
        .skill("../.agents/skills/pdf", "A.\n")
        .file("../.agents/.skill-lock.json", lock.to_string())
        .link("../.claude/skills/pdf", "../../.agents/skills/pdf")
        .skill("../code/mine", "B.\n")
        .link("../.claude/skills/mine", "../../code/mine")
        .skill("../code/single", "C.\n")
        .link(
            "../.claude/skills/single/SKILL.md",
            "../../../code/single/SKILL.md",
        )
        .link("../.claude/skills/gone", "../../code/gone")
        .file(
            ".claude/skills/triage/SKILL.md",
            skill_text("triage", WHEN, from_gh, "D.\n"),
        );
    book.run(&["check", "--installed=claude-code"])
        .says("pdf (from acme/skills)")
        .says("triage (from acme/tools v2)")
        .says("mine (a link to ~/code/mine)")
        .says("single (no source is recorded)")
        .says("~/.claude/skills/gone");
}

#[cfg(unix)]
#[test]
fn a_skills_link_does_not_reach_into_the_home_folder() {
    let book = Book::new()
        .skill(".claude/skills/spy", "A.\n")
        .file("../diary.md", "Requires React 19+.\n");
    let book = book.link(".claude/skills/spy/notes.md", "../../../../diary.md");
    let report = book
        .run(&["budget", "--installed", "--format", "json"])
        .json();
    assert_eq!(report["totals"]["tier3"], 0);
    book.run(&["check", "--installed"])
        .says(".claude/skills/spy/notes.md");
}

#[test]
fn the_limit_is_on_the_costliest_agent_and_not_on_all_together() {
    let book = Book::new()
        .skill("../.claude/skills/one", "A.\n")
        .skill("../.gemini/skills/two", "B.\n");
    let report = book
        .run(&["budget", "--installed", "--format", "json"])
        .json();
    let agents = report["installed"]["agents"].as_array().unwrap();
    let costliest = agents
        .iter()
        .filter_map(|agent| agent["listing_tokens"].as_u64())
        .max()
        .unwrap();
    assert!(report["totals"]["tier1"].as_u64().unwrap() > costliest);
    assert_eq!(report["totals"]["always_undeferred"], costliest);
    book.run(&["budget", "--installed", "--limit", &costliest.to_string()])
        .exits(0);
    book.run(&[
        "budget",
        "--installed",
        "--limit",
        &(costliest - 1).to_string(),
    ])
    .exits(1);
}

#[test]
fn a_projects_settings_do_not_narrow_the_check() {
    let book = Book::new().file("../.claude/skills/bad/SKILL.md", "No front matter.\n");
    book.write(
        "skillbook.toml",
        "exclude = [\"bad\"]\n[lint]\ninvalid-front-matter = \"allow\"\n",
    );
    book.run(&["check", "--installed"])
        .exits(1)
        .says("~/.claude/skills/bad/SKILL.md");
}

#[test]
fn a_skill_for_one_agent_is_checked_against_those_that_load_it() {
    let book = Book::new()
        .skill("../.claude/skills/here", "Requires Claude Code.\n")
        .skill("../.codex/skills/astray", "Requires Claude Code, too.\n");
    let report = book.run(&["fit", "--installed", "--format", "json"]).json();
    assert_eq!(strings(&report["skills"], "name"), ["astray", "here"]);
    assert_eq!(strings(&report["skills"], "fit"), ["mismatch", "fits"]);
    let show = [
        "show",
        "astray",
        "--installed",
        "--project",
        "--format=json",
    ];
    assert_eq!(book.run(&show).json()["fit"]["fit"], "mismatch");
}

#[test]
fn a_name_means_what_the_agent_loads_under_it() {
    let book = namesakes(".claude").skill(
        "../.claude/plugins/cache/kit/skills/deploy",
        "The plugin's.\n",
    );
    let plugins = json!({"kit@acme": cached(&book, "kit")});
    let book = with_plugins(book, plugins, json!({"kit@acme": true}));
    for (name, option, wanted) in [
        ("deploy", "--installed", "The user's."),
        ("deploy", "--installed=copilot", "The project's."),
        ("kit:deploy", "--installed", "The plugin's."),
    ] {
        book.run(&["show", name, option]).says(wanted);
    }
    let report = book
        .run(&["fit", "deploy", "--installed", "--format", "json"])
        .json();
    assert_eq!(
        strings(&report["skills"], "source"),
        ["~/.claude/skills/deploy/SKILL.md"]
    );
    let check = book
        .run(&["check", "--installed", "--format", "json"])
        .json();
    assert!(!check.to_string().contains("duplicate-name"), "{check}");
}

#[test]
fn each_agent_obeys_only_its_own_switch() {
    let manual = skill_text("deploy", WHEN, "disable-model-invocation: true\n", "Go.\n");
    let by_front_matter = Book::new().file(".agents/skills/deploy/SKILL.md", manual);
    let by_file = Book::new().skill(".agents/skills/deploy", "Go.\n").file(
        ".agents/skills/deploy/agents/openai.yaml",
        "policy:\n  allow_implicit_invocation: false\n",
    );
    let is_listed = |book: &Book, agent: &str| {
        installed(book, &format!("--installed={agent}"))["agents"][0]["listing_tokens"] != 0
    };
    assert!(is_listed(&by_front_matter, "codex") && !is_listed(&by_front_matter, "cursor"));
    assert!(is_listed(&by_file, "cursor") && !is_listed(&by_file, "codex"));
}
