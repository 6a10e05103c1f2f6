//! A file's stamp: a number that changes when the file does.

use std::fs;
use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use memoria_format::util::hash;

/// File systems round times, so a file this fresh may change again and keep its stamp.
const UNSETTLED: Duration = Duration::from_secs(2);

/// A file's relative path, and its stamp.
pub type StampedFile = (String, Stamp);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub identity: i64,
    pub size: u64,
    pub modified: SystemTime,
    pub changed: SystemTime,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    File,
    /// The file is a link, a pipe or a device.
    Special,
    /// The file's name is not Unicode, so its relative path does not lead to it.
    Misnamed,
    /// A folder that could not be listed.
    Closed,
    /// iCloud has taken the file off this machine, and left a placeholder.
    Evicted,
}

impl Stamp {
    pub fn new(metadata: &Metadata) -> Self {
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        let changed = status_changed(metadata).unwrap_or(modified);
        let nanoseconds = |time: SystemTime| {
            time.duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_nanos() as u64
        };
        let facts = [
            nanoseconds(modified),
            nanoseconds(changed),
            metadata.len(),
            inode(metadata),
        ]
        .map(u64::to_le_bytes);
        Self {
            identity: hash(facts.as_flattened()),
            size: metadata.len(),
            modified,
            changed,
            shape: if metadata.is_file() {
                Shape::File
            } else {
                Shape::Special
            },
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        fs::symlink_metadata(path)
            .ok()
            .filter(|metadata| !metadata.is_dir())
            .as_ref()
            .map(Self::new)
    }

    /// The stamp of a file whose rows also depend on another.
    pub(crate) fn together_with(self, other: Self) -> Self {
        Self {
            identity: self.identity ^ other.identity,
            changed: self.changed.max(other.changed),
            ..self
        }
    }

    pub fn is_regular(&self) -> bool {
        self.shape == Shape::File
    }

    /// The stamp to store for a file that is about to be read. Zero makes the next sweep read the
    /// file again.
    pub fn trusted(&self) -> i64 {
        if self
            .changed
            .elapsed()
            .unwrap_or_else(|ahead| ahead.duration())
            < UNSETTLED
        {
            0
        } else {
            self.identity
        }
    }
}

#[cfg(unix)]
pub fn inode(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

#[cfg(not(unix))]
pub fn inode(_: &Metadata) -> u64 {
    0
}

/// When the file's status last changed. Unlike the modification time, no program can set this back.
#[cfg(unix)]
fn status_changed(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(
        SystemTime::UNIX_EPOCH
            + Duration::new(
                metadata.ctime().try_into().ok()?,
                metadata.ctime_nsec().try_into().ok()?,
            ),
    )
}

#[cfg(not(unix))]
fn status_changed(_: &Metadata) -> Option<SystemTime> {
    None
}
