//! File events. They are only hints of where to sweep.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use memoria_format::util::{OrLog, locked};
use memoria_store::root::Root;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// inotify watches folders one by one, so only the folders that a sweep enters are watched, and not
/// `.git` or the history.
const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");

pub struct Watch {
    watcher: Mutex<Option<RecommendedWatcher>>,
}

impl Watch {
    /// `changed` is called with each changed path, or with `None` when events were lost.
    pub fn new(changed: impl Fn(Option<&Path>) + Send + 'static) -> Self {
        let handle = move |event: notify::Result<Event>| match event {
            Ok(event) if !event.need_rescan() => {
                event.paths.iter().for_each(|path| changed(Some(path)))
            }
            _ => changed(None),
        };
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        Self {
            watcher: Mutex::new(RecommendedWatcher::new(handle, config).or_log("watch files")),
        }
    }

    /// Watches a folder of `root` and its annotations, and sets `failed` if the system has no
    /// watches left.
    pub(crate) fn enter(&self, root: &Root, folder: &Path, failed: &AtomicBool) {
        self.add(&root.path, folder, failed);
        let Some((annotations, relative)) = root
            .annotations
            .as_ref()
            .zip(folder.strip_prefix(&root.path).ok())
        else {
            return;
        };
        // Until a root has annotations, the nearest folder above them tells when they come.
        let levels = if folder == root.path { 3 } else { 1 };
        let own = annotations.join(relative);
        if let Some(nearest) = own.ancestors().take(levels).find(|path| path.is_dir()) {
            self.add(&root.path, nearest, failed);
        }
    }

    fn add(&self, root: &Path, folder: &Path, failed: &AtomicBool) {
        let mode = if WATCHES_EACH_FOLDER {
            RecursiveMode::NonRecursive
        } else {
            RecursiveMode::Recursive
        };
        if (WATCHES_EACH_FOLDER || folder == root)
            && locked(&self.watcher).as_mut().is_none_or(|watcher| {
                watcher
                    .watch(folder, mode)
                    .or_log("watch a folder")
                    .is_none()
            })
        {
            failed.store(true, Ordering::Relaxed);
        }
    }
}
