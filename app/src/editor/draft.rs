//! The values in the editor's form, and their conversion to the changes that a save sends.

use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::kind::Kind;
use memoria_shared::note::{Changes, Note};

use crate::drafts;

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
    /// A checkbox, whose value is empty when it is not ticked.
    Confirm,
}

impl Field {
    pub const ALL: [Self; 14] = {
        use Field::*;
        [
            Kind, Title, Text, Project, Task, Epic, Tags, Files, Url, Cost, Synonyms, Commands,
            Paths, Confirm,
        ]
    };

    const TRIGGERS: [Self; 3] = [Self::Commands, Self::Paths, Self::Confirm];

    /// The id of the field's label in the language catalogue.
    pub fn label(self) -> &'static str {
        [
            "type", "title", "text", "project", "task", "epic", "tags", "files", "url", "cost-usd",
            "synonyms", "commands", "paths", "confirm",
        ][self as usize]
    }

    fn of(
        self,
        Note {
            card,
            details,
            text,
            ..
        }: &Note,
    ) -> String {
        match self {
            Self::Kind => card.kind.as_str().to_owned(),
            Self::Title => card.title.clone(),
            Self::Text => text.replace("\r\n", "\n"),
            Self::Project => card.project.clone(),
            Self::Task => card
                .task
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default(),
            Self::Epic => card
                .epic
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default(),
            Self::Tags => details.tags.join(", "),
            Self::Files => details.files.join("\n"),
            Self::Url => details.url.clone().unwrap_or_default(),
            Self::Cost => card
                .cost_usd
                .map(|cost| cost.to_string())
                .unwrap_or_default(),
            Self::Synonyms => details.synonyms.join(", "),
            Self::Commands => details.commands.join("\n"),
            Self::Paths => details.paths.join("\n"),
            Self::Confirm => if details.confirm { "yes" } else { "" }.to_owned(),
        }
    }
}

type Values = [String; Field::ALL.len()];

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    /// The note being edited; `None` for a new one.
    pub id: Option<String>,
    revision: String,
    /// The values that the form opened with.
    start: Values,
    values: Values,
}

pub fn items(list: &str, separator: char) -> Vec<String> {
    list.split(separator)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(str::to_owned)
        .collect()
}

impl Draft {
    pub fn blank(given: &[(Field, Option<String>)]) -> Self {
        let mut draft = Self::default();
        draft.set(Field::Kind, Kind::Lesson.as_str().to_owned());
        for (field, value) in given {
            draft.set(*field, value.clone().unwrap_or_default());
        }
        Self {
            start: draft.values.clone(),
            ..draft
        }
    }

    pub fn editing(note: &Note) -> Self {
        let values = Field::ALL.map(|field| field.of(note));
        Self {
            id: Some(note.card.id.clone()),
            revision: note.revision.clone(),
            start: values.clone(),
            values,
        }
    }

    pub fn copying(note: &Note) -> Self {
        Self::blank(
            &[Field::Title, Field::Text, Field::Project, Field::Tags]
                .map(|field| (field, Some(field.of(note)))),
        )
    }

    /// A field's value. The value is empty if the form does not show the field.
    pub fn get(&self, field: Field) -> &str {
        if Field::TRIGGERS.contains(&field) && !self.has_triggers() {
            ""
        } else {
            &self.values[field as usize]
        }
    }

    /// Whether the form shows the trigger fields. It does for a rule, and for any other note that
    /// already had triggers.
    pub fn has_triggers(&self) -> bool {
        let is_rule =
            |values: &Values| Kind::parse(&values[Field::Kind as usize]).is_some_and(Kind::is_rule);
        is_rule(&self.values)
            || !is_rule(&self.start)
                && Field::TRIGGERS
                    .iter()
                    .any(|field| !self.start[*field as usize].is_empty())
    }

    pub fn set(&mut self, field: Field, value: String) {
        self.values[field as usize] = value;
    }

    pub fn is_changed(&self, field: Field) -> bool {
        self.get(field) != self.start[field as usize]
    }

    /// This draft's edits, applied to a newer version of the note.
    pub fn rebased(&self, newer: &Note) -> Self {
        let mut draft = Self::editing(newer);
        for field in Field::ALL
            .into_iter()
            .filter(|field| self.is_changed(*field))
        {
            draft.set(field, self.get(field).to_owned());
        }
        draft
    }

    /// A draft with the same values, to be saved as a new note.
    pub fn as_new(&self) -> Self {
        Self {
            id: None,
            ..self.clone()
        }
    }

    /// The changes that a save sends. An edit names only the fields that were touched, so the rest
    /// of the file stays as it is.
    pub fn changes(&self) -> Changes {
        let text = |field| {
            let wanted = if self.id.is_some() {
                self.is_changed(field)
            } else {
                !self.get(field).is_empty()
            };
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
            files: list(Field::Files, '\n'),
            synonyms: list(Field::Synonyms, ','),
            commands: list(Field::Commands, '\n'),
            paths: list(Field::Paths, '\n'),
            // The field is a number input, so it is empty or valid.
            cost_usd: text(Field::Cost).map(|cost| cost.parse().unwrap_or_default()),
            confirm: text(Field::Confirm).map(|answer| !answer.is_empty()),
            revision: self.id.as_ref().map(|_| self.revision.clone()),
            ..Changes::default()
        }
    }

    /// The key under which the draft is stored. A new note is keyed by the title that it began
    /// with, so that it does not replace the draft of another new note.
    pub fn topic(&self) -> Topic {
        self.id.clone().map_or_else(
            || Topic::New(self.start[Field::Title as usize].clone()),
            Topic::Note,
        )
    }

    pub fn is_touched(&self) -> bool {
        Field::ALL.into_iter().any(|field| self.is_changed(field))
    }

    pub fn unsaved(&self) -> Unsaved {
        let (start, values) = (self.start.to_vec(), self.values.to_vec());
        Unsaved {
            topic: self.topic(),
            revision: self.revision.clone(),
            start,
            values,
        }
    }

    pub fn keep(&self) {
        drafts::keep(self.unsaved());
    }

    pub fn discard(&self) {
        drafts::discard(self.topic());
    }

    pub fn kept(topic: &Topic) -> Option<Self> {
        Self::from_unsaved(drafts::kept(topic)?)
    }

    /// The inverse of [`Self::unsaved`]. Returns `None` if the number of fields is not the form's.
    pub fn from_unsaved(
        Unsaved {
            topic,
            revision,
            start,
            values,
        }: Unsaved,
    ) -> Option<Self> {
        let id = if let Topic::Note(id) = topic {
            Some(id)
        } else {
            None
        };
        Some(Self {
            id,
            revision,
            start: start.try_into().ok()?,
            values: values.try_into().ok()?,
        })
    }
}
