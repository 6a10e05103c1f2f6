//! What only the window needs: a catalog of every card in memory, the map, the review, the view of
//! one note, and the sample store.
//!
//! ```
//! use memoria_core::Memory;
//! use memoria_index::Process;
//! use memoria_store::{Settings, Viewer};
//! use memoria_views::catalog::CatalogCache;
//!
//! let home = tempfile::tempdir()?;
//! std::fs::write(home.path().join("deploys.md"), "# Deploy on Tuesdays")?;
//! let memory = Memory::new(Settings::isolated(home.path()), Viewer::Person, Process::Command);
//! memory.index().rebuild(&memory.scope()?)?;
//!
//! let catalog = CatalogCache::default().current(&memory)?;
//! assert_eq!(catalog.card("deploys.md").ok_or("no card")?.project(), "inbox");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod activity;
pub mod catalog;
pub mod compact_card;
pub mod demo;
mod difference;
pub mod editing;
pub mod find;
mod graph;
pub mod map;
pub mod note_view;
pub mod review;
pub mod undo_list;
