//! A change to one of a client's files, which is shown first and then made in one step.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use memoria_format::redact::redact;
use memoria_shared::messages::Message;
use memoria_store::files::create_folder;
use memoria_store::{Error, Result};
use tempfile::NamedTempFile;

pub struct FileChange {
    pub path: PathBuf,
    pub before: String,
    /// With `None`, the file is deleted.
    pub after: Option<String>,
    /// What the user is shown.
    pub lines: Vec<String>,
}

impl FileChange {
    /// Writes the new text beside the file, or beside its target if it is a symbolic link. The
    /// function that is returned puts it in place in one step.
    pub fn stage(&self) -> Result<impl FnOnce() -> Result<()>> {
        let path = if self.path.is_symlink() {
            fs::canonicalize(&self.path)
        } else {
            Ok(self.path.clone())
        };
        let path = path.map_err(|_| {
            Error::Refused(Message::new("setup-dangling").with("path", self.path.display()))
        })?;
        let staged = self
            .after
            .as_ref()
            .map(|text| stage(&path, text))
            .transpose()?;
        Ok(move || {
            // A running client writes to this file too, so it may have changed since it was read.
            if read_text(&path)? != self.before {
                return Err(Error::Conflict(
                    Message::new("setup-changed-meanwhile").with("path", path.display()),
                ));
            }
            let done = match staged {
                Some(staged) => staged.persist(&path).map(drop).map_err(|it| it.error),
                None => fs::remove_file(&self.path),
            };
            done.map_err(Error::io(&path))
        })
    }
}

/// A file that can take the place of `path`, with its owner and permissions.
fn stage(path: &Path, text: &str) -> Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    #[cfg(unix)]
    let nearest = path
        .ancestors()
        .find_map(|place| Some((place, place.metadata().ok()?)));
    create_folder(folder)?;
    let write = || -> io::Result<NamedTempFile> {
        let mut staged = NamedTempFile::new_in(folder)?;
        staged.write_all(text.as_bytes())?;
        staged.as_file().sync_all()?;
        #[cfg(unix)]
        if let Some((nearest, owned)) = nearest {
            use std::os::unix::fs::{MetadataExt, fchown, lchown};
            // Only root may give files away, and only root needs to.
            let _ = fchown(staged.as_file(), Some(owned.uid()), Some(owned.gid()));
            for made in folder
                .ancestors()
                .take_while(|made| !nearest.starts_with(made))
            {
                let _ = lchown(made, Some(owned.uid()), Some(owned.gid()));
            }
        }
        if let Ok(present) = fs::metadata(path) {
            staged.as_file().set_permissions(present.permissions())?;
        }
        Ok(staged)
    };
    write().map_err(Error::io(path))
}

/// A missing file counts as empty.
pub fn read_text(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(unreadable(path, &error.to_string()))
        }
        text => text.map_err(Error::io(path)),
    }
}

pub fn unreadable(path: &Path, cause: &str) -> Error {
    Error::Refused(
        Message::new("setup-unreadable")
            .with("path", path.display())
            .with("cause", redact(cause)),
    )
}
