//! What a project is found to have, and what it is not said to lack.

use super::*;

#[test]
fn only_the_projects_own_files_count() {
    let mut book = hooks(Book::new())
        .file("go.mod", "module a\n")
        .file(".gitignore", "out/\n");
    for folder in [
        "node_modules/a",
        "examples/web",
        "skills/hooks",
        ".claude/worktrees/a",
        "out",
    ] {
        book = book.file(&format!("{folder}/package.json"), PACKAGE);
    }
    book.git(&["init", "-q"]);
    assert_eq!(answer(&book, &["hooks"])["fit"], "unrelated");
}

#[test]
fn one_stray_script_is_not_the_projects_language() {
    let mut book = with_skill(Book::new(), "style", "Python conventions.", "Be plain.\n")
        .file("tools/tidy.py", "");
    assert_eq!(answer(&book, &[])["fit"], "fits");
    for number in 0..60 {
        book = book.file(&format!("src/{number}.go"), "");
    }
    assert_eq!(answer(&book, &[])["fit"], "unrelated");
}

#[test]
fn what_leaves_no_trace_is_ruled_out_with_its_language() {
    let book = with_skill(
        shop(),
        "views",
        "SwiftUI view conventions.",
        "Keep views small.\n",
    );
    assert_eq!(answer(&book, &[])["fit"], "unrelated");
}

