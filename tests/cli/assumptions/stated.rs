//! The ways in which a skill says outright what it needs, or what is another's need.

use super::*;

/// What the page words as a fact.
fn surely_required(body: &str) -> Vec<String> {
    let mut skill = shown(&book(NEUTRAL, body));
    let assumes = skill["assumes"].as_array_mut().unwrap();
    assumes.retain(|it| it["doubtful"] == false);
    entries(&skill, true)
}

#[test]
fn what_shell_code_stops_without_is_required() {
    for (code, wanted) in [
        (
            "command -v jq >/dev/null || { echo none; exit 1; }",
            &["program jq"][..],
        ),
        (
            "if ! which jq; then\n  echo none\n  exit 1\nfi",
            &["program jq"],
        ),
        (
            "for t in gh jq; do\n  command -v \"$t\" || exit 1\ndone",
            &["program gh", "program jq"],
        ),
        (": \"${SHOP_ID:?}\"", &["env SHOP_ID"]),
        ("[ -z \"$SHOP_ID\" ] && exit 1", &["env SHOP_ID"]),
        ("test -f .shop/OWNERS || exit 1", &["file .shop/OWNERS"]),
        ("command -v jq || echo skipped\nexit 1", &[]),
        ("command -v jq || command -v yq || exit 1", &[]),
        ("if ! which jq; then\n  echo skipped\nfi\nexit 1", &[]),
        ("SHOP_ID=$(cat id)\n[ -z \"$SHOP_ID\" ] && exit 1", &[]),
        ("[ -f .shop/lock ] && exit 1", &[]),
    ] {
        assert_eq!(
            surely_required(&format!("```sh\n{code}\n```\n")),
            wanted,
            "{code}"
        );
    }
}

#[test]
fn a_need_may_be_said_in_many_ways() {
    for (body, wanted) in [
        ("This cannot run without `jq`.", "program jq"),
        ("Skill sẽ không chạy nếu chưa đặt `SHOP_ID`.", "env SHOP_ID"),
        (
            "Prices come from `data/prices.csv`. Nothing works without it.",
            "file data/prices.csv",
        ),
        ("Install `jq` and read on.", "program jq"),
        (
            "Feed the rows to `jq`, which must be installed.",
            "program jq",
        ),
        ("Requires .NET 8+.", "program dotnet >=8"),
        ("Required: `jq`\nOptional: `yq`", "program jq"),
        (
            "| Variable | Required |\n|---|---|\n| `SHOP_ID` | Yes |\n| `SHOP_ZONE` | Yes (cloud) |",
            "env SHOP_ID",
        ),
    ] {
        assert_eq!(surely_required(body), [wanted], "{body}");
    }
}

#[test]
fn a_requirement_reaches_each_part_of_its_list() {
    let front = "compatibility: Requires SHOP_TOKEN (from the shop's own settings page), Python 3.8+, and the `requests` library.\n";
    let book = Book::new().file(SKILL, skill_text("demo", NEUTRAL, front, "Be brief.\n"));
    assert_eq!(
        listed(&book, true),
        ["env SHOP_TOKEN", "program python >=3.8", "stack requests"]
    );
}

#[test]
fn a_title_makes_nothing_under_it_optional() {
    let body = "# Advanced Shop Options\n\n## Prerequisites\n\n- `jq`\n";
    assert_eq!(surely_required(body), ["program jq"]);
}

#[test]
fn another_skills_needs_are_not_this_ones() {
    for pointer in [
        "For React 19 forms, see the `forms` skill.",
        "## See also\n\n- `forms`: needs React 19+ and `gh`",
        "Phần còn lại đã có skill `forms` lo (bên đó cần `gh`).",
    ] {
        let required = required("React component conventions.", pointer);
        assert_eq!(required, ["stack react"], "{pointer}");
    }
}

#[test]
fn what_a_project_does_not_use_is_not_its_stack() {
    let body = "This app uses Vue but nothing of Angular.";
    assert_eq!(surely_required(body), ["stack vue"]);
}

#[test]
fn a_need_that_holds_in_one_case_is_no_fact() {
    for body in [
        "## Requirements\n\n- `gh` installed\n- Or `SHOP_TOKEN` set",
        "## Requirements\n\n- `SHOP_TOKEN`: only required if the shop is private",
        "| Variable | Required |\n|---|---|\n| `SHOP_ID` | When hosted |",
        "Requires Node.js/Deno.",
        "```sh\nif [ -f package.json ]; then npm install; fi\n```",
        "Always use `{\"code\": HTTP_CODE}`.",
        "A fast search database written in Rust.",
    ] {
        assert_eq!(surely_required(body), [""; 0], "{body}");
    }
}

#[test]
fn an_option_beside_a_need_leaves_it_a_need() {
    let body = "## Prerequisites\n\n- Python 3.8+ with optional `numpy`\n";
    assert_eq!(surely_required(body), ["program python >=3.8"]);
}

#[test]
fn a_language_that_the_project_uses_is_its_stack() {
    assert_eq!(surely_required("This project uses Swift."), ["stack swift"]);
}

