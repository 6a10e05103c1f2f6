//! What keeps `substitui` from silencing the wrong notes.

use memoria_shared::catalogue::Message;

use crate::document::Document;
use crate::scope::Scope;
use crate::{Error, Memory, Result, Viewer};

impl Scope {
    /// A rule with `confirmar` is a person's check on the model, so the model cannot switch it off.
    pub(super) fn refuse_to_disarm(&self, rule: &Document) -> Result<()> {
        if self.viewer == Viewer::Model && rule.details.confirm {
            return Err(Error::Refused(Message::new("error-confirmed-rule").with("id", &rule.card.id)));
        }
        Ok(())
    }
}

impl Memory {
    /// The id of a note that is about to be superseded.
    pub(super) fn superseded(&self, scope: &Scope, reference: &str) -> Result<String> {
        let id = self.identify(scope, reference)?;
        scope.open(&id)?.map(|old| scope.refuse_to_disarm(&old.document)).transpose()?;
        Ok(id)
    }

    /// Refuses to have a note supersede itself or one of its successors, which would leave none of them current.
    pub(super) fn refuse_circle(&self, scope: &Scope, id: &str, superseded: &[String]) -> Result<()> {
        if superseded.is_empty() {
            return Ok(());
        }
        self.read_in(scope, |snapshot| {
            let (mut rows, mut seen) = (vec![snapshot.find(id, true)?], foldhash::HashSet::default());
            while let Some(row) = rows.pop() {
                if superseded.contains(&row.card.id) {
                    return Err(Error::Refused(Message::new("supersedes-circle").with("id", row.card.id)));
                }
                let successors = snapshot.superseding(&row)?.into_iter().filter(|&doc| seen.insert(doc));
                rows.extend(snapshot.stored_rows(&snapshot.visible().among(successors), usize::MAX)?);
            }
            Ok(())
        })
    }
}
