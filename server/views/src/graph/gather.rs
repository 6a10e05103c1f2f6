//! Builds the tree, with groups under each crowded hub. Groups last while notes come and go, since
//! new groups would move everything.

use std::sync::Arc;

use foldhash::HashMap;
use memoria_shared::api::graph::{Role, TINTS};

use super::groups::{Bond, CROWD, Group, Grouper, HANDFUL, ranges};
use super::terms::Terms;
use super::{Links, Tree};
use crate::compact_card::CompactCard;

/// A group with more notes than this is split again.
const LARGEST_GROUP: usize = 36;
/// More notes than this that fit no group of their project get a group of their own.
const MOST_STRAYS: usize = 4;

struct Gatherer<'a> {
    tree: Tree,
    grouper: Grouper<'a>,
    next_tint: u8,
}

/// The tree of `cards`, which must come oldest first. `old_note` finds a card in the `previous`
/// tree.
pub(crate) fn gather(
    cards: &[Arc<CompactCard>],
    links: &Links,
    previous: &Tree,
    old_note: impl Fn(usize) -> Option<usize>,
) -> Tree {
    let mut gatherer = Gatherer {
        tree: Tree::of_tickets(cards),
        grouper: Grouper {
            cards,
            links,
            terms: Terms::default(),
        },
        next_tint: 0,
    };
    let old_hubs = previous.hubs_by_key();
    let old_node = |tree: &Tree, node: usize| match tree.hub(node) {
        Some(hub) => old_hubs.get(&hub.key).copied(),
        None => old_note(node),
    };
    for hub in cards.len()..gatherer.tree.len() {
        let (tree, old_hub) = (&gatherer.tree, old_node(&gatherer.tree, hub));
        let has_groups = |old: usize| previous.hubs_below(old).any(|it| previous.is_group(it));
        if tree.children(hub).len() <= HANDFUL && !old_hub.is_some_and(has_groups) {
            continue;
        }
        let old_parent = |child: &usize| {
            let parent = previous.parent(old_node(tree, *child)?)?;
            let owner = previous.lineage(parent).find(|it| !previous.is_group(*it));
            (owner == old_hub).then_some(parent)
        };
        let old_parents: Vec<_> = tree.children(hub).iter().map(old_parent).collect();
        let newcomers = old_parents.iter().filter(|old| old.is_none()).count();
        let children = gatherer.tree.take_children(hub);
        match old_hub.filter(|_| newcomers <= HANDFUL.max(children.len() / 3)) {
            Some(old_hub) => {
                let mut twins = HashMap::from_iter([(old_hub, hub)]);
                for (child, old) in children.into_iter().zip(old_parents) {
                    let old = old.unwrap_or_else(|| gatherer.best_fit(child, old_hub, previous));
                    let parent = gatherer.twin(old, previous, &mut twins);
                    gatherer.tree.attach(child, Some(parent));
                }
            }
            None => gatherer.fill(hub, children),
        }
    }
    gatherer.tree.finished()
}

impl Gatherer<'_> {
    /// The innermost group at or below `hub` of the `previous` tree that a new node belongs in.
    fn best_fit(&mut self, node: usize, hub: usize, previous: &Tree) -> usize {
        let fitting = previous.hubs_below(hub).filter_map(|below| {
            let group = previous.hub(below).filter(|_| node < self.tree.notes())?;
            let bond = group.bond?;
            let fits = self.grouper.fits(node, bond, &group.label);
            fits.then_some((bond, below))
        });
        let best = fitting.min_by_key(|(bond, _)| *bond);
        best.map_or(hub, |(_, group)| self.best_fit(node, group, previous))
    }

    /// The node of the new tree for a group of the `previous` one, which is added on first use.
    fn twin(&mut self, old: usize, previous: &Tree, twins: &mut HashMap<usize, usize>) -> usize {
        if let Some(twin) = twins.get(&old) {
            return *twin;
        }
        let group = &previous.hubs[old - previous.notes()];
        let (parent, bond) = (previous.parent(old).zip(group.bond))
            .expect("a group hangs from a hub, and only groups have no twin yet");
        let parent = self.twin(parent, previous, twins);
        let twin = self.tree.add_group(parent, bond, &group.label, group.tint);
        twins.insert(old, twin);
        twin
    }

    /// Hangs `children` from `hub`, in new groups if they are many.
    fn fill(&mut self, hub: usize, children: Vec<usize>) {
        let (mut notes, mut tickets): (Vec<_>, Vec<_>) =
            (children.iter()).partition(|child| **child < self.tree.notes());
        let mut groups = self.split(hub, &mut notes);
        if tickets.len() > CROWD {
            let label = |ticket| self.tree.hub(ticket).map(|hub| hub.label.to_string());
            let tickets = std::mem::take(&mut tickets);
            groups.extend(ranges(&tickets, |ticket| label(ticket).unwrap_or_default()));
        }
        for child in notes.into_iter().chain(tickets) {
            self.tree.attach(child, Some(hub));
        }
        for Group {
            bond,
            name,
            members,
        } in groups
        {
            let tint = match self.tree.hub(hub).filter(|hub| hub.bond.is_some()) {
                Some(outer) => outer.tint,
                None => {
                    self.next_tint = (self.next_tint + 1) % TINTS;
                    self.next_tint
                }
            };
            let group = self.tree.add_group(hub, bond, &name, tint);
            self.fill(group, members);
        }
    }

    /// Takes groups out of the `notes` of a hub. Each group is smaller than `notes` was.
    fn split(&mut self, hub: usize, notes: &mut Vec<usize>) -> Vec<Group> {
        let above: Vec<_> = (self.tree.lineage(hub))
            .filter_map(|node| self.tree.hub(node))
            .collect();
        let (all, is_project) = (notes.len(), above[0].role == Role::Project);
        let most = match above[0].bond {
            _ if is_project => HANDFUL,
            None | Some(Bond::Range(_)) => CROWD,
            Some(_) => LARGEST_GROUP,
        };
        if all <= most {
            return Vec::new();
        } else if let Some(Bond::Range(_)) = above[0].bond {
            return self.grouper.by_title(std::mem::take(notes));
        }
        let depth = above.iter().find_map(|hub| match hub.bond {
            Some(Bond::Folder(depth)) => Some(depth.saturating_add(1)),
            _ => None,
        });
        let mut groups = self.grouper.by_folder(notes, depth.unwrap_or(0));
        if notes.len() > most {
            let names = Vec::from_iter(above.iter().map(|hub| &*hub.label)).join(" ");
            groups.extend(self.grouper.by_topic(notes, &names));
        }
        if is_project {
            groups.extend(self.grouper.by_kind(notes));
        }
        // Trying again on what is left pays only if this round took a good part.
        let is_crowded = notes.len() > CROWD;
        if is_crowded && notes.len() * 4 > all * 3 {
            groups.extend(self.grouper.by_title(std::mem::take(notes)));
        } else if is_crowded || is_project && !groups.is_empty() && notes.len() > MOST_STRAYS {
            groups.push(Group {
                bond: Bond::Rest,
                name: String::new(),
                members: std::mem::take(notes),
            });
        }
        groups
    }
}
