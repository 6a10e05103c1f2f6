//! Changing the index.

use foldhash::HashMap;
use memoria_format::analyser::{IN_HEAD, REPEATED, TermWriter};
use memoria_format::document::projects::is_garbled;
use memoria_format::link_keys;
use memoria_format::project_name::project_key;
use memoria_format::util::hash;
use memoria_shared::ticket::TicketKey;
use memoria_store::Result;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};

use super::indexed_file::Terms;
use super::{Facet, IndexedFile, Part, PartId};

const UNUSED_ROOT_DAYS: i64 = 30;

/// A write transaction.
pub struct Update<'a> {
    pub(super) transaction: Transaction<'a>,
    /// Changes to the terms' counts. Keying them by hash spares a cache miss for each word of each
    /// note.
    terms: HashMap<i64, Counted>,
    counts: u32,
    /// New facets. Writing them in order at commit is several times faster than as they come.
    facets: Vec<(i64, i64)>,
    /// Postings to remove. They are removed in order at commit, since FTS5 starts a new segment
    /// whenever a row's id is not the highest yet.
    removed: Vec<(PartId, Vec<u8>)>,
    writer: TermWriter,
    next_doc: i64,
    parts: i64,
    words: i64,
    has_changes: bool,
}

struct Counted {
    term: Box<str>,
    /// The change in the number of parts that have the term.
    change: i32,
    /// The value of `Update::counts` when the term was last counted, so that a part counts it
    /// once.
    last: u32,
}

impl<'a> Update<'a> {
    pub fn begin(connection: &'a mut Connection) -> Result<Self> {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let next_doc = transaction
            .prepare_cached("SELECT next_doc FROM totals")?
            .query_row([], |row| row.get(0))?;
        let (terms, facets, removed, writer) = Default::default();
        Ok(Self {
            transaction,
            terms,
            counts: 0,
            facets,
            removed,
            writer,
            next_doc,
            parts: 0,
            words: 0,
            has_changes: false,
        })
    }

    /// Replaces a file's rows with `entry`, or removes them if `entry` is `None`. A file may be put
    /// only once in a transaction.
    pub fn put(
        &mut self,
        root: i64,
        relative: &str,
        entry: Option<(&IndexedFile, i64)>,
    ) -> Result<()> {
        let stored: Option<(i64, i64, i64)> = self
            .transaction
            .prepare_cached("SELECT id, stamp, digest FROM docs WHERE root = ? AND path = ?")?
            .query_row(params![root, relative], |row| row.try_into())
            .optional()?;
        match (stored, entry) {
            (Some((doc, old_stamp, digest)), Some((entry, stamp))) if digest == entry.digest => {
                if old_stamp != stamp {
                    self.transaction
                        .prepare_cached("UPDATE docs SET stamp = ? WHERE id = ?")?
                        .execute([stamp, doc])?;
                }
            }
            _ => {
                if let Some((doc, ..)) = stored {
                    self.delete(doc)?;
                }
                if let Some((entry, stamp)) = entry {
                    self.insert(root, relative, entry, stamp)?;
                }
            }
        }
        Ok(())
    }

    /// Records that a root has been swept in full, and drops the roots that no process has swept
    /// for a month.
    pub(crate) fn mark_swept(&mut self, root: i64, today: i64) -> Result<()> {
        self.transaction
            .execute("REPLACE INTO roots VALUES (?, ?)", [root, today])?;
        let mut unused = self
            .transaction
            .prepare("SELECT key FROM roots WHERE swept_on < ?")?;
        let roots = unused
            .query_map([today - UNUSED_ROOT_DAYS], |row| row.get(0))?
            .collect::<rusqlite::Result<Vec<i64>>>()?;
        drop(unused);
        roots.into_iter().try_for_each(|root| self.drop_root(root))
    }

    pub fn drop_root(&mut self, root: i64) -> Result<()> {
        self.transaction
            .execute("DELETE FROM roots WHERE key = ?", [root])?;
        let mut statement = self
            .transaction
            .prepare("SELECT id FROM docs WHERE root = ?")?;
        let docs = statement
            .query_map([root], |row| row.get(0))?
            .collect::<rusqlite::Result<Vec<i64>>>()?;
        drop(statement);
        docs.into_iter().try_for_each(|doc| self.delete(doc))
    }

