//! A client's settings file: read as plain data, and written back with only what changed touched.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use memoria_format::redact::redact;
use memoria_shared::messages::Message;
use memoria_store::files::{create_folder, json_text};
use memoria_store::{Error, Result};
use serde_json::{Map, Value};
use tempfile::NamedTempFile;

use super::entries::Misshapen;
use super::{changes, toml_text};

pub struct ClientFile {
    pub path: PathBuf,
    pub settings: Map<String, Value>,
    text: String,
    as_read: Map<String, Value>,
}

impl ClientFile {
    /// Reads a settings file. A missing file counts as empty, and a file that cannot be understood
    /// is refused.
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = read_text(&path)?;
        let parsed = if is_toml(&path) {
            toml_text::parse(&text)
        } else {
            json_text::parse(&text)
        };
        let settings = parsed.map_err(|cause| unreadable(&path, &cause))?;
        Ok(Self {
            path,
            as_read: settings.clone(),
            settings,
            text,
        })
    }

    pub fn misshapen(&self, Misshapen(key): Misshapen) -> Error {
        Error::Refused(
            Message::new("setup-misshapen")
                .with("path", self.path.display())
                .with("key", key),
        )
    }

    pub fn changes(&self) -> Vec<String> {
        changes::between(&self.as_read.clone().into(), &self.settings.clone().into())
    }

    /// Writes the new text beside the file, or beside its target if it is a symbolic link. The
    /// function that is returned puts it in place in one step.
    pub fn stage(&self) -> Result<impl FnOnce() -> Result<()>> {
        let patch = if is_toml(&self.path) {
            toml_text::patch
        } else {
            json_text::patch
        };
        let text = patch(&self.text, &self.as_read, &self.settings)
            .map_err(|cause| unreadable(&self.path, &cause))?;
        let path = if self.path.is_symlink() {
            fs::canonicalize(&self.path)
        } else {
            Ok(self.path.clone())
        };
        let path = path.map_err(|_| {
            Error::Refused(Message::new("setup-dangling").with("path", self.path.display()))
        })?;
        let staged = stage(&path, &text)?;
        Ok(move || {
            // A running client writes to this file too, so it may have changed since it was read.
            if read_text(&path)? != self.text {
                return Err(Error::Conflict(
                    Message::new("setup-changed-meanwhile").with("path", path.display()),
                ));
            }
            staged
                .persist(&path)
                .map(drop)
                .map_err(|failure| Error::io(&path)(failure.error))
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

fn read_text(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(unreadable(path, &error.to_string()))
        }
        text => text.map_err(Error::io(path)),
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "toml")
}

fn unreadable(path: &Path, cause: &str) -> Error {
    Error::Refused(
        Message::new("setup-unreadable")
            .with("path", path.display())
            .with("cause", redact(cause)),
    )
}
