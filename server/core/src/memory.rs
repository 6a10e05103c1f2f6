//! The door to the core. Each feature adds its methods to [`Memory`] in its own module.

use std::sync::Arc;

use memoria_shared::note::Card;
use memoria_shared::search::Filter;

use crate::activity::ActivityLog;
use crate::error::again_if_damaged;
use crate::index::{FileProblems, Snapshot, Update};
use crate::refresh::{HURRIED, PATIENT, Refresher};
use crate::scope::Scope;
use crate::sources::Root;
use crate::{Freshness, Progress, Result, Settings, Viewer};

/// Cheap to make and to clone: nothing is opened until it is needed.
#[derive(Clone)]
pub struct Memory {
    settings: Arc<Settings>,
    viewer: Viewer,
    refresher: Arc<Refresher>,
    activity: Arc<ActivityLog>,
    /// Counts as named in every request.
    named: Option<String>,
}

impl Memory {
    pub fn new(settings: Settings, viewer: Viewer, freshness: Freshness) -> Self {
        Self::reporting(settings, viewer, freshness, |_| {})
    }

    /// `progress` hears of each file that a sweep indexes.
    pub fn reporting(
        settings: Settings,
        viewer: Viewer,
        freshness: Freshness,
        progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Self {
        let refresher = Refresher::new(&settings.home, freshness, Box::new(progress));
        Self {
            activity: Arc::new(ActivityLog::new(&settings.home)),
            settings: Arc::new(settings),
            viewer,
            refresher,
            named: None,
        }
    }

    /// The same store and watcher, for another viewer.
    #[must_use]
    pub fn seen_by(&self, viewer: Viewer) -> Self {
        Self { viewer, ..self.clone() }
    }

    pub(crate) fn naming(&self, name: String) -> Self {
        Self { named: Some(name), ..self.clone() }
    }

    /// Stops following the files, so that deleting the store does not bring a new index about.
    pub fn stop_watching(&self) {
        self.refresher.stop();
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn activity(&self) -> &ActivityLog {
        &self.activity
    }

    /// Starts a server's first sweep without waiting for it.
    pub fn warm_up(&self) -> Result<()> {
        self.refresher.follow(&self.scope(&[])?.roots)
    }

    /// Differs after any change to any file, by any process. Cheap enough to poll.
    pub fn version(&self) -> Result<i64> {
        self.read(&[], |snapshot| Ok(snapshot.totals.version))
    }

    /// Whether some files are not indexed yet.
    pub fn is_partial(&self) -> Result<bool> {
        self.read(&[], |snapshot| Ok(snapshot.is_partial))
    }

    /// The memories that pass a filter, newest first.
    pub fn cards(&self, filter: &Filter, limit: usize) -> Result<Vec<Card>> {
        self.read(&filter.projects, |snapshot| {
            Ok(snapshot.newest(filter, limit)?.into_iter().map(|row| row.card).collect())
        })
    }

    pub fn count(&self, filter: &Filter) -> Result<usize> {
        self.read(&filter.projects, |snapshot| snapshot.count(&snapshot.matching(filter)))
    }

    pub fn problems(&self) -> Result<Vec<FileProblems>> {
        self.read(&[], |snapshot| snapshot.problems())
    }

    /// Builds the index again from the files, in place.
    pub fn reindex(&self) -> Result<()> {
        let clear = || self.update_index(|update| update.clear());
        again_if_damaged(clear)?;
        self.refresher.rebuild(&self.scope(&[])?.roots)
    }

    pub(crate) fn scope(&self, named_projects: &[String]) -> Result<Scope> {
        Scope::new(&self.settings, self.viewer, &[named_projects, self.named.as_slice()].concat())
    }

    /// Answers from an index that has caught up with the files. A damaged one is rebuilt and asked again.
    pub(crate) fn read<T>(&self, named_projects: &[String], answer: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        self.read_in(&self.scope(named_projects)?, answer)
    }

    pub(crate) fn read_in<T>(&self, scope: &Scope, answer: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        if self.refresher.freshness == Freshness::AsIndexed {
            return self.glance(scope, answer);
        }
        let attempt = || {
            let is_behind = !self.refresher.catch_up(&scope.roots)?;
            self.refresher.index.with(PATIENT, |connection| answer(&Snapshot::begin(connection, scope, is_behind)?))
        };
        again_if_damaged(attempt)
    }

    /// Answers from the index as it is, waiting for no sweep and hardly for a lock.
    pub(crate) fn glance<T>(&self, scope: &Scope, answer: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        self.refresher.index.with(HURRIED, |connection| answer(&Snapshot::begin(connection, scope, false)?))
    }

    /// Indexes these files or folders now. If the index is locked, the files are still the truth, and a later sweep does it.
    pub(crate) fn refresh(&self, root: &Root, relative_paths: &[&str]) {
        let _ = self.try_refresh(root, relative_paths.iter().map(|&path| path.to_owned()).collect());
    }

    pub(crate) fn try_refresh(&self, root: &Root, relative_paths: Vec<String>) -> Result<()> {
        self.refresher.refresh(root, relative_paths)
    }

    pub(crate) fn update_index(&self, change: impl FnOnce(&mut Update) -> Result<()>) -> Result<()> {
        self.refresher.index.with(PATIENT, |connection| {
            let mut update = Update::begin(connection)?;
            change(&mut update)?;
            update.commit()
        })
    }

    pub(crate) fn erase_index(&self) -> Result<()> {
        self.refresher.index.erase()?;
        self.refresher.rebuild(&self.scope(&[])?.roots)
    }
}
