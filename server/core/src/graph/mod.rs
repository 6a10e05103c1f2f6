//! The map: which hub each memory hangs from, where everything lies, and how much of it to draw.

mod draw;
mod focus;
mod layout;
mod pack;
mod relax;
mod tree;

pub(crate) use layout::Layout;
pub(crate) use tree::Tree;

/// A store of up to this many nodes is always drawn whole. Past it, Cytoscape is too slow to start and to pan.
const MOST_DRAWN_WHOLE: usize = 800;
