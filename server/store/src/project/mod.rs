//! Which project a request is made from.

mod current;
mod lookup;

use std::fs;
use std::path::Path;

pub use current::CurrentProject;
use memoria_format::project_name::ProjectName;

/// A project's name as its folder in `home` is spelled, if it has a folder.
pub fn spelled_as_in(home: &Path, name: ProjectName) -> ProjectName {
    let folders = fs::read_dir(home)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    name.spelled_as_in(folders.filter_map(|entry| entry.file_name().into_string().ok()))
}
