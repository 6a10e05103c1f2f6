//! Says where the client is. A release build makes it and embeds it; a debug build reads the one that
//! `cargo xtask client` last made, so that it needs no WASM toolchain.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memoria_build::client::{self, Profile};
use memoria_build::root;

/// Names an already built client, to use in place of building one.
const PREBUILT: &str = "MEMORIA_CLIENT_DIR";

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let prebuilt = env::var_os(PREBUILT).map(|folder| root().join(folder));
    let folder = if env::var("PROFILE")? == "release" {
        embed(prebuilt)?
    } else {
        prebuilt.unwrap_or_else(|| client::output(&client::workshop()))
    };
    println!("cargo::rustc-env=MEMORIA_ASSETS={}", folder.display());
    Ok(())
}

fn embed(prebuilt: Option<PathBuf>) -> Result<PathBuf> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let built = match prebuilt {
        Some(folder) => {
            ensure!(folder.join("index.html").is_file(), "{PREBUILT}: {} holds no built client", folder.display());
            watch(&folder);
            folder
        }
        None => {
            client::inputs()?.iter().for_each(|input| watch(input));
            // `cargo install` builds elsewhere, and should leave no build behind in its checkout.
            let workshop = if out.starts_with(root()) { client::workshop() } else { out.join("workshop") };
            client::build(&workshop, Profile::Release)?
        }
    };
    // A copy, because `cargo xtask client --debug` may replace the original before the next compilation.
    let embedded = out.join("client");
    client::copy(&built, &embedded)?;
    Ok(embedded)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
