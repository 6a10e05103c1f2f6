//! The catalog is the whole store in memory, for the window: every card, every link and every place
//! on the map. It is made anew from the card cache after each change, and answers a filter without
//! touching SQLite.

mod cache;
mod card_cache;
mod list;
mod names;
mod overview;
mod selection;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use cache::{CatalogCache, status};
use foldhash::HashMap;
use memoria_format::project_name::project_key;
use memoria_format::util::hash;
use memoria_shared::api::graph::Point;
use memoria_shared::note::Card;
use memoria_shared::ticket::TicketKey;

use crate::graph::{Layout, Tree};

/// What a catalog is made from.
#[derive(Default)]
pub(crate) struct Contents {
    /// The cards, oldest first.
    pub cards: Vec<Arc<Card>>,
    /// Links from card to card, as positions in `cards`.
    pub links: Vec<(usize, usize)>,
    /// Each link that reaches nothing, with the position of the card that has it.
    pub dangling: Vec<(usize, String)>,
    /// Each recent use of a tag, newest first.
    pub tags: Vec<String>,
}

#[derive(Default)]
pub struct Catalog {
    /// The cards, oldest first, with each project in one spelling.
    pub(crate) cards: Vec<Arc<Card>>,
    /// Each card's position in `cards`, by the hash of its id.
    positions: HashMap<i64, usize>,
    /// The spelling shown for each project, by project key.
    spellings: HashMap<String, String>,
    /// Each link in both directions, sorted.
    links: Vec<(usize, usize)>,
    pub(crate) dangling: Vec<(usize, String)>,
    tags: Vec<String>,
    pub(crate) tree: Tree,
    pub(crate) layout: Layout,
    names: OnceLock<names::Names>,
    title_keys: OnceLock<Vec<String>>,
}

impl Catalog {
    /// Builds a catalog. Nodes that were also in the `previous` catalog keep their places on the
    /// map.
    pub(crate) fn new(
        Contents {
            mut cards,
            links,
            dangling,
            tags,
        }: Contents,
        previous: &Self,
    ) -> Self {
        let spellings = spell_alike(&mut cards);
        spell_tickets_alike(&mut cards);
        let positions = cards
            .iter()
            .map(|card| hash(card.id.as_bytes()))
            .zip(0..)
            .collect();
        let links = links.into_iter().filter(|(from, to)| from != to);
        let mut links: Vec<_> = links
            .flat_map(|(from, to)| [(from, to), (to, from)])
            .collect();
        links.sort_unstable();
        links.dedup();
        let tree = Tree::of(&cards);
        let layout = Layout::of(&tree, &links, previous.places_for(&tree, &cards));
        Self {
            cards,
            positions,
            spellings,
            links,
            dangling,
            tags,
            tree,
            layout,
            ..Self::default()
        }
    }

    /// This catalog's place for each node of a newer tree that still hangs from the same hub.
    fn places_for(&self, tree: &Tree, cards: &[Arc<Card>]) -> Vec<Option<Point>> {
        let hub_key = |tree: &Tree, node: usize| Some(tree.hub(tree.parents[node]?)?.key);
        let hubs: HashMap<u64, usize> = self
            .tree
            .hubs
            .iter()
            .map(|hub| hub.key)
            .zip(self.cards.len()..)
            .collect();
        let notes = cards.iter().enumerate().map(|(note, card)| {
            self.position(&card.id)
                .filter(|old| hub_key(&self.tree, *old) == hub_key(tree, note))
        });
        let old_nodes = notes.chain(tree.hubs.iter().map(|hub| hubs.get(&hub.key).copied()));
        old_nodes
            .map(|old| Some(self.layout.places[old?]))
            .collect()
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(&hash(id.as_bytes())).copied()
    }

    /// The cards, oldest first.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = &Card> + ExactSizeIterator {
        self.cards.iter().map(Arc::as_ref)
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        Some(&self.cards[self.position(id)?])
    }

    /// The notes that link to `note`, or that `note` links to.
    pub(crate) fn linked(&self, note: usize) -> impl Iterator<Item = usize> {
        let from_here = &self.links[self.links.partition_point(|(from, _)| *from < note)..];
        from_here
            .iter()
            .take_while(move |(from, _)| *from == note)
            .map(|(_, to)| *to)
    }

    /// A project's name as the map has it.
    pub fn spelling<'a>(&'a self, project: &'a str) -> &'a str {
        self.spellings
            .get(&project_key(project))
            .map_or(project, String::as_str)
    }
}

/// Gives every card of a project the spelling on its oldest card. Returns those spellings, by
/// project key.
fn spell_alike(cards: &mut [Arc<Card>]) -> HashMap<String, String> {
    let (mut by_key, mut by_spelling) = (HashMap::default(), HashMap::<String, String>::default());
    for card in cards {
        if !by_spelling.contains_key(&card.project) {
            let first: &String = by_key
                .entry(project_key(&card.project))
                .or_insert_with(|| card.project.clone());
            by_spelling.insert(card.project.clone(), first.clone());
        }
        let spelling = &by_spelling[&card.project];
        if card.project != *spelling {
            Arc::make_mut(card).project.clone_from(spelling);
        }
    }
    by_key
}

/// Gives a bare ticket number its project, and an epic that is named in words the spelling of its
/// oldest card.
fn spell_tickets_alike(cards: &mut [Arc<Card>]) {
    let mut spellings = HashMap::<String, TicketKey>::default();
    for card in cards {
        let mut spelled = |key: &Option<TicketKey>| {
            let key = key.as_ref()?.qualified(&card.project);
            Some(if key.is_free_text() {
                spellings.entry(key.identity()).or_insert(key).clone()
            } else {
                key
            })
        };
        let (task, epic) = (spelled(&card.task), spelled(&card.epic));
        if (&task, &epic) != (&card.task, &card.epic) {
            let card = Arc::make_mut(card);
            (card.task, card.epic) = (task, epic);
        }
    }
}
