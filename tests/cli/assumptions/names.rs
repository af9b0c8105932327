//! What is the name of a technology, a program or a variable, and what is not.

use super::*;

#[test]
fn the_description_names_the_stack() {
    let book = book("Django service conventions.", "Keep views thin.\n");
    let entry = &shown(&book)["assumes"][0];
    for (key, value) in [
        ("kind", json!("stack")),
        ("name", json!("django")),
        ("version", Value::Null),
        ("required", json!(true)),
        ("file", json!("SKILL.md")),
        ("line", json!(3)),
    ] {
        assert_eq!(entry[key], value, "{key}");
    }
}

#[test]
fn a_name_that_is_also_a_word_counts_before_a_word_for_software() {
    for (description, wanted) in [
        ("React component conventions.", "stack react"),
        ("Go code style guide.", "stack go"),
        ("Swift concurrency patterns.", "stack swift"),
        ("Writes React hooks.", "stack react"),
        ("Conventions for Laravel.", "stack laravel"),
    ] {
        assert_eq!(required(description, "Keep them small.\n"), [wanted]);
    }
    assert_eq!(required("Spring cleaning guide.", "Dust first.\n"), [""; 0]);
}

#[test]
fn ordinary_words_are_no_technologies() {
    let body = "## Next Steps\n\nGo through the list. Express doubts early, and react calmly.\n\n\
                Next, make a swift decision. Go 3 times round the R&D plan in the spring.\n";
    let book = book("Use when planning a meeting.", body);
    assert_eq!(shown(&book)["assumes"], json!([]));
}

#[test]
fn words_set_as_code_are_no_programs() {
    let body = "Paint the shop.\n\n## Keywords\n\n- Always use `falling leaves` in autumn.\n- Use `falling snow` in winter.\n";
    assert_eq!(required(NEUTRAL, body), [""; 0]);
}

#[test]
fn the_python_of_a_virtual_environment_is_python() {
    for python in [".venv/bin/python", ".venv\\Scripts\\python.exe"] {
        let body =
            format!("Run it:\n\n```sh\n{python} tools/stock.py\n{python} tools/bill.py\n```\n");
        assert_requires(&book(NEUTRAL, &body), "program python");
    }
}

#[test]
fn a_product_that_is_not_in_the_data_is_found_by_the_skills_name() {
    let body = "# Quorvia\n\nQuorvia keeps ledgers.\n\nOpen one through the Quorvia API, then post to it.\n\n\
                Close the ledger when Quorvia says so.\n";
    let skill = shown_named("quorvia", "Manage ledgers with the Quorvia API.", body);
    assert_eq!(entries(&skill, true), ["stack Quorvia"]);
}

#[test]
fn a_topic_in_a_skills_name_is_no_product() {
    let body = "# Pareto\n\nPareto charts rank causes.\n\nDraw a Pareto chart, then read the Pareto line.\n";
    let skill = shown_named("pareto", "Find the main causes with Pareto charts.", body);
    assert_eq!(entries(&skill, true), [""; 0]);
}

#[test]
fn team_tools_need_claude_code_and_a_servers_tools_name_it() {
    let team = "Call `TeamCreate`, then give out the work with `TaskCreate`.\n";
    assert_eq!(required(NEUTRAL, team), ["agent claude-code"]);
    let book = book(NEUTRAL, "Call `mcp__claude_ai_Linear__list_issues`.\n");
    assert_eq!(strings(&shown(&book)["assumes"], "name"), ["linear"]);
}

#[test]
fn a_skill_of_the_same_family_is_no_program() {
    let body = "1. Run `shop-debug mode:quick`.\n2. Run `shop-debug mode:full`.\n3. Run `shop-review again`.\n";
    let skill = shown_named("shop-review", NEUTRAL, body);
    assert_eq!(entries(&skill, true), [""; 0]);
}

#[test]
fn an_idiom_shows_a_framework_that_is_never_named() {
    let body = "```java\n@RestController\nclass Orders {}\n```\n";
    let names = strings(&shown(&book(NEUTRAL, body))["assumes"], "name");
    assert!(names.contains(&"spring-boot".to_owned()), "{names:?}");
}

#[test]
fn a_phrase_that_holds_a_name_is_no_technology() {
    let book = Book::new().file(
        "skills/go-no-go/SKILL.md",
        skill_text(
            "go-no-go",
            "Drafts a Go/No-Go memo.",
            "",
            "Plan the Go-Live. It is a superset of the brief.\n",
        ),
    );
    let shown = book.run(&["show", "go-no-go", "--format", "json"]).json();
    assert_eq!(shown["assumes"], json!([]));
}

#[test]
fn a_word_in_a_run_of_technologies_is_one() {
    let book = book(
        "Conventions for our Express + Supabase APIs.",
        "Keep them small.\n",
    );
    let all = all_listed(&book);
    assert!(all.contains(&"stack express".to_owned()), "{all:?}");
}

