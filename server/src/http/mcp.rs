//! The tools over Streamable HTTP. Host, Origin and the key are checked before a request gets here.

use std::sync::Arc;

use axum::Router;
use memoria_core::Memory;
use memoria_format::limits;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use crate::mcp::{Group, Server};

pub const PATH: &str = "/mcp";

pub fn routes(memory: &Memory) -> Router {
    let server = Server::new(memory, &Group::ALL);
    let config =
        StreamableHttpServerConfig::default().with_max_request_body_bytes(limits::FILE_BYTES);
    let sessions = Arc::new(LocalSessionManager::default());
    Router::new().route_service(
        PATH,
        StreamableHttpService::new(move || Ok(server.for_a_session()), sessions, config),
    )
}
