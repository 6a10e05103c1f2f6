//! Searches that nobody asked for, which must say nothing unless they are sure: recall for a
//! prompt, and similar notes.

use memoria_format::limits;
use memoria_shared::search::{Filter, Hit};
use memoria_store::Result;

use super::candidates::Effort;
use super::confidence::TELLING_TITLE;
use super::query::{Leniency, Query};
use super::syntax::sentences;
use super::{hit, rank};
use crate::db::Snapshot;

/// The confidence from which a memory clearly matches.
const CLEAR: f32 = 0.82;
/// A sentence is skipped if the store knows less than this share of its importance. For a long
/// sentence, the share is taken of a telling title's importance instead.
const LEAST_KNOWN: f32 = 0.66;
const SIMILAR: f32 = 0.7;
const MOST_SENTENCES: usize = 6;
/// The effort of automatic searches is small and fixed, so that they cost the same in any store.
const EFFORT: Effort = Effort {
    pool: 8,
    postings: 4000,
    is_exhaustive: false,
};

/// The memories that clearly match a text or one of its sentences, surest first. The notes of a
/// known ticket key always match.
pub fn clear_matches(snapshot: &Snapshot, text: &str, filter: &Filter) -> Result<Vec<Hit>> {
    // Keep the start and the end of a long paste, which say what it is about.
    let half = limits::QUERY_BYTES / 2;
    let (start, rest) = text.split_at(text.floor_char_boundary(half));
    let end = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(half))..];
    let text = [start, if end.len() < rest.len() { "\n" } else { "" }, end].concat();

    let mut seen = foldhash::HashSet::default();
    let mut queries = Vec::new();
    for sentence in sentences(&text).filter(|sentence| {
        seen.insert(sentence.replace(|c: char| c.is_ascii_digit(), "")) || sentence.len() < 40
    }) {
        let query = Query::new(snapshot, sentence, Leniency::Exact)?;
        let (known, has_ticket) = (known_importance(&query), !query.tickets.is_empty());
        if has_ticket || known >= LEAST_KNOWN * importance(&query).min(TELLING_TITLE as f32) {
            queries.push((has_ticket, known, query));
        }
    }
    queries.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    log::debug!(
        "{} sentences have enough known words to look up",
        queries.len()
    );
    let mut hits = Vec::new();
    for (.., mut query) in queries.into_iter().take(MOST_SENTENCES) {
        query.phrases.clear();
        hits.extend(confident(snapshot, &query, filter, CLEAR)?);
    }
    Ok(surest_first(hits))
}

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
        hits.extend(confident(snapshot, &query, filter, SIMILAR)?);
    }
    Ok(surest_first(hits))
}

fn confident(snapshot: &Snapshot, query: &Query, filter: &Filter, least: f32) -> Result<Vec<Hit>> {
    if query.words.is_empty() {
        return Ok(Vec::new());
    }
    let is_sure =
        |ranked: &super::Ranked| ranked.judgement.confidence >= least || ranked.ticket_rank > 0;
    rank(snapshot, query, filter, EFFORT)?
        .into_iter()
        .filter(is_sure)
        .map(|ranked| hit(snapshot, query, ranked))
        .collect()
}

fn importance(query: &Query) -> f32 {
    query.words.iter().map(|word| word.importance).sum()
}

/// The importance of the query's words that the store has: the most that any note could cover.
fn known_importance(query: &Query) -> f32 {
    let is_known = |word: &usize| {
        query
            .units
            .iter()
            .any(|unit| unit.frequency > 0 && unit.words.contains(word))
    };
    (0..query.words.len())
        .filter(is_known)
        .map(|word| query.words[word].importance)
        .sum()
}

fn surest_first(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut seen = foldhash::HashSet::default();
    hits.retain(|hit| seen.insert(hit.card.id.clone()));
    hits
}
