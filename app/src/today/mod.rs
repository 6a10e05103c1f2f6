//! The journal as a plan for the day: deadlines, open items, recent summaries, context and state.

mod entries;
mod status_file;

use std::hash::Hash;
use std::time::Duration;

use icondata_core::Icon;
use icondata_lu::{LuBookOpen, LuCalendarClock, LuSquareCheck};
use leptos::prelude::*;
use memoria_shared::api::today::{GetToday, Today};
use memoria_shared::status_file::StatusFile;

use self::entries::{deadline, open_item, summary};
use crate::server::live;
use crate::state::app;
use crate::ui::{alert, icon, page, when};
use crate::words::{long_date, t};

/// How often a tracker that cannot be read is tried again. The server does not watch that file.
const RETRY: Duration = Duration::from_secs(2);

pub fn today() -> AnyView {
    let date = Memo::new(|_| long_date(app().clock.get()));
    let retry = Trigger::new();
    let today = live(move || {
        retry.track();
        date.track();
        // Resolving an item changes no memory, only the journal's tracker. The call is logged,
        // though, which changes the status and so refreshes this view.
        app().status.track();
        Some(GetToday {})
    });
    let error = Memo::new(move |_| today.read().as_ref()?.open_items_error.clone());
    let retry_if_failed = move || {
        if error.read_untracked().is_some() {
            retry.notify();
        }
    };
    crate::ui::every(RETRY, retry_if_failed);
    let open_items = move || match error.get() {
        Some(error) => alert(error.into()),
        None => list(today, "open-items", |today| &today.open_items, open_item),
    };
    let sheet = move |name| {
        let file = Memo::new(move |_| {
            today
                .read()
                .as_ref()
                .map(|today| today.status_file(name).clone())
                .unwrap_or_default()
        });
        when(
            move || today.read().is_some(),
            move || status_file::status_file(name, file),
        )
    };
    let content = view! {
        <div class="today">
            <div>
                {card(LuCalendarClock, "deadlines", list(today, "deadlines", |today| &today.deadlines, deadline))}
                {card(LuSquareCheck, "open-items", open_items.into_any())}
                {card(LuBookOpen, "summaries", list(today, "summaries", |today| &today.summaries, summary))}
            </div>
            <div>
                {sheet(StatusFile::State)}
                {sheet(StatusFile::Context)}
            </div>
        </div>
    };
    page("view-today", date.into(), content.into_any())
}

fn card(symbol: Icon, name: &'static str, content: AnyView) -> AnyView {
    view! { <section class="card" aria-label=t(name)><header class="card-head">{icon(symbol)}<h3>{t(name)}</h3></header>{content}</section> }
        .into_any()
}

/// One of the day's lists. A row stays in place for as long as its entry is the same.
fn list<T: Clone + Eq + Hash + Send + 'static>(
    today: RwSignal<Option<Today>>,
    name: &'static str,
    entries: fn(&Today) -> &Vec<T>,
    row: fn(T) -> AnyView,
) -> AnyView {
    let all = move || today.read().as_ref().map(entries).cloned();
    let none = move || view! { <p class="none">{t(format!("{name}-none"))}</p> }.into_any();
    view! {
        {when(move || all().is_some_and(|all| all.is_empty()), none)}
        <ul><For each=move || all().unwrap_or_default() key=T::clone children=row /></ul>
    }
    .into_any()
}
