//! The searchable pages, cut into passages that serve as excerpts.

use rayon::prelude::*;
use serde::Serialize;

use crate::analysis::Analysis;
use crate::content::{ArticleId, FileId, FrontMatter, Library, Place, SkillId};
use crate::markdown::Kind;
use crate::text::stem::stem;
use crate::text::{head, language, words};
use crate::{path, records};

/// A passage is cut after about this many bytes.
const PASSAGE_BYTES: usize = 800;
/// A word's position is its passage's number times this, plus its own. No passage has more words.
pub const STRIDE: u32 = 512;
/// Tags past this many bytes would only be a way to the top of every search.
const KEYWORD_BYTES: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PageKind {
    Skill,
    Article,
    /// An ordinary page, or the README.
    Page,
    File,
}

impl PageKind {
    pub const ALL: [Self; 4] = [Self::Skill, Self::Article, Self::Page, Self::File];

    pub fn word(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Article => "article",
            Self::Page => "page",
            Self::File => "file",
        }
    }
}

/// Where on its page a word stands, the most telling last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Body,
    Lead,
    Title,
}

impl Spot {
    pub fn lower(self) -> Self {
        match self {
            Self::Title => Self::Lead,
            Self::Lead | Self::Body => Self::Body,
        }
    }
}

/// The skill or article that a page is gathered under, by its original.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Skill(SkillId),
    Article(ArticleId),
}

pub struct Page<'a> {
    pub place: Place,
    pub kind: PageKind,
    pub family: Family,
    pub title: &'a str,
    /// The skill that a file belongs to, or the language of a translation.
    pub context: &'a str,
    /// The name of a skill's folder.
    folder_name: &'a str,
    /// Words that are searched as part of the lead, and not shown.
    pub keywords: String,
    /// The description or the summary.
    pub lead: String,
    /// It is no translation and no second skill of its name.
    pub primary: bool,
    pub bytes: usize,
    /// The first position after the title.
    pub title_end: u32,
    /// The first position after the title, the keywords and the lead.
    pub head_end: u32,
}

#[derive(Default)]
pub struct Passage<'a> {
    pub heading: &'a str,
    pub anchor: &'a str,
    pub text: &'a str,
}

/// What a skill is known by besides its name and its description: its folders, its technologies and its tags.
pub fn keywords(analysis: &Analysis, id: SkillId) -> String {
    let skill = &analysis.library.skills[id];
    let mut keywords = vec![skill.group.clone()];
    if skill.folder_name != skill.name {
        keywords.push(skill.folder_name.clone());
    }
    // A technology that the skill's head names already would count twice.
    let said = words::keys(&format!("{} {}", skill.name, skill.trigger()));
    for technology in records::technologies(analysis, id) {
        if !words::keys(&technology.title).is_subset(&said) {
            keywords.push(technology.title.clone());
        }
    }
    for key in ["tags", "keywords", "category"] {
        let field = skill.front.field_or_metadata(key);
        keywords.extend(field.into_iter().flat_map(FrontMatter::list));
    }
    head(&keywords.join(" "), KEYWORD_BYTES).to_owned()
}

/// The term for a whole name. It sorts near the name's first word, so it is often in that word's shard.
pub fn name_term(keys: &[String]) -> String {
    let first = keys.first().map_or("", String::as_str);
    format!("{} ={}", stem(first), keys.join(" "))
}

