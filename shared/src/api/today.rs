//! The journal, as a plan for the day.

use serde::{Deserialize, Serialize};

use super::changes::Undoable;
use crate::status_file::{Line, StatusFile};

super::calls! {
    "today": GetToday => Today,
    "tick": Tick => Undoable<()>,
    "tick-line": TickLine => Undoable<()>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetToday {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Today {
    /// The deadlines, soonest first.
    pub deadlines: Vec<Deadline>,
    pub open_items: Vec<OpenItem>,
    /// Why the open items cannot be listed.
    pub open_items_error: Option<String>,
    /// The summaries, newest first.
    pub summaries: Vec<Summary>,
    pub context: StatusFileView,
    pub state: StatusFileView,
}

impl Today {
    pub fn status_file(&self, name: StatusFile) -> &StatusFileView {
        match name {
            StatusFile::Context => &self.context,
            StatusFile::State => &self.state,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Deadline {
    /// The deadline's day, as `YYYY-MM-DD`.
    pub day: String,
    /// The days until the deadline; negative once the deadline has passed.
    pub days_left: i32,
    pub text: String,
    pub html: String,
    /// The deadline's line in the context file.
    pub line: Line,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OpenItem {
    pub text: String,
    pub html: String,
    pub day: String,
    pub project: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub day: String,
    pub project: Option<String>,
    pub highlights: String,
}

/// The context file or the state file. Until the file exists, it has only a text to start from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatusFileView {
    pub id: String,
    pub text: String,
    /// The text as inert HTML. A box is a checkbox, with its [`Line`] in `data-text` and
    /// `data-repeats`.
    pub html: String,
    pub revision: String,
}

/// Resolves an open item.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tick {
    pub text: String,
    pub project: Option<String>,
}

/// Marks a line of a status file as done, or empties its box.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TickLine {
    pub which: StatusFile,
    pub line: Line,
    pub is_done: bool,
}
