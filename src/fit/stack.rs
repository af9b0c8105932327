//! The technologies of a project, each with the traces that show it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::hints;
use crate::analysis::assumes::{self, Category, Packaged, Technology};
use crate::path;
use crate::project::{Dependency, Ecosystem, Location, Project, Version, python_name};

/// A language with no manifest counts once it has one in this many of the project's files.
const FILES_TO_ONE_OF_A_LANGUAGE: usize = 50;

/// One place in a project that shows a technology.
#[derive(Debug, Clone)]
pub struct Trace {
    /// The package, image or tool, or else the technology itself.
    pub name: String,
    /// The technology's own, never that of a driver for it.
    pub version: Option<Version>,
    pub location: Location,
}

impl Trace {
    /// A file that says something by being there.
    pub(super) fn of_file(name: &str, path: &str) -> Self {
        Self {
            name: name.to_owned(),
            version: None,
            location: Location {
                file: path.to_owned(),
                line: None,
            },
        }
    }

    fn of(dependency: &Dependency) -> Self {
        Self {
            name: dependency.name.clone(),
            version: dependency.version.clone(),
            location: dependency.location.clone(),
        }
    }
}

pub struct Stack {
    /// By a technology's name, the firmest version first.
    technologies: BTreeMap<&'static str, Vec<Trace>>,
    /// By a package's name, for those that are no known technology.
    packages: HashMap<String, Vec<Trace>>,
    /// By a technology's name, those that only a file above the project shows.
    only_above: HashMap<&'static str, Trace>,
    /// The same for those that something in the project is only named after.
    namesakes: HashMap<&'static str, Trace>,
    /// The same for those that often come with one of its technologies.
    companions: HashMap<&'static str, Trace>,
}

impl Stack {
    pub fn of(project: &Project) -> Self {
        let mut stack = Self {
            technologies: BTreeMap::new(),
            packages: HashMap::default(),
            only_above: HashMap::default(),
            namesakes: HashMap::default(),
            companions: HashMap::default(),
        };
        for dependency in &project.only_above {
            stack.add_from_above(dependency);
        }
        for dependency in &project.dependencies {
            stack.add_dependency(dependency);
        }
        let mut paths: Vec<_> = project
            .paths
            .iter()
            .filter(|it| !is_translation(it))
            .collect();
        paths.sort_by_key(|path| path.matches('/').count());
        let strays = stray_endings(&project.paths);
        for path in paths {
            stack.add_marker(path, strays.contains(&ending(path)));
        }
        stack.add_implied();
        for traces in stack.technologies.values_mut() {
            traces.sort_by_key(|trace| Reverse(firmness(trace)));
        }
        stack
    }

    fn add_from_above(&mut self, dependency: &Dependency) {
        for Packaged { technology, .. } in technologies(dependency) {
            for shown in technology.implied().iter().chain([&technology]) {
                let entry = self.only_above.entry(&shown.name);
                entry.or_insert_with(|| Trace::of(dependency));
            }
        }
    }

    fn add_dependency(&mut self, dependency: &Dependency) {
        let trace = Trace::of(dependency);
        for technology in hints::in_package(&dependency.name) {
            self.namesakes
                .entry(&technology.name)
                .or_insert_with(|| trace.clone());
        }
        for shown in technologies(dependency) {
            self.technologies
                .entry(&shown.technology.name)
                .or_default()
                .push(Trace {
                    version: trace.version.clone().filter(|_| shown.has_its_version),
                    ..trace.clone()
                });
        }
        self.packages
            .entry(python_name(&dependency.name))
            .or_default()
            .push(trace);
    }

    fn add_marker(&mut self, path: &str, is_stray: bool) {
        let name = if path == ".github/workflows" {
            path
        } else {
            path::name(path)
        };
        if let Some(technology) = hints::in_file(path) {
            let entry = self.namesakes.entry(&technology.name);
            entry.or_insert_with(|| Trace::of_file(name, path));
        }
        for technology in Technology::of_file(name) {
            if is_stray
                && technology.category == Category::Language
                && !technology.files.iter().any(|marker| marker == name)
            {
                continue;
            }
            let trace = || Trace::of_file(&technology.title, path);
            if self.has_rival_package(technology) {
                self.namesakes.entry(&technology.name).or_insert_with(trace);
            } else {
                let entry = self.technologies.entry(&technology.name);
                entry.or_insert_with(|| vec![trace()]);
            }
        }
    }

    /// Then a file's name is too little to go by: many a Flask project has a `manage.py`.
    fn has_rival_package(&self, technology: &Technology) -> bool {
        let is_declared = |traces: &[Trace]| traces[0].location.line.is_some();
        technology.category == Category::Framework
            && !self.technologies.contains_key(&*technology.name)
            && self.technologies.iter().any(|(name, traces)| {
                is_declared(traces)
                    && Technology::named(name).is_some_and(|it| it.is_rival_of(technology))
            })
    }

    fn add_implied(&mut self) {
        for technology in Technology::all() {
            let Some(trace) = self
                .technologies
                .get(&*technology.name)
                .map(|traces| traces[0].clone())
            else {
                continue;
            };
            for shown in technology.implied().iter().chain([&technology]) {
                for companion in shown.may_bring.iter() {
                    let entry = self.companions.entry(companion);
                    entry.or_insert_with(|| trace.clone());
                }
            }
            for implied in technology.implied() {
                self.technologies.entry(&implied.name).or_insert_with(|| {
                    vec![Trace {
                        version: None,
                        ..trace.clone()
                    }]
                });
            }
        }
    }

