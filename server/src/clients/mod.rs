//! The agents that run Memória. Each has a module with all that is particular to it: its events,
//! the form of its answers, and where its settings are.

pub mod claude_code;
mod claude_desktop;
mod codex;
pub mod copilot;
mod cursor;
pub mod dialect;
pub mod files;
mod gemini;
mod opencode;
mod patch;
mod tool_call;
mod vscode;

use dialect::{Dialect, Payload};
use files::{Files, HooksFile};
use memoria_store::{Result, Settings};

pub const ALL: [&Client; 8] = [
    &claude_code::CLIENT,
    &claude_desktop::CLIENT,
    &codex::CLIENT,
    &copilot::CLIENT,
    &cursor::CLIENT,
    &gemini::CLIENT,
    &opencode::CLIENT,
    &vscode::CLIENT,
];

pub struct Client {
    /// Its name on the command line and in the activity log.
    pub id: &'static str,
    pub name: &'static str,
    /// The name in its MCP handshake, under which its tool calls are logged.
    pub mcp_name: &'static str,
    pub files: Files,
    pub hooks: Option<Hooks>,
}

pub struct Hooks {
    pub file: HooksFile,
    pub dialect: Dialect,
    /// The ids of the other clients that run the hooks which were written for this one.
    pub also_run_by: &'static [&'static str],
}

impl Client {
    pub fn by_id(id: &str) -> Option<&'static Self> {
        let id = if id == "claude" { "claude-code" } else { id };
        ALL.into_iter().find(|client| client.id == id)
    }

    pub fn is_default(&self) -> bool {
        self.id == claude_code::CLIENT.id
    }

    /// The client that sent an event to a hook which was written for this one.
    pub fn sender(&'static self, payload: &Payload, settings: &Settings) -> &'static Self {
        let others = self.hooks.iter().flat_map(|hooks| hooks.also_run_by);
        let is_sender = |hooks: &Hooks| (hooks.dialect.is_sender)(payload, settings);
        others
            .filter_map(|id| Self::by_id(id))
            .find(|other| other.hooks.as_ref().is_some_and(is_sender))
            .unwrap_or(self)
    }
}

/// The name that people know a client by, from the one in the activity log.
pub fn proper_name(logged: &str) -> &str {
    let known = ALL
        .into_iter()
        .find(|client| [client.id, client.mcp_name].contains(&logged));
    known.map_or(logged, |client| client.name)
}

/// The environment, with the project's folder as a client names it in place of the working folder.
pub fn settings() -> Result<Settings> {
    let mut settings = Settings::from_environment()?;
    settings.working_folder = claude_code::project_folder(&settings).or(settings.working_folder);
    Ok(settings)
}
