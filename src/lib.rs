//! A static site generator that shows each Agent Skill beside its rationale, token tiers and assumptions.
//!
//! `docs/architecture.md` maps the modules.

pub mod analysis;
pub mod limits;
pub mod markdown;
pub mod path;
pub mod source;
pub mod text;
