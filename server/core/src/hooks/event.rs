//! What happens in a conversation, and what a hook says to it. Nothing here is particular to one
//! client.

use std::path::PathBuf;
use std::time::Duration;

use memoria_format::triggers::Shell;

pub struct Event {
    /// The name of the hook's switch in `config.json`.
    pub name: &'static str,
    pub conversation: String,
    /// The agent that the event comes from; empty for the main agent.
    pub agent: String,
    /// The id of the tool call, if the event is part of one.
    pub tool_call: Option<String>,
    pub kind: EventKind,
}

pub enum EventKind {
    Start {
        /// Why the conversation starts. It only tells two starts apart.
        cause: String,
        /// The model no longer has what it was told before, as after compaction.
        is_context_lost: bool,
        /// How long the briefing may wait for the project's folders to be indexed.
        patience: Duration,
    },
    Prompt(String),
    Before(Action),
    Failed {
        action: Option<Action>,
        error: String,
    },
    Succeeded(Action),
}

pub enum Action {
    Run(String, Shell),
    Edit(PathBuf),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub text: String,
    /// The ids of the notes in the reply.
    pub notes: Vec<String>,
    pub verdict: Option<Verdict>,
}

/// A hook's ruling on an action. No verdict allows an action, since that would skip the user's own
/// permission prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Deny,
    Ask,
}
