//! `<project>/.project/`: the facts that travel with a project's notes. Each fact has a small file
//! of its own, so two machines that add facts never edit one file. Every file in the folder counts,
//! so a fact also survives in a sync tool's conflict copy.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use memoria_format::util::{OrLog, hash};
use memoria_shared::messages::Message;
use serde::{Deserialize, Serialize};

use super::{ProjectConfig, parse};
use crate::files::Writer;
use crate::{Error, Result, Settings};

const FOLDER: &str = ".project";
const PRIVACY: &str = "privacy.json";

/// What one file says, or all of a project's files together.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Facts {
    /// `false` is written out, since a missing file does not make a private project public.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bound: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_to: Option<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub remotes: BTreeSet<String>,
}

impl Facts {
    pub fn of(project: &ProjectConfig, was_private: bool) -> Self {
        Self {
            private: (project.private || was_private).then_some(project.private),
            bound: project.private && (project.bound || !project.checkouts.is_empty()),
            renamed_to: project.renamed_to.clone(),
            remotes: project.remotes.clone(),
        }
    }

    pub fn to_config(&self) -> ProjectConfig {
        ProjectConfig {
            private: self.private == Some(true),
            bound: self.bound,
            renamed_to: self.renamed_to.clone(),
            remotes: self.remotes.clone(),
            ..ProjectConfig::default()
        }
    }

    fn merge(&mut self, other: Self) {
        self.private = self.private.max(other.private);
        self.bound |= other.bound;
        self.renamed_to = self.renamed_to.take().max(other.renamed_to);
        self.remotes.extend(other.remotes);
    }

    /// The files that hold these facts, by name.
    fn files(&self) -> BTreeMap<String, Self> {
        let privacy = Self {
            remotes: BTreeSet::new(),
            ..self.clone()
        };
        let remotes = self.remotes.iter().map(|remote| {
            let facts = Self {
                remotes: [remote.clone()].into(),
                ..Self::default()
            };
            (
                format!("remote-{:016x}.json", hash(remote.as_bytes())),
                facts,
            )
        });
        remotes
            .chain([(PRIVACY.to_owned(), privacy)])
            .filter(|(_, facts)| *facts != Self::default())
            .collect()
    }
}

/// A project's files, as they are on disk.
#[derive(Default)]
pub(super) struct ProjectFiles {
    pub facts: Facts,
    paths: Vec<PathBuf>,
    /// A file that cannot be read. The project is private until it can.
    pub fault: Option<Message>,
}

impl ProjectFiles {
    /// Adds the files of one of the project's folders.
    pub fn read(&mut self, project_folder: &Path) {
        let folder = project_folder.join(FOLDER);
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return,
            Err(_) => return self.doubt(&folder),
        };
        for entry in entries {
            let Ok(entry) = entry else {
                return self.doubt(&folder);
            };
            if !parse::is_settings_file(&entry.file_name().to_string_lossy()) {
                continue;
            }
            let path = entry.path();
            match parse::text_at(&path).and_then(|text| facts_in(&path, text)) {
                Ok(versions) => versions
                    .into_iter()
                    .for_each(|facts| self.facts.merge(facts)),
                Err(unreadable) => {
                    self.doubt(&path);
                    if unreadable.fault.id() == "error-config" {
                        self.fault = Some(unreadable.fault.reworded("fault-project-file"));
                    }
                }
            }
            self.paths.push(path);
        }
    }

    fn doubt(&mut self, path: &Path) {
        self.fault = Some(Message::new("fault-project-closed").with("path", path.display()));
    }

    /// Makes the files say `facts`, in the folder `name` of the home. New files come before old
    /// ones go, and privacy comes first.
    pub fn write(
        &self,
        settings: &Settings,
        writer: &Writer,
        name: &str,
        facts: &Facts,
    ) -> Result<()> {
        let mut written = Vec::new();
        for (file, facts) in facts.files() {
            let relative = format!("{name}/{FOLDER}/{file}");
            parse::write(settings, writer, &relative, parse::pretty(&facts))?;
            written.push(settings.home.join(relative));
        }
        for path in self.paths.iter().filter(|path| !written.contains(path)) {
            fs::remove_file(path).map_err(Error::io(path))?;
        }
        if written.is_empty() && !self.paths.is_empty() {
            fs::remove_dir(settings.home.join(name).join(FOLDER))
                .or_log("remove a project's empty settings folder");
        }
        Ok(())
    }
}

fn facts_in(
    path: &Path,
    text: Option<String>,
) -> std::result::Result<Vec<Facts>, parse::Unreadable> {
    let versions = text.map(|text| parse::sides(&text).map_or_else(|| vec![text], Vec::from));
    let versions = versions.into_iter().flatten();
    versions.map(|text| parse::value(path, &text)).collect()
}
