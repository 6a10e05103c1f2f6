//! A memory's earlier versions.

use memoria_shared::messages::Message;
use memoria_store::files::history::{History, Reason, Version};
use memoria_store::files::{Writer, confine, read_bytes};
use memoria_store::root::{Editing, Root};
use memoria_store::{Error, Result};

use super::reference::{identify, present_or_deleted};
use crate::Memory;

/// Puts back the version with this number, or else the latest that differs. What it replaces is
/// kept. Returns the id.
pub fn restore(memory: &Memory, reference: &str, number: Option<u64>) -> Result<String> {
    let scope = memory.scope()?;
    let (root, relative) = present_or_deleted(memory, &scope, reference)?;
    let writer = Writer::lock(memory.settings())?;
    let present = read_bytes(&confine(&root.path, &relative)?)?;
    let is_meant = |version: &Version| match number {
        Some(number) => version.number == number,
        None => read_bytes(&version.path).ok().flatten() != present,
    };
    let version = versions(memory, root, &relative)?
        .into_iter()
        .find(is_meant);
    let bytes = version
        .map(|version| read_bytes(&version.path))
        .transpose()?
        .flatten();
    let bytes = bytes.ok_or_else(|| {
        Error::NotFound(Message::new("error-no-version").with("id", root.id_of(&relative)))
    })?;
    writer.restore(root, &relative, &bytes)?;
    drop(writer);
    memory.index().refresh(root, &[&relative]);
    Ok(root.id_of(&relative))
}

/// Lets `edit` change a memory's file by hand, and keeps the version from before. Returns the id.
pub fn edit_by_hand<E: From<Error>>(
    memory: &Memory,
    reference: &str,
    edit: impl FnOnce(&std::path::Path) -> std::result::Result<(), E>,
) -> std::result::Result<String, E> {
    let scope = memory.scope()?;
    let id = identify(memory, &scope, reference)?;
    let (root, relative) = scope
        .locate(&id)
        .ok_or_else(|| Error::no_memory(reference))?;
    if root.policy.editing == Editing::Never {
        return Err(Error::Refused(Message::new("error-read-only").with("id", id)).into());
    }
    let path = root.path.join(&relative);
    // The old version is kept before the edit, since some editors return at once, and a closed
    // terminal ends this process too.
    let before = read_bytes(&path)?.unwrap_or_default();
    Writer::lock(memory.settings())?.keep(root, &relative, &before, Reason::Replaced)?;
    let edited = edit(&path);
    memory.index().refresh(root, &[&relative]);
    edited.map(|()| id)
}

/// A file's earlier versions, newest first.
pub fn versions(memory: &Memory, root: &Root, relative: &str) -> Result<Vec<Version>> {
    Ok(History::of(&memory.settings().home, root, relative)?.versions())
}
