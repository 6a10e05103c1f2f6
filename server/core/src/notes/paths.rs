//! The paths in `ficheiros` and `caminhos`, which are stored relative to the repository.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use memoria_format::file_names::without_line;
use memoria_store::files::real_path;
use memoria_store::{Scope, Settings};

/// Makes a path or a glob relative to the checkout. Models often give an absolute path, which would
/// mean nothing on another machine, or a path from the folder that they were started in.
pub(super) fn in_checkout(file: &str, scope: &Scope, settings: &Settings) -> String {
    let path = Path::new(file.trim());
    let below = scope.project.as_ref().and_then(|project| {
        let tops = [project.work_tree(), &project.checkout];
        let absolute = tops.iter().find_map(|top| path.strip_prefix(top).ok());
        absolute
            .map(Path::to_owned)
            .or_else(|| from_launch_folder(path, project.work_tree(), settings))
    });
    below
        .as_deref()
        .unwrap_or(path)
        .to_string_lossy()
        .replace(MAIN_SEPARATOR, "/")
        .trim_start_matches("./")
        .to_owned()
}

/// `path` as seen from `top`, if more of it exists below the launch folder than below `top`.
fn from_launch_folder(path: &Path, top: &Path, settings: &Settings) -> Option<PathBuf> {
    let launch = real_path(settings.working_folder.as_ref()?);
    let (mut folder, mut rest) = (
        launch.strip_prefix(top).ok()?,
        path.strip_prefix(".").unwrap_or(path),
    );
    let climbs = rest.starts_with("..");
    while let Ok(below) = rest.strip_prefix("..") {
        (folder, rest) = (folder.parent()?, below);
    }
    let is_there = climbs || existing_names(&top.join(folder), rest) > existing_names(top, rest);
    (is_there && path.is_relative()).then(|| folder.join(rest))
}

/// How many of the first names of `path` exist below `folder`.
fn existing_names(folder: &Path, path: &Path) -> usize {
    let mut reached = folder.to_owned();
    let exists = |name: &Component| {
        reached.push(without_line(&name.as_os_str().to_string_lossy()));
        reached.exists()
    };
    path.components().take_while(exists).count()
}
