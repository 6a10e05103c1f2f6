//! The key that authorises requests. It arrives in the page's URL, and is moved to this tab's
//! storage so that bookmarks and screenshots do not show it. A tab that was opened from a link has
//! none, and asks the other tabs of the same address for theirs.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BroadcastChannel, MessageEvent};

use crate::address::parameters;
use crate::state::{Connection, app};

const NAME: &str = "key";
/// How long a tab waits for the others before it says that it needs a key.
const PATIENCE: Duration = Duration::from_secs(2);

thread_local! {
    static KEY: RefCell<String> = RefCell::default();
    static HAS_STARTED: Cell<bool> = Cell::default();
}

pub fn current() -> String {
    KEY.with_borrow(Clone::clone)
}

/// Finds the key, and calls `start` once it is known or none has come.
pub fn obtain(start: fn()) {
    let start_once = move || {
        if !HAS_STARTED.replace(true) {
            start();
        }
    };
    let storage = window().session_storage().ok().flatten();
    let stored = storage.and_then(|storage| storage.get_item(NAME).ok()?);
    let channel = BroadcastChannel::new(NAME).ok();
    if let Some(key) = parameters().get("t").or(stored) {
        take(key);
        start_once();
    } else {
        channel
            .iter()
            .for_each(|channel| drop(channel.post_message(&JsValue::NULL)));
        set_timeout(start_once, PATIENCE);
    }
    if let Some(channel) = channel {
        listen(channel, start_once);
    }
}

fn take(key: String) {
    let storage = window().session_storage().ok().flatten();
    if storage.is_some_and(|storage| storage.set_item(NAME, &key).is_ok()) {
        app().address.read_untracked().replace();
    }
    KEY.set(key);
}

/// Answers the other tabs, and takes their answer. A message is either a key or a request for one.
fn listen(channel: BroadcastChannel, start: impl Fn() + 'static) {
    let own = channel.clone();
    let received = move |message: MessageEvent| match message.data().as_string() {
        Some(key) if current().is_empty() => {
            take(key);
            if HAS_STARTED.get() {
                drop(window().location().reload());
            }
            start();
        }
        None if !current().is_empty() && app().connection.get_untracked() == Connection::Live => {
            drop(own.post_message(&current().into()));
        }
        _ => {}
    };
    let received = Closure::<dyn Fn(MessageEvent)>::new(received).into_js_value();
    channel.set_onmessage(Some(received.unchecked_ref()));
}
