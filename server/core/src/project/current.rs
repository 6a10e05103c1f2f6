//! Which project a folder belongs to.

use std::path::{Path, PathBuf};

use super::{ProjectName, project_key};
use crate::config::{Config, ProjectConfig};
use crate::files::Writer;
use crate::repository::{Repository, is_alias};
use crate::sources::real_path;
use crate::{Result, Settings};

#[derive(Clone, Debug, PartialEq)]
pub struct CurrentProject {
    pub name: ProjectName,
    /// The repository's main checkout, or the folder itself outside git.
    pub checkout: PathBuf,
    pub repository: Option<Repository>,
    /// A private project that this one, which is not tied yet, lies in or is named like. It may be that project moved
    /// or cloned, so it is private too.
    pub private_kin: Option<String>,
}

impl CurrentProject {
    /// `None` in the user's home folder, in `/` and in the notes' own folder: clients start there when they have no project.
    pub fn at(folder: &Path, settings: &Settings, config: &Config) -> Option<Self> {
        let (folder, user_home) = (real_path(folder), settings.user_home.as_deref().map(real_path));
        let is_nowhere = |path: &Path| Some(path) == user_home.as_deref() || path.parent().is_none();
        if is_nowhere(&folder) || folder.starts_with(real_path(&settings.home)) {
            return None;
        }
        let repository = Repository::around(&folder).filter(|repository| !is_nowhere(&repository.work_tree));
        let tied_by = |is_tied: &dyn Fn(&ProjectConfig) -> bool| {
            config
                .projects
                .iter()
                .find(|(_, project)| is_tied(project))
                .and_then(|(name, _)| ProjectName::new(name).ok())
        };
        let checkout = repository.as_ref().map_or(folder, |repository| repository.main_checkout.clone());
        let remote = repository.as_ref().and_then(|repository| repository.remote.as_ref());
        // Another repository may have taken the path of a private one.
        let is_heir = |project: &ProjectConfig| !project.private || project.remotes.is_empty();
        let holds_it =
            |project: &ProjectConfig| project.private && project.checkouts.iter().any(|top| checkout.starts_with(top));
        let by_alias =
            |remote| tied_by(&|project| !project.private && project.remotes.iter().any(|own| is_alias(own, remote)));
        let tied = (remote.and_then(|remote| tied_by(&|project| project.remotes.contains(remote))))
            .or_else(|| tied_by(&|project| project.checkouts.contains(&checkout) && is_heir(project)))
            .or_else(|| by_alias(remote?.as_str()))
            .or_else(|| tied_by(&|project| repository.is_none() && holds_it(project)));
        if let Some(name) = tied {
            return Some(Self { name, checkout, repository, private_kin: None });
        }
        let mut private_kin = tied_by(&holds_it).map(|name| name.key());
        // A project with no remote whose folders are all gone has moved, or was made on another machine.
        let has_moved = |project: &ProjectConfig| {
            !project.private && remote.is_none() && !project.checkouts.iter().any(|top| top.exists())
        };
        let name = ProjectName::after_folder(&checkout, config.projects.len()).find(|name| {
            let Some(holder) = config.projects.get(&config.name_of(name)) else { return true };
            let is_free = holder.remotes.is_empty()
                && holder.renamed_to.is_none()
                && (holder.checkouts.is_empty() || private_kin.is_none() && has_moved(holder));
            private_kin = private_kin.take().or((holder.private && !is_free).then(|| name.key()));
            is_free
        })?;
        Some(Self { name, checkout, repository, private_kin })
    }

    /// Where the files that its notes name are.
    pub fn work_tree(&self) -> &Path {
        self.repository.as_ref().map_or(&self.checkout, |repository| &repository.work_tree)
    }

    /// Records that this repository is `name`'s, and no other project's.
    pub(crate) fn tie(&self, name: &ProjectName, config: &mut Config) {
        let remote = self.repository.as_ref().and_then(|repository| repository.remote.as_ref());
        let inherits_privacy = self.private_kin.is_some() && name.key() == self.name.key();
        let name = config.name_of(name);
        for (_, other) in config.projects.iter_mut().filter(|(other, _)| **other != name) {
            other.remotes.retain(|tied| Some(tied) != remote);
            other.checkouts.retain(|tied| *tied != self.checkout);
        }
        let project = config.projects.entry(name).or_default();
        project.private |= inherits_privacy;
        project.remotes.extend(remote.filter(|remote| !project.remotes.contains(remote)).cloned());
        if !project.checkouts.contains(&self.checkout) {
            project.checkouts.push(self.checkout.clone());
        }
    }

    /// Ties it to its own name, spelled as `name`, on a write.
    pub(crate) fn claim(&self, name: &ProjectName, settings: &Settings, writer: &Writer) -> Result<()> {
        let remote = self.repository.as_ref().and_then(|repository| repository.remote.as_deref());
        let claimed = Config::change(settings, writer, |config| {
            // A repository that only took over the project's path must not bring its other clones along.
            let known = config.projects.get(&config.name_of(name)).map_or(&[][..], |project| &project.remotes);
            let is_namesake =
                |own: &String| remote.is_none_or(|remote| own.rsplit('/').next() == remote.rsplit('/').next());
            if known.is_empty() || known.iter().any(is_namesake) {
                self.tie(name, config);
            }
            Ok(())
        });
        // A tie can wait, and must not cost a note, unless it is what makes the note private.
        claimed.or_else(|error| if self.private_kin.is_some() { Err(error) } else { Ok(()) })
    }
}

impl Config {
    /// The spelling under which `projects` has, or will have, this project.
    pub(crate) fn name_of(&self, project: &ProjectName) -> String {
        let known = self.projects.keys().find(|name| project_key(name) == project.key());
        known.cloned().unwrap_or_else(|| project.to_string())
    }
}
