//! Gathers the mentions of each thing, and drops what is only a word or the skill's own.

use foldhash::{HashMap, HashSet};

use super::assumption::Kind;
use super::mention::{Cue, Form, Mention, Sighting, Zone};
use super::scan::variables::names_secret;
use super::technologies::{Category, Technology};
use crate::content::Skill;

/// Something that a skill may assume, with every mention of it in reading order.
pub struct Candidate {
    pub kind: Kind,
    pub name: String,
    pub technology: Option<&'static Technology>,
    pub mentions: Vec<Mention>,
}

impl Candidate {
    pub fn has(&self, form: Form) -> bool {
        self.mentions.iter().any(|mention| mention.form() == form)
    }

    pub fn is_in(&self, category: Category) -> bool {
        self.technology.is_some_and(|it| it.category == category)
    }

    /// Its mentions in `SKILL.md`, less those through something else.
    pub fn direct(&self) -> impl Iterator<Item = &Mention> {
        let mentions = self.mentions.iter();
        mentions.filter(|mention| !mention.zone.is_bundled() && mention.form() != Form::Implied)
    }

    /// Whether each mention may be an ordinary word.
    pub fn is_only_words(&self) -> bool {
        self.mentions.iter().all(|it| it.form() == Form::Word)
    }

    /// Whether the skill's name, description or title names it without a hedge.
    pub fn is_subject(&self) -> bool {
        let mut headline = self
            .direct()
            .filter(|it| it.zone.is_headline() && it.zone != Zone::Compatibility);
        headline.any(|mention| !mention.cues.hedge() && !mention.states_need())
    }

    /// Whether something shows that it is a name, and not a word or a constant.
    pub fn is_certain(&self) -> bool {
        self.mentions.iter().any(|mention| match mention.form() {
            // "Stack: Go and Gin" names it, and "Go to the console" under "Prerequisites" does not.
            Form::Word => {
                let is_set_apart = self.kind == Kind::Os
                    || mention.sighting.version.is_some()
                    || mention.cues.has_any(&[Cue::Pair, Cue::Listed]);
                self.technology.is_some() && is_set_apart && mention.is_declared()
            }
            Form::Implied => false,
            Form::Name if self.kind == Kind::File => {
                mention.zone.is_headline() || mention.states_need() || mention.cues.has(Cue::Reads)
            }
            // Other databases and languages share many keywords.
            Form::Api => self.is_in(Category::Framework) || self.kind == Kind::Agent,
            Form::Code if matches!(self.kind, Kind::Program | Kind::Stack) => {
                self.technology.is_some_and(|it| it.words.is_empty())
                    || (self.technology.is_none() && Technology::of_program(&self.name).is_some())
                    || mention.is_declared()
                    || mention.states_need() && mention.cues.has(Cue::Prerequisite)
            }
            Form::Code | Form::Assignment if self.kind == Kind::Env => {
                let is_said = mention.cues.has_any(&[Cue::Variable, Cue::Prerequisite])
                    || (mention.is_declared() && !mention.cues.has(Cue::Means));
                is_said || (names_secret(&self.name) && mention.zone != Zone::Fence)
            }
            _ => true,
        })
    }

    /// Whether it is worth weighing, although it may not be a name.
    fn is_possible(&self) -> bool {
        let is_named_program =
            self.kind == Kind::Program && self.has(Form::Word) && self.mentions.len() > 1;
        let is_described = self
            .mentions
            .iter()
            .any(|mention| self.is_spelled_out(mention));
        let is_declared =
            self.technology.is_none() && self.mentions.iter().any(Mention::is_declared);
        self.is_certain()
            || is_described
            || is_declared
            || is_named_program
            || self.has(Form::Implied)
    }

    /// Whether the description or `compatibility` has its whole name: "Flask", but not "Next" for Next.js. The skill's
    /// name has no capitals to go by, so there it takes another mention too.
    fn is_spelled_out(&self, mention: &Mention) -> bool {
        let length = mention.sighting.range.len();
        let is_whole = self.technology.is_none_or(|it| length >= it.title.len());
        let is_told = mention.zone <= Zone::Description
            || (mention.zone == Zone::Name && self.mentions.len() > 1);
        mention.form() == Form::Word && is_told && is_whole
    }
}

/// A name without its case and joiners, which `sae-lens`, `sae_lens` and SAELens have in common.
pub fn bare(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}

