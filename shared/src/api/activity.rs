//! Which clients are connected, what their models have been given, and what a hook would give.

use serde::{Deserialize, Serialize};

use crate::note::Card;

super::calls! {
    "activity": Recent => Activity,
    "usage": GetUsage => Usage,
    "explain": Explain => Result<Explained, String>,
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
    pub connections: Connections,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Connections {
    /// The clients that are set up or have called, the latest caller first.
    pub clients: Vec<Client>,
    /// The command lines that connect the user's clients, and that open the sample.
    pub setup_command: String,
    pub demo_command: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Client {
    /// The name that people know it by; empty if it gave none.
    pub name: String,
    /// Whether its settings connect it. `None` if only the log knows it: it may be set up in one
    /// project, be a client that `setup` does not know, or have been removed since.
    pub is_connected: Option<bool>,
    pub last_call: Option<i64>,
    /// What the user has to mend in its settings.
    pub problems: Vec<String>,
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
    /// Whether the memory was only named.
    pub is_pointer: bool,
    /// Whether the memory is a rule that held an action back.
    pub has_held: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recalled {
    Memory(Box<Card>),
    /// The id of a memory that has since been deleted.
    Deleted(String),
    Nothing,
}

/// The usual length of a token in English. Memória has no tokenizer, and each model's differs.
pub const CHARACTERS_PER_TOKEN: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GetUsage {}

/// What Memória cost and did in the last days.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// Oldest first, up to today. A day that has lost calls from the log is left out.
    pub days: Vec<Day>,
    /// When holds and pointers began to be logged, if that was within these days.
    pub marked_since: Option<i64>,
    /// The memories given most often, other than in a briefing or as a pointer.
    pub most_used: Vec<(Card, usize)>,
    pub most_held: Vec<(Card, usize)>,
    pub most_opened: Vec<(Card, usize)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Day {
    /// Local midnight, in Unix seconds.
    pub start: i64,
    pub hook_tokens: usize,
    pub tool_tokens: usize,
    /// The commands and edits that a rule held back or had the user confirm.
    pub held: usize,
    pub pointers: usize,
    /// Those of the day's pointers whose memory was then read.
    pub opened: usize,
}

/// What a trial's text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occasion {
    Prompt,
    Command,
    /// A file that is about to be edited.
    Path,
    /// The output of a command that failed.
    Error,
}

/// Asks what a hook would say. The reply's error is the reason why that cannot be tried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explain {
    /// Empty for a conversation outside any project.
    pub project: String,
    pub occasion: Occasion,
    pub text: String,
    /// For a path, the text that the edit adds.
    #[serde(default)]
    pub adding: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    /// What the hook would do, in words.
    pub heading: String,
    /// What the model would read.
    pub text: String,
    pub offered: Vec<Candidate>,
    /// The nearest memories that would be left out.
    pub left_out: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub card: Card,
    pub score: Option<f32>,
    /// The words, the quotation or the trigger that matched.
    pub matched: Vec<String>,
    pub reason: String,
}
