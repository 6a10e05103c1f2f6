//! One consistent view of the index, limited to what a request may see.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use memoria_store::root::Root;
use memoria_store::{Result, Scope};
use rusqlite::{Connection, Params, Transaction};

use super::swept_roots;

pub struct Snapshot<'a> {
    pub(super) connection: Transaction<'a>,
    pub scope: &'a Scope,
    /// The keys of the scope's roots, in their order.
    pub(super) root_keys: Vec<i64>,
    /// Whether some files are not indexed yet.
    pub is_partial: bool,
    /// Whether a root that may hold rules has not been indexed in full.
    pub may_lack_rules: bool,
    /// Whether it holds only what [`crate::rule_files`] read.
    pub is_rules_only: bool,
    pub totals: Totals,
    /// A cache of term frequencies, since the lines of a pasted log repeat the same terms.
    pub(super) frequencies: RefCell<HashMap<String, u32>>,
    pub(super) has_hidden_rows: OnceCell<bool>,
}

pub struct Totals {
    pub parts: u32,
    pub words: i64,
    /// A number that changes whenever any process changes the index.
    pub version: i64,
    /// The next unused document id. Ids from here on belong to documents newer than this snapshot.
    pub next_doc: i64,
    /// Identifies the index's generation. Document ids can be compared only between snapshots with
    /// the same identity.
    pub identity: i64,
}

impl<'a> Snapshot<'a> {
    pub fn begin(
        connection: &'a mut Connection,
        scope: &'a Scope,
        is_behind: bool,
    ) -> Result<Self> {
        let connection = connection.transaction()?;
        let root_keys: Vec<i64> = scope.roots.iter().map(Root::key).collect();
        let swept = swept_roots(&connection)?;
        let is_partial = is_behind || !root_keys.iter().all(|key| swept.contains_key(key));
        let may_lack_rules = scope.roots.iter().zip(&root_keys).any(|(root, key)| {
            !swept.contains_key(key)
                && (root.policy.holds_rules
                    || root
                        .annotations
                        .as_ref()
                        .is_some_and(|folder| folder.exists()))
        });
        let (parts, words, version, next_doc, identity) = connection
            .prepare_cached("SELECT * FROM totals")?
            .query_row([], |row| row.try_into())?;
        Ok(Self {
            connection,
            scope,
            root_keys,
            is_partial,
            may_lack_rules,
            is_rules_only: false,
            totals: Totals {
                parts,
                words,
                version,
                next_doc,
                identity,
            },
            frequencies: RefCell::default(),
            has_hidden_rows: OnceCell::new(),
        })
    }

    /// The root of a visible row.
    pub fn root(&self, key: i64) -> &'a Root {
        &self.scope.roots[self
            .root_keys
            .iter()
            .position(|&known| known == key)
            .unwrap_or_default()]
    }

    pub(super) fn select<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .connection
            .prepare_cached(sql)?
            .query_map(parameters, read)?
            .collect::<rusqlite::Result<_>>()?)
    }
}