#[test]
fn a_command_for_each_kind_of_project_orders_no_manager() {
    let required = required(
        NEUTRAL,
        "Run the tests:\n\n```sh\nnpm test\ncargo test\npytest\n```\n",
    );
    assert!(
        !required.contains(&"program npm".to_owned()),
        "{required:?}"
    );
}

#[test]
fn an_agent_that_is_only_run_is_a_program() {
    let body = "Requires Codex. Run `codex exec review` and read its answer.";
    assert_eq!(surely_required(body), ["program codex"]);
}

#[test]
fn a_listed_program_is_needed_beside_its_language() {
    let front = "metadata:\n  requires:\n    bins: [go]\n";
    let skill = skill_text("demo", "Golang code conventions.", front, "Be brief.\n");
    let required = listed(&Book::new().file(SKILL, skill), true);
    assert_eq!(required, ["program go", "stack go"]);
}

#[test]
fn the_logs_of_a_system_are_not_that_system() {
    let body = "## Prerequisites\n\n- Windows Event Logs from the hosts\n";
    assert_eq!(required(NEUTRAL, body), [""; 0]);
}

#[test]
fn vietnamese_lists_its_needs_in_many_ways() {
    for (body, wanted) in [
        (
            "## Những thứ cần có\n\n- Biến môi trường `SHOP_ID`",
            "env SHOP_ID",
        ),
        (
            "## Tiền điều kiện\n\n| Công cụ | Bản |\n|---|---|\n| MySQL | 8 |",
            "stack mysql >=8",
        ),
        (
            "| Thành phần | Mức |\n|---|---|\n| Redis | Bắt buộc |",
            "stack redis",
        ),
        (
            "## Chuan bi\n\n- `jq`\n\n## Tuy chon\n\n- `yq`",
            "program jq",
        ),
        (
            "Bắt buộc điền `SHOP_ID`; riêng `SHOP_ZONE` có thể để trống.",
            "env SHOP_ID",
        ),
        ("Cần `jq`. Trước đây web chạy WordPress.", "program jq"),
    ] {
        assert_eq!(surely_required(body), [wanted], "{body}");
    }
}

#[test]
fn a_package_that_the_data_lacks_is_needed_when_called_one() {
    for body in [
        "Requires the `tidewater` and `quorvia` libraries.",
        "Cần thư viện `tidewater` và `quorvia`.",
    ] {
        let wanted = ["stack quorvia", "stack tidewater"];
        assert_eq!(required(NEUTRAL, body), wanted, "{body}");
    }
}

#[test]
fn what_a_tool_is_written_in_is_not_needed() {
    let body = "uv is a fast package manager written in Rust. Rust makes it quick.";
    let required = required("Manages Python projects with uv.", body);
    assert!(!required.contains(&"stack rust".to_owned()), "{required:?}");
}

#[test]
fn a_row_or_a_label_that_only_holds_the_word_required_needs_nothing() {
    for body in [
        "| Fault | Cause |\n|---|---|\n| Redis drops keys | A required field is empty |",
        "- `package` (string, required): Composer package name",
    ] {
        assert_eq!(surely_required(body), [""; 0], "{body}");
    }
}

#[test]
fn a_brief_skill_needs_what_its_commands_use() {
    let body = "```sh\ncurl -H \"Key: $SHOP_TOKEN\" \"$address\" | jq .total\n```";
    let needed = surely_required(body);
    assert!(needed.contains(&"env SHOP_TOKEN".to_owned()), "{needed:?}");
    assert!(needed.contains(&"program jq".to_owned()), "{needed:?}");
    assert_eq!(surely_required(&format!("## Samples\n\n{body}")), [""; 0]);
}

#[test]
fn a_file_without_a_telling_ending_can_be_needed() {
    for name in ["Dockerfile", "flake.nix"] {
        let needed = surely_required(&format!("`{name}` must already exist."));
        assert!(needed.contains(&format!("file {name}")), "{needed:?}");
    }
}

#[test]
fn what_holds_for_one_case_is_no_sure_need() {
    for body in [
        "**Look for the plan of the shop first:**\nIf `docs/plan.md` exists, read it before you ask.",
        "For Perforce, `p4` must be installed.",
        "## Prerequisites\n\n- In Cursor and VS Code, signing in is automatic.",
        "## Prerequisites\n\n- A platform (macOS, Windows)",
        "Always use `${env.*}` for Redis addresses.",
    ] {
        assert_eq!(surely_required(body), [""; 0], "{body}");
    }
    assert_eq!(
        surely_required("For this skill, `jq` must be installed."),
        ["program jq"]
    );
}

#[test]
fn an_agent_beside_its_likes_is_not_needed() {
    for (text, wanted) in [("Claude Code", 1), ("Claude Code and compatible hosts", 0)] {
        let front = format!("compatibility: {text}\n");
        let book = Book::new().file(SKILL, skill_text("demo", NEUTRAL, &front, "Be brief.\n"));
        assert_eq!(listed(&book, true).len(), wanted, "{text}");
    }
}
