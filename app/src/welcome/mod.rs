//! The welcome view, shown while the store is empty: what Memória is, and how to connect an agent.

use icondata_lu::LuPlus;
use leptos::prelude::*;
use memoria_shared::messages::Message;

use crate::activity::clients::{self, command, is_none_connected};
use crate::editor;
use crate::state::app;
use crate::ui::{button, when};
use crate::words::{say, t};

pub fn welcome() -> AnyView {
    let home = app()
        .session
        .read_untracked()
        .as_ref()
        .map(|session| session.home.clone())
        .unwrap_or_default();
    view! {
        <div class="layer page welcome">
            <div>
                <span class="logo"></span>
                <h2>{t("welcome-title")}</h2>
                <p class="lead">{t("welcome-body")}</p>
                <ol>
                    <li>
                        <p>{|| t(if is_none_connected() { "welcome-connect" } else { "clients-title" })}</p>
                        {when(is_none_connected, || command(|known| &known.setup_command))}
                        {clients::list()}
                    </li>
                    <li><p>{t("welcome-ask")}</p><blockquote>{t("welcome-example")}</blockquote></li>
                    <li><p>{t("welcome-demo")}</p>{command(|known| &known.demo_command)}</li>
                </ol>
                {button("", Some(LuPlus), "welcome-write", editor::begin)}
                <p class="remark">{move || say(Message::new("welcome-home").with("home", &home))}</p>
            </div>
        </div>
    }
    .into_any()
}
