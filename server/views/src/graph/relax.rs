//! Loosens a small graph with a force simulation, so that it fills the screen and leaves room for
//! labels.

use std::collections::BTreeSet;

use fjadra::{Collide, Link, ManyBody, PositionX, PositionY, SimulationBuilder};
use memoria_shared::api::graph::Point;

use super::pack::WIDE;
use super::{Links, Tree};

const STEPS: f64 = 160.0;
const GRAVITY: f64 = 0.086;
/// The room that a group keeps beyond its furthest note, for its tint and its name.
const ROUND_A_GROUP: f32 = 30.0;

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

/// Loosens the layout of a whole store, starting from the `packed` places. A group and its notes
/// move as one body, and so stay a tidy disc.
pub fn relax(tree: &Tree, links: &Links, sizes: &[f32], packed: &[Point]) -> Vec<Point> {
    let carrier = |node: usize| match tree.parent(node) {
        Some(group) if node < tree.notes() && tree.is_group(group) => group,
        _ => node,
    };
    let (mut bodies, mut body_of) = (Vec::new(), vec![0; tree.len()]);
    for node in (0..tree.len()).filter(|node| carrier(*node) == *node) {
        body_of[node] = bodies.len();
        bodies.push(Body {
            start: packed[node],
            radius: sizes[node] / 2.0,
            // Projects push hardest, which opens a channel between them.
            charge: if tree.parent(node).is_some() {
                110.0
            } else {
                1400.0
            },
        });
    }
    for note in (0..tree.notes()).filter(|note| carrier(*note) != *note) {
        body_of[note] = body_of[carrier(note)];
        let body = &mut bodies[body_of[note]];
        body.radius = (body.radius).max(body.start.distance(packed[note]) + ROUND_A_GROUP);
        body.charge += 25.0;
    }
    let stems = (0..tree.len()).filter(|node| carrier(*node) == *node);
    let stems = stems.filter_map(|node| {
        Some(Spring {
            ends: (body_of[tree.parent(node)?], body_of[node]),
            length: if node < tree.notes() { 14.0 } else { 30.0 },
            strength: 0.9,
        })
    });
    // Links pull only a little, or they would tear the hubs apart.
    let linked: BTreeSet<_> = (links.all())
        .map(|(from, to)| (body_of[from], body_of[to]))
        .filter(|(from, to)| from != to)
        .collect();
    let links = linked.into_iter().map(|ends| Spring {
        ends,
        length: 105.0,
        strength: 0.012,
    });
    let settled = settle(&bodies, &stems.chain(links).collect::<Vec<_>>(), WIDE);
    let place = |node: usize| {
        let (start, end) = (bodies[body_of[node]].start, settled[body_of[node]]);
        Point {
            x: end.x + (packed[node].x - start.x),
            y: end.y + (packed[node].y - start.y),
        }
    };
    (0..tree.len()).map(place).collect()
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
            Collide::new()
                .radius(move |index| f64::from(radii[index]) + 10.0)
                .iterations(3),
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
