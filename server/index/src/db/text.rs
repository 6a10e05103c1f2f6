//! Reading terms, postings and text from the index.

use memoria_store::Result;
use rusqlite::params;

use super::indexed_file::code;
use super::{Clause, Part, PartId, Snapshot};

impl Snapshot<'_> {
    /// How many parts have a term, in the whole store.
    pub(crate) fn frequency(&self, term: &str) -> Result<u32> {
        if let Some(known) = self.frequencies.borrow().get(term) {
            return Ok(*known);
        }
        let frequency = self
            .select("SELECT parts FROM terms WHERE term = ?", [term], |row| {
                row.get(0)
            })?
            .pop()
            .unwrap_or(0);
        self.frequencies
            .borrow_mut()
            .insert(term.to_owned(), frequency);
        Ok(frequency)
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

    /// The parts that have any of the terms, in order of id.
    pub(crate) fn postings<T: AsRef<str>>(&self, terms: &[T]) -> Result<Vec<PartId>> {
        self.matching_parts(terms, " OR ")
    }

    pub(crate) fn postings_of_all<T: AsRef<str>>(&self, terms: &[T]) -> Result<Vec<PartId>> {
        self.matching_parts(terms, " AND ")
    }

    fn matching_parts<T: AsRef<str>>(&self, terms: &[T], operator: &str) -> Result<Vec<PartId>> {
        let codes: Vec<String> = terms
            .iter()
            .map(|term| code(term.as_ref()).map(char::from).iter().collect())
            .collect();
        let query = codes.join(operator);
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