#[test]
fn a_file_above_the_project_yields_to_a_nearer_one_and_rules_nothing_out() {
    let book = with_skill(hooks(Book::new()), "run", WHEN, "Requires Node.js 22+.\n")
        .file("package.json", r#"{"dependencies": {"react": "^19.0.0"}}"#)
        .file(".nvmrc", "18\n")
        .file("src/app.tsx", "")
        .file("api/package.json", "{}")
        .file("api/.nvmrc", "22\n");
    book.git(&["init", "-q"]);
    let in_folder = |skill, folder| answer(&book, &[skill, "--project", folder]);
    assert_eq!(in_folder("skills/hooks", "src")["fit"], "fits");
    assert_eq!(in_folder("skills/hooks", "api")["fit"], "unknown");
    assert_eq!(
        in_folder("skills/run", "src")["assumes"][0]["status"],
        "differs"
    );
    assert_ne!(
        in_folder("skills/run", "api")["assumes"][0]["status"],
        "differs"
    );
}

#[test]
fn anyones_image_of_a_database_shows_it_and_a_known_one_gives_its_version() {
    let body = "Requires PostgreSQL 16+.\n";
    let book = with_skill(Book::new(), "ids", "Designs PostgreSQL keys.", body);
    for (image, wanted) in [
        ("${REGISTRY}/postgres:14", "mismatch"),
        ("pgvector/pgvector:pg17", "fits"),
        ("pgvector/pgvector:0.8.0-pg17", "fits"),
        ("timescale/timescaledb:2.14.2-pg15", "mismatch"),
        ("acme/postgres:2.1", "unknown"),
        ("acme/postgres-exporter:2.1", "unknown"),
        ("acme/web:2.1", "unrelated"),
    ] {
        book.write(
            "compose.yaml",
            format!("services:\n  db:\n    image: {image}\n"),
        );
        assert_eq!(answer(&book, &[])["fit"], wanted, "{image}");
    }
}

#[test]
fn what_the_project_may_have_under_another_name_is_not_called_absent() {
    for (need, file, text, wanted) in [
        (
            "UnoCSS",
            "package.json",
            r#"{"dependencies": {"@unocss/nuxt": "1"}}"#,
            "unknown",
        ),
        ("Prometheus", "ops/prometheus.yaml", "", "unknown"),
        ("Prometheus", "notes/prometheus.md", "", "unrelated"),
        (
            "Spring Boot",
            "package.json",
            r#"{"dependencies": {"spring-boot-ui": "1"}}"#,
            "unrelated",
        ),
        (
            "PostgreSQL",
            "Cargo.toml",
            "[dependencies]\nsqlx = { features = ['postgres'] }\n",
            "fits",
        ),
        (
            "AWS",
            "main.tf",
            "aws = {\n  source = \"hashicorp/aws\"\n}\n",
            "fits",
        ),
    ] {
        let book = with_skill(Book::new(), "demo", WHEN, &format!("Requires {need}.\n"));
        assert_eq!(
            answer(&book.file(file, text), &[])["fit"],
            wanted,
            "{need} in {file}"
        );
    }
}

#[test]
fn a_member_may_get_a_library_from_another_and_gets_its_parents_version() {
    let boot = "<groupId>org.springframework.boot</groupId>";
    let parent = format!(
        "<project><parent>{boot}<artifactId>parent</artifactId><version>3.1.0</version></parent></project>"
    );
    let module =
        format!("<project><dependency>{boot}<artifactId>web</artifactId></dependency></project>");
    let book = with_skill(Book::new(), "boot", WHEN, "Requires Spring Boot 4+.\n");
    let book = with_skill(hooks(book), "keys", WHEN, "Requires PostgreSQL.\n")
        .file("pom.xml", parent)
        .file("api/pom.xml", module);
    book.git(&["init", "-q"]);
    for (skill, wanted) in [
        ("skills/boot", "mismatch"),
        ("skills/keys", "unknown"),
        ("skills/hooks", "unrelated"),
    ] {
        assert_eq!(
            answer(&book, &[skill, "--project", "api"])["fit"],
            wanted,
            "{skill}"
        );
    }
}

/// The answer for a skill that requires one thing, in a project of one file.
fn answer_for(need: &str, file: &str, text: &str) -> Value {
    let book = with_skill(Book::new(), "demo", WHEN, &format!("Requires {need}.\n"));
    answer(&book.file(file, text), &[])["fit"].clone()
}

#[test]
fn yaml_of_any_name_is_read_for_resources_and_playbooks() {
    let database = "apiVersion: v1\nkind: Service\n---\napiVersion: apps/v1\nkind: StatefulSet\nspec:\n  containers:\n    - image: \"postgres:15.4\" # pinned\n";
    let route = "kind: VirtualService\napiVersion: networking.istio.io/v1\n";
    let template = "{{- if .Values.on }}\napiVersion: batch/v1\nkind: Job\nspec:\n  image: postgres:{{ .Values.tag }}\n";
    let catalogue = "apiVersion: backstage.io/v1alpha1\nkind: Component\n";
    let playbook = "---\n- name: Set up\n  hosts: web\n  tasks: []\n";
    for (need, text, wanted) in [
        ("Kubernetes", database, "fits"),
        ("PostgreSQL 16+", database, "mismatch"),
        ("Istio", route, "fits"),
        ("Kubernetes", route, "fits"),
        ("Kubernetes", template, "fits"),
        ("Kubernetes", catalogue, "unrelated"),
        (
            "Kubernetes",
            "apiVersion: 1\ndatasources: []\n",
            "unrelated",
        ),
        ("PostgreSQL", "post:\n  image: postgres:15\n", "unrelated"),
        ("Ansible", playbook, "fits"),
        ("Ansible", "proxy:\n  hosts: web\n", "unrelated"),
    ] {
        let fit = answer_for(need, "ops/web.yml", text);
        assert_eq!(fit, wanted, "{need} in {text}");
    }
}

#[test]
fn other_yaml_is_neither_a_manifest_nor_a_fault() {
    let book = hooks(Book::new())
        .file("notes.yaml", "<<<<<<< HEAD\na: [\n")
        .file("words.yaml", "yes: oui\n");
    let report = fit(&book, &["--format", "json"]).json();
    assert_eq!(report["project"]["manifests"], serde_json::json!([]));
    assert_eq!(report["project"]["unreadable"], serde_json::json!([]));
    assert_eq!(report["skills"][0]["fit"], "unrelated");
}

#[test]
fn a_charts_database_is_there_without_a_version() {
    let chart = "name: shop\ndependencies:\n  - name: postgresql\n    version: 12.1.0\n";
    assert_eq!(answer_for("PostgreSQL", "Chart.yaml", chart), "fits");
    assert_eq!(answer_for("PostgreSQL 14+", "Chart.yaml", chart), "unknown");
}

#[test]
fn what_comes_with_a_framework_is_not_called_absent() {
    let expo = r#"{"dependencies": {"expo": "^52.0.0"}}"#;
    for (need, file, text, wanted) in [
        ("Pydantic", "requirements.txt", "fastapi\n", "unknown"),
        ("Pydantic", "requirements.txt", "flask\n", "unrelated"),
        ("Android", "package.json", expo, "unknown"),
        ("SwiftUI", "package.json", expo, "unrelated"),
    ] {
        assert_eq!(answer_for(need, file, text), wanted, "{need} beside {text}");
    }
}

#[test]
fn a_project_of_infrastructure_alone_is_described_by_it() {
    let book = hooks(Book::new()).file("main.tf", "");
    let report = fit(&book, &["--format", "json"]).json();
    assert_eq!(strings(&report["project"]["stack"], "name"), ["Terraform"]);
}

#[test]
fn a_gradle_module_has_the_catalogues_entries_that_it_names() {
    let catalogue = "[libraries]\nboot-web = 'org.springframework.boot:web:3.1.0'\n[bundles]\nserver = ['boot-web']\n\
        [plugins]\nboot = { id = 'org.springframework.boot', version = '3.1.0' }\n";
    let book = with_skill(Book::new(), "boot", WHEN, "Requires Spring Boot 4+.\n")
        .file("gradle/libs.versions.toml", catalogue);
    book.git(&["init", "-q"]);
    for (script, wanted) in [
        ("implementation(libs.boot.web)", "mismatch"),
        ("implementation libs.bundles.server", "mismatch"),
        ("plugins { alias(libs.plugins.boot) }", "mismatch"),
        ("implementation(libs.boot.webflux)", "unknown"),
    ] {
        book.write("api/build.gradle", script);
        let fit = &answer(&book, &["skills/boot", "--project", "api"])["fit"];
        assert_eq!(fit, wanted, "{script}");
    }
}

#[test]
fn pods_swift_packages_and_terraforms_resources_are_read() {
    let database = "resource \"aws_db_instance\" \"main\" {\n  engine = \"postgres\"\n}\n";
    let plugin = "plugins { id 'com.android.application' version '8.2.0' }\n";
    for (need, file, text, wanted) in [
        ("Firebase", "Podfile", "pod 'Firebase/Core'\n", "unknown"),
        (
            "Firebase",
            "Podfile",
            "# pod 'Firebase/Core'\n",
            "unrelated",
        ),
        (
            "Firebase",
            "Package.swift",
            ".package(url: \"https://example.org/firebase-ios-sdk.git\")",
            "unknown",
        ),
        ("iOS", "Package.swift", "platforms: [.iOS(.v15)]", "fits"),
        ("PostgreSQL", "main.tf", database, "fits"),
        (
            "Kubernetes",
            "main.tf",
            "provider \"kubernetes\" {}\n",
            "fits",
        ),
        (
            "Kubernetes",
            "main.tf",
            "resource \"azurerm_kubernetes_cluster\" \"a\" {}\n",
            "unknown",
        ),
        (
            "Android Gradle Plugin 8.5+",
            "build.gradle",
            plugin,
            "mismatch",
        ),
    ] {
        assert_eq!(answer_for(need, file, text), wanted, "{need} in {text}");
    }
}

#[test]
fn a_default_tag_counts_unless_an_env_file_may_replace_it() {
    let book = with_skill(Book::new(), "ids", WHEN, "Requires PostgreSQL 16+.\n").file(
        "compose.yaml",
        "services:\n  db:\n    image: postgres:${PG:-15}\n",
    );
    assert_eq!(answer(&book, &[])["fit"], "mismatch");
    book.write(".env", "PG=17\n");
    assert_eq!(answer(&book, &[])["fit"], "unknown");
}

#[test]
fn a_database_beside_the_tests_is_there_without_a_version() {
    let workflow = "jobs:\n  test:\n    services:\n      db:\n        image: postgres:13\n    container:\n      image: mysql:8\n";
    let pipeline = "test:\n  services:\n  - name: postgres:13\n  script:\n  - mysql\n";
    for (file, text) in [
        (".github/workflows/ci.yml", workflow),
        (".gitlab-ci.yml", pipeline),
        (
            "broken.yml",
            "services:\n  db:\n    image: postgres:13\n  [\n",
        ),
    ] {
        assert_eq!(answer_for("PostgreSQL", file, text), "fits", "{file}");
        assert_eq!(
            answer_for("PostgreSQL 16+", file, text),
            "unknown",
            "{file}"
        );
        assert_eq!(answer_for("MySQL", file, text), "unrelated", "{file}");
    }
}

#[test]
fn a_common_name_of_a_file_is_not_enough() {
    for (text, wanted) in [
        ("{}", vec![]),
        (r#"{"sdk": {"version": "8.0.100"}}"#, vec![".NET"]),
    ] {
        let book = hooks(Book::new()).file("global.json", text);
        let report = fit(&book, &["--format", "json"]).json();
        assert_eq!(strings(&report["project"]["stack"], "name"), wanted);
    }
    assert_eq!(answer_for("shadcn/ui", "components.json", "{}"), "fits");
    assert_eq!(
        answer_for("shadcn/ui", "locales/en/components.json", "{}"),
        "unrelated"
    );

    let book = with_skill(Book::new(), "demo", WHEN, "Requires Django.\n").file("manage.py", "");
    assert_eq!(answer(&book, &[])["fit"], "fits");
    book.write("requirements.txt", "flask\n");
    assert_eq!(answer(&book, &[])["fit"], "unknown");
}

#[test]
fn a_monorepo_is_described_by_the_version_that_most_members_have() {
    let package = |version| format!(r#"{{"dependencies": {{"react": "{version}"}}}}"#);
    let book = hooks(Book::new())
        .file("docs/package.json", package("18.2.0"))
        .file("shop/package.json", package("19.0.0"))
        .file("till/package.json", package("19.0.0"));
    let report = fit(&book, &["--format", "json"]).json();
    assert_eq!(report["project"]["stack"][0]["version"], "19.0.0");
    assert_eq!(report["skills"][0]["fit"], "mismatch");
}
