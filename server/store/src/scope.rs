//! What one request may see.

use std::fs;
use std::sync::Arc;

use jiff::Timestamp;
use memoria_format::document::Document;
use memoria_format::document::projects::is_garbled;
use memoria_format::file_names::markdown_stem;
use memoria_format::project_name::{GLOBAL, INBOX, ProjectName, project_key};
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_shared::search::Filter;

use crate::config::{Config, Stored};
use crate::conflict_copy::is_copy;
use crate::files::read_text;
use crate::project::CurrentProject;
use crate::root::Root;
use crate::sources::Request;
use crate::sources::journal::Location;
use crate::{Error, Result, Settings, Viewer, sources};

#[derive(Clone)]
pub struct Scope {
    pub viewer: Viewer,
    pub config: Arc<Config>,
    pub project: Option<CurrentProject>,
    /// The roots that the request may see. The notes' root comes first.
    pub roots: Vec<Root>,
    pub journal: Location,
    /// Keys of the private projects that the viewer is outside of.
    pub hidden_projects: Vec<String>,
    /// The projects that have the current one as a submodule, nearest first.
    pub enclosing: Vec<CurrentProject>,
    /// What the user has to mend. Whatever a fault puts in doubt is hidden from a model.
    pub faults: Vec<Message>,
    /// Whether [`Config::migrate`] has work to do.
    pub needs_migration: bool,
    /// The fault that leaves the settings unfit for anything but a hook.
    mistake: Option<Message>,
}

/// A memory's file, as it is now.
pub struct Opened<'a> {
    pub root: &'a Root,
    pub relative: String,
    pub file: TextFile,
    pub document: Document,
}

impl Scope {
    /// `named_projects` are those that the request asks for by name. A model gets a scope even if
    /// the settings cannot be read, so that its project's rules still hold. Nothing is written.
    pub fn new(settings: &Settings, viewer: Viewer, named_projects: &[String]) -> Result<Self> {
        let stored = match viewer {
            Viewer::Person => Stored::load(settings).checked()?,
            Viewer::Model => Stored::load(settings),
        };
        let config = &stored.config;
        let project = settings
            .working_folder
            .as_ref()
            .and_then(|folder| CurrentProject::at(folder, settings, config));
        let around = |inner: &CurrentProject| inner.enclosing(settings, config);
        let enclosing: Vec<_> =
            std::iter::successors(project.as_ref().and_then(around), around).collect();
        let hidden_projects = match viewer {
            Viewer::Person => Vec::new(),
            Viewer::Model => hidden_from_model(&stored, project.as_ref(), &enclosing),
        };
        let mut journal = Location::find(settings, config, viewer);
        let request = Request {
            settings,
            config,
            viewer,
            project: project.as_ref(),
            hidden_projects: &hidden_projects,
            named_projects,
            journal: &journal,
        };
        let mut roots = sources::roots(&request);
        let of_projects = stored.faults.iter().filter(|(key, _)| {
            key.as_ref()
                .is_none_or(|key| !hidden_projects.contains(key))
        });
        let faults = (stored.mistake.iter().cloned())
            .chain(of_projects.map(|(_, fault)| fault.clone()))
            .chain(sources::added_folders::faults(&request))
            .collect();
        if !stored.unread.is_empty() {
            // The unread file may move or hide any other source.
            roots.truncate(1);
            journal.fault.clone_from(&stored.mistake);
        }
        if let Some(root) = roots.iter().find(|root| root.policy == journal.root.policy) {
            journal.root.clone_from(root);
        }
        Ok(Self {
            viewer,
            config: Arc::new(stored.config),
            project,
            roots,
            journal,
            hidden_projects,
            enclosing,
            faults,
            needs_migration: stored.needs_migration,
            mistake: stored.mistake,
        })
    }

    /// Refuses a scope whose settings could not be read in full. Every request but a hook's asks
    /// this, since it may search or write outside the current project.
    pub fn checked(self) -> Result<Self> {
        match self.mistake {
            Some(mistake) => Err(Error::Refused(mistake)),
            None => Ok(self),
        }
    }

    /// Whether the settings could not be read in full.
    pub fn has_mistake(&self) -> bool {
        self.mistake.is_some()
    }

    /// The request that the sources were given, for asking a source a further question.
    pub fn request<'a>(&'a self, settings: &'a Settings) -> Request<'a> {
        let Self {
            viewer,
            config,
            project,
            journal,
            hidden_projects,
            ..
        } = self;
        Request {
            settings,
            config,
            viewer: *viewer,
            project: project.as_ref(),
            hidden_projects,
            named_projects: &[],
            journal,
        }
    }

    pub fn notes(&self) -> &Root {
        &self.roots[0]
    }

