//! `cargo xtask dist`: this platform's archive, the checksums and the installers, in `target/dist`.

use std::env::consts::{ARCH, EXE_EXTENSION, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use memoria_build::tools::{Tools, run};
use memoria_build::{release, root, target_dir};
use sha2::{Digest, Sha256};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn folder() -> PathBuf {
    target_dir().join("dist")
}

/// Builds the whole product, and returns its binary.
pub fn release_binary(tools: &Tools, window: bool) -> Result<PathBuf> {
    let target = target_dir();
    let mut cargo = tools.command("cargo");
    cargo
        .args(["build", "--locked", "--release", "--package", "memoria"])
        .env("CARGO_TARGET_DIR", &target);
    run(cargo.args(window.then_some("--features=window")))?;
    Ok(target.join("release/memoria").with_extension(EXE_EXTENSION))
}

/// Adds this platform's archive to the folder. macOS and Windows always get the window.
pub fn build_archive(tools: &Tools, window: bool) -> Result<()> {
    let binary = release_binary(tools, window || OS != "linux")?;
    let stage = tempfile::tempdir()?;
    lay_out(&stage.path().join("memoria"), OS, &binary)?;
    if OS == "macos" {
        // Apple Silicon runs only signed code. This signature needs no certificate, and vouches for
        // nobody.
        run(tools
            .command("codesign")
            .args(["--force", "--sign", "-"])
            .arg(stage.path().join("memoria/Memoria.app")))?;
    }
    fs::create_dir_all(folder())?;
    // Not looked up on PATH, where Git for Windows puts a tar that cannot write a zip.
    let mut tar = std::process::Command::new("tar");
    tar.env("COPYFILE_DISABLE", "1").current_dir(stage.path());
    run(tar
        .arg("-acf")
        .arg(folder().join(release::archive_name(OS, ARCH, window)))
        .arg("memoria"))
}

/// Writes the installers, and the checksums of all that is in the folder.
pub fn finish() -> Result<()> {
    for installer in ["install.sh", "install.ps1"] {
        fs::write(folder().join(installer), fill_in(installer)?)?;
    }
    let mut names = fs::read_dir(folder())?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<Result<Vec<_>>>()?;
    names.retain(|name| name != "SHA256SUMS");
    names.sort();
    let mut sums = String::new();
    for name in names {
        sums += &format!(
            "{}  {}\n",
            hex::encode(Sha256::digest(fs::read(folder().join(&name))?)),
            name.display()
        );
    }
    Ok(fs::write(folder().join("SHA256SUMS"), sums)?)
}

fn lay_out(top: &Path, os: &str, binary: &Path) -> Result<()> {
    let (program, icon, icon_folder) = match os {
        "macos" => (
            "Memoria.app/Contents/MacOS/memoria",
            "packaging/icon.icns",
            "Memoria.app/Contents/Resources",
        ),
        "windows" => ("memoria.exe", "packaging/icon.ico", ""),
        _ => ("memoria", "public/icon.svg", ""),
    };
    let program = top.join(program);
    fs::create_dir_all(program.parent().unwrap_or(top))?;
    fs::copy(binary, program)?;
    for (file, folder) in [(icon, icon_folder), ("LICENSE", ""), ("README.md", "")] {
        let file = root().join(file);
        fs::create_dir_all(top.join(folder))?;
        fs::copy(
            &file,
            top.join(folder).join(file.file_name().unwrap_or_default()),
        )?;
    }
    if os == "macos" {
        fs::write(
            top.join("Memoria.app/Contents/Info.plist"),
            fill_in("Info.plist")?,
        )?;
    }
    Ok(())
}

/// A file of `packaging/`, with its `@NAME@` placeholders replaced.
fn fill_in(template: &str) -> Result<String> {
    let mut text = fs::read_to_string(root().join("packaging").join(template))?;
    let version = [
        ("VERSION", format!("v{VERSION}")),
        ("NUMBER", VERSION.to_owned()),
    ];
    for (name, value) in release::addresses()?.into_iter().chain(version) {
        text = text.replace(&format!("@{name}@"), &value);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mac_bundle_holds_what_its_property_list_names() {
        let top = tempfile::tempdir().unwrap();
        lay_out(top.path(), "macos", &root().join("LICENSE")).unwrap();
        let contents = top.path().join("Memoria.app/Contents");
        let list = fs::read_to_string(contents.join("Info.plist")).unwrap();
        for (folder, file) in [("MacOS", "memoria"), ("Resources", "icon.icns")] {
            assert!(
                list.contains(&format!("<string>{file}</string>"))
                    && contents.join(folder).join(file).is_file()
            );
        }
        assert!(list.contains(VERSION) && !list.contains('@'));
    }
}
