//! Turns `app/`, `style/` and `public/` into the folder that the server serves.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

use crate::root;
use crate::tools::{Tools, WASM, run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    Debug,
    Release,
}

/// Where a checkout builds its client. It has a target folder of its own, since cargo locks the server's.
pub fn workshop() -> PathBuf {
    root().join("target/client")
}

/// The finished client in a `workshop`: each asset, and `<asset>.gz` beside those that compress.
pub fn output(workshop: &Path) -> PathBuf {
    workshop.join("dist")
}

/// Every file that the client is made from.
pub fn inputs() -> Result<Vec<PathBuf>> {
    let sources = ["Cargo.lock", "Cargo.toml", "app", "public", "shared", "style"];
    Ok(sources.iter().map(|source| files(&root().join(source))).collect::<Result<Vec<_>>>()?.concat())
}

/// Builds the client, unless the one in `workshop` was made from the same inputs.
pub fn build(workshop: &Path, profile: Profile) -> Result<PathBuf> {
    let (output, stamp) = (output(workshop), workshop.join("inputs.hash"));
    let fingerprint = fingerprint(profile)?;
    if output.is_dir() && fs::read_to_string(&stamp).is_ok_and(|built| built == fingerprint) {
        return Ok(output);
    }
    fs::create_dir_all(workshop)?;
    fs::write(&stamp, "")?;

    let mut tools = Tools::default();
    tools.require_node(18)?;
    tools.require_target(WASM)?;
    tools.require_trunk()?;
    let app = root().join("app");
    tools.npm_install(&app)?;

    let mut trunk = tools.command("trunk");
    // trunk rejects the usual NO_COLOR=1.
    trunk.current_dir(&app).env("CARGO_TARGET_DIR", workshop).env_remove("NO_COLOR");
    trunk.args(["build", "--skip-version-check", "--dist"]).arg(&output);
    if profile == Profile::Release {
        trunk.arg("--release");
    }
    // Otherwise trunk downloads its favourite version even when another is installed.
    if let Some(version) = tools.output("wasm-opt", &["--version"]).split(' ').nth(2) {
        trunk.env("TRUNK_TOOLS_WASM_OPT", format!("version_{version}"));
    }
    run(&mut trunk)?;
    if profile == Profile::Release {
        compress(&output)?;
    }
    fs::write(stamp, fingerprint)?;
    Ok(output)
}

/// Replaces the folder `to` with a copy of a built client.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    for file in files(from)? {
        let copy = to.join(file.strip_prefix(from)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(&file, copy)?;
    }
    Ok(())
}

fn fingerprint(profile: Profile) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    profile.hash(&mut hasher);
    for file in inputs()? {
        (&file, fs::read(&file)?).hash(&mut hasher);
    }
    Ok(format!("{:x}", hasher.finish()))
}

/// gzip, because browsers other than Chromium ask for nothing newer over plain HTTP.
fn compress(output: &Path) -> Result<()> {
    for file in files(output)? {
        if file.extension().is_some_and(|kind| ["css", "html", "js", "svg", "wasm"].iter().any(|text| kind == *text)) {
            let mut encoder = GzEncoder::new(File::create(file.with_added_extension("gz"))?, Compression::best());
            io::copy(&mut File::open(&file)?, &mut encoder)?;
            encoder.finish()?;
        }
    }
    Ok(())
}

fn files(top: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(|it| it.file_name() != "node_modules") {
        let entry = entry.with_context(|| format!("cannot list {}", top.display()))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
