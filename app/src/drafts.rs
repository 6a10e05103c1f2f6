//! Unsaved edits. Each is sent to the server as it is typed, so that closing the window loses
//! nothing.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::session::Start;
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::messages::Message;

use crate::http::call;
use crate::state::app;
use crate::ui::{alert, when};
use crate::words::say;

thread_local! {
    static UNSENT: RefCell<HashSet<Topic>> = RefCell::default();
    static SENDING: Cell<bool> = const { Cell::new(false) };
    /// The stamp that the server gave the drafts after this window last changed them.
    static OWN_STAMP: Cell<u64> = const { Cell::new(0) };
    /// How many times this window has changed a draft.
    static OWN_CHANGES: Cell<u64> = const { Cell::new(0) };
    static WINDOW: u64 = js_sys::Math::random().to_bits();
}

/// After a draft is sent, the next request waits one millisecond for this many of the draft's
/// bytes.
const BYTES_PER_MILLISECOND: usize = 100;
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

/// The key for the draft of a new note that begins from `origin`. It is the same each time in this
/// window, so that the draft is resumed, and differs in any other window.
pub fn new_key(origin: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    (WINDOW.with(u64::clone), origin).hash(&mut hasher);
    (hasher.finish() as u32).to_string()
}

pub fn kept(topic: &Topic) -> Option<Unsaved> {
    app()
        .drafts
        .read_untracked()
        .iter()
        .find(|draft| draft.topic == *topic)
        .cloned()
}

pub fn keep(draft: Unsaved) {
    let topic = draft.topic.clone();
    draft.file_among(&mut app().drafts.write());
    OWN_CHANGES.set(OWN_CHANGES.get() + 1);
    send(topic);
}

pub fn discard(topic: Topic) {
    keep(Unsaved::nothing(topic));
}

/// Replaces this window's drafts with the server's, which another window may have changed. If this
/// window has drafts that the server lacks, it sends them and keeps its own list.
pub fn replace_all(drafts: Vec<Unsaved>) {
    app()
        .draft_errors
        .get_untracked()
        .into_keys()
        .for_each(send);
    if !SENDING.get() {
        app().drafts.set(drafts);
    }
}

/// Fetches the drafts if something else has changed them: another window, a move or a purge.
pub fn reload_if_changed(stamp: u64) {
    if stamp != OWN_STAMP.get() && !SENDING.get() {
        spawn_local(async {
            let changes = OWN_CHANGES.get();
            // A slow reply does not have what was typed while it was on its way.
            if let Ok(session) = call(&Start {}).await
                && changes == OWN_CHANGES.get()
            {
                replace_all(session.drafts);
            }
        });
    }
}

/// Calls `changed` when the stored draft of `topic` differs from the one that an open form `holds`,
/// or is gone.
pub fn follow(
    topic: impl Fn() -> Topic + 'static,
    holds: impl Fn() -> Option<Unsaved> + 'static,
    changed: impl Fn(Option<Unsaved>) + 'static,
) {
    Effect::new(move || {
        app().drafts.track();
        let kept = kept(&untrack(&topic));
        if kept != untrack(&holds).filter(Unsaved::is_touched) {
            changed(kept);
        }
    });
}

/// Queues a draft for the server. Only one request is in flight at a time, so that an older text
/// never overwrites a newer one.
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
            Ok(()) => app().draft_errors.write().remove(&topic),
            Err(failure) => app().draft_errors.write().insert(topic, failure.message),
        };
        let bytes: usize = draft
            .start
            .iter()
            .chain(&draft.values)
            .map(String::len)
            .sum();
        set_timeout(
            send_next,
            Duration::from_millis((bytes / BYTES_PER_MILLISECOND) as u64).min(LONGEST_PAUSE),
        );
    });
}

/// A warning that shows while the server cannot store the draft of `topic`.
pub fn warning(topic: impl Fn() -> Topic + Send + Sync + 'static) -> AnyView {
    let reason = Memo::new(move |_| app().draft_errors.read().get(&topic()).cloned());
    let text = Signal::derive(move || {
        say(Message::new("draft-unkept").with("reason", reason.get().unwrap_or_default()))
    });
    when(move || reason.read().is_some(), move || alert(text))
}
