//! What summaries leave to do: open items until they are resolved, context changes until they are
//! processed.

use std::sync::Arc;

use foldhash::HashSet;
use jiff::civil::Date;
use memoria_format::limits::shorten;
use memoria_store::Result;

use super::list::Item;
use super::tracker::TrackerView;
use super::wording::key;
use super::{Journal, JournalEntry, owner, project_label};

const LINE_CHARACTERS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct OpenItem {
    pub text: String,
    /// The day of the newest summary that has the item.
    pub day: Date,
    pub project: Option<String>,
    /// The file name of the newest summary that has the item.
    pub file: String,
    /// Items with the same key and owner count as the same item.
    pub(super) key: String,
    pub(super) owner: String,
    /// Whether the item is ticked off, which closes it in the older summaries too.
    pub(super) is_ticked: bool,
}

#[derive(Default)]
pub struct OpenItems {
    /// The unresolved items, newest first.
    pub open: Vec<Arc<OpenItem>>,
    pub resolved: usize,
    /// How many items only repeated a newer item.
    pub repeated: usize,
}

impl OpenItem {
    pub(super) fn new(text: &str, day: Date, project: Option<String>, file: &str) -> Self {
        let (key, owner) = (key(text), owner(project.as_deref()));
        Self {
            text: text.to_owned(),
            day,
            project,
            file: file.to_owned(),
            key,
            owner,
            is_ticked: false,
        }
    }

    pub(super) fn in_summary(summary: &JournalEntry, line: &str) -> Option<Arc<Self>> {
        let Item { text, is_ticked } = Item::of(line);
        let item = Self::new(text, summary.day?, summary.project.clone(), summary.name());
        (!text.is_empty()).then(|| {
            Arc::new(Self {
                is_ticked: is_ticked == Some(true),
                ..item
            })
        })
    }

    /// The item as models are shown it.
    pub fn line(&self) -> String {
        let (label, text) = (
            project_label(self.project.as_deref()),
            shorten(&self.text, LINE_CHARACTERS),
        );
        format!("- {label}{text} ({}, {})", self.day, self.file)
    }
}

impl Journal<'_> {
    /// Every unresolved item, however old, those of archived summaries included.
    pub fn open_items(&self) -> Result<OpenItems> {
        Ok(self.unresolved(self.summaries(), &*self.tracker_view()?, Date::MIN))
    }

    /// The unresolved items from `since` on, newest first. Reads nothing older, so it suits a hook.
    pub(crate) fn open_items_since(&self, since: Date) -> Result<Vec<Arc<OpenItem>>> {
        let summaries = self.visible_entries(&self.layout.sessions, Some(since));
        Ok(self
            .unresolved(
                summaries.iter().map(AsRef::as_ref),
                &*self.tracker_view()?,
                since,
            )
            .open)
    }

    /// The summaries whose context changes nobody has acknowledged, newest first, and how many
    /// others have some.
    pub fn unprocessed_summaries(&self) -> Result<(Vec<&JournalEntry>, usize)> {
        let tracker_view = self.tracker_view()?;
        let with_changes = self
            .summaries()
            .filter(|summary| !summary.context_changes.is_empty());
        let (done, pending): (Vec<_>, _) =
            with_changes.partition(|summary| tracker_view.processed.contains(summary.name()));
        Ok((pending, done.len()))
    }

    /// Collects the items that are still unresolved. `summaries` must come newest first.
    fn unresolved<'e>(
        &self,
        summaries: impl Iterator<Item = &'e JournalEntry>,
        tracker_view: &'e TrackerView,
        since: Date,
    ) -> OpenItems {
        let (mut items, mut seen) = (OpenItems::default(), HashSet::default());
        let carried = tracker_view
            .carried_since(since)
            .filter(|item| self.shows(item.project.as_deref()));
        for item in summaries
            .flat_map(|summary| &summary.open_items)
            .filter(|item| item.day >= since)
            .chain(carried)
        {
            if tracker_view.resolves(&item.key, &item.owner) {
                items.resolved += 1;
            } else if !seen.insert((&item.key, &item.owner)) {
                items.repeated += 1;
            } else if item.is_ticked {
                items.resolved += 1;
            } else {
                items.open.push(Arc::clone(item));
            }
        }
        items.open.sort_by_key(|item| std::cmp::Reverse(item.day));
        items
    }
}
