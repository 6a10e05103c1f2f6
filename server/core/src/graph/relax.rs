//! Loosens a small map with a force simulation, so that it fills the screen and leaves room for labels.

use fjadra::{Collide, Link, ManyBody, PositionX, PositionY, SimulationBuilder};
use memoria_shared::api::graph::Point;

use super::Tree;

const STEPS: f64 = 160.0;

pub fn relax(tree: &Tree, links: &[(usize, usize)], sizes: &[f32], packed: &[Point]) -> Vec<Point> {
    let radii: Vec<f64> = sizes.iter().map(|size| f64::from(*size) / 2.0).collect();
    // Each spring's ends, length and strength. Links pull only a little, or they would tear the hubs apart.
    let stems = (0..tree.len()).filter_map(|node| {
        let hub = tree.parents[node]?;
        let length = if node < tree.notes() { 14.0 } else { 30.0 };
        Some(((hub, node), radii[hub] + radii[node] + length, 0.9))
    });
    let springs: Vec<_> = stems.chain(links.iter().map(|link| (*link, 120.0, 0.012))).collect();
    let (lengths, strengths): (Vec<_>, Vec<_>) = springs.iter().map(|spring| (spring.1, spring.2)).unzip();
    let springs = Link::new(springs.iter().map(|spring| spring.0))
        .distance(move |_: &_, index: usize| lengths[index])
        .strength(move |_: &_, index: usize| strengths[index]);
    // Projects push hardest, which opens a channel between them.
    let charges: Vec<_> = tree.parents.iter().map(|parent| if parent.is_some() { -110.0 } else { -1400.0 }).collect();

    let mut simulation = SimulationBuilder::new()
        .with_alpha(0.6)
        .with_alpha_decay(1.0 - 0.001_f64.powf(1.0 / STEPS))
        .build(packed.iter().map(|point| [f64::from(point.x), f64::from(point.y)]))
        .add_force("springs", springs)
        .add_force("charge", ManyBody::new().strength(move |_, index: usize| charges[index]))
        .add_force("room", Collide::new().radius(move |index| radii[index] + 10.0))
        .add_force("x", PositionX::new().strength(0.058))
        .add_force("y", PositionY::new().strength(0.086));
    simulation.step();
    simulation.positions().map(|[x, y]| Point { x: x as f32, y: y as f32 }).collect()
}
