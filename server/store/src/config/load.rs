//! Reading the settings from all their files. Where two files disagree, private wins, so the
//! settings mean the same at each step of a migration or a sync.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::project_name::project_key;
use memoria_shared::messages::Message;
use rayon::prelude::*;

use super::config_file::{self, GUARD_KEY};
use super::parse::{self, Unreadable};
use super::project_files::{Facts, ProjectFiles};
use super::{Config, FolderConfig, ProjectConfig, machine_file};
use crate::{Error, Result, Settings};

/// With more projects than this, reading their files is worth starting threads for.
const MANY_PROJECTS: usize = 80;

/// The settings, and the state of their files.
#[derive(Default)]
pub(crate) struct Stored {
    pub config: Config,
    /// A fault in `config.json`, the machine's file or the home itself. Only hooks work meanwhile.
    pub mistake: Option<Message>,
    /// The texts of the files that could not be understood at all.
    pub unread: Vec<String>,
    /// The faults of single projects, each with the project's key if that has to stay unnamed
    /// wherever the project is hidden.
    pub faults: Vec<(Option<String>, Message)>,
    /// Whether some setting is not yet in the file where it belongs.
    pub needs_migration: bool,
    /// Every project that has a folder or a setting, by key.
    pub(super) projects: BTreeMap<String, StoredProject>,
    /// `config.json` by itself.
    pub(super) written: Config,
    pub(super) is_guarded: bool,
    pub(super) adopted: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct StoredProject {
    /// The project's name, spelled as its folder if it has one.
    pub name: String,
    /// The project's folder, in each spelling that the home has.
    pub folders: Vec<PathBuf>,
    pub files: ProjectFiles,
    /// A link or a file stands where the project's folder would be.
    pub is_blocked: bool,
    /// Whether the machine's file notes the project as private.
    pub is_noted_private: bool,
    /// What the other files say of the project.
    pub config: Option<ProjectConfig>,
}

impl Stored {
    pub fn load(settings: &Settings) -> Self {
        let (mut stored, home) = (Self::default(), &settings.home);
        // `config.json` is read first because a migration writes it last: whatever has left it is
        // in the other files by then.
        let versions = stored.versions_at(&Config::path(settings));
        let copies = stored.read_home(home, versions.is_empty());
        stored.read_machine_file(settings);
        for version in versions {
            stored.add_config_file(settings, version);
        }
        for path in copies {
            stored.adopt(settings, &path, Adoption::PrivateOnly);
        }
        for folder in [machine_file::FOLDER, machine_file::HANDOVER] {
            let entries = fs::read_dir(home.join(folder))
                .into_iter()
                .flatten()
                .flatten();
            for entry in entries.filter(|entry| entry.file_name() != machine_file::NAME) {
                if parse::is_settings_file(&entry.file_name().to_string_lossy()) {
                    stored.adopt(settings, &entry.path(), Adoption::All);
                }
            }
        }
        stored.gather_projects();
        stored.needs_migration |= !stored.is_guarded && stored.config.has_private();
        stored
    }

    pub fn checked(self) -> Result<Self> {
        match self.mistake {
            Some(mistake) => Err(Error::Refused(mistake)),
            None => Ok(self),
        }
    }

    pub fn project_keys(&self) -> impl Iterator<Item = &String> {
        self.projects.keys()
    }

    /// Whether a file that could not be understood may say that this project is private.
    pub fn may_be_private(&self, key: &str) -> bool {
        self.unread.iter().any(|text| {
            text.is_empty() || may_mention_privacy(text) && project_key(text).contains(key)
        })
    }

    fn give_up_on(&mut self, file: Unreadable) {
        self.mistake.get_or_insert(file.fault);
        self.unread.push(file.text);
    }

    fn versions_at(&mut self, path: &Path) -> Vec<Config> {
        let read =
            |text: Option<String>| text.map(|text| config_file::read(path, &text)).transpose();
        match parse::text_at(path).and_then(read) {
            Ok(Some(reading)) => {
                self.mistake = self.mistake.take().or(reading.mistake);
                return reading.versions;
            }
            Ok(None) => {}
            Err(unreadable) => self.give_up_on(unreadable),
        }
        Vec::new()
    }

