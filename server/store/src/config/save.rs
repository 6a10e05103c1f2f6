//! Writing the settings to their files. Each write is atomic, and their order keeps what is private
//! so if the process is killed between any two, for this release and for the one before.

use std::collections::{BTreeMap, BTreeSet};

use memoria_format::project_name::project_key;

use super::load::{Stored, StoredProject};
use super::machine_file::{self, MachineFile};
use super::project_files::Facts;
use super::{Config, ProjectConfig, config_file, parse};
use crate::files::Writer;
use crate::repository::{Repository, fingerprints_of};
use crate::{Error, Result, Settings, fingerprint};

/// Moves each setting to its own file. `config.json` is written last, so until then it holds all
/// that the release before reads.
pub(super) fn migrate(settings: &Settings, writer: &Writer, stored: &Stored) -> Result<()> {
    let mut config = stored.config.clone();
    record_fingerprints(&mut config, settings);
    let plan = Plan::new(settings, writer, stored, &config)?;
    plan.write_projects(|_| true)?;

    let mut machine = plan.machine_file();
    let handover = MachineFile::of(&stored.written, |_, _| false);
    let handover = (!stored.is_guarded && handover != MachineFile::default())
        .then(|| parse::pretty(&handover));
    machine
        .adopted
        .extend(handover.as_deref().map(machine_file::digest));
    machine.write(settings, writer)?;
    if let Some(text) = handover {
        let relative = format!(
            "{}/{}.json",
            machine_file::HANDOVER,
            machine_file::digest(&text)
        );
        parse::write(settings, writer, &relative, text)?;
    }
    let has_moved = !stored.written.projects.is_empty() || !stored.written.folders.is_empty();
    plan.write_config_file(has_moved)
}

/// Records the fingerprints of the checkouts and private folders that have none yet.
fn record_fingerprints(config: &mut Config, settings: &Settings) {
    for project in config.projects.values_mut() {
        for checkout in project.checkouts.clone() {
            let repository = Repository::around(&checkout);
            let remote = repository.as_ref().and_then(|it| it.remote.as_ref());
            let is_own = project.remotes.is_empty()
                || remote.is_some_and(|remote| project.remotes.contains(remote));
            let is_top = repository
                .as_ref()
                .is_none_or(|it| it.main_checkout == checkout);
            if is_own && is_top && checkout.is_dir() {
                let recorded = project.fingerprints.entry(checkout.clone());
                recorded.or_insert_with(|| fingerprints_of(&checkout, repository.as_ref()));
            }
        }
    }
    for folder in &mut config.folders {
        if folder.private && folder.fingerprints.is_empty() {
            folder
                .fingerprints
                .extend(fingerprint::of_folder(&settings.absolute(&folder.path)));
        }
    }
}

/// Saves a change to settings that need no migration. The guard comes first, then whatever is
/// private, and only then the bindings that send notes to a project.
pub(super) fn change(
    settings: &Settings,
    writer: &Writer,
    stored: &Stored,
    config: &Config,
) -> Result<()> {
    let plan = Plan::new(settings, writer, stored, config)?;
    plan.write_config_file(false)?;
    plan.write_projects(|facts| facts.private == Some(true))?;
    plan.machine_file().write(settings, writer)?;
    plan.write_projects(|facts| facts.private != Some(true))
}

struct Plan<'a> {
    settings: &'a Settings,
    writer: &'a Writer,
    stored: &'a Stored,
    config: &'a Config,
    /// The projects whose files have to change: the key, the folder and the new facts.
    changed: Vec<(String, String, Facts)>,
    /// The projects whose own files cannot be written, and that `config.json` has to hold.
    kept: BTreeMap<String, ProjectConfig>,
}

impl<'a> Plan<'a> {
    fn new(
        settings: &'a Settings,
        writer: &'a Writer,
        stored: &'a Stored,
        config: &'a Config,
    ) -> Result<Self> {
        let by_key = |config: &'a Config| -> BTreeMap<String, (&String, &ProjectConfig)> {
            let projects = config.projects.iter();
            projects
                .map(|entry| (project_key(entry.0), entry))
                .collect()
        };
        let [before, after, written] = [&stored.config, config, &stored.written].map(by_key);
        let (mut changed, mut kept) = (Vec::new(), BTreeMap::new());
        for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let unknown = StoredProject {
                name: after
                    .get(key)
                    .map(|(name, _)| (*name).clone())
                    .unwrap_or_default(),
                ..StoredProject::default()
            };
            let project = stored.projects.get(key).unwrap_or(&unknown);
            let was_private = project.files.facts.private.is_some() || project.is_noted_private;
            let [old, new] = [&before, &after].map(|projects| {
                let project = projects.get(key);
                project.map_or_else(Facts::default, |(_, it)| Facts::of(it, was_private))
            });
            if let Some(fault) = &project.files.fault {
                if new != old {
                    return Err(Error::Refused(fault.clone()));
                }
                if let Some((name, entry)) = written.get(key) {
                    kept.insert((*name).clone(), Facts::of(entry, false).to_config());
                }
            } else if new == project.files.facts {
                continue;
            } else if let Some(folder) = project.folder_name() {
                changed.push((key.clone(), folder, new));
            } else if new.to_config() != ProjectConfig::default() {
                kept.insert(project.name.clone(), new.to_config());
            }
        }
        // A remote that changes hands reaches its new project before it leaves the old one.
        changed.sort_by_key(|(key, _, facts)| {
            let old = stored.projects.get(key);
            old.is_some_and(|old| !old.files.facts.remotes.is_subset(&facts.remotes))
        });
        Ok(Self {
            settings,
            writer,
            stored,
            config,
            changed,
            kept,
        })
    }

    fn write_projects(&self, is_due: impl Fn(&Facts) -> bool) -> Result<()> {
        let unknown = StoredProject::default();
        for (key, folder, facts) in self.changed.iter().filter(|(.., facts)| is_due(facts)) {
            let project = self.stored.projects.get(key).unwrap_or(&unknown);
            project
                .files
                .write(self.settings, self.writer, folder, facts)?;
        }
        Ok(())
    }

    fn machine_file(&self) -> MachineFile {
        let mut machine = MachineFile::of(self.config, |name, project| {
            match self.stored.projects.get(&project_key(name)) {
                // A project that is hidden only because of a fault is not noted as private.
                Some(stored) if stored.files.fault.is_some() => stored.is_noted_private,
                _ => project.private,
            }
        });
        machine.adopted.clone_from(&self.stored.adopted);
        machine
    }

    fn write_config_file(&self, has_moved: bool) -> Result<()> {
        config_file::write(
            self.settings,
            self.writer,
            [&self.stored.config, self.config],
            has_moved || self.stored.is_guarded || self.config.has_private(),
            self.kept.clone(),
        )
    }
}
