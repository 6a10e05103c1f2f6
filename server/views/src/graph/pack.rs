//! Circles within circles: each hub's ground holds its notes and the grounds of the hubs below it.

use std::f32::consts::TAU;

use memoria_shared::api::graph::Point;

use super::Tree;

/// The radius that a note keeps to itself.
pub const NOTE_ROOM: f32 = 19.0;
/// The golden angle: each step lands in the widest gap left.
pub const TURN: f32 = 2.399_963;
const DIRECTIONS: usize = 20;
/// Screens are about this much wider than they are tall.
pub const WIDE: f32 = 1.5;

#[derive(Clone, Copy)]
struct Circle {
    centre: Point,
    radius: f32,
}

/// Where each node lies. `sizes` are the nodes' diameters.
pub fn pack(tree: &Tree, sizes: &[f32]) -> Vec<Point> {
    let mut offsets = vec![Point::default(); tree.len()];
    let mut radii = vec![NOTE_ROOM; tree.len()];
    for &hub in tree.downwards.iter().rev() {
        let start = hub as f32 * TURN;
        let notes: Vec<_> = tree
            .children(hub)
            .iter()
            .copied()
            .filter(|child| *child < tree.notes())
            .collect();
        let mut core = sizes[hub] / 2.0 + 8.0;
        // A group's notes lie closer, so that they read as one shape.
        let room = if tree.is_group(hub) {
            0.72 * NOTE_ROOM
        } else {
            NOTE_ROOM
        };
        let ring = core + room;
        for (index, &note) in notes.iter().enumerate() {
            // A few notes make a ring; more make a sunflower.
            let (angle, distance) = match notes.len() {
                ..=6 => (
                    index as f32 * TAU / notes.len() as f32,
                    ring.max(2.0 * room),
                ),
                _ => (
                    index as f32 * TURN,
                    (ring.powi(2) + index as f32 * (1.2 * room).powi(2)).sqrt(),
                ),
            };
            offsets[note] = Point::default().towards(start + angle, distance);
            core = distance + NOTE_ROOM;
        }
        let placed = vec![Circle {
            centre: Point::default(),
            radius: core,
        }];
        radii[hub] = gather(
            tree.hubs_below(hub).collect(),
            placed,
            1.0,
            &radii,
            &mut offsets,
        ) + 2.0;
    }
    tree.projects
        .iter()
        .for_each(|project| radii[*project] *= 1.04);
    gather(
        tree.projects.clone(),
        Vec::new(),
        WIDE,
        &radii,
        &mut offsets,
    );

    for &hub in &tree.downwards {
        let origin = offsets[hub];
        for &child in tree.children(hub) {
            offsets[child] = Point {
                x: origin.x + offsets[child].x,
                y: origin.y + offsets[child].y,
            };
        }
    }
    offsets
}

/// Sets each hub as near the origin as it fits, the largest first. Returns the radius that holds
/// them all.
fn gather(
    mut hubs: Vec<usize>,
    mut placed: Vec<Circle>,
    wide: f32,
    radii: &[f32],
    offsets: &mut [Point],
) -> f32 {
    hubs.sort_by(|one, other| radii[*other].total_cmp(&radii[*one]));
    for hub in hubs {
        let radius = radii[hub];
        let angles =
            (0..DIRECTIONS).map(|step| hub as f32 * TURN + step as f32 * TAU / DIRECTIONS as f32);
        let spots = angles.map(|angle| first_gap(angle, radius, &placed));
        let cost = |spot: &Point| (spot.x / wide).powi(2) + spot.y.powi(2);
        offsets[hub] = spots
            .min_by(|one, other| cost(one).total_cmp(&cost(other)))
            .unwrap_or_default();
        placed.push(Circle {
            centre: offsets[hub],
            radius,
        });
    }
    placed
        .iter()
        .map(|circle| circle.centre.distance(Point::default()) + circle.radius)
        .fold(0.0, f32::max)
}

/// The nearest point on a ray from the origin where a circle of `radius` touches none of the
/// `placed`.
fn first_gap(angle: f32, radius: f32, placed: &[Circle]) -> Point {
    let (sin, cos) = angle.sin_cos();
    let blocked = placed.iter().filter_map(
        |Circle {
             centre,
             radius: other,
         }| {
            let (along, aside) = (
                centre.x * cos + centre.y * sin,
                centre.y * cos - centre.x * sin,
            );
            let half = ((radius + other).powi(2) - aside.powi(2)).sqrt();
            (half > 0.0).then_some((along - half, along + half))
        },
    );
    let mut blocked: Vec<_> = blocked.collect();
    blocked.sort_by(|one, other| one.0.total_cmp(&other.0));
    let distance = blocked.iter().fold(
        0.0_f32,
        |free, (from, to)| if *from < free { free.max(*to) } else { free },
    );
    Point {
        x: cos * distance,
        y: sin * distance,
    }
}
