//! Memória's notes, index and search. Synchronous, and unaware of MCP, HTTP and terminals.

pub mod activity;
mod analyser;
mod anchors;
pub mod atlas;
pub mod config;
pub mod demo;
pub mod document;
mod error;
pub mod files;
mod graph;
mod index;
pub mod limits;
mod links;
mod memory;
mod notes;
mod preferences;
pub mod project;
mod reading;
pub mod redact;
mod refresh;
mod relations;
pub mod repository;
mod review;
mod scope;
mod search;
mod settings;
pub mod sources;

pub use error::{Error, Result};
pub use index::FileProblems;
pub use memory::Memory;
pub use preferences::Preferences;
pub use refresh::{Freshness, Progress};
pub use relations::Links;
pub use scope::Viewer;
pub use settings::Settings;
