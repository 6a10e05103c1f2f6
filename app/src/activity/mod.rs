//! The activity view: what Memória cost and did, a trial of the hooks, the clients, and the last
//! hundred recalls.

pub mod clients;
mod trial;
mod usage;

use icondata_lu::{LuActivity, LuSearchX, LuTrash2};
use leptos::prelude::*;
use memoria_shared::api::activity::{Activity, Recall, Recalled};
use memoria_shared::messages::Message;

use crate::state::app;
use crate::ui::memory::{project_and_task, title_button};
use crate::ui::{icon, notice, page, when};
use crate::words::{decimal, long_date, say, t, time};

type Figure = (&'static str, fn(&Activity) -> f64);

const FIGURES: [Figure; 4] = [
    ("activity-today", |activity| activity.today as f64),
    ("activity-total", |activity| activity.total as f64),
    ("activity-rate", |activity| activity.per_minute),
    ("activity-memories", |activity| activity.memories as f64),
];

fn figures() -> AnyView {
    let figures = FIGURES.map(|(label, value)| {
        view! { <div><dt>{t(label)}</dt><dd>{move || decimal(app().activity.read().as_ref().map_or(0.0, value))}</dd></div> }
    });
    view! { <dl class="figures">{figures}</dl> }.into_any()
}

/// The activity's four figures, as the sidebar shows them.
fn pulse() -> AnyView {
    let busy = || {
        app()
            .activity
            .read()
            .as_ref()
            .is_some_and(|activity| activity.per_minute > 0.0)
    };
    view! {
        <section class="pulse-card">
            <div class="section-head"><h2>{t("activity-title")}</h2><span class="live-dot" class:busy=busy></span></div>
            {figures()}
            {clients::latest}
        </section>
    }
    .into_any()
}

/// The sidebar's card: how to connect a client, and from then on the activity in short.
pub fn summary() -> AnyView {
    (
        when(clients::is_none_connected, clients::how_to_connect),
        when(|| !clients::is_none_connected(), pulse),
    )
        .into_any()
}

pub fn activity() -> AnyView {
    let recalls = Memo::new(|_| {
        app()
            .activity
            .read()
            .as_ref()
            .map(|activity| activity.recalls.clone())
    });
    let days = move || {
        let recalls = recalls.get()?;
        if recalls.is_empty() {
            return Some(notice(LuActivity, "activity-empty"));
        }
        let days =
            recalls.chunk_by(|one, next| long_date(one.timestamp) == long_date(next.timestamp));
        Some(days.map(day).collect_view().into_any())
    };
    page(
        "activity-title",
        t("activity-subtitle"),
        view! {
            {figures()}
            {usage::usage()}
            <div class="activity-columns">{trial::trial()}{clients::clients()}</div>
            <header class="activity-heading"><h3>{t("activity-recent")}</h3><p class="remark">{t("activity-recent-hint")}</p></header>
            {days}
        }
        .into_any(),
    )
}

fn day(recalls: &[Recall]) -> AnyView {
    view! {
        <section class="day">
            <h4>{long_date(recalls[0].timestamp)}</h4>
            <ol class="card">{recalls.chunk_by(|one, next| one.call == next.call).map(call).collect_view()}</ol>
        </section>
    }
    .into_any()
}

fn call(recalls: &[Recall]) -> AnyView {
    let Recall {
        timestamp,
        tool,
        client,
        query,
        outcome,
        ..
    } = &recalls[0];
    let asked = query
        .clone()
        .filter(|query| !query.is_empty() && *outcome != Recalled::Nothing);
    view! {
        <li class="call">
            <time>{time(*timestamp)}</time>
            <span class="call-client">{(!client.is_empty()).then(|| view! { <bdi class="badge" title=client.clone()>{client.clone()}</bdi> })}</span>
            <div class="call-tool">{hook_event(tool)}<code>{tool.clone()}</code>{asked.map(|query| view! { <q dir="auto">{query}</q> })}</div>
            <ul>{recalls.iter().map(recalled).collect_view()}</ul>
        </li>
    }
    .into_any()
}

/// Describes in plain words the event that ran a hook. Returns `None` for a tool call, whose name
/// is shown as it is.
fn hook_event(tool: &str) -> Option<AnyView> {
    let words = match tool {
        "SessionStart" => t("occasion-start"),
        "UserPromptSubmit" => t("occasion-prompt"),
        "PreToolUse" => t("occasion-action"),
        "SubagentStart" => t("occasion-subagent"),
        "PostToolUse" => t("occasion-after"),
        "PostToolUseFailure" => t("occasion-failure"),
        _ => return None,
    };
    Some(view! { <span>{words}</span> }.into_any())
}

fn recalled(recall: &Recall) -> AnyView {
    let absent = |symbol, text: String| {
        view! { <li class="memory-row absent">{icon(symbol)}<span>{text}</span></li> }.into_any()
    };
    match &recall.outcome {
        Recalled::Memory(card) => {
            let held = recall
                .has_held
                .then(|| view! { <span class="badge alarm">{t("activity-held")}</span> });
            let pointer = recall
                .is_pointer
                .then(|| view! { <span class="badge">{t("activity-pointer")}</span> });
            view! { <li class="memory-row">{title_button(card)}{held}{pointer}<bdi class="remark">{project_and_task(card)}</bdi></li> }
                .into_any()
        }
        Recalled::Deleted(id) => absent(
            LuTrash2,
            say(Message::new("activity-deleted").with("id", id)),
        ),
        Recalled::Nothing => absent(
            LuSearchX,
            say(Message::new("nothing-found")
                .with("text", recall.query.as_deref().unwrap_or_default())),
        ),
    }
}
