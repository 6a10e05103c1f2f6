//! Memória's files on disk: settings, safe writes with their history, projects, the sources that
//! memories come from, and which of them a request may see. It knows no index.
//!
//! ```
//! use memoria_format::redact::Redacted;
//! use memoria_format::text_file::TextFile;
//! use memoria_store::files::{Earlier, Writer};
//! use memoria_store::{Scope, Settings, Viewer};
//!
//! let home = tempfile::tempdir()?;
//! let settings = Settings::isolated(home.path());
//! let scope = Scope::new(&settings, Viewer::Person, &[])?;
//! let file = TextFile::new(&Redacted::new("# Deploy on Tuesdays"));
//! Writer::lock(&settings)?.write(scope.notes(), "shop/deploys.md", &file, Earlier::Kept)?;
//!
//! let note = scope.open("shop/deploys.md")?.ok_or("no such note")?;
//! assert_eq!(note.document.card.project, "shop");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod config;
pub mod conflict_copy;
pub mod conversations;
pub mod drift;
mod error;
pub mod files;
pub mod fingerprint;
pub mod preferences;
pub mod project;
mod reftable;
pub mod repository;
pub mod root;
mod scope;
mod settings;
pub mod sources;
pub mod stamp;
mod viewer;
pub mod walk;

pub use error::{Error, Result, again_if_damaged};
pub use scope::{Opened, Scope};
pub use settings::{JOURNAL_FOLDER, Settings};
pub use viewer::Viewer;
