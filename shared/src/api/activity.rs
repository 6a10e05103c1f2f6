//! What models have been asking for.

use serde::{Deserialize, Serialize};

use crate::note::Card;

super::calls! {
    "activity": Recent => Activity,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recent {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub today: usize,
    pub total: usize,
    /// The mean rate per minute, over the last ten minutes.
    pub per_minute: f64,
    /// How many distinct memories have ever been recalled.
    pub memories: usize,
    /// The last hundred recalls, newest first.
    pub recalls: Vec<Recall>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recall {
    /// The call that this recall was part of. Later calls have higher numbers.
    pub call: i64,
    pub timestamp: i64,
    /// A tool's name, or a hook's event.
    pub tool: String,
    /// The name of the client that asked; empty if it gave none.
    pub client: String,
    pub query: Option<String>,
    pub outcome: Recalled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recalled {
    Memory(Box<Card>),
    /// The id of a memory that has since been deleted.
    Deleted(String),
    Nothing,
}
