//! The `[assumptions]` table of every language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::mention::{Cue, Cues};
use crate::analysis::reader::{Lexicon, Phrases, tables, words_of};

/// The English file describes the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    sentence: BTreeMap<Cue, String>,
    before: BTreeMap<Cue, String>,
    label: BTreeMap<Cue, String>,
    requirements: String,
    condition: String,
    yes: String,
    no: String,
    or: String,
    and: String,
    program_noun: String,
    product_noun: String,
    software_noun: String,
    everyday: String,
    lookalike: String,
    version: String,
    up_to: String,
    or_later: String,
    unit: String,
    common: String,
    advice: String,
    not_for_opening: String,
    needs_opening: String,
    demanded_after: String,
    alone: String,
    pointer: String,
    access: String,
    stack: String,
    make_sure: String,
    present: String,
    project: String,
    built: String,
    made_with: String,
    own_version: String,
    likeness: String,
    being: String,
    layer: String,
    equipment: String,
    indefinite: String,
    definite: String,
    absent: String,
    halt: String,
    without: String,
    one_of: String,
    fails: String,
    lacking: String,
    vouching: String,
    or_others: String,
    learning: String,
    other_skill: String,
    case: String,
    turn: String,
    at_least: String,
    or_earlier: String,
    installation: String,
    whole: String,
    harmless: String,
    at_most: String,
    older_than: String,
    carrier: String,
    unsupported: String,
    package_noun: String,
}

