//! What every feature starts from: the settings, the viewer, the index and the activity log.

use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use memoria_format::util::{OrLog, locked};
use memoria_index::db::Snapshot;
use memoria_index::{Freshness, Index, Process, Progress};
use memoria_store::config::Config;
use memoria_store::conversations::Caller;
use memoria_store::{Result, Scope, Settings, Viewer};

use crate::activity::ActivityLog;
use crate::shown::Shown;

/// Scopes by the projects that their requests name.
type Scopes = HashMap<Vec<String>, Scope>;

/// The handle that every feature takes. It is cheap to make and to clone: nothing is opened until
/// it is needed.
#[derive(Clone)]
pub struct Memory {
    settings: Arc<Settings>,
    viewer: Viewer,
    process: Process,
    caller: Caller,
    index: Index,
    activity: Arc<ActivityLog>,
    /// A project that counts as named in every request.
    named: Option<String>,
    shown: Shown,
    /// The scopes worked out so far. See [`Self::for_one_read`].
    scopes: Option<Arc<Mutex<Scopes>>>,
}

impl Memory {
    pub fn new(settings: Settings, viewer: Viewer, process: Process) -> Self {
        Self::reporting(settings, viewer, process, |_| {})
    }

    /// Makes a `Memory` that calls `progress` for each file that a sweep indexes.
    pub fn reporting(
        settings: Settings,
        viewer: Viewer,
        process: Process,
        progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Self {
        Self {
            process,
            caller: Caller::Unknown,
            index: Index::new(&settings, process, progress),
            activity: Arc::new(ActivityLog::new(settings.cache_folder())),
            settings: Arc::new(settings),
            viewer,
            named: None,
            shown: Shown::default(),
            scopes: None,
        }
    }

    /// A `Memory` for another viewer, which shares this one's store and watcher.
    #[must_use]
    pub fn seen_by(&self, viewer: Viewer) -> Self {
        Self {
            viewer,
            scopes: None,
            ..self.clone()
        }
    }

    /// A `Memory` whose current project is that of `folder`.
    #[must_use]
    pub fn working_in(&self, folder: Option<PathBuf>) -> Self {
        Self {
            settings: Arc::new(self.settings.working_in(folder)),
            scopes: None,
            ..self.clone()
        }
    }

    /// A `Memory` for one request that changes nothing. It reads the settings once, which saves a
    /// look at every project's files at each further step.
    #[must_use]
    pub fn for_one_read(&self) -> Self {
        Self {
            scopes: Some(Arc::default()),
            ..self.clone()
        }
    }

    /// A `Memory` for one client, whose edits start from the texts in `shown`.
    #[must_use]
    pub fn showing(&self, shown: Shown) -> Self {
        Self {
            shown,
            ..self.clone()
        }
    }

    /// A `Memory` for a model in this client, which decides the conversations that it sees.
    #[must_use]
    pub fn called_by(&self, caller: Caller) -> Self {
        Self {
            caller,
            ..self.clone()
        }
    }

    pub(crate) fn caller(&self) -> &Caller {
        &self.caller
    }

    pub(crate) fn process(&self) -> Process {
        self.process
    }

    pub(crate) fn shown(&self) -> &Shown {
        &self.shown
    }

    pub(crate) fn naming(&self, project: String) -> Self {
        Self {
            named: Some(project),
            ..self.clone()
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Lets go of the home, so that it can be deleted. Windows deletes no file that is open.
    pub fn close(&self) {
        self.index.close();
        self.activity.close();
    }

    pub fn activity(&self) -> &ActivityLog {
        &self.activity
    }

    /// What a request may see, as the settings stand now.
    pub fn scope(&self) -> Result<Scope> {
        self.scope_naming(&[])
    }

    /// What a request may see that asks for these projects by name.
    pub(crate) fn scope_naming(&self, projects: &[String]) -> Result<Scope> {
        let named = [projects, self.named.as_slice()].concat();
        let Some(scopes) = &self.scopes else {
            return self.new_scope(&named);
        };
        Ok(match locked(scopes).entry(named) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let scope = self.new_scope(new.key())?;
                new.insert(scope).clone()
            }
        })
    }

    fn new_scope(&self, named: &[String]) -> Result<Scope> {
        let scope = Scope::new(&self.settings, self.viewer, named)?;
        // A hook has no time to migrate, and has to go on when the settings cannot be read.
        if self.process == Process::Hook {
            return Ok(scope);
        }
        let scope = scope.checked()?;
        if scope.needs_migration {
            Config::migrate(&self.settings).or_log("migrate the settings");
        }
        Ok(scope)
    }

    /// Runs `answer` on the index. See [`Index::read`].
    pub fn read<T>(
        &self,
        scope: &Scope,
        freshness: Freshness,
        answer: impl Fn(&Snapshot) -> Result<T>,
    ) -> Result<T> {
        self.index.read(scope, freshness, answer)
    }
}
