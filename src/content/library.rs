//! All skills and articles, each with its address and its relatives.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use typed_index_collections::TiVec;

use super::entry::{ArticleEntry, Preset, SkillEntry};
use super::ids::{ArticleId, FileId, Place, SkillId};
use super::mcp;
use crate::diagnostic::{Diagnostic, Refusable};
use crate::file::File;
use crate::markdown::Document;
use crate::message::message;
use crate::snapshot::{LeftOut, Omission, Snapshot};
use crate::source::Source;
use crate::{path, text};

pub struct Library {
    pub snapshot: Snapshot,
    /// Sorted by name, the primary skill of each name first. After them come the commands and agents of plugins, and
    /// then the plugins.
    pub skills: TiVec<SkillId, SkillEntry>,
    pub articles: TiVec<ArticleId, ArticleEntry>,
    pub presets: Vec<Preset>,
    pub remote_plugins: Vec<super::entry::RemotePlugin>,
    pub servers: Vec<mcp::Server>,
    /// What was left out, on disk or here.
    pub left_out: Vec<LeftOut>,
    /// Presets and servers that could not be read.
    pub bad_settings: Vec<Diagnostic>,
    pub(super) posts: super::posts::Posts,
    pub(super) withheld: HashSet<String>,
    pub(super) left_out_paths: HashSet<String>,
    /// By composed path: files, and the folders of skills.
    pub(super) places: HashMap<String, Place>,
    /// Skills by their folded name.
    pub(super) by_name: BTreeMap<String, Vec<SkillId>>,
    /// Licence files by their folder.
    pub(super) licences: HashMap<String, Arc<Source>>,
}

impl Library {
    pub fn place(&self, path: &str) -> Option<Place> {
        self.places.get(&*text::compose(path)).copied()
    }

    /// Every skill's page, bundled file and article.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let parts = self
            .skills
            .iter_enumerated()
            .flat_map(|(id, skill)| skill.parts.keys().map(move |part| Place::Part(id, part)));
        parts.chain(self.articles.keys().map(Place::Article))
    }

    /// Whether a file that has no place here may be there all the same: withheld, left out, or outside `sources`.
    pub fn passes_over(&self, path: &str) -> bool {
        self.snapshot.file(path).is_some() || self.is_left_out(path)
    }

    /// Whether a path, or a folder that holds it, was left out.
    pub(super) fn is_left_out(&self, path: &str) -> bool {
        let mut holders = [path].into_iter().chain(path::ancestors(path));
        holders.any(|holder| self.left_out_paths.contains(holder))
    }

    pub fn file_at(&self, place: Place) -> &Arc<File> {
        match place {
            Place::Part(skill, part) => &self.skills[skill].parts[part].file,
            Place::Article(article) => &self.articles[article].file,
        }
    }

    /// The Markdown at a place, parsed.
    pub fn document(&self, place: Place) -> Option<&Document> {
        match place {
            Place::Part(skill, part) => self.skills[skill].parts[part].document(),
            Place::Article(article) => Some(&self.articles[article].document),
        }
    }

    /// Whether a place has a page. Binary files are only listed, unless they are images.
    pub fn has_page(&self, place: Place) -> bool {
        let file = self.file_at(place);
        !matches!(place, Place::Part(_, FileId::Bundled(_)))
            || file.readable().is_some()
            || (path::is_image(&file.path) && !file.is_refused() && !file.is_unread())
    }

    /// The page of a place, relative to the site.
    pub fn url(&self, place: Place) -> String {
        match place {
            Place::Part(skill, part) => [
                &*self.skills[skill].url,
                &self.skills[skill].parts[part].page,
            ]
            .concat(),
            Place::Article(article) => self.articles[article].url.clone(),
        }
    }

    /// All skills of one name: copies that differ, and translations.
    pub fn named(&self, name: &str) -> &[SkillId] {
        self.by_name
            .get(&text::fold(name.trim()))
            .map_or(&[], Vec::as_slice)
    }

    /// The skill that the file at `from` means by a name or a path: the nearest one in its language.
    pub fn find_skill(&self, typed: &str, from: &str, lang: Option<&str>) -> Option<SkillId> {
        let by_path = || {
            let mut places =
                path::ancestors(from).filter_map(|base| self.place(&path::resolve(base, typed)?));
            places.find_map(Place::skill)
        };
        let closeness = |&id: &SkillId| {
            let skill = &self.skills[id];
            let shared = path::shared_depth(&skill.folder, from);
            let same_language = lang.is_some_and(|lang| {
                text::language::base(lang) == text::language::base(&skill.lang)
            });
            (same_language, shared, std::cmp::Reverse(id))
        };
        let by_folder = || {
            self.skills
                .keys()
                .filter(|&id| self.skills[id].folder_name == typed)
                .filter(|&id| self.skills[id].kind == super::Kind::Skill)
                .max_by_key(closeness)
        };
        self.named(typed)
            .iter()
            .copied()
            .max_by_key(closeness)
            .or_else(by_path)
            .or_else(by_folder)
    }

    /// The articles behind a skill. A translation that has none borrows its original's.
    pub fn reading_for(&self, id: SkillId) -> impl Iterator<Item = ArticleId> {
        let skill = &self.skills[id];
        let owner = skill
            .original
            .filter(|_| skill.articles.is_empty())
            .map_or(skill, |original| &self.skills[original]);
        owner.articles.iter().copied()
    }

    /// The skill that this one translates, or else itself.
    pub fn original_of(&self, id: SkillId) -> SkillId {
        self.skills[id].original.unwrap_or(id)
    }

    /// A skill's original and all of its translations, itself included.
    pub fn languages(&self, id: SkillId) -> Vec<SkillId> {
        let original = self.original_of(id);
        let translations = self.skills[original].translations.iter().copied();
        [original].into_iter().chain(translations).collect()
    }

    /// An article's original and all of its translations, itself included.
    pub fn article_languages(&self, id: ArticleId) -> Vec<ArticleId> {
        let original = self.articles[id].original.unwrap_or(id);
        let translations = self.articles[original].translations.iter().copied();
        [original].into_iter().chain(translations).collect()
    }

    /// The licence file that stands directly in a folder.
    pub fn licence_in(&self, folder: &str) -> Option<&Arc<Source>> {
        self.licences.get(folder)
    }

    /// Keeps an empty site from replacing the last one. Pages that were made private have to go, though.
    pub fn refuse_if_empty(&self) -> Refusable<()> {
        let has_links = self
            .left_out
            .iter()
            .any(|left| left.why == Omission::LinkedSkill);
        let has_unpublished = has_links || !self.withheld.is_empty();
        if self.skills.is_empty() && self.articles.is_empty() && !has_unpublished {
            let fault =
                Diagnostic::in_file(".", message!("empty-root"), message!("empty-root-help"));
            return Err(Box::new(fault));
        }
        Ok(())
    }

    pub fn primary_skills(&self) -> impl Iterator<Item = SkillId> {
        self.skills.keys().filter(|&id| self.skills[id].primary)
    }

    pub fn skill_names(&self) -> impl Iterator<Item = &str> {
        let named = self
            .skills
            .iter()
            .filter(|skill| skill.kind != super::Kind::Plugin);
        named.map(|skill| skill.name.as_str())
    }
}
