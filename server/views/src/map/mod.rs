//! Chooses what to draw for a filter and a viewport. A large store is folded into counted hubs.

mod focus;
mod keep;
mod outline;

use std::collections::{BTreeMap, BinaryHeap};

use focus::focus;
use foldhash::HashMap;
use memoria_core::activity::Recalls;
use memoria_shared::api::browse::{Subject, colour_of};
use memoria_shared::api::graph::{
    Arrangement, Draw, Edge, EdgeKind, Graph, Node, Point, Rect, Role,
};
use memoria_shared::conversation::split_id;
use memoria_shared::search::Filter;

use crate::catalog::Catalog;
use crate::graph::MOST_DRAWN_WHOLE;

/// The most nodes drawn at once in a large store.
const BUDGET: usize = 520;
/// In a viewport with a longer short side than this, notes would be too small to tell apart.
const WIDEST_UNFOLDED: f32 = 2400.0;
/// `OPENS` and `VANISHES` are shares of the viewport's short side. A hub that reaches further than
/// `OPENS` is opened, and a hub that reaches less than `VANISHES` is drawn only as dust.
const OPENS: f32 = 0.13;
const VANISHES: f32 = 0.006;
const MOST_DUST: usize = 14_000;
const LARGEST_NOTE: f32 = 28.0;
const LARGEST_IN_GROUP: f32 = 20.0;
/// The most linked notes, and the most notes with a file in common, shown with the selected note.
const MOST_COMPANIONS: usize = 24;
/// The most notes that are laid out as an outline. One that is shown may grow to twice as many.
const MOST_OUTLINED: usize = 100;

/// The nodes to draw, each with whether it is folded.
pub(super) type Chosen = BTreeMap<usize, bool>;

/// Whether the graph for a request may show links. The whole of a large store shows none.
pub fn needs_links(request: &Draw) -> bool {
    request.viewport.is_some() || request.selected.is_some() || request.filter != Filter::default()
}

/// The graph to draw for a request. `sharing` are the ids of the notes that share a file with the
/// selected note.
pub fn draw(catalog: &Catalog, request: &Draw, sharing: &[String], recalls: &Recalls) -> Graph {
    let selected = request
        .selected
        .as_ref()
        .and_then(|subject| node_of(catalog, subject));
    let note = selected.filter(|node| *node < catalog.cards.len());
    let sharing: Vec<_> = sharing
        .iter()
        .filter_map(|id| catalog.position(id))
        .take(MOST_COMPANIONS)
        .collect();
    if let Some((note, depth)) = note.zip(request.focus) {
        return focus(catalog, note, depth, request, &sharing, recalls);
    }

    let (tree, places) = (&catalog.tree, &catalog.layout.places);
    let mut matching = catalog.matching(&request.filter);
    let is_large = tree.len() > MOST_DRAWN_WHOLE;
    let outlined = is_outlined(request, &matching, is_large)
        .then(|| outline::outline(tree, &tree.tally(|note| matching[note])));
    if let Some(playhead) = request.playhead {
        matching[catalog
            .cards
            .partition_point(|card| card.timestamp < playhead)..]
            .fill(false);
    }
    let mut tally = tree.tally(|note| matching[note]);
    // A large project's hub may lie far from the few of its notes that a filter leaves.
    let framed =
        (0..if is_large { tree.notes() } else { tree.len() }).filter(|node| tally[*node] > 0);
    let bounds = bounds(framed.map(|node| places[node]));
    let has_outsider = selected.is_some_and(|node| tally[node] == 0);
    selected
        .into_iter()
        .flat_map(|node| tree.lineage(node))
        .for_each(|node| tally[node] = tally[node].max(1));

    let partial = is_large && outlined.is_none();
    let viewport = request.viewport.unwrap_or(bounds);
    let near = viewport.grown(viewport.width().min(viewport.height()) * 0.2);
    let mut chosen = match partial {
        true => fold(catalog, &tally, viewport, near),
        false => (0..tree.len())
            .filter(|node| tally[*node] > 0)
            .map(|node| (node, false))
            .collect(),
    };
    let linked = note
        .into_iter()
        .flat_map(|note| catalog.links.of(note))
        .take(MOST_COMPANIONS);
    let recalled = request
        .recalled
        .iter()
        .filter_map(|id| catalog.position(id));
    for node in selected
        .into_iter()
        .chain(linked)
        .chain(sharing.iter().copied())
        .chain(recalled)
        .filter(|node| tally[*node] > 0)
    {
        chosen.entry(node).or_insert(node >= tree.notes());
    }

    let mut graph = Graph {
        bounds,
        partial,
        has_outsider,
        ..assemble(catalog, &chosen, &tally, note, &sharing, recalls)
    };
    if let Some(places) = outlined {
        return as_outline(graph, &chosen, &places, request);
    }
    let is_dust = |note: &usize| {
        matching[*note]
            && near.contains(Rect::around(places[*note], 0.0))
            && !chosen.contains_key(note)
    };
    let dust: Vec<_> = (0..tree.notes()).filter(is_dust).collect();
    for &note in dust.iter().step_by(dust.len().div_ceil(MOST_DUST).max(1)) {
        graph.dust[colour_of(catalog.cards[note].kind)]
            .push([places[note].x as i32, places[note].y as i32]);
    }
    graph
}

