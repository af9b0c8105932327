use anyhow::Result;
use serde::Serialize;

use super::{Format, InstalledOption, Passed, ProjectOption, RootOption, locate};
use crate::analysis::Analysis;
use crate::content::SkillId;
use crate::disk::Root;
use crate::records::{Local, SkillRecord};
use crate::{pipeline, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A skill's name, or the path of its folder
    skill: String,
    #[command(flatten)]
    root: RootOption,
    #[command(flatten)]
    installed: InstalledOption,
    #[command(flatten)]
    project: ProjectOption,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    record: SkillRecord<'a>,
    text: &'a str,
}

fn find(arguments: &Arguments) -> Result<(Root, Analysis, SkillId)> {
    if !arguments.installed.is_given() {
        return locate::anywhere(&arguments.root, &arguments.skill);
    }
    let (root, analysis) = arguments.installed.read(&arguments.root.path())?;
    let id = locate::in_root(&root, &analysis, &arguments.skill)?;
    Ok((root, analysis, id))
}

pub fn run(arguments: &Arguments) -> Result<Passed> {
    let (root, analysis, id) = find(arguments)?;
    let mut records = pipeline::records(analysis);
    let surroundings = arguments.project.read(arguments.installed.only())?;
    records.local = Local::new(surroundings, root.installed.clone());
    let analysis = records.analysis();
    analysis.history.start();
    let skill = &analysis.library.skills[id];
    rayon::join(|| records.is_installable(id), || analysis.overlap());
    let lang = match arguments.format {
        Format::Text => analysis.config.language(),
        Format::Json => "en".to_owned(),
    };
    let record = records.skill(id, &lang);
    match arguments.format {
        Format::Text => {
            let page = report::show::text(&record, &skill.front.source, analysis.config.tokenizer);
            report::out(page);
            report::fit::section(&record.local, &lang)
                .into_iter()
                .for_each(report::out);
        }
        Format::Json => report::json(&Shown {
            record,
            text: &skill.front.source.text,
        })?,
    }
    super::abandon((root, records));
    Ok(true)
}
