//! Small parts that the views share.

pub mod focus;
pub mod memory;
pub mod prose;
pub mod selection;
pub mod toast;
mod undo;

use icondata_core::Icon;
use leptos::html::Dialog;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};

use crate::words::t;

pub fn icon(symbol: Icon) -> AnyView {
    let spins = std::ptr::eq(symbol, icondata_lu::LuLoaderCircle);
    view! { <svg class="icon" class:spin=spins viewBox="0 0 24 24" aria-hidden="true" inner_html=symbol.data></svg> }
        .into_any()
}

/// A button that shows only its icon. `label` is a message of the catalogue.
pub fn icon_button(symbol: Icon, label: &'static str, press: impl Fn() + 'static) -> AnyView {
    fn build(symbol: Icon, label: Signal<String>, press: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class="icon-button" aria-label=label title=label on:click=move |_| press()>{icon(symbol)}</button> }
            .into_any()
    }
    build(symbol, t(label), Box::new(press))
}

/// Whether a click is the second of a double click. Buttons ignore it, because the first click may
/// have put another row or button under the pointer.
pub fn is_repeat(click: &web_sys::MouseEvent) -> bool {
    click.detail() > 1
}

pub fn button(
    class: &'static str,
    symbol: Option<Icon>,
    label: &'static str,
    press: impl Fn() + 'static,
) -> AnyView {
    fn build(
        class: &str,
        symbol: Option<Icon>,
        label: Signal<String>,
        press: Box<dyn Fn()>,
    ) -> AnyView {
        let click = move |event| {
            if !is_repeat(&event) {
                press()
            }
        };
        view! { <button type="button" class=format!("button {class}") on:click=click>{symbol.map(icon)}{label}</button> }
            .into_any()
    }
    build(class, symbol, t(label), Box::new(press))
}

/// Shows a view while a condition holds, building it only when the condition turns true.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    show: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    fn build(holds: Memo<bool>, show: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        (move || holds.get().then(|| untrack(&show))).into_any()
    }
    build(Memo::new(move |_| condition()), Box::new(show))
}

/// A warning that a screen reader says at once.
pub fn alert(text: Signal<String>) -> AnyView {
    view! { <div class="callout" role="alert">{icon(icondata_lu::LuTriangleAlert)}<p>{text}</p></div> }.into_any()
}

/// An icon with a heading and a sentence, for an empty or failed view. The texts are the messages
/// `<name>-title` and `<name>-body`.
pub fn notice(symbol: Icon, name: &str) -> AnyView {
    view! {
        <div class="notice">
            <span class="notice-icon">{icon(symbol)}</span>
            <h2>{t(format!("{name}-title"))}</h2>
            <p>{t(format!("{name}-body"))}</p>
        </div>
    }
    .into_any()
}

/// A view that scrolls, under a heading.
pub fn page(title: &'static str, subtitle: Signal<String>, content: AnyView) -> AnyView {
    view! {
        <div class="layer page" tabindex="0" role="region" aria-label=t(title)>
            <div class="page-width">
                <header class="page-head"><h2>{t(title)}</h2><p>{subtitle}</p></header>
                {content}
            </div>
        </div>
    }
    .into_any()
}

/// A modal dialog, open for as long as it is shown. Escape or a press outside calls `close`.
pub fn dialog(
    class: &'static str,
    label: Signal<String>,
    close: fn(),
    content: AnyView,
) -> AnyView {
    let element = NodeRef::<Dialog>::new();
    element.on_load(|dialog| drop(dialog.show_modal()));
    // A dialog that is removed, rather than closed, does not hand the focus back.
    let opener = StoredValue::new_local(document().active_element());
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten() {
            queue_microtask(move || drop(opener.unchecked_into::<web_sys::HtmlElement>().focus()));
        }
    });
    // The browser's own `close` event comes a frame late, after keys that were meant for the page.
    let escape = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" && !event.default_prevented() && !event.is_composing() {
            event.prevent_default();
            event.stop_propagation();
            close();
        }
    };
    // The second half of the double click that opened the dialog is not meant for the dialog.
    let has_own_press = StoredValue::new(false);
    let is_stray = move |event: &web_sys::MouseEvent| {
        is_repeat(event) && has_own_press.try_get_value() == Some(false)
    };
    let pressed = move |event: web_sys::MouseEvent| {
        if is_stray(&event) {
            return event.prevent_default();
        }
        has_own_press.try_set_value(true);
        if event_target::<Element>(&event).tag_name() == "DIALOG" {
            close();
        }
    };
    let clicked = move |event: web_sys::MouseEvent| {
        if is_stray(&event) {
            event.prevent_default();
            event.stop_propagation();
        }
    };
    view! {
        <dialog node_ref=element class=class aria-label=label on:close=move |_| close() on:mousedown=pressed on:click:capture=clicked on:keydown=escape>
            <div class="dialog-body">{content}</div>
        </dialog>
    }
    .into_any()
}

pub fn matches_media(query: &str) -> bool {
    window()
        .match_media(query)
        .ok()
        .flatten()
        .is_some_and(|list| list.matches())
}

/// A signal that tells whether a media query matches, for the life of the page.
pub fn media(query: &'static str) -> RwSignal<bool> {
    let holds = RwSignal::new(matches_media(query));
    if let Ok(Some(list)) = window().match_media(query) {
        let changed = Closure::<dyn Fn()>::new(move || holds.set(matches_media(query)));
        list.set_onchange(Some(changed.into_js_value().unchecked_ref()));
    }
    holds
}

/// Calls `resized` when the element first has a size, and whenever that changes.
pub fn on_resize(element: &Element, resized: impl Fn() + 'static) {
    let resized = Closure::<dyn Fn()>::new(resized).into_js_value();
    if let Ok(observer) = ResizeObserver::new(resized.unchecked_ref()) {
        observer.observe(element);
    }
}

pub fn copy(text: &str) {
    let _ = window().navigator().clipboard().write_text(text);
    toast::success(crate::words::text("copied"));
}

/// A boolean as an ARIA attribute spells it.
pub fn aria(holds: bool) -> &'static str {
    if holds { "true" } else { "false" }
}

/// The index to which an arrow key moves the highlight in a list of `length` options. The highlight
/// wraps around at the ends.
pub fn index_after_arrow(key: &str, from: usize, length: usize) -> Option<usize> {
    match key {
        "ArrowDown" => (from + 1).checked_rem(length),
        "ArrowUp" => (from + length).checked_sub(1)?.checked_rem(length),
        _ => None,
    }
}

/// Whether a key is meant for the window, and not for a field, a dialog or the browser.
pub fn is_shortcut(event: &web_sys::KeyboardEvent) -> bool {
    // A picker takes letters and digits, to find a choice by its name.
    let fields = match event.key().as_str() {
        "/" | "?" => "input:not([type=checkbox]), textarea",
        _ => "input:not([type=checkbox]), textarea, select",
    };
    let typing = event_target::<Element>(event).matches(fields) == Ok(true);
    let in_dialog = document()
        .query_selector("dialog[open]")
        .is_ok_and(|dialog| dialog.is_some());
    // Some layouts type `/` and `?` with AltGr, which Windows reports as Ctrl and Alt.
    let modified = (event.meta_key() || event.ctrl_key() || event.alt_key())
        && !event.get_modifier_state("AltGraph");
    !(typing || in_dialog || modified)
}

/// Repeats `action` until the view or the effect that calls this ends.
pub fn every(pause: std::time::Duration, action: impl Fn() + 'static) {
    if let Ok(timer) = set_interval_with_handle(action, pause) {
        on_cleanup(move || timer.clear());
    }
}
