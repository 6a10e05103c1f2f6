//! From an action to what triggers are matched against: where its files are, and what text it adds.

use std::path::{MAIN_SEPARATOR, Path};

use memoria_format::triggers::{Attempt, CommandLine, EditedFile, TextChange};
use memoria_format::util::OrLog;
use memoria_store::Settings;
use memoria_store::files::{read_text_at, real_path};
use memoria_store::project::CurrentProject;
use memoria_store::repository::Repository;
use unicode_normalization::UnicodeNormalization;

use super::{Action, Command, FileEdit};

/// An action as the rules of `project` see it. A read changes nothing, and sets no rule off.
pub(super) fn attempt(
    action: &Action,
    settings: &Settings,
    project: Option<&CurrentProject>,
) -> Attempt {
    match action {
        Action::Run(Command {
            line,
            shell,
            folder,
        }) => {
            let programs = CommandLine::new(line, *shell);
            let located = |path: &String| {
                let path = if path.starts_with('~') {
                    settings.absolute(path)
                } else {
                    folder.join(path)
                };
                (locate(&path, settings, project), None)
            };
            let files = programs.written_paths().iter().map(located).collect();
            Attempt {
                command: Some((programs, TextChange::new("", line))),
                files,
            }
        }
        Action::Read(_) => Attempt::default(),
        Action::Edit(edits) => {
            let changed = |FileEdit { path, old, new }: &FileEdit| {
                let whole = || {
                    Some(
                        read_text_at(path)
                            .or_log("read the file to be replaced")??
                            .text()
                            .to_owned(),
                    )
                };
                let old = old.clone().or_else(whole).unwrap_or_default();
                (
                    locate(path, settings, project),
                    Some(TextChange::new(&old, new)),
                )
            };
            Attempt {
                command: None,
                files: edits.iter().map(changed).collect(),
            }
        }
    }
}

/// The file's path in each form that a trigger may be written in.
pub(super) fn locate(
    path: &Path,
    settings: &Settings,
    project: Option<&CurrentProject>,
) -> EditedFile {
    let file = real_path(path);
    let repository = file.parent().and_then(Repository::around);
    // An agent may edit in a linked worktree while the conversation's folder is another.
    let own = repository
        .as_ref()
        .filter(|around| project.is_some_and(|own| own.checkout == around.main_checkout));
    let top = own
        .map(|repository| repository.work_tree.as_path())
        .or(project.map(CurrentProject::work_tree));
    let in_project = top.and_then(|top| file.strip_prefix(top).ok());
    let relative = in_project
        .or_else(|| file.strip_prefix(&repository.as_ref()?.work_tree).ok())
        .unwrap_or(&file);
    let from_home = settings.user_home.iter().flat_map(|home| {
        [path.strip_prefix(home), file.strip_prefix(real_path(home))]
            .map(|below| Some(Path::new("~").join(below.ok()?)))
    });
    EditedFile {
        relative: slashed(relative).trim_start_matches('/').to_owned(),
        absolute: [path.to_owned(), file.clone()]
            .into_iter()
            .chain(from_home.flatten())
            .map(slashed)
            .collect(),
        is_in_project: in_project.is_some(),
        top: in_project.and(top).map(slashed),
    }
}

fn slashed(path: impl AsRef<Path>) -> String {
    path.as_ref()
        .to_string_lossy()
        .replace(MAIN_SEPARATOR, "/")
        .nfc()
        .collect()
}
