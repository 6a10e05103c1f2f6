//! The memories that the open one has to do with.

use icondata_lu::LuReplace;
use leptos::prelude::*;
use memoria_shared::api::notes::Ties;
use memoria_shared::note::{Card, Link, Related};

use super::listed;
use crate::ui::memory::{row, title_button};
use crate::ui::{button, icon};
use crate::words::{date, say, t};

/// Says, above a superseded memory's text, what to read instead.
pub fn successors(successors: &[Card]) -> Option<AnyView> {
    let titles = successors.iter().map(title_button).collect_view();
    let callout = view! { <div class="callout calm successors">{icon(LuReplace)}<div><p>{t("superseded-by")}</p>{titles}</div></div> };
    (!successors.is_empty()).then(|| callout.into_any())
}

pub fn sections(ties: &Ties, show_more: impl Fn() + 'static) -> AnyView {
    let relative = |related: &Related| row(&related.card, say(related.relation.message()).into());
    let mut related = Vec::from_iter(ties.related.items.iter().map(relative));
    if ties.related.has_more {
        related.push(view! { <li>{button("link", None, "show-more", show_more)}</li> }.into_any());
    }
    (
        listed(
            "predecessors",
            ties.predecessors.iter().map(named).collect(),
        ),
        listed("named-links", ties.links.iter().map(named).collect()),
        listed("related", related),
    )
        .into_any()
}

fn named(Link { written, target }: &Link) -> AnyView {
    match target {
        Some(card) => row(card, date(card.timestamp).into()),
        None => view! { <li class="memory-row"><bdi class="dangling">{written.clone()}</bdi><span class="remark">{t("link-dangles")}</span></li> }.into_any(),
    }
}
