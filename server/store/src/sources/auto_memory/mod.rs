//! Claude Code's own memory folders: where they are, and which of them a viewer sees. They are
//! never written.

mod contents;
pub mod id;
mod origins;

use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::document::{Dialect, KindHints};
use memoria_format::file_names::markdown_stem;
use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::util::OrLog;
use memoria_shared::kind::{Kind, Source};
use origins::Origins;
use serde::Deserialize;

use super::{Folders, Request};
use crate::config::Config;
use crate::files::{json, real_path};
use crate::project::CurrentProject;
use crate::repository::checkout_of_bare;
use crate::root::{Policy, Root};
use crate::{Settings, Viewer};

/// The project of what Claude Code remembers when it is started in the user's home folder.
pub const HOME_PROJECT: &str = "home";

pub static POLICY: Policy = Policy {
    is_recalled_unasked: true,
    holds_rules: true,
    dialect: Dialect {
        kind,
        short_name,
        ..Dialect::PLAIN
    },
    contents_file: Some(contents::FILE),
    indexed_text: contents::indexed_text,
    ..Policy::read_only(Source::AutoMemory)
};

/// A memory's type is in its header, or else starts its file's name, as in `feedback_tests.md`.
fn kind(hints: &KindHints) -> Option<Kind> {
    let in_name = hints.stem.split(['_', '-']).next().and_then(Kind::parse);
    [hints.stated, in_name]
        .into_iter()
        .flatten()
        .find(|kind| Kind::OF_AUTO_MEMORY.contains(kind))
}

/// Links often leave out the type that starts a file's name: `[[tests]]` for `feedback_tests.md`.
fn short_name(stem: &str) -> Option<&str> {
    let (start, name) = stem.split_once(['_', '-'])?;
    (Kind::OF_AUTO_MEMORY.contains(&Kind::parse(start)?) && !name.is_empty()).then_some(name)
}

pub(super) fn folders(request: &Request) -> Folders {
    let finder = Finder::new(request);
    let roots = finder
        .roots(request.viewer, request.named_projects)
        .into_iter();
    Folders {
        owned: finder.owned().collect(),
        visible: roots.map(|root| (root.clone(), root.path)).collect(),
    }
}

/// The real paths of the folders that hold auto-memory, whoever may see it.
pub fn owned_folders(request: &Request) -> Vec<PathBuf> {
    Finder::new(request).owned().collect()
}

/// Other projects' folders to choose from, if the folders in view have no memories and no setting
/// names one.
pub fn alternatives(request: &Request, in_view: &[Root]) -> Vec<Root> {
    let finder = Finder::new(request);
    let has_own = in_view
        .iter()
        .any(|root| *root.policy == POLICY && has_memories(&root.path));
    if has_own || finder.chosen.is_some() || finder.shared.is_some() {
        Vec::new()
    } else {
        finder.all()
    }
}

/// The folder whose conversations Claude Code keeps this root's memories for, if that can be found.
pub fn origin(root: &Root, settings: &Settings) -> Option<PathBuf> {
    let folder = root.path.parent().filter(|_| *root.policy == POLICY)?;
    Origins::new(settings).of(folder.parent()?, &id::folded(folder.file_name()?.to_str()?))
}

/// Claude Code's own folder.
pub fn claude_folder(settings: &Settings) -> Option<PathBuf> {
    settings
        .path_variable("CLAUDE_CONFIG_DIR")
        .or_else(|| Some(settings.user_home.as_ref()?.join(".claude")))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct UserSettings {
    auto_memory_directory: Option<String>,
}

/// Finds the auto-memory folders for one request.
struct Finder<'a> {
    settings: &'a Settings,
    config: &'a Config,
    current: Option<&'a CurrentProject>,
    hidden_projects: &'a [String],
    /// Claude Code's `projects` folder, which has a folder for each project.
    projects: Option<PathBuf>,
    /// The folder named by `CLAUDE_MEMORY_DIR`, or by `auto_memory_folder` in the config.
    chosen: Option<PathBuf>,
    /// The folder named by `autoMemoryDirectory`, which all projects then share.
    shared: Option<PathBuf>,
}

