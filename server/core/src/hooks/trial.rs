//! Trying the hook's own matcher on what a person types: the folder and the actions of any trial,
//! and the trial of a rule that is not saved yet.

use std::path::{Path, PathBuf};

use memoria_format::limits;
use memoria_format::project_name::{GLOBAL, INBOX, project_key};
use memoria_format::triggers::Shell;
use memoria_index::{Freshness, lookup};
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Details};
use memoria_store::project::CurrentProject;
use memoria_store::sources::auto_memory::{self, HOME_PROJECT};
use memoria_store::{Error, Result, Scope, Settings};

use super::attempt::attempt;
use super::{Action, BEFORE_ACTION, Command, FileEdit};
use crate::{Memory, notes};

/// How a sample set a rule off.
pub struct Tried {
    pub trigger: String,
    /// Whether the sample was taken as an edit of a file, and not as a command.
    pub is_edit: bool,
    /// Whether the rule is global, or its project has a checkout on this machine.
    pub has_place: bool,
}

/// The first trigger that `sample` would set off once `rule` is saved, in the memory `id` or in a
/// new note. The sample is taken as a command, and then as a file that is edited or as the text
/// that an edit adds to `file`. Refuses the triggers that a save would, and a match that the hook
/// would never look for.
pub fn try_rule(
    memory: &Memory,
    id: Option<&str>,
    rule: &Changes,
    sample: &str,
    file: Option<&str>,
) -> Result<Option<Tried>> {
    let length = sample.len() + file.map_or(0, str::len);
    limits::check("error-query-too-long", length, limits::QUERY_BYTES)?;
    let (settings, scope, sample) = (memory.settings(), memory.scope()?, sample.trim());
    let triggers = notes::checked_triggers(rule, &Details::default(), &scope, settings)?;
    let project = rule.project.as_deref().unwrap_or_default();
    let is_global = project_key(project) == GLOBAL;
    let own_folder = match trial_folder(memory, project) {
        Err(Error::Refused(_)) => None,
        folder => folder?,
    };
    let has_place = is_global || own_folder.as_deref().is_some_and(Path::is_dir);
    // A global rule has no checkout of its own, and its relative paths need one.
    let current = own_folder
        .into_iter()
        .chain([imagined_folder()])
        .find_map(|folder| CurrentProject::at(&folder, settings, &scope.config));
    let folder = current
        .as_ref()
        .map(|current| current.work_tree().to_owned())
        .unwrap_or_default();
    let edited = match file {
        Some(file) => Some((file.trim(), sample)),
        None => may_be_path(sample, &triggers).then_some((sample, "")),
    };
    let edit = edited.map(|(path, added)| editing(path, added, &folder, settings));
    let run = running(sample, &folder);
    let tried = [run].into_iter().chain(edit).find_map(|action| {
        let fired = attempt(&action, settings, current.as_ref()).fires(&triggers, is_global)?;
        Some(Tried {
            trigger: fired.trigger.to_owned(),
            is_edit: matches!(action, Action::Edit(_)),
            has_place,
        })
    });
    if tried.is_some()
        && let Some(reason) = obstacle(memory, &scope, id, rule)?
    {
        return Err(Error::Refused(Message::new(reason)));
    }
    Ok(tried)
}

/// A folder in which a conversation would be in `project`, for trying that project's hooks from
/// elsewhere. With no project, it is the user's home folder.
pub fn trial_folder(memory: &Memory, project: &str) -> Result<Option<PathBuf>> {
    let (settings, scope, key) = (memory.settings(), memory.scope()?, project_key(project));
    if project.is_empty() || key == GLOBAL {
        return Ok(settings.user_home.clone());
    }
    let is_it = |name: &str| project_key(name) == key;
    let bound = scope.config.projects.iter().filter(|(name, _)| is_it(name));
    let roots = scope.roots.iter().filter(|root| {
        *root.policy == auto_memory::POLICY && root.project.as_deref().is_some_and(is_it)
    });
    // A project that is only a folder of notes is tried in a checkout that does not exist.
    // Auto-memory is found only from its real one.
    let imagined = imagined_folder().join(project);
    let imagined = roots.clone().next().is_none().then_some(imagined);
    let found = (scope
        .current_if(project)
        .map(|it| it.work_tree().to_owned())
        .into_iter())
    .chain(roots.filter_map(|root| auto_memory::origin(root, settings)))
    .chain(bound.flat_map(|(_, project)| project.checkouts.clone()))
    .chain(imagined)
    .find(|folder| {
        CurrentProject::at(folder, settings, &scope.config).is_some_and(|it| it.name.key() == key)
    });
    match found {
        None if key == HOME_PROJECT => Ok(settings.user_home.clone()),
        None => Err(Error::Refused(
            Message::new("try-no-folder").with("project", project),
        )),
        found => Ok(found),
    }
}

fn imagined_folder() -> PathBuf {
    std::env::temp_dir().join("memoria-trial")
}

pub(super) fn running(line: &str, folder: &Path) -> Action {
    Action::Run(Command {
        line: line.to_owned(),
        shell: Shell::Posix,
        folder: folder.to_owned(),
    })
}

/// An edit that adds text to a file, whose path may start at `folder` or with `~`.
pub(super) fn editing(path: &str, added: &str, folder: &Path, settings: &Settings) -> Action {
    let path = if path.starts_with('~') {
        settings.absolute(path)
    } else {
        folder.join(path.replace('\\', "/"))
    };
    Action::Edit(vec![FileEdit {
        path,
        old: Some(String::new()),
        new: added.to_owned(),
    }])
}

/// Whether a sample may be a file's path. `cat a.sql` is not, or `*.sql` would seem to fire on it.
fn may_be_path(sample: &str, rule: &Details) -> bool {
    let Some((first_word, _)) = sample.split_once(' ') else {
        return true;
    };
    first_word.contains(['/', '\\']) || rule.paths.iter().any(|path| path.contains(' '))
}

/// The id of the message that says why the hook would not consider the rule at all.
fn obstacle(
    memory: &Memory,
    scope: &Scope,
    id: Option<&str>,
    rule: &Changes,
) -> Result<Option<&'static str>> {
    let project = project_key(rule.project.as_deref().unwrap_or_default());
    let is_untrusted = id
        .and_then(|id| scope.locate(id))
        .is_some_and(|(root, _)| !root.policy.holds_rules && root.annotations.is_none());
    let is_superseded = memory.read(scope, Freshness::Background, |snapshot| {
        let row = id.and_then(|id| lookup::find(snapshot, id, true).ok());
        Ok(row.is_some_and(|row| row.card.superseded))
    })?;
    let obstacles = [
        (project.is_empty() || project == INBOX, "trial-no-project"),
        (rule.retired == Some(true), "trial-retired"),
        (is_superseded, "trial-superseded"),
        (is_untrusted, "trial-untrusted"),
        (
            scope.config.hooks.get(BEFORE_ACTION) == Some(&false),
            "trial-hook-off",
        ),
    ];
    Ok(obstacles
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason)))
}
