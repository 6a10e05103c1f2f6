//! Where a memory comes from, and what sort it is.

use serde::{Deserialize, Serialize};

use crate::fold::name_key;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    #[default]
    Notes,
    Journal,
    AutoMemory,
    Folder,
    Team,
    Conversation,
}

impl Source {
    pub const ALL: [Self; 6] = [
        Self::Notes,
        Self::Journal,
        Self::AutoMemory,
        Self::Folder,
        Self::Team,
        Self::Conversation,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Notes => "notes",
            Self::Journal => "journal",
            Self::AutoMemory => "auto-memory",
            Self::Folder => "folder",
            Self::Team => "team",
            Self::Conversation => "conversation",
        }
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|source| source.as_str() == name)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[serde(rename = "licao")]
    Lesson,
    #[serde(rename = "fazer")]
    Do,
    #[serde(rename = "nao_fazer")]
    Dont,
    #[serde(rename = "historico")]
    History,
    User,
    Feedback,
    Project,
    Reference,
    Session,
    Log,
    Conversation,
    /// A document that states no type.
    #[default]
    #[serde(rename = "nota")]
    Plain,
}

impl Kind {
    /// The types that a note can be saved as.
    pub const OF_NOTES: [Self; 4] = [Self::Lesson, Self::Do, Self::Dont, Self::History];
    pub const OF_AUTO_MEMORY: [Self; 4] =
        [Self::User, Self::Feedback, Self::Project, Self::Reference];

    /// The type's spelling in files, tools and JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Lesson => "licao",
            Self::Do => "fazer",
            Self::Dont => "nao_fazer",
            Self::History => "historico",
            Self::User => "user",
            Self::Feedback => "feedback",
            Self::Project => "project",
            Self::Reference => "reference",
            Self::Session => "session",
            Self::Log => "log",
            Self::Conversation => "conversation",
            Self::Plain => "nota",
        }
    }

    /// Reads a type as people write it: `lição`, `Lesson`, `don't`.
    pub fn parse(written: &str) -> Option<Self> {
        Some(match name_key(written).replace(['\'', '’'], "").as_str() {
            "licao" | "licoes" | "lesson" | "lessons" | "lessonlearned" => Self::Lesson,
            "fazer" | "do" | "dos" => Self::Do,
            "naofazer" | "dont" | "donts" | "donot" | "avoid" => Self::Dont,
            "historico" | "history" | "taskhistory" => Self::History,
            "user" => Self::User,
            "feedback" => Self::Feedback,
            "project" => Self::Project,
            "reference" => Self::Reference,
            "session" => Self::Session,
            "log" => Self::Log,
            "conversation" | "conversations" | "conversa" | "conversas" => Self::Conversation,
            "nota" | "note" => Self::Plain,
            _ => return None,
        })
    }

    pub fn is_rule(self) -> bool {
        matches!(self, Self::Do | Self::Dont)
    }
}
