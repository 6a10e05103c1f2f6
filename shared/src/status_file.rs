//! The journal's two free-form files.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StatusFile {
    /// The user's situation: deadlines, work, projects.
    Context,
    /// Where the work stands.
    State,
}
