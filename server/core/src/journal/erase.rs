//! Erasing what the journal has copied from a file that is purged.

use foldhash::HashSet;
use memoria_format::redact::Redacted;
use memoria_store::Result;
use memoria_store::files::history::History;
use memoria_store::files::{Earlier, Writer, confine, read_text, read_text_at};
use memoria_store::sources::journal::digest;
use memoria_store::walk::walk;

use super::outline::heading;
use super::{Journal, JournalEntry, file_name};

impl Journal<'_> {
    /// Erases the journal's copies of the file at `path`. Call this while the file or its history
    /// is still there.
    pub(crate) fn erase_copies(&self, writer: &Writer, path: &str) -> Result<()> {
        let (name, folder) = (
            file_name(path),
            path.rsplit_once('/').map_or("", |(folder, _)| folder),
        );
        let is_archived = folder == self.layout.originals(&self.layout.sessions);
        if is_archived || folder == self.layout.sessions {
            self.erase_items(writer, path, is_archived)?;
        }
        for (digest, _) in digest::of_originals(&self.root, folder) {
            self.erase_from(writer, &digest, |text| {
                digest::keeping(text, |listed, _| listed != name)
            })?;
        }
        // A file that [`Self::archive_file`] moved is in a folder named after a day, and a digest
        // lists the file under that day.
        if self.root.is_archived(path) {
            for (digest, _) in walk(&self.root, &format!("{}/digest", self.layout.archive)) {
                self.erase_from(writer, &digest, |text| {
                    without_line(text, file_name(folder), name)
                })?;
            }
        }
        Ok(())
    }

    /// Rewrites a digest to what `kept` returns and, if that removes anything, erases the digest's
    /// earlier versions.
    fn erase_from(
        &self,
        writer: &Writer,
        digest: &str,
        kept: impl Fn(&str) -> String,
    ) -> Result<()> {
        let Some(mut file) = read_text(&self.root.path, digest)? else {
            return Ok(());
        };
        let kept = kept(file.text());
        if kept.len() == file.text().len() {
            return Ok(());
        }
        file.splice(0..file.text().len(), &Redacted::assembled(kept));
        writer.write(&self.root, digest, &file, Earlier::Dropped)?;
        writer.erase_history(&self.root, digest)
    }

    fn erase_items(&self, writer: &Writer, path: &str, is_archived: bool) -> Result<()> {
        let versions = History::of(&self.memory.settings().home, &self.root, path)?.versions();
        let mut own = HashSet::default();
        for version in versions
            .into_iter()
            .map(|version| version.path)
            .chain([confine(&self.root.path, path)?])
        {
            let summary = JournalEntry::parse(
                path.to_owned(),
                read_text_at(&version)?.unwrap_or_default().text(),
            );
            own.extend(summary.open_items.iter().map(|item| item.key.clone()));
        }
        if own.is_empty() {
            return Ok(());
        }
        let [others, originals] = [
            &self.layout.sessions,
            &self.layout.originals(&self.layout.sessions),
        ]
        .map(|folder| {
            self.entries(folder, None)
                .into_iter()
                .filter(|other| other.path != path)
                .collect::<Vec<_>>()
        });
        self.change_tracker(writer, |tracker| {
            // An item is carried once, under the newest summary that has it. If that summary is
            // purged, the item passes to the next summary that has it.
            tracker.open_items.retain_mut(|row| {
                if !is_archived || row.file != file_name(path) {
                    return true;
                }
                let own = row.to_item();
                let mut items = originals.iter().flat_map(|summary| &summary.open_items);
                let heir = items
                    .find(|item| item.key == own.key && item.owner == own.owner)
                    .filter(|item| !item.is_ticked);
                heir.inspect(|heir| {
                    (row.text, row.date, row.file) =
                        (heir.text.clone(), heir.day.to_string(), heir.file.clone())
                })
                .is_some()
            });
            // A resolved item that another summary also lists must stay resolved.
            let listed = others
                .iter()
                .flat_map(|other| &other.open_items)
                .map(|item| item.key.clone());
            let needed: HashSet<String> = listed
                .chain(tracker.open_items.iter().map(|item| item.to_item().key))
                .collect();
            tracker.resolved_items.retain(|row| {
                !row.keys()
                    .any(|key| own.contains(&key) && !needed.contains(&key))
            });
        })?;
        writer.erase_history(&self.root, &self.layout.tracker())
    }
}

/// A folder's digest without what it says of the file `name` under `day`.
fn without_line(digest: &str, day: &str, name: &str) -> String {
    let (mut under, mark) = ("", format!("/{name}` — "));
    let kept = digest.split_inclusive('\n').filter(|&line| {
        under = heading(line).map_or(under, |(_, title)| title);
        !(under == day && line.contains(&mark))
    });
    kept.collect()
}
