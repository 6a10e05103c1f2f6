//! Markdown folders that the user has added, such as an Obsidian vault. Each is a project.

use memoria_shared::kind::Source;

use super::{Folders, Request};
use crate::config::FolderConfig;
use crate::files::real_path;
use crate::root::{Policy, Root};
use crate::{Settings, Viewer};

pub static POLICY: Policy = Policy::read_only(Source::Folder);

pub fn root(folder: &FolderConfig, settings: &Settings) -> Root {
    let path = real_path(&settings.absolute(&folder.path));
    Root {
        label: folder.name.clone(),
        project: Some(folder.name.clone()),
        ..Root::new(&POLICY, path)
    }
}

/// A private folder is for people only.
pub(super) fn is_hidden(folder: &FolderConfig, viewer: Viewer) -> bool {
    folder.private && viewer == Viewer::Model
}

pub(super) fn folders(request: &Request) -> Folders {
    let mut folders = Folders {
        owned: Vec::new(),
        visible: Vec::new(),
    };
    for folder in &request.config.folders {
        let root = root(folder, request.settings);
        let real = root.path.clone();
        folders.owned.push(real.clone());
        if !is_hidden(folder, request.viewer) {
            folders.visible.push((root, real));
        }
    }
    folders
}
