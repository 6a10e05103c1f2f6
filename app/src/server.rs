//! Asking the server, once or for as long as a view lives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::session::{Poll, Start, Status, Watch};
use memoria_shared::api::{Call, Failure};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Headers, RequestInit, Response};

use crate::address::parameters;
use crate::drafts;
use crate::state::{Connection, app};
use crate::ui::toast;
use crate::words::text;

const RETRY: Duration = Duration::from_secs(1);

/// The key arrives in the address. It moves to this tab's storage, out of bookmarks and screenshots.
static KEY: LazyLock<String> = LazyLock::new(|| {
    let storage = window().session_storage().ok().flatten();
    let Some(key) = parameters().get("t") else {
        return storage.and_then(|storage| storage.get_item("key").ok()?).unwrap_or_default();
    };
    if storage.is_some_and(|storage| storage.set_item("key", &key).is_ok()) {
        app().address.read_untracked().replace();
    }
    key
});

fn failure(message: String) -> Failure {
    Failure { message, conflict: false }
}

async fn fetch(path: &str, body: &str, stop: Option<&AbortSignal>) -> Result<(u16, String), JsValue> {
    let headers = Headers::new()?;
    headers.set("authorization", &format!("Bearer {}", js_sys::encode_uri_component(&KEY)))?;
    headers.set("content-type", "application/json")?;
    headers.set("accept-language", app().language.get_untracked().code())?;
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_headers(&headers);
    request.set_signal(stop);
    request.set_body(&body.into());
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(path, &request)).await?.unchecked_into();
    Ok((response.status(), JsFuture::from(response.text()?).await?.as_string().unwrap_or_default()))
}

async fn post(path: &str, body: String, stop: Option<&AbortSignal>) -> Result<String, Failure> {
    let (connection, reply) = match fetch(path, &body, stop).await {
        Ok((200, reply)) => (Connection::Live, Ok(reply)),
        Ok((401, _)) => (Connection::Refused, Err(failure(text("refused-title")))),
        Ok((_, reply)) => (Connection::Live, Err(serde_json::from_str(&reply).unwrap_or_else(|_| failure(reply)))),
        Err(_) if stop.is_some_and(AbortSignal::aborted) => return Err(failure(String::new())),
        Err(_) => (Connection::Lost, Err(failure(text("lost-title")))),
    };
    if app().connection.get_untracked() != connection {
        app().connection.set(connection);
    }
    reply
}

async fn call_until<C: Call>(request: &C, stop: Option<&AbortSignal>) -> Result<C::Reply, Failure> {
    let reply = post(C::PATH, serde_json::to_string(request).expect("requests are plain data"), stop).await?;
    serde_json::from_str(&reply).map_err(|error| failure(error.to_string()))
}

pub async fn call<C: Call>(request: &C) -> Result<C::Reply, Failure> {
    call_until(request, None).await
}

/// Makes a change, and has the views ask again once, whether this or the watch hears of it first.
pub async fn change<C: Call>(request: &C) -> Result<C::Reply, Failure> {
    let before = app().status.get_untracked();
    let reply = call(request).await;
    match call(&Poll {}).await {
        Ok(status) if status.memories != before.memories => advance(status),
        // A dismissal or a tick changes no memory.
        _ => app().refresh(),
    }
    reply
}

/// Goes on with a reply. A failure is shown to the user.
pub fn then<T>(reply: impl Future<Output = Result<T, Failure>> + 'static, done: impl FnOnce(T) + 'static) {
    spawn_local(async move { reply.await.map_or_else(|failure| toast::fail(failure.message), done) });
}

pub fn send<C: Call>(request: C, done: impl FnOnce(C::Reply) + 'static) {
    then(async move { change(&request).await }, done);
}

/// Asks again whenever the request or the store changes. One request is out at a time, and the newest goes next.
pub fn follow<C: Call>(request: impl Fn() -> Option<C> + 'static, replied: impl Fn(C, C::Reply) + 'static) {
    let (next, busy, replied) = (Rc::new(RefCell::new(None)), Rc::new(Cell::new(false)), Rc::new(replied));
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
pub fn keep<C: Call>(latest: RwSignal<Option<C::Reply>>, request: impl Fn() -> Option<C> + 'static) {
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

/// Keeps in touch with the server while the page can be seen. A browser has only six connections to it for all its tabs.
pub fn connect() {
    let current = Cell::new(None::<AbortController>);
    let renew = move || {
        let next =
            AbortController::new().ok().filter(|_| !document().hidden() || app().session.read_untracked().is_none());
        next.iter().for_each(|next| attend(next.signal()));
        current.replace(next).iter().for_each(AbortController::abort);
    };
    renew();
    document().set_onvisibilitychange(Some(Closure::<dyn Fn()>::new(renew).into_js_value().unchecked_ref()));
}

fn attend(stop: AbortSignal) {
    spawn_local(async move {
        let Err(failure) = watch(&stop).await else { return };
        let connection = app().connection.get_untracked();
        if !stop.aborted() && connection != Connection::Refused {
            app().fault.set((connection == Connection::Live).then_some(failure.message));
            set_timeout(move || attend(stop), RETRY);
        }
    });
}

/// Starts or resumes the session, then waits on the server for each change.
async fn watch(stop: &AbortSignal) -> Result<(), Failure> {
    let mut session = call_until(&Start {}, Some(stop)).await?;
    app().fault.set(None);
    app().status.set(session.status);
    drafts::adopt(std::mem::take(&mut session.drafts));
    if app().session.read_untracked().is_none() {
        app().language.set(session.language);
        app().theme.set(session.theme);
        app().session.set(Some(session));
    } else {
        app().refresh();
    }
    while !document().hidden() {
        advance(call_until(&Watch { seen: app().status.get_untracked() }, Some(stop)).await?);
    }
    Ok(())
}

fn advance(status: Status) {
    let seen = app().status.get_untracked();
    // No view has to ask again for a draft's sake.
    app().status.maybe_update(|own| std::mem::replace(own, status) != Status { drafts: seen.drafts, ..status });
    if status.memories != seen.memories {
        app().refresh();
    }
    if status.drafts != seen.drafts {
        drafts::notice(status.drafts);
    }
}
