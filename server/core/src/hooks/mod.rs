//! What Memória says unasked, at each moment of a conversation.

mod conversation;
mod edited_file;
mod event;
mod offer;
mod recall;
mod rules;
mod save_hints;
mod start;

use conversation::Conversation;
pub use event::{Action, Event, EventKind, Reply, Verdict};
use memoria_format::document::values::flag;
use memoria_format::util::OrLog;
use memoria_store::project::spelled_as_in;
use memoria_store::root::Root;
use memoria_store::{Result, Scope};

use crate::{Memory, ToolNames};

/// A reply that is not recorded yet. Nothing counts as said until [`PendingReply::commit`], so a
/// hook that runs out of time uses up no note.
#[derive(Default)]
pub struct PendingReply {
    reply: Option<Reply>,
    /// What to say if the conversation cannot be recorded.
    unrecorded: Option<Reply>,
    conversation: Option<Conversation>,
}

impl PendingReply {
    fn new(reply: Option<Reply>, conversation: Conversation) -> Self {
        Self {
            reply,
            unrecorded: None,
            conversation: Some(conversation),
        }
    }

    /// Records the conversation and returns what to say. If recording fails, only a question is
    /// returned, because an unrecorded denial would repeat for ever.
    pub fn commit(self) -> Option<Reply> {
        if self.conversation.is_none_or(|conversation| {
            conversation
                .save()
                .or_log("record the conversation")
                .is_some()
        }) {
            self.reply
        } else {
            self.unrecorded
        }
    }
}

pub fn react(memory: &Memory, event: &Event, tools: &ToolNames) -> Result<PendingReply> {
    if memory.settings().variable("MEMORIA_HOOKS").and_then(flag) == Some(false)
        || !memory.settings().home.is_dir()
    {
        log::debug!("hooks are off, or there is no home yet");
        return Ok(PendingReply::default());
    }
    let hook = Hook {
        memory,
        scope: &memory.scope()?,
        event,
        tools,
    };
    match &event.kind {
        // The next two events update the conversation's record for the other hooks, even when they
        // may not reply.
        EventKind::Start {
            cause,
            is_context_lost,
            patience,
        } => hook.start(cause, *is_context_lost, *patience),
        EventKind::Failed { action, error } => hook.failed(action.as_ref(), error),
        _ if !hook.is_on() => Ok(PendingReply::default()),
        EventKind::Prompt(prompt) => hook.prompted(prompt),
        EventKind::Before(action) => hook.before_action(action),
        EventKind::Succeeded(action) => hook.succeeded(action),
    }
}

struct Hook<'a> {
    memory: &'a Memory,
    scope: &'a Scope,
    event: &'a Event,
    tools: &'a ToolNames,
}

impl Hook<'_> {
    fn is_on(&self) -> bool {
        self.scope.config.hooks.get(self.event.name) != Some(&false)
    }

    fn conversation(&self) -> Result<Conversation> {
        Conversation::open(self.memory.settings(), self.event)
    }

    /// The roots besides the notes' whose memories may be offered unasked.
    fn other_roots(&self) -> impl Iterator<Item = &Root> {
        self.scope
            .roots
            .iter()
            .filter(|root| root.policy.is_recalled_unasked && *root != self.scope.notes())
    }

    /// The folders of this project's notes and of the global ones, below the home.
    fn note_folders(&self) -> Vec<String> {
        let projects = self.scope.auto_recall_filter().projects;
        let names = projects
            .iter()
            .filter_map(|name| memoria_format::project_name::ProjectName::new(name).ok());
        names
            .map(|name| spelled_as_in(&self.memory.settings().home, name).to_string())
            .collect()
    }
}
