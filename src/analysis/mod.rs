//! Facts about skills.

pub mod rules;
