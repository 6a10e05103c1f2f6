//! The fields of the editor's form.

use memoria_shared::api::editor::Shape;
use memoria_shared::note::Note;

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
    Links,
    Supersedes,
}

/// The value of a checkbox's field.
pub fn ticked(is_ticked: bool) -> String {
    if is_ticked { "yes" } else { "" }.to_owned()
}

impl Field {
    pub const ALL: [Self; 19] = {
        use Field::*;
        [
            Kind, Title, Text, Project, Task, Epic, Tags, Files, Url, Cost, Synonyms, Commands,
            Paths, Confirm, Patterns, Pinned, Retired, Links, Supersedes,
        ]
    };

    pub const TRIGGERS: [Self; 4] = [Self::Commands, Self::Paths, Self::Patterns, Self::Confirm];

    /// The id of the field's label in the language catalogue.
    pub fn label(self) -> &'static str {
        match self {
            Self::Kind => "type",
            Self::Title => "title",
            Self::Text => "text",
            Self::Project => "project",
            Self::Task => "task",
            Self::Epic => "epic",
            Self::Tags => "tags",
            Self::Files => "files",
            Self::Url => "url",
            Self::Cost => "cost-usd",
            Self::Synonyms => "synonyms",
            Self::Commands => "commands",
            Self::Paths => "paths",
            Self::Confirm => "confirm",
            Self::Patterns => "patterns",
            Self::Pinned => "pin",
            Self::Retired => "retire",
            Self::Links => "form-links",
            Self::Supersedes => "form-supersedes",
        }
    }

    /// The id of the field's input in the page.
    pub fn element_id(self) -> String {
        format!("field-{}", self.label())
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Text => Shape::Text,
            Self::Tags | Self::Synonyms => Shape::CommaList,
            Self::Files
            | Self::Commands
            | Self::Paths
            | Self::Patterns
            | Self::Links
            | Self::Supersedes => Shape::LineList,
            _ => Shape::Value,
        }
    }

    /// The field's value in a note, as the form shows it.
    pub fn of(
        self,
        Note {
            card,
            details,
            text,
            ..
        }: &Note,
    ) -> String {
        let list = |items: &[String]| self.shape().join(items);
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
            Self::Tags => list(&details.tags),
            Self::Files => list(&details.files),
            Self::Url => details.url.clone().unwrap_or_default(),
            Self::Cost => card
                .cost_usd
                .map(|cost| cost.to_string())
                .unwrap_or_default(),
            Self::Synonyms => list(&details.synonyms),
            Self::Commands => list(&details.commands),
            Self::Paths => list(&details.paths),
            Self::Confirm => ticked(details.confirm),
            Self::Patterns => list(&details.patterns),
            Self::Pinned => ticked(card.pinned),
            Self::Retired => ticked(card.retired),
            Self::Links => list(&details.links),
            Self::Supersedes => list(&details.supersedes),
        }
    }
}
