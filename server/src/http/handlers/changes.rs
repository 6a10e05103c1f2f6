//! One-click changes to a memory, and taking a change back.

use memoria_core::notes;
use memoria_core::undo::Undo;
use memoria_shared::api::changes::{
    Delete, Deleted, GetDeleted, Mark, SetMark, Share, UndoChange, Undoable,
};
use memoria_shared::note::{Changes, Outcome};
use memoria_store::Result;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![
        route(mark),
        route(delete),
        route(share),
        route(undo),
        route(deleted),
    ]
}

/// Makes a change, and keeps what it takes to undo it.
pub fn undoable<T>(
    context: &RequestContext,
    change: impl FnOnce(&mut Undo) -> Result<T>,
) -> Result<Undoable<T>> {
    let (result, undo) = Undo::record(context.memory(), change)?;
    let key = (!undo.is_empty()).then(|| context.store.undo_list.add(undo));
    Ok(Undoable { result, undo: key })
}

fn undo(context: &RequestContext, UndoChange { key }: UndoChange) -> Result<()> {
    context.store.undo_list.undo(context.memory(), &key)
}

fn mark(context: &RequestContext, SetMark { id, mark }: SetMark) -> Result<Undoable<()>> {
    let mut changes = Changes::default();
    match mark {
        Mark::Pinned(pinned) => changes.pinned = Some(pinned),
        Mark::Retired(retired) => changes.retired = Some(retired),
        Mark::Confirmed => {}
    }
    undoable(context, |_| {
        notes::update(context.memory(), &id, &changes).map(drop)
    })
}

fn delete(context: &RequestContext, Delete { id }: Delete) -> Result<Undoable<()>> {
    undoable(context, |_| notes::forget(context.memory(), &id).map(drop))
}

fn share(context: &RequestContext, Share { id }: Share) -> Result<Undoable<String>> {
    undoable(context, |undo| {
        let shared = notes::share(context.memory(), &id)?;
        if shared.outcome == Outcome::Created {
            undo.former_ids.insert(shared.id.clone(), id);
        }
        Ok(shared.id)
    })
}

fn deleted(context: &RequestContext, GetDeleted { limit }: GetDeleted) -> Result<Deleted> {
    let (notes, total) = notes::deleted(context.memory(), limit)?;
    Ok(Deleted { notes, total })
}
