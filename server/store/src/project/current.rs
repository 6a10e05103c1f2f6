//! Which project a folder belongs to.

use std::path::{Path, PathBuf};

use memoria_format::project_name::ProjectName;
use memoria_format::util::OrLog;

use super::lookup;
use super::lookup::Place;
use crate::config::{Config, ProjectConfig};
use crate::files::{Writer, real_path};
use crate::repository::Repository;
use crate::{Result, Settings, fingerprint, repository};

#[derive(Clone, Debug, PartialEq)]
pub struct CurrentProject {
    pub name: ProjectName,
    /// The repository's main checkout, or the folder itself outside git.
    pub checkout: PathBuf,
    pub repository: Option<Repository>,
    /// A private project that this unbound project lies in or is named like. This may be the
    /// private project moved or cloned, so it is private too.
    pub inherits_privacy_from: Option<String>,
    /// Whether a binding gave the name, and not merely the folder.
    pub is_bound: bool,
}

impl CurrentProject {
    /// The project that `folder` belongs to. `None` in the user's home folder, in `/` and in the
    /// notes' own folder: clients start there when they have no project.
    pub fn at(folder: &Path, settings: &Settings, config: &Config) -> Option<Self> {
        let (folder, user_home) = (
            real_path(folder),
            settings.user_home.as_deref().map(real_path),
        );
        let is_nowhere =
            |path: &Path| Some(path) == user_home.as_deref() || path.parent().is_none();
        if is_nowhere(&folder) || folder.starts_with(real_path(&settings.home)) {
            return None;
        }
        let repository =
            Repository::around(&folder).filter(|repository| !is_nowhere(&repository.work_tree));
        let place = Place::new(&folder, repository.as_ref());
        let bound = lookup::bound_project(&place, config);
        let is_bound = bound.is_some();
        let (name, inherits_privacy_from) = match bound {
            Some(name) => (name, None),
            None => lookup::new_project(&place, config)?,
        };
        Some(Self {
            name,
            checkout: repository
                .as_ref()
                .map_or(folder, |repository| repository.main_checkout.clone()),
            repository,
            inherits_privacy_from,
            is_bound,
        })
    }

    /// The project of the repository that has this one as a submodule.
    pub fn enclosing(&self, settings: &Settings, config: &Config) -> Option<Self> {
        let superproject = self.repository.as_ref()?.superproject()?;
        Self::at(&superproject.work_tree, settings, config)
    }

    pub fn is_private(&self, config: &Config) -> bool {
        let own = config.projects.get(&config.name_of(&self.name));
        self.inherits_privacy_from.is_some() || own.is_some_and(|own| own.private)
    }

    /// The folder that holds the files that the project's notes name.
    pub fn work_tree(&self) -> &Path {
        self.repository
            .as_ref()
            .map_or(&self.checkout, |repository| &repository.work_tree)
    }

    /// Records that this repository is `name`'s, and no other project's. If the repository was
    /// private, `name` becomes so.
    pub fn bind(&self, name: &ProjectName, config: &mut Config) {
        let remote = self
            .repository
            .as_ref()
            .and_then(|repository| repository.remote.as_ref());
        let fingerprints = repository::fingerprints_of(&self.checkout, self.repository.as_ref());
        let (private, name) = (self.is_private(config), config.name_of(name));
        for (_, other) in config
            .projects
            .iter_mut()
            .filter(|(other, _)| **other != name)
        {
            other.bound |= other.private && other.checkouts.contains(&self.checkout);
            other.remotes.retain(|bound| Some(bound) != remote);
            other.checkouts.retain(|bound| *bound != self.checkout);
            for recorded in other.fingerprints.values_mut() {
                recorded.retain(|it| !(fingerprint::is_exact(it) && fingerprints.contains(it)));
            }
        }
        let recorded = (!fingerprints.is_empty()).then(|| (self.checkout.clone(), fingerprints));
        config
            .projects
            .entry(name)
            .or_default()
            .merge(ProjectConfig {
                private,
                remotes: remote.cloned().into_iter().collect(),
                checkouts: vec![self.checkout.clone()],
                fingerprints: recorded.into_iter().collect(),
                ..ProjectConfig::default()
            });
    }

    /// When a note is saved, binds this checkout to its own project, spelled as `name`.
    pub fn bind_on_save(
        &self,
        name: &ProjectName,
        settings: &Settings,
        writer: &Writer,
    ) -> Result<()> {
        let remote = self
            .repository
            .as_ref()
            .and_then(|repository| repository.remote.as_deref());
        let bound = Config::change(settings, writer, |config| {
            // A repository that only took over the project's path must not bring its other clones
            // along.
            let known = config.projects.get(&config.name_of(name));
            let known = known
                .map(|project| project.remotes.clone())
                .unwrap_or_default();
            let is_namesake = |own: &String| {
                remote.is_none_or(|remote| own.rsplit('/').next() == remote.rsplit('/').next())
            };
            if known.is_empty() || known.iter().any(is_namesake) {
                self.bind(name, config);
            }
            Ok(())
        });
        // If the binding cannot be saved, the note is saved anyway, unless the binding is what
        // makes it private.
        if self.inherits_privacy_from.is_some() {
            return bound;
        }
        bound.or_log("bind the repository to its project");
        Ok(())
    }
}
