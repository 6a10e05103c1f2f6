//! The home's settings, as one value. They are kept in three places, by who needs them:
//!
//! | Place | Holds | Module |
//! |---|---|---|
//! | `config.json` | What a person sets | `config_file` |
//! | `<project>/.project/` | A project's privacy and remotes, which travel with it | `project_files` |
//! | `.local/machine.json` | Checkouts and added folders, which git ignores | `machine_file` |
//!
//! [`trust`] is kept apart from these, so that nothing that travels or is migrated can give it.

mod config_file;
mod load;
mod machine_file;
mod parse;
mod project_files;
mod save;
pub mod trust;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub(crate) use load::Stored;
use memoria_format::project_name::{ProjectName, project_key};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{Writer, is_locked};
use crate::{Result, Settings};

/// The settings. Serialised, they are the keys that a person sets in `config.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Config {
    #[serde(skip_serializing, deserialize_with = "config_file::projects")]
    pub projects: BTreeMap<String, ProjectConfig>,
    #[serde(skip_serializing)]
    pub folders: Vec<FolderConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub journal_root: Option<String>,
    /// The auto-memory folder to use when `CLAUDE_MEMORY_DIR` is not set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auto_memory_folder: Option<String>,
    /// A switch for each hook, by the name of its event. `false` silences it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hooks: BTreeMap<String, bool>,
    #[serde(skip_serializing_if = "ConversationsConfig::is_default")]
    pub conversations: ConversationsConfig,
    /// Keys that this version does not know survive a rewrite.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectConfig {
    /// The repositories bound to the project, as `host/owner/name`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub remotes: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checkouts: Vec<PathBuf>,
    /// The fingerprints of what was at each checkout's path when it was bound.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fingerprints: BTreeMap<PathBuf, BTreeSet<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// Whether a private project has had a checkout on any machine. If so, a folder does not get
    /// inside the project by having its name.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bound: bool,
    /// A renamed private project's new name. The entry keeps the former name from being taken by a
    /// folder of that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_to: Option<String>,
    /// Any other key is a mistake, and may be a misspelt `private`.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FolderConfig {
    pub name: String,
    pub path: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// The user gave the folder's project by name, so that project's hooks recall it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recalled: bool,
    /// The folder was learnt from another machine or from a copy of the settings, which may be out
    /// of date. Models do not see it until it is added again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
    /// A private folder's fingerprints, which tell it from a new folder at its path.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub fingerprints: BTreeSet<String>,
    /// Any other key is a mistake, and may be a misspelt `private`.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

/// An unknown key is refused, since it may be a misspelt `off`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConversationsConfig {
    pub off: bool,
    /// The remotes and checkouts whose conversations the models of every client may read.
    pub shared: BTreeSet<String>,
}

impl ConversationsConfig {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl ProjectConfig {
    /// Adds another record of this project. If either is private, the result is.
    pub fn merge(&mut self, other: Self) {
        self.remotes.extend(other.remotes);
        for checkout in other.checkouts {
            if !self.checkouts.contains(&checkout) {
                self.checkouts.push(checkout);
            }
        }
        for (checkout, prints) in other.fingerprints {
            self.fingerprints
                .entry(checkout)
                .or_default()
                .extend(prints);
        }
        self.private |= other.private;
        self.bound |= other.bound;
        self.renamed_to = self.renamed_to.take().or(other.renamed_to);
        self.unknown.extend(other.unknown);
    }
}

impl Config {
    pub fn path(settings: &Settings) -> PathBuf {
        settings.home.join(config_file::NAME)
    }

    /// Reads the settings. An unreadable file is an error and not a default, since it may say what
    /// is private.
    pub fn read(settings: &Settings) -> Result<Self> {
        Ok(Stored::load(settings).checked()?.config)
    }

    /// The folder for what is true of this machine only.
    pub fn local_folder(settings: &Settings) -> PathBuf {
        settings.home.join(machine_file::FOLDER)
    }

    /// The spelling under which `projects` has, or will have, this project.
    pub fn name_of(&self, project: &ProjectName) -> String {
        let key = project.key();
        let known = self.projects.keys().find(|name| project_key(name) == key);
        known.cloned().unwrap_or_else(|| project.to_string())
    }

    /// Moves each setting to the file where it belongs. If the home is locked, perhaps by the
    /// caller, that is left for a later request: the settings mean the same before and after.
    pub fn migrate(settings: &Settings) -> Result<()> {
        if is_locked(settings)? {
            return Ok(());
        }
        Self::lock_and_change(settings, |_| Ok(()))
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
        let mut stored = Stored::load(settings).checked()?;
        if stored.needs_migration {
            save::migrate(settings, writer, &stored)?;
            stored = Stored::load(settings).checked()?;
        }
        let mut config = stored.config.clone();
        let result = change(&mut config)?;
        if config != stored.config {
            save::change(settings, writer, &stored, &config)?;
        }
        Ok(result)
    }

    fn has_private(&self) -> bool {
        self.projects.values().any(|project| project.private)
            || self.folders.iter().any(|folder| folder.private)
    }
}
