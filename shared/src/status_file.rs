//! The journal's two free-form files.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StatusFile {
    /// The user's situation: deadlines, work, projects.
    Context,
    /// Where the work stands.
    State,
}

/// Names a line of a status file by what it says, so that the name holds while other lines change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    /// The whole line, with secrets masked and without trailing space.
    pub text: String,
    /// How many lines above it say the same.
    pub repeats: usize,
}

impl Line {
    /// The name of each of a file's lines.
    pub fn each<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Self> {
        let mut seen = HashMap::new();
        lines.map(str::trim_end).map(move |text| Self {
            repeats: *seen.entry(text).and_modify(|seen| *seen += 1).or_insert(0),
            text: text.to_owned(),
        })
    }
}
