//! The key of `memoria serve`, which outlives the process so that clients can be configured with
//! it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;
use memoria_store::files::{Writer, create_unsynced_folder, read_text_at};
use memoria_store::{Error, Result, Settings};

use super::new_key;

const SHORTEST: usize = 32;

pub fn path(settings: &Settings) -> PathBuf {
    settings.home.join(".serve").join("key")
}

/// Reads the key, making one the first time.
pub fn read(settings: &Settings) -> Result<String> {
    let (path, _lock) = (path(settings), Writer::lock(settings)?);
    if !path.exists() {
        let folder = path.parent().unwrap_or(&path);
        create_unsynced_folder(folder)?;
        create(folder, &path).map_err(Error::io(&path))?;
    }
    // A copied or restored key file may have lost its private mode.
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .map_err(Error::io(&path))?;
    let key = read_text_at(&path)?
        .unwrap_or_default()
        .text()
        .trim()
        .to_owned();
    if key.len() < SHORTEST || !key.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Error::Refused(
            Message::new("serve-bad-key").with("path", path.display()),
        ));
    }
    Ok(key)
}

fn create(folder: &Path, path: &Path) -> io::Result<()> {
    let mut staged = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(staged, "{}", new_key()?)?;
    staged.as_file().sync_all()?;
    Ok(staged.persist(path).map(drop)?)
}
