//! What a hook would say, and why: for a person who wonders.

use memoria_format::project_name::project_key;
use memoria_index::auto_recall::{self, LIKELY, Strength};
use memoria_index::db::Snapshot;
use memoria_index::{Freshness, search};
use memoria_shared::note::Card;
use memoria_shared::search::Search;
use memoria_store::{Result, Scope};
use serde::Serialize;

use super::errors::quoting;
use super::{Action, Conversation, Event, EventKind, Hook, Reply};
use crate::command_output::{error_lines, marked_lines};
use crate::{Memory, ToolNames};

/// How many of the memories that are left out are listed.
const NEAREST: usize = 5;

pub struct Explanation {
    pub reply: Reply,
    /// The memories in the reply, and then the nearest others.
    pub considered: Vec<Considered>,
    /// The score from which a prompt's best match is offered.
    pub threshold: f32,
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

/// Answers an event as the first of a conversation, and records nothing. `name` is the hook's
/// switch.
pub fn explain(
    memory: &Memory,
    name: &'static str,
    kind: EventKind,
    tools: &ToolNames,
) -> Result<Explanation> {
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
    for item in &mut considered {
        item.outcome = match (reply.notes.contains(&item.card.id), item.outcome) {
            (true, Outcome::Pointer) => Outcome::Pointer,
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
