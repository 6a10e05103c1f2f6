//! What one group of the map holds.

use memoria_shared::api::graph::Topic;

use super::Catalog;
use super::overview::count;

const MOST_LISTED: usize = 200;

impl Catalog {
    /// The group that has this id on the map, if it is still there.
    pub fn topic(&self, id: &str) -> Option<Topic> {
        let node = self.hub_with_id(id)?;
        let hub = self.tree.hub(node)?;
        let notes = (0..self.cards.len()).rev();
        let notes = notes.filter(|note| self.tree.lineage(*note).any(|above| above == node));
        let cards: Vec<_> = notes.map(|note| &self.cards[note]).collect();
        let mut kinds = count(cards.iter().map(|card| card.kind));
        kinds.sort();
        Some(Topic {
            role: hub.role,
            label: hub.label.to_string(),
            project: cards.first()?.project().to_owned(),
            kinds,
            newest: (cards.iter().take(MOST_LISTED))
                .map(|card| card.to_card())
                .collect(),
        })
    }
}
