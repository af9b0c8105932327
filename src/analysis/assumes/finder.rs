//! The steps from a skill to its assumptions.

use super::assumption::Assumption;
use super::candidate::{self, Candidate};
use super::products::Products;
use super::{bundled, front, judge, survey};
use crate::analysis::reader::Statements;
use crate::content::Skill;

/// What a skill's own files show it to assume. `statements` are those of its `SKILL.md`.
pub fn find(skill: &Skill, statements: &Statements) -> Vec<Assumption> {
    judge::assumptions(skill, &candidates(skill, statements))
}

/// All that it might assume, which is what the model is fitted on.
pub fn candidates(skill: &Skill, statements: &Statements) -> Vec<Candidate> {
    let products = Products::of(skill);
    let mut mentions = front::mentions(skill, &products);
    if let Some(document) = skill.main().document() {
        mentions.extend(survey::body(document, statements, &products));
    }
    mentions.extend(bundled::mentions(skill, &mentions));
    candidate::of_skill(skill, mentions)
}
