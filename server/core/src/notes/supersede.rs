//! What keeps `substitui` from silencing the wrong notes.

use memoria_shared::catalogue::Message;

use crate::scope::Scope;
use crate::{Error, Memory, Result};

impl Memory {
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
