//! Deleting a memory, and finding a deleted one.

use memoria_format::file_names::is_conflict_copy;
use memoria_index::Freshness;
use memoria_index::db::Facet;
use memoria_shared::messages::Message;
use memoria_shared::search::Filter;
use memoria_store::conflict_copy::original_of;
use memoria_store::files::Writer;
use memoria_store::files::history::History;
use memoria_store::root::Editing;
use memoria_store::{Error, Result};
use unicode_normalization::UnicodeNormalization;

use super::reference::{identify, present_or_deleted};
use crate::{Memory, drafts};

/// Deletes a memory, keeping it in the history. Returns its id.
pub fn forget(memory: &Memory, reference: &str) -> Result<String> {
    let ids = identify_all(memory, &[reference.to_owned()])?;
    forget_all(memory, &ids, &|_| {})?;
    Ok(ids.concat())
}

/// The ids of the memories that the references mean, each once. All of them can be deleted.
pub fn identify_all(memory: &Memory, references: &[String]) -> Result<Vec<String>> {
    let (scope, mut ids) = (memory.scope()?, Vec::new());
    for reference in references {
        let id = identify(memory, &scope, reference)?;
        if scope
            .locate(&id)
            .is_some_and(|(root, _)| root.policy.editing == Editing::Never)
        {
            return Err(Error::Refused(
                Message::new("error-read-only").with("id", id),
            ));
        }
        ids.push(id);
    }
    let mut seen = foldhash::HashSet::default();
    ids.retain(|id| seen.insert(id.clone()));
    Ok(ids)
}

/// The ids of the personal notes that pass a filter and, if one is given, have a tag.
pub fn selected(memory: &Memory, filter: Filter, tag: Option<&str>) -> Result<Vec<String>> {
    let scope = memory.scope()?;
    let filter = Filter {
        sources: vec![scope.notes().policy.source],
        ..filter
    };
    memory.read(&scope, Freshness::Current, |snapshot| {
        let passing = snapshot.matching(&filter);
        let passing = match tag {
            Some(tag) => passing.having([Facet::Tag(tag)]),
            None => passing,
        };
        // The index takes `maçã` for `maca`, which is too loose for a deletion.
        let spelled = |tag: &str| {
            tag.trim_start_matches('#')
                .to_lowercase()
                .nfc()
                .collect::<String>()
        };
        let (wanted, mut ids) = (tag.map(spelled), Vec::new());
        for row in snapshot.stored_rows(&passing, usize::MAX)? {
            let is_wanted = match &wanted {
                Some(wanted) => snapshot
                    .details(row.doc)?
                    .tags
                    .iter()
                    .any(|own| spelled(own) == *wanted),
                None => true,
            };
            ids.extend(is_wanted.then_some(row.card.id));
        }
        Ok(ids)
    })
}

/// Deletes memories by id, keeping each in the history. `progress` is told how many are done.
pub fn forget_all(memory: &Memory, ids: &[String], progress: &dyn Fn(usize)) -> Result<()> {
    /// Other writers get their turn after this many.
    const AT_ONCE: usize = 200;
    let scope = memory.scope()?;
    for (done, ids) in (0..).step_by(AT_ONCE).zip(ids.chunks(AT_ONCE)) {
        progress(done);
        let places = ids
            .iter()
            .map(|id| scope.locate(id).ok_or_else(|| Error::no_memory(id)));
        let places = places.collect::<Result<Vec<_>>>()?;
        let writer = Writer::lock(memory.settings())?;
        for (root, relative) in &places {
            writer.remove(root, relative)?;
        }
        drop(writer);
        for of_root in places.chunk_by(|one, other| one.0 == other.0) {
            let paths = Vec::from_iter(of_root.iter().map(|(_, relative)| relative.as_str()));
            memory.index().refresh(of_root[0].0, &paths);
        }
    }
    Ok(())
}

/// Deletes a memory, present or already deleted, with its history, its draft and its traces in the
/// index and the log.
pub fn purge(memory: &Memory, reference: &str) -> Result<String> {
    let scope = memory.scope()?;
    let (root, relative) = present_or_deleted(memory, &scope, reference)?;
    let writer = Writer::lock(memory.settings())?;
    if *root == scope.journal.root {
        crate::journal::Journal::new(memory, &scope)?.erase_copies(&writer, &relative)?;
    }
    // A settled conflict copy has a history of its own, which no list shows.
    for copy in History::of(&memory.settings().home, root, "")?.files_below() {
        if is_conflict_copy(&copy) && original_of(root, &copy).as_ref() == Some(&relative) {
            writer.erase_history(root, &copy)?;
        }
    }
    writer.purge(root, &relative)?;
    drop(writer);
    memory.activity().purge(&root.id_of(&relative))?;
    drafts::purge(memory, &root.id_of(&relative))?;
    memory.index().erase_and_rebuild(&scope)?;
    Ok(root.id_of(&relative))
}