    pub fn of_technology(&self, technology: &Technology) -> &[Trace] {
        self.technologies
            .get(&*technology.name)
            .map_or(&[], Vec::as_slice)
    }

    pub fn only_above(&self, technology: &Technology) -> Option<&Trace> {
        self.only_above.get(&*technology.name)
    }

    pub fn namesake(&self, technology: &Technology) -> Option<&Trace> {
        self.namesakes.get(&*technology.name)
    }

    pub fn bringer(&self, technology: &Technology) -> Option<&Trace> {
        self.companions.get(&*technology.name)
    }

    pub fn of_package(&self, name: &str) -> &[Trace] {
        self.packages
            .get(&python_name(name))
            .map_or(&[], Vec::as_slice)
    }

    pub fn outline(&self) -> Vec<Trace> {
        let outline =
            self.of_categories(&[Category::Framework, Category::Language, Category::Database]);
        if outline.is_empty() {
            return self.of_categories(&[Category::Infrastructure]);
        }
        outline
    }

    fn of_categories(&self, categories: &[Category]) -> Vec<Trace> {
        let mut outline = Vec::new();
        for &category in categories {
            for technology in Technology::all()
                .iter()
                .filter(|known| known.category == category)
            {
                outline.extend(
                    commonest(self.of_technology(technology)).map(|trace| Trace {
                        name: technology.title.clone(),
                        ..trace.clone()
                    }),
                );
            }
        }
        outline
    }
}

/// Among the firmest traces, the first with the version that most have. A monorepo's documentation may lag behind.
fn commonest(traces: &[Trace]) -> Option<&Trace> {
    let firmest = traces.chunk_by(|a, b| firmness(a) == firmness(b)).next()?;
    let written = |trace: &Trace| trace.version.as_ref().map(|it| it.written.clone());
    let mut counts = HashMap::<_, usize>::default();
    for trace in firmest {
        *counts.entry(written(trace)).or_default() += 1;
    }
    firmest
        .iter()
        .min_by_key(|trace| Reverse(counts[&written(trace)]))
}

/// Such files are named after a part of the product, as `components.json` and `global.json` are.
fn is_translation(path: &str) -> bool {
    const FOLDERS: [&str; 6] = [
        "i18n",
        "lang",
        "locale",
        "locales",
        "messages",
        "translations",
    ];
    let mut folders = path.split('/');
    path::has_extension(path, &["json", "yaml", "yml"]) && folders.any(|it| FOLDERS.contains(&it))
}

fn ending(path: &str) -> &str {
    path::name(path)
        .rsplit_once('.')
        .map_or("", |(_, ending)| ending)
}

/// The endings of languages that have too few files to count: one script does not make a Go project a Python one.
fn stray_endings(paths: &[String]) -> Vec<&str> {
    let mut counts = HashMap::<&str, usize>::default();
    for path in paths {
        *counts.entry(ending(path)).or_default() += 1;
    }
    counts.retain(|ending, count| {
        *count * FILES_TO_ONE_OF_A_LANGUAGE < paths.len() && Technology::of_fence(ending).is_some()
    });
    counts.into_keys().collect()
}

fn firmness(trace: &Trace) -> u8 {
    match &trace.version {
        Some(version) if version.locked => 3,
        Some(version) if version.written.starts_with(|c: char| c.is_ascii_digit()) => 2,
        Some(_) => 1,
        None => 0,
    }
}

fn technologies(dependency: &Dependency) -> Vec<Packaged> {
    let name = dependency.name.as_str();
    let registry = match dependency.ecosystem {
        Ecosystem::Image => return of_image(name),
        Ecosystem::Tool => {
            return with_version(Technology::of_tool(name).or(Technology::named(name)));
        }
        Ecosystem::ApiGroup => return with_version(Technology::of_api_group(name)),
        // The data has no such packages, so they count only as namesakes.
        Ecosystem::Apple => return Vec::new(),
        Ecosystem::Npm => assumes::Ecosystem::Npm,
        Ecosystem::Pypi => assumes::Ecosystem::Pypi,
        Ecosystem::Cargo => assumes::Ecosystem::Crates,
        Ecosystem::Go => assumes::Ecosystem::Go,
        Ecosystem::Gem => assumes::Ecosystem::Gems,
        Ecosystem::Composer => assumes::Ecosystem::Composer,
        Ecosystem::Maven => assumes::Ecosystem::Maven,
        Ecosystem::Nuget => assumes::Ecosystem::Nuget,
        Ecosystem::Pub => assumes::Ecosystem::Pub,
        Ecosystem::Hex => assumes::Ecosystem::Hex,
    };
    Technology::of_package(registry, name)
}

fn of_image(name: &str) -> Vec<Packaged> {
    // An official image keeps its name on a mirror, as in `public.ecr.aws/docker/library/postgres`.
    let unmirrored = name.rsplit_once("/library/").map_or(name, |(_, rest)| rest);
    let mut shown = with_version(Technology::of_image(unmirrored));
    // Anyone's `acme/postgres` is that database, though its tag may be their own.
    let last = path::name(name);
    let namesake = Technology::of_image(last).or(Technology::named(last));
    let is_new = |it: &&Technology| shown.iter().all(|known| known.technology != *it);
    if let Some(technology) = namesake.filter(|it| it.category == Category::Database && is_new(it))
    {
        shown.push(Packaged {
            technology,
            has_its_version: false,
        });
    }
    shown
}

fn with_version(technology: Option<&'static Technology>) -> Vec<Packaged> {
    Vec::from_iter(technology.map(|technology| Packaged {
        technology,
        has_its_version: true,
    }))
}
