//! The keys under which a document can be looked up exactly.

use memoria_format::util::hash;
use memoria_shared::fold::name_key;

use super::RecallKey;

#[derive(Clone, Copy)]
pub enum Facet<'a> {
    /// A key by which links can reach the document.
    Name(&'a str),
    /// The document has a link that may mean another document with this key.
    Link(&'a str),
    Supersedes(&'a str),
    File(&'a str),
    Tag(&'a str),
    /// Some command or path can set the document off.
    HasTrigger,
    /// A recall key of the document, with the hash of its project's key.
    RecallKey(i64, RecallKey<'a>),
}

impl Facet<'_> {
    pub fn key(self) -> i64 {
        let text = |text: &str| hash(text.as_bytes());
        let (sort, hash): (i64, i64) = match self {
            Self::Name(key) => (0, text(key)),
            Self::Link(key) => (1, text(key)),
            Self::Supersedes(key) => (2, text(key)),
            Self::File(path) => (3, text(path.replace('\\', "/").trim_start_matches("./"))),
            Self::Tag(tag) => (4, text(&name_key(tag))),
            Self::RecallKey(project, recall_key) => (5, recall_key.key(project)),
            Self::HasTrigger => (6, 0),
        };
        // Each sort of facet has its own range of keys. Every row that is read asks whether it is
        // superseded, and the range of `Supersedes` keys is small.
        sort << 60 | hash & ((1 << 60) - 1)
    }
}
