//! Which clients are connected and when each last called, or else how to connect one.

use icondata_lu::{LuCopy, LuPlug, LuUnplug};
use leptos::prelude::*;
use memoria_shared::api::activity::{Client, Connections};
use memoria_shared::messages::Message;

use crate::address::View;
use crate::state::app;
use crate::ui::{self, icon, icon_button, when};
use crate::words::{date, number, say, t, text, time};

/// A part of what the server last said of the connections.
fn known<T: Default>(part: impl Fn(&Connections) -> T) -> T {
    app()
        .activity
        .read()
        .as_ref()
        .map(|activity| part(&activity.connections))
        .unwrap_or_default()
}

/// False until the server has answered, so that a connected user never sees the advice flash by.
pub fn is_none_connected() -> bool {
    known(|known| !known.clients.iter().any(may_call))
}

fn may_call(client: &Client) -> bool {
    client.is_connected != Some(false)
}

/// One of the server's command lines, with a button that copies it.
pub fn command(pick: fn(&Connections) -> &String) -> AnyView {
    let line = Memo::new(move |_| known(|known| pick(known).clone()));
    view! { <div class="command" dir="ltr"><code>{line}</code>{icon_button(LuCopy, "copy", move || ui::copy(&line.get_untracked()))}</div> }
        .into_any()
}

pub fn how_to_connect() -> AnyView {
    view! {
        <section class="connect">
            <h2>{icon(LuUnplug)}{t("connect-title")}</h2>
            <p>{t("connect-body")}</p>
            {command(|known| &known.setup_command)}
        </section>
    }
    .into_any()
}

/// The same advice above the stage, for a screen too narrow to keep the sidebar open.
pub fn reminder() -> AnyView {
    let is_narrow = ui::media("(width < 1020px)");
    when(
        move || is_narrow.get() && is_none_connected(),
        how_to_connect,
    )
}

/// The client that called last, as a button that leads to them all.
pub(super) fn latest() -> Option<AnyView> {
    let connected: Vec<Client> = known(|known| {
        known
            .clients
            .iter()
            .filter(|it| may_call(it))
            .cloned()
            .collect()
    });
    let (client, others) = connected.split_first()?;
    let view = view! {
        <button type="button" class="latest-client" title=t("clients-title") on:click=|_| app().show(View::Activity)>
            {icon(LuPlug)}
            <bdi>{name(client)}</bdi>
            {(!others.is_empty()).then(|| view! { <span class="badge" dir="ltr">"+"{number(others.len())}</span> })}
            <span class="remark">{client.last_call.map_or_else(|| text("clients-connected"), |at| if is_today(at) { time(at) } else { date(at) })}</span>
        </button>
    };
    Some(view.into_any())
}

pub(super) fn clients() -> AnyView {
    view! {
        <section class="card clients">
            <header class="card-head">{icon(LuPlug)}<h3>{t("clients-title")}</h3></header>
            {list()}
            {when(is_none_connected, how_to_connect)}
        </section>
    }
    .into_any()
}

pub fn list() -> AnyView {
    let clients = Memo::new(|_| known(|known| known.clients.clone()));
    view! { <ul class="client-list">{move || clients.read().iter().map(row).collect_view()}</ul> }
        .into_any()
}

fn row(client: &Client) -> AnyView {
    let last_call = match client.last_call {
        None => text("clients-no-call"),
        Some(at) if is_today(at) => {
            say(Message::new("clients-called-today").with("time", time(at)))
        }
        Some(at) => say(Message::new("clients-called")
            .with("date", date(at))
            .with("time", time(at))),
    };
    let badge = client.is_connected.map(|is_connected| {
        let (class, state) = if is_connected {
            ("badge good", "clients-connected")
        } else {
            ("badge alarm", "clients-broken")
        };
        view! { <span class=class>{t(state)}</span> }
    });
    view! {
        <li>
            <bdi>{name(client)}</bdi>
            {badge}
            <p class="remark">{last_call}</p>
            {client.problems.iter().map(|problem| view! { <p class="callout">{problem.clone()}</p> }).collect_view()}
        </li>
    }
    .into_any()
}

fn name(client: &Client) -> String {
    if client.name.is_empty() {
        text("clients-unnamed")
    } else {
        client.name.clone()
    }
}

fn is_today(timestamp: i64) -> bool {
    date(timestamp) == date(app().clock.get())
}
