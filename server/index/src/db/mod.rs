//! The SQLite database, which any number of processes share. All of the index's SQL is in this
//! folder.

mod clause;
pub mod conversations;
mod facet;
mod generation;
mod indexed_file;
mod recall_groups;
mod recall_key;
mod rows;
mod siblings;
mod snapshot;
mod text;
mod write;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

pub use clause::Clause;
pub use facet::Facet;
use generation::Generation;
pub(crate) use generation::in_memory;
pub use indexed_file::{IndexedFile, Part, PartId};
use memoria_format::util::locked;
use memoria_store::{Error, Result};
pub use recall_groups::RecallGroups;
pub use recall_key::RecallKey;
pub use rows::{FileProblems, Row};
use rusqlite::Connection;
pub(crate) use siblings::paths_extending;
pub use snapshot::Snapshot;
pub(crate) use write::{Update, each_stamp, swept_roots};

pub struct Database {
    folder: PathBuf,
    may_create: bool,
    idle: Mutex<Vec<(Generation, Connection)>>,
    /// A temporary folder that holds the index when the home cannot be written to. It is dropped
    /// after the connections, since Windows cannot delete it before.
    scratch: OnceLock<tempfile::TempDir>,
}

impl Database {
    pub fn new(folder: PathBuf, may_create: bool) -> Self {
        Self {
            folder,
            may_create,
            scratch: OnceLock::new(),
            idle: Mutex::default(),
        }
    }

    /// Runs `work` on the current generation, waiting at most `patience` for a lock. Damage ends
    /// the generation.
    pub fn with<T>(
        &self,
        patience: Duration,
        work: impl FnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let (generation, mut connection) = self.connect(patience)?;
        let result = work(&mut connection);
        match &result {
            Err(error) if error.is_damaged_database() && self.may_create => {
                log::warn!("the index is damaged, and will be rebuilt: {error}");
                generation.end()?;
            }
            _ => locked(&self.idle).push((generation, connection)),
        }
        result
    }

    /// Deletes every index file, because deleted text lingers in FTS5's segments and in free pages.
    pub fn erase(&self) -> Result<()> {
        self.close();
        generation::erase_all(self.folder())
    }

    /// Closes the connections that are not in use.
    pub fn close(&self) {
        locked(&self.idle).clear();
    }

    fn folder(&self) -> &Path {
        self.scratch
            .get()
            .map_or(&self.folder, |scratch| scratch.path())
    }

    fn connect(&self, patience: Duration) -> Result<(Generation, Connection)> {
        let current = Generation::current(self.folder());
        let mut idle = locked(&self.idle);
        idle.retain(|(generation, _)| Some(generation) == current.as_ref());
        if let Some((generation, connection)) = idle.pop() {
            connection.busy_timeout(patience)?;
            return Ok((generation, connection));
        }
        drop(idle);
        match generation::open(self.folder(), self.may_create, patience) {
            Err(error)
                if self.may_create && self.scratch.get().is_none() && is_unwritable(&error) =>
            {
                log::warn!("the index goes to a temporary folder: {error}");
                let scratch = tempfile::tempdir().map_err(|_| error)?;
                generation::open(self.scratch.get_or_init(|| scratch).path(), true, patience)
            }
            opened => opened,
        }
    }
}

fn is_unwritable(error: &Error) -> bool {
    use rusqlite::ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    match error {
        Error::Database(cause) => {
            matches!(
                cause.sqlite_error_code(),
                Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure)
            )
        }
        _ => matches!(error, Error::Io { .. }),
    }
}
