//! What is required, and what is only named.

use super::*;

#[test]
fn variables_and_files_that_the_reader_must_supply() {
    let exported = "Set these first:\n\n```bash\nexport SHOP_TOKEN=abc\n```\n";
    assert_eq!(required(NEUTRAL, exported), ["env SHOP_TOKEN"]);
    let read = "Read `docs/plan.txt` before each step.\n";
    assert_eq!(required(NEUTRAL, read), ["file docs/plan.txt"]);
    assert_eq!(
        required(NEUTRAL, "If `docs/plan.txt` exists, read it.\n"),
        [""; 0]
    );
    let written =
        "1. Write `docs/plan.txt`.\n2. Read `docs/plan.txt` aloud.\n3. Update `docs/plan.txt`.\n";
    assert_eq!(required(NEUTRAL, written), [""; 0]);
    let bundled = book(NEUTRAL, read).file("skills/demo/docs/plan.txt", "Plan.\n");
    assert_eq!(shown(&bundled)["assumes"], json!([]));
}

#[test]
fn prerequisites_as_a_list_subheadings_or_a_table() {
    for entries in [
        "- `gh`\n- Node.js 20 or later\n- `jq` (optional)\n",
        "### GitHub CLI\n\nSign in.\n\n### Node.js 20+\n\nAny build.\n",
        "| Tool | Version | Required |\n|---|---|---|\n| gh | any | yes |\n| Node.js | 20+ | yes |\n| jq | any | no |\n",
    ] {
        let book = book(NEUTRAL, &format!("## Prerequisites\n\n{entries}"));
        assert_requires(&book, "program gh");
        assert_requires(&book, "program node >=20");
        assert!(!listed(&book, true).contains(&"program jq".to_owned()));
        assert!(strings(&shown(&book)["inferred"], "topic").contains(&"needs".to_owned()));
    }
}

#[test]
fn a_description_says_what_it_is_not_for() {
    let skill = shown(&book(
        "Use when billing. Do not use for payroll.",
        "Add up.\n",
    ));
    assert_eq!(
        skill["inferred"],
        json!([{ "topic": "not_for", "text": "Do not use for payroll.", "line": 3 }])
    );
    let against = book(
        "Use when billing. Do not use for Django projects.",
        "Add up.\n",
    );
    assert_eq!(shown(&against)["assumes"], json!([]));
}

#[test]
fn one_of_several_is_not_required() {
    let book = book(
        "Use when building forms in React, Vue or Svelte.",
        "Label each field.\n",
    );
    assert_eq!(listed(&book, true), [""; 0]);
    assert_eq!(
        listed(&book, false),
        ["stack react", "stack svelte", "stack vue"]
    );
}

#[test]
fn a_package_manager_is_required_where_it_is_ordered_for_the_project() {
    assert_requires(
        &book(NEUTRAL, "Run `npm test` before each commit.\n"),
        "program npm",
    );
    for body in [
        "Run `npm test` or `pnpm test`.\n",
        "Never run `npm install`.\n",
        "Run `npm install -g shopctl` once.\n",
    ] {
        assert!(
            !required(NEUTRAL, body).contains(&"program npm".to_owned()),
            "{body}"
        );
    }
}

#[test]
fn an_article_wins_and_keeps_its_words() {
    let article = "---\nskill: demo\n---\n# Why\n\n## Assumptions\n\n\
                   - **Stack:** React 18 and PostgreSQL 15+, with `gh` signed in\n\
                   - **Stops holding when:** the team moves to Svelte\n";
    let book =
        book("React 19 conventions.", "Keep state local.\n").file("articles/why.md", article);
    assert_eq!(
        listed(&book, true),
        ["program gh", "stack postgresql >=15", "stack react ^18"]
    );
    let skill = shown(&book);
    assert_eq!(skill["assumes"][0]["file"], "articles/why.md");
    assert_eq!(skill["assumes"][0]["line"], 8);
    assert_eq!(
        skill["assumptions"][0]["text"],
        "React 18 and PostgreSQL 15+, with gh signed in"
    );
}

