//! The tables that describe programs, and the look-up by name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::arguments::Arguments;
use super::general::{GENERAL, is_script_name};
use super::pattern::{Fit, Patterns};
use crate::analysis::effects::effect::{Action, Gravity, Kind};
use crate::analysis::effects::word_set::WordSet;

const FILES: [&str; 6] = [
    include_str!("shell.toml"),
    include_str!("system.toml"),
    include_str!("version-control.toml"),
    include_str!("packages.toml"),
    include_str!("clouds.toml"),
    include_str!("databases.toml"),
];

/// What sort of program something is.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Built into the shell, or too everyday to tell a reader anything.
    Unlisted,
    /// Only looks at things, even for the administrator.
    Reads,
    /// Its name is a word too, so outside shell text it needs an option, a path or a known subcommand.
    EverydayWord,
    /// Its name is so common a word that only shell text makes it a command.
    NoProof,
    /// Runs its command as the administrator.
    Elevates,
    Shell,
    Windows,
    Interpreter,
    SqlClient,
    /// The client of a remote service, so that any verb of writing is about something remote.
    Service,
    /// A runner that downloads a package only if the project lacks it.
    PrefersInstalled,
}

/// What an option does, or what its value is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OptionRole {
    /// Anything else.
    Value,
    Code,
    Package,
    /// The method of a request.
    Method,
    /// What a request sends.
    Data,
    /// A file that a request sends.
    Upload,
    /// Where a download is saved, or an archive unpacked.
    Output,
    /// It has no value. With it, the script that follows is only checked.
    Check,
}

/// A way to use a program, in which the arguments say what is acted on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    /// Changes nothing, whatever other patterns say.
    Harmless,
    /// A command follows.
    Runs,
    /// A command follows if it names a known program or a script.
    Tools,
    /// Names of tasks follow.
    Tasks,
    /// Packages to install follow.
    Packages,
    /// A package to download and run follows.
    Downloads,
    /// Makes an HTTP request.
    Requests,
    /// The host that it connects to follows.
    Connects,
    /// Loads the addresses that it is given.
    Loads,
    /// Copies to its last operand, which may be on another machine.
    Copies,
    /// Writes to its last operand.
    Writes,
    /// Turns unreadable input into text.
    Decodes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Table {
    is: Vec<Role>,
    /// Where its requests go when they give only a path.
    host: Option<String>,
    options: BTreeMap<OptionRole, WordSet>,
    grave: BTreeMap<Kind, Patterns>,
    ordinary: BTreeMap<Kind, Patterns>,
    slight: BTreeMap<Kind, Patterns>,
    #[serde(flatten)]
    usages: BTreeMap<Usage, Patterns>,
}

/// Each file's tables, by the names of their programs.
static TABLES: LazyLock<Vec<BTreeMap<String, Table>>> = LazyLock::new(|| {
    let files = FILES.iter().map(|file| toml::from_str(file));
    files
        .collect::<Result<_, _>>()
        .expect("the tables of programs are valid")
});

static BY_NAME: LazyLock<HashMap<String, Vec<&Table>>> = LazyLock::new(|| {
    let mut by_name: HashMap<String, Vec<&Table>> = HashMap::default();
    for (names, table) in TABLES.iter().flatten() {
        for name in names.split_whitespace() {
            by_name.entry(name.to_owned()).or_default().push(table);
            // PowerShell's commands, such as `Remove-Item`, may be typed in small letters.
            if name.contains('-') && name.contains(char::is_uppercase) {
                by_name.entry(name.to_lowercase()).or_default().push(table);
            }
        }
    }
    by_name
});

/// All that the tables say of one program, which may be nothing.
#[derive(Clone, Copy)]
pub struct Program {
    tables: &'static [&'static Table],
}

