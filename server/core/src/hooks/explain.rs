//! What a hook would say, and why: for a person who wonders.

use memoria_format::limits;
use memoria_format::project_name::project_key;
use memoria_format::util::OrLog;
use memoria_index::auto_recall::{self, LIKELY, Strength};
use memoria_index::db::Snapshot;
use memoria_index::{Freshness, search};
use memoria_shared::api::activity::Occasion;
use memoria_shared::messages::Message;
use memoria_shared::note::Card;
use memoria_shared::search::Search;
use memoria_store::{Result, Scope, Settings, Viewer};
use serde::Serialize;

use super::errors::quoting;
use super::trial::{editing, running};
use super::{Action, BEFORE_ACTION, Conversation, Event, EventKind, Hook, Reply, Verdict};
use crate::command_output::{error_lines, marked_lines};
use crate::{Memory, ToolNames, notes};

/// How many of the memories that are left out are listed.
const NEAREST: usize = 5;

/// Something to try the hooks on.
pub struct Trial {
    pub occasion: Occasion,
    pub text: String,
    /// For a path, the text that the edit adds.
    pub adding: String,
}

impl Trial {
    /// The name of the hook's switch, and its event.
    fn event(self, settings: &Settings) -> (&'static str, EventKind) {
        let Self {
            occasion,
            text,
            adding,
        } = self;
        let folder = settings.working_folder.clone().unwrap_or_default();
        match occasion {
            Occasion::Prompt => ("UserPromptSubmit", EventKind::Prompt(text)),
            Occasion::Command => (BEFORE_ACTION, EventKind::Before(running(&text, &folder))),
            Occasion::Path => {
                let edit = editing(&text, &adding, &folder, settings);
                (BEFORE_ACTION, EventKind::Before(edit))
            }
            Occasion::Error => (
                "PostToolUseFailure",
                EventKind::After {
                    action: None,
                    output: text,
                    has_failed: true,
                },
            ),
        }
    }
}

pub struct Explanation {
    pub reply: Reply,
    /// The memories in the reply, and then the nearest others.
    pub considered: Vec<Considered>,
    /// The score from which a prompt's best match is offered.
    pub threshold: f32,
}

impl Explanation {
    /// What the hook would do, in one word.
    pub fn answer(&self) -> &'static str {
        match self.reply.verdict {
            Some(Verdict::Deny) => "holds",
            Some(Verdict::Ask) => "asks",
            None if self.reply.text.is_empty() => "silent",
            None => "says",
        }
    }

    pub fn heading(&self) -> Message {
        Message::new(format!("explain-{}", self.answer()))
    }

    /// Why a memory would be offered or left out.
    pub fn reason(&self, memory: &Considered) -> Message {
        let outcome = serde_json::json!(memory.outcome);
        Message::new(format!("explain-{}", outcome.as_str().unwrap_or_default()))
            .with("threshold", self.threshold)
            .with("project", &memory.card.project)
    }
}

#[derive(Serialize)]
pub struct Considered {
    #[serde(flatten)]
    pub card: Card,
    pub score: Option<f32>,
    /// The words, the quotation or the trigger that matched.
    pub matched: Vec<String>,
    pub outcome: Outcome,
}

/// What became of a memory. The messages have each as `explain-…`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Offered,
    Pointer,
    /// It has too little of the prompt.
    Weak,
    /// Better ones filled the reply.
    NoSpace,
    Retired,
    Superseded,
    OtherProject,
    /// Its source is never offered unasked.
    OtherSource,
    /// None of its triggers fires, or it does not quote the error.
    NoMatch,
}

