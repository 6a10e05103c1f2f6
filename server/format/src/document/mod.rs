//! One kind of document for every source. Parsing never fails: it gives a document and its
//! problems.

pub mod anchors;
pub mod dates;
pub mod edit;
mod field;
mod foreign;
pub mod header;
pub mod markdown;
mod origin;
mod parse;
pub mod projects;
pub mod values;

use std::borrow::Cow;

pub use field::{Field, IMPORTED};
pub use foreign::serena::references as serena_references;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Details};
use memoria_shared::ticket::TicketKey;
pub use origin::{Dialect, KindHints, Origin, Vault};

use crate::redact::{MASK, redact};

/// A parsed file. It still holds its secrets until [`Document::redacted`] is called.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Card fields that depend on other files (an inherited epic, being superseded) are left
    /// unset.
    pub card: Card,
    pub details: Details,
    /// The name by which Claude Code's memories link to each other.
    pub name: Option<String>,
    /// What links may call it besides its title, its `name`, its aliases and its file's name.
    pub other_names: Vec<String>,
    /// The targets of links that only its own tool's dialect has.
    pub other_links: Vec<String>,
    /// The document's text, without the header, and with `\n` line ends.
    pub text: String,
    pub problems: Vec<Message>,
    /// The other projects that its header could be read as naming.
    pub other_projects: Vec<String>,
}

impl Document {
    /// The same document with its secrets masked. The patterns below name every field, so a new
    /// field does not compile until it is either masked or marked as holding no text of the user's.
    #[must_use]
    pub fn redacted(mut self) -> Self {
        // A problem quotes the file only through `redact::excerpt`.
        let Self {
            card,
            details,
            name,
            other_names,
            other_links,
            text,
            problems: _,
            // These are never shown or stored, and are compared with the names of private projects.
            other_projects: _,
        } = &mut self;
        let Card {
            title,
            description,
            project,
            task,
            epic,
            // The id has to stay the file's path.
            id: _,
            source: _,
            kind: _,
            date: _,
            timestamp: _,
            cost_usd: _,
            pinned: _,
            retired: _,
            superseded: _,
            archived: _,
            drift: _,
        } = card;
        let Details {
            url,
            tags,
            files,
            links,
            synonyms,
            commands,
            paths,
            patterns,
            anchors,
            absent,
            aliases,
            supersedes,
            properties,
            applies_in,
            confirm: _,
        } = details;
        let lists = [
            tags,
            files,
            links,
            synonyms,
            commands,
            paths,
            patterns,
            anchors,
            absent,
            aliases,
            supersedes,
            other_names,
            other_links,
        ];
        let optional = [description, url, name, applies_in].into_iter().flatten();
        for text in [title, project, text]
            .into_iter()
            .chain(optional)
            .chain(lists.into_iter().flatten())
        {
            if let Cow::Owned(masked) = redact(text) {
                *text = masked;
            }
        }
        for (key, items) in properties {
            for item in items {
                // A value is often known as a secret only by its key.
                let line = format!("{key}: {item}");
                if let Cow::Owned(masked) = redact(&line) {
                    *item = masked
                        .split_once(": ")
                        .map_or(MASK, |(_, value)| value)
                        .to_owned();
                }
            }
            *key = redact(key).into_owned();
        }
        for ticket in [task, epic] {
            *ticket = ticket
                .take()
                .and_then(|key| TicketKey::new(&redact(key.as_str())));
        }
        self
    }

    /// What links may call it besides its title and its file's name.
    pub fn names(&self) -> Vec<String> {
        let names = self.name.iter().chain(&self.details.aliases);
        names.chain(&self.other_names).cloned().collect()
    }

    /// The targets of the links in its header and its text, each once.
    pub fn links(&self) -> Vec<String> {
        let values = self
            .details
            .properties
            .iter()
            .flat_map(|(_, values)| values);
        let written = values
            .chain([&self.text])
            .flat_map(|it| markdown::links(it));
        let mut seen = foldhash::HashSet::default();
        (self.details.links.iter().cloned())
            .chain(written)
            .chain(self.other_links.iter().cloned())
            .filter(|link| seen.insert(link.clone()))
            .collect()
    }

    /// A field's value as a list of texts, so that any two fields can be compared.
    pub fn items(&self, field: Field) -> Vec<String> {
        fn some(value: Option<impl ToString>) -> Vec<String> {
            value.iter().map(ToString::to_string).collect()
        }
        let (card, details) = (&self.card, &self.details);
        match field {
            Field::Kind => some(Some(card.kind.as_str())),
            Field::Title => some(Some(&card.title)),
            Field::Project => some(Some(&card.project)),
            Field::Date => some(Some(&card.date)),
            Field::Task => some(card.task.as_ref()),
            Field::Epic => some(card.epic.as_ref()),
            Field::Url => some(details.url.as_ref()),
            Field::Cost => some(card.cost_usd),
            Field::Confirm => some(details.confirm.then_some(true)),
            Field::Retired => some(card.retired.then_some(true)),
            Field::Pinned => some(card.pinned.then_some(true)),
            Field::Tags => details.tags.clone(),
            Field::Files => details.files.clone(),
            Field::Links => details.links.clone(),
            Field::Synonyms => details.synonyms.clone(),
            Field::Commands => details.commands.clone(),
            Field::Paths => details.paths.clone(),
            Field::Patterns => details.patterns.clone(),
            Field::Anchors => details.anchors.clone(),
            Field::Absent => details.absent.clone(),
            Field::Aliases => details.aliases.clone(),
            Field::Supersedes => details.supersedes.clone(),
        }
    }
}
