//! The rules that decide which project a checkout belongs to.

use std::path::Path;

use memoria_format::project_name::ProjectName;

use crate::config::{Config, ProjectConfig};
use crate::repository::is_alias;

/// A checkout, or a folder outside git.
pub(super) struct Place<'a> {
    pub checkout: &'a Path,
    pub remote: Option<&'a str>,
    pub is_repository: bool,
}

type Rule = fn(&Place, &ProjectConfig) -> bool;

/// The rules that match a place to a project, in order. The first rule that any project meets
/// decides.
const RULES: [(&str, Rule); 4] = [
    ("same remote", has_same_remote),
    ("same path", has_same_path),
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

/// Whether the place is one of the project's checkouts. A private project that has a remote is
/// known by its remote alone, since another repository may have taken its path.
fn has_same_path(place: &Place, project: &ProjectConfig) -> bool {
    project.checkouts.iter().any(|own| own == place.checkout)
        && (!project.private || project.remotes.is_empty())
}

fn has_aliased_remote(place: &Place, project: &ProjectConfig) -> bool {
    !project.private
        && place
            .remote
            .is_some_and(|remote| project.remotes.iter().any(|own| is_alias(own, remote)))
}

fn is_folder_in_private(place: &Place, project: &ProjectConfig) -> bool {
    !place.is_repository && is_inside_private(place, project)
}

fn is_inside_private(place: &Place, project: &ProjectConfig) -> bool {
    project.private
        && project
            .checkouts
            .iter()
            .any(|top| place.checkout.starts_with(top))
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
    let mut private = first_meeting(is_inside_private, place, config).map(|name| name.key());
    for name in ProjectName::after_folder(place.checkout, config.projects.len()) {
        let holder = config.projects.get(&config.name_of(&name));
        let is_free = holder.is_none_or(|holder| {
            holder.remotes.is_empty()
                && holder.renamed_to.is_none()
                && (holder.checkouts.is_empty()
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