/// Answers a trial as the first event of a conversation, and records nothing.
pub fn explain(memory: &Memory, trial: Trial, tools: &ToolNames) -> Result<Explanation> {
    limits::check(
        "error-query-too-long",
        trial.text.len() + trial.adding.len(),
        limits::QUERY_BYTES,
    )?;
    let memory = &memory.seen_by(Viewer::Model);
    let (name, kind) = trial.event(memory.settings());
    let (scope, event) = (
        memory.scope()?,
        Event {
            name,
            conversation: None,
            agent: String::new(),
            tool_call: None,
            hears_before: true,
            kind,
        },
    );
    let hook = Hook {
        memory,
        scope: &scope,
        event: &event,
        tools,
    };
    // This read also brings the index up to date, as a running server does for the hooks.
    let (mut considered, nearest) = memory.read(&scope, Freshness::Current, |snapshot| {
        Ok((
            weighed(snapshot, &event.kind)?,
            nearest(snapshot, &event.kind)?,
        ))
    })?;
    let reply = hook.answer(&mut Conversation::new(memory.settings(), &event))?;
    if let EventKind::Before(action) = &event.kind {
        considered.extend(hook.raised_by(action)?.into_iter().map(|raised| {
            let outcome = if raised.note.is_pointer {
                Outcome::Pointer
            } else {
                Outcome::Offered
            };
            Considered {
                card: raised.note.card,
                score: None,
                matched: vec![raised.cause],
                outcome,
            }
        }));
    }
    considered.truncate(reply.notes.len() + NEAREST);
    for card in nearest {
        if considered.iter().all(|known| known.card.id != card.id) {
            let usual = if matches!(event.kind, EventKind::Prompt(_)) {
                Outcome::Weak
            } else {
                Outcome::NoMatch
            };
            considered.push(Considered {
                outcome: obstacle(&scope, &card).unwrap_or(usual),
                card,
                score: None,
                matched: Vec::new(),
            });
        }
    }
    // A ticket's notes, and a newer note on a match's subject, are offered without being weighed.
    for id in &reply.notes {
        if considered.iter().all(|known| known.card.id != *id)
            && let Some(note) = notes::read(memory, id).or_log("read an offered note")
        {
            considered.push(Considered {
                card: note.card,
                score: None,
                matched: Vec::new(),
                outcome: Outcome::Offered,
            });
        }
    }
    for item in &mut considered {
        item.outcome = match (reply.notes.contains(&item.card.id), item.outcome) {
            (true, _) if reply.pointers.contains(&item.card.id) => Outcome::Pointer,
            (true, _) => Outcome::Offered,
            (false, Outcome::Offered | Outcome::Pointer) => Outcome::NoSpace,
            (false, outcome) => outcome,
        };
    }
    considered.sort_by_key(|item| !reply.notes.contains(&item.card.id));
    Ok(Explanation {
        reply,
        considered,
        threshold: LIKELY,
    })
}

/// The memories that were weighed against a prompt or an error.
fn weighed(snapshot: &Snapshot, event: &EventKind) -> Result<Vec<Considered>> {
    let judged = match event {
        EventKind::Prompt(prompt) => {
            auto_recall::for_prompt(snapshot, prompt, &snapshot.scope.auto_recall_filter())?
        }
        EventKind::After { output, .. } => {
            let quoting = quoting(snapshot, &error_lines(output, &marked_lines(output), true))?;
            quoting
                .into_iter()
                .map(|weighed| (weighed, Strength::Sure))
                .collect()
        }
        _ => Vec::new(),
    };
    let considered = judged.into_iter().map(|(weighed, strength)| {
        let outcome = match strength {
            Strength::Sure => Outcome::Offered,
            Strength::Likely => Outcome::Pointer,
            Strength::Weak => Outcome::Weak,
        };
        Considered {
            card: weighed.row.card,
            score: Some(weighed.score),
            matched: weighed.words,
            outcome,
        }
    });
    Ok(considered.collect())
}

/// What an ordinary search for the event's text finds, in any project and source.
fn nearest(snapshot: &Snapshot, event: &EventKind) -> Result<Vec<Card>> {
    let text = match event {
        EventKind::Prompt(text) | EventKind::After { output: text, .. } => text.clone(),
        EventKind::Before(Action::Run(command)) => command.line.clone(),
        EventKind::Before(Action::Edit(edits)) => edits
            .iter()
            .filter_map(|edit| edit.path.file_name())
            .map(|name| name.to_string_lossy())
            .collect(),
        _ => return Ok(Vec::new()),
    };
    let hits = search::search(
        snapshot,
        &Search {
            text,
            limit: NEAREST,
            ..Search::default()
        },
    )?
    .hits;
    Ok(hits.into_iter().map(|hit| hit.card).collect())
}

/// Why no hook here would offer a memory, however well it matched.
fn obstacle(scope: &Scope, card: &Card) -> Option<Outcome> {
    let is_here = scope
        .auto_recall_filter()
        .projects
        .iter()
        .any(|name| project_key(name) == project_key(&card.project));
    let obstacles = [
        (card.retired, Outcome::Retired),
        (card.superseded, Outcome::Superseded),
        (
            !scope
                .locate(&card.id)
                .is_some_and(|(root, _)| root.policy.is_recalled_unasked),
            Outcome::OtherSource,
        ),
        (!is_here, Outcome::OtherProject),
    ];
    obstacles
        .into_iter()
        .find_map(|(applies, outcome)| applies.then_some(outcome))
}
