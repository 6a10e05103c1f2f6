//! Keeps Cytoscape's elements equal to the graph, touching only those that differ.

use std::collections::HashMap;

use memoria_shared::api::graph::{Edge, EdgeKind, Graph, Node, Point, Role};
use serde::Serialize;

use super::cytoscape::Cytoscape;
use crate::ui::memory::colour_name;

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
}

/// A node's diameter in map units. A folded hub is as large as the area of its notes.
pub fn diameter(node: &Node) -> f32 {
    if node.folded {
        2.0 * node.reach
    } else {
        node.size
    }
}

fn node_element(node: &Node) -> Element {
    let class = match node.role {
        _ if node.folded => "folded",
        Role::Project => "project",
        Role::Epic => "epic",
        Role::Task | Role::Month | Role::Day => "task",
        Role::Note(kind) => colour_name(kind),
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
            class.to_owned()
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
    let data = Data {
        id: edge_id(graph, edge),
        source: Some(from.id.clone()),
        target: Some(to.id.clone()),
        // For an edge, `size` is how far it curves from a straight line.
        size: from.at.distance(to.at) * 0.16,
        line: (to.reach / 90.0).max(1.5),
    };
    let class = match edge.kind {
        EdgeKind::Hub => "hub",
        EdgeKind::Link => "link",
        EdgeKind::File => "file",
    };
    Element {
        data,
        position: None,
        classes: class.to_owned(),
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
    pub fn draw(&mut self, cytoscape: &Cytoscape, graph: &Graph) {
        let nodes = graph.nodes.iter().map(node_element);
        let wanted: Vec<_> = nodes
            .chain(graph.edges.iter().map(|edge| edge_element(graph, edge)))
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
