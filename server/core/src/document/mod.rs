//! One kind of document for every source. Parsing never fails: it gives a document and its problems.

pub mod dates;
pub mod edit;
pub mod header;
pub mod markdown;
mod parse;
pub mod values;

use memoria_shared::catalogue::Message;
use memoria_shared::note::{Card, Details};

/// A file as it reads, secrets and all, until [`Document::redacted`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// What depends on other files (an inherited epic, being superseded) is left unset.
    pub card: Card,
    pub details: Details,
    /// What Claude Code's memories are linked by.
    pub name: Option<String>,
    /// Without the header, and with `\n` line ends.
    pub text: String,
    pub problems: Vec<Message>,
}

impl Document {
    #[must_use]
    pub fn redacted(mut self) -> Self {
        let (card, details) = (&mut self.card, &mut self.details);
        let lists = [
            &mut details.tags,
            &mut details.files,
            &mut details.links,
            &mut details.synonyms,
            &mut details.commands,
            &mut details.paths,
            &mut details.anchors,
            &mut details.absent,
            &mut details.aliases,
            &mut details.supersedes,
        ];
        let optional = [&mut card.description, &mut details.url, &mut self.name].into_iter().flatten();
        for text in [&mut card.title, &mut card.project, &mut self.text]
            .into_iter()
            .chain(optional)
            .chain(lists.into_iter().flatten())
        {
            if let std::borrow::Cow::Owned(masked) = crate::redact::redact(text) {
                *text = masked;
            }
        }
        for ticket in [&mut card.task, &mut card.epic] {
            *ticket = ticket
                .take()
                .and_then(|key| memoria_shared::ticket::TicketKey::new(&crate::redact::redact(key.as_str())));
        }
        self
    }
}
