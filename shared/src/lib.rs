//! What the server and the window agree on: the types of a memory, the window's requests, and every
//! message in four languages. It does no I/O, and builds for WASM.
//!
//! ```
//! use memoria_shared::ticket::TicketKey;
//!
//! let key = TicketKey::new("https://example.org/browse/pay-12");
//! assert_eq!(key, TicketKey::new("PAY-12"));
//! ```

pub mod api;
pub mod conversation;
pub mod draft;
pub mod fold;
pub mod kind;
pub mod messages;
pub mod note;
pub mod project;
pub mod search;
pub mod status_file;
pub mod theme;
pub mod ticket;
pub mod title;
