//! The window's search. A person can ask for more until the hits run out, so the limit that
//! protects a model's context does not apply to memories.

use std::sync::Arc;

use memoria_core::{Memory, queries};
use memoria_format::limits;
use memoria_index::Freshness;
use memoria_shared::api::browse::{Find, FindInConversations, Hub, Listed, Matches, Subject};
use memoria_shared::fold::{name_key, part_named};
use memoria_shared::kind::Source;
use memoria_shared::search::{Filter, Hit, Marked, Search};
use memoria_store::Result;

use crate::catalog::Catalog;

/// The most hits that one group lists.
const MOST_HITS: usize = 1000;

/// The catalog is taken after the search, which may have waited for the index.
pub fn find(
    memory: &Memory,
    catalog: impl FnOnce() -> Result<Arc<Catalog>>,
    request: Find,
) -> Result<Matches> {
    let Find {
        text,
        project,
        limit,
    } = request;
    limits::check("error-query-too-long", text.len(), limits::QUERY_BYTES)?;
    let is_elsewhere = |hit: &Hit| {
        (project.as_ref()).is_none_or(|(name, _)| name_key(name) != name_key(&hit.card.project))
    };
    let (in_project, memories, partial) =
        memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
            let hits = |projects, limit: usize| -> Result<Vec<Hit>> {
                let search = Search {
                    text: text.clone(),
                    filter: Filter {
                        projects,
                        ..Filter::default()
                    },
                    limit: limit.min(MOST_HITS),
                    typing: true,
                };
                Ok(memoria_index::search::search(snapshot, &search)?.hits)
            };
            let in_project = match &project {
                Some((name, limit)) => {
                    Listed::first(*limit, hits(vec![name.clone()], limit.saturating_add(1))?)
                }
                None => Listed::first(0, Vec::new()),
            };
            // A filter cannot leave a project out, so the search goes deeper while it fills the
            // list.
            let mut depth = limit.saturating_add(in_project.items.len() + 1);
            loop {
                let mut found = hits(Vec::new(), depth)?;
                let is_all = found.len() < depth;
                found.retain(is_elsewhere);
                if is_all || found.len() > limit {
                    return Ok((in_project, Listed::first(limit, found), snapshot.is_partial));
                }
                depth *= 4;
            }
        })?;
    let hub = |(subject, notes): (Subject, usize)| {
        let name = Marked {
            text: subject.name().to_owned(),
            marks: Vec::from_iter(part_named(subject.name(), &text)),
        };
        Hub {
            subject,
            name,
            notes,
        }
    };
    Ok(Matches {
        hubs: catalog()?.hubs_named(&text).into_iter().map(hub).collect(),
        in_project,
        memories,
        partial,
        text,
    })
}

pub fn in_conversations(memory: &Memory, request: FindInConversations) -> Result<Listed<Hit>> {
    if request.text.trim().is_empty() {
        return Ok(Listed::first(0, Vec::new()));
    }
    let search = Search {
        text: request.text,
        filter: Filter {
            sources: vec![Source::Conversation],
            ..Filter::default()
        },
        limit: request.limit.min(limits::HITS - 1) + 1,
        typing: true,
    };
    let found = queries::search_with_conversations(memory, &search)?;
    Ok(Listed::first(request.limit, found.hits))
}
