//! The failures that a conversation got past, and what it did about them.

use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_format::redact::redact;
use memoria_format::triggers::{CommandLine, Shell};
use memoria_format::util::hash;
use memoria_shared::conversation::Role;
use serde::{Deserialize, Serialize};

use crate::command_output::{error_lines, hides_failure, marked_lines, signature};

const ERROR_LINE_CHARACTERS: usize = 240;
const QUOTED_CHARACTERS: usize = 200;
/// A command that passes more turns than this after it failed may pass for any reason.
const MOST_TURNS: usize = 10;
const MOST_STEPS: usize = 3;
/// An error's line with fewer words than this says only that something failed.
const LEAST_WORDS: usize = 5;

/// What a conversation did between a command's failing and its passing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fix {
    /// The number of the failing command's turn.
    pub turn: usize,
    pub failed: String,
    /// What the agent said first after the failure.
    pub said: String,
    pub ran: Vec<String>,
    pub edited: Vec<String>,
    pub passed: String,
}

/// A conversation's recent failures that it has not got past yet.
#[derive(Default, Serialize, Deserialize)]
pub struct Failures(Vec<Failure>);

#[derive(Serialize, Deserialize)]
struct Failure {
    command: i64,
    errors: Vec<i64>,
    fix: Fix,
}

/// The masked lines of a command's error, or `None` if it did not fail.
pub fn error_of(command: &str, output: &str, has_failed: bool) -> Option<String> {
    if !(has_failed || hides_failure(command, Shell::Posix) && !marked_lines(output).is_empty()) {
        return None;
    }
    // What Memória prints is notes, perhaps of other projects.
    let is_own = command.contains("memoria")
        && (CommandLine::new(command, Shell::Posix).0.iter()).any(|it| it.program == "memoria");
    // The whole output is masked, since a secret may span lines.
    let output = redact(if is_own { "" } else { output });
    let mut lines = error_lines(&output, &marked_lines(&output), has_failed);
    lines.sort_by_key(|line| line.as_ptr());
    let lines = lines
        .iter()
        .map(|line| shorten(line, ERROR_LINE_CHARACTERS));
    Some(Vec::from_iter(lines).join("\n"))
}

/// The lines that tell one error from another, each with a key that leaves out paths and numbers.
pub fn telling_lines(error: &str) -> Vec<(i64, &str)> {
    let keyed = |line| {
        let is_constant = |word: &&str| !word.contains(|c: char| c == '/' || c.is_ascii_digit());
        let words: Vec<&str> = str::split_whitespace(line).filter(is_constant).collect();
        let count = words
            .iter()
            .filter(|word| word.contains(char::is_alphabetic))
            .count();
        (count >= LEAST_WORDS).then(|| (hash(words.join(" ").as_bytes()), line))
    };
    // Task runners print each command after a `$`.
    error
        .lines()
        .filter(|line| !line.contains("$ "))
        .filter_map(keyed)
        .collect()
}

fn quoted(text: &str) -> String {
    shorten(
        &one_line(&shorten(text, 2 * QUOTED_CHARACTERS)),
        QUOTED_CHARACTERS,
    )
}

impl Failures {
    pub fn saw(&mut self, role: Role, text: &str) {
        for Failure { fix, .. } in &mut self.0 {
            match role {
                Role::Agent if fix.said.is_empty() => fix.said = quoted(text),
                Role::Edit if !fix.edited.contains(&quoted(text)) => fix.edited.push(quoted(text)),
                _ => {}
            }
        }
        self.0
            .retain(|failure| failure.fix.edited.len() <= MOST_STEPS);
    }

    /// Notes a command, and returns the fixes that its passing completes, by their errors' keys.
    pub fn ran(&mut self, turn: usize, command: &str, error: Option<&str>) -> Vec<(i64, String)> {
        self.0
            .retain(|failure| turn - failure.fix.turn <= MOST_TURNS);
        if self.0.is_empty() && error.is_none() {
            return Vec::new();
        }
        let Some(same) = signature(&CommandLine::new(command, Shell::Posix)) else {
            return Vec::new();
        };
        let earlier = self.0.extract_if(.., |it| it.command == same).next();
        if let Some(error) = error {
            self.0.push(Failure {
                command: same,
                errors: telling_lines(error).iter().map(|(key, _)| *key).collect(),
                fix: Fix {
                    turn,
                    failed: quoted(command),
                    ..Fix::default()
                },
            });
            return Vec::new();
        }
        for Failure { fix, .. } in &mut self.0 {
            fix.ran
                .extend((fix.ran.len() < MOST_STEPS).then(|| quoted(command)));
        }
        let Some(Failure {
            errors, mut fix, ..
        }) = earlier
        else {
            return Vec::new();
        };
        fix.passed = quoted(command);
        // A retry teaches nothing, and edits alone mend that one fault in the code, which the same
        // error seldom means again. What carries over is another command.
        if fix.ran.is_empty() && (fix.passed == fix.failed || !fix.edited.is_empty()) {
            return Vec::new();
        }
        let fix = serde_json::to_string(&fix).unwrap_or_default();
        errors.into_iter().map(|key| (key, fix.clone())).collect()
    }
}
