//! The technologies that skills are written for, and the traces that each leaves in a text or a project.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use serde::Deserialize;

const FILES: [&str; 4] = [
    include_str!("languages.toml"),
    include_str!("frameworks.toml"),
    include_str!("infrastructure.toml"),
    include_str!("machine.toml"),
];

/// The table that a technology stands in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Framework,
    #[default]
    Library,
    Language,
    Database,
    Infrastructure,
    /// Hosted elsewhere, so a project may use it without any trace.
    Service,
    Program,
    Os,
    Agent,
}

/// Where a package is published.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ecosystem {
    Npm,
    Pypi,
    Crates,
    Go,
    Gems,
    Composer,
    /// Its packages are named `group:artifact`.
    Maven,
    Nuget,
    Pub,
    Hex,
}

impl Ecosystem {
    fn prefix(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pypi => "pypi",
            Self::Crates => "crates",
            Self::Go => "go",
            Self::Gems => "gems",
            Self::Composer => "composer",
            Self::Maven => "maven",
            Self::Nuget => "nuget",
            Self::Pub => "pub",
            Self::Hex => "hex",
        }
    }
}

/// Names with spaces between them. In packages, images, groups and files, one `*` stands for any text.
#[derive(Debug, Default, Deserialize)]
pub struct Names(String);

impl Names {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Technology {
    /// Its key in the table, and its name in the JSON.
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub category: Category,
    /// As its makers write it, if that is not its name.
    pub title: String,
    /// Other ways to write it, in any letter case, with commas between them.
    pub spellings: String,
    /// The same for names that show it and have versions of their own, as Ubuntu does for Linux.
    pub relatives: String,
    /// Spellings that are ordinary words too. They count only as written here, and only where a name is likely.
    pub words: String,
    /// Its versions are years.
    pub dated: bool,
    /// `ecosystem:name` of the packages that have its version.
    pub packages: Names,
    /// Packages that show it is in use and have versions of their own, such as a database's drivers.
    pub signs: Names,
    /// What code imports, where that is not a package's name.
    pub imports: Names,
    /// Container images whose tag is its version.
    pub images: Names,
    /// Its names in `.tool-versions` and `mise.toml`.
    pub tools: Names,
    /// The groups of the Kubernetes resources that it brings.
    pub api_groups: Names,
    /// The languages of fences that hold its code.
    pub fences: Names,
    /// Files and folders that mark a project as using it.
    pub files: Names,
    pub programs: Names,
    /// The variables that an agent sets for its skills.
    pub variables: Names,
    /// Pieces of code or of paths that nothing else has. The search slows with more than about 60 in all.
    pub idioms: Names,
    /// What is there wherever it is.
    pub implies: Names,
    /// What often comes with it, although no manifest names that.
    pub may_bring: Names,
    #[serde(skip)]
    implied: OnceLock<Vec<&'static Technology>>,
}

impl PartialEq for Technology {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What a package tells of a project.
#[derive(Debug, Clone, Copy)]
pub struct Packaged {
    pub technology: &'static Technology,
    /// The package's version is the technology's.
    pub has_its_version: bool,
}

/// Technologies by one sort of name.
#[derive(Default)]
struct Index {
    exact: HashMap<String, Vec<&'static Technology>>,
    /// By how they start, up to the first colon, so that a package is tried only against its ecosystem's.
    patterns: HashMap<String, Vec<Pattern>>,
}

/// A name with a `*`.
struct Pattern {
    start: String,
    end: String,
    technology: &'static Technology,
}

impl Pattern {
    /// Byte by byte, since nearly all differ at once and a call to compare them costs more.
    fn fits(&self, name: &str) -> bool {
        let start = name.bytes().take(self.start.len());
        let end = name.bytes().rev().take(self.end.len());
        start.eq(self.start.bytes()) && end.eq(self.end.bytes().rev())
    }
}

impl Index {
    fn new(names: fn(&Technology) -> &Names, normalise: fn(&str) -> String) -> Self {
        let mut index = Self::default();
        for technology in Technology::all() {
            for name in names(technology).iter().map(normalise) {
                match name.split_once('*') {
                    Some((start, end)) => index
                        .patterns
                        .entry(group(start).to_owned())
                        .or_default()
                        .push(Pattern {
                            start: start.to_owned(),
                            end: end.to_owned(),
                            technology,
                        }),
                    None => index.exact.entry(name).or_default().push(technology),
                }
            }
        }
        index
    }

    fn first(&self, name: &str) -> Option<&'static Technology> {
        self.find(name).next()
    }

    fn find(&self, name: &str) -> impl Iterator<Item = &'static Technology> {
        let patterns = self.patterns.get(group(name)).into_iter().flatten();
        let fitting = patterns.filter(move |pattern| pattern.fits(name));
        let exact = self.exact.get(name).into_iter().flatten().copied();
        exact.chain(fitting.map(|pattern| pattern.technology))
    }
}

fn group(name: &str) -> &str {
    name.split_once(':').map_or("", |(ecosystem, _)| ecosystem)
}

static ALL: LazyLock<Vec<Technology>> = LazyLock::new(load);
static PACKAGES: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.packages, package_key));
static SIGNS: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.signs, package_key));
static IMPORTS: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.imports, str::to_owned));
static IMAGES: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.images, str::to_owned));
static TOOLS: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.tools, str::to_owned));
static API_GROUPS: LazyLock<Index> =
    LazyLock::new(|| Index::new(|it| &it.api_groups, str::to_owned));
static FENCES: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.fences, str::to_owned));
static MARKERS: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.files, str::to_owned));
static VARIABLES: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.variables, str::to_owned));
static IDIOMS: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.idioms, str::to_owned));
static PROGRAMS: LazyLock<Index> = LazyLock::new(|| Index::new(|it| &it.programs, str::to_owned));

