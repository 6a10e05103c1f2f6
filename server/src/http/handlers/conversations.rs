//! Listing, reading and forgetting past conversations.

use std::collections::BTreeMap;

use memoria_core::conversations::{self, browse};
use memoria_core::notes;
use memoria_format::project_name::project_key;
use memoria_format::util::OrLog;
use memoria_shared::api::conversations::{
    Entry, ForgetConversation, ListConversations, Listing, OpenConversation, ShownTurn, Transcript,
    TurnOnConversations,
};
use memoria_shared::conversation::{Conversation, Role, Turn};
use memoria_shared::search::{Filter, Search};
use memoria_store::Result;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;
use crate::http::markdown;
use crate::resume::resume;

const HITS: usize = 40;

pub fn routes() -> Vec<Routes> {
    vec![route(list), route(open), route(forget), route(turn_on)]
}

fn list(context: &RequestContext, request: ListConversations) -> Result<Listing> {
    let ListConversations {
        project,
        text,
        limit,
    } = request;
    let (all, is_whole) = browse::all(context.memory())?;
    let mut projects = BTreeMap::<String, usize>::new();
    for conversation in all.iter().filter(|it| !it.project.is_empty()) {
        *projects.entry(conversation.project.clone()).or_default() += 1;
    }
    let (stored, version) = (all.len(), all.iter().map(|it| it.turns).sum());
    let mut entries = if text.trim().is_empty() {
        in_project(all, project.as_deref())
    } else {
        answering(context, project, &text)?
    };
    let total = entries.len();
    entries.truncate(limit);
    Ok(Listing {
        is_off: context.memory().scope()?.config.conversations.off,
        is_partial: !is_whole,
        stored,
        version,
        projects: projects.into_iter().collect(),
        text,
        total,
        entries,
    })
}

fn in_project(all: Vec<Conversation>, project: Option<&str>) -> Vec<Entry> {
    let key = project.map(project_key);
    (all.into_iter())
        .filter(|it| {
            key.as_ref()
                .is_none_or(|key| project_key(&it.project) == *key)
        })
        .map(|conversation| Entry {
            conversation,
            found: None,
        })
        .collect()
}

fn answering(context: &RequestContext, project: Option<String>, text: &str) -> Result<Vec<Entry>> {
    let search = Search {
        text: text.to_owned(),
        filter: Filter {
            projects: Vec::from_iter(project),
            ..Filter::default()
        },
        limit: HITS,
        typing: true,
    };
    let entry = |it: browse::Match| Entry {
        conversation: it.conversation,
        found: Some((it.turn, it.hit.passage)),
    };
    Ok(browse::find(context.memory(), &search)?
        .into_iter()
        .map(entry)
        .collect())
}

fn open(
    context: &RequestContext,
    OpenConversation { id }: OpenConversation,
) -> Result<Option<Transcript>> {
    let shown = |Turn { role, text }| ShownTurn {
        html: match role {
            Role::User => Some(markdown::render_as_typed(&text)),
            Role::Agent => Some(markdown::render_turn(&text)),
            _ => None,
        },
        role,
        text,
    };
    let card = |id: &String| {
        Some(
            notes::read(context.memory(), id)
                .or_log("read a saved note")?
                .card,
        )
    };
    Ok(
        browse::open(context.memory(), &id)?.map(|(conversation, turns)| Transcript {
            turns: turns.into_iter().map(shown).collect(),
            notes: conversation.notes.iter().filter_map(card).collect(),
            resume: resume(&conversation),
            conversation,
        }),
    )
}

fn forget(context: &RequestContext, ForgetConversation { id }: ForgetConversation) -> Result<()> {
    conversations::forget(context.memory(), &id).map(drop)
}

fn turn_on(context: &RequestContext, _: TurnOnConversations) -> Result<()> {
    conversations::set_on(context.memory(), true)
}
