//! Keeps Cytoscape's elements equal to the graph, touching only those that differ.

use std::collections::HashMap;

use memoria_shared::api::graph::{Arrangement, Edge, EdgeKind, Graph, Node, Point, Role};
use memoria_shared::kind::Kind;
use serde::Serialize;

use super::cytoscape::Cytoscape;
use crate::ui::memory::type_classes;

/// The share of its length by which a link curves from a straight line.
pub const BOW: f32 = 0.16;

#[derive(Clone, PartialEq, Serialize)]
struct Element {
    data: Data,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Point>,
    classes: String,
    /// Whether a drag that starts on the element moves the map.
    pannable: bool,
}

#[derive(Clone, Default, PartialEq, Serialize)]
struct Data {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    size: f32,
    line: f32,
    /// The control points of a curved stem: how far along it each lies, and how far aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    along: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    aside: Option<[f32; 2]>,
}

/// A node's diameter in map units. A folded hub is as large as the area of its notes.
pub fn diameter(node: &Node) -> f32 {
    if node.folded {
        2.0 * node.reach
    } else {
        node.size
    }
}

/// The class and design token of the colour of a node's group; empty outside groups.
pub fn tint_class(node: &Node) -> String {
    node.tint
        .map(|tint| format!("tint-{tint}"))
        .unwrap_or_default()
}

/// `is_untyped` says that no note of the map has a type, so that colour is free to show groups.
fn node_element(node: &Node, is_untyped: bool) -> Element {
    let class = match node.role {
        _ if node.folded => format!("folded {}", tint_class(node)),
        Role::Project => "project".to_owned(),
        Role::Epic => "epic".to_owned(),
        Role::Task => "task".to_owned(),
        Role::Group(_) => format!("group {}", tint_class(node)),
        Role::Note(kind) if is_untyped => format!("{} {}", type_classes(kind), tint_class(node)),
        Role::Note(kind) => type_classes(kind),
    };
    let size = diameter(node);
    Element {
        data: Data {
            id: node.id.clone(),
            size,
            line: size * if node.folded { 0.014 } else { 0.2 },
            ..Data::default()
        },
        position: Some(node.at),
        classes: if node.faded {
            format!("{class} faded")
        } else {
            class
        },
        pannable: true,
    }
}

fn edge_id(graph: &Graph, edge: &Edge) -> String {
    format!(
        "{}\n{}\n{}",
        edge.kind as u8, graph.nodes[edge.from].id, graph.nodes[edge.to].id
    )
}

fn edge_element(graph: &Graph, edge: &Edge) -> Element {
    let (from, to) = (&graph.nodes[edge.from], &graph.nodes[edge.to]);
    let mut data = Data {
        id: edge_id(graph, edge),
        source: Some(from.id.clone()),
        target: Some(to.id.clone()),
        // For an edge, `size` is how far it curves from a straight line.
        size: from.at.distance(to.at) * BOW,
        line: (to.reach / 90.0).max(1.5),
        ..Data::default()
    };
    let class = match edge.kind {
        EdgeKind::Hub if graph.arrangement == Arrangement::Outline => {
            // The stem leaves its hub level, and arrives level.
            let (x, y) = (to.at.x - from.at.x, to.at.y - from.at.y);
            let (length, controls) = (x.hypot(y).max(1.0), [(0.35 * x, 0.0), (0.65 * x, y)]);
            data.along = Some(controls.map(|(dx, dy)| (dx * x + dy * y) / length.powi(2)));
            data.aside = Some(controls.map(|(dx, dy)| (dy * x - dx * y) / length));
            format!("hub curved {}", tint_class(to))
        }
        EdgeKind::Hub => format!("hub {}", tint_class(to)),
        EdgeKind::Link => "link".to_owned(),
        EdgeKind::File => "file".to_owned(),
    };
    Element {
        data,
        position: None,
        classes: class,
        pannable: true,
    }
}

