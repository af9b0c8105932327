//! Facts about a library. Each is worked out when first asked for, so a command pays only for what it shows.

pub mod anchors;
pub mod assumes;
pub mod budget;
pub mod compression;
pub mod drift;
pub mod effects;
mod facts;
pub mod identity;
pub mod inferred;
pub mod licence;
mod mentions;
pub mod model;
pub mod neighbours;
pub mod pairs;
pub mod provenance;
pub mod reader;
pub mod reasons;
pub mod rules;
pub mod stated;
pub mod tokens;
pub mod trigger;
pub mod unasked;
pub mod verdicts;
pub mod wording;

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;
use typed_index_collections::{TiSlice, TiVec};

pub use facts::{AllFacts, Facts, SkillEffect, Tiers};

use crate::config::Config;
use crate::content::lock::Lock;
use crate::content::plugin::OutsideFile;
use crate::content::{ArticleId, Library, SkillId};
use crate::history::Pending;
use crate::trust::Trust;
use anchors::Anchor;
use assumes::Assumption;
use drift::Lost;
use neighbours::Neighbour;
use pairs::{Pair, PairId};
use reasons::{Rule, RuleId};

pub struct Analysis {
    pub config: Config,
    pub library: Library,
    pub lock: Lock,
    pub trust: Trust,
    pub history: Pending,
    pub facts: TiVec<SkillId, Arc<Facts>>,
    /// Where each quote of an article points.
    pub anchors: TiVec<ArticleId, Vec<Anchor>>,
    /// Each quoted rule with its reason, sorted by skill and then by article.
    pub pairs: TiVec<PairId, Pair>,
    pub lost: Vec<Lost>,
    rules: TiVec<SkillId, OnceLock<TiVec<RuleId, Rule>>>,
    assumes: TiVec<SkillId, OnceLock<Vec<Assumption>>>,
    stated: TiVec<ArticleId, OnceLock<Vec<Assumption>>>,
    neighbours: TiVec<SkillId, OnceLock<Vec<Neighbour>>>,
    outside: TiVec<SkillId, OnceLock<Vec<OutsideFile>>>,
    identities: TiVec<SkillId, OnceLock<identity::Identities>>,
    licences: licence::Licences,
    overlap: OnceLock<neighbours::Index>,
    withheld_names: OnceLock<provenance::WithheldNames>,
}

impl Analysis {
    /// The facts that `previous` holds of unchanged skills are kept.
    pub fn new(
        library: Library,
        config: Config,
        lock: Lock,
        trust: Trust,
        history: Pending,
        previous: Option<&Self>,
    ) -> Self {
        let counting = (config.tokenizer, config.context.description_chars as usize);
        let kept = previous
            .into_iter()
            .flat_map(|previous| &previous.facts)
            .filter(|facts| facts.counting == counting);
        let kept: HashMap<_, _> = kept
            .map(|facts| (Arc::as_ptr(&facts.skill), facts))
            .collect();
        let facts = library
            .skills
            .iter()
            .map(|entry| match kept.get(&Arc::as_ptr(&entry.skill)) {
                Some(facts) => Arc::clone(facts),
                None => Arc::new(Facts::new(Arc::clone(&entry.skill), counting)),
            });
        let facts: TiVec<SkillId, _> = facts.collect();
        let anchors = anchors::find(&library, &facts);
        let mut pairs = pairs::all(&library, &facts, &anchors);
        let lost = drift::compare(&library, &facts, &mut pairs, &lock);
        Self {
            pairs: pairs.into(),
            lost,
            rules: library.skills.iter().map(|_| OnceLock::new()).collect(),
            assumes: library.skills.iter().map(|_| OnceLock::new()).collect(),
            stated: library.articles.iter().map(|_| OnceLock::new()).collect(),
            neighbours: library.skills.iter().map(|_| OnceLock::new()).collect(),
            outside: library.skills.iter().map(|_| OnceLock::new()).collect(),
            identities: library.skills.iter().map(|_| OnceLock::new()).collect(),
            licences: licence::Licences::default(),
            overlap: OnceLock::new(),
            withheld_names: OnceLock::new(),
            config,
            library,
            lock,
            trust,
            history,
            facts,
            anchors,
        }
    }

