//! The one writer of users' files: confined, locked, atomic, on disk before it returns, and keeping
//! history.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use memoria_format::limits;
use memoria_format::text_file::TextFile;
use memoria_format::util::{OrLog, hash};
use memoria_shared::messages::Message;
use tempfile::{NamedTempFile, TempPath};

use super::history::{History, Reason, Version};
use super::windows::{is_held_open, unlimited, when_released};
use super::{confine, create_folder, lock, read_bytes, rename, trail};
use crate::root::{Editing, Root};
use crate::{Error, Result, Settings};

/// What becomes of the version that a write replaces.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Kept,
    /// The replaced version is not kept. This suits an append, whose result holds all that was
    /// there, and files that are derived from others.
    Dropped,
}

/// The writer holds the home's lock. If a file is read after the lock is taken, no other process's
/// write can come between the read and the write.
pub struct Writer {
    pub(super) home: PathBuf,
    _lock: fs::File,
}

impl Writer {
    pub fn lock(settings: &Settings) -> Result<Self> {
        create_folder(&settings.home)?;
        let _lock = lock(&settings.home.join(".lock"))?;
        super::ignore_in_git(&settings.home).or_log("write .gitignore");
        Ok(Self {
            _lock,
            home: settings.home.clone(),
        })
    }

    /// Writes `file` at `relative`. A file that was read there replaces only the bytes it was read
    /// from, and a new one replaces nothing.
    pub fn write(
        &self,
        root: &Root,
        relative: &str,
        file: &TextFile,
        earlier: Earlier,
    ) -> Result<()> {
        if file.is_lossy() {
            return Err(Error::Refused(
                Message::new("error-not-text").with("path", relative),
            ));
        }
        self.write_bytes(root, relative, &file.bytes(), file.digest(), earlier)
    }

    /// Puts a version from the history back, keeping what it replaces.
    pub fn restore(&self, root: &Root, relative: &str, version: &[u8]) -> Result<()> {
        let present = read_bytes(&self.path(root, relative)?)?;
        self.write_bytes(
            root,
            relative,
            version,
            present.as_deref().map(hash),
            Earlier::Kept,
        )?;
        History::of(&self.home, root, relative)?.undo_deletion()
    }

    fn write_bytes(
        &self,
        root: &Root,
        relative: &str,
        bytes: &[u8],
        replaces: Option<i64>,
        earlier: Earlier,
    ) -> Result<()> {
        limits::check("error-file-too-large", bytes.len(), limits::FILE_BYTES)?;
        let path = self.path(root, relative)?;
        let staged = self.stage(&path, bytes)?;
        // Editors don't take our lock, so look again after the slow part.
        let unchanged = || match read_bytes(&path)? {
            present if present.as_deref().map(hash) == replaces => Ok(present),
            _ => Err(Error::Conflict(
                Message::new("error-conflict").with("path", relative),
            )),
        };
        let Some(present) = unchanged()? else {
            place_new(staged.into_temp_path(), &path)?;
            trail::wrote(root, relative, None, Some(bytes));
            return sync_parent(&path);
        };
        let permissions = fs::metadata(&path).map_err(Error::io(&path))?.permissions();
        staged
            .as_file()
            .set_permissions(permissions)
            .map_err(Error::io(&path))?;
        if earlier == Earlier::Kept && present != bytes {
            self.keep(root, relative, &present, Reason::Replaced)?;
            unchanged()?;
        }
        trail::wrote(root, relative, Some(&present), Some(bytes));
        let staged = staged.into_temp_path();
        if exchange(&staged, &path) {
            sync_parent(&path)?;
            return self.keep_if_edited(root, relative, &staged, &present, Reason::Replaced);
        }
        let replaced = when_released(|| {
            unchanged()?;
            fs::rename(&staged, &path).map_err(Error::io(&path))
        });
        match replaced {
            // Windows may let a file that stays open be written to, though not replaced. That write
            // is not atomic, so the history gets the old text first.
            Err(error) if is_held_open(&error) => {
                let file = fs::File::options().write(true).open(&path);
                let file = file.map_err(Error::io(&path))?;
                self.keep(root, relative, &present, Reason::Replaced)?;
                unchanged()?;
                overwrite(file, bytes).map_err(Error::io(&path))
            }
            replaced => replaced.and_then(|()| sync_parent(&path)),
        }
    }

