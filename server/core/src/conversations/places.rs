//! Where each conversation was held, as that folder stood when it was first read. The record
//! outlives the index, since the folder may by then hold another repository.

use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::util::OrLog;
use memoria_store::conversations::Place;
use memoria_store::files::create_unsynced_folder;
use memoria_store::{Error, Result};

pub struct Places(PathBuf);

impl Places {
    pub fn beside(index_folder: &Path) -> Self {
        Self(index_folder.join("places"))
    }

    /// The place of the transcript with this key. `find` works it out the first time.
    pub fn of(&self, key: i64, find: impl FnOnce() -> Place) -> Place {
        let stored = fs::read(self.path(key)).ok();
        stored
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_else(|| {
                let place = find();
                create_unsynced_folder(&self.0).or_log("make the folder of places");
                let json = serde_json::to_vec(&place).unwrap_or_default();
                fs::write(self.path(key), json).or_log("record a conversation's place");
                place
            })
    }

    pub fn remove(&self, key: i64) {
        fs::remove_file(self.path(key)).or_log("drop a conversation's place");
    }

    pub fn erase(&self) -> Result<()> {
        if self.0.exists() {
            fs::remove_dir_all(&self.0).map_err(Error::io(&self.0))?;
        }
        Ok(())
    }

    fn path(&self, key: i64) -> PathBuf {
        self.0.join(format!("{key:016x}.json"))
    }
}
