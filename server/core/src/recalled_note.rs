//! Memories that a model is given without having asked: which may be, and how one is worded.

use memoria_format::inert::{for_model, indented, one_line};
use memoria_format::limits::shorten;
use memoria_index::auto_recall::Weighed;
use memoria_index::db::{Row, Snapshot};
use memoria_index::{Freshness, lookup};
use memoria_shared::note::Card;
use memoria_store::{Result, Scope};

use crate::Memory;

pub const TITLE_CHARACTERS: usize = 140;
const POINTER_CHARACTERS: usize = 110;
/// How many times the index is asked at most. Each round may find that another note has changed.
const MOST_ROUNDS: usize = 3;

/// A note's headline, such as `Title [licao · acme · ARENA-12 · 2026-10-16 · retired]`.
pub fn headline(card: &Card) -> String {
    let task = card
        .task
        .as_ref()
        .or(card.epic.as_ref())
        .map(|key| shorten(key.as_str(), 40))
        .unwrap_or_default();
    let project = shorten(&card.project, 40);
    let origin = shorten(&one_line(card.origin().unwrap_or_default()), 80);
    let facts = [card.kind.as_str(), &project, &task, &origin, card.day()]
        .into_iter()
        .chain(card.labels().map(|label| label as &str));
    format!(
        "{} [{}]",
        shorten(&one_line(&card.title), TITLE_CHARACTERS),
        facts
            .filter(|fact| !fact.is_empty())
            .collect::<Vec<_>>()
            .join(" · ")
    )
}

#[derive(Clone, Debug)]
pub(crate) struct RecalledNote {
    pub card: Card,
    text: String,
    /// What to show of a text that is too long, if not its start.
    passage: Option<String>,
    /// The heading of the one section that is meant.
    pub section: Option<String>,
    /// Whether it is only named, on one line.
    pub is_pointer: bool,
    /// Whether it is newer than another note on its subject that is offered with it.
    pub is_newer: bool,
}

impl RecalledNote {
    /// A note that was weighed against a prompt or an error.
    pub fn found(
        snapshot: &Snapshot,
        Weighed {
            row,
            passage,
            section,
            ..
        }: Weighed,
    ) -> Result<Self> {
        let note = recall(snapshot, row)?;
        Ok(match section {
            Some(_) => Self {
                text: passage,
                section,
                ..note
            },
            None => Self {
                passage: (!note.text.starts_with(&passage)).then(|| format!("…{passage}")),
                ..note
            },
        })
    }

    #[must_use]
    pub fn into_pointer(self) -> Self {
        Self {
            is_pointer: true,
            ..self
        }
    }

    /// The text alone, in at most this many characters. It is indented, so that no note can pass
    /// for our own words.
    pub fn body(&self, characters: usize) -> String {
        let whole = indented(&self.text, characters);
        match &self.passage {
            _ if characters == 0 || self.is_pointer => String::new(),
            Some(passage) if whole.chars().count() > characters => {
                shorten(&indented(passage, characters), characters)
            }
            _ => shorten(&whole, characters),
        }
    }

    /// The note as a list item, with the id to read it by.
    pub fn heading(&self) -> String {
        let card = &self.card;
        let section = self
            .section
            .as_ref()
            .map(|heading| format!(" § {}", shorten(heading, 80)))
            .unwrap_or_default();
        let newer = if self.is_newer {
            " (newer, on the same subject)"
        } else {
            ""
        };
        let name = if self.is_pointer {
            self.pointer()
        } else {
            headline(card)
        };
        for_model(&format!("- {name}{section}{newer} (id: {})", card.id))
            .replace(char::is_control, " ")
    }

    /// A title of a word or two says too little, so the description or the text follows it.
    fn pointer(&self) -> String {
        let card = &self.card;
        let more = card.description.as_ref().unwrap_or(&self.text);
        let says_enough = card.title.split_whitespace().count() > 4 || self.section.is_some();
        let line = if says_enough {
            card.title.clone()
        } else {
            format!("{}: {}", card.title, one_line(&shorten(more, 200)))
        };
        let labels: String = card.labels().map(|label| format!(" [{label}]")).collect();
        shorten(&line, POINTER_CHARACTERS) + &labels
    }
}

pub(crate) fn recall(snapshot: &Snapshot, mut row: Row) -> Result<RecalledNote> {
    lookup::label_drift(snapshot, &mut row)?;
    let first = snapshot
        .parts_of(row.doc)?
        .first()
        .map(|&id| snapshot.part(id))
        .transpose()?
        .flatten();
    let text = first
        .map(|part| part.text)
        .filter(|text| !text.is_empty())
        .or(row.card.description.clone());
    Ok(RecalledNote {
        card: row.card,
        text: text.unwrap_or_default(),
        passage: None,
        section: None,
        is_pointer: false,
        is_newer: false,
    })
}

/// Asks the index as it is, checks the files of just the notes that it names, and asks again if one
/// has changed.
pub(crate) fn with_files_checked<T: AsRef<RecalledNote>>(
    memory: &Memory,
    scope: &Scope,
    ask: impl Fn(&Snapshot) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    for root in scope.roots.iter().filter(|root| root.policy.follows_branch) {
        memory.index().refresh(root, &[""]);
    }
    for _ in 0..MOST_ROUNDS {
        let (mut cited, version) = memory.read(scope, Freshness::AsIndexed, |snapshot| {
            Ok((ask(snapshot)?, snapshot.totals.version))
        })?;
        let place = |cited: &T| scope.locate(&cited.as_ref().card.id);
        let places: Vec<_> = cited.iter().filter_map(place).collect();
        for of_root in places.chunk_by(|a, b| a.0 == b.0) {
            memory.index().refresh(
                of_root[0].0,
                &of_root
                    .iter()
                    .map(|(_, path)| path.as_str())
                    .collect::<Vec<_>>(),
            );
        }
        if cited.is_empty()
            || memory.read(scope, Freshness::AsIndexed, |snapshot| {
                Ok(snapshot.totals.version)
            })? == version
        {
            // Notes whose files are gone are dropped here, since a locked index could not be told
            // of a deletion.
            cited.retain(|cited| {
                place(cited).is_some_and(|(root, relative)| root.path.join(relative).exists())
            });
            return Ok(cited);
        }
    }
    memory.read(scope, Freshness::AsIndexed, ask)
}

impl AsRef<Self> for RecalledNote {
    fn as_ref(&self) -> &Self {
        self
    }
}
