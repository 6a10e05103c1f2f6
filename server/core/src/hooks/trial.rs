//! Trying a rule that is not saved yet, with the hook's own matcher.

use memoria_format::limits;
use memoria_format::project_name::{GLOBAL, INBOX, project_key};
use memoria_format::triggers::Shell;
use memoria_index::{Freshness, lookup};
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Details};
use memoria_store::project::CurrentProject;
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
    let checkout = checkout_of(project, &scope, settings);
    let has_place = is_global || checkout.is_some();
    // A project with no checkout on this machine is tried in one that does not exist.
    let imagined = std::env::temp_dir().join("memoria-trial");
    let current = checkout.or_else(|| CurrentProject::at(&imagined, settings, &scope.config));
    let folder = current
        .as_ref()
        .map(|current| current.work_tree().to_owned())
        .unwrap_or_default();
    let edited = match file {
        Some(file) => Some((file.trim(), sample)),
        None => may_be_path(sample, &triggers).then_some((sample, "")),
    };
    let edit = edited.map(|(path, added)| {
        Action::Edit(vec![FileEdit {
            path: match path.starts_with('~') {
                true => settings.absolute(path),
                false => folder.join(path.replace('\\', "/")),
            },
            old: Some(String::new()),
            new: added.to_owned(),
        }])
    });
    let run = Action::Run(Command {
        line: sample.to_owned(),
        shell: Shell::Posix,
        folder,
    });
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

fn checkout_of(project: &str, scope: &Scope, settings: &Settings) -> Option<CurrentProject> {
    scope.current_if(project).cloned().or_else(|| {
        let projects = scope.config.projects.iter();
        projects
            .filter(|(name, _)| project_key(name) == project_key(project))
            .flat_map(|(_, project)| &project.checkouts)
            .find_map(|top| CurrentProject::at(top, settings, &scope.config))
    })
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
