//! A client's settings file: read as plain data, and written back with only what changed touched.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use memoria_core::files::create_folder;
use memoria_core::redact::redact;
use memoria_core::{Error, Result};
use memoria_shared::catalogue::Message;
use serde_json::{Map, Value};

use super::entries::Misshapen;
use super::{json_text, toml_text};

pub struct ClientFile {
    pub path: PathBuf,
    pub settings: Map<String, Value>,
    text: String,
    as_read: Map<String, Value>,
}

impl ClientFile {
    /// A missing file is an empty one. One that cannot be understood is refused.
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = read_text(&path)?;
        let parsed = if is_toml(&path) { toml_text::parse(&text) } else { json_text::parse(&text) };
        let settings = parsed.map_err(|cause| unreadable(&path, &cause))?;
        Ok(Self { path, as_read: settings.clone(), settings, text })
    }

    pub fn misshapen(&self, Misshapen(key): Misshapen) -> Error {
        Error::Refused(Message::new("setup-misshapen").with("path", self.path.display()).with("key", key))
    }

    /// What saving would remove (`-`) and add (`+`), a line each, without the secrets that settings hold.
    pub fn changes(&self) -> Vec<String> {
        let mut lines = Vec::new();
        compare("", &self.as_read.clone().into(), &self.settings.clone().into(), &mut lines);
        lines.iter().map(|line| redact(line).into_owned()).collect()
    }

    /// Replaces the file in one step, through a symbolic link if it is one, keeping its permissions.
    pub fn save(&self) -> Result<()> {
        let patch = if is_toml(&self.path) { toml_text::patch } else { json_text::patch };
        let text = patch(&self.text, &self.as_read, &self.settings).map_err(|cause| unreadable(&self.path, &cause))?;
        let path = if self.path.is_symlink() { fs::canonicalize(&self.path) } else { Ok(self.path.clone()) };
        let path = path.map_err(Error::io(&self.path))?;
        let folder = path.parent().unwrap_or(&path);
        create_folder(folder)?;
        let staged = stage(folder, &path, &text).map_err(Error::io(&path))?;
        // A running client writes here too.
        if read_text(&path)? != self.text {
            return Err(Error::Conflict(Message::new("setup-changed-meanwhile").with("path", path.display())));
        }
        staged.persist(&path).map(drop).map_err(|failure| Error::io(&path)(failure.error))
    }
}

fn stage(folder: &Path, path: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
    let mut staged = tempfile::NamedTempFile::new_in(folder)?;
    staged.write_all(text.as_bytes())?;
    staged.as_file().sync_all()?;
    if let Ok(present) = fs::metadata(path) {
        staged.as_file().set_permissions(present.permissions())?;
    }
    Ok(staged)
}

fn read_text(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(unreadable(path, &error.to_string())),
        text => text.map_err(Error::io(path)),
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

fn unreadable(path: &Path, cause: &str) -> Error {
    Error::Refused(Message::new("setup-unreadable").with("path", path.display()).with("cause", redact(cause)))
}

fn compare(place: &str, before: &Value, after: &Value, lines: &mut Vec<String>) {
    if before == after {
        return;
    }
    if [before, after].iter().all(|side| side.is_object() || side.is_null()) {
        let keys =
            |side: &Value| side.as_object().map(|all| all.keys().cloned().collect::<Vec<_>>()).unwrap_or_default();
        for key in keys(before).into_iter().chain(keys(after).into_iter().filter(|key| before.get(key).is_none())) {
            compare(format!("{place}.{key}").trim_start_matches('.'), &before[&key], &after[&key], lines);
        }
        return;
    }
    let items = |side: &Value| match side {
        Value::Array(items) => items.clone(),
        single => iter::once(single.clone()).filter(|single| !single.is_null()).collect(),
    };
    for (sign, these, others) in [('-', items(before), items(after)), ('+', items(after), items(before))] {
        lines.extend(these.iter().filter(|item| !others.contains(item)).map(|item| format!("{sign} {place}: {item}")));
    }
}
