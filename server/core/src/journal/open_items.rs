//! What summaries leave to do: open items until they are resolved, context changes until they are processed.

use foldhash::{HashMap, HashSet};
use jiff::civil::Date;

use super::deadlines::is_among;
use super::outline::words;
use super::tracker::{Resolved, Tracker};
use super::{Entry, Journal, file_name};
use crate::project::project_key;
use crate::redact::redact;
use crate::sources::markdown_stem;
use crate::{Result, limits};

const ARTICLES: &str = "the a an az egy o os um uma";

/// An open item as a summary has it.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub text: String,
    pub key: String,
}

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
    pub open: Vec<OpenItem>,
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

impl Item {
    pub fn unticked(line: &str) -> Option<Self> {
        let text = line.trim_start_matches("[ ]").trim();
        let is_ticked = text.starts_with("[x]") || text.starts_with("[X]") || text.contains('✅');
        (!is_ticked && !text.is_empty()).then(|| Self { text: text.to_owned(), key: key(text) })
    }
}

/// Equal for two wordings that differ only in case, accents, punctuation and articles.
pub(super) fn key(text: &str) -> String {
    let words: Vec<String> = words(text).filter(|word| !is_among(word, ARTICLES)).collect();
    if words.is_empty() { text.trim().to_owned() } else { words.join(" ") }
}

/// The tracker's resolved items by key, each with the projects that it was resolved in.
pub(super) struct Resolutions<'a>(HashMap<String, Vec<Option<&'a str>>>);

impl<'a> Resolutions<'a> {
    pub fn of(tracker: &'a Tracker) -> Self {
        let mut by_key = HashMap::<_, Vec<_>>::default();
        for resolved in &tracker.resolved_items {
            by_key.entry(key(resolved.text())).or_default().push(resolved.project());
        }
        Self(by_key)
    }

    pub fn cover(&self, key: &str, project: Option<&str>) -> bool {
        self.0.get(key).is_some_and(|projects| projects.iter().any(|resolved_in| applies(*resolved_in, project)))
    }
}

/// Whether an item resolved in one project is resolved in the other.
pub(super) fn applies(resolved_in: Option<&str>, project: Option<&str>) -> bool {
    resolved_in.is_none() || resolved_in == project || resolved_in.map(project_key) == project.map(project_key)
}

impl Journal<'_> {
    /// Every unresolved item, however old, those of archived summaries included.
    pub fn open_items(&self) -> Result<OpenItems> {
        Ok(self.unresolved(self.summaries(), &self.tracker()?))
    }

    /// The unresolved items from `since` on, newest first. Opens no older file, so it suits a hook.
    pub fn open_items_since(&self, since: Date) -> Result<Vec<OpenItem>> {
        let summaries = self.visible_entries(&self.layout.sessions, Some(since));
        let mut items = self.unresolved(summaries.iter().map(AsRef::as_ref), &self.tracker()?).open;
        items.retain(|item| item.day >= since);
        Ok(items)
    }

    /// The summaries whose context changes nobody has acknowledged, newest first, and how many others have some.
    pub fn unprocessed_summaries(&self) -> Result<(Vec<&Entry>, usize)> {
        let processed: HashSet<String> = self.tracker()?.processed_sessions.into_iter().collect();
        let with_changes = self.summaries().filter(|summary| !summary.context_changes.is_empty());
        let (done, pending): (Vec<_>, _) = with_changes.partition(|summary| processed.contains(summary.name()));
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
        let record = |tracker: &mut Tracker| {
            let mut done = Acknowledged::default();
            let by_stem: HashMap<_, _> =
                self.summaries().map(|entry| (markdown_stem(&entry.path), entry.name())).collect();
            for given in summaries {
                let name = file_name(given.trim());
                match by_stem.get(&markdown_stem(name).or(Some(name))) {
                    Some(&name) => {
                        tracker.processed_sessions.push(name.to_owned());
                        done.summaries += 1;
                    }
                    None => done.unknown.push(redact(given).into_owned()),
                }
            }
            let mut open = if items.is_empty() { Vec::new() } else { self.unresolved(self.summaries(), tracker).open };
            let known = tracker.resolved_items.iter().filter(|known| self.shows(known.project()));
            let mut resolved: HashSet<String> = known.map(|known| key(known.text())).collect();
            for given in items.iter().map(|given| redact(given)) {
                let given_key = key(&given);
                let meant = if resolved.contains(&given_key) || open.iter().any(|item| item.key == given_key) {
                    Some(given_key)
                } else {
                    only_one_like(&given_key, &open)
                };
                let Some(meant) = meant else {
                    done.unknown.push(given.into_owned());
                    continue;
                };
                let is_here = |item: &OpenItem| item.project.as_deref().map(project_key) == project.map(project_key);
                let has_one_here = open.iter().any(|item| item.key == meant && is_here(item));
                for item in open.extract_if(.., |item| item.key == meant && (!has_one_here || is_here(item))) {
                    tracker.resolved_items.push(Resolved::new(
                        item.text.clone(),
                        self.today().to_string(),
                        item.project,
                    ));
                    done.resolved.push(item.text);
                }
                resolved.insert(meant);
            }
            done
        };
        self.change(|writer, _| self.change_tracker(writer, record))
    }

    fn unresolved<'e>(&self, summaries: impl Iterator<Item = &'e Entry>, tracker: &Tracker) -> OpenItems {
        let (resolutions, mut items) = (Resolutions::of(tracker), OpenItems::default());
        let mut seen = HashSet::default();
        let mut consider = |text: &str, key: &str, day: Date, project: Option<&str>, file: &str| {
            if resolutions.cover(key, project) {
                items.resolved += 1;
            } else if !seen.insert((key.to_owned(), project.map(str::to_owned))) {
                items.repeated += 1;
            } else {
                let (text, key, file) = (text.to_owned(), key.to_owned(), file.to_owned());
                items.open.push(OpenItem { text, day, project: project.map(str::to_owned), file, key });
            }
        };
        for summary in summaries {
            let Some(day) = summary.day else { continue };
            for item in &summary.open_items {
                consider(&item.text, &item.key, day, summary.project.as_deref(), summary.name());
            }
        }
        for carried in tracker.open_items.iter().rev().filter(|carried| self.shows(carried.project.as_deref())) {
            let (text, day) = (redact(&carried.text), carried.date.parse().unwrap_or(self.today()));
            consider(&text, &key(&text), day, carried.project.as_deref(), &carried.file);
        }
        items.open.sort_by_key(|item| std::cmp::Reverse(item.day));
        items
    }
}

/// The key of the one open item that has every word of a shortened text, and at most as many again.
/// A text that was cut off with an ellipsis may leave out any number.
fn only_one_like(given: &str, open: &[OpenItem]) -> Option<String> {
    let given_words: Vec<&str> = given.split(' ').collect();
    let is_like = |item: &&OpenItem| {
        let is_start = given_words.len() >= 8 && item.key.starts_with(given);
        is_start
            || given_words.iter().all(|word| is_among(word, &item.key))
                && item.key.split(' ').count() <= given_words.len() * 2
    };
    let mut like = open.iter().filter(is_like);
    let first = like.next()?;
    like.all(|other| other.key == first.key).then(|| first.key.clone())
}
