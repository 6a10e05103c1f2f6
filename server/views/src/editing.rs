//! What an open form needs when its file changes under it: a merge, and the note's new place.

use std::time::Duration;

use memoria_core::Memory;
use memoria_format::link_keys::{lookup_key, stem_key};
use memoria_format::merge::{merge_both_ways, merge_items};
use memoria_index::db::Facet;
use memoria_index::{Freshness, lookup};
use memoria_shared::api::editor::{Edited, FindLookalikes, Merged, Shape};
use memoria_shared::api::notes::Change;
use memoria_store::Result;
use similar::{ChangeTag, TextDiff};

const MOST_NAMESAKES: usize = 200;
const CONTEXT_LINES: usize = 2;
/// How long a diff may take. After this time the diff is still right, but may not be the shortest.
const DIFF_PATIENCE: Duration = Duration::from_millis(100);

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
        clash: difference(&theirs, &mine),
        mine,
        theirs,
    }
}

/// The lines that differ and those around them, compared word by word.
fn difference(old: &str, new: &str) -> Vec<(Change, String)> {
    let mut config = TextDiff::configure();
    config.timeout(DIFF_PATIENCE);
    let [old_lines, new_lines] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut pieces: Vec<(Change, String)> = Vec::new();
    for hunk in config
        .diff_slices(&old_lines, &new_lines)
        .grouped_ops(CONTEXT_LINES)
    {
        if !pieces.is_empty() {
            pieces.push((Change::Gap, String::new()));
        }
        for lines in hunk {
            let (old, new) = (
                old_lines[lines.old_range()].concat(),
                new_lines[lines.new_range()].concat(),
            );
            for word in config.diff_words(&old, &new).iter_all_changes() {
                let change = match word.tag() {
                    ChangeTag::Equal => Change::Kept,
                    ChangeTag::Delete => Change::Removed,
                    ChangeTag::Insert => Change::Added,
                };
                match pieces.last_mut() {
                    Some((last, text)) if *last == change => text.push_str(word.value()),
                    _ => pieces.push((change, word.value().to_owned())),
                }
            }
        }
    }
    pieces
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
