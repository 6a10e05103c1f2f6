//! The index of past conversations. It is a database of its own, so that it neither delays the
//! notes nor changes their word statistics, but has the same tables, so that one search ranks both.

use std::path::PathBuf;
use std::time::Duration;

use memoria_format::analyser::TermWriter;
use memoria_format::document::Document;
use memoria_format::util::hash;
use memoria_shared::conversation::Conversation;
use memoria_shared::kind::Kind;
use memoria_shared::note::Card;
use memoria_store::conversations::Place;
use memoria_store::{Result, Scope};
use rusqlite::{Connection, Params, params};

use super::clause::array;
use super::generation::{Generation, remove_unused};
use super::rows::json;
use super::{Database, IndexedFile, PartId, Snapshot, Update, each_stamp};

const SCHEMA: &str = include_str!("conversations.sql");
/// The index of another release is kept no longer than this, since nothing erases from it.
const UNUSED_FOR: Duration = Duration::from_secs(86_400);

pub struct ConversationIndex {
    database: Database,
    patience: Duration,
}

/// What a sweep knows of a transcript that it has read before.
pub struct KnownTranscript {
    pub key: i64,
    pub path: String,
    pub stamp: i64,
    pub id: String,
    pub is_forgotten: bool,
}

/// A conversation that can be shown.
pub struct StoredConversation {
    pub key: i64,
    pub root: i64,
    pub conversation: Conversation,
}

/// A run of turns, which search ranks as one document.
pub struct Stretch {
    path: String,
    file: IndexedFile,
}

/// What reading a transcript adds to the index.
pub struct TranscriptUpdate {
    pub transcript: KnownTranscript,
    /// Whether it was read from its start, so that its earlier rows go.
    pub is_fresh: bool,
    pub shown: Option<(Place, Conversation)>,
    pub bookmark: String,
    pub stretches: Vec<Stretch>,
    pub fixes: Vec<(i64, String)>,
}

impl Stretch {
    pub fn new(
        place: &Place,
        (transcript, first_turn): (i64, usize),
        (timestamp, branch): (i64, Option<String>),
        text: String,
        writer: &mut TermWriter,
    ) -> Self {
        let (path, digest) = (Self::path(transcript, first_turn), hash(text.as_bytes()));
        let card = Card {
            kind: Kind::Conversation,
            description: branch,
            timestamp,
            ..Card::default()
        };
        let document = Document {
            card,
            text,
            ..Document::default()
        };
        let file = IndexedFile::new(document, &place.root(), &path, digest, writer);
        Self { path, file }
    }

    fn path(transcript: i64, first_turn: usize) -> String {
        format!("{transcript}/{first_turn:09}")
    }

    /// The transcript and the first turn of the stretch that a search found under this id.
    pub fn found_as(id: &str) -> Option<(i64, usize)> {
        let mut names = id.rsplit('/');
        let first_turn = names.next()?.parse().ok()?;
        Some((names.next()?.parse().ok()?, first_turn))
    }
}

impl ConversationIndex {
    /// Opens the index for reading, if there is one.
    pub fn existing(folder: PathBuf, patience: Duration) -> Option<Self> {
        Generation::current(&folder)?;
        let database = Database::new(folder, false);
        Some(Self { database, patience })
    }

    /// Opens the index for writing, and makes one if there is none.
    pub fn create(folder: PathBuf, patience: Duration) -> Result<Self> {
        remove_unused(&folder, UNUSED_FOR);
        let database = Database::new(folder, true);
        database.with(patience, |connection| {
            // Deleted text is overwritten, so that a transcript that is gone leaves no trace.
            connection.pragma_update(None, "secure_delete", true)?;
            Ok(connection.execute_batch(SCHEMA)?)
        })?;
        Ok(Self { database, patience })
    }

    /// Deletes the index files in a folder, of every release.
    pub fn erase(folder: PathBuf) -> Result<()> {
        Database::new(folder, false).erase()
    }

