//! Picks the parts that are worth reading, from postings alone.

use foldhash::{HashMap, HashSet};
use memoria_format::analyser;
use memoria_format::analyser::{IN_HEAD, Languages, REPEATED, Role};
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::evidence::{TITLE_COUNT, saturated};
use super::query::{Query, folded_words};
use super::units::Unit;
use crate::db::{Clause, PartId, Snapshot};
use crate::lookup;

/// The count assumed for a word that a part is marked as repeating.
const REPEATED_COUNT: f32 = 2.6;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many parts to pick.
    pub pool: usize,
    /// How many postings to read. The rarest terms go first.
    pub postings: u32,
    /// Whether to read more than `postings` where that is needed to miss no match.
    pub is_exhaustive: bool,
}

pub(super) fn candidates(
    snapshot: &Snapshot,
    query: &Query,
    filter: &Filter,
    effort: Effort,
) -> Result<Vec<PartId>> {
    let clause = snapshot.matching(filter);
    if query.words.is_empty() {
        return query.literals.first().map_or(Ok(Vec::new()), |symbols| {
            snapshot.parts_holding(symbols, &clause, effort.pool)
        });
    }
    let (scores, is_complete) = scores(snapshot, query, effort)?;
    if !query.phrases.is_empty() {
        return with_phrases(snapshot, query, &scores, &clause, effort.pool);
    }
    let scored: Vec<(PartId, f64)> = scores
        .into_iter()
        .map(|(part, score)| (part, f64::from(score)))
        .collect();
    let mut parts = Vec::new();
    if let Some(span) = query.period.as_ref().map(|period| period.latest(true)) {
        parts = snapshot.best(
            scored.clone(),
            PartId::doc,
            &snapshot.matching(&within(filter, span)),
            effort.pool / 2,
        )?;
    }
    let best = snapshot.best(scored, PartId::doc, &clause, effort.pool)?;
    if effort.is_exhaustive && !is_complete && best.len() < effort.pool {
        return candidates(
            snapshot,
            query,
            filter,
            Effort {
                postings: u32::MAX,
                ..effort
            },
        );
    }
    parts.extend(best);
    Ok(parts)
}

/// Documents that answer a query whatever their words: a ticket's notes, a period's notes, or the
/// newest. Each comes with its ticket rank.
pub(super) fn listed_docs(
    snapshot: &Snapshot,
    query: &Query,
    filter: &Filter,
    pool: usize,
) -> Result<Vec<(i64, u8)>> {
    let mut lists = Vec::new();
    if query.is_empty() {
        lists.push((filter.clone(), 0));
    }
    let tickets = query
        .tickets
        .iter()
        .take(5)
        .map(ToString::to_string)
        .filter(|_| query.phrases.is_empty());
    let mut epics: Vec<String> = tickets.clone().collect();
    for task in tickets {
        let of_task = Filter {
            task: Some(task.clone()),
            ..Filter::default()
        };
        epics.extend(
            lookup::newest(snapshot, &of_task, 1)?
                .pop()
                .and_then(|row| Some(row.card.epic?.qualified(&row.card.project).to_string())),
        );
        lists.extend(is_open_to(&filter.task, &task).then(|| {
            (
                Filter {
                    task: Some(task),
                    ..filter.clone()
                },
                2,
            )
        }));
    }
    let epics = epics
        .into_iter()
        .filter(|epic| is_open_to(&filter.epic, epic));
    lists.extend(epics.map(|epic| {
        (
            Filter {
                epic: Some(epic),
                ..filter.clone()
            },
            1,
        )
    }));
    if let Some(period) = query.period.as_ref().filter(|period| period.is_whole_query) {
        lists.push((within(filter, period.latest(false)), 0));
    }
    let mut docs = Vec::new();
    for (filter, ticket_rank) in lists {
        docs.extend(
            snapshot
                .stored_rows(&snapshot.matching(&filter), pool)?
                .into_iter()
                .map(|row| (row.doc, ticket_rank)),
        );
    }
    Ok(docs)
}

