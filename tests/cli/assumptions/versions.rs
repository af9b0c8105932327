//! The versions that a skill needs.

use super::*;

#[test]
fn versions_in_their_many_spellings() {
    for (description, body, wanted) in [
        (
            "Expo app conventions.",
            "Targets SDK 12+.",
            "stack expo >=12",
        ),
        (
            "PostgreSQL table design.",
            "Prefer time-ordered keys (PG18+).",
            "stack postgresql >=18",
        ),
        (
            "PostgreSQL 12 to 16 tuning.",
            "Measure first.",
            "stack postgresql 12 - 16",
        ),
        (
            "Vue 3.5 component conventions.",
            "Keep them small.",
            "stack vue ^3.5",
        ),
        (
            "Quy ước cho Laravel 11 trở lên.",
            "Giữ controller gọn.",
            "stack laravel >=11",
        ),
        (
            "Terraform module conventions.",
            "```hcl\nterraform {\n  required_version = \">= 1.9\"\n}\n```",
            "stack terraform >=1.9",
        ),
        (
            "React hook conventions.",
            "Wrap callbacks in `useEffectEvent`.",
            "stack react >=19.2",
        ),
        (
            "React 18+ hook conventions.",
            "Try `useEffectEvent` too.",
            "stack react >=18",
        ),
        (
            "Next.js form conventions.",
            "Submit with `useActionState`.",
            "stack react >=19",
        ),
    ] {
        assert_requires(&book(description, body), wanted);
    }
}

#[test]
fn a_reference_gives_a_version_and_a_script_its_imports() {
    let book = book(
        "Next.js routing conventions.",
        "See `references/cache.md`, then run `scripts/fill.py`.\n",
    )
    .file(
        "skills/demo/references/cache.md",
        "# Cache\n\nThis needs **Next.js 15+**.\n",
    )
    .file(
        "skills/demo/scripts/fill.py",
        "import os\nimport helper\nfrom pypdf import PdfReader\n",
    )
    .file("skills/demo/scripts/helper.py", "import json\n")
    .built();
    assert_eq!(
        listed(&book, true),
        ["program python", "stack next.js >=15", "stack pypdf"]
    );
    let entry = &shown(&book)["assumes"][0];
    assert_eq!(entry["file"], "references/cache.md");
    assert_eq!(entry["line"], 3);
    let (page, anchor) = entry["url"].as_str().unwrap().split_once('#').unwrap();
    assert_holds(
        &book.read(&format!("public/{page}")),
        &[&format!("id=\"{anchor}\"")],
    );
    assert_holds(
        &visible(&book.page("skills/demo/")),
        &["For Next.js. Needs pypdf and python. Parts of it need Next.js 15+."],
    );
}

#[test]
fn the_version_that_an_author_had_is_no_least_version() {
    for body in [
        "**Latest versions**: zod@4.1.12\n",
        "Tested with Zod 4.1.\n",
    ] {
        assert_eq!(
            required("Validates forms with Zod.", body),
            ["stack zod"],
            "{body}"
        );
    }
}

#[test]
fn the_heading_of_a_sample_is_no_version() {
    let book = book(
        NEUTRAL,
        "## Images\n\n### Ubuntu 24.04 LTS\n\n```text\nimage = noble\n```\n",
    );
    assert_eq!(shown(&book)["inferred"], json!([]));
    assert_eq!(listed(&book, true), [""; 0]);
    assert!(
        listed(&book, false)
            .iter()
            .all(|entry| !entry.contains("24"))
    );
}

#[test]
fn a_languages_version_in_an_aside_is_not_the_skills() {
    let body = "Prefer records. Pinning is gone in new releases (Java 24+).\n";
    assert_eq!(required("Java code conventions.", body), ["stack java"]);
}

#[test]
fn a_skills_name_gives_a_version() {
    for (name, wanted) in [
        ("react-v3-forms", "stack react ^3"),
        ("react-19", "stack react ^19"),
        ("react-2", "stack react"),
        ("react-10-tips", "stack react"),
    ] {
        let skill = shown_named(name, "React component conventions.", "Keep them small.\n");
        assert_eq!(entries(&skill, true), [wanted], "{name}");
    }
}

#[test]
fn the_version_of_a_relative_or_of_an_sdk_is_not_the_technologys() {
    for (entry, wanted) in [
        ("R 4.2+ and Bioconductor 3.16+", "stack r >=4.2"),
        ("Ubuntu 22.04", "os linux"),
    ] {
        assert_requires(
            &book(NEUTRAL, &format!("## Prerequisites\n\n- {entry}\n")),
            wanted,
        );
    }
    let description = "Patterns for the AWS SDK for Java 2.x.";
    let sdk = shown_named("aws-sdk-java-v2", description, "Close each client.\n");
    assert!(entries(&sdk, true).contains(&"stack java".to_owned()));
}

