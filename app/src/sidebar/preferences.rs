//! The language picker and the theme switch.

use icondata_lu::{LuLanguages, LuMoon, LuSun, LuSunMoon};
use leptos::prelude::*;
use memoria_shared::api::session::Prefer;
use memoria_shared::messages::{Language, Message};
use memoria_shared::theme::Theme;

use crate::http::call;
use crate::server::then;
use crate::state::app;
use crate::ui::icon;
use crate::words::t;

fn remember(choice: Prefer) {
    then(async move { call(&choice).await }, drop);
}

pub fn language_picker() -> AnyView {
    let choose = |event| {
        let Some(language) = Language::parse(&event_target_value(&event)) else {
            return;
        };
        app().language.set(language);
        remember(Prefer {
            language: Some(language),
            theme: None,
        });
    };
    let options = Language::ALL.map(|language| {
        view! {
            <option value=language.code() lang=language.code() prop:selected=move || app().language.get() == language>
                {Message::new("own-name").text(language)}
            </option>
        }
    });
    view! {
        <label class="language">{icon(LuLanguages)}<select aria-label=t("language") on:change=choose>{options}</select></label>
    }
    .into_any()
}

pub fn theme_switch() -> AnyView {
    let look = Memo::new(|_| match app().theme.get() {
        Theme::System => (LuSunMoon, "theme-system"),
        Theme::Light => (LuSun, "theme-light"),
        Theme::Dark => (LuMoon, "theme-dark"),
    });
    let label = move || t(look.get().1).get();
    view! {
        <button type="button" class="icon-button" aria-label=label title=label on:click=|_| switch_theme()>
            {move || icon(look.get().0)}
        </button>
    }
    .into_any()
}

/// Switches to the next of the three themes. After "system" comes the theme that looks different
/// from the system's.
fn switch_theme() {
    let system_is_dark = crate::ui::matches_media("(prefers-color-scheme: dark)");
    let (opposite, same) = if system_is_dark {
        (Theme::Light, Theme::Dark)
    } else {
        (Theme::Dark, Theme::Light)
    };
    let theme = match app().theme.get_untracked() {
        Theme::System => opposite,
        theme if theme == opposite => same,
        _ => Theme::System,
    };
    app().theme.set(theme);
    remember(Prefer {
        language: None,
        theme: Some(theme),
    });
}
