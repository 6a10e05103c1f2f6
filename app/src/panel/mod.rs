//! The side panel, which shows whatever is selected.

mod history;
mod hub;
mod note;
mod share;

use icondata_lu::LuX;
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;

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
    view! { <div class="panel-body" tabindex="0">{content}</div> }.into_any()
}

fn section(title: &'static str, content: AnyView) -> AnyView {
    view! { <section><h3 class="section-name">{t(title)}</h3>{content}</section> }.into_any()
}
