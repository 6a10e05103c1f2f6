//! What needs a person, and what a person can do about it.

use serde::{Deserialize, Serialize};

use crate::note::Card;

super::calls! {
    "review": GetReview => Vec<Group>,
    "apply-fix": ApplyFix => (),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetReview {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Concern {
    /// The code that a note speaks of has changed or gone.
    Stale,
    Duplicate,
    Dangling,
    /// A file that could not be read in full, or a sync conflict.
    Unreadable,
    Inbox,
    Unused,
    /// A search that found nothing.
    Unanswered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub concern: Concern,
    pub total: usize,
    /// The group's first findings.
    pub findings: Vec<Finding>,
    /// The projects that the group's notes can be moved to, if moving is their fix.
    pub destinations: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The finding's key. It stays the same while the cause does, so that a dismissal holds.
    pub key: String,
    pub note: Option<Card>,
    /// The older of two near-duplicates.
    pub other: Option<Card>,
    /// The code, link, file or search text at issue.
    pub detail: String,
    /// Why a file could not be read.
    pub reason: Option<String>,
    /// Where the unreadable file is on this machine.
    pub path: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fix {
    Confirm,
    /// Adds the older note's text to the newer, which then supersedes it.
    Merge,
    /// Turns a dangling link into plain text.
    Unlink,
    /// Moves the note to this project.
    Move(String),
    Retire,
    Dismiss,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ApplyFix {
    pub findings: Vec<Finding>,
    pub fix: Fix,
}
