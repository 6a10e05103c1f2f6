//! Every card and link of the index, kept up by reading only the rows that a change can have
//! touched.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use memoria_index::db::{Facet, Row, Snapshot};
use memoria_index::links::Resolver;
use memoria_store::Result;
use memoria_store::root::Root;
use rayon::prelude::*;

use super::Contents;
use crate::compact_card::{CompactCard, Filings};

/// Rows are read this many at a time, which bounds the memory that reading takes.
const BATCH: usize = 2048;
/// Tags are suggested from this many of the newest notes.
const NOTES_FOR_TAGS: usize = 2000;
/// When more rows than this are read, their links are resolved only once something needs them.
/// That takes longer than reading the rows, and the first picture of a large store shows no link.
const MOST_LINKED_AT_ONCE: usize = 5000;

#[derive(Default)]
pub(super) struct CardCache {
    /// The index's identity, and the roots that were in view.
    source: (i64, Vec<Root>),
    next_doc: i64,
    /// The cached cards, oldest first.
    entries: Vec<CachedCard>,
}

struct CachedCard {
    doc: i64,
    card: Arc<CompactCard>,
    /// `None` until the card's links are resolved.
    references: Option<Box<[Reference]>>,
}

enum Reference {
    Link(i64),
    Supersedes(i64),
    Dangling(Box<str>),
}

impl Reference {
    fn target(&self) -> Option<i64> {
        match self {
            Self::Link(doc) | Self::Supersedes(doc) => Some(*doc),
            Self::Dangling(_) => None,
        }
    }
}

impl CardCache {
    pub fn caught_up(mut self, snapshot: &Snapshot) -> Result<Self> {
        let source = (snapshot.totals.identity, snapshot.scope.roots.clone());
        let (kept, new): (Vec<i64>, Vec<i64>) = snapshot
            .all_docs()?
            .iter()
            .partition(|doc| **doc < self.next_doc);
        // When many rows are new, read everything again: finding what a new row touches costs more
        // than reading a row.
        if self.source != source || self.entries.len() < new.len() * 2 {
            self.entries.clear();
            return self.reading([kept, new].concat(), source, snapshot);
        }
        let kept = HashSet::from_iter(kept);
        let stale = self.touched(&kept, &new, snapshot)?;
        self.entries
            .retain(|entry| kept.contains(&entry.doc) && !stale.contains(&entry.doc));
        self.reading(Vec::from_iter(stale), source, snapshot)
    }

    /// The new documents, and the documents whose epic or links may have changed because others
    /// were added or removed.
    fn touched(
        &self,
        kept: &HashSet<i64>,
        new: &[i64],
        snapshot: &Snapshot,
    ) -> Result<HashSet<i64>> {
        let (mut touched, mut tasks) =
            (HashSet::from_iter(new.iter().copied()), HashSet::default());
        for CachedCard {
            doc,
            card,
            references,
        } in &self.entries
        {
            if !kept.contains(doc) {
                tasks.extend(card.task().cloned());
            } else if references
                .iter()
                .flatten()
                .filter_map(Reference::target)
                .any(|target| !kept.contains(&target))
            {
                touched.insert(*doc);
            }
        }
        for batch in new.chunks(BATCH) {
            let rows = snapshot.bare_rows(&snapshot.visible().among(batch.iter().copied()))?;
            let names: Vec<String> = rows.iter().flat_map(Row::keys).collect();
            let mentions = names
                .iter()
                .flat_map(|name| [Facet::Link(name), Facet::Supersedes(name)]);
            touched.extend(snapshot.facet_counts(mentions)?.into_keys());
            tasks.extend(rows.into_iter().filter_map(|row| row.card.task));
        }
        for task in &tasks {
            touched.extend(
                snapshot
                    .docs(&snapshot.visible().of_task(task))?
                    .into_iter()
                    .map(|(doc, _)| doc),
            );
        }
        Ok(touched)
    }

