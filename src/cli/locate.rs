//! Finds the skill that an argument names, by its name or by a path to anywhere.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{RootOption, read_locally};
use crate::analysis::Analysis;
use crate::content::{ArticleId, Place, SkillId};
use crate::diagnostic::suggest;
use crate::disk::{self, Root};
use crate::message::{Message, message};
use crate::snapshot::Omission;
use crate::{config, path, report};

/// The folder that an argument names, if it is a skill's folder or its `SKILL.md`.
pub fn skill_folder(typed: &str) -> Option<PathBuf> {
    let given = std::path::absolute(typed).ok()?;
    let folder = if given.is_file() && path::is_skill_file(typed) {
        given.parent()?.to_owned()
    } else {
        given
    };
    let mut names = folder.read_dir().ok()?.flatten();
    names
        .any(|entry| entry.file_name().eq_ignore_ascii_case("SKILL.md"))
        .then_some(folder)
}

/// Where a skill's folder stands in a root. An installed skill is often a link, so it is tried both ways.
pub fn within(root: &Root, analysis: &Analysis, folder: &Path) -> Option<SkillId> {
    let as_linked = || {
        Some(
            folder
                .parent()?
                .canonicalize()
                .ok()?
                .join(folder.file_name()?),
        )
    };
    let mut spellings = [as_linked(), folder.canonicalize().ok()]
        .into_iter()
        .flatten();
    spellings.find_map(|folder| {
        analysis
            .library
            .place(&disk::relative(&folder, &root.path)?)
            .and_then(Place::skill)
    })
}

/// The skill of this name or path in a root.
pub fn in_root(root: &Root, analysis: &Analysis, typed: &str) -> Result<SkillId> {
    let help = match root.installed {
        Some(_) => message!("name-an-installed-skill"),
        None => message!("name-a-skill"),
    };
    in_root_or(root, analysis, typed, help)
}

/// `help` is the way out where no name comes close.
fn in_root_or(root: &Root, analysis: &Analysis, typed: &str, help: Message) -> Result<SkillId> {
    let library = &analysis.library;
    let by_path = skill_folder(typed).and_then(|folder| within(root, analysis, &folder));
    by_path
        .or_else(|| root.installed.as_ref()?.winner(library, typed))
        .or_else(|| library.find_skill(typed, "", Some(&analysis.config.language())))
        .ok_or_else(|| {
            let help = suggest(typed, library.skill_names(), help);
            anyhow!(message!(
                "no-skill-in-root",
                name = typed,
                root = &*root.path,
                help = help
            ))
        })
}

/// The article at a path, from the working directory or from the root, or with a file's name.
pub fn article(root: &Root, analysis: &Analysis, typed: &str) -> Result<ArticleId> {
    let library = &analysis.library;
    let real = Path::new(typed).canonicalize().ok();
    let inner = real
        .as_ref()
        .and_then(|real| disk::relative(real, &root.path));
    if let Some(Place::Article(id)) = library.place(inner.as_deref().unwrap_or(typed)) {
        return Ok(id);
    }
    if real.is_some_and(|real| real.is_file()) {
        return Err(anyhow!(message!("not-an-article", path = typed)));
    }
    let names = library.articles.iter().map(|it| path::stem(&it.file.path));
    match names
        .clone()
        .position(|name| name == path::stem(typed) && !typed.contains('/'))
    {
        Some(position) => Ok(position.into()),
        None => {
            let paths = library.articles.iter().map(|it| it.file.path.as_str());
            let help = suggest(typed, names.chain(paths), message!("article-path-help"));
            Err(anyhow!(message!(
                "no-such-article",
                name = typed,
                help = help
            )))
        }
    }
}

/// The nearest folder with settings that holds this one, or else the nearest with articles or a repository.
fn site_around(folder: &Path) -> Option<&Path> {
    let is_site = |above: &&Path| {
        [config::FILE, "articles", ".git"]
            .iter()
            .any(|name| above.join(name).exists())
    };
    // Reading all of a home folder would take far too long.
    let home = std::env::home_dir();
    let above = || {
        folder
            .ancestors()
            .take_while(|above| Some(*above) != home.as_deref() && above.parent().is_some())
    };
    above()
        .find(|above| above.join(config::FILE).exists())
        .or_else(|| above().find(is_site))
}

/// The site whose articles may speak of a folder's skills, and the folder's path in it.
pub fn site_with_articles(folder: &Path) -> Option<(PathBuf, String)> {
    let folder = folder.canonicalize().ok()?;
    let site = site_around(&folder)?;
    let may_have_articles = [config::FILE, "articles"]
        .iter()
        .any(|name| site.join(name).exists());
    let inner = disk::relative(&folder, site).filter(|it| !it.is_empty() && may_have_articles)?;
    Some((site.to_owned(), inner))
}

/// The folders that may hold a skill's articles and its fellows, likeliest first.
fn likely_roots(folder: &Path) -> impl Iterator<Item = &Path> {
    site_around(folder)
        .into_iter()
        .chain(folder.parent().filter(|parent| parent.ends_with("skills")))
        .chain([folder])
}

/// The skill that an argument names, with the root around it. Warns of its files that only an agent would read.
pub fn anywhere(option: &RootOption, typed: &str) -> Result<(Root, Analysis, SkillId)> {
    let (root, analysis, id) = find(option, typed)?;
    let folder = &analysis.library.skills[id].folder;
    let unseen = analysis
        .library
        .left_out
        .iter()
        .filter(|left| path::inside(&left.path, folder).is_some());
    for left in unseen.filter(|left| left.why != Omission::Draft) {
        report::warn(message!(
            "left-out",
            why = left.why.reason(),
            paths = &left.path
        ));
    }
    Ok((root, analysis, id))
}

fn find(option: &RootOption, typed: &str) -> Result<(Root, Analysis, SkillId)> {
    if let Some(folder) = skill_folder(typed) {
        for candidate in option
            .root
            .as_deref()
            .into_iter()
            .chain(likely_roots(&folder))
        {
            let (root, analysis) = read_locally(candidate)?;
            if let Some(id) = within(&root, &analysis, &folder) {
                return Ok((root, analysis, id));
            }
        }
    }
    let (root, analysis) = read_locally(option.path())?;
    let id = in_root_or(&root, &analysis, typed, message!("name-any-skill"))?;
    Ok((root, analysis, id))
}
