//! Deleting a note, and bringing back an earlier version.

use memoria_shared::catalogue::Message;
use memoria_shared::fold::name_key;

use super::read::not_found;
use crate::document::Document;
use crate::files::history::{History, Reason, Version};
use crate::files::{TextFile, Writer, read_bytes};
use crate::links::{lookup_key, stem_key};
use crate::scope::Scope;
use crate::sources::Root;
use crate::{Error, Memory, Result};

impl Memory {
    /// Deletes a memory, keeping it in the history. Returns its id.
    pub fn forget(&self, reference: &str) -> Result<String> {
        let scope = self.scope(&[])?;
        let id = self.identify(&scope, reference)?;
        let (root, relative) = scope.locate(&id).ok_or_else(|| not_found(reference))?;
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

    /// A memory's earlier versions, newest first, each as it read then, with secrets masked.
    pub fn history(&self, reference: &str) -> Result<Vec<(Version, Document)>> {
        let scope = self.scope(&[])?;
        let (root, relative) = self.present_or_deleted(&scope, reference)?;
        let read = |version: Version| {
            let file = TextFile::read_at(&version.path)?.unwrap_or_default();
            let document = Document::parse(&file, root, &relative, version.time).redacted();
            Ok((version, document))
        };
        self.versions(root, &relative)?.into_iter().map(read).collect()
    }

    /// Puts back the version with this number, or else the latest. What it replaces is kept. Returns the id.
    pub fn restore(&self, reference: &str, number: Option<u64>) -> Result<String> {
        let scope = self.scope(&[])?;
        let (root, relative) = self.present_or_deleted(&scope, reference)?;
        let writer = Writer::lock(self.settings())?;
        let version = self
            .versions(root, &relative)?
            .into_iter()
            .find(|version| number.is_none_or(|number| version.number == number));
        let bytes = version.map(|version| read_bytes(&version.path)).transpose()?.flatten();
        let bytes =
            bytes.ok_or_else(|| Error::NotFound(Message::new("error-no-version").with("id", root.id_of(&relative))))?;
        writer.restore(root, &relative, &bytes)?;
        drop(writer);
        self.refresh(root, &[&relative]);
        Ok(root.id_of(&relative))
    }

    /// Lets `edit` change a memory's file by hand, and keeps the version from before. Returns the id.
    pub fn edit_by_hand<E: From<Error>>(
        &self,
        reference: &str,
        edit: impl FnOnce(&std::path::Path) -> std::result::Result<(), E>,
    ) -> std::result::Result<String, E> {
        let scope = self.scope(&[])?;
        let id = self.identify(&scope, reference)?;
        let (root, relative) = scope.locate(&id).ok_or_else(|| not_found(reference))?;
        if !root.source.is_writable() {
            return Err(Error::Refused(Message::new("error-read-only").with("id", id)).into());
        }
        let path = root.path.join(&relative);
        let before = read_bytes(&path)?.unwrap_or_default();
        let edited = edit(&path);
        if read_bytes(&path).ok().flatten().as_ref() != Some(&before) {
            Writer::lock(self.settings())?.keep(root, &relative, &before, Reason::Replaced)?;
            self.refresh(root, &[&relative]);
        }
        edited.map(|()| id)
    }

    fn versions(&self, root: &Root, relative: &str) -> Result<Vec<Version>> {
        Ok(History::of(&self.settings().home, root, relative)?.versions())
    }

    fn present_or_deleted<'a>(&self, scope: &'a Scope, reference: &str) -> Result<(&'a Root, String)> {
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
        scope.locate(&id).ok_or_else(|| not_found(reference))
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
        ids.pop().ok_or_else(|| not_found(reference))
    }
}
