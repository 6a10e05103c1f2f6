//! `preferencias.json`: the chosen language and theme.

use memoria_shared::api::session::Theme;
use memoria_shared::catalogue::Language;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{Writer, json};
use crate::sources::Root;
use crate::{Result, Settings};

const FILE: &str = "preferencias.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

/// Another program may keep its own keys in the file, so ours stand under one key.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct PreferencesFile {
    #[serde(flatten)]
    other: Map<String, Value>,
    memoria: Preferences,
}

impl Preferences {
    /// An unreadable file gives the defaults, so that the error about it can still be worded.
    pub fn read(settings: &Settings) -> Self {
        json::read::<PreferencesFile>(&settings.home.join(FILE)).unwrap_or_default().memoria
    }

    pub fn change(settings: &Settings, change: impl FnOnce(&mut Self)) -> Result<()> {
        json::change(&Writer::lock(settings)?, &Root::home(settings), FILE, |file: &mut PreferencesFile| {
            change(&mut file.memoria);
            Ok(())
        })
    }
}