#[test]
fn the_page_and_show_open_with_one_line() {
    let body = "## Prerequisites\n\n- `gh`\n- `SHOP_TOKEN`\n";
    let book = book("Conventions for Next.js 15+ with PostgreSQL.", body).built();
    let line = "For Next.js 15+ and PostgreSQL. Needs gh and SHOP_TOKEN.";
    book.run(&["show", "demo"]).says(line);
    let page = book.page("skills/demo/");
    assert_holds(&page, &["#L9\"", "id=\"L9\"", "#L3\"", "id=\"L3\""]);
    let text = visible(&page);
    assert_holds(
        &text,
        &["For Next.js 15+ and PostgreSQL", "Needs gh and SHOP_TOKEN"],
    );
    assert_eq!(text.matches("not stated").count(), 1);
}

#[test]
fn rivals_and_a_makers_name_are_not_required() {
    let rivals = required(
        "End-to-end tests with Playwright and Cypress.",
        "Wait for state.\n",
    );
    assert_eq!(rivals, [""; 0]);
    let text = skill_text(
        "vercel-react-rules",
        "React rules from Vercel.",
        "",
        "Keep state local.\n",
    );
    let book = Book::new().file(SKILL, text);
    assert_eq!(listed(&book, true), ["stack react"]);
}

#[test]
fn the_front_matter_may_list_what_is_required() {
    let metadata =
        "metadata:\n  openclaw:\n    requires:\n      bins: [ffmpeg]\n      env: [SHOP_TOKEN]\n";
    let book = Book::new().file(SKILL, skill_text("demo", NEUTRAL, metadata, "Tidy up.\n"));
    assert_eq!(listed(&book, true), ["env SHOP_TOKEN", "program ffmpeg"]);
    assert_eq!(shown(&book)["assumes"][0]["line"], 7);
}

#[test]
fn conveniences_installers_and_other_skills_are_not_required() {
    for body in [
        "1. Run `rg -n TODO`.\n2. Run `rg -l FIXME`.\n",
        "## Prerequisites\n\n- Docker or Quorvia, to run the image\n",
        "## Prerequisites\n\n- The `shop-setup` skill must be installed.\n",
    ] {
        assert_eq!(required(NEUTRAL, body), [""; 0], "{body}");
    }
    let installed = "## Prerequisites\n\n```sh\npip install pypdf\n```\n";
    assert!(!required(NEUTRAL, installed).contains(&"program pip".to_owned()));
}

#[test]
fn a_need_may_be_stated_after_the_name_or_as_a_limit() {
    for (body, wanted) in [
        ("Docker must be running.\n", "program docker"),
        ("Máy phải cài Docker.\n", "program docker"),
        ("This skill only works on macOS.\n", "os macos"),
        ("Tile the windows. macOS only.\n", "os macos"),
    ] {
        assert_eq!(required(NEUTRAL, body), [wanted], "{body}");
    }
    let aside = "Tile the windows, or use `--native` (macOS only).\n";
    assert_eq!(required(NEUTRAL, aside), [""; 0]);
}

#[test]
fn a_demand_holds_for_a_whole_run_and_after_a_short_label() {
    for body in [
        "Requires Docker, ffmpeg, Pandoc and jq.\n",
        "Docker, ffmpeg, Pandoc and jq must be installed.\n",
        "**Dependencies:** Docker, ffmpeg, Pandoc, jq\n",
        "Cần cài: Docker, ffmpeg, Pandoc và jq.\n",
        "Cần cài các công cụ sau:\n\n- Docker\n- ffmpeg\n- Pandoc\n- jq\n",
    ] {
        assert_eq!(
            required(NEUTRAL, body),
            ["docker", "ffmpeg", "jq", "pandoc"].map(|name| format!("program {name}")),
            "{body}"
        );
    }
}

#[test]
fn the_body_may_say_what_the_project_is_built_with() {
    for body in [
        "This project uses Laravel and MySQL.\n",
        "## Stack\n\n- Laravel\n- MySQL\n",
        "- **Backend:** Laravel\n- **Database:** MySQL\n",
        "Dự án hiện đang dùng Laravel và MySQL.\n",
        "## Công nghệ\n\nLaravel, MySQL.\n",
    ] {
        let required = required(NEUTRAL, body);
        assert_eq!(required, ["stack laravel", "stack mysql"], "{body}");
    }
    for body in [
        "If the project uses Laravel, add a job.\n",
        "The app should use Laravel.\n",
        "The site is a shop window for Laravel fans.\n",
        "Ứng dụng lớn nên dùng Laravel.\n",
        "## Template\n\n**Stack:** Laravel, MySQL\n",
    ] {
        assert_eq!(required(NEUTRAL, body), [""; 0], "{body}");
    }
}

