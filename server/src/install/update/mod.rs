//! `memoria update`, and the daily look for a new version.

mod installation;
mod releases;

use std::io::IsTerminal;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use installation::Installation;
use memoria_shared::messages::Message;
use memoria_store::files::create_folder;
use memoria_store::{Error, Result, Settings};
use releases::{Prompts, Release, Releases, output};
use sha2::{Digest, Sha256};

use super::refuse;
use crate::terminal::Terminal;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const ARCHIVE: &str = env!("MEMORIA_ARCHIVE");
const CHECK_INTERVAL: Duration = Duration::from_secs(24 * 60 * 60);

/// Updates the program. It is replaced last, once its successor is verified and seen to start.
pub fn update(terminal: &Terminal) -> anyhow::Result<()> {
    let releases = Releases::find(&terminal.settings)?;
    let release = releases.newest(Prompts::Allowed)?;
    if !release.is_newer_than_this_program() {
        return terminal
            .print(&terminal.text(&Message::new("update-current").with("version", VERSION)));
    }
    terminal.tell(&Message::new("update-downloading").with("version", &release.version));
    let installation = Installation::of_this_program()?;
    let stage = installation.stage()?;
    fetch(&releases, &release, stage.path())?;
    let said = output(
        Command::new(Installation::program_in(stage.path())).arg("--version"),
        "--version",
    )?;
    if said.trim() != format!("memoria {}", release.version) {
        refuse(
            Message::new("update-wrong-version")
                .with("version", &release.version)
                .with("said", said.trim()),
        )?;
    }
    installation.replace_from(stage.path())?;
    let done = Message::new("update-done")
        .with("path", installation.path.display())
        .with("version", &release.version);
    terminal.print(&terminal.text(&done))
}

/// Downloads, verifies and unpacks this platform's archive in `stage`.
fn fetch(releases: &Releases, release: &Release, stage: &Path) -> Result<()> {
    let sums = releases.download(release, "SHA256SUMS", stage, false)?;
    let sums = fs::read_to_string(&sums).map_err(Error::io(&sums))?;
    let mut listed = sums
        .trim_start_matches('\u{feff}')
        .lines()
        .filter_map(|line| line.split_once(' '));
    let Some((expected, _)) = listed.find(|(_, file)| file.trim_matches([' ', '*']) == ARCHIVE)
    else {
        return refuse(
            Message::new("update-no-archive")
                .with("version", &release.version)
                .with("file", ARCHIVE),
        );
    };
    let archive = releases.download(release, ARCHIVE, stage, io::stderr().is_terminal())?;
    let actual = hex::encode(Sha256::digest(
        fs::read(&archive).map_err(Error::io(&archive))?,
    ));
    if !actual.eq_ignore_ascii_case(expected) {
        return refuse(Message::new("update-bad-checksum").with("file", ARCHIVE));
    }
    // Windows has a tar that reads zip files. With -o, root does not hand the files to the
    // archive's owner.
    output(
        Command::new("tar")
            .args(["-xof", ARCHIVE])
            .current_dir(stage),
        ARCHIVE,
    )
    .map(drop)
}

/// News of a newer version. Asks the repository at most once a day, which can take a while; any
/// failure is no news.
pub fn news(settings: &Settings) -> Option<Message> {
    if settings
        .variable("MEMORIA_SEM_UPDATE")
        .is_some_and(|switch| switch != "0")
    {
        return None;
    }
    let releases = Releases::find(settings).ok()?;
    let folder = settings.cache_folder();
    let answer = folder.join("newest-release");
    let age = fs::metadata(&answer)
        .and_then(|file| file.modified())
        .ok()
        .and_then(|time| time.elapsed().ok());
    if age.is_none_or(|age| age >= CHECK_INTERVAL) {
        // The answer file is written before asking, so that a failed attempt also counts as the
        // day's check.
        create_folder(&folder)
            .ok()
            .and_then(|()| fs::write(&answer, "").ok())?;
        fs::write(&answer, releases.newest(Prompts::Never).ok()?.tag).ok()?;
    }
    let release = Release::stable(&fs::read_to_string(answer).ok()?)
        .filter(Release::is_newer_than_this_program)?;
    Some(Message::new("update-available").with("version", release.version))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_switch_stops_the_daily_check_before_it_starts() {
        for (switch, is_checked) in [("1", false), ("0", true), ("", true)] {
            let user = tempfile::tempdir().unwrap();
            let variables = [
                ("MEMORIA_SEM_UPDATE", switch),
                ("MEMORY_APP_REPO_URL", user.path().to_str().unwrap()),
            ];
            let variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned()));
            let settings = Settings::new(variables, Some(user.path().to_owned()), None).unwrap();
            assert_eq!(news(&settings), None);
            assert_eq!(settings.cache_folder().exists(), is_checked, "{switch}");
        }
    }
}
