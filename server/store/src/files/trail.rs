//! A record of what the writer did to files during one piece of work, from which that work can be
//! undone.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use memoria_format::util::OrLog;

use super::read_bytes;
use crate::root::Root;

/// One file before and after the work. Its bytes are `None` where it did not exist.
pub struct FileChange {
    pub root: Root,
    pub old_path: String,
    pub new_path: String,
    pub old: Option<Vec<u8>>,
    pub new: Option<Vec<u8>>,
}

/// The changes so far, each under the place where its file is now.
type Trail = BTreeMap<PathBuf, FileChange>;

thread_local! {
    /// `None` unless this thread is recording.
    static TRAIL: RefCell<Option<Trail>> = const { RefCell::new(None) };
}

/// Runs `work`, and lists the files that it changed on this thread.
pub fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<FileChange>) {
    TRAIL.set(Some(Trail::new()));
    let result = work();
    let changes = TRAIL.take().unwrap_or_default().into_values();
    let differs = |file: &FileChange| file.old != file.new || file.old_path != file.new_path;
    (result, changes.filter(differs).collect())
}

pub(super) fn wrote(root: &Root, relative: &str, old: Option<&[u8]>, new: Option<&[u8]>) {
    TRAIL.with_borrow_mut(|trail| {
        if let Some(trail) = trail {
            let first = || unchanged(root, relative, old.map(Vec::from));
            let file = trail.entry(root.path.join(relative)).or_insert_with(first);
            file.new = new.map(Vec::from);
        }
    });
}

pub(super) fn renamed(root: &Root, from: &str, to: &str) {
    TRAIL.with_borrow_mut(|trail| {
        if let Some(trail) = trail {
            let place = root.path.join(to);
            let bytes = || read_bytes(&place).or_log("read a moved file").flatten();
            let mut file = (trail.remove(&root.path.join(from)))
                .unwrap_or_else(|| unchanged(root, from, bytes()));
            to.clone_into(&mut file.new_path);
            trail.insert(place, file);
        }
    });
}

fn unchanged(root: &Root, relative: &str, bytes: Option<Vec<u8>>) -> FileChange {
    FileChange {
        root: root.clone(),
        old_path: relative.to_owned(),
        new_path: relative.to_owned(),
        old: bytes.clone(),
        new: bytes,
    }
}
