//! Writing a memory in the form.

use serde::{Deserialize, Serialize};

use super::notes::Change;
use crate::kind::Kind;
use crate::note::{Card, Changes};
use crate::status_file::StatusFile;

super::calls! {
    "preview": Preview => Previewed,
    "save": Save => crate::note::Saved,
    "rewrite": Rewrite => Vec<crate::note::Masked>,
    "status-text": GetStatusText => Option<StatusText>,
    "merge": Merge => Vec<Merged>,
    "lookalikes": FindLookalikes => Vec<String>,
    "annotation": GetAnnotation => Option<Annotation>,
    "remove-annotation": RemoveAnnotation => super::changes::Undoable<()>,
    "draft": crate::draft::Unsaved => u64,
    "try-rule": TryRule => Trial,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// The note being edited, which is not similar to itself.
    pub id: Option<String>,
    pub project: String,
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Previewed {
    pub html: String,
    pub similar: Vec<Card>,
}

/// Edits the note `id`, or adds one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub id: Option<String>,
    pub changes: Changes,
}

/// Replaces a status file's text, unless the file has changed since `revision`. The reply says
/// where secrets were masked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewrite {
    pub which: StatusFile,
    pub text: String,
    pub revision: String,
}

/// Asks for a status file as it is now. The reply is `None` until the file exists.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetStatusText {
    pub which: StatusFile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusText {
    pub text: String,
    pub revision: String,
}

/// Merges what was typed in a form with what has changed in the file meanwhile. Nothing is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Merge {
    pub fields: Vec<Edited>,
}

/// One field: as the form opened, as the form has it, and as the file has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edited {
    pub shape: Shape,
    pub base: String,
    pub mine: String,
    pub theirs: String,
}

/// What a field holds, which decides how it is merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Value,
    Text,
    CommaList,
    LineList,
}

impl Shape {
    /// The items of a list, as it is typed.
    pub fn items(self, list: &str) -> Vec<String> {
        list.split(if self == Self::CommaList { ',' } else { '\n' })
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(str::to_owned)
            .collect()
    }

    pub fn join(self, items: &[String]) -> String {
        items.join(if self == Self::CommaList { ", " } else { "\n" })
    }
}

/// A merged field, with each clash settled for the form and for the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merged {
    pub mine: String,
    pub theirs: String,
    /// The changes from `theirs` to `mine`, word by word. Empty if nothing clashes.
    pub clash: Vec<(Change, String)>,
}

/// Asks for the ids of the other notes that note `id` could have become by a move: those of the
/// same date, with the same title or file name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindLookalikes {
    pub id: String,
    pub title: String,
    pub timestamp: i64,
}

/// Asks about the annotation of a read-only memory. The reply is `None` if the memory is gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetAnnotation {
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Annotation {
    pub exists: bool,
    /// The type that the memory has without its annotation.
    pub original_kind: Kind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RemoveAnnotation {
    pub id: String,
}

/// Tests a rule's triggers against `sample`, which is a command, a path or a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TryRule {
    /// The memory that holds the rule, unless it is a new note.
    #[serde(default)]
    pub id: Option<String>,
    #[serde(default)]
    pub retired: bool,
    pub commands: Vec<String>,
    pub paths: Vec<String>,
    #[serde(default)]
    pub patterns: Vec<String>,
    /// The project that the rule is in.
    #[serde(default)]
    pub project: String,
    pub sample: String,
    /// The file to which an edit adds `sample`, if one is named.
    #[serde(default)]
    pub file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trial {
    Fires {
        trigger: String,
        /// Whether the sample was taken as an edit of a file, and not as a command.
        is_edit: bool,
        /// Whether the rule is global, or its project has a checkout on this computer.
        has_place: bool,
    },
    Silent,
    /// Why the triggers cannot be used, or why the hook would not use them.
    Refused(String),
}
