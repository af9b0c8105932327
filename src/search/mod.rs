//! Full-text search. tantivy inverts the text, `score` ranks each word once, and the site gets the result as shards.
//!
//! Answering a query only looks words up and adds their scores: `query.rs` here, `static/js/lookup.js` in the browser.

mod export;
mod index;
mod pages;
mod query;
mod score;

pub use export::export;
pub use pages::PageKind;
pub use query::{Hit, search};