    /// Empties the index. Running processes notice that their roots are gone, and sweep them again.
    pub fn clear(&mut self) -> Result<()> {
        self.has_changes = true;
        Ok(self.transaction.execute_batch(
            "DELETE FROM docs; DELETE FROM facets; DELETE FROM parts; DELETE FROM terms; DELETE FROM roots;
             DELETE FROM phrases;
             INSERT INTO postings (postings) VALUES ('delete-all'); UPDATE totals SET parts = 0, words = 0",
        )?)
    }

    pub fn commit(mut self) -> Result<()> {
        if self.has_changes {
            self.write_deferred()?;
        }
        Ok(self.transaction.commit()?)
    }

    fn write_deferred(&mut self) -> Result<()> {
        self.removed.sort_unstable_by_key(|(part, _)| *part);
        let mut remove = self.transaction.prepare_cached(
            "INSERT INTO postings (postings, rowid, terms) VALUES ('delete', ?, ?)",
        )?;
        self.removed
            .iter()
            .try_for_each(|(part, terms)| remove.execute(params![part.0, terms]).map(drop))?;

        self.facets.sort_unstable();
        let mut add_facet = self
            .transaction
            .prepare_cached("INSERT OR IGNORE INTO facets VALUES (?, ?)")?;
        self.facets
            .iter()
            .try_for_each(|&facet| add_facet.execute(facet).map(drop))?;

        let mut terms: Vec<(&str, i32)> = self
            .terms
            .values()
            .map(|counted| (&*counted.term, counted.change))
            .collect();
        terms.sort_unstable();
        let mut count = self.transaction.prepare_cached(
            "INSERT INTO terms VALUES (?1, ?2) ON CONFLICT DO UPDATE SET parts = parts + ?2",
        )?;
        let mut drop_unused = self
            .transaction
            .prepare_cached("DELETE FROM terms WHERE term = ? AND parts <= 0")?;
        for (term, change) in terms.into_iter().filter(|(_, change)| *change != 0) {
            count.execute((term, change))?;
            if change < 0 {
                drop_unused.execute([term])?;
            }
        }
        let totals = "UPDATE totals SET parts = parts + ?, words = words + ?, version = version + 1, next_doc = ?";
        self.transaction.prepare_cached(totals)?.execute([
            self.parts,
            self.words,
            self.next_doc,
        ])?;
        Ok(())
    }

    fn insert(&mut self, root: i64, relative: &str, entry: &IndexedFile, stamp: i64) -> Result<()> {
        let (doc, card, problems) = (
            self.next_doc,
            &entry.document.card,
            &entry.document.problems,
        );
        (self.next_doc, self.has_changes) = (doc + 1, true);
        let identity = |key: &TicketKey| key.qualified(&card.project).identity();
        let other_key = |name: &String| {
            if is_garbled(name) {
                0
            } else {
                hash(project_key(name).as_bytes())
            }
        };
        let other_keys: Vec<i64> = entry
            .document
            .other_projects
            .iter()
            .map(other_key)
            .collect();
        let superseded_as = |key: String| Facet::Supersedes(&key).key();
        self.transaction
            .prepare_cached(
                "INSERT INTO docs VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
            )?
            .execute(params![
                doc,
                root,
                relative,
                stamp,
                entry.digest,
                entry.served,
                hash(project_key(&card.project).as_bytes()),
                hash(project_key(&entry.folder_project).as_bytes()),
(!other_keys.is_empty()).then(|| format!("{other_keys:?}")),
                card.timestamp,
                card.kind.as_str(),
                card.pinned,
                card.retired,
                card.archived,
                card.task.as_ref().map(identity), card.epic.as_ref().map(identity),
card.task.as_ref().map(|key| key.as_str()),
                card.epic.as_ref().map(|key| key.as_str()),
                superseded_as(link_keys::lookup_key(&card.title)),
                superseded_as(link_keys::stem_key(relative)),
                card.cost_usd,
                card.date,
                card.project,
                card.title,
                card.description,
                entry.names.join("\n"),
                entry.links.join("\n"),
                entry.document.details.supersedes.join("\n"),
                serde_json::to_string(&entry.document.details).ok(),
                (!problems.is_empty()).then(|| serde_json::to_string(problems).ok()),
                entry
                    .facets
                    .iter()
                    .flat_map(|key| key.to_le_bytes())
                    .collect::<Vec<u8>>(),
            ])?;
        self.facets
            .extend(entry.facets.iter().map(|&key| (key, doc)));
        for (project, phrase) in &entry.phrases {
            self.transaction
                .prepare_cached("INSERT OR IGNORE INTO phrases VALUES (?, ?, ?)")?
                .execute(params![project, doc, phrase.as_str()])?;
        }
        for (number, (terms, part)) in entry.parts.iter().enumerate() {
            let id = PartId::new(doc, number, terms.words).0;
            self.transaction
                .prepare_cached("INSERT INTO parts VALUES (?, ?, ?, ?, ?)")?
                .execute(params![
                    id,
                    part.recall_group,
                    part.title,
                    part.labels,
                    part.text
                ])?;
            self.transaction
                .prepare_cached("INSERT INTO postings (rowid, terms) VALUES (?, ?)")?
                .execute(params![id, terms.coded])?;
            self.count(terms, 1);
        }
        Ok(())
    }

