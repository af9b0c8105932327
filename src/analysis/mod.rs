//! Facts about skills.

pub mod effects;
pub mod inferred;
