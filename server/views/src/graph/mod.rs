//! The map's shape: which hub each memory hangs from, and where everything lies.

mod gather;
mod groups;
mod layout;
mod links;
pub(crate) mod pack;
pub(crate) mod relax;
mod terms;
#[cfg(test)]
mod tests;
mod topics;
mod tree;

pub(crate) use gather::gather;
pub(crate) use layout::{Ground, Layout};
pub(crate) use links::Links;
pub(crate) use tree::Tree;

/// A store of up to this many nodes is always drawn whole. With more nodes, Cytoscape is too slow
/// to start and to pan.
pub(crate) const MOST_DRAWN_WHOLE: usize = 800;