    /// Keeps the file that was just taken from its place, if an editor saved it after it was last
    /// read. The file itself goes to the history, since the editor may still be writing to it.
    fn keep_if_edited(
        &self,
        root: &Root,
        relative: &str,
        displaced: &Path,
        read: &[u8],
        reason: Reason,
    ) -> Result<()> {
        let Some(edited) = read_bytes(displaced)?.filter(|bytes| bytes != read) else {
            return Ok(());
        };
        let history = History::of(&self.home, root, relative)?;
        let kept = history.path_after(history.versions().first(), reason);
        make_parents(&kept)?;
        match fs::rename(displaced, &kept).or_log("move an edited file to the history") {
            Some(()) => sync_parent(&kept),
            // The history is on another file system.
            None => self.keep(root, relative, &edited, reason),
        }
    }

    /// The first of `names` that no file or folder has, and no deleted file had. A deleted file
    /// keeps its name, so that it can come back, and its history and links stay its own.
    pub fn free_name(
        &self,
        root: &Root,
        names: impl IntoIterator<Item = String>,
    ) -> Result<String> {
        let mut last = String::new();
        for name in names {
            if !(self.path(root, &name)?.exists() || History::of(&self.home, root, &name)?.exists())
            {
                return Ok(name);
            }
            last = name;
        }
        Err(Error::Conflict(
            Message::new("error-exists").with("path", last),
        ))
    }

    /// Moves a file or folder, with its history, to a name that is not in use.
    pub fn rename(&self, root: &Root, from: &str, to: &str) -> Result<()> {
        let source = self.path(root, from)?;
        let target = self.path(root, &self.free_name(root, [to.to_owned()])?)?;
        make_parents(&target)?;
        if root.policy.has_project_folders
            && let Some(record) = History::of(&self.home, root, from)?.move_record()
        {
            self.write_new(&record, from.as_bytes())?;
        }
        rename(&source, &target)?;
        trail::renamed(root, from, to);
        sync_parent(&target)?;
        self.move_history(root, from, to)
    }

    pub fn move_history(&self, root: &Root, from: &str, to: &str) -> Result<()> {
        History::of(&self.home, root, from)?.move_to(&History::of(&self.home, root, to)?)
    }

    /// Deletes a file, keeping it in the history.
    pub fn remove(&self, root: &Root, relative: &str) -> Result<()> {
        let path = self.path(root, relative)?;
        let Some(present) = read_bytes(&path)? else {
            return Ok(());
        };
        self.keep(root, relative, &present, Reason::Deleted)?;
        let displaced = path.with_file_name(self.temporary_name());
        if let Err(error) = rename(&path, &displaced) {
            History::of(&self.home, root, relative)?.undo_deletion()?;
            return Err(error);
        }
        trail::wrote(root, relative, Some(&present), None);
        self.keep_if_edited(root, relative, &displaced, &present, Reason::Deleted)?;
        remove_if_there(&displaced)?;
        sync_parent(&path)
    }

    /// Deletes a file and its history, for good.
    pub fn purge(&self, root: &Root, relative: &str) -> Result<()> {
        let path = self.path(root, relative)?;
        remove_if_there(&path)?;
        // A writer that was killed may have left a copy.
        remove_if_there(&path.with_file_name(self.temporary_name()))?;
        self.erase_history(root, relative)
    }

    pub fn erase_history(&self, root: &Root, relative: &str) -> Result<()> {
        History::of(&self.home, root, relative)?.erase()
    }

