//! What the journal's folders and files are called.

use memoria_format::file_names::{is_portable, is_within};
use memoria_format::limits::shorten;
use memoria_shared::messages::Message;
use serde_json::{Map, Value};

use crate::{Error, Result, Settings};

pub const CONFIG_FILE: &str = "memoria.config.json";

/// The names of the journal's folders and files. Every path is relative to the journal's folder.
#[derive(Clone, Debug)]
pub struct Layout {
    pub sessions: String,
    pub logs: String,
    pub projects: String,
    pub tools: String,
    pub context: String,
    pub archive: String,
    pub context_file: String,
    pub state_file: String,
    pub retention_days: u16,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            sessions: "sessions".into(),
            logs: "logs".into(),
            projects: "projects".into(),
            tools: "tools".into(),
            context: "context".into(),
            archive: "archive".into(),
            context_file: "context/context.md".into(),
            state_file: "_state.md".into(),
            retention_days: 14,
        }
    }
}

impl Layout {
    pub(super) fn new(settings: &Settings, file: &Map<String, Value>) -> Result<Self> {
        let setting = |key: &str| {
            let in_file = file.get(key).filter(|value| !value.is_null());
            let in_file = in_file.map(|value| {
                value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned)
            });
            let written = settings
                .variable(&format!("MEMORIA_{}", key.to_uppercase()))
                .map(str::to_owned)
                .or(in_file);
            written
                .map(|written| written.trim().to_owned())
                .filter(|written| !written.is_empty())
        };
        let path = |key: &str, default: &str| {
            let Some(written) = setting(key) else {
                return Ok(default.to_owned());
            };
            let path = written
                .replace('\\', "/")
                .trim_start_matches("./")
                .trim_end_matches('/')
                .to_owned();
            let is_valid = path
                .split('/')
                .all(|name| is_portable(name) && !name.starts_with('.'));
            if is_valid {
                Ok(path)
            } else {
                Err(refused("journal-bad-name", key, &written))
            }
        };
        let days = |written: String| {
            let days = written.trim_end_matches(".0").parse();
            days.map_err(|_| refused("journal-bad-retention", "retention_days", &written))
        };
        let default = Self::default();
        let context = path("dir_context", &default.context)?;
        let layout = Self {
            sessions: path("dir_sessions", &default.sessions)?,
            logs: path("dir_logs", &default.logs)?,
            projects: path("dir_projects", &default.projects)?,
            tools: path("dir_tools", &default.tools)?,
            archive: path("dir_archive", &default.archive)?,
            context_file: format!("{context}/{}", path("context_file", "context.md")?),
            context,
            state_file: path("state_file", &default.state_file)?,
            retention_days: setting("retention_days").map_or(Ok(default.retention_days), days)?,
        };
        // Archiving empties two folders into a third, so none of them may hold anything else of the
        // journal's.
        let folders = [
            ("dir_sessions", &layout.sessions),
            ("dir_logs", &layout.logs),
            ("dir_archive", &layout.archive),
        ];
        let is_shared = |folder: &str| {
            layout
                .own_paths()
                .iter()
                .filter(|other| is_within(other, folder))
                .count()
                > 1
        };
        match folders
            .into_iter()
            .filter(|(_, folder)| is_shared(folder))
            .max_by_key(|(key, _)| setting(key).is_some())
        {
            Some((key, folder)) => Err(refused("journal-bad-name", key, folder)),
            None => Ok(layout),
        }
    }

    pub fn own_paths(&self) -> [&str; 7] {
        [
            &self.sessions,
            &self.logs,
            &self.projects,
            &self.tools,
            &self.context,
            &self.archive,
            &self.state_file,
        ]
    }

    pub fn tracker(&self) -> String {
        format!("{}/_processed.json", self.sessions)
    }

    /// Where the files archived from `folder` are kept.
    pub fn originals(&self, folder: &str) -> String {
        format!("{}/raw/{folder}", self.archive)
    }
}

fn refused(message: &str, key: &str, value: &str) -> Error {
    Error::Refused(
        Message::new(message)
            .with("key", key)
            .with("value", shorten(value, 80)),
    )
}
