//! What only the person at this machine is shown. `build` never fills it in.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::fit::{FitRecord, ProjectRecord};
use super::installed::{PlacementRecord, placements};
use crate::analysis::Analysis;
use crate::content::SkillId;
use crate::fit::{Fit, Surroundings};
use crate::installed::Installed;

#[derive(Default)]
pub struct Local {
    /// From `--project`.
    pub surroundings: Option<Arc<Surroundings>>,
    /// From `--installed`.
    pub installed: Option<Installed>,
    /// The agents that load each installed skill.
    agents: OnceLock<BTreeMap<SkillId, Vec<&'static str>>>,
}

/// More keys of a skill's record. Each is there only with its option.
#[derive(Default, Serialize)]
pub struct LocalRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<ProjectRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fit: Option<FitRecord<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub installed: Vec<PlacementRecord<'a>>,
}

impl Local {
    pub fn new(surroundings: Option<Arc<Surroundings>>, installed: Option<Installed>) -> Self {
        Self {
            surroundings,
            installed,
            agents: OnceLock::new(),
        }
    }

    pub fn fit(&self, analysis: &Analysis, id: SkillId) -> Option<Fit> {
        let surroundings = self.surroundings.as_ref()?;
        // A translation shares its original's answer, since the scripts often stand only there.
        let assumptions = analysis.assumes(analysis.library.original_of(id));
        Some(
            surroundings
                .judge(assumptions, self.loaded_by(analysis, id))
                .fit,
        )
    }

    fn loaded_by(&self, analysis: &Analysis, id: SkillId) -> &[&'static str] {
        let Some(installed) = &self.installed else {
            return &[];
        };
        let agents = self
            .agents
            .get_or_init(|| installed.agents_by_skill(&analysis.library));
        agents.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn record<'a>(
        &'a self,
        analysis: &'a Analysis,
        id: SkillId,
        lang: &str,
    ) -> LocalRecord<'a> {
        let surroundings = self.surroundings.as_deref();
        let mut installed = Vec::new();
        if let Some(all) = &self.installed {
            installed = placements(analysis, all, lang);
            installed.retain(|placement| placement.id == id);
        }
        LocalRecord {
            project: surroundings.map(|surroundings| ProjectRecord::new(surroundings, lang)),
            fit: surroundings.map(|surroundings| {
                FitRecord::new(
                    analysis,
                    analysis.library.original_of(id),
                    surroundings,
                    self.loaded_by(analysis, id),
                    lang,
                )
            }),
            installed,
        }
    }
}