impl Program {
    pub fn named(name: &str) -> Self {
        let mut tables = BY_NAME.get(name);
        // `IEX` and `IWR` are typed in capitals as often as not.
        if matches!(name, "IEX" | "IWR" | "IRM") {
            tables = BY_NAME.get(&name.to_lowercase());
        }
        Self {
            tables: tables.map_or(&[], Vec::as_slice),
        }
    }

    pub fn is_known(self) -> bool {
        !self.tables.is_empty()
    }

    /// Whether its name suggests a command even outside shell text.
    pub fn is_recognisable(self) -> bool {
        self.is_known() && !self.is(Role::NoProof)
    }

    pub fn is(self, role: Role) -> bool {
        self.tables.iter().any(|table| table.is.contains(&role))
    }

    pub fn host(self) -> Option<&'static str> {
        self.tables.iter().find_map(|table| table.host.as_deref())
    }

    pub fn takes_value(self, option: &str) -> bool {
        let mut sets = self.tables.iter().flat_map(|table| &table.options);
        GENERAL.value_options.has(option)
            || sets.any(|(role, set)| *role != OptionRole::Check && set.has(option))
    }

    pub fn has_option(self, role: OptionRole, option: &str) -> bool {
        let mut sets = self
            .tables
            .iter()
            .filter_map(|table| table.options.get(&role));
        sets.any(|set| set.has(option))
    }

    pub fn usage<'a>(self, usage: Usage, arguments: &Arguments<'a>) -> Option<Fit<'a>> {
        self.tables
            .iter()
            .filter_map(|table| table.usages.get(&usage)?.best_fit(arguments))
            .max_by_key(|fit| fit.exactness)
    }

    /// Whether it has a usage with any arguments, and a name that nothing else has.
    pub fn always_has(self, usage: Usage) -> bool {
        self.is_recognisable() && self.usage(usage, &Arguments::default()).is_some()
    }

    /// The actions whose patterns fit most exactly. One command may have several kinds.
    pub fn actions<'a>(self, arguments: &Arguments<'a>) -> Vec<(Action, Fit<'a>)> {
        let mut actions = Vec::new();
        for table in self.tables {
            let levels = [
                (Gravity::Grave, &table.grave),
                (Gravity::Ordinary, &table.ordinary),
                (Gravity::Slight, &table.slight),
            ];
            for (gravity, kinds) in levels {
                for (&kind, patterns) in kinds {
                    let fit = patterns.best_fit(arguments);
                    actions.extend(fit.map(|fit| (Action::new(kind, gravity), fit)));
                }
            }
        }
        let most = actions.iter().map(|(_, fit)| fit.exactness).max();
        actions.retain(|(_, fit)| Some(fit.exactness) == most);
        actions
    }
}

/// The name under which a program is listed, if the word can name one.
pub fn name(word: &str) -> Option<&str> {
    // An agent's own command, such as `/plugin`.
    if word.starts_with('/') && Program::named(word).is_known() {
        return Some(word);
    }
    let file = word.rsplit(['/', '\\']).next()?;
    let folder = &word[..word.len() - file.len()];
    let file = file.strip_suffix(".exe").unwrap_or(file);
    // As in `npx vercel@latest`.
    let file = file.split_once('@').map_or(file, |(name, _)| name);
    let is_spelled = file.starts_with(|c: char| c.is_ascii_alphabetic())
        && file
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_.+".contains(&byte))
        && !file.ends_with('.');
    if !is_spelled || folder.contains("://") || folder.ends_with("/etc/") {
        return None;
    }
    match file.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "python" | "py" | "sys.executable" => Some("python"),
        "pip" => Some("pip"),
        stem if stem.starts_with("mkfs") => Some("mkfs"),
        _ if file.contains('.') => {
            (is_script_name(file) || Program::named(file).is_known()).then_some(file)
        }
        // `/name` is a command to the agent, and `a/b` is more often a folder.
        _ => {
            let holds_programs = folder.contains("bin") || folder.ends_with("scripts/");
            (folder.is_empty() || folder.starts_with(['.', '$']) || holds_programs).then_some(file)
        }
    }
}
