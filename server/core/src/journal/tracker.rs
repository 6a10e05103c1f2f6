//! `_processed.json`: which summaries have been dealt with, and which open items are resolved.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::{HashMap, HashSet};
use jiff::civil::Date;
use memoria_format::merge::conflict_sides;
use memoria_format::redact::{Redacted, redact};
use memoria_format::text_file::TextFile;
use memoria_format::util::locked;
use memoria_shared::messages::Message;
use memoria_store::Result;
use memoria_store::files::{Earlier, Writer, confine, json, read_text_at};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::list::unmarked;
use super::wording::key;
use super::{Journal, OpenItem, owner};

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
        /// The item's project; empty for an item of no project. A row without this field, as
        /// memoria-mcp writes it, holds in every project.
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
    pub fn of(item: &OpenItem, day: Date) -> Self {
        Self::new(
            item.text.clone(),
            day.to_string(),
            Some(item.project.clone().unwrap_or_default()),
        )
    }

    fn new(text: String, resolved_on: String, project: Option<String>) -> Self {
        Self::Dated {
            text,
            resolved_on,
            project,
            other: Map::new(),
        }
    }

    /// The keys of the items that this row resolves. There may be two, since memoria-mcp takes a
    /// list's number for a part of the text.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        let (Self::Dated { text, .. } | Self::Plain(text)) = self;
        [text.as_str()]
            .into_iter()
            .chain(Some(unmarked(text)).filter(|bare| bare != text))
            .map(key)
    }

    /// The owner that the item was resolved for, or `None` if it is resolved in every project.
    pub fn owner(&self) -> Option<String> {
        if let Self::Dated {
            project: Some(project),
            ..
        } = self
        {
            Some(owner(Some(project)))
        } else {
            None
        }
    }

    pub fn day(&self) -> Option<Date> {
        if let Self::Dated { resolved_on, .. } = self {
            resolved_on.parse().ok()
        } else {
            None
        }
    }
}

impl Carried {
    pub(crate) fn to_item(&self) -> OpenItem {
        OpenItem::new(
            &redact(&self.text),
            self.day(),
            self.project.clone(),
            &self.file,
        )
    }

    fn day(&self) -> Date {
        self.date.parse().unwrap_or_default()
    }
}

impl Tracker {
    /// Whether this tracker has every row of an `earlier` one.
    fn extends(&self, earlier: &Self) -> bool {
        let processed = HashSet::from_iter(&self.processed_sessions);
        earlier
            .processed_sessions
            .iter()
            .all(|name| processed.contains(name))
            && self.resolved_items.starts_with(&earlier.resolved_items)
            && self.open_items.starts_with(&earlier.open_items)
    }
}

/// The tracker, arranged for looking things up.
pub struct TrackerView {
    pub processed: HashSet<String>,
    /// Whether git left a conflict in the file. The view then has the rows of both sides.
    pub is_conflicted: bool,
    /// The items carried over from archived summaries, oldest first. Each is masked and keyed when
    /// it is first needed, as a hook needs few of them.
    carried: Vec<(Date, Carried, OnceLock<Arc<OpenItem>>)>,
    /// The owners that each item was resolved for, by the item's key.
    resolved: HashMap<String, Vec<Option<String>>>,
}

impl TrackerView {
    pub fn of(tracker: Tracker) -> Self {
        let mut resolved = HashMap::<_, Vec<_>>::default();
        for row in &tracker.resolved_items {
            row.keys()
                .for_each(|key| resolved.entry(key).or_default().push(row.owner()));
        }
        let carried = tracker
            .open_items
            .into_iter()
            .map(|item| (item.day(), item, OnceLock::new()))
            .collect();
        Self {
            processed: tracker.processed_sessions.into_iter().collect(),
            is_conflicted: false,
            carried,
            resolved,
        }
    }

