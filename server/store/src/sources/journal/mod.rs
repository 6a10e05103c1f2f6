//! The journal as a source: where its folder is, and how its files are indexed.

pub mod digest;
mod layout;

use std::path::PathBuf;

pub use layout::{CONFIG_FILE, Layout};
use memoria_format::document::{Dialect, KindHints};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::messages::Message;

use super::{Folders, Request, added_folders};
use crate::config::Config;
use crate::files::{json, real_path};
use crate::root::{Editing, Policy, Root};
use crate::settings::JOURNAL_FOLDER;
use crate::{Settings, Viewer};

pub static POLICY: Policy = Policy {
    editing: Editing::Files,
    dialect: Dialect {
        kind,
        has_time_key: true,
        ..Dialect::PLAIN
    },
    indexed_text: digest::searchable,
    dependent_files: digest::affected_by,
    ..Policy::read_only(Source::Journal)
};

fn kind(hints: &KindHints) -> Option<Kind> {
    if hints.has_key(&["session_type"]) {
        Some(Kind::Session)
    } else {
        hints.has_key(&["entry", "session"]).then_some(Kind::Log)
    }
}

/// The journal as the settings describe it.
#[derive(Clone)]
pub struct Location {
    pub root: Root,
    pub layout: Layout,
    /// Why the journal cannot be used. The other sources still can.
    pub fault: Option<Message>,
    /// The journal's folder is a private one or holds a lost one, so this viewer may not see it.
    is_hidden: bool,
    pub(super) real_path: PathBuf,
}

impl Location {
    pub fn find(settings: &Settings, config: &Config, viewer: Viewer) -> Self {
        let written = settings
            .variable("MEMORIA_ROOT")
            .or(config.journal_root.as_deref());
        let path = written.map_or_else(
            || settings.home.join(JOURNAL_FOLDER),
            |written| spelled(settings, written),
        );
        let (layout, fault) = match json::read(&path.join(CONFIG_FILE))
            .and_then(|file| Layout::new(settings, &file))
        {
            Ok(layout) => (layout, None),
            Err(error) => (Layout::default(), Some(error.message())),
        };
        let real_path = real_path(&path);
        let is_hidden = config.folders.iter().any(|folder| {
            added_folders::is_hidden(folder, viewer)
                && added_folders::root(folder, settings).path == real_path
        });
        let is_held =
            viewer == Viewer::Model && added_folders::holds_lost(&real_path, config, settings);
        let fault = if is_hidden {
            Some(Message::new("journal-in-private-folder"))
        } else if is_held {
            Some(Message::new("fault-folder-held").with("path", path.display()))
        } else {
            fault
        };
        let only = if path == settings.home {
            layout.own_paths().map(str::to_owned).to_vec()
        } else {
            Vec::new()
        };
        let root = Root {
            only,
            archive: Some(layout.archive.clone()),
            ..Root::new(&POLICY, path)
        };
        Self {
            root,
            layout,
            fault,
            is_hidden: is_hidden || is_held,
            real_path,
        }
    }
}

pub(super) fn folders(request: &Request) -> Folders {
    let Location {
        root,
        is_hidden,
        real_path,
        ..
    } = request.journal;
    let visible = (!is_hidden).then(|| (root.clone(), real_path.clone()));
    Folders {
        owned: vec![real_path.clone()],
        visible: Vec::from_iter(visible),
    }
}

/// The journal's folder for a process that has no `MEMORIA_ROOT`: a chosen folder that exists, or
/// the standard folder if it holds anything.
pub fn folder_in_use(settings: &Settings, config: &Config) -> Option<PathBuf> {
    let standard = settings.home.join(JOURNAL_FOLDER);
    let holds_anything = standard
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some());
    config
        .journal_root
        .as_ref()
        .map(|root| settings.absolute(root))
        .filter(|root| root.exists())
        .or(holds_anything.then_some(standard))
}

/// One spelling for a folder however it was written, so that all processes share its rows and its
/// history.
fn spelled(settings: &Settings, written: &str) -> PathBuf {
    let path = real_path(&settings.absolute(written));
    match path.strip_prefix(real_path(&settings.home)) {
        Ok(below) => settings.home.join(below).components().collect(),
        Err(_) => path,
    }
}
