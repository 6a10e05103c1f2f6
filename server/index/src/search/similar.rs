//! The memories that a new note may repeat.

use memoria_format::limits;
use memoria_shared::search::{Filter, Hit};
use memoria_store::Result;

use super::candidates::Effort;
use super::query::{Leniency, Query};
use super::{hit, rank};
use crate::db::Snapshot;

/// The confidence from which a memory says much the same.
const SIMILAR: f32 = 0.7;
/// The effort of automatic searches is small and fixed, so that they cost the same in any store.
const EFFORT: Effort = Effort {
    pool: 8,
    postings: 4000,
    is_exhaustive: false,
};

/// The memories that say much of what a title or the start of a text says, surest first.
pub fn saying_the_same(
    snapshot: &Snapshot,
    title: &str,
    text: &str,
    filter: &Filter,
) -> Result<Vec<Hit>> {
    let mut hits = Vec::new();
    for words in [title, &limits::shorten(text, 240)] {
        let mut query = Query::new(snapshot, words, Leniency::Exact)?;
        (query.phrases, query.tickets, query.period) = (Vec::new(), Vec::new(), None);
        hits.extend(confident(snapshot, &query, filter)?);
    }
    Ok(surest_first(hits))
}

fn confident(snapshot: &Snapshot, query: &Query, filter: &Filter) -> Result<Vec<Hit>> {
    if query.words.is_empty() {
        return Ok(Vec::new());
    }
    let is_sure = |ranked: &super::Ranked| ranked.judgement.confidence >= SIMILAR;
    rank(snapshot, query, filter, EFFORT)?
        .into_iter()
        .filter(is_sure)
        .map(|ranked| hit(snapshot, query, ranked))
        .collect()
}

fn surest_first(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut seen = foldhash::HashSet::default();
    hits.retain(|hit| seen.insert(hit.card.id.clone()));
    hits
}
