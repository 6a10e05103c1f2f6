//! What keeps `substitui` from silencing the wrong notes.

use memoria_format::document::edit::Value;
use memoria_format::document::{Document, Field};
use memoria_index::{Freshness, links, lookup};
use memoria_shared::messages::Message;
use memoria_store::{Error, Result, Scope, Viewer};

use super::reference::identify;
use crate::Memory;

/// A rule with `confirmar` is a person's check on the model, so the model cannot switch it off.
pub(super) fn refuse_to_disarm(scope: &Scope, rule: &Document) -> Result<()> {
    if scope.viewer == Viewer::Model && rule.details.confirm {
        return Err(Error::Refused(
            Message::new("error-confirmed-rule").with("id", &rule.card.id),
        ));
    }
    Ok(())
}

/// Refuses the changes of fields by which a model could switch a `confirmar` rule off.
pub(super) fn refuse_disarming_changes(
    scope: &Scope,
    rule: &Document,
    fields: &[(Field, Value)],
) -> Result<()> {
    const ARMING: [Field; 6] = [
        Field::Kind,
        Field::Project,
        Field::Commands,
        Field::Paths,
        Field::Patterns,
        Field::Retired,
    ];
    let disarms = |(field, value): &(Field, Value)| {
        ARMING.contains(field) && value.items() != rule.items(*field)
    };
    if fields.iter().any(disarms) {
        refuse_to_disarm(scope, rule)?;
    }
    Ok(())
}

/// The id of a note that is about to be superseded.
pub(super) fn id_to_supersede(memory: &Memory, scope: &Scope, reference: &str) -> Result<String> {
    let id = identify(memory, scope, reference)?;
    if let Some(old) = scope.open(&id)? {
        refuse_to_disarm(scope, &old.document)?;
    }
    Ok(id)
}

/// Refuses to have a note supersede itself or one of its successors, which would leave none of them
/// current.
pub(super) fn refuse_circle(
    memory: &Memory,
    scope: &Scope,
    id: &str,
    superseded: &[String],
) -> Result<()> {
    if superseded.is_empty() {
        return Ok(());
    }
    memory.read(scope, Freshness::Current, |snapshot| {
        let (mut rows, mut seen) = (
            vec![lookup::find(snapshot, id, true)?],
            foldhash::HashSet::default(),
        );
        while let Some(row) = rows.pop() {
            if superseded.contains(&row.card.id) {
                return Err(Error::Refused(
                    Message::new("supersedes-circle").with("id", row.card.id),
                ));
            }
            let successors = links::superseding(snapshot, &row)?
                .into_iter()
                .filter(|&doc| seen.insert(doc));
            rows.extend(snapshot.stored_rows(&snapshot.visible().among(successors), usize::MAX)?);
        }
        Ok(())
    })
}
