//! Versions and ranges. Each package manager's notation is put into npm's, which one library then compares.

use std::sync::LazyLock;

use nodejs_semver::Range;
use regex::Regex;

/// The notations differ in what a bare version and a tilde mean.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notation {
    /// Also that of Python, Ruby, Maven, Gradle, NuGet and Terraform, whose own signs npm does not use.
    Npm,
    /// `1.2` is `^1.2`.
    Cargo,
    /// `~1.2` is `~> 1.2`.
    Composer,
}

/// The versions that a project may have of one thing.
#[derive(Debug, Clone)]
pub struct Version {
    /// As the project writes it.
    pub written: String,
    /// It comes from a lock file.
    pub locked: bool,
    /// Never empty.
    alternatives: Vec<Range>,
}

/// How a project's versions stand to those that are wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Agreement {
    Within,
    Outside,
    /// Some are wanted and some are not.
    Partly,
}

/// Longer text is no range that a person wrote.
const LONGEST: usize = 200;

static COMPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(~>|~=|[<>=!]=*|[\^~])?\s*[vV]?([0-9]+(?:\.[0-9]+){0,2})([0-9A-Za-z.*+_@-]*)")
        .expect("the pattern is valid")
});

impl Version {
    /// A version or a range. A tag, a branch, a path or an address is neither.
    pub fn parse(typed: &str, notation: Notation) -> Option<Self> {
        let typed = typed.trim();
        let start = typed.trim_start_matches(|c| "<>=!^~[(, vV".contains(c));
        let is_range = start.starts_with(|c: char| c.is_ascii_digit())
            && typed.len() <= LONGEST
            && !typed.contains(['/', ':', '$']);
        if !is_range {
            return None;
        }
        let alternatives = typed.split('|').filter(|part| !part.trim().is_empty());
        let alternatives =
            alternatives.map(|part| Range::parse(in_npm(part.trim(), notation)?).ok());
        Some(Self {
            written: typed.to_owned(),
            locked: false,
            alternatives: alternatives.collect::<Option<_>>()?,
        })
    }

    /// In npm's notation, where a bare `15` is any 15.x.
    pub fn plain(typed: &str) -> Option<Self> {
        Self::parse(typed, Notation::Npm)
    }

    pub fn locked(typed: &str) -> Option<Self> {
        Some(Self {
            locked: true,
            ..Self::plain(typed)?
        })
    }

    /// Whether it only sets a least version.
    pub(super) fn is_open(&self) -> bool {
        self.written.starts_with('>') && !self.written.contains('<')
    }

    pub fn against(&self, wanted: &Self) -> Agreement {
        let mut own = self.alternatives.iter();
        if own.clone().all(|range| wanted.holds(range)) {
            Agreement::Within
        } else if own.any(|range| wanted.meets(range)) {
            Agreement::Partly
        } else {
            Agreement::Outside
        }
    }

    fn holds(&self, range: &Range) -> bool {
        self.alternatives.iter().any(|own| own.allows_all(range))
    }

    fn meets(&self, range: &Range) -> bool {
        self.alternatives.iter().any(|own| own.allows_any(range))
    }

    pub(super) fn lowest(&self) -> Option<nodejs_semver::Version> {
        self.alternatives
            .iter()
            .filter_map(Range::min_version)
            .min()
    }
}

/// One alternative of a range. A suffix such as `-rc.1` or `-alpine` is dropped: it does not change what an API has.
fn in_npm(typed: &str, notation: Notation) -> Option<String> {
    if typed.starts_with(['[', '(']) {
        return interval(typed);
    }
    if let Some((low, high)) = typed.split_once(" - ") {
        return Some(format!(">={} <={}", number(low)?, number(high)?));
    }
    let mut comparators = Vec::new();
    for found in COMPARATOR.captures_iter(typed) {
        let sign = found.get(1).map_or("", |sign| sign.as_str());
        let number = &found[2];
        let has_wildcard = found[3].contains('*');
        comparators.push(match sign {
            "!=" => continue,
            "" if notation == Notation::Cargo && !has_wildcard => format!("^{number}"),
            "" | "=" | "==" | "===" => number.to_owned(),
            "~>" | "~=" => compatible(number),
            "~" if notation == Notation::Composer => compatible(number),
            // For npm alone, `>3.9` starts at 3.10.
            ">" => format!(">={number}"),
            "<" => format!("<{}-0", padded(number)),
            _ => format!("{sign}{number}"),
        });
    }
    (!comparators.is_empty()).then(|| comparators.join(" "))
}

fn number(typed: &str) -> Option<&str> {
    Some(COMPARATOR.captures(typed)?.get(2)?.as_str())
}

fn padded(number: &str) -> String {
    number.to_owned() + &".0".repeat(2 - number.matches('.').count())
}

/// Only the last part that is written may grow.
fn compatible(number: &str) -> String {
    match number.split('.').collect::<Vec<_>>()[..] {
        [major, _] => format!(">={number} {major}"),
        _ => format!("~{number}"),
    }
}

/// Maven's and NuGet's `[1.0,2.0)`.
fn interval(typed: &str) -> Option<String> {
    let Some((low, high)) = typed.split_once(',') else {
        return number(typed).map(str::to_owned);
    };
    let low = number(low).map(|low| format!(">={low}"));
    let high = number(high).map(|high| match typed.ends_with(']') {
        true => format!("<={high}"),
        false => format!("<{}-0", padded(high)),
    });
    Some(low.into_iter().chain(high).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Outside, Partly, Within};
    use super::*;

    #[test]
    fn each_notation_keeps_its_meaning() {
        for (typed, notation, wanted, agreement) in [
            ("^18.2.0", Notation::Npm, ">=19", Outside),
            ("^18.2.0", Notation::Npm, "18", Within),
            ("^18.0.0", Notation::Npm, ">=18.2", Partly),
            ("^17 || ^19", Notation::Npm, ">=19", Partly),
            ("19.0.0-rc.1", Notation::Npm, ">=19", Within),
            ("15-alpine3.20", Notation::Npm, "15", Within),
            ("1.2 - 1.4", Notation::Npm, ">=1.5", Outside),
            (">=4.2,<5,!=4.2.1", Notation::Npm, "4", Within),
            ("==5.0.*", Notation::Npm, ">=5.1", Outside),
            ("~=2.2", Notation::Npm, ">=2.5", Partly),
            ("~=2.2", Notation::Npm, ">=3", Outside),
            ("~> 0.4", Notation::Npm, ">=0.6", Partly),
            ("~> 7.1.3, >= 7.1.3.4", Notation::Npm, "7.1", Within),
            ("[1.0,2.0)", Notation::Npm, ">=2", Outside),
            ("[3.1]", Notation::Npm, "3", Within),
            ("2.7.18.RELEASE", Notation::Npm, ">=3", Outside),
            ("1.2", Notation::Cargo, ">=1.5", Partly),
            ("=1.2.0", Notation::Cargo, ">=1.5", Outside),
            ("~8.1", Notation::Composer, ">=8.3", Partly),
            ("^7.4|^8.0", Notation::Composer, ">=7", Within),
        ] {
            let version = Version::parse(typed, notation).unwrap();
            let wanted = Version::plain(wanted).unwrap();
            assert_eq!(version.against(&wanted), agreement, "{typed}");
        }
    }

    #[test]
    fn a_tag_or_an_address_is_no_version() {
        for typed in [
            "",
            "*",
            "latest",
            "lts/*",
            "workspace:^1",
            "1up/fork#2",
            "${v}",
            "dev-main",
        ] {
            assert!(Version::plain(typed).is_none(), "{typed}");
        }
    }
}
