//! Listing, reading and forgetting past conversations.

use serde::{Deserialize, Serialize};

use crate::conversation::{Conversation, Role};
use crate::note::Card;
use crate::search::Marked;

super::calls! {
    "conversations": ListConversations => Listing,
    "conversation": OpenConversation => Option<Transcript>,
    "forget-conversation": ForgetConversation => (),
    "turn-on-conversations": TurnOnConversations => (),
}

/// Asks for the newest conversations, or for those that best answer `text`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListConversations {
    pub project: Option<String>,
    pub text: String,
    pub limit: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub is_off: bool,
    /// Some transcripts have not been read yet.
    pub is_partial: bool,
    /// How many conversations there are, in any project or none.
    pub stored: usize,
    /// A number that changes whenever a conversation comes, grows or goes.
    pub version: usize,
    /// Each project that has conversations, with how many.
    pub projects: Vec<(String, usize)>,
    /// The text that the entries answer.
    pub text: String,
    /// How many entries there would be with no limit.
    pub total: usize,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub conversation: Conversation,
    /// The number of the turn that answers the search, and its best passage.
    pub found: Option<(usize, Marked)>,
}

/// Asks for a whole conversation. The reply is `None` if there is no such conversation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenConversation {
    pub id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub conversation: Conversation,
    pub turns: Vec<ShownTurn>,
    /// The notes that it saved and that still exist.
    pub notes: Vec<Card>,
    pub resume: Option<Resume>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownTurn {
    pub role: Role,
    pub text: String,
    /// What the user or the agent said, as inert HTML. `None` for a command, an error or an edit.
    pub html: Option<String>,
}

/// The line that resumes a conversation, ready to paste into a shell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    pub command: String,
    /// Whether the line first goes to the conversation's folder.
    pub enters_folder: bool,
}

/// Hides a conversation for good.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForgetConversation {
    pub id: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TurnOnConversations {}
