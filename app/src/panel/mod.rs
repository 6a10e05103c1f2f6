//! The side panel, which shows whatever is selected.

mod actions;
mod history;
mod hub;
mod note;
mod ties;
mod topic;

use icondata_lu::{LuUnplug, LuX};
use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusEvent, HtmlElement};

use crate::place::Place;
use crate::state::{Connection, app};
use crate::ui::{focus, icon_button, notice, prose, when};
use crate::words::t;

pub fn panel() -> AnyView {
    when(|| app().selected.read().is_some(), opened)
}

fn opened() -> AnyView {
    let content = || {
        // The link that was just followed is about to go, and would take the focus with it.
        if focus::is_on(".panel *") {
            focus::move_to(".panel");
        }
        app().selected.get().map(|subject| match subject {
            Subject::Note(id) => note::note(id),
            Subject::Topic(id) => topic::topic(id),
            hub => hub::hub(hub),
        })
    };
    let opener = StoredValue::new_local(document().active_element());
    let entered = move |event: FocusEvent| {
        let from = event
            .related_target()
            .and_then(|from| from.dyn_into::<Element>().ok());
        if let Some(from) = from.filter(|from| from.closest(".panel") == Ok(None)) {
            opener.set_value(Some(from));
        }
    };
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten()
            && focus::is_on(".panel, .panel *")
        {
            queue_microtask(move || drop(opener.unchecked_into::<HtmlElement>().focus()));
        }
    });
    view! { <aside class="panel" tabindex="-1" aria-label=t("details") on:focusin=entered>{content}</aside> }.into_any()
}

/// What the panel shows until the server has answered.
fn unanswered() -> AnyView {
    let is_lost = || app().connection.get() == Connection::Lost;
    (
        head(().into_any(), ().into_any()),
        when(is_lost, || notice(LuUnplug, "lost")),
    )
        .into_any()
}

/// The panel's header: what is selected, the buttons that act on it, and the close button.
fn head(what: AnyView, actions: AnyView) -> AnyView {
    view! {
        <header class="panel-head">
            <span class="panel-what">{what}</span>
            {actions}
            {icon_button(LuX, "close", || app().select(None))}
        </header>
    }
    .into_any()
}

/// The part of the panel that scrolls. It opens where it was left, or else where a link leads.
fn body(content: AnyView) -> AnyView {
    let element = NodeRef::<Div>::new();
    Effect::new(move || {
        let (Some(element), top) = (element.get(), Place::Panel.kept()) else {
            return;
        };
        let anchor = app().address.read_untracked().anchor.clone();
        if top.is_some()
            || anchor
                .and_then(|anchor| prose::reveal(&element, &anchor))
                .is_none()
        {
            element.set_scroll_top(top.unwrap_or(0));
        }
        if focus::is_on(".panel") {
            focus::to_panel();
        }
    });
    let scrolled = |event| Place::Panel.keep(&event_target::<Element>(&event).scroll_top());
    view! { <div class="panel-body" tabindex="0" node_ref=element on:scroll=scrolled>{content}</div> }.into_any()
}

fn section(title: &'static str, content: AnyView) -> AnyView {
    view! { <section><h3 class="section-name">{t(title)}</h3>{content}</section> }.into_any()
}

/// A section of rows, unless there are none.
fn listed(title: &'static str, rows: Vec<AnyView>) -> Option<AnyView> {
    (!rows.is_empty()).then(|| section(title, view! { <ul>{rows}</ul> }.into_any()))
}