/// In the order of their first mentions.
pub fn gather(mentions: Vec<Mention>) -> Vec<Candidate> {
    let mut positions: HashMap<(Kind, String), usize> = HashMap::default();
    let mut candidates: Vec<Candidate> = Vec::new();
    for mention in mentions {
        let sighting = &mention.sighting;
        let key = match sighting.kind {
            // A product may be written with a capital, imported, and run.
            Kind::Stack | Kind::Program => (Kind::Stack, bare(&sighting.name)),
            kind => (kind, sighting.name.clone()),
        };
        let position = *positions.entry(key).or_insert(candidates.len());
        if position == candidates.len() {
            candidates.push(Candidate {
                kind: sighting.kind,
                name: sighting.name.clone(),
                technology: sighting.technology,
                mentions: Vec::new(),
            });
        }
        candidates[position].add(mention);
    }
    candidates
}

impl Candidate {
    fn add(&mut self, mention: Mention) {
        let sighting = &mention.sighting;
        let is_surer =
            sighting.technology.is_some() || mention.is_command() || mention.form() == Form::Import;
        if self.technology.is_none() && is_surer {
            self.kind = sighting.kind;
            self.name.clone_from(&sighting.name);
            self.technology = sighting.technology;
        }
        self.mentions.push(mention);
    }
}

/// The candidates of a skill.
pub fn of_skill(skill: &Skill, mut mentions: Vec<Mention>) -> Vec<Candidate> {
    give_version_to_subject(&mut mentions);
    let implied: Vec<Mention> = mentions.iter().flat_map(implied_by).collect();
    mentions.extend(implied);
    let own_paths = own_paths(skill);
    let mut candidates = gather(mentions);
    candidates.retain(|candidate| {
        let is_own = match candidate.kind {
            Kind::File => is_own_path(&own_paths, skill, &candidate.name),
            Kind::Program => is_own_program(&own_paths, &candidate.name),
            _ => false,
        };
        !is_own && candidate.is_possible()
    });
    // Once a word is known to be a name in this skill, it is one wherever it stands.
    for candidate in candidates
        .iter_mut()
        .filter(|it| it.technology.is_some() && it.is_certain())
    {
        for mention in candidate
            .mentions
            .iter_mut()
            .filter(|it| it.form() == Form::Word)
        {
            mention.sighting.form = Form::Name;
        }
    }
    candidates
}

/// "SDK 12+" is a version of what the skill is about, if that has an SDK.
fn give_version_to_subject(mentions: &mut [Mention]) {
    let headline = mentions.iter().filter(|mention| mention.zone.is_headline());
    let mut technologies = headline.filter_map(|mention| mention.sighting.technology);
    let Some(subject) =
        technologies.find(|it| it.spellings.contains(" SDK") && it.category != Category::Service)
    else {
        return;
    };
    for mention in mentions.iter_mut().filter(|it| it.sighting.name == "SDK") {
        mention.sighting = Sighting {
            version: mention.sighting.version.take(),
            ..Sighting::of(subject, Form::Name, mention.sighting.range.clone())
        };
    }
}

fn implied_by(mention: &Mention) -> Vec<Mention> {
    let is_telling = mention.is_command()
        || (mention.zone.is_headline() && mention.form() == Form::Name)
        || matches!(
            mention.form(),
            Form::Import | Form::Fence | Form::Tool | Form::Extension
        );
    let Some(technology) = mention
        .sighting
        .technology
        .filter(|_| is_telling && !mention.zone.is_bundled())
    else {
        return Vec::new();
    };
    let implied = technology.implied().iter().map(|implied| Mention {
        sighting: Sighting::of(implied, Form::Implied, mention.sighting.range.clone()),
        ..*mention
    });
    implied.collect()
}

/// Each bundled file by its path and by its name, and each folder that holds one.
fn own_paths(skill: &Skill) -> HashSet<&str> {
    let mut paths = HashSet::default();
    for part in skill.bundled() {
        paths.insert(part.path.as_str());
        paths.insert(crate::path::name(&part.path));
        paths.extend(crate::path::ancestors(&part.path));
    }
    paths
}

/// A bundled script with the name of a known program only wraps that one.
fn is_own_program(own_paths: &HashSet<&str>, name: &str) -> bool {
    let is_in = |folder| own_paths.contains(format!("{folder}/{name}").as_str());
    Technology::of_program(name).is_none() && (is_in("bin") || is_in("scripts"))
}

fn is_own_path(own_paths: &HashSet<&str>, skill: &Skill, path: &str) -> bool {
    let mut folders = path.split('/');
    let is_in_own_folder =
        path.contains("skills/") && folders.any(|folder| folder == skill.folder_name);
    // It may be installed under another name than its folder's.
    let in_a_skill = path
        .split_once("skills/")
        .and_then(|(_, it)| it.split_once('/'));
    let within = in_a_skill.map_or(path, |(_, within)| within);
    is_in_own_folder || own_paths.contains(within.trim_end_matches('/'))
}
