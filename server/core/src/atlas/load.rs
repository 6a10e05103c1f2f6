//! Reads an atlas's contents from the index.

use foldhash::HashMap;
use memoria_shared::search::Filter;
use rayon::prelude::*;

use super::Contents;
use crate::Result;
use crate::index::{Row, Snapshot};
use crate::links::{choose, target_keys};

/// Tags are suggested from this many of the newest notes.
const NOTES_FOR_TAGS: usize = 2000;

pub(super) fn contents(snapshot: &Snapshot) -> Result<Contents> {
    let mut rows = snapshot.newest(&Filter::default(), usize::MAX)?;
    let mut contents = Contents::default();
    for row in rows.iter().take(NOTES_FOR_TAGS) {
        contents.tags.extend(snapshot.details(row.doc)?.tags);
    }
    rows.reverse();
    for (from, written, target) in resolve_links(&rows) {
        match target {
            Some(to) => contents.links.push((from, to)),
            // It may reach an archived file, which the atlas leaves out.
            None if snapshot.resolve(written, &rows[from])?.is_some() => {}
            None => contents.dangling.push((from, written.to_owned())),
        }
    }
    contents.cards = rows.into_iter().map(|row| row.card).collect();
    Ok(contents)
}

/// Every link, with the rows at its ends. One query for each would take seconds in a large store.
fn resolve_links(rows: &[Row]) -> Vec<(usize, &str, Option<usize>)> {
    let keys: Vec<_> = rows.par_iter().map(Row::keys).collect();
    let mut named: Vec<(&str, usize)> =
        keys.iter().zip(0..).flat_map(|(keys, row)| keys.iter().map(move |key| (key.as_str(), row))).collect();
    named.par_sort_unstable();
    let positions: HashMap<i64, usize> = rows.iter().map(|row| row.doc).zip(0..).collect();
    let resolve = |from: &Row, written: &str| {
        let keys = target_keys(written);
        let candidates = keys.iter().flat_map(|key| {
            named[named.partition_point(|(name, _)| *name < key.as_str())..]
                .iter()
                .take_while(move |(name, _)| name == key)
        });
        choose(written, Some(from), &from.card.project, candidates.map(|(_, row)| &rows[*row]))
            .map(|row| positions[&row.doc])
    };
    let links_of = |(from, row): (usize, &'_ Row)| (0..row.links.len()).map(move |link| (from, link));
    let links: Vec<_> = rows.iter().enumerate().flat_map(links_of).collect();
    links
        .into_par_iter()
        .map(|(from, link)| (from, rows[from].links[link].as_str(), resolve(&rows[from], &rows[from].links[link])))
        .collect()
}
