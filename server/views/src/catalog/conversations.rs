//! Past conversations are in a catalog of their own, so they show only when a filter asks for them.

use std::sync::Arc;

use memoria_core::{Memory, conversations};
use memoria_shared::conversation::Conversation;
use memoria_shared::kind::Source;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::{Catalog, Contents};
use crate::compact_card::{CompactCard, Filings};

const MOST_CONVERSATIONS: usize = 20_000;

pub fn asks_for_conversations(filter: &Filter) -> bool {
    filter.sources == [Source::Conversation]
}

#[derive(Default)]
pub(super) struct ConversationCache {
    listed: Vec<Conversation>,
    catalog: Arc<Catalog>,
}

impl ConversationCache {
    pub fn current(&mut self, memory: &Memory) -> Result<Arc<Catalog>> {
        let listed = conversations::list(memory, &[], MOST_CONVERSATIONS)?;
        if listed != self.listed {
            let mut filings = Filings::default();
            let cards = listed.iter().rev().map(|conversation| {
                let mut card = conversations::card(conversation, None);
                // The description names the client, which is not what a conversation is about.
                card.description = None;
                Arc::new(CompactCard::new(card, "", &mut filings))
            });
            let contents = Contents {
                cards: cards.collect(),
                ..Contents::default()
            };
            self.catalog = Arc::new(Catalog::new(contents, &self.catalog));
            self.listed = listed;
        }
        Ok(Arc::clone(&self.catalog))
    }
}
