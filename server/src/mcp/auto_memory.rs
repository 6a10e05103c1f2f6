//! The tools of claude-memory-search-mcp, over Claude Code's own memory folders.

use memoria_core::{AutoMemoryView, Memory, queries};
use memoria_format::limits::shorten;
use memoria_format::redact::excerpt;
use memoria_shared::kind::{Kind, Source};
use memoria_shared::messages::Message;
use memoria_shared::note::Card;
use memoria_shared::search::Filter;
use memoria_store::{Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::tool::{Effect, Reply, Tool};
use super::{journal, notes, present};

pub const INSTRUCTIONS: &str = "\
search_memory is the same search without filters and with the archive, and finds what Claude Code \
has remembered by itself too; list_memories lists that. find_related gives only a memory's links.";

const CANDIDATES_SHOWN: usize = 12;

pub fn tools() -> Vec<Tool> {
    vec![
        journal::search_memory(),
        notes::get_memory(),
        Tool::new(
            "list_memories",
            Effect::Reads,
            "List Claude Code's own memories, with their descriptions.",
            list,
        ),
        Tool::new(
            "find_related",
            Effect::Reads,
            "The links from and to a memory.",
            links,
        ),
    ]
}

/// Says which projects have auto-memory, where none of them is in view.
pub fn candidates(view: &AutoMemoryView) -> Option<Message> {
    let mut names: Vec<String> = view
        .candidates
        .iter()
        .take(CANDIDATES_SHOWN)
        .map(|name| shorten(name, 60))
        .collect();
    let rest = view.candidates.len() - names.len();
    names.extend((rest > 0).then(|| format!("+{rest}")));
    (!names.is_empty())
        .then(|| Message::new("auto-memory-choose").with("projects", names.join(", ")))
}

/// Looks one memory up, and on a miss says where else auto-memory is.
pub fn look_up<T>(memory: &Memory, find: impl FnOnce(&Memory) -> Result<T>) -> Result<T> {
    let view = AutoMemoryView::of(memory)?;
    find(&view.memory).map_err(|error| match (error, candidates(&view)) {
        (Error::NotFound(miss), Some(choice)) => Error::NotFound(
            Message::new("auto-memory-miss")
                .with("miss", miss)
                .with("choice", choice),
        ),
        (error, _) => error,
    })
}

#[derive(Deserialize, JsonSchema)]
struct ListArguments {
    /// user, feedback, project or reference
    r#type: Option<String>,
    page: Option<usize>,
}

fn list(memory: &Memory, arguments: ListArguments) -> Result<Reply> {
    let kind = |written: String| {
        let kind = Kind::parse(&written).filter(|kind| Kind::OF_AUTO_MEMORY.contains(kind));
        kind.ok_or_else(|| {
            Error::Refused(Message::new("auto-memory-kind").with("value", excerpt(&written, 60)))
        })
    };
    let kinds = Vec::from_iter(notes::given(arguments.r#type).map(kind).transpose()?);
    let none = if kinds.is_empty() {
        "Claude Code has no memories here."
    } else {
        "No memory has that type."
    };
    let view = AutoMemoryView::of(memory)?;
    let is_partial = queries::is_partial(&view.memory)?;
    let mut cards = queries::cards(
        &view.memory,
        &Filter {
            kinds,
            sources: vec![Source::AutoMemory],
            ..Filter::default()
        },
        usize::MAX,
    )?;
    cards.sort_by_cached_key(|card| (card.kind, card.title.to_lowercase()));
    let text = match candidates(&view) {
        Some(choice) => choice.to_string(),
        None if cards.is_empty() => none.to_owned(),
        None => present::page(
            &cards.iter().map(described).collect::<Vec<_>>().join("\n\n"),
            arguments.page.unwrap_or(1),
        ),
    };

    Ok(if is_partial {
        format!("{text}\n\n{}", present::PARTIAL)
    } else {
        text
    }
    .into())
}

fn described(card: &Card) -> String {
    let description = card
        .description
        .as_ref()
        .map(|description| format!("\n{}", shorten(description, 300)));
    present::entry(card) + &description.unwrap_or_default()
}

#[derive(Deserialize, JsonSchema)]
struct LinksArguments {
    name: String,
    page: Option<usize>,
}

fn links(memory: &Memory, arguments: LinksArguments) -> Result<Reply> {
    let links = look_up(memory, |memory| queries::links(memory, &arguments.name))?;
    let outgoing = links.outgoing.iter().map(|link| match &link.target {
        Some(target) => described(target),
        None => format!(
            "[[{}]] (dangling: no memory has that name)",
            shorten(&link.written, 200)
        ),
    });
    let list = |title: &str, entries: Vec<String>| {
        if entries.is_empty() {
            format!("{title}: none.")
        } else {
            format!("{title}:\n{}", entries.join("\n"))
        }
    };
    let (outgoing, incoming) = (
        list("Links to", outgoing.collect()),
        list(
            "Linked from",
            links.incoming.iter().map(described).collect(),
        ),
    );
    let text = format!(
        "{}\n\n{outgoing}\n\n{incoming}",
        present::headline(&links.card)
    );
    let linked = links
        .outgoing
        .into_iter()
        .filter_map(|link| link.target)
        .chain(links.incoming);
    Ok(Reply {
        text: present::page(&text, arguments.page.unwrap_or(1)),
        notes: linked.map(|card| card.id).collect(),
        ..Reply::default()
    })
}