/// A few notes have a layout of their own if they are one project's, or would lie far apart in a
/// large store. A picture that is shown keeps its arrangement.
fn is_outlined(request: &Draw, matching: &[bool], is_large: bool) -> bool {
    let notes = matching.iter().filter(|matches| **matches).count();
    match request.shown.as_ref().map(|shown| shown.arrangement) {
        Some(Arrangement::Outline) => notes <= 2 * MOST_OUTLINED,
        Some(Arrangement::Store) => false,
        _ => notes <= MOST_OUTLINED && (is_large || !request.filter.projects.is_empty()),
    }
}

fn as_outline(
    mut graph: Graph,
    chosen: &Chosen,
    places: &HashMap<usize, Point>,
    request: &Draw,
) -> Graph {
    graph.arrangement = Arrangement::Outline;
    for node in &mut graph.nodes {
        let lines = if node.role == Role::Project {
            1.8
        } else {
            0.75
        };
        (node.size, node.reach) = (node.size.min(lines * outline::LINE), 0.0);
    }
    let fresh = || {
        chosen
            .keys()
            .map(|node| places.get(node).copied())
            .collect()
    };
    let mut kept = keep::shown_places(&graph, request).unwrap_or_else(fresh);
    outline::append(&graph, &mut kept);
    keep::put(&mut graph, kept);
    let frame = bounds((places.values().copied()).chain(graph.nodes.iter().map(|node| node.at)));
    graph.bounds = Rect {
        left: frame.left - outline::TITLES,
        right: frame.right + outline::TITLES,
        ..frame
    };
    graph
}

fn node_of(catalog: &Catalog, subject: &Subject) -> Option<usize> {
    let role = match subject {
        Subject::Note(id) => return catalog.position(split_id(id).map_or(id, |(id, _)| id)),
        Subject::Topic(id) => return catalog.hub_with_id(id),
        Subject::Project(_) => Role::Project,
        Subject::Epic(_) => Role::Epic,
        Subject::Task(_) => Role::Task,
    };
    Some(
        catalog.cards.len()
            + catalog
                .tree
                .hubs
                .iter()
                .position(|hub| hub.role == role && *hub.label == *subject.name())?,
    )
}

/// Opens the hubs in view, the largest first, for as long as the budget lasts.
fn fold(catalog: &Catalog, tally: &[usize], viewport: Rect, near: Rect) -> Chosen {
    let (tree, layout) = (&catalog.tree, &catalog.layout);
    let side = viewport.width().min(viewport.height());
    let in_view = |node: &usize| {
        tally[*node] > 0 && near.overlaps(Rect::around(layout.places[*node], layout.reaches[*node]))
    };
    if side <= WIDEST_UNFOLDED {
        let all: Vec<_> = (0..tree.len()).filter(in_view).take(BUDGET + 1).collect();
        if all.len() <= BUDGET {
            return all.into_iter().map(|node| (node, false)).collect();
        }
    }
    let mut chosen: Chosen = tree
        .projects
        .iter()
        .copied()
        .filter(in_view)
        .map(|project| (project, true))
        .collect();
    let by_reach = |hub: usize| (layout.reaches[hub] as u32, hub);
    let mut largest: BinaryHeap<_> = chosen.keys().copied().map(by_reach).collect();
    while let Some((_, hub)) = largest
        .pop()
        .filter(|(reach, _)| *reach as f32 > side * OPENS)
    {
        let below: Vec<_> = tree
            .hubs_below(hub)
            .filter(in_view)
            .filter(|below| layout.reaches[*below] > side * VANISHES)
            .collect();
        if !below.is_empty() && chosen.len() + below.len() <= BUDGET / 2 {
            chosen.insert(hub, false);
            chosen.extend(below.iter().map(|below| (*below, true)));
            largest.extend(below.into_iter().map(by_reach));
        }
    }
    chosen
}

