//! The catalogue, and the small pages that lead back to it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::frame::{Frame, Translation};
use super::policy::Inline;
use super::{Site, article, differences, home};
use crate::analysis::budget::Totals;
use crate::analysis::provenance;
use crate::analysis::reasons::Tally;
use crate::content::{Library, SkillId};
use crate::output::OutputFile;
use crate::records::{self, Tokens};
use crate::search::{self, Languages};
use crate::text::{self, language, words};

const FEATURED_ARTICLES: usize = 4;
const DESCRIPTION_CHARS: usize = 260;

/// A skill in a list.
#[derive(Serialize)]
pub struct Row<'a> {
    name: &'a str,
    description: String,
    /// What the filter matches besides the name and that much of the description.
    more_words: String,
    url: &'a str,
    group: &'a str,
    technologies: Vec<TechnologyChoice>,
    /// Shown where another skill has the same name.
    folder: Option<&'a str>,
    lang: &'a str,
    translations: Vec<Translation<'a>>,
    tokens: Tokens,
    tally: Tally,
    updated: Option<String>,
    installable: bool,
    verdict: Option<&'static str>,
    /// Only in a preview with `--project`.
    fit: Option<records::Fit>,
}

#[derive(Clone, Copy, Serialize)]
struct TechnologyChoice {
    /// As the address holds it.
    name: &'static str,
    title: &'static str,
}

/// A technology in the filter, with the number of its skills.
#[derive(Serialize)]
struct TechnologyCount {
    #[serde(flatten)]
    technology: TechnologyChoice,
    skills: usize,
}

fn technologies(site: &Site, id: SkillId) -> Vec<TechnologyChoice> {
    records::technologies(site.analysis(), id)
        .into_iter()
        .map(|technology| TechnologyChoice {
            name: &technology.name,
            title: &technology.title,
        })
        .collect()
}

/// In the order of their titles.
fn count_technologies(rows: &[Row<'_>]) -> Vec<TechnologyCount> {
    let mut counts = BTreeMap::new();
    for &technology in rows.iter().flat_map(|row| &row.technologies) {
        let none = TechnologyCount {
            technology,
            skills: 0,
        };
        let key = (technology.title.to_lowercase(), technology.name);
        counts.entry(key).or_insert(none).skills += 1;
    }
    counts.into_values().collect()
}

/// The words of a skill's whole description, its keywords and its translations' that `shown` lacks, each once.
pub fn more_words(site: &Site, id: SkillId, shown: &str) -> String {
    let skills = &site.library().skills;
    let mut seen = words::keys(shown);
    let mut more = Vec::new();
    for id in site.library().languages(id) {
        let keywords = search::keywords(site.analysis(), id);
        let text = [skills[id].name.clone(), keywords, skills[id].trigger()].join(" ");
        let keys = words::split(&text).map(|word| word.key());
        more.extend(keys.filter(|key| seen.insert(key.clone())));
    }
    more.join(" ")
}

/// The row of a skill's translation into a language, or else its own.
pub fn row_in<'a>(site: &'a Site, id: SkillId, lang: &str) -> Row<'a> {
    let library = site.library();
    let mut versions = library.languages(id).into_iter();
    let translation = versions.find(|&other| library.skills[other].lang == lang);
    row(site, translation.unwrap_or(id))
}

fn row(site: &Site, id: SkillId) -> Row<'_> {
    let (library, skill) = (site.library(), &site.library().skills[id]);
    let originals = library
        .named(&skill.name)
        .iter()
        .filter(|&&other| library.skills[other].original.is_none());
    let description =
        text::shorten(&text::one_line(&skill.description), DESCRIPTION_CHARS).into_owned();
    Row {
        name: &skill.name,
        more_words: more_words(site, id, &format!("{} {description}", skill.name)),
        description,
        url: &skill.url,
        group: &skill.group,
        technologies: technologies(site, id),
        folder: (originals.take(2).count() > 1).then_some(&skill.folder),
        lang: &skill.lang,
        translations: library
            .languages(id)
            .into_iter()
            .filter(|&other| other != id)
            .map(|id| Translation::new(&library.skills[id].lang, &library.skills[id].url))
            .collect(),
        tokens: records::tokens(site.analysis(), id),
        tally: Tally::of(site.analysis(), site.analysis().rules(id)),
        updated: provenance::last_date(&provenance::changes(skill, &site.analysis().history)),
        installable: site.records.is_installable(id),
        verdict: records::verdict(site.analysis(), id).map(|verdict| verdict.standing()),
        fit: site.records.local.fit(site.analysis(), id),
    }
}