    fn select<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.database.with(self.patience, |connection| {
            let mut statement = connection.prepare_cached(sql)?;
            let rows = statement.query_map(parameters, read)?;
            Ok(rows.collect::<rusqlite::Result<_>>()?)
        })
    }

    pub fn places(&self) -> Result<Vec<Place>> {
        self.select("SELECT place FROM places", [], |row| json(row, 0))
    }

    pub fn transcripts(&self) -> Result<Vec<KnownTranscript>> {
        let sql = "SELECT key, path, stamp, id, forgotten FROM transcripts";
        self.select(sql, [], |row| {
            let (key, path, stamp, id, is_forgotten) = row.try_into()?;
            Ok(KnownTranscript {
                key,
                path,
                stamp,
                id,
                is_forgotten,
            })
        })
    }

    pub fn bookmark(&self, transcript: i64) -> Result<Option<String>> {
        let sql = "SELECT bookmark FROM bookmarks WHERE transcript = ?";
        Ok(self.select(sql, [transcript], |row| row.get(0))?.pop())
    }

    fn conversations(
        &self,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<StoredConversation>> {
        let sql = format!(
            "SELECT key, root, conversation FROM transcripts WHERE root NOT NULL AND {condition}"
        );
        self.select(&sql, values, |row| {
            Ok(StoredConversation {
                key: row.get(0)?,
                root: row.get(1)?,
                conversation: json(row, 2)?,
            })
        })
    }

    pub fn newest(&self, roots: &[i64], limit: usize) -> Result<Vec<StoredConversation>> {
        let limit = i64::try_from(limit).unwrap_or(-1);
        let condition = "root IN rarray(?) ORDER BY time DESC, id LIMIT ?";
        self.conversations(condition, params![array(roots.iter().copied()), limit])
    }

    /// The newest that were last on a branch, or on none.
    pub fn newest_on(
        &self,
        roots: &[i64],
        branch: Option<&str>,
        limit: u32,
    ) -> Result<Vec<StoredConversation>> {
        let condition =
            "root IN rarray(?) AND conversation ->> 'branch' IS ? ORDER BY time DESC, id LIMIT ?";
        self.conversations(
            condition,
            params![array(roots.iter().copied()), branch, limit],
        )
    }

    pub fn with_id(&self, id: &str) -> Result<Vec<StoredConversation>> {
        self.conversations("id = ? ORDER BY time DESC, path", [id])
    }

    pub fn with_key(&self, key: i64) -> Result<Vec<StoredConversation>> {
        self.conversations("key = ?", [key])
    }

    /// The text of a whole conversation, or of the stretch that starts at a turn.
    pub fn text(&self, of: &StoredConversation, first_turn: Option<usize>) -> Result<String> {
        let step = PartId::new(1, 0, 0).0;
        let sql = format!(
            "SELECT p.text FROM docs d CROSS JOIN parts p ON p.id >= d.id * {step} AND p.id < (d.id + 1) * {step}
             WHERE d.root = ? AND d.path BETWEEN ? AND ? ORDER BY d.path, p.id"
        );
        let [first, last] = [0, 999_999_999].map(|end| first_turn.unwrap_or(end));
        let range = (
            of.root,
            Stretch::path(of.key, first),
            Stretch::path(of.key, last),
        );
        let parts: Vec<String> = self.select(&sql, range, |row| row.get(0))?;
        Ok(parts.concat())
    }

    /// The fixes of an error, newest first, each with its transcript.
    pub fn fixes(&self, error: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT transcript, fix FROM fixes CROSS JOIN transcripts ON key = transcript
                   WHERE error = ? ORDER BY time DESC, id";
        self.select(sql, [error], |row| row.try_into())
    }

    /// Runs `answer` on the stretches of the scope's roots.
    pub fn read<T>(&self, scope: &Scope, answer: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        self.database.with(self.patience, |connection| {
            answer(&Snapshot::begin(connection, scope, false)?)
        })
    }

    /// Removes the transcripts in `gone` and stores the updates, in one transaction.
    pub fn write(&self, gone: &[i64], updates: &[TranscriptUpdate]) -> Result<()> {
        self.database.with(self.patience, |connection| {
            let mut update = Update::begin(connection)?;
            let mut has_removed = false;
            let fresh = updates.iter().filter(|it| it.is_fresh);
            for key in fresh.map(|it| it.transcript.key).chain(gone.iter().copied()) {
                has_removed |= remove(&mut update, key)?;
            }
            for read in updates {
                store(&mut update, read)?;
            }
            update.commit()?;
            if has_removed {
                connection.execute_batch(
                    "DELETE FROM places WHERE root NOT IN (SELECT root FROM transcripts WHERE root NOT NULL);
                     PRAGMA wal_checkpoint(TRUNCATE)",
                )?;
            }
            Ok(())
        })
    }
}

fn execute(connection: &Connection, sql: &str, values: impl Params) -> Result<usize> {
    Ok(connection.prepare_cached(sql)?.execute(values)?)
}

/// Removes all of a transcript's rows, and returns whether it had any.
fn remove(update: &mut Update, key: i64) -> Result<bool> {
    let roots: Vec<Option<i64>> = (update.transaction)
        .prepare_cached("DELETE FROM transcripts WHERE key = ? RETURNING root")?
        .query_map([key], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?;
    for &root in roots.iter().flatten() {
        let mut paths = Vec::new();
        let mut list = |path: &str, _| paths.push(path.to_owned());
        each_stamp(&update.transaction, root, &key.to_string(), &mut list)?;
        (paths.iter()).try_for_each(|path| update.put(root, path, None))?;
    }
    for table in ["bookmarks", "fixes"] {
        let sql = format!("DELETE FROM {table} WHERE transcript = ?");
        execute(&update.transaction, &sql, [key])?;
    }
    Ok(!roots.is_empty())
}

fn store(update: &mut Update, read: &TranscriptUpdate) -> Result<()> {
    let (known, shown) = (&read.transcript, read.shown.as_ref());
    let root = shown.map(|(place, _)| place.root().key());
    if let Some(((place, _), root)) = shown.zip(root) {
        let values = (root, serde_json::to_string(place).ok());
        execute(
            &update.transaction,
            "INSERT OR IGNORE INTO places VALUES (?, ?)",
            values,
        )?;
        for stretch in &read.stretches {
            update.put(root, &stretch.path, Some((&stretch.file, 0)))?;
        }
    }
    let values = params![
        known.key,
        known.path,
        known.stamp,
        known.id,
        known.is_forgotten,
        root,
        shown.map_or(0, |(_, conversation)| conversation.timestamp),
        shown.and_then(|(_, conversation)| serde_json::to_string(conversation).ok()),
    ];
    let connection = &update.transaction;
    execute(
        connection,
        "REPLACE INTO transcripts VALUES (?,?,?,?,?,?,?,?)",
        values,
    )?;
    execute(
        connection,
        "REPLACE INTO bookmarks VALUES (?, ?)",
        (known.key, &read.bookmark),
    )?;
    for (error, fix) in &read.fixes {
        execute(
            connection,
            "REPLACE INTO fixes VALUES (?, ?, ?)",
            (error, known.key, fix),
        )?;
    }
    Ok(())
}
