//! `_processed.json`: which summaries have been dealt with, and which open items are resolved.

use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Journal;
use super::open_items::{OpenItem, applies, key};
use crate::Result;
use crate::files::{TextFile, Writer, confine, json};
use crate::index::locked;
use crate::redact::redact;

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

/// The tracker, arranged for looking things up.
pub struct Ledger {
    pub processed: HashSet<String>,
    /// Oldest first.
    pub carried: Vec<Arc<OpenItem>>,
    /// By an item's key, the projects that it was resolved in.
    resolved: HashMap<String, Vec<Option<String>>>,
}

impl Ledger {
    pub fn of(tracker: &Tracker) -> Self {
        let mut resolved = HashMap::<_, Vec<_>>::default();
        for item in &tracker.resolved_items {
            resolved.entry(key(item.text())).or_default().push(item.project().map(str::to_owned));
        }
        let open = |item: &Carried| {
            OpenItem::new(&redact(&item.text), item.date.parse().unwrap_or_default(), item.project.clone(), &item.file)
        };
        let processed = tracker.processed_sessions.iter().cloned().collect();
        Self { processed, carried: tracker.open_items.iter().map(open).collect(), resolved }
    }

    pub fn resolves(&self, key: &str, project: Option<&str>) -> bool {
        self.resolved.get(key).is_some_and(|projects| projects.iter().any(|other| applies(other.as_deref(), project)))
    }
}

impl Journal<'_> {
    pub(super) fn ledger(&self) -> Result<Arc<Ledger>> {
        /// The last one made, with the digest of the file's bytes.
        static LAST: Mutex<Option<(Option<i64>, Arc<Ledger>)>> = Mutex::new(None);
        let path = confine(&self.root.path, &self.layout.tracker())?;
        let (file, mut last) = (TextFile::read_at(&path)?.unwrap_or_default(), locked(&LAST));
        match last.as_ref().filter(|(digest, _)| *digest == file.digest()) {
            Some((_, ledger)) => Ok(Arc::clone(ledger)),
            None => Ok(Arc::clone(&last.insert((file.digest(), Arc::new(Ledger::of(&json::parse(&path, &file)?)))).1)),
        }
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
