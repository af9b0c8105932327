//! Tests through the binary, each with a small library of its own.

mod articles;
mod budget;
mod checks;
mod driver;
mod finding;
mod history;
mod install;
mod leaks;
mod limits;
mod output;
mod pages;
mod preview;
mod review;
mod saved_files;
mod search;
mod settings;
mod starting;
mod visible;
