//! One memory, whole, from its file.

use memoria_format::document::Document;
use memoria_index::{Freshness, lookup};
use memoria_shared::conversation::split_id;
use memoria_shared::note::{Card, Note};
use memoria_store::sources::auto_memory::named_by;
use memoria_store::{Error, Opened, Result, drift};

use crate::Memory;
use crate::shown::replaceable_text;

/// Reads a memory, given its id, path, file stem, `name` or title.
pub fn read(memory: &Memory, reference: &str) -> Result<Note> {
    if split_id(reference).is_some() {
        return crate::conversations::read(memory, reference);
    }
    let scope = memory.scope_naming(&named_by(reference))?;
    let Card {
        id,
        epic,
        superseded,
        ..
    } = memory.read(&scope, Freshness::Current, |snapshot| {
        Ok(lookup::find(snapshot, reference, false)?.card)
    })?;
    let opened = scope
        .open(&id)?
        .ok_or_else(|| Error::no_memory(reference))?;
    if let Some(text) = replaceable_text(&opened) {
        memory.shown().whole(&id, text);
    }
    let Opened {
        root,
        relative,
        file,
        document,
    } = opened;
    let Document {
        card,
        details,
        text,
        ..
    } = document.redacted();
    let drift =
        drift::checkout_of(&scope, &card).and_then(|checkout| drift::detect(checkout, &details));
    let path = root.path.join(relative).display().to_string();
    Ok(Note {
        card: Card {
            epic,
            superseded,
            drift,
            ..card
        },
        details,
        text,
        path,
        revision: file.revision(),
    })
}
