//! A memory as it is listed, shown and changed.

use serde::{Deserialize, Serialize};

use crate::kind::{Kind, Source};
use crate::messages::Message;
use crate::ticket::TicketKey;

/// What lists show of a memory, whatever its source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The memory's id: the path below the home for a note; `journal:…`, `auto-memory:…` or
    /// `folder:…` for the other sources.
    pub id: String,
    pub source: Source,
    pub kind: Kind,
    pub title: String,
    pub description: Option<String>,
    /// The memory's project; empty for a journal file that names none.
    pub project: String,
    /// The memory's date, as an ISO time with its offset.
    pub date: String,
    /// The same moment as `date`, in Unix seconds.
    pub timestamp: i64,
    pub task: Option<TicketKey>,
    /// The memory's own epic, or the epic that another note gives its task.
    pub epic: Option<TicketKey>,
    pub cost_usd: Option<f64>,
    pub pinned: bool,
    pub retired: bool,
    pub superseded: bool,
    pub archived: bool,
    /// How the memory's code has drifted. Searches and reads set this when the project's checkout
    /// is at hand.
    pub drift: Option<Drift>,
}

/// How the code that a lesson or rule speaks of has moved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Drift {
    /// Code that the memory quotes is no longer in its files.
    Changed,
    /// One of the memory's files no longer exists.
    Gone,
}

impl Card {
    /// Whether the memory still holds. Retired and superseded memories are left out of briefings
    /// and hooks, and rank last.
    pub fn is_current(&self) -> bool {
        !(self.retired || self.superseded)
    }

    /// Labels that a reader should see before trusting the memory. Each has a message `label-…`.
    pub fn labels(&self) -> impl Iterator<Item = &'static str> {
        let labels = [
            (self.pinned, "pinned"),
            (self.retired, "retired"),
            (self.superseded, "superseded"),
            (self.archived, "archived"),
            (self.drift == Some(Drift::Changed), "changed"),
            (self.drift == Some(Drift::Gone), "gone"),
        ];
        labels
            .into_iter()
            .filter_map(|(applies, label)| applies.then_some(label))
    }

    /// Whether the memory is one of Memória's own notes, which the window's form can edit.
    pub fn is_note(&self) -> bool {
        matches!(self.source, Source::Notes | Source::Team)
    }

    /// A past conversation's client and branch, which lists show beside its date.
    pub fn origin(&self) -> Option<&str> {
        (self.description.as_deref()).filter(|_| self.source == Source::Conversation)
    }

    /// The memory's day, as `YYYY-MM-DD`.
    pub fn day(&self) -> &str {
        self.date.get(..10).unwrap_or(&self.date)
    }
}

/// The header fields that a card leaves out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub url: Option<String>,
    pub tags: Vec<String>,
    pub files: Vec<String>,
    pub links: Vec<String>,
    pub synonyms: Vec<String>,
    pub commands: Vec<String>,
    pub paths: Vec<String>,
    /// Literal phrases that set the rule off.
    #[serde(default)]
    pub patterns: Vec<String>,
    pub anchors: Vec<String>,
    /// The entries of `files` that were already missing when the note was last confirmed.
    pub absent: Vec<String>,
    /// Other titles that links may use.
    pub aliases: Vec<String>,
    pub supersedes: Vec<String>,
    /// The header's other entries, each with its key as written and its values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<(String, Vec<String>)>,
    /// The project in which the annotation of a read-only memory makes it a rule or a pin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub applies_in: Option<String>,
    pub confirm: bool,
}

/// A whole memory, with secrets masked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    #[serde(flatten)]
    pub card: Card,
    #[serde(flatten)]
    pub details: Details,
    pub text: String,
    /// Where the file is on this machine.
    pub path: String,
    /// The revision identifies the bytes that were read. An edit that carries it is refused if the
    /// file has changed since.
    pub revision: String,
}

