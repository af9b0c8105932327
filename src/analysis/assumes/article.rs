//! Reads what an article states under "Assumptions", and puts it over what is inferred.

use super::assumption::{Assumption, Kind, Origin};
use super::mention::{Cue, Form, Mention, Zone};
use super::products::Products;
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
    let items: Vec<_> = items.map(|item| &item.whole).collect();
    if items.is_empty() {
        return Vec::new();
    }
    let document = &article.document;
    let mut mentions = survey::body(document, &reader::read(document), &Products::default());
    mentions.retain(|mention| {
        let start = mention.sighting.range.start;
        let earlier = &items[..items.partition_point(|item| item.start <= start)];
        earlier.last().is_some_and(|item| item.contains(&start))
    });
    for mention in &mut mentions {
        mention.origin = Origin::Article(id);
        mention.zone = Zone::Compatibility;
        mention.cues.add(Cue::Prerequisite);
    }
    mentions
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
