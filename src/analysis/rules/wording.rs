//! Whether a sentence is a rule by its own words.

use super::cues::Role;
use super::tokens::{Case, Gap, Token};

/// What the words of a sentence make it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wording {
    /// A rule wherever it stands.
    Rule,
    /// A rule by a word in capitals, which counts even in a fence.
    Shouted,
    /// A rule only if a lead-in, a heading or a column makes it one.
    Plain,
    /// A question, a quotation or soft advice: not a rule even then.
    Soft,
    /// "Unless…": part of the rule before it.
    Exception,
}

impl Wording {
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Rule | Self::Shouted)
    }
}

/// What is known of the clause being read.
#[derive(Default)]
struct Clause {
    /// It, or an earlier clause, starts with a verb in the imperative.
    instructs: bool,
    /// It has a verb or a subject that makes it a description.
    describes: bool,
    /// It starts with "if" or its like, so it asserts nothing.
    supposes: bool,
    /// It starts with "no".
    denies: bool,
}

pub fn judge(sentence: &str, tokens: &[Token]) -> Wording {
    let Some(first) = tokens.first() else { return Wording::Soft };
    if sentence.ends_with(['?', '？']) {
        return Wording::Soft;
    }
    let cue = strongest_cue(tokens);
    let is_labelled = || tokens.iter().take(3).any(|token| token.gap == Gap::Colon);
    if first.is(Role::Exception) && (cue.is_none() || is_labelled()) {
        return Wording::Exception;
    }
    let is_speech = tokens.len() == 1 && first.is_opaque() && sentence.starts_with(['"', '“']);
    cue.unwrap_or(if is_speech || first.is(Role::Hedge) { Wording::Soft } else { Wording::Plain })
}

fn strongest_cue(tokens: &[Token]) -> Option<Wording> {
    let (mut clause, mut found, mut hedged) = (Clause::default(), None, false);
    let mut at_start = true;
    for (index, token) in tokens.iter().enumerate() {
        if token.opens_clause() {
            let continues = token.gap == Gap::Comma;
            let instructs = clause.instructs && token.gap <= Gap::Bracket;
            clause = Clause { instructs, denies: clause.denies && continues, ..Clause::default() };
            at_start = true;
        }
        let opens = std::mem::take(&mut at_start);
        if token.roles.is_empty() {
            continue;
        }
        let next = tokens.get(index + 1).filter(|next| !next.opens_clause());
        if is_cue(token, next, opens, &clause) {
            if token.case == Case::Upper || (token.is(Role::Proviso) && tokens[0].case == Case::Upper) {
                return Some(Wording::Shouted);
            }
            found = Some(Wording::Rule).filter(|_| !hedged).or(found);
        }
        hedged |= opens && token.is(Role::Hedge) && index == 0 && next.is_some_and(|next| next.is(Role::Hedge));
        clause.instructs |= opens && token.is(Role::Verb) && next.is_some_and(|next| !next.is(Role::Statement));
        clause.describes |= token.is(Role::Statement);
        clause.supposes |= opens && token.is(Role::Subordinator);
        clause.denies |= token.is(Role::Denial) && token.gap >= Gap::Pause;
        at_start = (opens && token.is(Role::Filler)) || (token.is(Role::Joiner) && (opens || clause.instructs));
    }
    found
}

/// Whether a token makes a rule of its clause. `next` is the following token of that clause.
fn is_cue(token: &Token, next: Option<&Token>, opens: bool, clause: &Clause) -> bool {
    let next_is = |role| next.is_some_and(|next| next.is(role));
    // A capital shows where a sentence starts after a label that has no punctuation.
    let opens = opens || token.case == Case::Title && next.is_some_and(|next| next.case == Case::Lower);
    if token.is(Role::Shouted) && token.case == Case::Upper && !clause.supposes {
        return next.is_some();
    }
    let before_verb = next.is_some_and(|next| next.roles.has(Role::Verb));
    (token.is(Role::Obligation) && !clause.supposes)
        || (token.is(Role::Command) && opens && next.is_some() && !next_is(Role::Statement))
        || (token.is(Role::Adverb) && opens && next.is_none() && token.gap == Gap::Comma)
        || (token.is(Role::Adverb) && !clause.describes && !clause.supposes && (before_verb || clause.instructs))
        || (token.is(Role::Restriction) && ((opens && before_verb) || (clause.instructs && !clause.describes)))
        || (token.is(Role::Condition) && !clause.describes && !clause.supposes)
        || (token.is(Role::Limit) && clause.instructs && next.is_some_and(Token::is_number))
        || (token.is(Role::Proviso) && clause.denies)
}
