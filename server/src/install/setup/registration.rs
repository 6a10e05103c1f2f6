//! What a client's settings say of Memória as they stand.

use std::path::PathBuf;

use memoria_shared::messages::Message;
use memoria_store::{Result, Settings};
use serde_json::Value;

use super::client_file::{ClientFiles, locate};
use super::file_change::read_text;
use super::{folders, hook_list, hook_script, server_entry};
use crate::clients::Client;
use crate::clients::files::{HooksForm, Object, Present, SERVER};
use crate::hook::Options;
use crate::install::about;

pub struct Registration {
    /// The programs that the client would run as the server and as hooks.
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
    /// `None` for a client that has neither the server nor a hook.
    pub fn read(client: &Client, settings: &Settings, program: &str) -> Result<Option<Self>> {
        if !is_mentioned(client, settings) {
            return Ok(None);
        }
        let mut files = ClientFiles::default();
        let servers = files.open(&locate(client.files.servers, settings)?)?;
        let entry = server_entry::find(&servers.settings, &client.files).unwrap_or_default();
        let home = folders::named_by(&entry, "MEMORIA_HOME", settings)?;
        let events = hooks_by_event(client, &mut files, settings, program)?;
        let fits = |words: &Vec<String>| {
            Options::parse(&words[2..]).is_some_and(|own| {
                own.client.id == client.id && own.home.map(|own| settings.absolute(own)) == home
            })
        };
        let unhooked = events.iter().filter(|(_, hooks)| !hooks.iter().any(fits));
        let registration = Self {
            server: entry["command"].as_str().map(str::to_owned),
            hooks: events
                .iter()
                .flat_map(|(_, hooks)| hooks)
                .map(|words| words[0].clone())
                .collect(),
            has_sound_arguments: server_entry::has_sound_arguments(&entry),
            unhooked_events: unhooked.map(|(event, _)| *event).collect(),
            obstacles: obstacles(client, &mut files, settings, program)?,
            home,
        };
        Ok(
            (registration.server.is_some() || !registration.hooks.is_empty())
                .then_some(registration),
        )
    }
}

/// The files that say whether a client runs Memória.
pub fn settings_files(client: &Client, settings: &Settings) -> impl Iterator<Item = PathBuf> {
    let hooks = client.hooks.as_ref().map(|hooks| hooks.file.path);
    [client.files.servers]
        .into_iter()
        .chain(hooks)
        .filter_map(|place| place(settings))
}

/// Whether Memória's name is in the client's files at all. If not, their faults are not its
/// concern.
fn is_mentioned(client: &Client, settings: &Settings) -> bool {
    settings_files(client, settings)
        .any(|path| read_text(&path).is_ok_and(|text| text.contains(SERVER)))
}

/// Whether the client runs Memória as a plugin, which needs no entry of its own.
pub fn has_plugin(client: &Client, settings: &Settings) -> Result<bool> {
    let file = client.hooks.as_ref().map(|hooks| &hooks.file);
    let Some(file) = file
        .filter(|file| matches!(file.form, HooksForm::List(_)) && is_mentioned(client, settings))
    else {
        return Ok(false);
    };
    let mut files = ClientFiles::default();
    let hooks = files.open(&locate(file.path, settings)?)?;
    Ok(!(client.files.plugins)(&hooks.settings).is_empty())
}

/// The command lines of Memória's hooks for one event.
type EventHooks = (&'static str, Vec<Vec<String>>);

fn hooks_by_event(
    client: &Client,
    files: &mut ClientFiles,
    settings: &Settings,
    program: &str,
) -> Result<Vec<EventHooks>> {
    let Some(hooks) = &client.hooks else {
        return Ok(Vec::new());
    };
    let (path, events) = (
        locate(hooks.file.path, settings)?,
        hooks.dialect.events.iter(),
    );
    Ok(match &hooks.file.form {
        HooksForm::List(form) => {
            let file = files.open(&path)?;
            events
                .map(|event| {
                    (
                        event.name,
                        hook_list::find(&file.settings, form, event, program),
                    )
                })
                .collect()
        }
        HooksForm::Script(template) => {
            let lines = Vec::from_iter(hook_script::find(&path, template)?);
            events.map(|event| (event.name, lines.clone())).collect()
        }
    })
}

/// The user's own settings that keep Memória from working, and that `setup` leaves to them.
pub(super) fn obstacles(
    client: &Client,
    files: &mut ClientFiles,
    settings: &Settings,
    program: &str,
) -> Result<Vec<Message>> {
    let (mut hooks, mut hooks_path) = (Object::new(), PathBuf::new());
    if let Some(file) = client.hooks.as_ref().map(|hooks| &hooks.file)
        && matches!(file.form, HooksForm::List(_))
    {
        hooks_path = locate(file.path, settings)?;
        hooks.clone_from(&files.open(&hooks_path)?.settings);
    }
    let found = (client.files.obstacles)(&Present {
        servers: &files
            .open(&locate(client.files.servers, settings)?)?
            .settings,
        hooks: &hooks,
        hooks_path: &hooks_path,
        is_ours: &|entry: &Value| server_entry::is_ours(entry, program),
    });
    Ok(found.into_iter().map(|it| about(client, it)).collect())
}
