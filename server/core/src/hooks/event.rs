//! What happens in a conversation, and what a hook says to it. Nothing here is particular to one
//! client.

use std::path::PathBuf;
use std::time::Duration;

use memoria_format::triggers::Shell;
use memoria_shared::messages::Message;

pub struct Event {
    /// The name of the hook's switch in `config.json`.
    pub name: &'static str,
    /// The conversation's id. With `None`, the event is only a trial, and leaves no record.
    pub conversation: Option<String>,
    /// The subagent's id. It is empty for the main agent.
    pub agent: String,
    /// The id of the tool call that the event is part of, or of the event itself, if there is one.
    pub tool_call: Option<String>,
    /// Whether the model hears what is said before an action that goes ahead. If not, the notes
    /// about an action come after it.
    pub hears_before: bool,
    pub kind: EventKind,
}

pub enum EventKind {
    Start {
        /// Why the conversation starts. It only tells two starts apart.
        cause: String,
        /// Whether the model no longer has what it was told before, as after compaction.
        is_context_lost: bool,
        /// How long the briefing may wait for the project's folders to be indexed.
        patience: Duration,
    },
    SubagentStart,
    Prompt(String),
    Before(Action),
    After {
        action: Option<Action>,
        output: String,
        has_failed: bool,
    },
}

pub enum Action {
    Run(Command),
    Read(PathBuf),
    Edit(Vec<FileEdit>),
}

pub struct Command {
    pub line: String,
    pub shell: Shell,
    /// The folder that it starts in.
    pub folder: PathBuf,
}

pub struct FileEdit {
    pub path: PathBuf,
    /// The text that is replaced. With `None`, it is the whole file.
    pub old: Option<String>,
    pub new: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// What the model reads. It may be empty.
    pub text: String,
    /// The ids of the notes in the text.
    pub notes: Vec<String>,
    /// Those of `notes` that are only named.
    pub pointers: Vec<String>,
    pub verdict: Option<Verdict>,
    /// Short lines for the user, who does not see the text.
    pub notices: Vec<Message>,
}

/// A hook's ruling on an action. No verdict allows an action, since that would skip the user's own
/// permission prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Deny,
    Ask,
}

impl Reply {
    /// The same reply, with one more line for the model.
    #[must_use]
    pub(super) fn followed_by(mut self, line: Option<String>) -> Self {
        if let Some(line) = line {
            self.text = if self.text.is_empty() {
                line
            } else {
                format!("{}\n{line}", self.text)
            };
        }
        self
    }
}
