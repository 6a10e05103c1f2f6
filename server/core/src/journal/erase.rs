//! Erasing what the journal has copied from a file that is purged.

use foldhash::HashSet;

use super::{Entry, Journal, digest, file_name};
use crate::Result;
use crate::files::history::History;
use crate::files::{Earlier, TextFile, Writer, confine};
use crate::redact::Redacted;

impl Journal<'_> {
    /// Call it while the file or its history is still there.
    pub(crate) fn erase_copies(&self, writer: &Writer, path: &str) -> Result<()> {
        let (name, folder) = (file_name(path), path.rsplit_once('/').map_or("", |(folder, _)| folder));
        let is_archived = folder == self.layout.originals(&self.layout.sessions);
        if is_archived || folder == self.layout.sessions {
            self.erase_items(writer, path, is_archived)?;
        }
        for (digest_path, _) in digest::of_originals(&self.root, folder) {
            let Some(mut file) = TextFile::read(&self.root.path, &digest_path)? else { continue };
            if digest::names(file.text()).any(|listed| listed == name) {
                let kept = digest::keeping(file.text(), |listed, _| listed != name);
                file.splice(0..file.text().len(), &Redacted::assembled(kept));
                writer.write(&self.root, &digest_path, &file, Earlier::Dropped)?;
                writer.erase_history(&self.root, &digest_path)?;
            }
        }
        Ok(())
    }

    fn erase_items(&self, writer: &Writer, path: &str, is_archived: bool) -> Result<()> {
        let versions = History::of(&self.memory.settings().home, &self.root, path)?.versions();
        let mut own = HashSet::default();
        for version in versions.into_iter().map(|version| version.path).chain([confine(&self.root.path, path)?]) {
            let summary = Entry::parse(path.to_owned(), TextFile::read_at(&version)?.unwrap_or_default().text());
            own.extend(summary.open_items.iter().map(|item| item.key.clone()));
        }
        if own.is_empty() {
            return Ok(());
        }
        let mut others = self.entries(&self.layout.sessions, None);
        others.retain(|other| other.path != path);
        self.change_tracker(writer, |tracker| {
            tracker.open_items.retain(|item| !(is_archived && item.file == file_name(path)));
            // What another summary has too must stay resolved.
            let listed = others.iter().flat_map(|other| &other.open_items).map(|item| item.key.clone());
            let needed: HashSet<String> =
                listed.chain(tracker.open_items.iter().map(|item| item.to_item().key)).collect();
            tracker.resolved_items.retain(|row| !row.keys().any(|key| own.contains(&key) && !needed.contains(&key)));
        })?;
        writer.erase_history(&self.root, &self.layout.tracker())
    }
}
