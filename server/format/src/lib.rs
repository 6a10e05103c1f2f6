//! Memória's formats: parsing and editing a document, masking secrets, cutting text into search
//! terms, and matching a rule's triggers. Nothing here reads or writes a file.
//!
//! ```
//! use memoria_format::document::{Document, Origin};
//! use memoria_format::text_file::TextFile;
//!
//! let file = TextFile::decode(b"---\ntitulo: Staging\n---\n\nLog in with password=hunter2");
//! let document = Document::parse(&file, &Origin::plain("staging.md")).redacted();
//! assert_eq!(document.card.title, "Staging");
//! assert_eq!(document.text, "Log in with password=[REDACTED]");
//! ```

pub mod analyser;
pub mod budget;
pub mod document;
pub mod file_names;
pub mod filter;
pub mod inert;
pub mod json_escapes;
pub mod limits;
pub mod link_keys;
pub mod merge;
pub mod project_name;
pub mod redact;
mod refusal;
pub mod text_file;
pub mod triggers;
pub mod util;

pub use refusal::Refusal;