    fn reading(
        mut self,
        mut docs: Vec<i64>,
        source: (i64, Vec<Root>),
        snapshot: &Snapshot,
    ) -> Result<Self> {
        docs.sort_unstable();
        self.entries.reserve_exact(docs.len());
        let mut filings = Filings::default();
        for batch in docs.chunks(BATCH) {
            let among = snapshot.visible().among(batch.iter().copied());
            let (rows, tags) = (
                snapshot.bare_rows(&among)?,
                snapshot.tags_outside_tickets(&among)?,
            );
            // What a row supersedes shows on the card that it supersedes, and so cannot wait.
            let is_due =
                |row: &&Row| docs.len() <= MOST_LINKED_AT_ONCE || !row.supersedes.is_empty();
            let mut resolved = references(&Vec::from_iter(rows.iter().filter(is_due)), snapshot)?;
            for row in rows {
                let tags = tags.get(&row.doc).map_or("", String::as_str);
                self.entries.push(CachedCard {
                    doc: row.doc,
                    references: (resolved.remove(&row.doc))
                        .or_else(|| row.links.is_empty().then(Box::default)),
                    card: Arc::new(CompactCard::new(row.card, tags, &mut filings)),
                });
            }
        }
        self.entries.sort_by(|a, b| {
            (a.card.timestamp, Reverse(a.card.id())).cmp(&(b.card.timestamp, Reverse(b.card.id())))
        });
        Ok(Self {
            source,
            next_doc: snapshot.totals.next_doc,
            ..self
        })
    }

    pub fn lacks_links(&self) -> bool {
        self.entries.iter().any(|entry| entry.references.is_none())
    }

    /// Resolves the links that were left for later.
    pub fn with_links(mut self, snapshot: &Snapshot) -> Result<Self> {
        let entries = self.entries.iter_mut();
        let mut lacking: Vec<_> = entries.filter(|it| it.references.is_none()).collect();
        lacking.sort_unstable_by_key(|entry| entry.doc);
        for batch in lacking.chunks_mut(BATCH) {
            let docs = batch.iter().map(|entry| entry.doc);
            let rows = snapshot.bare_rows(&snapshot.visible().among(docs))?;
            let mut resolved = references(&Vec::from_iter(&rows), snapshot)?;
            for entry in batch {
                entry.references = Some(resolved.remove(&entry.doc).unwrap_or_default());
            }
        }
        Ok(self)
    }

    /// The contents for a catalog. Archived cards are left out, but a link to one does not count as
    /// dangling.
    pub fn contents(&self, snapshot: &Snapshot) -> Result<Contents> {
        let shown: Vec<&CachedCard> = self
            .entries
            .iter()
            .filter(|entry| !entry.card.archived)
            .collect();
        let positions: HashMap<i64, usize> = shown.iter().map(|entry| entry.doc).zip(0..).collect();
        let mut contents = Contents {
            cards: shown.iter().map(|entry| Arc::clone(&entry.card)).collect(),
            ..Contents::default()
        };
        for entry in &self.entries {
            for reference in entry.references.iter().flatten() {
                let to = reference
                    .target()
                    .and_then(|doc| positions.get(&doc).copied());
                match (reference, positions.get(&entry.doc).copied(), to) {
                    (Reference::Link(_), Some(from), Some(to)) => contents.links.push((from, to)),
                    (Reference::Dangling(written), Some(from), _) => {
                        contents.dangling.push((from, written.to_string()))
                    }
                    (Reference::Supersedes(_), _, Some(to)) => {
                        Arc::make_mut(&mut contents.cards[to]).superseded = true;
                    }
                    _ => {}
                }
            }
        }
        for entry in shown.iter().rev().take(NOTES_FOR_TAGS) {
            contents.tags.extend(snapshot.details(entry.doc)?.tags);
        }
        Ok(contents)
    }
}

/// What each row's links and `substitui` mean, by document.
fn references(rows: &[&Row], snapshot: &Snapshot) -> Result<HashMap<i64, Box<[Reference]>>> {
    let resolver = Resolver::new(
        snapshot,
        rows.iter()
            .flat_map(|row| row.links.iter().chain(&row.supersedes)),
    )?;
    let of_row = |row: &&Row| {
        let link = |written: &String| {
            resolver.resolve(written, row).map_or_else(
                || Reference::Dangling(written.as_str().into()),
                Reference::Link,
            )
        };
        row.links
            .iter()
            .map(link)
            .chain(resolver.superseded_by(row).map(Reference::Supersedes))
            .collect()
    };
    let resolved: Vec<_> = rows.par_iter().map(of_row).collect();
    Ok(rows.iter().map(|row| row.doc).zip(resolved).collect())
}
