//! The journal: a context file, a state file, summaries of conversations, logs, and their archive.
//! It is read from its files, so it answers the same while the index is being built.

mod archive;
mod deadlines;
mod digest_text;
mod entries;
mod erase;
mod files;

mod list;
mod open_items;
mod outline;
mod record;
mod rename;
mod resolve;
mod starters;
mod status_files;
mod ticks;
mod tracker;
mod wording;

use std::cell::OnceCell;
use std::sync::Arc;

pub use archive::Archived;
pub use deadlines::{Deadline, Urgency};
pub use entries::JournalEntry;
pub use files::{Listed, Stored};
use jiff::civil::Date;
use jiff::{Timestamp, ZonedDateTime};
use memoria_format::document::dates;
use memoria_format::document::projects::is_garbled;
use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_shared::note::Masked;
use memoria_shared::status_file::StatusFile;
use memoria_store::files::Writer;
use memoria_store::project::CurrentProject;
use memoria_store::root::Root;
use memoria_store::sources::journal::{Layout, Location};
use memoria_store::{Error, Result, Scope, Viewer};
pub use open_items::{OpenItem, OpenItems};
pub(crate) use outline::sections;
pub use record::NewSummary;
pub use resolve::Acknowledged;
pub use starters::{starter, with_starter_lines_in};
pub use status_files::{SectionChange, StatusText};

use crate::Memory;

/// How many days back activity counts as recent.
pub const RECENT_DAYS: u32 = 3;

/// The journal as one request sees it. Make a new `Journal` for each request.
pub struct Journal<'a> {
    memory: &'a Memory,
    root: Root,
    layout: Layout,
    now: ZonedDateTime,
    viewer: Viewer,
    project: Option<String>,
    /// The current project, as `owner` gives it.
    owner: String,
    is_private: bool,
    /// The current project, if it has to be bound before what is written in it is private.
    unbound_private: Option<CurrentProject>,
    hidden_projects: Vec<String>,
    summaries: OnceCell<Vec<Arc<JournalEntry>>>,
    logs: OnceCell<Vec<Arc<JournalEntry>>>,
}

/// A file that was written.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// The file's path, relative to the journal's folder.
    pub path: String,
    pub masked: Vec<Masked>,
    /// Whether the text was merged with changes made since the client read it.
    pub is_merged: bool,
    /// Who can read the file, where that needs saying: after a write from a private project.
    pub readers: Option<Readers>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readers {
    ThisProject,
    EveryProject,
}

impl<'a> Journal<'a> {
    pub fn open(memory: &'a Memory) -> Result<Self> {
        Self::new(memory, &memory.scope()?)
    }

    pub(crate) fn new(memory: &'a Memory, scope: &Scope) -> Result<Self> {
        let Location {
            root,
            layout,
            fault,
            ..
        } = scope.journal.clone();
        fault.map_or(Ok(()), |fault| Err(Error::Refused(fault)))?;
        let project = scope
            .project
            .as_ref()
            .map(|project| project.name.to_string());
        let owner = owner(project.as_deref());
        Ok(Self {
            memory,
            root,
            layout,
            now: dates::local(Timestamp::now()),
            viewer: scope.viewer,
            is_private: scope
                .project
                .as_ref()
                .is_some_and(|project| scope.is_private(&project.name)),
            unbound_private: scope
                .project
                .clone()
                .filter(|project| project.inherits_privacy_from.is_some()),
            project,
            owner,
            hidden_projects: scope.hidden_projects.clone(),
            summaries: OnceCell::new(),
            logs: OnceCell::new(),
        })
    }

    /// This journal with its clock set to `now`.
    #[must_use]
    pub fn at(self, now: ZonedDateTime) -> Self {
        Self { now, ..self }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn today(&self) -> Date {
        self.now.date()
    }

    /// Calendar days since `day`; negative for one to come.
    pub fn age(&self, day: Date) -> i32 {
        days_between(day, self.today())
    }

    /// The id that a journal file has among all the memories.
    pub fn id_of(&self, relative: &str) -> String {
        self.root.id_of(relative)
    }

    /// Whether an item is the current project's or `global`. An item of no project counts only when
    /// there is no current project.
    pub(crate) fn is_here(&self, item: &OpenItem) -> bool {
        item.owner == self.owner || item.owner == GLOBAL
    }

    /// Whether an entry was written in the current project.
    pub(crate) fn is_own(&self, entry: &JournalEntry) -> bool {
        self.project.is_some() && owner(entry.project.as_deref()) == self.owner
    }

    /// The files in which git has left a conflict, each with what is wrong, in words for a model.
    pub fn conflicts(&self) -> Vec<Message> {
        const MOST: usize = 3;
        let summaries = self.summaries().filter(|summary| summary.is_conflicted);
        let tracker = self
            .tracker_view()
            .is_ok_and(|view| view.is_conflicted)
            .then(|| self.layout.tracker());
        let problem = |path| {
            Message::new("cli-problem")
                .with("path", path)
                .with("problem", Message::new("problem-merge-markers"))
        };
        tracker
            .into_iter()
            .chain(summaries.map(|summary| summary.path.clone()))
            .take(MOST)
            .map(problem)
            .collect()
    }

    fn shows_entry(&self, entry: &JournalEntry) -> bool {
        self.shows(entry.project.as_deref())
            && entry
                .possible_projects
                .iter()
                .all(|name| self.shows(Some(name)))
    }

    fn shows(&self, project: Option<&str>) -> bool {
        self.hidden_projects.is_empty()
            || project.is_none_or(|project| {
                !(is_garbled(project) || self.hidden_projects.contains(&project_key(project)))
            })
    }

    /// Runs `change` under the lock, and indexes the paths that it lists, even if it then fails.
    /// The first change to a journal also gives it its starter files.
    fn change<T>(&self, change: impl FnOnce(&Writer, &mut Vec<String>) -> Result<T>) -> Result<T> {
        let writer = Writer::lock(self.memory.settings())?;
        if let Some(project) = &self.unbound_private {
            project.bind_on_save(&project.name, self.memory.settings(), &writer)?;
        }
        let is_new = !self
            .layout
            .own_paths()
            .iter()
            .any(|path| self.root.path.join(path).exists());
        let mut touched = Vec::new();
        let result = change(&writer, &mut touched);
        if is_new && result.is_ok() && !touched.is_empty() {
            // Returning an error here would report a change that is on disk as failed. Nothing is
            // lost without the starters, since the first update of a status file creates it.
            self.write_starters(&writer, &mut touched)
                .or_log("write the journal's starter files");
        }
        drop(writer);
        self.memory.index().refresh(
            &self.root,
            &touched.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        result
    }
}

/// A key that is equal for all the spellings of a project, and empty for no project.
fn owner(project: Option<&str>) -> String {
    project.map(project_key).unwrap_or_default()
}

pub(crate) fn project_label(project: Option<&str>) -> String {
    project
        .map(|project| format!("({project}) "))
        .unwrap_or_default()
}

fn days_between(from: Date, to: Date) -> i32 {
    (to.duration_since(from).as_hours() / 24) as i32
}

fn required<'t>(field: &str, text: &'t str) -> Result<&'t str> {
    match text.trim() {
        "" => Err(Error::Refused(
            Message::new("error-missing").with("field", field),
        )),
        text => Ok(text),
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
