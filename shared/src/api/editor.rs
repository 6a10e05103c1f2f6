//! Writing a memory in the form.

use serde::{Deserialize, Serialize};

use crate::note::{Card, Changes};
use crate::status_file::StatusFile;

super::calls! {
    "preview": Preview => Previewed,
    "save": Save => crate::note::Saved,
    "rewrite": Rewrite => Vec<crate::note::Masked>,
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

/// Tests a rule's triggers against `sample`, which is a command, a path or a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TryRule {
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
    /// The trigger that the sample sets off.
    Fires(String),
    Silent,
    /// Why the triggers cannot be used.
    Refused(String),
}
