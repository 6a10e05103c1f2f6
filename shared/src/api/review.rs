//! What needs a person, and what a person can do about it.

use serde::{Deserialize, Serialize};

use super::changes::Undoable;
use super::notes::Change;
use crate::kind::Kind;
use crate::note::Card;

super::calls! {
    "review": GetReview => Vec<Group>,
    "review-group": GetGroup => Option<Group>,
    "preview-merge": PreviewMerge => Vec<MergePreview>,
    "apply-fix": ApplyFix => Undoable<Failures>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetReview {}

/// Asks for one group with all of its findings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetGroup {
    pub concern: Concern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Concern {
    /// Two versions of one file that a sync could not merge.
    Clash,
    /// A repository whose team notes do not reach hooks yet.
    Untrusted,
    /// The code that a note speaks of has changed or gone.
    Stale,
    Duplicate,
    Dangling,
    /// A file that could not be read in full.
    Unreadable,
    Inbox,
    Unused,
    /// A search that found nothing.
    Unanswered,
}

impl Concern {
    /// Whether the sidebar counts the concern. Suggestions are not counted, since they would
    /// outnumber what is wrong.
    pub fn is_pressing(self) -> bool {
        !matches!(self, Self::Unused | Self::Unanswered)
    }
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
    /// A finding with several causes has a key for each, with spaces between.
    pub key: String,
    pub note: Option<Card>,
    /// The older of two near-duplicates.
    pub other: Option<Card>,
    /// The code, link, file or search text at issue.
    pub detail: String,
    /// Why a file could not be read.
    pub reason: Option<String>,
    /// Where the file or the repository is on this machine.
    pub path: Option<String>,
    /// The title for a note that would mend the finding.
    pub missing_title: Option<String>,
    pub sides: Option<Sides>,
    /// The team notes that wait for trust, rules first.
    pub waiting: Vec<Card>,
}

impl Finding {
    /// The ids of `note` and `other`, each empty if there is none.
    pub fn ids(&self) -> [&str; 2] {
        [&self.note, &self.other].map(|card| card.as_ref().map_or("", |card| &card.id))
    }
}

/// The two versions of a clash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sides {
    /// Whether the second is a conflict copy. Otherwise both stand between git's markers.
    pub is_copy: bool,
    /// The changes from the first to the second.
    pub difference: Vec<(Change, String)>,
    pub can_keep_both: bool,
    /// A fix is refused if either side has changed since this revision.
    pub revision: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    First,
    Second,
    Both,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fix {
    Confirm,
    /// Adds the older note's title and text to the newer, which then supersedes it.
    Merge,
    /// Turns a dangling link into plain text.
    Unlink,
    /// Moves the note to this project.
    Move(String),
    /// Ends a clash. What is not kept stays in the history.
    Keep(Side),
    Retire,
    Dismiss,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ApplyFix {
    pub findings: Vec<Finding>,
    pub fix: Fix,
}

/// The key of each finding that a fix failed for, with the error's text. The others were fixed.
pub type Failures = Vec<(String, String)>;

/// Asks what [`Fix::Merge`] would make of each pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PreviewMerge {
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MergePreview {
    pub kind: Kind,
    pub title: String,
    pub html: String,
    /// The triggers, files, tags and other header values that come from the older note.
    pub gains: Vec<String>,
    /// The files and the quoted code of either note that have gone.
    pub outdated: Vec<String>,
}