#[derive(Default)]
pub struct Scene {
    elements: HashMap<String, Element>,
    /// The class, `lit` or `dim`, that [`Scene::light`] has added to each element.
    lighting: HashMap<String, &'static str>,
}

impl Scene {
    /// Of the links, only those of the `chosen` nodes are drawn. The backdrop shows the others.
    pub fn draw(&mut self, cytoscape: &Cytoscape, graph: &Graph, chosen: &[usize]) {
        let edges = graph.edges.iter().filter(|edge| {
            edge.kind != EdgeKind::Link || chosen.contains(&edge.from) || chosen.contains(&edge.to)
        });
        let has_type = |node: &Node| matches!(node.role, Role::Note(kind) if kind != Kind::Plain);
        let is_untyped = !graph.partial && !graph.nodes.iter().any(has_type);
        let nodes = (graph.nodes.iter()).map(|node| node_element(node, is_untyped));
        let wanted: Vec<_> = nodes
            .chain(edges.map(|edge| edge_element(graph, edge)))
            .collect();
        let mut stale = std::mem::take(&mut self.elements);
        cytoscape.batch(|| {
            let mut added = Vec::new();
            for element in &wanted {
                let id = &element.data.id;
                match stale.remove(id) {
                    Some(drawn) if drawn == *element => continue,
                    Some(_) => cytoscape.update(id, element),
                    None => added.push(element),
                }
                self.lighting.remove(id);
            }
            cytoscape.remove(stale.keys());
            cytoscape.add(&added);
        });
        self.lighting.retain(|id, _| !stale.contains_key(id));
        self.elements = wanted
            .into_iter()
            .map(|element| (element.data.id.clone(), element))
            .collect();
    }

    /// Dims all but the `lit` nodes and the edges between them. With `None`, nothing is dimmed.
    pub fn light(&mut self, cytoscape: &Cytoscape, graph: &Graph, lit: Option<&[bool]>) {
        let class = |ends: [usize; 2]| {
            lit.map_or("", |lit| {
                if ends.iter().all(|end| lit[*end]) {
                    "lit"
                } else {
                    "dim"
                }
            })
        };
        let nodes = graph
            .nodes
            .iter()
            .enumerate()
            .map(|(index, node)| (node.id.clone(), class([index; 2])));
        let edges = graph
            .edges
            .iter()
            .map(|edge| (edge_id(graph, edge), class([edge.from, edge.to])));
        cytoscape.batch(|| {
            for (id, class) in nodes.chain(edges) {
                if let Some(element) = self
                    .elements
                    .get(&id)
                    .filter(|_| self.lighting.get(&id).unwrap_or(&"") != &class)
                {
                    cytoscape
                        .element(&id)
                        .set_classes(&format!("{} {class}", element.classes));
                    self.lighting.insert(id, class);
                }
            }
        });
    }
}

/// For each node, whether it is related to the `chosen` ones: their neighbours, the hubs above them
/// and every node below them.
pub fn related_nodes(graph: &Graph, chosen: &[usize]) -> Vec<bool> {
    let mut lit = vec![false; graph.nodes.len()];
    let mut hub_of = vec![None; graph.nodes.len()];
    for edge in &graph.edges {
        if edge.kind == EdgeKind::Hub {
            hub_of[edge.to] = Some(edge.from);
        }
        if chosen.contains(&edge.from) || chosen.contains(&edge.to) {
            (lit[edge.from], lit[edge.to]) = (true, true);
        }
    }
    let lineage = |node: usize| std::iter::successors(Some(node), |node| hub_of[*node]);
    for (node, is_lit) in lit.iter_mut().enumerate() {
        *is_lit |= lineage(node).any(|hub| chosen.contains(&hub));
    }
    chosen
        .iter()
        .flat_map(|node| lineage(*node))
        .for_each(|hub| lit[hub] = true);
    lit
}
