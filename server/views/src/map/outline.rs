//! Lays a small selection out like a mind map: hubs in the middle, and notes in a column on either
//! side, where each has a line for its title.

use foldhash::HashMap;
use memoria_shared::api::graph::{EdgeKind, Graph, Point, Role};

use crate::graph::Tree;

/// The height of a note's line.
pub(super) const LINE: f32 = 20.0;
/// The room for titles beyond each column.
pub(super) const TITLES: f32 = 385.0;
/// The distance from the middle to a column, where it is furthest.
const COLUMN: f32 = 315.0;
/// The share of that distance by which a column of full height curves in at its ends.
const CURVE: f32 = 0.42;
const FULL_HEIGHT: f32 = 900.0;
/// A shorter column than this is stretched, up to `MOST_STRETCH` times.
const LEAST_HEIGHT: f32 = 640.0;
const MOST_STRETCH: f32 = 1.7;

struct Side<'a> {
    tree: &'a Tree,
    tally: &'a [usize],
    /// The next free line.
    line: f32,
    /// Each node with its line, and the share of the way to the column at which it lies.
    placed: Vec<(usize, f32, f32)>,
}

/// The places of the nodes whose `tally` is not zero.
pub(super) fn outline(tree: &Tree, tally: &[usize]) -> HashMap<usize, Point> {
    let mut places = HashMap::default();
    let mut branches = selected(&tree.projects, tally);
    if let [project] = branches[..] {
        places.insert(project, Point::default());
        branches = selected(tree.children(project), tally);
    }
    // The largest branches go first, each to the side that is shorter so far.
    branches.sort_by_key(|branch| std::cmp::Reverse(tally[*branch]));
    let mut sides = [(); 2].map(|()| Side {
        tree,
        tally,
        line: 0.0,
        placed: Vec::new(),
    });
    for branch in branches {
        let shorter = usize::from(sides[1].line < sides[0].line);
        sides[shorter].add(branch, 0.0);
    }
    let tallest = sides[0].line.max(sides[1].line) * LINE;
    let step = LINE * (LEAST_HEIGHT / tallest).clamp(1.0, MOST_STRETCH);
    for (side, direction) in sides.iter().zip([1.0, -1.0]) {
        let lines = || side.placed.iter().map(|(_, line, _)| *line);
        let middle = lines()
            .fold(0.0, f32::max)
            .midpoint(lines().fold(f32::MAX, f32::min));
        for &(node, line, share) in &side.placed {
            let y = (line - middle) * step;
            let height = (2.0 * y / FULL_HEIGHT.max(tallest)).powi(2);
            let x = direction * share * COLUMN * (1.0 - CURVE * height);
            places.insert(node, Point { x, y });
        }
    }
    places
}

/// Gives each note that has no place a new line, at the end of the column that is nearest its hub.
pub(super) fn append(graph: &Graph, places: &mut [Option<Point>]) {
    let is_note = |node: usize| matches!(graph.nodes[node].role, Role::Note(_));
    for stem in graph.edges.iter().filter(|edge| edge.kind == EdgeKind::Hub) {
        if places[stem.to].is_some() || !is_note(stem.to) {
            continue;
        }
        let hub = places[stem.from].unwrap_or_default();
        let column = (0..places.len())
            .filter_map(|node| places[node].filter(|_| is_note(node)))
            .filter(|place| (place.x < 0.0) == (hub.x < 0.0));
        let down = if hub.y < 0.0 { -1.0 } else { 1.0 };
        let end = column.max_by(|one, other| (one.y * down).total_cmp(&(other.y * down)));
        places[stem.to] = end.map(|Point { x, y }| Point {
            x,
            y: y + down * LINE,
        });
    }
}

fn selected(nodes: &[usize], tally: &[usize]) -> Vec<usize> {
    let nodes = nodes.iter().copied();
    nodes.filter(|node| tally[*node] > 0).collect()
}

impl Side<'_> {
    /// Adds a node whose hub lies at the share `from` of the way. Returns the node's line.
    fn add(&mut self, node: usize, from: f32) -> f32 {
        let children = selected(self.tree.children(node), self.tally);
        if children.is_empty() {
            self.placed.push((node, self.line, 1.0));
            self.line += 1.0;
            return self.line - 1.0;
        }
        let has_hubs = children.iter().any(|child| *child >= self.tree.notes());
        let share = from + (1.0 - from) * if has_hubs { 0.42 } else { 0.62 };
        self.line += 0.25;
        let lines: Vec<_> = children
            .iter()
            .map(|child| self.add(*child, share))
            .collect();
        self.line += 0.25;
        let line = lines[0].midpoint(lines[lines.len() - 1]);
        self.placed.push((node, line, share));
        line
    }
}
