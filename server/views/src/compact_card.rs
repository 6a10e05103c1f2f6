//! A card as the catalog holds it, in less than half the memory of a [`Card`].

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;
use jiff::Timestamp;
use memoria_format::document::dates;
use memoria_shared::kind::{Kind, Source};
use memoria_shared::note::Card;
use memoria_shared::ticket::TicketKey;
use memoria_shared::title::in_words;

/// A card's project and tickets. Cards with the same ones share one copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Filing {
    pub project: String,
    pub task: Option<TicketKey>,
    pub epic: Option<TicketKey>,
}

pub(crate) type Filings = HashSet<Arc<Filing>>;

#[derive(Clone, Debug)]
pub struct CompactCard {
    /// The id, the title, the description and the tags, end to end.
    text: Box<str>,
    /// Where the title, the description and the tags start in `text`.
    starts: [u32; 3],
    pub(crate) filing: Arc<Filing>,
    pub timestamp: i64,
    pub cost_usd: Option<f64>,
    pub source: Source,
    pub kind: Kind,
    pub pinned: bool,
    pub retired: bool,
    pub superseded: bool,
    pub archived: bool,
}

impl CompactCard {
    /// `tags` has one tag a line. `filings` collects the filings, for later cards to share.
    pub(crate) fn new(card: Card, tags: &str, filings: &mut Filings) -> Self {
        let filing = Filing {
            project: card.project,
            task: card.task,
            epic: card.epic,
        };
        let filing = filings.get(&filing).cloned().unwrap_or_else(|| {
            let filing = Arc::new(filing);
            filings.insert(Arc::clone(&filing));
            filing
        });
        let description = card.description.unwrap_or_default();
        let parts = [&card.id, &card.title, &description, tags];
        let start = |part: usize| parts[..part].iter().map(|part| part.len() as u32).sum();
        Self {
            text: parts.concat().into(),
            starts: [1, 2, 3].map(start),
            filing,
            timestamp: card.timestamp,
            cost_usd: card.cost_usd,
            source: card.source,
            kind: card.kind,
            pinned: card.pinned,
            retired: card.retired,
            superseded: card.superseded,
            archived: card.archived,
        }
    }

    /// The whole card, with its date in this machine's time zone.
    pub fn to_card(&self) -> Card {
        let time = Timestamp::from_second(self.timestamp).unwrap_or_default();
        let Filing {
            project,
            task,
            epic,
        } = Filing::clone(&self.filing);
        Card {
            id: self.id().to_owned(),
            source: self.source,
            kind: self.kind,
            title: self.title().to_owned(),
            description: Some(self.description().to_owned()).filter(|text| !text.is_empty()),
            project,
            date: dates::iso(&dates::local(time)),
            timestamp: self.timestamp,
            task,
            epic,
            cost_usd: self.cost_usd,
            pinned: self.pinned,
            retired: self.retired,
            superseded: self.superseded,
            archived: self.archived,
            drift: None,
        }
    }

    pub fn id(&self) -> &str {
        &self.text[..self.starts[0] as usize]
    }

    pub fn title(&self) -> &str {
        &self.text[self.starts[0] as usize..self.starts[1] as usize]
    }

    pub fn shown_title(&self) -> Cow<'_, str> {
        in_words(self.title(), self.kind)
    }

    pub fn description(&self) -> &str {
        &self.text[self.starts[1] as usize..self.starts[2] as usize]
    }

    /// The tags of a card with no ticket, by which it finds its topic. Other cards keep none.
    pub(crate) fn tags(&self) -> impl Iterator<Item = &str> {
        self.text[self.starts[2] as usize..].lines()
    }

    pub fn project(&self) -> &str {
        &self.filing.project
    }

    pub fn task(&self) -> Option<&TicketKey> {
        self.filing.task.as_ref()
    }

    pub fn epic(&self) -> Option<&TicketKey> {
        self.filing.epic.as_ref()
    }

    pub fn is_current(&self) -> bool {
        !(self.retired || self.superseded)
    }
}
