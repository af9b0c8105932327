//! Facts about skills.
