//! Chooses, of all the versions that a skill names of one thing, the one that it needs.

use foldhash::HashMap;

use super::assumption::Kind;
use super::candidate::Candidate;
use super::mention::{Cue, Form, Mention, Stated, Zone};
use super::scan::numbers::parts;
use super::technologies::Category;
use super::versions::Versions;

fn least_version(mention: &Mention) -> Vec<u32> {
    match &mention.sighting.version {
        Some(Stated::Bare(text) | Stated::AtLeast(text) | Stated::Range(text)) => parts(text),
        None => Vec::new(),
    }
}

/// What the author declares for the whole skill wins. Failing that, the newest version that any part needs.
pub fn versioned_mention(candidate: &Candidate) -> Option<&Mention> {
    let versioned = candidate
        .mentions
        .iter()
        .filter(|it| it.sighting.version.is_some());
    let older = versioned.clone().filter(|it| tells_of_older(it));
    let first_of_newer = older.map(first_version_beyond).max();
    // A version in the text marks only one case where the skill serves older ones too.
    let versioned = versioned.filter(|it| {
        let is_outright = it.zone.is_headline() || it.states_need() || it.form() == Form::Api;
        is_outright
            || first_of_newer
                .as_ref()
                .is_none_or(|first| least_version(it) < *first)
    });
    let declared = versioned
        .clone()
        .filter(|mention| is_declared_version(mention));
    // The one that it migrates from counts only where it names no other.
    let declared = declared.min_by_key(|mention| {
        let is_former = mention.cues.has(Cue::Former);
        let least = least_version(mention);
        // "3.5+" says more than "3".
        let is_vague = least.len() < 2 || !is_least_version(mention);
        (
            is_former,
            mention.zone != Zone::Name,
            least.first().copied(),
            is_vague,
            least,
        )
    });
    declared.or_else(|| {
        let oldest = oldest_on_each_line(candidate);
        // As in "`split` in Vite 7, `groups` in Vite 8".
        let is_compared = |it: &Mention| {
            oldest
                .get(&it.line)
                .is_some_and(|oldest| *oldest < least_version(it))
        };
        let floors = versioned.filter(|it| {
            is_floor(candidate, it)
                && (it.zone.is_bundled() || it.form() == Form::Api || !is_compared(it))
        });
        floors.rev().max_by_key(|mention| least_version(mention))
    })
}

/// The oldest version that each line of `SKILL.md` speaks of without ruling it out.
fn oldest_on_each_line(candidate: &Candidate) -> HashMap<usize, Vec<u32>> {
    let mut oldest = HashMap::<usize, Vec<u32>>::default();
    for mention in candidate.direct().filter(|it| it.form() == Form::Name) {
        let version = least_version(mention);
        if version.is_empty() || is_ruled_out(mention) || mention.cues.has(Cue::Former) {
            continue;
        }
        if oldest
            .get(&mention.line)
            .is_none_or(|known| version < *known)
        {
            oldest.insert(mention.line, version);
        }
    }
    oldest
}

/// A skill that says "with Next.js 15 or earlier, …" serves those versions too.
fn tells_of_older(mention: &Mention) -> bool {
    let is_ceiling =
        matches!(&mention.sighting.version, Some(Stated::Range(it)) if it.starts_with('<'));
    is_ceiling && !is_ruled_out(mention)
}

/// 19 for both "before 19" and "18 or earlier".
fn first_version_beyond(ceiling: &Mention) -> Vec<u32> {
    let mut version = least_version(ceiling);
    let is_inclusive =
        matches!(&ceiling.sighting.version, Some(Stated::Range(it)) if it.starts_with("<="));
    if let Some(last) = version.last_mut().filter(|_| is_inclusive) {
        *last += 1;
    }
    version
}

fn is_ruled_out(mention: &Mention) -> bool {
    mention.cues.has_any(&[Cue::NotFor, Cue::Negative])
}

