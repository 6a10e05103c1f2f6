//! Another tool's tables, from its SQLite file or its JSON export. Columns differ between releases,
//! so a missing one reads as empty.

use std::fs;
use std::io::Read;
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use memoria_store::{Error, Result};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};
use serde_json::{Map, Value};

use super::unreadable;

pub(super) enum Tables {
    Database(Connection),
    Export(Map<String, Value>),
}

pub(super) struct Row(pub Value);

impl Tables {
    /// `None` if the file is neither a database nor one JSON object.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let mut start = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(16).read_to_end(&mut start))
            .map_err(Error::io(path))?;
        if start.trim_ascii_start().starts_with(b"{") {
            let bytes = fs::read(path).map_err(Error::io(path))?;
            return Ok(serde_json::from_slice(&bytes).ok().map(Self::Export));
        } else if start != b"SQLite format 3\0" {
            return Ok(None);
        }
        // Even a reader makes a log beside the file, unless it is told that nothing writes.
        let name = memoria_store::files::real_path(path)
            .to_string_lossy()
            .into_owned();
        let is_in_use = ["-wal", "-journal"]
            .iter()
            .any(|end| Path::new(&format!("{name}{end}")).exists());
        let name = name
            .replace('%', "%25")
            .replace('?', "%3f")
            .replace('#', "%23");
        let address = format!("file:{name}?immutable={}", u8::from(!is_in_use));
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let connection = Connection::open_with_flags(address, flags);
        Ok(Some(Self::Database(
            connection.map_err(|cause| unreadable(path, cause))?,
        )))
    }

    pub fn has(&self, table: &str) -> rusqlite::Result<bool> {
        match self {
            Self::Database(connection) => connection
                .prepare("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?")?
                .exists([table]),
            Self::Export(lists) => Ok(lists.contains_key(table)),
        }
    }

    /// The rows of a table, or none if there is no such table.
    pub fn rows(&mut self, table: &'static str) -> rusqlite::Result<Vec<Row>> {
        let is_there = self.has(table)?;
        match self {
            Self::Database(connection) if is_there => {
                let mut statement = connection.prepare(&format!("SELECT * FROM {table}"))?;
                let names = Vec::from_iter(statement.column_names().map(str::to_owned));
                let read = |row: &rusqlite::Row| {
                    let cells = (0..names.len()).map(|at| {
                        let value = match row.get_ref(at)? {
                            ValueRef::Integer(number) => number.into(),
                            ValueRef::Real(number) => number.into(),
                            ValueRef::Text(text) | ValueRef::Blob(text) => {
                                String::from_utf8_lossy(text).into()
                            }
                            ValueRef::Null => Value::Null,
                        };
                        Ok((names[at].clone(), value))
                    });
                    Ok(Row(Value::Object(cells.collect::<rusqlite::Result<_>>()?)))
                };
                statement.query_map([], read)?.collect()
            }
            Self::Database(_) => Ok(Vec::new()),
            Self::Export(lists) => match lists.remove(table) {
                Some(Value::Array(rows)) => Ok(rows.into_iter().map(Row).collect()),
                _ => Ok(Vec::new()),
            },
        }
    }
}

/// The rows of each of these tables in a file.
pub(super) fn read<const N: usize>(path: &Path, names: [&'static str; N]) -> Result<[Vec<Row>; N]> {
    let mut tables = Tables::open(path)?.ok_or_else(|| super::find::unknown(path))?;
    let mut all = [(); N].map(|()| Vec::new());
    for (rows, name) in all.iter_mut().zip(names) {
        *rows = tables.rows(name).map_err(|cause| unreadable(path, cause))?;
    }
    Ok(all)
}

impl Row {
    pub fn text(&self, column: &str) -> String {
        plain(&self.0[column])
    }

    pub fn filled(&self, column: &str) -> Option<String> {
        Some(self.text(column)).filter(|text| !text.is_empty())
    }

    /// A list, which may be held as JSON text. Any other text is a list of one.
    pub fn list(&self, column: &str) -> Vec<String> {
        let parsed = self.0[column]
            .as_str()
            .and_then(|text| serde_json::from_str(text).ok());
        let items = match parsed.as_ref().unwrap_or(&self.0[column]) {
            Value::Array(items) => items.iter().map(plain).collect(),
            other => vec![plain(other)],
        };
        items.into_iter().filter(|item| !item.is_empty()).collect()
    }

    /// A time in text, which is in UTC unless it says otherwise, or in Unix milliseconds.
    pub fn time(&self, column: &str) -> Option<Timestamp> {
        if let Some(milliseconds) = self.0[column].as_i64() {
            return Timestamp::from_millisecond(milliseconds).ok();
        }
        let text = self.text(column);
        let in_utc = || {
            TimeZone::UTC
                .to_timestamp(text.parse::<DateTime>().ok()?)
                .ok()
        };
        text.parse().ok().or_else(in_utc)
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

/// The date for a record that has none: when its file was last changed.
pub(super) fn modified(path: &Path) -> Timestamp {
    let time = fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .ok();
    time.and_then(|time| time.try_into().ok())
        .unwrap_or_else(Timestamp::now)
}