impl<'a> Finder<'a> {
    fn new(request: &Request<'a>) -> Self {
        let Request {
            settings,
            config,
            project: current,
            hidden_projects,
            ..
        } = *request;
        let claude = claude_folder(settings);
        // Only the user's own settings count: a repository's could point a model at any folder.
        let user: Option<UserSettings> = claude.as_ref().and_then(|claude| {
            json::read(&claude.join("settings.json")).or_log("read Claude Code's settings")
        });
        let shared = user.and_then(|user| user.auto_memory_directory);
        let shared =
            shared.filter(|written| written.starts_with("~/") || Path::new(written).is_absolute());
        let chosen = settings
            .variable("CLAUDE_MEMORY_DIR")
            .or(config.auto_memory_folder.as_deref());
        Self {
            settings,
            config,
            current,
            hidden_projects,
            projects: claude.map(|claude| real_path(&claude.join("projects"))),
            chosen: chosen.map(|written| real_path(&settings.absolute(written))),
            shared: shared.map(|written| real_path(&settings.absolute(&written))),
        }
    }

    /// The folders that hold auto-memory, whoever may see it.
    fn owned(&self) -> impl Iterator<Item = PathBuf> {
        [&self.projects, &self.chosen, &self.shared]
            .into_iter()
            .flatten()
            .cloned()
    }

    /// The roots that `viewer` sees. `named` holds projects' names, and what [`named_by`] gives.
    fn roots(&self, viewer: Viewer, named: &[String]) -> Vec<Root> {
        let mut roots = self.own();
        let is_other = |name: &&String| {
            let key = project_key(name);
            key != GLOBAL
                && self.current.is_none_or(|current| current.name.key() != key)
                && !roots.iter().any(|root| root.id_of("") == **name)
        };
        let named: Vec<&String> = named.iter().filter(is_other).collect();
        if viewer == Viewer::Person {
            roots.extend(
                self.shared
                    .iter()
                    .filter_map(|path| self.anywhere(path, "shared"))
                    .chain(self.all()),
            );
        } else if self.chosen.is_none() && !named.is_empty() {
            let is_named = |root: &Root| {
                let project = root.project.as_deref().map(project_key);
                named
                    .iter()
                    .any(|name| **name == root.id_of("") || Some(project_key(name)) == project)
            };
            roots.extend(self.all().into_iter().filter(is_named));
        }
        let mut seen = foldhash::HashSet::default();
        roots.retain(|root| seen.insert(root.path.clone()));
        roots
    }

    /// The roots that a model sees without asking. No folder is listed here, since every hook runs
    /// this code.
    fn own(&self) -> Vec<Root> {
        let replacement = self
            .chosen
            .as_ref()
            .map(|path| (path, "chosen"))
            .or(self.shared.as_ref().map(|path| (path, "shared")));
        if let Some((path, label)) = replacement {
            return Vec::from_iter(self.anywhere(path, label));
        }
        let own = [
            self.launch_folder()
                .zip(self.current.map(|current| current.name.as_str())),
            self.user_home().zip(Some(HOME_PROJECT)),
        ];
        let roots = own
            .into_iter()
            .flatten()
            .filter_map(|(folder, project)| self.standard(&id::folded(&id::of(&folder)), project));
        roots.filter(|root| root.path.is_dir()).collect()
    }

    /// Every project's folder that has memories, but for those hidden from the viewer.
    fn all(&self) -> Vec<Root> {
        let folders = self
            .projects
            .iter()
            .filter_map(|projects| fs::read_dir(projects).ok())
            .flatten()
            .flatten();
        let with_memories = folders.filter(|folder| has_memories(&folder.path().join("memory")));
        let mut ids: Vec<String> = with_memories
            .filter_map(|folder| folder.file_name().into_string().ok())
            .collect();
        ids.sort_unstable();
        let mut origins = Origins::new(self.settings);
        ids.iter()
            .filter_map(|id| self.identified(&id::folded(id), &mut origins))
            .collect()
    }

