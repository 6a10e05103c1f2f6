//! Gives every node a place, and keeps it there while notes come and go.

use foldhash::HashMap;
use memoria_shared::api::graph::{Point, Role};

use super::pack::{NOTE_ROOM, TURN, pack};
use super::relax::relax;
use super::{Links, MOST_DRAWN_WHOLE, Tree};

/// With more new nodes than this, or than a fifth of the map, the map is laid out afresh.
const MOST_NEWCOMERS: usize = 500;
/// This many new nodes always fit without a fresh layout, however small the map.
const FEW_NEWCOMERS: usize = 6;
const CELL: f32 = 128.0;

#[derive(Default)]
pub(crate) struct Layout {
    pub places: Vec<Point>,
    /// Each node's diameter. For a note this is the minimum, and it may be drawn larger.
    pub sizes: Vec<f32>,
    /// How far each node's descendants spread.
    pub reaches: Vec<f32>,
}

impl Layout {
    /// `kept` holds the places of the nodes that were there before.
    pub fn of(tree: &Tree, links: &Links, kept: Vec<Option<Point>>) -> Self {
        let notes = tree.tally(|_| true);
        let sizes: Vec<_> = (0..tree.len())
            .map(|node| size(tree.hub(node).map(|hub| hub.role), notes[node]))
            .collect();
        let newcomers = kept.iter().filter(|place| place.is_none()).count();
        let places = if newcomers < tree.len()
            && newcomers <= (FEW_NEWCOMERS + tree.len() / 5).min(MOST_NEWCOMERS)
        {
            admit(tree, &sizes, kept)
        } else if tree.len() <= MOST_DRAWN_WHOLE {
            relax(tree, links, &sizes, &pack(tree, &sizes))
        } else {
            pack(tree, &sizes)
        };
        let mut reaches = vec![0.0_f32; tree.len()];
        for note in 0..tree.notes() {
            for above in tree.lineage(note) {
                reaches[above] =
                    reaches[above].max(places[above].distance(places[note]) + NOTE_ROOM);
            }
        }
        Self {
            places,
            sizes,
            reaches,
        }
    }
}

fn size(role: Option<Role>, notes: usize) -> f32 {
    let (least, growth) = match role {
        None => (13.0, 0.0),
        Some(Role::Project) => (16.0, 3.0),
        Some(Role::Epic) => (14.0, 1.8),
        Some(Role::Group(_)) => (13.0, 0.6),
        Some(_) => (9.0, 1.2),
    };
    (least + growth * (notes as f32).sqrt()).round()
}

/// Gives each new node the nearest free spot by its hub, and moves no other node.
fn admit(tree: &Tree, sizes: &[f32], mut places: Vec<Option<Point>>) -> Vec<Point> {
    let newcomers: Vec<_> = tree
        .downwards
        .iter()
        .copied()
        .chain(0..tree.notes())
        .filter(|node| places[*node].is_none())
        .collect();
    let mut ground = Ground::default();
    if !newcomers.is_empty() {
        for (place, size) in places.iter().zip(sizes) {
            if let Some(place) = place {
                ground.take(*place, *size);
            }
        }
    }
    for node in newcomers {
        let home = tree
            .parent(node)
            .and_then(|hub| places[hub])
            .unwrap_or_default();
        let room = match tree.hub(node).map(|hub| hub.role) {
            None => 2.0 * NOTE_ROOM,
            Some(Role::Project) => 9.0 * NOTE_ROOM,
            Some(_) => 3.5 * NOTE_ROOM,
        };
        places[node] = Some(ground.take_near(home, sizes[node], room, node));
    }
    places.into_iter().flatten().collect()
}

/// The spots that nodes have taken. Each cell lists the middle and the diameter of every node that
/// reaches into it.
#[derive(Default)]
pub(crate) struct Ground(HashMap<(i32, i32), Vec<(Point, f32)>>);

impl Ground {
    /// The cells within `reach` of a spot.
    fn cells(spot: Point, reach: f32) -> impl Iterator<Item = (i32, i32)> {
        let cell = |coordinate: f32| (coordinate / CELL).floor() as i32;
        let span = move |middle: f32| cell(middle - reach)..=cell(middle + reach);
        span(spot.x).flat_map(move |x| span(spot.y).map(move |y| (x, y)))
    }

    pub fn take(&mut self, spot: Point, size: f32) {
        for cell in Self::cells(spot, size / 2.0) {
            self.0.entry(cell).or_default().push((spot, size));
        }
    }

    /// Takes the nearest spot to `home` that is `room` away from the middle of every other node,
    /// and clear of its rim. `seed` varies the direction.
    pub fn take_near(&mut self, home: Point, size: f32, room: f32, seed: usize) -> Point {
        let spot = |step: usize| {
            home.towards(
                (seed + step) as f32 * TURN,
                room * 0.6 * (step as f32).sqrt(),
            )
        };
        let free = (3..).map(spot).find(|spot| self.is_free(*spot, room));
        free.inspect(|spot| self.take(*spot, size)).unwrap_or(home)
    }

    fn is_free(&self, spot: Point, room: f32) -> bool {
        Self::cells(spot, room)
            .filter_map(|cell| self.0.get(&cell))
            .flatten()
            .all(|(taken, size)| taken.distance(spot) >= room.max(room.midpoint(*size)))
    }
}
