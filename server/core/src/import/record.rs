//! Another tool's memory, in Memória's terms.

use jiff::Timestamp;
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_store::project::CurrentProject;

/// Nothing in a record is masked yet.
#[derive(Default)]
pub(super) struct Record {
    /// Tells the record from all others of its tool, and stays the same from run to run. A rule
    /// file's need only differ within its project.
    pub identity: String,
    pub kind: Kind,
    /// If the title is empty, the text's first line is used.
    pub title: String,
    pub text: String,
    pub project: Option<String>,
    pub date: Timestamp,
    pub tags: Vec<String>,
    pub files: Vec<String>,
    pub links: Vec<String>,
    pub paths: Vec<String>,
}

#[derive(Default)]
pub(super) struct Reading {
    pub records: Vec<Record>,
    pub skipped: Vec<(String, Message)>,
    /// The checkout that all the records come from, if there is one.
    pub checkout: Option<CurrentProject>,
}

impl Reading {
    pub fn skip(&mut self, what: impl Into<String>, reason: &str) {
        self.skipped.push((what.into(), Message::new(reason)));
    }
}

/// The parts that are not empty, as paragraphs.
pub(super) fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.trim().is_empty())).join("\n\n")
}

pub(super) fn bullets(items: impl IntoIterator<Item = String>) -> String {
    let bullet = |item: String| format!("- {}", item.trim().replace('\n', "\n  "));
    Vec::from_iter(items.into_iter().map(bullet)).join("\n")
}
