//! Team notes: a repository's `.memoria/` folder, which is committed with its code.

use memoria_format::project_name::project_key;
use memoria_shared::kind::Source;

use super::{Folders, Request, notes};
use crate::config::trust;
use crate::files::real_path;
use crate::project::CurrentProject;
use crate::root::{Editing, Policy, Root};
use crate::{Settings, Viewer};

pub const FOLDER: &str = ".memoria";

/// Anyone can publish a repository, so at first its notes are only searched.
pub static POLICY: Policy = Policy {
    editing: Editing::Fields,
    can_drift: true,
    dialect: notes::POLICY.dialect,
    ..Policy::read_only(Source::Team)
};

static TRUSTED: Policy = Policy {
    is_recalled_unasked: true,
    holds_rules: true,
    follows_branch: true,
    ..POLICY
};

/// The team folder of a project's work tree, which need not exist yet. There is none outside a
/// repository, or where a link or a Memória home has that name.
pub fn root(project: &CurrentProject, settings: &Settings) -> Option<Root> {
    let repository = project.repository.as_ref()?;
    let path = repository.work_tree.join(FOLDER);
    let is_home = real_path(&settings.home).starts_with(&path) || path.join(".lock").exists();
    if is_home || path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
        return None;
    }
    let policy = match trust::is_trusted(settings, repository) {
        true => &TRUSTED,
        false => &POLICY,
    };
    Some(Root {
        label: project.name.to_string(),
        project: Some(project.name.to_string()),
        ..Root::new(policy, path)
    })
}

/// One work tree for each project whose team notes the request may see. A model has the one that it
/// works in and those around it. A person also has a checkout of each other project.
pub fn work_trees(request: &Request) -> Vec<CurrentProject> {
    let Request {
        settings, config, ..
    } = *request;
    let around = |inner: &CurrentProject| inner.enclosing(settings, config);
    let here = std::iter::successors(request.project.cloned(), around);
    let others = config
        .projects
        .iter()
        .filter(|_| request.viewer == Viewer::Person);
    let others = others.filter_map(|(name, project)| {
        let checkouts = project.checkouts.iter().filter(|path| path.is_dir());
        checkouts
            .filter_map(|path| CurrentProject::at(path, settings, config))
            .find(|found| found.name.key() == project_key(name))
    });
    let mut seen = foldhash::HashSet::default();
    here.chain(others)
        .filter(|project| seen.insert(project.name.key()))
        .collect()
}

pub(super) fn folders(request: &Request) -> Folders {
    let visible: Vec<_> = work_trees(request)
        .iter()
        .filter(|project| project.work_tree().join(FOLDER).is_dir())
        .filter_map(|project| root(project, request.settings))
        .map(|root| (root.clone(), root.path))
        .collect();
    Folders {
        owned: visible.iter().map(|(_, real)| real.clone()).collect(),
        visible,
    }
}