#[test]
fn a_check_far_down_insists_only_if_the_work_stops() {
    let far_down = |text| required(NEUTRAL, &format!("# Shop\n\n## Notes\n\n{text}\n"));
    for (text, wanted) in [
        ("Make sure Docker is installed.", "program docker"),
        ("Đảm bảo Docker đang chạy.", "program docker"),
        ("If Docker is not installed, stop.", "program docker"),
        ("Nếu chưa cài Docker thì dừng lại.", "program docker"),
        ("Open `plan.md`. If it is missing, stop.", "file plan.md"),
    ] {
        assert_eq!(far_down(text), [wanted], "{text}");
    }
    for text in [
        "If Docker is not installed, skip the image.",
        "If Docker is missing, do not stop.",
    ] {
        assert_eq!(far_down(text), [""; 0], "{text}");
    }
}

#[test]
fn a_list_may_offer_a_choice_and_a_heading_may_spare_a_program() {
    for body in [
        "## Prerequisites\n\nThe app must be one of these kinds\n\n- An ASP.NET Core app\n- A Node.js app\n",
        "## No Docker required\n\nSave it.\n\n## Push\n\nRun `docker login`, then `docker push`.\n",
    ] {
        assert_eq!(required(NEUTRAL, body), [""; 0], "{body}");
    }
}

#[test]
fn brackets_speak_of_their_own_entry() {
    let body = "Requires FFmpeg, Pandoc (optional).\n";
    assert_eq!(required(NEUTRAL, body), ["program ffmpeg"]);
}

#[test]
fn a_bare_list_of_agents_offers_a_choice() {
    let extra = "compatibility: [claude-code, cursor, windsurf]\n";
    let book = Book::new().file(SKILL, skill_text("demo", NEUTRAL, extra, "Tend it.\n"));
    assert_eq!(listed(&book, true), [""; 0]);
}

#[test]
fn a_guess_is_not_worded_as_a_fact() {
    let samples = "```python\ntotal = sum(prices)\n```\n\n".repeat(4);
    let book = book(NEUTRAL, &format!("Requires `gh`.\n\n{samples}")).built();
    let all = shown(&book)["assumes"].as_array().unwrap().clone();
    let guesses = all.iter().filter(|it| it["doubtful"] == true);
    assert_eq!(Vec::from_iter(guesses.map(|it| &it["name"])), ["python"]);
    book.run(&["show", "demo"])
        .says("Needs gh. May need Python.");
    assert_holds(&visible(&book.page("skills/demo/")), &["May need Python"]);
}

#[test]
fn a_manager_that_is_chosen_over_another_is_required() {
    for order in [
        "Use pnpm, not npm.",
        "Use `pnpm` instead of `npm`.",
        "Dùng pnpm thay vì npm.",
    ] {
        assert_eq!(required(NEUTRAL, order), ["program pnpm"], "{order}");
    }
    assert_eq!(required(NEUTRAL, "Check for unused npm packages."), [""; 0]);
}

#[test]
fn the_opening_says_what_the_project_is_built_with() {
    let body = "You review specs for the Void project, a forum built with Next.js 15 + MongoDB.\n";
    assert_eq!(
        required(NEUTRAL, body),
        ["stack mongodb", "stack next.js >=15"]
    );
}

#[test]
fn what_a_prerequisite_replaces_is_not_required() {
    let body = "## Prerequisites\n\n- `SHOP_TOKEN` (replaces `STORE_TOKEN`)\n";
    assert_eq!(required(NEUTRAL, body), ["env SHOP_TOKEN"]);
}

#[test]
fn a_prerequisite_that_is_a_choice_an_option_or_knowledge_is_not_required() {
    for body in [
        "## Prerequisites\n\n- SIEM (Splunk ES, Watchpost, or Nightjar)\n",
        "## Prerequisites\n\n- Familiarity with Terraform\n",
        "## Prerequisites\n\n- `rclone` (optional)\n\n## Steps\n\n1. Run `rclone copy a b`.\n2. Run `rclone ls b`.\n",
    ] {
        assert_eq!(required(NEUTRAL, body), [""; 0], "{body}");
    }
}
