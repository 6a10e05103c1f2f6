//! One memory, whole, from its file.

use std::fs;

use jiff::Timestamp;

use memoria_shared::note::{Card, Note};

use crate::auto_memory::named_by;
use crate::document::Document;
use crate::files::TextFile;
use crate::files::names::is_conflict_copy;
use crate::scope::Scope;
use crate::sources::{Root, markdown_stem};
use crate::{Error, Memory, Result, Viewer, anchors};

/// A memory's file, as it is now.
pub(crate) struct Opened<'a> {
    pub root: &'a Root,
    pub relative: String,
    pub file: TextFile,
    pub document: Document,
}

impl Memory {
    /// By id, path, file stem, `name` or title.
    pub fn note(&self, reference: &str) -> Result<Note> {
        let scope = self.scope(&named_by(reference))?;
        let Card { id, epic, superseded, .. } =
            self.read_in(&scope, |snapshot| Ok(snapshot.find(reference, false)?.card))?;
        let Opened { root, relative, file, document } = scope.open(&id)?.ok_or_else(|| Error::no_memory(reference))?;
        let Document { card, details, text, .. } = document.redacted();
        let drift = scope.checkout_of(&card).and_then(|checkout| anchors::drift(checkout, &details));
        let path = root.path.join(relative).display().to_string();
        Ok(Note { card: Card { epic, superseded, drift, ..card }, details, text, path, revision: file.revision() })
    }

    /// The id of the one memory that `reference` surely means. An id or a path needs no index.
    pub(crate) fn identify(&self, scope: &Scope, reference: &str) -> Result<String> {
        // The id of a note that was deleted must not come to mean its namesake in some folder.
        let was_deleted =
            || scope.locate(reference.trim()).is_some_and(|(root, relative)| self.has_history(root, &relative));
        match scope.open(reference.trim())? {
            Some(opened) => Ok(opened.document.card.id),
            None if was_deleted() => Err(Error::no_memory(reference)),
            None => self.read_in(scope, |snapshot| Ok(snapshot.find(reference, true)?.card.id)),
        }
    }
}

impl Scope {
    /// The file that an id or a path names, if it exists and the viewer may see it.
    pub fn open(&self, id_or_path: &str) -> Result<Option<Opened<'_>>> {
        let is_served = |relative: &str| {
            let is_name = markdown_stem(relative).is_some()
                && !relative.contains('\0')
                && relative.split('/').all(|name| name.len() < 256);
            is_name && (self.viewer == Viewer::Person || !is_conflict_copy(relative))
        };
        let Some((root, relative)) = self.locate(id_or_path).filter(|(_, relative)| is_served(relative)) else {
            return Ok(None);
        };
        let Some(file) = TextFile::read(&root.path, &relative)? else { return Ok(None) };
        let modified = fs::metadata(root.path.join(&relative)).and_then(|metadata| metadata.modified()).ok();
        let document = Document::parse(
            &file,
            root,
            &relative,
            modified.and_then(|time| Timestamp::try_from(time).ok()).unwrap_or_default(),
        );
        let is_hidden = self.hides(&document.card.project) || self.hides(document.card.folder());
        Ok((!is_hidden).then_some(Opened { root, relative, file, document }))
    }
}
