//! A memory's earlier versions.

use memoria_shared::catalogue::Message;

use crate::files::history::{History, Reason, Version};
use crate::files::{Writer, confine, read_bytes};
use crate::sources::Root;
use crate::{Error, Memory, Result};

impl Memory {
    /// Puts back the version with this number, or else the latest that differs. What it replaces is kept. Returns the id.
    pub fn restore(&self, reference: &str, number: Option<u64>) -> Result<String> {
        let scope = self.scope(&[])?;
        let (root, relative) = self.present_or_deleted(&scope, reference)?;
        let writer = Writer::lock(self.settings())?;
        let present = read_bytes(&confine(&root.path, &relative)?)?;
        let is_meant = |version: &Version| match number {
            Some(number) => version.number == number,
            None => read_bytes(&version.path).ok().flatten() != present,
        };
        let version = self.versions(root, &relative)?.into_iter().find(is_meant);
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
        let (root, relative) = scope.locate(&id).ok_or_else(|| Error::no_memory(reference))?;
        if !root.source.is_writable() {
            return Err(Error::Refused(Message::new("error-read-only").with("id", id)).into());
        }
        let path = root.path.join(&relative);
        // Beforehand, since some editors return at once, and a closed terminal ends this process too.
        let before = read_bytes(&path)?.unwrap_or_default();
        Writer::lock(self.settings())?.keep(root, &relative, &before, Reason::Replaced)?;
        let edited = edit(&path);
        self.refresh(root, &[&relative]);
        edited.map(|()| id)
    }

    pub(super) fn has_history(&self, root: &Root, relative: &str) -> bool {
        self.versions(root, relative).is_ok_and(|versions| !versions.is_empty())
    }

    pub(crate) fn versions(&self, root: &Root, relative: &str) -> Result<Vec<Version>> {
        Ok(History::of(&self.settings().home, root, relative)?.versions())
    }
}
