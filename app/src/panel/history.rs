//! A note's earlier versions, each with what changed after it.

use icondata_lu::{LuHistory, LuRotateCcw};
use leptos::prelude::*;
use memoria_shared::api::notes::{Change, History, Restore, Version};

use crate::server::{live, send};
use crate::state::app;
use crate::ui::{button, notice, toast};
use crate::words::{date, text, time};

pub fn history(id: StoredValue<String>) -> AnyView {
    let versions = live(move || Some(History { id: id.get_value() }));
    let listed = move |versions: Vec<Version>| {
        if versions.is_empty() {
            return notice(LuHistory, "history-empty");
        }
        view! { <ol class="versions">{versions.into_iter().map(|version| entry(id, version)).collect_view()}</ol> }
            .into_any()
    };
    (move || versions.get().map(listed)).into_any()
}

fn entry(
    id: StoredValue<String>,
    Version {
        number,
        timestamp,
        difference,
    }: Version,
) -> AnyView {
    let restore = move || {
        send(
            Restore {
                id: id.get_value(),
                version: Some(number),
            },
            move |restored: String| {
                // The note may have gone back to another folder.
                if id.try_get_value().is_some_and(|id| id != restored) {
                    app().open(&restored);
                }
                toast::success(text("restored"));
            },
        )
    };
    let lines = difference.into_iter().map(|(change, line)| match change {
        Change::Kept => view! { <span dir="auto">{line}</span> }.into_any(),
        Change::Removed => view! { <del dir="auto">{line}</del> }.into_any(),
        Change::Added => view! { <ins dir="auto">{line}</ins> }.into_any(),
        Change::Gap => view! { <hr /> }.into_any(),
    });
    view! {
        <li>
            <header>
                <time>{format!("{} · {}", date(timestamp), time(timestamp))}</time>
                {button("small", Some(LuRotateCcw), "history-restore", restore)}
            </header>
            <div class="difference">{lines.collect_view()}</div>
        </li>
    }
    .into_any()
}
