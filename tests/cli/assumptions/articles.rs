//! The forms in which an article states assumptions.

use super::*;

fn required_by(section: &str) -> Vec<String> {
    let article =
        format!("---\nskill: demo\n---\n# Why\n\nVue 3 lost.\n\n## Assumptions\n\n{section}\n");
    let book = book(NEUTRAL, "Requires React 19+.\n").file("articles/why.md", article);
    listed(&book, true)
}

#[test]
fn a_version_holds_however_the_item_is_set() {
    for section in [
        "- **React:** 18",
        "| Thing | Version |\n|---|---|\n| React | 18 |",
        "- React 18, not React 19",
        "- React 18. React 19 is not supported.",
        "- React 18, không hỗ trợ React 19",
        "- ~~React 17~~ React 18",
    ] {
        assert_eq!(required_by(section), ["stack react ^18"], "{section}");
    }
}

#[test]
fn what_is_optional_leaves_its_neighbour_required() {
    for section in [
        "- React 18 with npm or pnpm",
        "- React 18, and PostgreSQL or MySQL",
        "- React 18 (Redis is optional)",
        "- React 18, optionally with Redis",
        "### Required\n\n- React 18\n\n### Optional\n\n- Redis",
        "| Thing | Required |\n|---|---|\n| React 18 | yes |\n| Redis | no |",
        "- **Team:** five people who came from Rails\n- **Stack:** React 18",
    ] {
        assert_eq!(required_by(section), ["stack react ^18"], "{section}");
    }
}

#[test]
fn code_is_a_program_only_where_programs_are_listed() {
    for (item, is_program) in [
        ("- **Tools:** `shopctl`", true),
        ("- `shopctl`", true),
        ("- **Branch:** `shopctl`", false),
        ("- The default branch is `shopctl`", false),
    ] {
        let is_listed = required_by(item).contains(&"program shopctl".to_owned());
        assert_eq!(is_listed, is_program, "{item}");
    }
}
