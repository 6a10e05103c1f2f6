//! A past conversation with an agent, as its client's transcript records it.

use serde::{Deserialize, Serialize};

/// What the ids of conversations start with.
pub const ID_START: &str = "conversation:";

/// What is known of a conversation as a whole. Its secrets are masked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    /// `conversation:CLIENT/SESSION`. With `#NUMBER` after it, it names one turn.
    pub id: String,
    pub client: String,
    /// The start of the user's first request.
    pub title: String,
    /// Empty for a conversation that was held in no project.
    pub project: String,
    /// The branch that it was last on, if its client records that.
    pub branch: Option<String>,
    /// The time of its last turn, in Unix seconds.
    pub timestamp: i64,
    pub turns: usize,
    /// Whether it saved a session summary.
    pub has_summary: bool,
    /// The ids of the notes that it saved.
    pub notes: Vec<String>,
    /// The folder that it started in.
    pub folder: String,
    /// Where the transcript is.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Agent,
    Command,
    /// The error of the command before it.
    Error,
    /// The path of a file that the agent edited.
    Edit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub role: Role,
    pub text: String,
}

/// A conversation's id and the turn that `reference` names, if it is an id of that kind.
pub fn split_id(reference: &str) -> Option<(&str, Option<usize>)> {
    let reference = Some(reference.trim()).filter(|it| it.starts_with(ID_START))?;
    Some(match reference.split_once('#') {
        Some((id, turn)) => (id, turn.parse().ok()),
        None => (reference, None),
    })
}