    fn delete(&mut self, doc: i64) -> Result<()> {
        self.has_changes = true;
        let facets: Vec<u8> = self
            .transaction
            .prepare_cached("SELECT facets FROM docs WHERE id = ?")?
            .query_row([doc], |row| row.get(0))?;
        self.transaction
            .prepare_cached("DELETE FROM docs WHERE id = ?")?
            .execute([doc])?;
        self.transaction
            .prepare_cached("DELETE FROM phrases WHERE doc = ?")?
            .execute([doc])?;
        for key in facets.as_chunks().0 {
            self.transaction
                .prepare_cached("DELETE FROM facets WHERE key = ? AND doc = ?")?
                .execute([i64::from_le_bytes(*key), doc])?;
        }
        let range = [PartId::new(doc, 0, 0).0, PartId::new(doc + 1, 0, 0).0];
        let parts = self
            .transaction
            .prepare_cached(
                "SELECT id, title, labels, text, recall_group FROM parts WHERE id >= ? AND id < ?",
            )?
            .query_map(range, |row| {
                Ok((
                    PartId(row.get(0)?),
                    Part {
                        title: row.get(1)?,
                        labels: row.get(2)?,
                        text: row.get(3)?,
                        recall_group: row.get(4)?,
                    },
                ))
            })?
            .collect::<rusqlite::Result<Vec<_>>>()?;
        self.transaction
            .prepare_cached("DELETE FROM parts WHERE id >= ? AND id < ?")?
            .execute(range)?;
        for (id, part) in parts {
            // FTS5 keeps no copy of a row's terms, so it has to be told them again.
            let terms = part.terms(&mut self.writer);
            self.count(&terms, -1);
            self.removed.push((id, terms.coded));
        }
        Ok(())
    }

    fn count(&mut self, terms: &Terms, change: i32) {
        self.counts += 1;
        self.parts += i64::from(change);
        self.words += i64::from(terms.words) * i64::from(change);
        for term in terms
            .spelled
            .split_ascii_whitespace()
            .filter(|term| !term.starts_with([IN_HEAD, REPEATED]))
        {
            let new = || Counted {
                term: term.into(),
                change: 0,
                last: 0,
            };
            let counted = self.terms.entry(hash(term.as_bytes())).or_insert_with(new);
            if counted.last != self.counts {
                (counted.change, counted.last) = (counted.change + change, self.counts);
            }
        }
    }
}

/// Visits the path and stamp of each file at and below `relative`.
pub(crate) fn each_stamp(
    connection: &Connection,
    root: i64,
    relative: &str,
    visit: &mut dyn FnMut(&str, i64),
) -> Result<()> {
    // `0` is the character after `/`, and a blob sorts after all text.
    let mut statement = connection.prepare_cached(
        "SELECT path, stamp FROM docs WHERE root = ?1 AND path = ?2 UNION ALL
         SELECT path, stamp FROM docs WHERE root = ?1 AND path > iif(?2 = '', '', ?2 || '/') AND path < iif(?2 = '', x'', ?2 || '0')",
    )?;
    let mut rows = statement.query(params![root, relative])?;
    while let Some(row) = rows.next()? {
        visit(
            row.get_ref(0)?.as_str().map_err(rusqlite::Error::from)?,
            row.get(1)?,
        );
    }
    Ok(())
}

/// The roots that have been swept in full, each with the day when that last happened.
pub(crate) fn swept_roots(connection: &Connection) -> Result<HashMap<i64, i64>> {
    let mut statement = connection.prepare_cached("SELECT key, swept_on FROM roots")?;
    Ok(statement
        .query_map([], |row| <(i64, i64)>::try_from(row))?
        .collect::<rusqlite::Result<_>>()?)
}
