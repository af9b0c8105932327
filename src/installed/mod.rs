//! What the agents on a machine load. `disk` finds the folders, and this says what each agent makes of them.

mod agents;
pub mod settings;

use std::collections::BTreeMap;

pub use agents::{Agent, Namesakes, default_of};

use crate::content::{Library, Place, SkillId};
use crate::diagnostic::Diagnostic;
use crate::history::CopiedFrom;
use crate::path;

/// A skill's or a plugin's folder, where an agent looks.
#[derive(Clone)]
pub struct Placement {
    /// Its name in the snapshot, such as `~/.claude/skills/pdf`.
    pub folder: String,
    /// Where it really is, if it is a link.
    pub link: Option<String>,
    pub plugin: Option<Plugin>,
    /// What an installer's lock says of it.
    pub copied_from: Option<CopiedFrom>,
}

#[derive(Clone)]
pub struct Plugin {
    pub name: String,
    pub marketplace: String,
    pub version: Option<String>,
}

/// One agent's skills, by precedence.
#[derive(Clone)]
pub struct Setup {
    pub agent: &'static Agent,
    pub placements: Vec<Placement>,
    /// The plugins whose commands and agents it lists beside the skills.
    pub plugins: Vec<Placement>,
}

#[derive(Clone, Default)]
pub struct Installed {
    pub setups: Vec<Setup>,
    /// Settings that could not be read, so that skills may be missing here.
    pub faults: Vec<Diagnostic>,
}

/// A skill as one agent sees it.
pub struct Seen<'a> {
    pub skill: SkillId,
    pub placement: &'a Placement,
    /// A namesake wins over it.
    pub is_hidden: bool,
}

impl Setup {
    /// The skills by the name that the agent gives them. An identical copy of one is not listed again.
    pub fn by_name(&self, library: &Library) -> BTreeMap<String, Vec<Seen<'_>>> {
        let mut by_name = BTreeMap::<_, Vec<Seen<'_>>>::new();
        for placement in &self.placements {
            let Some(skill) = library.place(&placement.folder).and_then(Place::skill) else {
                continue;
            };
            let own_name = match self.agent.named_by_folder {
                true => path::name(&placement.folder),
                false => &library.skills[skill].name,
            };
            let name = match &placement.plugin {
                Some(plugin) => format!("{}:{own_name}", plugin.name),
                None => own_name.to_owned(),
            };
            let namesakes = by_name.entry(name).or_default();
            if namesakes.iter().all(|seen| seen.skill != skill) {
                let is_hidden = self.agent.namesakes == Namesakes::First && !namesakes.is_empty();
                namesakes.push(Seen {
                    skill,
                    placement,
                    is_hidden,
                });
            }
        }
        for placement in &self.plugins {
            for &skill in components_in(library, &placement.folder) {
                let name = library.skills[skill].name.clone();
                by_name.entry(name).or_default().push(Seen {
                    skill,
                    placement,
                    is_hidden: false,
                });
            }
        }
        by_name
    }
}

/// The commands and agents of the plugin in a folder.
fn components_in<'a>(library: &'a Library, folder: &str) -> &'a [SkillId] {
    let preset = library.presets.iter().find(|preset| {
        let plugin = preset.plugin.as_ref();
        plugin.is_some_and(|plugin| library.skills[plugin.id].folder == folder)
    });
    preset.map_or(&[], |preset| &preset.components)
}

impl Installed {
    /// What the first agent that has this name loads under it.
    pub fn winner(&self, library: &Library, name: &str) -> Option<SkillId> {
        let mut setups = self.setups.iter();
        setups.find_map(|setup| Some(setup.by_name(library).get(name)?.first()?.skill))
    }

    /// Each skill that some agent loads, with the ids of those agents.
    pub fn agents_by_skill(&self, library: &Library) -> BTreeMap<SkillId, Vec<&'static str>> {
        let mut agents = BTreeMap::<_, Vec<&str>>::new();
        for setup in &self.setups {
            for seen in setup
                .by_name(library)
                .values()
                .flatten()
                .filter(|seen| !seen.is_hidden)
            {
                let loading = agents.entry(seen.skill).or_default();
                if loading.last().is_none_or(|last| *last != setup.agent.id) {
                    loading.push(&setup.agent.id);
                }
            }
        }
        agents
    }
}
