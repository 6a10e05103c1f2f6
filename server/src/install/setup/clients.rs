//! The MCP clients that `setup` knows, and where each keeps its servers.

use std::fs;
use std::path::PathBuf;

use memoria_shared::messages::Message;
use memoria_store::{Error, Result, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Client {
    #[default]
    #[value(alias = "claude")]
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    Codex,
    Gemini,
    Vscode,
}

impl Client {
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Cursor => "Cursor",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
            Self::Vscode => "VS Code",
        }
    }

    /// The key under which the client's settings file lists servers.
    pub fn servers_key(self) -> &'static str {
        match self {
            Self::Codex => "mcp_servers",
            Self::Vscode => "servers",
            _ => "mcpServers",
        }
    }

    pub fn wants_transport_named(self) -> bool {
        matches!(self, Self::ClaudeCode | Self::Vscode)
    }

    pub fn servers_file(self, settings: &Settings) -> Result<PathBuf> {
        let home = user_home(settings)?;
        Ok(match self {
            Self::ClaudeCode => settings
                .path_variable("CLAUDE_CONFIG_DIR")
                .unwrap_or(home)
                .join(".claude.json"),
            Self::ClaudeDesktop => store_app_data(settings)
                .unwrap_or_else(|| app_data(settings, home))
                .join("Claude")
                .join("claude_desktop_config.json"),
            Self::Cursor => home.join(".cursor").join("mcp.json"),
            Self::Codex => settings
                .path_variable("CODEX_HOME")
                .unwrap_or(home.join(".codex"))
                .join("config.toml"),
            Self::Gemini => home.join(".gemini").join("settings.json"),
            Self::Vscode => app_data(settings, home)
                .join("Code")
                .join("User")
                .join("mcp.json"),
        })
    }
}

/// Where Claude Code keeps the user's hooks and permissions.
pub fn claude_settings_file(settings: &Settings) -> Result<PathBuf> {
    Ok(memoria_store::sources::auto_memory::claude_folder(settings)
        .ok_or_else(no_user_home)?
        .join("settings.json"))
}

fn user_home(settings: &Settings) -> Result<PathBuf> {
    settings.user_home.clone().ok_or_else(no_user_home)
}

fn no_user_home() -> Error {
    Error::Refused(Message::new("setup-no-user-home"))
}

/// Where desktop programs keep their settings.
fn app_data(settings: &Settings, home: PathBuf) -> PathBuf {
    if cfg!(windows) {
        settings
            .path_variable("APPDATA")
            .unwrap_or(home.join(r"AppData\Roaming"))
    } else if cfg!(target_os = "macos") {
        home.join("Library/Application Support")
    } else {
        settings
            .path_variable("XDG_CONFIG_HOME")
            .unwrap_or(home.join(".config"))
    }
}

/// The private folder that Claude Desktop's MSIX build sees in place of `%APPDATA%`.
fn store_app_data(settings: &Settings) -> Option<PathBuf> {
    let packages = settings
        .path_variable("LOCALAPPDATA")
        .filter(|_| cfg!(windows))?
        .join("Packages");
    let mut packages = fs::read_dir(packages).ok()?.flatten();
    let claude =
        packages.find(|package| package.file_name().to_string_lossy().starts_with("Claude_"))?;
    Some(claude.path().join(r"LocalCache\Roaming"))
}
