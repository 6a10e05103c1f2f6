//! The rules that an action sets off, and the notes about a file that is being edited.

use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::triggers::{CommandLine, EditedFile, command_among, path_among};
use memoria_format::util::OrLog;
use memoria_index::db::{RecallKey, Row, Snapshot};
use memoria_index::lookup;
use memoria_shared::kind::Kind;
use memoria_store::Result;

use super::offer::{MOST_NOTES, worded};
use super::{Action, Hook, PendingReply, Reply, Verdict};
use crate::recalled_note;
use crate::recalled_note::RecalledNote;

/// Of a file's notes, the best are picked among this many of the newest.
const NEWEST_ABOUT_A_FILE: usize = 24;

const DENIED: &str =
    "Memória held this back once, because it matches a saved rule about what not to do:";
const AFTER_DENIED: &str = "\nNothing was run or changed. If the rule does not apply here, or the user asked for this, the same call will go through.";
const ASKED: &str = "A rule saved in Memória asks for the user's confirmation of this action:";
const FOR_COMMAND: &str = "Memória recalled these saved notes about this command:";
const FOR_FILE: &str = "Memória recalled these saved notes about this file:";

/// What a note does to an action, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Asks,
    Denies,
    Advises,
    /// The note names the file, but has no trigger for it.
    Informs,
}

struct Raised {
    note: RecalledNote,
    effect: Effect,
}

impl AsRef<RecalledNote> for Raised {
    fn as_ref(&self) -> &RecalledNote {
        &self.note
    }
}

impl Hook<'_> {
    pub(super) fn before_action(&self, action: &Action) -> Result<PendingReply> {
        let (mut raised, opening) = match action {
            Action::Run(line, shell) => {
                let line = CommandLine::new(line, *shell);
                (
                    recalled_note::with_files_checked(self.memory, self.scope, |snapshot| {
                        raised_by_command(snapshot, &line)
                    })?,
                    FOR_COMMAND,
                )
            }
            Action::Edit(path) => {
                let file = super::edited_file::locate(
                    path,
                    self.memory.settings(),
                    self.scope.project.as_ref(),
                );
                (
                    recalled_note::with_files_checked(self.memory, self.scope, |snapshot| {
                        raised_by_edit(snapshot, &file)
                    })?,
                    FOR_FILE,
                )
            }
        };
        log::debug!("the action brings up {} notes", raised.len());
        if raised.is_empty() {
            return Ok(PendingReply::default());
        }
        raised.sort_by_key(|raised| raised.effect);
        let question = ruling(Verdict::Ask, ASKED, &with(Effect::Asks, &raised), "");
        let Some(mut conversation) = self.conversation().or_log("open the conversation's record")
        else {
            return Ok(PendingReply {
                reply: question,
                ..PendingReply::default()
            });
        };
        if !conversation.is_first_to_handle(self.event) {
            return Ok(PendingReply::default());
        }
        // Every denying rule is marked, even one that does not fit in the reply, so that the second
        // try does go through.
        let mut denying = with(Effect::Denies, &raised);
        denying.retain(|rule| conversation.mark_denied(&rule.card.id));
        let reply = conversation
            .offer(ruling(Verdict::Deny, DENIED, &denying, AFTER_DENIED).or(question.clone()))
            .or_else(|| conversation.offer_new(opening, raised.iter().map(|raised| &raised.note)));
        Ok(PendingReply {
            unrecorded: question,
            ..PendingReply::new(reply, conversation)
        })
    }
}

fn with(effect: Effect, raised: &[Raised]) -> Vec<&RecalledNote> {
    raised
        .iter()
        .filter(|raised| raised.effect == effect)
        .map(|raised| &raised.note)
        .collect()
}

fn ruling(
    verdict: Verdict,
    opening: &str,
    rules: &[&RecalledNote],
    closing: &str,
) -> Option<Reply> {
    worded(opening, rules, closing).map(|reply| Reply {
        verdict: Some(verdict),
        ..reply
    })
}

fn raised_by_command(snapshot: &Snapshot, line: &CommandLine) -> Result<Vec<Raised>> {
    let mut raised = Vec::new();
    for row in lookup::by_recall_key(snapshot, line.keys().map(RecallKey::Command), usize::MAX)? {
        let details = snapshot.details(row.doc)?;
        if command_among(&details.commands, line).is_some() {
            raised.push(triggered(snapshot, row, details.confirm)?);
        }
    }
    Ok(raised)
}

fn raised_by_edit(snapshot: &Snapshot, file: &EditedFile) -> Result<Vec<Raised>> {
    let mut raised = Vec::new();
    for row in lookup::by_recall_key(snapshot, file.keys().map(RecallKey::Path), usize::MAX)? {
        let details = snapshot.details(row.doc)?;
        if path_among(
            &details.paths,
            file,
            project_key(&row.card.project) == GLOBAL,
        )
        .is_some()
        {
            raised.push(triggered(snapshot, row, details.confirm)?);
        }
    }
    let mut naming = lookup::by_recall_key(
        snapshot,
        file.is_in_project
            .then_some(RecallKey::File(&file.relative)),
        NEWEST_ABOUT_A_FILE,
    )?;
    naming.retain(|row| {
        raised
            .iter()
            .all(|raised| raised.note.card.id != row.card.id)
    });
    naming.sort_by_key(|row| (!row.card.kind.is_rule(), row.card.kind == Kind::History));
    for row in naming.into_iter().take(MOST_NOTES) {
        raised.push(Raised {
            note: recalled_note::recall(snapshot, row)?,
            effect: Effect::Informs,
        });
    }
    Ok(raised)
}

fn triggered(snapshot: &Snapshot, row: Row, confirm: bool) -> Result<Raised> {
    let effect = match row.card.kind {
        _ if confirm => Effect::Asks,
        Kind::Dont => Effect::Denies,
        _ => Effect::Advises,
    };
    Ok(Raised {
        note: recalled_note::recall(snapshot, row)?,
        effect,
    })
}
