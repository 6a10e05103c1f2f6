//! Keeps other sites, and other users of this machine, out.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

const PROTECTIONS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    (
        "content-security-policy",
        "default-src 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
];

pub struct Guard {
    pub port: u16,
    pub key: String,
}

impl Guard {
    pub fn window_path(&self) -> String {
        format!("/?t={}", self.key)
    }
}

/// A new access key: 128 random bits, in hex.
pub fn new_key() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn header(request: &Request, name: HeaderName) -> Option<&str> {
    request
        .headers()
        .get(name)
        .map(|value| value.to_str().unwrap_or_default())
}

/// Refuses a foreign Host, which is how DNS rebinding shows, and a foreign Origin, which is another
/// site's script.
pub async fn require_own_origin(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let is_ours = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(guard.port)
    };
    let is_allowed = header(&request, header::HOST).is_some_and(is_ours)
        && header(&request, header::ORIGIN)
            .is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours));
    let mut response = match is_allowed {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            "Memória answers only its own address, on this computer.",
        )
            .into_response(),
    };
    for (name, value) in PROTECTIONS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

pub async fn require_key(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let offered = header(&request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    if offered.is_some_and(|(scheme, key)| {
        scheme.eq_ignore_ascii_case("bearer") && key.as_bytes().ct_eq(guard.key.as_bytes()).into()
    }) {
        return next.run(request).await;
    }
    (
        StatusCode::UNAUTHORIZED,
        [(header::WWW_AUTHENTICATE, "Bearer")],
        "Send Memória's key as a bearer token.",
    )
        .into_response()
}
