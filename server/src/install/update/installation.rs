//! The installed program, and putting another in its place.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use memoria_store::{Error, Result};
use tempfile::TempDir;

const BUNDLE_PROGRAM: &str = "Contents/MacOS/memoria";
const STAGE_PREFIX: &str = ".memoria-update-";

/// The program's file, or the whole Memoria.app that it runs from.
pub struct Installation {
    pub path: PathBuf,
    is_bundle: bool,
}

impl Installation {
    pub fn of_this_program() -> Result<Self> {
        let program = env::current_exe()
            .and_then(dunce::canonicalize)
            .map_err(Error::io(Path::new("memoria")))?;
        Ok(
            match program
                .ancestors()
                .nth(3)
                .filter(|_| program.ends_with(BUNDLE_PROGRAM))
            {
                Some(bundle) => Self {
                    path: bundle.to_owned(),
                    is_bundle: true,
                },
                None => Self {
                    path: program,
                    is_bundle: false,
                },
            },
        )
    }

    /// A folder for the download, on the same file system, so that the swap is a rename.
    pub fn stage(&self) -> Result<TempDir> {
        let folder = self.path.parent().unwrap_or(&self.path);
        // Old staging folders are left by an update that was killed, or by Windows, which cannot
        // delete a program while it runs.
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(STAGE_PREFIX)
            {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        TempDir::with_prefix_in(STAGE_PREFIX, folder).map_err(Error::io(folder))
    }

    /// The program in an unpacked archive.
    pub fn program_in(stage: &Path) -> PathBuf {
        let bundle = Self::bundle_in(stage);
        let bare = stage
            .join("memoria")
            .join("memoria")
            .with_extension(env::consts::EXE_EXTENSION);
        if bundle.is_dir() {
            bundle.join(BUNDLE_PROGRAM)
        } else {
            bare
        }
    }

    pub fn replace_from(&self, stage: &Path) -> Result<()> {
        let new = if self.is_bundle {
            Self::bundle_in(stage)
        } else {
            Self::program_in(stage)
        };
        let replaced = match self.is_bundle || cfg!(windows) {
            true => self.replace_by_moving_aside(&new, &stage.join("previous")),
            false => fs::File::open(&new)
                .and_then(|file| file.sync_all())
                .and_then(|()| fs::rename(&new, &self.path)),
        };
        replaced.map_err(Error::io(&self.path))
    }

    /// Moves the installation aside, then `new` into its place. Neither a folder nor a running
    /// Windows program can be renamed over, but both can be renamed.
    fn replace_by_moving_aside(&self, new: &Path, aside: &Path) -> io::Result<()> {
        fs::rename(&self.path, aside)?;
        fs::rename(new, &self.path).or_else(|cause| fs::rename(aside, &self.path).and(Err(cause)))
    }

    fn bundle_in(stage: &Path) -> PathBuf {
        stage.join("memoria").join("Memoria.app")
    }
}