    /// The root for a folder that a setting names, which may also be a project's own folder.
    fn anywhere(&self, path: &Path, label: &str) -> Option<Root> {
        match self
            .projects
            .as_ref()
            .and_then(|projects| path.strip_prefix(projects).ok())
        {
            Some(below) => {
                let id = id::folded(below.iter().next()?.to_str()?);
                self.identified(&id, &mut Origins::new(self.settings))
            }
            None => Some(root(path.to_owned(), label, GLOBAL)),
        }
    }

    /// The root for the folder with this id, under its project's real name, unless the project is
    /// hidden.
    fn identified(&self, id: &str, origins: &mut Origins) -> Option<Root> {
        let has_id = |path: &PathBuf| id::folded(&id::of(path)) == id;
        if self.user_home().is_some_and(|home| has_id(&home)) {
            return self.standard(id, HOME_PROJECT);
        }
        let bound = self
            .config
            .projects
            .values()
            .flat_map(|project| &project.checkouts)
            .flat_map(|checkout| [checkout.clone(), checkout.join(".bare")]);
        let origin = self
            .launch_folder()
            .into_iter()
            .chain(bound)
            .find(has_id)
            .or_else(|| origins.of(self.projects.as_ref()?, id));
        let project = origin.as_ref().and_then(|origin| {
            CurrentProject::at(checkout_of_bare(origin), self.settings, self.config)
        });
        // With no checkout to ask, only the id can tell whether the folder was a private project's.
        let may_be_hidden = || {
            self.hidden_projects
                .iter()
                .any(|hidden| project_key(id).contains(hidden.as_str()))
                || origin.is_none() && self.is_beside_lost_private_checkout(id)
        };
        let is_elsewhere = |project: &&CurrentProject| {
            self.current
                .is_none_or(|current| current.checkout != project.checkout)
        };
        let kin = project
            .as_ref()
            .filter(is_elsewhere)
            .and_then(|project| project.inherits_privacy_from.as_ref());
        if kin.is_some_and(|kin| self.hidden_projects.contains(kin))
            || !origin.as_ref().is_some_and(|origin| origin.exists()) && may_be_hidden()
        {
            return None;
        }
        self.standard(
            id,
            project.as_ref().map_or(id, |project| project.name.as_str()),
        )
    }

    /// Whether the id is of a path near a hidden project's checkout that has gone. It may be that
    /// checkout under a new name.
    fn is_beside_lost_private_checkout(&self, id: &str) -> bool {
        let projects = self.config.projects.iter();
        projects
            .filter(|(name, it)| it.private && self.hidden_projects.contains(&project_key(name)))
            .flat_map(|(_, project)| &project.checkouts)
            .filter(|checkout| !checkout.exists())
            .filter_map(|checkout| checkout.parent())
            .any(|parent| id.starts_with(&id::folded(&id::of(parent))))
    }

    fn standard(&self, id: &str, project: &str) -> Option<Root> {
        let path = self.projects.as_ref()?.join(id).join("memory");
        (!self.hidden_projects.contains(&project_key(project))).then(|| root(path, id, project))
    }

    fn launch_folder(&self) -> Option<PathBuf> {
        let repository = self.current?.repository.as_ref();
        repository
            .and_then(|repository| repository.git_root.clone())
            .or_else(|| self.settings.working_folder.as_deref().map(real_path))
    }

    fn user_home(&self) -> Option<PathBuf> {
        self.settings.user_home.as_deref().map(real_path)
    }
}

/// The folder that a memory's id names, so that a hit in a named project can then be read.
pub fn named_by(reference: &str) -> Vec<String> {
    let folder = reference
        .trim()
        .split_inclusive('/')
        .next()
        .unwrap_or_default();
    let is_id = folder
        .split_once(':')
        .is_some_and(|(source, _)| source == Source::AutoMemory.as_str());
    Vec::from_iter(is_id.then(|| folder.to_owned()))
}

fn root(path: PathBuf, label: &str, project: &str) -> Root {
    Root {
        label: label.to_owned(),
        project: Some(project.to_owned()),
        ..Root::new(&POLICY, path)
    }
}

/// Whether a folder holds any memory. Merely starting Claude Code leaves an empty folder.
fn has_memories(folder: &Path) -> bool {
    let mut names = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    names.any(|name| {
        name != contents::FILE && !name.starts_with('.') && markdown_stem(&name).is_some()
    }) || contents::has_prose(folder)
}
