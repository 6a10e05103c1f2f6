//! The map: the server places and folds, the client draws.

use serde::{Deserialize, Serialize};

use super::browse::{COLOURS, Subject};
use crate::kind::Kind;
use crate::note::Card;
use crate::search::Filter;

super::calls! {
    "draw": Draw => Graph,
    "topic": GetTopic => Option<Topic>,
}

/// How many colours the groups share.
pub const TINTS: u8 = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draw {
    pub filter: Filter,
    /// The part of the map in view, which decides what is unfolded. `None` is all of it.
    pub viewport: Option<Rect>,
    /// The selected subject, which is never folded away.
    pub selected: Option<Subject>,
    /// If set, only the selected note's neighbourhood is drawn, to this depth.
    pub focus: Option<u8>,
    /// Notes that are about to pulse, and so are not folded away either.
    pub recalled: Vec<String>,
    /// While the timeline plays, the Unix second before which notes are drawn.
    pub playhead: Option<i64>,
    /// What the window already shows for this filter and focus, which must not move.
    pub shown: Option<Shown>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub arrangement: Arrangement,
    /// Each node's place, by its id. The server knows those of [`Arrangement::Store`] itself.
    pub places: Vec<(String, Point)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrangement {
    /// Each node is at its place in the whole store.
    #[default]
    Store,
    /// Hubs lie in the middle, and notes in a column on either side.
    Outline,
    /// One note's neighbours lie round it.
    Focus,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetTopic {
    /// The id of a group's node.
    pub id: String,
    pub filter: Filter,
}

/// What a group of the map holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    pub role: Role,
    pub label: String,
    pub project: String,
    pub kinds: Vec<(Kind, usize)>,
    pub newest: Vec<Card>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Where the folded notes lie, by colour; an even sample if they are very many.
    pub dust: [Vec<[i32; 2]>; COLOURS],
    /// The rectangle that holds everything that the filter selects.
    pub bounds: Rect,
    /// The store is too large to draw whole, so another viewport gives another graph.
    pub partial: bool,
    pub arrangement: Arrangement,
    /// The selected node is drawn although the filter leaves it out.
    pub has_outsider: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Project,
    Epic,
    Task,
    /// A part of what a crowded hub holds.
    Group(Grouping),
    Note(Kind),
}

/// What the members of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    Folder,
    Topic,
    Kind(Kind),
    /// They fit no other group.
    Rest,
    /// They are neighbours in a sorted list.
    Range,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// For a note, the note's id. A hub's id means nothing, but is stable.
    pub id: String,
    pub role: Role,
    pub label: String,
    pub at: Point,
    /// The node's diameter.
    pub size: f32,
    /// The distance from the node to its furthest descendant.
    pub reach: f32,
    /// The distance from a group to the furthest note that hangs from the group itself.
    pub ground: f32,
    pub notes: usize,
    /// The colour of the group that the node is in, or is: a number below [`TINTS`].
    pub tint: Option<u8>,
    pub folded: bool,
    /// Whether the note is retired or superseded.
    pub faded: bool,
}

impl Node {
    pub fn subject(&self) -> Option<Subject> {
        match self.role {
            Role::Project => Some(Subject::Project(self.label.clone())),
            Role::Epic => Some(Subject::Epic(self.label.clone())),
            Role::Task => Some(Subject::Task(self.label.clone())),
            Role::Group(_) => Some(Subject::Topic(self.id.clone())),
            Role::Note(_) => Some(Subject::Note(self.id.clone())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EdgeKind {
    /// An edge from a hub to a node that hangs from the hub.
    Hub,
    Link,
    /// An edge from the selected note to a note that shares a file with it.
    File,
}

/// A line between two nodes. `from` and `to` are indexes into [`Graph::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn distance(self, other: Self) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    /// The point `distance` away, in the direction of `angle` radians.
    #[must_use]
    pub fn towards(self, angle: f32, distance: f32) -> Self {
        Self {
            x: self.x + angle.cos() * distance,
            y: self.y + angle.sin() * distance,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn around(centre: Point, radius: f32) -> Self {
        Self {
            left: centre.x - radius,
            top: centre.y - radius,
            right: centre.x + radius,
            bottom: centre.y + radius,
        }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        Point {
            x: self.left.midpoint(self.right),
            y: self.top.midpoint(self.bottom),
        }
    }

    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }
}
