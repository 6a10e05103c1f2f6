//! What an open form needs when its file changes under it: a merge, and the note's new place.

use memoria_core::Memory;
use memoria_format::link_keys::{lookup_key, stem_key};
use memoria_format::merge::{merge_both_ways, merge_items};
use memoria_index::db::Facet;
use memoria_index::{Freshness, lookup};
use memoria_shared::api::editor::{Edited, FindLookalikes, Merged, Shape};
use memoria_store::Result;

use crate::difference;

const MOST_NAMESAKES: usize = 200;

/// Merges one field of a form with the file's value.
pub fn merge(
    Edited {
        shape,
        base,
        mine,
        theirs,
    }: Edited,
) -> Merged {
    let [mine, theirs] = match shape {
        // A save trims what it writes, which is nobody's change.
        _ if theirs.trim() == base.trim() => [mine.clone(), mine],
        _ if theirs.trim() == mine.trim() => [theirs.clone(), theirs],
        Shape::Value => [mine, theirs],
        Shape::Text => {
            let ending = &theirs[theirs.trim_end().len()..];
            merge_both_ways(base.trim_end(), mine.trim_end(), theirs.trim_end())
                .map(|merged| [merged.trim_end(), ending].concat())
        }
        Shape::CommaList | Shape::LineList => {
            let [base, mine, theirs] = [base, mine, theirs].map(|list| shape.items(&list));
            let merged = shape.join(&merge_items(&base, &mine, &theirs));
            [merged.clone(), merged]
        }
    };
    Merged {
        clash: difference::by_word(&theirs, &mine),
        mine,
        theirs,
    }
}

/// The other notes of the same date that have this title or file name. A move keeps those, whether
/// Memória makes it or `mv` does.
pub fn lookalikes(memory: &Memory, note: &FindLookalikes) -> Result<Vec<String>> {
    let names = [lookup_key(&note.title), stem_key(&note.id)];
    memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
        let named = snapshot
            .visible()
            .having(names.iter().map(|name| Facet::Name(name)));
        Ok(lookup::rows(snapshot, &named, MOST_NAMESAKES)?
            .into_iter()
            .map(|row| row.card)
            .filter(|card| card.is_note() && card.timestamp == note.timestamp && card.id != note.id)
            .map(|card| card.id)
            .collect())
    })
}
