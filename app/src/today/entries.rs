//! The rows of the day's lists.

use std::time::Duration;

use leptos::prelude::*;
use memoria_shared::api::Call;
use memoria_shared::api::changes::Undoable;
use memoria_shared::api::today::{Deadline, OpenItem, Summary, Tick, TickLine};
use memoria_shared::messages::Message;
use memoria_shared::status_file::StatusFile;
use web_sys::{HtmlInputElement, MouseEvent};

use crate::server::{change, then};
use crate::state::app;
use crate::ui::is_repeat;
use crate::ui::prose::prose;
use crate::undo;
use crate::words::{date, days_away, noon, say};

/// Sends the request that a click on a checkbox stands for.
pub fn tick(click: &MouseEvent, request: impl Call<Reply = Undoable<()>>, text: &str) {
    if is_repeat(click) {
        return click.prevent_default();
    }
    let checkbox = event_target::<HtmlInputElement>(click);
    let is_done = checkbox.checked();
    let done = say(Message::new(if is_done { "ticked" } else { "unticked" }).with("text", text));
    let sent = async move {
        let reply = change(&request).await;
        // A box that the refresh has not replaced by then must not keep a tick of its own.
        let reset = move || checkbox.set_checked(checkbox.default_checked());
        set_timeout(reset, Duration::from_secs(reply.is_ok().into()));
        reply
    };
    then(sent, |reply| undo::offer(reply.undo, done));
}

fn checkbox(request: impl Call<Reply = Undoable<()>> + Clone, text: String) -> AnyView {
    let label = text.clone();
    view! { <input type="checkbox" aria-label=label on:click=move |click| tick(&click, request.clone(), &text) /> }
        .into_any()
}

fn day(day: String) -> AnyView {
    let timestamp = noon(&day);
    view! { <time datetime=day>{move || date(timestamp)}</time> }.into_any()
}

/// A project's name, which may be cut short.
fn project(name: String) -> AnyView {
    let whole = name.clone();
    view! { <bdi class="remark" title=whole>{name}</bdi> }.into_any()
}

pub fn deadline(deadline: Deadline) -> AnyView {
    let days_left = deadline.days_left;
    let urgency = match days_left {
        ..0 => "badge alarm",
        0..=3 => "badge warning",
        4..=14 => "badge accent",
        _ => "badge",
    };
    let request = TickLine {
        which: StatusFile::Context,
        line: deadline.line,
        is_done: true,
    };
    view! {
        <li class="entry">
            {checkbox(request, deadline.text)}
            <div class="entry-text">{prose(deadline.html)}</div>
            {day(deadline.day)}
            <span class=urgency>{move || days_away(days_left)}</span>
        </li>
    }
    .into_any()
}

pub fn open_item(item: OpenItem) -> AnyView {
    let request = Tick {
        text: item.text.clone(),
        project: item.project.clone(),
    };
    let remark = item.project.map_or_else(|| day(item.day), project);
    view! {
        <li class="entry">
            {checkbox(request, item.text)}
            <div class="entry-text">{prose(item.html)}</div>
            {remark}
        </li>
    }
    .into_any()
}

pub fn summary(summary: Summary) -> AnyView {
    let Summary { id, highlights, .. } = summary;
    view! {
        <li class="entry summary">
            {day(summary.day)}
            <button type="button" class="entry-text" on:click=move |_| app().open(&id)><bdi>{highlights}</bdi></button>
            {summary.project.map(project)}
        </li>
    }
    .into_any()
}
