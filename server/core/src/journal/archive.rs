//! Moving what is old or finished out of the way. Nothing is deleted, and no move replaces a file.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use memoria_format::document::edit;
use memoria_format::document::values::quoted;
use memoria_format::file_names::{is_within, numbered};
use memoria_format::limits;
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_store::files::{Earlier, Writer, confine, read_text};
use memoria_store::sources::journal::digest;
use memoria_store::{Error, Result};

use super::files::{not_found, project_of};
use super::outline::heading;
use super::tracker::{Carried, Tracker, TrackerView};
use super::{Journal, JournalEntry, Written, digest_text, file_name, one_line, owner};

/// What an archiving moved, or would move.
#[derive(Debug, Default)]
pub struct Archived {
    /// The summaries' file names, oldest first.
    pub summaries: Vec<String>,
    pub logs: Vec<String>,
    /// The digests that were written.
    pub digests: Vec<String>,
    /// Why the other digests were not written. A later run completes them.
    pub digest_faults: Vec<String>,
    /// Project files that call themselves finished. They are reported, not moved.
    pub finished_projects: Vec<String>,
}

impl Journal<'_> {
    /// How many summaries and log entries are old enough to archive.
    pub(crate) fn due_for_archive(&self) -> usize {
        self.summaries()
            .chain(self.logs())
            .filter(|entry| self.is_due(entry))
            .count()
    }

    /// Archives the summaries and log entries that have reached the retention period.
    pub fn archive(&self, dry_run: bool) -> Result<Archived> {
        let mut archived = Archived {
            finished_projects: self.finished_projects(),
            ..Archived::default()
        };
        let names = |entries: &[Arc<JournalEntry>]| {
            entries
                .iter()
                .map(|entry| entry.name().to_owned())
                .collect()
        };
        let due = |folder| {
            self.visible_entries(folder, None)
                .into_iter()
                .rev()
                .filter(|entry| self.is_due(entry))
                .collect::<Vec<_>>()
        };
        let (sessions, logs) = (&self.layout.sessions, &self.layout.logs);
        if dry_run {
            return Ok(Archived {
                summaries: names(&due(sessions)),
                logs: names(&due(logs)),
                ..archived
            });
        }
        // The steps are ordered so that a run that is cut short loses nothing, and the next run
        // finishes the work.
        self.change(|writer, touched| {
            let (due_summaries, due_logs) = (due(sessions), due(logs));
            self.carry_open_items(writer, &due_summaries)?;
            for (folder, entries) in [(sessions, &due_summaries), (logs, &due_logs)] {
                for entry in entries {
                    self.move_into(writer, &entry.path, &self.layout.originals(folder), touched)?;
                }
                self.complete_digests(writer, folder, &mut archived);
            }
            touched.extend(archived.digests.clone());
            if !due_summaries.is_empty() {
                self.change_tracker(writer, |tracker| self.prune(tracker))?;
            }
            Ok(Archived {
                summaries: names(&due_summaries),
                logs: names(&due_logs),
                ..archived
            })
        })
    }

    /// Moves a project's file or folder to the archive, and returns its new path.
    pub fn archive_project(&self, path: &str) -> Result<String> {
        let (path, layout) = (self.changeable(path)?, &self.layout);
        let in_projects = format!("{}/{path}", layout.projects);
        let path = if confine(&self.root.path, &path)?.exists()
            || !self.root.path.join(&in_projects).exists()
        {
            path
        } else {
            self.changeable(&in_projects)?
        };
        let folded = path.to_lowercase();
        let holds = |own: &str| is_within(&own.to_lowercase(), &folded);
        let is_in = |own: &&String| is_within(&folded, &own.to_lowercase());
        if layout
            .own_paths()
            .into_iter()
            .chain([layout.context_file.as_str()])
            .any(holds)
            || [&layout.sessions, &layout.logs, &layout.archive]
                .iter()
                .any(is_in)
        {
            return Err(Error::Refused(
                Message::new("journal-not-a-project")
                    .with("path", path)
                    .with("projects", &layout.projects),
            ));
        }
        self.change(|writer, touched| {
            self.check_movable(&path)?;
            self.move_into(
                writer,
                &path,
                &format!("{}/{}", layout.archive, layout.projects),
                touched,
            )
        })
    }

    /// Moves one file of the tools' or the projects' folder to today's folder in the archive, and
    /// notes why.
    pub fn archive_file(
        &self,
        path: &str,
        reason: &str,
        with_digest_line: bool,
    ) -> Result<Written> {
        limits::check("journal-reason-too-long", reason.len(), limits::QUERY_BYTES)?;
        let (path, reason, layout) = (self.changeable(path)?, Redacted::new(reason), &self.layout);
        let is_status_file = [&layout.context_file, &layout.state_file].contains(&&path);
        let Some(folder) = [&layout.tools, &layout.projects]
            .into_iter()
            .find(|folder| is_within(&path, folder) && !is_status_file)
        else {
            let message = Message::new("journal-not-archivable")
                .with("tools", &layout.tools)
                .with("projects", &layout.projects);
            return Err(Error::Refused(message));
        };
        self.change(|writer, touched| {
            self.check_movable(&path)?;
            if !self.root.path.join(&path).is_file() {
                return Err(Error::Refused(
                    Message::new("error-not-a-file").with("path", &path),
                ));
            }
            let digest = with_digest_line
                .then(|| self.folder_digest(folder, &path))
                .transpose()?;
            let moved = self.move_into(
                writer,
                &path,
                &format!("{}/{folder}/{}", layout.archive, self.today()),
                touched,
            )?;
            if let Some((digest_path, digest)) = digest {
                let line = format!(
                    "- `{}` — {}",
                    Redacted::new(&path).as_str(),
                    one_line(reason.as_str())
                );
                writer.write(
                    &self.root,
                    &digest_path,
                    &self.with_line(digest, &line),
                    Earlier::Dropped,
                )?;
                touched.push(digest_path);
            }
            Ok(Written {
                path: moved,
                masked: reason.masked_in("reason"),
                ..Written::default()
            })
        })
    }

    fn is_due(&self, entry: &JournalEntry) -> bool {
        entry
            .day
            .is_some_and(|day| self.age(day) >= i32::from(self.layout.retention_days))
    }

    fn check_movable(&self, path: &str) -> Result<()> {
        if !confine(&self.root.path, path)?.exists() {
            return Err(not_found(path));
        }
        // A private folder that moved along would no longer be known as private.
        let holds_other_source = self
            .root
            .except
            .iter()
            .any(|other| is_within(&other.to_lowercase(), &path.to_lowercase()));
        if holds_other_source || !self.hidden_files(path).is_empty() {
            return Err(Error::Refused(
                Message::new("journal-private").with("path", path),
            ));
        }
        Ok(())
    }

    /// Where a file goes in `folder`: it keeps its name, or gets a number if that is taken.
    fn place_in(&self, writer: &Writer, path: &str, folder: &str) -> Result<String> {
        let name = file_name(path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        writer.free_name(&self.root, numbered(&format!("{folder}/{stem}"), extension))
    }

    fn move_into(
        &self,
        writer: &Writer,
        path: &str,
        folder: &str,
        touched: &mut Vec<String>,
    ) -> Result<String> {
        let target = self.place_in(writer, path, folder)?;
        touched.extend([path.to_owned(), target.clone()]);
        writer.rename(&self.root, path, &target)?;
        Ok(target)
    }

    /// Copies to the tracker what the summaries, which come oldest first, leave open.
    fn carry_open_items(&self, writer: &Writer, summaries: &[Arc<JournalEntry>]) -> Result<()> {
        let mut items = Vec::new();
        for summary in summaries
            .iter()
            .filter(|summary| !summary.open_items.is_empty())
        {
            let original = self.place_in(
                writer,
                &summary.path,
                &self.layout.originals(&self.layout.sessions),
            )?;
            items.extend(summary.open_items.iter().rev().map(|item| {
                let (date, file) = (item.day.to_string(), file_name(&original).to_owned());
                (
                    Carried {
                        text: item.text.clone(),
                        date,
                        file,
                        project: item.project.clone(),
                    },
                    Arc::clone(item),
                )
            }));
        }
        self.change_tracker(writer, |tracker| {
            let earlier = std::mem::take(&mut tracker.open_items);
            let earlier = earlier
                .into_iter()
                .map(|row| (row.clone(), Arc::new(row.to_item())));
            let (tracker_view, mut seen) = (TrackerView::of(tracker.clone()), HashSet::default());
            let open = earlier.chain(items).rev().filter(|(_, item)| {
                seen.insert((item.key.clone(), item.owner.clone()))
                    && !(item.is_ticked || tracker_view.resolves(&item.key, &item.owner))
            });
            tracker.open_items = open.map(|(row, _)| row).collect();
            tracker.open_items.reverse();
        })
    }

    /// Drops from the tracker what no summary outside the archive needs, private summaries
    /// included.
    fn prune(&self, tracker: &mut Tracker) {
        let remaining = self.entries(&self.layout.sessions, None);
        let names: HashSet<&str> = remaining.iter().map(|summary| summary.name()).collect();
        let keys: HashSet<&str> = remaining
            .iter()
            .flat_map(|summary| &summary.open_items)
            .map(|item| item.key.as_str())
            .collect();
        tracker
            .processed_sessions
            .retain(|name| names.contains(name.as_str()));
        tracker.resolved_items.retain(|resolved| {
            let is_recent = resolved
                .day()
                .is_none_or(|day| self.age(day) <= i32::from(self.layout.retention_days));
            is_recent || resolved.keys().any(|key| keys.contains(key.as_str()))
        });
    }

    /// Adds to each month's digest the originals that it lacks, whichever run moved them.
    fn complete_digests(&self, writer: &Writer, folder: &str, archived: &mut Archived) {
        let originals = self.entries(&self.layout.originals(folder), None);
        let mut months = BTreeMap::<_, Vec<&JournalEntry>>::new();
        for (day, entry) in originals
            .iter()
            .filter_map(|entry| Some((entry.day?, entry)))
        {
            months
                .entry((day.year(), day.month()))
                .or_default()
                .push(entry);
        }
        for ((year, month), entries) in months {
            let month = format!("{year:04}-{month:02}");
            let path = format!("{}/{folder}_{month}.md", self.layout.archive);
            // A digest is only a copy, so archiving goes on if one cannot be written.
            match self.complete_digest(writer, &path, &format!("{folder} — {month}"), entries) {
                Ok(is_changed) => archived.digests.extend(is_changed.then_some(path)),
                Err(error) => archived.digest_faults.push(error.to_string()),
            }
        }
    }

    fn complete_digest(
        &self,
        writer: &Writer,
        path: &str,
        title: &str,
        entries: Vec<&JournalEntry>,
    ) -> Result<bool> {
        let mut file = read_text(&self.root.path, path)?.unwrap_or_default();
        let present: HashSet<&str> = digest::names(file.text()).collect();
        let mut missing = Vec::new();
        for entry in entries
            .into_iter()
            .filter(|entry| !present.contains(entry.name()))
        {
            missing.extend(
                read_text(&self.root.path, &entry.path)?
                    .map(|original| (entry, original.text().to_owned())),
            );
        }
        if !missing.is_empty() {
            let text = digest_text::extended(file.text(), title, self.today(), &missing);
            file.splice(0..file.text().len(), &Redacted::assembled(text));
            writer.write(&self.root, path, &file, Earlier::Dropped)?;
        }
        Ok(!missing.is_empty())
    }

    fn finished_projects(&self) -> Vec<String> {
        let mut projects = self.entries_below(&self.layout.projects, |_| true);
        projects.retain(|project| project.is_finished && self.shows(project.project.as_deref()));
        let mut paths: Vec<String> = projects
            .iter()
            .map(|project| project.path.clone())
            .collect();
        paths.sort_unstable();
        paths
    }

    /// The digest that is to name the file at `path`. What belongs to a project, or is said inside
    /// a private one, goes to a numbered digest with that project in its header, which is then
    /// as private as the project.
    fn folder_digest(&self, folder: &str, path: &str) -> Result<(String, TextFile)> {
        let of_file = || self.entries_below(path, |_| true).first()?.project.clone();
        let project = self
            .project
            .clone()
            .filter(|_| self.is_private)
            .or_else(of_file);
        let header = project
            .as_ref()
            .map(|name| format!("---\nproject: {}\n---\n\n", quoted(name)))
            .unwrap_or_default();
        let opening = format!(
            "{header}# Archive digest: {folder}/\n\n_What was moved out of {folder}/, and why._\n"
        );
        let stem = format!("{}/digest/{folder}_digest", self.layout.archive);
        let is_own = |file: &TextFile| {
            owner(project_of(file.text()).as_deref()) == owner(project.as_deref())
        };
        let mut paths = numbered(&stem, "md").skip(project.iter().len());
        loop {
            let path = paths.next().unwrap_or_default();
            match read_text(&self.root.path, &self.path(&path)?)? {
                Some(file) if is_own(&file) => {
                    edit::check_editable(&file, &path)?;
                    return Ok((path, file));
                }
                Some(_) => {}
                None => return Ok((path, TextFile::new(&Redacted::assembled(opening)))),
            }
        }
    }

    fn with_line(&self, mut file: TextFile, line: &str) -> TextFile {
        let today = self.today().to_string();
        if file
            .text()
            .lines()
            .rev()
            .find_map(heading)
            .is_some_and(|(_, day)| day == today)
        {
            file.splice(
                file.text().trim_end().len()..file.text().len(),
                &Redacted::assembled(format!("\n{line}\n")),
            );
        } else {
            edit::append(
                &mut file,
                &Redacted::assembled(format!("## {today}\n{line}")),
            );
        }
        file
    }
}
