//! What each format of manifest, lock file and version file is read as.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use skillbook::file::{Content, File};
use skillbook::path;
use skillbook::project::{Ecosystem, Project, ProjectFile};
use skillbook::source::Source;

fn project(files: &[(&str, &str)]) -> Project {
    let mut read = Vec::new();
    for (name, text) in files {
        let source = Arc::new(Source::decode(*name, text.as_bytes()));
        let file = File {
            path: (*name).to_owned(),
            target: None,
            size: text.len() as u64,
            executable: false,
            content: Content::Text {
                source,
                saved: None,
            },
        };
        read.push(ProjectFile {
            file: Arc::new(file),
            folder: path::parent(name).to_owned(),
        });
    }
    Project::new("app".to_owned(), Vec::new(), &read)
}

/// Each dependency that has a version, as `name version file:line`.
#[track_caller]
fn versions(files: &[(&str, &str)]) -> Vec<String> {
    let project = project(files);
    let faults: Vec<_> = project
        .unreadable
        .iter()
        .map(|file| file.fault.to_string())
        .collect();
    assert_eq!(faults, [""; 0]);
    let described = project.dependencies.iter().filter_map(|dependency| {
        let version = &dependency.version.as_ref()?.written;
        let place = &dependency.location;
        Some(format!(
            "{} {version} {}:{}",
            dependency.name, place.file, place.line?
        ))
    });
    described.collect()
}

