//! Keeps the index up with the files: what to sweep, and when.

mod sweep;

mod watch;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use foldhash::{HashMap, HashSet};
use memoria_format::file_names::evicted_file;
use memoria_format::util::{OrLog, locked};
use memoria_store::root::Root;
use memoria_store::sources::ANNOTATIONS;
use memoria_store::{Error, Result};
use sweep::Sweep;
use watch::Watch;

use crate::db;
use crate::db::Database;

/// How long a command, or a server's own thread, waits for another process's write.
pub(crate) const PATIENT: Duration = Duration::from_secs(15);
/// How long a save or a hook waits for another process's write.
pub(crate) const HURRIED: Duration = Duration::from_millis(100);
/// How long a server waits for a sweep. It then answers from what is indexed so far, and says so.
const LONGEST_WAIT: Duration = Duration::from_secs(4);
/// The pause before a sweep, which lets an editor finish the several steps of one save.
const SETTLE: Duration = Duration::from_millis(25);
const RETRY: Duration = Duration::from_secs(2);
/// How long a server that ends waits for its sweep to let go of the index.
const LAST_SWEEP: Duration = Duration::from_secs(1);
/// More paths than this mean a bulk change, such as archiving or renaming a project.
const MANY_PATHS: usize = 16;
/// A root that cannot be watched is swept before an answer if its last sweep is older than this.
const UNWATCHED_FOR: Duration = Duration::from_millis(300);

/// The kind of process that uses the index, which decides how it is kept up with the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Process {
    /// Sweeps in the background, then follows file events.
    Server,
    /// Sweeps once, before it answers.
    Command,
    /// Never sweeps unasked, and never builds an index.
    Hook,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

pub type Reporter = Box<dyn Fn(Progress) + Send + Sync>;

pub struct Refresher {
    pub database: Database,
    pub process: Process,
    progress: Reporter,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    roots: HashMap<i64, Followed>,
    is_sweeping: bool,
    /// Whether the last round of sweeps left work undone.
    has_failed: bool,
    is_awaited: bool,
    has_thread: bool,
    is_stopped: bool,
}

struct Followed {
    root: Root,
    /// The root's path with links resolved, since some systems report events under that path.
    real_path: PathBuf,
    dirty: HashSet<String>,
    is_watched: bool,
    swept_at: Option<Instant>,
}

impl State {
    fn has_work(&self) -> bool {
        self.roots
            .values()
            .any(|followed| !followed.dirty.is_empty())
    }

    fn follow(&mut self, root: &Root) -> &mut Followed {
        let new = || Followed {
            root: root.clone(),
            real_path: root.path.clone(),
            dirty: HashSet::default(),
            is_watched: false,
            swept_at: None,
        };
        self.roots.entry(root.key()).or_insert_with(new)
    }
}

impl Refresher {
    pub fn new(folder: PathBuf, process: Process, progress: Reporter) -> Arc<Self> {
        let database = Database::new(folder, process != Process::Hook);
        Arc::new(Self {
            database,
            process,
            progress,
            state: Mutex::default(),
            changed: Condvar::new(),
        })
    }

    /// Queues a sweep of each root that this process has not yet seen in full.
    pub fn follow(self: &Arc<Self>, roots: &[Root]) -> Result<()> {
        let swept = self
            .database
            .with(PATIENT, |connection| db::swept_roots(connection))?;
        let mut state = locked(&self.state);
        let is_sweeping = state.is_sweeping;
        for root in roots {
            let followed = state.follow(root);
            // A command sweeps once, and indexes its own writes as it makes them.
            let needs_no_other = followed.is_watched || self.process == Process::Command;
            let is_current = followed
                .swept_at
                .is_some_and(|at| needs_no_other || at.elapsed() < UNWATCHED_FOR);
            let is_under_way = is_sweeping && followed.swept_at.is_some();
            if !(is_current && swept.contains_key(&root.key())
                || is_under_way && !swept.contains_key(&root.key()))
            {
                followed.dirty.insert(String::new());
            }
        }
        self.wake(state);
        Ok(())
    }

    /// Brings the roots up to date, for a command or a server. Returns whether the index caught up.
    pub(crate) fn catch_up(self: &Arc<Self>, roots: &[Root]) -> Result<bool> {
        self.follow(roots)?;
        let mut state = locked(&self.state);
        if self.process == Process::Command {
            drop(state);
            return match self.sweep_dirty(None) {
                Err(error) if error.is_damaged_database() => Err(error),
                swept => Ok(swept.or_log("sweep").is_some()),
            };
        }
        if state.has_work() {
            (state.is_awaited, state.has_failed) = (true, false);
            self.changed.notify_all();
        }
        let is_busy =
            |state: &mut State| !state.has_failed && (state.is_sweeping || state.has_work());
        let (state, wait) = self
            .changed
            .wait_timeout_while(state, LONGEST_WAIT, is_busy)
            .unwrap_or_else(PoisonError::into_inner);
        Ok(!(wait.timed_out() || state.has_failed))
    }

    /// Sweeps the roots in full on this thread, and fails if any sweep fails.
    pub fn rebuild(&self, roots: &[Root]) -> Result<()> {
        roots.iter().try_for_each(|root| {
            Sweep {
                database: &self.database,
                root,
                patience: PATIENT,
                entering: &|_| {},
                progress: &self.progress,
            }
            .run(vec![String::new()])?;
            if self.process == Process::Command {
                locked(&self.state).follow(root).swept_at = Some(Instant::now());
            }
            Ok(())
        })
    }

