//! `.local/trusted/`: an empty file for each checkout whose team notes may reach hooks.

use std::fs;
use std::path::PathBuf;

use memoria_format::util::hash;

use super::Config;
use crate::files::create_unsynced_folder;
use crate::repository::Repository;
use crate::{Error, Result, Settings, fingerprint};

const FOLDER: &str = "trusted";

/// The record is named after the checkout's place and fingerprint, so it does not hold for another
/// clone, or for another repository at the same path.
fn record(settings: &Settings, repository: &Repository) -> PathBuf {
    let marker = repository.marker();
    let print = fingerprint::of_folder(&marker).unwrap_or_default();
    let name = format!(
        "{:016x}{:016x}",
        hash(marker.as_os_str().as_encoded_bytes()),
        hash(print.as_bytes())
    );
    Config::local_folder(settings).join(FOLDER).join(name)
}

pub fn is_trusted(settings: &Settings, repository: &Repository) -> bool {
    record(settings, repository).is_file()
}

pub fn set(settings: &Settings, repository: &Repository, trusted: bool) -> Result<()> {
    let (path, local) = (record(settings, repository), Config::local_folder(settings));
    if trusted {
        create_unsynced_folder(&local)?;
        create_unsynced_folder(&local.join(FOLDER))?;
        fs::write(&path, "").map_err(Error::io(&path))?;
    } else if path.exists() {
        fs::remove_file(&path).map_err(Error::io(&path))?;
    }
    Ok(())
}
