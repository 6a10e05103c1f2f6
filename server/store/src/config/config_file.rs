//! `config.json`: what a person sets. Projects and folders that are listed there, by hand or by an
//! earlier release, count from the start and are moved to their own files later.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use memoria_shared::messages::Message;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value, json};

use super::parse::{self, Unreadable};
use super::{Config, ProjectConfig};
use crate::files::{Earlier, Writer, json_text, read_text, real_path};
use crate::root::Root;
use crate::{Error, Result, Settings};

pub(super) const NAME: &str = "config.json";

/// The guard is a text in `projects`, where earlier releases expect a project. They look for
/// privacy in this file alone, and refuse to work when they meet the guard, showing its text.
pub(super) const GUARD_KEY: &str = "//";
const GUARD: &str = "Keep this line. It stops an older Memoria, which would show private \
                     projects: update it and restart its client.";

/// Reads `projects`. The guard becomes an empty entry, and a name that is written twice is merged.
pub(super) fn projects<'a, D: Deserializer<'a>>(
    written: D,
) -> std::result::Result<BTreeMap<String, ProjectConfig>, D::Error> {
    struct Projects;
    impl<'a> Visitor<'a> for Projects {
        type Value = BTreeMap<String, ProjectConfig>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("projects by name")
        }

        fn visit_map<M: MapAccess<'a>>(
            self,
            mut entries: M,
        ) -> std::result::Result<Self::Value, M::Error> {
            let mut projects = Self::Value::new();
            while let Some(name) = entries.next_key::<String>()? {
                let project = match name.as_str() {
                    GUARD_KEY => entries
                        .next_value::<String>()
                        .map(|_| ProjectConfig::default())?,
                    _ => entries.next_value()?,
                };
                projects.entry(name).or_default().merge(project);
            }
            Ok(projects)
        }
    }
    written.deserialize_map(Projects)
}

/// What a settings file says.
pub(super) struct Reading {
    /// One version, or the two sides of a conflict.
    pub versions: Vec<Config>,
    /// What is wrong with the file. Whatever it puts in doubt is private in `versions`.
    pub mistake: Option<Message>,
}

pub(super) fn read(path: &Path, text: &str) -> std::result::Result<Reading, Unreadable> {
    let mut mistake = None;
    let mut versions: Vec<Config> = match parse::sides(text) {
        None => vec![parse::value(path, text)?],
        Some(sides) => {
            let fault = Message::new("fault-conflict-markers").with("path", path.display());
            let read = sides.iter().map(|side| parse::value(path, side).ok());
            mistake = Some(fault.clone());
            read.collect::<Option<_>>().ok_or_else(|| Unreadable {
                fault,
                text: text.to_owned(),
            })?
        }
    };
    let unknown_key = |key: &str| {
        Message::new("fault-unknown-key")
            .with("path", path.display())
            .with("key", memoria_format::redact::excerpt(key, 60))
    };
    for config in &mut versions {
        if let Some(key) = config.other.keys().find(|key| may_hold_privacy(key)) {
            return Err(Unreadable {
                fault: unknown_key(key),
                text: text.to_owned(),
            });
        }
        let projects = config.projects.values_mut();
        let folders = config.folders.iter_mut();
        for (unknown, private) in projects
            .map(|project| (&project.unknown, &mut project.private))
            .chain(folders.map(|folder| (&folder.unknown, &mut folder.private)))
        {
            if let Some(key) = unknown.keys().next() {
                mistake.get_or_insert_with(|| unknown_key(key));
                *private = true;
            }
        }
    }
    Ok(Reading { versions, mistake })
}

/// Whether an unknown key at the top looks like a misspelt `projects`, `folders` or `private`.
fn may_hold_privacy(key: &str) -> bool {
    let key = key.trim().to_lowercase();
    ["proje", "folder", "priva"]
        .iter()
        .any(|start| key.starts_with(start))
}

/// Rewrites `config.json`, keeping its comments and layout. It gets what changed from `before` to
/// `after`, the guard if `is_guarded`, and no projects but `kept`.
pub(super) fn write(
    settings: &Settings,
    writer: &Writer,
    [before, after]: [&Config; 2],
    is_guarded: bool,
    kept: BTreeMap<String, ProjectConfig>,
) -> Result<()> {
    // The file may be a link into a repository of dotfiles.
    let link = Config::path(settings);
    let path = if link.is_symlink() {
        real_path(&link)
    } else {
        link
    };
    let root = Root {
        path: path.parent().unwrap_or(&path).to_owned(),
        ..Root::home(settings)
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let file = read_text(&root.path, &name)?.unwrap_or_default();
    let refused = |cause| Error::Refused(Unreadable::new(&path, cause, "").fault);
    let old = json_text::parse(file.text()).map_err(refused)?;

    let mut new = old.clone();
    let [before, after] = [before, after].map(|config| match json!(config) {
        Value::Object(keys) => keys,
        _ => Map::new(),
    });
    new.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    new.extend(
        after
            .into_iter()
            .filter(|(key, value)| before.get(key) != Some(value)),
    );
    let guard = is_guarded.then(|| (GUARD_KEY.to_owned(), json!(GUARD)));
    let kept = kept
        .into_iter()
        .map(|(name, project)| (name, json!(project)));
    let projects: Map<_, _> = guard.into_iter().chain(kept).collect();
    new.shift_remove("folders");
    if projects.is_empty() {
        new.shift_remove("projects");
    } else {
        new.insert("projects".to_owned(), projects.into());
    }
    if new == old {
        return Ok(());
    }
    let text = match file.text().trim() {
        "" | "{}" => parse::pretty(&new),
        _ => json_text::patch(file.text(), &old, &new).map_err(refused)?,
    };
    parse::replace(writer, &root, &name, file, text, Earlier::Kept)
}
