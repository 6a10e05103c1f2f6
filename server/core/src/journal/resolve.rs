//! Recording that summaries are processed and open items resolved, and finding the item that a text
//! means.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use memoria_format::file_names::markdown_stem;
use memoria_format::limits;
use memoria_format::redact::redact;
use memoria_store::Result;

use super::tracker::{Resolved, Tracker, TrackerView};
use super::wording::{key, shortens};
use super::{Journal, OpenItem, file_name, owner};

/// A text that ends in an ellipsis stands for the whole if it has this many words.
const CUT_WORDS: usize = 8;

#[derive(Default)]
pub struct Acknowledged {
    pub summaries: usize,
    /// The resolved items, in their own wording.
    pub resolved: Vec<String>,
    /// The given names and texts that match no summary and no single item. They are not recorded.
    pub unknown: Vec<String>,
}

impl Journal<'_> {
    /// Ticks off the open item with this text in `project`. Returns whether there was one.
    pub fn resolve_item(&self, text: &str, project: Option<&str>) -> Result<bool> {
        limits::check_write(text.len())?;
        let (key, owner) = (key(text), owner(project));
        self.change(|writer, _| {
            let item = self
                .open_items()?
                .open
                .into_iter()
                .find(|item| item.key == key && item.owner == owner);
            let rows = item.iter().map(|item| Resolved::of(item, self.today()));
            self.change_tracker(writer, |tracker| tracker.resolved_items.extend(rows))?;
            Ok(item.is_some())
        })
    }

    /// Marks summaries as processed, by file name, and open items as resolved, by text.
    pub fn acknowledge(&self, summaries: &[String], items: &[String]) -> Result<Acknowledged> {
        limits::check_write(summaries.iter().chain(items).map(String::len).sum())?;
        self.change(|writer, _| {
            let (tracker_view, open) = (self.tracker_view()?, self.open_items()?.open);
            self.change_tracker(writer, |tracker| {
                let (mut done, mut seen) = (Acknowledged::default(), HashSet::default());
                self.mark_processed(summaries, tracker, &mut done);
                for text in items.iter().map(|text| redact(text)) {
                    match self.meant_items(&text, &open, &tracker_view).as_deref() {
                        Some([item]) if seen.insert((&item.key, &item.owner)) => {
                            tracker
                                .resolved_items
                                .push(Resolved::of(item, self.today()));
                            done.resolved.push(item.text.clone());
                        }
                        Some([] | [_]) => {}
                        _ => done.unknown.push(text.into_owned()),
                    }
                }
                done
            })
        })
    }

    fn mark_processed(&self, names: &[String], tracker: &mut Tracker, done: &mut Acknowledged) {
        let by_stem: HashMap<_, _> = self
            .summaries()
            .map(|entry| (markdown_stem(&entry.path), entry.name()))
            .collect();
        for given in names {
            let name = file_name(given.trim());
            match by_stem.get(&markdown_stem(name).or(Some(name))) {
                Some(&name) => {
                    tracker.processed_sessions.push(name.to_owned());
                    done.summaries += 1;
                }
                None => done.unknown.push(redact(given).into_owned()),
            }
        }
    }

    /// The open items that fit a text best, or none if that item is already resolved here. Another
    /// project's item matches only by its whole text, which may start with that project's label, as
    /// it is listed.
    fn meant_items<'o>(
        &self,
        text: &str,
        open: &'o [Arc<OpenItem>],
        tracker_view: &TrackerView,
    ) -> Option<Vec<&'o OpenItem>> {
        let given = key(text);
        let is_cut = text.ends_with('…') && given.split(' ').count() >= CUT_WORDS;
        let is_whole = |item: &OpenItem, given: &str| {
            item.key == given || is_cut && item.key.starts_with(given)
        };
        let labelled = text
            .trim_start_matches(['-', ' '])
            .strip_prefix('(')
            .and_then(|text| text.split_once(") "));
        let labelled = labelled.map(|(project, text)| (owner(Some(project)), key(text)));
        let fitting = |fits: &dyn Fn(&OpenItem) -> bool| {
            Some(
                open.iter()
                    .map(Arc::as_ref)
                    .filter(|item| fits(item))
                    .collect::<Vec<_>>(),
            )
            .filter(|all| !all.is_empty())
        };
        labelled
            .and_then(|(owner, given)| {
                fitting(&|item| item.owner == owner && is_whole(item, &given))
            })
            .or_else(|| fitting(&|item| item.owner == self.owner && is_whole(item, &given)))
            .or_else(|| tracker_view.resolves(&given, &self.owner).then(Vec::new))
            .or_else(|| fitting(&|item| is_whole(item, &given)))
            .or_else(|| fitting(&|item| self.is_here(item) && shortens(&given, &item.key)))
    }
}
