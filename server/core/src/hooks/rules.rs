//! The rules that an action sets off, and the notes about a file that is read or edited.

use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::triggers::{Attempt, EditedFile, Fired};
use memoria_format::util::OrLog;
use memoria_index::db::{RecallKey, Row, Snapshot};
use memoria_index::{lookup, rule_files};
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::note::Details;
use memoria_store::project::CurrentProject;
use memoria_store::{Error, Result};

use super::attempt::{attempt, locate};
use super::offer::{MOST_NOTES, Wording};
use super::{Action, BEFORE_ACTION, Conversation, Hook, Reply, Verdict};
use crate::recalled_note::{RecalledNote, recall, with_files_checked};

/// Of a file's notes, the best are picked among this many of the newest.
const NEWEST_ABOUT_A_FILE: usize = 24;

const HELD: Wording = Wording {
    closing: "\nNothing was run or changed. Once the rule is met, or if it does not apply or the user asked for this, exactly the same call will go through.",
    notice: "notice-held",
    ..Wording::recalled("Memória held this back once, because it matches a saved rule:")
};
const ASKED: Wording = Wording {
    notice: "notice-asked",
    ..Wording::recalled("A rule saved in Memória asks for the user's confirmation of this action:")
};
const FOR_COMMAND: Wording =
    Wording::recalled("Memória recalled these saved notes about this command:");
const FOR_FILE: Wording = Wording::recalled("Memória recalled these saved notes about this file:");
/// Marks a call as a repeat where nothing can be written to remember that it was held.
const RULE_READ: &str = "memoria-rule-read";

/// What a note does to an action, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Asks,
    Holds,
    Advises,
    /// The note names the file, and has no trigger for it.
    Informs,
}

pub(super) struct Raised {
    pub note: RecalledNote,
    effect: Effect,
    /// The trigger that fired, or the file that the note names.
    pub cause: String,
}

impl AsRef<RecalledNote> for Raised {
    fn as_ref(&self) -> &RecalledNote {
        &self.note
    }
}

/// An action in the forms that triggers are matched against.
struct Parsed {
    /// As each project sees it: the current one, and then those that have it as a submodule.
    attempts: Vec<(String, Attempt)>,
    /// The files whose notes are worth giving.
    opened: Vec<EditedFile>,
}

impl Hook<'_> {
    pub(super) fn before_action(
        &self,
        conversation: &mut Conversation,
        action: &Action,
    ) -> Result<Reply> {
        let mut raised = self.raised_by(action)?;
        log::debug!("the action brings up {} notes", raised.len());
        if raised.is_empty() || !conversation.is_first_to_handle(self.event) {
            return Ok(Reply::default());
        }
        raised.sort_by_key(|raised| raised.effect);
        let with = |effect| {
            raised
                .iter()
                .filter(move |raised| raised.effect == effect)
                .map(|raised| &raised.note)
        };
        let (call, is_marked_read) = match action {
            Action::Run(command) => (
                command.line.trim().to_owned(),
                command.line.contains(RULE_READ),
            ),
            Action::Read(_) => (String::new(), false),
            Action::Edit(edits) => {
                let paths: Vec<_> = edits
                    .iter()
                    .map(|edit| edit.path.to_string_lossy())
                    .collect();
                (
                    paths.join("\n"),
                    edits.iter().any(|edit| edit.new.contains(RULE_READ)),
                )
            }
        };
        // Every rule records the call, even one that the reply has no space for, so that a repeat
        // does go through.
        let holding: Vec<_> = with(Effect::Holds)
            .filter(|rule| conversation.holds(&rule.card.id, &call) && !is_marked_read)
            .collect();
        let rulings = [
            (Verdict::Deny, HELD, holding),
            (Verdict::Ask, ASKED, with(Effect::Asks).collect()),
        ];
        for (verdict, wording, rules) in rulings {
            if let Some(reply) = wording.offer(conversation, &rules) {
                return Ok(Reply {
                    verdict: Some(verdict),
                    ..reply
                });
            }
        }
        if !self.event.hears_before {
            return Ok(Reply::default());
        }
        Ok(advice(conversation, action, &raised))
    }

    /// The notes about an action, for a model that could not be given them before it.
    pub(super) fn late_advice(
        &self,
        conversation: &mut Conversation,
        action: &Action,
    ) -> Result<Reply> {
        if !self.is_on(BEFORE_ACTION) {
            return Ok(Reply::default());
        }
        let mut raised = self.raised_by(action)?;
        raised.sort_by_key(|raised| raised.effect);
        Ok(advice(conversation, action, &raised))
    }

    /// From the index if that has all the rules, and otherwise from the rules' own files.
    pub(super) fn raised_by(&self, action: &Action) -> Result<Vec<Raised>> {
        let parsed = self.parse(action);
        let if_whole = |snapshot: &Snapshot| match snapshot.may_lack_rules {
            true => Err(Error::NotFound(Message::new("error-no-index"))),
            false => raised_by(snapshot, &parsed),
        };
        let indexed = with_files_checked(self.memory, self.scope, if_whole)
            .or_log("read the rules from the index");
        let file = parsed.opened.first().map(|file| file.relative.as_str());
        indexed.map_or_else(
            || rule_files::read(self.scope, file, |snapshot| raised_by(snapshot, &parsed)),
            Ok,
        )
    }

    fn parse(&self, action: &Action) -> Parsed {
        let (settings, current) = (self.memory.settings(), self.scope.project.as_ref());
        let seen_from = |project: Option<&CurrentProject>| {
            (
                project.map(|it| it.name.key()).unwrap_or_default(),
                attempt(action, settings, project),
            )
        };
        let attempts: Vec<_> = [current]
            .into_iter()
            .chain(self.scope.enclosing.iter().map(Some))
            .map(seen_from)
            .collect();
        let opened = match action {
            Action::Run(_) => Vec::new(),
            Action::Read(path) => vec![locate(path, settings, current)],
            Action::Edit(_) => attempts[0]
                .1
                .files
                .iter()
                .map(|(file, _)| file.clone())
                .collect(),
        };
        Parsed { attempts, opened }
    }
}

