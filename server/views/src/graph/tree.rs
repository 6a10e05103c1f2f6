//! A note hangs from its task, the task from its epic, the epic from its project.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::iter::successors;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use memoria_format::util::hash;
use memoria_shared::api::graph::Role;
use memoria_shared::note::Card;

/// A hub with more notes than this, or more hubs, gathers them by date.
const CROWD: usize = 80;

pub(crate) struct Hub {
    /// A hash of the parent's key and of this hub's role and label.
    pub key: u64,
    pub role: Role,
    pub label: Box<str>,
    /// The nodes that hang from the hub, oldest first.
    pub children: Vec<usize>,
    /// The oldest note below the hub.
    first: usize,
}

/// Nodes are numbered: first the cards, in their own order, then the hubs.
#[derive(Default)]
pub(crate) struct Tree {
    pub hubs: Vec<Hub>,
    pub parents: Vec<Option<usize>>,
    pub projects: Vec<usize>,
    /// Every hub, each before the hubs that hang from it.
    pub downwards: Vec<usize>,
}

impl Tree {
    /// Builds the tree of `cards`, which must come oldest first.
    pub fn of(cards: &[Arc<Card>]) -> Self {
        let mut tree = Self {
            parents: vec![None; cards.len()],
            ..Self::default()
        };
        let mut known = HashMap::default();
        for (note, card) in cards.iter().enumerate() {
            let tickets = [(Role::Epic, &card.epic), (Role::Task, &card.task)];
            let tickets = tickets
                .into_iter()
                .filter_map(|(role, key)| Some((role, key.as_ref()?.as_str())));
            let mut parent = None;
            for (role, label) in [(Role::Project, card.project.as_str())]
                .into_iter()
                .chain(tickets)
            {
                let key = tree.key(parent, role, label);
                parent = Some(
                    *known
                        .entry(key)
                        .or_insert_with(|| tree.add_hub(parent, role, label, note)),
                );
            }
            tree.attach(note, parent);
        }
        tree.downwards = tree.projects.clone();
        let mut next = 0;
        while let Some(&hub) = tree.downwards.get(next) {
            tree.thin_out(hub, cards);
            let below: Vec<_> = tree.hubs_below(hub).collect();
            tree.downwards.extend(below);
            next += 1;
        }
        tree.hubs.shrink_to_fit();
        tree.parents.shrink_to_fit();
        tree
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn notes(&self) -> usize {
        self.len() - self.hubs.len()
    }

    pub fn hub(&self, node: usize) -> Option<&Hub> {
        self.hubs.get(node.checked_sub(self.notes())?)
    }

    pub fn children(&self, node: usize) -> &[usize] {
        self.hub(node).map_or(&[], |hub| &hub.children)
    }

    pub fn hubs_below(&self, node: usize) -> impl Iterator<Item = usize> {
        self.children(node)
            .iter()
            .copied()
            .filter(|child| *child >= self.notes())
    }

    /// The node, then each hub above it.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |node| self.parents[*node])
    }

    /// The oldest note at or below a node.
    pub fn first_note(&self, node: usize) -> usize {
        self.hub(node).map_or(node, |hub| hub.first)
    }

    /// For each node, how many notes at or below it pass `counts`.
    pub fn tally(&self, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut tally: Vec<_> = (0..self.len())
            .map(|node| usize::from(node < self.notes() && counts(node)))
            .collect();
        for &hub in self.downwards.iter().rev() {
            tally[hub] = self.children(hub).iter().map(|child| tally[*child]).sum();
        }
        tally
    }

    fn key(&self, parent: Option<usize>, role: Role, label: &str) -> u64 {
        FixedState::default().hash_one((
            parent
                .and_then(|parent| self.hub(parent))
                .map(|hub| hub.key),
            role,
            label,
        ))
    }

    fn add_hub(&mut self, parent: Option<usize>, role: Role, label: &str, first: usize) -> usize {
        let key = self.key(parent, role, label);
        // Reserve room for one child, since most tasks have one note.
        self.hubs.push(Hub {
            key,
            role,
            label: label.into(),
            children: Vec::with_capacity(1),
            first,
        });
        self.parents.push(None);
        self.attach(self.len() - 1, parent);
        self.len() - 1
    }

    fn attach(&mut self, node: usize, parent: Option<usize>) {
        self.parents[node] = parent;
        let notes = self.notes();
        parent
            .map_or(&mut self.projects, |parent| {
                &mut self.hubs[parent - notes].children
            })
            .push(node);
    }

    /// Gathers a crowded hub's children into batches by date. A child's batch depends on that child
    /// alone, so adding or removing other children does not move it.
    fn thin_out(&mut self, hub: usize, cards: &[Arc<Card>]) {
        let notes = self.notes();
        if self.children(hub).len() <= CROWD {
            return;
        }
        let children = std::mem::take(&mut self.hubs[hub - notes].children);
        let own_notes = children.iter().filter(|child| **child < notes).count();
        let (role, depth) = (self.hubs[hub - notes].role, self.lineage(hub).count());
        let mut batches: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for &child in &children {
            let card = &cards[self.first_note(child)];
            let label = match role {
                _ if CROWD
                    >= if child < notes {
                        own_notes
                    } else {
                        children.len() - own_notes
                    } =>
                {
                    self.attach(child, Some(hub));
                    continue;
                }
                Role::Month => card.day().to_owned(),
                // A crowded day is a bulk import. Dates cannot split its notes, so a hash does.
                Role::Day => {
                    (hash(format!("{depth}{}", card.id).as_bytes()).unsigned_abs() % 12).to_string()
                }
                _ => card.day().chars().take("YYYY-MM".len()).collect(),
            };
            batches.entry(label).or_default().push(child);
        }
        let role = if matches!(role, Role::Month | Role::Day) {
            Role::Day
        } else {
            Role::Month
        };
        for (label, members) in batches {
            let batch = self.add_hub(Some(hub), role, &label, self.first_note(members[0]));
            members
                .into_iter()
                .for_each(|member| self.attach(member, Some(batch)));
        }
    }
}
