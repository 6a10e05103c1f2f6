//! Summaries and log entries, read from their files.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::SystemTime;

use foldhash::HashMap;
use jiff::civil::{Date, Time};
use memoria_format::document::header::Header;
use memoria_format::document::projects::possible_projects;
use memoria_format::document::{Field, dates, values};
use memoria_format::file_names::markdown_stem;
use memoria_format::limits::shorten;
use memoria_format::merge::without_conflict_markers;
use memoria_format::redact::redact;
use memoria_format::util::{OrLog, locked};
use memoria_store::conflict_copy::is_copy;
use memoria_store::files::read_text_at;
use memoria_store::walk::walk;
use rayon::prelude::*;

use super::list::is_finished;
use super::open_items::OpenItem;
use super::outline::heading;
use super::wording::words;
use super::{Journal, file_name, list, one_line, project_label};

const HIGHLIGHT_CHARACTERS: usize = 4000;

/// What this process has read of each journal, with the stamps that tell whether it still holds.
type Known = HashMap<String, (i64, Arc<JournalEntry>)>;
static KNOWN: LazyLock<Mutex<HashMap<PathBuf, Known>>> = LazyLock::new(Mutex::default);

/// A summary or a log entry, with its secrets masked.
#[derive(Clone, Debug, Default)]
pub struct JournalEntry {
    /// The file's path, relative to the journal's folder.
    pub path: String,
    /// The date in the entry's header. An entry without a date is neither recent nor ever
    /// archived.
    pub day: Option<Date>,
    pub time: Option<Time>,
    /// The entry's type: free text, such as `work` or `decision`.
    pub kind: String,
    /// The entry's position among the entries of its day and type.
    pub number: u32,
    pub project: Option<String>,
    pub title: String,
    /// The entry's highlights, on one line.
    pub highlights: String,
    pub context_changes: Vec<String>,
    /// The entry's open items, including the ticked ones.
    pub(super) open_items: Vec<Arc<OpenItem>>,
    /// Whether the title, or a status line at the top, says that the work is finished.
    pub(super) is_finished: bool,
    /// Whether git left a conflict in the file. The entry then has the lists of both sides.
    pub(super) is_conflicted: bool,
    /// Every project that some reading of the header names. Any private one hides the entry.
    pub(super) possible_projects: Vec<String>,
    modified: Option<SystemTime>,
}

impl Journal<'_> {
    /// The summaries that are not archived, newest first.
    pub fn summaries(&self) -> impl Iterator<Item = &JournalEntry> {
        self.summaries
            .get_or_init(|| self.visible_entries(&self.layout.sessions, None))
            .iter()
            .map(Arc::as_ref)
    }

    /// The summaries of today and the `days - 1` days before it, newest first.
    pub fn recent_summaries(&self, days: u32) -> impl Iterator<Item = &JournalEntry> {
        let is_recent = move |day| i64::from(self.age(day)) < i64::from(days);
        self.summaries()
            .take_while(move |summary| summary.day.is_some_and(is_recent))
    }

    /// The log entries that are not archived, newest first.
    pub fn logs(&self) -> impl Iterator<Item = &JournalEntry> {
        self.logs
            .get_or_init(|| self.visible_entries(&self.layout.logs, None))
            .iter()
            .map(Arc::as_ref)
    }

    /// Reads the files ahead of the first request, which then only has to check their stamps.
    pub fn warm_up(&self) {
        for folder in [
            &self.layout.sessions,
            &self.layout.logs,
            &self.layout.projects,
        ] {
            self.entries_below(folder, |_| true);
        }
    }

    pub(crate) fn visible_entries(
        &self,
        folder: &str,
        since: Option<Date>,
    ) -> Vec<Arc<JournalEntry>> {
        let mut entries = self.entries(folder, since);
        entries.retain(|entry| self.shows_entry(entry));
        entries
    }

    /// The Markdown files directly in `folder`, private ones too, newest first.
    /// Files named after a day before `since` are not opened.
    pub(super) fn entries(&self, folder: &str, since: Option<Date>) -> Vec<Arc<JournalEntry>> {
        let mut entries = self.entries_below(folder, |path| {
            let name = file_name(path);
            let is_too_old =
                since.is_some_and(|since| dates::split_date(name).0.is_some_and(|day| day < since));
            path.len() == folder.len() + 1 + name.len() && !is_too_old
        });
        entries.sort_unstable_by(|a, b| b.order().cmp(&a.order()));
        entries
    }

    /// The Markdown files at any depth that `is_wanted` picks by their paths, in no order.
    pub(super) fn entries_below(
        &self,
        folder: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<Arc<JournalEntry>> {
        let mut files = walk(&self.root, folder);
        files.retain(|(path, stamp)| {
            stamp.is_regular() && is_wanted(path) && !is_copy(&self.root, path)
        });
        let mut folders = locked(&KNOWN);
        let known = folders.entry(self.root.path.clone()).or_default();
        let (mut entries, mut unread) = (Vec::with_capacity(files.len()), Vec::new());
        for (path, stamp) in files {
            match known
                .get(&path)
                .filter(|(identity, _)| *identity == stamp.identity)
            {
                Some((_, entry)) => entries.push(Arc::clone(entry)),
                None => unread.push((path, stamp)),
            }
        }
        let root = &self.root.path;
        let read = unread.into_par_iter().filter_map(|(path, stamp)| {
            // A file that cannot be read is skipped here, since the index reports it.
            let (trusted, file) = (
                stamp.trusted(),
                read_text_at(&root.join(&path)).or_log("read a journal file")??,
            );
            Some((
                trusted,
                Arc::new(JournalEntry {
                    modified: Some(stamp.modified),
                    ..JournalEntry::parse(path, file.text())
                }),
            ))
        });
        for (trusted, entry) in read.collect::<Vec<_>>() {
            known.insert(entry.path.clone(), (trusted, Arc::clone(&entry)));
            entries.push(entry);
        }
        entries
    }
}

