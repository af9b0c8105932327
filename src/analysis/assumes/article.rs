//! Reads what an article states under "Assumptions", and puts it over what is inferred.

use super::assumption::{Assumption, Kind, Origin};
use super::labelled::cues_of_label_words;
use super::mention::{Cue, Form, Mention, Zone};
use super::products::Products;
use super::technologies::Technology;
use super::vocabulary::VOCABULARY;
use super::{candidate, judge, survey};
use crate::analysis::reader;
use crate::content::{Article, ArticleId};

pub fn stated_in(article: &Article, id: ArticleId) -> Vec<Assumption> {
    let mentions = mentions(article, id);
    let mut stated = Vec::new();
    for candidate in candidate::gather(mentions) {
        // "Stack: Go" starts no sentence, so the capital is the name's own.
        let is_name =
            candidate.is_certain() || (candidate.technology.is_some() && candidate.has(Form::Word));
        if is_name && candidate.mentions.iter().any(is_direct) {
            let required = candidate.mentions.iter().any(Mention::states_need);
            stated.push(judge::assumption(&candidate, required));
        }
    }
    stated
}

fn is_direct(mention: &Mention) -> bool {
    !matches!(mention.form(), Form::Marker | Form::Tool | Form::Api)
}

/// What stands after "Stops holding when" is no assumption, but its opposite.
fn mentions(article: &Article, id: ArticleId) -> Vec<Mention> {
    let items = article.assumptions.iter().filter(|item| !item.is_limit);
    let items: Vec<_> = items.collect();
    if items.is_empty() {
        return Vec::new();
    }
    let document = &article.document;
    let mut mentions = survey::body(document, &reader::read(document), &Products::default());
    mentions.retain(|mention| {
        let start = mention.sighting.range.start;
        let earlier = &items[..items.partition_point(|item| item.whole.start <= start)];
        let item = earlier.last().filter(|item| item.whole.contains(&start));
        item.is_some_and(|item| !is_only_code(mention, &item.label))
    });
    for mention in &mut mentions {
        mention.origin = Origin::Article(id);
        mention.zone = Zone::Compatibility;
        mention.cues.add(Cue::Prerequisite);
    }
    mentions
}

/// As `main` is in "Branch: `main`". An unknown word is a program only where programs are listed or asked for.
fn is_only_code(mention: &Mention, label: &str) -> bool {
    let sighting = &mention.sighting;
    if sighting.kind != Kind::Program
        || sighting.form != Form::Code
        || Technology::of_program(&sighting.name).is_some()
    {
        return false;
    }
    let label = reader::words_of(label);
    let is_of_tools =
        VOCABULARY.equipment.occur_in(&label) || cues_of_label_words(&label).has(Cue::Prerequisite);
    let heads_item = label.is_empty() && mention.cues.has(Cue::Leading);
    !(is_of_tools
        || heads_item
        || mention
            .cues
            .has_any(&[Cue::Demanded, Cue::Setup, Cue::Runs]))
}

/// All that is stated, and whatever is inferred of other things.
pub fn over(stated: Vec<Assumption>, inferred: &[Assumption]) -> Vec<Assumption> {
    let mut seen = foldhash::HashSet::default();
    let mut all = stated;
    all.retain(|assumption| seen.insert(identity(assumption)));
    all.extend(
        inferred
            .iter()
            .filter(|it| !seen.contains(&identity(it)))
            .cloned(),
    );
    all.sort_by_key(|assumption| (!assumption.required, assumption.kind));
    all
}

/// The same for Node.js and for `node`.
fn identity(assumption: &Assumption) -> String {
    let own_program = assumption
        .technology()
        .filter(|_| assumption.kind == Kind::Stack)
        .and_then(|it| it.own_program());
    own_program.unwrap_or(&assumption.name).to_owned()
}
