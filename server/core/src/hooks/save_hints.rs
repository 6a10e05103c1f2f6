//! A line that suggests a save, at the moments when something is likely to have been learned.

use std::fs;

use jiff::Timestamp;
use memoria_format::inert::one_line;
use memoria_format::triggers::{CommandLine, Invocation};
use memoria_format::util::OrLog;
use memoria_index::rule_files::offered_folders;
use serde::{Deserialize, Serialize};

use super::{Action, Command, Conversation, Hook};
use crate::command_output::{hides_failure, signature};
use crate::phrases::Phrases;

const MOST_HINTS: u32 = 2;
/// How often a command must fail before its fix earns a save hint. A single failure may well be a
/// typo.
const LEAST_FAILURES: u32 = 2;
const REMEMBERED_COMMANDS: usize = 32;
/// How far back a save counts in a conversation whose start was not seen.
const UNSEEN_MILLISECONDS: i64 = 3_600_000;

const FIXED: &str = "Memória: this command kept failing and now works. If the cause was not obvious, a lesson saved \
                     with {save}, quoting the error, will come up when that error does.";
const COMMITTED: &str = "Memória: this work is committed, and no note was saved about it. If it settled or taught \
                         something that the code does not show, {save} keeps that for later conversations.";

const WROTE_MEMORY: &str = "Memória recalls this memory too. Call {update} on {id} with sinonimos and ficheiros; if it is \
                            a rule, add tipo and comandos, caminhos or padroes, and it will come before the action.";
const CORRECTED: &str = "Memória: the user seems to be correcting you. If this should hold in later conversations too, \
                         save it with {save} as a rule, with the reason and its triggers.";

/// What people say when they correct an agent for good. The phrases are model-written.
const CORRECTIONS: Phrases = Phrases(
    "no never, no don't, no do not, no always, never do, don't ever, don't do that, from now on, \
    I told you, stop doing, não nunca, nunca mais, nunca faças, nunca faça, não faças, não faça, a partir de agora, já te disse, \
    कभी मत, ऐसा मत, आगे से, अब से, אל תעשה, אף פעם אל, לעולם אל, מעכשיו, אמרתי לך",
);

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

    fn count_failure(&mut self, line: &CommandLine, now: i64) {
        let Some(command) = signature(line) else {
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
            last: now,
        });
    }

    fn take_failing(&mut self, command: i64) -> Option<Failing> {
        self.failing
            .extract_if(.., |failing| failing.command == command)
            .next()
    }
}

impl Hook<'_> {
    /// Counts a failure, or suggests a save after a fix or a commit.
    pub(super) fn hint_after_command(
        &self,
        conversation: &mut Conversation,
        command: &Command,
        output: &str,
        has_failed: bool,
    ) -> Option<String> {
        let (line, now) = (
            CommandLine::new(&command.line, command.shell),
            Timestamp::now().as_millisecond(),
        );
        // Where the exit code is another command's, only git's own summary shows that it committed.
        let is_commit = line.0.iter().any(is_commit)
            && if hides_failure(&command.line, command.shell) {
                output.contains(" changed")
            } else {
                !has_failed
            };
        if has_failed && !is_commit {
            if conversation.is_first_to_handle(self.event) {
                conversation.state().save_hints.count_failure(&line, now);
            }
            return None;
        } else if !self.is_on(self.event.name) {
            return None;
        }
        let fixed = signature(&line)
            .and_then(|command| conversation.state().save_hints.take_failing(command));
        let fixed = fixed.filter(|failing| failing.times >= LEAST_FAILURES);
        if fixed.is_none() && !is_commit || !conversation.is_first_to_handle(self.event) {
            return None;
        }
        let hints = &mut conversation.state().save_hints;
        let (text, since) = match fixed {
            Some(failing) => (FIXED, failing.last),
            None => (
                COMMITTED,
                hints.work_since.unwrap_or(now - UNSEEN_MILLISECONDS),
            ),
        };
        if is_commit {
            hints.work_since = Some(now);
        }
        (self.last_save() < Some(since)).then(|| self.hint(hints, text))?
    }

    /// Suggests a save when the user corrects the agent.
    pub(super) fn hint_after_prompt(
        &self,
        conversation: &mut Conversation,
        prompt: &str,
    ) -> Option<String> {
        let is_new_correction = is_correction(prompt) && conversation.mark_offered(prompt);
        is_new_correction.then(|| self.hint(&mut conversation.state().save_hints, CORRECTED))?
    }

    /// Suggests an annotation when the agent has written a memory of its own. The memory is indexed
    /// at once, so that it can be recalled with no server running.
    pub(super) fn hint_after_edit(
        &self,
        conversation: &mut Conversation,
        action: &Action,
    ) -> Option<String> {
        let Action::Edit(edits) = action else {
            return None;
        };
        let (root, relative) = edits
            .iter()
            .find_map(|edit| self.scope.locate(edit.path.to_str()?))?;
        if root.annotations.is_none()
            || !memoria_store::sources::policy(root.policy.source).is_recalled_unasked
        {
            return None;
        }
        self.memory.index().refresh(root, &[&relative]);
        let id = root.id_of(&relative);
        let memory = self
            .scope
            .open(&id)
            .or_log("read the new memory")??
            .document;
        let is_due = memory.details.applies_in.is_none()
            && conversation.mark_offered(&format!("annotate {id}"));
        is_due.then(|| {
            one_line(
                &WROTE_MEMORY
                    .replace("{update}", self.tools.update)
                    .replace("{id}", &id),
            )
        })
    }

    fn hint(&self, hints: &mut SaveHints, text: &str) -> Option<String> {
        (hints.given < MOST_HINTS).then(|| {
            hints.given += 1;
            text.replace("{save}", self.tools.save)
        })
    }

    /// When something was last saved, judged by the folders: every save puts a file into its
    /// folder, whichever program makes it. An empty folder was only just made.
    fn last_save(&self) -> Option<i64> {
        let folders = offered_folders(self.scope)
            .into_iter()
            .map(|(root, folder)| root.path.join(folder));
        let filled = folders
            .filter(|folder| fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some()));
        let changed = filled.filter_map(|folder| {
            Timestamp::try_from(fs::metadata(folder).ok()?.modified().ok()?).ok()
        });
        changed.max().map(|time| time.as_millisecond())
    }
}

fn is_correction(prompt: &str) -> bool {
    // A correction is short, or comes first. Further on, the words are more likely pasted.
    CORRECTIONS.occur_in(&prompt[..prompt.floor_char_boundary(300)])
}

fn is_commit(step: &Invocation) -> bool {
    let only_tells = step
        .arguments
        .iter()
        .any(|argument| ["--dry-run", "--help", "-h"].contains(&argument.as_str()));
    step.program == "git" && step.subcommand() == Some("commit") && !only_tells
}
