//! What summaries leave to do: open items until they are resolved, context changes until they are processed.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jiff::civil::Date;

use super::deadlines::is_among;
use super::outline::words;
use super::tracker::{Ledger, Resolved, Tracker};
use super::{Entry, Journal, file_name};
use crate::project::project_key;
use crate::redact::redact;
use crate::sources::markdown_stem;
use crate::{Result, limits};

const ARTICLES: &str = "the a an az egy o os um uma";

#[derive(Clone, Debug, PartialEq)]
pub struct OpenItem {
    pub text: String,
    /// Of the newest summary that has it.
    pub day: Date,
    pub project: Option<String>,
    /// That summary's file name.
    pub file: String,
    pub(super) key: String,
}

#[derive(Default)]
pub struct OpenItems {
    /// Newest first.
    pub open: Vec<Arc<OpenItem>>,
    pub resolved: usize,
    /// How many only repeated a newer one.
    pub repeated: usize,
}

#[derive(Default)]
pub struct Acknowledged {
    pub summaries: usize,
    /// The items' own texts.
    pub resolved: Vec<String>,
    /// The names and texts that mean no summary and no one item. Nothing is recorded of them.
    pub unknown: Vec<String>,
}

impl OpenItem {
    pub(super) fn new(text: &str, day: Date, project: Option<String>, file: &str) -> Arc<Self> {
        Arc::new(Self { text: text.to_owned(), day, project, file: file.to_owned(), key: key(text) })
    }

    /// A line of a summary's list, unless someone has ticked it.
    pub(super) fn in_summary(summary: &Entry, line: &str) -> Option<Arc<Self>> {
        let (text, day) = (line.trim_start_matches("[ ]").trim(), summary.day?);
        let is_ticked = text.starts_with("[x]") || text.starts_with("[X]") || text.contains('✅');
        (!is_ticked && !text.is_empty()).then(|| Self::new(text, day, summary.project.clone(), summary.name()))
    }
}

/// Equal for two wordings that differ only in case, accents, punctuation and articles.
pub(super) fn key(text: &str) -> String {
    let words: Vec<String> = words(text).filter(|word| !is_among(word, ARTICLES)).collect();
    if words.is_empty() { text.trim().to_owned() } else { words.join(" ") }
}

/// Whether an item resolved in one project is resolved in the other.
pub(super) fn applies(resolved_in: Option<&str>, project: Option<&str>) -> bool {
    resolved_in.is_none() || resolved_in == project || resolved_in.map(project_key) == project.map(project_key)
}

