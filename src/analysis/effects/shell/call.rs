//! A program with its arguments, and the command that it runs in turn.

use crate::analysis::effects::programs::arguments::{Arguments, Operand, unquoted};
use crate::analysis::effects::programs::general::{GENERAL, is_script_name};
use crate::analysis::effects::programs::pattern::Fit;
use crate::analysis::effects::programs::program::{self, OptionRole, Program, Role, Usage};

const MOST_RUNNER_WORDS: usize = 6;

pub struct Call<'a> {
    pub name: &'a str,
    pub program: Program,
    /// The word that names the program.
    pub place: &'a str,
    pub arguments: Arguments<'a>,
}

impl<'a> Call<'a> {
    pub fn new(words: &[&'a str]) -> Option<Self> {
        let (&place, arguments) = words.split_first()?;
        let name = match place {
            "." => place,
            _ => program::name(unquoted(place))?,
        };
        let program = Program::named(name);
        Some(Self {
            name,
            program,
            place,
            arguments: Arguments::new(arguments, |option| program.takes_value(option)),
        })
    }

    pub fn is(&self, role: Role) -> bool {
        self.program.is(role)
    }

    pub fn usage(&self, usage: Usage) -> Option<Fit<'a>> {
        self.program.usage(usage, &self.arguments)
    }

    /// The values of the options that have a role.
    pub fn values(&self, role: OptionRole) -> Vec<&'a str> {
        self.arguments
            .values(|option| self.program.has_option(role, option))
    }

    /// The operands after those that a pattern names.
    pub fn operands_after(&self, fit: &Fit) -> &[Operand<'a>] {
        let operands = &self.arguments.operands;
        &operands[operands.partition_point(|operand| operand.index < fit.end)..]
    }

    /// Whether it is a file of the project or of the skill, not a program on the `PATH`.
    pub fn is_script(&self) -> bool {
        is_script_name(self.name) || (self.place.contains('/') && !self.program.is_known())
    }

    /// Whether it only looks, or only says what it would do.
    pub fn is_harmless(&self) -> bool {
        let mut options = self
            .arguments
            .words
            .iter()
            .map(|word| word.split_once('=').unwrap_or((word, "")));
        let rehearses = options.any(|(option, value)| {
            GENERAL.rehearsing_options.has(option) && !matches!(value, "false" | "none")
        });
        rehearses || self.usage(Usage::Harmless).is_some()
    }

    /// The words of the command that this one runs, as in `uv run pytest` or `bash deploy.sh`.
    pub fn inner_words(&self) -> &[&'a str] {
        if let Some(fit) = self.usage(Usage::Runs) {
            let mut operands = self.operands_after(&fit).iter();
            // As in `env NAME=value program`.
            let first = operands.find(|operand| assignment(operand.word).is_none());
            return first.map_or(&[], |first| &self.arguments.words[first.index..]);
        }
        if !self.program.is_known() {
            return run_by_unknown(&self.arguments.words);
        }
        let tool = self.usage(Usage::Tools).and_then(|fit| {
            let mut candidates = self.operands_after(&fit).iter().take(1);
            candidates.find(|operand| is_tool(operand.word))
        });
        let Some(tool) = tool else {
            return &[];
        };
        let (own, inner) = self.arguments.words.split_at(tool.index);
        let only_checks = |option: &&str| self.program.has_option(OptionRole::Check, option);
        if own.iter().any(only_checks) {
            &[]
        } else {
            inner
        }
    }
}

/// The command among the arguments of an unknown program, as in `compose.sh exec web rails db:migrate`.
pub fn run_by_unknown<'w, 'a>(arguments: &'w [&'a str]) -> &'w [&'a str] {
    if !arguments
        .first()
        .is_some_and(|first| matches!(*first, "run" | "exec"))
    {
        return &[];
    }
    let start = arguments
        .iter()
        .take(MOST_RUNNER_WORDS)
        .position(|word| is_distinct(word));
    start.map_or(&[], |start| &arguments[start..])
}

/// The name and the value of `NAME=value`.
pub fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| {
        name.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_+[]".contains(&byte))
    })
}

fn is_tool(word: &str) -> bool {
    program::name(word).is_some_and(|name| {
        let is_known_file = word.contains('/') && Program::named(name).is_known();
        is_distinct(name) || is_script_name(name) || is_known_file
    })
}

/// Whether a name can only be a program's. `pnpm migrate` is a task, although a program has that name.
fn is_distinct(name: &str) -> bool {
    let program = Program::named(name);
    program.is_recognisable() && (!program.is(Role::EverydayWord) || program.is(Role::Interpreter))
}
