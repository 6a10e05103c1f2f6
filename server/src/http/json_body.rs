//! Mends a request's JSON before the window's API or MCP parses it.

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use memoria_format::json_escapes::replace_lone_surrogates;
use memoria_format::limits::FILE_BYTES;

pub async fn mend(request: Request) -> Result<Request, (StatusCode, String)> {
    // Each route refuses a body that is too long in its own way.
    if request.body().size_hint().lower() > FILE_BYTES as u64 {
        return Ok(request);
    }
    let (head, body) = request.into_parts();
    let bytes = to_bytes(body, FILE_BYTES).await;
    let mut bytes =
        Vec::from(bytes.map_err(|cause| (StatusCode::PAYLOAD_TOO_LARGE, cause.to_string()))?);
    replace_lone_surrogates(&mut bytes);
    Ok(Request::from_parts(head, Body::from(bytes)))
}
