//! From an action to what triggers are matched against: where its files are, and what text it adds.

use std::path::{MAIN_SEPARATOR, Path};

use memoria_format::limits;
use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::triggers::{
    Attempt, CommandLine, EditedFile, Shell, TextChange, check_triggers,
};
use memoria_format::util::OrLog;
use memoria_shared::note::Details;
use memoria_store::files::{read_text_at, real_path};
use memoria_store::project::CurrentProject;
use memoria_store::repository::Repository;
use memoria_store::{Result, Settings};
use unicode_normalization::UnicodeNormalization;

use super::{Action, Command, FileEdit};
use crate::Memory;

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

/// The first trigger of a rule of `project` that `sample` sets off, taken as a command and as a
/// file that is edited, or else as the text that an edit adds to `file`. Refuses the triggers that
/// a save would.
pub fn try_rule(
    memory: &Memory,
    project: &str,
    rule: &Details,
    sample: &str,
    file: Option<&str>,
) -> Result<Option<String>> {
    let length = sample.len() + file.map_or(0, str::len);
    limits::check("error-query-too-long", length, limits::QUERY_BYTES)?;
    check_triggers(rule)?;
    let (settings, scope, sample) = (memory.settings(), memory.scope()?, sample.trim());
    let bound = scope
        .config
        .projects
        .iter()
        .filter(|(name, _)| project_key(name) == project_key(project));
    let bound = bound
        .flat_map(|(_, project)| &project.checkouts)
        .find_map(|top| CurrentProject::at(top, settings, &scope.config));
    let is_global = project_key(project) == GLOBAL;
    // A project with no checkout on this machine is tried in one that does not exist.
    let imagined = || {
        CurrentProject::at(
            &std::env::temp_dir().join("memoria-trial"),
            settings,
            &scope.config,
        )
    };
    let current = scope
        .current_if(project)
        .cloned()
        .or(bound)
        .or_else(imagined);
    let folder = current
        .as_ref()
        .map(|current| current.work_tree().to_owned())
        .unwrap_or_default();
    let (edited, added) = file.map_or((sample, ""), |file| (file.trim(), sample));
    let path = if edited.starts_with('~') {
        settings.absolute(edited)
    } else {
        folder.join(edited.replace('\\', "/"))
    };
    let edit = FileEdit {
        path,
        old: Some(String::new()),
        new: added.to_owned(),
    };
    let actions = [
        Action::Run(Command {
            line: sample.to_owned(),
            shell: Shell::Posix,
            folder,
        }),
        Action::Edit(vec![edit]),
    ];
    let fired = actions
        .iter()
        .find_map(|action| attempt(action, settings, current.as_ref()).fires(rule, is_global));
    Ok(fired.map(|fired| fired.trigger.to_owned()))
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
