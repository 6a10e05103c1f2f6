//! The file in which a conversation's record is kept: beside the index or, if that cannot be
//! written, in the system's temporary folder.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use memoria_format::util::{OrLog, hash};
use memoria_store::files::{create_folder, create_unsynced_folder, lock};
use memoria_store::{Error, Result, Settings};

const FOLDER: &str = "conversations";
const KEPT_FOR: Duration = Duration::from_secs(30 * 86_400);

/// An open record. It holds the lock, so when two hooks run for one event, the second sees all that
/// the first did.
pub(super) struct RecordFile {
    path: PathBuf,
    file: File,
}

/// Where one conversation's record may be.
pub(super) struct Places {
    home: PathBuf,
    cache_folder: PathBuf,
    name: String,
}

impl Places {
    pub fn new(settings: &Settings, conversation: &str) -> Self {
        let name = format!("{:016x}.json", hash(conversation.as_bytes()));
        Self {
            home: settings.home.clone(),
            cache_folder: settings.cache_folder(),
            name,
        }
    }

    /// Once a record has gone to the temporary folder, it stays there.
    pub fn open(&self) -> Result<RecordFile> {
        if self.spare_folder().join(&self.name).exists()
            && let Some(spare) = self.open_spare().or_log("open the spare record")
        {
            return Ok(spare);
        }
        let folder = self.cache_folder.join(FOLDER);
        let usual = RecordFile::open(folder.join(&self.name)).or_else(|_| {
            create_unsynced_folder(&self.cache_folder)?;
            create_folder(&folder)?;
            RecordFile::open(folder.join(&self.name))
        });
        usual
            .or_log("open the conversation's record")
            .map_or_else(|| self.open_spare(), Ok)
    }

    pub fn open_spare(&self) -> Result<RecordFile> {
        let folder = self.spare_folder();
        create_folder(&folder)?;
        if !is_private_to_owner_of(&folder, &self.home) {
            return Err(Error::io(&folder)(io::ErrorKind::PermissionDenied.into()));
        }
        RecordFile::open(folder.join(&self.name))
    }

    /// Deletes the records of conversations that ended long ago.
    pub fn drop_old(&self) {
        for file in fs::read_dir(self.cache_folder.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
        {
            let age = file
                .metadata()
                .ok()
                .and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
            if age.is_some_and(|age| age > KEPT_FOR) {
                fs::remove_file(file.path()).or_log("drop an old conversation");
            }
        }
    }

    fn spare_folder(&self) -> PathBuf {
        std::env::temp_dir().join(format!(
            "memoria-{:016x}",
            hash(self.home.as_os_str().as_encoded_bytes())
        ))
    }
}

impl RecordFile {
    fn open(path: PathBuf) -> Result<Self> {
        Ok(Self {
            file: lock(&path)?,
            path,
        })
    }

    pub fn read(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file
            .read_to_end(&mut bytes)
            .map_err(Error::io(&self.path))?;
        Ok(bytes)
    }

    /// Writes in place, since the lock is on the file itself. At worst, a crash makes a note be
    /// offered again.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.file.rewind().and_then(|()| self.file.write_all(bytes));
        written
            .and_then(|()| self.file.set_len(bytes.len() as u64))
            .map_err(Error::io(&self.path))
    }
}

/// Other users can make folders in the temporary folder too, and must not be able to quiet a rule.
#[cfg(unix)]
fn is_private_to_owner_of(folder: &Path, home: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let both = folder
        .symlink_metadata()
        .ok()
        .zip(home.symlink_metadata().ok());
    both.is_some_and(|(folder, home)| {
        folder.is_dir() && folder.uid() == home.uid() && folder.mode() & 0o077 == 0
    })
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn is_private_to_owner_of(_: &Path, _: &Path) -> bool {
    true
}
