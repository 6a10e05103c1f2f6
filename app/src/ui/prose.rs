//! Text that the server has rendered from Markdown and made inert, and the links in it.

use leptos::prelude::*;
use web_sys::{Element, MouseEvent};

use crate::state::app;

pub fn prose(html: String) -> AnyView {
    view! { <div class="prose" dir="auto" inner_html=html on:click=follow_link></div> }.into_any()
}

/// Follows a link to a note, or to a place in this one. A click that asks for a new tab is left to
/// the browser.
pub fn follow_link(click: MouseEvent) {
    let link = enclosing(&event_target(&click), "[data-note], [data-to]");
    let Some(link) = link.filter(|_| !(click.ctrl_key() || click.meta_key() || click.shift_key()))
    else {
        return;
    };
    click.prevent_default();
    let (id, anchor) = (
        link.get_attribute("data-note"),
        link.get_attribute("data-to"),
    );
    let selected = app().selected.get_untracked();
    let open = enclosing(&link, ".panel").and(selected.as_ref().map(|note| note.name()));
    if let Some(id) = id.as_deref().or(open) {
        app().open_at(id, anchor.clone());
    }
    if let (Some(text), Some(anchor)) = (enclosing(&link, ".prose"), anchor)
        && (id.is_none() || id.as_deref() == open)
    {
        reveal(&text, &anchor);
    }
}

fn enclosing(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok()?
}

/// Scrolls to the heading or block that has this anchor, if `text` has one.
pub fn reveal(text: &Element, anchor: &str) -> Option<()> {
    let mark = text
        .query_selector(&format!("[data-anchor={anchor:?}]"))
        .ok()??;
    if let Some(folded) = enclosing(&mark, "details") {
        folded.set_attribute("open", "").ok()?;
    }
    mark.parent_element()?.scroll_into_view();
    Some(())
}
