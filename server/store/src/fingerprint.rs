//! Fingerprints tell a folder or a repository from another at the same path, and recognise it at a
//! new path.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use memoria_format::util::hash;

const EXACT: &str = "created:";

/// A folder's inode and creation time, which a rename keeps and a copy does not.
pub fn of_folder(folder: &Path) -> Option<String> {
    let metadata = fs::metadata(folder).ok()?;
    #[cfg(unix)]
    let inode = Some(std::os::unix::fs::MetadataExt::ino(&metadata));
    // The time alone would not do: Windows gives a new folder that of a namesake just deleted.
    #[cfg(windows)]
    let inode = winapi_util::Handle::from_path_any(folder)
        .and_then(winapi_util::file::information)
        .map(|information| information.file_index())
        .ok();
    let since_epoch = |time: SystemTime| {
        time.duration_since(UNIX_EPOCH)
            .ok()
            .filter(|it| !it.is_zero())
    };
    // Not every file system keeps creation times. Git writes `description` once, as it makes its
    // folder.
    let described = || {
        fs::metadata(folder.join("description"))
            .and_then(|it| it.modified())
            .ok()
    };
    let created = metadata.created().ok().and_then(since_epoch);
    match (created.or_else(|| since_epoch(described()?)), inode) {
        (Some(time), Some(inode)) => Some(format!("{EXACT}{}:{inode}", time.as_nanos())),
        (Some(time), None) => Some(format!("time:{}", time.as_nanos())),
        (None, inode) => Some(format!("inode:{}", inode?)),
    }
}

/// The oldest entry of a repository's reflog, which a copy or a move to another disk keeps.
pub fn of_history(git_folder: &Path) -> Option<String> {
    let log = fs::File::open(git_folder.join("logs/HEAD")).ok()?;
    let first = BufReader::new(log.take(1024)).split(b'\n').next()?.ok()?;
    Some(format!("history:{:016x}", hash(&first)))
}

/// Whether only one folder can ever have this fingerprint. An inode alone is used again, and a
/// history is shared by copies.
pub fn is_exact(fingerprint: &str) -> bool {
    fingerprint.starts_with(EXACT)
}
