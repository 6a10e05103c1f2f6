//! The activity log: which tool or hook gave which notes to a model. Never a note's content, never
//! a prompt.

mod calls;
mod review;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

pub use calls::Coverage;
use foldhash::HashMap;
use jiff::Timestamp;
use memoria_format::redact::excerpt;
use memoria_format::util::{OrLog, locked};
use memoria_store::files::lock_folder;
use memoria_store::{Error, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

/// How many days the window sums up. Their calls are kept, up to `MOST_CALLS`.
pub const SUMMED_DAYS: i64 = 30;
/// How many calls are kept however old they are.
const KEPT_CALLS: i64 = 20_000;
const MOST_CALLS: i64 = 100_000;
const CALLS_PER_TRIM: i64 = 256;
/// How many calls pass between checkpoints. A checkpoint on closing would make every hook wait for
/// the disk four times.
const CALLS_PER_CHECKPOINT: i64 = 32;
const QUERY_CHARACTERS: usize = 200;
/// How the name of a damaged log starts.
const SET_ASIDE: &str = "registo-damaged-";
const PATIENCE: Duration = Duration::from_millis(150);

/// Another program may share the log's file, so every name in the schema is Memória's own.
/// `marks` has the few notes of a call that were pointers or that held an action. `unmarked` has
/// the time of the last call that was logged before there were marks.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS memoria_rs_recalled (
        id TEXT PRIMARY KEY, times INTEGER NOT NULL, last INTEGER NOT NULL, uses INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS memoria_rs_dismissed (key TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS memoria_rs_calls (
        number INTEGER PRIMARY KEY, time INTEGER NOT NULL, tool TEXT NOT NULL, client TEXT NOT NULL,
        query TEXT, notes TEXT NOT NULL, size INTEGER NOT NULL
    );
    CREATE TABLE IF NOT EXISTS memoria_rs_unmarked AS SELECT max(time) AS until FROM memoria_rs_calls;
    CREATE TABLE IF NOT EXISTS memoria_rs_marks (
        number INTEGER, id TEXT, has_held INTEGER NOT NULL, PRIMARY KEY (number, id)
    ) WITHOUT ROWID;";
/// The table that `SCHEMA` makes last. A log that has it has them all.
const LAST_TABLE: &str = "memoria_rs_marks";
const RENAME_MARKS: &str = "UPDATE OR REPLACE memoria_rs_marks SET id = ?2 WHERE id = ?1";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    /// A tool's name, or a hook's event.
    pub tool: String,
    pub client: String,
    pub query: Option<String>,
    /// The ids of the memories that were returned.
    pub notes: Vec<String>,
    /// Those of `notes` that a hook only named.
    pub pointers: Vec<String>,
    /// Whether `notes` are rules that held an action back, or had the user confirm it.
    pub has_held: bool,
    /// The length of the reply, in characters.
    pub size: usize,
    /// Whether the reply is a briefing. Being in one does not count as a use of a rule, or its
    /// rules would keep the others out for ever. The log does not store this flag.
    pub is_briefing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoggedCall {
    /// The call's position among all calls ever logged, dropped ones too.
    pub number: i64,
    /// When the call was made, in Unix seconds.
    pub time: i64,
    pub call: Call,
}

/// How many times each memory has been given to a model.
#[derive(Clone, Default)]
pub struct Recalls(Arc<HashMap<String, u32>>);

impl Recalls {
    pub fn of(&self, id: &str) -> usize {
        self.0.get(id).map_or(0, |times| *times as usize)
    }
}

pub struct ActivityLog {
    folder: PathBuf,
    path: PathBuf,
    /// The open connection, with the inode of its file.
    connection: Mutex<Option<(Option<u64>, Connection)>>,
    /// The recall counts are cached, because they are asked for on every move of the map.
    recalls: Mutex<(Option<Version>, Recalls)>,
}

/// The log's inode, and counts of the changes by other connections and by ours.
type Version = (Option<u64>, i64, u64);

impl ActivityLog {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self {
            path: folder.join("registo.sqlite"),
            folder,
            connection: Mutex::default(),
            recalls: Mutex::default(),
        }
    }

    pub fn record(&self, call: &Call) -> Result<()> {
        self.record_at(call, Timestamp::now().as_second())
    }

    pub fn record_at(&self, call: &Call, now: i64) -> Result<()> {
        let query = call
            .query
            .as_ref()
            .map(|query| excerpt(query, QUERY_CHARACTERS));
        let client = excerpt(&call.client, 60);
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let row = params![now, call.tool, client, query, call.notes.join("\n"), call.size as i64];
            let number = transaction
                .prepare_cached("INSERT INTO memoria_rs_calls VALUES (NULL, ?, ?, ?, ?, ?, ?)")?
                .insert(row)?;
            for id in &call.notes {
                let count = "INSERT INTO memoria_rs_recalled VALUES (?1, 1, ?2, ?3)
                             ON CONFLICT DO UPDATE SET times = times + 1, last = ?2, uses = uses + ?3";
                transaction.prepare_cached(count)?.execute(params![
                    id,
                    now,
                    !call.is_briefing
                ])?;
            }
            for id in if call.has_held { &call.notes } else { &call.pointers } {
                transaction
                    .prepare_cached("INSERT OR REPLACE INTO memoria_rs_marks VALUES (?, ?, ?)")?
                    .execute(params![number, id, call.has_held])?;
            }
            if number % CALLS_PER_TRIM == 0 {
                drop_old_calls(&transaction, number, now)?;
            }
            transaction.commit()?;
            if number % CALLS_PER_CHECKPOINT == 0 {
                connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
            }
            Ok(())
        })
    }

    /// A log that cannot be read counts as empty: the notes matter more than their tallies.
    pub fn recalls(&self) -> Recalls {
        let read = |connection: &mut Connection| {
            let by_others =
                connection.pragma_query_value(None, "data_version", |row| row.get(0))?;
            let version = Some((self.inode(), by_others, connection.total_changes()));
            let mut known = locked(&self.recalls);
            if known.0 != version {
                let mut statement =
                    connection.prepare_cached("SELECT id, times FROM memoria_rs_recalled")?;
                let times = statement.query_map([], |row| <(String, u32)>::try_from(row))?;
                *known = (
                    version,
                    Recalls(Arc::new(times.collect::<rusqlite::Result<_>>()?)),
                );
            }
            Ok(known.1.clone())
        };
        self.with(read)
            .or_log("read the recall counts")
            .unwrap_or_default()
    }

    /// How often each memory has been found or read. Unused memories are left out.
    pub(crate) fn uses(&self) -> Result<HashMap<String, u32>> {
        self.with(|connection| {
            let mut statement =
                connection.prepare_cached("SELECT id, uses FROM memoria_rs_recalled WHERE uses")?;
            statement
                .query_map([], |row| <(String, u32)>::try_from(row))?
                .collect()
        })
    }

    /// Carries the records of moved notes over to their new ids. `moves` maps old ids to new.
    pub(crate) fn rename(&self, moves: &HashMap<String, String>) -> Result<()> {
        self.with(|connection| {
            let (transaction, mut recalled) = (
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?,
                0,
            );
            for (old, new) in moves {
                let tally = "UPDATE OR REPLACE memoria_rs_recalled SET id = ?2 WHERE id = ?1";
                if transaction.execute(tally, [old, new])? > 0 {
                    recalled += 1;
                    transaction.execute(RENAME_MARKS, [old, new])?;
                }
            }
            if recalled > 0 {
                rewrite_calls(&transaction, |id| {
                    Some(moves.get(id).map_or(id, String::as_str).to_owned())
                })?;
            }
            transaction.commit()
        })
    }

    /// Removes a note's id, which holds its title, and the text of every search, since even one
    /// that missed the note may hold its words.
    pub(crate) fn purge(&self, id: &str) -> Result<()> {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(SET_ASIDE) {
                fs::remove_file(entry.path()).map_err(Error::io(&entry.path()))?;
            }
        }
        self.with(|connection| {
            connection.execute_batch("PRAGMA secure_delete = ON")?;
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            transaction.execute("DELETE FROM memoria_rs_recalled WHERE id = ?", [id])?;
            // The mark stays without its id, so that the action still counts as held.
            transaction.execute(RENAME_MARKS, [id, ""])?;
            transaction.execute(
                "UPDATE memoria_rs_calls SET query = NULL WHERE query NOT NULL",
                [],
            )?;
            rewrite_calls(&transaction, |own| (own != id).then(|| own.to_owned()))?;
            transaction.commit()?;
            connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        })
    }

    pub(crate) fn close(&self) {
        *locked(&self.connection) = None;
    }

    /// Runs `work` on the log. A damaged log is set aside under another name, and a new one begun.
    fn with<T>(&self, work: impl Fn(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        let mut open = locked(&self.connection);
        let mut attempt = || {
            let kept = open
                .take()
                .filter(|(inode, _)| inode.is_some() && *inode == self.inode());
            let (_, connection) = open.insert(kept.map_or_else(|| self.open(), Ok)?);
            let result = work(connection).map_err(Error::from);
            if result.as_ref().is_err_and(Error::is_damaged_database) {
                // Windows cannot rename a database that is open.
                *open = None;
            }
            result
        };
        let inode = self.inode();
        match attempt() {
            Err::<_, Error>(error) if error.is_damaged_database() => {
                self.set_aside(inode).and_then(|()| attempt())
            }
            result => result,
        }
    }

    fn open(&self) -> Result<(Option<u64>, Connection)> {
        let connect = |flags| -> rusqlite::Result<Connection> {
            let connection =
                Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE | flags)?;
            connection.busy_timeout(PATIENCE)?;
            connection.execute_batch("PRAGMA synchronous = NORMAL")?;
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            Ok(connection)
        };
        let is_ready =
            |connection: &Connection| connection.table_exists(None, LAST_TABLE).unwrap_or(false);
        if let Some(connection) = connect(OpenFlags::empty()).ok().filter(is_ready) {
            return Ok((self.inode(), connection));
        }
        let _lock = lock_folder(&self.folder)?;
        let connection = connect(OpenFlags::SQLITE_OPEN_CREATE)?;
        connection.execute_batch(SCHEMA)?;
        Ok((self.inode(), connection))
    }

    fn set_aside(&self, damaged: Option<u64>) -> Result<()> {
        let _lock = lock_folder(&self.folder)?;
        let aside = format!("{SET_ASIDE}{}.sqlite", Timestamp::now().as_nanosecond());
        for suffix in ["-wal", "-shm", ""]
            .into_iter()
            .filter(|_| self.inode() == damaged)
        {
            match fs::rename(
                self.folder.join(format!("registo.sqlite{suffix}")),
                self.folder.join(format!("{aside}{suffix}")),
            ) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::io(&self.path)(error));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn inode(&self) -> Option<u64> {
        fs::metadata(&self.path)
            .ok()
            .as_ref()
            .map(memoria_store::stamp::inode)
    }
}

