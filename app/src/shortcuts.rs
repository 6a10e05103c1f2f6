//! Keyboard shortcuts, and the dialog that lists them.

use icondata_lu::LuX;
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;

use crate::address::View;
use crate::state::{Overlay, app};
use crate::ui::{dialog, icon_button, is_shortcut};
use crate::words::t;
use crate::{editor, map};

const SHORTCUTS: [(&[&str], &str); 10] = [
    (&["/"], "search"),
    (&["N"], "new-note"),
    (&["E"], "keys-edit"),
    (&["F"], "keys-focus"),
    (&["1", "2", "3", "4", "5", "6"], "keys-views"),
    (&["+", "−", "0"], "keys-zoom"),
    (&["Ctrl", "Enter"], "keys-save"),
    (&["Ctrl", "Z"], "undo"),
    (&["Esc"], "close"),
    (&["?"], "keys-title"),
];

/// The Latin letter of a key, so that shortcuts work on Hebrew and Devanagari keyboards too.
fn latin(event: &KeyboardEvent) -> String {
    let key = event.key();
    match event.code().strip_prefix("Key") {
        Some(letter) if !key.is_ascii() => letter.to_ascii_lowercase(),
        _ => key.to_ascii_lowercase(),
    }
}

pub fn listen() {
    window_event_listener(ev::keydown, |event| {
        if !is_shortcut(&event) {
            return;
        }
        match latin(&event).as_str() {
            "/" => app().overlay.set(Some(Overlay::Search)),
            "?" => app().overlay.set(Some(Overlay::Keys)),
            "n" => editor::begin(),
            "e" => editor::edit_selected(),
            "f" => map::toggle_focus(),
            "escape" if app().overlay.get_untracked().is_some() => app().overlay.set(None),
            "escape" => app().select(None),
            key => match key
                .parse::<usize>()
                .ok()
                .and_then(|number| View::ALL.get(number.checked_sub(1)?))
            {
                Some(view) => app().show(*view),
                None => return,
            },
        }
        event.prevent_default();
    });
}

pub fn help() -> AnyView {
    let close = || app().overlay.set(None);
    let rows = SHORTCUTS.map(|(keys, meaning)| {
        view! {
            <div>
                <dt>{t(meaning)}</dt>
                <dd>{keys.iter().map(|key| view! { <kbd>{*key}</kbd> }).collect_view()}</dd>
            </div>
        }
    });
    let sheet = view! {
        <header class="dialog-head"><h2>{t("keys-title")}</h2>{icon_button(LuX, "close", close)}</header>
        <dl>{rows}</dl>
    };
    dialog("keys", t("keys-title"), close, sheet.into_any())
}
