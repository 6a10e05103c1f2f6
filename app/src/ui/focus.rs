//! Moves the keyboard's focus between the views.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Focuses the first element that matches `selector`, and returns whether there is one.
pub fn move_to(selector: &str) -> bool {
    let element = document().query_selector(selector).ok().flatten();
    element.is_some_and(|element| element.unchecked_into::<HtmlElement>().focus().is_ok())
}

pub fn is_on(selector: &str) -> bool {
    (document().active_element()).is_some_and(|element| element.matches(selector) == Ok(true))
}

/// Focuses the panel, if it is open. It passes the focus on to its text, once that has come.
pub fn to_panel() -> bool {
    move_to(".panel-body") || move_to(".panel")
}
