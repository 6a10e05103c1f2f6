//! The client's files. They hold no data, so they need no key.

use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, VARY,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};

use super::new_key;
use crate::assets::{gzipped, plain};

/// What stands for the nonce in the built page. It must match `app/Trunk.toml`.
const NONCE_PLACEHOLDER: &str = "MEMORIA_NONCE";

pub async fn serve(uri: Uri, headers: HeaderMap) -> Response {
    let response = match uri.path().trim_start_matches('/') {
        "" | "index.html" => page(),
        path => asset(
            path,
            headers
                .get(ACCEPT_ENCODING)
                .and_then(|value| value.to_str().ok())
                .unwrap_or_default(),
        ),
    };
    response.unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
}

fn page() -> Option<Response> {
    let Some(page) = plain("index.html") else {
        return Some(
            (
                StatusCode::NOT_FOUND,
                "This debug build has no client. Run `cargo xtask client`.",
            )
                .into_response(),
        );
    };
    let nonce = new_key().ok()?;
    let policy = format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
         font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let html = String::from_utf8_lossy(&page).replace(NONCE_PLACEHOLDER, &nonce);
    Some(([(CONTENT_SECURITY_POLICY, policy)], Html(html)).into_response())
}

fn asset(path: &str, accepted_encodings: &str) -> Option<Response> {
    // trunk puts a hash of these files' contents in their names.
    let is_hashed = [".css", ".js", ".wasm"]
        .iter()
        .any(|extension| path.ends_with(extension));
    let caching = if is_hashed {
        "max-age=31536000, immutable"
    } else {
        "max-age=86400"
    };
    let kind = mime_guess::from_path(path)
        .first_raw()
        .unwrap_or("text/plain");
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, caching),
        (VARY, "accept-encoding"),
    ];
    Some(
        match gzipped(path).filter(|_| accepted_encodings.contains("gzip")) {
            Some(packed) => (headers, [(CONTENT_ENCODING, "gzip")], packed).into_response(),
            None => (headers, plain(path)?).into_response(),
        },
    )
}
