//! Builds the client, for `cargo xtask` and for the server's build script.

pub mod client;
pub mod tools;

use std::path::Path;

/// The top folder of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders deep")
}
