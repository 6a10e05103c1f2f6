//! The folders that a server entry's `env` names. Hooks and the window do not get that `env`.

use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;
use memoria_store::config::Config;
use memoria_store::{Error, Result, Settings};
use serde_json::{Value, json};

use super::changes;
use crate::install::{is_same_file, refuse};

/// The folders that are still to be recorded in `config.json`.
pub struct Record {
    store: Settings,
    config: Config,
    journal_root: Option<String>,
    auto_memory_folder: Option<String>,
}

impl Record {
    /// Plans what to record, or returns `None` if there is nothing. The journal is shared, so a
    /// journal that is in use is left as it is, and `tell` is told so.
    pub fn plan(
        store: Settings,
        mut journal: Option<PathBuf>,
        auto_memory: Option<PathBuf>,
        tell: impl FnOnce(Message),
    ) -> Result<Option<Self>> {
        if journal.is_none() && auto_memory.is_none() {
            return Ok(None);
        }
        let config = Config::read(&store)?;
        if let Some(used) = memoria_store::sources::journal::folder_in_use(&store, &config)
            && let Some(root) = journal.take().filter(|root| !is_same_file(root, &used))
        {
            let message = Message::new("setup-other-journal")
                .with("root", root.display())
                .with("path", used.display());
            tell(message.with("config", Config::path(&store).display()));
        }
        let [journal_root, auto_memory_folder] =
            [journal, auto_memory].map(|it| Some(it?.display().to_string()));
        let record = Self {
            store,
            config,
            journal_root,
            auto_memory_folder,
        };
        Ok((!record.changes().is_empty()).then_some(record))
    }

    pub fn path(&self) -> PathBuf {
        Config::path(&self.store)
    }

    pub fn changes(&self) -> Vec<String> {
        let mut after = self.config.clone();
        self.enter_in(&mut after);
        changes::between(&json!(self.config), &json!(after))
    }

    pub fn save(&self) -> Result<()> {
        Config::lock_and_change(&self.store, |config| {
            self.enter_in(config);
            Ok(())
        })
    }

    fn enter_in(&self, config: &mut Config) {
        config.journal_root = self.journal_root.clone().or(config.journal_root.take());
        config.auto_memory_folder = self
            .auto_memory_folder
            .clone()
            .or(config.auto_memory_folder.take());
    }
}

/// The folder in the entry's variable `name`, as the server gets it once the client has filled in
/// `${OTHER}`. One that depends on where or how the client is started is refused.
pub fn named_by(entry: &Value, name: &str, settings: &Settings) -> Result<Option<PathBuf>> {
    let mut parts = entry["env"][name].as_str().unwrap_or_default().split("${");
    let mut path = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (inner, rest) = part.split_once('}').unwrap_or((part, ""));
        let (variable, default) = inner
            .split_once(":-")
            .map_or((inner, None), |(it, default)| (it, Some(default)));
        // VS Code and Cursor know `userHome`.
        let value = if variable == "userHome" {
            Some("~")
        } else {
            settings.variable(variable.trim_start_matches("env:"))
        };
        let unset = || {
            Error::Refused(
                Message::new("setup-unset")
                    .with("name", name)
                    .with("variable", variable),
            )
        };
        path.extend([value.or(default).ok_or_else(unset)?, rest]);
    }
    match Path::new(&path) {
        _ if path.is_empty() => Ok(None),
        written if written.is_absolute() || written.starts_with("~") => {
            Ok(Some(settings.absolute(&path)))
        }
        _ => refuse(Message::new("setup-relative").with("name", name)),
    }
}
