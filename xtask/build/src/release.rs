//! What the program and its installers must agree on: `release.conf`, and the names of archives.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::root;

const ADDRESSES: [&str; 2] = ["MEMORY_APP_REPO_URL", "RELEASE_DOWNLOAD_URL"];

pub fn conf() -> PathBuf {
    root().join("release.conf")
}

/// Each address of `release.conf`, by name.
pub fn addresses() -> Result<Vec<(&'static str, String)>> {
    let text = fs::read_to_string(conf())?;
    ADDRESSES
        .into_iter()
        .map(|name| Ok((name, address(&text, name)?.to_owned())))
        .collect()
}

fn address<'a>(conf: &'a str, name: &str) -> Result<&'a str> {
    let mut settings = conf
        .trim_start_matches('\u{feff}')
        .lines()
        .filter_map(|line| line.split_once('='));
    let (_, value) = settings
        .rfind(|(key, _)| key.trim() == name)
        .with_context(|| format!("release.conf lacks {name}"))?;
    let value = value.trim().trim_matches(['"', '\'']);
    // The installers put the address between single quotes.
    let plain = value
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\'');
    ensure!(
        plain,
        "release.conf: {name} must be a URL with quotes, spaces and accents percent-encoded"
    );
    Ok(value)
}

/// The file name of a platform's release archive. `os` and `arch` are spelled as in
/// `std::env::consts`. Only Linux has archives both with and without the native window.
pub fn archive_name(os: &str, arch: &str, window: bool) -> String {
    let variant = if window && os == "linux" {
        "-window"
    } else {
        ""
    };
    let extension = if os == "windows" { "zip" } else { "tar.gz" };
    format!("memoria-{os}-{arch}{variant}.{extension}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_write_them() {
        for conf in [
            "URL=a://b?c=d",
            "\u{feff}URL = \"a://b?c=d\"\r\n",
            "# URL=old\nURL=\nURL='a://b?c=d'\n",
        ] {
            assert_eq!(address(conf, "URL").unwrap(), "a://b?c=d", "{conf:?}");
        }
    }

    #[test]
    fn an_address_cannot_become_part_of_an_installer_s_code() {
        assert!(address("URL=a'; echo 'b", "URL").is_err());
        assert!(address("# URL=a", "URL").is_err());
    }
}
