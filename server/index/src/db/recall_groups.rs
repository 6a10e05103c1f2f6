//! The parts that may be offered unasked, by root and project. Each has its group as one more term,
//! so a word's postings within a project are read without reading those of the whole store.

use memoria_format::project_name::project_key;
use memoria_format::util::hash;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::text::any_of;
use super::{PartId, Snapshot};

/// The groups that a request may be offered memories from.
pub struct RecallGroups {
    terms: Vec<String>,
    /// How many parts they have.
    pub parts: u32,
}

pub(super) fn key(root: i64, project: &str) -> i64 {
    root ^ hash(project_key(project).as_bytes())
}

/// No word starts with `@`.
pub(super) fn term(key: i64) -> String {
    format!("@{key:x}")
}

impl Snapshot<'_> {
    pub fn recall_groups(&self, filter: &Filter) -> Result<RecallGroups> {
        let mut groups = RecallGroups {
            terms: Vec::new(),
            parts: 0,
        };
        for root in &self.root_keys {
            for term in filter
                .projects
                .iter()
                .map(|project| term(key(*root, project)))
            {
                let parts = self.stored_frequency(&term)?;
                groups.parts += parts;
                groups.terms.extend((parts > 0).then_some(term));
            }
        }
        Ok(groups)
    }

    /// The parts in these groups that have any of the terms, in order.
    pub fn postings_in(&self, groups: &RecallGroups, terms: &[String]) -> Result<Vec<PartId>> {
        if groups.parts == self.totals.parts {
            return self.postings(terms);
        }
        self.matching_parts(&format!(
            "({}) AND ({})",
            any_of(terms),
            any_of(&groups.terms)
        ))
    }
}
