//! `.local/machine.json`: what is true of this machine only. Git ignores it.

use std::collections::{BTreeMap, BTreeSet};

use memoria_format::util::hash;
use serde::Serialize;

use super::{Config, FolderConfig, ProjectConfig, parse};
use crate::files::{Writer, create_unsynced_folder};
use crate::{Result, Settings};

pub(super) const FOLDER: &str = ".local";
pub(super) const NAME: &str = "machine.json";
/// The folder where the migration leaves the checkouts and added folders that it took out of
/// `config.json`. It travels, since some of them are those of the user's other machines.
pub(super) const HANDOVER: &str = ".migrated";
pub(super) const ADOPTED_KEY: &str = "adopted";

#[derive(Default, PartialEq, Serialize)]
pub(super) struct MachineFile {
    /// Each project's checkouts. `private` is noted too, in case the project's own file is lost.
    projects: BTreeMap<String, ProjectConfig>,
    folders: Vec<FolderConfig>,
    /// The digests of the handovers and conflict copies that have been taken in.
    pub adopted: BTreeSet<String>,
}

impl MachineFile {
    /// This machine's part of the settings. `is_private` says which projects are noted as private.
    pub fn of(config: &Config, is_private: impl Fn(&str, &ProjectConfig) -> bool) -> Self {
        let projects = config.projects.iter().map(|(name, project)| {
            let own = ProjectConfig {
                checkouts: project.checkouts.clone(),
                fingerprints: project.fingerprints.clone(),
                private: is_private(name, project),
                ..ProjectConfig::default()
            };
            (name.clone(), own)
        });
        Self {
            projects: projects
                .filter(|(_, own)| *own != ProjectConfig::default())
                .collect(),
            folders: config.folders.clone(),
            adopted: BTreeSet::new(),
        }
    }

    pub fn write(&self, settings: &Settings, writer: &Writer) -> Result<()> {
        let folder = settings.home.join(FOLDER);
        if *self == Self::default() && !folder.exists() {
            return Ok(());
        }
        create_unsynced_folder(&folder)?;
        parse::write(
            settings,
            writer,
            &format!("{FOLDER}/{NAME}"),
            parse::pretty(self),
        )
    }
}

pub(super) fn digest(text: &str) -> String {
    // Git may change the line ends on the way to another machine.
    format!("{:016x}", hash(text.replace('\r', "").as_bytes()))
}
