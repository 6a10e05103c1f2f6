//! The journal's searches, which are the one search with other filters.

use memoria_core::{AutoMemoryView, Memory, queries};
use memoria_shared::search::{Archive, Filter, Search, USUAL_HITS};
use memoria_store::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::tool::{Effect, Reply, Tool};
use crate::mcp::{auto_memory, present};

const ADVICE: &str = "Try other words, or another language.";
const PASSAGES: usize = 15;

pub fn tools() -> Vec<Tool> {
    vec![
        search_memory(),
        Tool::new(
            "search_archive",
            Effect::Reads,
            "Search the journal's archive only.",
            search_archive,
        ),
        Tool::new(
            "reflect",
            Effect::Reads,
            "How a topic developed: its best passages from every source, by date.",
            reflect,
        ),
    ]
}

pub fn search_memory() -> Tool {
    Tool::new(
        "search_memory",
        Effect::Reads,
        "Search all memories and the archive, best first.",
        search_all,
    )
}

#[derive(Deserialize, JsonSchema)]
struct SearchArguments {
    query: String,
    limit: Option<usize>,
}

fn search(text: &str, archive: Archive, limit: Option<usize>) -> Search {
    Search {
        text: text.to_owned(),
        filter: Filter {
            archive,
            ..Filter::default()
        },
        limit: limit.unwrap_or(USUAL_HITS),
        typing: false,
    }
}

fn search_all(memory: &Memory, SearchArguments { query, limit }: SearchArguments) -> Result<Reply> {
    let view = AutoMemoryView::of(memory)?;
    let mut reply = present::hits(
        &query,
        &queries::search_with_conversations(&view.memory, &search(&query, Archive::With, limit))?,
        ADVICE,
    );
    reply
        .text
        .extend(auto_memory::candidates(&view).map(|choice| format!("\n\n{choice}")));
    Ok(reply)
}

fn search_archive(
    memory: &Memory,
    SearchArguments { query, limit }: SearchArguments,
) -> Result<Reply> {
    let found = queries::search(memory, &search(&query, Archive::Only, limit))?;
    Ok(present::hits(
        &query,
        &found,
        "Try other words, or search_memory, which looks everywhere.",
    ))
}

#[derive(Deserialize, JsonSchema)]
struct ReflectArguments {
    topic: String,
}

fn reflect(memory: &Memory, ReflectArguments { topic }: ReflectArguments) -> Result<Reply> {
    let mut found = queries::search(memory, &search(&topic, Archive::With, Some(PASSAGES + 1)))?;
    let extent = if found.hits.len() > PASSAGES {
        "The best"
    } else {
        "All"
    };
    found.hits.truncate(PASSAGES);
    found.hits.sort_by_key(|hit| hit.card.timestamp);
    let mut reply = present::hits(&topic, &found, ADVICE);
    if let (Some(first), Some(last)) = (found.hits.first(), found.hits.last()) {
        let (count, from, to) = (found.hits.len(), first.card.day(), last.card.day());
        reply.text.insert_str(
            0,
            &format!("{extent} {count} passages on it, oldest first, from {from} to {to}.\n\n"),
        );
    }
    Ok(reply)
}
