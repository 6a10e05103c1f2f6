//! What one request may see.

use memoria_shared::kind::Source;

use crate::config::Config;
use crate::project::{CurrentProject, project_key};
use crate::sources::Root;
use crate::{Result, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// At the window or the command line: sees everything.
    Person,
    /// Through MCP or a hook: sees nothing private from outside it.
    Model,
}

pub(crate) struct Scope {
    pub viewer: Viewer,
    pub config: Config,
    pub project: Option<CurrentProject>,
    /// The notes' root comes first.
    pub roots: Vec<Root>,
    /// Keys of the private projects that the viewer is outside of.
    pub hidden_projects: Vec<String>,
}

impl Scope {
    /// `_named_projects` are those that the request asks for by name.
    pub fn new(settings: &Settings, viewer: Viewer, _named_projects: &[String]) -> Result<Self> {
        let config = Config::read(settings)?;
        let project = settings.working_folder.as_ref().and_then(|folder| CurrentProject::at(folder, settings, &config));
        let current_key = project.as_ref().map(|project| project.name.key());
        let private = config.projects.iter().filter(|(_, project)| project.private && viewer == Viewer::Model);
        let hidden_projects =
            private.map(|(name, _)| project_key(name)).filter(|key| Some(key) != current_key.as_ref()).collect();
        let mut roots = vec![Root::notes(settings, &config)];
        roots.extend(config.folders.iter().filter(|folder| viewer == Viewer::Person || !folder.private).map(
            |folder| Root {
                source: Source::Folder,
                path: settings.absolute(&folder.path),
                label: folder.name.clone(),
                project: Some(folder.name.clone()),
                ..Root::default()
            },
        ));
        Ok(Self { viewer, config, project, roots, hidden_projects })
    }

    pub fn notes(&self) -> &Root {
        &self.roots[0]
    }

    /// The current project, if that is the one called `name`.
    pub fn current_if(&self, name: &str) -> Option<&CurrentProject> {
        self.project.as_ref().filter(|current| current.name.key() == project_key(name))
    }

    pub fn hides(&self, project: &str) -> bool {
        self.hidden_projects.contains(&project_key(project))
    }

    /// The root and relative path that an id or an absolute path names, whether or not the file exists.
    pub fn locate(&self, id_or_path: &str) -> Option<(&Root, String)> {
        // The notes come last, since their ids have no prefix and their folder may hold other roots.
        self.roots.iter().rev().find_map(|root| Some((root, root.relative_of(id_or_path)?)))
    }
}