/// Drops the oldest calls that need not be kept. Only the first few are looked at, so that a long
/// log does not slow the call that trims it.
fn drop_old_calls(connection: &Connection, newest: i64, now: i64) -> rusqlite::Result<()> {
    let sql = "DELETE FROM memoria_rs_calls
               WHERE number IN (SELECT number FROM memoria_rs_calls ORDER BY number LIMIT ?1)
                 AND (number <= ?2 OR number <= ?3 AND time < ?4)";
    let summed_since = now - (SUMMED_DAYS + 1) * 24 * 60 * 60;
    connection.execute(
        sql,
        [
            2 * CALLS_PER_TRIM,
            newest - MOST_CALLS,
            newest - KEPT_CALLS,
            summed_since,
        ],
    )?;
    connection.execute_batch(
        "DELETE FROM memoria_rs_marks WHERE number < (SELECT min(number) FROM memoria_rs_calls)",
    )
}

/// Passes the ids of every call through `id_now`.
fn rewrite_calls(
    connection: &Connection,
    id_now: impl Fn(&str) -> Option<String>,
) -> rusqlite::Result<()> {
    let mut calls =
        connection.prepare("SELECT number, notes FROM memoria_rs_calls WHERE notes != ''")?;
    let mut rewrite =
        connection.prepare("UPDATE memoria_rs_calls SET notes = ? WHERE number = ?")?;
    for call in calls.query_map([], |row| <(i64, String)>::try_from(row))? {
        let (number, before) = call?;
        let after = before
            .lines()
            .filter_map(&id_now)
            .collect::<Vec<_>>()
            .join("\n");
        if after != before {
            rewrite.execute((after, number))?;
        }
    }
    Ok(())
}
