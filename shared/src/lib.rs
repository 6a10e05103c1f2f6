//! What the server and the client agree on. Does no I/O, and builds for WASM.

pub mod api;
pub mod catalogue;
pub mod fold;
pub mod kind;
pub mod note;
pub mod search;
pub mod ticket;
