//! Each scanner sees one sort of thing in a text. None judges whether it is needed.

pub mod agents;
pub mod apis;
pub mod commands;
pub mod guards;
pub mod imports;
pub mod names;
pub mod numbers;
pub mod packages;
pub mod paths;
pub mod stopping;
pub mod usual;
pub mod variables;
