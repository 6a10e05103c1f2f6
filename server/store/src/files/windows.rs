//! What Windows asks of a program that reads and renames files. Elsewhere these do nothing.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::{Error, Result};

/// What Windows answers to a rename over an open file, and also to a lack of permission.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
/// Virus scanners, indexers and sync tools let go of a file well within this time.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_PLAIN_PATH: usize = 240;

/// Whether another process may be the cause of `error`, by having the file open.
pub(super) fn is_held_open(error: &Error) -> bool {
    matches!(code(error), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Tries a rename or a deletion again for a while, as long as the file is held open.
pub(super) fn when_released<T>(change: impl FnMut() -> Result<T>) -> Result<T> {
    retry(change, is_held_open)
}

/// Tries a read again for a while, as long as another process keeps readers out.
pub(super) fn when_readable<T>(read: impl FnMut() -> Result<T>) -> Result<T> {
    retry(read, |error| code(error) == Some(SHARING_VIOLATION))
}

fn retry<T>(mut attempt: impl FnMut() -> Result<T>, may_pass: fn(&Error) -> bool) -> Result<T> {
    let mut first_failure = None;
    loop {
        match attempt() {
            Err(error)
                if may_pass(&error)
                    && first_failure.get_or_insert_with(Instant::now).elapsed() < LONGEST_WAIT =>
            {
                thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
}

fn code(error: &Error) -> Option<i32> {
    match error {
        Error::Io { source, .. } if cfg!(windows) => source.raw_os_error(),
        _ => None,
    }
}

/// Whether Windows would take a file name for something else: `C:x` for another drive, `a:b` for a
/// stream of `a`, and `a.` for `a`.
pub(super) fn is_misread(name: &str) -> bool {
    cfg!(windows) && (name.contains(':') || name.ends_with(['.', ' ']))
}

/// The path in the `\\?\` form if it is too long for the plain one. The standard library does this
/// by itself, but `tempfile` does not.
pub(super) fn unlimited(path: &Path) -> io::Result<PathBuf> {
    if !cfg!(windows) || path.as_os_str().len() <= LONGEST_PLAIN_PATH {
        return Ok(path.to_owned());
    }
    let path = std::path::absolute(path)?;
    let Some(plain) = path.to_str().filter(|text| !text.starts_with(r"\\?\")) else {
        return Ok(path);
    };
    Ok(PathBuf::from(match plain.strip_prefix(r"\\") {
        Some(share) => format!(r"\\?\UNC\{share}"),
        None => format!(r"\\?\{plain}"),
    }))
}
