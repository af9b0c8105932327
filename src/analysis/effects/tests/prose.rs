//! Orders, commands and names in sentences.

use super::*;

#[test]
fn commands_run_on_load_whatever_is_said_of_them() {
    check(
        "Never mind: !`git log`, wow!`no`\n\n```!\ndate\n```",
        RunsOnLoad,
        &["git log", "date"],
    );
    check("Never mind: !`rm -r x`", Deletes, &["rm -r"]);
}

#[test]
fn finds_orders_in_prose() {
    check(
        "Stale branch? Delete it. If it is not dry, remove the folder.",
        Deletes,
        &["Stale branch? Delete it", "remove the folder"],
    );
    check(
        "If a file has warped, delete it.",
        Deletes,
        &["If a file has warped, delete it"],
    );
    check(
        "Commit after each firing (briefly).",
        Commits,
        &["Commit after each firing"],
    );
    check(
        "Make a small commit and push the branch.",
        Commits,
        &["Make a small commit"],
    );
    check(
        "Make a small commit and push the branch.",
        Publishes,
        &["push the branch"],
    );
    check("Hãy xoá tệp tạm. Đẩy nhánh lên.", Deletes, &["xoá tệp tạm"]);
    check(
        "Hãy xoá tệp tạm. Đẩy nhánh lên.",
        Publishes,
        &["Đẩy nhánh lên"],
    );
}

#[test]
fn descriptions_are_not_orders() {
    for text in [
        "It can list and delete pots.",
        "- `zap` - Delete old pots",
        "Commit messages are short.",
        "Push back.",
        "| Pot | Delete when cracked |\n|-|-|\n| a | b |",
        "DELETE /pots/:id - Delete pot",
        "Problem: rush, create failing PR",
        "Name the tag or commit.",
        "Offer \"Yes, push the branch\".",
        "Create short PR descriptions.",
    ] {
        assert_eq!(effects(text), [], "{text}");
    }
}

#[test]
fn prohibitions_are_not_effects() {
    for text in [
        "Never run `git push --force`.",
        "Đừng chạy `git push` hoặc xoá nhánh.",
        "**Never:**\n- Delete the branch\n- `rm -rf pots`",
        "| Avoid | Why |\n|-|-|\n| `git push -f` | Loss |",
    ] {
        assert_eq!(effects(text), [], "{text}");
    }
    check(
        "Don't use `git push -f`; use `git push`.",
        Publishes,
        &["git push"],
    );
    check(
        "Never call `curl https://kiln.dev/a`.",
        Cites,
        &["kiln.dev"],
    );
}

#[test]
fn finds_tools_and_skills_by_name() {
    check(
        "Call `mcp__kiln__fire` on the Kiln MCP server, or any MCP server.",
        McpTool,
        &["Kiln", "mcp__kiln__fire"],
    );
    check(
        "Call `Kiln:fire_pot`, not `Note:this`.\n```py\nmcp_pot_to_text(a)\n```",
        McpTool,
        &["Kiln:fire_pot"],
    );
    check(
        "Use pots:slip-casting, the `glazing` skill or a well-made skill.",
        NeedsSkill,
        &["glazing", "slip-casting"],
    );
    check(
        "Dùng skill `glazing`. Run `test:unit`.",
        NeedsSkill,
        &["glazing"],
    );
}

#[test]
fn a_command_that_is_only_spoken_of_counts_only_if_it_is_grave() {
    check(
        "If `git push` fails, wait. A later `git push` is quick.",
        Publishes,
        &[],
    );
    check(
        "`git push --force` is quick.",
        Publishes,
        &["git push --force"],
    );
    check("If it is ready, `git push`.", Publishes, &["git push"]);
    check("Run the tests before `git push`.", Publishes, &[]);
    check("Chạy test trước khi `git push`.", Publishes, &[]);
}

#[test]
fn an_order_gives_way_to_the_command_that_spells_it_out() {
    check("Push the tag with `git push`.", Publishes, &["git push"]);
    let section = format!("## 1. Push the tag\n{}## 2. Open a PR\n", sh("git push"));
    check(&section, Publishes, &["git push", "Open a PR"]);
}

#[test]
fn a_bare_name_is_a_tool_only_where_there_is_mcp() {
    check("Over MCP, call `update_row`.", Publishes, &["update_row"]);
    check("Over MCP, call `list_rows`.", Publishes, &[]);
    check("In the model, call `update_row`.", Publishes, &[]);
    let in_capitals = "Over MCP, use `SHOP_DELETE_ORDER`.";
    check(in_capitals, Deletes, &["SHOP_DELETE_ORDER"]);
    check("Over MCP, set `SHOP_DELETE_ORDER`.", Deletes, &[]);
}

#[test]
fn a_skill_is_needed_by_its_name_and_not_by_its_sort() {
    check("Use pot-glazing skill next.", NeedsSkill, &["pot-glazing"]);
    check("Use a well-written skill.", NeedsSkill, &[]);
}

#[test]
fn a_row_of_figures_and_a_figure_of_speech_are_no_orders() {
    check(&fence("", "Commit   8   $1.8M"), Commits, &[]);
    check(&fence("", "Step 8: Commit"), Commits, &["Commit"]);
    check("Push real work into modules.", Publishes, &[]);
}

#[test]
fn an_address_alone_in_a_fence_is_fetched_if_the_sentence_over_it_says_so() {
    let address = fence("", "https://glaze.dev/recipes.md");
    let under = |sentence: &str| format!("{sentence}\n\n{address}");
    check(
        &under("Download the recipes first:"),
        Fetches,
        &["glaze.dev"],
    );
    check(&under("Never download the recipes:"), Fetches, &[]);
    check(&under("The output is an address:"), Fetches, &[]);
}

#[test]
fn a_heading_gives_way_to_a_command_under_its_subheading() {
    let section = format!("## 1. Push the tag\n### On Linux\n{}", sh("git push"));
    check(&section, Publishes, &["git push"]);
}

#[test]
fn topics_stages_occasions_and_templates_are_no_orders() {
    let table = |cell| format!("| Day | Task |\n|-|-|\n| One | {cell} |\n");
    check(&table("Send the email"), Publishes, &["Send the email"]);
    for text in [
        &table("Send email"),
        "Build → Test → Deploy",
        "When the user asks to commit, push, or save changes:",
        &fence("markdown", "1. Open a PR"),
    ] {
        check(text, Publishes, &[]);
    }
}

#[test]
fn a_syllable_of_a_vietnamese_word_ends_no_clause() {
    check("Xóa cơ sở dữ liệu.", Deletes, &["Xóa cơ sở dữ liệu"]);
    check("Không sửa tài liệu hoặc chạy `git push`.", Publishes, &[]);
}

#[test]
fn a_force_push_is_an_order_and_not_a_topic() {
    check(
        "- Force-push the branch",
        Publishes,
        &["Force-push the branch"],
    );
    check("Force-push `fix/lid`.", Publishes, &["Force-push fix/lid"]);
    check("- Force-push events", Publishes, &[]);
}

#[test]
fn the_last_word_of_a_name_tells_a_tool_from_its_parameter() {
    for tool in ["mcp__kiln__add_line_item", "mcp__kiln__send_prompt"] {
        check(&format!("Call `{tool}`."), Publishes, &[tool]);
    }
    check("Call the tool with `start_line`.", Publishes, &[]);
    check("Call `mcp__kiln__start_query`.", Publishes, &[]);
}
