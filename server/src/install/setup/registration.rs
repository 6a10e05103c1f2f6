//! What Claude Code's settings say of Memória as they stand.

use std::path::PathBuf;

use memoria_shared::messages::Message;
use memoria_store::{Result, Settings};
use serde_json::Value;

use super::client_file::ClientFile;
use super::clients::Client;
use super::{clients, entries, folders};
use crate::hook;

pub struct Registration {
    /// The programs that Claude Code would run as the server and as hooks.
    pub server: Option<String>,
    pub hooks: Vec<String>,
    pub has_sound_arguments: bool,
    /// The notes' folder, if the server's entry names one.
    pub home: Option<PathBuf>,
    /// The events that have no hook on the server's notes.
    pub unhooked_events: Vec<&'static str>,
    pub obstacles: Vec<Message>,
}

impl Registration {
    pub fn read(settings: &Settings, program: &str) -> Result<Self> {
        let servers_file = ClientFile::read(Client::ClaudeCode.servers_file(settings)?)?;
        let hooks_file = ClientFile::read(clients::claude_settings_file(settings)?)?;
        let entry =
            entries::server(&servers_file.settings, Client::ClaudeCode).unwrap_or(&Value::Null);
        let home = folders::named_by(entry, "MEMORIA_HOME", settings)?;
        let shares_home = |words: &Vec<String>| {
            hook::home_option(&words[2..])
                .is_some_and(|own| own.map(|own| settings.absolute(own)) == home)
        };
        let events = entries::hooks(&hooks_file.settings, program);
        let unhooked = events
            .iter()
            .filter(|(_, hooks)| !hooks.iter().any(shares_home));
        Ok(Self {
            server: entry["command"].as_str().map(str::to_owned),
            hooks: events
                .iter()
                .flat_map(|(_, hooks)| hooks)
                .map(|words| words[0].clone())
                .collect(),
            has_sound_arguments: entries::has_sound_arguments(entry),
            unhooked_events: unhooked.map(|(event, _)| *event).collect(),
            obstacles: obstacles(&servers_file, &hooks_file, program),
            home,
        })
    }
}

/// The user's own settings that keep Memória from working, and that `setup` leaves to them.
pub(super) fn obstacles(servers: &ClientFile, hooks: &ClientFile, program: &str) -> Vec<Message> {
    let projects = entries::overriding_projects(&servers.settings, program);
    let overridden = projects
        .into_iter()
        .map(|path| Message::new("setup-overridden").with("path", path));
    let are_hooks_off = hooks.settings.get("disableAllHooks") == Some(&Value::Bool(true));
    overridden
        .chain(
            are_hooks_off
                .then(|| Message::new("setup-hooks-off").with("path", hooks.path.display())),
        )
        .collect()
}
