//! The note that quotes an error in a command's output.

use memoria_format::triggers::CommandLine;
use memoria_format::util::OrLog;
use memoria_index::auto_recall::{self, Weighed};
use memoria_index::db::Snapshot;
use memoria_shared::kind::Kind;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::offer::Wording;
use super::save_hints::is_question;
use super::{Action, Command, Conversation, Hook, Reply};
use crate::recalled_note::{RecalledNote, with_files_checked};

const FOR_ERROR: Wording =
    Wording::recalled("Memória recalled a saved note that quotes this error:");
/// Parts of words that make a line an error. Lines with none are looked at only near the end of a
/// command that failed, or may have.
const ERROR_WORDS: [&str; 24] = [
    "error",
    "err!",
    "erro:",
    "fail",
    "fatal",
    "panic",
    "exception",
    "denied",
    "refused",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable",
    "not found",
    "no such",
    "invalid",
    "timed out",
    "unexpected",
    "unknown",
    "undefined",
    "exceeded",
    "forbidden",
    "unauthorized",
];
const MOST_MARKED_LINES: usize = 12;
const LAST_LINES: usize = 12;
const LINE_BYTES: usize = 600;
/// How much is read at each end of a long output.
const READ_BYTES: usize = 32 << 10;

impl Hook<'_> {
    pub(super) fn after_action(
        &self,
        conversation: &mut Conversation,
        action: Option<&Action>,
        output: &str,
        has_failed: bool,
    ) -> Reply {
        let command = if let Some(Action::Run(command)) = action {
            Some(command)
        } else {
            None
        };
        let is_on = self.is_on(self.event.name);
        let may_have_failed = has_failed || command.is_some_and(hides_failure);
        let marked = marked_lines(output);
        let lines = if is_on {
            error_lines(output, &marked, may_have_failed)
        } else {
            Vec::new()
        };
        let ask = |snapshot: &Snapshot| {
            let best = quoting(snapshot, &lines)?.into_iter().take(1);
            best.map(|weighed| RecalledNote::found(snapshot, weighed))
                .collect()
        };
        let notes = (!lines.is_empty()).then(|| {
            with_files_checked(self.memory, self.scope, ask).or_log("search for the error")
        });
        let notes = notes.flatten().unwrap_or_default();
        let hint = command.and_then(|command| {
            let has_failed = has_failed || may_have_failed && !marked.is_empty();
            self.hint_after_command(conversation, command, output, has_failed)
        });
        let hint = hint.or_else(|| {
            self.hint_after_edit(conversation, action.filter(|_| is_on && !has_failed)?)
        });
        FOR_ERROR.offer_new(conversation, &notes).followed_by(hint)
    }
}

/// The memories that quote one of the lines, best first. A task's history is no lesson, and is left
/// out.
pub(super) fn quoting(snapshot: &Snapshot, lines: &[&str]) -> Result<Vec<Weighed>> {
    let kinds = [Kind::Lesson, Kind::Do, Kind::Dont, Kind::Plain]
        .into_iter()
        .chain(Kind::OF_AUTO_MEMORY)
        .collect();
    auto_recall::quoting(
        snapshot,
        lines,
        &Filter {
            kinds,
            ..snapshot.scope.auto_recall_filter()
        },
    )
}

/// Whether the line's exit code may not be that of its real work, as in `make 2>&1 | tail`.
pub(super) fn hides_failure(command: &Command) -> bool {
    command.line.contains(['|', ';'])
        && !CommandLine::new(&command.line, command.shell)
            .0
            .iter()
            .filter(|step| step.program != "cd")
            .take(1)
            .all(is_question)
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| &line[..line.floor_char_boundary(LINE_BYTES)])
}

/// The distinct lines that speak of an error. A count of none, as in `0 failed`, is no error.
pub(super) fn marked_lines(output: &str) -> Vec<&str> {
    let (start, rest) = output.split_at(output.floor_char_boundary(READ_BYTES));
    let end = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(READ_BYTES))..];
    let mut seen = foldhash::HashSet::default();
    let is_marked = |line: &&str| {
        let lower = format!(" {}", line.to_ascii_lowercase())
            .replace(" 0 fail", "")
            .replace(" 0 error", "");
        ERROR_WORDS.iter().any(|word| lower.contains(word)) && seen.insert(lower)
    };
    lines(start).chain(lines(end)).filter(is_marked).collect()
}

/// The first and the last of the marked lines, and the output's last lines if the command may have
/// failed.
pub(super) fn error_lines<'a>(
    output: &'a str,
    marked: &[&'a str],
    may_have_failed: bool,
) -> Vec<&'a str> {
    let (first, rest) = marked.split_at(marked.len().min(MOST_MARKED_LINES / 2));
    let mut chosen = [
        first,
        &rest[rest.len().saturating_sub(MOST_MARKED_LINES / 2)..],
    ]
    .concat();
    for line in lines(output)
        .rev()
        .take(if may_have_failed { LAST_LINES } else { 0 })
    {
        if !chosen.contains(&line) {
            chosen.push(line);
        }
    }
    chosen
}
