//! `_processed.json`: which summaries have been dealt with, and which open items are resolved.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Journal;
use crate::Result;
use crate::files::{Writer, confine, json};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tracker {
    pub processed_sessions: Vec<String>,
    pub resolved_items: Vec<Resolved>,
    /// The items that were still open when their summaries were archived.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open_items: Vec<Carried>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_updated: Option<String>,
    #[serde(flatten)]
    other: Map<String, Value>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Resolved {
    Dated {
        text: String,
        #[serde(default)]
        resolved_on: String,
        /// With none, it resolves the item in every project.
        #[serde(skip_serializing_if = "Option::is_none")]
        project: Option<String>,
        #[serde(flatten)]
        other: Map<String, Value>,
    },
    /// memoria-mcp's earlier form.
    Plain(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub text: String,
    pub date: String,
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
}

impl Resolved {
    pub fn new(text: String, resolved_on: String, project: Option<String>) -> Self {
        Self::Dated { text, resolved_on, project, other: Map::new() }
    }

    pub fn text(&self) -> &str {
        let (Self::Dated { text, .. } | Self::Plain(text)) = self;
        text
    }

    pub fn project(&self) -> Option<&str> {
        if let Self::Dated { project, .. } = self { project.as_deref() } else { None }
    }

    pub fn day(&self) -> Option<jiff::civil::Date> {
        if let Self::Dated { resolved_on, .. } = self { resolved_on.parse().ok() } else { None }
    }
}

impl Journal<'_> {
    pub(super) fn tracker(&self) -> Result<Tracker> {
        json::read(&confine(&self.root.path, &self.layout.tracker())?)
    }

    pub(super) fn change_tracker<T>(&self, writer: &Writer, change: impl FnOnce(&mut Tracker) -> T) -> Result<T> {
        json::change(writer, &self.root, &self.layout.tracker(), |tracker: &mut Tracker| {
            let before = tracker.clone();
            let result = change(tracker);
            if *tracker != before {
                let today = self.today().to_string();
                let earlier = tracker.last_updated.replace(today.clone()).unwrap_or(today);
                for resolved in &mut tracker.resolved_items {
                    if let Resolved::Plain(text) = resolved {
                        *resolved = Resolved::new(std::mem::take(text), earlier.clone(), None);
                    }
                }
                tracker.processed_sessions.sort_unstable();
                tracker.processed_sessions.dedup();
            }
            Ok(result)
        })
    }
}
