//! Edits that do not vouch for a note. An ordinary edit of a note's text clears its warning that
//! the code has changed; merging two notes or removing a link must not.

use memoria_format::document::Field;
use memoria_format::document::edit::set_field;
use memoria_format::redact::Redacted;
use memoria_shared::note::{Changes, Details};
use memoria_store::files::{Earlier, Writer};
use memoria_store::{Error, Result};

use super::checked::list;
use super::update;
use crate::Memory;

/// Updates a note, which then has every warning that one of the `sources` had.
pub fn update_keeping_warnings(
    memory: &Memory,
    id: &str,
    changes: &Changes,
    sources: &[&Details],
) -> Result<()> {
    let (id, scope) = (update(memory, id, changes)?.id, memory.scope()?);
    let writer = Writer::lock(memory.settings())?;
    let mut note = scope.open(&id)?.ok_or_else(|| Error::no_memory(&id))?;
    let mut anchors = note.document.details.anchors.clone();
    for anchor in sources.iter().flat_map(|source| &source.anchors) {
        if !anchors.contains(anchor) {
            anchors.push(anchor.clone());
        }
    }
    let is_known_absent = |file: &&String| {
        let knows = |source: &&Details| source.absent.contains(file);
        let mut naming = sources.iter().filter(|source| source.files.contains(file));
        sources.iter().any(knows) && naming.all(knows)
    };
    let absent = note.document.details.files.iter().filter(is_known_absent);
    let absent = Vec::from_iter(absent.cloned());
    let before = note.file.text().to_owned();
    for (field, items) in [(Field::Anchors, anchors), (Field::Absent, absent)] {
        if items != note.document.items(field) {
            let items = list(items.iter().map(|item| Redacted::new(item)));
            set_field(&mut note.file, field, &items)?;
        }
    }
    if note.file.text() != before {
        writer.write(note.root, &note.relative, &note.file, Earlier::Dropped)?;
        drop(writer);
        memory.index().refresh(note.root, &[&note.relative]);
    }
    Ok(())
}
