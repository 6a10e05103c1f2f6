//! The note that quotes an error in a command's output.

use memoria_format::util::OrLog;
use memoria_index::auto_recall::{self, Weighed};
use memoria_index::db::Snapshot;
use memoria_shared::kind::Kind;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::offer::Wording;
use super::{Action, Conversation, Hook, Reply};
use crate::command_output::{error_lines, hides_failure, marked_lines};
use crate::recalled_note::{RecalledNote, with_files_checked};

const FOR_ERROR: Wording =
    Wording::recalled("Memória recalled a saved note that quotes this error:");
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
        let may_have_failed =
            has_failed || command.is_some_and(|it| hides_failure(&it.line, it.shell));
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
        let reply = FOR_ERROR.offer_new(conversation, &notes).followed_by(hint);
        match command.filter(|_| !lines.is_empty() && notes.is_empty()) {
            Some(command) => {
                self.with_earlier_fix(conversation, reply, command, (output, has_failed))
            }
            None => reply,
        }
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
