//! The side panel, which shows whatever is selected.

mod actions;
mod history;
mod hub;
mod note;
mod share;

use icondata_lu::LuX;
use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use web_sys::Element;

use crate::place::Place;
use crate::state::app;
use crate::ui::{icon_button, when};
use crate::words::t;

pub fn panel() -> AnyView {
    when(
        || app().selected.read().is_some(),
        || {
            let content = || {
                app().selected.get().map(|subject| match subject {
                    Subject::Note(id) => note::note(id),
                    hub => hub::hub(hub),
                })
            };
            view! { <aside class="panel" aria-label=t("details")>{content}</aside> }.into_any()
        },
    )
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

fn body(content: AnyView) -> AnyView {
    let element = NodeRef::<Div>::new();
    Effect::new(move || {
        if let (Some(element), Some(top)) = (element.get(), Place::Panel.kept()) {
            element.set_scroll_top(top);
        }
    });
    let scrolled = |event| Place::Panel.keep(&event_target::<Element>(&event).scroll_top());
    view! { <div class="panel-body" tabindex="0" node_ref=element on:scroll=scrolled>{content}</div> }.into_any()
}

fn section(title: &'static str, content: AnyView) -> AnyView {
    view! { <section><h3 class="section-name">{t(title)}</h3>{content}</section> }.into_any()
}
