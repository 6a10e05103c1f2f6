//! Reading terms, postings and text from the index.

use memoria_format::analyser::{IN_LANGUAGE, Languages};
use memoria_store::Result;
use rusqlite::params;

use super::indexed_file::code;
use super::{Clause, Part, PartId, Snapshot};

impl Snapshot<'_> {
    /// How many parts have a term. A term that only hidden memories have counts as unknown, or the
    /// reply to a search would tell whether a private note has a word.
    pub(crate) fn frequency(&self, term: &str) -> Result<u32> {
        if let Some(known) = self.frequencies.borrow().get(term) {
            return Ok(*known);
        }
        let stored = self.stored_frequency(term)?;
        let frequency = if stored > 0 && self.is_visible_term(term)? {
            stored
        } else {
            0
        };
        self.frequencies
            .borrow_mut()
            .insert(term.to_owned(), frequency);
        Ok(frequency)
    }

    /// How many parts of the whole store have a term, hidden ones too.
    pub(crate) fn stored_frequency(&self, term: &str) -> Result<u32> {
        Ok(self
            .select("SELECT parts FROM terms WHERE term = ?", [term], |row| {
                row.get(0)
            })?
            .pop()
            .unwrap_or(0))
    }

    /// Whether a memory that the viewer may see has a term that the index has.
    pub(crate) fn is_visible_term(&self, term: &str) -> Result<bool> {
        if !self.has_hidden_rows()? {
            return Ok(true);
        }
        let step = PartId::new(1, 0, 0).0;
        let sql = format!(
            "SELECT 1 FROM postings p CROSS JOIN docs d ON d.id = p.rowid / {step} WHERE postings MATCH ? AND {} LIMIT 1",
            self.visible_as("d")
        );
        Ok(!self.select(&sql, [any_of(&[term])], |_| Ok(()))?.is_empty())
    }

    fn has_hidden_rows(&self) -> Result<bool> {
        if let Some(known) = self.has_hidden_rows.get() {
            return Ok(*known);
        }
        // Steps from one root to the next, without reading the rows between.
        let sql = "WITH RECURSIVE used(root) AS (SELECT min(root) FROM docs UNION ALL
                   SELECT (SELECT min(root) FROM docs WHERE root > used.root) FROM used WHERE root NOT NULL)
                   SELECT root FROM used WHERE root NOT NULL";
        let roots: Vec<i64> = self.select(sql, [], |row| row.get(0))?;
        let has_hidden = !self.scope.hidden_projects.is_empty()
            || roots.iter().any(|root| !self.root_keys.contains(root));
        Ok(*self.has_hidden_rows.get_or_init(|| has_hidden))
    }

    /// The terms that start with `prefix` and have between `lengths` characters, each with its
    /// frequency.
    pub(crate) fn terms_starting(
        &self,
        prefix: &str,
        lengths: [u32; 2],
    ) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT term, parts FROM terms WHERE term >= ?1 AND term < ?1 || char(0x10ffff) AND length(term) BETWEEN ?2 AND ?3";
        self.select(sql, params![prefix, lengths[0], lengths[1]], |row| {
            row.try_into()
        })
    }

    /// The languages whose stems the store has. Hidden memories count, which gives nothing away:
    /// each stem is still looked up by itself.
    pub(crate) fn languages(&self) -> Result<Languages> {
        let terms = self.terms_starting(IN_LANGUAGE, [0, 8])?;
        Ok(Languages::of_terms(
            terms.iter().map(|(term, _)| term.as_str()),
        ))
    }

    /// The parts that have any of the terms, in order of id.
    pub(crate) fn postings<T: AsRef<str>>(&self, terms: &[T]) -> Result<Vec<PartId>> {
        self.matching_parts(&any_of(terms))
    }

    pub(crate) fn postings_of_all<T: AsRef<str>>(&self, terms: &[T]) -> Result<Vec<PartId>> {
        self.matching_parts(&joined(terms, " AND "))
    }

    pub(super) fn matching_parts(&self, query: &str) -> Result<Vec<PartId>> {
        self.select(
            "SELECT rowid FROM postings WHERE postings MATCH ?",
            [query],
            |row| row.get(0).map(PartId),
        )
    }

    pub fn part(&self, id: PartId) -> Result<Option<Part>> {
        let read = |row: &rusqlite::Row| {
            Ok(Part {
                title: row.get(0)?,
                labels: row.get(1)?,
                text: row.get(2)?,
                recall_group: None,
            })
        };
        Ok(self
            .select(
                "SELECT title, labels, text FROM parts WHERE id = ?",
                [id.0],
                read,
            )?
            .pop())
    }

    pub fn parts_of(&self, doc: i64) -> Result<Vec<PartId>> {
        let range = [PartId::new(doc, 0, 0).0, PartId::new(doc + 1, 0, 0).0];
        self.select(
            "SELECT id FROM parts WHERE id >= ? AND id < ?",
            range,
            |row| row.get(0).map(PartId),
        )
    }

    /// The newest parts that hold `symbols`, which have no terms to be found by.
    pub(crate) fn parts_holding(
        &self,
        symbols: &str,
        clause: &Clause,
        limit: usize,
    ) -> Result<Vec<PartId>> {
        let clause = clause.clone().and(
            "(instr(p.text, ?) OR instr(p.title, ?) OR instr(p.labels, ?))",
            vec![symbols.to_owned(); 3],
        );
        let step = PartId::new(1, 0, 0).0;
        let sql = format!(
            "SELECT p.id FROM docs d CROSS JOIN parts p ON p.id >= d.id * {step} AND p.id < (d.id + 1) * {step}
             WHERE {} ORDER BY d.time DESC, d.path LIMIT {limit}",
            clause.sql
        );
        self.select(&sql, clause.parameters(), |row| row.get(0).map(PartId))
    }
}

/// An FTS5 query for any of the terms.
pub(super) fn any_of<T: AsRef<str>>(terms: &[T]) -> String {
    joined(terms, " OR ")
}

fn joined<T: AsRef<str>>(terms: &[T], operator: &str) -> String {
    let codes = terms
        .iter()
        .map(|term| String::from_iter(code(term.as_ref()).map(char::from)));
    codes.collect::<Vec<_>>().join(operator)
}