impl JournalEntry {
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// A summary as models are shown it.
    pub fn line(&self) -> String {
        let kind = if self.kind.is_empty() {
            "session"
        } else {
            &self.kind
        };
        format!(
            "**[{kind}]** {}{}",
            project_label(self.project.as_deref()),
            self.highlights
        )
    }

    /// The key that entries are sorted by. Copying a folder resets its files' times, so where no
    /// time is stated the entry's number counts for more than the file's time.
    fn order(&self) -> impl Ord {
        (
            self.day,
            self.time,
            self.time.map_or(self.number, |_| 0),
            self.modified,
            self.number,
            &self.path,
        )
    }

    pub(super) fn parse(path: String, text: &str) -> Self {
        let merged = without_conflict_markers(text);
        let (is_conflicted, possible_projects) =
            (merged.len() < text.len(), possible_projects(&merged));
        let text = redact(&merged);
        let header = Header::of(&text).ok();
        let raw = |keys: &[&str]| Some(header.as_ref()?.entry(keys)?.value);
        let entries = header.as_ref().map_or(&[][..], |header| &header.entries);
        let code = |keys: &[&str]| raw(keys).and_then(values::code);
        let body = &text[header.as_ref().map_or(0, |header| header.body)..];
        let stem = markdown_stem(&path).unwrap_or_default();
        let number = code(&["entry", "session"]).and_then(|number| number.parse().ok());
        let mut entry = Self {
            day: dates::date_in_header(entries).and_then(|(_, date)| Some(date.ok()?.date())),
            time: dates::time_in_header(entries),
            kind: shorten(
                &raw(&["session_type", "type"])
                    .and_then(values::text)
                    .unwrap_or_default(),
                60,
            ),
            number: number
                .or_else(|| stem.rsplit_once('_')?.1.parse().ok())
                .unwrap_or(1),
            project: code(Field::Project.keys()),
            is_conflicted,
            possible_projects,
            title: shorten(
                body.lines()
                    .find_map(heading)
                    .map_or(stem, |(_, title)| title),
                200,
            ),
            is_finished: calls_itself_finished(&text),
            path,
            ..Self::default()
        };
        let (opening, stated) = (
            entry.read_lists(body),
            one_line(raw(&["highlights"]).unwrap_or_default()),
        );
        // A header cannot hold every text, and the body repeats it whole.
        let highlights = if stated.is_empty() {
            one_line(
                body.lines()
                    .find(|line| !line.trim().is_empty() && !line.starts_with('#'))
                    .unwrap_or_default(),
            )
        } else if opening.starts_with(stated.trim_end_matches('…')) {
            opening
        } else {
            stated
        };
        Self {
            highlights: shorten(&highlights, HIGHLIGHT_CHARACTERS),
            ..entry
        }
    }

    /// Returns the text between a summary's title and its lists.
    fn read_lists(&mut self, body: &str) -> String {
        #[derive(PartialEq)]
        enum Part {
            Opening,
            ContextChanges,
            OpenItems,
            Other,
        }
        let (mut part, mut opening) = (Part::Other, Vec::new());
        let (mut changes, mut open_items) = (String::new(), String::new());
        for line in body.lines() {
            match heading(line) {
                Some((1, title)) if title.starts_with("Session:") && opening.is_empty() => {
                    part = Part::Opening
                }
                Some((..=2, title)) => match words(title).collect::<Vec<_>>().join(" ").as_str() {
                    "context changes" | "kontextus valtozasok" => part = Part::ContextChanges,
                    "open items" | "nyitott elemek" => part = Part::OpenItems,
                    _ if part == Part::Opening => opening.push(line),
                    _ => part = Part::Other,
                },
                _ if part == Part::Opening => opening.push(line),
                _ if part == Part::ContextChanges => changes.extend([line, "\n"]),
                _ if part == Part::OpenItems => open_items.extend([line, "\n"]),
                _ => {}
            }
        }
        let change = |item: &String| list::unmarked(item).trim_start_matches("[ ] ").to_owned();
        self.context_changes = list::items(&changes).iter().map(change).collect();
        self.open_items = list::items(&open_items)
            .iter()
            .filter_map(|item| OpenItem::in_summary(self, item))
            .collect();
        one_line(&opening.join(" "))
    }
}

/// Whether the top of a text says that it is finished. A ticked task says nothing of the whole, so
/// list items count only if they give a status.
fn calls_itself_finished(text: &str) -> bool {
    let top = &text[..text.floor_char_boundary(500)];
    let is_about_the_whole = |line: &&str| {
        let is_item = line.trim_start().starts_with(['-', '|'])
            || line.starts_with("* ")
            || line.starts_with("##");
        !is_item || line.to_lowercase().contains("status")
    };
    let is_entry = top.contains("\nsession_type:") || top.contains("\nentry:");
    !is_entry
        && top
            .lines()
            .filter(is_about_the_whole)
            .any(|line| is_finished(line, Date::MAX))
}
