//! Whether a conversation has started in a project before, on this machine.

use std::fs;
use std::path::PathBuf;

use memoria_format::util::hash;
use memoria_store::files::create_folder;
use memoria_store::{Error, Result, Scope};

use crate::Memory;

const FOLDER: &str = "briefed";

pub fn is_over(memory: &Memory, scope: &Scope) -> bool {
    marker(memory, scope).exists()
}

pub fn end(memory: &Memory, scope: &Scope) -> Result<()> {
    let marker = marker(memory, scope);
    if marker.exists() {
        return Ok(());
    }
    create_folder(&memory.settings().cache_folder().join(FOLDER))?;
    fs::write(&marker, "").map_err(Error::io(&marker))
}

/// An empty file, named by a hash so that it gives no private project's name away.
fn marker(memory: &Memory, scope: &Scope) -> PathBuf {
    let project = scope
        .project
        .as_ref()
        .map(|project| project.name.key())
        .unwrap_or_default();
    memory
        .settings()
        .cache_folder()
        .join(FOLDER)
        .join(format!("{:016x}", hash(project.as_bytes())))
}
