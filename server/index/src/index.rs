//! The index as a process uses it: reading it, and keeping it up with the files.

use std::sync::Arc;

use memoria_format::util::OrLog;
use memoria_store::root::Root;
use memoria_store::{Result, Scope, Settings, again_if_damaged};

use crate::db::{Snapshot, Update};
use crate::refresh::{HURRIED, PATIENT, Refresher};
use crate::{Process, Progress};

/// How far behind the files an answer may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// Waits for the index to catch up, and rebuilds a damaged one. A hook never waits, even so.
    Current,
    /// Has the index catch up in the background, and waits only if it cannot answer at all.
    Background,
    /// Takes the index as it is, and hardly waits for a lock.
    AsIndexed,
}

/// A handle to the index. It is cheap to make and to clone: nothing is opened until needed.
#[derive(Clone)]
pub struct Index(Arc<Refresher>);

impl Index {
    /// `progress` is called for each file that a sweep indexes.
    pub fn new(
        settings: &Settings,
        process: Process,
        progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Self {
        Self(Refresher::new(
            settings.cache_folder(),
            process,
            Box::new(progress),
        ))
    }

    /// Runs `answer` on one consistent view of what `scope` may see. `answer` may be run again if
    /// the first attempt fails.
    pub fn read<T>(
        &self,
        scope: &Scope,
        freshness: Freshness,
        answer: impl Fn(&Snapshot) -> Result<T>,
    ) -> Result<T> {
        let database = &self.0.database;
        let as_indexed = || {
            database.with(HURRIED, |connection| {
                answer(&Snapshot::begin(connection, scope, false)?)
            })
        };
        let caught_up = || {
            let is_behind = !self.0.catch_up(&scope.roots)?;
            database.with(PATIENT, |connection| {
                answer(&Snapshot::begin(connection, scope, is_behind)?)
            })
        };
        match freshness {
            _ if self.0.process == Process::Hook => as_indexed(),
            Freshness::AsIndexed => as_indexed(),
            Freshness::Current => again_if_damaged(caught_up),
            Freshness::Background => {
                self.start_sweep(scope)?;
                as_indexed()
                    .or_log("read the index as it is")
                    .map_or_else(|| again_if_damaged(caught_up), Ok)
            }
        }
    }

    /// Starts a server's first sweep, without waiting for it.
    pub fn start_sweep(&self, scope: &Scope) -> Result<()> {
        self.0.follow(&scope.roots)
    }

    /// Indexes these files or folders now. A failure is only logged: the files are still the truth,
    /// and a later sweep indexes them.
    pub fn refresh(&self, root: &Root, relative_paths: &[&str]) {
        self.try_refresh(
            root,
            relative_paths.iter().map(|&path| path.to_owned()).collect(),
        )
        .or_log("index a change");
    }

    pub fn try_refresh(&self, root: &Root, relative_paths: Vec<String>) -> Result<()> {
        self.0.refresh(root, relative_paths)
    }

    /// Builds the index again from the files, in place.
    pub fn rebuild(&self, scope: &Scope) -> Result<()> {
        again_if_damaged(|| self.update(|update| update.clear()))?;
        self.0.rebuild(&scope.roots)
    }

    /// Builds the index again in new files, so that no deleted text lingers in the old ones.
    pub fn erase_and_rebuild(&self, scope: &Scope) -> Result<()> {
        self.0.database.erase()?;
        self.0.rebuild(&scope.roots)
    }

    pub fn drop_root(&self, root: &Root) -> Result<()> {
        self.update(|update| update.drop_root(root.key()))
    }

    /// Stops following the files, so that deleting the home does not bring a new index about, and
    /// closes the database.
    pub fn close(&self) {
        self.0.stop();
        self.0.database.close();
    }

    fn update(&self, change: impl FnOnce(&mut Update) -> Result<()>) -> Result<()> {
        self.0.database.with(PATIENT, |connection| {
            let mut update = Update::begin(connection)?;
            change(&mut update)?;
            update.commit()
        })
    }
}
