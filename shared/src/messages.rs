//! Every text that a person reads, in four languages: `locales/<language>/<area>.ftl`.

use std::fmt;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Pt,
    Hi,
    He,
}

macro_rules! area {
    ($name:literal) => {
        [
            include_str!(concat!("../locales/en/", $name, ".ftl")),
            include_str!(concat!("../locales/pt/", $name, ".ftl")),
            include_str!(concat!("../locales/hi/", $name, ".ftl")),
            include_str!(concat!("../locales/he/", $name, ".ftl")),
        ]
    };
}

const WINDOW_AREAS: &[[&str; 4]] = &[
    area!("common"),
    area!("window/activity"),
    area!("window/conversations"),
    area!("window/editor"),
    area!("window/frame"),
    area!("window/map"),
    area!("window/panel"),
    area!("window/review"),
    area!("window/search"),
    area!("window/today"),
    area!("window/welcome"),
];

/// The client carries only its own texts; the server words its errors before it sends them.
#[cfg(target_arch = "wasm32")]
const SERVER_AREAS: &[[&str; 4]] = &[];
#[cfg(not(target_arch = "wasm32"))]
const SERVER_AREAS: &[[&str; 4]] = &[
    area!("errors"),
    area!("cli"),
    area!("conversations"),
    area!("projects"),
    area!("edits"),
    area!("journal"),
    area!("hooks"),
    area!("install"),
    area!("travel"),
];

impl Language {
    pub const ALL: [Self; 4] = [Self::En, Self::Pt, Self::Hi, Self::He];

    pub fn code(self) -> &'static str {
        ["en", "pt", "hi", "he"][self as usize]
    }

    /// Reads a code or a locale name such as `pt_BR.UTF-8`.
    pub fn parse(locale: &str) -> Option<Self> {
        let code = locale
            .trim()
            .split(['_', '-', '.', '@'])
            .next()?
            .to_ascii_lowercase();
        // `iw` is the code that some systems still use for Hebrew.
        Self::ALL
            .into_iter()
            .find(|language| language.code() == code)
            .or((code == "iw").then_some(Self::He))
    }

    pub fn is_right_to_left(self) -> bool {
        self == Self::He
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 4] =
            [const { OnceLock::new() }; 4];
        BUNDLES[self as usize].get_or_init(|| {
            let locale = if self == Self::Pt {
                "pt-PT"
            } else {
                self.code()
            };
            let mut bundle = FluentBundle::new_concurrent(
                locale
                    .parse::<unic_langid::LanguageIdentifier>()
                    .into_iter()
                    .collect(),
            );
            // Terminals show the isolation marks, and they would end up in copied paths.
            bundle.set_use_isolating(cfg!(target_arch = "wasm32") && self.is_right_to_left());
            for area in WINDOW_AREAS.iter().chain(SERVER_AREAS) {
                let resource = FluentResource::try_new(area[self as usize].to_owned());
                bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            }
            bundle
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Argument {
    Text(String),
    Number(usize),
}

/// A text of the catalogue with its arguments, not yet in any language. It displays in English.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    id: String,
    arguments: Vec<(String, Argument)>,
}

impl Message {
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            arguments: Vec::new(),
        }
    }

    /// Another text with the same arguments.
    #[must_use]
    pub fn reworded(self, id: &str) -> Self {
        Self {
            id: id.to_owned(),
            ..self
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The value of a text argument.
    pub fn argument(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find_map(|(own, value)| match value {
            Argument::Text(text) if own == name => Some(text.as_str()),
            _ => None,
        })
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.arguments
            .push((name.to_owned(), Argument::Text(value.to_string())));
        self
    }

    /// Adds a numeric argument, which can select a plural form.
    #[must_use]
    pub fn count(mut self, name: &str, value: usize) -> Self {
        self.arguments
            .push((name.to_owned(), Argument::Number(value)));
        self
    }

    pub fn text(&self, language: Language) -> String {
        let bundle = language.bundle();
        let Some(pattern) = bundle
            .get_message(&self.id)
            .and_then(|message| message.value())
        else {
            debug_assert!(false, "the catalogue has no message {}", self.id);
            return self.id.clone();
        };
        let mut arguments = FluentArgs::new();
        for (name, value) in &self.arguments {
            match value {
                Argument::Text(text) => arguments.set(name.as_str(), text.as_str()),
                Argument::Number(number) => arguments.set(name.as_str(), *number),
            }
        }
        let mut errors = Vec::new();
        let text = bundle
            .format_pattern(pattern, Some(&arguments), &mut errors)
            .into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", self.id);
        text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::En))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use fluent_syntax::ast::Entry;

    use super::*;

    /// Each message's id, with the names of the arguments that it uses.
    fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
        let mut messages = BTreeMap::new();
        for area in WINDOW_AREAS.iter().chain(SERVER_AREAS) {
            for entry in fluent_syntax::parser::parse(area[language as usize])
                .expect("valid Fluent")
                .body
            {
                let Entry::Message(message) = entry else {
                    continue;
                };
                let tree = format!("{:?}", message.value);
                let names = tree
                    .split("VariableReference { id: Identifier { name: \"")
                    .skip(1);
                let names = names
                    .map(|rest| rest.split('"').next().unwrap().to_owned())
                    .collect();
                assert!(
                    messages.insert(message.id.name.to_owned(), names).is_none(),
                    "{} twice",
                    message.id.name
                );
            }
        }
        messages
    }

    #[test]
    fn every_language_has_every_message_with_the_same_arguments() {
        let english = messages(Language::En);
        for language in Language::ALL {
            let translated = messages(language);
            for id in english.keys().chain(translated.keys()) {
                assert_eq!(english.get(id), translated.get(id), "{id} in {language:?}");
            }
        }
    }

    #[test]
    fn locales_name_their_language() {
        assert_eq!(Language::parse("pt_BR.UTF-8"), Some(Language::Pt));
        assert_eq!(Language::parse("iw-IL"), Some(Language::He));
        assert_eq!(Language::parse("C"), None);
    }
}
