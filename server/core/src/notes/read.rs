//! One memory, whole, from its file.

use memoria_store::Opened;
use memoria_index::Freshness;
use memoria_index::lookup;
use std::fs;

use jiff::Timestamp;

use memoria_shared::note::Card;
use memoria_shared::note::Note;

use memoria_store::sources::auto_memory::named_by;
use memoria_format::document::Document;
use memoria_format::text_file::TextFile;
use memoria_format::file_names::is_conflict_copy;
use memoria_store::Scope;
use memoria_store::root::Root;
use memoria_format::file_names::markdown_stem;
use memoria_store::Error;
use crate::Memory;
use memoria_store::Result;
use memoria_store::Viewer;
use memoria_store::drift;


/// By id, path, file stem, `name` or title.
pub fn read(memory: &Memory, reference: &str) -> Result<Note> {
    let scope = memory.scope_naming(&named_by(reference))?;
    let Card { id, epic, superseded, .. } =
        memory.read(&scope, Freshness::Current, |snapshot| Ok(lookup::find(snapshot, reference, false)?.card))?;
    let Opened { root, relative, file, document } = scope.open(&id)?.ok_or_else(|| Error::no_memory(reference))?;
    let Document { card, details, text, .. } = document.redacted();
    let drift = drift::checkout_of(&scope, &card).and_then(|checkout| drift::detect(checkout, &details));
    let path = root.path.join(relative).display().to_string();
    Ok(Note { card: Card { epic, superseded, drift, ..card }, details, text, path, revision: file.revision() })
}


