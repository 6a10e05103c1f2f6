//! A note hangs from its task, the task from its epic, the epic from its project. Where a hub would
//! be crowded, groups come between it and its notes.

use std::hash::BuildHasher;
use std::iter::successors;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use memoria_shared::api::graph::Role;

use super::groups::Bond;
use crate::compact_card::CompactCard;

pub(crate) struct Hub {
    /// A hash of the parent's key and of this hub's role, label and bond.
    pub key: u64,
    pub role: Role,
    pub label: Box<str>,
    /// The nodes that hang from the hub.
    pub children: Vec<usize>,
    /// The number of a group's colour.
    pub tint: u8,
    /// What a group's members have in common; `None` for a project or a ticket.
    pub(super) bond: Option<Bond>,
}

/// Nodes are numbered: first the cards, in their own order, then the hubs.
#[derive(Default)]
pub(crate) struct Tree {
    pub hubs: Vec<Hub>,
    parents: Vec<Option<u32>>,
    pub projects: Vec<usize>,
    /// Every hub, each before the hubs that hang from it.
    pub downwards: Vec<usize>,
}

impl Tree {
    /// The projects and tickets of `cards`, which must come oldest first. It has no groups yet, and
    /// is not [`Self::finished`].
    pub(super) fn of_tickets(cards: &[Arc<CompactCard>]) -> Self {
        let mut tree = Self {
            parents: vec![None; cards.len()],
            ..Self::default()
        };
        let mut known = HashMap::default();
        for (note, card) in cards.iter().enumerate() {
            let tickets = [(Role::Epic, card.epic()), (Role::Task, card.task())];
            let tickets = tickets
                .into_iter()
                .filter_map(|(role, key)| Some((role, key?.as_str())));
            let mut parent = None;
            for (role, label) in [(Role::Project, card.project())].into_iter().chain(tickets) {
                let hub = known.entry(tree.key(parent, role, label, None));
                parent = Some(*hub.or_insert_with(|| tree.add_hub(parent, role, label, None)));
            }
            tree.attach(note, parent);
        }
        tree
    }

    pub(super) fn finished(mut self) -> Self {
        self.downwards = self.projects.clone();
        let mut next = 0;
        while let Some(&hub) = self.downwards.get(next) {
            let below: Vec<_> = self.hubs_below(hub).collect();
            self.downwards.extend(below);
            next += 1;
        }
        self.hubs.shrink_to_fit();
        self.parents.shrink_to_fit();
        self
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.parents[node].map(|parent| parent as usize)
    }

    pub fn is_group(&self, node: usize) -> bool {
        self.hub(node).is_some_and(|hub| hub.bond.is_some())
    }

    /// Each hub's node, by its key.
    pub fn hubs_by_key(&self) -> HashMap<u64, usize> {
        let keys = self.hubs.iter().map(|hub| hub.key);
        keys.zip(self.notes()..).collect()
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
        successors(Some(node), |node| self.parent(*node))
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

    fn key(&self, parent: Option<usize>, role: Role, label: &str, bond: Option<Bond>) -> u64 {
        let parent = parent.and_then(|parent| self.hub(parent));
        FixedState::default().hash_one((parent.map(|hub| hub.key), role, label, bond))
    }

    fn add_hub(
        &mut self,
        parent: Option<usize>,
        role: Role,
        label: &str,
        bond: Option<Bond>,
    ) -> usize {
        // Reserve room for one child, since most tasks have one note.
        self.hubs.push(Hub {
            key: self.key(parent, role, label, bond),
            role,
            label: label.into(),
            children: Vec::with_capacity(1),
            tint: 0,
            bond,
        });
        self.parents.push(None);
        self.attach(self.len() - 1, parent);
        self.len() - 1
    }

    pub(super) fn add_group(&mut self, parent: usize, bond: Bond, name: &str, tint: u8) -> usize {
        let group = self.add_hub(Some(parent), Role::Group(bond.grouping()), name, Some(bond));
        let notes = self.notes();
        self.hubs[group - notes].tint = tint;
        group
    }

    pub(super) fn attach(&mut self, node: usize, parent: Option<usize>) {
        self.parents[node] = parent.map(|parent| parent as u32);
        let notes = self.notes();
        parent
            .map_or(&mut self.projects, |parent| {
                &mut self.hubs[parent - notes].children
            })
            .push(node);
    }

    /// Takes a hub's children, each of which has to be attached again.
    pub(super) fn take_children(&mut self, hub: usize) -> Vec<usize> {
        let notes = self.notes();
        std::mem::take(&mut self.hubs[hub - notes].children)
    }
}
