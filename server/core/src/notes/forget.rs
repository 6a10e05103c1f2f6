//! Deleting a memory, and finding a deleted one.

use memoria_shared::catalogue::Message;
use memoria_shared::fold::name_key;

use crate::files::Writer;
use crate::files::history::History;
use crate::links::{lookup_key, stem_key};
use crate::scope::Scope;
use crate::sources::Root;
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

    /// Deletes a memory, present or already deleted, with its history and its traces in the index and the log.
    pub fn purge(&self, reference: &str) -> Result<String> {
        let scope = self.scope(&[])?;
        let (root, relative) = self.present_or_deleted(&scope, reference)?;
        Writer::lock(self.settings())?.purge(root, &relative)?;
        self.activity().purge(&root.id_of(&relative))?;
        self.erase_index()?;
        Ok(root.id_of(&relative))
    }

    pub(super) fn present_or_deleted<'a>(&self, scope: &'a Scope, reference: &str) -> Result<(&'a Root, String)> {
        let has_history = |(root, relative): &(&Root, String)| {
            self.versions(root, relative).is_ok_and(|versions| !versions.is_empty())
        };
        if let Some(known) = scope.locate(reference).filter(has_history) {
            return Ok(known);
        }
        let id = match self.identify(scope, reference) {
            Err(Error::NotFound(_)) => self.deleted_note(scope.notes(), reference)?,
            identified => identified?,
        };
        scope.locate(&id).ok_or_else(|| Error::no_memory(reference))
    }

    /// The one deleted note with this file stem, or whose file was named after this title.
    fn deleted_note(&self, root: &Root, reference: &str) -> Result<String> {
        let slug = lookup_key(&crate::files::names::slug(reference));
        let is_named = |id: &String| {
            stem_key(id) == slug || crate::sources::markdown_stem(id).map(name_key) == Some(name_key(reference))
        };
        let mut ids = History::of(&self.settings().home, root, "")?.files_below();
        ids.retain(|id| is_named(id) && !root.path.join(id).exists());
        if ids.len() > 1 {
            return Err(Error::Refused(
                Message::new("error-ambiguous").with("name", reference).with("ids", ids.join(", ")),
            ));
        }
        ids.pop().ok_or_else(|| Error::no_memory(reference))
    }
}
