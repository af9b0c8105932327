//! `fit`, and `show --project`.

mod stack;

use serde_json::Value;

use crate::driver::*;

const PACKAGE: &str =
    r#"{"dependencies": {"next": "^14.0.0", "react": "^18.0.0", "pg": "^8.11.0"}}"#;
const LOCK: &str = "importers:\n  .:\n    dependencies:\n      react:\n        version: 18.3.1\n";
const COMPOSE: &str = "services:\n  db:\n    image: postgres:15-alpine\n";

/// A skill whose description or body states what it assumes.
fn with_skill(book: Book, name: &str, description: &str, body: &str) -> Book {
    book.file(
        &format!("skills/{name}/SKILL.md"),
        skill_text(name, description, "", body),
    )
}

fn shop() -> Book {
    let book = Book::new().file("package.json", PACKAGE);
    book.file("pnpm-lock.yaml", LOCK)
        .file("compose.yaml", COMPOSE)
}

fn hooks(book: Book) -> Book {
    with_skill(
        book,
        "hooks",
        "Writes React hooks.",
        "Requires React 19+.\n",
    )
}

/// Runs with nothing on the `PATH` but the book's `bin`.
fn fit(book: &Book, arguments: &[&str]) -> Run {
    let mut command = book.command(&[&["fit"], arguments].concat());
    finish(command.env("PATH", book.root.join("bin"))).exits(0)
}

fn answer(book: &Book, arguments: &[&str]) -> Value {
    fit(book, &[arguments, &["--format", "json"]].concat()).json()["skills"][0].clone()
}

#[test]
fn each_answer_is_given_and_mismatches_come_first() {
    let mut book = hooks(shop());
    book = with_skill(
        book,
        "admin",
        "Django service conventions.",
        "Keep views thin.\n",
    );
    book = with_skill(
        book,
        "queries",
        "Tunes PostgreSQL queries.",
        "Requires PostgreSQL 14+.\n",
    );
    book = with_skill(book, "letters", "Writes polite letters.", "Be brief.\n");
    let report = fit(&book, &["--format", "json"]).json();
    assert_eq!(
        strings(&report["skills"], "name"),
        ["hooks", "queries", "letters", "admin"]
    );
    assert_eq!(
        strings(&report["skills"], "fit"),
        ["mismatch", "fits", "unknown", "unrelated"]
    );
    let found = &report["skills"][0]["assumes"][0]["found"][0];
    assert_eq!(found["version"], "18.3.1");
    assert_eq!(found["locked"], true);
    fit(&book, &[])
        .says("Requires React 19+. (SKILL.md:6)")
        .says("react 18.3.1 (pnpm-lock.yaml:5)")
        .says("admin (Django)")
        .says("4 skills: 1 mismatch, 1 fits, 1 unknown, 1 unrelated");
}

