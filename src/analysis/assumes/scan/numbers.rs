//! Reads the version that follows a name.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::analysis::assumes::mention::Stated;
use crate::analysis::assumes::technologies::Technology;
use crate::analysis::assumes::vocabulary::{VOCABULARY, Vocabulary};
use crate::analysis::reader::words_of;
use crate::text::head;

/// In bytes, with all its words.
const LONGEST_VERSION: usize = 56;
/// In bytes. Most names have no digit this near, which is cheap to see.
const BEFORE_NUMBER: usize = 36;
/// A greater number is a year, a port or an amount.
const HIGHEST_MAJOR: u32 = 99;
/// The versions of a product that is numbered by the year.
const YEARS: std::ops::Range<u32> = 2000..2100;

static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"[0-9]{1,4}(?:\.[0-9]{1,4}){0,2}(?:\.x)?";
    let Vocabulary {
        version,
        up_to,
        or_later,
        at_least,
        or_earlier,
        at_most,
        older_than,
        installation,
        ..
    } = &*VOCABULARY;
    let bound =
        format!(r"(?:(?:(?<least>{at_least})|(?<most>{at_most})|(?<older>{older_than})) )?");
    let before = format!(
        r"(?: (?i-u:{installation}))?(?<mark>(?: (?i-u:version))?: \(?|,? \(?|:)?{bound}(?<word>(?:{version}) )?"
    );
    let sign = r"(?<sign>>=|≥|>|<=|≤|<|\^|~|==|@\^?)?";
    let joint = format!(r"(?: ?[-–/] ?|(?:, v?{number}){{0,2}},? (?:{up_to}) )");
    let high = format!(r"(?:{joint}v?(?<high>{number})){{0,3}}");
    let end = format!(r"(?:(?<open>\+| \(?(?:{or_later}))|(?<closed> (?:{or_earlier})))?");
    let ceiling = format!(r"(?:,? ?(?<below><=?) ?(?<ceiling>{number}))?");
    let pattern = format!("^`?{before}{sign} ?(?<v>[vV])?(?<low>{number}){high}{end}{ceiling}");
    Regex::new(&pattern).expect("the pattern is valid")
});

pub struct Written {
    pub version: Stated,
    /// In bytes, from the end of the name.
    pub length: usize,
    /// It has a dot, a sign or a "+", and so cannot be an amount.
    pub is_marked: bool,
}

/// The version that a text starts with, where the text is what follows a name.
pub fn version_at_start(text: &str, technology: Option<&Technology>) -> Option<Written> {
    let text = head(text, LONGEST_VERSION);
    if !text
        .bytes()
        .take(BEFORE_NUMBER)
        .any(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let found = VERSION.captures(text)?;
    let closes_bracket = found[0].contains('(') && text[found[0].len()..].starts_with(')');
    let length = found[0].len() + usize::from(closes_bracket);
    let version = stated(&found);
    let marks = ["least", "word", "sign", "v", "open", "closed", "below"];
    let is_marked = marks.iter().any(|mark| found.name(mark).is_some()) || found[0].contains('.');
    let is_set_apart = found.name("mark").is_some_and(|mark| mark.as_str() != " ");
    let major = major(&found["low"]);
    let is_in_reach =
        major <= HIGHEST_MAJOR || (technology.is_some_and(|it| it.dated) && YEARS.contains(&major));
    let rest = &text[length..];
    if is_amount(rest)
        || is_of_next_phrase(&found, rest)
        || !is_in_reach
        || (is_set_apart && !is_marked)
    {
        return None;
    }
    Some(Written {
        version,
        length,
        is_marked,
    })
}

/// As in "Redis, 3.5 times as fast" and "Docker up to 3 containers".
fn is_of_next_phrase(found: &Captures<'_>, rest: &str) -> bool {
    let has_any = |names: &[&str]| names.iter().any(|name| found.name(name).is_some());
    let follows_comma = found
        .name("mark")
        .is_some_and(|it| it.as_str().starts_with(','));
    let has_strict_sign = found
        .name("sign")
        .is_some_and(|it| matches!(it.as_str(), "<" | ">"));
    let is_strict_bound = has_strict_sign || has_any(&["most", "older"]);
    let may_count = !found["low"].contains('.') && !has_any(&["word", "v"]);
    let leads_noun = || {
        let words = words_of(rest);
        let is_joined = VOCABULARY.and.at_start(&words).is_some();
        words
            .first()
            .is_some_and(|it| rest[..it.range().start].trim().is_empty())
            && !is_joined
    };
    (follows_comma && !has_any(&["least", "word"]))
        || (is_strict_bound && may_count && leads_noun())
}

fn stated(found: &Captures<'_>) -> Stated {
    let part = |name| {
        found
            .name(name)
            .map(|it| it.as_str().trim_end_matches(".x"))
    };
    let low = part("low").unwrap_or_default();
    let sign = part("sign").unwrap_or_default();
    if let (Some(below), Some(ceiling)) = (part("below"), part("ceiling")) {
        return Stated::Range(format!(">={low} {below}{ceiling}"));
    }
    if sign == "<" || part("older").is_some() {
        return Stated::Range(format!("<{low}"));
    }
    if matches!(sign, "<=" | "≤") || part("closed").or(part("most")).is_some() {
        return Stated::Range(format!("<={}", part("high").unwrap_or(low)));
    }
    let is_open = part("open").is_some() || matches!(sign, ">=" | "≥" | ">");
    match part("high") {
        _ if is_open => Stated::AtLeast(low.to_owned()),
        Some(high) if parts(high) > parts(low) => Stated::Range(format!("{low} - {high}")),
        Some(high) => Stated::AtLeast(high.to_owned()),
        None if part("least").is_some() => Stated::AtLeast(low.to_owned()),
        None => Stated::Bare(low.to_owned()),
    }
}

/// Whether what follows a number shows that it counts something.
fn is_amount(rest: &str) -> bool {
    let is_glued = rest.starts_with(|c: char| c.is_alphanumeric() || c == '%');
    let goes_on =
        rest.starts_with(['.', ',', '-']) && rest[1..].starts_with(|c: char| c.is_ascii_digit());
    let may_have_unit = rest.starts_with([' ', '-']);
    is_glued || goes_on || (may_have_unit && VOCABULARY.unit.at_start(&words_of(rest)).is_some())
}

/// The numbers of a version, or of the first one in a range, for comparing.
pub fn parts(version: &str) -> Vec<u32> {
    let numbers = version
        .trim_start_matches(['<', '>', '='])
        .split(['.', ' '])
        .map_while(|part| part.parse().ok());
    numbers.collect()
}

fn major(version: &str) -> u32 {
    parts(version).first().copied().unwrap_or(0)
}
