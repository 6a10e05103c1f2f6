//! One note's neighbourhood, laid out by itself.

use memoria_core::activity::Recalls;
use memoria_shared::api::graph::{Arrangement, Draw, EdgeKind, Graph, Point};

use super::keep::{put, shown_places};
use super::{Chosen, assemble, bounds};
use crate::catalog::Catalog;
use crate::graph::pack::TURN;
use crate::graph::relax::{Body, Spring, settle};

const MOST_NODES: usize = 120;
const LARGEST_HUB: f32 = 40.0;
/// The distance from a node to its neighbour: long enough for every node to have its label.
const STEP: f32 = 80.0;

pub(super) fn focus(
    catalog: &Catalog,
    note: usize,
    depth: u8,
    request: &Draw,
    sharing: &[usize],
    recalls: &Recalls,
) -> Graph {
    let found = neighbourhood(catalog, note, depth, sharing);
    let chosen: Chosen = found.iter().map(|(node, _)| (*node, false)).collect();
    let mut graph = assemble(
        catalog,
        &chosen,
        &catalog.tree.tally(|_| true),
        Some(note),
        sharing,
        recalls,
    );
    graph.arrangement = Arrangement::Focus;
    let bodies = graph
        .nodes
        .iter_mut()
        .zip(&found)
        .map(|(node, (_, start))| {
            (node.size, node.reach) = (node.size.min(LARGEST_HUB), 0.0);
            Body {
                start: *start,
                radius: node.size / 2.0 + 12.0,
                charge: 900.0,
            }
        });
    let bodies: Vec<_> = bodies.collect();
    let strength = |kind| if kind == EdgeKind::Hub { 0.7 } else { 0.4 };
    let springs = graph.edges.iter().map(|edge| Spring {
        ends: (edge.from, edge.to),
        length: STEP / 2.0,
        strength: strength(edge.kind),
    });
    let springs: Vec<_> = springs.collect();
    let settled = || {
        settle(&bodies, &springs, 1.0)
            .into_iter()
            .map(Some)
            .collect()
    };
    let places = shown_places(&graph, request).unwrap_or_else(settled);
    put(&mut graph, places);
    Graph {
        bounds: bounds(graph.nodes.iter().map(|node| node.at)).grown(STEP / 2.0),
        ..graph
    }
}

/// The nodes around `note`, in order, each with a starting place beside the node that led to it.
/// Past `MOST_NODES`, the furthest nodes are dropped.
fn neighbourhood(
    catalog: &Catalog,
    note: usize,
    deepest: u8,
    sharing: &[usize],
) -> Vec<(usize, Point)> {
    let (mut found, mut ring_start) = (vec![(note, Point::default())], 0);
    for depth in 1..=deepest {
        for from in std::mem::replace(&mut ring_start, found.len())..found.len() {
            let (node, place) = found[from];
            let others = if node == note {
                sharing
            } else {
                catalog.tree.children(node)
            };
            for next in catalog
                .tree
                .parent(node)
                .into_iter()
                .chain(catalog.links.of(node))
                .chain(others.iter().copied())
            {
                if found.len() < MOST_NODES && found.iter().all(|(known, _)| *known != next) {
                    found.push((
                        next,
                        place.towards(found.len() as f32 * TURN, 2.0 * STEP / f32::from(depth)),
                    ));
                }
            }
        }
    }
    found.sort_by_key(|(node, _)| *node);
    found
}