impl Journal<'_> {
    /// Every unresolved item, however old, those of archived summaries included.
    pub fn open_items(&self) -> Result<OpenItems> {
        Ok(self.unresolved(self.summaries(), &*self.ledger()?))
    }

    /// The unresolved items from `since` on, newest first. Opens no older file, so it suits a hook.
    pub fn open_items_since(&self, since: Date) -> Result<Vec<Arc<OpenItem>>> {
        let summaries = self.visible_entries(&self.layout.sessions, Some(since));
        let mut items = self.unresolved(summaries.iter().map(AsRef::as_ref), &*self.ledger()?).open;
        items.retain(|item| item.day >= since);
        Ok(items)
    }

    /// The summaries whose context changes nobody has acknowledged, newest first, and how many others have some.
    pub fn unprocessed_summaries(&self) -> Result<(Vec<&Entry>, usize)> {
        let ledger = self.ledger()?;
        let with_changes = self.summaries().filter(|summary| !summary.context_changes.is_empty());
        let (done, pending): (Vec<_>, _) = with_changes.partition(|summary| ledger.processed.contains(summary.name()));
        Ok((pending, done.len()))
    }

    /// Ticks off the open item with this text in `project`. Returns whether there was one.
    pub fn resolve_item(&self, text: &str, project: Option<&str>) -> Result<bool> {
        Ok(!self.record(&[], &[text.to_owned()], project)?.resolved.is_empty())
    }

    /// Marks summaries as processed, by file name, and open items as resolved, by text.
    pub fn acknowledge(&self, summaries: &[String], items: &[String]) -> Result<Acknowledged> {
        self.record(summaries, items, self.project.as_deref())
    }

    fn record(&self, summaries: &[String], items: &[String], project: Option<&str>) -> Result<Acknowledged> {
        limits::check_write(summaries.iter().chain(items).map(String::len).sum())?;
        self.change(|writer, _| {
            let (ledger, mut done) = (self.ledger()?, Acknowledged::default());
            self.change_tracker(writer, |tracker| {
                self.mark_processed(summaries, tracker, &mut done);
                for item in self.meant_items(items, project, &ledger, &mut done.unknown) {
                    let (text, today) = (item.text.clone(), self.today().to_string());
                    tracker.resolved_items.push(Resolved::new(text.clone(), today, item.project.clone()));
                    done.resolved.push(text);
                }
                done
            })
        })
    }

    fn mark_processed(&self, names: &[String], tracker: &mut Tracker, done: &mut Acknowledged) {
        let by_stem: HashMap<_, _> = self.summaries().map(|entry| (markdown_stem(&entry.path), entry.name())).collect();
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

    /// The open items that the texts mean. A text that `project` has, open or resolved, means no other project's.
    fn meant_items(
        &self,
        texts: &[String],
        project: Option<&str>,
        ledger: &Ledger,
        unknown: &mut Vec<String>,
    ) -> Vec<Arc<OpenItem>> {
        let (open, mut meant) = (self.unresolved(self.summaries(), ledger).open, Vec::new());
        let is_here = |item: &&Arc<OpenItem>| item.project.as_deref().map(project_key) == project.map(project_key);
        let mut seen = HashSet::default();
        for text in texts.iter().map(|text| redact(text)) {
            let own = key(&text);
            let is_exact = ledger.resolves(&own, project) || open.iter().any(|item| item.key == own);
            let Some(key) = (if is_exact { Some(own) } else { only_one_like(&own, &open) }) else {
                unknown.push(text.into_owned());
                continue;
            };
            let (here, elsewhere): (Vec<_>, Vec<_>) = open.iter().filter(|item| item.key == key).partition(is_here);
            let items = if here.is_empty() && !ledger.resolves(&key, project) { elsewhere } else { here };
            if seen.insert(key) {
                meant.extend(items.into_iter().cloned());
            }
        }
        meant
    }

    fn unresolved<'e>(&self, summaries: impl Iterator<Item = &'e Entry>, ledger: &'e Ledger) -> OpenItems {
        let (mut items, mut seen) = (OpenItems::default(), HashSet::default());
        let carried = ledger.carried.iter().rev().filter(|item| self.shows(item.project.as_deref()));
        for item in summaries.flat_map(|summary| &summary.open_items).chain(carried) {
            if ledger.resolves(&item.key, item.project.as_deref()) {
                items.resolved += 1;
            } else if seen.insert((&item.key, &item.project)) {
                items.open.push(Arc::clone(item));
            } else {
                items.repeated += 1;
            }
        }
        items.open.sort_by_key(|item| std::cmp::Reverse(item.day));
        items
    }
}

/// The key of the one open item that has every word of a shortened text, and at most as many again.
/// A text that was cut off with an ellipsis may leave out any number.
fn only_one_like(given: &str, open: &[Arc<OpenItem>]) -> Option<String> {
    let given_words: Vec<&str> = given.split(' ').collect();
    let is_like = |item: &&Arc<OpenItem>| {
        let is_start = given_words.len() >= 8 && item.key.starts_with(given);
        is_start
            || given_words.iter().all(|word| is_among(word, &item.key))
                && item.key.split(' ').count() <= given_words.len() * 2
    };
    let mut like = open.iter().filter(is_like);
    let first = like.next()?;
    like.all(|other| other.key == first.key).then(|| first.key.clone())
}
