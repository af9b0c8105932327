//! The agents, as `agents.toml` describes them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::config::Figures;

/// What an agent does with two skills of one name.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Namesakes {
    /// That of its first folder wins.
    First,
    All,
    Undocumented,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    pub id: String,
    pub title: String,
    /// Folders that show it is in use.
    pub signs: Vec<String>,
    /// Where its skills are, by precedence.
    pub folders: Vec<String>,
    pub namesakes: Namesakes,
    /// It finds skills at any depth in those folders.
    #[serde(default)]
    pub nested: bool,
    /// A skill goes by its folder's name, whatever its front matter says.
    #[serde(default)]
    pub named_by_folder: bool,
    /// What keeps a skill out of its listing.
    #[serde(default)]
    pub obeys: Vec<crate::content::Switch>,
    /// The folder of Claude Code's plugins and settings.
    pub plugins: Option<String>,
    /// The file of Codex's settings, which can turn a skill off.
    pub disabled_in: Option<String>,
    /// Its makers say how long the listing may be.
    #[serde(default)]
    pub has_listing_budget: bool,
    listing_share: Option<f64>,
    description_chars: Option<u32>,
}

#[derive(Deserialize)]
struct Table {
    variables: BTreeMap<String, String>,
    agents: Vec<Agent>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("agents.toml")).expect("the built-in agents are valid")
});

/// The folder that a variable of the table stands for when it is not set.
pub fn default_of(variable: &str) -> &'static str {
    &TABLE.variables[variable]
}

impl Agent {
    pub fn all() -> &'static [Self] {
        &TABLE.agents
    }

    /// By its id, or by the first word of that, which is the name of its command.
    pub fn named(typed: &str) -> Option<&'static Self> {
        let typed = crate::text::slug(typed);
        let mut all = Self::all().iter();
        all.find(|agent| agent.id == typed || agent.id.split('-').next() == Some(&typed))
    }

    /// The settings' figures, but for those in which this agent differs.
    pub fn figures(&self, settings: Figures) -> Figures {
        Figures {
            listing_share: self.listing_share.unwrap_or(settings.listing_share),
            description_chars: self.description_chars.unwrap_or(settings.description_chars),
            ..settings
        }
    }
}
