//! Moving what is old or finished out of the way. Nothing is deleted, and no move replaces a file.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use memoria_shared::catalogue::Message;

use super::files::not_found;
use super::open_items::key;
use super::outline::heading;
use super::tracker::{Carried, Ledger, Tracker};
use super::{Entry, Journal, Written, digest, file_name, one_line};
use crate::document::edit;
use crate::files::{Earlier, TextFile, Writer, confine};
use crate::redact::Redacted;
use crate::sources::is_within;
use crate::{Error, Result, limits};

/// What an archiving moved, or would move.
#[derive(Debug, Default)]
pub struct Archived {
    /// File names, oldest first.
    pub summaries: Vec<String>,
    pub logs: Vec<String>,
    /// The digests that were written.
    pub digests: Vec<String>,
    /// Project files that call themselves finished. They are only named.
    pub finished_projects: Vec<String>,
}

impl Journal<'_> {
    /// How many summaries and log entries are old enough to archive.
    pub fn due_for_archive(&self) -> usize {
        self.summaries().chain(self.logs()).filter(|entry| self.is_due(entry)).count()
    }

    /// Archives the summaries and log entries that have reached the retention period.
    pub fn archive(&self, dry_run: bool) -> Result<Archived> {
        let mut archived = Archived { finished_projects: self.finished_projects(), ..Archived::default() };
        let names = |entries: &[Arc<Entry>]| entries.iter().map(|entry| entry.name().to_owned()).collect();
        let due = |folder| {
            self.visible_entries(folder, None).into_iter().rev().filter(|entry| self.is_due(entry)).collect::<Vec<_>>()
        };
        let (sessions, logs) = (&self.layout.sessions, &self.layout.logs);
        if dry_run {
            return Ok(Archived { summaries: names(&due(sessions)), logs: names(&due(logs)), ..archived });
        }
        // In this order, a run that is cut short loses nothing, and the next one finishes it.
        self.change(|writer, touched| {
            let (due_summaries, due_logs) = (due(sessions), due(logs));
            self.change_tracker(writer, |tracker| self.carry_open_items(tracker, &due_summaries))?;
            for (folder, entries) in [(sessions, &due_summaries), (logs, &due_logs)] {
                for entry in entries {
                    self.move_into(writer, &entry.path, &self.layout.originals(folder), touched)?;
                }
                archived.digests.extend(self.complete_digests(writer, folder)?);
            }
            touched.extend(archived.digests.clone());
            if !due_summaries.is_empty() {
                self.change_tracker(writer, |tracker| self.prune(tracker))?;
            }
            Ok(Archived { summaries: names(&due_summaries), logs: names(&due_logs), ..archived })
        })
    }

    /// Moves a project's file or folder to the archive, and returns its new path.
    pub fn archive_project(&self, path: &str) -> Result<String> {
        let (path, layout) = (self.changeable(path)?, &self.layout);
        let in_projects = format!("{}/{path}", layout.projects);
        let path = if confine(&self.root.path, &path)?.exists() || !self.root.path.join(&in_projects).exists() {
            path
        } else {
            self.changeable(&in_projects)?
        };
        let folded = path.to_lowercase();
        let holds = |own: &str| is_within(&own.to_lowercase(), &folded);
        let is_in = |own: &&String| is_within(&folded, &own.to_lowercase());
        if layout.own_paths().into_iter().chain([layout.context_file.as_str()]).any(holds)
            || [&layout.sessions, &layout.logs, &layout.archive].iter().any(is_in)
        {
            return Err(Error::Refused(
                Message::new("journal-not-a-project").with("path", path).with("projects", &layout.projects),
            ));
        }
        self.change(|writer, touched| {
            self.check_movable(&path)?;
            self.move_into(writer, &path, &format!("{}/{}", layout.archive, layout.projects), touched)
        })
    }

    /// Moves one file of the tools' or the projects' folder to today's folder in the archive, and notes why.
    pub fn archive_file(&self, path: &str, reason: &str, with_digest_line: bool) -> Result<Written> {
        limits::check("error-title-too-long", reason.len(), limits::QUERY_BYTES)?;
        let (path, reason, layout) = (self.changeable(path)?, Redacted::new(reason), &self.layout);
        let is_sheet = [&layout.context_file, &layout.state_file].contains(&&path);
        let Some(folder) =
            [&layout.tools, &layout.projects].into_iter().find(|folder| is_within(&path, folder) && !is_sheet)
        else {
            let message =
                Message::new("journal-not-archivable").with("tools", &layout.tools).with("projects", &layout.projects);
            return Err(Error::Refused(message));
        };
        self.change(|writer, touched| {
            self.check_movable(&path)?;
            if !self.root.path.join(&path).is_file() {
                return Err(Error::Refused(Message::new("error-not-a-file").with("path", &path)));
            }
            let digest_path = format!("{}/digest/{folder}_digest.md", layout.archive);
            let digest = with_digest_line.then(|| self.open(&digest_path)).transpose()?;
            let moved =
                self.move_into(writer, &path, &format!("{}/{folder}/{}", layout.archive, self.today()), touched)?;
            if let Some(digest) = digest {
                let line = format!("- `{}` — {}", Redacted::new(&path).as_str(), one_line(reason.as_str()));
                writer.write(&self.root, &digest_path, &self.with_line(digest, folder, &line), Earlier::Dropped)?;
                touched.push(digest_path);
            }
            Ok(Written { path: moved, redactions: reason.secrets() })
        })
    }

    fn is_due(&self, entry: &Entry) -> bool {
        entry.day.is_some_and(|day| self.age(day) >= i32::from(self.layout.retention_days))
    }

    fn check_movable(&self, path: &str) -> Result<()> {
        if !confine(&self.root.path, path)?.exists() {
            return Err(not_found(path));
        }
        // A private folder that moved along would no longer be known as private.
        let holds_other_source =
            self.root.except.iter().any(|other| is_within(&other.to_lowercase(), &path.to_lowercase()));
        if holds_other_source || !self.hidden_files(path).is_empty() {
            return Err(Error::Refused(Message::new("journal-private").with("path", path)));
        }
        Ok(())
    }

    /// Keeps the name, or adds a number to it if it is taken.
    fn move_into(&self, writer: &Writer, path: &str, folder: &str, touched: &mut Vec<String>) -> Result<String> {
        let name = file_name(path);
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..).map(|number: u64| format!("{folder}/{stem}-{number}{extension}"));
        let target = writer.free_name(&self.root, [format!("{folder}/{name}")].into_iter().chain(numbered))?;
        touched.extend([path.to_owned(), target.clone()]);
        writer.rename(&self.root, path, &target)?;
        Ok(target)
    }

    fn carry_open_items(&self, tracker: &mut Tracker, summaries: &[Arc<Entry>]) {
        let mut carried = std::mem::take(&mut tracker.open_items);
        carried.extend(summaries.iter().flat_map(|summary| &summary.open_items).map(|item| Carried {
            text: item.text.clone(),
            date: item.day.to_string(),
            file: item.file.clone(),
            project: item.project.clone(),
        }));
        let (ledger, mut seen) = (Ledger::of(tracker), HashSet::default());
        carried.reverse();
        carried.retain(|item| {
            let key = key(&item.text);
            !ledger.resolves(&key, item.project.as_deref()) && seen.insert((key, item.project.clone()))
        });
        carried.reverse();
        tracker.open_items = carried;
    }

    /// Forgets what no summary outside the archive needs, whoever may see that summary.
    fn prune(&self, tracker: &mut Tracker) {
        let remaining = self.entries(&self.layout.sessions, None);
        let names: HashSet<&str> = remaining.iter().map(|summary| summary.name()).collect();
        let keys: HashSet<&str> =
            remaining.iter().flat_map(|summary| &summary.open_items).map(|item| item.key.as_str()).collect();
        tracker.processed_sessions.retain(|name| names.contains(name.as_str()));
        tracker.resolved_items.retain(|resolved| {
            let is_recent = resolved.day().is_none_or(|day| self.age(day) <= i32::from(self.layout.retention_days));
            is_recent || keys.contains(key(resolved.text()).as_str())
        });
    }

    /// Adds to each month's digest the originals that it lacks, whichever run moved them.
    fn complete_digests(&self, writer: &Writer, folder: &str) -> Result<Vec<String>> {
        let originals = self.entries(&self.layout.originals(folder), None);
        let mut months = BTreeMap::<_, Vec<&Entry>>::new();
        for (day, entry) in originals.iter().filter_map(|entry| Some((entry.day?, entry))) {
            months.entry((day.year(), day.month())).or_default().push(entry);
        }
        let mut written = Vec::new();
        for ((year, month), entries) in months {
            let month = format!("{year:04}-{month:02}");
            let path = format!("{}/{folder}_{month}.md", self.layout.archive);
            let mut file = TextFile::read(&self.root.path, &path)?.unwrap_or_default();
            let present: HashSet<&str> = digest::names(file.text()).collect();
            let mut missing = Vec::new();
            for entry in entries.into_iter().filter(|entry| !present.contains(entry.name())) {
                missing.extend(
                    TextFile::read(&self.root.path, &entry.path)?.map(|original| (entry, original.text().to_owned())),
                );
            }
            if !missing.is_empty() {
                let text = digest::extended(file.text(), &format!("{folder} — {month}"), self.today(), &missing);
                file.splice(0..file.text().len(), &Redacted::assembled(text));
                writer.write(&self.root, &path, &file, Earlier::Dropped)?;
                written.push(path);
            }
        }
        Ok(written)
    }

    fn finished_projects(&self) -> Vec<String> {
        let mut projects = self.entries_below(&self.layout.projects, |_| true);
        projects.retain(|project| project.is_finished && self.shows(project.project.as_deref()));
        let mut paths: Vec<String> = projects.iter().map(|project| project.path.clone()).collect();
        paths.sort_unstable();
        paths
    }

    fn with_line(&self, digest: Option<TextFile>, folder: &str, line: &str) -> TextFile {
        let opening = || format!("# Archive digest: {folder}/\n\n_What was moved out of {folder}/, and why._\n");
        let mut file = digest.unwrap_or_else(|| TextFile::new(&Redacted::assembled(opening())));
        let today = self.today().to_string();
        if file.text().lines().rev().find_map(heading).is_some_and(|(_, day)| day == today) {
            file.splice(file.text().trim_end().len()..file.text().len(), &Redacted::assembled(format!("\n{line}\n")));
        } else {
            edit::append(&mut file, &Redacted::assembled(format!("## {today}\n{line}")));
        }
        file
    }
}