fn is_least_version(mention: &Mention) -> bool {
    matches!(mention.sighting.version, Some(Stated::AtLeast(_)))
}

fn is_declared_version(mention: &Mention) -> bool {
    let opens_with_it = mention.zone == Zone::Opening
        && (is_least_version(mention) || mention.cues.has(Cue::Demanded))
        && !mention
            .cues
            .has_any(&[Cue::Bracketed, Cue::Condition, Cue::Optional]);
    let is_for_whole =
        mention.zone.is_headline() || mention.cues.has(Cue::Prerequisite) || opens_with_it;
    let is_against = is_ruled_out(mention) || mention.cues.has_any(&[Cue::Instance, Cue::Example]);
    is_for_whole && !is_against && mention.form() != Form::Api
}

/// Otherwise its version is that of one tip, sample or reference.
pub fn speaks_for_whole(mention: &Mention) -> bool {
    let is_in_overview = matches!(mention.zone, Zone::Opening | Zone::Metadata)
        && mention.form() != Form::Api
        && !mention.cues.has(Cue::Bracketed);
    is_in_overview || is_declared_version(mention) || mention.is_declared()
}

fn is_floor(candidate: &Candidate, mention: &Mention) -> bool {
    let cues = mention.cues;
    if cues.has_any(&[Cue::NotFor, Cue::Condition, Cue::Optional]) {
        return false;
    }
    // "In React 16 to 18, …" tells of one case.
    if matches!(mention.sighting.version, Some(Stated::Range(_))) && mention.form() != Form::Marker
    {
        return false;
    }
    // As `requires-python` is in a sample of a manifest.
    if candidate.is_in(Category::Language)
        && mention.zone == Zone::Reference
        && mention.form() == Form::Marker
    {
        return false;
    }
    if mention.form() == Form::Api || mention.form() == Form::Marker {
        return !cues.has(Cue::Negative);
    }
    // "(JDK 24+)" marks one feature, and the rest of the skill suits the versions before.
    let is_aside = cues.has(Cue::Bracketed)
        || matches!(mention.zone, Zone::Heading | Zone::Table | Zone::Reference);
    let is_platform =
        candidate.is_in(Category::Language) || matches!(candidate.kind, Kind::Os | Kind::Program);
    if is_platform && is_aside && !mention.states_need() {
        return false;
    }
    if !matches!(mention.sighting.version, Some(Stated::Bare(_))) {
        return !cues.has_any(&[Cue::Instance, Cue::Example]);
    }
    // "Python 3.13 adds…" is news, where "React 19 adds…" is what the skill teaches.
    let is_taught = candidate.is_in(Category::Framework) || candidate.is_in(Category::Library);
    let is_stated = is_taught || mention.zone == Zone::Opening || mention.states_need();
    is_stated
        && !cues.hedge()
        && !cues.has_any(&[Cue::Sample, Cue::Former])
        && mention.form() != Form::Install
}

pub fn versions(candidate: &Candidate, mention: &Mention) -> Option<Versions> {
    let text = match mention.sighting.version.as_ref()? {
        Stated::Range(range) => range.clone(),
        Stated::Bare(version) if is_for_one_major(candidate, mention) => format!("^{version}"),
        Stated::Bare(least) | Stated::AtLeast(least) => format!(">={least}"),
    };
    Versions::parse(&text)
}

/// A framework's next major version breaks what a skill teaches. A language's or a database's seldom does.
fn is_for_one_major(candidate: &Candidate, mention: &Mention) -> bool {
    let breaks = candidate.is_in(Category::Framework) || candidate.is_in(Category::Library);
    let major = least_version(mention).first().copied();
    let mut others = candidate
        .direct()
        .filter(|it| it.sighting.version.is_some() && !is_ruled_out(it));
    let names_later = others.any(|other| least_version(other).first().copied() > major);
    breaks && is_declared_version(mention) && !names_later && major > Some(0)
}
