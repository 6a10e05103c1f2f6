//! The journal as a plan for the day: deadlines, open items, recent summaries, context and state.

mod status_file;

use icondata_core::Icon;
use icondata_lu::{LuBookOpen, LuCalendarClock, LuSquareCheck};
use leptos::prelude::*;
use memoria_shared::api::today::{Deadline, GetToday, OpenItem, Summary, Tick, Today};
use memoria_shared::messages::Message;
use memoria_shared::status_file::StatusFile;

use crate::server::{live, send};
use crate::state::app;
use crate::ui::{icon, is_repeat, page, toast, when};
use crate::words::{days_away, long_date, noon, say, short_date, t};

pub fn today() -> AnyView {
    let date = Memo::new(|_| long_date(app().clock.get()));
    let today = live(move || {
        date.track();
        // Resolving an item changes no memory, only the journal's tracker. The call is logged,
        // though, which changes the status and so refreshes this view.
        app().status.track();
        Some(GetToday {})
    });
    let listing = move |symbol: Icon, name: &'static str, rows: fn(&Today) -> Vec<AnyView>| {
        let rows = move || {
            today.read().as_ref().map(rows).map(|rows| {
                if rows.is_empty() {
                    view! { <p class="none">{t(format!("{name}-none"))}</p> }.into_any()
                } else {
                    view! { <ul>{rows}</ul> }.into_any()
                }
            })
        };
        view! { <section class="card"><header class="card-head">{icon(symbol)}<h3>{t(name)}</h3></header>{rows}</section> }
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
                {listing(LuCalendarClock, "deadlines", |today| today.deadlines.iter().map(deadline).collect())}
                {listing(LuSquareCheck, "open-items", |today| today.open_items.iter().map(open_item).collect())}
                {listing(LuBookOpen, "summaries", |today| today.summaries.iter().map(summary).collect())}
            </div>
            <div>
                {sheet(StatusFile::State)}
                {sheet(StatusFile::Context)}
            </div>
        </div>
    };
    page("view-today", date.into(), content.into_any())
}

fn deadline(deadline: &Deadline) -> AnyView {
    // The date is removed from the deadline's text, because it has a column of its own.
    let undated = deadline
        .text
        .strip_prefix(&deadline.day)
        .unwrap_or(&deadline.text);
    let urgency = match deadline.days_left {
        ..0 => "badge alarm",
        0..=3 => "badge warning",
        4..=14 => "badge accent",
        _ => "badge",
    };
    view! {
        <li class="entry">
            <time datetime=deadline.day.clone()>{short_date(noon(&deadline.day))}</time>
            <span class="entry-text"><bdi>{undated.trim_matches([' ', ':', '-', '–', '—']).to_owned()}</bdi></span>
            <span class=urgency>{days_away(deadline.days_left)}</span>
        </li>
    }
    .into_any()
}

fn open_item(item: &OpenItem) -> AnyView {
    let OpenItem { text, project, .. } = item.clone();
    let tick = move |event| {
        // Rows are reused, and the next item must not inherit the tick.
        event_target::<web_sys::HtmlInputElement>(&event).set_checked(false);
        let done = say(Message::new("ticked").with("text", &text));
        send(
            Tick {
                text: text.clone(),
                project: project.clone(),
            },
            move |()| toast::success(done),
        );
    };
    let once = |event: web_sys::MouseEvent| {
        if is_repeat(&event) {
            event.prevent_default()
        }
    };
    let remark = item
        .project
        .clone()
        .unwrap_or_else(|| short_date(noon(&item.day)));
    view! {
        <li class="entry">
            <label class="check entry-text" on:click=once><input type="checkbox" on:change=tick /><bdi>{item.text.clone()}</bdi></label>
            <bdi class="remark">{remark}</bdi>
        </li>
    }
    .into_any()
}

fn summary(summary: &Summary) -> AnyView {
    let Summary {
        id,
        day,
        project,
        highlights,
    } = summary.clone();
    view! {
        <li class="entry">
            <time>{short_date(noon(&day))}</time>
            <button type="button" class="entry-text" on:click=move |_| app().open(&id)><bdi>{highlights}</bdi></button>
            <bdi class="remark">{project}</bdi>
        </li>
    }
    .into_any()
}
