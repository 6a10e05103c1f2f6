//! The journal, as a plan for the day.

use serde::{Deserialize, Serialize};

use crate::status_file::StatusFile;

super::calls! {
    "today": GetToday => Today,
    "tick": Tick => (),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetToday {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Today {
    /// The deadlines, soonest first.
    pub deadlines: Vec<Deadline>,
    pub open_items: Vec<OpenItem>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deadline {
    /// The deadline's day, as `YYYY-MM-DD`.
    pub day: String,
    /// The days until the deadline; negative once the deadline has passed.
    pub days_left: i32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenItem {
    pub text: String,
    pub day: String,
    pub project: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub html: String,
    pub revision: String,
}

/// Resolves an open item.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tick {
    pub text: String,
    pub project: Option<String>,
}
