//! Earlier versions of a file: `.historico/<source>/<relative path>/<number>-<time>-<reason>.md`.
//! Beside them, `<number>.from` holds the path that the file had up to that version, if it moved.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use memoria_format::util::{OrLog, hash};

use super::{confine, create_folder, rename};
use crate::root::Root;
use crate::{Error, Result};

const TIME_FORMAT: &str = "%Y%m%dT%H%M%S%z";
const ALWAYS_KEPT: usize = 20;
const DAY: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Replaced,
    Deleted,
}

#[derive(Clone, Debug)]
pub struct Version {
    /// The version's number, which rises with each version even when the clock is set back.
    pub number: u64,
    /// When the version was replaced or deleted.
    pub time: Timestamp,
    pub reason: Reason,
    pub path: PathBuf,
}

pub struct History {
    folder: PathBuf,
}

impl History {
    pub fn of(home: &Path, root: &Root, relative: &str) -> Result<Self> {
        let source = match root.path.starts_with(home) {
            true => root.policy.source.as_str().to_owned(),
            false => format!(
                "{}-{:016x}",
                root.policy.source.as_str(),
                hash(root.path.as_os_str().as_encoded_bytes())
            ),
        };
        Ok(Self {
            folder: confine(&home.join(".historico").join(source), relative)?,
        })
    }

    /// The file's earlier versions, newest first.
    pub fn versions(&self) -> Vec<Version> {
        let mut versions: Vec<Version> = self
            .entries()
            .filter_map(|entry| Version::at(entry.path()))
            .collect();
        versions.sort_by_key(|version| std::cmp::Reverse((version.number, version.time)));
        versions
    }

    /// The relative paths of the files below this history's path that have a history.
    pub fn files_below(&self) -> Vec<String> {
        let mut files = Vec::new();
        for entry in self
            .entries()
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        {
            let name = entry.file_name().to_string_lossy().into_owned();
            match memoria_format::file_names::markdown_stem(&name) {
                Some(_) => files.push(name),
                None => files.extend(
                    Self {
                        folder: entry.path(),
                    }
                    .files_below()
                    .iter()
                    .map(|below| format!("{name}/{below}")),
                ),
            }
        }
        files
    }

    /// Whether some file, present or deleted, has a history at this path.
    pub fn exists(&self) -> bool {
        self.folder.exists()
    }

    /// The path that the file had at a version, if it has moved since.
    pub fn former_path(&self, version: &Version) -> Option<String> {
        let moves = self.entries().filter_map(|entry| {
            let number: u64 = entry
                .file_name()
                .to_str()?
                .strip_suffix(".from")?
                .parse()
                .ok()?;
            (number >= version.number).then(|| (number, entry.path()))
        });
        fs::read_to_string(moves.min()?.1).or_log("read where a file was")
    }

    /// Where to record the path that the versions so far had, unless that is recorded already.
    pub(super) fn move_record(&self) -> Option<PathBuf> {
        let newest = self.versions().into_iter().next()?;
        Some(self.folder.join(format!("{:06}.from", newest.number))).filter(|path| !path.exists())
    }

    /// Makes an ordinary version of a deletion that has been undone.
    pub(super) fn undo_deletion(&self) -> Result<()> {
        let Some(last) = self.last_deletion() else {
            return Ok(());
        };
        let name = last.path.file_name().unwrap_or_default().to_string_lossy();
        rename(
            &last.path,
            &self.folder.join(name.replace("deleted", "replaced")),
        )
    }

    /// The newest version, if it is a deletion.
    pub fn last_deletion(&self) -> Option<Version> {
        self.versions()
            .into_iter()
            .next()
            .filter(|newest| newest.reason == Reason::Deleted)
    }

    pub(super) fn path_after(&self, newest: Option<&Version>, reason: Reason) -> PathBuf {
        let number = newest.map_or(1, |newest| newest.number + 1);
        let reason = if reason == Reason::Deleted {
            "deleted"
        } else {
            "replaced"
        };
        self.folder.join(format!(
            "{number:06}-{}-{reason}.md",
            Timestamp::now().strftime(TIME_FORMAT)
        ))
    }

    /// Beyond the newest twenty and the last week, keeps one version a day for three months, then
    /// one a month.
    pub(super) fn thin(&self) {
        let (now, mut periods) = (Timestamp::now().as_second(), HashSet::new());
        for version in self
            .versions()
            .into_iter()
            .skip(ALWAYS_KEPT)
            .filter(|version| version.reason == Reason::Replaced)
        {
            let age = now - version.time.as_second();
            let period = if age < 90 * DAY { DAY } else { 30 * DAY };
            if age > 7 * DAY && !periods.insert((period, version.time.as_second() / period)) {
                // A version that cannot be removed now is thinned next time.
                fs::remove_file(version.path).or_log("thin out the history");
            }
        }
    }

    /// Moves the versions to `other`, unless `other` has its own: two files' histories must not
    /// mix.
    pub(super) fn move_to(&self, other: &Self) -> Result<()> {
        if self.folder.exists() && !other.folder.exists() {
            if let Some(parent) = other.folder.parent() {
                create_folder(parent)?;
            }
            rename(&self.folder, &other.folder)?;
        }
        Ok(())
    }

    pub(super) fn erase(&self) -> Result<()> {
        if self.folder.exists() {
            fs::remove_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
        }
        Ok(())
    }

    fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten()
    }
}

impl Version {
    fn at(path: PathBuf) -> Option<Self> {
        let mut parts = path.file_stem()?.to_str()?.split('-');
        let number = parts.next()?.parse().ok()?;
        let time = Timestamp::strptime(TIME_FORMAT, parts.next()?).ok()?;
        let reason = if parts.next()? == "deleted" {
            Reason::Deleted
        } else {
            Reason::Replaced
        };
        Some(Self {
            number,
            time,
            reason,
            path,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_versions_thin_out_but_recent_and_deleted_ones_stay() {
        let folder = tempfile::tempdir().unwrap();
        let history = History {
            folder: folder.path().to_owned(),
        };
        let month_start = (Timestamp::now().as_second() / (30 * DAY) - 12) * 30 * DAY;
        for number in 0..60 {
            let time = if number < 30 {
                Timestamp::from_second(month_start + number * 3600).unwrap()
            } else {
                Timestamp::now()
            };
            let reason = if number == 3 { "deleted" } else { "replaced" };
            fs::write(
                folder.path().join(format!(
                    "{number}-{}-{reason}.md",
                    time.strftime(TIME_FORMAT)
                )),
                "x",
            )
            .unwrap();
        }
        history.thin();
        let kept: Vec<u64> = history
            .versions()
            .iter()
            .map(|version| version.number)
            .collect();
        assert_eq!(kept, (29..60).rev().chain([3]).collect::<Vec<_>>());
    }
}
