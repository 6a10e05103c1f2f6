//! Sends one request to the server, and records whether the server could be reached.

use leptos::prelude::*;
use memoria_shared::api::{Call, Failure};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, Response};

use crate::key;
use crate::state::{Connection, app};
use crate::words::text;

fn failure(message: String) -> Failure {
    Failure {
        message,
        conflict: false,
    }
}

async fn fetch(
    path: &str,
    body: &str,
    stop: Option<&AbortSignal>,
) -> Result<(u16, String), JsValue> {
    let headers = Headers::new()?;
    headers.set(
        "authorization",
        &format!("Bearer {}", js_sys::encode_uri_component(&key::current())),
    )?;
    headers.set("content-type", "application/json")?;
    headers.set("accept-language", app().language.get_untracked().code())?;
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_headers(&headers);
    request.set_signal(stop);
    request.set_body(&body.into());
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(path, &request))
        .await?
        .unchecked_into();
    Ok((
        response.status(),
        JsFuture::from(response.text()?)
            .await?
            .as_string()
            .unwrap_or_default(),
    ))
}

async fn post(path: &str, body: String, stop: Option<&AbortSignal>) -> Result<String, Failure> {
    let (connection, reply) = match fetch(path, &body, stop).await {
        Ok((200, reply)) => (Connection::Live, Ok(reply)),
        Ok((401, _)) => (Connection::Refused, Err(failure(text("refused-title")))),
        Ok((_, reply)) => (
            Connection::Live,
            Err(serde_json::from_str(&reply).unwrap_or_else(|_| failure(reply))),
        ),
        Err(_) if stop.is_some_and(AbortSignal::aborted) => return Err(failure(String::new())),
        Err(_) => (Connection::Lost, Err(failure(text("lost-title")))),
    };
    if app().connection.get_untracked() != connection {
        app().connection.set(connection);
    }
    reply
}

/// Like [`call`], but gives up when `stop` is aborted.
pub async fn call_until<C: Call>(
    request: &C,
    stop: Option<&AbortSignal>,
) -> Result<C::Reply, Failure> {
    let reply = post(
        C::PATH,
        serde_json::to_string(request).expect("requests are plain data"),
        stop,
    )
    .await?;
    serde_json::from_str(&reply).map_err(|error| failure(error.to_string()))
}

pub async fn call<C: Call>(request: &C) -> Result<C::Reply, Failure> {
    call_until(request, None).await
}
