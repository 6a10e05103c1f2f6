//! The triggers that match a literal phrase, in a command line or in what an edit adds.

use unicode_normalization::UnicodeNormalization;

use super::command::without_permission_syntax;

/// A phrase with fewer characters than this, spaces aside, is in nearly every text.
const SHORTEST_PHRASE: usize = 3;
/// How SQL statements start. No program is run so.
const SQL: [&str; 7] = [
    "drop ",
    "alter ",
    "delete from ",
    "insert into ",
    "select ",
    "truncate table ",
    "create table ",
];

/// An item of `padroes`: a literal phrase, in any letter case and with any white space between its
/// words.
#[derive(Clone, Debug, PartialEq)]
pub struct TextTrigger(String);

impl TextTrigger {
    /// `None` if the phrase has under three characters, spaces aside.
    pub fn new(written: &str) -> Option<Self> {
        let phrase = folded(without_backticks(written));
        let length = phrase.chars().filter(|&c| c != ' ').count();
        (length >= SHORTEST_PHRASE).then_some(Self(phrase))
    }

    /// The phrase in the form in which it is compared.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.is_added("", text)
    }

    /// Whether the phrase occurs more often in `new` than in `old`.
    pub fn is_added(&self, old: &str, new: &str) -> bool {
        self.matches(&TextChange::new(old, new))
    }

    /// [`Self::is_added`], for trying many triggers on one change.
    pub fn matches(&self, change: &TextChange) -> bool {
        let count = |text: &str| text.matches(&self.0).count();
        change.new.contains(&self.0) && count(&change.new) > count(&change.old)
    }
}

/// A text before and after an edit, prepared once for any number of triggers. A command line is a
/// change from the empty text.
#[derive(Clone, Debug)]
pub struct TextChange {
    old: String,
    new: String,
}

impl TextChange {
    /// Whether the new text has a phrase, given as [`TextTrigger::as_str`] gives it.
    pub fn has(&self, phrase: &str) -> bool {
        self.new.contains(phrase)
    }

    pub fn new(old: &str, new: &str) -> Self {
        Self {
            old: folded(old),
            new: folded(new),
        }
    }
}

/// `text` in one letter case and Unicode form, with one space between its words.
fn folded(text: &str) -> String {
    let mut all = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !all.is_empty() {
            all.push(' ');
        }
        if word.is_ascii() {
            all.push_str(word);
        } else {
            // Going through upper case makes `ς` equal to `σ`, and `ß` to `ss`.
            all.extend(
                word.nfc()
                    .flat_map(char::to_uppercase)
                    .flat_map(char::to_lowercase),
            );
        }
    }
    all.make_ascii_lowercase();
    all
}

/// A pair of backticks around a trigger is Markdown.
fn without_backticks(written: &str) -> &str {
    let written = written.trim();
    let inner = written
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'));
    inner.unwrap_or(written)
}

/// Whether something given as a command is plainly not one, and so belongs among the text triggers.
/// Its first word decides: that is in capitals (`DROP TABLE`), starts an SQL statement
/// (`drop table`), or is code (`console.log(`, `dbg!`, `@ts-ignore`, `<script`, `#pragma`).
pub fn is_phrase(written: &str) -> bool {
    let written = without_permission_syntax(without_backticks(written));
    let first = written.split_whitespace().next().unwrap_or_default();
    let is_capitals = first.len() > 1
        && first
            .trim_end_matches(':')
            .bytes()
            .all(|c| c.is_ascii_uppercase());
    let start = folded(written) + " ";
    let is_sql = SQL.iter().any(|verb| start.starts_with(verb));
    // A command may start with a subshell, a substitution or `NAME=$(…)`.
    let name = first.split(['=', '$']).next().unwrap_or_default();
    let is_code = name.trim_start_matches(['(', '!']).contains(['(', '!'])
        || name.starts_with(['@', '<', '#'])
        || name.starts_with("//");
    (is_capitals || is_sql || is_code) && TextTrigger::new(written).is_some()
}
