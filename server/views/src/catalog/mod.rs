//! The catalog is the whole store in memory, for the window: every card, every link and every place
//! on the map. It is made anew from the card cache after each change, and answers a filter without
//! touching SQLite.

mod cache;
mod card_cache;
mod conversations;
mod list;
mod names;
mod overview;
mod selection;
#[cfg(test)]
mod tests;
mod timeline;
mod topic;

use std::sync::{Arc, OnceLock};

pub use cache::{CatalogCache, status};
pub use conversations::asks_for_conversations;
use foldhash::HashMap;
use memoria_format::project_name::project_key;
use memoria_format::util::hash;
use memoria_shared::api::graph::Point;
use memoria_shared::ticket::TicketKey;

use crate::compact_card::{CompactCard, Filing};
use crate::graph::{Layout, Links, Tree, gather};

/// What a catalog is made from.
#[derive(Default)]
pub(crate) struct Contents {
    /// The cards, oldest first.
    pub cards: Vec<Arc<CompactCard>>,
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
    pub(crate) cards: Vec<Arc<CompactCard>>,
    /// Each card's position in `cards`, by the hash of its id.
    positions: HashMap<i64, usize>,
    /// The spelling shown for each project, by project key.
    spellings: HashMap<String, String>,
    pub(crate) links: Links,
    pub(crate) dangling: Vec<(usize, String)>,
    tags: Vec<String>,
    pub(crate) tree: Tree,
    pub(crate) layout: Layout,
    names: OnceLock<names::Names>,
    /// Each card's place in the order of titles.
    title_ranks: OnceLock<Vec<u32>>,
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
        let positions = cards
            .iter()
            .map(|card| hash(card.id().as_bytes()))
            .zip(0..)
            .collect();
        let links = Links::new(links);
        let old_note = |note: usize| previous.position(cards[note].id());
        let tree = gather(&cards, &links, &previous.tree, old_note);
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
    fn places_for(&self, tree: &Tree, cards: &[Arc<CompactCard>]) -> Vec<Option<Point>> {
        let hub_key = |tree: &Tree, node: usize| Some(tree.hub(tree.parent(node)?)?.key);
        let hubs = self.tree.hubs_by_key();
        let notes = cards.iter().enumerate().map(|(note, card)| {
            self.position(card.id())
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
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = &CompactCard> + ExactSizeIterator {
        self.cards.iter().map(Arc::as_ref)
    }

    pub fn card(&self, id: &str) -> Option<&CompactCard> {
        Some(&self.cards[self.position(id)?])
    }

    /// The node of the hub that has this id on the map.
    pub(crate) fn hub_with_id(&self, id: &str) -> Option<usize> {
        let key = u64::from_str_radix(id.strip_prefix('/')?, 16).ok()?;
        let hub = self.tree.hubs.iter().position(|hub| hub.key == key)?;
        Some(self.cards.len() + hub)
    }

    /// A node's id on the map. A hub's id starts with a slash, which no note's id does.
    pub(crate) fn id_of(&self, node: usize) -> String {
        match self.tree.hub(node) {
            Some(hub) => format!("/{:x}", hub.key),
            None => self.cards[node].id().to_owned(),
        }
    }

    /// A project's name as the map has it.
    pub fn spelling<'a>(&'a self, project: &'a str) -> &'a str {
        self.spellings
            .get(&project_key(project))
            .map_or(project, String::as_str)
    }
}

/// Gives each project, and each ticket that is named in words, the spelling on its oldest card, and
/// gives a bare ticket number its project. Returns the projects' spellings, by project key.
fn spell_alike(cards: &mut [Arc<CompactCard>]) -> HashMap<String, String> {
    let (mut by_key, mut projects) = (HashMap::default(), HashMap::<String, String>::default());
    let mut tickets = HashMap::<String, TicketKey>::default();
    let mut respelled = |filing: &Filing| {
        let project = projects.entry(filing.project.clone()).or_insert_with(|| {
            let first = by_key.entry(project_key(&filing.project));
            first.or_insert_with(|| filing.project.clone()).clone()
        });
        let mut spelled = |key: &Option<TicketKey>| {
            let key = key.as_ref()?.qualified(project);
            Some(if key.is_free_text() {
                tickets.entry(key.identity()).or_insert(key).clone()
            } else {
                key
            })
        };
        let alike = Filing {
            task: spelled(&filing.task),
            epic: spelled(&filing.epic),
            project: project.clone(),
        };
        (alike != *filing).then(|| Arc::new(alike))
    };
    // Cards share their filings, so each is looked at once. The map keeps it alive, since its
    // address is the key.
    let mut seen = HashMap::default();
    for card in cards {
        let (_, alike) = seen
            .entry(Arc::as_ptr(&card.filing))
            .or_insert_with(|| (Arc::clone(&card.filing), respelled(&card.filing)));
        if let Some(alike) = alike {
            Arc::make_mut(card).filing = Arc::clone(alike);
        }
    }
    by_key
}
