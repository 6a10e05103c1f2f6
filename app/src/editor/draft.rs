//! The values in the editor's form, and their conversion to the changes that a save sends.

use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::kind::Kind;
use memoria_shared::note::{Changes, Note};
use memoria_shared::project::is_nowhere;

use super::field::Field;
use crate::drafts;

type Values = [String; Field::ALL.len()];

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    /// The note being edited; `None` for a new one.
    pub id: Option<String>,
    /// Whether the memory is read-only, so that a save writes its annotation.
    pub is_annotation: bool,
    /// What tells the draft of a new note from others.
    key: String,
    revision: String,
    /// The values that the form opened with.
    start: Values,
    values: Values,
}

/// A cost as it is typed, with a point or a comma before the cents. A blank is zero.
fn cost(typed: &str) -> Option<f64> {
    let typed = typed.trim();
    // `1,250` is one amount in English and another in Portuguese.
    let is_ambiguous = typed
        .split_once(',')
        .is_some_and(|(_, after)| after.len() == 3);
    let cost: f64 = if typed.is_empty() {
        0.0
    } else {
        typed.replace(',', ".").parse().ok()?
    };
    (cost.is_finite() && cost >= 0.0 && !is_ambiguous).then_some(cost)
}

impl Draft {
    pub fn blank(key: String, given: &[(Field, Option<String>)]) -> Self {
        let mut draft = Self {
            key,
            ..Self::default()
        };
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
            key: String::new(),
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

    /// The value that a field had when the form opened.
    pub fn at_start(&self, field: Field) -> &str {
        &self.start[field as usize]
    }

    pub fn copying(note: &Note) -> Self {
        Self::blank(
            drafts::new_key(&note.card.id),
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

    pub fn changed_fields(&self) -> impl Iterator<Item = Field> {
        Field::ALL
            .into_iter()
            .filter(|field| self.is_changed(*field))
    }

    /// Takes the note's value for each field that has not been touched. The text is left until the
    /// save, since replacing it would move the caret.
    pub fn catch_up(&mut self, note: &Note) {
        let newer = self.reopened(note);
        for field in Field::ALL.into_iter().filter(|field| *field != Field::Text) {
            let at = field as usize;
            if self.values[at] == self.start[at] {
                self.start[at].clone_from(&newer.start[at]);
                self.values[at].clone_from(&newer.start[at]);
            }
        }
    }

    /// What has been typed since `sent` was saved as the memory `id`, as an edit of that memory.
    pub fn since(&self, sent: &Self, id: &str) -> Self {
        Self {
            id: Some(id.to_owned()),
            start: Field::ALL.map(|field| sent.get(field).to_owned()),
            ..self.clone()
        }
    }

    /// A draft with the same values, to be saved as a new note.
    pub fn as_new(&self) -> Self {
        let mut draft = Self {
            id: None,
            ..self.clone()
        };
        // A note's form does not show this.
        draft.set(Field::Retired, String::new());
        draft
    }

    /// Whether this is a rule or a pin that no agent would be given, for lack of a project.
    pub fn applies_nowhere(&self) -> bool {
        let is_set = |field| !self.get(field).is_empty();
        (self.has_triggers() || is_set(Field::Pinned))
            && !is_set(Field::Retired)
            && !self.is_annotation
            && is_nowhere(self.get(Field::Project))
    }

    /// The first field that keeps the draft from being saved, with the id of the reason.
    pub fn fault(&self) -> Option<(Field, &'static str)> {
        let is_blank = |field| self.get(field).trim().is_empty();
        let has_bad_cost = self.is_changed(Field::Cost) && cost(self.get(Field::Cost)).is_none();
        [
            (
                is_blank(Field::Title) && !self.is_annotation,
                Field::Title,
                "form-missing",
            ),
            (
                is_blank(Field::Text) && self.id.is_none(),
                Field::Text,
                "form-missing",
            ),
            (self.applies_nowhere(), Field::Project, "form-needs-project"),
            (has_bad_cost, Field::Cost, "form-bad-cost"),
        ]
        .into_iter()
        .find_map(|(applies, field, reason)| applies.then_some((field, reason)))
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
        let list = |field: Field| text(field).map(|list| field.shape().items(&list));
        let flag = |field| text(field).map(|answer| !answer.is_empty());
        Changes {
            kind: text(Field::Kind),
            title: text(Field::Title),
            text: text(Field::Text),
            project: text(Field::Project),
            task: text(Field::Task),
            epic: text(Field::Epic),
            url: text(Field::Url),
            tags: list(Field::Tags),
            files: list(Field::Files),
            synonyms: list(Field::Synonyms),
            commands: list(Field::Commands),
            paths: list(Field::Paths),
            patterns: list(Field::Patterns),
            links: list(Field::Links),
            supersedes: list(Field::Supersedes),
            cost_usd: text(Field::Cost).and_then(|typed| cost(&typed)),
            confirm: flag(Field::Confirm),
            pinned: flag(Field::Pinned),
            retired: flag(Field::Retired),
            revision: self.id.as_ref().map(|_| self.revision.clone()),
            ..Changes::default()
        }
    }

    /// What the draft is stored under.
    pub fn topic(&self) -> Topic {
        match self.id.clone() {
            Some(id) if self.is_annotation => Topic::Annotation(id),
            Some(id) => Topic::Note(id),
            None => Topic::New(self.key.clone()),
        }
    }

    pub fn is_touched(&self) -> bool {
        self.changed_fields().next().is_some()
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
        let (id, key) = match topic {
            Topic::Note(id) | Topic::Annotation(id) => (Some(id), String::new()),
            Topic::New(key) | Topic::StatusFile(_, key) => (None, key),
        };
        let filled = |mut values: Vec<String>| {
            values.resize(values.len().max(Field::ALL.len()), String::new());
            values.try_into().ok()
        };
        Some(Self {
            id,
            is_annotation,
            key,
            revision,
            start: filled(start)?,
            values: filled(values)?,
        })
    }
}
