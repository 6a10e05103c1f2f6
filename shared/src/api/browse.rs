//! Counting, listing and finding memories.

use serde::{Deserialize, Serialize};

use crate::kind::{Kind, Source};
use crate::note::Card;
use crate::search::{Filter, Hit, Marked};

super::calls! {
    "overview": GetOverview => Overview,
    "list": List => Page,
    "find": Find => Matches,
    "find-in-conversations": FindInConversations => Listed<Hit>,
    "complete": Complete => Vec<String>,
}

/// Something that can be selected.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Note(String),
    Project(String),
    Epic(String),
    Task(String),
    /// A group of the map, by the id of its node.
    Topic(String),
}

impl Subject {
    /// A note's or a topic's id, a project's name or a ticket's key.
    pub fn name(&self) -> &str {
        let (Self::Note(name)
        | Self::Project(name)
        | Self::Epic(name)
        | Self::Task(name)
        | Self::Topic(name)) = self;
        name
    }
}

/// Each type has a colour of its own.
pub const COLOURS: usize = Kind::Plain as usize + 1;

pub fn colour_of(kind: Kind) -> usize {
    kind as usize
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetOverview {
    pub filter: Filter,
}

/// The selection in figures. Each list of choices ignores its own part of the filter, so that it
/// can be changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// Memories in the store, whatever the filter.
    pub stored: usize,
    pub count: usize,
    pub cost_usd: f64,
    pub kinds: Vec<(Kind, usize)>,
    pub sources: Vec<(Source, usize)>,
    pub projects: Vec<(String, usize)>,
    pub epics: Vec<(String, usize)>,
    pub tasks: Vec<(String, usize)>,
    pub timeline: Vec<Bar>,
}

impl Overview {
    /// This overview of the conversations, with the `memories` as other sources to choose.
    #[must_use]
    pub fn beside(mut self, memories: Self) -> Self {
        self.stored += memories.stored;
        self.sources.splice(..0, memories.sources);
        self
    }
}

/// A run of whole local days, in Unix seconds, with its memories counted by colour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub since: i64,
    pub until: i64,
    pub counts: [usize; COLOURS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Column {
    Title,
    Kind,
    Project,
    Task,
    Recalls,
    Cost,
    #[default]
    Date,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct List {
    pub filter: Filter,
    pub order: Column,
    pub descending: bool,
    pub offset: usize,
    pub limit: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub total: usize,
    pub offset: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub card: Card,
    pub recalls: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Find {
    pub text: String,
    /// A project whose hits are listed apart, and how many of them are wanted.
    pub project: Option<(String, usize)>,
    /// How many of the other hits are wanted.
    #[serde(default = "usual_hits")]
    pub limit: usize,
}

fn usual_hits() -> usize {
    crate::search::USUAL_HITS
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    /// The search text that these results answer.
    pub text: String,
    /// The matching projects, then epics and tasks.
    pub hubs: Vec<Hub>,
    pub in_project: Listed<Hit>,
    pub memories: Listed<Hit>,
    pub partial: bool,
}

/// Searches past conversations. This is a call of its own, since it may have to read transcripts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindInConversations {
    pub text: String,
    pub limit: usize,
}

/// The start of a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed<T> {
    pub items: Vec<T>,
    pub has_more: bool,
}

impl<T> Listed<T> {
    pub fn first(limit: usize, mut items: Vec<T>) -> Self {
        let has_more = items.len() > limit;
        items.truncate(limit);
        Self { items, has_more }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hub {
    pub subject: Subject,
    pub name: Marked,
    pub notes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Vocabulary {
    Projects,
    Epics,
    Tasks,
    Tags,
    Titles,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Complete {
    pub vocabulary: Vocabulary,
    pub typed: String,
}
