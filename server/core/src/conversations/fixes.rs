//! The failures that a conversation got past, and what it did about them.
//!
//! A fix is a command that failed with a short error, and then passed in a changed form or after
//! another command, with no edit in between. An edit mends one fault in the code, which the same
//! error seldom means again. A wrong option or a missing step comes back.

use anstream::adapter::strip_str;
use memoria_format::limits::shorten;
use memoria_format::redact::redact;
use memoria_format::triggers::{CommandLine, Shell};
use memoria_format::util::hash;
use memoria_shared::conversation::Role;
use serde::{Deserialize, Serialize};

use super::turns::quoted;
use crate::command_output::{error_lines, hides_failure, is_question, marked_lines};

const ERROR_LINE_CHARACTERS: usize = 240;
/// A longer error is the report of a build or a test run, of which only a part is kept.
const MOST_LINES: usize = 11;
/// An error with fewer words than this says only that something failed.
const LEAST_WORDS: usize = 3;
/// A command that passes after more commands than this may pass for any reason.
const MOST_STEPS: usize = 3;
/// A command is another try of a failed one if it has this share of its words.
const SAME_WORDS_PERCENT: usize = 70;

/// What a conversation did between a command's failing and its passing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fix {
    /// The number of the failing command's turn.
    pub turn: usize,
    pub failed: String,
    /// What the agent said first after the failure.
    pub said: String,
    pub ran: Vec<String>,
    pub passed: String,
}

/// A conversation's recent failures that it has not got past yet, by their errors' keys.
#[derive(Default, Serialize, Deserialize)]
pub struct Failures(Vec<(i64, Fix)>);

/// The lines of a command's error, masked and without colour codes, or `None` if it did not fail.
pub fn error_of(command: &str, output: &str, has_failed: bool) -> Option<String> {
    if !(has_failed || hides_failure(command, Shell::Posix) && !marked_lines(output).is_empty()) {
        return None;
    }
    // What Memória prints is notes, perhaps of other projects.
    let is_own = command.contains("memoria")
        && (CommandLine::new(command, Shell::Posix).0.iter()).any(|it| it.program == "memoria");
    let plain = strip_str(if is_own { "" } else { output }).to_string();
    // The whole output is masked, since a secret may span lines.
    let output = redact(&plain);
    let mut lines = error_lines(&output, &marked_lines(&output), has_failed);
    lines.sort_by_key(|line| line.as_ptr());
    let lines = lines
        .iter()
        .map(|line| shorten(line, ERROR_LINE_CHARACTERS));
    Some(Vec::from_iter(lines).join("\n"))
}

/// An error's lines without the commands that a task runner prints after a `$`.
fn own_lines(error: &str) -> impl Iterator<Item = &str> {
    error.lines().filter(|line| !line.contains("$ "))
}

/// The line that says most plainly what went wrong.
pub fn gist(error: &str) -> String {
    let first = marked_lines(error)
        .first()
        .copied()
        .or_else(|| own_lines(error).next());
    quoted(first.unwrap_or_default())
}

/// A key that is equal when one program gives one short error, whatever its paths and numbers.
/// All of the error counts, since many faults share a line such as "task failed".
pub fn error_key(command: &str, error: &str) -> Option<i64> {
    let is_constant = |word: &&str| {
        word.contains(char::is_alphabetic)
            && !word.contains(|c: char| c == '/' || c.is_ascii_digit())
    };
    let words = Vec::from_iter(
        own_lines(error)
            .flat_map(str::split_whitespace)
            .filter(is_constant),
    );
    if own_lines(error).count() > MOST_LINES || words.len() < LEAST_WORDS {
        return None;
    }
    let line = CommandLine::new(command, Shell::Posix);
    let mut steps = line.0.iter();
    let first = steps.find(|it| it.program != "cd" && !it.program.contains('='));
    let program = &first.filter(|it| !is_question(it))?.program;
    Some(hash(format!("{program} {}", words.join(" ")).as_bytes()))
}

fn is_another_try(failed: &str, command: &str) -> bool {
    // Redirections come and go between tries.
    let words = Vec::from_iter(failed.split_whitespace().filter(|word| !word.contains('>')));
    let kept = (words.iter()).filter(|word| command.split_whitespace().any(|it| it == **word));
    kept.count() * 100 >= words.len() * SAME_WORDS_PERCENT
}

impl Failures {
    pub fn saw(&mut self, role: Role, text: &str) {
        match role {
            // The user may have done anything in the meantime.
            Role::Edit | Role::User => self.0.clear(),
            Role::Agent => {
                for (_, fix) in self.0.iter_mut().filter(|(_, fix)| fix.said.is_empty()) {
                    fix.said = quoted(text);
                }
            }
            Role::Command | Role::Error => {}
        }
    }

    /// Notes a command that ended with an exit code other than 0.
    pub fn failed(&mut self, turn: usize, command: &str, error: &str) {
        if let Some(key) = error_key(command, error) {
            self.0.retain(|(other, _)| *other != key);
            self.0.drain(..self.0.len().saturating_sub(MOST_STEPS));
            let failed = quoted(command);
            self.0.push((
                key,
                Fix {
                    turn,
                    failed,
                    ..Fix::default()
                },
            ));
        }
    }

    /// Notes a command that passed, and returns the fixes that it completes, by their errors' keys.
    pub fn passed(&mut self, command: &str) -> Vec<(i64, String)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let (command, mut fixes) = (quoted(command), Vec::new());
        self.0.retain_mut(|(key, fix)| {
            if !is_another_try(&fix.failed, &command) {
                fix.ran.push(command.clone());
                return fix.ran.len() <= MOST_STEPS;
            }
            // A plain retry teaches nothing.
            if command != fix.failed || !fix.ran.is_empty() {
                fix.passed.clone_from(&command);
                fixes.extend(serde_json::to_string(fix).map(|fix| (*key, fix)));
            }
            false
        });
        fixes
    }
}
