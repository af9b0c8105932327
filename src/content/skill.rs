//! One folder with a `SKILL.md`, or something of a plugin that is read in the same way.

mod part;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use serde::Serialize;
use typed_index_collections::TiVec;

use super::front_matter::{FrontMatter, is_no};
use super::ids::FileId;
use super::{json, yaml};
use crate::file::{Content, File};
use crate::snapshot::Snapshot;
use crate::source::Source;
use crate::{path, text};
pub use part::Part;
use part::{inner_path, parts};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Skill,
    /// One Markdown file of a plugin, as is an agent.
    Command,
    Agent,
    /// A plugin's manifest, with those of its files that belong to no skill, command or agent.
    Plugin,
}

impl Kind {
    pub fn word(self) -> &'static str {
        let folder = self.folder();
        &folder[..folder.len() - 1]
    }

    /// Where such things usually are.
    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Skill => "skills",
            Self::Command => "commands",
            Self::Agent => "agents",
            Self::Plugin => "plugins",
        }
    }
}

/// The keys of front matter that the Agent Skills specification has.
pub const SPECIFIED_KEYS: [&str; 6] = [
    "name",
    "description",
    "license",
    "compatibility",
    "metadata",
    "allowed-tools",
];
/// Claude Code lists a command that has no description by this much of its first line.
const FIRST_LINE_CHARS: usize = 100;

pub struct Skill {
    pub kind: Kind,
    /// Relative to the root. A command or an agent has none, so this is its file.
    pub folder: String,
    /// The name of that folder, also when it is the root.
    pub folder_name: String,
    pub front: FrontMatter,
    /// From the front matter, or else the folder's name.
    pub name: String,
    pub description: String,
    /// The language of its text, where that can be told.
    pub lang: Option<String>,
    /// `SKILL.md` first, then the bundled files by path.
    pub parts: TiVec<FileId, Part>,
    /// The files of skills inside this one. They install with it, and have pages of their own.
    pub nested: Vec<Arc<File>>,
    lookup: OnceLock<Lookup>,
}

/// Parts by the looser ways in which a text names them.
#[derive(Default)]
struct Lookup {
    by_path: HashMap<String, FileId>,
    by_lower_case_path: HashMap<String, FileId>,
    /// `None` where several bundled files have the name.
    by_name: HashMap<String, Option<FileId>>,
}

/// A way to keep a skill out of an agent's listing.
#[derive(Debug, Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    /// `disable-model-invocation`
    FrontMatter,
    /// `allow_implicit_invocation` in `agents/openai.yaml`
    Codex,
}

impl Skill {
    /// `files` starts with the `SKILL.md`.
    pub(super) fn new(files: Vec<Arc<File>>, nested: Vec<Arc<File>>, root_name: &str) -> Self {
        let folder = path::parent(&files[0].path).to_owned();
        let front = FrontMatter::parse(&text_or_nothing(&files[0]));
        Self::of_kind(Kind::Skill, folder, front, files, nested, root_name)
    }

    /// A command or an agent, named without its plugin.
    pub(super) fn component(kind: Kind, file: Arc<File>) -> Self {
        let front = FrontMatter::parse(&text_or_nothing(&file));
        let stem = path::stem(&file.path).to_owned();
        let mut component =
            Self::of_kind(kind, file.path.clone(), front, vec![file], Vec::new(), "");
        if kind == Kind::Command || component.front.text("name").is_none() {
            component.name = stem;
        }
        if component.description.is_empty() {
            let first_line = component.body().lines().next().unwrap_or_default();
            let words = first_line.trim_start_matches(['#', ' ']);
            component.description = text::shorten(words, FIRST_LINE_CHARS).into_owned();
        }
        component
    }

    /// `files` starts with the manifest, whose keys stand for front matter.
    pub(super) fn plugin(files: Vec<Arc<File>>, nested: Vec<Arc<File>>, root_name: &str) -> Self {
        let source = text_or_nothing(&files[0]);
        let front = FrontMatter {
            root: json::tree_or_nothing(&files[0]),
            body: source.text.len(),
            source,
            fault: None,
        };
        let folder = path::parent(path::parent(&files[0].path)).to_owned();
        Self::of_kind(Kind::Plugin, folder, front, files, nested, root_name)
    }

