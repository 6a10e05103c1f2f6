//! The buttons and keys that move the map, and focus mode.

use icondata_lu::{LuFocus, LuMinus, LuPlus, LuScan, LuX};
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;

use super::Map;
use crate::address::{DEEPEST_FOCUS, View};
use crate::state::app;
use crate::ui::{aria, icon, icon_button, is_shortcut, when};
use crate::words::{number, t};

const ZOOM_STEP: f32 = 1.6;
const PAN_STEP: f32 = 80.0;

pub fn toggle_focus() {
    if matches!(app().selected.get_untracked(), Some(Subject::Note(_))) {
        app().go(|address| (address.view, address.focus) = (View::Map, address.focus.xor(Some(2))));
    }
}

pub fn pan_with_arrows(map: Map, event: &KeyboardEvent) {
    match event.key().as_str() {
        "ArrowLeft" => map.pan_by(PAN_STEP, 0.0),
        "ArrowRight" => map.pan_by(-PAN_STEP, 0.0),
        "ArrowUp" => map.pan_by(0.0, PAN_STEP),
        "ArrowDown" => map.pan_by(0.0, -PAN_STEP),
        _ => {}
    }
}

pub fn controls(map: Map) -> AnyView {
    window_event_listener(ev::keydown, move |event| match event.key().as_str() {
        _ if !is_shortcut(&event) || app().view.get_untracked() != View::Map => {}
        "+" | "=" => map.zoom_by(ZOOM_STEP),
        "-" => map.zoom_by(1.0 / ZOOM_STEP),
        "0" => map.fit(true),
        _ => {}
    });
    view! {
        <div class="map-controls floating">
            {icon_button(LuPlus, "zoom-in", move || map.zoom_by(ZOOM_STEP))}
            {icon_button(LuMinus, "zoom-out", move || map.zoom_by(1.0 / ZOOM_STEP))}
            {icon_button(LuScan, "zoom-fit", move || map.fit(true))}
        </div>
        {when(|| app().address.read().focus.is_some(), focus_bar)}
    }
    .into_any()
}

fn focus_bar() -> AnyView {
    let depths = (1..=DEEPEST_FOCUS).map(|depth| {
        let pressed = move || aria(app().address.read().focus == Some(depth));
        let choose = move |_| app().go(|address| address.focus = Some(depth));
        view! { <button type="button" class="icon-button" aria-pressed=pressed on:click=choose>{move || number(depth.into())}</button> }
    });
    view! {
        <div class="focus-bar floating" role="group" aria-label=t("focus-depth")>
            {icon(LuFocus)}
            <span>{t("focus-depth")}</span>
            {depths.collect_view()}
            {icon_button(LuX, "focus-leave", toggle_focus)}
        </div>
    }
    .into_any()
}
