//! What a source allows. Code elsewhere asks these questions, and never asks which source it has.

use std::hash::{Hash, Hasher};

use memoria_format::document::Dialect;
use memoria_shared::kind::Source;

use super::Root;
use crate::stamp::StampedFile;

/// How Memória may change a source's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    Never,
    /// Whole files may be written, moved and deleted.
    Files,
    /// Whole files may be written, moved and deleted, and single header fields may be changed.
    Fields,
}

#[derive(Debug)]
pub struct Policy {
    pub source: Source,
    pub editing: Editing,
    /// Whether hooks and the briefing may offer the source's memories.
    pub is_recalled_unasked: bool,
    /// Whether triggers in the source's memories may stop an action.
    pub holds_rules: bool,
    /// Whether the source's lessons and rules are checked against the code that they name.
    pub can_drift: bool,
    /// Whether the files change with the checked-out branch, so that hooks have to look at them
    /// each time.
    pub follows_branch: bool,
    /// Whether each top folder is a project. The ids of such a source have no prefix.
    pub has_project_folders: bool,
    pub dialect: Dialect,
    /// Whether a relative path is of something that is no memory, such as a tool's backups.
    pub leaves_out: fn(&str) -> bool,
    /// The file that lists the others, and that the client loads by itself. It is a memory only if
    /// it has indexed text, and is never offered unasked.
    pub contents_file: Option<&'static str>,
    /// Picks the part of a file's body that is indexed, given the file's relative path.
    pub indexed_text: fn(&Root, &str, String) -> String,
    /// Given files that have come, changed or gone, lists the other files to index again.
    pub dependent_files: fn(&Root, &[&str]) -> Vec<StampedFile>,
}

impl Policy {
    /// Plain Markdown that is searched, and nothing more. Each source starts from this.
    pub const fn read_only(source: Source) -> Self {
        Self {
            source,
            editing: Editing::Never,
            is_recalled_unasked: false,
            holds_rules: false,
            can_drift: false,
            follows_branch: false,
            has_project_folders: false,
            dialect: Dialect::PLAIN,
            leaves_out: |_| false,
            contents_file: None,
            indexed_text: |_, _, body| body,
            dependent_files: |_, _| Vec::new(),
        }
    }
}

// A source has one policy, or a second for the folders that the user has opened to hooks.
impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        (self.source, self.is_recalled_unasked) == (other.source, other.is_recalled_unasked)
    }
}

impl Hash for Policy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.source, self.is_recalled_unasked).hash(state);
    }
}