    fn of_kind(
        kind: Kind,
        folder: String,
        front: FrontMatter,
        files: Vec<Arc<File>>,
        nested: Vec<Arc<File>>,
        root_name: &str,
    ) -> Self {
        let folder_name = text::compose(if folder.is_empty() {
            root_name
        } else {
            path::name(&folder)
        })
        .into_owned();
        let description = front.text("description").unwrap_or_default().to_owned();
        let body = &front.source.text[front.body..];
        let sample = format!("{description}\n{}", text::head(body, 2000));
        let stated = front
            .field_or_metadata("lang")
            .and_then(|field| text::language::stated(field.value.text()?));
        Self {
            name: front
                .text("name")
                .map_or(folder_name.clone(), text::one_line),
            lang: stated.or_else(|| {
                [&sample, &description]
                    .into_iter()
                    .find_map(|text| text::language::of(text, path::parent(&folder)))
            }),
            parts: parts(&folder, files, front.body),
            kind,
            folder,
            folder_name,
            description,
            front,
            nested,
            lookup: OnceLock::new(),
        }
    }

    /// The `SKILL.md`.
    pub fn main(&self) -> &Part {
        &self.parts[FileId::Main]
    }

    /// The files beside the `SKILL.md`.
    pub fn bundled(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().skip(1)
    }

    pub fn file(&self) -> &Arc<File> {
        &self.main().file
    }

    /// The text after the front matter, which is tier 2.
    pub fn body(&self) -> &str {
        self.front.source.text[self.front.body..].trim()
    }

    /// Whether its author wants the model told of it at all.
    pub fn is_listed(&self) -> bool {
        self.is_listed_despite(&[Switch::FrontMatter, Switch::Codex])
    }

    /// The same for an agent that obeys only these switches.
    pub fn is_listed_despite(&self, obeyed: &[Switch]) -> bool {
        let is_on = |switch: &Switch| match switch {
            Switch::FrontMatter => self.front.is_set("disable-model-invocation"),
            Switch::Codex => self.is_explicit_in_codex(),
        };
        self.kind != Kind::Plugin && !obeyed.iter().any(is_on)
    }

    fn is_explicit_in_codex(&self) -> bool {
        let settings = self
            .bundled()
            .find(|part| part.path == "agents/openai.yaml");
        let Some(source) = settings.and_then(|part| part.file.readable()) else {
            return false;
        };
        yaml::parse(&source.text, 0).is_ok_and(|root| {
            let policy = root.field("policy").map_or(&root, |field| &field.value);
            let switch = policy.field("allow_implicit_invocation");
            switch
                .and_then(|field| field.value.text())
                .is_some_and(is_no)
        })
    }

    /// The file that makes its folder a Claude Code plugin. A skill may have one too.
    pub fn manifest(&self) -> Option<&Arc<File>> {
        let part = self
            .parts
            .iter()
            .find(|part| part.path == path::PLUGIN_MANIFEST)?;
        Some(&part.file)
    }

    /// Whether its manifest is skillbook's, made from an entry in a marketplace.
    pub fn has_made_manifest(&self, snapshot: &Snapshot) -> bool {
        self.manifest().is_some_and(|manifest| {
            let on_disk = snapshot.file(&manifest.path);
            on_disk.is_none_or(|file| !Arc::ptr_eq(file, manifest))
        })
    }

    /// Whether a file is written for people. A plugin is often a whole repository, with its README and its tests.
    pub fn is_for_people(&self, file: FileId) -> bool {
        let inner = &self.parts[file].path;
        let (top, _) = inner.split_once('/').unwrap_or_default();
        let is_apart =
            top.starts_with('.') || ["", "docs", "test", "tests", "evals"].contains(&top);
        self.kind == Kind::Plugin && path::is_markdown(inner) && is_apart
    }

