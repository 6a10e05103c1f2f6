//! The offers to undo the window's latest changes. Each shows for a while as a toast, and Ctrl+Z
//! takes up the newest even after that.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use icondata_lu::{LuCircleCheck, LuUndo2, LuX};
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use web_sys::Element;

use super::{button, icon, icon_button};
use crate::state::{UndoOffer, app};

const SHOWN_FOR: Duration = Duration::from_secs(15);
const MOST_SHOWN: usize = 3;

pub fn offer_undo(text: String, undo: impl Fn() + Send + Sync + 'static) {
    static OFFERED: AtomicUsize = AtomicUsize::new(0);
    let number = OFFERED.fetch_add(1, Ordering::Relaxed);
    app().toast.set(None);
    app().undo_offers.write().push(UndoOffer {
        number,
        text,
        is_shown: true,
        undo: Arc::new(undo),
    });
    set_timeout(move || hide(number), SHOWN_FOR);
}

fn hide(number: usize) {
    for offer in app().undo_offers.write().iter_mut() {
        offer.is_shown &= offer.number != number;
    }
}

fn take_up(offer: &UndoOffer) {
    let offers = app().undo_offers;
    offers.update(|offers| offers.retain(|other| other.number != offer.number));
    (offer.undo)();
}

/// Whether a key is Ctrl+Z, or ⌘Z, outside the fields and dialogs that have an undo of their own.
fn is_undo_key(event: &KeyboardEvent) -> bool {
    let key = event.key();
    let is_z = key.eq_ignore_ascii_case("z") || !key.is_ascii() && event.code() == "KeyZ";
    let is_plain = !(event.shift_key() || event.alt_key() || event.repeat());
    let target = event_target::<Element>(event);
    is_z && is_plain
        && (event.ctrl_key() || event.meta_key())
        && target.matches("input:not([type=checkbox]), textarea") != Ok(true)
        && matches!(document().query_selector("dialog[open]"), Ok(None))
}

pub fn offers() -> AnyView {
    window_event_listener(ev::keydown, |event| {
        let newest = app().undo_offers.read_untracked().last().cloned();
        if let Some(offer) = newest.filter(|_| is_undo_key(&event)) {
            event.prevent_default();
            take_up(&offer);
        }
    });
    let shown = || {
        let offers = app().undo_offers.get();
        let mut shown = Vec::from_iter(offers.into_iter().filter(|offer| offer.is_shown));
        shown.split_off(shown.len().saturating_sub(MOST_SHOWN))
    };
    let toast = |offer: UndoOffer| {
        let (number, text) = (offer.number, offer.text.clone());
        view! {
            <div class="toast">
                {icon(LuCircleCheck)}
                <span>{text}</span>
                {button("quiet", Some(LuUndo2), "undo", move || take_up(&offer))}
                {icon_button(LuX, "close", move || hide(number))}
            </div>
        }
    };
    view! { <For each=shown key=|offer| offer.number children=toast /> }.into_any()
}
