//! Keeps the views up to date with the server: sends changes, repeats requests when the store
//! changes, and watches for changes made elsewhere.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::session::{Poll, Start, Status, Watch};
use memoria_shared::api::{Call, Failure};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{AbortController, AbortSignal};

use crate::drafts;
use crate::http::{call, call_until};
use crate::state::{Connection, app};
use crate::ui::toast;

const RETRY: Duration = Duration::from_secs(1);

/// Sends a request that changes the store, then refreshes the views. They refresh once, even if the
/// watch reports the same change first.
pub async fn change<C: Call>(request: &C) -> Result<C::Reply, Failure> {
    let before = app().status.get_untracked();
    let reply = call(request).await;
    match call(&Poll {}).await {
        Ok(status) if status.memories != before.memories => apply_status(status),
        // Dismissing a finding or ticking an item changes no memory, but the views still need a
        // refresh.
        _ => app().refresh(),
    }
    reply
}

/// Waits for `reply` and passes it to `done`. A failure is shown in a toast instead.
pub fn then<T>(
    reply: impl Future<Output = Result<T, Failure>> + 'static,
    done: impl FnOnce(T) + 'static,
) {
    spawn_local(async move {
        reply
            .await
            .map_or_else(|failure| toast::fail(failure.message), done)
    });
}

pub fn send<C: Call>(request: C, done: impl FnOnce(C::Reply) + 'static) {
    then(async move { change(&request).await }, done);
}

/// Sends `request` again whenever it or the store changes, and passes each reply to `replied`. Only
/// one request is in flight at a time, and only the newest waiting one is sent next.
pub fn follow<C: Call>(
    request: impl Fn() -> Option<C> + 'static,
    replied: impl Fn(C, C::Reply) + 'static,
) {
    let (next, busy, replied) = (
        Rc::new(RefCell::new(None)),
        Rc::new(Cell::new(false)),
        Rc::new(replied),
    );
    let alive = StoredValue::new(());
    Effect::new(move || {
        app().revision.track();
        next.replace(request());
        if busy.replace(true) {
            return;
        }
        let (next, busy, replied) = (next.clone(), busy.clone(), replied.clone());
        spawn_local(async move {
            while let Some(request) = next.take() {
                match call(&request).await {
                    _ if alive.is_disposed() => return,
                    Ok(reply) => replied(request, reply),
                    Err(failure) if app().connection.get_untracked() == Connection::Live => {
                        toast::fail(failure.message)
                    }
                    Err(_) => {}
                }
            }
            busy.set(false);
        });
    });
}

/// Keeps `latest` at the newest reply to `request`.
pub fn keep<C: Call>(
    latest: RwSignal<Option<C::Reply>>,
    request: impl Fn() -> Option<C> + 'static,
) {
    follow(request, move |_, reply| {
        if latest.read_untracked().as_ref() != Some(&reply) {
            latest.set(Some(reply));
        }
    });
}

/// The newest reply to `request`; `None` until the first one comes.
pub fn live<C: Call>(request: impl Fn() -> Option<C> + 'static) -> RwSignal<Option<C::Reply>> {
    let latest = RwSignal::new(None);
    keep(latest, request);
    latest
}

/// Watches the server for changes while the page is visible. A hidden page stops watching, because
/// a browser allows only six connections to one server across all its tabs.
pub fn connect() {
    let current = Cell::new(None::<AbortController>);
    let renew = move || {
        let next = AbortController::new()
            .ok()
            .filter(|_| !document().hidden() || app().session.read_untracked().is_none());
        next.iter().for_each(|next| watch_with_retry(next.signal()));
        current
            .replace(next)
            .iter()
            .for_each(AbortController::abort);
    };
    renew();
    document().set_onvisibilitychange(Some(
        Closure::<dyn Fn()>::new(renew)
            .into_js_value()
            .unchecked_ref(),
    ));
}

fn watch_with_retry(stop: AbortSignal) {
    spawn_local(async move {
        let Err(failure) = watch(&stop).await else {
            return;
        };
        let connection = app().connection.get_untracked();
        if !stop.aborted() && connection != Connection::Refused {
            app()
                .store_error
                .set((connection == Connection::Live).then_some(failure.message));
            set_timeout(move || watch_with_retry(stop), RETRY);
        }
    });
}

/// Starts or resumes the session, then waits on the server for each change.
async fn watch(stop: &AbortSignal) -> Result<(), Failure> {
    let mut session = call_until(&Start {}, Some(stop)).await?;
    app().store_error.set(None);
    app().status.set(session.status);
    drafts::replace_all(std::mem::take(&mut session.drafts));
    if app().session.read_untracked().is_none() {
        app().language.set(session.language);
        app().theme.set(session.theme);
        app().session.set(Some(session));
    } else {
        app().refresh();
    }
    while !document().hidden() {
        apply_status(
            call_until(
                &Watch {
                    seen: app().status.get_untracked(),
                },
                Some(stop),
            )
            .await?,
        );
    }
    Ok(())
}

fn apply_status(status: Status) {
    let seen = app().status.get_untracked();
    // If only the drafts have changed, the views are not notified.
    app().status.maybe_update(|own| {
        std::mem::replace(own, status)
            != Status {
                drafts: seen.drafts,
                ..status
            }
    });
    if status.memories != seen.memories {
        app().refresh();
    }
    if status.drafts != seen.drafts {
        drafts::reload_if_changed(status.drafts);
    }
}
