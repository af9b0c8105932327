use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::installed::{self, InstalledOption};
use super::root::{RootOption, read_locally};
use super::{Format, Passed, locate};
use crate::analysis::Analysis;
use crate::content::SkillId;
use crate::disk::Root;
use crate::fit::{Status, Surroundings};
use crate::records::{FitRecord, InstalledRecord, ProjectRecord};
use crate::{path, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// Names of skills, or folders that hold some [default: every skill in the root]
    skills: Vec<String>,
    /// Check assumptions against the project in this folder
    #[arg(long, value_name = "DIR", default_value = ".", num_args = 0..=1, default_missing_value = ".")]
    project: PathBuf,
    #[command(flatten)]
    root: RootOption,
    #[command(flatten)]
    installed: InstalledOption,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Answers<'a> {
    version: u32,
    project: ProjectRecord<'a>,
    skills: Vec<FitRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    installed: Option<InstalledRecord<'a>>,
}

/// A folder that was read, and the skills that are asked about in it.
struct Chosen {
    root: Root,
    analysis: Analysis,
    skills: BTreeSet<SkillId>,
}

impl Chosen {
    /// A translation assumes what its original does.
    fn all_of((root, analysis): (Root, Analysis)) -> Self {
        let skills = installed::loaded(&root, &analysis).unwrap_or_else(|| {
            let all = analysis.library.of_kind(crate::content::Kind::Skill);
            all.filter(|(_, skill)| skill.original.is_none())
                .map(|(id, _)| id)
                .collect()
        });
        Self {
            root,
            analysis,
            skills: BTreeSet::from_iter(skills),
        }
    }

    /// A folder is read as part of its site, unless that leaves out all of its skills.
    fn in_folder(folder: &Path) -> Result<Self> {
        if let Some((site, inner)) = locate::site_with_articles(folder) {
            let mut chosen = Self::all_of(read_locally(site)?);
            chosen.skills.retain(|&id| {
                let skill = &chosen.analysis.library.skills[id];
                let mut folders = skill.copies.iter().chain([&skill.folder]);
                folders.any(|it| path::inside(it, &inner).is_some())
            });
            if !chosen.skills.is_empty() {
                return Ok(chosen);
            }
        }
        Ok(Self::all_of(read_locally(folder)?))
    }

    fn answers(&self, surroundings: &Surroundings, lang: &str) -> Vec<FitRecord<'_>> {
        let analysis = &self.analysis;
        let installed = self.root.installed.as_ref();
        let agents = installed.map(|it| it.agents_by_skill(&analysis.library));
        let agents = agents.unwrap_or_default();
        let ids = Vec::from_iter(&self.skills).into_par_iter().with_max_len(4);
        ids.map(|id| {
            let loaded_by = agents.get(id).map_or(&[][..], Vec::as_slice);
            FitRecord::new(analysis, *id, surroundings, loaded_by, lang)
        })
        .collect()
    }
}

fn choose(arguments: &Arguments) -> Result<Vec<Chosen>> {
    let (paths, names): (Vec<_>, Vec<_>) = arguments
        .skills
        .iter()
        .partition(|typed| Path::new(typed).is_dir() || locate::skill_folder(typed).is_some());
    let mut chosen = Vec::new();
    // Paths alone need nothing from the working directory, which may be a whole home.
    if arguments.installed.is_given() || !names.is_empty() || paths.is_empty() {
        let folder = match arguments.installed.is_given() {
            true => arguments.project.clone(),
            false => arguments.root.path(),
        };
        let mut main = Chosen::all_of(arguments.installed.read(&folder)?);
        if !names.is_empty() {
            let named = names
                .iter()
                .map(|name| locate::in_root(&main.root, &main.analysis, name));
            main.skills = named.collect::<Result<_>>()?;
        }
        chosen.push(main);
    }
    for typed in paths {
        add_path(typed, &arguments.root, &mut chosen)?;
    }
    Ok(chosen)
}

/// A skill is read with the site around it, whose articles may state its assumptions. Each site is read once.
fn add_path(typed: &str, option: &RootOption, chosen: &mut Vec<Chosen>) -> Result<()> {
    let Some(folder) = locate::skill_folder(typed) else {
        chosen.push(Chosen::in_folder(Path::new(typed))?);
        return Ok(());
    };
    for earlier in chosen.iter_mut() {
        if let Some(id) = locate::within(&earlier.root, &earlier.analysis, &folder) {
            earlier.skills.insert(id);
            return Ok(());
        }
    }
    let (root, analysis, id) = locate::anywhere(option, typed)?;
    let skills = BTreeSet::from([id]);
    chosen.push(Chosen {
        root,
        analysis,
        skills,
    });
    Ok(())
}

/// Another version or package manager misleads in silence, so it comes before what is only missing. What holds for a
/// whole skill comes before what holds for a part.
fn gravity(skill: &FitRecord<'_>) -> (Status, bool) {
    let mattering = skill.assumes.iter().filter(|checked| checked.matters);
    let gravities = mattering.map(|checked| (checked.status, checked.differs_in_part));
    gravities.min().unwrap_or((Status::Met, false))
}

pub fn run(arguments: &Arguments) -> Result<Passed> {
    let (surroundings, chosen) = rayon::join(
        || installed::surroundings(&arguments.project, arguments.installed.only()),
        || choose(arguments),
    );
    let (surroundings, chosen) = (surroundings?, chosen?);
    let main = &chosen[0];
    let lang = main.analysis.config.language();
    let mut skills = Vec::new();
    for folder in &chosen {
        skills.extend(folder.answers(&surroundings, &lang));
    }
    skills.sort_by_key(|skill| (skill.fit, gravity(skill), skill.name));
    let answers = Answers {
        version: 1,
        project: ProjectRecord::new(&surroundings, &lang),
        skills,
        installed: installed::record(&main.root, &main.analysis),
    };
    match arguments.format {
        Format::Json => report::json(&answers)?,
        Format::Text => {
            if let Some(installed) = &answers.installed {
                report::out(report::installed::text(installed, &lang));
            }
            report::out(report::fit::text(&answers.project, &answers.skills, &lang));
        }
    }
    super::abandon(chosen);
    Ok(true)
}
