//! The sidebar: links to the views, the agents' activity and the filters.

mod drafts;
pub mod filters;
mod preferences;

use icondata_lu::*;
use leptos::prelude::*;

use crate::address::View;
use crate::state::{Overlay, app};
use crate::ui::{icon, icon_button};
use crate::words::{number, t};
use crate::{activity, editor};

pub fn sidebar() -> AnyView {
    let sample = app()
        .session
        .read_untracked()
        .as_ref()
        .is_some_and(|session| session.sample);
    view! {
        <aside class="column" aria-label=t("menu")>
            <div class="brand">
                <span class="logo"></span>
                <h1>"Memória"</h1>
                {sample.then(|| view! { <span class="badge accent" title=t("sample-hint")>{t("sample")}</span> })}
            </div>
            <div class="column-scroll">
                <button type="button" class="search-button" on:click=|_| app().overlay.set(Some(Overlay::Search))>
                    {icon(LuSearch)}<span>{t("search")}</span><kbd aria-hidden="true">"/"</kbd>
                </button>
                <nav aria-label=t("keys-views")>{View::ALL.map(destination)}</nav>
                {drafts::drafts()}
                {activity::summary()}
                {filters::filters()}
            </div>
            <div class="column-foot">
                <button type="button" class="button primary" on:click=|_| editor::begin()>
                    {icon(LuPlus)}<span>{t("new-note")}</span><kbd aria-hidden="true">"N"</kbd>
                </button>
                <div class="preferences">
                    {preferences::language_picker()}
                    {preferences::theme_switch()}
                    {icon_button(LuKeyboard, "keys-title", || app().overlay.set(Some(Overlay::Keys)))}
                </div>
            </div>
        </aside>
    }
    .into_any()
}

fn destination(view: View) -> AnyView {
    let symbol = match view {
        View::Map => LuWaypoints,
        View::List => LuList,
        View::Today => LuCalendarCheck,
        View::Review => LuListChecks,
        View::Activity => LuActivity,
        View::Conversations => LuMessagesSquare,
    };
    let waiting = move || {
        let review = app().review.read();
        let total: usize = review
            .iter()
            .flatten()
            .filter(|group| group.concern.is_pressing())
            .map(|group| group.total)
            .sum();
        (total > 0).then(|| view! { <span class="badge accent">{number(total)}</span> })
    };
    let current = move || (app().view.get() == view).then_some("page");
    view! {
        <button type="button" class="nav-item" aria-current=current on:click=move |_| app().show(view)>
            {icon(symbol)}
            <span>{t(format!("view-{}", view.name()))}</span>
            {(view == View::Review).then_some(waiting)}
        </button>
    }
    .into_any()
}