    fn project(&mut self, name: &str) -> &mut StoredProject {
        self.projects
            .entry(project_key(name))
            .or_insert_with(|| StoredProject {
                name: name.to_owned(),
                ..StoredProject::default()
            })
    }

    /// Reads each project's own files. Returns the paths of any copies of `config.json`.
    fn read_home(&mut self, home: &Path, lacks_config: bool) -> Vec<PathBuf> {
        let entries = match fs::read_dir(home) {
            Ok(entries) => entries,
            Err(error) => {
                let mut links = home.ancestors().filter(|path| path.is_symlink());
                if let Some(link) = links.find(|link| !link.exists()) {
                    self.mistake = Some(parse::dangling(link));
                } else if error.kind() != std::io::ErrorKind::NotFound && home.is_dir() {
                    // A home that was not found may have been made since, by another thread.
                    self.give_up_on(Unreadable::new(home, error, ""));
                }
                return Vec::new();
            }
        };
        let mut entries: Vec<_> = entries
            .flatten()
            .filter_map(|entry| {
                Some((
                    entry.file_name().into_string().ok()?,
                    entry.file_type().ok()?,
                ))
            })
            .collect();
        // Of two spellings of a folder, notes are saved in the first that has no `_` in front.
        entries.sort_unstable_by(|(one, _), (other, _)| {
            (one.starts_with('_'), one).cmp(&(other.starts_with('_'), other))
        });
        let mut copies = Vec::new();
        for (name, kind) in entries {
            let path = home.join(&name);
            if name == config_file::NAME {
                continue;
            } else if name == ".config.json.icloud" && lacks_config
                || !kind.is_dir() && name.starts_with("config") && name.contains(".json")
            {
                copies.push(path);
            } else if name.starts_with('.') || name == crate::settings::JOURNAL_FOLDER {
                continue;
            } else if kind.is_dir() {
                self.project(&name).folders.push(path);
            } else if kind.is_symlink() && !path.is_file() {
                let project = self.project(&name);
                project.is_blocked = true;
                let fault = Message::new("fault-linked-project").with("path", path.display());
                project.folders.push(path);
                self.faults.push((Some(project_key(&name)), fault));
            } else if !name.contains('.') {
                self.project(&name).is_blocked = true;
            }
        }
        let read = |(_, project): (_, &mut StoredProject)| {
            for folder in &project.folders {
                project.files.read(folder);
            }
        };
        if self.projects.len() > MANY_PROJECTS {
            self.projects.par_iter_mut().for_each(read);
        } else {
            self.projects.iter_mut().for_each(read);
        }
        copies
    }

    fn read_machine_file(&mut self, settings: &Settings) {
        let folder = settings.home.join(machine_file::FOLDER);
        for mut version in self.versions_at(&folder.join(machine_file::NAME)) {
            let adopted = version.other.remove(machine_file::ADOPTED_KEY);
            let adopted = adopted.and_then(|list| serde_json::from_value::<Vec<String>>(list).ok());
            self.adopted.extend(adopted.into_iter().flatten());
            for (name, mut own) in version.projects {
                let project = self.project(&name);
                project.is_noted_private |= own.private;
                // The project's own file may have been made public since, on another machine.
                own.private &= project.files.facts.private.is_none();
                project.config.get_or_insert_default().merge(own);
            }
            for folder in version.folders {
                self.add_folder(settings, folder);
            }
        }
    }

