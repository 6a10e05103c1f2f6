//! Getting the program connected to clients, checked and up to date.

mod selftest;
mod setup;
mod update;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use memoria_shared::messages::Message;
use memoria_store::{Error, Result, Settings};
pub use selftest::Selftest;
pub use setup::Setup;
pub use update::{news, update};

/// The absolute path of this program, as a client's settings hold it. A link to it is preferred,
/// because a package manager keeps the link and moves its target with each version.
fn program(settings: &Settings) -> Result<String> {
    let own = env::current_exe().map_err(Error::io(Path::new("memoria")))?;
    let folders = env::split_paths(settings.variable("PATH").unwrap_or_default());
    let on_path = folders.map(|folder| {
        folder
            .join("memoria")
            .with_extension(env::consts::EXE_EXTENSION)
    });
    let mut names = on_path.chain(env::args_os().next().map(PathBuf::from));
    let path = names
        .find(|name| name.is_absolute() && is_same_file(name, &own))
        .unwrap_or(own);
    path.to_str()
        .map(str::to_owned)
        .ok_or_else(|| Error::io(&path)(io::ErrorKind::InvalidFilename.into()))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

fn refuse<T>(message: Message) -> Result<T> {
    Err(Error::Refused(message))
}
