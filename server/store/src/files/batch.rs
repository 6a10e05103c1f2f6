//! Making many new files at once, with one wait for the disk in place of two for each file.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use memoria_format::limits;

use super::writer::{make_parents, place_new, sync_parent};
use super::{Writer, create_unsynced_folder};
use crate::root::Root;
use crate::{Error, Result};

const STAGING: &str = ".staging";
/// Fewer files are synced one by one, which does not wait for other programs' writes.
const MANY: usize = 64;

impl Writer {
    /// Makes new files in a root that is in the home, and replaces none. Each file is whole and on
    /// disk before it gets its name. The bytes are redacted, or come from the user's own files.
    pub fn create_all(&self, root: &Root, files: &[(&str, &[u8])]) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        let staging = self.home.join(STAGING);
        if staging.exists() {
            // A writer was killed.
            fs::remove_dir_all(&staging).map_err(Error::io(&staging))?;
        }
        create_unsynced_folder(&staging)?;
        let is_synced_together = cfg!(target_os = "linux") && files.len() >= MANY;
        let mut staged = Vec::new();
        for (relative, bytes) in files {
            limits::check("error-file-too-large", bytes.len(), limits::FILE_BYTES)?;
            let path = self.path(root, relative)?;
            let mut file = tempfile::NamedTempFile::new_in(&staging).map_err(Error::io(&path))?;
            file.write_all(bytes).map_err(Error::io(&path))?;
            if !is_synced_together {
                file.as_file().sync_all().map_err(Error::io(&path))?;
            }
            staged.push((file.into_temp_path(), path));
        }
        if is_synced_together {
            sync_file_system(&staging).map_err(Error::io(&staging))?;
        }
        let mut one_in_each_folder = BTreeMap::new();
        for (file, path) in staged {
            let folder = make_parents(&path)?.to_owned();
            place_new(file, &path)?;
            one_in_each_folder.insert(folder, path);
        }
        one_in_each_folder
            .values()
            .try_for_each(|path| sync_parent(path))?;
        fs::remove_dir_all(&staging).map_err(Error::io(&staging))
    }
}

#[cfg(target_os = "linux")]
fn sync_file_system(folder: &Path) -> std::io::Result<()> {
    Ok(rustix::fs::syncfs(fs::File::open(folder)?)?)
}

#[cfg(not(target_os = "linux"))]
fn sync_file_system(_: &Path) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
