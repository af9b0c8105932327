//! Finds the packages that code imports.

use super::names::add_version;
use super::usual::USUAL;
use crate::analysis::assumes::assumption::Kind;
use crate::analysis::assumes::mention::{Form, Sighting, range_in};
use crate::analysis::assumes::technologies::{Ecosystem, Technology};

/// Reads `code`, which is a slice of `text`. Only imports at the margin count: an indented one is often optional.
pub fn scan(text: &str, code: &str, language: &Technology, found: &mut Vec<Sighting>) {
    for line in code.lines() {
        match language.name.as_str() {
            "python" => python(text, line, found),
            "javascript" | "typescript" | "vue" | "svelte" | "astro" => {
                javascript(text, line, found)
            }
            "rust" => rust(text, line, found),
            "r" => r(text, line, found),
            _ => {
                let module = first_module(line, &["import static ", "import ", "using "]);
                if let Some(module) = module
                    && let Some(technology) = Technology::of_import(module)
                {
                    found.push(Sighting::of(
                        technology,
                        Form::Import,
                        range_in(text, module),
                    ));
                }
            }
        }
    }
}

fn first_module<'a>(line: &'a str, keywords: &[&str]) -> Option<&'a str> {
    let rest = keywords
        .iter()
        .find_map(|keyword| line.strip_prefix(keyword))?;
    let module = rest.split([' ', ',', ';']).next()?;
    module
        .starts_with(|c: char| c.is_ascii_alphabetic())
        .then_some(module)
}

fn python(text: &str, line: &str, found: &mut Vec<Sighting>) {
    let Some(first) = first_module(line, &["import ", "from "]) else {
        return;
    };
    python_module(text, first, found);
    // As in `import os, pandas as pd`.
    let list = line
        .strip_prefix("import ")
        .and_then(|it| it.split(['#', ';']).next());
    for further in list.unwrap_or_default().split(',').skip(1) {
        if let Some(module) = first_module(further.trim(), &[""]) {
            python_module(text, module, found);
        }
    }
}

fn python_module(text: &str, module: &str, found: &mut Vec<Sighting>) {
    let top = module.split('.').next().unwrap_or(module);
    if let Some(technology) = Technology::of_import(module) {
        found.push(Sighting::of(
            technology,
            Form::Import,
            range_in(text, module),
        ));
    } else if !USUAL.python_modules.has(top) && !USUAL.own_modules.has(top) && top != "google" {
        // Many packages share `google`, so it names none.
        package(Ecosystem::Pypi, top, Form::Import, text, found);
    }
}

fn rust(text: &str, line: &str, found: &mut Vec<Sighting>) {
    let path = first_module(line, &["use "]).and_then(|it| it.split_once("::"));
    if let Some((name, _)) = path
        && !matches!(name, "std" | "core" | "alloc" | "crate" | "self" | "super")
    {
        package(Ecosystem::Crates, name, Form::Import, text, found);
    }
}

fn r(text: &str, line: &str, found: &mut Vec<Sighting>) {
    let call = line
        .strip_prefix("library(")
        .and_then(|it| it.split_once(')'));
    let Some((name, _)) = call.filter(|(name, _)| is_package_name(name)) else {
        return;
    };
    let range = range_in(text, name);
    found.push(match Technology::named(&name.to_lowercase()) {
        Some(technology) => Sighting::of(technology, Form::Import, range),
        None => Sighting::new(Kind::Stack, name, Form::Import, range),
    });
}

fn javascript(text: &str, line: &str, found: &mut Vec<Sighting>) {
    // A type is gone by the time that the code runs.
    let is_import = (line.starts_with("import ") && !line.starts_with("import type "))
        || line.starts_with("} from ");
    let rest = match line.strip_prefix("const ") {
        Some(declaration) => declaration.split_once("require(").map(|(_, rest)| rest),
        None => is_import.then_some(line),
    };
    let Some(path) = rest.and_then(|rest| rest.split(['"', '\'']).nth(1)) else {
        return;
    };
    let slashes = usize::from(path.starts_with('@'));
    let end = path
        .match_indices('/')
        .nth(slashes)
        .map_or(path.len(), |(at, _)| at);
    let name = &path[..end];
    if !name.starts_with("@/") && !USUAL.node_modules.has(name) {
        package(Ecosystem::Npm, name, Form::Import, text, found);
    }
}

/// `react` of `react@19`, and `django` of `django>=5`.
pub fn without_version(typed: &str) -> &str {
    let mut marks = typed.match_indices(['@', '=', '>', '<', '~', '[']);
    let end = marks
        .find(|(at, _)| *at > 0)
        .map_or(typed.len(), |(at, _)| at);
    &typed[..end]
}

/// A package, as its technology if it has one. `name` is a slice of `text`.
pub fn package(
    ecosystem: Ecosystem,
    name: &str,
    form: Form,
    text: &str,
    found: &mut Vec<Sighting>,
) {
    let range = range_in(text, name);
    if let Some(packaged) = Technology::of_package(ecosystem, name).first() {
        let mut sighting = Sighting::of(packaged.technology, form, range);
        if packaged.has_its_version && form != Form::Import {
            add_version(text, &mut sighting);
        }
        found.push(sighting);
    } else if is_package_name(name) && form != Form::Code {
        found.push(Sighting::new(Kind::Stack, name, form, range));
    }
}

fn is_package_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"@/-_".contains(&byte);
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@') && name.bytes().all(is_allowed)
}
