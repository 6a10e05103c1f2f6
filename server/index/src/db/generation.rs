//! Which file is the index. A live SQLite file is never replaced, since its old WAL would be
//! replayed over the new one. Each index has a name of its own, and a small file names the current
//! one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use memoria_format::util::{OrLog, hash};
use memoria_shared::messages::Message;
use memoria_store::files::lock_folder;
use memoria_store::{Error, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, ffi};

/// The index's format version. Raise it whenever the schema, the parser, the analyser or the
/// redactor changes what a file's rows hold.
const FORMAT: i64 = 14;
const SCHEMA: &str = include_str!("schema.sql");
const PREFIX: &str = "index-";
const ABANDONED_AFTER: Duration = Duration::from_secs(30 * 86_400);

#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    path: PathBuf,
    /// The inode changes when a backup or a sync tool puts another file under the same name.
    inode: u64,
}

impl Generation {
    pub fn current(folder: &Path) -> Option<Self> {
        let number: u64 = fs::read_to_string(pointer(folder)).ok()?.parse().ok()?;
        let path = database(folder, number);
        Some(Self {
            inode: memoria_store::stamp::inode(&fs::metadata(&path).ok()?),
            path,
        })
    }

    /// Makes the next process to look start a new generation, unless one already has.
    pub fn end(&self) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let _lock = lock_folder(folder)?;
        if Self::current(folder).as_ref() == Some(self) {
            fs::remove_file(pointer(folder)).map_err(Error::io(folder))?;
        }
        Ok(())
    }

    fn connect(self, patience: Duration) -> Result<Option<(Self, Connection)>> {
        let connect = || -> Result<Option<Connection>> {
            let connection = Connection::open_with_flags(
                &self.path,
                OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
            )?;
            connection.busy_timeout(patience)?;
            if connection.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))?
                != FORMAT
            {
                return Ok(None);
            }
            connection.execute_batch(
                "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304",
            )?;
            connection.set_prepared_statement_cache_capacity(64);
            // Otherwise a statement is planned again whenever a parameter changes.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
            rusqlite::vtab::array::load_module(&connection)?;
            Ok(Some(connection))
        };
        match connect() {
            Err(error) if error.is_damaged_database() || !self.path.exists() => Ok(None),
            connected => Ok(connected?.map(|connection| (self, connection))),
        }
    }
}

pub fn open(
    folder: &Path,
    may_create: bool,
    patience: Duration,
) -> Result<(Generation, Connection)> {
    let existing = || {
        Ok::<_, Error>(
            Generation::current(folder)
                .map(|current| current.connect(patience))
                .transpose()?
                .flatten(),
        )
    };
    let missing = || Error::NotFound(Message::new("error-no-index"));
    if let Some(opened) = existing()? {
        return Ok(opened);
    } else if !may_create {
        return Err(missing());
    }
    // Simultaneous first opens fail as locked whatever the timeout, so one process creates and the
    // others wait.
    let _lock = lock_folder(folder)?;
    if let Some(opened) = existing()? {
        return Ok(opened);
    }
    create(folder)?;
    existing()?.ok_or_else(missing)
}

pub(crate) fn erase_all(folder: &Path) -> Result<()> {
    let _lock = lock_folder(folder)?;
    let mut files: Vec<PathBuf> = index_files(folder).map(|file| file.path()).collect();
    // The pointers go first, so that no process opens a database meanwhile.
    files.sort_by_key(|path| path.to_string_lossy().contains(".sqlite"));
    for path in &files {
        let Err(error) = fs::remove_file(path) else {
            continue;
        };
        // Windows cannot delete a database that a server has open, nor the files beside it.
        match path.extension().and_then(|extension| extension.to_str()) {
            _ if error.kind() == std::io::ErrorKind::NotFound => {}
            Some("sqlite") => empty(path)?,
            Some("sqlite-wal" | "sqlite-shm") if path.with_extension("sqlite").exists() => {}
            _ => return Err(Error::io(path)(error)),
        }
    }
    Ok(())
}

/// Cuts a database and its WAL down to nothing, while other processes have them open.
fn empty(path: &Path) -> rusqlite::Result<()> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(Duration::from_secs(45))?;
    // A reset keeps the database in WAL mode only if its schema has been read.
    connection
        .table_exists(None, "sqlite_schema")
        .or_log("read an index before emptying it");
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, true)?;
    connection.execute_batch("VACUUM")?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, false)?;
    match connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
        true => Err(rusqlite::Error::SqliteFailure(
            ffi::Error::new(ffi::SQLITE_BUSY),
            None,
        )),
        false => Ok(()),
    }
}

/// An empty index that lives in memory only.
pub fn in_memory() -> Result<Connection> {
    let connection = Connection::open_in_memory()?;
    connection.execute_batch(SCHEMA)?;
    rusqlite::vtab::array::load_module(&connection)?;
    Ok(connection)
}

/// Deletes the files of other machines and releases that have not changed for so long.
pub(super) fn remove_unused(folder: &Path, unused_for: Duration) {
    let own = family();
    remove_if(folder, |file| {
        let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
        !file.file_name().to_string_lossy().starts_with(&own)
            && age().is_some_and(|age| age > unused_for)
    });
}

fn remove_if(folder: &Path, is_old: impl Fn(&fs::DirEntry) -> bool) {
    for file in index_files(folder).filter(is_old) {
        // Windows cannot delete an open file; the next generation tries again.
        fs::remove_file(file.path()).or_log("remove an old index");
    }
}

fn create(folder: &Path) -> Result<()> {
    remove_unused(folder, ABANDONED_AFTER);
    remove_if(folder, |file| {
        file.file_name().to_string_lossy().starts_with(&family())
    });
    let number = hash(format!("{}{}", jiff::Timestamp::now(), std::process::id()).as_bytes())
        .cast_unsigned();

    let set_up = format!(
        "PRAGMA synchronous = OFF; BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT}; COMMIT; PRAGMA journal_mode = WAL"
    );
    Connection::open(database(folder, number))?.execute_batch(&set_up)?;
    // A reader that sees the pointer file half written finds no such database, takes the lock, and
    // reads the pointer again.
    fs::write(pointer(folder), number.to_string()).map_err(Error::io(folder))
}

/// The start of the index's file names. Machines that sync one home, and releases that run side by
/// side, get different names, so each keeps its own index.
fn family() -> String {
    let machine = hash(gethostname::gethostname().as_encoded_bytes()) as u32;
    format!(
        "{PREFIX}{machine:08x}-{}-{FORMAT}-",
        env!("CARGO_PKG_VERSION")
    )
}

fn pointer(folder: &Path) -> PathBuf {
    folder.join(family() + "current")
}

fn database(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{}{number:016x}.sqlite", family()))
}

fn index_files(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|file| file.file_name().to_string_lossy().starts_with(PREFIX))
}
