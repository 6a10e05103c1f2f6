//! Turns `app/`, `style/` and `public/` into the folder that the server serves.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

use crate::tools::{Tools, WASM, announce, run};
use crate::{root, target_dir};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    Debug,
    Release,
}

/// The folder in which the client is built. The client cannot share the server's target folder,
/// because cargo keeps that one locked while the server's build script runs.
pub fn build_folder() -> PathBuf {
    target_dir().join("client")
}

/// The finished client in a build folder: each asset, and `<asset>.gz` beside those that
/// compress.
pub fn output(build_folder: &Path) -> PathBuf {
    build_folder.join("dist")
}

/// Every file that the client is made from.
pub fn inputs() -> Result<Vec<PathBuf>> {
    let sources = [
        "Cargo.lock",
        "Cargo.toml",
        "app",
        "public",
        "shared",
        "style",
    ];
    Ok(sources
        .iter()
        .map(|source| files(&root().join(source)))
        .collect::<Result<Vec<_>>>()?
        .concat())
}

/// Builds the client, unless the one in `build_folder` was made from the same inputs.
pub fn build(build_folder: &Path, profile: Profile) -> Result<PathBuf> {
    let (output, stamp) = (output(build_folder), build_folder.join("inputs.hash"));
    let fingerprint = fingerprint(profile)?;
    if output.is_dir() && fs::read_to_string(&stamp).is_ok_and(|built| built == fingerprint) {
        return Ok(output);
    }
    fs::create_dir_all(build_folder)?;
    fs::write(&stamp, "")?;

    let mut tools = Tools::default();
    tools.require_node(18)?;
    tools.require_target(WASM)?;
    tools.require_trunk()?;
    let page = build_folder.join("page");
    stage_page(&page)?;
    tools.npm_install(&page)?;

    let mut trunk = tools.command("trunk");
    // trunk rejects the usual NO_COLOR=1.
    trunk
        .current_dir(root().join("app"))
        .env("CARGO_TARGET_DIR", build_folder)
        .env_remove("NO_COLOR");
    trunk
        .args(["build", "--locked", "--skip-version-check", "--dist"])
        .arg(&output)
        .arg(page.join("index.html"));
    if profile == Profile::Release {
        trunk.arg("--release");
    }
    // Unless trunk is told the installed version of wasm-opt, it downloads its own default version.
    if let Some(version) = tools.output("wasm-opt", &["--version"]).split(' ').nth(2) {
        trunk.env("TRUNK_TOOLS_WASM_OPT", format!("version_{version}"));
    } else if profile == Profile::Release {
        announce(
            "wasm-opt, through trunk unless trunk has it already,",
            "trunk's cache folder",
        );
    }
    run(&mut trunk)?;
    if profile == Profile::Release {
        compress(&output)?;
    }
    fs::write(stamp, fingerprint)?;
    Ok(output)
}

/// Copies `index.html` and npm's two files from `app/` to the folder `page`, so that `node_modules`
/// can be installed beside them. The copy's links that start with `../` still lead to the
/// repository.
fn stage_page(page: &Path) -> Result<()> {
    fs::create_dir_all(page)?;
    let repository = link(page, root())?;
    for name in ["index.html", "package.json", "package-lock.json"] {
        let mut text = fs::read_to_string(root().join("app").join(name))?;
        if name == "index.html" {
            text = text.replace("href=\"../", &format!("href=\"{repository}/"));
        }
        // A newer lock file makes npm install again, so an unchanged file is not rewritten.
        if !fs::read_to_string(page.join(name)).is_ok_and(|staged| staged == text) {
            fs::write(page.join(name), text)?;
        }
    }
    Ok(())
}

/// The link from a page in the folder `from` to the folder `to`. The link is relative, because
/// trunk drops the leading `/` of an absolute one.
fn link(from: &Path, to: &Path) -> Result<String> {
    let (real_from, real_to) = (from.canonicalize()?, to.canonicalize()?);
    let path = match real_from
        .ancestors()
        .enumerate()
        .find(|(_, ancestor)| real_to.starts_with(ancestor))
    {
        Some((steps_up, common)) => Path::new(".")
            .join(PathBuf::from_iter(vec![".."; steps_up]))
            .join(real_to.strip_prefix(common)?),
        // On Windows, no relative path leads to another drive.
        None => to.to_owned(),
    };
    let link = path
        .to_str()
        .context("the repository's path is not Unicode")?;
    ensure!(
        !link.contains('"'),
        "cannot build the client from a path with a double quote: {}",
        to.display()
    );
    Ok(link.trim_end_matches(std::path::is_separator).to_owned())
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

/// Writes `<asset>.gz` beside each asset that compresses well. The format is gzip because browsers
/// other than Chromium ask for nothing newer over plain HTTP.
fn compress(output: &Path) -> Result<()> {
    for file in files(output)? {
        if file.extension().is_some_and(|kind| {
            ["css", "html", "js", "svg", "wasm"]
                .iter()
                .any(|text| kind == *text)
        }) {
            let mut encoder = GzEncoder::new(
                File::create(file.with_added_extension("gz"))?,
                Compression::best(),
            );
            io::copy(&mut File::open(&file)?, &mut encoder)?;
            encoder.finish()?;
        }
    }
    Ok(())
}

fn files(top: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(top)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|it| it.file_name() != "node_modules")
    {
        let entry = entry.with_context(|| format!("cannot list {}", top.display()))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_relative_wherever_the_page_is() {
        for (from, to, expected) in [
            ("xtask/build", "", "./../.."),
            ("app/src", "style", "./../../style"),
        ] {
            assert_eq!(
                link(&root().join(from), &root().join(to))
                    .unwrap()
                    .replace('\\', "/"),
                expected
            );
        }
    }
}
