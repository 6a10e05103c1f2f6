//! A search and its answer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::kind::{Kind, Source};
use crate::messages::Message;
use crate::note::Card;

/// How many hits are listed when the request gives no number.
pub const USUAL_HITS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Archive {
    #[default]
    Without,
    With,
    Only,
}

/// Which memories count. An empty list allows all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub projects: Vec<String>,
    pub kinds: Vec<Kind>,
    pub sources: Vec<Source>,
    pub task: Option<String>,
    pub epic: Option<String>,
    /// The start of the period, in Unix seconds, inclusive.
    pub since: Option<i64>,
    /// The end of the period, in Unix seconds, exclusive.
    pub until: Option<i64>,
    pub archive: Archive,
    /// Whether to leave out retired and superseded notes.
    pub current_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Search {
    /// The text to search for. An empty text lists the newest memories.
    pub text: String,
    pub filter: Filter,
    pub limit: usize,
    /// The last word may be unfinished, so it also matches as a prefix.
    pub typing: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            text: String::new(),
            filter: Filter::default(),
            limit: USUAL_HITS,
            typing: false,
        }
    }
}

/// Text, and the byte ranges in it that matched.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marked {
    pub text: String,
    pub marks: Vec<Range<usize>>,
}

impl Marked {
    /// The text in order, each piece with whether it matched.
    pub fn pieces(&self) -> Vec<(&str, bool)> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for mark in &self.marks {
            pieces.extend([
                (&self.text[done..mark.start], false),
                (&self.text[mark.clone()], true),
            ]);
            done = mark.end;
        }
        pieces.push((&self.text[done..], false));
        pieces.retain(|(text, _)| !text.is_empty());
        pieces
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    #[serde(flatten)]
    pub card: Card,
    /// Byte ranges in the title that matched.
    pub title_marks: Vec<Range<usize>>,
    /// The best passage, or the whole text if it is short.
    pub passage: Marked,
    /// From 0 to 1: how much of the query the memory answers, whatever the size of the store.
    pub confidence: f32,
    /// The memory's whole text, unless it is long.
    #[serde(skip)]
    pub text: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Messages that say where the search was not, or could not be, taken literally.
    pub remarks: Vec<Message>,
    /// The index was still being built.
    pub partial: bool,
}
