//! One-click changes to a memory, and taking a change back.

use serde::{Deserialize, Serialize};

use crate::note::Card;

super::calls! {
    "mark": SetMark => Undoable<()>,
    "delete": Delete => Undoable<()>,
    "share": Share => Undoable<String>,
    "undo": UndoChange => (),
    "deleted": GetDeleted => Deleted,
}

/// The reply to a change that can be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Undoable<T> {
    pub result: T,
    /// The key for [`UndoChange`]; `None` if nothing changed.
    pub undo: Option<String>,
}

/// Takes a change back. It is refused if that would destroy what was written since.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UndoChange {
    pub key: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetMark {
    pub id: String,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Pinned(bool),
    Retired(bool),
    /// The note holds for today's code.
    Confirmed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delete {
    pub id: String,
}

/// Moves a personal note to its repository's team folder. The reply has the note's new id.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Share {
    pub id: String,
}

/// Asks for the notes that were deleted last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetDeleted {
    pub limit: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deleted {
    /// Each note with the Unix second of its deletion, the latest first.
    pub notes: Vec<(Card, i64)>,
    pub total: usize,
}
