//! What a skill assumes: in the JSON, on its page and in `show`.

mod articles;
mod names;
mod required;
mod scripts;
mod stated;
mod versions;

use serde_json::{Value, json};

use crate::driver::{Book, assert_holds, skill_text, strings, visible};

const SKILL: &str = "skills/demo/SKILL.md";
const NEUTRAL: &str = "Use when the shop needs tending.";

fn book(description: &str, body: &str) -> Book {
    Book::new().file(SKILL, skill_text("demo", description, "", body))
}

fn shown(book: &Book) -> Value {
    book.run(&["show", "demo", "--format", "json"]).json()
}

/// For a skill whose name matters.
fn shown_named(name: &str, description: &str, body: &str) -> Value {
    let book = Book::new().file(SKILL, skill_text(name, description, "", body));
    book.run(&["show", name, "--format", "json"]).json()
}

/// Each as `kind name version`.
fn listed(book: &Book, required: bool) -> Vec<String> {
    entries(&shown(book), required)
}

fn entries(skill: &Value, required: bool) -> Vec<String> {
    let mut listed = Vec::new();
    for entry in skill["assumes"].as_array().unwrap() {
        if entry["required"] == required {
            let words = ["kind", "name", "version"].map(|key| entry[key].as_str().unwrap_or(""));
            listed.push(words.join(" ").trim().to_owned());
        }
    }
    listed.sort();
    listed
}

fn required(description: &str, body: &str) -> Vec<String> {
    listed(&book(description, body), true)
}

#[track_caller]
fn assert_requires(book: &Book, wanted: &str) {
    let required = listed(book, true);
    assert!(
        required.iter().any(|it| it == wanted),
        "{wanted} is not in {required:?}"
    );
}

/// What is required, and then the rest.
fn all_listed(book: &Book) -> Vec<String> {
    [listed(book, true), listed(book, false)].concat()
}
