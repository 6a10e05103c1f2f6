//! `preferencias.json`: the chosen language and theme.

use memoria_shared::api::session::Theme;
use memoria_shared::catalogue::Language;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::files::{Writer, json};
use crate::sources::Root;
use crate::{Result, Settings};

const FILE: &str = "preferencias.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "language")]
    pub language: Option<Language>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "theme")]
    pub theme: Option<Theme>,
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

// Each is read by itself, as a person may have typed it, so that one slip does not cost the other.
fn language<'a, D: Deserializer<'a>>(written: D) -> std::result::Result<Option<Language>, D::Error> {
    Ok(Value::deserialize(written)?.as_str().and_then(Language::parse))
}

fn theme<'a, D: Deserializer<'a>>(written: D) -> std::result::Result<Option<Theme>, D::Error> {
    let name = Value::deserialize(written)?.as_str().map(|name| name.trim().to_lowercase());
    Ok(serde_json::from_value(name.into()).ok())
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
        Self::try_read(settings).unwrap_or_default()
    }

    pub fn try_read(settings: &Settings) -> Result<Self> {
        Ok(json::read::<PreferencesFile>(&settings.home.join(FILE))?.memoria)
    }

    pub fn change(settings: &Settings, change: impl FnOnce(&mut Self)) -> Result<()> {
        json::change(&Writer::lock(settings)?, &Root::home(settings), FILE, |file: &mut PreferencesFile| {
            change(&mut file.memoria);
            Ok(())
        })
    }
}