/// A rough bm25 for each part, and whether the postings of every nominating unit were read.
fn scores(
    snapshot: &Snapshot,
    query: &Query,
    effort: Effort,
) -> Result<(HashMap<PartId, f32>, bool)> {
    let mut units: Vec<&Unit> = query.units.iter().filter(|unit| unit.nominates).collect();
    units.sort_by_key(|unit| unit.frequency);
    let (all, mut read) = (units.len(), 0u32);
    let always = if effort.is_exhaustive { 3 } else { 0 };
    let within_budget = units.iter().take_while(|unit| {
        read = read.saturating_add(unit.frequency);
        read <= effort.postings
    });
    units.truncate(within_budget.count().max(always));
    let postings: u32 = units.iter().map(|unit| unit.frequency).sum();

    let mut scores = HashMap::with_capacity_and_hasher(
        postings.min(snapshot.totals.parts) as usize,
        Default::default(),
    );
    for unit in &units {
        let marked = |mark: &str| -> Vec<String> {
            unit.terms
                .iter()
                .map(|(term, _)| format!("{mark}{term}"))
                .collect()
        };
        // The head and repeat marks are not looked up when every part will be read anyway, or for a
        // gram, which has none.
        let is_marked = postings as usize > effort.pool && unit.share >= 0.5 && !unit.is_piece;
        let having = |mark: char| {
            if is_marked {
                snapshot.postings(&marked(&mark.to_string()))
            } else {
                Ok(Vec::new())
            }
        };
        let (mut in_head, mut repeated) = (
            having(IN_HEAD)?.into_iter().peekable(),
            having(REPEATED)?.into_iter().peekable(),
        );
        for part in snapshot.postings(&marked(""))? {
            let count = if repeated.next_if_eq(&part).is_some() {
                REPEATED_COUNT
            } else {
                1.0
            };
            let count = count
                + if in_head.next_if_eq(&part).is_some() {
                    TITLE_COUNT
                } else {
                    0.0
                };
            *scores.entry(part).or_default() +=
                unit.weight * saturated(count, part.words() / query.average_length);
        }
    }
    Ok((scores, units.len() == all))
}

/// The parts that hold the quoted phrases. The index has no positions, so parts that have all the
/// quoted words are read until enough have them in a row.
fn with_phrases(
    snapshot: &Snapshot,
    query: &Query,
    scores: &HashMap<PartId, f32>,
    clause: &Clause,
    pool: usize,
) -> Result<Vec<PartId>> {
    let mut stems = HashSet::default();
    for word in query.phrases.iter().flatten() {
        analyser::terms(word, Languages::NONE, |term, role| {
            stems.extend((role == Role::Stem).then(|| term.to_owned()))
        });
    }
    let having_all = snapshot.postings_of_all(&Vec::from_iter(stems))?;
    let scored = having_all
        .iter()
        .map(|part| (*part, f64::from(scores.get(part).copied().unwrap_or(0.0))));
    let mut parts = Vec::new();
    for id in snapshot.best(scored.collect(), PartId::doc, clause, having_all.len())? {
        let Some(part) = snapshot.part(id)? else {
            continue;
        };
        let fields = [&part.title, &part.labels, &part.text].map(|field| folded_words(field));
        if query.phrases.iter().all(|phrase| {
            fields
                .iter()
                .any(|words| words.windows(phrase.len()).any(|window| window == phrase))
        }) {
            parts.push(id);
        }
        if parts.len() == pool {
            break;
        }
    }
    Ok(parts)
}

fn is_open_to(filtered: &Option<String>, key: &str) -> bool {
    filtered
        .as_ref()
        .is_none_or(|only| only.trim().eq_ignore_ascii_case(key))
}

fn within(filter: &Filter, span: std::ops::Range<i64>) -> Filter {
    let until = filter.until.map_or(span.end, |until| until.min(span.end));
    Filter {
        since: filter.since.max(Some(span.start)),
        until: Some(until),
        ..filter.clone()
    }
}
