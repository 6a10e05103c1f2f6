//! Reading users' files, and the one way to write them.

pub mod history;
pub mod json;
pub mod json_text;
pub mod trail;

mod batch;
mod windows;
mod writer;

use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use memoria_format::limits;
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
pub use writer::{Earlier, Writer};

use crate::{Error, Result, Settings};

const LONGEST_LOCK_WAIT: std::time::Duration = std::time::Duration::from_secs(45);

/// The path of `relative` in `folder`. Refuses a path that climbs out of the folder, or passes
/// through a symbolic link.
pub fn confine(folder: &Path, relative: &str) -> Result<PathBuf> {
    let outside = || {
        Error::Refused(Message::new("error-outside").with("path", limits::shorten(relative, 200)))
    };
    let mut path = folder.to_owned();
    for component in Path::new(relative).components() {
        match component {
            Component::Normal(name) if !windows::is_misread(&name.to_string_lossy()) => {
                path.push(name)
            }
            Component::CurDir => continue,
            _ => return Err(outside()),
        }
        if path.is_symlink() {
            return Err(outside());
        }
    }
    Ok(path)
}

/// A file's bytes, or `None` if there is no such file. Refuses pipes, which would hang, and
/// oversized files.
pub fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    windows::when_readable(|| read_bytes_now(path))
}

fn read_bytes_now(path: &Path) -> Result<Option<Vec<u8>>> {
    let metadata = match fs::metadata(path) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            return Ok(None);
        }
        metadata => metadata.map_err(Error::io(path))?,
    };
    if !metadata.is_file() {
        return Err(Error::Refused(
            Message::new("error-not-a-file").with("path", path.display()),
        ));
    }
    let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    limits::check("error-file-too-large", size, limits::FILE_BYTES)?;
    let mut bytes = Vec::with_capacity(size + 1);
    match fs::File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes))
    {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(|_| Some(bytes)).map_err(Error::io(path)),
    }
}

/// Renames a file or folder, over any file at `to`.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    windows::when_released(|| fs::rename(from, to).map_err(Error::io(from)))
}

/// Makes a folder and its parents, private to the user.
pub fn create_folder(path: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(path)
        .map_err(Error::io(path))
}

/// Like [`create_folder`], and tells git to ignore the folder.
pub fn create_unsynced_folder(path: &Path) -> Result<()> {
    create_folder(path)?;
    let ignore = path.join(".gitignore");
    if ignore.exists() {
        Ok(())
    } else {
        fs::write(&ignore, "*\n").map_err(Error::io(&ignore))
    }
}

/// Tells git to ignore the home's history, which may hold a secret that was since removed, its lock
/// and a killed writer's leftovers. The user's own lines in `.gitignore` stay.
fn ignore_in_git(home: &Path) -> Result<()> {
    let path = confine(home, ".gitignore")?;
    let present = read_bytes(&path)?.unwrap_or_default();
    let present = String::from_utf8_lossy(&present);
    let mut missing = ["/.historico/\n", "/.lock\n", ".memoria-*.tmp\n"]
        .into_iter()
        .filter(|wanted| !present.lines().any(|line| line == wanted.trim_end()))
        .collect::<String>();
    if missing.is_empty() {
        return Ok(());
    }
    if !present.is_empty() && !present.ends_with('\n') {
        missing.insert(0, '\n');
    }
    let file = fs::File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(missing.as_bytes()))
        .map_err(Error::io(&path))
}

/// Whether a writer holds the home's lock at this moment.
pub(crate) fn is_locked(settings: &Settings) -> Result<bool> {
    let path = settings.home.join(".lock");
    match fs::File::options().read(true).write(true).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        file => Ok(file.map_err(Error::io(&path))?.try_lock().is_err()),
    }
}

/// Waits for the OS lock on `path`, which holds until the file is dropped or the process dies.
pub fn lock(path: &Path) -> Result<fs::File> {
    let file = fs::File::options()
        .create(true)
        .truncate(false)
        .read(true)
        .write(true)
        .open(path)
        .map_err(Error::io(path))?;
    if file.try_lock().is_ok() {
        return Ok(file);
    }
    // The wait has a time limit, or a suspended holder of the lock would silently hang every
    // writer. A thread does the waiting, since polling would starve some writers.
    let (sender, locked) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(file.lock().map(|()| file)));
    let still_held = |_| Error::Conflict(Message::new("error-locked").with("path", path.display()));
    locked
        .recv_timeout(LONGEST_LOCK_WAIT)
        .map_err(still_held)?
        .map_err(Error::io(path))
}

/// The text file at `relative` in `folder`, or `None` if there is none.
pub fn read_text(folder: &Path, relative: &str) -> Result<Option<TextFile>> {
    read_text_at(&confine(folder, relative)?)
}

pub fn read_text_at(path: &Path) -> Result<Option<TextFile>> {
    Ok(read_bytes(path)?.map(|bytes| TextFile::decode(&bytes)))
}

/// The path without links, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let missing = || Some(real_path(path.parent()?).join(path.file_name()?));
    dunce::canonicalize(path)
        .ok()
        .or_else(missing)
        .unwrap_or_else(|| path.to_owned())
}

/// Makes a folder that git ignores, and waits for its lock.
pub fn lock_folder(folder: &Path) -> Result<fs::File> {
    create_unsynced_folder(folder)?;
    lock(&folder.join("lock"))
}