/// The line of rivals.txt on which each technology stands.
static RIVALS: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    let mut lines = HashMap::default();
    for (number, line) in include_str!("rivals.txt").lines().enumerate().skip(1) {
        lines.extend(line.split(' ').map(|name| (name, number)));
    }
    lines
});

/// Registries differ on whether letter case matters, and whether `_` is `-`.
fn package_key(package: &str) -> String {
    package.to_ascii_lowercase().replace('_', "-")
}

fn load() -> Vec<Technology> {
    let tables: BTreeMap<Category, BTreeMap<String, Technology>> =
        toml::from_str(&FILES.concat()).expect("the built-in technologies are valid");
    let mut all = Vec::new();
    for (category, table) in tables {
        for (name, mut technology) in table {
            if technology.title.is_empty() {
                technology.title.clone_from(&name);
            }
            all.push(Technology {
                name,
                category,
                ..technology
            });
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

impl Technology {
    /// Sorted by name.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let index = ALL.binary_search_by(|other| other.name.as_str().cmp(name));
        Some(&ALL[index.ok()?])
    }

    /// What a dependency shows to be in use. Those that have its version come first.
    pub fn of_package(ecosystem: Ecosystem, package: &str) -> Vec<Packaged> {
        let key = package_key(&[ecosystem.prefix(), package].join(":"));
        let mut found = Vec::new();
        for (index, has_its_version) in [(&PACKAGES, true), (&SIGNS, false)] {
            found.extend(index.find(&key).map(|technology| Packaged {
                technology,
                has_its_version,
            }));
        }
        found
    }

    /// By a module such as `sklearn.svm` or `org.junit.Test`. The longest listed start wins.
    pub fn of_import(module: &str) -> Option<&'static Self> {
        let mut starts = std::iter::successors(Some(module), |name| Some(name.rsplit_once('.')?.0));
        starts.find_map(|start| IMPORTS.first(start))
    }

    /// By an image's name without its tag.
    pub fn of_image(image: &str) -> Option<&'static Self> {
        let image = image.trim_start_matches("docker.io/");
        IMAGES.first(image.trim_start_matches("library/"))
    }

    /// By its name for a version manager.
    pub fn of_tool(tool: &str) -> Option<&'static Self> {
        TOOLS.first(tool)
    }

    pub fn of_api_group(group: &str) -> Option<&'static Self> {
        API_GROUPS.first(group)
    }

    pub fn of_fence(language: &str) -> Option<&'static Self> {
        FENCES.first(&language.to_ascii_lowercase())
    }

    /// What a file or folder of this name marks.
    pub fn of_file(name: &str) -> impl Iterator<Item = &'static Self> {
        MARKERS.find(name)
    }

    pub fn of_program(program: &str) -> Option<&'static Self> {
        PROGRAMS.first(program)
    }

    pub fn of_variable(variable: &str) -> Option<&'static Self> {
        VARIABLES.first(variable)
    }

    pub fn of_idiom(idiom: &str) -> Option<&'static Self> {
        IDIOMS.first(idiom)
    }

    /// The program that bears its name, as `node` does for Node.js.
    pub fn own_program(&self) -> Option<&str> {
        let name = match self.name.as_str() {
            "node.js" => "node",
            ".net" => "dotnet",
            "antigravity" => "agy",
            "gemini-cli" => "gemini",
            name => name,
        };
        self.programs.iter().find(|&program| program == name)
    }

    /// All that it implies, directly or not, nearest first.
    pub fn implied(&self) -> &[&'static Self] {
        self.implied.get_or_init(|| self.follow_implications())
    }

    fn follow_implications(&self) -> Vec<&'static Self> {
        let mut implied: Vec<_> = self.implies.iter().filter_map(Self::named).collect();
        let mut next = 0;
        while let Some(&technology) = implied.get(next) {
            for further in technology.implies.iter().filter_map(Self::named) {
                if !implied.contains(&further) {
                    implied.push(further);
                }
            }
            next += 1;
        }
        implied
    }

    /// Whether a project usually takes only one of the two.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        self != other
            && RIVALS
                .get(self.name.as_str())
                .is_some_and(|line| RIVALS.get(other.name.as_str()) == Some(line))
    }

    /// Whether a project that uses it must show so in its manifests or its files' names.
    pub fn leaves_traces(&self) -> bool {
        let traces = [&self.packages, &self.signs, &self.images, &self.files];
        self.category <= Category::Infrastructure && traces.iter().any(|names| !names.0.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_unique_and_what_is_implied_exists() {
        for pair in Technology::all().windows(2) {
            assert_ne!(pair[0].name, pair[1].name);
        }
        for rival in RIVALS.keys() {
            assert!(Technology::named(rival).is_some(), "{rival}");
        }
        for technology in Technology::all() {
            for implied in technology.implies.iter().chain(technology.may_bring.iter()) {
                assert!(Technology::named(implied).is_some(), "{implied}");
            }
            assert!(!technology.implied().contains(&technology));
        }
    }

    #[test]
    fn a_driver_shows_its_database_and_not_its_version() {
        let driver = Technology::of_package(Ecosystem::Pypi, "Psycopg2_binary")[0];
        assert_eq!(driver.technology.name, "postgresql");
        assert!(!driver.has_its_version);
        let framework = Technology::of_package(Ecosystem::Npm, "next")[0];
        assert!(framework.has_its_version);
        let implied = framework.technology.implied();
        let names: Vec<_> = implied.iter().map(|it| it.name.as_str()).collect();
        assert_eq!(names, ["react", "node.js"]);
    }
}