fn page(analysis: &Analysis, place: Place) -> Option<Page<'_>> {
    let library = &analysis.library;
    let source = library.file_at(place).readable();
    let mut page = Page {
        place,
        kind: PageKind::File,
        family: family(library, place),
        title: "",
        context: "",
        folder_name: "",
        keywords: String::new(),
        lead: String::new(),
        primary: true,
        bytes: source.map_or(0, |source| source.text.len()),
        title_end: 0,
        head_end: 0,
    };
    match place {
        Place::Part(id, FileId::Main) => {
            let skill = &library.skills[id];
            page.kind = PageKind::Skill;
            page.title = &skill.name;
            page.context = skill.distinction();
            page.folder_name = &skill.folder_name;
            page.keywords = keywords(analysis, id);
            page.lead = skill.trigger();
            page.primary = skill.primary;
        }
        Place::Part(id, part) => {
            let skill = &library.skills[id];
            page.title = &skill.parts[part].path;
            page.context = &skill.name;
            page.primary = skill.primary;
            if !path::is_markdown(page.title) || page.bytes == 0 {
                return None;
            }
        }
        Place::Article(id) => {
            let article = &library.articles[id];
            page.kind = match article.role {
                crate::content::Role::Article => PageKind::Article,
                _ => PageKind::Page,
            };
            page.title = &article.title;
            page.lead = article.summary.clone();
            if article.original.is_some() {
                page.context = language::name(&article.lang);
            }
        }
    }
    // YAML can spell a NUL, which the index takes for the end of a passage.
    page.lead = page.lead.replace('\0', " ");
    page.title_end = words::split(page.title).count() as u32;
    page.head_end = match pieces(&page.lead).count() {
        0 => page.title_end + words::split(&page.keywords).count() as u32,
        passages => passages as u32 * STRIDE,
    };
    Some(page)
}

fn family(library: &Library, place: Place) -> Family {
    match place {
        Place::Part(id, _) => Family::Skill(library.original_of(id)),
        Place::Article(id) => Family::Article(library.articles[id].original.unwrap_or(id)),
    }
}

/// The pages of a family stand together.
pub fn all(analysis: &Analysis) -> Vec<Page<'_>> {
    let places: Vec<_> = analysis.library.places().collect();
    let mut pages: Vec<_> = places
        .into_par_iter()
        .filter_map(|place| page(analysis, place))
        .collect();
    pages.sort_by_key(|page| page.family);
    pages
}

/// Cuts at a line end where it can, best after a full stop, and else between words.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let window = head(text, PASSAGE_BYTES);
        let late = |at: &usize| *at > PASSAGE_BYTES / 3;
        let cut = memchr::memrchr_iter(b'\n', window.as_bytes())
            .find(|&at| window[..at].ends_with('.'))
            .filter(late)
            .or(window.rfind('\n').filter(late))
            .or(window.rfind(' ').filter(late));
        let piece;
        (piece, text) = text.split_at(
            cut.filter(|_| window.len() < text.len())
                .unwrap_or(window.len()),
        );
        (!piece.is_empty()).then_some(piece)
    })
}

impl<'a> Passage<'a> {
    fn all_in(text: &'a str, heading: &'a str, anchor: &'a str) -> impl Iterator<Item = Self> {
        pieces(text).map(move |text| Self {
            heading,
            anchor,
            text,
        })
    }
}

impl Page<'_> {
    pub fn spot(&self, position: u32) -> Spot {
        if position >= self.head_end {
            Spot::Body
        } else if position >= self.title_end {
            Spot::Lead
        } else {
            Spot::Title
        }
    }

    /// Whether a position is in the head of a skill or an article.
    pub fn is_in_lead(&self, position: u32) -> bool {
        self.kind != PageKind::File && position < self.head_end
    }

    /// The terms of a skill's whole name and, if that differs, of its folder's.
    pub fn names(&self) -> Vec<String> {
        if self.kind != PageKind::Skill {
            return Vec::new();
        }
        let mut terms = Vec::new();
        for name in [self.title, self.folder_name] {
            let keys: Vec<_> = words::split(name).map(|word| word.key()).collect();
            terms.extend((!keys.is_empty()).then(|| name_term(&keys)));
        }
        terms.dedup();
        terms
    }

    /// The lead comes first. A section's text starts with its heading. There is always a passage, if an empty one.
    pub fn passages<'a>(&'a self, library: &'a Library) -> Vec<Passage<'a>> {
        let mut passages: Vec<_> = Passage::all_in(&self.lead, "", "").collect();
        if let Some(document) = library.document(self.place) {
            let (mut heading, mut anchor, mut start) = ("", "", 0);
            for (node, ..) in document.headings() {
                let end = node.range().start;
                passages.extend(Passage::all_in(&document.text[start..end], heading, anchor));
                if let Kind::Heading { id, .. } = node.kind() {
                    anchor = id;
                }
                heading = node.text();
                start = end;
            }
            passages.extend(Passage::all_in(&document.text[start..], heading, anchor));
        }
        if passages.is_empty() {
            passages.push(Passage::default());
        }
        passages
    }
}
