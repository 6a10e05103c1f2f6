//! Markdown folders that the user has added, such as an Obsidian vault. Each is a project.

use std::path::{Path, PathBuf};

use memoria_format::document::{Dialect, Vault};
use memoria_shared::kind::Source;
use memoria_shared::messages::Message;

use super::{Folders, Request};
use crate::config::{Config, FolderConfig};
use crate::files::real_path;
use crate::root::{Policy, Root};
use crate::{Settings, Viewer, fingerprint};

pub static POLICY: Policy = Policy {
    dialect: Dialect {
        is_foreign: true,
        ..Dialect::PLAIN
    },
    leaves_out: is_backup,
    ..Policy::read_only(Source::Folder)
};

/// Logseq keeps earlier versions of its pages beside them.
fn is_backup(relative: &str) -> bool {
    let mut pairs = relative.split('/').zip(relative.split('/').skip(1));
    pairs.any(|pair| matches!(pair, ("logseq", "bak" | "version-files")))
}

/// The tool whose settings are in the folder, or in the nearest folder around it that has any.
fn vault_around(folder: &Path) -> Option<Vault> {
    const SETTINGS: [(&str, Vault); 2] = [
        ("logseq/config.edn", Vault::Logseq),
        (".obsidian", Vault::Obsidian),
    ];
    folder.ancestors().find_map(|folder| {
        let found = SETTINGS.iter().find(|(path, _)| folder.join(path).exists());
        found.map(|(_, vault)| *vault)
    })
}

/// A folder that the user gave to a project. Its files are recalled, but only an annotation makes
/// one a rule.
static RECALLED: Policy = Policy {
    is_recalled_unasked: true,
    ..POLICY
};

pub fn root(folder: &FolderConfig, settings: &Settings) -> Root {
    let path = real_path(&settings.absolute(&folder.path));
    Root {
        label: folder.name.clone(),
        project: Some(folder.name.clone()),
        ..Root::new(if folder.recalled { &RECALLED } else { &POLICY }, path)
    }
}

/// A private folder is for people only.
pub(super) fn is_hidden(folder: &FolderConfig, viewer: Viewer) -> bool {
    (folder.private || folder.unconfirmed) && viewer == Viewer::Model
}

/// Whether a private folder is no longer at its path. It may have been renamed, so the folder
/// around it is held back from models until the user says what happened.
pub fn is_lost(folder: &FolderConfig, settings: &Settings) -> bool {
    let (path, recorded) = (settings.absolute(&folder.path), &folder.fingerprints);
    let is_another = |found: String| !recorded.is_empty() && !recorded.contains(&found);
    folder.private && (!path.is_dir() || fingerprint::of_folder(&path).is_some_and(is_another))
}

/// Whether a lost private folder lay inside the folder at the real path `outer`.
pub(super) fn holds_lost(outer: &Path, config: &Config, settings: &Settings) -> bool {
    let mut lost = config
        .folders
        .iter()
        .filter(|folder| is_lost(folder, settings));
    lost.any(|folder| root(folder, settings).path.starts_with(outer)) && outer.is_dir()
}

/// Why folders that are not private are kept from models all the same. No message names a private
/// folder.
pub(crate) fn faults(request: &Request) -> Vec<Message> {
    let Request {
        config,
        settings,
        journal,
        ..
    } = *request;
    let open = config.folders.iter().filter(|folder| !folder.private);
    let open = open.map(|folder| (root(folder, settings).path, folder.unconfirmed));
    let fault = |(path, is_unconfirmed): (PathBuf, bool)| {
        let id = match is_unconfirmed {
            true => "fault-folder-unconfirmed",
            false => holds_lost(&path, config, settings).then_some("fault-folder-held")?,
        };
        Some(Message::new(id).with("path", path.display()))
    };
    open.chain([(journal.real_path.clone(), false)])
        .filter_map(fault)
        .collect()
}

pub(super) fn folders(request: &Request) -> Folders {
    let Request {
        config,
        settings,
        viewer,
        ..
    } = *request;
    let mut folders = Folders {
        owned: Vec::new(),
        visible: Vec::new(),
    };
    for folder in &config.folders {
        let root = root(folder, settings);
        let real = root.path.clone();
        folders.owned.push(real.clone());
        let is_held = viewer == Viewer::Model && holds_lost(&real, config, settings);
        if !is_hidden(folder, viewer) && !is_held {
            let vault = vault_around(&real);
            folders.visible.push((Root { vault, ..root }, real));
        }
    }
    folders
}