    pub fn keep(&self, root: &Root, relative: &str, bytes: &[u8], reason: Reason) -> Result<()> {
        let history = History::of(&self.home, root, relative)?;
        let newest = history.versions().into_iter().next();
        let is_kept =
            |newest: &Version| read_bytes(&newest.path).ok().flatten().as_deref() == Some(bytes);
        if reason == Reason::Replaced && newest.as_ref().is_some_and(is_kept) {
            return Ok(());
        }
        self.write_new(&history.path_after(newest.as_ref(), reason), bytes)?;
        history.thin();
        Ok(())
    }

    fn write_new(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        place_new(self.stage(path, bytes)?.into_temp_path(), path)?;
        sync_parent(path)
    }

    /// The temporary file has one name for each lock, so the next write clears what a killed
    /// writer left.
    fn temporary_name(&self) -> String {
        let owner = hash(format!("{:?}{:?}", gethostname::gethostname(), self.home).as_bytes());
        format!(".memoria-{owner:016x}.tmp")
    }

    pub(super) fn path(&self, root: &Root, relative: &str) -> Result<PathBuf> {
        if root.policy.editing == Editing::Never {
            return Err(Error::Refused(
                Message::new("error-read-only").with("id", root.id_of(relative)),
            ));
        }
        confine(&root.path, relative)
    }

    /// Writes the bytes to a hidden file beside `path`, and syncs that file to disk.
    fn stage(&self, path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
        let (folder, name) = (make_parents(path)?, self.temporary_name());
        let own = unlimited(&folder.join(&name)).map_err(Error::io(path))?;
        let _ = fs::remove_file(&own);
        let mut staged = tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(0)
            .make_in(own.parent().unwrap_or(folder), create_private)
            .map_err(Error::io(path))?;
        staged
            .as_file_mut()
            .write_all(bytes)
            .and_then(|()| staged.as_file().sync_all())
            .map_err(Error::io(path))?;
        Ok(staged)
    }
}

/// Makes a file that only the user can read. One that `tempfile` makes would stay marked as
/// temporary on Windows after a plain rename.
fn create_private(path: &Path) -> std::io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Gives a staged file its name, unless another file has that name.
pub(super) fn place_new(staged: TempPath, path: &Path) -> Result<()> {
    let target = unlimited(path).map_err(Error::io(path))?;
    let mut unplaced = Some(staged);
    when_released(|| {
        match unplaced
            .take()
            .map(|staged| staged.persist_noclobber(&target))
        {
            Some(Err(failure)) => {
                unplaced = Some(failure.path);
                Err(Error::io(path)(failure.error))
            }
            _ => Ok(()),
        }
    })
}

fn overwrite(mut file: fs::File, bytes: &[u8]) -> std::io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Swaps two files in one step. Returns false where the system or the file system cannot.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)
        .or_log("swap two files")
        .is_some()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}

fn remove_if_there(path: &Path) -> Result<()> {
    if path.exists() {
        when_released(|| fs::remove_file(path).map_err(Error::io(path)))?;
    }
    Ok(())
}

/// Makes the folders above `path`, each of them durable, and returns the nearest.
pub(super) fn make_parents(path: &Path) -> Result<&Path> {
    let folder = path.parent().unwrap_or(path);
    let missing: Vec<&Path> = folder
        .ancestors()
        .take_while(|ancestor| !ancestor.exists())
        .collect();
    if !missing.is_empty() {
        create_folder(folder)?;
    }
    missing.into_iter().try_for_each(sync_parent)?;
    Ok(folder)
}

/// A new name survives a power cut only once its folder is synced. Windows cannot open a folder to
/// do so.
pub(super) fn sync_parent(path: &Path) -> Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => fs::File::open(folder)
            .and_then(|folder| folder.sync_all())
            .map_err(Error::io(folder)),
        _ => Ok(()),
    }
}
