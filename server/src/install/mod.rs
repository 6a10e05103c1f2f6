//! Getting the program connected to clients, checked and up to date.

mod selftest;
mod setup;
mod update;

use std::path::Path;
use std::{env, io};

use memoria_core::{Error, Result};
use memoria_shared::catalogue::Message;
pub use selftest::Selftest;
pub use setup::Setup;
pub use update::{news, update};

/// The absolute path of this program, as a client's settings hold it.
fn program() -> Result<String> {
    let path = env::current_exe().map_err(Error::io(Path::new("memoria")))?;
    path.to_str().map(str::to_owned).ok_or_else(|| Error::io(&path)(io::ErrorKind::InvalidFilename.into()))
}

fn refuse<T>(message: Message) -> Result<T> {
    Err(Error::Refused(message))
}

/// One argument of a command that the user may paste into a shell.
fn quoted(word: &str) -> String {
    // Both cmd and PowerShell take double quotes, and no Windows path holds one.
    if cfg!(windows) { format!("\"{word}\"") } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
}
