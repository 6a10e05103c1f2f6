//! The one search. FTS5's postings nominate candidates, whose text is then read and ranked here.

mod candidates;
mod confidence;
mod evidence;
mod passage;
mod period;
mod query;
mod scan;
pub mod similar;
mod spelling;
mod syntax;
pub mod tickets;
mod units;

use std::cmp::Ordering;

use candidates::{Effort, candidates, listed_docs};
use evidence::Judgement;
use foldhash::HashMap;
use memoria_format::limits;
use memoria_shared::messages::Message;
use memoria_shared::search::{Filter, Found, Hit, Search};
use memoria_store::Result;
use query::{Leniency, Query, Spelling};
pub(crate) use scan::TermStarts;
use scan::{Scanned, Scanner};
pub(crate) use syntax::sentences;

use crate::db::{PartId, Row, Snapshot};
use crate::lookup;

/// At least this many candidates are read.
const POOL: usize = 40;
const QUICK_POOL: usize = 12;

/// A document, with the part of it that answers best.
struct Ranked {
    row: Row,
    part: PartId,
    scanned: Scanned,
    judgement: Judgement,
    /// 2 for a note of a task that the query names, 1 for one of its epic.
    ticket_rank: u8,
}

pub fn search(snapshot: &Snapshot, search: &Search) -> Result<Found> {
    search_among(snapshot, search, POOL)
}

/// A search that reads fewer candidates, for a hook that wants only the best hit.
pub fn quick_search(snapshot: &Snapshot, search: &Search) -> Result<Found> {
    search_among(snapshot, search, QUICK_POOL)
}

fn search_among(snapshot: &Snapshot, search: &Search, pool: usize) -> Result<Found> {
    let leniency = if search.typing {
        Leniency::Typing
    } else {
        Leniency::Spelling
    };
    let mut query = Query::new(snapshot, &search.text, leniency)?;
    let effort = Effort {
        pool: pool.max(search.limit * 2),
        postings: 60_000,
        is_exhaustive: true,
    };
    let mut ranked = rank(snapshot, &query, &search.filter, effort)?;
    // A question may quote a name loosely, and its other words can still find the note.
    if ranked.is_empty() && query.has_loose_words && !std::mem::take(&mut query.phrases).is_empty()
    {
        ranked = rank(snapshot, &query, &search.filter, effort)?;
    }
    let remarks = if ranked.is_empty() {
        unknown_project(snapshot, &search.filter)?
    } else {
        corrected_words(&query)
    };
    log::debug!(
        "searched for {} words: {} matches; the index is {}",
        query.words.len(),
        ranked.len(),
        if snapshot.is_partial {
            "partial"
        } else {
            "whole"
        }
    );
    let hits = ranked
        .into_iter()
        .take(search.limit)
        .map(|ranked| hit(snapshot, &query, ranked));
    Ok(Found {
        hits: hits.collect::<Result<_>>()?,
        remarks,
        partial: snapshot.is_partial,
    })
}

/// A remark if none of the filter's projects has a memory. A private project gets the same remark,
/// so that its existence is not given away.
fn unknown_project(snapshot: &Snapshot, filter: &Filter) -> Result<Vec<Message>> {
    let is_unknown =
        !filter.projects.is_empty() && !lookup::has_memories(snapshot, &filter.projects)?;
    Ok(Vec::from_iter(
        is_unknown.then(|| Message::new("search-unknown-project")),
    ))
}

/// The documents that answer a query, best first and each once.
fn rank(
    snapshot: &Snapshot,
    query: &Query,
    filter: &Filter,
    effort: Effort,
) -> Result<Vec<Ranked>> {
    let mut scanner = Scanner::new(query);
    let mut scanned: Vec<(PartId, Scanned)> = Vec::new();
    let mut listed: HashMap<i64, u8> = HashMap::default();
    for (doc, ticket_rank) in listed_docs(snapshot, query, filter, effort.pool)? {
        listed.entry(doc).or_insert(ticket_rank);
    }
    let mut parts = candidates(snapshot, query, filter, effort)?;
    for &doc in listed.keys() {
        parts.extend(snapshot.parts_of(doc)?.first());
    }
    parts.sort_unstable();
    parts.dedup();
    for id in parts {
        scanned.extend(snapshot.part(id)?.map(|part| (id, scanner.scan(part))));
    }

    let rows = lookup::rows(
        snapshot,
        &snapshot
            .visible()
            .among(scanned.iter().map(|(id, _)| id.doc())),
        usize::MAX,
    )?;
    let mut rows: HashMap<i64, Row> = rows.into_iter().map(|row| (row.doc, row)).collect();
    let mut ranked = Vec::new();
    for parts in scanned.chunk_by_mut(|a, b| a.0.doc() == b.0.doc()) {
        let Some(row) = rows
            .remove(&parts[0].0.doc())
            .filter(|row| row.card.is_current() || !filter.current_only)
        else {
            continue;
        };
        let judged = parts
            .iter_mut()
            .map(|(id, part)| (Judgement::new(query, part, &row.card), *id, part));
        let best = judged.reduce(|best, next| {
            if (next.0.is_match, next.0.score) > (best.0.is_match, best.0.score) {
                next
            } else {
                best
            }
        });
        if let Some((judgement, id, part)) =
            best.filter(|(judgement, ..)| judgement.is_match || listed.contains_key(&row.doc))
        {
            let ticket_rank = listed.get(&row.doc).copied().unwrap_or(0);
            ranked.push(Ranked {
                row,
                part: id,
                scanned: std::mem::take(part),
                judgement,
                ticket_rank,
            });
        }
    }
    let is_elsewhere = |ranked: &Ranked| {
        snapshot
            .scope
            .current_if(&ranked.row.card.project)
            .is_none()
    };
    let standing = |ranked: &Ranked| {
        (
            ranked.row.card.is_current() || query.is_empty(),
            ranked.ticket_rank,
            ranked.judgement.has_literal,
        )
    };
    ranked.sort_by(|a, b| {
        (standing(b)
            .cmp(&standing(a))
            .then(b.judgement.score.total_cmp(&a.judgement.score)))
        .then_with(|| {
            if query.is_empty() {
                Ordering::Equal
            } else {
                is_elsewhere(a).cmp(&is_elsewhere(b))
            }
        })
        .then_with(|| {
            (b.row.card.timestamp, &a.row.card.id).cmp(&(a.row.card.timestamp, &b.row.card.id))
        })
    });
    Ok(ranked)
}

fn hit(
    snapshot: &Snapshot,
    query: &Query,
    Ranked {
        mut row,
        part,
        scanned,
        judgement,
        ticket_rank,
    }: Ranked,
) -> Result<Hit> {
    lookup::label_drift(snapshot, &mut row)?;
    Ok(Hit {
        card: row.card,
        title_marks: passage::marks(query, &scanned.title),
        passage: passage::best(query, &scanned),
        confidence: if ticket_rank == 2 {
            1.0
        } else {
            judgement.confidence
        },
        text: Some(scanned.body.text).filter(|text| part.is_only_one(text)),
    })
}

fn corrected_words(query: &Query) -> Vec<Message> {
    let corrected = query
        .words
        .iter()
        .filter(|word| word.spelling == Spelling::Corrected && !word.is_stop_word);
    corrected
        .map(|word| Message::new("search-corrected").with("word", limits::shorten(&word.text, 30)))
        .collect()
}
