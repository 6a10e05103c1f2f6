//! Texts, numbers and dates in the chosen language. Each function reacts to a change of language.

use std::cell::RefCell;
use std::collections::HashMap;

use js_sys::{Array, Date, Function, Intl, JSON, Object};
use leptos::prelude::*;
use memoria_shared::kind::Kind;
use memoria_shared::messages::{Language, Message};
use memoria_shared::project::is_global;
use wasm_bindgen::{JsCast, JsValue};

use crate::state::app;

/// The chosen language. Event handlers read it too, outside any effect, so Leptos's warning about
/// untracked reads is turned off here.
fn language() -> Language {
    let _zone = leptos::reactive::diagnostics::SpecialNonReactiveZone::enter();
    app().language.get()
}

pub fn say(message: Message) -> String {
    message.text(language())
}

pub fn text(id: &str) -> String {
    say(Message::new(id))
}

/// The message `id` as a signal, which follows the chosen language.
pub fn t(id: impl Into<String>) -> Signal<String> {
    let id = id.into();
    Signal::derive(move || text(&id))
}

/// The message `id` for a count. `$count` chooses the plural form, and `$n` is the formatted
/// number.
pub fn counted(id: &str, count: usize) -> String {
    say(Message::new(id)
        .count("count", count)
        .with("n", number(count)))
}

pub fn kind_name(kind: Kind) -> Signal<String> {
    t(format!("kind-{}", kind.as_str()))
}

/// Says in which project an annotation holds.
pub fn applies_in(project: &str) -> String {
    if is_global(project) {
        text("annotation-everywhere")
    } else {
        say(Message::new("annotation-project").with("project", project))
    }
}

/// A project's name for display. Journal files without a project are listed under the word for
/// "journal".
pub fn project_name(project: &str) -> String {
    if project.is_empty() {
        text("source-journal")
    } else {
        project.to_owned()
    }
}

fn locales() -> Array {
    Array::of1(
        &if language() == Language::Pt {
            "pt-PT"
        } else {
            language().code()
        }
        .into(),
    )
}

fn options(json: &str) -> Object {
    JSON::parse(json).expect("valid options").unchecked_into()
}

/// Formats `value` with the `Intl` options in `json`. Formatters are slow to create, so each is
/// cached per language.
fn format(json: &'static str, make: fn(&Array, &Object) -> Function, value: f64) -> String {
    thread_local!(static MADE: RefCell<HashMap<(Language, &'static str), Function>> = RefCell::default());
    let formatter = MADE.with_borrow_mut(|made| {
        made.entry((language(), json))
            .or_insert_with(|| make(&locales(), &options(json)))
            .clone()
    });
    formatter
        .call1(&JsValue::NULL, &value.into())
        .ok()
        .and_then(|text| text.as_string())
        .unwrap_or_default()
}

fn figure(json: &'static str, value: f64) -> String {
    format(
        json,
        |locales, options| Intl::NumberFormat::new(locales, options).format(),
        value,
    )
}

fn moment(json: &'static str, timestamp: i64) -> String {
    format(
        json,
        |locales, options| Intl::DateTimeFormat::new(locales, options).format(),
        timestamp as f64 * 1000.0,
    )
}

pub fn decimal(value: f64) -> String {
    figure(r#"{"maximumFractionDigits":1}"#, value)
}

pub fn number(count: usize) -> String {
    decimal(count as f64)
}

pub fn score(value: f64) -> String {
    figure(
        r#"{"minimumFractionDigits":2,"maximumFractionDigits":2}"#,
        value,
    )
}

pub fn dollars(amount: f64) -> String {
    figure(r#"{"style":"currency","currency":"USD"}"#, amount)
}

fn is_this_year(timestamp: i64) -> bool {
    Date::new(&(timestamp as f64 * 1000.0).into()).get_full_year() == Date::new_0().get_full_year()
}

/// A day, as the whole window writes it: "16 Oct", or "16 Oct 2024" outside this year.
pub fn date(timestamp: i64) -> String {
    let style = if is_this_year(timestamp) {
        r#"{"day":"numeric","month":"short"}"#
    } else {
        r#"{"day":"numeric","month":"short","year":"numeric"}"#
    };
    moment(style, timestamp)
}

/// A [`date`] spelled out with its weekday, for a heading.
pub fn long_date(timestamp: i64) -> String {
    let style = if is_this_year(timestamp) {
        r#"{"weekday":"long","day":"numeric","month":"long"}"#
    } else {
        r#"{"weekday":"long","day":"numeric","month":"long","year":"numeric"}"#
    };
    moment(style, timestamp)
}

pub fn month(timestamp: i64) -> String {
    moment(r#"{"month":"short","year":"numeric"}"#, timestamp)
}

pub fn time(timestamp: i64) -> String {
    moment(r#"{"timeStyle":"short"}"#, timestamp)
}

/// A number of days from today in words, such as "tomorrow", "in 5 days" or "2 days ago".
pub fn days_away(days: i32) -> String {
    // Hindi has one word for both yesterday and tomorrow.
    let style = if language() == Language::Hi && days != 0 {
        r#"{"numeric":"always"}"#
    } else {
        r#"{"numeric":"auto"}"#
    };
    Intl::RelativeTimeFormat::new(&locales(), &options(style))
        .format(days.into(), "day")
        .into()
}

/// Local noon of a day written `YYYY-MM-DD`.
pub fn noon(day: &str) -> i64 {
    Date::parse(&format!("{day}T12:00")) as i64 / 1000
}