    /// Sweeps these paths now, without waiting long for a lock. If the sweep fails, a server tries
    /// again later, and any next sweep would pick the paths up too.
    pub fn refresh(self: &Arc<Self>, root: &Root, paths: Vec<String>) -> Result<()> {
        let queue = |paths: Vec<String>| {
            let mut state = locked(&self.state);
            state.follow(root).dirty.extend(paths);
            self.wake(state);
        };
        // Leave a bulk change to the server's own thread: file events have already set that thread
        // to the same work, and the next read waits for it.
        if self.process == Process::Server && paths.len() > MANY_PATHS {
            queue(paths);
            return Ok(());
        }
        let sweep = Sweep {
            database: &self.database,
            root,
            patience: HURRIED,
            entering: &|_| {},
            progress: &|_| {},
        };
        sweep.run(paths.clone()).inspect_err(|_| queue(paths))
    }

    pub fn stop(&self) {
        let mut state = locked(&self.state);
        state.is_stopped = true;
        drop(
            self.changed
                .wait_timeout_while(state, LAST_SWEEP, |state| state.is_sweeping),
        );
    }

    fn wake(self: &Arc<Self>, mut state: MutexGuard<State>) {
        if self.process == Process::Server && state.has_work() {
            if !mem::replace(&mut state.has_thread, true) {
                let refresher = Arc::clone(self);
                thread::spawn(move || refresher.keep_up());
            }
            self.changed.notify_all();
        }
    }

    /// The loop of a server's sweeping thread. It sleeps until there is work, so an idle server
    /// uses no CPU.
    fn keep_up(self: Arc<Self>) {
        let listener = Arc::clone(&self);
        let watch = Watch::new(move |path| listener.note_event(path));
        loop {
            let state = self
                .changed
                .wait_while(locked(&self.state), |state| !state.has_work())
                .unwrap_or_else(PoisonError::into_inner);
            let pause = if state.has_failed { RETRY } else { SETTLE };
            drop(
                self.changed
                    .wait_timeout_while(state, pause, |state| !state.is_awaited),
            );
            if locked(&self.state).is_stopped {
                return;
            }
            // A failure is recorded in `has_failed`, so answers say that they are partial until a
            // round succeeds.
            self.sweep_dirty(Some(&watch)).or_log("sweep");
        }
    }

    fn note_event(&self, path: Option<&Path>) {
        let (mut state, mut is_news) = (locked(&self.state), false);
        for followed in state.roots.values_mut() {
            let below = |path: &Path| {
                let annotations = followed.root.annotations.as_ref();
                if annotations.is_some_and(|folder| {
                    folder.starts_with(path) && path.iter().any(|name| name == ANNOTATIONS)
                }) {
                    return Some(PathBuf::new());
                }
                annotations
                    .into_iter()
                    .chain([&followed.root.path, &followed.real_path])
                    .find_map(|root| Some(path.strip_prefix(root).ok()?.to_owned()))
            };
            let relative = path.map_or(Some(PathBuf::new()), below);
            // A name that is not Unicode is reached through its folder.
            let relative = relative.map(|path| {
                path.iter()
                    .map_while(|name| name.to_str())
                    .map(|name| evicted_file(name).unwrap_or(name))
                    .collect::<Vec<_>>()
                    .join("/")
            });
            if let Some(relative) = relative.filter(|relative| followed.root.admits(relative)) {
                is_news |= followed.dirty.insert(relative);
            }
        }
        if is_news {
            self.changed.notify_all();
        }
    }

    fn sweep_dirty(&self, watch: Option<&Watch>) -> Result<()> {
        let mut state = locked(&self.state);
        (state.is_sweeping, state.is_awaited) = (true, false);
        let mut work = Vec::new();
        for followed in state
            .roots
            .values_mut()
            .filter(|followed| !followed.dirty.is_empty())
        {
            if followed.dirty.contains("") {
                followed.real_path = memoria_store::files::real_path(&followed.root.path);
                (followed.is_watched, followed.swept_at) =
                    (followed.root.path.is_dir(), Some(Instant::now()));
            }
            work.push((followed.root.clone(), mem::take(&mut followed.dirty)));
        }
        drop(state);
        let mut failure: Option<Error> = None;
        for (root, paths) in work {
            let is_unwatched = AtomicBool::new(watch.is_none());
            let entering = |folder: &Path| {
                watch
                    .into_iter()
                    .for_each(|watch| watch.enter(&root, folder, &is_unwatched))
            };
            let sweep = Sweep {
                database: &self.database,
                root: &root,
                patience: PATIENT,
                entering: &entering,
                progress: &self.progress,
            };
            let run = || sweep.run(paths.iter().cloned().collect());
            // A damaged index is replaced by an empty generation, so the whole root must be swept.
            let swept = run().or_else(|error| {
                if error.is_damaged_database() {
                    sweep.run(vec![String::new()])
                } else {
                    Err(error)
                }
            });
            let mut state = locked(&self.state);
            let followed = state.follow(&root);
            followed.is_watched &= !is_unwatched.into_inner();
            if let Err(error) = swept {
                followed.dirty.extend(paths);
                failure = Some(error);
            }
        }
        let mut state = locked(&self.state);
        (state.is_sweeping, state.has_failed) = (false, failure.is_some());
        self.changed.notify_all();
        failure.map_or(Ok(()), Err)
    }
}
