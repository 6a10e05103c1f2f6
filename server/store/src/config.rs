//! `config.json`: project bindings, extra folders and switches.

use std::collections::BTreeMap;
use std::path::PathBuf;

use memoria_format::project_name::{ProjectName, project_key};
use memoria_shared::messages::Message;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{Writer, json};
use crate::{Error, Result, Settings};

const FILE: &str = "config.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Config {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub projects: BTreeMap<String, ProjectConfig>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folders: Vec<FolderConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub journal_root: Option<String>,
    /// The auto-memory folder to use when `CLAUDE_MEMORY_DIR` is not set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auto_memory_folder: Option<String>,
    /// A switch for each hook, by the name of its event. `false` silences it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hooks: BTreeMap<String, bool>,
    /// Keys that this version does not know survive a rewrite.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectConfig {
    /// The repositories bound to the project, as `host/owner/name`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remotes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checkouts: Vec<PathBuf>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// A renamed private project's new name. The entry keeps the former name from being taken by a
    /// folder of that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_to: Option<String>,
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FolderConfig {
    pub name: String,
    pub path: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
}

impl Config {
    pub fn path(settings: &Settings) -> PathBuf {
        settings.home.join(FILE)
    }

    /// Reads `config.json`. An unreadable file is an error and not a default, since the file says
    /// what is private.
    pub fn read(settings: &Settings) -> Result<Self> {
        let path = Self::path(settings);
        // An empty file is refused, since an interrupted sync can leave the file empty.
        if path.metadata().is_ok_and(|file| file.len() == 0) {
            return Err(Error::Refused(
                Message::new("error-config")
                    .with("path", path.display())
                    .with("cause", "0 B"),
            ));
        }
        json::read(&path).map_err(|error| match error {
            Error::Refused(cause) if cause.id() == "error-json" => {
                Error::Refused(cause.reworded("error-config"))
            }
            other => other,
        })
    }

    /// The spelling under which `projects` has, or will have, this project.
    pub fn name_of(&self, project: &ProjectName) -> String {
        let known = self
            .projects
            .keys()
            .find(|name| project_key(name) == project.key());
        known.cloned().unwrap_or_else(|| project.to_string())
    }

    /// As [`Self::change`], for a caller that does not hold the home's lock.
    pub fn lock_and_change<T>(
        settings: &Settings,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        Self::change(settings, &Writer::lock(settings)?, change)
    }

    pub fn change<T>(
        settings: &Settings,
        writer: &Writer,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        json::change(writer, &crate::root::Root::home(settings), FILE, change)
    }
}
