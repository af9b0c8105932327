//! What each agent on this machine loads, what its listing costs, and where the skills came from.

use std::collections::BTreeMap;

use serde::Serialize;

use super::fit::UnreadRecord;
use crate::analysis::Analysis;
use crate::analysis::budget::Totals;
use crate::config::Figures;
use crate::content::{Kind, Skill, SkillId, installers};
use crate::installed::{Installed, Namesakes, Placement, Seen, Setup};
use crate::message::{Message, message};

#[derive(Serialize)]
pub struct InstalledRecord<'a> {
    pub agents: Vec<AgentRecord<'a>>,
    /// Sorted by folder.
    pub skills: Vec<PlacementRecord<'a>>,
    pub unreadable: Vec<UnreadRecord>,
}

#[derive(Serialize)]
pub struct AgentRecord<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// The names under which it loads skills.
    pub skills: Vec<String>,
    pub listing_tokens: usize,
    pub listing_chars: usize,
    /// In characters, where its makers give one.
    pub listing_budget: Option<usize>,
    pub namesakes: Vec<NamesakeRecord<'a>>,
}

/// Different skills that an agent finds under one name.
#[derive(Serialize)]
pub struct NamesakeRecord<'a> {
    pub name: String,
    pub rule: Namesakes,
    /// By precedence, so that under the rule `first` the first wins.
    pub folders: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct PlacementRecord<'a> {
    #[serde(skip)]
    pub id: SkillId,
    pub name: &'a str,
    pub folder: &'a str,
    /// The titles of the agents that load it from here.
    pub agents: Vec<&'a str>,
    /// Those for which a namesake wins over it.
    pub hidden_from: Vec<&'a str>,
    /// Where it came from, in the reader's language.
    pub origin: Option<String>,
    pub origin_url: Option<String>,
}

impl<'a> InstalledRecord<'a> {
    pub fn new(
        analysis: &'a Analysis,
        installed: &'a Installed,
        figures: Figures,
        lang: &str,
    ) -> Self {
        Self {
            agents: installed
                .setups
                .iter()
                .map(|setup| agent(analysis, setup, figures))
                .collect(),
            skills: placements(analysis, installed, lang),
            unreadable: installed
                .faults
                .iter()
                .map(|fault| UnreadRecord::new(fault, lang))
                .collect(),
        }
    }

    /// No request holds two agents' listings, so what is always loaded is the costliest one.
    pub fn keep_costliest(&self, totals: &mut Totals) {
        if let Some(agent) = self.agents.iter().max_by_key(|agent| agent.listing_tokens) {
            totals.always = totals.always - totals.tier1 + agent.listing_tokens;
            totals.always_undeferred =
                totals.always_undeferred - totals.tier1 + agent.listing_tokens;
            totals.everything = totals.everything - totals.tier1 + agent.listing_tokens;
            totals.listing_chars = agent.listing_chars;
            totals.listing_budget = agent.listing_budget.unwrap_or(totals.listing_budget);
        }
    }
}

fn agent<'a>(analysis: &Analysis, setup: &'a Setup, settings: Figures) -> AgentRecord<'a> {
    let agent = setup.agent;
    let figures = agent.figures(settings);
    let mut record = AgentRecord {
        id: &agent.id,
        title: &agent.title,
        skills: Vec::new(),
        listing_tokens: 0,
        listing_chars: 0,
        listing_budget: agent.has_listing_budget.then(|| figures.listing_budget()),
        namesakes: Vec::new(),
    };
    for (name, mut namesakes) in setup.by_name(&analysis.library) {
        for seen in namesakes.iter().filter(|seen| !seen.is_hidden) {
            let skill = &analysis.library.skills[seen.skill];
            if skill.is_listed_despite(&agent.obeys) {
                let line = skill.listing_as(&name, figures.description_chars as usize);
                record.listing_tokens += analysis.count_tokens(&line);
                record.listing_chars += line.chars().count() + 1;
            }
            record.skills.push(name.clone());
        }
        // An agent may share its name with a skill, and both are listed.
        let is_skill = |seen: &Seen<'_>| analysis.library.skills[seen.skill].kind == Kind::Skill;
        namesakes.retain(is_skill);
        if namesakes.len() > 1 {
            record.namesakes.push(NamesakeRecord {
                name,
                rule: agent.namesakes,
                folders: namesakes
                    .iter()
                    .map(|seen| seen.placement.folder.as_str())
                    .collect(),
            });
        }
    }
    record
}

pub fn placements<'a>(
    analysis: &'a Analysis,
    installed: &'a Installed,
    lang: &str,
) -> Vec<PlacementRecord<'a>> {
    let mut by_folder = BTreeMap::new();
    for setup in &installed.setups {
        for seen in setup.by_name(&analysis.library).into_values().flatten() {
            let skill = &analysis.library.skills[seen.skill];
            let record = by_folder
                .entry(place_of(skill, seen.placement))
                .or_insert_with(|| PlacementRecord::new(seen.skill, skill, seen.placement, lang));
            match seen.is_hidden {
                true => record.hidden_from.push(&setup.agent.title),
                false => record.agents.push(&setup.agent.title),
            }
        }
    }
    by_folder.into_values().collect()
}

/// A command or an agent is one file of its plugin's folder.
fn place_of<'a>(skill: &'a Skill, placement: &'a Placement) -> &'a str {
    match skill.kind {
        Kind::Skill => &placement.folder,
        _ => &skill.file().path,
    }
}

impl<'a> PlacementRecord<'a> {
    fn new(id: SkillId, skill: &'a Skill, placement: &'a Placement, lang: &str) -> Self {
        let copied_from =
            installers::in_front_matter(&skill.front).or_else(|| placement.copied_from.clone());
        let origin = if let Some(plugin) = &placement.plugin {
            let name = with_version(&plugin.name, plugin.version.as_deref());
            Some(message!(
                "from-plugin",
                plugin = name,
                marketplace = &plugin.marketplace
            ))
        } else if let Some(source) = &copied_from {
            Some(message!(
                "from-source",
                source = with_version(&source.name, source.revision.as_deref())
            ))
        } else {
            placement
                .link
                .as_ref()
                .map(|target| message!("from-link", target = target))
        };
        Self {
            id,
            name: &skill.name,
            folder: place_of(skill, placement),
            agents: Vec::new(),
            hidden_from: Vec::new(),
            origin: origin.map(|origin: Message| origin.words(lang)),
            origin_url: copied_from
                .and_then(|source| source.url)
                .filter(|_| placement.plugin.is_none()),
        }
    }
}

fn with_version(name: &str, version: Option<&str>) -> String {
    version.map_or(name.to_owned(), |version| format!("{name} {version}"))
}
