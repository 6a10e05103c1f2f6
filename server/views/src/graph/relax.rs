//! Loosens a small graph with a force simulation, so that it fills the screen and leaves room for
//! labels.

use fjadra::{Collide, Link, ManyBody, PositionX, PositionY, SimulationBuilder};
use memoria_shared::api::graph::Point;

use super::Tree;
use super::pack::WIDE;

const STEPS: f64 = 160.0;
const GRAVITY: f64 = 0.086;

pub struct Body {
    pub start: Point,
    pub radius: f32,
    /// How hard the body pushes other bodies away.
    pub charge: f32,
}

pub struct Spring {
    pub ends: (usize, usize),
    /// The spring's length, between the rims of the bodies at its ends.
    pub length: f32,
    pub strength: f32,
}

/// Loosens the layout of a whole store, starting from the `packed` places.
pub fn relax(tree: &Tree, links: &[(usize, usize)], sizes: &[f32], packed: &[Point]) -> Vec<Point> {
    // Projects push hardest, which opens a channel between them.
    let charge = |node: usize| {
        if tree.parents[node].is_some() {
            110.0
        } else {
            1400.0
        }
    };
    let bodies = (0..tree.len()).map(|node| Body {
        start: packed[node],
        radius: sizes[node] / 2.0,
        charge: charge(node),
    });
    let stems = (0..tree.len()).filter_map(|node| {
        Some(Spring {
            ends: (tree.parents[node]?, node),
            length: if node < tree.notes() { 14.0 } else { 30.0 },
            strength: 0.9,
        })
    });
    // Links pull only a little, or they would tear the hubs apart.
    let links = links.iter().map(|ends| Spring {
        ends: *ends,
        length: 105.0,
        strength: 0.012,
    });
    settle(
        &bodies.collect::<Vec<_>>(),
        &stems.chain(links).collect::<Vec<_>>(),
        WIDE,
    )
}

/// Runs the simulation and returns each body's place. The layout is roughly `wide` times as wide as
/// it is tall.
pub fn settle(bodies: &[Body], springs: &[Spring], wide: f32) -> Vec<Point> {
    let span = |Spring {
                    ends: (one, other),
                    length,
                    ..
                }: &Spring| bodies[*one].radius + length + bodies[*other].radius;
    let (lengths, strengths): (Vec<_>, Vec<_>) = springs
        .iter()
        .map(|spring| (span(spring), spring.strength))
        .unzip();
    let (radii, charges): (Vec<_>, Vec<_>) =
        bodies.iter().map(|body| (body.radius, body.charge)).unzip();
    let springs = Link::new(springs.iter().map(|spring| spring.ends))
        .distance(move |_: &_, index: usize| f64::from(lengths[index]))
        .strength(move |_: &_, index: usize| f64::from(strengths[index]));
    let mut simulation = SimulationBuilder::new()
        .with_alpha(0.6)
        .with_alpha_decay(1.0 - 0.001_f64.powf(1.0 / STEPS))
        .build(
            bodies
                .iter()
                .map(|body| [f64::from(body.start.x), f64::from(body.start.y)]),
        )
        .add_force("springs", springs)
        .add_force(
            "charge",
            ManyBody::new().strength(move |_, index: usize| -f64::from(charges[index])),
        )
        .add_force(
            "room",
            Collide::new().radius(move |index| f64::from(radii[index]) + 10.0),
        )
        .add_force("x", PositionX::new().strength(GRAVITY / f64::from(wide)))
        .add_force("y", PositionY::new().strength(GRAVITY));
    simulation.step();
    simulation
        .positions()
        .map(|[x, y]| Point {
            x: x as f32,
            y: y as f32,
        })
        .collect()
}