#[test]
fn a_driver_gives_no_version_and_an_open_range_is_no_pass() {
    let book = with_skill(
        shop(),
        "ids",
        "Designs PostgreSQL keys.",
        "Requires PostgreSQL 18+.\n",
    );
    assert_eq!(answer(&book, &[])["fit"], "mismatch");
    book.write("compose.yaml", "services: {}\n");
    assert_eq!(answer(&book, &[])["fit"], "unknown");

    let book =
        hooks(Book::new()).file("package.json", r#"{"peerDependencies": {"react": ">=18"}}"#);
    assert_eq!(answer(&book, &[])["fit"], "unknown");
}

#[test]
fn another_package_manager_is_a_mismatch() {
    let book = with_skill(
        shop(),
        "ci",
        WHEN,
        "Run `npm install`, then `npm run build`.\n",
    );
    fit(&book, &[])
        .says("1 mismatch")
        .says("pnpm (pnpm-lock.yaml)");
    book.edit(
        "package.json",
        "{\"dep",
        "{\"packageManager\": \"npm@10.8.0\", \"dep",
    );
    assert_eq!(answer(&book, &[])["fit"], "fits");
}

#[test]
fn an_unreadable_manifest_is_named_and_nothing_is_called_unrelated() {
    let book = hooks(Book::new()).file("package.json", "{\n\"dependencies\": [}");
    assert_eq!(answer(&book, &[])["fit"], "unknown");
    fit(&book, &[]).says("package.json:2 was not read");
    book.write("package.json", "{}");
    assert_eq!(answer(&book, &[])["fit"], "unrelated");
}

#[test]
fn one_old_member_of_a_monorepo_is_a_mismatch_and_each_can_be_asked_alone() {
    let lock = "importers:\n  apps/new:\n    dependencies:\n      react: {version: 19.1.0}\n  \
        apps/old:\n    dependencies:\n      react: {version: 18.3.1}\n";
    let any = r#"{"dependencies": {"react": "*"}}"#;
    let book = hooks(Book::new()).file("pnpm-lock.yaml", lock);
    let book = book
        .file("apps/new/package.json", any)
        .file("apps/old/package.json", any);
    book.git(&["init", "-q"]);
    assert_eq!(answer(&book, &[])["fit"], "mismatch");
    let new = answer(&book, &["skills/hooks", "--project", "apps/new"]);
    assert_eq!(new["fit"], "fits");
    assert_eq!(
        new["assumes"][0]["found"][0]["file"],
        "../../pnpm-lock.yaml"
    );
}

#[cfg(unix)]
#[test]
fn programs_are_looked_up_and_a_variables_value_is_never_shown() {
    use std::os::unix::fs::PermissionsExt;
    let body = "## Prerequisites\n\n- `gh` must be installed.\n- Set `SHOP_TOKEN` first.\n\nRead `docs/plan.txt` before each step.\n";
    let book = with_skill(Book::new(), "ship", WHEN, body);
    let lacking = answer(&book, &[]);
    assert_eq!(lacking["fit"], "mismatch");
    assert_eq!(strings(&lacking["assumes"], "status"), ["missing"; 3]);

    book.write("docs/plan.txt", "");
    book.write("bin/gh", "#!/bin/sh\n: > ran\n");
    std::fs::set_permissions(book.root.join("bin/gh"), PermissionsExt::from_mode(0o755)).unwrap();
    for format in ["text", "json"] {
        let mut command = book.command(&["fit", "--format", format]);
        command
            .env("PATH", book.root.join("bin"))
            .env("SHOP_TOKEN", "made-up-value");
        finish(&mut command).says("fits").omits("made-up-value");
    }
    assert!(!book.has("ran"));
}

#[test]
fn a_manifest_saved_on_windows_gives_the_same_answer() {
    let book = hooks(shop());
    let clean = fit(&book, &[]).stdout;
    book.write("package.json", format!("\u{FEFF}{PACKAGE}\r\n"));
    let wide = format!("\u{FEFF}{}", LOCK.replace('\n', "\r\n"));
    book.write(
        "pnpm-lock.yaml",
        Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(fit(&book, &[]).stdout, clean);
}

#[test]
fn show_gives_the_same_answer_and_a_built_site_none() {
    let book = hooks(shop());
    book.run(&["show", "hooks", "--project", "."])
        .says("react 18.3.1 (pnpm-lock.yaml:5)");
    let shown = book
        .run(&["show", "hooks", "--project", ".", "--format", "json"])
        .json();
    assert_eq!(shown["fit"], answer(&book, &[]));
    book.run(&["show", "hooks"]).exits(0).omits("18.3.1");
    assert_eq!(book.built().published("18.3.1"), [""; 0]);
}

#[test]
fn the_report_speaks_the_sites_language() {
    let book = hooks(shop()).file("skillbook.toml", "lang = \"vi\"\n");
    fit(&book, &[]).says("1 skill: 1 không khớp");
}

#[test]
fn a_project_that_is_not_there_is_refused() {
    hooks(shop())
        .run(&["fit", "--project", "nope"])
        .exits(1)
        .says("cannot open the folder `nope`");
}

#[test]
fn a_skills_own_packages_do_not_clash_with_the_projects_manager() {
    let book = with_skill(shop(), "shots", WHEN, "Run `npm install` first.\n");
    let book = book.file("skills/shots/package.json", "{}");
    fit(&book, &[]).omits("another package manager");
}

#[test]
fn a_long_description_is_quoted_where_it_gives_the_version() {
    let padding =
        "  It covers state, effects, lists, forms, and much else that React has.\n".repeat(3);
    let description = format!(">\n  React conventions.\n{padding}  Written for React 19+.");
    let book = with_skill(shop(), "hooks", &description, "Keep state local.\n");
    let quoted = answer(&book, &[])["assumes"][0]["text"].to_string();
    assert!(quoted.contains("Written for React 19+."), "{quoted}");
}

#[cfg(unix)]
#[test]
fn a_manager_on_the_path_is_no_pass_for_a_project_of_another_kind() {
    use std::os::unix::fs::PermissionsExt;
    let book = with_skill(
        Book::new(),
        "ci",
        WHEN,
        "Run `npm test` before each commit.\n",
    );
    let book = book.file("go.mod", "module a\n").file("bin/npm", "");
    std::fs::set_permissions(book.root.join("bin/npm"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(answer(&book, &[])["fit"], "unknown");
    book.write("package.json", "{}");
    assert_eq!(answer(&book, &[])["fit"], "fits");
}

#[test]
fn a_missing_toolchain_is_a_mismatch_only_in_a_project_of_its_language() {
    let book = with_skill(shop(), "ci", WHEN, "Requires `dart`.\n");
    assert_eq!(answer(&book, &[])["fit"], "unknown");
    book.write("pubspec.yaml", "name: shop\n");
    assert_eq!(answer(&book, &[])["fit"], "mismatch");
}

#[test]
fn a_missing_library_beside_the_projects_framework_is_a_mismatch() {
    let article =
        "---\nskill: state\n---\n# Why\n\n## Assumptions\n\n- **Stack:** React with Zustand\n";
    let book =
        with_skill(shop(), "state", WHEN, "Keep stores small.\n").file("articles/why.md", article);
    assert_eq!(answer(&book, &[])["fit"], "mismatch");
    book.write("package.json", "{}");
    assert_eq!(answer(&book, &[])["fit"], "unrelated");
}

#[test]
fn what_a_skill_may_do_without_makes_no_mismatch() {
    let guide = "Find the cause first.\n\n".repeat(60) + "## Checks\n\n```sh\nnpm test\n```\n";
    let book = with_skill(shop(), "debug", WHEN, &guide);
    let answer = answer(&book, &[]);
    assert_eq!(answer["fit"], "unknown");
    assert_eq!(answer["assumes"][0]["status"], "differs");
    assert_eq!(answer["assumes"][0]["doubtful"], true);
    fit(&book, &[]).says("only a guess");
}

#[test]
fn a_guessed_stack_settles_nothing() {
    let samples = "```python\ntotal = sum(prices)\n```\n\n".repeat(4);
    let book = with_skill(shop(), "cohorts", WHEN, &samples);
    let lacking = answer(&book, &[]);
    assert_eq!(lacking["assumes"][0]["status"], "missing");
    assert_eq!(lacking["assumes"][0]["doubtful"], true);
    assert_eq!(lacking["fit"], "unknown");
}

#[test]
fn a_long_skill_may_set_a_variable_itself_but_not_a_key() {
    for (variable, wanted) in [("SHOP_MODE", "unknown"), ("SHOP_TOKEN", "mismatch")] {
        let body = format!("Set these first:\n\n```sh\nexport {variable}=a\n```\n\n")
            + &"Find the cause.\n\n".repeat(60);
        let book = with_skill(shop(), "debug", WHEN, &body);
        assert_eq!(answer(&book, &[])["fit"], wanted, "{variable}");
    }
}

#[test]
fn a_missing_program_is_no_mismatch_while_the_framework_is_in_doubt() {
    let description = "Tests Expo and React Native apps.";
    let book = with_skill(shop(), "taps", description, "Requires `maestro`.\n");
    let lacking = answer(&book, &[]);
    assert_ne!(lacking["fit"], "mismatch");
    assert!(strings(&lacking["assumes"], "name").contains(&"maestro".to_owned()));
}

#[test]
fn a_version_past_the_skills_last_is_a_mismatch() {
    for (need, wanted) in [
        ("React 17 or earlier", "mismatch"),
        ("React 18 or earlier", "fits"),
        ("React >=16 <18", "mismatch"),
        ("React <19", "fits"),
    ] {
        let book = with_skill(shop(), "hooks", WHEN, &format!("Requires {need}.\n"));
        assert_eq!(answer(&book, &[])["fit"], wanted, "{need}");
    }
}

#[test]
fn a_folder_of_skills_is_read_with_its_sites_articles() {
    let article = "---\nskill: hooks\n---\n# Why\n\n## Assumptions\n\n- React 18\n";
    let book = hooks(shop())
        .skill("other/letters", "Be brief.\n")
        .file("articles/why.md", article);
    let report = fit(&book, &["skills", "--format", "json"]).json();
    assert_eq!(strings(&report["skills"], "name"), ["hooks"]);
    assert_eq!(report["skills"][0]["fit"], "fits");
}

#[test]
fn one_of_several_systems_is_no_other_version() {
    let body = "## Prerequisites\n\n- Windows 10+, macOS 13+, or Linux\n";
    let book = with_skill(shop(), "store", WHEN, body);
    let report = fit(&book, &[]);
    assert!(
        !report.stdout.contains("for a part of the skill"),
        "{}",
        report.stdout
    );
}

#[test]
fn a_translation_has_its_originals_answer() {
    let translated = skill_text(
        "bill",
        "Dùng khi cần lập hóa đơn cho cửa hàng.",
        "",
        "Hãy chạy `scripts/a.sh` để lập hóa đơn.\n",
    );
    let book = with_skill(shop(), "bill", WHEN, "Run `scripts/a.sh`.\n")
        .file("skills/bill/scripts/a.sh", ": \"${SHOP_BILL_KEY:?}\"\n")
        .file("skillbook.toml", "")
        .file("vi/skills/bill/SKILL.md", translated);
    let show = book.run(&["show", "vi/skills/bill", "--project", "--format=json"]);
    assert_eq!(show.json()["fit"]["fit"], "mismatch");
}

#[test]
fn a_version_that_one_tip_needs_is_told_from_the_whole_skills() {
    let tips =
        "## State\n\nKeep it small.\n\n## Effects\n\nWrap the handler in `useEffectEvent`.\n";
    let book = with_skill(hooks(shop()), "advice", "React conventions.", tips);
    let report = fit(&book, &["--format", "json"]).json();
    assert_eq!(strings(&report["skills"], "name"), ["hooks", "advice"]);
    assert_eq!(strings(&report["skills"], "fit"), ["mismatch"; 2]);
    assert_eq!(report["skills"][0]["assumes"][0]["partial"], false);
    assert_eq!(report["skills"][1]["assumes"][0]["partial"], true);
    fit(&book, &["hooks"]).says("✗ React 19+").omits("part");
    book.run(&["show", "advice", "--project"])
        .says("For React. Parts of it need React 19.2+.")
        .says("The rest may suit.")
        .says("React 19.2+ (for a part of the skill)");
}
