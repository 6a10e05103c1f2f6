//! Binding, hiding and renaming the current project.

use memoria_format::project_name::{GLOBAL, INBOX, ProjectName, project_key};
use memoria_format::util::OrLog;
use memoria_index::{Freshness, lookup};
use memoria_shared::messages::Message;
use memoria_shared::note::Changes;
use memoria_shared::search::Filter;
use memoria_store::config::{Config, ProjectConfig};
use memoria_store::project::{CurrentProject, spelled_as_in};
use memoria_store::{Error, Result};

use crate::journal::Journal;
use crate::{Memory, annotations, notes, queries};

pub fn current_project(memory: &Memory) -> Result<Option<CurrentProject>> {
    Ok(memory.scope()?.project)
}

/// The project called `name`, or else the current one.
pub fn project_or_current(memory: &Memory, name: Option<&str>) -> Result<ProjectName> {
    match name {
        Some(name) => Ok(spelled_as_in(
            &memory.settings().home,
            ProjectName::new(name)?,
        )),
        None => Ok(current_project(memory)?
            .ok_or_else(no_current_project)?
            .name),
    }
}

/// Makes `project` the project of the working folder's repository. A private repository stays
/// private, so it cannot join a project that models can read.
pub fn bind_project(memory: &Memory, project: &ProjectName) -> Result<()> {
    let scope = memory.scope()?;
    let current = scope.project.as_ref().ok_or_else(no_current_project)?;
    if current.is_private(&scope.config)
        && !scope.is_private(project)
        && ([GLOBAL, INBOX].contains(&&*project.key()) || has_memories(memory, project)?)
    {
        return Err(Error::Refused(
            Message::new("error-bind-to-public").with("name", project),
        ));
    }
    Config::lock_and_change(memory.settings(), |config| {
        current.bind(project, config);
        Ok(())
    })
}

pub fn is_private(memory: &Memory, project: &ProjectName) -> Result<bool> {
    Ok(memory.scope()?.is_private(project))
}

/// Sets a project's privacy, then renames it or merges it into one that exists. Nothing changes
/// unless both can be done. Returns how many notes moved.
pub fn change_project(
    memory: &Memory,
    project: &ProjectName,
    private: Option<bool>,
    new: Option<&ProjectName>,
) -> Result<usize> {
    if private.map_or_else(|| is_private(memory, project), Ok)?
        && let Some(name) = new
            .into_iter()
            .chain([project])
            .find(|name| [GLOBAL, INBOX].contains(&&*name.key()))
    {
        return Err(Error::Refused(
            Message::new("error-cannot-be-private").with("name", name),
        ));
    }
    let notes = new
        .map(|new| notes_to_move(memory, project, new))
        .transpose()?
        .unwrap_or_default();
    if let Some(private) = private {
        set_private(memory, project, private)?;
    }
    if let Some(new) = new {
        rename_project(memory, project, new, &notes)?;
    }
    Ok(notes.len())
}

pub fn has_memories(memory: &Memory, project: &ProjectName) -> Result<bool> {
    let named = [project.to_string()];
    memory.read(
        &memory.scope_naming(&named)?,
        Freshness::Current,
        |snapshot| lookup::has_memories(snapshot, &named),
    )
}

/// Makes a project private or public. Models see a private project only from inside it.
fn set_private(memory: &Memory, project: &ProjectName, private: bool) -> Result<()> {
    let current = current_project(memory)?.filter(|current| current.name.key() == project.key());
    Config::lock_and_change(memory.settings(), |config| {
        // Without the binding, any folder of the same name would count as inside the project.
        current.inspect(|current| current.bind(project, config));
        config
            .projects
            .entry(config.name_of(project))
            .or_default()
            .private = private;
        Ok(())
    })
}

/// The ids of the notes that a rename moves, if it can move them all.
fn notes_to_move(memory: &Memory, old: &ProjectName, new: &ProjectName) -> Result<Vec<String>> {
    if old.key() == new.key() {
        return Err(Error::Refused(
            Message::new("error-same-project").with("name", old),
        ));
    }
    let scope = memory.scope()?;
    let mut configured = scope
        .config
        .projects
        .keys()
        .chain(scope.config.folders.iter().map(|folder| &folder.name));
    let is_named = scope.current_if(old.as_str()).is_some()
        || configured.any(|name| project_key(name) == old.key());
    if !is_named && !has_memories(memory, old)? {
        return Err(Error::NotFound(
            Message::new("error-no-such-project").with("name", old),
        ));
    }
    // The rename is refused if the journal's settings are wrong.
    Journal::open(memory)?;
    let filter = Filter {
        projects: vec![old.to_string()],
        sources: vec![scope.notes().policy.source],
        ..Filter::default()
    };
    let notes: Vec<String> = queries::cards(memory, &filter, usize::MAX)?
        .into_iter()
        .map(|card| card.id)
        .collect();
    for opened in notes.iter().filter_map(|id| scope.open(id).transpose()) {
        let opened = opened?;
        memoria_format::document::edit::check_editable(&opened.file, &opened.relative)?;
    }
    Ok(notes)
}

fn rename_project(
    memory: &Memory,
    old: &ProjectName,
    new: &ProjectName,
    notes: &[String],
) -> Result<()> {
    // Both names are private while the notes move, so that an interruption exposes nothing.
    if is_private(memory, old)? {
        set_private(memory, new, true)?;
    }
    let changes = Changes {
        project: Some(new.to_string()),
        ..Changes::default()
    };
    notes::update_all(memory, notes, &changes)?;
    Journal::open(memory)?.rename_project(old, new)?;
    let current = current_project(memory)?.filter(|current| current.name.key() == old.key());
    annotations::follow_project(memory, old, new)?;
    let mut renamed_folder = None;
    Config::lock_and_change(memory.settings(), |config| {
        let moved = config
            .projects
            .remove(&config.name_of(old))
            .unwrap_or_default();
        if moved.private {
            // The history still has notes under the old name, which a restore brings back.
            let former = ProjectConfig {
                private: true,
                renamed_to: Some(new.to_string()),
                ..ProjectConfig::default()
            };
            config.projects.insert(old.to_string(), former);
        }
        let was_private = moved.private;
        let merged = config.projects.entry(config.name_of(new)).or_default();
        merged.merge(ProjectConfig {
            renamed_to: None,
            ..moved
        });
        // An added folder is a part of the project that it is named after. Two added folders cannot
        // share a name.
        let is_taken = config
            .folders
            .iter()
            .any(|folder| project_key(&folder.name) == new.key());
        match config
            .folders
            .iter_mut()
            .find(|folder| project_key(&folder.name) == old.key())
        {
            Some(folder) if is_taken => folder.private |= was_private,
            Some(folder) => {
                let former = folder.clone();
                folder.name = new.to_string();
                renamed_folder = Some((former, folder.clone()));
            }
            None => {}
        }
        current.inspect(|current| current.bind(new, config));
        Ok(())
    })?;
    if let Some((former, folder)) = renamed_folder {
        annotations::follow_folder(memory, &former, Some(&folder))?;
    }
    // The removal fails, rightly, if the folder holds anything else.
    std::fs::remove_dir(memory.settings().home.join(old.as_str()))
        .or_log("remove the old project's folder");
    Ok(())
}

fn no_current_project() -> Error {
    Error::Refused(Message::new("error-no-current-project"))
}
