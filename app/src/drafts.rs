//! Unsaved edits. Each keystroke goes to the server, so that closing the window loses none.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::drafts::{Topic, Unsaved};
use memoria_shared::catalogue::Message;

use crate::server::call;
use crate::state::app;
use crate::ui::{alert, when};
use crate::words::say;

thread_local! {
    static UNSENT: RefCell<HashSet<Topic>> = RefCell::default();
    static SENDING: Cell<bool> = const { Cell::new(false) };
}

pub fn kept(topic: &Topic) -> Option<Unsaved> {
    app().drafts.read_untracked().iter().find(|draft| draft.topic == *topic).cloned()
}

pub fn keep(draft: Unsaved) {
    let topic = draft.topic.clone();
    draft.file_among(&mut app().drafts.write());
    send(topic);
}

pub fn discard(topic: Topic) {
    keep(Unsaved::nothing(topic));
}

/// Takes the server's drafts, which another window may have changed, unless it lacks some of ours.
pub fn adopt(drafts: Vec<Unsaved>) {
    app().unkept.get_untracked().into_keys().for_each(send);
    if !SENDING.get() {
        app().drafts.set(drafts);
    }
}

/// One request is out at a time, so that an older text never overtakes a newer.
fn send(topic: Topic) {
    UNSENT.with_borrow_mut(|unsent| unsent.insert(topic));
    if SENDING.replace(true) {
        return;
    }
    spawn_local(async {
        while let Some(topic) = UNSENT.with_borrow_mut(|unsent| unsent.extract_if(|_| true).next()) {
            match call(&kept(&topic).unwrap_or_else(|| Unsaved::nothing(topic.clone()))).await {
                Ok(()) => app().unkept.write().remove(&topic),
                Err(failure) => app().unkept.write().insert(topic, failure.message),
            };
        }
        SENDING.set(false);
    });
}

/// Says so while this draft is only in the page.
pub fn warning(topic: Topic) -> AnyView {
    let reason = Memo::new(move |_| app().unkept.read().get(&topic).cloned());
    let text =
        Signal::derive(move || say(Message::new("draft-unkept").with("reason", reason.get().unwrap_or_default())));
    when(move || reason.read().is_some(), move || alert(text))
}
