//! Tells the program where its client and its releases are. A release build makes the client and
//! embeds it. A debug build reads the client that `cargo xtask client` last made, and so needs no
//! WASM toolchain.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use memoria_build::client::{self, Profile};
use memoria_build::{release, root, target_dir};

/// Names an already built client, to use in place of building one.
const PREBUILT: &str = "MEMORIA_CLIENT_DIR";

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let prebuilt = env::var_os(PREBUILT).map(|folder| root().join(folder));
    let folder = if env::var("PROFILE")? == "release" {
        embed(prebuilt, &out)?
    } else {
        prebuilt.unwrap_or_else(|| client::output(&client::build_folder()))
    };
    let folder = folder.to_str().context("the build's path is not Unicode")?;
    let declaration = format!(
        "#[derive(rust_embed::Embed)] #[folder = {folder:?}] #[allow_missing = true] struct Client;"
    );
    fs::write(out.join("client.rs"), declaration)?;

    watch(&release::conf());
    for (name, address) in release::addresses()? {
        println!("cargo::rustc-env=BUILT_{name}={address}");
    }
    let (os, arch) = (
        env::var("CARGO_CFG_TARGET_OS")?,
        env::var("CARGO_CFG_TARGET_ARCH")?,
    );
    println!(
        "cargo::rustc-env=MEMORIA_ARCHIVE={}",
        release::archive_name(&os, &arch, cfg!(feature = "window"))
    );
    if cfg!(feature = "wine") && os == "windows" {
        // Wine maps a program that is aligned to pages, and reads any other whole at each start.
        println!("cargo::rustc-link-arg-bins=-Wl,--file-alignment=4096");
    }
    Ok(())
}

fn embed(prebuilt: Option<PathBuf>, out: &Path) -> Result<PathBuf> {
    let built = match prebuilt {
        Some(folder) => {
            ensure!(
                folder.join("index.html").is_file(),
                "{PREBUILT}: {} holds no built client",
                folder.display()
            );
            watch(&folder);
            folder
        }
        None => {
            client::inputs()?.iter().for_each(|input| watch(input));
            // `cargo install --git` and `--target-dir` build in a folder that only `OUT_DIR`
            // reveals. The client is then built there too, so that nothing is written to the
            // checkout.
            let build_folder = if out.starts_with(target_dir()) {
                client::build_folder()
            } else {
                out.join("client-build")
            };
            client::build(&build_folder, Profile::Release)?
        }
    };
    // The program embeds a copy of the client, because `cargo xtask client --debug` may replace the
    // original before the next compilation.
    let embedded = out.join("client");
    client::copy(&built, &embedded)?;
    Ok(embedded)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
