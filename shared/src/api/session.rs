//! The window's link to its server.

use serde::{Deserialize, Serialize};

use crate::draft::Unsaved;
use crate::messages::Language;
use crate::theme::Theme;

super::calls! {
    "start": Start => Session,
    "status": Poll => Status,
    "watch": Watch => Status,
    "prefer": Prefer => (),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub language: Language,
    pub theme: Theme,
    /// The store is the throw-away one of `memoria demo`.
    pub sample: bool,
    pub home: String,
    pub current_project: Option<String>,
    pub status: Status,
    pub drafts: Vec<Unsaved>,
}

/// Saves the chosen language, theme or both.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Prefer {
    pub language: Option<Language>,
    pub theme: Option<Theme>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Poll {}

/// Waits for a change. The server replies as soon as the status differs from `seen`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watch {
    pub seen: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// A number that changes whenever a memory does.
    pub memories: u64,
    /// A number that changes whenever a call is logged or a client is set up.
    pub activity: u64,
    /// A number that changes whenever a draft does.
    pub drafts: u64,
    pub indexing: bool,
}
