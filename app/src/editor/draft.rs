//! The values in the editor's form, and their conversion to the changes that a save sends.

use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::kind::Kind;
use memoria_shared::note::{Changes, Note};

use crate::drafts;

/// A stored draft has its values in this order, so a new field goes at the end.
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
    Confirm,
    Patterns,
    Pinned,
    Retired,
}

/// The value of a checkbox's field.
pub fn ticked(is_ticked: bool) -> String {
    if is_ticked { "yes" } else { "" }.to_owned()
}

impl Field {
    pub const ALL: [Self; 17] = {
        use Field::*;
        [
            Kind, Title, Text, Project, Task, Epic, Tags, Files, Url, Cost, Synonyms, Commands,
            Paths, Confirm, Patterns, Pinned, Retired,
        ]
    };

    const TRIGGERS: [Self; 4] = [Self::Commands, Self::Paths, Self::Patterns, Self::Confirm];

    /// The id of the field's label in the language catalogue.
    pub fn label(self) -> &'static str {
        [
            "type", "title", "text", "project", "task", "epic", "tags", "files", "url", "cost-usd",
            "synonyms", "commands", "paths", "confirm", "patterns", "pin", "retire",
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
            Self::Confirm => ticked(details.confirm),
            Self::Patterns => details.patterns.join("\n"),
            Self::Pinned => ticked(card.pinned),
            Self::Retired => ticked(card.retired),
        }
    }
}

type Values = [String; Field::ALL.len()];

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    /// The note being edited; `None` for a new one.
    pub id: Option<String>,
    /// Whether the memory is read-only, so that a save writes its annotation.
    pub is_annotation: bool,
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
            is_annotation: false,
            revision: note.revision.clone(),
            start: values.clone(),
            values,
        }
    }

    /// The annotation of a read-only memory, which holds in `project`. The text is left out, since
    /// it cannot change.
    pub fn annotating(note: &Note, project: String) -> Self {
        let mut draft = Self::editing(note);
        draft.set(Field::Text, String::new());
        draft.set(Field::Project, project);
        Self {
            is_annotation: true,
            start: draft.values.clone(),
            ..draft
        }
    }

    /// An untouched draft of this one's sort, for another version of its memory.
    pub fn reopened(&self, note: &Note) -> Self {
        if self.is_annotation {
            Self::annotating(note, self.get(Field::Project).to_owned())
        } else {
            Self::editing(note)
        }
    }

    /// Whether `newer` has another value in a field that this draft changes too.
    pub fn clashes_with(&self, newer: &Note) -> bool {
        Field::ALL.into_iter().any(|field| {
            let theirs = field.of(newer);
            self.is_changed(field) && theirs != self.at_start(field) && theirs != self.get(field)
        })
    }

    /// The value that a field had when the form opened.
    pub fn at_start(&self, field: Field) -> &str {
        &self.start[field as usize]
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
        let mut draft = self.reopened(newer);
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
        let mut draft = Self {
            id: None,
            ..self.clone()
        };
        // A note's form does not show these two.
        draft.set(Field::Pinned, String::new());
        draft.set(Field::Retired, String::new());
        draft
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
        let flag = |field| text(field).map(|answer| !answer.is_empty());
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
            patterns: list(Field::Patterns, '\n'),
            // The field is a number input, so it is empty or valid.
            cost_usd: text(Field::Cost).map(|cost| cost.parse().unwrap_or_default()),
            confirm: flag(Field::Confirm),
            pinned: flag(Field::Pinned),
            retired: flag(Field::Retired),
            revision: self.id.as_ref().map(|_| self.revision.clone()),
            ..Changes::default()
        }
    }

    /// The key under which the draft is stored. A new note is keyed by the title that it began
    /// with, so that it does not replace the draft of another new note.
    pub fn topic(&self) -> Topic {
        match self.id.clone() {
            Some(id) if self.is_annotation => Topic::Annotation(id),
            Some(id) => Topic::Note(id),
            None => Topic::New(self.at_start(Field::Title).to_owned()),
        }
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

    /// The inverse of [`Self::unsaved`]. Fields that an earlier release's form lacked are empty.
    /// Returns `None` if the draft has more fields than the form.
    pub fn from_unsaved(
        Unsaved {
            topic,
            revision,
            start,
            values,
        }: Unsaved,
    ) -> Option<Self> {
        let is_annotation = matches!(topic, Topic::Annotation(_));
        let id = match topic {
            Topic::Note(id) | Topic::Annotation(id) => Some(id),
            Topic::New(_) | Topic::StatusFile(..) => None,
        };
        let filled = |mut values: Vec<String>| {
            values.resize(values.len().max(Field::ALL.len()), String::new());
            values.try_into().ok()
        };
        Some(Self {
            id,
            is_annotation,
            revision,
            start: filled(start)?,
            values: filled(values)?,
        })
    }
}