pub struct Vocabulary {
    pub in_sentence: Lexicon<Cues>,
    pub just_before: Lexicon<Cues>,
    pub in_label: Lexicon<Cues>,
    pub requirements: Phrases,
    pub condition: Phrases,
    pub yes: Phrases,
    pub no: Phrases,
    pub or: Phrases,
    pub and: Phrases,
    pub program_noun: Phrases,
    pub product_noun: Phrases,
    /// The keys of the words that start those two. Every word is tried against them, and they are few.
    pub noun_keys: Vec<u64>,
    pub software_noun: Phrases,
    pub everyday: Phrases,
    pub lookalike: Phrases,
    pub unit: Phrases,
    pub common: Phrases,
    pub advice: Phrases,
    pub not_for_opening: Phrases,
    pub needs_opening: Phrases,
    pub demanded_after: Phrases,
    pub alone: Phrases,
    pub pointer: Phrases,
    pub access: Phrases,
    pub stack: Phrases,
    pub make_sure: Phrases,
    pub present: Phrases,
    pub project: Phrases,
    pub built: Phrases,
    pub made_with: Phrases,
    pub whole: Phrases,
    pub own_version: Phrases,
    pub likeness: Phrases,
    pub being: Phrases,
    pub layer: Phrases,
    pub equipment: Phrases,
    pub indefinite: Phrases,
    pub definite: Phrases,
    pub absent: Phrases,
    pub halt: Phrases,
    pub without: Phrases,
    pub one_of: Phrases,
    pub before_least: Phrases,
    pub before_too_new: Phrases,
    pub fails: Phrases,
    pub lacking: Phrases,
    pub vouching: Phrases,
    pub or_others: Phrases,
    pub learning: Phrases,
    pub other_skill: Phrases,
    pub case: Phrases,
    pub turn: Phrases,
    pub carrier: Phrases,
    pub unsupported: Phrases,
    pub package_noun: Phrases,
    /// These are alternatives for a regular expression.
    pub version: String,
    pub up_to: String,
    pub or_later: String,
    pub installation: String,
    pub at_least: String,
    pub or_earlier: String,
    pub at_most: String,
    pub older_than: String,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let all = tables::<Table>("assumptions");
    Vocabulary {
        in_sentence: lexicon(&all, |table| &table.sentence),
        just_before: lexicon(&all, |table| &table.before),
        in_label: lexicon(&all, |table| &table.label),
        requirements: joined(&all, |table| &table.requirements).into(),
        condition: joined(&all, |table| &table.condition).into(),
        yes: joined(&all, |table| &table.yes).into(),
        no: joined(&all, |table| &table.no).into(),
        or: joined(&all, |table| &table.or).into(),
        and: joined(&all, |table| &table.and).into(),
        program_noun: joined(&all, |table| &table.program_noun).into(),
        product_noun: joined(&all, |table| &table.product_noun).into(),
        noun_keys: noun_keys(&all),
        software_noun: joined(&all, |table| &table.software_noun).into(),
        everyday: joined(&all, |table| &table.everyday).into(),
        lookalike: joined(&all, |table| &table.lookalike).into(),
        unit: joined(&all, |table| &table.unit).into(),
        common: joined(&all, |table| &table.common).into(),
        advice: joined(&all, |table| &table.advice).into(),
        not_for_opening: joined(&all, |table| &table.not_for_opening).into(),
        needs_opening: joined(&all, |table| &table.needs_opening).into(),
        demanded_after: joined(&all, |table| &table.demanded_after).into(),
        alone: joined(&all, |table| &table.alone).into(),
        pointer: joined(&all, |table| &table.pointer).into(),
        access: joined(&all, |table| &table.access).into(),
        stack: joined(&all, |table| &table.stack).into(),
        make_sure: joined(&all, |table| &table.make_sure).into(),
        present: joined(&all, |table| &table.present).into(),
        project: joined(&all, |table| &table.project).into(),
        built: joined(&all, |table| &table.built).into(),
        made_with: joined(&all, |table| &table.made_with).into(),
        own_version: joined(&all, |table| &table.own_version).into(),
        likeness: joined(&all, |table| &table.likeness).into(),
        being: joined(&all, |table| &table.being).into(),
        layer: joined(&all, |table| &table.layer).into(),
        equipment: joined(&all, |table| &table.equipment).into(),
        indefinite: joined(&all, |table| &table.indefinite).into(),
        definite: joined(&all, |table| &table.definite).into(),
        absent: joined(&all, |table| &table.absent).into(),
        halt: joined(&all, |table| &table.halt).into(),
        without: joined(&all, |table| &table.without).into(),
        one_of: joined(&all, |table| &table.one_of).into(),
        before_least: joined(&all, |table| &table.at_least).into(),
        before_too_new: joined(&all, |table| &table.older_than).into(),
        fails: joined(&all, |table| &table.fails).into(),
        lacking: joined(&all, |table| &table.lacking).into(),
        vouching: joined(&all, |table| &table.vouching).into(),
        or_others: joined(&all, |table| &table.or_others).into(),
        learning: joined(&all, |table| &table.learning).into(),
        other_skill: joined(&all, |table| &table.other_skill).into(),
        case: joined(&all, |table| &table.case).into(),
        turn: joined(&all, |table| &table.turn).into(),
        package_noun: joined(&all, |table| &table.package_noun).into(),
        unsupported: joined(&all, |table| &table.unsupported).into(),
        carrier: joined(&all, |table| &table.carrier).into(),
        at_least: alternatives(&joined(&all, |table| &table.at_least)),
        older_than: alternatives(&joined(&all, |table| &table.older_than)),
        at_most: alternatives(&joined(&all, |table| &table.at_most)),
        or_earlier: alternatives(&joined(&all, |table| &table.or_earlier)),
        whole: joined(&all, |table| &table.whole).into(),
        installation: alternatives(&joined(&all, |table| &table.installation)),
        version: alternatives(&joined(&all, |table| &table.version)),
        up_to: alternatives(&joined(&all, |table| &table.up_to)),
        or_later: alternatives(&joined(&all, |table| &table.or_later)),
    }
});

fn joined(all: &[Table], list: fn(&Table) -> &String) -> String {
    let lists: Vec<&str> = all.iter().map(|table| list(table).as_str()).collect();
    lists.join(",")
}

fn noun_keys(all: &[Table]) -> Vec<u64> {
    let lists = all
        .iter()
        .flat_map(|it| [&it.program_noun, &it.product_noun]);
    let phrases = lists.flat_map(|list| list.split(','));
    phrases
        .filter_map(|it| Some(words_of(it).first()?.key))
        .collect()
}

fn alternatives(list: &str) -> String {
    let phrases = list.split(',').map(str::trim).filter(|it| !it.is_empty());
    phrases.map(regex::escape).collect::<Vec<_>>().join("|")
}

fn lexicon(all: &[Table], lists: fn(&Table) -> &BTreeMap<Cue, String>) -> Lexicon<Cues> {
    let mut lexicon = Lexicon::<Cues>::default();
    lexicon.add(&joined(all, |table| &table.harmless), |_| {});
    for (&cue, list) in all.iter().flat_map(lists) {
        lexicon.add(list, |cues| cues.add(cue));
    }
    lexicon
}