    fn read(path: &Path, file: &TextFile) -> Result<Self> {
        let Some(sides) = conflict_sides(file.text()) else {
            return json::parse(path, file).map(Self::of);
        };
        let mut both = Tracker::default();
        for side in sides {
            let side: Tracker = json::parse(path, &TextFile::decode(side.as_bytes()))?;
            both.processed_sessions.extend(side.processed_sessions);
            both.resolved_items.extend(side.resolved_items);
            both.open_items.extend(side.open_items);
        }
        Ok(Self {
            is_conflicted: true,
            ..Self::of(both)
        })
    }

    /// The carried items from `since` on, newest first.
    pub(crate) fn carried_since(&self, since: Date) -> impl Iterator<Item = &Arc<OpenItem>> {
        let recent = self
            .carried
            .iter()
            .rev()
            .filter(move |(day, ..)| *day >= since);
        recent.map(|(_, row, item)| item.get_or_init(|| Arc::new(row.to_item())))
    }

    pub(crate) fn resolves(&self, key: &str, owner: &str) -> bool {
        self.resolved
            .get(key)
            .into_iter()
            .flatten()
            .any(|own| own.as_deref().is_none_or(|own| own == owner))
    }
}

impl Journal<'_> {
    pub(super) fn tracker_view(&self) -> Result<Arc<TrackerView>> {
        /// The last view that was made, with the digest of the file's bytes.
        static LAST: Mutex<Option<(Option<i64>, Arc<TrackerView>)>> = Mutex::new(None);
        let path = confine(&self.root.path, &self.layout.tracker())?;
        let (file, mut last) = (read_text_at(&path)?.unwrap_or_default(), locked(&LAST));
        match last.as_ref().filter(|(digest, _)| *digest == file.digest()) {
            Some((_, tracker_view)) => Ok(Arc::clone(tracker_view)),
            None => Ok(Arc::clone(
                &last
                    .insert((file.digest(), Arc::new(TrackerView::read(&path, &file)?)))
                    .1,
            )),
        }
    }

    /// The tracker's path and problem, if it cannot be read as it stands.
    pub(crate) fn tracker_problem(&self) -> Option<(String, Message)> {
        let problem = match self.tracker_view() {
            Ok(view) => view
                .is_conflicted
                .then(|| Message::new("problem-merge-markers"))?,
            Err(error) => error.message(),
        };
        Some((self.layout.tracker(), problem))
    }

    /// Rewrites the tracker if `change` alters it. A file that cannot be parsed is refused. The
    /// history gets no version when rows are only added, or it would grow as their number squared.
    pub(super) fn change_tracker<T>(
        &self,
        writer: &Writer,
        change: impl FnOnce(&mut Tracker) -> T,
    ) -> Result<T> {
        let relative = self.layout.tracker();
        let path = confine(&self.root.path, &relative)?;
        let mut file = read_text_at(&path)?.unwrap_or_default();
        let before: Tracker = json::parse(&path, &file)?;
        let mut tracker = before.clone();
        let result = change(&mut tracker);
        tracker.processed_sessions.sort_unstable();
        tracker.processed_sessions.dedup();
        if tracker.extends(&before) && before.extends(&tracker) {
            return Ok(result);
        }
        let today = self.today().to_string();
        let last_day = tracker.last_updated.replace(today.clone()).unwrap_or(today);
        for resolved in &mut tracker.resolved_items {
            if let Resolved::Plain(text) = resolved {
                *resolved = Resolved::new(std::mem::take(text), last_day.clone(), None);
            }
        }
        let text = serde_json::to_string_pretty(&tracker).expect("the tracker is plain data");
        // What the user put there stays as it is; callers redact the values that they add.
        file.splice(0..file.text().len(), &Redacted::assembled(text + "\n"));
        let earlier = if tracker.extends(&before) {
            Earlier::Dropped
        } else {
            Earlier::Kept
        };
        writer.write(&self.root, &relative, &file, earlier)?;
        Ok(result)
    }
}
