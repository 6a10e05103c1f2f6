//! The map's shape: which hub each memory hangs from, and where everything lies.

mod layout;

pub(crate) mod pack;
pub(crate) mod relax;
mod tree;

pub(crate) use layout::Layout;
pub(crate) use tree::Tree;

/// A store of up to this many nodes is always drawn whole. With more nodes, Cytoscape is too slow
/// to start and to pan.
pub(crate) const MOST_DRAWN_WHOLE: usize = 800;
