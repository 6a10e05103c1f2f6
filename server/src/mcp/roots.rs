//! Asking a client which folders it has open, which MCP calls its roots.

#![expect(
    deprecated,
    reason = "the protocol is phasing roots out, but editors have no other way"
)]

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use memoria_format::util::OrLog;
use percent_encoding::percent_decode_str;
use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, InputRequest, InputRequiredResult, ListRootsRequest, ListRootsResult,
};
use rmcp::service::RequestContext;
use tokio::sync::Mutex;

/// How long a tool call waits for the client to list its roots.
const PATIENCE: Duration = Duration::from_secs(3);
/// The key of the question in a request that has no session, and the state that marks its retry.
const QUESTION: &str = "roots";

/// One session's roots, kept until the client says that they have changed.
#[derive(Clone, Default)]
pub struct Roots(Arc<Mutex<Option<Vec<PathBuf>>>>);

impl Roots {
    /// The session's folders. A client that does not answer in time is asked again on its next
    /// call.
    pub async fn of_session(&self, context: &RequestContext<RoleServer>) -> Vec<PathBuf> {
        let mut known = self.0.lock().await;
        if known.is_none() {
            let answer = tokio::time::timeout(PATIENCE, context.peer.list_roots()).await;
            *known = answer
                .or_log("wait for the client's roots")
                .map(|answer| folders(answer.or_log("list the client's roots")));
        }
        known.clone().unwrap_or_default()
    }

    pub async fn forget(&self) {
        *self.0.lock().await = None;
    }
}

/// The folders that a request with no session brings. `None` until it has been asked for them.
pub fn of_request(request: &CallToolRequestParams) -> Option<Vec<PathBuf>> {
    let answers = request.input_responses.as_ref();
    let answer = answers.and_then(|answers| answers.get(QUESTION));
    let listed = answer.and_then(|answer| {
        serde_json::from_value(answer.clone()).or_log("read the client's roots")
    });
    (answer.is_some() || request.request_state.is_some()).then(|| folders(listed))
}

/// The reply that has a client send its request again, with its roots.
pub fn question() -> InputRequiredResult {
    let list = InputRequest::ListRoots(ListRootsRequest::default());
    InputRequiredResult::new(
        Some([(QUESTION.to_owned(), list)].into()),
        Some(QUESTION.to_owned()),
    )
}

/// The roots that are folders on this machine.
fn folders(listed: Option<ListRootsResult>) -> Vec<PathBuf> {
    let roots = listed.into_iter().flat_map(|listed| listed.roots);
    roots
        .filter_map(|root| local_path(&root.uri))
        .filter(|path| path.is_absolute() && path.is_dir())
        .collect()
}

/// The path in a `file:` address. Some clients send a bare path instead.
fn local_path(uri: &str) -> Option<PathBuf> {
    let Some(rest) = uri.strip_prefix("file://") else {
        return Some(uri.into());
    };
    let path = rest.strip_prefix("localhost").unwrap_or(rest);
    let path = percent_decode_str(path).decode_utf8().ok()?;
    // On Windows a slash comes before the drive, as in `file:///c%3A/shop`.
    let on_drive = path.strip_prefix('/').filter(|_| cfg!(windows));
    Some(on_drive.unwrap_or(&path).into())
}
