//! What `cargo xtask` and the server's build script share.

pub mod client;
pub mod release;
pub mod tools;

use std::path::Path;

/// The top folder of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders deep")
}