    /// The current project, if that is the one called `name`.
    pub fn current_if(&self, name: &str) -> Option<&CurrentProject> {
        self.project
            .as_ref()
            .filter(|current| current.name.key() == project_key(name))
    }

    pub fn is_private(&self, project: &ProjectName) -> bool {
        self.config
            .projects
            .get(&self.config.name_of(project))
            .is_some_and(|own| own.private)
            || self
                .current_if(project.as_str())
                .is_some_and(|current| current.inherits_privacy_from.is_some())
    }

    /// The file that an id or a path names, if it exists and the viewer may see it.
    pub fn open(&self, id_or_path: &str) -> Result<Option<Opened<'_>>> {
        let is_served = |root: &Root, relative: &str| {
            let is_name = markdown_stem(relative).is_some()
                && !relative.contains('\0')
                && relative.split('/').all(|name| name.len() < 256);
            is_name && (self.viewer == Viewer::Person || !is_copy(root, relative))
        };
        let Some((root, relative)) = self
            .locate(id_or_path)
            .filter(|(root, relative)| is_served(root, relative))
        else {
            return Ok(None);
        };
        let Some(file) = read_text(&root.path, &relative)? else {
            return Ok(None);
        };
        let modified = fs::metadata(root.path.join(&relative))
            .and_then(|metadata| metadata.modified())
            .ok();
        let modified = modified
            .and_then(|time| Timestamp::try_from(time).ok())
            .unwrap_or_default();
        let document = root.parse(&file, &relative, modified);
        let is_hidden = self.hides(&document.card.project)
            || document.other_projects.iter().any(|name| self.hides(name))
            || root
                .project_folder(&relative)
                .is_some_and(|folder| self.hides(folder));
        Ok((!is_hidden).then_some(Opened {
            root,
            relative,
            file,
            document,
        }))
    }

    /// The memories that may be offered unasked: those of this project, of any that has it as a
    /// submodule, and of `global`.
    pub fn auto_recall_filter(&self) -> Filter {
        let current = self
            .project
            .iter()
            .chain(&self.enclosing)
            .map(|project| &project.name)
            .filter(|name| name.key() != INBOX);
        let projects: Vec<String> = current
            .map(ToString::to_string)
            .chain([GLOBAL.to_owned()])
            .collect();
        // A filter names whole sources, so one closed root here keeps its source out.
        let is_closed = |root: &&Root| !root.policy.is_recalled_unasked && root.serves(&projects);
        let closed: Vec<&Root> = self.roots.iter().filter(is_closed).collect();
        Filter {
            sources: sources::allowing(|policy| {
                (policy.is_recalled_unasked
                    || self.roots.iter().any(|root| {
                        root.policy.source == policy.source && root.policy.is_recalled_unasked
                    }))
                    && closed
                        .iter()
                        .all(|root| root.policy.source != policy.source)
            }),
            projects,
            current_only: true,
            ..Filter::default()
        }
    }

    /// Whether the viewer may not see a project. A garbled name could be that of any hidden one.
    pub fn hides(&self, project: &str) -> bool {
        self.hidden_projects.contains(&project_key(project))
            || !self.hidden_projects.is_empty() && is_garbled(project)
    }

    /// The root and relative path that an id or an absolute path names, whether or not the file
    /// exists.
    pub fn locate(&self, id_or_path: &str) -> Option<(&Root, String)> {
        // The notes come last, since their ids have no prefix and their folder may hold other
        // roots.
        self.roots
            .iter()
            .rev()
            .find_map(|root| Some((root, root.relative_of(id_or_path)?)))
    }
}

/// The keys of the projects that a model in `current` may not see.
fn hidden_from_model(
    stored: &Stored,
    current: Option<&CurrentProject>,
    enclosing: &[CurrentProject],
) -> Vec<String> {
    let config = &stored.config;
    let private = config
        .projects
        .iter()
        .filter(|(_, project)| project.private);
    let mut hidden: Vec<String> = private.map(|(name, _)| project_key(name)).collect();
    // A submodule that is a public project of its own would carry what it saw into its own notes.
    let is_sealed = !enclosing.is_empty() && current.is_some_and(|it| it.is_private(config));
    let around = enclosing
        .iter()
        .filter(|it| is_sealed || !it.is_private(config));
    let mut inside: Vec<&CurrentProject> = current.into_iter().chain(around).collect();
    if !stored.unread.is_empty() {
        hidden.extend(stored.project_keys().filter(|key| *key != GLOBAL).cloned());
        hidden.extend(inside.iter().map(|project| project.name.key()));
        // A folder's name alone does not prove that it is the private project of that name.
        inside.retain(|project| project.is_bound || !stored.may_be_private(&project.name.key()));
    }
    let inside: Vec<String> = inside.iter().map(|project| project.name.key()).collect();
    hidden.retain(|key| !inside.contains(key));
    hidden
}
