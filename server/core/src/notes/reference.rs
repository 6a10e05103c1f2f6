//! From an id, a path or a title to the one memory that a change is meant for.

use memoria_format::file_names::{markdown_stem, slug};
use memoria_format::link_keys::{lookup_key, stem_key};
use memoria_index::{Freshness, lookup};
use memoria_shared::fold::name_key;
use memoria_store::files::history::History;
use memoria_store::root::Root;
use memoria_store::{Error, Result, Scope};

use crate::Memory;

/// The id of the one memory that `reference` surely means. An id or a path needs no index.
pub(crate) fn identify(memory: &Memory, scope: &Scope, reference: &str) -> Result<String> {
    // The id of a note that was deleted must not come to mean its namesake in some folder.
    let was_deleted = || {
        scope
            .locate(reference.trim())
            .is_some_and(|(root, relative)| has_history(memory, root, &relative))
    };
    match scope.open(reference.trim())? {
        Some(opened) => Ok(opened.document.card.id),
        None if was_deleted() => Err(Error::no_memory(reference)),
        None => memory.read(scope, Freshness::Current, |snapshot| {
            Ok(lookup::find(snapshot, reference, true)?.card.id)
        }),
    }
}

/// The one memory that `reference` surely means, among those that are there and those that were
/// deleted.
pub(super) fn present_or_deleted<'a>(
    memory: &Memory,
    scope: &'a Scope,
    reference: &str,
) -> Result<(&'a Root, String)> {
    let is_known = |(root, relative): &(&Root, String)| {
        root.path.join(relative).is_file() || has_history(memory, root, relative)
    };
    if let Some(known) = scope.locate(reference).filter(is_known) {
        return Ok(known);
    }
    let mut ids = deleted_notes(memory, scope.notes(), reference)?;
    match identify(memory, scope, reference) {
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
fn deleted_notes(memory: &Memory, root: &Root, reference: &str) -> Result<Vec<String>> {
    let slug = lookup_key(&slug(reference));
    let is_named = |id: &String| {
        stem_key(id) == slug || markdown_stem(id).map(name_key) == Some(name_key(reference))
    };
    let mut ids = History::of(&memory.settings().home, root, "")?.files_below();
    ids.retain(|id| is_named(id) && !root.path.join(id).exists());
    ids.sort();
    Ok(ids)
}

pub(super) fn has_history(memory: &Memory, root: &Root, relative: &str) -> bool {
    History::of(&memory.settings().home, root, relative)
        .is_ok_and(|history| !history.versions().is_empty())
}