    /// Works out, in parallel, the facts that a whole site needs.
    pub fn work_out_all(&self) {
        self.history.start();
        let skills: Vec<_> = self.library.skills.keys().collect();
        let skills = skills.into_par_iter().with_max_len(4);
        rayon::join(
            || self.overlap(),
            || skills.for_each(|id| self.work_out(id)),
        );
    }

    fn work_out(&self, id: SkillId) {
        self.facts[id].work_out();
        self.assumes(id);
        self.rules(id);
    }

    /// The rules of a skill, found or quoted, in reading order.
    pub fn rules(&self, skill: SkillId) -> &TiSlice<RuleId, Rule> {
        self.rules[skill].get_or_init(|| reasons::rules(self, skill))
    }

    /// What a skill assumes, by its articles or else by its own files. What is required comes first.
    pub fn assumes(&self, skill: SkillId) -> &[Assumption] {
        self.assumes[skill].get_or_init(|| {
            let articles = self.library.reading_for(skill);
            let stated = articles.flat_map(|article| self.stated_in(article));
            assumes::over(stated.cloned().collect(), self.facts[skill].assumes())
        })
    }

    fn stated_in(&self, id: ArticleId) -> &[Assumption] {
        self.stated[id].get_or_init(|| assumes::stated_in(&self.library.articles[id], id))
    }

    /// The files outside its folder that a skill names.
    pub fn outside_files(&self, skill: SkillId) -> &[OutsideFile] {
        let is_read = |file| self.facts[skill].mentioned()[file];
        self.outside[skill].get_or_init(|| self.library.outside_files(skill, is_read))
    }

    /// Whether a skill cannot do its job with its own folder alone.
    pub fn needs_outside(&self, skill: SkillId) -> bool {
        self.outside_files(skill).iter().any(|file| file.is_needed)
    }

    /// What a skill's rules say, to be matched with another's.
    pub fn identities(&self, skill: SkillId) -> &identity::Identities {
        self.identities[skill].get_or_init(|| identity::all(&self.facts[skill]))
    }

    /// The pairs of one skill, each with its index.
    pub fn pairs_of(&self, skill: SkillId) -> impl Iterator<Item = (PairId, &Pair)> {
        let first = self.pairs.partition_point(|pair| pair.spot.skill < skill);
        let ids = (usize::from(first)..).map(PairId::from);
        ids.zip(&self.pairs[first..])
            .take_while(move |(_, pair)| pair.spot.skill == skill)
    }

    /// The pairs of one article, in its own order.
    pub fn pairs_in(&self, article: ArticleId) -> Vec<&Pair> {
        let mut pairs = Vec::new();
        for &skill in &self.library.articles[article].skill_ids {
            let first = self
                .pairs
                .partition_point(|pair| (pair.spot.skill, pair.article) < (skill, article));
            let own = self.pairs[first..]
                .iter()
                .take_while(|pair| (pair.spot.skill, pair.article) == (skill, article));
            pairs.extend(own);
        }
        pairs.sort_by_key(|pair| pair.quote);
        pairs
    }

    /// The rule that a pair explains.
    pub fn rule_of(&self, pair: &Pair) -> RuleId {
        self.rules(pair.spot.skill)
            .partition_point(|rule| rule.spot.end() <= pair.spot.start())
    }

    /// The skills whose tier-1 text shares most words with this one's.
    pub fn neighbours(&self, skill: SkillId) -> &[Neighbour] {
        self.neighbours[skill].get_or_init(|| self.overlap().nearest(&self.library, skill))
    }

    pub fn overlap(&self) -> &neighbours::Index {
        self.overlap
            .get_or_init(|| neighbours::Index::new(&self.library))
    }

    fn withheld_names(&self) -> &provenance::WithheldNames {
        self.withheld_names
            .get_or_init(|| provenance::WithheldNames::new(&self.library, &self.history))
    }

    pub fn licence(&self, skill: SkillId) -> Option<licence::Licence> {
        self.licences.of(&self.library, &self.library.skills[skill])
    }

    pub fn count_tokens(&self, text: &str) -> usize {
        tokens::count(self.config.tokenizer, text)
    }
}
