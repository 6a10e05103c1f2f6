//! Reading documents from the index.

use foldhash::{HashMap, HashSet};
use memoria_format::link_keys::name_keys;
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Details};
use memoria_shared::ticket::TicketKey;
use memoria_store::Result;
use rusqlite::types::Type;
use serde::de::DeserializeOwned;

use super::clause::array;
use super::{Clause, Facet, Snapshot};

#[derive(Clone, Debug)]
pub struct Row {
    /// The document's id in the index. A file that changes gets a new id.
    pub doc: i64,
    pub root: i64,
    pub relative: String,
    /// The document's `name` and aliases.
    pub names: Vec<String>,
    /// The document's link targets, as written.
    pub links: Vec<String>,
    pub supersedes: Vec<String>,
    pub card: Card,
}

impl Row {
    /// The keys under which a link can find this document.
    pub fn keys(&self) -> Vec<String> {
        name_keys(&self.card.title, &self.relative, &self.names)
    }
}

/// A file that could not be read in full, or as it was meant.
#[derive(Clone, Debug, PartialEq)]
pub struct FileProblems {
    pub id: String,
    pub path: std::path::PathBuf,
    /// Whether the readable part of the file is searched and shown.
    pub is_served: bool,
    pub problems: Vec<Message>,
}

impl Snapshot<'_> {
    /// The rows that meet a clause, newest first. Here `superseded` only means that a row may be
    /// superseded; [`crate::lookup::rows`] finds out for sure.
    pub fn stored_rows(&self, clause: &Clause, limit: usize) -> Result<Vec<Row>> {
        let may_be_superseded =
            "EXISTS (SELECT 1 FROM facets WHERE key = d.title_key) OR d.names != ''
            OR d.stem_key != d.title_key AND EXISTS (SELECT 1 FROM facets WHERE key = d.stem_key)";
        let order = format!(
            "ORDER BY d.time DESC, d.path LIMIT {}",
            i64::try_from(limit).unwrap_or(-1)
        );
        self.read_rows(clause, may_be_superseded, &order)
    }

    /// The rows that meet a clause, unsorted and with none marked as superseded. This takes half
    /// the time of [`Self::stored_rows`].
    pub fn bare_rows(&self, clause: &Clause) -> Result<Vec<Row>> {
        self.read_rows(clause, "0", "")
    }

    fn read_rows(&self, clause: &Clause, superseded: &str, order: &str) -> Result<Vec<Row>> {
        let sql = format!(
            "SELECT d.id, d.root, d.path, d.names, d.links, d.kind, d.title, d.description, d.project, d.date, d.time,
                    d.task_name, {}, d.cost, d.pinned, d.retired, d.archived, {superseded}, d.supersedes
             FROM docs d WHERE {} {order}",
            self.epic("epic_name"),
            clause.sql,
        );
        self.select(&sql, clause.parameters(), |row| {
            let lines = |column| {
                row.get(column)
                    .map(|text: String| text.lines().map(str::to_owned).collect())
            };
            let ticket = |column| {
                row.get(column)
                    .map(|key: Option<String>| TicketKey::new(&key?))
            };
            let (root, relative): (i64, String) = (row.get(1)?, row.get(2)?);
            let card = Card {
                id: self.root(root).id_of(&relative),
                source: self.root(root).policy.source,
                kind: Kind::parse(&row.get::<_, String>(5)?).unwrap_or_default(),
                title: row.get(6)?,
                description: row.get(7)?,
                project: row.get(8)?,
                date: row.get(9)?,
                timestamp: row.get(10)?,
                task: ticket(11)?,
                epic: ticket(12)?,
                cost_usd: row.get(13)?,
                pinned: row.get(14)?,
                retired: row.get(15)?,
                archived: row.get(16)?,
                superseded: row.get(17)?,
                drift: None,
            };
            Ok(Row {
                doc: row.get(0)?,
                root,
                relative,
                names: lines(3)?,
                links: lines(4)?,
                supersedes: lines(18)?,
                card,
            })
        })
    }

    pub fn details(&self, doc: i64) -> Result<Details> {
        Ok(self
            .select("SELECT details FROM docs WHERE id = ?", [doc], |row| {
                json(row, 0)
            })?
            .pop()
            .unwrap_or_default())
    }

    /// The tags, one a line, of the documents that meet a clause and have no ticket.
    pub fn tags_outside_tickets(&self, clause: &Clause) -> Result<HashMap<i64, String>> {
        let sql = format!(
            "SELECT d.id, d.details -> '$.tags' FROM docs d WHERE {} AND +d.task IS NULL AND +d.epic IS NULL",
            clause.sql
        );
        let tags = self.select(&sql, clause.parameters(), |row| {
            Ok((row.get(0)?, json::<Vec<String>>(row, 1)?.join("\n")))
        })?;
        Ok(tags.into_iter().collect())
    }

    /// Every document of the index, visible or not.
    pub fn all_docs(&self) -> Result<Vec<i64>> {
        self.select("SELECT id FROM docs", [], |row| row.get(0))
    }

    /// The documents that meet a clause, each with its time.
    pub fn docs(&self, clause: &Clause) -> Result<Vec<(i64, i64)>> {
        self.select(
            &format!("SELECT d.id, d.time FROM docs d WHERE {}", clause.sql),
            clause.parameters(),
            |row| row.try_into(),
        )
    }

    /// How many of the facets each document has, visible or not.
    pub fn facet_counts<'a>(
        &self,
        facets: impl IntoIterator<Item = Facet<'a>>,
    ) -> Result<HashMap<i64, u32>> {
        let (keys, mut counts) = (
            [array(facets.into_iter().map(Facet::key))],
            HashMap::default(),
        );
        for doc in self.select(
            "SELECT doc FROM facets WHERE key IN rarray(?)",
            keys,
            |row| row.get(0),
        )? {
            *counts.entry(doc).or_default() += 1;
        }
        Ok(counts)
    }

    /// The `limit` best-scored items whose documents meet a clause. Ties go to the newest, and
    /// never depend on the order in which files were indexed.
    pub fn best<T: Copy + Ord>(
        &self,
        mut scored: Vec<(T, f64)>,
        doc: impl Fn(T) -> i64,
        clause: &Clause,
        limit: usize,
    ) -> Result<Vec<T>> {
        let (mut best, mut batch_size) = (Vec::new(), limit.max(1));
        while best.len() < limit && !scored.is_empty() {
            let last = batch_size.min(scored.len()) - 1;
            let lowest = scored
                .select_nth_unstable_by(last, |a, b| b.1.total_cmp(&a.1))
                .1
                .1;
            let batch: Vec<(T, f64)> = scored
                .extract_if(.., |(_, score)| *score >= lowest)
                .collect();
            let among = clause
                .clone()
                .among(batch.iter().map(|(item, _)| doc(*item)));
            let sql = format!(
                "SELECT d.id FROM docs d NOT INDEXED WHERE {} ORDER BY d.time DESC, d.path",
                among.sql
            );
            let places: HashMap<i64, usize> = self
                .select(&sql, among.parameters(), |row| row.get(0))?
                .into_iter()
                .zip(0..)
                .collect();
            let mut passed: Vec<_> = batch
                .iter()
                .filter_map(|&(item, score)| Some((score, places.get(&doc(item))?, item)))
                .collect();
            passed.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
            best.extend(passed.iter().map(|(.., item)| *item));
            batch_size *= 4;
            // If few documents meet the clause, listing them is quicker than checking more items.
            if best.len() * 2 < limit && batch_size > limit * 4 && scored.len() > batch_size {
                let sql = format!(
                    "SELECT d.id FROM docs d WHERE {} LIMIT {batch_size} * 4",
                    clause.sql
                );
                let allowed = self.select(&sql, clause.parameters(), |row| row.get::<_, i64>(0))?;
                if allowed.len() < batch_size * 4 {
                    let allowed = HashSet::from_iter(allowed);
                    scored.retain(|(item, _)| allowed.contains(&doc(*item)));
                }
            }
        }
        best.truncate(limit);
        Ok(best)
    }

    /// Whether any visible note has a ticket with the prefix of `key`. This is what tells
    /// `ARENA-12` from `SHA-256`.
    pub(crate) fn knows_prefix(&self, key: &TicketKey) -> Result<bool> {
        let prefix = key
            .identity()
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .to_owned();
        for column in ["task", "epic"] {
            // `:` is the character after `9`.
            let clause = self.visible().and(
                &format!("d.{column} >= ? || '0' AND d.{column} < ? || ':'"),
                vec![prefix.clone(); 2],
            );
            if !self
                .select(
                    &format!("SELECT 1 FROM docs d WHERE {} LIMIT 1", clause.sql),
                    clause.parameters(),
                    |_| Ok(()),
                )?
                .is_empty()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The files that have problems. Show the list to people only: it includes files that are not
    /// served.
    pub fn problems(&self) -> Result<Vec<FileProblems>> {
        let sql = "SELECT root, path, served, problems FROM docs INDEXED BY docs_with_problems
                   WHERE problems NOT NULL AND root IN rarray(?) ORDER BY path";
        self.select(sql, [array(self.root_keys.iter().copied())], |row| {
            let (root, relative): (_, String) = (self.root(row.get(0)?), row.get(1)?);
            Ok(FileProblems {
                id: root.id_of(&relative),
                path: root.path.join(&relative),
                is_served: row.get(2)?,
                problems: json(row, 3)?,
            })
        })
    }

    /// The rules of a project that have a phrase which `is_wanted`.
    pub(crate) fn with_phrase(
        &self,
        project: i64,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<i64>> {
        let wanted = |row: &rusqlite::Row| {
            if is_wanted(row.get_ref(1)?.as_str()?) {
                row.get(0).map(Some)
            } else {
                Ok(None)
            }
        };
        Ok(self
            .select(
                "SELECT doc, phrase FROM phrases WHERE project = ?",
                [project],
                wanted,
            )?
            .into_iter()
            .flatten()
            .collect())
    }

    pub fn count(&self, clause: &Clause) -> Result<usize> {
        let sql = format!("SELECT count(*) FROM docs d WHERE {}", clause.sql);
        Ok(self
            .select(&sql, clause.parameters(), |row| row.get::<_, u32>(0))?
            .pop()
            .unwrap_or_default() as usize)
    }
}

pub(super) fn json<T: DeserializeOwned>(row: &rusqlite::Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|cause| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into())
    })
}
