//! The keys under which a document can be looked up exactly.

use memoria_shared::fold::name_key;

use super::Cue;
use crate::plumbing::hash;

#[derive(Clone, Copy)]
pub(crate) enum Facet<'a> {
    /// It can be linked to by this key.
    Name(&'a str),
    /// It has a link that may mean a document with this key.
    Link(&'a str),
    Supersedes(&'a str),
    File(&'a str),
    Tag(&'a str),
    /// With the hash of its project's key.
    Cue(i64, Cue<'a>),
}

impl Facet<'_> {
    pub fn key(self) -> i64 {
        let keyed = |sort: i64, text: &str| hash(text.as_bytes()).wrapping_add(sort);
        match self {
            Self::Name(key) => keyed(0, key),
            Self::Link(key) => keyed(1, key),
            Self::Supersedes(key) => keyed(2, key),
            Self::File(path) => keyed(3, path.replace('\\', "/").trim_start_matches("./")),
            Self::Tag(tag) => keyed(4, &name_key(tag)),
            Self::Cue(project, cue) => cue.key(project),
        }
    }
}
