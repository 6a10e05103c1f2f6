//! Where a client keeps its settings, and what form Memória's entries take there. `setup` and
//! `selftest` work from this description alone.

use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;
use memoria_store::Settings;
use serde_json::{Map, Value};

pub type Object = Map<String, Value>;
/// Finds a file or folder. `None` if the user's home folder is unknown.
pub type Place = fn(&Settings) -> Option<PathBuf>;

/// The name of the server in every client.
pub const SERVER: &str = "memoria";

pub struct Files {
    /// Something that exists once the client has been used.
    pub trace: Place,
    /// The client's program on PATH.
    pub program: &'static str,
    pub servers: Place,
    /// The key under which that file lists servers.
    pub servers_key: &'static str,
    /// The server entry's `type`, if the client wants one.
    pub transport: Option<&'static str>,
    /// Whether `command` is a list that holds the arguments too.
    pub is_command_a_list: bool,
    pub environment_key: &'static str,
    /// More keys for the server's entry, given the tools that may save without asking.
    pub entry_defaults: fn(&[&str]) -> Value,
    pub permissions: Option<Permissions>,
    /// The id of a message about what the client will ask of the user.
    pub reminder: Option<&'static str>,
    /// The user's own settings that get in Memória's way, and that `setup` leaves to them.
    pub obstacles: fn(&Present) -> Vec<Message>,
    /// The names under which the hooks' file has Memória's plugin switched on.
    pub plugins: fn(&Object) -> Vec<String>,
}

impl Files {
    /// The form that most clients share.
    pub(super) const fn common(program: &'static str, trace: Place, servers: Place) -> Self {
        Self {
            trace,
            program,
            servers,
            servers_key: "mcpServers",
            transport: None,
            is_command_a_list: false,
            environment_key: "env",
            entry_defaults: |_| Value::Null,
            permissions: None,
            reminder: None,
            obstacles: |_| Vec::new(),
            plugins: |_| Vec::new(),
        }
    }
}

/// A list of the tools that run without asking.
pub struct Permissions {
    pub file: Place,
    /// The keys that lead to the object with the list, and the list's key.
    pub parents: &'static [&'static str],
    pub key: &'static str,
    pub item: fn(&str) -> Value,
}

pub struct HooksFile {
    pub path: Place,
    pub form: HooksForm,
}

pub enum HooksForm {
    List(HookList),
    /// A plugin's source, in which `COMMAND_LINE` stands for the hook's words as a JSON list.
    Script(&'static str),
}

/// Hooks under `hooks`, in a list for each event.
pub struct HookList {
    /// Whether the hooks are in groups that share a matcher.
    pub is_grouped: bool,
    pub line: Line,
    /// The key and the value that give a hook five seconds.
    pub timeout: (&'static str, u32),
    /// The `version` that the file has to state.
    pub version: Option<u32>,
    /// Matchers that an earlier `setup` wrote, and that today's replace.
    pub former_matchers: &'static [&'static str],
}

impl HookList {
    pub(super) const GROUPED: Self = Self {
        is_grouped: true,
        line: Line::Shell,
        timeout: ("timeout", 5),
        version: None,
        former_matchers: &[],
    };
    pub(super) const FLAT: Self = Self {
        is_grouped: false,
        version: Some(1),
        ..Self::GROUPED
    };
}

/// How a hook's command line is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    WithArguments,
    Shell,
    /// For a client that refuses every tool call while a hook fails, as a deleted program's would.
    ShellThatSucceeds,
}

/// A client's settings as they stand.
pub struct Present<'a> {
    pub servers: &'a Object,
    pub hooks: &'a Object,
    pub hooks_path: &'a Path,
    /// Whether an entry runs Memória's server.
    pub is_ours: &'a dyn Fn(&Value) -> bool,
}

pub(super) fn in_home(settings: &Settings, relative: &str) -> Option<PathBuf> {
    // Joined name by name, so that the path has only this system's separator.
    let home = settings.user_home.clone()?;
    Some(relative.split('/').fold(home, |path, name| path.join(name)))
}

pub(super) fn xdg_config(settings: &Settings) -> Option<PathBuf> {
    settings
        .path_variable("XDG_CONFIG_HOME")
        .or_else(|| in_home(settings, ".config"))
}

/// Where desktop programs keep their settings.
pub(super) fn app_data(settings: &Settings) -> Option<PathBuf> {
    if cfg!(windows) {
        settings
            .path_variable("APPDATA")
            .or_else(|| in_home(settings, r"AppData\Roaming"))
    } else if cfg!(target_os = "macos") {
        in_home(settings, "Library/Application Support")
    } else {
        xdg_config(settings)
    }
}

/// Tells the user that a setting of theirs switches all hooks off.
pub(super) fn hooks_off(setting: &str, present: &Present) -> Message {
    Message::new("setup-hooks-off")
        .with("setting", setting)
        .with("path", present.hooks_path.display())
}