#[test]
fn the_version_that_a_skill_migrates_from_is_not_the_one_it_needs() {
    let description = "Tailwind CSS v4 conventions. Use it for any theme, and also when you are migrating from Tailwind v3.";
    assert_eq!(
        required(description, "Use tokens.\n"),
        ["stack tailwind ^4"]
    );
}

#[test]
fn a_list_of_versions_reaches_to_its_last() {
    let description = "Conventions for Angular 17/18/19.";
    assert_eq!(
        required(description, "Use signals.\n"),
        ["stack angular 17 - 19"]
    );
}

#[test]
fn a_note_on_older_versions_sets_no_bound() {
    for body in [
        "In React 18 or earlier, wrap it in a ref.",
        "In React 19+, pass it on. With React 18 or earlier, wrap it.",
        "React 15 to 17 did it in another way.",
        "The library is React 19 compatible.",
    ] {
        let required = required("React component conventions.", body);
        assert_eq!(required, ["stack react"], "{body}");
    }
}

#[test]
fn a_version_keeps_its_bounds() {
    for (body, wanted) in [
        ("Requires Python >=3.9,<3.12.", "program python >=3.9 <3.12"),
        ("Requires React 18 or earlier.", "stack react <=18"),
        ("Requires React <19.", "stack react <19"),
        ("Requires Vue 2.x.", "stack vue ^2"),
        ("Requires Vue 3 (or above).", "stack vue >=3"),
        ("Requires Grafana 10+.", "stack grafana >=10"),
        ("Requires Quorvia 2.8+.", "stack Quorvia >=2.8"),
        (
            "Requires a Kubernetes cluster (v1.24+).",
            "stack kubernetes >=1.24",
        ),
        ("Requires at least Vue 2.", "stack vue >=2"),
        ("Yêu cầu Vue tối thiểu bản 2.", "stack vue >=2"),
        ("Requires `jq` 1.7+.", "program jq >=1.7"),
        ("Requires SQL Server 2022+.", "stack sql-server >=2022"),
        (
            "Needs Node 18 or newer. I develop on Node 22.",
            "program node >=18",
        ),
        (
            "| Requirement | Minimum |\n|---|---|\n| Vue | 3 |",
            "stack vue >=3",
        ),
    ] {
        assert_requires(&book(NEUTRAL, body), wanted);
    }
}

#[test]
fn a_version_in_brackets_is_quoted_with_both() {
    let skill = shown(&book(NEUTRAL, "Use Vue 3 (or above).\n"));
    assert_eq!(strings(&skill["inferred"], "text"), ["Vue 3 (or above)"]);
}

#[test]
fn a_bound_may_be_in_words_and_an_amount_is_none() {
    for (body, wanted) in [
        ("Requires React before 19.", "stack react <19"),
        ("Requires React up to 18.", "stack react <=18"),
        ("Cần React dưới 19.", "stack react <19"),
        ("Requires React 17, 18 or 19.", "stack react 17 - 19"),
        ("Cần Next.js, tối thiểu bản 15.", "stack next.js >=15"),
        ("Cần Django (ít nhất là 4.2).", "stack django >=4.2"),
        ("Requires Redis up to 3 replicas.", "stack redis"),
        ("Requires Redis, 3.5 GB of it.", "stack redis"),
    ] {
        assert_eq!(required(NEUTRAL, body), [wanted], "{body}");
    }
}

#[test]
fn an_older_version_that_the_skill_serves_is_not_shut_out() {
    for (body, wanted) in [
        (
            "## Chunks\n\nUse `split` in React 18, `groups` in React 19.",
            "stack react >=18",
        ),
        (
            "## Flags\n\nReact 19 has it. Set the flag before React 19.",
            "stack react",
        ),
        ("Verified against React 19.1.", "stack react"),
    ] {
        assert_eq!(required("React conventions.", body), [wanted], "{body}");
    }
}

#[test]
fn the_most_telling_of_the_stated_versions_counts() {
    for (description, body, wanted) in [
        (
            "Svelte 5 patterns. Includes Svelte 4 to 5 migration.",
            "",
            "stack svelte ^5",
        ),
        (
            "Spring Boot 3 patterns.",
            "For Spring Boot 3.5+ services.",
            "stack spring-boot >=3.5",
        ),
    ] {
        assert_requires(&book(description, body), wanted);
    }
}

#[test]
fn an_api_that_a_reference_forbids_sets_no_version() {
    for (line, wanted) in [
        ("Use `useEffectEvent`.", "stack react >=19.2"),
        ("Do not use `useEffectEvent`.", "stack react"),
    ] {
        let book = book("React conventions.", "See `notes.md`.\n");
        assert_requires(&book.file("skills/demo/notes.md", line), wanted);
    }
}

#[test]
fn an_api_is_cited_where_it_is_taught_and_not_in_a_table_of_contents() {
    let reference = "- [useEffectEvent](#events)\n\n## Events\n\nCall `useEffectEvent` here.\n";
    let book = book("React conventions.", "See `all.md`.\n").file("skills/demo/all.md", reference);
    assert_eq!(shown(&book)["assumes"][0]["line"], 5);
}
