//! What the files above a project say of it. They serve other projects too.

use foldhash::{HashMap, HashSet};

use super::dependency::{Dependency, Ecosystem};

/// A project's dependencies, told from those that may be a neighbour's.
pub struct Sorted {
    pub own: Vec<Dependency>,
    pub only_above: Vec<Dependency>,
}

/// How many folders above the project its file stands.
fn height(dependency: &Dependency) -> usize {
    dependency.location.file.matches("../").count()
}

/// The artifacts of a Maven group share their version, as Spring Boot's starters do with their parent.
fn family(dependency: &Dependency) -> (Ecosystem, &str) {
    let group = dependency.name.split(':').next();
    (dependency.ecosystem, group.unwrap_or_default())
}

/// `above` are those that the files above the project name, and `in_use` has the ecosystems of its own files.
pub fn sort(
    mut own: Vec<Dependency>,
    mut above: Vec<Dependency>,
    in_use: &HashSet<Ecosystem>,
) -> Sorted {
    drop_overridden(&own, &mut above);
    // A folder such as `src` has no manifest, and is part of the project around it.
    if own.is_empty() {
        return Sorted {
            own: above,
            only_above: Vec::new(),
        };
    }
    let mut names: HashSet<_> = own.iter().map(family).collect();
    if in_use.contains(&Ecosystem::Npm) {
        // One manager installs a whole workspace.
        names.extend(["npm", "pnpm", "yarn", "bun"].map(|it| (Ecosystem::Tool, it)));
    }
    let (shared, mut only_above): (Vec<_>, Vec<_>) = above
        .into_iter()
        .partition(|it| names.contains(&family(it)));
    only_above.retain(|it| match it.ecosystem {
        Ecosystem::Tool => false,
        // Any member may use a database that runs beside it.
        Ecosystem::Image => true,
        other => in_use.contains(&other),
    });
    own.extend(shared);
    Sorted { own, only_above }
}

/// The nearest file that chooses a version wins. One that only sets a least version chooses none.
fn drop_overridden(own: &[Dependency], above: &mut Vec<Dependency>) {
    let own = own.iter().map(|it| (it, 0));
    let mut nearest = HashMap::default();
    for (dependency, height) in own.chain(above.iter().map(|it| (it, height(it)))) {
        if dependency.version.as_ref().is_some_and(|it| !it.is_open()) {
            let key = (dependency.ecosystem, dependency.name.clone());
            let lowest = nearest.entry(key).or_insert(height);
            *lowest = height.min(*lowest);
        }
    }
    above.retain(|it| {
        let chosen = nearest.get(&(it.ecosystem, it.name.clone()));
        chosen.is_none_or(|&chosen| chosen >= height(it))
    });
}
