//! How one result of a search looks.

use leptos::prelude::*;
use memoria_shared::api::browse::Hub;
use memoria_shared::kind::Source;
use memoria_shared::search::{Hit, Marked};

use crate::ui::icon;
use crate::ui::memory::{badges, glyph, hub_icon, hub_kind, project_and_task};
use crate::words::{counted, date};

const LEAD_IN_WORDS: usize = 6;

fn piece(text: String, matched: bool) -> AnyView {
    if matched {
        view! { <mark>{text}</mark> }.into_any()
    } else {
        text.into_any()
    }
}

fn marked(text: &Marked) -> AnyView {
    text.pieces()
        .into_iter()
        .map(|(text, matched)| piece(text.to_owned(), matched))
        .collect_view()
        .into_any()
}

/// A matching passage, shortened for one line: it has no Markdown marks, and starts a few words
/// before its first match.
fn snippet(passage: &Marked) -> AnyView {
    let pieces = passage
        .pieces()
        .into_iter()
        .enumerate()
        .map(|(index, (text, matched))| {
            let is_lead_in = index == 0 && !matched && !passage.marks.is_empty();
            let cut = text
                .rmatch_indices(char::is_whitespace)
                .nth(LEAD_IN_WORDS)
                .filter(|_| is_lead_in);
            let text = if index == 0 && cut.is_none() {
                text.trim_start_matches("# ")
            } else {
                text
            };
            let text = cut.map_or_else(
                || text.to_owned(),
                |(start, _)| format!("…{}", text[start..].trim_start()),
            );
            piece(
                ["[[", "]]", "**", "`", "### ", "## "]
                    .iter()
                    .fold(text, |text, sign| text.replace(sign, "")),
                matched,
            )
        });
    pieces.collect_view().into_any()
}

pub fn memory(hit: &Hit) -> AnyView {
    let title = hit.shown_title();
    let origin = match hit.card.source {
        Source::Conversation if hit.card.project.is_empty() => date(hit.card.timestamp),
        Source::Conversation => format!("{} · {}", hit.card.project, date(hit.card.timestamp)),
        _ => project_and_task(&hit.card),
    };
    view! {
        {glyph(hit.card.kind)}
        <span class="result-title"><bdi>{marked(&title)}</bdi>{badges(&hit.card)}</span>
        <bdi class="remark">{origin}</bdi>
        <span class="passage"><bdi>{snippet(&hit.passage)}</bdi></span>
    }
    .into_any()
}

pub fn hub(
    Hub {
        subject,
        name,
        notes,
    }: &Hub,
) -> AnyView {
    view! {
        {icon(hub_icon(subject))}
        <span class="result-title"><bdi>{marked(name)}</bdi></span>
        <span class="remark">{hub_kind(subject)}" · "{counted("memories", *notes)}</span>
    }
    .into_any()
}
