//! The map: the server places and folds, the client draws.

use serde::{Deserialize, Serialize};

use super::browse::{COLOURS, Subject};
use crate::kind::Kind;
use crate::search::Filter;

super::calls! {
    "draw": Draw => Graph,
}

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Project,
    Epic,
    Task,
    /// What a crowded hub holds is gathered by month, and a crowded month by day.
    Month,
    Day,
    Note(Kind),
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
    pub notes: usize,
    /// When the node's first note was written, in Unix seconds.
    pub since: i64,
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
            Role::Month | Role::Day => None,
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
