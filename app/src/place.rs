//! Where the user was within a view, such as how far a list was scrolled. Each history entry has
//! its own places, so Back, Forward and reload return to them.
//!
//! Browsers limit how often a page may rewrite its history, and scrolling would pass that limit. So
//! an entry holds only a number, under which the tab's storage keeps its places.

use std::sync::LazyLock;

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::Storage;

#[derive(Clone, Copy, Debug)]
pub enum Place {
    List,
    Map,
    Panel,
    /// How many related memories the panel lists.
    Related,
}

static RETURNED: LazyLock<ArcTrigger> = LazyLock::new(ArcTrigger::new);

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

impl Place {
    fn key_in(self, entry: &JsValue) -> String {
        format!("{self:?}-{}", entry.as_f64().unwrap_or_default())
    }

    /// Records the place in the current history entry. This is cheap enough for every scroll event.
    pub fn keep(self, value: &impl Serialize) {
        if let (Some(storage), Ok(value)) = (storage(), serde_json::to_string(value)) {
            // A tab whose storage is full or forbidden only loses its place.
            let _ = storage.set_item(&self.key_in(&entry()), &value);
        }
    }

    /// The place that the current history entry has. An effect that reads it runs again after Back
    /// and Forward.
    pub fn kept<T: DeserializeOwned>(self) -> Option<T> {
        RETURNED.track();
        serde_json::from_str(&storage()?.get_item(&self.key_in(&entry())).ok()??).ok()
    }
}

/// The state of the current history entry.
pub fn entry() -> JsValue {
    (window().history().and_then(|history| history.state())).unwrap_or(JsValue::NULL)
}

/// The state for a new history entry, which starts with the current entry's `inherited` places.
pub fn new_entry(inherited: impl IntoIterator<Item = Place>) -> JsValue {
    let (old, new) = (entry(), js_sys::Math::random().into());
    let copy = |place: Place| {
        let value = storage()?.get_item(&place.key_in(&old)).ok()??;
        storage()?.set_item(&place.key_in(&new), &value).ok()
    };
    for place in inherited {
        copy(place);
    }
    new
}

/// Tells the views that Back or Forward has made another entry the current one.
pub fn returned() {
    RETURNED.notify();
}