/// The chosen nodes, in order, and the edges among them.
pub(super) fn assemble(
    catalog: &Catalog,
    chosen: &Chosen,
    tally: &[usize],
    selected: Option<usize>,
    sharing: &[usize],
    recalls: &Recalls,
) -> Graph {
    let numbers: HashMap<_, _> = chosen.keys().copied().zip(0..).collect();
    let stems = chosen
        .keys()
        .filter_map(|node| Some((catalog.tree.parent(*node)?, *node, EdgeKind::Hub)));
    let stems = stems.filter(|(hub, ..)| chosen.get(hub) == Some(&false));
    let links = chosen.keys().flat_map(|from| {
        catalog
            .links
            .of(*from)
            .filter(move |to| from < to)
            .map(move |to| (*from, to, EdgeKind::Link))
    });
    let files = selected
        .into_iter()
        .flat_map(|from| sharing.iter().map(move |to| (from, *to, EdgeKind::File)));
    let files = files
        .filter(|(from, to, _)| from != to && catalog.links.of(*from).all(|linked| linked != *to));
    let edge = |(from, to, kind)| {
        Some(Edge {
            from: *numbers.get(&from)?,
            to: *numbers.get(&to)?,
            kind,
        })
    };
    Graph {
        nodes: chosen
            .iter()
            .map(|(node, folded)| drawn_node(catalog, *node, *folded, tally[*node], recalls))
            .collect(),
        edges: stems.chain(links).chain(files).filter_map(edge).collect(),
        ..Graph::default()
    }
}

fn drawn_node(
    catalog: &Catalog,
    node: usize,
    folded: bool,
    notes: usize,
    recalls: &Recalls,
) -> Node {
    let layout = &catalog.layout;
    let (role, label, size, faded) = match catalog.tree.hub(node) {
        Some(hub) => (hub.role, hub.label.to_string(), layout.sizes[node], false),
        None => {
            let card = &catalog.cards[node];
            let links = catalog.links.of(node).count();
            let weight = links as f32 + recalls.of(card.id()) as f32 / 2.0;
            let in_group =
                (catalog.tree.parent(node)).is_some_and(|hub| catalog.tree.is_group(hub));
            let (growth, largest) = if in_group {
                (2.0, LARGEST_IN_GROUP)
            } else {
                (3.0, LARGEST_NOTE)
            };
            let size = (layout.sizes[node] + growth * weight.sqrt()).min(largest);
            let title = card.shown_title().into_owned();
            (
                Role::Note(card.kind),
                title,
                size.round(),
                !card.is_current(),
            )
        }
    };
    let mut lineage = catalog.tree.lineage(node);
    let group = lineage.find(|node| catalog.tree.is_group(*node));
    let at = Point {
        x: layout.places[node].x.round(),
        y: layout.places[node].y.round(),
    };
    let own_notes = (catalog.tree.children(node).iter())
        .filter(|child| group == Some(node) && **child < catalog.cards.len());
    let reach = layout.reaches[node].round();
    Node {
        id: catalog.id_of(node),
        role,
        label,
        at,
        size,
        reach,
        ground: own_notes
            .fold(0.0, |most, note| {
                at.distance(layout.places[*note]).max(most)
            })
            .round(),
        notes,
        tint: group.and_then(|group| Some(catalog.tree.hub(group)?.tint)),
        folded,
        faded,
    }
}

pub(super) fn bounds(places: impl Iterator<Item = Point>) -> Rect {
    places
        .map(|place| Rect::around(place, LARGEST_NOTE))
        .reduce(Rect::union)
        .unwrap_or_default()
}
