//! A client's settings file: read as plain data, and written back with only what changed touched.

use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;
use memoria_store::files::json_text;
use memoria_store::{Error, Result, Settings};
use serde_json::{Map, Value};

use super::file_change::{FileChange, read_text, unreadable};
use super::shape::Misshapen;
use super::{changes, toml_text};
use crate::clients::files::Place;

pub struct ClientFile {
    pub path: PathBuf,
    pub settings: Map<String, Value>,
    text: String,
    as_read: Map<String, Value>,
}

impl ClientFile {
    /// Reads a settings file. A missing file counts as empty, and a file that cannot be understood
    /// is refused.
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = read_text(&path)?;
        let parsed = if is_toml(&path) {
            toml_text::parse(&text)
        } else {
            json_text::parse(&text)
        };
        let settings = parsed.map_err(|cause| unreadable(&path, &cause))?;
        Ok(Self {
            path,
            as_read: settings.clone(),
            settings,
            text,
        })
    }

    fn misshapen(&self, Misshapen(key): Misshapen) -> Error {
        Error::Refused(
            Message::new("setup-misshapen")
                .with("path", self.path.display())
                .with("key", key),
        )
    }

    /// What the edits come to, if anything. With `may_delete`, a file goes that they leave with
    /// nothing but its `version`.
    pub fn change(&self, may_delete: bool) -> Result<Option<FileChange>> {
        let lines = changes::between(&self.as_read.clone().into(), &self.settings.clone().into());
        if lines.is_empty() {
            return Ok(None);
        }
        let patch = if is_toml(&self.path) {
            toml_text::patch
        } else {
            json_text::patch
        };
        let text = patch(&self.text, &self.as_read, &self.settings)
            .map_err(|cause| unreadable(&self.path, &cause))?;
        let bare: String = text.split_whitespace().collect();
        let is_spent = may_delete
            && !self.path.is_symlink()
            && ["{}", r#"{"version":1}"#, "rule=[]"].contains(&bare.as_str());
        Ok(Some(FileChange {
            path: self.path.clone(),
            before: self.text.clone(),
            after: (!is_spent).then_some(text),
            lines,
        }))
    }
}

/// The files of one client. A file that has several purposes is read and written once.
#[derive(Default)]
pub struct ClientFiles(pub Vec<ClientFile>);

impl ClientFiles {
    pub fn open(&mut self, path: &Path) -> Result<&mut ClientFile> {
        let position = self.0.iter().position(|file| file.path == path);
        if position.is_none() {
            self.0.push(ClientFile::read(path.to_owned())?);
        }
        let last = self.0.len() - 1;
        Ok(&mut self.0[position.unwrap_or(last)])
    }

    pub fn edit(
        &mut self,
        path: &Path,
        edit: impl FnOnce(&mut Map<String, Value>) -> std::result::Result<(), Misshapen>,
    ) -> Result<()> {
        let file = self.open(path)?;
        edit(&mut file.settings).map_err(|part| file.misshapen(part))
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "toml")
}

pub fn locate(place: Place, settings: &Settings) -> Result<PathBuf> {
    place(settings).ok_or_else(|| Error::Refused(Message::new("setup-no-user-home")))
}
