//! The rules that an action sets off, and the notes about a file that is being edited.

use memoria_shared::kind::Kind;

use super::offer::{MOST_NOTES, worded};
use super::{Action, Hook, Reaction, Speech, Verdict};
use crate::Result;
use crate::index::{Cue, Row, Snapshot};
use crate::project::{GLOBAL, project_key};
use crate::recollection::Recollection;
use crate::rules::{CommandLine, EditedFile, command_among, path_among};

/// Of a file's notes, the best are picked among this many of the newest.
const NEWEST_ABOUT_A_FILE: usize = 24;

const DENIED: &str = "Memória held this back once, because it matches a saved rule about what not to do:";
const AFTER_DENIED: &str = "\nNothing was run or changed. If the rule does not apply here, or the user asked for this, the same call will go through.";
const ASKED: &str = "A rule saved in Memória asks for the user's confirmation of this action:";
const FOR_COMMAND: &str = "Memória recalled these saved notes about this command:";
const FOR_FILE: &str = "Memória recalled these saved notes about this file:";

/// Strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    Asks,
    Denies,
    Advises,
    /// It names the file, and has no trigger for it.
    Informs,
}

struct Raised {
    note: Recollection,
    force: Force,
}

impl AsRef<Recollection> for Raised {
    fn as_ref(&self) -> &Recollection {
        &self.note
    }
}

impl Hook<'_> {
    pub(super) fn guard(&self, action: &Action) -> Result<Reaction> {
        let (mut raised, opening) = match action {
            Action::Run(line, shell) => {
                let line = CommandLine::new(line, *shell);
                (self.memory.checked(self.scope, |snapshot| snapshot.raised_by_command(&line))?, FOR_COMMAND)
            }
            Action::Edit(path) => {
                let file = EditedFile::new(path, self.memory.settings(), self.scope.project.as_ref());
                (self.memory.checked(self.scope, |snapshot| snapshot.raised_by_edit(&file))?, FOR_FILE)
            }
        };
        if raised.is_empty() {
            return Ok(Reaction::default());
        }
        raised.sort_by_key(|raised| raised.force);
        let question = ruling(Verdict::Ask, ASKED, &with(Force::Asks, &raised), "");
        let Ok(mut conversation) = self.conversation() else {
            return Ok(Reaction { speech: question, ..Reaction::default() });
        };
        if !conversation.claim(self.event) {
            return Ok(Reaction::default());
        }
        // All are marked, even those that there is no room for, so that the second try does go through.
        let mut denying = with(Force::Denies, &raised);
        denying.retain(|rule| conversation.mark_denied(&rule.card.id));
        let speech = conversation
            .offer(ruling(Verdict::Deny, DENIED, &denying, AFTER_DENIED).or(question.clone()))
            .or_else(|| conversation.offer_new(opening, raised.iter().map(|raised| &raised.note)));
        Ok(Reaction { unrecorded: question, ..Reaction::new(speech, conversation) })
    }
}

fn with(force: Force, raised: &[Raised]) -> Vec<&Recollection> {
    raised.iter().filter(|raised| raised.force == force).map(|raised| &raised.note).collect()
}

fn ruling(verdict: Verdict, opening: &str, rules: &[&Recollection], closing: &str) -> Option<Speech> {
    worded(opening, rules, closing).map(|speech| Speech { verdict: Some(verdict), ..speech })
}

impl Snapshot<'_> {
    fn raised_by_command(&self, line: &CommandLine) -> Result<Vec<Raised>> {
        let mut raised = Vec::new();
        for row in self.cued(line.keys().map(Cue::Command), usize::MAX)? {
            let details = self.details(row.doc)?;
            if command_among(&details.commands, line).is_some() {
                raised.push(self.triggered(row, details.confirm)?);
            }
        }
        Ok(raised)
    }

    fn raised_by_edit(&self, file: &EditedFile) -> Result<Vec<Raised>> {
        let mut raised = Vec::new();
        for row in self.cued(file.keys().map(Cue::Path), usize::MAX)? {
            let details = self.details(row.doc)?;
            if path_among(&details.paths, file, project_key(&row.card.project) == GLOBAL).is_some() {
                raised.push(self.triggered(row, details.confirm)?);
            }
        }
        let mut naming = self.cued(file.is_in_project.then_some(Cue::File(&file.relative)), NEWEST_ABOUT_A_FILE)?;
        naming.retain(|row| raised.iter().all(|raised| raised.note.card.id != row.card.id));
        naming.sort_by_key(|row| (!row.card.kind.is_rule(), row.card.kind == Kind::History));
        for row in naming.into_iter().take(MOST_NOTES) {
            raised.push(Raised { note: self.recollect(row)?, force: Force::Informs });
        }
        Ok(raised)
    }

    fn triggered(&self, row: Row, confirm: bool) -> Result<Raised> {
        let force = match row.card.kind {
            _ if confirm => Force::Asks,
            Kind::Dont => Force::Denies,
            _ => Force::Advises,
        };
        Ok(Raised { note: self.recollect(row)?, force })
    }
}
