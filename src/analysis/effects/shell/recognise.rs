//! Tells commands from names, output and prose.

use super::call::{Call, assignment};
use crate::analysis::effects::collector::end_in;
use crate::analysis::effects::programs::general::is_script_name;
use crate::analysis::effects::programs::program::{Program, Role, Usage};
use crate::text::head;

const PROMPTS: [&str; 4] = ["$ ", "❯ ", "PS> ", "% "];
const JOINERS: [&str; 4] = [" && ", " || ", " | ", "; "];
/// Words that are common in sentences and rare in commands.
const SMALL_WORDS: [&str; 37] = [
    "the", "is", "are", "was", "were", "be", "to", "of", "for", "with", "and", "or", "that",
    "this", "your", "will", "not", "has", "have", "should", "can", "must", "it", "an", "in", "on",
    "by", "của", "và", "là", "để", "cho", "các", "một", "→", "—", "–",
];
/// How many of a line's words and bytes are enough to judge it.
const WORDS_READ: usize = 12;
const BYTES_READ: usize = 400;

pub fn after_prompt(line: &str) -> Option<&str> {
    PROMPTS.iter().find_map(|prompt| line.strip_prefix(prompt))
}

/// Whether the words after a name make a sentence with it.
pub fn reads_as_prose(words: &[&str]) -> bool {
    words.iter().any(|word| SMALL_WORDS.contains(word))
}

/// Whether a line is a command even to someone who was not told so.
pub fn is_plain_command(line: &str) -> bool {
    let line = head(line, BYTES_READ);
    if starts_plainly(line) {
        return true;
    }
    // One known command makes a whole chain shell, as in `ready && git push`.
    let mut joints = JOINERS.iter().filter_map(|joiner| line.split_once(joiner));
    line.starts_with(|c: char| c.is_ascii_lowercase() || c == '.')
        && joints.any(|(first, rest)| {
            !first.contains('(') && !reads_as_prose(&leading_words(first)) && starts_plainly(rest)
        })
}

/// Whether code that stands alone in a sentence has the shape of a command, whatever its program.
pub fn has_command_shape(code: &str) -> bool {
    let words = leading_words(code);
    let [name, next, ..] = words[..] else {
        return false;
    };
    let is_marked = code.contains(" --") || code.contains(" <") || code.contains(" \"");
    is_marked
        && is_small_name(name)
        && (is_small_name(next) || next.starts_with(['<', '-']))
        && !Program::named(name).is_known()
        && !reads_as_prose(&words[..2])
}

/// Whether a text could be a command of any program, even one without arguments.
pub fn could_be_command(text: &str) -> bool {
    let words = leading_words(text);
    let starts_right = words
        .first()
        .is_some_and(|name| is_small_name(name) || is_script_path(name));
    starts_right && !text.contains('\n') && (text.contains(" -") || !reads_as_prose(&words))
}

fn is_small_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-:".contains(&byte))
}

fn starts_plainly(line: &str) -> bool {
    let words = leading_words(line);
    let settings = words.iter().take_while(|word| sets_constant(word)).count();
    let [name, arguments @ ..] = &words[settings..] else {
        return false;
    };
    if is_script_path(name) {
        return !reads_as_prose(arguments);
    }
    let program = Program::named(name.trim_end_matches('3'));
    let program = if program.is_known() {
        program
    } else {
        Program::named(name)
    };
    let has_arguments = line.trim_end().len() > end_in(line, name);
    let is_variable =
        !program.is(Role::Windows) && arguments.first().is_some_and(|word| is_syntax(word));
    if !program.is_recognisable() || !has_arguments || is_variable {
        return false;
    }
    let is_marked = arguments
        .iter()
        .any(|word| word.starts_with(['-', '<', '$', '~']) || word.contains(['/', '.', '*']))
        || JOINERS.iter().any(|joiner| line.contains(joiner))
        || line.contains(" >");
    (is_marked || !program.is(Role::EverydayWord) || has_listed_subcommand(&words[settings..]))
        && (line.contains(" -") || !reads_as_prose(arguments))
}

/// The first words of a line, up to any quotation or comment.
fn leading_words(line: &str) -> Vec<&str> {
    let words = line.split_ascii_whitespace().take(WORDS_READ);
    words
        .take_while(|word| !word.starts_with(['"', '\'', '#']))
        .collect()
}

/// Whether a word after a name shows that the name is a variable or a label.
fn is_syntax(word: &str) -> bool {
    word.starts_with(|c: char| "=:(>|+".contains(c) || !c.is_ascii()) && !word.starts_with("+x")
        || word.ends_with("()")
        || word.contains("[\"")
        || word.contains("['")
}

fn sets_constant(word: &str) -> bool {
    assignment(word).is_some_and(|(name, _)| !name.is_empty() && !name.contains(char::is_lowercase))
}

fn is_script_path(word: &str) -> bool {
    let is_in_folder =
        word.starts_with(['.', '$', '~', '{']) && word.contains('/') || word.contains("scripts/");
    matches!(word, "./gradlew" | "./mvnw" | "bin/rails") || (is_in_folder && is_script_name(word))
}

/// Whether the tables know a program's first operand, as in `fly launch`.
fn has_listed_subcommand(words: &[&str]) -> bool {
    let Some(call) = Call::new(words) else {
        return false;
    };
    let actions = call.program.actions(&call.arguments);
    actions.iter().any(|(_, fit)| fit.exactness > 1)
        || call.usage(Usage::Packages).is_some()
        || (call.is(Role::Service) && words.len() <= 3)
        || !call.inner_words().is_empty()
}

/// The command with which the rest of a sentence starts, up to the first word that can only be prose.
pub fn leading_command(text: &str) -> Option<&str> {
    let line = head(text, BYTES_READ).lines().next()?;
    let mut end = 0;
    for word in line
        .split(' ')
        .take_while(|word| !reads_as_prose(&[word]) && *word != "-->")
    {
        let bare = word.trim_end_matches(['.', ',', ':', ')', '`', '”']);
        end = end_in(line, bare);
        if bare.len() < word.len() {
            break;
        }
    }
    Some(&line[..end]).filter(|command| is_plain_command(command))
}
