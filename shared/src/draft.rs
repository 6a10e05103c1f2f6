//! Edits that have not been saved. The server keeps them, so that they outlive the window.

use serde::{Deserialize, Serialize};

use crate::status_file::StatusFile;

/// What is being written. Each topic has one draft.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    /// The note with this id.
    Note(String),
    /// The annotation of the read-only memory with this id.
    Annotation(String),
    /// A new note, with a key that the window which began it has chosen.
    New(String),
    /// The context file or the state file, with the file's id.
    #[serde(rename = "sheet")]
    StatusFile(StatusFile, String),
}

/// A draft. When sent as a request, it replaces its topic's earlier draft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    pub topic: Topic,
    /// The file's revision when the edit began.
    pub revision: String,
    /// The form's fields as it opened, and as they are now.
    pub start: Vec<String>,
    pub values: Vec<String>,
}

impl Unsaved {
    /// An empty draft, which drops the topic's draft when it is sent.
    pub fn nothing(topic: Topic) -> Self {
        Self {
            topic,
            revision: String::new(),
            start: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Replaces the topic's draft in `drafts`, which are newest first. A draft that changes nothing
    /// is not kept.
    pub fn file_among(self, drafts: &mut Vec<Self>) {
        drafts.retain(|other| other.topic != self.topic);
        if self.is_touched() {
            drafts.insert(0, self);
        }
    }

    pub fn is_touched(&self) -> bool {
        self.values != self.start
    }
}
