//! Finds the skills that the agents on this machine load, as one listing under names such as `~/.claude/skills/pdf`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::Spanned;
use walkdir::WalkDir;

use super::installed_files::{self, is_skill};
use super::listing::Listing;
use super::places::Places;
use super::plugins::Settings;
use crate::config::{AnyCase, Config, Level};
use crate::content::installers::{InstallerLock, PROJECT_LOCK};
use crate::history::CopiedFrom;
use crate::installed::{Agent, Installed, Placement, Plugin, Setup};
use crate::path;
use crate::snapshot::{LeftOut, Omission};

/// How deep an agent that looks below its folder's first level is followed.
const NESTED_DEPTH: usize = 6;
const USER_LOCK: &str = "~/.agents/.skill-lock.json";

/// What `--installed` asks for.
#[derive(Clone)]
pub struct Search {
    pub places: Places,
    pub only: Option<&'static Agent>,
}

impl Search {
    /// A project's choice of skills, theme and checks is about its own site. How it counts and speaks still holds.
    pub fn config(project: Config) -> Config {
        let mut config = project;
        config.sources.clear();
        config.exclude.clear();
        config.presets.clear();
        config.mcp.clear();
        config.lint.clear();
        // Each agent settles namesakes in its own way, which the report's summary gives.
        let namesakes = Spanned::new(0..0, "duplicate-name".to_owned());
        config.lint.insert(namesakes, AnyCase(Level::Allow));
        config.theme = None;
        config.base_url = None;
        config.description = None;
        config.title = Some(crate::message::message!("installed-title").words(&config.language()));
        config
    }

    pub fn list(&self) -> Result<(Listing, Installed)> {
        let mut finder = Finder {
            places: &self.places,
            settings: Settings {
                places: &self.places,
                faults: Vec::new(),
            },
            listing: Listing::default(),
            skills: BTreeMap::new(),
            locks: BTreeMap::new(),
        };
        let setups = self
            .agents()
            .into_iter()
            .map(|agent| finder.setup(agent))
            .collect();
        let mut listing = finder.listing;
        installed_files::list(&self.places, &finder.skills, &mut listing)?;
        let faults = finder.settings.faults;
        Ok((listing, Installed { setups, faults }))
    }

    /// Those in use. A shared folder that none of them reads brings in every agent that does.
    fn agents(&self) -> Vec<&'static Agent> {
        if let Some(only) = self.only {
            return vec![only];
        }
        let places = &self.places;
        let in_use = Agent::all().iter().filter(|agent| places.is_in_use(agent));
        let read: Vec<_> = in_use.flat_map(|agent| folders(places, agent)).collect();
        let agents = Agent::all().iter().filter(|agent| {
            places.is_in_use(agent)
                || folders(places, agent)
                    .iter()
                    .any(|folder| !read.contains(folder))
        });
        agents.collect()
    }
}

/// Those of an agent's folders that exist, each once.
fn folders(places: &Places, agent: &Agent) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for folder in agent.folders.iter().flat_map(|entry| places.expand(entry)) {
        if folder.is_dir() && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

struct Finder<'a> {
    places: &'a Places,
    settings: Settings<'a>,
    listing: Listing,
    /// The folder of each skill and plugin, by its name in the snapshot.
    skills: BTreeMap<String, PathBuf>,
    locks: BTreeMap<PathBuf, InstallerLock>,
}

impl Finder<'_> {
    fn setup(&mut self, agent: &'static Agent) -> Setup {
        let mut disabled = Vec::new();
        for file in agent
            .disabled_in
            .iter()
            .flat_map(|entry| self.places.expand(entry))
        {
            disabled.extend(self.settings.disabled(&file));
        }
        let mut placements = Vec::new();
        for folder in folders(self.places, agent) {
            for skill in self.skills_in(&folder, if agent.nested { NESTED_DEPTH } else { 1 }) {
                if skill
                    .canonicalize()
                    .is_ok_and(|real| !disabled.contains(&real))
                {
                    placements.push(self.place(skill, None));
                }
            }
        }
        let mut setup = Setup {
            agent,
            placements,
            plugins: Vec::new(),
        };
        for home in agent
            .plugins
            .iter()
            .flat_map(|entry| self.places.expand(entry))
        {
            self.add_plugins(&home, &mut setup);
        }
        setup
    }

    fn add_plugins(&mut self, home: &Path, setup: &mut Setup) {
        for enabled in self.settings.plugins(home) {
            if let Some(root) = enabled.root {
                let placement = self.place(root, Some(enabled.plugin.clone()));
                setup.plugins.push(placement);
            }
            for folder in enabled.folders {
                let skills = if is_skill(&folder) {
                    vec![folder]
                } else if folder.is_dir() {
                    self.skills_in(&folder, 1)
                } else {
                    Vec::new()
                };
                for skill in skills {
                    let placement = self.place(skill, Some(enabled.plugin.clone()));
                    setup.placements.push(placement);
                }
            }
        }
    }

    /// Follows links, as agents do. A skill's own folders are not searched for more.
    fn skills_in(&mut self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        self.listing.folders.push(folder.to_owned());
        let mut skills = Vec::new();
        let walk = WalkDir::new(folder)
            .follow_links(true)
            .min_depth(1)
            .max_depth(depth);
        let mut entries = walk.sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if !entry.file_type().is_dir() => {}
                Ok(entry) if is_skill(entry.path()) => {
                    entries.skip_current_dir();
                    skills.push(entry.into_path());
                }
                Ok(entry) if entry.file_name() == ".git" || entry.file_name() == "node_modules" => {
                    entries.skip_current_dir();
                }
                Ok(entry) => self.listing.folders.push(entry.into_path()),
                Err(error) => {
                    let real = error.path().unwrap_or(folder);
                    let why = if real.is_symlink() {
                        Omission::DeadLink
                    } else {
                        Omission::Unreadable
                    };
                    let path = self.places.name_of(real);
                    self.listing.left_out.push(LeftOut { why, path });
                }
            }
        }
        skills
    }

    fn place(&mut self, skill: PathBuf, plugin: Option<Plugin>) -> Placement {
        let folder = self.places.name_of(&skill);
        let link = skill.canonicalize().ok().filter(|real| *real != skill);
        let placement = Placement {
            link: link.map(|real| self.places.name_of(&real)),
            copied_from: plugin
                .is_none()
                .then(|| self.copied_from(&skill, path::name(&folder)))
                .flatten(),
            folder: folder.clone(),
            plugin,
        };
        self.skills.insert(folder, skill);
        placement
    }

    /// A project's skill is in the lock beside its agent's folder, and any other in the user's.
    fn copied_from(&mut self, skill: &Path, name: &str) -> Option<CopiedFrom> {
        let file = match self.places.is_in_repository(skill) {
            true => self
                .places
                .up_to_top()
                .find(|folder| skill.starts_with(folder))?
                .join(PROJECT_LOCK),
            false => self.places.expand(USER_LOCK).pop()?,
        };
        let lock = self.locks.entry(file).or_insert_with_key(|file| {
            self.settings.read(file, |source| {
                Ok(InstallerLock::parse(&source.text).unwrap_or_default())
            })
        });
        lock.source_of(name)
    }
}
