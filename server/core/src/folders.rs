//! Other Markdown folders, indexed in place and never written.

use std::path::Path;

use memoria_format::project_name::{ProjectName, project_key};
use memoria_format::util::OrLog;
use memoria_index::Freshness;
use memoria_shared::messages::Message;
use memoria_store::config::{Config, FolderConfig};
use memoria_store::files::real_path;
use memoria_store::sources::{added_folders, auto_memory, team};
use memoria_store::{Error, Result, fingerprint};

use crate::{Memory, annotations};

pub fn list(memory: &Memory) -> Result<Vec<FolderConfig>> {
    Ok(Config::read(memory.settings())?.folders)
}

/// Adds a folder to the index. Adding it again changes only what is given, so that a private folder
/// stays private.
pub fn add(
    memory: &Memory,
    folder: &Path,
    name: Option<&str>,
    private: Option<bool>,
) -> Result<FolderConfig> {
    let (settings, scope) = (memory.settings(), memory.scope()?);
    let path = real_path(&settings.absolute(&folder.to_string_lossy()));
    let refused = |message| Error::Refused(Message::new(message).with("path", path.display()));
    if !path.is_dir() {
        return Err(refused("folders-not-a-folder"));
    }
    let mut others = auto_memory::owned_folders(&scope.request(settings))
        .into_iter()
        .chain([real_path(&settings.home)]);
    let (journal, layout) = (real_path(&scope.journal.root.path), &scope.journal.layout);
    let needed = [
        "",
        &layout.sessions,
        &layout.logs,
        &layout.context,
        &layout.archive,
    ];
    let is_team_folder =
        |folder: &Path| folder.ends_with(team::FOLDER) && folder.with_file_name(".git").exists();
    if others.any(|other| path.starts_with(other))
        || path.ancestors().any(is_team_folder)
        || needed.iter().any(|folder| journal.join(folder) == path)
    {
        return Err(refused("folders-indexed-already"));
    }
    let name = name.map(ProjectName::new).transpose()?;
    let (known, added) = Config::lock_and_change(memory.settings(), |config| {
        let found = fingerprint::of_folder(&path);
        let is_renamed = |folder: &FolderConfig| {
            added_folders::is_lost(folder, settings)
                && found.iter().any(|it| {
                    folder.fingerprints.contains(it)
                        && (fingerprint::is_exact(it) || private == Some(true))
                })
        };
        let at = config.folders.iter().position(is_renamed).or_else(|| {
            let mut folders = config.folders.iter();
            folders.position(|folder| added_folders::root(folder, settings).path == path)
        });
        let known = at.map(|at| config.folders.remove(at));
        let is_free = |name: &ProjectName| {
            config
                .folders
                .iter()
                .all(|other| project_key(&other.name) != name.key())
        };
        let recalled = name.is_some() || known.as_ref().is_some_and(|known| known.recalled);
        let name = match (name, &known) {
            (Some(name), _) if is_free(&name) => Some(name.to_string()),
            (Some(_), _) => None,
            (None, Some(known)) => Some(known.name.clone()),
            (None, None) => ProjectName::after_folder(&path, config.folders.len())
                .find(is_free)
                .map(|name| name.to_string()),
        };
        let former = known.clone();
        let known = known.unwrap_or_default();
        let private = private.unwrap_or(known.private);
        let fingerprints = known.fingerprints.into_iter().chain(found);
        let added = FolderConfig {
            name: name.ok_or_else(|| refused("folders-name-taken"))?,
            path: path.display().to_string(),
            private,
            recalled,
            fingerprints: fingerprints.filter(|_| private).collect(),
            ..FolderConfig::default()
        };
        config
            .folders
            .insert(at.unwrap_or(config.folders.len()), added.clone());
        Ok((former, added))
    })?;
    if let Some(known) = known {
        annotations::follow_folder(memory, &known, Some(&added))?;
    }
    // This read indexes the folder, so that it is ready for hooks.
    memory.read(&memory.scope()?, Freshness::Current, |_| Ok(added.clone()))
}

/// Removes an added folder, given its path or its name. Its text leaves the index, and its files
/// stay.
pub fn remove(memory: &Memory, path_or_name: &str) -> Result<FolderConfig> {
    let (settings, scope) = (memory.settings(), memory.scope()?);
    let path = real_path(&settings.absolute(path_or_name));
    let removed = Config::lock_and_change(memory.settings(), |config| {
        let by_path = config
            .folders
            .iter()
            .position(|folder| added_folders::root(folder, settings).path == path);
        let by_name = || {
            config
                .folders
                .iter()
                .position(|folder| project_key(&folder.name) == project_key(path_or_name))
        };
        let unknown =
            || Error::NotFound(Message::new("folders-unknown").with("path", path_or_name));
        let removed = config
            .folders
            .remove(by_path.or_else(by_name).ok_or_else(unknown)?);
        let inner = added_folders::root(&removed, settings).path;
        let outer = (config.folders.iter())
            .map(|folder| (added_folders::root(folder, settings).path, folder.private))
            .chain([(real_path(&scope.journal.root.path), false)])
            .filter(|(outer, _)| inner.starts_with(outer) && inner != *outer)
            .max();
        match outer {
            Some((outer, false)) if removed.private && inner.is_dir() => Err(Error::Refused(
                Message::new("folders-would-show")
                    .with("path", inner.display())
                    .with("outer", outer.display()),
            )),
            _ => Ok(removed),
        }
    })?;
    annotations::follow_folder(memory, &removed, None)?;
    if let Some(root) = scope.roots.iter().find(|root| {
        root.policy.source == added_folders::POLICY.source && root.label == removed.name
    }) {
        // A failure is harmless: no query names the root any more, and the index drops unused roots
        // by itself in time.
        memory
            .index()
            .drop_root(root)
            .or_log("drop a folder from the index");
    }
    Ok(removed)
}
