//! Memories that a model is given without having asked: which may be, and how one is worded.

use memoria_format::limits::shorten;
use memoria_index::db::{Row, Snapshot};
use memoria_index::{Freshness, lookup};
use memoria_shared::note::Card;
use memoria_store::{Result, Scope};

use crate::Memory;

pub const TITLE_CHARACTERS: usize = 140;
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
    let facts = [card.kind.as_str(), &project, &task, card.day()]
        .into_iter()
        .chain(card.labels().map(|label| label as &str));
    format!(
        "{} [{}]",
        shorten(&card.title, TITLE_CHARACTERS),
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
}

impl RecalledNote {
    #[must_use]
    pub(crate) fn found_by(self, passage: &str) -> Self {
        // The text after the passage is shown too, since a fix follows the symptom that was
        // matched.
        let onward = self
            .text
            .find(passage.trim_matches('…'))
            .map(|start| match start {
                0 => self.text.clone(),
                _ => format!("…{}", &self.text[start..]),
            });
        Self {
            passage: Some(onward.unwrap_or_else(|| passage.to_owned())),
            ..self
        }
    }

    /// The text alone, in at most this many characters. It is indented, so that no note can pass
    /// for our own words.
    pub fn body(&self, characters: usize) -> String {
        let indented = |text: &str| -> String {
            let lines = text
                .lines()
                .map(str::trim_end)
                .filter(|line| !line.is_empty());
            lines
                .take(characters)
                .flat_map(|line| ["\n  ", line])
                .collect()
        };
        let whole = indented(&self.text);
        match &self.passage {
            _ if characters == 0 => String::new(),
            Some(passage) if whole.chars().count() > characters => {
                shorten(&indented(passage), characters)
            }
            _ => shorten(&whole, characters),
        }
    }

    /// The note's headline as a list item, with the id to read it by.
    pub fn heading(&self) -> String {
        format!("- {} (id: {})", headline(&self.card), self.card.id).replace(char::is_control, " ")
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
    })
}

/// Asks the index as it is, checks the files of just the notes that it names, and asks again if one
/// has changed.
pub(crate) fn with_files_checked<T: AsRef<RecalledNote>>(
    memory: &Memory,
    scope: &Scope,
    ask: impl Fn(&Snapshot) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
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
