//! The rules that decide which project a checkout belongs to.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

use memoria_format::project_name::ProjectName;

use crate::config::{Config, ProjectConfig};
use crate::fingerprint;
use crate::repository::{Repository, fingerprints_of, is_alias};

/// A checkout, or a folder outside any repository.
pub(super) struct Place<'a> {
    /// The working folder, which may lie below the checkout.
    folder: &'a Path,
    checkout: &'a Path,
    repository: Option<&'a Repository>,
    remote: Option<&'a str>,
    fingerprints: OnceCell<BTreeSet<String>>,
}

impl<'a> Place<'a> {
    pub fn new(folder: &'a Path, repository: Option<&'a Repository>) -> Self {
        Self {
            folder,
            checkout: repository.map_or(folder, |repository| &repository.main_checkout),
            repository,
            remote: repository.and_then(|repository| repository.remote.as_deref()),
            fingerprints: OnceCell::new(),
        }
    }

    /// The recorded fingerprints that fit this place. A plain folder may have become a repository
    /// since.
    fn matches<'b>(&'b self, recorded: &'b BTreeSet<String>) -> impl Iterator<Item = &'b String> {
        let own = self.fingerprints.get_or_init(|| {
            let mut own = fingerprints_of(self.checkout, self.repository);
            own.extend(fingerprint::of_folder(self.checkout));
            own
        });
        own.intersection(recorded)
    }
}

type Rule = fn(&Place, &ProjectConfig) -> bool;

/// The rules that match a place to a project, in order. The first rule that any project meets
/// decides.
const RULES: [(&str, Rule); 5] = [
    ("same remote", has_same_remote),
    ("same path", has_same_path),
    ("same folder, renamed", is_renamed),
    ("same remote through an SSH alias", has_aliased_remote),
    (
        "plain folder inside a private project",
        is_folder_in_private,
    ),
];

fn has_same_remote(place: &Place, project: &ProjectConfig) -> bool {
    project
        .remotes
        .iter()
        .any(|own| Some(own.as_str()) == place.remote)
}

/// A private project that has a remote is known by its remote alone.
fn is_known_by_place(project: &ProjectConfig) -> bool {
    !project.private || project.remotes.is_empty()
}

/// Whether the place is one of the project's checkouts, and not another repository at its path.
fn has_same_path(place: &Place, project: &ProjectConfig) -> bool {
    let is_same_repository = || match project.fingerprints.get(place.checkout) {
        Some(recorded) => place.matches(recorded).next().is_some(),
        None => project.remotes.is_empty(),
    };
    project.checkouts.iter().any(|own| own == place.checkout)
        && is_known_by_place(project)
        && (place.repository.is_none() || is_same_repository())
}

fn is_renamed(place: &Place, project: &ProjectConfig) -> bool {
    let mut recorded = project.fingerprints.values();
    is_known_by_place(project)
        && recorded.any(|recorded| place.matches(recorded).any(|it| fingerprint::is_exact(it)))
}

fn has_aliased_remote(place: &Place, project: &ProjectConfig) -> bool {
    !project.private
        && place
            .remote
            .is_some_and(|remote| project.remotes.iter().any(|own| is_alias(own, remote)))
}

fn is_folder_in_private(place: &Place, project: &ProjectConfig) -> bool {
    place.repository.is_none() && is_inside_private(place, project)
}

fn is_inside_private(place: &Place, project: &ProjectConfig) -> bool {
    project.private
        && project
            .checkouts
            .iter()
            .any(|top| place.checkout.starts_with(top) || place.folder.starts_with(top))
}

/// Whether the place lies in a private project, or may be one of its checkouts that has moved.
fn may_be_private(place: &Place, project: &ProjectConfig) -> bool {
    let has_left = |(path, recorded): (&std::path::PathBuf, &BTreeSet<String>)| {
        let is_still_there = || {
            let repository = Repository::around(path);
            Place::new(path, repository.as_ref())
                .matches(recorded)
                .next()
                .is_some()
        };
        place.matches(recorded).next().is_some() && !is_still_there()
    };
    is_inside_private(place, project)
        || project.private && project.fingerprints.iter().any(has_left)
}

/// A project with no remote whose folders are all gone has moved, or was made on another machine.
fn may_have_moved_here(place: &Place, project: &ProjectConfig) -> bool {
    !project.private && place.remote.is_none() && !project.checkouts.iter().any(|top| top.exists())
}

fn first_meeting(rule: Rule, place: &Place, config: &Config) -> Option<ProjectName> {
    let (name, _) = config
        .projects
        .iter()
        .find(|(_, project)| rule(place, project))?;
    ProjectName::new(name).ok()
}

/// The project that a place is bound to.
pub(super) fn bound_project(place: &Place, config: &Config) -> Option<ProjectName> {
    RULES.iter().find_map(|(reason, rule)| {
        first_meeting(*rule, place, config)
            .inspect(|name| log::debug!("the project is {name}: {reason}"))
    })
}

/// Names the project of an unbound place. Returns the first name after its folder that no other
/// repository has, and the key of any private project that the place lies in or is named like.
pub(super) fn new_project(place: &Place, config: &Config) -> Option<(ProjectName, Option<String>)> {
    let mut private = first_meeting(may_be_private, place, config).map(|name| name.key());
    for name in ProjectName::after_folder(place.checkout, config.projects.len()) {
        let holder = config.projects.get(&config.name_of(&name));
        let is_free = holder.is_none_or(|holder| {
            holder.remotes.is_empty()
                && holder.renamed_to.is_none()
                && (holder.checkouts.is_empty() && !holder.bound
                    || private.is_none() && may_have_moved_here(place, holder))
        });
        if is_free {
            log::debug!("the project is {name}: named after its folder");
            return Some((name, private));
        }
        if private.is_none() && holder.is_some_and(|holder| holder.private) {
            private = Some(name.key());
        }
    }
    None
}