impl Note {
    /// The header fields that a headline leaves out, by their keys, if they are set.
    pub fn fields(&self) -> Vec<(&str, String)> {
        let (card, details) = (&self.card, &self.details);
        let fields = [
            ("description", card.description.clone().unwrap_or_default()),
            (
                "epico",
                card.epic
                    .as_ref()
                    .map(ToString::to_string)
                    .unwrap_or_default(),
            ),
            ("url", details.url.clone().unwrap_or_default()),
            (
                "custo_usd",
                card.cost_usd
                    .map(|cost| cost.to_string())
                    .unwrap_or_default(),
            ),
            ("etiquetas", details.tags.join(", ")),
            ("ficheiros", details.files.join(", ")),
            ("ligacoes", details.links.join(", ")),
            ("sinonimos", details.synonyms.join(", ")),
            ("comandos", details.commands.join(", ")),
            ("caminhos", details.paths.join(", ")),
            ("padroes", details.patterns.join(", ")),
            ("substitui", details.supersedes.join(", ")),
        ];
        let properties = details
            .properties
            .iter()
            .map(|(key, values)| (key.as_str(), values.join(", ")));
        fields
            .into_iter()
            .chain(properties)
            .filter(|(_, value)| !value.is_empty())
            .collect()
    }
}

/// A new note, or an edit. `None` leaves a field alone; an empty text or list removes it.
/// A mask that is left where the file has a secret keeps that secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    pub kind: Option<String>,
    pub title: Option<String>,
    pub text: Option<String>,
    /// Text to add at the end of the note, as a new paragraph.
    pub append: Option<String>,
    pub project: Option<String>,
    pub task: Option<String>,
    pub epic: Option<String>,
    pub url: Option<String>,
    pub tags: Option<Vec<String>>,
    pub files: Option<Vec<String>>,
    pub links: Option<Vec<String>>,
    pub synonyms: Option<Vec<String>>,
    pub commands: Option<Vec<String>>,
    pub paths: Option<Vec<String>>,
    pub patterns: Option<Vec<String>>,
    pub supersedes: Option<Vec<String>>,
    /// The cost in US dollars. Zero removes the cost.
    pub cost_usd: Option<f64>,
    pub confirm: Option<bool>,
    pub retired: Option<bool>,
    pub pinned: Option<bool>,
    /// The [`Note::revision`] that the edit started from.
    pub revision: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Created,
    /// The same note was there already.
    Duplicate,
    Updated,
    Unchanged,
}

/// What a save or an edit did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub id: String,
    pub path: String,
    pub project: String,
    pub outcome: Outcome,
    /// How many secrets were masked.
    pub redactions: usize,
    /// Where each of those secrets was.
    pub masked: Vec<Masked>,
    /// Whether the text was merged with changes made since the client read it.
    pub is_merged: bool,
    pub similar: Vec<Card>,
    /// The keys of the header fields that help recall and that a new note was saved without.
    pub lacks: Vec<String>,
    /// The current project, when the note went to another.
    pub current_project: Option<String>,
}

/// Where a secret was masked in a text that was given to be saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Masked {
    /// The field or parameter that held the text.
    pub field: String,
    /// The line of that text, counted from 1.
    pub line: usize,
    /// The words before the secret on its line; empty if there are none.
    pub after: String,
}

impl Masked {
    const MOST_LISTED: usize = 20;

    /// What to tell whoever saved the text: how many secrets were masked, and where.
    pub fn report(all: &[Self]) -> Vec<Message> {
        let count =
            (!all.is_empty()).then(|| Message::new("cli-redacted").count("count", all.len()));
        let places = all.iter().take(Self::MOST_LISTED).map(|masked| {
            let id = if masked.after.is_empty() {
                "masked-on-line"
            } else {
                "masked-after"
            };
            Message::new(id)
                .with("field", &masked.field)
                .with("line", masked.line)
                .with("name", &masked.after)
        });
        let rest = all
            .get(Self::MOST_LISTED)
            .map(|_| Message::new("masked-more").with("count", all.len() - Self::MOST_LISTED));
        count.into_iter().chain(places).chain(rest).collect()
    }
}

/// Why two memories are related, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    Link,
    Task,
    Epic,
    Project,
    File,
}

impl Relation {
    pub fn message(self) -> Message {
        Message::new(
            [
                "relation-link",
                "relation-task",
                "relation-epic",
                "relation-project",
                "relation-file",
            ][self as usize],
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Related {
    #[serde(flatten)]
    pub card: Card,
    pub relation: Relation,
    pub shared_files: Vec<String>,
    pub shared_tags: Vec<String>,
}

/// A link as it was written, and the memory that it reaches; `None` if it dangles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub written: String,
    pub target: Option<Card>,
}
