//! Word overlap between the tier-1 texts of skills: cosine similarity of words weighted by their rarity.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use typed_index_collections::TiVec;

use crate::content::{Kind, Library, SkillEntry, SkillId};
use crate::text::stem::stem;
use crate::text::{language, words};

const SHOWN: usize = 5;
/// Skills that overlap less share only stray words.
const LEAST_OVERLAP: f32 = 0.1;
/// A word leads only to the skills in which it weighs most, which keeps the work per skill constant.
const SKILLS_PER_WORD: usize = 96;
/// Words that a small library cannot tell to be common.
static FILLER: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("filler-words.txt")
        .split_whitespace()
        .collect()
});

pub struct Neighbour {
    pub skill: SkillId,
    /// From 0 to 1.
    pub overlap: f32,
    /// As this skill writes them, the most telling first.
    pub shared: Vec<String>,
}

impl Neighbour {
    pub fn percent(&self) -> u32 {
        (self.overlap * 100.0).round() as u32
    }
}

struct Term {
    id: usize,
    weight: f32,
    /// As first written.
    word: String,
}

pub struct Index {
    /// Sorted by id.
    vectors: TiVec<SkillId, Vec<Term>>,
    /// By term: the skills that weigh it most.
    postings: Vec<Vec<(SkillId, f32)>>,
}

/// What two words must share to count as one. Accents tell Vietnamese words apart, so they stay.
pub fn term(word: &words::Word<'_>) -> String {
    word.exact().unwrap_or_else(|| stem(&word.key()))
}

/// One shared word makes no likeness, however rare it is. Most Vietnamese words are written as two.
fn least_shared(lang: &str) -> usize {
    if language::base(lang) == "vi" { 3 } else { 2 }
}

/// Numbers the terms of a library. Each spelling is stemmed once.
#[derive(Default)]
struct Vocabulary<'a> {
    ids: HashMap<String, usize>,
    /// `None` for a filler or a number.
    by_spelling: HashMap<&'a str, Option<usize>>,
}

impl<'a> Vocabulary<'a> {
    fn id(&mut self, word: &words::Word<'a>, spelling: &'a str) -> Option<usize> {
        *self.by_spelling.entry(spelling).or_insert_with(|| {
            let written = word.text.to_lowercase();
            if FILLER.contains(&*written) || written.bytes().all(|byte| byte.is_ascii_digit()) {
                return None;
            }
            let next = self.ids.len();
            Some(*self.ids.entry(term(word)).or_insert(next))
        })
    }

    /// The terms of a text by id, each weighing as much as it has occurrences.
    fn count(&mut self, text: &'a str) -> Vec<Term> {
        let mut found = Vec::new();
        for word in words::split(text) {
            // The dot of `.net` is part of its term.
            let start = word.start - usize::from(word.dotted);
            if let Some(id) = self.id(&word, &text[start..word.range().end]) {
                found.push((id, word.text));
            }
        }
        found.sort_by_key(|&(id, _)| id);
        let repeats = found.chunk_by(|a, b| a.0 == b.0);
        let terms = repeats.map(|repeats| Term {
            id: repeats[0].0,
            weight: repeats.len() as f32,
            word: repeats[0].1.to_lowercase(),
        });
        terms.collect()
    }
}

/// What an agent chooses a skill by.
fn listed_text(skill: &SkillEntry) -> String {
    if skill.is_listed() && skill.kind == Kind::Skill {
        format!("{} {}", skill.name, skill.trigger())
    } else {
        String::new()
    }
}

impl Index {
    pub(super) fn new(library: &Library) -> Self {
        let texts: Vec<_> = library.skills.iter().map(listed_text).collect();
        let mut vocabulary = Vocabulary::default();
        let mut holders = Vec::<usize>::new();
        let mut vectors = TiVec::new();
        for text in &texts {
            let terms = vocabulary.count(text);
            holders.resize(vocabulary.ids.len(), 0);
            terms.iter().for_each(|term| holders[term.id] += 1);
            vectors.push(terms);
        }
        let mut postings = vec![Vec::new(); holders.len()];
        for (skill, terms) in vectors.iter_mut_enumerated() {
            for term in terms.iter_mut() {
                term.weight = (1.0 + term.weight.ln())
                    * (1.0 + library.skills.len() as f32 / holders[term.id] as f32).ln();
            }
            let length = terms
                .iter()
                .map(|term| term.weight * term.weight)
                .sum::<f32>()
                .sqrt();
            for term in terms {
                term.weight /= length;
                postings[term.id].push((skill, term.weight));
            }
        }
        for skills in &mut postings {
            skills.sort_by(|a, b| b.1.total_cmp(&a.1));
            skills.truncate(SKILLS_PER_WORD);
        }
        Self { vectors, postings }
    }

    fn compare(&self, skill: SkillId, other: SkillId) -> Neighbour {
        let theirs = &self.vectors[other];
        let product = |term: &Term| {
            Some(
                term.weight
                    * theirs[theirs.binary_search_by_key(&term.id, |term| term.id).ok()?].weight,
            )
        };
        let mut shared: Vec<_> = self.vectors[skill]
            .iter()
            .filter_map(|term| Some((product(term)?, &term.word)))
            .collect();
        shared.sort_by(|a, b| b.0.total_cmp(&a.0));
        Neighbour {
            skill: other,
            overlap: shared.iter().map(|(product, _)| product).sum(),
            shared: shared
                .into_iter()
                .take(12)
                .map(|(_, word)| word.clone())
                .collect(),
        }
    }

    /// The closest skills that `admits` lets in, one of each name.
    fn closest(
        &self,
        library: &Library,
        skill: SkillId,
        admits: impl Fn(SkillId) -> bool,
    ) -> Vec<Neighbour> {
        let mut rough: HashMap<SkillId, f32> = HashMap::default();
        for term in &self.vectors[skill] {
            self.postings[term.id].iter().for_each(|&(other, weight)| {
                *rough.entry(other).or_default() += weight * term.weight
            });
        }
        let mut rough: Vec<_> = rough.into_iter().collect();
        rough.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let name = |id: SkillId| &library.skills[library.original_of(id)].name;
        let mut names = vec![name(skill)];
        let mut closest = Vec::new();
        for (other, _) in rough.into_iter().filter(|&(other, _)| admits(other)) {
            if !names.contains(&name(other)) {
                names.push(name(other));
                closest.push(self.compare(skill, other));
            }
            if closest.len() == 2 * SHOWN {
                break;
            }
        }
        let least_shared = least_shared(&library.skills[skill].lang);
        closest.retain(|near| near.overlap >= LEAST_OVERLAP && near.shared.len() >= least_shared);
        closest.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        closest.truncate(SHOWN);
        closest
    }

    pub(super) fn nearest(&self, library: &Library, skill: SkillId) -> Vec<Neighbour> {
        let own = &library.skills[skill];
        self.closest(library, skill, |other| {
            library.skills[other].original.is_none() || library.skills[other].lang == own.lang
        })
    }

    /// The closest pairs within a sorted set of skills, closest first.
    pub fn pairs(&self, library: &Library, set: &[SkillId]) -> Vec<(SkillId, Neighbour)> {
        let within = |&skill: &SkillId| {
            self.closest(library, skill, |other| {
                other > skill && set.binary_search(&other).is_ok()
            })
            .into_iter()
            .map(move |near| (skill, near))
        };
        let mut pairs: Vec<_> = set.iter().flat_map(within).collect();
        pairs.sort_by(|a, b| b.1.overlap.total_cmp(&a.1.overlap));
        pairs
    }
}