#[derive(Serialize)]
struct View<'a> {
    skills: Vec<Row<'a>>,
    home: Option<home::Home<'a>>,
    articles: Vec<article::Card<'a>>,
    groups: BTreeSet<&'a str>,
    technologies: Vec<TechnologyCount>,
    /// Tags and names.
    languages: Vec<(&'a str, &'a str)>,
    has_dates: bool,
    has_verdicts: bool,
    /// For the filter to read words as search does, as JSON.
    word_lists: String,
    /// One skill of each name.
    installed: usize,
    /// It is a preview with `--installed`, so nothing is left to install.
    is_on_machine: bool,
    totals: Totals,
    window: u32,
}

pub fn page(site: &Site, lang: &str) -> Result<String> {
    let library = site.library();
    let originals = library
        .skills
        .keys()
        .collect::<Vec<_>>()
        .into_par_iter()
        .filter(|&id| library.skills[id].kind == crate::content::Kind::Skill)
        .filter(|&id| library.skills[id].original.is_none());
    let skills: Vec<_> = originals.map(|id| row_in(site, id, lang)).collect();
    let primary: Vec<_> = library.primary_skills().collect();
    let languages: BTreeSet<_> = library
        .skills
        .iter()
        .map(|skill| skill.lang.as_str())
        .collect();
    let frame = Frame::of_list(site, "skills", "", lang);
    let view = View {
        home: home::view(site, &frame),
        articles: article::cards(site, lang)
            .into_iter()
            .take(FEATURED_ARTICLES)
            .collect(),
        groups: skills
            .iter()
            .map(|row| row.group)
            .filter(|group| !group.is_empty())
            .collect(),
        technologies: count_technologies(&skills),
        languages: languages
            .into_iter()
            .map(|lang| (lang, language::name(lang)))
            .collect(),
        has_dates: skills.iter().any(|row| row.updated.is_some()),
        has_verdicts: skills.iter().any(|row| row.verdict.is_some()),
        word_lists: serde_json::to_string(&Languages::default())?,
        installed: primary.len(),
        is_on_machine: site.records.local.installed.is_some(),
        totals: site.analysis().totals(&primary),
        window: site.analysis().config.context.window,
        skills,
    };
    frame.render("index.html", &view)
}

pub fn search_page(site: &Site, lang: &str) -> Result<String> {
    Frame::of_section(site, "search", lang).render("search.html", &json!({}))
}

/// It is served at any depth, so it carries its own style and script, which its policy allows by their hashes.
pub fn not_found(site: &Site) -> Result<String> {
    let (style, script) = (
        site.theme.asset_text("css/not-found.css"),
        site.theme.asset_text("js/not-found.js"),
    );
    let mut frame = Frame::new(site, "", "404.html", &site.lang);
    frame.inline = Some(Inline {
        script: &script,
        style: &style,
    });
    frame.render("404.html", &json!({ "style": style, "script": script }))
}

/// The plain addresses that no skill got because several tied for them, each with one of those skills.
pub fn contested_addresses(library: &Library) -> BTreeMap<String, SkillId> {
    let taken: BTreeSet<_> = library
        .skills
        .iter()
        .map(|skill| skill.url.as_str())
        .collect();
    let contested = library
        .primary_skills()
        .filter(|&id| library.named(&library.skills[id].name).len() > 1);
    let plain = contested.filter_map(|id| {
        Some((
            format!("{}/", library.skills[id].url.split_once("--")?.0),
            id,
        ))
    });
    plain
        .filter(|(url, _)| !taken.contains(url.as_str()))
        .collect()
}

pub fn namesakes(site: &Site, url: &str, id: SkillId) -> Result<OutputFile> {
    let (library, name) = (site.library(), &site.library().skills[id].name);
    let originals = library
        .named(name)
        .iter()
        .filter(|&&id| library.skills[id].original.is_none());
    let skills: Vec<_> = originals.map(|&id| row(site, id)).collect();
    let frame = Frame::new(site, "skills", url, &site.lang).titled(name, "");
    let compared = differences::namesakes(site, id, frame.interface);
    let first = &library.skills[id].folder;
    let view = json!({ "skills": skills, "compared": compared, "first": first });
    frame.file("namesakes.html", &view)
}
