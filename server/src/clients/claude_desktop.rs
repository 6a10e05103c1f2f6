//! Claude Desktop, which has no hooks.

use std::fs;
use std::path::PathBuf;

use memoria_store::Settings;

use super::Client;
use super::files::{Files, app_data};

pub const CLIENT: Client = Client {
    id: "claude-desktop",
    name: "Claude Desktop",
    mcp_name: "claude-ai",
    files: Files::common("claude-desktop", folder, |settings| {
        Some(folder(settings)?.join("claude_desktop_config.json"))
    }),
    hooks: None,
};

fn folder(settings: &Settings) -> Option<PathBuf> {
    Some(
        store_app_data(settings)
            .or_else(|| app_data(settings))?
            .join("Claude"),
    )
}

/// The private folder that the MSIX build sees in place of `%APPDATA%`.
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
