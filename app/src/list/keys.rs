//! The list by keyboard. The table holds the focus and a cursor marks the row, because a row that
//! held the focus would lose it when it scrolled out of the page.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use web_sys::Element;

use super::viewport::Viewport;
use crate::state::app;
use crate::ui::{focus, is_shortcut, matches_media};

/// Where the panel covers the list. The value must match `style/frame.css`.
const NARROW: &str = "(width < 720px)";

pub fn handler(viewport: Viewport) -> impl Fn(KeyboardEvent) {
    // Enter may be pressed before the cursor's row has been fetched.
    let entered = RwSignal::new(false);
    Effect::new(move || {
        if let Some(id) = entered.get().then(|| viewport.id_at_cursor()).flatten() {
            entered.set(false);
            app().open(&id);
            if matches_media(NARROW) {
                request_animation_frame(|| {
                    focus::to_panel();
                });
            }
        }
    });
    move |event| {
        if !is_shortcut(&event) || event_target::<Element>(&event).tag_name() != "TABLE" {
            return;
        }
        let step = |rows: isize| {
            viewport.fetch_cursor();
            viewport.move_cursor(viewport.cursor.get_untracked().saturating_add_signed(rows));
        };
        match event.key().as_str() {
            "ArrowDown" => step(1),
            "ArrowUp" => step(-1),
            "PageDown" => step(viewport.rows_in_view() as isize),
            "PageUp" => step(-(viewport.rows_in_view() as isize)),
            "Home" => viewport.move_cursor(0),
            "End" => viewport.move_cursor(usize::MAX),
            "Enter" | " " => {
                step(0);
                entered.set(true);
            }
            "Tab" if !event.shift_key() && focus::to_panel() => {}
            _ => return,
        }
        event.prevent_default();
    }
}
