//! Deleting a memory, and finding a deleted one.

use memoria_store::files::Writer;
use memoria_store::{Error, Result};

use super::reference::{identify, present_or_deleted};
use crate::{Memory, drafts};

/// Deletes a memory, keeping it in the history. Returns its id.
pub fn forget(memory: &Memory, reference: &str) -> Result<String> {
    let scope = memory.scope()?;
    let id = identify(memory, &scope, reference)?;
    let (root, relative) = scope
        .locate(&id)
        .ok_or_else(|| Error::no_memory(reference))?;
    Writer::lock(memory.settings())?.remove(root, &relative)?;
    memory.index().refresh(root, &[&relative]);
    Ok(id)
}

/// Deletes a memory, present or already deleted, with its history, its draft and its traces in the
/// index and the log.
pub fn purge(memory: &Memory, reference: &str) -> Result<String> {
    let scope = memory.scope()?;
    let (root, relative) = present_or_deleted(memory, &scope, reference)?;
    let writer = Writer::lock(memory.settings())?;
    if *root == scope.journal.root {
        crate::journal::Journal::new(memory, &scope)?.erase_copies(&writer, &relative)?;
    }
    writer.purge(root, &relative)?;
    drop(writer);
    memory.activity().purge(&root.id_of(&relative))?;
    drafts::purge(memory, &root.id_of(&relative))?;
    memory.index().erase_and_rebuild(&scope)?;
    Ok(root.id_of(&relative))
}
