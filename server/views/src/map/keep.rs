//! Keeps the nodes of a picture with a layout of its own where the window already shows them.

use foldhash::HashMap;
use memoria_shared::api::graph::{Arrangement, Draw, Graph, Point};

use crate::graph::Ground;

/// With more new nodes than this and a fifth of the picture, it is laid out afresh.
const FEW_NEWCOMERS: usize = 6;
const ROOM: f32 = 34.0;
/// How far below the picture a node goes that is joined to nothing in it.
const APART: f32 = 90.0;

/// The places that the window has for the nodes of `graph`, unless too many are new.
pub(super) fn shown_places(graph: &Graph, request: &Draw) -> Option<Vec<Option<Point>>> {
    let shown = (request.shown.as_ref()).filter(|shown| {
        shown.arrangement == graph.arrangement && shown.arrangement != Arrangement::Store
    })?;
    let known: HashMap<_, _> = shown.places.iter().map(|(id, at)| (id, *at)).collect();
    let places: Vec<_> = (graph.nodes.iter())
        .map(|node| known.get(&node.id).copied())
        .collect();
    let newcomers = places.iter().filter(|place| place.is_none()).count();
    (newcomers <= FEW_NEWCOMERS + places.len() / 5).then_some(places)
}

/// Puts each node at its place, and those that have none on a free spot by a neighbour.
pub(super) fn put(graph: &mut Graph, mut places: Vec<Option<Point>>) {
    let mut ground = Ground::default();
    for (place, node) in places.iter().zip(&graph.nodes) {
        if let Some(place) = place {
            ground.take(*place, node.size);
        }
    }
    while let Some(last) = places.iter().rposition(Option::is_none) {
        let ends =
            (graph.edges.iter()).flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]);
        let mut joined = ends.filter(|(_, new)| places[*new].is_none());
        let beside = joined.find_map(|(old, new)| Some((new, places[old]?)));
        let (node, home) = beside.unwrap_or_else(|| {
            let y = places
                .iter()
                .flatten()
                .fold(0.0, |lowest, place| place.y.max(lowest));
            (
                last,
                Point {
                    x: 0.0,
                    y: y + APART,
                },
            )
        });
        places[node] = Some(ground.take_near(home, graph.nodes[node].size, ROOM, node));
    }
    for (node, place) in graph.nodes.iter_mut().zip(places.into_iter().flatten()) {
        node.at = place;
    }
}
