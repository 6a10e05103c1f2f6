//! The home's side of a sync: which of its files travel, reading them, and writing what came.

use std::fs;
use std::path::Path;

use memoria_format::file_names::{evicted_file, is_within};
use memoria_format::limits;
use memoria_shared::messages::Message;
use memoria_store::files::{Writer, confine, read_bytes};
use memoria_store::root::Root;
use memoria_store::sources::ANNOTATIONS;
use memoria_store::{Error, Result, Scope};

use super::{Files, changes, refused};
use crate::Memory;

const PROJECT_FOLDER: &str = ".project";

/// Whether a file or folder is sent and received. Hidden ones stay behind, but for annotations and
/// projects' own settings. So do the home's settings, which hold paths of this machine.
pub(super) fn travels(path: &str) -> bool {
    let is_settings = !path.contains('/')
        && path.to_lowercase().contains(".json")
        && ["config", "preferencias"]
            .iter()
            .any(|name| path.to_lowercase().starts_with(name));
    let is_plain = |(depth, name): (usize, &str)| {
        !(name.is_empty()
            || name.starts_with('.')
            || cfg!(windows) && name.contains(['\\', ':', '~']))
            || [(0, ANNOTATIONS), (1, PROJECT_FOLDER)].contains(&(depth, name))
    };
    !is_settings && path.split('/').enumerate().all(is_plain)
}

pub(super) fn is_project_setting(path: &str) -> bool {
    path.split('/').nth(1) == Some(PROJECT_FOLDER)
}

#[derive(Default)]
pub(super) struct Contents {
    pub files: Files,
    /// What would travel if it were an ordinary file of ordinary size.
    pub skipped: Vec<String>,
}

impl Contents {
    /// Refuses to go on where a skipped file would be taken for a deleted one.
    pub fn check_skipped(&self, theirs: &Files) -> Result<()> {
        let is_in_use = |skipped: &&String| theirs.keys().any(|path| is_within(path, skipped));
        match self.skipped.iter().find(is_in_use) {
            Some(path) => Err(refused("sync-in-the-way", path)),
            None => Ok(()),
        }
    }
}

/// A file or folder that cannot be read is an error, since it must not count as deleted.
pub(super) fn read(home: &Path) -> Result<Contents> {
    let (mut contents, mut folders) = (Contents::default(), vec![String::new()]);
    while let Some(prefix) = folders.pop() {
        let folder = home.join(&prefix);
        for entry in fs::read_dir(&folder).map_err(Error::io(&folder))? {
            let entry = entry.map_err(Error::io(&folder))?;
            let (name, path) = (entry.file_name(), entry.path());
            let relative = format!("{prefix}{}", name.to_string_lossy());
            if let Some(evicted) = name.to_str().and_then(evicted_file) {
                contents.skipped.push(format!("{prefix}{evicted}"));
            }
            if !travels(&relative) {
                continue;
            }
            let metadata = entry.metadata().map_err(Error::io(&path))?;
            let is_ordinary = metadata.is_file() && metadata.len() <= limits::FILE_BYTES as u64;
            if name.to_str().is_none() || !(is_ordinary || metadata.is_dir()) {
                contents.skipped.push(relative);
            } else if metadata.is_dir() {
                folders.push(relative + "/");
            } else if let Some(bytes) = read_bytes(&path)? {
                contents.files.insert(relative, bytes.into());
            }
        }
    }
    Ok(contents)
}

/// Turns the home's files from `before` into `after`, and returns how many changed. What is
/// replaced or deleted goes to the history. New files come first, so a side that gives way is safe
/// under its new name, and a project's privacy comes before its notes and goes after them.
pub(super) fn write(
    memory: &Memory,
    scope: &Scope,
    writer: &Writer,
    before: &Files,
    after: &Files,
) -> Result<usize> {
    let (home, journal) = (Root::home(memory.settings()), &scope.journal.root);
    let changes = changes(before, after);
    // The history is kept by source.
    let place = |path: &str| {
        if read_bytes(&confine(&home.path, path)?)?.as_deref() != before.get(path).map(|it| &it[..])
        {
            return Err(Error::Conflict(
                Message::new("sync-changed").with("path", path),
            ));
        }
        let in_journal = (journal.relative_path(&home.path.join(path)))
            .filter(|relative| journal.path.starts_with(&home.path) && journal.admits(relative));
        Ok(in_journal.map_or((&home, path.to_owned()), |relative| (journal, relative)))
    };
    for settings in [true, false] {
        let written = changes
            .iter()
            .filter(|(path, _)| is_project_setting(path) == settings);
        let (replaced, new): (Vec<_>, Vec<_>) = written
            .filter_map(|(path, bytes)| Some((*path, (*bytes)?)))
            .partition(|(path, _)| before.contains_key(*path));
        writer.create_all(&home, &new)?;
        for (path, bytes) in replaced {
            let (root, relative) = place(path)?;
            writer.restore(root, &relative, bytes)?;
        }
    }
    let mut gone = Vec::from_iter(changes.iter().filter(|(_, bytes)| bytes.is_none()));
    gone.sort_by_key(|(path, _)| is_project_setting(path));
    for (path, _) in gone {
        let (root, relative) = place(path)?;
        writer.remove(root, &relative)?;
        // Git has no empty folders. Only an empty one can be removed, so a failure ends this.
        let mut folders = Path::new(path).ancestors().skip(1);
        folders.any(|folder| {
            folder.as_os_str().is_empty() || fs::remove_dir(home.path.join(folder)).is_err()
        });
    }
    Ok(changes.len())
}

#[test]
fn only_memories_and_what_belongs_to_them_travel() {
    for path in [
        "shop/a.md",
        "shop/.project/privacy.json",
        ".annotations/folder/v/a.md",
        "_journal/sessions/_processed.json",
    ] {
        assert!(travels(path), "{path}");
    }
    for path in [
        "config.json",
        "Config (1).json",
        ".local/trusted/a",
        ".historico/a.md",
        ".migrated/a.json",
        "shop/../../a.md",
        "/a.md",
        "shop/.git/config",
    ] {
        assert!(!travels(path), "{path}");
    }
}