    pub fn has_bracketed_description(&self) -> bool {
        self.description.contains(['<', '>'])
    }

    /// What the model reads to decide whether to load the skill.
    pub fn trigger(&self) -> String {
        match self.front.text("when_to_use") {
            Some(when) => format!("{} - {when}", self.description),
            None => self.description.clone(),
        }
    }

    /// The skill's line in the model's listing, which is tier 1.
    pub fn listing(&self, description_chars: usize) -> Option<String> {
        self.is_listed()
            .then(|| self.listing_as(&self.name, description_chars))
    }

    /// The line of an agent that lists it under this name.
    pub fn listing_as(&self, name: &str, description_chars: usize) -> String {
        let trigger: String = self.trigger().chars().take(description_chars).collect();
        format!("- {name}: {trigger}")
    }

    /// Every file that installs, with its path in the skill's folder.
    pub fn installed_files(&self) -> impl Iterator<Item = (&str, &Arc<File>)> {
        let own = self.parts.iter().filter(|part| !part.is_packed);
        let files = own.map(|part| &part.file).chain(&self.nested);
        files.map(|file| (inner_path(file, &self.folder), file))
    }

    fn lookup(&self) -> &Lookup {
        self.lookup.get_or_init(|| {
            let mut lookup = Lookup::default();
            for (index, part) in self.parts.iter_enumerated() {
                lookup.by_path.insert(part.file.path.clone(), index);
                lookup
                    .by_lower_case_path
                    .entry(part.file.path.to_lowercase())
                    .or_insert(index);
                if index != FileId::Main {
                    let name = path::name(&part.path).to_owned();
                    lookup
                        .by_name
                        .entry(name)
                        .and_modify(|only| *only = None)
                        .or_insert(Some(index));
                }
            }
            lookup
        })
    }

    /// The part at a path from the root.
    pub fn part_at(&self, path: &str) -> Option<FileId> {
        self.lookup().by_path.get(path).copied()
    }

    /// The part at a path from the root, in any letter case.
    pub(super) fn part_in_any_case(&self, path: &str) -> Option<FileId> {
        self.lookup()
            .by_lower_case_path
            .get(&path.to_lowercase())
            .copied()
    }

    /// The one bundled file of this name.
    pub(super) fn part_named(&self, name: &str) -> Option<FileId> {
        *self.lookup().by_name.get(name)?
    }

    /// Equal for copies, so that namesakes need not be compared in pairs.
    pub(super) fn content_hash(&self) -> u64 {
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        for (path, file) in self.installed_files() {
            match &file.content {
                Content::Text { source, .. } => (path, &source.text).hash(&mut hasher),
                Content::Binary { digest, .. } => (path, digest).hash(&mut hasher),
                _ => file.path.hash(&mut hasher),
            }
        }
        hasher.finish()
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.installed_files().count() == other.installed_files().count()
            && self
                .installed_files()
                .zip(other.installed_files())
                .all(|(a, b)| a.0 == b.0 && a.1.same_content(b.1))
    }

    /// Whether a rebuild made the same command, agent or plugin again.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let files: Vec<_> = other
            .installed_files()
            .map(|(_, file)| Arc::clone(file))
            .collect();
        (self.kind, &self.name, &self.description) == (other.kind, &other.name, &other.description)
            && self.nested.len() == other.nested.len()
            && self.is_made_of(&files, &[])
    }

    /// Whether it was made from these very files, so that a rebuild can keep it.
    pub(super) fn is_made_of(&self, files: &[Arc<File>], nested: &[Arc<File>]) -> bool {
        self.installed_files()
            .map(|(_, file)| Arc::as_ptr(file))
            .eq(files.iter().chain(nested).map(Arc::as_ptr))
    }
}

fn text_or_nothing(file: &File) -> Arc<Source> {
    let nothing = || Arc::new(Source::decode(&file.path, b""));
    file.readable().cloned().unwrap_or_else(nothing)
}