fn advice(conversation: &mut Conversation, action: &Action, raised: &[Raised]) -> Reply {
    let wording = match action {
        Action::Run(_) => FOR_COMMAND,
        Action::Read(_) | Action::Edit(_) => FOR_FILE,
    };
    wording.offer_new(conversation, raised.iter().map(|raised| &raised.note))
}

/// What is left of a reply that could not be recorded. Notes would be offered on every event, and
/// are dropped. A held call would be held for ever, so the model is told how to mark its repeat.
pub(super) fn without_record(reply: Reply) -> Reply {
    match reply.verdict {
        Some(Verdict::Deny) => {
            let line = format!(
                "Memória cannot write its record here, so add a comment with the word {RULE_READ} when you repeat it."
            );
            reply.followed_by(Some(line))
        }
        Some(Verdict::Ask) => reply,
        None => Reply::default(),
    }
}

fn raised_by(snapshot: &Snapshot, action: &Parsed) -> Result<Vec<Raised>> {
    let attempts: Vec<&Attempt> = action.attempts.iter().map(|(_, attempt)| attempt).collect();
    let mut raised = Vec::new();
    for row in lookup::rules_for(snapshot, &attempts)? {
        if let Some((cause, effect)) = fired(&row, &snapshot.details(row.doc)?, action) {
            raised.push(Raised {
                note: recall(snapshot, row)?,
                effect,
                cause,
            });
        }
    }
    for file in action.opened.iter().filter(|file| file.is_in_project) {
        let mut named = 0;
        for (key, is_pointer) in [
            (RecallKey::File(&file.relative), false),
            (RecallKey::MentionedFile(&file.relative), true),
        ] {
            let mut rows = lookup::by_recall_key(snapshot, [key], NEWEST_ABOUT_A_FILE)?;
            rows.retain(|row| {
                raised
                    .iter()
                    .all(|raised| raised.note.card.id != row.card.id)
            });
            rows.sort_by_key(|row| (!row.card.kind.is_rule(), row.card.kind == Kind::History));
            for row in rows.into_iter().take(MOST_NOTES - named) {
                let mut note = recall(snapshot, row)?;
                (note.is_pointer, named) = (is_pointer, named + 1);
                raised.push(Raised {
                    note,
                    effect: Effect::Informs,
                    cause: file.relative.clone(),
                });
            }
        }
    }
    Ok(raised)
}

/// The trigger of a note that an action sets off, and what the note then does.
fn fired(row: &Row, details: &Details, action: &Parsed) -> Option<(String, Effect)> {
    let project = project_key(details.applies_in.as_ref().unwrap_or(&row.card.project));
    let (_, attempt) = action
        .attempts
        .iter()
        .find(|(key, _)| *key == project)
        .unwrap_or(&action.attempts[0]);
    let Fired {
        trigger,
        is_in_command,
    } = attempt.fires(details, project == GLOBAL)?;
    let effect = match row.card.kind {
        _ if details.confirm => Effect::Asks,
        Kind::Dont => Effect::Holds,
        // What is to be done first would come too late with the command's result.
        Kind::Do if is_in_command => Effect::Holds,
        _ => Effect::Advises,
    };
    Some((trigger.to_owned(), effect))
}
