//! Builds Memória's client, for both `cargo xtask` and the server's build script.
//!
//! - [`client`] turns the client's sources into the files that the server serves.
//! - [`tools`] finds the programs that a build needs, and installs the missing ones.
//! - [`release`] holds the addresses and archive names that the program shares with its installers.
//!
//! A build only reads the sources. It writes to cargo's target folder and to [`tools::cache`].
//!
//! ```
//! use memoria_build::{client, release, root, target_dir};
//!
//! // The client is built from `app/`, among other folders, into the target folder.
//! assert!(client::inputs()?.contains(&root().join("app/index.html")));
//! assert_eq!(client::output(&client::build_folder()), target_dir().join("client/dist"));
//!
//! assert_eq!(release::archive_name("linux", "x86_64", false), "memoria-linux-x86_64.tar.gz");
//! # anyhow::Ok(())
//! ```

pub mod client;
pub mod release;
pub mod tools;

use std::env;
use std::path::{Path, PathBuf};

/// The top folder of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this crate is two folders deep")
}

/// The folder for build output: `CARGO_TARGET_DIR`, or else `target`. A relative path starts at
/// [`root`].
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}
