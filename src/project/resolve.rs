//! Puts the files of a project together: each dependency gets its version from the nearest lock file or catalogue.

use foldhash::{HashMap, HashSet};

use super::above::{self, Sorted};
use super::dependency::{Dependency, Ecosystem, Location, Manager};
use super::formats;
use super::manifest::{Declared, Manifest, Pin, ProjectFile};
use super::version::Agreement;
use crate::path;

#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    folder: &'a str,
    name: &'a str,
    /// The member's folder, from `folder`.
    member: Option<&'a str>,
    ecosystem: Ecosystem,
}

#[derive(Clone, Copy)]
struct Pinned<'a> {
    pin: &'a Pin,
    manifest: &'a Manifest,
}

struct Pins<'a>(HashMap<Key<'a>, Vec<Pinned<'a>>>);

impl<'a> Pins<'a> {
    fn new(manifests: &'a [Manifest]) -> Self {
        let mut pins = HashMap::<_, Vec<_>>::default();
        for manifest in manifests {
            for pin in &manifest.pins {
                let key = Key {
                    folder: &manifest.folder,
                    name: &pin.name,
                    member: pin.member.as_deref(),
                    ecosystem: pin.ecosystem,
                };
                pins.entry(key).or_default().push(Pinned { pin, manifest });
            }
        }
        Self(pins)
    }

    /// The pins of a name that bear on a manifest, in groups, nearest first.
    fn seen_from(&self, manifest: &'a Manifest, name: &'a str) -> Vec<&[Pinned<'a>]> {
        let own = manifest.folder.as_str();
        let mut groups = Vec::new();
        for folder in [own].into_iter().chain(path::ancestors(own)) {
            for member in [path::inside(own, folder), None] {
                let key = Key {
                    folder,
                    name,
                    member,
                    ecosystem: manifest.ecosystem,
                };
                groups.extend(self.0.get(&key).map(Vec::as_slice));
            }
        }
        groups
    }

    fn locked(&self, manifest: &'a Manifest, dependency: &'a Dependency) -> Option<Pinned<'a>> {
        let groups = self.seen_from(manifest, &dependency.name);
        groups.into_iter().find_map(|group| {
            let locked = group.iter().filter(|pinned| pinned.pin.version.locked);
            choose_locked(&Vec::from_iter(locked.copied()), manifest, dependency)
        })
    }

    fn shared(&self, manifest: &'a Manifest, name: &'a str) -> Option<Pinned<'a>> {
        let mut nearest_first = self.seen_from(manifest, name).into_iter().flatten();
        nearest_first
            .find(|pinned| !pinned.pin.version.locked)
            .copied()
    }
}

/// A lock file can hold several versions of a package, and one higher up may not be this manifest's at all.
fn choose_locked<'a>(
    group: &[Pinned<'a>],
    manifest: &Manifest,
    dependency: &Dependency,
) -> Option<Pinned<'a>> {
    if let [only] = group
        && (only.manifest.folder == manifest.folder || only.pin.member.is_some())
    {
        return Some(*only);
    }
    let Some(range) = &dependency.version else {
        return group.first().copied().filter(|_| group.len() == 1);
    };
    let pins = group.iter().copied();
    let exact = pins
        .clone()
        .find(|pinned| pinned.pin.chosen_for.as_ref() == Some(&range.written));
    exact.or_else(|| {
        pins.filter(|pinned| pinned.pin.version.against(range) != Agreement::Outside)
            .max_by_key(|pinned| pinned.pin.version.lowest())
    })
}

fn with_version(dependency: &Dependency, pinned: Option<Pinned<'_>>) -> Dependency {
    let mut dependency = dependency.clone();
    if let Some(Pinned { pin, manifest }) = pinned {
        dependency.version = Some(pin.version.clone());
        dependency.location = manifest.location(pin.at);
    }
    dependency
}

fn resolve(pins: &Pins<'_>, manifest: &Manifest, declared: &Declared) -> Dependency {
    let own = &declared.dependency;
    let key = declared.version_key.as_ref().unwrap_or(&own.name);
    let shared = own.version.is_none().then(|| pins.shared(manifest, key));
    let override_key = declared.override_key.as_ref();
    let overriding = override_key.and_then(|key| pins.shared(manifest, key));
    let ranged = with_version(own, overriding.or(shared.flatten()));
    if own.ecosystem == Ecosystem::Tool {
        return ranged;
    }
    with_version(&ranged, pins.locked(manifest, &ranged))
}

/// `paths` are all those of the project.
pub fn dependencies(manifests: &[Manifest], paths: &[String]) -> Sorted {
    let pins = Pins::new(manifests);
    let env_files = paths.iter().filter(|it| path::name(it) == ".env");
    let folders_with_env: HashSet<_> = env_files.map(|it| path::parent(it)).collect();
    let mut own = Vec::new();
    let mut inherited = Vec::new();
    let mut in_use = HashSet::default();
    let mut accessors: HashSet<&String> = HashSet::default();
    let is_above = |manifest: &Manifest| manifest.source.path.starts_with("../");
    for manifest in manifests.iter().filter(|it| !is_above(it)) {
        in_use.insert(manifest.ecosystem);
        accessors.extend(&manifest.accessors);
    }
    for manifest in manifests {
        for declared in &manifest.declared {
            let mut resolved = resolve(&pins, manifest, declared);
            // Such a file holds secrets, so it is not read.
            let folder = path::parent(&manifest.source.path);
            if declared.yields_to_env_file && folders_with_env.contains(folder) {
                resolved.version = None;
            }
            let is_asked_for = declared.accessors.iter().any(|it| accessors.contains(it));
            if is_above(manifest) && !is_asked_for {
                inherited.push(resolved);
            } else {
                own.push(resolved);
            }
        }
    }
    above::sort(own, inherited, &in_use)
}

/// A manager that a manifest names counts for more than a lock file left beside it.
pub fn managers(
    manifests: &[Manifest],
    files: &[ProjectFile],
    dependencies: &[Dependency],
) -> Vec<Manager> {
    let mut managers = Vec::new();
    let mut settled = HashSet::default();
    for manifest in manifests {
        if let Some(manager) = &manifest.manager {
            settled.insert((&manifest.folder, manager.ecosystem));
            managers.push(manager.clone());
        }
    }
    for read in files {
        if let Some((ecosystem, name)) = formats::manager(&read.file.path)
            && !settled.contains(&(&read.folder, ecosystem))
        {
            let location = Location {
                file: read.file.path.clone(),
                line: None,
            };
            managers.push(Manager {
                ecosystem,
                name: name.to_owned(),
                location,
            });
        }
    }
    let used: HashSet<_> = dependencies.iter().map(|used| used.ecosystem).collect();
    managers.retain(|manager| {
        !manager.location.file.starts_with("../") || used.contains(&manager.ecosystem)
    });
    managers
}
