//! The index: a cache of the files in SQLite, the sweeps that keep it true, and the links,
//! relations and search that are answered from it.
//!
//! ```
//! use memoria_index::search::search;
//! use memoria_index::{Freshness, Index, Process};
//! use memoria_shared::search::Search;
//! use memoria_store::{Scope, Settings, Viewer};
//!
//! let home = tempfile::tempdir()?;
//! std::fs::write(home.path().join("deploys.md"), "# Deploy on Tuesdays")?;
//! let settings = Settings::isolated(home.path());
//! let scope = Scope::new(&settings, Viewer::Person, &[])?;
//! let index = Index::new(&settings, Process::Command, |_| {});
//!
//! let query = Search { text: "deploying".into(), ..Search::default() };
//! let found = index.read(&scope, Freshness::Current, |snapshot| search(snapshot, &query))?;
//! assert_eq!(found.hits[0].card.title, "Deploy on Tuesdays");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod auto_recall;
pub mod db;
mod index;
pub mod links;
pub mod lookup;
mod refresh;
pub mod relations;
pub mod rule_files;
pub mod search;

pub use index::{Freshness, Index};
pub use refresh::{Process, Progress};