const PACKAGE: (&str, &str) = ("package.json", r#"{"dependencies": {"@ui/kit": "^2.0.0"}}"#);

#[test]
fn each_javascript_lock_file_beats_the_range() {
    assert_eq!(versions(&[PACKAGE]), ["@ui/kit ^2.0.0 package.json:1"]);
    for (name, line, text) in [
        (
            "package-lock.json",
            2,
            "{\"packages\": {\"node_modules/a/node_modules/@ui/kit\": {\"version\": \"2.9.0\"},\n\"node_modules/@ui/kit\": {\"version\": \"2.3.1\"}}}",
        ),
        (
            "package-lock.json",
            1,
            r#"{"dependencies": {"@ui/kit": {"version": "2.3.1"}}}"#,
        ),
        (
            "pnpm-lock.yaml",
            2,
            "dependencies:\n  '@ui/kit': 2.3.1_react@18.2.0\n",
        ),
        (
            "pnpm-lock.yaml",
            9,
            "---\nimporters: {}\n---\nimporters:\n  .:\n    dependencies:\n      '@ui/kit':\n        specifier: ^2.0.0\n        version: 2.3.1(react@18.2.0)\n",
        ),
        (
            "yarn.lock",
            4,
            "\"@ui/kit@^2.5.0\":\n  version \"2.9.0\"\n\"@ui/kit@2.x\", \"@ui/kit@^2.0.0\":\n  version \"2.3.1\"\n",
        ),
        (
            "yarn.lock",
            4,
            "__metadata:\n  version: 8\n\"@ui/kit@npm:^2.0.0\":\n  version: 2.3.1\n",
        ),
        (
            "bun.lock",
            1,
            r#"{"packages": {"@ui/kit": ["@ui/kit@2.3.1", "", {}], "a/@ui/kit": ["@ui/kit@1.0.0"],},}"#,
        ),
    ] {
        assert_eq!(
            versions(&[PACKAGE, (name, text)]),
            [format!("@ui/kit 2.3.1 {name}:{line}")]
        );
    }
}

#[test]
fn each_member_of_a_workspace_has_its_own_version() {
    let lock = "importers:\n  old:\n    dependencies:\n      react: {version: 18.3.1}\n";
    let found = versions(&[
        ("old/package.json", r#"{"dependencies": {"react": "*"}}"#),
        (
            "new/package.json",
            r#"{"dependencies": {"react": "catalog:"}}"#,
        ),
        ("pnpm-workspace.yaml", "catalog:\n  react: ^19.1.0\n"),
        ("pnpm-lock.yaml", lock),
    ]);
    assert_eq!(
        found,
        [
            "react 18.3.1 pnpm-lock.yaml:4",
            "react ^19.1.0 pnpm-workspace.yaml:2"
        ]
    );
}

#[test]
fn a_lock_file_higher_up_counts_only_within_the_range() {
    let lock = r#"{"packages": {"node_modules/@ui/kit": {"version": "1.0.0"}}}"#;
    let found = versions(&[
        ("site/package.json", PACKAGE.1),
        ("package-lock.json", lock),
    ]);
    assert_eq!(found, ["@ui/kit ^2.0.0 site/package.json:1"]);
}

#[test]
fn python_names_are_compared_as_the_index_does() {
    let pyproject = "[project]\nrequires-python = '>=3.11'\ndependencies = [\n  'Flask_Login[x]>=0.5; os_name == \"nt\"',\n]\n\
        [tool.poetry.group.dev.dependencies]\npytest = { version = '^8.1' }\n";
    let lock = "[[package]]\nname = 'flask-login'\nversion = '0.6.3'\n[[package]]\nname = 'jinja2'\nversion = '3.1.0'\n";
    assert_eq!(
        versions(&[("pyproject.toml", pyproject), ("uv.lock", lock)]),
        [
            "python >=3.11 pyproject.toml:2",
            "flask-login 0.6.3 uv.lock:3",
            "pytest ^8.1 pyproject.toml:7"
        ]
    );
    let found = versions(&[
        (
            "requirements/dev.txt",
            "-r base.txt\nDjango==4.2.7 \\\n  --hash=sha256:00\n# celery==5\ngit+https://example.org/a@1\n",
        ),
        ("a/Pipfile", "[packages]\nflask = '*'\n"),
        (
            "a/Pipfile.lock",
            r#"{"default": {"flask": {"version": "==3.0.2"}}}"#,
        ),
        (
            "b/setup.py",
            "setup(\n  install_requires=[\n    'httpx[http2]>=0.27',\n  ],\n  name='b==1')\n",
        ),
        (
            "c/setup.cfg",
            "[options]\ninstall_requires =\n  numpy<2\nzip_safe = 0\n",
        ),
    ]);
    assert_eq!(
        found,
        [
            "django ==4.2.7 requirements/dev.txt:2",
            "flask 3.0.2 a/Pipfile.lock:1",
            "httpx >=0.27 b/setup.py:3",
            "numpy <2 c/setup.cfg:3"
        ]
    );
}

#[test]
fn cargo_go_ruby_and_php_are_read() {
    let found = versions(&[
        (
            "Cargo.toml",
            "[workspace.dependencies]\naxum = '0.7'\nunused = '1'\n",
        ),
        (
            "api/Cargo.toml",
            "[dependencies]\naxum.workspace = true\nrt = { package = 'tokio', version = '1' }\n",
        ),
        (
            "Cargo.lock",
            "[[package]]\nname = 'tokio'\nversion = '0.2.0'\n[[package]]\nname = 'tokio'\nversion = '1.38.0'\n",
        ),
        (
            "go.mod",
            "module a\ngo 1.22\nrequire (\n\texample.org/db/v5 v5.5.0\n\texample.org/b v1.0.0 // indirect\n)\n",
        ),
        (
            "Gemfile",
            "ruby '3.3.0'\ngem 'rails', '~> 7.1'\ngem \"pg\", \">= 1\", \"< 2\", require: \"3\"\n",
        ),
        (
            "Gemfile.lock",
            "GEM\n  specs:\n    a (1.0)\n      rails (>= 6)\n    rails (7.1.3.4)\n",
        ),
        (
            "composer.json",
            r#"{"require": {"php": "^8.2", "laravel/framework": "^11.0"}}"#,
        ),
        (
            "composer.lock",
            r#"{"packages": [{"name": "laravel/framework", "version": "v11.9.2"}]}"#,
        ),
    ]);
    assert_eq!(
        found,
        [
            "axum 0.7 Cargo.toml:2",
            "tokio 1.38.0 Cargo.lock:6",
            "go 1.22 go.mod:2",
            "example.org/db v5.5.0 go.mod:4",
            "ruby 3.3.0 Gemfile:1",
            "rails 7.1.3.4 Gemfile.lock:5",
            "pg >= 1, < 2 Gemfile:3",
            "php ^8.2 composer.json:1",
            "laravel/framework 11.9.2 composer.lock:1",
        ]
    );
}

#[test]
fn maven_follows_properties_and_managed_versions_into_a_parent() {
    let parent = "<project xmlns='urn:pom'>\n<properties><java.version>1.8</java.version><a.v>3.2.1</a.v></properties>\n\
        <dependencyManagement><dependencies><dependency><groupId>g</groupId><artifactId>b</artifactId>\
        <version>${a.v}</version></dependency></dependencies></dependencyManagement></project>";
    let module = "<project><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId>\
        <version>${a.v}</version></dependency><dependency><groupId>g</groupId><artifactId>b</artifactId>\
        </dependency></dependencies></project>";
    assert_eq!(
        versions(&[("pom.xml", parent), ("api/pom.xml", module)]),
        [
            "java 8 pom.xml:2",
            "g:a 3.2.1 pom.xml:2",
            "g:b 3.2.1 pom.xml:3"
        ]
    );
}

#[test]
fn gradle_follows_variables_and_catalogues() {
    let script = "plugins { id(\"p.q\") version \"3.3.0\" }\nval aVersion = \"1.5\"\nimplementation(\"g:a:$aVersion\")\n\
        implementation \"g:b:${bVersion}\"\n// implementation 'g:c:1'\njvmToolchain(21)\n";
    let found = versions(&[
        ("build.gradle.kts", script),
        ("gradle.properties", "bVersion = 2.0\n"),
        (
            "gradle/libs.versions.toml",
            "[versions]\nd = '4.1'\n[libraries]\nd = { module = 'g:d', version.ref = 'd' }\ne = 'g:e:5'\n",
        ),
    ]);
    assert_eq!(
        found,
        [
            "p.q:p.q.gradle.plugin 3.3.0 build.gradle.kts:1",
            "g:a 1.5 build.gradle.kts:2",
            "g:b 2.0 gradle.properties:1",
            "java 21 build.gradle.kts:6",
            "g:d 4.1 gradle/libs.versions.toml:2",
            "g:e 5 gradle/libs.versions.toml:5",
        ]
    );
}

#[test]
fn dotnet_follows_central_versions() {
    let central = "<Project><PropertyGroup><Ef>8.0.4</Ef></PropertyGroup>\n\
        <ItemGroup><PackageVersion Include='Data.Core' Version='$(Ef)'/></ItemGroup></Project>";
    let own = "<Project><PropertyGroup><TargetFrameworks>net8.0-windows;net48;netstandard2.0</TargetFrameworks>\
        </PropertyGroup><ItemGroup><PackageReference Include='data.core'/></ItemGroup></Project>";
    assert_eq!(
        versions(&[
            ("Directory.Packages.props", central),
            ("src/App.csproj", own)
        ]),
        [
            "data.core 8.0.4 Directory.Packages.props:2",
            "dotnet 8.0-windows src/App.csproj:1"
        ]
    );
}

#[test]
fn images_and_version_files_give_versions() {
    let found = versions(&[
        (
            "api.Dockerfile",
            "ARG V=\"20\"\nfrom --platform=x node:${V}-slim AS b\nFROM python:$UNSET\n",
        ),
        (
            "compose.yaml",
            "x-db: &db\n  image: postgres:${PG:-15}-alpine@sha256:00\nservices:\n  db:\n    <<: *db\n  web:\n    image: host:5000/web\n",
        ),
        (".nvmrc", "v22.1.0\n"),
        (
            ".tool-versions",
            "golang 1.23.1 # new\njava temurin-21.0.2\nruby system\n",
        ),
        ("mise.toml", "[tools]\npython = ['3.12', '3.11']\n"),
        (
            "main.tf",
            "terraform {\n  required_version = \"~> 1.6\"\n}\n",
        ),
    ]);
    assert_eq!(
        found,
        [
            "node 20 api.Dockerfile:2",
            "postgres 15 compose.yaml:2",
            "node v22.1.0 .nvmrc:1",
            "go 1.23.1 .tool-versions:1",
            "java 21.0.2 .tool-versions:2",
            "python 3.12 mise.toml:2",
            "terraform ~> 1.6 main.tf:2",
        ]
    );
}

/// The names of all that is asked for, less the runtimes.
fn packages(files: &[(&str, &str)]) -> Vec<String> {
    let mut dependencies = project(files).dependencies;
    dependencies.retain(|it| it.ecosystem != Ecosystem::Tool);
    dependencies.into_iter().map(|it| it.name).collect()
}

#[test]
fn the_lesser_manifests_are_read() {
    for (name, text, wanted) in [
        (
            "deno.json",
            r#"{"imports": {"ui": "npm:kit@^2"}}"#,
            "kit ^2 deno.json:1",
        ),
        (
            "package.json",
            r#"{"dependencies": {"old": "npm:kit@1.0.0"}}"#,
            "kit 1.0.0 package.json:1",
        ),
        (
            "environment.yml",
            "dependencies:\n- pip\n- forge::kit=4.2\n",
            "kit =4.2 environment.yml:3",
        ),
        (
            "environment.yml",
            "dependencies:\n- pip:\n  - kit==1\n",
            "kit ==1 environment.yml:3",
        ),
        (
            "environment.yml",
            "dependencies:\n- python=3.9\n",
            "python =3.9 environment.yml:2",
        ),
        (
            "pixi.toml",
            "[feature.a.dependencies]\nkit = '<8'\n",
            "kit <8 pixi.toml:2",
        ),
        (
            "pyproject.toml",
            "[tool.hatch.envs.a]\ndependencies = ['kit<8']\n",
            "kit <8 pyproject.toml:2",
        ),
        (
            "setup.py",
            "NEEDED = [\n 'kit<5',\n]\nsetup(install_requires=NEEDED)\n",
            "kit <5 setup.py:2",
        ),
        (
            "requirements/live/base.txt",
            "kit==1\n",
            "kit ==1 requirements/live/base.txt:1",
        ),
        (
            "pubspec.yaml",
            "dependencies:\n  kit: ^2.0.0\n",
            "kit ^2.0.0 pubspec.yaml:2",
        ),
        (
            "mix.exs",
            "[\n{:kit, \"~> 1.7\", only: :dev}]\n",
            "kit ~> 1.7 mix.exs:2",
        ),
        (
            "a.gemspec",
            "s.add_dependency(%q<kit>.freeze, [\"~> 6.1\"])\n",
            "kit ~> 6.1 a.gemspec:1",
        ),
        (
            "Cargo.toml",
            "[workspace.dependencies]\nweb = { package = 'kit', version = '0.7' }\n",
            "kit 0.7 Cargo.toml:2",
        ),
        (
            "go.mod",
            "module a\nrequire kit v1.9.0\nreplace kit => kit v1.7.0\n",
            "kit v1.7.0 go.mod:3",
        ),
        (
            ".tool-versions",
            "java graalvm-22.3.0+java17\nruby jruby-9.4.5\npython shop-2\n",
            "java 17 .tool-versions:1",
        ),
        (
            ".ruby-version",
            "ruby-3.3.0\n",
            "ruby 3.3.0 .ruby-version:1",
        ),
        (
            "deno.json",
            r#"{"imports": {"kit/": "https://example.org/kit@18.2/", "ui": "https://example.org/box@10"}}"#,
            "kit 18.2 deno.json:1",
        ),
        (
            "deno.json",
            r#"{"imports": {"kit": "jsr:@kit/kit@^4"}}"#,
            "kit ^4 deno.json:1",
        ),
        (
            "requirements.txt",
            "kit==4.2; python_version<'3.10'\nkit==5.1; python_version>='3.10'\n",
            "kit ==4.2 || ==5.1 requirements.txt:1",
        ),
        (
            "ops/local.yml",
            "services:\n  db:\n    image: kit:15\n",
            "kit 15 ops/local.yml:3",
        ),
    ] {
        assert_eq!(versions(&[(name, text)]), [wanted]);
    }
}

#[test]
fn dart_elixir_and_gradle_itself_have_versions() {
    let found = versions(&[
        (
            "pubspec.yaml",
            "environment:\n  flutter: ^3.41.0\ndependencies:\n  kit: any\n",
        ),
        (
            "pubspec.lock",
            "packages:\n  kit:\n    version: \"2.1.0\"\n",
        ),
        ("mix.exs", "elixir: \"~> 1.18\",\n{:plug, \"~> 1.6\"}\n"),
        (
            "mix.lock",
            "%{\n  \"plug\": {:hex, :plug, \"1.8.1\", \"00\"},\n}\n",
        ),
        (
            "gradle-wrapper.properties",
            "distributionUrl=https\\://example.org/gradle-9.4-bin.zip\n",
        ),
    ]);
    assert_eq!(
        found,
        [
            "flutter ^3.41.0 pubspec.yaml:2",
            "kit 2.1.0 pubspec.lock:3",
            "elixir ~> 1.18 mix.exs:1",
            "plug 1.8.1 mix.lock:2",
            "gradle 9.4 gradle-wrapper.properties:1",
        ]
    );
}

#[test]
fn what_is_not_in_force_gives_no_version() {
    let profile = "<project><properties><java.version>21</java.version></properties><profiles><profile>\
        <properties><java.version>11</java.version></properties></profile></profiles></project>";
    let stages = "ARG MAJOR=18\nARG TAG=$MAJOR-slim\nFROM scratch AS redis\nARG TAG=22\nFROM node:$TAG\nFROM redis\n\
        RUN python <<END\nfrom kafka import Client\nEND\n";
    assert_eq!(
        versions(&[
            ("pom.xml", profile),
            (
                "build.gradle",
                "/*\n id 'p' version '2.7'\n*/\nid 'p' version '3.3'\n"
            ),
            ("Dockerfile", stages),
        ]),
        [
            "java 21 pom.xml:1",
            "p:p.gradle.plugin 3.3 build.gradle:4",
            "node 18 Dockerfile:5"
        ]
    );
    assert_eq!(packages(&[("Dockerfile", stages)]), ["scratch", "node"]);
}

#[test]
fn a_shared_target_holds_only_for_a_project_without_its_own() {
    let target = |version| {
        format!(
            "<Project><PropertyGroup><TargetFramework>net{version}</TargetFramework></PropertyGroup></Project>"
        )
    };
    assert_eq!(
        versions(&[
            ("Directory.Build.props", &target("6.0")),
            ("new/New.csproj", &target("8.0")),
            ("web/Web.csproj", "<Project Sdk='Microsoft.NET.Sdk.Web'/>"),
            (
                "global.json",
                r#"{"sdk": {"version": "6.0.100", "rollForward": "latestMajor"}}"#
            ),
        ]),
        [
            "dotnet 8.0 new/New.csproj:1",
            "dotnet 6.0 Directory.Build.props:1",
            "microsoft.net.sdk.web 6.0 Directory.Build.props:1",
            "dotnet >=6.0.100 global.json:1",
        ]
    );
}

#[test]
fn a_compiled_list_counts_only_what_the_project_asked_for() {
    let list = "a==1\n    # via -r requirements.in\nb==1\n    # via a\nc==1\n    # via\n    #   a\n    #   shop\n\
        -e git+https://example.org/d.git#egg=d\n";
    assert_eq!(packages(&[("requirements.txt", list)]), ["a", "c", "d"]);
}

#[test]
fn a_package_from_a_repository_has_its_name() {
    let list =
        "git+https://example.org/team/kit.git@fix/one\n-e git+ssh://git@example.org/team/box\n";
    assert_eq!(packages(&[("requirements.txt", list)]), ["kit", "box"]);
}

#[test]
fn an_override_replaces_the_version_that_is_asked_for() {
    let member = ("web/package.json", PACKAGE.1);
    for (name, text) in [
        ("package.json", r#"{"resolutions": {"@ui/kit": "3.0.0"}}"#),
        (
            "package.json",
            r#"{"pnpm": {"overrides": {"a>@ui/kit": "1", "@ui/kit": "3.0.0"}}}"#,
        ),
        ("pnpm-workspace.yaml", "overrides: {'@ui/kit': 3.0.0}"),
    ] {
        assert_eq!(
            versions(&[member, (name, text)]),
            [format!("@ui/kit 3.0.0 {name}:1")]
        );
    }
    let database = |tag| format!("services:\n  db:\n    image: postgres:{tag}\n");
    assert_eq!(
        versions(&[
            ("compose.yaml", &database(14)),
            ("compose.live.yaml", &database(15)),
            ("compose.override.yaml", &database(17)),
        ]),
        [
            "postgres 17 compose.override.yaml:3",
            "postgres 15 compose.live.yaml:3",
            "postgres 17 compose.override.yaml:3",
        ]
    );
    for arguments in ["{V: 22}", "['V=${V:-22}']"] {
        let compose = format!("services:\n  web:\n    build:\n      args: {arguments}\n");
        let dockerfile = ("web/Dockerfile", "ARG V=18\nFROM node:${V}-slim\n");
        assert_eq!(
            versions(&[dockerfile, ("compose.yaml", &compose)]),
            ["node 22 compose.yaml:4"]
        );
    }
}

#[test]
fn a_lock_with_a_version_for_each_python_leaves_the_range() {
    let lock =
        "[[package]]\nname = 'kit'\nversion = '4.2'\n[[package]]\nname = 'kit'\nversion = '5.2'\n";
    let pyproject = "[project]\ndependencies = ['kit>=4.2']\n";
    assert_eq!(
        versions(&[("pyproject.toml", pyproject), ("uv.lock", lock)]),
        ["kit >=4.2 pyproject.toml:2"]
    );
}

#[test]
fn a_broken_manifest_is_not_an_empty_one() {
    for (name, text) in [
        ("package.json", "{\"dependencies\": {"),
        ("package.json", ""),
        ("pyproject.toml", "[project"),
        ("pom.xml", "<project><a></project>"),
        ("compose.yaml", "services: ["),
        ("go.mod", "require (\n"),
        ("requirements.txt", "-r deps/base.txt\n"),
        (
            "pyproject.toml",
            "[tool.setuptools.dynamic]\ndependencies = { file = ['deps.txt'] }\n",
        ),
        (
            "requirements.txt",
            "<<<<<<< HEAD\na==1\n=======\na==2\n>>>>>>> b\n",
        ),
    ] {
        assert!(!project(&[(name, text)]).is_fully_read(), "{name}");
    }
    let without_lock = project(&[PACKAGE, ("pnpm-lock.yaml", "a: [")]);
    assert!(without_lock.is_fully_read());
    assert_eq!(without_lock.unreadable[0].fault.path, "pnpm-lock.yaml");
}

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "package.json", "yarn.lock", "pnpm-lock.yaml", "requirements.txt", "setup.py", "pyproject.toml", "go.mod",
    "Gemfile", "Gemfile.lock", "pom.xml", "build.gradle", "Dockerfile", "compose.yaml", ".tool-versions", ".nvmrc",
    "environment.yml", "pubspec.yaml", "mix.exs", "a.gemspec", "Chart.yaml", "libs.versions.toml", "Podfile",
    "Package.swift", "main.tf",
];
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", " ", "  ", "    ", "a", "é", "文", "1", "1.2", "99999999999999999999999", ".", "-", " - ", "@", ":", ",", "\"",
    "'", "(", ")", "[", "]", "{", "}", "<a>", "</a>", "=", "==", "<", ">=", "~>", "^", "||", "*", "$", "${", "#", "//",
    "version", "gem ", "FROM ", "ARG ", "module a\n", "require ", "id ", "install_requires", "services:\n  a:\n    image: ",
    "dependencies:\n- ", "{:", "%q<", "# via ", "/*", "apiVersion: v1\nkind: Pod\n", "image: ", "---", "jobs:\n", ";",
    "git+a://",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_or_named_with_a_line_of_its_own(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)) {
        let text = pieces.concat();
        let names = NAMES.iter().chain(&["any.yaml"]);
        let files: Vec<_> = names.map(|name| (*name, text.as_str())).collect();
        let project = project(&files);
        let named = project.manifests.iter().filter(|name| *name != "any.yaml");
        prop_assert_eq!(named.count() + project.unreadable.len(), NAMES.len());
        for dependency in &project.dependencies {
            prop_assert!(dependency.location.line <= Some(text.split('\n').count()));
        }
    }
}
