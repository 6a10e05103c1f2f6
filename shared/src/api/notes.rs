//! Reading and changing one memory.

use serde::{Deserialize, Serialize};

use super::browse::Listed;
use crate::note::{Card, Link, Note, Related};
use crate::ticket::TicketKey;

super::calls! {
    "open": Open => Option<Opened>,
    "reading": GetReading => Option<Reading>,
    "restore": Restore => String,
    "history": History => Vec<Version>,
}

/// Whether the window may hand this address to the browser. Other kinds of address could run a
/// program or open a file.
pub fn is_outside_link(address: &str) -> bool {
    let starts_with = |scheme: &&str| {
        address
            .get(..scheme.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(scheme))
    };
    ["https://", "http://", "mailto:"].iter().any(starts_with)
}

/// Asks for one memory. The reply is `None` if there is no such memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Open {
    pub id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub note: Note,
    /// The epic in the note's own header. The card may show an epic inherited through the task.
    pub own_epic: Option<TicketKey>,
    /// The project in which the memory's annotation holds, or would. `None` if the memory takes no
    /// annotation.
    pub annotation_project: Option<String>,
    /// The text as inert HTML. A link to another memory has its id in `data-note`.
    pub html: String,
    /// The note's files that no longer exist.
    pub gone: Vec<String>,
    /// The code that the note quotes and that its files no longer hold.
    pub changed: Vec<String>,
    pub recalls: usize,
}

/// Asks for a memory with all that the panel shows beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetReading {
    pub id: String,
    /// How many related memories are wanted.
    pub related: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub opened: Opened,
    pub ties: Ties,
    /// The header's other entries, each with its values as inert HTML.
    pub properties: Vec<(String, String)>,
}

/// The memories that a memory has to do with. Those that a header names are not also in `related`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ties {
    /// The entries of `ligacoes`.
    pub links: Vec<Link>,
    /// The entries of `substitui`.
    pub predecessors: Vec<Link>,
    /// The memories that supersede this one.
    pub successors: Vec<Card>,
    pub related: Listed<Related>,
}

/// Restores the given version of a note, or else the version last replaced or deleted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Restore {
    pub id: String,
    pub version: Option<u64>,
}

/// Asks for a memory's earlier versions, newest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    pub id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub number: u64,
    /// When this version was replaced, in Unix seconds.
    pub timestamp: i64,
    /// The changes from this version to the one that replaced it.
    pub difference: Vec<(Change, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Kept,
    Removed,
    Added,
    /// A gap stands for unchanged lines that are left out.
    Gap,
}
