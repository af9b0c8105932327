//! Finds the variables without which a script in Python or JavaScript stops.

use foldhash::HashSet;

use super::variables;
use crate::analysis::assumes::assumption::Kind;
use crate::analysis::assumes::mention::{Form, Sighting};

/// How many lines after a read are searched for what becomes of it.
const LINES_AFTER: usize = 5;
const TESTS: [&str; 3] = ["if not ", "if (!", "if(!"];
const STOPS: [&str; 3] = ["exit(", "raise ", "throw "];
/// These offer a second place for the value.
const FALLBACKS: [&str; 5] = [" or ", " and ", "||", "??", "&&"];

/// The code around the name of a variable.
struct Place<'a> {
    /// Its line up to the name.
    before: &'a str,
    /// The rest of that line, and the next few.
    after: Vec<&'a str>,
}

/// `code` has no comments.
pub fn scan(code: &str, found: &mut Vec<Sighting>) {
    let mut named = Vec::new();
    variables::scan(code, &mut named);
    let mut seen = HashSet::default();
    // A later use follows the script's own check, or the value that it gave.
    named.retain(|it| it.kind == Kind::Env && seen.insert(it.name.clone()));
    let mut checked = Vec::new();
    for sighting in named {
        let place = Place::of(code, &sighting);
        if place.is_indexed() {
            found.push(sighting);
        } else if sighting.form == Form::Read && place.is_checked() {
            checked.push((sighting, place.before.starts_with(char::is_whitespace)));
        }
    }
    // Of several that functions check, each is often for one mode of the script.
    let is_alone = checked.len() == 1;
    let always_run = checked
        .into_iter()
        .filter(|(_, is_indented)| is_alone || !is_indented);
    found.extend(always_run.map(|(sighting, _)| sighting));
}

impl<'a> Place<'a> {
    fn of(code: &'a str, sighting: &Sighting) -> Self {
        let before = code[..sighting.range.start].rsplit('\n').next();
        let after = code[sighting.range.end..].lines().take(1 + LINES_AFTER);
        Self {
            before: before.unwrap_or_default(),
            after: after.collect(),
        }
    }

    fn rest_of_line(&self) -> &str {
        self.after.first().copied().unwrap_or_default()
    }

    /// As in `os.environ["SHOP_TOKEN"]`, which raises an error.
    fn is_indexed(&self) -> bool {
        let rest = self
            .rest_of_line()
            .trim_start_matches(['"', '\'', ']', ' ']);
        let is_read = !rest.starts_with('=') && !self.before.trim_start().starts_with("del ");
        let is_caught = self
            .after
            .iter()
            .any(|line| line.contains("except KeyError"));
        let is_conditional = rest.contains("in os.environ");
        self.before
            .trim_end_matches(['"', '\''])
            .ends_with("environ[")
            && is_read
            && !is_caught
            && !is_conditional
    }

    /// Whether this line or the next tests the value, and the script then stops.
    fn is_checked(&self) -> bool {
        let is_test = |line: &str| TESTS.iter().any(|test| line.trim_start().starts_with(test));
        let mut lines = self
            .after
            .iter()
            .copied()
            .filter(|it| !it.trim().is_empty());
        let Some(mut test) = lines.next() else {
            return false;
        };
        let has_fallback = |line: &str| FALLBACKS.iter().any(|it| line.contains(it));
        if has_fallback(self.before) || has_fallback(test) {
            return false;
        }
        if !is_test(self.before) {
            test = lines.next().unwrap_or_default();
            if !is_test(test) || has_fallback(test) || !test.contains(self.assigned()) {
                return false;
            }
        }
        // An assignment or a `return` goes on without it.
        let goes_on =
            |line: &&str| line.contains(" = ") || line.contains("return") || is_test(line);
        let mut branch = [test]
            .into_iter()
            .chain(lines.take_while(|line| !goes_on(line)));
        branch.any(|line| STOPS.iter().any(|stop| line.contains(stop)))
    }

    /// The name that its line gives the value.
    fn assigned(&self) -> &str {
        let target = self.before.split('=').next().unwrap_or_default();
        target.split_whitespace().last().unwrap_or_default()
    }
}
