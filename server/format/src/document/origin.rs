//! What the parser is told about a file, since it cannot look at the disk.

use jiff::Timestamp;
use memoria_shared::kind::{Kind, Source};

use super::header;
use super::header::HeaderEntry;

/// Where a file is, and what that says about it.
pub struct Origin<'a> {
    pub id: String,
    pub source: Source,
    /// The file's path below its source's folder.
    pub relative: &'a str,
    /// When the file was last changed. This dates a file that has no date in its header or name.
    pub modified: Timestamp,
    /// The file's project, whatever its header says.
    pub project: Option<&'a str>,
    /// The file's project if its header names none.
    pub default_project: &'a str,
    pub is_archived: bool,
    pub dialect: Dialect,
    pub vault: Option<Vault>,
    /// The text of the file's annotation, whose header fields take the place of the file's own.
    pub annotation: Option<&'a str>,
    /// Picks the part of the body that is the document's text.
    pub text_of: &'a dyn Fn(String) -> String,
}

impl<'a> Origin<'a> {
    /// A Markdown file of which nothing is known but its path.
    pub fn plain(relative: &'a str) -> Self {
        Self {
            id: relative.to_owned(),
            source: Source::default(),
            relative,
            modified: Timestamp::UNIX_EPOCH,
            project: None,
            default_project: "",
            is_archived: false,
            dialect: Dialect::PLAIN,
            vault: None,
            annotation: None,
            text_of: &|body| body,
        }
    }
}

/// The tool whose folder a file is in. These tools call a note by its file's name, never by a
/// heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vault {
    Obsidian,
    Logseq,
}

/// How one source's headers differ from another's.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Decides a document's type.
    pub kind: fn(&KindHints) -> Option<Kind>,
    /// Whether a type that Memória does not know is a problem to report.
    pub reports_unknown_kind: bool,
    /// Whether a `time` key gives the time of day for the date.
    pub has_time_key: bool,
    /// Whether the files are other tools', and are read as those tools mean them.
    pub is_foreign: bool,
    /// The part of a file's stem by which links may also call it.
    pub short_name: fn(&str) -> Option<&str>,
}

impl Dialect {
    pub const PLAIN: Self = Self {
        kind: |hints| hints.stated,
        reports_unknown_kind: false,
        has_time_key: false,
        is_foreign: false,
        short_name: |_| None,
    };
}

/// What a file offers for deciding its type.
pub struct KindHints<'a> {
    /// The type that the header states, if Memória knows it.
    pub stated: Option<Kind>,
    /// The file's name without its extension.
    pub stem: &'a str,
    pub(super) entries: &'a [HeaderEntry<'a>],
}

impl KindHints<'_> {
    pub fn has_key(&self, keys: &[&str]) -> bool {
        header::find(self.entries, keys).is_some()
    }
}