#[test]
fn a_tool_of_a_server_is_no_variable() {
    let body = "## Prerequisites\n\n- `SHOP_LIST_ORDERS` is available\n- `SHOP_SEARCH_KEY`\n";
    assert_eq!(required(NEUTRAL, body), ["env SHOP_SEARCH_KEY"]);
}

#[test]
fn paths_imports_and_runners_show_a_technology() {
    for (body, wanted) in [
        ("Edit `src/<name>Page.vue`.", "stack vue"),
        ("Serve it with `Axum`.", "stack axum"),
        ("```rust\nuse tokio::sync;\n```", "stack tokio"),
        ("```r\nlibrary(ggplot2)\n```", "stack ggplot2"),
        ("```sh\n./gradlew test\n```", "stack gradle"),
        ("```sh\n.venv/bin/python -m pytest\n```", "stack pytest"),
    ] {
        let book = book(NEUTRAL, &format!("Tend it.\n\n{body}\n"));
        let all = all_listed(&book);
        assert!(all.contains(&wanted.to_owned()), "{body}: {all:?}");
    }
}

#[test]
fn a_skills_own_code_is_no_assumption_under_any_name() {
    let body = "```sh\npython ~/.agents/skills/shop/scripts/bill.py\n```\n";
    let book = book(NEUTRAL, body).file("skills/demo/scripts/bill.py", "import utils\n");
    let all = all_listed(&book);
    assert_eq!(all, ["program python"]);
}

#[test]
fn a_technologys_own_program_is_listed_once() {
    let book = book(
        "Manages packages with the dotnet CLI.",
        "Run `dotnet add package Shop`.\n",
    );
    let all = all_listed(&book);
    assert_eq!(all.iter().filter(|it| *it == "program dotnet").count(), 1);
}

#[test]
fn a_librarys_server_is_not_that_library() {
    let body =
        "This skill relies on the Playwright MCP server. Call `mcp__playwright__browser_click`.\n";
    assert_eq!(all_listed(&book(NEUTRAL, body)), ["stack Playwright MCP"]);
}

#[test]
fn part_of_an_address_shows_no_product() {
    let body = "Use the Pro plan, as Pro is quick. See https://prompts.dev for more.\n";
    let skill = shown_named("shop-pro", "Tends the shop with the Pro plan.", body);
    assert_eq!(entries(&skill, true), [""; 0]);
}

#[test]
fn a_comparison_or_an_abbreviation_is_no_need() {
    for description in ["Designs Notion-style pages.", "Writes SOPs for the shop."] {
        assert_eq!(required(description, "Keep it plain.\n"), [""; 0]);
    }
}

#[test]
fn an_unknown_name_that_nothing_shows_to_be_software_is_only_a_guess() {
    let body =
        "## Prerequisites\n\n- Quorvia installed\n\nOpen Quorvia, and let Quorvia post it.\n";
    let skill = shown_named("quorvia", "Manage ledgers with Quorvia.", body);
    assert_eq!(entries(&skill, true), ["stack Quorvia"]);
    assert_eq!(skill["assumes"][0]["doubtful"], true);
}

#[test]
fn an_everyday_word_used_as_a_title_is_no_technology() {
    let body = "Ask a question, and the Oracle maps what may follow.\n";
    let skill = shown_named("what-if-oracle", NEUTRAL, body);
    assert_eq!(skill["assumes"], json!([]));
}

#[test]
fn a_long_skill_must_show_an_everyday_word_to_be_software() {
    let body = "## Quick Oracle\n\n".to_owned() + &"Weigh each future.\n\n".repeat(60);
    let skill = shown_named("what-if-oracle", NEUTRAL, &body);
    assert_eq!(skill["assumes"], json!([]));
    let skill = shown_named("oracle", NEUTRAL, &(body + "Requires Oracle 19+.\n"));
    assert_eq!(entries(&skill, true), ["stack oracle >=19"]);
}

#[test]
fn a_products_client_is_the_program_that_it_ships() {
    for (name, wanted) in [
        ("AWS", Some("program aws")),
        ("Google Cloud", Some("program gcloud")),
        ("Kubernetes", Some("program kubectl")),
        ("Cloudflare", Some("program wrangler")),
        ("Expo", None),
        ("Vercel CLI or the Cloudflare", None),
        ("LaTeX", None),
    ] {
        let mut programs = required(NEUTRAL, &format!("Requires the {name} CLI."));
        programs.retain(|it| it.starts_with("program"));
        assert_eq!(programs, Vec::from_iter(wanted), "{name}");
    }
}

#[test]
fn a_longer_name_keeps_its_version_and_its_last_word() {
    for (entry, wanted) in [
        ("Flask-SQLAlchemy 3", &["stack sqlalchemy"][..]),
        ("Amazon Linux 2", &["os linux"]),
        ("Expo Go", &["stack expo"]),
        ("A Docker Hub account", &[]),
        ("Basic Python knowledge", &[]),
    ] {
        let body = format!("## Prerequisites\n\n- {entry}\n");
        assert_eq!(required(NEUTRAL, &body), wanted, "{entry}");
    }
}
