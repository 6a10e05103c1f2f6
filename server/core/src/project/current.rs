//! Which project a folder belongs to.

use std::path::{Path, PathBuf};

use super::{ProjectName, project_key};
use crate::Settings;
use crate::config::{Config, ProjectConfig};
use crate::repository::Repository;
use crate::sources::real_path;

#[derive(Clone, Debug, PartialEq)]
pub struct CurrentProject {
    pub name: ProjectName,
    /// The repository's main checkout, or the folder itself outside git.
    pub checkout: PathBuf,
    pub repository: Option<Repository>,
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
        let tied = remote.and_then(|remote| tied_by(&|project| project.remotes.contains(remote)));
        let tied = tied.or_else(|| tied_by(&|project| project.checkouts.contains(&checkout) && is_heir(project)));
        let name = tied.or_else(|| free_name(&checkout, config))?;
        Some(Self { name, checkout, repository })
    }

    /// Where the files that its notes name are.
    pub fn work_tree(&self) -> &Path {
        self.repository.as_ref().map_or(&self.checkout, |repository| &repository.work_tree)
    }

    /// Records that this repository is `name`'s, and no other project's.
    pub(crate) fn tie(&self, name: &ProjectName, config: &mut Config) {
        let remote = self.repository.as_ref().and_then(|repository| repository.remote.as_ref());
        let name = config.name_of(name);
        for (_, other) in config.projects.iter_mut().filter(|(other, _)| **other != name) {
            other.remotes.retain(|tied| Some(tied) != remote);
            other.checkouts.retain(|tied| *tied != self.checkout);
        }
        let project = config.projects.entry(name).or_default();
        project.remotes.extend(remote.filter(|remote| !project.remotes.contains(remote)).cloned());
        if !project.checkouts.contains(&self.checkout) {
            project.checkouts.push(self.checkout.clone());
        }
    }
}

impl Config {
    /// The spelling under which `projects` has, or will have, this project.
    pub(crate) fn name_of(&self, project: &ProjectName) -> String {
        let known = self.projects.keys().find(|name| project_key(name) == project.key());
        known.cloned().unwrap_or_else(|| project.to_string())
    }
}

/// The folder's name, or a longer one if another repository has that.
fn free_name(checkout: &Path, config: &Config) -> Option<ProjectName> {
    let is_free = |name: &ProjectName| {
        config.projects.get(&config.name_of(name)).is_none_or(|project| {
            project.remotes.is_empty() && project.checkouts.is_empty() && project.renamed_to.is_none()
        })
    };
    ProjectName::after_folder(checkout, config.projects.len()).find(is_free)
}
