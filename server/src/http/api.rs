//! Routes each of the window's calls to its handler, and turns errors into replies.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use memoria_shared::api::session::Watch;
use memoria_shared::api::{Call, Failure};
use memoria_shared::messages::Language;
use memoria_store::{Error, Result};

use super::Store;
use super::context::RequestContext;

/// How often a waiting window looks for changes. With no window open, nothing looks.
const WATCH_PAUSE: Duration = Duration::from_millis(150);

pub type Routes = Router<Arc<Store>>;

pub fn routes(calls: impl Iterator<Item = Routes>) -> Routes {
    calls.fold(Router::new().route(Watch::PATH, post(watch)), Router::merge)
}

pub fn route<C: Call>(handler: fn(&RequestContext, C) -> Result<C::Reply>) -> Routes {
    let answer = move |State(store): State<Arc<Store>>,
                       headers: HeaderMap,
                       request: std::result::Result<Json<C>, JsonRejection>| async move {
        let Json(request) =
            request.map_err(|rejection| failure(rejection.status(), rejection.body_text()))?;
        in_core(store, &headers, move |context| handler(context, request))
            .await
            .map(Json)
    };
    Router::new().route(C::PATH, post(answer))
}

/// Holds the reply until something has changed, which is how changes are pushed.
async fn watch(
    State(store): State<Arc<Store>>,
    headers: HeaderMap,
    Json(Watch { seen }): Json<Watch>,
) -> Response {
    loop {
        tokio::time::sleep(WATCH_PAUSE).await;
        match in_core(Arc::clone(&store), &headers, |context| context.status()).await {
            Ok(status) if status == seen => {}
            changed => return changed.map(Json).into_response(),
        }
    }
}

type Refusal = (StatusCode, Json<Failure>);

/// Runs `work` on a thread of its own, because the core blocks.
async fn in_core<T: Send + 'static>(
    store: Arc<Store>,
    headers: &HeaderMap,
    work: impl FnOnce(&RequestContext) -> Result<T> + Send + 'static,
) -> std::result::Result<T, Refusal> {
    let language = headers
        .get(ACCEPT_LANGUAGE)
        .and_then(|value| Language::parse(value.to_str().ok()?))
        .unwrap_or_default();
    let done = tokio::task::spawn_blocking(move || {
        work(&RequestContext {
            store: &store,
            language,
        })
    })
    .await;
    done.map_err(|panic| failure(StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()))?
        .map_err(|error| {
            let status = match error {
                Error::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
                Error::NotFound(_) => StatusCode::NOT_FOUND,
                Error::Conflict(_) => StatusCode::CONFLICT,
                Error::Io { .. } | Error::Database(_) => StatusCode::INTERNAL_SERVER_ERROR,
            };
            failure(status, error.message().text(language))
        })
}

fn failure(status: StatusCode, message: String) -> Refusal {
    (
        status,
        Json(Failure {
            message,
            conflict: status == StatusCode::CONFLICT,
        }),
    )
}
