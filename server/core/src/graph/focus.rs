//! One note's neighbourhood, in rings round it.

use std::f32::consts::TAU;

use foldhash::{HashMap, HashSet};
use memoria_shared::api::graph::{Graph, Point};

use super::draw::{Chosen, bounds};
use crate::atlas::{Atlas, Recalls};

const MOST_NODES: usize = 120;
const RING: f32 = 150.0;
/// The length of the outer ring that each of its nodes needs.
const ARC: f32 = 42.0;

struct Step {
    node: usize,
    /// The step that led here.
    from: usize,
    depth: u8,
}

impl Atlas {
    pub(super) fn focus(&self, note: usize, depth: u8, sharing: &[usize], recalls: &Recalls) -> Graph {
        let steps = self.neighbourhood(note, depth, sharing);
        let places: HashMap<_, _> = steps.iter().map(|step| step.node).zip(rings(&steps)).collect();
        let chosen: Chosen = steps.iter().map(|step| (step.node, false)).collect();
        let mut graph = self.assemble(&chosen, &self.tree.tally(|_| true), Some(note), sharing, recalls);
        for (node, number) in graph.nodes.iter_mut().zip(chosen.keys()) {
            (node.at, node.size, node.reach) = (places[number], node.size.min(40.0), 0.0);
        }
        Graph { bounds: bounds(places.into_values()), ..graph }
    }

    /// Breadth first, so that the cut drops the furthest.
    fn neighbourhood(&self, note: usize, deepest: u8, sharing: &[usize]) -> Vec<Step> {
        let (mut steps, mut seen) = (vec![Step { node: note, from: 0, depth: 0 }], HashSet::from_iter([note]));
        let mut from = 0;
        while let Some(&Step { node, depth, .. }) = steps.get(from).filter(|step| step.depth < deepest) {
            let others = if node == note { sharing } else { self.tree.children(node) };
            let neighbours = self.tree.parents[node].into_iter().chain(self.linked(node)).chain(others.iter().copied());
            let new = neighbours.filter(|node| seen.insert(*node)).take(MOST_NODES - steps.len());
            steps.extend(new.map(|node| Step { node, from, depth: depth + 1 }));
            from += 1;
        }
        steps
    }
}

/// Each step gets a wedge as wide as its share of the dead ends.
fn rings(steps: &[Step]) -> Vec<Point> {
    let mut ends = vec![0.0_f32; steps.len()];
    for (index, step) in steps.iter().enumerate().skip(1).rev() {
        ends[index] = ends[index].max(1.0);
        ends[step.from] += ends[index];
    }
    let deepest = steps.last().map_or(1.0, |step| f32::from(step.depth));
    let spread = (ends[0] * ARC / TAU - RING * deepest).max(0.0);
    // Where the unused part of each step's wedge begins.
    let mut unused = vec![0.0; steps.len()];
    let mut places = vec![Point::default()];
    for (index, step) in steps.iter().enumerate().skip(1) {
        unused[index] = unused[step.from];
        unused[step.from] += ends[index];
        let angle = (unused[index] + ends[index] / 2.0) / ends[0] * TAU + 0.4;
        let place = Point::default().towards(angle, RING * f32::from(step.depth) + spread);
        // Wider than tall, like the screen and the labels.
        places.push(Point { x: place.x * 1.25, ..place });
    }
    places
}
