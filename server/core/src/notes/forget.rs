//! Deleting a memory, and finding a deleted one.

use memoria_shared::fold::name_key;

use crate::files::Writer;
use crate::files::history::History;
use crate::files::names::slug;
use crate::links::{lookup_key, stem_key};
use crate::scope::Scope;
use crate::sources::{Root, markdown_stem};
use crate::{Error, Memory, Result};

impl Memory {
    /// Deletes a memory, keeping it in the history. Returns its id.
    pub fn forget(&self, reference: &str) -> Result<String> {
        let scope = self.scope(&[])?;
        let id = self.identify(&scope, reference)?;
        let (root, relative) = scope.locate(&id).ok_or_else(|| Error::no_memory(reference))?;
        Writer::lock(self.settings())?.remove(root, &relative)?;
        self.refresh(root, &[&relative]);
        Ok(id)
    }

    /// Deletes a memory, present or already deleted, with its history, its draft and its traces in the index and the log.
    pub fn purge(&self, reference: &str) -> Result<String> {
        let scope = self.scope(&[])?;
        let (root, relative) = self.present_or_deleted(&scope, reference)?;
        let writer = Writer::lock(self.settings())?;
        if *root == scope.journal.root {
            crate::journal::Journal::new(self, &scope)?.erase_copies(&writer, &relative)?;
        }
        writer.purge(root, &relative)?;
        drop(writer);
        self.activity().purge(&root.id_of(&relative))?;
        self.purge_drafts(&root.id_of(&relative))?;
        self.erase_index()?;
        Ok(root.id_of(&relative))
    }

    /// The one memory that `reference` surely means, among those that are there and those that were deleted.
    pub(super) fn present_or_deleted<'a>(&self, scope: &'a Scope, reference: &str) -> Result<(&'a Root, String)> {
        let is_known =
            |(root, relative): &(&Root, String)| root.path.join(relative).is_file() || self.has_history(root, relative);
        if let Some(known) = scope.locate(reference).filter(is_known) {
            return Ok(known);
        }
        let mut ids = self.deleted_notes(scope.notes(), reference)?;
        match self.identify(scope, reference) {
            Err(Error::NotFound(_)) => {}
            present => ids.insert(0, present?),
        }
        match ids.as_slice() {
            [] => Err(Error::no_memory(reference)),
            [id] => scope.locate(id).ok_or_else(|| Error::no_memory(reference)),
            several => Err(Error::ambiguous(reference, several)),
        }
    }

    /// The deleted notes with this file stem, or whose files were named after this title.
    fn deleted_notes(&self, root: &Root, reference: &str) -> Result<Vec<String>> {
        let slug = lookup_key(&slug(reference));
        let is_named =
            |id: &String| stem_key(id) == slug || markdown_stem(id).map(name_key) == Some(name_key(reference));
        let mut ids = History::of(&self.settings().home, root, "")?.files_below();
        ids.retain(|id| is_named(id) && !root.path.join(id).exists());
        ids.sort();
        Ok(ids)
    }
}
