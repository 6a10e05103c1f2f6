//! `preferencias.json`: the chosen language and theme.

use memoria_format::util::OrLog;
use memoria_shared::messages::Language;
use memoria_shared::theme::Theme;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::files::{Writer, json};
use crate::root::Root;
use crate::{Result, Settings};

const FILE: &str = "preferencias.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(
        skip_serializing_if = "Option::is_none",
        deserialize_with = "typed_language"
    )]
    pub language: Option<Language>,
    #[serde(
        skip_serializing_if = "Option::is_none",
        deserialize_with = "typed_theme"
    )]
    pub theme: Option<Theme>,
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

// The language and the theme are read separately, since a person may have typed them: a typo in one
// must not lose the other.
fn typed_language<'a, D: Deserializer<'a>>(
    written: D,
) -> std::result::Result<Option<Language>, D::Error> {
    Ok(Value::deserialize(written)?
        .as_str()
        .and_then(Language::parse))
}

fn typed_theme<'a, D: Deserializer<'a>>(
    written: D,
) -> std::result::Result<Option<Theme>, D::Error> {
    let name = Value::deserialize(written)?
        .as_str()
        .map(|name| name.trim().to_lowercase());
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
        Self::try_read(settings)
            .or_log("read the preferences")
            .unwrap_or_default()
    }

    pub fn try_read(settings: &Settings) -> Result<Self> {
        Ok(json::read::<PreferencesFile>(&settings.home.join(FILE))?.memoria)
    }

    pub fn change(settings: &Settings, change: impl FnOnce(&mut Self)) -> Result<()> {
        json::change(
            &Writer::lock(settings)?,
            &Root::home(settings),
            FILE,
            |file: &mut PreferencesFile| {
                change(&mut file.memoria);
                Ok(())
            },
        )
    }
}

/// The language of what people read: `MEMORIA_LANG`, else the saved choice, else the system's.
pub fn language(settings: &Settings) -> Language {
    settings
        .variable("MEMORIA_LANG")
        .and_then(Language::parse)
        .or_else(|| Preferences::read(settings).language)
        .or_else(|| sys_locale::get_locales().find_map(|locale| Language::parse(&locale)))
        .unwrap_or_default()
}
