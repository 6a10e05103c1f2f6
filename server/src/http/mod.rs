//! The web server behind the window: the embedded client, the calls that it makes, and MCP over
//! HTTP.

mod api;
mod boxes;
mod client;
mod context;
mod guard;
mod handlers;
mod invitation;
mod json_body;
mod markdown;
mod mcp;
pub mod steady_key;

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
use memoria_core::Memory;
use memoria_format::limits;
use memoria_format::util::OrLog;
use memoria_index::Process;
use memoria_store::{Settings, Viewer};
use memoria_views::catalog::CatalogCache;
use memoria_views::undo_list::UndoList;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use self::guard::Guard;
pub use self::guard::new_key;
use self::invitation::Invitation;
use crate::install::ClientSettings;

/// What the handlers share.
struct Store {
    memory: Memory,
    catalogs: CatalogCache,
    clients: ClientSettings,
    undo_list: UndoList,
    is_sample: bool,
}

/// The web server. It runs on threads of its own until it is dropped.
pub struct Server {
    guard: Arc<Guard>,
    invitation_path: String,
    store: Arc<Store>,
    runtime: Option<Runtime>,
}

impl Server {
    /// Listens on 127.0.0.1. Port 0 takes any that is free.
    pub fn start(settings: Settings, port: u16, key: String, is_sample: bool) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
        let guard = Arc::new(Guard {
            port: listener.local_addr()?.port(),
            key,
        });
        let memory = Memory::new(settings, Viewer::Person, Process::Server);
        let store = Arc::new(Store {
            memory: memory.clone(),
            catalogs: CatalogCache::default(),
            clients: ClientSettings::new(memory.settings().clone()),
            undo_list: UndoList::default(),
            is_sample,
        });
        // If the sweep fails, it fails again on the first call, where the error can be shown.
        std::thread::spawn(move || {
            memory
                .scope()
                .and_then(|scope| memory.index().start_sweep(&scope))
                .or_log("start the first sweep")
        });
        // Small replies would otherwise wait 40 ms for an acknowledgement.
        let listener =
            axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        let invitation = Invitation::to(guard.window_path())?;
        runtime.spawn(
            axum::serve(
                listener,
                router(Arc::clone(&store), &guard, invitation.routes),
            )
            .into_future(),
        );
        Ok(Self {
            guard,
            invitation_path: invitation.path,
            store,
            runtime: Some(runtime),
        })
    }

    /// Reads every card while a window starts. A server that only answers MCP clients never holds
    /// the cards.
    pub fn expect_window(&self) {
        let store = Arc::clone(&self.store);
        std::thread::spawn(move || {
            store
                .catalogs
                .current(&store.memory)
                .or_log("read the cards")
                .is_some()
        });
    }

    pub fn port(&self) -> u16 {
        self.guard.port
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port())
    }

    /// The address that opens the window.
    pub fn url(&self) -> String {
        self.origin() + &self.guard.window_path()
    }

    /// An address that leads to the window once, and holds no key.
    pub fn invitation(&self) -> String {
        self.origin() + &self.invitation_path
    }

    pub fn mcp_url(&self) -> String {
        self.origin() + mcp::PATH
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.store.memory.close();
        // Writes are atomic, so nothing that is still running needs to finish.
        self.runtime
            .take()
            .into_iter()
            .for_each(Runtime::shutdown_background);
    }
}

fn router(store: Arc<Store>, guard: &Arc<Guard>, public: Router) -> Router {
    let tools = mcp::routes(&store.memory);
    api::routes(handlers::routes())
        // The limit fits any text that the core accepts, however much JSON has to escape it.
        .layer(DefaultBodyLimit::max(limits::FILE_BYTES))
        .with_state(store)
        .merge(tools)
        .route_layer(middleware::map_request(json_body::mend))
        .route_layer(middleware::from_fn_with_state(
            Arc::clone(guard),
            guard::require_key,
        ))
        .merge(public)
        .fallback(axum::routing::get(client::serve))
        .layer(middleware::from_fn_with_state(
            Arc::clone(guard),
            guard::require_own_origin,
        ))
}
