//! Memória's features: notes, the journal, the briefing and the hooks. Each is a set of functions
//! that take a [`Memory`]. The crate is synchronous, and knows no window, tool name or client.
//!
//! ```
//! use memoria_core::{Memory, notes};
//! use memoria_index::Process;
//! use memoria_shared::note::Changes;
//! use memoria_store::{Settings, Viewer};
//!
//! let home = tempfile::tempdir()?;
//! let memory = Memory::new(Settings::isolated(home.path()), Viewer::Person, Process::Command);
//! let note = Changes {
//!     kind: Some("lesson".into()),
//!     title: Some("Deploy on Tuesdays".into()),
//!     text: Some("Support is fully staffed then.".into()),
//!     ..Changes::default()
//! };
//! let saved = notes::add(&memory, &note)?;
//! assert_eq!(notes::read(&memory, &saved.id)?.text, "Support is fully staffed then.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod activity;
mod annotations;
mod auto_memory;
pub mod briefing;
pub mod clashes;
mod command_output;
pub mod conversations;
pub mod drafts;
pub mod duplicates;
pub mod folders;
pub mod hooks;
pub mod import;
pub mod journal;
mod memory;
pub mod notes;
pub mod overview;
mod phrases;
pub mod projects;
pub mod queries;
pub mod recalled_note;
pub mod shown;
pub mod sync;
pub mod team;
mod tool_names;
pub mod undo;

pub use auto_memory::AutoMemoryView;
pub use memory::Memory;
pub use tool_names::ToolNames;
