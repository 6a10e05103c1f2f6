//! What one request may see.

use memoria_shared::catalogue::Message;

use crate::auto_memory::Folders;
use crate::config::Config;
use crate::journal::Location;
use crate::project::{CurrentProject, ProjectName, project_key};
use crate::sources::{JOURNAL_FOLDER, Root, real_path};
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
    pub journal: Location,
    /// Keys of the private projects that the viewer is outside of.
    pub hidden_projects: Vec<String>,
}

impl Scope {
    /// `named_projects` are those that the request asks for by name.
    pub fn new(settings: &Settings, viewer: Viewer, named_projects: &[String]) -> Result<Self> {
        let config = Config::read(settings)?;
        let project = settings.working_folder.as_ref().and_then(|folder| CurrentProject::at(folder, settings, &config));
        let current_key = project.as_ref().map(|project| project.name.key());
        let private = config.projects.iter().filter(|(_, project)| project.private && viewer == Viewer::Model);
        let hidden_projects: Vec<String> =
            private.map(|(name, _)| project_key(name)).filter(|key| Some(key) != current_key.as_ref()).collect();
        let mut journal = Location::find(settings, &config);
        let auto_memory = Folders::new(settings, &config, project.as_ref(), &hidden_projects);
        let folders: Vec<(Root, bool)> = config
            .folders
            .iter()
            .map(|folder| (folder.root(settings), folder.private && viewer == Viewer::Model))
            .collect();

        // The same for every viewer, so that all share one set of rows, and a hidden source stays out of those around it.
        let (home, journal_path) = (real_path(&settings.home), real_path(&journal.root.path));
        let mut claimed = vec![home.clone(), journal_path.clone()];
        claimed.extend(auto_memory.claimed().chain(folders.iter().map(|(root, _)| root.path.clone())));

        let mut notes =
            Root { except: [&[JOURNAL_FOLDER.to_owned()], &journal.root.only[..]].concat(), ..Root::home(settings) };
        notes.cede(&home, &claimed);
        journal.root.cede(&journal_path, &claimed);
        let mut roots = vec![notes];
        if folders.iter().any(|(root, is_hidden)| *is_hidden && root.path == journal_path) {
            journal.fault = Some(Message::new("journal-in-private-folder"));
        } else {
            roots.push(journal.root.clone());
        }
        let shown = folders.into_iter().filter_map(|(root, is_hidden)| (!is_hidden).then_some(root));
        for mut root in auto_memory.roots(viewer, named_projects).into_iter().chain(shown) {
            if root.path != home && root.path != journal_path {
                root.cede(&root.path.clone(), &claimed);
                roots.push(root);
            }
        }
        Ok(Self { viewer, config, project, roots, journal, hidden_projects })
    }

    pub fn notes(&self) -> &Root {
        &self.roots[0]
    }

    /// The current project, if that is the one called `name`.
    pub fn current_if(&self, name: &str) -> Option<&CurrentProject> {
        self.project.as_ref().filter(|current| current.name.key() == project_key(name))
    }

    pub fn is_private(&self, project: &ProjectName) -> bool {
        self.config.projects.get(&self.config.name_of(project)).is_some_and(|own| own.private)
            || self.current_if(project.as_str()).is_some_and(|current| current.private_kin.is_some())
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
