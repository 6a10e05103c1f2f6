//! Finding the folder that a client works in, which decides its project. Editors start the server
//! in the user's home, and a server over HTTP has many clients.

use std::path::{Path, PathBuf};

use axum::extract::Query;
use axum::http::request::Parts;
use memoria_store::Settings;
use memoria_store::files::real_path;
use rmcp::RoleServer;
use rmcp::model::{CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock};
use rmcp::service::RequestContext;
use serde::Deserialize;

use super::is_sessionless;
use super::roots::{self, Roots};

/// The folder that a tool call is made from. The error is the reply to send in place of the tool's.
pub async fn of_call(
    settings: &Settings,
    session: &Roots,
    request: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Result<Option<PathBuf>, Box<CallToolResponse>> {
    let http = context.extensions.get::<Parts>();
    // Hooks follow this variable too, and must agree with the tools on the project.
    let named = match http {
        Some(http) => in_address(http)?,
        None => settings.path_variable("CLAUDE_PROJECT_DIR"),
    };
    if named.is_some() {
        return Ok(named);
    }
    let capabilities = context.client_capabilities();
    let roots = if capabilities.is_none_or(|capabilities| capabilities.roots.is_none()) {
        None
    } else if is_sessionless(context) {
        Some(roots::of_request(request).ok_or_else(|| Box::new(roots::question().into()))?)
    } else {
        Some(session.of_session(context).await)
    };
    Ok(match (http, roots) {
        (Some(_), Some(roots)) => roots.into_iter().next(),
        (Some(_), None) => settings.working_folder.clone(),
        (None, roots) => of_own_client(settings, roots.unwrap_or_default()),
    })
}

/// The folder in an address such as `/mcp?folder=/code/shop`, for a client that has no roots.
fn in_address(http: &Parts) -> Result<Option<PathBuf>, Box<CallToolResponse>> {
    #[derive(Deserialize)]
    struct Address {
        folder: Option<PathBuf>,
    }
    const MISTAKE: &str = "Nothing was done. Tell the user: in the address of Memória's server, \
        folder must be the absolute path of one folder that exists.";

    let is_folder = |path: &PathBuf| path.is_absolute() && path.is_dir();
    match Query::try_from_uri(&http.uri) {
        Ok(Query(Address { folder })) if folder.iter().all(is_folder) => Ok(folder),
        _ => Err(Box::new(
            CallToolResult::error(vec![ContentBlock::text(MISTAKE)]).into(),
        )),
    }
}

/// The folder of the client that started this process: the one that it started it in, unless the
/// client's open folders are all elsewhere.
fn of_own_client(settings: &Settings, mut open: Vec<PathBuf>) -> Option<PathBuf> {
    if open.is_empty() {
        open = cursor_workspace(settings);
    }
    let start = started_in(settings);
    let holds_start = |folder: &PathBuf| {
        let start = start.as_deref().map(real_path);
        start.is_some_and(|start| start.starts_with(real_path(folder)))
    };
    if open.is_empty() || open.iter().any(holds_start) {
        start
    } else {
        open.into_iter().next()
    }
}

/// The folders that Cursor names in a variable. It joins them with commas, which a folder's name
/// may have too.
fn cursor_workspace(settings: &Settings) -> Vec<PathBuf> {
    let Some(joined) = settings.variable("WORKSPACE_FOLDER_PATHS") else {
        return Vec::new();
    };
    let paths = std::iter::once(joined).chain(joined.split(','));
    let paths = paths.map(|path| settings.absolute(path));
    paths.filter(|path| path.is_dir()).collect()
}

/// The process's folder. Copilot CLI starts a plugin's server in the plugin's folder, which is no
/// project; the conversation's folder, or else the shell's, then takes its place.
fn started_in(settings: &Settings) -> Option<PathBuf> {
    let plugin = settings.path_variable("CLAUDE_PLUGIN_ROOT");
    let is_plugin = |folder: &Path| plugin.as_deref().map(real_path) == Some(real_path(folder));
    let own = settings.working_folder.clone();
    own.filter(|own| !is_plugin(own))
        .or_else(|| crate::clients::copilot::conversation_folder(settings))
        .or_else(|| {
            settings
                .path_variable("PWD")
                .filter(|shell| !is_plugin(shell))
        })
}
