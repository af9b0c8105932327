//! What a skill's scripts add.

use super::*;

/// What a skill requires for one script that it runs, less the interpreter.
fn needs_of(name: &str, code: &str) -> Vec<String> {
    let book = book(NEUTRAL, &format!("Run `scripts/{name}`.\n"));
    let mut required = listed(
        &book.file(&format!("skills/demo/scripts/{name}"), code),
        true,
    );
    required.retain(|it| it != "program python" && it != "program node");
    required
}

#[test]
fn a_check_that_ends_in_an_exit_is_a_need() {
    for (name, code, wanted) in [
        (
            "a.py",
            "key = os.getenv('SHOP_KEY')\nif not key:\n    print('none')\n    sys.exit(1)\n",
            "env SHOP_KEY",
        ),
        (
            "a.js",
            "if (!process.env.SHOP_KEY) throw new Error('none');\n",
            "env SHOP_KEY",
        ),
        ("a.sh", "command -v jq >/dev/null || exit 1\n", "program jq"),
        ("a.py", "import os, pandas as pd\n", "stack pandas"),
    ] {
        assert_eq!(needs_of(name, code), [wanted], "{code}");
    }
}

#[test]
fn what_a_script_goes_on_without_is_no_need() {
    for (name, code) in [
        (
            "a.py",
            "if 'SHOP_KEY' in os.environ:\n    key = os.environ['SHOP_KEY']\n",
        ),
        (
            "a.py",
            "os.environ.setdefault('SHOP_MODE', 'a')\nos.environ['SHOP_MODE']\n",
        ),
        (
            "a.py",
            "try:\n    os.environ['SHOP_KEY']\nexcept KeyError:\n    pass\n",
        ),
        (
            "a.py",
            "key = given or os.getenv('SHOP_KEY')\nif not key:\n    sys.exit(1)\n",
        ),
        (
            "a.py",
            "key = os.getenv('SHOP_KEY')\nif not key:\n    key = ask()\nsys.exit(0)\n",
        ),
        (
            "a.sh",
            "BUILD_DIR=$(mktemp -d)\nrm -r \"${BUILD_DIR:?}/a\"\n",
        ),
        (
            "a.sh",
            "if [ \"$1\" = pdf ]; then\n  command -v pandoc || exit 1\nfi\n",
        ),
        ("a.ts", "import type { Ref } from 'vue';\n"),
    ] {
        assert_eq!(needs_of(name, code), [""; 0], "{code}");
    }
}

#[test]
fn comments_and_long_strings_are_no_code() {
    for code in [
        "page = '''é\nimport flask\n'''\nimport pandas # os.environ['SHOP_KEY']\n",
        "mark = \"a ''' #\"\nimport pandas\n",
    ] {
        assert_eq!(needs_of("a.py", code), ["stack pandas"], "{code}");
    }
    let commented =
        "/*\nimport a from 'vue';\n*/\nconst url = 'https://a';\nimport z from 'zod';\n";
    assert_eq!(needs_of("a.js", commented), ["stack zod"]);
    assert_eq!(needs_of("a.sh", "# ${SHOP_KEY:?}\n"), [""; 0]);
}

#[test]
fn a_script_needs_what_its_modules_do_unless_the_skill_declines_it() {
    for (body, wanted) in [
        ("Run `scripts/a.py`.", true),
        ("Never run `scripts/a.py`.", false),
        ("Optionally, run `python scripts/a.py`.", false),
    ] {
        let book = book(NEUTRAL, body)
            .file("skills/demo/scripts/a.py", "import tables\n")
            .file("skills/demo/scripts/tables.py", "import a\nimport pandas\n");
        let needs_pandas = listed(&book, true).contains(&"stack pandas".to_owned());
        assert_eq!(needs_pandas, wanted, "{body}");
    }
}

#[test]
fn a_script_needs_the_variables_that_stop_it() {
    let python = "import os\nos.environ['SHOP_TOKEN']\nos.environ.get('SHOP_UNITS')\nos.environ['SHOP_MODE'] = 'a'\n";
    let book = book(NEUTRAL, "Run `scripts/a.py`, then `scripts/b.sh`.\n")
        .file("skills/demo/scripts/a.py", python)
        .file("skills/demo/scripts/b.sh", ": \"${SHOP_HOST:?}\"\n");
    assert_eq!(
        listed(&book, true),
        ["env SHOP_HOST", "env SHOP_TOKEN", "program python"]
    );
}

#[test]
fn a_script_that_uv_sets_up_needs_no_packages() {
    let script = "# /// script\n# dependencies = [\"requests\"]\n# ///\nimport requests\n";
    for (command, needs_package) in [("uv run", false), ("python", true)] {
        let book = book(NEUTRAL, &format!("Run `{command} scripts/bill.py`.\n"))
            .file("skills/demo/scripts/bill.py", script);
        let required = listed(&book, true);
        let has_package = required.contains(&"stack requests".to_owned());
        assert_eq!(has_package, needs_package, "{command}");
    }
}

#[test]
fn a_program_that_the_skill_brings_is_not_needed() {
    let book = book(
        NEUTRAL,
        "1. Check the shop:\n\n```sh\ntally doctor --json\n```\n",
    );
    assert_requires(&book, "program tally");
    book.write("skills/demo/scripts/tally", "");
    assert_eq!(all_listed(&book), [""; 0]);
}
