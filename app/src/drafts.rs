//! Unsaved edits. They go to the server as they are typed, so that closing the window loses none.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::drafts::{Topic, Unsaved};
use memoria_shared::api::session::Start;
use memoria_shared::catalogue::Message;

use crate::http::call;
use crate::state::app;
use crate::ui::{alert, when};
use crate::words::say;

thread_local! {
    static UNSENT: RefCell<HashSet<Topic>> = RefCell::default();
    static SENDING: Cell<bool> = const { Cell::new(false) };
    /// The server's stamp after our last change.
    static OWN_STAMP: Cell<u64> = const { Cell::new(0) };
}

/// After a draft has been sent, the next waits a millisecond for so many of its bytes.
const BYTES_PER_MILLISECOND: usize = 100;
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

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

/// Fetches the drafts if someone else has changed them: another window, a move or a purge.
pub fn notice(stamp: u64) {
    if stamp != OWN_STAMP.get() && !SENDING.get() {
        spawn_local(async { call(&Start {}).await.into_iter().for_each(|session| adopt(session.drafts)) });
    }
}

/// Tells an open form when its topic's draft is no longer what it `holds`, or is gone.
pub fn follow(
    topic: Topic,
    holds: impl Fn() -> Option<Unsaved> + 'static,
    changed: impl Fn(Option<Unsaved>) + 'static,
) {
    Effect::new(move || {
        app().drafts.track();
        let kept = kept(&topic);
        if kept != untrack(&holds).filter(Unsaved::is_touched) {
            changed(kept);
        }
    });
}

/// One request is out at a time, so that an older text never overtakes a newer.
fn send(topic: Topic) {
    UNSENT.with_borrow_mut(|unsent| unsent.insert(topic));
    if !SENDING.get() {
        send_next();
    }
}

fn send_next() {
    let next = UNSENT.with_borrow_mut(|unsent| unsent.extract_if(|_| true).next());
    SENDING.set(next.is_some());
    let Some(topic) = next else { return };
    spawn_local(async move {
        let draft = kept(&topic).unwrap_or_else(|| Unsaved::nothing(topic.clone()));
        match call(&draft).await.map(|stamp| OWN_STAMP.set(stamp)) {
            Ok(()) => app().unkept.write().remove(&topic),
            Err(failure) => app().unkept.write().insert(topic, failure.message),
        };
        let bytes: usize = draft.start.iter().chain(&draft.values).map(String::len).sum();
        set_timeout(send_next, Duration::from_millis((bytes / BYTES_PER_MILLISECOND) as u64).min(LONGEST_PAUSE));
    });
}

/// Says so while this draft is only in the page.
pub fn warning(topic: Topic) -> AnyView {
    let reason = Memo::new(move |_| app().unkept.read().get(&topic).cloned());
    let text =
        Signal::derive(move || say(Message::new("draft-unkept").with("reason", reason.get().unwrap_or_default())));
    when(move || reason.read().is_some(), move || alert(text))
}
