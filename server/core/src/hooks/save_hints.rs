//! A line that suggests a save, at the moments when something is likely to have been learned.

use std::fs;

use jiff::Timestamp;
use memoria_format::triggers::{CommandLine, Invocation};
use memoria_format::util::hash;
use memoria_store::Result;
use serde::{Deserialize, Serialize};

use super::{Action, Hook, PendingReply, Reply};

const MOST_HINTS: u32 = 2;
/// How often a command must fail before its fix earns a save hint. A single failure may well be a
/// typo.
const LEAST_FAILURES: u32 = 2;
const REMEMBERED_COMMANDS: usize = 32;
/// How far back a save counts in a conversation whose start was not seen.
const UNSEEN_MILLISECONDS: i64 = 3_600_000;
/// Programs that fail just to say "no" or "not there", which teaches nothing.
const QUESTIONS: [&str; 12] = [
    "grep", "rg", "test", "[", "[[", "ls", "cat", "diff", "cmp", "which", "find", "pgrep",
];

const FIXED: &str = "Memória: this command kept failing and now works. If the cause was not obvious, a lesson saved \
                     with {save}, quoting the error, will come up when that error does.";
const COMMITTED: &str = "Memória: this work is committed, and no note was saved about it. If it settled or taught \
                         something that the code does not show, {save} keeps that for later conversations.";

/// What a conversation remembers in order to time its save hints. Times are Unix milliseconds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SaveHints {
    given: u32,
    /// The start of the conversation, or its last commit.
    work_since: Option<i64>,
    failing: Vec<Failing>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Failing {
    command: i64,
    times: u32,
    last: i64,
}

impl SaveHints {
    pub fn begin(&mut self, now: i64) {
        self.work_since.get_or_insert(now);
    }

    pub(crate) fn count_failure(&mut self, action: &Action) {
        let Some(command) = command_line(action).as_ref().and_then(signature) else {
            return;
        };
        let times = self
            .take_failing(command)
            .map_or(0, |failing| failing.times)
            + 1;
        self.failing
            .drain(..self.failing.len().saturating_sub(REMEMBERED_COMMANDS));
        self.failing.push(Failing {
            command,
            times,
            last: Timestamp::now().as_millisecond(),
        });
    }

    fn take_failing(&mut self, command: i64) -> Option<Failing> {
        self.failing
            .extract_if(.., |failing| failing.command == command)
            .next()
    }
}

impl Hook<'_> {
    pub(super) fn succeeded(&self, action: &Action) -> Result<PendingReply> {
        let Some(line) = command_line(action) else {
            return Ok(PendingReply::default());
        };
        let (mut conversation, now) = (self.conversation()?, Timestamp::now().as_millisecond());
        let fixed = signature(&line)
            .and_then(|command| conversation.state.save_hints.take_failing(command));
        let fixed = fixed.filter(|failing| failing.times >= LEAST_FAILURES);
        let is_commit = line.0.iter().any(is_commit);
        if fixed.is_none() && !is_commit || !conversation.is_first_to_handle(self.event) {
            return Ok(PendingReply::new(None, conversation));
        }
        let save_hints = &mut conversation.state.save_hints;
        let (text, since) = match fixed {
            Some(failing) => (FIXED, failing.last),
            None => (
                COMMITTED,
                save_hints.work_since.unwrap_or(now - UNSEEN_MILLISECONDS),
            ),
        };
        save_hints.work_since = if is_commit {
            Some(now)
        } else {
            save_hints.work_since
        };
        let is_due = save_hints.given < MOST_HINTS && self.last_save() < Some(since);
        save_hints.given += u32::from(is_due);
        Ok(PendingReply::new(
            is_due.then(|| Reply {
                text: text.replace("{save}", self.tools.save),
                ..Reply::default()
            }),
            conversation,
        ))
    }

    /// When something was last saved, judged by the folders: every save puts a file into its
    /// folder, whichever program makes it.
    fn last_save(&self) -> Option<i64> {
        let notes = self
            .note_folders()
            .into_iter()
            .map(|folder| self.scope.notes().path.join(folder));

        let folders = notes.chain(self.other_roots().map(|root| root.path.clone()));
        let changed = folders.filter_map(|folder| {
            Timestamp::try_from(fs::metadata(folder).ok()?.modified().ok()?).ok()
        });
        changed.max().map(|time| time.as_millisecond())
    }
}

fn command_line(action: &Action) -> Option<CommandLine> {
    match action {
        Action::Run(line, shell) => Some(CommandLine::new(line, *shell)),
        Action::Edit(_) => None,
    }
}

/// A hash that is equal for two tries of one command, whatever their options, folder and variables.
fn signature(line: &CommandLine) -> Option<i64> {
    line.0
        .last()
        .filter(|last| !QUESTIONS.contains(&last.program.as_str()))?;
    let steps = line
        .0
        .iter()
        .filter(|step| step.program != "cd" && !step.program.contains('='));
    let words: Vec<&str> = steps
        .flat_map(|step| [&step.program, step.subcommand().unwrap_or_default()])
        .collect();
    (!words.is_empty()).then(|| hash(words.join("\0").as_bytes()))
}

fn is_commit(step: &Invocation) -> bool {
    let only_tells = step
        .arguments
        .iter()
        .any(|argument| ["--dry-run", "--help", "-h"].contains(&argument.as_str()));
    step.program == "git" && step.subcommand() == Some("commit") && !only_tells
}
