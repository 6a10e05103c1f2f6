//! What can go wrong, worded by the catalogue.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use memoria_format::Refusal;
use memoria_format::redact::excerpt;
use memoria_shared::messages::Message;
use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The request was at fault, and nothing was changed.
    Refused(Message),
    NotFound(Message),
    /// The file is no longer what the edit started from.
    Conflict(Message),
    Io {
        path: PathBuf,
        source: io::Error,
    },
    Database(rusqlite::Error),
}

impl Error {
    /// For `map_err`: names the path in an I/O error.
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::Io {
            path: path.to_owned(),
            source,
        }
    }

    pub fn no_memory(reference: &str) -> Self {
        Self::NotFound(Message::new("error-not-found").with("name", excerpt(reference, 200)))
    }

    pub fn ambiguous(reference: &str, ids: &[String]) -> Self {
        Self::Refused(
            Message::new("error-ambiguous")
                .with("name", excerpt(reference, 200))
                .with("ids", ids.join(", ")),
        )
    }

    pub fn unknown_kind(written: &str) -> Self {
        Self::Refused(Message::new("error-kind").with("value", excerpt(written, 60)))
    }

    pub fn message(&self) -> Message {
        match self {
            Self::Refused(message) | Self::NotFound(message) | Self::Conflict(message) => {
                message.clone()
            }
            Self::Io { path, source } => Message::new("error-io")
                .with("path", path.display())
                .with("cause", source),
            Self::Database(cause) => Message::new("error-database").with("cause", cause),
        }
    }

    pub fn is_damaged_database(&self) -> bool {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, Utf8Error};
        match self {
            Self::Database(
                FromSqlConversionFailure(..) | InvalidColumnType(..) | Utf8Error(..),
            ) => true,
            Self::Database(cause) => {
                matches!(
                    cause.sqlite_error_code(),
                    Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
                )
            }
            _ => false,
        }
    }
}

/// Runs `attempt` again if it found the database damaged. Damage ends the index's generation, so
/// the second attempt gets a new index.
pub fn again_if_damaged<T>(attempt: impl Fn() -> Result<T>) -> Result<T> {
    attempt().or_else(|error| {
        if error.is_damaged_database() {
            attempt()
        } else {
            Err(error)
        }
    })
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

impl std::error::Error for Error {}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}

impl From<Refusal> for Error {
    fn from(Refusal(reason): Refusal) -> Self {
        Self::Refused(reason)
    }
}
