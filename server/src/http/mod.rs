//! The web server behind the window: the embedded client, and the calls that it makes.

mod api;
mod client;
mod guard;
mod handlers;
mod markdown;

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
use memoria_core::atlas::AtlasCache;
use memoria_core::{Memory, limits};
use tokio::net::TcpListener;

use self::guard::Guard;
pub use self::guard::new_key;

/// What the handlers share.
struct Store {
    memory: Memory,
    atlases: AtlasCache,
    is_sample: bool,
}

/// A server that has its port and its key, and is ready to run.
pub struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
    /// The routes that need the key.
    private: Router,
}

impl Server {
    /// Listens on 127.0.0.1. Port 0 takes any that is free. `memory` must be a person's, and watched.
    pub async fn bind(memory: Memory, port: u16, key: String, is_sample: bool) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let guard = Arc::new(Guard { port: listener.local_addr()?.port(), key });
        let store = Arc::new(Store { memory, atlases: AtlasCache::default(), is_sample });
        // Reads the store while the browser starts. A failure comes again on the first call, where it can be shown.
        let early = Arc::clone(&store);
        std::thread::spawn(move || early.atlases.current(&early.memory).map(drop));
        // Room for any text that the core accepts, however much JSON has to escape it.
        let private = api::routes().layer(DefaultBodyLimit::max(limits::FILE_BYTES)).with_state(store);
        Ok(Self { listener, guard, private })
    }

    /// Adds routes behind the same Host, Origin and key checks.
    #[must_use]
    #[allow(dead_code, reason = "only `memoria serve` adds routes")]
    pub fn with(self, routes: Router) -> Self {
        Self { private: self.private.merge(routes), ..self }
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.guard.port)
    }

    /// The address that opens the window.
    pub fn url(&self) -> String {
        format!("{}/?t={}", self.origin(), self.guard.key)
    }

    /// Serves until the future is dropped.
    pub async fn run(self) -> io::Result<()> {
        let router = self
            .private
            .route_layer(middleware::from_fn_with_state(Arc::clone(&self.guard), guard::require_key))
            .fallback(axum::routing::get(client::serve))
            .layer(middleware::from_fn_with_state(self.guard, guard::require_own_origin));
        // Small replies would otherwise wait 40 ms for an acknowledgement.
        let listener = axum::serve::ListenerExt::tap_io(self.listener, |stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, router).await
    }
}