    /// Adds `config.json`, or one side of a conflict in it.
    fn add_config_file(&mut self, settings: &Settings, mut version: Config) {
        self.is_guarded |= version.projects.remove(GUARD_KEY).is_some();
        self.written = version.clone();
        self.needs_migration |= !version.folders.is_empty();
        for (name, written) in version.projects {
            let project = self.project(&name);
            let can_move = project.folder_name().is_some() && project.files.fault.is_none();
            let has_to_move = can_move || !written.checkouts.is_empty();
            project.config.get_or_insert_default().merge(written);
            self.needs_migration |= has_to_move;
        }
        for folder in version.folders {
            self.add_folder(settings, folder);
        }
        let config = &mut self.config;
        config.journal_root = config.journal_root.take().or(version.journal_root);
        config.auto_memory_folder = config
            .auto_memory_folder
            .take()
            .or(version.auto_memory_folder);
        for (event, is_on) in version.hooks {
            *config.hooks.entry(event).or_default() |= is_on;
        }
        config.conversations.off |= version.conversations.off;
        config
            .conversations
            .shared
            .extend(version.conversations.shared);
        config.other.extend(version.other);
    }

    fn add_folder(&mut self, settings: &Settings, folder: FolderConfig) {
        let path = settings.absolute(&folder.path);
        let mut known = self.config.folders.iter_mut();
        match known.find(|known| settings.absolute(&known.path) == path) {
            Some(known) => known.private |= folder.private,
            None => self.config.folders.push(folder),
        }
    }

    /// Takes in a handover or a conflict copy, unless this machine has done so before.
    fn adopt(&mut self, settings: &Settings, path: &Path, adoption: Adoption) {
        let text = match parse::text_at(path) {
            Ok(Some(text)) => text,
            Ok(None) => return,
            Err(unreadable) => return self.give_up_on(unreadable),
        };
        if !self.adopted.insert(machine_file::digest(&text)) {
            return;
        }
        let is_stand_in = path.extension().is_some_and(|end| end == "icloud");
        let versions = match config_file::read(path, &text) {
            Ok(reading) => reading.versions,
            Err(_) if is_stand_in => return self.give_up_on(Unreadable::new(path, "iCloud", "")),
            Err(unreadable) if may_mention_privacy(&text) => return self.give_up_on(unreadable),
            Err(_) => return,
        };
        self.needs_migration = true;
        for version in versions {
            for (name, mut copy) in version.projects {
                if (copy.private || adoption == Adoption::All) && name != GUARD_KEY {
                    copy.checkouts.retain(|checkout| !self.is_bound(checkout));
                    self.project(&name)
                        .config
                        .get_or_insert_default()
                        .merge(copy);
                }
            }
            for mut folder in version.folders {
                let is_here = settings.absolute(&folder.path).is_dir();
                if folder.private || adoption == Adoption::All && is_here {
                    folder.unconfirmed = !folder.private;
                    self.add_folder(settings, folder);
                }
            }
        }
    }

    fn is_bound(&self, checkout: &PathBuf) -> bool {
        let mut configs = self.projects.values().flat_map(|project| &project.config);
        configs.any(|config| config.checkouts.contains(checkout))
    }

    fn gather_projects(&mut self) {
        for project in self.projects.values_mut() {
            let ProjectFiles { facts, fault, .. } = &project.files;
            if project.config.is_none() && fault.is_none() && *facts == Facts::default() {
                continue;
            }
            let mut config = project.config.take().unwrap_or_default();
            config.merge(facts.to_config());
            if let Some(fault) = fault {
                config.private = true;
                self.faults.push((None, fault.clone()));
            } else {
                let lacks_file = config.private && facts.private.is_none();
                self.needs_migration |= config.private != project.is_noted_private
                    || lacks_file && project.folder_name().is_some();
            }
            self.config.projects.insert(project.name.clone(), config);
        }
    }
}

impl StoredProject {
    /// The folder for the project's files. `None` if they cannot be written, in which case the
    /// project's facts stay in `config.json`.
    pub fn folder_name(&self) -> Option<String> {
        let name = memoria_format::project_name::ProjectName::new(&self.name).ok()?;
        (!self.is_blocked && name.key() == project_key(&self.name)).then(|| name.to_string())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Adoption {
    All,
    PrivateOnly,
}

fn may_mention_privacy(text: &str) -> bool {
    text.to_lowercase().contains("priv")
}
