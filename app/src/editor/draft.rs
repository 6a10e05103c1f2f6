//! What the form holds, kept in the browser until it is saved or discarded.

use leptos::prelude::window;
use memoria_shared::kind::Kind;
use memoria_shared::note::{Changes, Note};
use serde::{Deserialize, Serialize};
use web_sys::Storage;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Kind,
    Title,
    Text,
    Project,
    Task,
    Epic,
    Tags,
    Files,
    Url,
    Cost,
    Synonyms,
    Commands,
    Paths,
    /// Empty for no.
    Confirm,
}

impl Field {
    pub const ALL: [Self; 14] = {
        use Field::*;
        [Kind, Title, Text, Project, Task, Epic, Tags, Files, Url, Cost, Synonyms, Commands, Paths, Confirm]
    };

    /// Its label in the catalogue.
    pub fn label(self) -> &'static str {
        [
            "type", "title", "text", "project", "task", "epic", "tags", "files", "url", "cost-usd", "synonyms",
            "commands", "paths", "confirm",
        ][self as usize]
    }

    fn of(self, Note { card, details, text, .. }: &Note) -> String {
        match self {
            Self::Kind => card.kind.as_str().to_owned(),
            Self::Title => card.title.clone(),
            Self::Text => text.replace("\r\n", "\n"),
            Self::Project => card.project.clone(),
            Self::Task => card.task.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::Epic => card.epic.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::Tags => details.tags.join(", "),
            Self::Files => details.files.join(", "),
            Self::Url => details.url.clone().unwrap_or_default(),
            Self::Cost => card.cost_usd.map(|cost| cost.to_string()).unwrap_or_default(),
            Self::Synonyms => details.synonyms.join(", "),
            Self::Commands => details.commands.join("\n"),
            Self::Paths => details.paths.join("\n"),
            Self::Confirm => if details.confirm { "yes" } else { "" }.to_owned(),
        }
    }
}

type Values = [String; Field::ALL.len()];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The note being edited; `None` for a new one.
    pub id: Option<String>,
    revision: Option<String>,
    /// The values that the form opened with.
    start: Values,
    values: Values,
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn items(list: &str, separator: char) -> Vec<String> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

impl Draft {
    pub fn blank(given: &[(Field, Option<String>)]) -> Self {
        let mut draft = Self::default();
        draft.set(Field::Kind, Kind::Lesson.as_str().to_owned());
        for (field, value) in given {
            draft.set(*field, value.clone().unwrap_or_default());
        }
        Self { start: draft.values.clone(), ..draft }
    }

    pub fn editing(note: &Note) -> Self {
        let values = Field::ALL.map(|field| field.of(note));
        Self { id: Some(note.card.id.clone()), revision: Some(note.revision.clone()), start: values.clone(), values }
    }

    pub fn copying(note: &Note) -> Self {
        Self::blank(
            &[Field::Title, Field::Text, Field::Project, Field::Tags].map(|field| (field, Some(field.of(note)))),
        )
    }

    pub fn get(&self, field: Field) -> &str {
        &self.values[field as usize]
    }

    pub fn set(&mut self, field: Field, value: String) {
        self.values[field as usize] = value;
    }

    pub fn is_changed(&self, field: Field) -> bool {
        self.values[field as usize] != self.start[field as usize]
    }

    /// The same edits, made to a newer version of the note.
    pub fn rebased(&self, newer: &Note) -> Self {
        let mut draft = Self::editing(newer);
        for field in Field::ALL.into_iter().filter(|field| self.is_changed(*field)) {
            draft.set(field, self.get(field).to_owned());
        }
        draft
    }

    /// An edit names only the fields that were touched, so the rest of the file stays as it is.
    pub fn changes(&self) -> Changes {
        let text = |field| {
            let wanted = if self.id.is_some() { self.is_changed(field) } else { !self.get(field).is_empty() };
            wanted.then(|| self.get(field).to_owned())
        };
        let list = |field, separator| text(field).map(|list| items(&list, separator));
        Changes {
            kind: text(Field::Kind),
            title: text(Field::Title),
            text: text(Field::Text),
            project: text(Field::Project),
            task: text(Field::Task),
            epic: text(Field::Epic),
            url: text(Field::Url),
            tags: list(Field::Tags, ','),
            files: list(Field::Files, ','),
            synonyms: list(Field::Synonyms, ','),
            commands: list(Field::Commands, '\n'),
            paths: list(Field::Paths, '\n'),
            // The field is a number input, so it is empty or valid.
            cost_usd: text(Field::Cost).map(|cost| cost.parse().unwrap_or_default()),
            confirm: text(Field::Confirm).map(|answer| !answer.is_empty()),
            revision: self.revision.clone(),
            ..Changes::default()
        }
    }

    /// A new note that began from a given title has a place of its own, so that it displaces no other draft.
    fn storage_key(&self) -> String {
        match &self.id {
            Some(id) => format!("draft:{id}"),
            None => format!("new:{}", self.start[Field::Title as usize]),
        }
    }

    pub fn is_touched(&self) -> bool {
        self.values != self.start
    }

    pub fn keep(&self) {
        match (storage(), serde_json::to_string(self)) {
            (Some(storage), Ok(json)) if self.is_touched() => drop(storage.set_item(&self.storage_key(), &json)),
            _ => self.discard(),
        }
    }

    pub fn discard(&self) {
        storage().map(|storage| storage.remove_item(&self.storage_key()));
    }

    /// The unsaved draft of the same note, if there is one.
    pub fn or_kept(self) -> Self {
        let kept = storage().and_then(|storage| storage.get_item(&self.storage_key()).ok()?);
        kept.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or(self)
    }
}
